"""The study of Bento Panic's characters."""
