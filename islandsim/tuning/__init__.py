"""What `tune` needs to know of Adventure Island."""
