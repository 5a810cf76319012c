"""The studies of Bento Panic that `compare`, `tune`, `rulings` and `check` can judge by."""

from bentosim.questions import IMPLIED_STUDIES
from simcli.asking import Studies
from simcli.bento.characters import CHARACTERS
from simcli.bento.run import RUN
from simcli.bento.strategies import STRATEGIES
from simcli.bento.tracker import TRACKER

STUDIES = Studies("bento", [CHARACTERS, RUN, TRACKER, STRATEGIES], implied=IMPLIED_STUDIES)
