"""How a designer's own powers and the house rules are told, round by scripted round."""

import pytest

from bento_table import BentoTable
from bentosim.studies.narration import Narrator
from simcore.jit.tape import events


def brook_with(luffy=(), **powers):
    settings = {f"brook__{power}": value for power, value in ({"freeze": False} | powers).items()}
    return BentoTable("brook jinbe chopper", **settings, **dict(luffy)).make_ready("brook")


def told(game):
    """The last round, without the hands of those whom the script leaves idle."""
    lines = Narrator(game.names, game.kinds[3:9], game.table).tell(events(game.game.tape))
    last_round = lines[len(lines) - lines[::-1].index("") + 1 :]
    return [line.strip() for line in last_round if "pose" not in line and "uses SPECIAL" not in line]


@pytest.mark.parametrize(
    ("hands", "story"),
    [
        (1, ["Jinbe shows BLOCK left and nothing (asleep).", "Chopper shows nothing (asleep) and BLOCK left."]),
        (2, ["Jinbe is asleep, and does nothing.", "Chopper is asleep, and does nothing."]),
    ],
)
def test_sleep_is_not_told_as_freezing(hands, story):
    game = brook_with(sleep=hands, freeze=True).play(brook="special")
    assert told(game.play(jinbe="block_left block_left", chopper="block_left block_left")) == story


def test_an_empty_plate_is_found_once():
    game = brook_with(piles_from_leader=7).serve(jinbe={"meat": 2}).play(brook="special")
    assert told(game) == [
        "Brook takes 2 meat from Jinbe, the rival with the most points.",
        "Brook finds Jinbe's plate empty.",
    ]


def test_a_swap_tells_both_piles():
    game = brook_with(swap_piles=True).serve(brook={"nami": 1}, chopper={"meat": 3}).play(brook="special")
    assert told(game) == ["Brook gives 1 Nami food to Chopper in a swap.", "Brook takes 3 meat from Chopper in a swap."]


def test_a_shield_says_what_it_stops():
    game = brook_with(swap_piles=True, piles_from_leader=1).make_ready("brook", "jinbe", "chopper")
    assert told(game.play(brook="special", jinbe="special", chopper="special")) == [
        "Jinbe, the rival with the most points, stops Brook from taking a pile.",
        "Jinbe stops Brook's swap.",
        "Chopper stops Brook's swap.",
    ]


def test_the_tracker_is_followed_past_zero_if_it_may_come_back():
    game = brook_with(tracker_steps=3, points=1)
    assert told(game.play(brook="special")) == [
        "Brook scores 1 point.",
        "Brook cannot move the tracker above its start.",
    ]
    game.make_ready("brook").table.tracker = 1
    assert told(game.play(brook="special", jinbe="grab", draws="juicy juicy"))[-2:] == [
        "Juicy meat moves the tracker to -1.",
        "Brook moves the tracker from -1 to 2.",
    ]


@pytest.mark.parametrize(
    ("whom", "takes", "sentence"),
    [
        ("most_meat", "plate", "Jinbe has the most meat (2), and loses 5 tokens to the bag."),
        ("most_meat", "largest_pile", "Jinbe has the most meat (2), and loses 3 Nami food to the bag."),
        ("most_tokens", "meat", "Jinbe has the most tokens (5), and loses 2 meat to the bag."),
        ("leader", "meat", "Brook has the most points (4), but nothing that Luffy would take."),
    ],
)
def test_luffy_is_told_by_the_house_rules(whom, takes, sentence):
    game = brook_with({"luffy_attacks": whom, "luffy_takes": takes}, tracker_steps=-5, points=4)
    game.serve(brook={"zoro": 1}, jinbe={"meat": 1, "juicy": 1, "nami": 3})
    assert sentence in told(game.play(brook="special"))


def test_a_kept_plate_and_the_ready_that_luffy_gives():
    game = brook_with(keeps_plate=True, ready_after_luffy=True).serve(brook={"meat": 1})
    game.table.tracker = 0
    story = told(game.play())
    assert (story[1], story[-1]) == ("Luffy goes for Brook, who goes inactive and keeps the plate.", "Brook is READY.")
