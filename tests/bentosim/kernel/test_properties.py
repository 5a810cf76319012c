"""What holds under any settings."""

import re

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
OWN_POWERS = ("sleep", "piles_from_leader", "swap_piles", "points", "tracker_steps", "keeps_plate", "ready_after_luffy")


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


@st.composite
def tables_of_own_specials(draw):
    """The printed numbers, under which games last, with SPECIALs that are often READY and have several powers each."""
    chance = draw(st.randoms(use_true_random=True))
    changes = [("*.starts_ready", True)]
    for setting in RULEBOOK.settings.declared.values():
        is_a_power = setting.name.rpartition(".")[2] in OWN_POWERS
        if isinstance(setting.allowed, OneOf) or (is_a_power and chance.random() < 0.4):
            changes.append((setting.name, draw(any_value(setting))))
    variant = RULEBOOK.changed(changes)
    bots = draw(st.lists(st.sampled_from(["random", "greedy", "skilled"]), min_size=3, max_size=9))
    return Seating.of(variant, seat_bots=bots), variant


@QUICK
@given(tables_of_own_specials(), st.integers(0, 10**12))
def test_a_designers_powers_lose_no_token_and_keep_the_tracker_on_its_board(table, number):
    seating, variant = table
    game = TapedGame.new()
    seating.pack(game, variant)
    for last_round in range(30):
        outcome = Outcome.new()
        play_taped(game, 1, number, last_round, outcome)
        assert all_tokens(game) == [15] * 9 + [35, 20]
        if not outcome.ended_by[STALLED]:
            break
        assert 1 <= game.table.tracker <= game.table.tracker_start


@QUICK
@given(tables_of_own_specials(), st.integers(0, 10**6))
def test_the_points_told_in_a_replay_add_up_to_the_scores(table, number):
    result = replay(*table, 1, number)
    story = "\n".join(result.story)
    for seat in result.keys["seats"]:
        name = seat["character"].title()
        told = [int(points) for points in re.findall(rf"{name} (?:eats .* for|scores) (\d+) point", story)]
        snatched = re.findall(rf"{name} snatches (\d+) (\w+)", story)
        assert sum(told) + sum(int(tokens) * (3 if kind == "meat" else 2) for tokens, kind in snatched) == seat["score"]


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
