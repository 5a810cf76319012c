"""The study of Battle Crews."""
