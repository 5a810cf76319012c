"""Whole games on a toy box, played a round at a time by the real kernels, with given luck and choices.

Every toy fighter deals the same damage with every roll, so each fight can be worked out by hand.
"""

import functools
import tempfile
from pathlib import Path

from island_table import ROSTER_COLUMNS, fighter, write_sheet
from islandsim.content.box.components import coordinates
from islandsim.content.box.parts import square_of
from islandsim.content.game_packing import Packed, Players, piles_of
from islandsim.content.variant import Variant
from islandsim.fights import events as in_fight
from islandsim.fights.records import DECKS
from islandsim.modes import events
from islandsim.modes.games import BattleRow, StoryRow, play_taped_battle, play_taped_story
from islandsim.modes.rules import SQUARES
from islandsim.modes.state import NONE, POINT_SOURCES, TapedGame
from islandsim.studies.game_narration import GameNarrator
from simcore.jit import tape

COLUMNS = {
    "board": "square,kind,log pose",
    "islands": "island,characters,boss,marines",
    "crews": "crew,plays in,captain,also,size,ship",
    "missions": "mission,square,points",
    "tokens": "token,story count,crews count,points,effect",
    "ships": "ship,side,spaces,log pose,rerolls,dodges,cannonballs",
    "events": "event,story count,crews count,effect",
}
PRISON, BASE, COLOSSEUM, EMPTY = "C-1", "C-2", "E-5", ("F-4", "F-5", "F-6")
KINDS = {PRISON: "prison", BASE: "base", COLOSSEUM: "colosseum", **dict.fromkeys(EMPTY, "empty")}
EFFECTS = {
    "Ambush": "fight Pirates",
    "Calm": "none",
    "Challenge": "davy back",
    "Current": "move to B-2",
    "Fine": "lose 6 points",
    "Gift": "draw 2 cards",
    "Prize": "gain 4 points",
    "Shot": "damage the ship 2",
    "Storm": "move at random",
}
QUIET = {  # nothing happens that a test does not ask for
    "cards_per_fight": 0,
    "round_limit": 10,
    "game.starting_cards": 0,
    "game.cards_on_arrival": 0,
    "game.cards_for_a_win": 0,
    "story.missions": 0,
    "story.entry_round": 21,
    "crews.missions": 0,
    "crews.flags_each": 0,
}


def steady(name, initiative, energies, damage, crew="", **more):
    hits = f"{damage} damage on 1/2/3/4/5/6" if damage else ""
    return fighter(name, hits, initiative=initiative, energies=energies, defence=7, crew=crew) | more


ROSTER = (
    steady("Pup", 3, 5, 1),  # falls before it strikes
    steady("Biter", 15, 5, 3),  # deals 3 to one of Amber, and falls
    steady("Brute", 30, 99, 99),  # always wins
    steady("Ghost", 1, 99, 0),  # a draw
    *(steady(name, 12 - place, 20, 5, "Amber") for place, name in enumerate(("Ace", "Abe", "Amy", "Ann"))),
    *(steady(f"{name} (New World)", 13 - at, 25, 5, "Gold") for at, name in enumerate(("Ace", "Abe", "Amy", "Ann"))),
    *(steady(name, 8 - place, 15, 5, "Blue") for place, name in enumerate(("Bea", "Bob", "Bill", "Bo"))),
    *(steady(name, 20 - place, 30, 20, "Coral") for place, name in enumerate(("Cal", "Cy"))),
)
FOES = "Biter/Brute/Ghost/Pup/Pup/Pup"
SQUARE_NAMES = [coordinates(square) for square in range(SQUARES)]
TOY_BOX = {
    "board": [(at, KINDS.get(at, "island"), int(at not in EMPTY)) for at in SQUARE_NAMES],
    "islands": [
        *((at, FOES, "Biter", "all" if at == PRISON else "") for at in SQUARE_NAMES if at not in EMPTY),
        ("Marines", FOES, "", "all"),
        ("Pirates", FOES, "", ""),
    ],
    "crews": [
        ("Amber", "story/crews", "Ace", "", 4, "Raft"),
        ("Gold", "new world", "Ace (New World)", "", 4, "Galleon"),
        ("Blue", "crews", "Bea", "", 4, "Raft"),
        ("Coral", "crews", "Cal", "", 2, "Raft"),
    ],
    "missions": [(at, at, 7) for at in SQUARE_NAMES if at not in EMPTY],
    "tokens": [*((name, 0, 0, 0, effect) for name, effect in EFFECTS.items()), ("Treasure", 0, 0, 5, "none")],
    "ships": [
        ("Raft", "crew", 6, 2, 0, 0, 0),
        ("Galleon", "crew", 8, 1, 0, 0, 0),
        *((f"M{number}", "marine", "", "", "", "", number) for number in (1, 2, 3)),
    ],
    "events": [(name, 0, 0, effect) for name, effect in EFFECTS.items()],
}


def variant_with(roster, box, decks=None):
    """`box` has the rows of each sheet, in the order of `COLUMNS`."""
    with tempfile.TemporaryDirectory() as folder:
        sheets = [
            write_sheet(
                Path(folder, f"{name}.csv"),
                COLUMNS[name],
                [dict(zip(COLUMNS[name].split(","), row, strict=True)) for row in rows],
            )
            for name, rows in box.items()
        ]
        return Variant.read(write_sheet(Path(folder, "roster.csv"), ROSTER_COLUMNS, roster), decks, box=sheets)


@functools.cache
def _toy():
    return variant_with(ROSTER, TOY_BOX).changed(QUIET.items())


def toy(settings=None):
    return _toy().changed((settings or {}).items())


def places_in(some):
    return [place for place in range(64) if int(some) >> place & 1]


class Sitting:
    """One taped game, just set up. `crews` is None for Story mode."""

    def __init__(self, variant, crews, players, rounds, playing=None, number=0):
        self.variant, self.box, self.is_story = variant, variant.box, crews is None
        self.kinds = crews or self.box.story_crews
        packed = Packed.story(variant) if self.is_story else Packed.battle(variant, crews)
        self.game = packed.game(players, rounds, playing or Players(card_play="eager"), TapedGame)
        self.cast, self.card_names = packed.cast, [card.name for card in variant.cards]
        self.set_up(number)

    def set_up(self, number):
        self.rows = (StoryRow if self.is_story else BattleRow).array(1)
        self.number, self.row, self.game.crew_count, self.game.tape.noted = number, self.rows[0], 0, 0
        self.play_until(0)

    def play_until(self, last):
        """Keeps what these rounds wrote as the `log`."""
        noted = self.game.tape.noted
        (play_taped_story if self.is_story else play_taped_battle)(self.game, 1, self.number, last, self.rows)
        self.log = tape.events(self.game.tape)[noted:]
        return self

    def round(
        self, places=(), foes=(), fighters=(), moves=(), decks=(), cards=(), drawn=(), opening=(), dice=(), plays=()
    ):
        """Luck and the players take over where the script ends, but all of it must be used.

        `foes` are places in a pile, or names if all piles are alike. `drawn` are laid on top of the events.
        """
        drawn = [[event.name for event in self.box.events].index(name) for name in drawn]
        for event in drawn:
            self.game.events_left[event] += 1
        channels = {
            events.PLACES: map(square_of, places),
            events.FOES: self._foes(foes),
            events.FIGHTERS: fighters,
            events.MOVES: (square_of(move) if isinstance(move, str) else move for move in moves),
            events.DECKS: map(DECKS.index, decks),
            events.CARDS: map(self.card_names.index, cards),
            events.EVENTS: drawn,
            in_fight.OPENING: opening,
            **{in_fight.DICE + side: faces for side, faces in enumerate(dice)},
            **{in_fight.CHOICES + side: chosen for side, chosen in enumerate(plays)},
        }
        for channel, outcomes in channels.items():
            tape.script(self.game.tape, channel, outcomes)
        self.play_until(self.game.round_number + 1)
        assert list(self.game.tape.used) == list(self.game.tape.given), "part of the script was not used"
        return self

    def turn(self, moves=(), **script):
        """A round of Battle Crews in which all but the first crew stay where they are."""
        return self.round(moves=[*moves, *(int(crew.square) for crew in self.crews[1:])], **script)

    def _foes(self, foes):
        """A name that comes again is that fighter's next card, if it has several."""
        pile = piles_of(self.box)[0].fighters
        for nth, foe in enumerate(foes):
            yield pile.index(foe) + foes[:nth].count(foe) % pile.count(foe) if isinstance(foe, str) else foe

    @property
    def crews(self):
        return list(self.game.crews[: self.game.crew_count])

    @property
    def crew(self):
        return self.game.crews[0]

    # Arranging the table.

    def give_missions(self, *squares, seat=0):
        for square in squares:
            missions = self.game.pieces.missions_at[square_of(square)]
            self.crews[seat].missions |= missions
            self.game.missions_left &= ~missions

    def give_cards(self, *names, seat=0):
        crew = self.crews[seat]
        for card in map(self.card_names.index, names):
            crew.hand[crew.hand_size] = card
            crew.hand_size += 1
            self.game.in_deck[card] -= 1

    def lay_token(self, name, square):
        self.game.token_on[square_of(square)] = [token.name for token in self.box.tokens].index(name)

    def put(self, state, *members, seat=0, back_in=99):
        """Moves free members to another of a crew's sets."""
        crew = self.crews[seat]
        for member in members:
            crew.free &= ~(1 << member)
            crew[state] |= 1 << member
            crew.members[member].back_in = back_in

    def post_guard(self, member, square, seat):
        self.put("guarding", member, seat=seat)
        self.game.flag_on[square_of(square)], self.game.guard_on[square_of(square)] = seat, member

    def moor(self, *squares):
        for crew, square in zip(self.crews, squares, strict=False):
            crew.square = square_of(square)

    def moor_marines(self, *squares):
        self.game.pieces.marine_ship_count = len(squares)
        self.game.marines_on[: len(squares)] = [square_of(square) for square in squares]

    # Looking at it.

    def noted(self, what):
        return [event for event in self.log if event.what == what]

    @property
    def fights(self):
        """Of the last round: who met whom."""
        met = (event for event in self.log if event.what in (events.FIGHTS_FOE, events.FIGHTS_RIVAL))
        return [(self.cast[event.a], self.cast[event.c]) for event in met]

    @property
    def foes(self):
        return [foe for _, foe in self.fights]

    def who(self, state, seat=0):
        crew = self.crews[seat]
        return [self.cast[crew.members[member].fighter] for member in places_in(crew[state])]

    def wounds(self, seat=0):
        crew = self.crews[seat]
        return [int(member.wounds) for member in crew.members[: crew.member_count]]

    def hand(self, seat=0):
        crew = self.crews[seat]
        return [self.card_names[card] for card in crew.hand[: crew.hand_size]]

    def points(self, seat=0):
        return {source: n for source, n in zip(POINT_SOURCES, self.crews[seat].points.tolist(), strict=True) if n}

    def where(self, seat=0):
        return coordinates(self.crews[seat].square)

    @property
    def missions_done(self):
        return [coordinates(self.box.missions[mission].square) for mission in places_in(self.crew.missions_done)]

    @property
    def flags(self):
        return {coordinates(square): int(seat) for square, seat in enumerate(self.game.flag_on) if seat != NONE}

    @property
    def told(self):
        return " ".join(map(str.strip, GameNarrator(self.variant, self.kinds, self.game, self.is_story).story()))


def story(settings=None, players=2, variant=None):
    """With no Marine ship and no token on the board."""
    variant = variant or toy(settings)
    return _cleared(Sitting(variant, None, players, variant.settings["story.rounds"]))


def battle(settings=None, crews=("Amber", "Blue"), rounds=7, variant=None):
    """The crews sit in this order. The first is at A-1, and the others on empty squares."""
    variant = variant or toy(settings)
    known = {crew.name: crew for crew in variant.box.crews}
    sitting = Sitting(variant, [known[name] for name in crews], len(crews), rounds)
    while [crew.kind for crew in sitting.crews] != list(range(len(crews))):
        sitting.set_up(sitting.number + 1)
    sitting.moor("A-1", *EMPTY[::-2])
    return _cleared(sitting)


def _cleared(sitting):
    sitting.game.token_on[:] = NONE
    sitting.moor_marines()
    return sitting


def with_plain_abilities():
    """The bundled game, in which New World Luffy has both his rerolls and so needs no script."""
    forms = ("Luffy (New World)", "Luffy (New World)@2+")
    return Variant.read().changed([(f"{form}.ability1", "reroll all and enemy rerolls any") for form in forms])
