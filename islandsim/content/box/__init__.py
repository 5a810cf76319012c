"""The rest of what is in the game's box: board, islands, crews, missions, tokens, ships and events."""
