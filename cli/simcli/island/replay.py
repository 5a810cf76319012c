"""`simulate island replay`: one fight, or one whole game."""

from dataclasses import replace
from typing import TYPE_CHECKING, Any

import click

from simcli.asking import Asker, ByStudy, options_of
from simcli.island.conditions import with_conditions
from simcli.island.fight import wounds_option
from simcli.island.modes import CREWS, STORY
from simcli.island.sheets import with_variant
from simcli.island.studies import STUDIES
from simcli.menu import example
from simcli.options import Body, printed, with_one_game
from simcore.budget import Budget
from simcore.result import Result

if TYPE_CHECKING:
    from islandsim.conditions import Conditions
    from islandsim.variant import Variant

_HELP = """Show one fight, blow by blow, or one whole game.

It is the very fight that `fight` and `matchups` play with the same options. With `--study story` or `--study crews`,
it is the very game that that command plays, turn by turn; of several cases, the nearest to 4 players and 7 rounds.
"""
_EXAMPLES = example(
    "simulate island replay Crocodile Luffy --game 3",
    "simulate island replay --study story --players 3",
    "simulate island replay --study crews --rounds 5 --game 12",
)


def _of_a_fight() -> Body:
    @click.argument("fighter", required=False)
    @click.argument("opponent", required=False)
    @click.argument("surplus", nargs=-1, metavar="")
    @with_variant
    @with_conditions
    @wounds_option
    @with_one_game
    @printed
    def command(variant: "Variant", conditions: "Conditions", seed: int, game: int, **named: Any) -> Result:
        from islandsim.studies.replay import replay

        names = [name for name in (named["fighter"], named["opponent"], *named["surplus"]) if name is not None]
        return replay(variant, names, replace(conditions, wounds=named["wounds"]), seed, game)

    return command


def _of_a_whole_game(asker: Asker) -> Body:
    @with_one_game
    @printed
    def command(seed: int, game: int, **given: Any) -> Result:
        from islandsim.studies.whole_game.replay import replay
        from islandsim.studies.whole_game.study import WholeGame

        study, variant = asker.body(budget=Budget(seed=seed), **given)
        assert isinstance(study, WholeGame)
        return replay(study, variant, seed, game)

    command.__click_params__ += options_of(asker.body)  # type: ignore[attr-defined]
    return command


class _Replay(ByStudy):
    def by(self, asker: Asker) -> click.Command:
        body = _of_a_whole_game(asker) if asker in (STORY, CREWS) else _of_a_fight()
        command = click.command(self.name, help=self.help, epilog=self.epilog)(body)
        command.params.insert(0, self.study_option("For a whole game: story or crews, with that command's options."))
        return command


REPLAY = _Replay(STUDIES, "replay", _HELP, _EXAMPLES)
