"""The study of each card's strength and bounty."""
