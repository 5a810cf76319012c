"""How results look: terminal tables, charts and files."""
