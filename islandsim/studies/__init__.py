"""The questions that can be put to Adventure Island."""
