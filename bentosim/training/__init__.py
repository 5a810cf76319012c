"""How bots learn. `trainer.py` hands a study its bots; `league.py` makes `expert`; `weights.py` serves `bento train`."""
