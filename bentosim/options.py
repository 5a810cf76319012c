"""The commands of Bento Panic: their options, and the study that each asks for.

Studies are imported late, so that `--help` stays quick.
"""

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

from simcore.commands import Game, Question, command, study_command
from simcore.inputs import kinds
from simcore.inputs.errors import InputError, at_fault, notices
from simcore.inputs.options import SET, Given, Option, Request, option, switch, unless_all_replaced
from simcore.inputs.settings import Value
from simcore.run.budget import BUDGET, GAME_NUMBER, GAMES, SEED, THREADS, Budget
from simcore.words import quoted

if TYPE_CHECKING:
    from bentosim.bots.player import Player
    from bentosim.logs.evidence import Evidence
    from bentosim.logs.log import Log
    from bentosim.setup.seating import Seating
    from bentosim.setup.variant import Variant
    from bentosim.studies.tracker.grid import Targets
    from bentosim.studies.tuning import BentoTuner
    from bentosim.training.trainer import Trainer
    from simcore.judging.report import Outline
    from simcore.result import Result


def _start(text: str) -> int:
    from bentosim.setup.variant import check_tracker

    if not (text.isascii() and text.isdecimal()):  # as a setting, +1 would mean one more
        raise InputError(f"{quoted(text)} is not one whole number without a sign.")
    check_tracker(start := kinds.WHOLE.read(text))
    return start


def _at_every_table(start: int) -> dict[str, Value]:
    from bentosim.rules import RULEBOOK_TRACKER
    from bentosim.setup.variant import tracker_setting

    return {tracker_setting(players): start for players in RULEBOOK_TRACKER}


def _to_another_table(key: str) -> Callable[[Given, Given], bool]:
    """A scenario's option gives way to a flag that asks for another number of players."""

    def seats(key: str, given: Given) -> tuple[int, ...]:
        text = str(given[key])
        if key != "players":
            return (text.count(",") + 1,)
        return () if PLAYER_COUNTS.fault_in(text) else kinds.WHOLE_NUMBERS.read(text.strip())

    return lambda in_file, flags: any(
        seats(each, flags) != seats(key, in_file) for each in ("players", "characters", "seat_bots") if each in flags
    )


# The rules in force
PIRATES = option(
    "pirates",
    kinds.FILE,
    "Your own pirates, as CSV, TSV, xlsx, xls or ods. They join the nine, or replace one of the same name.",
)
SHEET = option(
    "sheet",
    kinds.text("NAME"),
    "The sheet to read, if several in a workbook fit.",
    is_overruled=unless_all_replaced("pirates", "playtests"),
)
NO_SPECIALS = switch(
    "no_specials",
    "Play without SPECIALs, as in a first game.",
    other_flag="--specials",
    stands_for=lambda is_off: {"specials": False if is_off else None},
)
# `--tracker` is one of two things: a short way to change the settings `tracker.N`, or the starts that a study tries.
TRACKER_START = option(
    "tracker", kinds.Kind("N", _start, minds_signs=True), "Where the Luffy Tracker starts.", stands_for=_at_every_table
)
STARTS_TO_TRY = option(
    "tracker", kinds.WHOLE_NUMBERS, "Start values to try. By default, all that could be the best.", name="starts"
)
CONTENT = (PIRATES, SHEET, SET)
RULES = (*CONTENT, NO_SPECIALS)

# Who plays
PLAYERS = option(
    "players",
    kinds.WHOLE,
    "3 to 9. By default 5, or as many as are named.",
    name="seats",
    is_overruled=_to_another_table("players"),
)
PLAYER_COUNTS = option("players", kinds.WHOLE_NUMBERS, "", is_overruled=_to_another_table("players"))
CHARACTERS = option(
    "characters",
    kinds.NAMES,
    "In seat order from the Captain. By default, drawn anew for each game.",
    is_overruled=_to_another_table("characters"),
)
TABLE_BOT = option(
    "bots",
    kinds.BOT,
    "The bot that fills the table: expert (the default), casual, a style (glutton, hoarder, thief, guard, carnivore), "
    "a yardstick (greedy, random), or a bot file such as mine.toml.",
    name="table_bot",
    rivals=("bots", "seat_bots"),
)
SEAT_BOTS = option(
    "seat_bots",
    kinds.BOTS,
    "A bot or a bot file for each seat, from the Captain on.",
    rivals=TABLE_BOT.rivals,
    is_overruled=_to_another_table("seat_bots"),
)
BOTS = option("bots", kinds.BOTS, "", rivals=TABLE_BOT.rivals)
STYLES = option(
    "bots",
    kinds.BOTS,
    "Styles to try beside expert: names or bot files. By default glutton, hoarder, thief, guard and carnivore.",
    name="styles",
)
RETRAIN = switch(
    "retrain", "Have the bots practise every change, not only those that are new to them.", other_flag="--no-retrain"
)
TABLE = (PLAYERS, CHARACTERS, TABLE_BOT, SEAT_BOTS, TRACKER_START, *RULES, RETRAIN)

# What to aim at
MARGIN = option("margin", kinds.FRACTION, "How far from a fair share is still fair. By default 10% of it.")
TARGET_ROUNDS = option(
    "target_rounds",
    kinds.LENGTH,
    "The average game to aim at: 12, or 10-14. By default, the median at the rulebook's starts.",
    rivals=("target_rounds", "target_minutes"),
)
TARGET_MINUTES = option("target_minutes", kinds.LENGTH, "The same, in minutes.", rivals=TARGET_ROUNDS.rivals)
SECONDS_PER_ROUND = option("seconds_per_round", kinds.NUMBER, "How long a round takes. 30 is assumed.")
MAX_BAG = option("max_bag", kinds.FRACTION, "The share of games that an empty bag may end. By default 5%.")
BANDS = option("bands", kinds.BANDS, "Player counts that share a start on the board: 3-4,5,6-7,8-9.")
LENGTH_TARGETS = (TARGET_ROUNDS, TARGET_MINUTES, SECONDS_PER_ROUND, MAX_BAG)

# Real games
LOG = option("playtests", kinds.FILE, "", is_argument=True)
PLAYTESTS = option("playtests", kinds.FILE, "A log of real games: use their pace, and the bot that is most like them.")

# Training
FROM = option("from", kinds.BOT, "Go on from this bot or bot file, not from nothing.")
AGAINST = option("against", kinds.BOT, "Learn to beat a table of this bot, not by self-play.")


def _player_counts(usual: str) -> Option[Any]:
    return replace(PLAYER_COUNTS, help=f"Player counts, such as 4-6 or 3,5,8. By default {usual}.")


def _bots_in_turn(usual: str) -> Option[Any]:
    return replace(BOTS, help=f"Bots or bot files to try in turn. By default {usual}.")


@study_command(*TABLE, examples=["--characters zoro,nami,usopp --set meat_points=4"])
def run(asked: Request, budget: Budget) -> Question:
    """At this table, who wins, how long does it take, and how does it end?"""
    from bentosim.studies.run import Run

    variant = variant_of(asked)
    return Run(_seating(asked, variant), _trainer(asked, budget)), variant


@command(*TABLE, GAME_NUMBER, SEED, examples=["--characters zoro,nami,usopp --game 41"], saves=False)
def replay(asked: Request, budget: Budget) -> "Result":
    """Show one game of a run, move by move."""
    from bentosim.studies.replay import replay

    variant, trainer = variant_of(asked), _trainer(asked, budget)
    seating = _seating(asked, variant)
    result = replay(trainer.seated(seating, variant), variant, budget.seed, asked[GAME_NUMBER])
    return replace(result, settings={**result.settings, **trainer.as_json(seating.seated)})


@study_command(
    *(_player_counts("3-9"), STARTS_TO_TRY, *LENGTH_TARGETS, BANDS, CHARACTERS, _bots_in_turn("casual,expert")),
    *(PLAYTESTS, RETRAIN, *RULES),
    examples=[
        "--players 4-6 --target-rounds 12-16",
        "--target-minutes 10 --seconds-per-round 40",
        "--bands 3-4,5,6-7,8-9",
    ],
)
def tracker(asked: Request, budget: Budget) -> Question:
    """Where should the Luffy Tracker start for each player count?

    Each bot plays with and without SPECIALs; with --no-specials, only without.
    """
    from bentosim.studies.tracker.study import Tracker

    bots, trainer, targets = _as_people(asked, budget)
    given = _given(
        players=asked[PLAYER_COUNTS],
        starts=asked[STARTS_TO_TRY],
        bands=asked[BANDS],
        characters=asked[CHARACTERS],
        bots=bots,
    )
    return Tracker(targets=targets, trainer=trainer, **given), variant_of(asked)


@study_command(
    *(_player_counts("3,5,8"), _bots_in_turn("random,greedy,casual,expert"), MARGIN, TRACKER_START, PLAYTESTS),
    *(*RULES, RETRAIN),
    examples=["", "--players 5 --set brook.starts_ready=yes"],
)
def characters(asked: Request, budget: Budget) -> Question:
    """Which characters are too strong or too weak, and next to whom?"""
    from bentosim.studies.characters.study import Characters

    bots, trainer, _ = _as_people(asked, budget)
    given = _given(players=asked[PLAYER_COUNTS], bots=bots, margin=asked[MARGIN])
    return Characters(trainer=trainer, **given), variant_of(asked)


@study_command(_player_counts("5"), STYLES, RETRAIN, *RULES, examples=["--players 3,5,8", "--bots thief,mine.toml"])
def strategies(asked: Request, budget: Budget) -> Question:
    """Does one way of playing dominate, and does each rule earn its place?"""
    from bentosim.studies.strategies.study import Strategies

    given = _given(players=asked[PLAYER_COUNTS], bots=_bots(asked, STYLES))
    return Strategies(trainer=_trainer(asked, budget), **given), variant_of(asked)


@command(
    *(_player_counts("3-9"), FROM, AGAINST, *RULES, *BUDGET),
    examples=["--from expert --players 5 --set meat_points=5", "--against casual --players 4 -n 300k"],
)
def train(asked: Request, budget: Budget) -> "Result":
    """Teach a bot my variant of the rules. Writes a bot file.

    -n is the number of games for each of three bands of player counts, or with --against for each player count.
    The default takes some minutes.
    """
    from bentosim.studies.train import Training

    given = _given(players=asked[PLAYER_COUNTS], start=_bot(asked, FROM), against=_bot(asked, AGAINST))
    return Training(**given).run(variant_of(asked), budget)


@command(
    *(LOG, _bots_in_turn("random,greedy,casual,expert"), *RULES),
    *(replace(GAMES, help="Games for each bot at each logged table. By default 500.", rivals=()), SEED, THREADS),
    examples=["--export log.xlsx", "examples/playtests.csv"],
)
def playtests(asked: Request, budget: Budget) -> "Result":
    """What do my real games say?

    Reads a log with a row for each game or for each player. Says which bot your players resemble, how long a round
    takes, whether their results contradict the simulation, and what to play next.
    """
    from bentosim.studies.playtests import playtests

    if not asked[LOG]:
        raise InputError("Name your log of games. For a blank one, run `simulate bento playtests --export log.xlsx`.")
    variant = variant_of(asked)
    return playtests(_log(asked, variant), variant, _bots(asked, BOTS) or _ladder(), _trainer(asked, budget), budget)


def variant_of(asked: Request) -> "Variant":
    return _as_read(asked).changed(asked.changes)


def _as_read(asked: Request) -> "Variant":
    from bentosim.setup.variant import Variant

    sheet = asked[SHEET]
    return Variant.read(asked[PIRATES], [] if sheet is None or _sheets_of_log(asked) else [sheet])


def _sheets_of_log(asked: Request) -> list[str]:
    from bentosim.logs.log import LOG_LAYOUT
    from simcore.inputs.sheets.books import titles_among

    return titles_among(list(filter(None, [asked[SHEET]])), (asked[PLAYTESTS], [LOG_LAYOUT]))


def _log(asked: Request, variant: "Variant") -> "Log":
    from bentosim.logs.log import Log

    path = asked[PLAYTESTS]
    assert path
    return Log.read(path, _sheets_of_log(asked), variant)


def _ladder() -> "list[Player]":
    from bentosim.bots.catalogue import LADDER, find_bot

    return list(map(find_bot, LADDER))


def _evidence(asked: Request, budget: Budget) -> "Evidence | None":
    """Those games were played before the changes that are now asked about, so `--set` is not for them."""
    from bentosim.logs.evidence import Evidence
    from bentosim.training.trainer import Trainer

    if not asked[PLAYTESTS]:
        return None
    own = replace(budget, games=None, precision=None)
    return Evidence.of(_log(asked, _as_read(asked)), _ladder(), Trainer(budget=own), own)


def _as_people(asked: Request, budget: Budget) -> "tuple[list[Player] | None, Trainer, Targets]":
    """The bots, their trainer and the pace. What is given outright wins over what a log shows."""
    from bentosim.bots.catalogue import find_bot

    bots, trainer, targets = _bots(asked, BOTS), _trainer(asked, budget), _targets(asked)
    if not (evidence := _evidence(asked, budget)):
        return bots, trainer, targets
    if not (targets.seconds_per_round or targets.rounds):
        timed = list(filter(None, evidence.pace.by_players))
        targets = replace(targets, paces=evidence.pace.for_every_count(), timed_counts=timed)
    if not (people := evidence.people):
        notices.warning(
            f"{asked[PLAYTESTS]} has no rounds, scores or endings to choose a bot by, so the usual ones play."
        )
    return (
        (bots, trainer, targets)
        if bots or not people
        else ([find_bot(people.bot)], replace(trainer, people=people), targets)
    )


def _seating(asked: Request, variant: "Variant") -> "Seating":
    from bentosim.setup.seating import Seating

    characters, bot, seat_bots = asked[CHARACTERS], _bot(asked, TABLE_BOT), _bots(asked, SEAT_BOTS)
    return Seating.of(variant, asked[PLAYERS], characters or (), bot, seat_bots or ())


def _bots(asked: Request, option: Option[Any]) -> "list[Player] | None":
    from bentosim.bots.catalogue import find_bot

    with at_fault(option.key):
        return [find_bot(name, asked.bot_files.get(name)) for name in asked[option] or ()] or None


def _bot(asked: Request, option: Option[Any]) -> "Player | None":
    return bots[0] if (bots := _bots(asked, option)) else None


def _trainer(asked: Request, budget: Budget) -> "Trainer":
    from bentosim.training.trainer import Trainer

    return Trainer(asked[RETRAIN], budget)


def _targets(asked: Request) -> "Targets":
    from bentosim.studies.tracker.grid import Span, Targets

    rounds, minutes = (Span(*ends) if ends else None for ends in (asked[TARGET_ROUNDS], asked[TARGET_MINUTES]))
    return Targets(rounds, minutes, asked[SECONDS_PER_ROUND], **_given(max_bag=asked[MAX_BAG]))


def _given(**options: Any) -> dict[str, Any]:
    """The study has its own defaults for the rest."""
    return {name: value for name, value in options.items() if value is not None}


def _other_side(asked: Request, after: Path) -> Request:
    from bentosim.bots.catalogue import are_alike
    from bentosim.setup.pirates import PIRATES_LAYOUT
    from simcore.inputs.sheets.books import titles_among

    other = asked.other_sides.get(after) or asked.with_options({PIRATES.key: after})
    if (
        (sheet := other[SHEET])
        and sheet == asked[SHEET]
        and not titles_among([sheet], (other[PIRATES], [PIRATES_LAYOUT]))
    ):
        other = other.with_options({SHEET.key: None})  # it is of a workbook that only the first side reads
    bots = [each for each in asked.options if each.kind.names_bots]
    if all(are_alike(_bots(asked, each) or (), _bots(other, each) or ()) for each in bots):
        # A bot file and its copy are one bot, under the first side's name.
        return replace(other.with_options({each.key: asked[each] for each in bots}), bot_files=asked.bot_files)
    return other


def _tuner(*question: Any) -> "BentoTuner":
    from bentosim.studies.tuning import BentoTuner

    return BentoTuner(*question)


def _outline(asked: Request, budget: Budget, is_quick: bool) -> "Outline":
    from bentosim.studies.report import Chapters

    bots, trainer, targets = _as_people(asked, budget)
    return Chapters(
        variant_of(asked),
        trainer,
        players=asked[PLAYER_COUNTS],
        bots=bots,
        margin=asked[MARGIN],
        targets=targets,
        starts=asked[STARTS_TO_TRY],
        bands=asked[BANDS],
    ).outline()


_START_OR_STARTS = replace(
    STARTS_TO_TRY,
    help="Where the Luffy Tracker starts, or a range to try.",
    resolve=lambda typed: TRACKER_START if str(typed).strip().isdecimal() else STARTS_TO_TRY,
)

GAME = Game(
    name="bento",
    title="Bento Panic",
    help="Luffy's Bento Panic: who wins, and how long it takes.",
    examples=["run --players 5"],
    commands=[run, replay, tracker, characters, strategies, train],
    studies=[characters, run, tracker, strategies],
    implied_studies={CHARACTERS.key: run, SEAT_BOTS.key: run},
    other_side=_other_side,
    compare_examples=[
        "--change brook.starts_ready=yes",
        "--change meat_points=2..6 --players 5",
        '--variant "Fed: brook.meals=2" --variant draft.toml',
    ],
    tuner=_tuner,
    tune_examples=[
        '--target "win_ratio.brook=0.85..1.15" --bots expert',
        '--study run --target "rounds=9..12" --vary attacks',
    ],
    report_options=[
        *(PIRATES, _player_counts("each study's own"), _bots_in_turn("each study's own"), MARGIN),
        *(_START_OR_STARTS, BANDS, *LENGTH_TARGETS, PLAYTESTS, NO_SPECIALS, RETRAIN),
    ],
    outline=_outline,
)
