"""A report: the chapters of each game, and the few findings that open it. It knows no game."""
