"""The two whole games around the fight: Story mode (`story.py`) and Battle Crews (`battle.py`)."""
