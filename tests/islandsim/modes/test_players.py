"""The sensible players: what they know, what they must not know, and that it helps them."""

import copy
import functools
import itertools

import numpy as np
import pytest

from island_game import Sitting, battle, story, with_plain_abilities
from island_table import fight_keys
from islandsim.content.conditions import Conditions
from islandsim.content.game_packing import Packed, Players
from islandsim.content.variant import Variant
from islandsim.modes import events
from islandsim.modes.games import BattleRow, StoryRow, play_battles, play_stories
from islandsim.modes.players.chances import CERTAIN
from islandsim.modes.state import NONE, Game, TapedGame
from simcore.run.tally import WHOLE_WIN

BUNDLED = Variant.read()
FIGHTERS = ("Luffy", "Moria", "Doflamingo", "Luffy (New World)", "Kaku")


@pytest.mark.parametrize(
    ("variant", "error"),
    [
        # Rounding, and the fights that it stops following.
        *((with_plain_abilities().changed([("knockout", each)]), 0.6 / CERTAIN) for each in ("at_zero", "below_zero")),
        (BUNDLED, 0.15),  # New World Luffy's choice of rerolls counts by its rough worth
    ],
    ids=["at_zero", "below_zero", "scripted"],
)
def test_the_table_of_odds_agrees_with_the_exact_solver(variant, error):
    packed = Packed.story(variant)
    knowledge = packed.game(2, 8, Players(), Game).knowledge
    shape = knowledge.levels, knowledge.cast, knowledge.levels, knowledge.cast
    odds = knowledge.odds[: np.prod(shape)].reshape(shape) / CERTAIN
    for (a, b), wounds in itertools.product(itertools.combinations(FIGHTERS, 2), [(0, 0), (3, 9), (7, 1)]):
        conditions = Conditions(cards="none", wounds=(f"{a}={wounds[0]}", f"{b}={wounds[1]}"))
        exact = [each["win_rate"].value for each in fight_keys(variant, a, b, conditions, None, exact=True)["fighters"]]
        first, second = map(packed.cast.index, (a, b))
        known = [odds[wounds[1], first, wounds[0], second], odds[wounds[0], second, wounds[1], first]]
        assert known == pytest.approx(exact, abs=error)


def twin_of(sitting):
    twin = copy.copy(sitting)
    twin.game = np.frombuffer(bytearray(np.frombuffer(sitting.game, np.uint8)), TapedGame.dtype)[0]
    return twin


def change_tokens(game, luck):
    hidden = game.token_on != NONE
    game.token_on[hidden] = luck.integers(game.pieces.token_kinds, size=hidden.sum())
    return {events.REVEALS_TOKEN}


def change_decks(game, luck):
    game.in_deck[: game.pieces.first_card[-1]] = luck.integers(1, 9, game.pieces.first_card[-1])
    game.events_left[: game.pieces.event_kinds] = luck.integers(1, 9, game.pieces.event_kinds)
    return {events.DRAWS_CARD, events.FOE_DRAWS_CARD, events.DRAWS_EVENT}


def change_rivals_cards(game, luck):
    for rival in game.crews[1 : game.crew_count]:
        rival.hand[:] = luck.integers(game.pieces.first_card[-1], size=len(rival.hand))
        rival.missions, game.missions_left = game.missions_left, rival.missions
    return {events.FIGHTS_RIVAL}


@pytest.mark.parametrize(
    ("mode", "change"),
    [*itertools.product(["story", "crews"], [change_tokens, change_decks]), ("crews", change_rivals_cards)],
)
def test_no_sensible_choice_depends_on_what_lies_face_down(mode, change):
    """The first player's turn goes alike on two tables, up to the moment when something that differs is shown."""
    sitting = Sitting(BUNDLED, None if mode == "story" else BUNDLED.box.crews, 4, 8, Players())
    luck, compared = np.random.default_rng(1), 0
    for number in range(40):
        sitting.set_up(number)
        played = 2 * (number % 4) if mode == "crews" else number % 8  # the Marines do not open the next round
        twin = twin_of(sitting.play_until(played))
        shows = change(twin.game, luck)
        for mine, other in zip(sitting.play_until(played + 1).log, twin.play_until(played + 1).log, strict=False):
            is_a_choice = mine.what == events.FIGHTS_RIVAL
            assert mine == other or (mine.what == other.what and mine.what in shows and not is_a_choice)
            compared += 1
            if mine.what in shows or (mine.what == events.TURN_BEGINS and mine.who):
                break
    assert compared > 100


def test_a_sensible_crew_sends_the_one_who_can_win():
    game = story()
    for member in 0, 1, 3:
        game.crew.members[member].wounds = 18
    assert game.round(["A-1", "A-1"], ["Biter", "Pup"]).fights[0] == ("Amy", "Biter")


def test_a_sensible_crew_rescues_the_prisoner_who_would_cost_it_the_count():
    game = story({"story.rounds": 1, "island.C-1.characters": "Pup", "island.C-1.boss": "Pup"})
    game.crew.missions_done = 1
    game.put("in_prison", 3)
    assert (game.round().row.rescues, game.row.crew_wins) == (1, 1)


def test_a_sensible_crew_does_not_throw_its_best_at_a_fight_that_it_will_all_but_surely_lose():
    """Only Ace, who strikes first, has any chance: 1 in 36, by two sixes."""
    settings = {"Ace.attack": 2, "Ace.ability1": "50 damage on 6", "Ace.initiative": 40}
    game = story(settings)
    for member in 1, 2, 3:
        game.crew.members[member].wounds = 18
    assert game.round(["A-1", "A-1"], ["Brute", "Pup"]).fights[0][0] != "Ace"


@pytest.mark.parametrize("has_prisoner", [False, True])
def test_a_sensible_crew_that_is_ahead_does_not_hide_in_port(has_prisoner):
    game = story(
        {"story.rounds": 1, "story.missions_to_win": 9, "island.C-1.characters": "Brute", "island.C-1.boss": "Brute"}
    )
    game.crew.missions_done, game.crew.cannonballs = 0b11111, 1
    game.put("in_prison", *[3] * has_prisoner)
    assert (game.round().row.repairs, game.row.rescues) == (0, 0)


def test_an_answer_is_worth_the_blow_that_it_stops():
    knowledge = Packed.story(BUNDLED).game(2, 8, Players(), Game).knowledge
    counter = [card.name for card in BUNDLED.cards].index("Counter")
    assert knowledge.card_worth[0, counter] == (10 + 11 + 12 + 14) / 4


def test_a_sensible_player_steps_to_its_mission_and_leaves_its_fittest_on_guard_while_a_flag_can_pay():
    game = battle({"crews.flags_each": 7, "mission.B-2.points": 100}, rounds=2)
    game.give_missions("B-2")
    game.crews[1].cannonballs = 6
    for member in 0, 1, 3:
        game.crew.members[member].wounds = 9
    assert (game.round(foes=["Pup"]).where(), game.who("guarding")) == ("B-2", ["Amy"])
    assert game.round(foes=["Pup"]).who("guarding") == ["Amy"]


@functools.cache
def story_wins(policy, gamemaster):
    rows = StoryRow.array(8000)
    play_stories(Packed.story(BUNDLED).game(2, 8, Players(policy, gamemaster), Game), 1, 0, rows)
    return rows["crew_wins"]


def is_clearly_above_zero(differences):
    return differences.mean() > 5 * differences.std() / len(differences) ** 0.5


def test_a_sensible_crew_and_a_sensible_gamemaster_each_beat_a_random_one():
    assert is_clearly_above_zero(story_wins("sensible", "sensible") - story_wins("random", "sensible"))
    assert is_clearly_above_zero(story_wins("sensible", "random") - story_wins("sensible", "sensible"))


def test_a_sensible_player_wins_more_than_its_share_against_random_ones():
    rows = BattleRow.array(500)
    play_battles(Packed.battle(BUNDLED, BUNDLED.box.crews).game(4, 7, Players("sensible", "random"), Game), 1, 0, rows)
    assert is_clearly_above_zero(rows["own_wins"] / WHOLE_WIN - 2 / 4)
