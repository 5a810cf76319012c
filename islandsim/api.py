"""The public functions of Adventure Island. Each takes the options of the command of the same name."""

from collections.abc import Mapping
from typing import Any

from islandsim import options as commands
from simcore.api import Answer as Answer
from simcore.api import Change, Changes, Count, File, Files, Fraction, Numbers, Texts, call, judge
from simcore.inputs.errors import InputError as InputError


def fight(
    fighter: str,
    opponent: str,
    *,
    cards: str | None = None,
    hand: Mapping[str, Texts] | Texts | None = None,
    card_play: str | None = None,
    no_abilities: bool = False,
    wounds: Mapping[str, int] | Texts | None = None,
    add: Files | None = None,
    roster: File | None = None,
    decks: File | None = None,
    box: Files | None = None,
    sheet: Texts | None = None,
    changes: Changes | None = None,
    games: Count | None = None,
    precision: Fraction | None = None,
    exact: bool = False,
    seed: int = 1,
    threads: int | None = None,
    scheduler: str | None = None,
) -> Answer:
    """Who wins this fight, and why? A row for each of the two fighters.

    `hand` replaces a fighter's deal: {"Garp": ["Counter", "Akainu"]}, or {"Garp": "none"}. `wounds` is damage taken
    beforehand: {"Kaido": 4}. `changes` is the command's `--set`: {"Crocodile.attack": 5}.
    """
    return call(commands.fight, locals())


def matchups(
    *,
    crew: Texts | None = None,
    only: Texts | None = None,
    cards: str | None = None,
    hand: Mapping[str, Texts] | Texts | None = None,
    card_play: str | None = None,
    no_abilities: bool = False,
    add: Files | None = None,
    roster: File | None = None,
    decks: File | None = None,
    box: Files | None = None,
    sheet: Texts | None = None,
    changes: Changes | None = None,
    games: Count | None = None,
    precision: Fraction | None = None,
    exact: bool = False,
    seed: int = 1,
    threads: int | None = None,
    scheduler: str | None = None,
) -> Answer:
    """Who beats whom? A row for each ordered pair of fighters, with cards and again without: see the column `cards`.

    `crew` and `only` choose who takes part; by default, everyone. `cards` is "dealt" or "none".
    """
    return call(commands.matchups, locals())


def ratings(
    *,
    crew: Texts | None = None,
    only: Texts | None = None,
    cards: str | None = None,
    hand: Mapping[str, Texts] | Texts | None = None,
    card_play: str | None = None,
    no_abilities: bool = False,
    add: Files | None = None,
    roster: File | None = None,
    decks: File | None = None,
    box: Files | None = None,
    sheet: Texts | None = None,
    changes: Changes | None = None,
    games: Count | None = None,
    precision: Fraction | None = None,
    exact: bool = False,
    seed: int = 1,
    threads: int | None = None,
    scheduler: str | None = None,
) -> Answer:
    """How strong is each card, and is its bounty fair? A row for each fighter, the strongest first.

    `crew` and `only` choose who takes part; by default, everyone.
    """
    return call(commands.ratings, locals())


def values(
    fighter: str | None = None,
    *,
    cards: str | None = None,
    hand: Mapping[str, Texts] | Texts | None = None,
    card_play: str | None = None,
    no_abilities: bool = False,
    add: Files | None = None,
    roster: File | None = None,
    decks: File | None = None,
    box: Files | None = None,
    sheet: Texts | None = None,
    changes: Changes | None = None,
    games: Count | None = None,
    precision: Fraction | None = None,
    exact: bool = False,
    seed: int = 1,
    threads: int | None = None,
    scheduler: str | None = None,
) -> Answer:
    """What is a die, an ability or a card worth? A row for each, with the win chance that it buys.

    That is for one `fighter`, or else on average over all.
    """
    return call(commands.values, locals())


def story(
    *,
    players: Numbers | None = None,
    bots: str | None = None,
    gamemaster: str | None = None,
    card_play: str | None = None,
    add: Files | None = None,
    roster: File | None = None,
    decks: File | None = None,
    box: Files | None = None,
    sheet: Texts | None = None,
    changes: Changes | None = None,
    games: Count | None = None,
    precision: Fraction | None = None,
    seed: int = 1,
    threads: int | None = None,
    scheduler: str | None = None,
) -> Answer:
    """Can the crew win Story mode? A row for each player count.

    `bots` is how the crew plays, and `gamemaster` how the Gamemaster does: "sensible" or "random".
    """
    return call(commands.story, locals())


def crews(
    *,
    players: Numbers | None = None,
    rounds: Numbers | None = None,
    crews: Texts | None = None,
    bots: str | None = None,
    rivals: str | None = None,
    card_play: str | None = None,
    add: Files | None = None,
    roster: File | None = None,
    decks: File | None = None,
    box: Files | None = None,
    sheet: Texts | None = None,
    changes: Changes | None = None,
    games: Count | None = None,
    precision: Fraction | None = None,
    seed: int = 1,
    threads: int | None = None,
    scheduler: str | None = None,
) -> Answer:
    """Are the crews of Battle Crews fair? A row for each crew, player count and length of game.

    `bots` is how the players play, "sensible" or "random", and `rivals` how all but one do, if not like that.
    """
    return call(commands.crews, locals())


def compare(
    change: Change | None = None,
    *,
    after: File | None = None,
    variant: Texts | None = None,
    study: str | None = None,
    games: Count | None = None,
    precision: Fraction | None = None,
    exact: bool = False,
    seed: int = 1,
    threads: int | None = None,
    scheduler: str | None = None,
    **options: Any,
) -> Answer:
    """What would this change do? A row for each figure, with `before`, `after` and `difference`.

    `change`, such as {"Oars.attack": 5}, and the sheet `after` make the "after" side. One setting may have a list of
    values. The `options` hold for both sides. They are those of the `study`: "matchups" (the default, which also
    takes `against`), "ratings", "fight", "story" or "crews".
    """
    return judge(commands.GAME, "compare", locals())


def tune(
    target: Texts | None = None,
    *,
    vary: Texts | None = None,
    max_edits: int | None = None,
    vary_assumed: bool = False,
    study: str | None = None,
    games: Count | None = None,
    precision: Fraction | None = None,
    exact: bool = False,
    seed: int = 1,
    threads: int | None = None,
    scheduler: str | None = None,
    **options: Any,
) -> Answer:
    """What is the smallest change that meets my target? A row for each edit of each proposal.

    A `target` is written as "win_rate.Oars=45%..55%"; by default, the game should be fair. `vary` names the settings
    that may change. `study` and the `options` are as for `compare`, which takes a proposal's `changes` as they are:
    `answer.document["proposals"][0]["changes"]`.
    """
    return judge(commands.GAME, "tune", locals())


def rulings(
    *,
    study: str | None = None,
    games: Count | None = None,
    precision: Fraction | None = None,
    exact: bool = False,
    seed: int = 1,
    threads: int | None = None,
    scheduler: str | None = None,
    **options: Any,
) -> Answer:
    """Which unclear sentences of my rulebook matter? A row for each other reading, the largest effect first.

    `study` and the `options` are as for `compare`.
    """
    return judge(commands.GAME, "rulings", locals())
