"""Each reading of each unclear rule, in words that can follow "if"."""

READINGS = {
    "setup_trade=two_each": "each neighbour is given two favourites at set-up",
    "setup_trade=one_each": "each neighbour is given only one favourite at set-up",
    "block_order=first": "a BLOCK acts before facing STEALs cancel",
    "block_order=after_cancel": "a BLOCK acts after facing STEALs have cancelled",
    "jinbe_takes=each": "Jinbe takes a pile from each attacker",
    "jinbe_takes=one": "Jinbe takes one pile in all",
    "ready_on=steal": "only a STEAL makes its victim READY",
    "ready_on=any_loss": "losing food to Usopp, Jinbe or Nami also makes a pirate READY",
    "sanji_lone_meat=yes": "Sanji may treat a lone meat token as a favourite",
    "sanji_lone_meat=no": "Sanji may not treat a lone meat token as a favourite",
    "nami_takes=chosen": "Nami picks her tokens from the whole plate",
    "nami_takes=grabbed": "Nami takes only tokens that were just drawn",
}
