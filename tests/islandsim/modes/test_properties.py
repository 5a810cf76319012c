"""What must hold after every round of any game: random boxes, random legal settings, and all kinds of player."""

import functools
import random
import tempfile
from collections import Counter
from pathlib import Path

import pytest

from island_game import SQUARE_NAMES, Sitting, places_in, variant_with
from island_table import DECK_COLUMNS, card, fighter, write_sheet
from islandsim.content.game_packing import Players
from islandsim.content.variant import fight_rulings
from islandsim.fights.card_play import CARD_PLAYS
from islandsim.fights.records import NOBODY
from islandsim.modes import events, rules
from islandsim.modes.players.choices import DAVY_BACK
from islandsim.modes.rules import declared_rules
from islandsim.modes.state import FIGHTS, MISSIONS, NONE, POLICIES, STOLEN
from islandsim.modes.story import UNDECIDED
from simcore.inputs.settings import Whole

BOXES, GAMES = 24, 3
STATES = ("free", "face_down", "in_prison", "guarding", "captured", "recruited")
ABILITIES = ("", "", "3 damage on 4+", "steal 9 points", "dodge 2 dice", "reroll all", "enemy loses 1 die")
ABILITIES += ("when hurt, heal d3", "when you hit, poison 1", "when knocked out, deal 9 damage", "6s explode")
ABILITIES += ("once per fight, when knocked out, survive with 1 energy", "at the start of the fight, deal 2d6 damage")
CARDS = (
    ("Blow", "attack", "6 damage", ""),
    ("Haki", "attack", "7 armament damage", "armament"),
    ("Dice", "attack", "roll 2 more dice", ""),
    ("Venom", "attack", "4 damage and poison 1", ""),
    ("Shell", "defence", "take half damage", ""),
    ("Counter", "defence", "cancel an attack card", ""),
    ("Sight", "defence", "cancel anything", "observation"),
    ("Heal", "defence", "heal 3", ""),
    ("Flee", "defence", "flee", ""),
    ("Fear", "weakness", "exploit fear for 2 rounds", ""),
)
HAPPENINGS = (
    ("move to A-1", "move to F-6", "move at random", "davy back"),
    ("damage the ship 1", "damage the ship 99"),
    ("draw 1 card", "draw 9 cards"),
    ("gain 200 points", "lose 7 points", "lose 200 points"),
    ("fight Marines", "fight Pirates"),
)


def any_up_to(luck, most, least=0):
    """Often one of the two ends, and otherwise mostly small."""
    return luck.choice([least, most, *(luck.randint(least, min(most, least + 5)) for _ in range(3))])


def any_roster(luck):
    roster = []
    for number in range(12):
        figures = {"attack": luck.randint(1, 5), "defence": luck.randint(2, 7), "energies": any_up_to(luck, 40, 1)}
        haki = "/".join(luck.sample(["armament", "observation", "king"], luck.randint(0, 3)))
        row = fighter(f"F{number}", *luck.sample(ABILITIES, 2), initiative=luck.randint(1, 20), haki=haki, **figures)
        roster.append(row | {"crew": f"Crew {number % 6}", "weaknesses": "?"})
        if luck.random() < 0.3:
            roster.append(roster[-1] | {"transformation": 4, "energies": luck.randint(1, 12)})
    return roster


def any_box(luck):
    def pile(name, least=0):
        cards = [f"F{luck.randrange(12)}" for _ in range(any_up_to(luck, rules.MAX_FOES, least))]
        return name, "/".join(cards) or "none", "", luck.choice(["", "all"]) if cards else ""

    def effect():
        return " and ".join(luck.choice(kind) for kind in HAPPENINGS if luck.random() < 0.3) or "none"

    def ship(name, side):
        most = rules.MAX_CANNONBALLS
        figures = (most, 1), (rules.MAX_DRAWS, 1), (rules.MAX_ROUNDS, 0), (most, 0), (most, 0)
        return name, side, *(any_up_to(luck, *ends) for ends in figures)

    kinds = dict(zip(SQUARE_NAMES, luck.choices(["island", "base", "empty"], [6, 1, 1], k=36), strict=True))
    prison, colosseum = luck.sample(SQUARE_NAMES, 2)
    kinds |= {prison: "prison", colosseum: luck.choice(["colosseum", "colosseum", "island"])}
    modes, size = ["story/crews", "new world/crews", *["crews"] * 4], any_up_to(luck, rules.MAX_MEMBERS, 1)
    sizes = [size, size, *(any_up_to(luck, rules.MAX_MEMBERS, 1) for _ in range(4))]
    return {
        "board": [(at, kind, any_up_to(luck, 9, int(at in ("A-1", "F-6")))) for at, kind in kinds.items()],
        "islands": [*(pile(at, int(at == prison)) for at in SQUARE_NAMES), pile("Marines", 1), pile("Pirates", 1)],
        "crews": [(f"Crew {n}", modes[n], "", "", sizes[n], f"Ship {n % 2}") for n in range(6)],
        "missions": [
            (f"Mission {n}", luck.choice(SQUARE_NAMES), any_up_to(luck, rules.MAX_POINTS))
            for n in range(luck.choice([1, 30, rules.MAX_MISSIONS]))
        ],
        "tokens": [
            (f"Token {n}", *(any_up_to(luck, 99) for _ in range(3)), effect())
            for n in range(any_up_to(luck, rules.MAX_TOKENS, 1))
        ],
        "ships": [
            *(ship(f"Ship {n}", "crew") for n in range(2)),
            *(ship(f"M{n}", "marine") for n in range(any_up_to(luck, rules.MAX_MARINE_SHIPS))),
        ],
        "events": [
            (f"Event {n}", any_up_to(luck, 99), any_up_to(luck, 99), effect())
            for n in range(any_up_to(luck, rules.MAX_EVENTS, 1))
        ],
    }


@functools.cache
def any_variant(seed):
    luck = random.Random(seed)
    cards = [card(name, deck, effect, luck.choice([0, 1, 6]), needs=needs) for name, deck, effect, needs in CARDS]
    with tempfile.TemporaryDirectory() as folder:
        decks = write_sheet(Path(folder, "decks.csv"), DECK_COLUMNS, cards)
        variant = variant_with(any_roster(luck), any_box(luck), decks)
    changes = [("round_limit", luck.choice([1, 6]))]
    for setting in luck.sample([*declared_rules(), *fight_rulings()], 18):
        allowed = setting.allowed
        is_number = isinstance(allowed, Whole)
        changes.append((setting.name, any_up_to(luck, allowed.high, allowed.low) if is_number else allowed.values[1]))
    return variant.changed(changes)


def any_sitting(seed, mode):
    luck, variant = random.Random(seed), any_variant(seed)
    playing = Players(*luck.choices(POLICIES, k=2), luck.choice(CARD_PLAYS))
    rounds = variant.settings["story.rounds"] if mode == "story" else luck.choice([1, 5, 10, rules.MAX_ROUNDS])
    return Sitting(variant, None if mode == "story" else variant.box.crews, luck.randint(2, 6), rounds, playing)


def pieces_in_play(sitting):
    game, crews = sitting.game, sitting.crews
    tokens = Counter(game.token_on[game.token_on != NONE].tolist())
    for crew in crews:
        assert crew.tokens.min() >= 0
        tokens += Counter(dict(enumerate(crew.tokens.tolist())))
    characters = Counter(
        place if sitting.is_story else int(crew.members[place].fighter)
        for crew in crews
        for place in range(crew.member_count)
        if place not in places_in(crew.recruited)
    )
    return tokens, characters


def check_cards_and_missions(sitting):
    game, crews, cards = sitting.game, sitting.crews, sitting.variant.cards
    held = Counter(name for seat in range(len(crews)) for name in sitting.hand(seat))
    for each, in_deck, discarded in zip(cards, game.in_deck, game.discarded, strict=False):
        assert min(in_deck, discarded) >= 0
        assert in_deck + discarded + held[each.name] == each.count
    assert max(crew.hand_size for crew in crews) <= sitting.variant.settings["game.hand_limit"]
    heaps = [game.missions_left, *(heap for crew in crews for heap in (crew.missions, crew.missions_done))]
    assert sorted(mission for heap in heaps for mission in places_in(heap)) == list(range(len(sitting.box.missions)))


def check_crew(sitting, crew):
    game, settings, box = sitting.game, sitting.variant.settings, sitting.box
    assert sorted(member for state in STATES for member in places_in(crew[state])) == list(range(crew.member_count))
    for member in places_in(crew.free | crew.guarding):
        forms = box.fighters[sitting.cast[crew.members[member].fighter]]
        left = min(form.energies for form in forms) - crew.members[member].wounds
        assert crew.members[member].wounds >= 0
        assert left >= (settings["knockout"] == "at_zero")
    assert all(crew.members[member].back_in > game.round_number for member in places_in(crew.face_down))
    assert 0 <= crew.cannonballs <= crew.ship.spaces
    assert min(crew.rerolls_left, crew.dodges_left, crew.points.sum()) >= 0
    flags = [square for square, seat in enumerate(game.flag_on) if seat == crew.seat]
    assert sorted(game.guard_on[flags]) == places_in(crew.guarding)
    assert len(flags) <= settings["crews.flags_each"]
    assert {box.board[square].kind for square in flags} <= {"island", "colosseum"}


def check_points(sitting, log):
    """Against the sheets' own figures, for the fights and the missions that the tape shows."""
    for_fights, is_davy_back, start = Counter(), False, None
    for event in log:
        if event.what == events.CHALLENGES:
            is_davy_back = event.b == DAVY_BACK
        elif event.what in (events.FIGHTS_FOE, events.FIGHTS_RIVAL):
            start = event
        elif event.what == events.FIGHT_ENDS:
            pays = event.a != NOBODY and (not is_davy_back or sitting.game.battle.davy_back_points)
            if pays and (event.a == 0 or start.what == events.FIGHTS_RIVAL):
                winner, beaten = (start.d, start.a) if event.a else (start.who, start.c)
                for_fights[winner] += sitting.box.fighters[sitting.cast[beaten]][0].initiative
            is_davy_back = False
    for crew in sitting.crews:
        scores = [event.b for event in log if event.what == events.SCORES and event.who == crew.seat]
        missions = [sitting.box.missions[mission].points for mission in places_in(crew.missions_done)]
        assert (crew.points[FIGHTS], crew.points[MISSIONS]) == (for_fights[crew.seat], sum(missions))
        assert crew.points.sum() == sum(scores)
    assert sum(crew.points[STOLEN] for crew in sitting.crews) == 0


@pytest.mark.parametrize("mode", ["story", "crews"])
@pytest.mark.parametrize("seed", range(BOXES))
def test_nothing_is_lost_or_made_the_points_add_up_and_the_game_ends(seed, mode):
    sitting = any_sitting(seed, mode)
    for number in range(GAMES):
        sitting.set_up(number)
        at_first, log = pieces_in_play(sitting), sitting.log
        for last in range(1, sitting.game.last_round + 1):
            log += sitting.play_until(last).log
            assert pieces_in_play(sitting) == at_first
            check_cards_and_missions(sitting)
            for crew in sitting.crews:
                check_crew(sitting, crew)
        check_points(sitting, log)
        assert sitting.row.fights == sum(event.what == events.FIGHT_ENDS for event in log)
        if sitting.is_story:
            assert sitting.game.verdict != UNDECIDED
            assert sitting.row.verdicts.sum() == 1
        else:
            totals = [crew.points.sum() for crew in sitting.crews]
            assert [wins > 0 for wins in sitting.row.seat_wins[: len(totals)]] == [n == max(totals) for n in totals]

    # Nothing is left over from the games before, and any game can be told.
    fresh = any_sitting(seed, mode)
    fresh.set_up(GAMES - 1)
    assert fresh.log + fresh.play_until(rules.MAX_ROUNDS).log == log
    assert fresh.told.count("Round ") == fresh.game.round_number
