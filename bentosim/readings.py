"""Each reading of each unclear rule, in words that can follow "if" and are few enough to label a chart's bar."""

READINGS = {
    "setup_trade=two_each": "each neighbour is given two favourites",
    "setup_trade=one_each": "each neighbour is given one favourite",
    "block_order=first": "BLOCK acts before facing STEALs cancel",
    "block_order=after_cancel": "BLOCK acts after facing STEALs cancel",
    "jinbe_takes=each": "Jinbe takes a pile from each attacker",
    "jinbe_takes=one": "Jinbe takes one pile in all",
    "ready_on=steal": "only a STEAL makes its victim READY",
    "ready_on=any_loss": "Usopp, Jinbe and Nami make victims READY",
    "sanji_lone_meat=yes": "Sanji may count lone meat as a favourite",
    "sanji_lone_meat=no": "Sanji's lone meat is never a favourite",
    "nami_takes=chosen": "Nami picks from the whole plate",
    "nami_takes=grabbed": "Nami takes only tokens just drawn",
}
