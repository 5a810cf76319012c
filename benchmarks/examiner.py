"""The best reply to a table of bots: a network as large as `expert`'s, trained for that one table and nothing else.

Its course was fixed against `skilled`, before it first met `expert`. Do not change it to suit a result.
That course is so bold that it leaves `expert` worse than it began, so a gentle one is tried as well. The best counts.
"""

import hashlib

import numpy as np

from bentosim.bots.catalogue import EXPERT, find_bot
from bentosim.kernel.decisions import let_bots_look
from bentosim.kernel.game import lay_table, score_game, start_game
from bentosim.kernel.lessons import LEARNER, School
from bentosim.kernel.round import play_round
from bentosim.kernel.state import STILL_PLAYING, Outcome
from bentosim.setup.seating import Seating
from bentosim.setup.variant import Variant
from bentosim.training.curriculum import Curriculum
from bentosim.training.networks import Classroom, Course, Seat, alone_among
from bentosim.training.optimiser import Optimiser, novice
from simcore.jit.cache import source_hash
from simcore.jit.decorators import kernel
from simcore.jit.matrices import singles_of
from simcore.jit.streams import luck_key
from simcore.run.tally import WHOLE_WIN, copy_of
from timing import ROOT

COURSE = Course(1_000_000, batch=512, rate=(0.002, 0.0002), variety=(0.02, 0.002), impatience=0, averaged=0.05)
GENTLE = Course(1_000_000, batch=1024, rate=(0.0004, 0.00005), variety=(0.002, 0), impatience=0, averaged=0.2)
TRIAL_GAMES = 60_000
_RIVAL = 1  # its place in the pool


def weights_of(bot):
    return np.frombuffer(bot.network, np.float32)


def kept(train, *recipe):
    """The weights that `train` gives, from `build/` if an earlier run left them there."""
    key = repr((recipe, source_hash("bentosim.training.networks")))
    path = ROOT / "build" / f"network-{hashlib.blake2b(key.encode(), digest_size=8).hexdigest()}.npy"
    if not path.exists():
        path.parent.mkdir(exist_ok=True)
        np.save(path, train())
    return np.load(path)


def best_reply(among, players, start):
    """Its wins in fair shares, on fresh games, in each seat in turn. Only a `fresh` one does not start as `expert`."""
    expert, variant, course = find_bot(EXPERT), Variant.rulebook(), GENTLE if start == "gentle" else COURSE

    def train():
        learner, room = (
            Optimiser.starting_from(novice(101) if start == "fresh" else weights_of(expert)),
            Classroom(None),
        )
        room.seat_rival(_RIVAL, weights_of(expert))
        company = alone_among(expert, Seat(among, _RIVAL))
        room.teach(learner, course, Curriculum.of(variant, [players]), company, f"examiner {start}")
        return learner.average

    reply, shares = kept(train, course, among, players, start, among.network), []
    for seat in range(players):
        school, outcomes = copy_of(School.new()), Outcome.array(TRIAL_GAMES // players)
        Seating(tuple(expert if each == seat else among for each in range(players))).pack(school, variant)
        singles_of(school.pool[LEARNER])[:], singles_of(school.pool[_RIVAL])[:] = reply, weights_of(expert)
        for each in range(players):
            school.bots[each].network = LEARNER if each == seat else _RIVAL
        _play_exam(school, luck_key(102, ("exam", players, seat)), outcomes)
        shares.append(outcomes["wins"][:, seat].mean() * players / WHOLE_WIN)
    return float(np.mean(shares))


@kernel
def _play_exam(school, key, outcomes):
    """Plain games, but for having two networks at the table."""
    lay_table(school)
    for number in range(len(outcomes)):
        start_game(school, key, number)
        playing = True
        while playing:
            let_bots_look(school, school.pool, school.thoughts)
            playing = (
                play_round(school) == STILL_PLAYING and school.table.round_number < school.table.rules.stall_rounds
            )
        score_game(school.table, outcomes[number])
