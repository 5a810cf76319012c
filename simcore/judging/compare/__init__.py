"""What would this change do? A study's figures before and after, on the same luck."""
