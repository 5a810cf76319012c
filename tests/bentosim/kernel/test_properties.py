"""What holds under any settings."""

from hypothesis import assume, given, settings
from hypothesis import strategies as st

from bento_table import all_tokens
from bentosim.kernel.game import play_taped
from bentosim.kernel.state import STALLED, Outcome, TapedGame
from bentosim.setup.pirates import STRAW_HATS
from bentosim.setup.seating import Seating
from bentosim.setup.variant import Variant
from bentosim.studies.replay import replay
from simcore.inputs.errors import InputError
from simcore.inputs.settings import OneOf, Whole
from simcore.jit.streams import luck_key
from simcore.run.tally import WHOLE_WIN

RULEBOOK = Variant.rulebook()
QUICK = settings(max_examples=80)


def any_value(setting):
    allowed = setting.allowed
    if isinstance(allowed, Whole):
        high = 300 if setting.name == "stall_rounds" else allowed.high
        return st.sampled_from([allowed.low, high]) | st.integers(allowed.low, high)
    return st.sampled_from(allowed.values) if isinstance(allowed, OneOf) else st.booleans()


@st.composite
def tables(draw):
    chance = draw(st.randoms(use_true_random=True))
    share = draw(st.sampled_from([0.1, 0.3, 0.6]))
    chosen = [setting for setting in RULEBOOK.settings.declared.values() if chance.random() < share]
    try:
        variant = RULEBOOK.changed([(setting.name, draw(any_value(setting))) for setting in chosen])
    except InputError:
        assume(False)
    bots = draw(st.lists(st.sampled_from(["random", "greedy", "casual", "skilled"]), min_size=3, max_size=9))
    characters = draw(st.permutations(list(STRAW_HATS)))[: len(bots)] if draw(st.booleans()) else ()
    return Seating.of(variant, characters=characters, seat_bots=bots), variant


def run(seating, variant, first, games):
    setup, outcomes = seating.setup(variant), Outcome.array(games)
    setup.kernel(setup.packed, luck_key(1, seating.luck), first, outcomes)
    return outcomes


@QUICK
@given(tables(), st.integers(0, 10**12))
def test_no_token_is_made_or_lost_in_any_round(table, number):
    seating, variant = table
    game = TapedGame.new()
    seating.pack(game, variant)
    in_the_box = [variant.number(name) for name in ["food_tokens"] * 9 + ["meat_tokens", "juicy_tokens"]]
    for last_round in range(30):
        outcome = Outcome.new()
        play_taped(game, 1, number, last_round, outcome)
        assert all_tokens(game) == in_the_box
        if not outcome.ended_by[STALLED]:
            break


@QUICK
@given(tables())
def test_every_game_ends_one_way_and_its_win_goes_whole_to_the_best_scores(table):
    seating, variant = table
    outcomes = run(seating, variant, 0, 50)
    scores, wins = outcomes["scores"][:, : seating.players], outcomes["wins"][:, : seating.players]
    assert (outcomes["ended_by"].sum(axis=1) == 1).all()
    assert (outcomes["rounds"] >= 1).all()
    assert (outcomes["rounds"] <= variant.number("stall_rounds")).all()
    assert (wins.sum(axis=1) == WHOLE_WIN).all()
    assert ((wins > 0) == (scores == scores.max(axis=1, keepdims=True))).all()


@QUICK
@given(tables())
def test_a_game_replayed_alone_is_the_game_that_was_run(table):
    seating, variant = table
    ran, replayed = run(seating, variant, 95, 6)[-1], replay(seating, variant, 1, 100).keys
    assert [seat["score"] for seat in replayed["seats"]] == ran["scores"][: seating.players].tolist()
    assert (replayed["rounds"], replayed["attacks"]) == (ran["rounds"], ran["attacks"])
