"""The public functions of Bento Panic. Each takes the options of the command of the same name."""

from collections.abc import Iterable
from typing import Any

from bentosim import options as commands
from simcore.api import Answer as Answer
from simcore.api import Change, Changes, Count, File, Files, Fraction, Length, Numbers, Texts, call, judge
from simcore.inputs.errors import InputError as InputError


def run(
    *,
    players: int | None = None,
    characters: Texts | None = None,
    bots: File | None = None,
    seat_bots: Files | None = None,
    tracker: int | None = None,
    retrain: bool = False,
    no_specials: bool = False,
    pirates: File | None = None,
    sheet: str | None = None,
    changes: Changes | None = None,
    games: Count | None = None,
    precision: Fraction | None = None,
    seed: int = 1,
    threads: int | None = None,
    scheduler: str | None = None,
) -> Answer:
    """At this table, who wins, how long does it take, and how does it end? A row for each seat.

    `characters` and `seat_bots` go in seat order from the Captain. `bots` is the bot, or bot file, of the whole table.
    `changes` is the command's `--set`: {"meat_points": 4}.
    """
    return call(commands.run, locals())


def tracker(
    *,
    players: Numbers | None = None,
    tracker: Numbers | None = None,
    target_rounds: Length | None = None,
    target_minutes: Length | None = None,
    seconds_per_round: float | None = None,
    max_bag: Fraction | None = None,
    bands: str | Iterable[Numbers] | None = None,
    characters: Texts | None = None,
    bots: Files | None = None,
    playtests: File | None = None,
    retrain: bool = False,
    no_specials: bool = False,
    pirates: File | None = None,
    sheet: str | None = None,
    changes: Changes | None = None,
    games: Count | None = None,
    precision: Fraction | None = None,
    seed: int = 1,
    threads: int | None = None,
    scheduler: str | None = None,
) -> Answer:
    """Where should the Luffy Tracker start? A row for each player count, start and bot.

    `tracker` lists the starts to try. Aim at `target_rounds` or `target_minutes`, such as 12 or (10, 14); `max_bag`
    is the share of games that an empty bag may end. `bands` are player counts that share a start: [[3, 4], [5, 6]].
    """
    return call(commands.tracker, locals())


def characters(
    *,
    players: Numbers | None = None,
    bots: Files | None = None,
    margin: Fraction | None = None,
    playtests: File | None = None,
    tracker: int | None = None,
    retrain: bool = False,
    no_specials: bool = False,
    pirates: File | None = None,
    sheet: str | None = None,
    changes: Changes | None = None,
    games: Count | None = None,
    precision: Fraction | None = None,
    seed: int = 1,
    threads: int | None = None,
    scheduler: str | None = None,
) -> Answer:
    """Which characters are too strong or too weak? A row for each player count, bot and character.

    A `win_ratio` of 1 is a fair share of wins, and `margin` is how far from that is still fair.
    """
    return call(commands.characters, locals())


def strategies(
    *,
    players: Numbers | None = None,
    bots: Files | None = None,
    retrain: bool = False,
    no_specials: bool = False,
    pirates: File | None = None,
    sheet: str | None = None,
    changes: Changes | None = None,
    games: Count | None = None,
    precision: Fraction | None = None,
    seed: int = 1,
    threads: int | None = None,
    scheduler: str | None = None,
) -> Answer:
    """Does one way of playing beat all others, and does each rule earn its place? A row for each style at each table.

    `bots` are the styles, or bot files, to try beside the expert bot.
    """
    return call(commands.strategies, locals())


def playtests(
    playtests: File,
    *,
    bots: Files | None = None,
    no_specials: bool = False,
    pirates: File | None = None,
    sheet: str | None = None,
    changes: Changes | None = None,
    games: Count | None = None,
    seed: int = 1,
    threads: int | None = None,
) -> Answer:
    """What do the real games in this log say? A row for each character, with its real wins and the expected ones.

    The nearest bots and the pace are in `answer.tables`.
    """
    return call(commands.playtests, locals())


def train(
    *,
    players: Numbers | None = None,
    start: File | None = None,
    against: File | None = None,
    no_specials: bool = False,
    pirates: File | None = None,
    sheet: str | None = None,
    changes: Changes | None = None,
    games: Count | None = None,
    seed: int = 1,
    threads: int | None = None,
    scheduler: str | None = None,
) -> Answer:
    """Teach a bot my variant of the rules. A row for each trial of the new bot.

    `start` is the command's `--from`. The text of the bot file is `answer.document["bot_file"]`.
    """
    return call(commands.train, locals())


def compare(
    change: Change | None = None,
    *,
    after: File | None = None,
    variant: Texts | None = None,
    study: str | None = None,
    games: Count | None = None,
    precision: Fraction | None = None,
    seed: int = 1,
    threads: int | None = None,
    scheduler: str | None = None,
    **options: Any,
) -> Answer:
    """What would this change do? A row for each figure, with `before`, `after` and `difference`.

    `change`, such as {"meat_points": 4}, and the sheet `after` make the "after" side. One setting may have a list of
    values. The `options` hold for both sides. They are those of the `study`: "characters" (the default), "run",
    "tracker" or "strategies".
    """
    return judge(commands.GAME, "compare", locals())


def tune(
    target: Texts | None = None,
    *,
    vary: Texts | None = None,
    max_edits: int | None = None,
    study: str | None = None,
    games: Count | None = None,
    precision: Fraction | None = None,
    seed: int = 1,
    threads: int | None = None,
    scheduler: str | None = None,
    **options: Any,
) -> Answer:
    """What is the smallest change that meets my target? A row for each edit of each proposal.

    A `target` is written as "win_ratio.brook=0.85..1.15"; by default, it is a fair game. `vary` names the settings
    that may change. `study` and the `options` are as for `compare`, which takes a proposal's `changes` as they are:
    `answer.document["proposals"][0]["changes"]`.
    """
    return judge(commands.GAME, "tune", locals())


def rulings(
    *,
    study: str | None = None,
    games: Count | None = None,
    precision: Fraction | None = None,
    seed: int = 1,
    threads: int | None = None,
    scheduler: str | None = None,
    **options: Any,
) -> Answer:
    """Which unclear sentences of my rulebook matter? A row for each other reading, the largest effect first.

    `study` and the `options` are as for `compare`.
    """
    return judge(commands.GAME, "rulings", locals())
