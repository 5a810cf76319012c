"""How far a whole game's result rests on stand-ins."""
