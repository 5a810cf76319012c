"""What all tests share."""

import contextlib
import signal
from dataclasses import replace

import pytest
from hypothesis import settings

settings.register_profile("repeatable", derandomize=True, database=None, deadline=None)
# To search for new faults: pytest tests/bad_input --hypothesis-profile=searching
settings.register_profile("searching", derandomize=False, database=None, deadline=None, max_examples=2000)
settings.load_profile("repeatable")


@pytest.fixture(autouse=True, scope="session")
def brief_practice():
    """The bots practise for a few steps, not for a minute. A command in another process practises in full."""
    from bentosim.training import practice

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(practice, "PRACTICE", replace(practice.PRACTICE, games=192, batch=64))
        yield


@pytest.fixture(autouse=True, scope="session")
def no_second_process():
    """The tests keep both cores busy as it is."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("simcli.report.compiling_ahead", lambda *_: contextlib.nullcontext())
        patch.setattr("simcli.output.new_painter", contextlib.nullcontext)
        yield


@pytest.fixture
def ctrl_c():
    """Presses Ctrl-C when called, even if the tests were started in the background, where it is ignored."""
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    yield lambda: signal.raise_signal(signal.SIGINT)
    signal.signal(signal.SIGINT, before)
