"""What Grandline says of itself, in its help and on its pages."""

UNOFFICIAL = "Grandline is an unofficial tool, with no art or text from the games."
