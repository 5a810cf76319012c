"""The study of the Luffy Tracker's start."""
