"""`compare --variant`: several named variants side by side, and which of them comes nearest to fair."""
