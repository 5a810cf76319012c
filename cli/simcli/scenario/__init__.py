"""Scenario files: options, settings and targets in TOML.

Every command that delivers a result takes `--scenario`, and saves the scenario that repeats it. A new option needs
nothing more: its key is its flag, and its path is resolved and its file copied if its type is `FILE`.
"""

from simcli.scenario.filling import ScenarioOption
from simcli.scenario.reading import Scenario
from simcli.scenario.request import Request, changes_in_force
from simcli.scenario.saving import Repeat, amended
from simcli.scenario.writing import as_toml

__all__ = ["Repeat", "Request", "Scenario", "ScenarioOption", "amended", "as_toml", "changes_in_force"]
