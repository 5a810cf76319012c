"""Small rosters, and fights with given dice and choices, played by the real kernels."""

import csv
import tempfile
from dataclasses import dataclass
from pathlib import Path

from islandsim.content.conditions import Conditions
from islandsim.content.decks import BUNDLED_DECKS
from islandsim.content.packing import Combatant
from islandsim.content.variant import Variant
from islandsim.fights import events
from islandsim.fights.match import FightRow, TapedMatch, play_taped_fights
from islandsim.studies.fight.study import Fight
from islandsim.studies.fight_narration import ENDINGS, Narrator
from simcore.jit import tape
from simcore.run.budget import Budget

EXAMPLE_ROSTER = Path(__file__).parents[2] / "examples" / "roster.csv"
ROSTER_COLUMNS = "name,crew,transformation,initiative,attack,defence,energies,haki,ability 1,ability 2,weaknesses"
DECK_COLUMNS = "name,deck,count,effect,needs,crew,notes"
NO_CARDS = Conditions(cards="none")
PASS = "pass"
A, B, NOBODY = range(3)


def fighter(name, ability1="", ability2="", **figures):
    """A row of a roster. Unless told otherwise, the fighter called A strikes first."""
    usual = {"initiative": 10 if name == "A" else 5, "attack": 1, "defence": 4, "energies": 50}
    return {"name": name, "ability 1": ability1, "ability 2": ability2, **usual, **figures}


def card(name, deck, effect, count=0, **figures):
    return {"name": name, "deck": deck, "effect": effect, "count": count, **figures}


def write_sheet(path, columns, rows):
    with path.open("w", newline="", encoding="utf-8") as file:
        writer = csv.DictWriter(file, columns.split(","))
        writer.writeheader()
        writer.writerows(rows)
    return path


def rows_of(path):
    return list(csv.DictReader(path.read_text(encoding="utf-8").splitlines()))


def variant_of(*fighters, more_cards=(), cards=None, **settings):
    """With the bundled decks and `more_cards`, or else with just these `cards`."""
    with tempfile.TemporaryDirectory() as folder:
        roster = write_sheet(Path(folder, "roster.csv"), ROSTER_COLUMNS, fighters)
        decks = write_sheet(Path(folder, "decks.csv"), DECK_COLUMNS, cards or [*rows_of(BUNDLED_DECKS), *more_cards])
        return Variant.read(roster, decks).changed(settings.items())


def fight_keys(variant, a, b, conditions=NO_CARDS, games=2000, **budget):
    return Fight(a, b, conditions).run(variant, Budget(games, **budget)).keys


def assert_near(estimate, expected, games):
    """Within four standard errors of a rate, and two games for the very rare."""
    assert abs(estimate.value - expected) <= 4 * (expected * (1 - expected) / games) ** 0.5 + 2 / games


@dataclass
class Played:
    winner: int
    ending: str
    rounds: int
    wounds: list
    left: list
    forms: list
    first: int
    hits: list  # (the side that was hit, the damage)
    plays: list  # (the side, the card), answers too
    unspent: list
    thrown: list  # how many dice each side threw
    events: list
    story: list
    row: list

    def dealt_by(self, side):
        return [damage for victim, damage in self.hits if victim != side]


def play(
    variant,
    names="AB",
    hands=((), ()),
    dice=((), ()),
    choices=((), ()),
    opening=(),
    wounds=(0, 0),
    game=0,
    card_plays=("eager", "eager"),
):
    """One fight. Luck and the card plays take over where the script ends, but all of the script must be used."""
    combatants = [
        Combatant(name, hand and tuple(hand), way) for name, hand, way in zip(names, hands, card_plays, strict=True)
    ]
    match, rows = variant.packer.match(combatants, TapedMatch), FightRow.array(1)
    match.starting_wounds[:] = wounds
    tape.script(match.tape, events.OPENING, opening)
    card_names = [each.name for each in variant.cards]
    for side in range(2):
        held = [card_names[number] for number in match.hands[side].cards]
        tape.script(match.tape, events.DICE + side, dice[side])
        tape.script(match.tape, events.CHOICES + side, [99 if c == PASS else held.index(c) for c in choices[side]])
    play_taped_fights(match, 1, game, rows)
    assert list(match.tape.used) == list(match.tape.given), "part of the script was not used"
    log, narrator, winner = tape.events(match.tape), Narrator(variant, combatants, match), int(rows[0].ends.argmax())
    return Played(
        winner=winner,
        ending=ENDINGS[match.ending],
        rounds=rows[0].rounds,
        wounds=[side.wounds for side in match.sides],
        left=[narrator.form(side).energies - match.sides[side].wounds for side in range(2)],
        forms=[narrator.form(side).label for side in range(2)],
        first=next(event.who for event in log if event.what == events.STARTS),
        hits=[(event.who, event.a) for event in log if event.what == events.IS_HIT],
        plays=[(event.who, card_names[event.a]) for event in log if event.what in (events.PLAYS, events.ANSWERS)],
        unspent=[
            [card_names[number] for place, number in enumerate(hand.cards) if hand.held >> place & 1]
            for hand in match.hands
        ],
        thrown=[sum(event.what == events.DIE and event.who == side for event in log) for side in range(2)],
        events=log,
        story=[line.strip() for line in (*narrator.story((0, 1)), narrator.outcome(winner))],
        row=rows.view("int32").tolist(),
    )


def one_roll(faces, attacker=(), defender=(), dice=None, defence=4):
    """The damage of A's first roll, which must use exactly these faces, rerolls included."""
    a = fighter("A", *attacker, attack=dice or len(faces))
    played = play(variant_of(a, fighter("B", *defender, defence=defence), round_limit=1), dice=(faces, ()))
    assert played.thrown[A] == len(faces)
    return played.dealt_by(A)[0]
