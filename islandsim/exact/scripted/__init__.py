"""Exact odds of a fight in which abilities or cards do more than the plain phrases.

`turns.py` and `moments.py` state the rules as tasks on an agenda, and `steps.py` what is done to a roll. Each point at
which luck has a say is a node of a Markov chain, which `flow.py` explores as chance reaches it.
"""
