"""From finding to fix: comparing, tuning, auditing and checking, each written once against the study."""
