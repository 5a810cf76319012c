"""The very words of each Bento command, on a small seeded run. These are regression fingerprints."""

import pytest

from bentosim.bots.catalogue import find_bot
from bentosim.setup.seating import Seating
from bentosim.setup.variant import Variant
from bentosim.studies.characters.study import Characters
from bentosim.studies.listings import list_settings, show_pirates
from bentosim.studies.replay import replay
from bentosim.studies.run import Run
from bentosim.studies.strategies.study import Strategies
from bentosim.studies.tracker.study import Tracker
from bentosim.studies.train import Training
from simcore.run.budget import Budget
from simreports import terminal
from snapshots import assert_snapshot

RULEBOOK = Variant.rulebook()
THREE = Seating.of(RULEBOOK, characters=["zoro", "nami", "usopp"], bot="greedy")
SHORT = RULEBOOK.changed([("tracker.3", 1), ("attacks", 1)])
ANSWERS = {
    "run": lambda: Run(THREE).run(RULEBOOK, Budget(2000)),
    "tracker": lambda: Tracker([3, 5, 9], bots=["casual"]).run(RULEBOOK, Budget(200)),
    "characters": lambda: Characters((3, 5), ("casual", "expert")).run(RULEBOOK, Budget(1500)),
    "strategies": lambda: Strategies(bots=["thief", "glutton"]).run(RULEBOOK, Budget(300)),
    "train": lambda: Training([3], against=find_bot("random")).run(RULEBOOK, Budget(1000)),
    "replay": lambda: replay(THREE, SHORT, 1, 0),
    "settings": lambda: list_settings(RULEBOOK),
    "pirates": lambda: show_pirates(RULEBOOK),
}


@pytest.mark.parametrize("command", ANSWERS)
def test_the_words_are_as_they_were(command):
    assert_snapshot(f"bento-{command}", terminal.render(ANSWERS[command](), details=True) + "\n")
