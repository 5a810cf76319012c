"""One fight of a run, blow by blow."""

from collections.abc import Sequence

from islandsim.content.assumptions import assumptions
from islandsim.content.conditions import Conditions, described, told_apart
from islandsim.content.variant import Variant
from islandsim.fights.match import FightRow, TapedMatch, play_taped_fights
from islandsim.studies.fight_narration import ENDINGS, Narrator
from islandsim.studies.pairs import Pair
from simcore.inputs.errors import at_fault
from simcore.jit.streams import luck_key
from simcore.result import Result
from simcore.run.budget import DEFAULT_SEED

_THE_BOOKS_FIGHT = ("Blackbeard", "Luffy (New World)")


def replay(
    variant: Variant,
    names: Sequence[str] = (),
    conditions: Conditions | None = None,
    seed: int = DEFAULT_SEED,
    game: int = 0,
) -> Result:
    """The very fight that `Fight` and `Matchups` play as number `game` for this pair and seed."""
    conditions = conditions or Conditions()
    pair = Pair.named(variant, _two_names(variant, names), conditions)
    pair.notice_idle_cards(variant)
    match, rows = variant.packer.match(pair.by_side, TapedMatch), FightRow.array(1)
    play_taped_fights(match, luck_key(seed, pair.luck), game, rows)
    winner, narrator = int(rows[0].ends.argmax()), Narrator(variant, pair.by_side, match)
    fighters = [
        {
            "name": combatant.name,
            "form": narrator.form(side).label,
            "wounds": int(match.sides[side].wounds),
            "won": side == winner,
        }
        for combatant, side in zip(pair.combatants, pair.sides, strict=True)
    ]
    story, ending = list(narrator.story(pair.sides)), ENDINGS[match.ending]
    options = {"game": game, "fighters": [combatant.name for combatant in pair.combatants], **conditions.as_json()}
    return Result(
        " against ".join(told_apart(pair.combatants)),
        answer=[narrator.outcome(winner)],
        story=story,
        assumed=assumptions(variant, pair.combatants),
        keys={"game": game, "fighters": fighters, "rounds": int(match.rounds), "ended_by": ending, "story": story},
        changes=variant.settings.told_changes(),
        method=f"Fight {game:,} of seed {seed}. {described(pair.combatants)}",
        seed=seed,
        settings={"command": "island replay", **options, **variant.as_json()},
    )


def _two_names(variant: Variant, names: Sequence[str]) -> list[str]:
    """Missing names come from the rulebook's own fight if the roster has them, or else from the top of the sheet."""
    given = []
    for key, name in zip(("fighter", "opponent"), names, strict=False):
        with at_fault(key):
            given.append(variant.fighter_named(name))
    spare = sorted(variant.fighters, key=lambda name: (name not in _THE_BOOKS_FIGHT, variant.roster.rows[name].number))
    return [*given, *(name for name in spare if name not in given), spare[0]][:2]
