"""From sums of games to what may be said of them: estimates, intervals, verdicts and ratings. It knows no game."""
