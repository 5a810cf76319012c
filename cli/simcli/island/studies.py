"""The studies of Adventure Island that `compare`, `tune`, `rulings` and `check` can judge by."""

from simcli.asking import Studies
from simcli.island.fight import FIGHT
from simcli.island.matchups import MATCHUPS
from simcli.island.modes import CREWS, STORY

STUDIES = Studies("island", [MATCHUPS, FIGHT, STORY, CREWS], implied={})
