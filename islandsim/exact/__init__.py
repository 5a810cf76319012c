"""Exact odds: the fight stated a second time, as sums over every roll, so that solver and sampler check each other."""
