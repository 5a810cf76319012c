"""A Bento Panic table that a test arranges and plays round by round, through the real kernel."""

from collections import Counter

from bentosim.kernel import events as on
from bentosim.kernel.game import play_taped
from bentosim.kernel.state import ENDINGS, Outcome, TapedGame
from bentosim.setup.pirates import STRAW_HATS
from bentosim.setup.seating import Seating
from bentosim.setup.variant import Variant
from bentosim.table import plates, seats
from simcore.jit.tape import events, script

# A pirate whom a test does not mention is idle: both hands in the pose, with no SPECIAL.
ACTIONS = ["grab", "eat", "steal_left", "steal_right", "block_left", "block_right", "idle"]
PLACES = ["left", "right", "bag"]


def variant_with(settings):
    """Keywords cannot hold a dot, so `brook__starts_ready` stands for `brook.starts_ready`."""
    return Variant.rulebook().changed((name.replace("__", "."), value) for name, value in settings.items())


def tokens_on(plate):
    """By kind, with plain and juicy meat apart."""
    counts = [int(count) for count in plate.counts[: plates.KINDS]]
    counts[plates.MEAT] -= counts[plates.JUICY]
    return counts


def all_tokens(game):
    table = game.table
    found = Counter(game.bag.tokens[: table.bag_size].tolist())
    for place in (table.plates, table.boxes):
        for seat in range(table.players):
            found.update(dict(enumerate(tokens_on(place[seat]))))
    return [found[kind] for kind in range(plates.KINDS)]


class BentoTable:
    """Each pirate sits to the left of the one before. A food goes by the name of the character who loves it."""

    def __init__(self, characters="zoro nami usopp", bot="greedy", number=0, **settings):
        self.names = characters.split()
        self.kinds = [*self.names, *(name for name in STRAW_HATS if name not in self.names), "meat", "juicy"]
        self.game, self.outcome = TapedGame.new(), Outcome.new()
        variant = variant_with(settings)
        Seating.of(variant, characters=self.names, bot=bot).pack(self.game, variant)
        play_taped(self.game, 0, number, 0, self.outcome)
        self.table = self.game.table

    def serve(self, **served):
        """Clears every plate, then gives these."""
        for seat, name in enumerate(self.names):
            plates.clear(self.table.plates[seat])
            for kind, tokens in served.get(name, {}).items():
                plates.add(self.table.plates[seat], self.kinds.index(kind), tokens)
        return self

    def make_ready(self, *names):
        self.table.ready = sum(seats.only(self.names.index(name)) for name in names)
        return self

    def play(self, draws="", picks="", looks="", victims="", kept=(), **hands):
        """One round. `zoro="grab eat"` gives the left hand, then the right; `special` may stand before them."""
        tape = self.game.tape
        for name in self.names:
            words = hands.get(name, "").split()
            left, right, *_ = [word for word in words if word != "special"] + ["idle", "idle"]
            script(tape, on.HANDS, [ACTIONS.index(left), ACTIONS.index(right), "special" in words])
        script(tape, on.DRAWS, map(self.kinds.index, draws.split()))
        script(tape, on.PICKS, map(self.kinds.index, picks.split()))
        script(tape, on.LOOKS, map(PLACES.index, looks.split()))
        script(tape, on.VICTIMS, map(PLACES.index, victims.split()))
        script(tape, on.FAVOURITES_KEPT, kept)
        self.let_bots_play()
        assert (tape.used == tape.given).all(), "the round left some of the script unused"
        return self

    def let_bots_play(self):
        self.outcome = Outcome.new()
        play_taped(self.game, 0, 0, self.table.round_number + 1, self.outcome)
        return self

    def plate(self, name):
        return self._named(self.table.plates[self.names.index(name)])

    def box(self, name):
        return self._named(self.table.boxes[self.names.index(name)])

    def score(self, name):
        return self.outcome.scores[self.names.index(name)]

    def shown(self, name):
        seat = self.names.index(name)
        return " ".join(
            ACTIONS[seats.action_of(side, seat)] for side in (self.table.left_hands, self.table.right_hands)
        )

    def noted(self, what):
        return [event for event in events(self.game.tape) if event.what == what]

    @property
    def ready(self):
        return {self.names[seat] for seat in seats.each(self.table.ready)}

    @property
    def ending(self):
        """None while the game goes on: a game cut short by its script counts as stalled."""
        ending = ENDINGS[self.outcome.ended_by.argmax()]
        return None if ending == "stalled" else ending

    def _named(self, plate):
        return {kind: tokens for kind, tokens in zip(self.kinds, tokens_on(plate), strict=True) if tokens}
