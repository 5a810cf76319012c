"""The game as compiled code. `round.py` is the place to start, with the rulebook in the other hand."""
