"""The study of ways to play Bento Panic."""
