"""Real games: reading their log, and setting them beside the bots' games at the same tables."""
