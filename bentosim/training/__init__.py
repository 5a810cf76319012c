"""How bots learn. `trainer.py` hands a study its bots, `league.py` makes `expert`, and `weights.py` any other."""
