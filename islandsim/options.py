"""The commands of Adventure Island: their options, and the study that each asks for.

Studies are imported late, so that `--help` stays quick.
"""

from collections.abc import Collection
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

from simcore.commands import (
    STUDY,
    VARY_ASSUMED,
    ByStudy,
    Command,
    Game,
    Question,
    StudyCommand,
    command,
    study_command,
)
from simcore.inputs import kinds
from simcore.inputs.errors import at_fault
from simcore.inputs.names import find
from simcore.inputs.options import SET, Option, Request, option, repeated, switch, unless_all_replaced
from simcore.run.budget import BUDGET_OR_EXACT, GAME_NUMBER, SEED, Budget

if TYPE_CHECKING:
    from islandsim.content.conditions import Conditions
    from islandsim.content.game_packing import Players
    from islandsim.content.variant import Variant
    from islandsim.studies.choice import Choice
    from simcore.judging.report import Outline
    from simcore.judging.tune.levers import Tuner
    from simcore.result import Result

# The cards and the box
_AS_A_SHEET = "as CSV, TSV, xlsx, xls or ods. By default, those exported with your other sheets, or the book's."
ROSTER = option("roster", kinds.FILE, f"Your own fighters, {_AS_A_SHEET}")
DECKS = option("decks", kinds.FILE, f"Your own cards, {_AS_A_SHEET}")
BOX = repeated("box", kinds.FILE, "Your own board, islands, crews, missions, tokens, ships or events, for whole games.")
ADD = repeated("add", kinds.FILE, "Add your own fighters and cards, and judge those. A known name replaces that card.")
SHEET = repeated(
    "sheet",
    kinds.text("NAME"),
    "The sheet to read, if several in a workbook fit.",
    is_overruled=unless_all_replaced("roster", "decks", "box", "add"),
)
CONTENT = (ADD, ROSTER, DECKS, BOX, SHEET, SET)

# Who fights
FIGHTER = option("fighter", kinds.text("FIGHTER"), "", is_argument=True)
OPPONENT = option("opponent", kinds.text("OPPONENT"), "", is_argument=True)
PAIR = (replace(FIGHTER, is_required=True), replace(OPPONENT, is_required=True))
CREW = repeated("crew", kinds.text("CREW,CREW"), "Only the fighters of these crews.")
ONLY = repeated("only", kinds.text("NAME,NAME"), "Only these fighters, and any of --crew.")
AGAINST = repeated(
    "against", kinds.text("NAME,NAME"), "Measure win_rate.NAME against these fighters, not against the whole field."
)

# The conditions of a fight
CARDS = option(
    "cards", kinds.text("dealt|none"), "Deal each fighter one card from each deck (the default), or play without cards."
)
HAND = repeated(
    "hand",
    kinds.assignment('"NAME=CARD,CARD"'),
    "Give a fighter these cards instead of a deal; NAME=none for no cards.",
)
CARD_PLAY = option(
    "card_play",
    kinds.text("careful|eager"),
    "Keep each card until it helps most (careful, the default), or play it at the first chance.",
)
NO_ABILITIES = switch("no_abilities", "Turn off every fighter's abilities.", other_flag="--abilities")
WOUNDS = repeated("wounds", kinds.assignment('"NAME=4"'), "Start a fighter with so much damage already taken.")
CONDITIONS = (CARDS, HAND, CARD_PLAY, NO_ABILITIES)

# Whole games
_WAY = kinds.text("sensible|random")
PLAYERS: Option[tuple[int, ...]] = Option(
    "players", kinds.WHOLE_NUMBERS, "Player counts, with any Gamemasters. By default 2-6; when judging a change, 4.", ()
)
ROUNDS: Option[tuple[int, ...]] = Option(
    "rounds",
    kinds.WHOLE_NUMBERS,
    "Lengths of a game. By default 5,7,10, with 10 for up to four players only; when judging a change, 7.",
    (),
)
CREWS = repeated("crews", kinds.text("CREW,CREW"), "Only these crews play.")
BOTS = option("bots", _WAY, "How the crews play. By default sensible.")
GAMEMASTER = option("gamemaster", _WAY, "How the Gamemaster plays. By default sensible.")
RIVALS = option("rivals", _WAY, "How all players but one play, if not as --bots.")
STORY_OPTIONS = (PLAYERS, BOTS, GAMEMASTER, CARD_PLAY, *CONTENT)
CREWS_OPTIONS = (PLAYERS, ROUNDS, CREWS, BOTS, RIVALS, CARD_PLAY, *CONTENT)


@study_command(
    *(*PAIR, *CONTENT, *CONDITIONS, WOUNDS),
    budget=BUDGET_OR_EXACT,
    examples=["Crocodile Luffy", 'Garp Kaido --hand "Garp=Counter,Akainu"', 'Garp Kaido --wounds "Kaido=4" --exact'],
)
def fight(asked: Request, budget: Budget) -> Question:
    """Who wins this fight, and why?"""
    from islandsim.studies.fight.study import Fight

    fighter, opponent = (str(asked[each]) for each in PAIR)
    return Fight(fighter, opponent, _conditions(asked)), variant_of(asked)


@study_command(
    *(*CONTENT, CREW, ONLY, *CONDITIONS),
    when_judging=[AGAINST],
    budget=BUDGET_OR_EXACT,
    examples=["--roster my-cards.csv --precision 0.5%"],
)
def matchups(asked: Request, budget: Budget) -> Question:
    """Who beats whom? Draws the heatmaps.

    Every fighter meets every other, both with cards and without. Crews are compared too.
    """
    from islandsim.studies.matchups.study import Matchups

    return Matchups(_conditions(asked), _choice(asked), against=asked[AGAINST]), variant_of(asked)


@study_command(
    *(*CONTENT, CREW, ONLY, *CONDITIONS),
    budget=BUDGET_OR_EXACT,
    examples=["--add wano.xlsx --watch", '--crew "Straw Hat,Baroque Works" --only Moria'],
)
def ratings(asked: Request, budget: Budget) -> Question:
    """How strong is each card, and does that suit its initiative?

    Names the cards that are too strong or too weak for the victory points that they give away, and gives tiers.
    """
    from islandsim.studies.ratings.study import Ratings

    return Ratings(_conditions(asked), _choice(asked)), variant_of(asked)


@command(FIGHTER, *CONTENT, *CONDITIONS, *BUDGET_OR_EXACT, examples=["", "Crocodile --cards none --exact"])
def values(asked: Request, budget: Budget) -> "Result":
    """What is a die, an ability or a card worth?

    Gives how much more often a fighter wins with each, and how many energies would do as much: for one FIGHTER, or
    on average over all.
    """
    from islandsim.studies.values.study import Values

    return Values(asked[FIGHTER], _conditions(asked)).run(variant_of(asked), budget)


@study_command(*STORY_OPTIONS, examples=["", "--box my-box.xlsx --players 4"])
def story(asked: Request, budget: Budget) -> Question:
    """Can the crew win Story mode?

    Gives its chance by number of players, how games are won and lost, missions by round, the deadliest islands, and
    when to enter the New World. By default, it plays until each chance is known to ±1%.
    """
    from islandsim.studies.story.study import Story

    return Story(asked[PLAYERS], _playing(asked, GAMEMASTER)), variant_of(asked)


@study_command(*CREWS_OPTIONS, examples=["--players 4 --rounds 7", '--crews "Marine,Big Mom,CP9" --rivals random'])
def crews(asked: Request, budget: Budget) -> Question:
    """Are the crews of Battle Crews fair?

    Gives each crew's wins and points by players and rounds, where the points come from, the edge of playing first,
    and how often the half-time leader wins. By default, it plays until each win rate is known to ±1%.
    """
    from islandsim.studies.battle.study import Battle

    playing = _playing(asked, BOTS if asked[RIVALS] is None else RIVALS)
    return Battle(asked[PLAYERS], playing, rounds=asked[ROUNDS], crews=asked[CREWS]), variant_of(asked)


def _replay_command(by: StudyCommand) -> Command:
    options = {story.name: STORY_OPTIONS, crews.name: CREWS_OPTIONS}.get(by.name)

    @command(
        replace(STUDY, kind=kinds.text("story|crews"), help="For a whole game, with that command's options."),
        *(options or (FIGHTER, OPPONENT, *CONTENT, *CONDITIONS, WOUNDS)),
        *(GAME_NUMBER, SEED),
        examples=["Crocodile Luffy --game 3", "--study story --players 3", "--study crews --rounds 5 --game 12"],
        saves=False,
    )
    def replay(asked: Request, budget: Budget) -> "Result":
        """Show one fight, blow by blow, or one whole game.

        It is the very fight that `fight` and `matchups` play with the same options. With `--study story` or `--study
        crews`, it is the very game that that command plays, turn by turn; of several cases, the nearest to 4 players
        and 7 rounds.
        """
        if options:
            from islandsim.studies.whole_game import WholeGame
            from islandsim.studies.whole_game_replay import replay as replay_game

            study, variant = by.ask(asked, budget)
            assert isinstance(study, WholeGame)
            return replay_game(study, variant, budget.seed, asked[GAME_NUMBER])
        from islandsim.studies.fight.replay import replay as replay_fight

        names = [name for name in (asked[FIGHTER], asked[OPPONENT]) if name is not None]
        return replay_fight(variant_of(asked), names, _conditions(asked), budget.seed, asked[GAME_NUMBER])

    return replay


def variant_of(asked: Request) -> "Variant":
    from islandsim.content.variant import Variant

    return Variant.read(asked[ROSTER], asked[DECKS], asked[SHEET], asked[BOX], asked[ADD]).changed(asked.changes)


def _conditions(asked: Request) -> "Conditions":
    from islandsim.content.conditions import Conditions

    given = _given(cards=asked[CARDS], card_play=asked[CARD_PLAY])
    return Conditions(hands=asked[HAND], abilities=not asked[NO_ABILITIES], wounds=asked[WOUNDS], **given)


def _choice(asked: Request) -> "Choice":
    from islandsim.studies.choice import Choice

    return Choice(asked[CREW], asked[ONLY])


def _playing(asked: Request, rivals: Option[str | None]) -> "Players":
    from islandsim.content.game_packing import Players
    from islandsim.fights.card_play import CARD_PLAYS
    from islandsim.modes.state import POLICIES

    def way(option: Option[str | None], known: Collection[str], what: str = "way of playing") -> str | None:
        with at_fault(option.key):
            return None if (name := asked[option]) is None else find(name, known, what)

    card_play = way(CARD_PLAY, CARD_PLAYS, "card play")
    return Players(**_given(policy=way(BOTS, POLICIES), rivals=way(rivals, POLICIES), card_play=card_play))


def _given(**options: Any) -> dict[str, Any]:
    """The study has its own defaults for the rest."""
    return {name: value for name, value in options.items() if value is not None}


def _other_side(asked: Request, after: Path) -> Request:
    from islandsim.content.exports import files_after, titles_in_use

    if after in asked.other_sides:
        other = asked.other_sides[after]
    elif added := asked[ADD]:  # the sheet is another version of the expansion, or else one more part of it
        other = asked.with_options({ADD.key: [*added, after] if added[1:] else [after]})
    else:
        other = asked.with_options(files_after(after, asked[ROSTER], asked[DECKS], asked[BOX]))
    if other[SHEET] != asked[SHEET]:
        return other
    # A sheet may be of a workbook that only the first side reads.
    files = other[ROSTER], other[DECKS], other[BOX], other[ADD]
    return other.with_options({SHEET.key: titles_in_use(other[SHEET], *files)})


def _tuner(*question: Any) -> "Tuner[Variant]":
    from islandsim.studies.tuning import tuner_for

    return tuner_for(*question)


def _outline(asked: Request, budget: Budget, is_quick: bool) -> "Outline":
    from islandsim.studies.report import Chapters

    return Chapters(variant_of(asked), _conditions(asked), _choice(asked), is_quick).outline()


GAME = Game(
    name="island",
    title="Adventure Island",
    help="Adventure Island: fights between character cards, and whole games.",
    examples=["matchups", "fight Crocodile Luffy"],
    commands=[fight, ByStudy("replay", _replay_command), matchups, ratings, values, story, crews],
    studies=[matchups, ratings, fight, story, crews],
    other_side=_other_side,
    compare_examples=["--change Crocodile.attack=5", "--roster old.csv --after new.csv"],
    tuner=_tuner,
    tune_options=[VARY_ASSUMED],
    tune_examples=[
        '--target "win_rate.Oars=45%..55%" --against Judge',
        '--target "win_rate.Kidd=50%.." --vary Kidd.energies',
    ],
    report_options=[ADD, ROSTER, DECKS, BOX, CREW, ONLY, *CONDITIONS],
    outline=_outline,
)
