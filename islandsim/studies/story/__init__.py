"""The study of Story mode."""
