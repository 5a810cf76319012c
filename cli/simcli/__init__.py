"""The `simulate` command: options in, one call, results out."""
