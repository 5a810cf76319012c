"""`--watch`: answers again at every save, on one live page."""
