"""`simulate check FILE`: each game of the scenario is asked on its own, with its own seed and budget."""

from dataclasses import replace

from simcli import output
from simcli.commands import Flags, request_of, study_in
from simcli.options import ALSO_OUT, DETAILS, GAMES, JSON, RESUME, SCENARIO, read_scenario
from simcore.commands import STUDY, TARGETS
from simcore.inputs.errors import InputError, flag_of
from simcore.inputs.options import Given
from simcore.run import budget

_HELP = """Does the game still meet my targets?

Plays until each target in a scenario file is clearly met or missed. The exit status is 0 if all are met, 1 if any is
missed, and 3 if it is too close to call.
"""
_EXAMPLES = ("check examples/balance.toml", "check my-targets.toml -n 1M --json")
_FILE = replace(SCENARIO, key="file", name=SCENARIO.key, is_argument=True, is_required=True)
_OPTIONS = (
    _FILE,
    replace(budget.GAMES, help="The most games for each case. By default the file's, or 200,000."),
    replace(budget.SEED, help="The same seed gives the same luck. By default the file's, or 1."),
    *(budget.THREADS, budget.SCHEDULER, RESUME, ALSO_OUT, JSON, DETAILS),
)
_STATUS = {"met": 0, "missed": 1, "undecided": 3}


def _check(flags: Given) -> int:
    from simcore.judging.check.measure import GameCheck, measure
    from simcore.judging.check.present import present

    typed = request_of(_OPTIONS, flags)
    with typed.wording_errors():
        path = typed[_FILE]
    assert path
    scenario, games, by_game = read_scenario(path), [], {}
    with output.budget_for(typed, ["check"]) as shared:
        for game in GAMES.values():
            if not ((targets := scenario.entries(game.name).get(TARGETS.key)) and targets.value):
                continue
            by = study_in(scenario, game)
            asked = request_of([_FILE, STUDY, TARGETS, *by.options_when_judging], flags)
            asked = replace(asked, spell=lambda key: flag_of(key) if key in flags else f"{key} in {path}")
            asked = by_game[game.name] = scenario.fill(asked, game.name, "check")
            with asked.wording_errors():
                own = replace(output.shown_budget(asked), checkpoint=shared.checkpoint)
                games.append(GameCheck(*by.ask(asked, own), own, asked[TARGETS]))
        if not games:
            raise InputError(
                f"{path} has no targets to check. Under [bento] or [island], add a line such as "
                'targets = ["rounds=9..12"].'
            )
        result = output.deliver(lambda: present(measure(games), path), ["check"], typed, by_game, saves=False)
    return _STATUS[result.keys["verdict"]]


COMMAND = Flags("check", _HELP, _OPTIONS, _EXAMPLES, _check)
