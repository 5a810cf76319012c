"""The rules of a fight, compiled. Start at `fight.py`."""
