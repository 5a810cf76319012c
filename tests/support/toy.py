"""A dice game small enough to solve by hand, for testing all that knows no game.

Three players each roll a die, and the first adds a bonus. The highest total wins, and a tie shares the win.
On the side, a die is rolled until it shows its top face, and a ticket is drawn in a lottery.
"""

import itertools
from dataclasses import dataclass, replace
from types import MappingProxyType

import numpy as np

from simcore.inputs.settings import Settings, declared_in, number, ruling, switch
from simcore.jit.decorators import inlined, kernel
from simcore.jit.records import Array, Record, Row, stored
from simcore.jit.streams import Stream, below, start
from simcore.jit.tape import UNSCRIPTED, Tape, note, scripted
from simcore.result import Bars, Result, Table
from simcore.run.tally import WHOLE_WIN, Histogram, Metric, Setup, rate
from simcore.stats.samples import Cell
from simcore.study import Study

DICE, SIDE = 0, 1
ROLLED = 7


class Rules(Record):
    sides: int = number(6, 2, 1000, "Faces of each die.")
    bonus: int = number(0, 0, 9, "Added to the first player's roll.")
    tickets: int = number(500, 1, 10**9, "Tickets in the lottery, of which one wins.")
    ties: int = ruling("shared", "first_player", meaning="Who wins a tie that the first player is in.")
    lottery: int = switch(True, "Whether the lottery is drawn.")


class Game(Record):
    rules: Rules
    dice: Stream
    side: Stream


class TapedGame(Game):
    tape: Tape


class Outcome(Row):
    totals: Array = stored(np.int32, 3)
    shares: int  # the first player's
    top: int  # the first player rolled the top face
    shares_on_top: int
    rolls: int  # until the top face
    rolls_on_top: int
    jackpot: int


@inlined
def roll(game, player):
    face = scripted(game, DICE)
    if face == UNSCRIPTED:
        face = 1 + below(game.dice, game.rules.sides)
    note(game, ROLLED, player, face)
    return face


@kernel
def play(game, key, first, rows):
    rules = game.rules
    for place in range(len(rows)):
        row = rows[place]
        start(game.dice, key, first + place, DICE)
        start(game.side, key, first + place, SIDE)
        mine, second, third = roll(game, 0) + rules.bonus, roll(game, 1), roll(game, 2)
        row.totals[0], row.totals[1], row.totals[2] = mine, second, third
        if mine >= max(second, third):
            row.shares = WHOLE_WIN if rules.ties else WHOLE_WIN // (1 + int(second == mine) + int(third == mine))
        row.jackpot = below(game.side, rules.tickets) == 0 and rules.lottery == 1
        row.rolls = 1
        while below(game.side, rules.sides):
            row.rolls += 1
        if mine - rules.bonus == rules.sides:
            row.top, row.shares_on_top, row.rolls_on_top = 1, row.shares, row.rolls


METRICS = (
    rate("win_rate", Outcome.column("shares"), unit=WHOLE_WIN),
    rate("top", Outcome.column("top")),
    rate("jackpot", Outcome.column("jackpot")),
    rate("win_rate_on_top", Outcome.column("shares_on_top"), per=Outcome.column("top"), unit=WHOLE_WIN),
    rate("rolls_that_fell_on_top", Outcome.column("rolls_on_top"), per=Outcome.column("rolls")),
    Metric("total", Outcome.column("totals", 0)),
    Metric("rolls", Outcome.column("rolls")),
    Metric("rolls_on_top", Outcome.column("rolls_on_top"), per=Outcome.column("top")),
)
HISTOGRAMS = (Histogram("rolls", Outcome.column("rolls"), 200),)


def exactly(sides=6, bonus=0, tickets=500):
    """Each metric's true value: win rates by going through every roll, the rest by hand."""

    def win_rate(faces):
        rolls = [(mine + bonus, *rest) for mine, *rest in itertools.product(faces, *[range(1, sides + 1)] * 2)]
        return sum(1 / totals.count(totals[0]) for totals in rolls if totals[0] == max(totals)) / len(rolls)

    return {
        "win_rate": win_rate(range(1, sides + 1)),
        "top": 1 / sides,
        "jackpot": 1 / tickets,
        "win_rate_on_top": win_rate([sides]),
        "rolls_that_fell_on_top": 1 / sides,
        "total": (sides + 1) / 2 + bonus,
        "rolls": sides,
        "rolls_on_top": sides,
    }


@dataclass(frozen=True)
class Variant:
    settings: Settings

    readings = MappingProxyType({"ties=shared": "a tie is shared", "ties=first_player": "the first player wins a tie"})

    def changed(self, changes):
        return replace(self, settings=self.settings.changed(changes))

    def as_json(self):
        return self.settings.as_json()

    def packed(self, record=Game):
        game = record.new()
        self.settings.pack(game.rules, Rules)
        return game


def variant(**changes):
    return Variant(Settings.declaring("toy", declared_in(Rules).values())).changed(changes.items())


@dataclass(frozen=True)
class Tables(Study):
    """The same game at so many tables, each with its own luck."""

    command = "toy"
    default_games = 2000
    count: int = 1
    metrics: tuple = METRICS

    def cells(self, variant):
        return [Cell({"table": table}, ("toy", table), self.metrics, HISTOGRAMS) for table in range(self.count)]

    def setup(self, cell, variant):
        return Setup(play, variant.packed(), Outcome)

    def options(self):
        return {"tables": self.count}

    def present(self, facts):
        samples = facts.samples
        rates = [sample["win_rate"] for sample in samples]
        rows = [{"table": table, "win_rate": each} for table, each in enumerate(rates)]
        labels = [f"Table {table}" for table in range(self.count)]
        return Result(
            "The toy game",
            answer=[f"The first player wins {rates[0]} of games."],
            summaries=[Table("Tables", rows)],
            tables=[Table("tables", rows)],
            charts=[Bars(name="wins", title="Wins", caption="At each table.", labels=labels, values=rates)],
            keys={"games": samples[0].games, "tables": rows},
        )
