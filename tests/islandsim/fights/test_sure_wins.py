"""Careful play takes every forced win. What is forced comes from a hand calculation, or from `forced_wins.py`."""

import functools

import pytest

from forced_wins import RULINGS, Fight
from island_table import A, B, card, fighter, play, variant_of
from islandsim.content.decks import BUNDLED_DECKS
from islandsim.content.packing import Combatant
from islandsim.content.roster import BUNDLED_ROSTER
from islandsim.content.variant import Variant
from islandsim.exact.solver import solve_fight
from islandsim.fights import events
from islandsim.fights.match import FightRow, Match, play_fights
from islandsim.fights.sure_wins import MOST_STEPS

SEEDS = range(500)
CARDS = [
    card("Hook", "attack", "7 damage", 1),
    card("Jab", "attack", "6 damage", 1),
    card("Sight", "attack", "cancel anything", 1, needs="observation"),
    card("Heal", "attack", "heal 4"),
    card("Dice", "attack", "roll 3 more dice"),
    card("Pips", "attack", "add 3 to dice"),
    card("Fear", "attack", "exploit fear for 1 round"),
]


def chances(variant, hands, wounds=(0, 0), enemy_play="eager"):
    """That A wins: solved, and sampled."""
    combatants = [
        Combatant("A", hands[A], "careful", wounds=wounds[A]),
        Combatant("B", hands[B], enemy_play, wounds=wounds[B]),
    ]
    match, rows = variant.packer.match(combatants, Match), FightRow.array(300)
    solved = solve_fight(match)[FightRow.column("ends", A)]
    play_fights(match, 1, 0, rows)
    return solved, rows["ends"][:, A].mean()


def names_in(fight):
    return [tuple(each.name for each in hand) for hand in fight.hands]


@functools.cache
def forced_fights():
    return {seed: fight for seed in SEEDS if (fight := Fight(seed)).is_forced(fight.start())}


def passes_up(fight):
    variant = fight.variant()
    return any(chances(variant, names_in(fight), fight.wounds, way) != (1, 1) for way in ("eager", "careful"))


def round_openings(fight, variant, log):
    state = fight.start()
    cards = {each.name: each for each in fight.cards}
    for event in log:
        if event.what == events.ROUND:
            weakened = tuple(max(0, rounds - 1) for rounds in state.weakened)
            state = state._replace(weakened=weakened, is_first_round=event.a == 1)
            yield state._replace(enemy_has_cards=state.played[B] < len(fight.hands[B]))
        elif event.what in (events.PLAYS, events.ANSWERS):
            state = fight.spend(state, event.who, cards[variant.cards[event.a].name])
        elif event.what in (events.IS_HIT, events.HEALS):
            state = state.with_figure("wounds", event.who, event.b)
        elif event.what == events.IS_WEAKENED:
            state = state.with_figure("weakened", event.who, event.a)


def later_wins(fight, games=4):
    """For each game in which a round opens with a forced win, whether A wins it."""
    variant = fight.variant()
    for game in range(games):
        played = play(variant, hands=names_in(fight), wounds=fight.wounds, game=game, card_plays=("careful", "eager"))
        if any(map(fight.is_forced, round_openings(fight, variant, played.events))):
            yield played.winner == A


@pytest.mark.parametrize(
    ("hand", "a", "b"),
    [
        # 7 + 6 in two attacks, while B's one attack deals 4 at most.
        (["Hook", "Jab"], {}, {"energies": 12}),
        # B's second attack could knock out, and is cancelled or healed in time.
        (["Hook", "Jab", "Jab", "Sight"], {}, {"energies": 19}),
        (["Hook", "Jab", "Jab", "Heal"], {}, {"energies": 19}),
        # Five dice that cannot miss, and a card.
        (["Hook"], {}, {"energies": 12, "defence": 1}),
        # Eight dice, which the pips lift to the defence.
        (["Dice", "Pips", "Hook"], {}, {"energies": 15}),
        # Without its ability, B cannot deal 5 in one attack.
        (["Fear", "Hook", "Jab"], {}, {"energies": 13, "ability1": "3 damage on 6", "weaknesses": "fear"}),
        # The dice are worth more than either card, but may miss.
        (["Hook", "Jab"], {"attack": 12}, {"energies": 13}),
    ],
)
def test_a_win_over_several_attacks_is_taken(hand, a, b):
    usual = {"attack": 5, "defence": 2, "energies": 5, "haki": "observation"}
    rows = fighter("A", "3 damage on 4+", **usual | a), fighter("B", **{"attack": 4} | b)
    assert chances(variant_of(*rows, cards=CARDS), (tuple(hand), ())) == (1, 1)


def test_a_counter_is_held_back_for_the_roll_that_would_knock_out():
    a, b = fighter("A", "3 damage on 4+", attack=5, defence=2, energies=5), fighter("B", attack=4, energies=19)
    cards = [*CARDS, card("Counter", "defence", "cancel an attack card")]
    variant = variant_of(a, b, cards=cards, counter_stops="cards_and_dice")
    assert chances(variant, (("Hook", "Jab", "Jab", "Counter"), ())) == (1, 1)


def test_a_win_is_forced_against_a_dealt_hand_once_it_is_spent():
    # B's only card deals 7 or 6 of A's 12 energies, and its roll 4 at most. Any further card would knock out.
    a = fighter("A", "3 damage on 4+", attack=5, defence=2, energies=12, initiative=1)
    variant = variant_of(a, fighter("B", attack=4, energies=12), cards=CARDS[:2])
    assert chances(variant, (("Hook", "Jab"), None)) == (1, 1)


@functools.cache
def bundled():
    return Variant.read(BUNDLED_ROSTER, BUNDLED_DECKS)


def large_hands():
    hand = [
        "10 damage",
        "Armament Haki",
        "3 Sword Technique",
        "Akainu",
        "Observation Haki",
        "Counter",
        "Heal",
        "Better Dice",
    ]
    combatants = [Combatant(name, tuple(hand), "careful") for name in ("Kaido", "Whitebeard")]
    return bundled().packer.match(combatants, Match)


def test_searches_with_large_hands_are_few_and_short():
    """A guard against regression: the limits are well above what the search needs today."""
    match, steps = large_hands(), []
    for game in range(200):
        play_fights(match, 1, game, FightRow.array(1))
        steps.append(MOST_STEPS - match.lookahead.steps_left if match.lookahead.searches else 0)
    assert 0 < match.lookahead.searches < 3 * 200
    assert max(steps) < 1000


def test_the_choices_of_large_hands_are_kept_and_change_no_fight():
    match, together = large_hands(), FightRow.array(40)
    play_fights(match, 1, 0, together)
    searches = 0
    for game in range(len(together)):
        fresh, alone = large_hands(), FightRow.array(1)
        play_fights(fresh, 1, game, alone)
        assert alone.tobytes() == together[game : game + 1].tobytes()
        searches += fresh.lookahead.searches
    assert match.lookahead.searches < searches


def test_the_generated_wins_cover_the_rulings_and_the_kinds_of_card():
    fights = forced_fights().values()
    for name, readings in RULINGS.items():
        assert {fight.rules[name] for fight in fights} == set(readings)
    assert {bool(fight.hands[B]) for fight in fights} == {True, False}
    needed = {
        kind
        for fight in fights
        for kind in {each.kind for each in fight.hands[A]}
        if not fight.is_forced(fight.start()._replace(hand=tuple(c for c in fight.hands[A] if c.kind != kind)))
    }
    assert needed >= {"damage", "armament", "dice", "pips", "observation", "heal", "weakness"}


def test_no_generated_win_is_passed_up_by_the_solver_or_the_sampler():
    assert [seed for seed, fight in forced_fights().items() if passes_up(fight)] == []


def test_no_win_of_a_large_hand_is_passed_up():
    fights = {seed: Fight(seed, most_cards=9) for seed in range(1000, 1400)}
    large = {seed: fight for seed, fight in fights.items() if len(fight.hands[A]) > 5 and fight.hands[B]}
    forced = {seed: fight for seed, fight in large.items() if fight.is_forced(fight.start())}
    assert len(forced) >= 5
    assert [seed for seed, fight in forced.items() if passes_up(fight)] == []


def test_a_win_that_becomes_forced_during_a_fight_is_taken():
    wins = [(seed, won) for seed in SEEDS[:200] for won in later_wins(Fight(seed))]
    assert len(wins) > 200
    assert [seed for seed, won in wins if not won] == []
