"""The study of one fight."""
