"""Who may use SPECIAL. Both the rules and the bots ask."""

from bentosim.kernel.seats import Seats, doing
from bentosim.kernel.table import POSE, Table
from simcore.jit.decorators import inlined


@inlined
def may_use_special(table: Table) -> Seats:
    """Those who are READY, and have no hand frozen on an ordinary action."""
    tied_up = table.frozen_left & ~doing(table.left_hands, POSE) | table.frozen_right & ~doing(table.right_hands, POSE)
    return table.ready & ~tied_up
