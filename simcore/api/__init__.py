"""What the public functions of both games share: reading their arguments, asking, and the table that comes back."""
