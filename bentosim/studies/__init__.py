"""The questions that a designer can put to Bento Panic."""
