"""No command, option, JSON key or public Python name may go, and none may come unnoticed."""

import pytest

import surface

HOW_TO_PIN = "If it is meant to be public for ever, run `python tests/support/surface.py`, which adds it to {name}."


@pytest.mark.parametrize("name", surface.FACTS)
def test_nothing_promised_is_gone(name):
    now = set(surface.FACTS[name]())
    gone = [fact for fact in surface.pinned(name) if fact not in now]
    assert not gone, (
        f"{name} promises these, and they are gone. Bring them back; do not edit the file. (If a list has only "
        f"come out empty, give its run in tests/support/surface.py more to find.)\n{surface.written(gone)}"
    )


@pytest.mark.parametrize("name", surface.FACTS)
def test_everything_public_is_pinned(name):
    pinned = set(surface.pinned(name))
    new = [fact for fact in surface.FACTS[name]() if fact not in pinned]
    assert not new, f"This is public, but not pinned. {HOW_TO_PIN.format(name=name)}\n{surface.written(new)}"


def test_every_command_and_every_function_is_run():
    facts = list(surface.command_facts())
    groups = {heading for heading, place, _ in facts if place == "commands"}
    commands = {f"{heading} {word}" for heading, place, word in facts if place == "commands"} - groups
    assert {f"simulate {surface.command_of(line)}" for line in surface.RUNS} == commands

    functions = {heading for heading, place, _ in surface.python_facts() if place == "arguments"}
    run = {surface.command_of(line).replace(" ", "sim.") for line in surface.STUDY_RUNS}
    assert functions - run == {"simreports.chart"}


def test_keys_are_found_at_every_depth_and_survive_the_file():
    rate = {"value": 0.5, "low": 0.4, "high": 0.6, "exact": False}
    document = {"cells": [{"a b": 1}, {"ended_by": {"bag": rate}}], "settings": {"set": {"Oars.attack": 5}}}
    facts = [("heading", *key) for key in surface.keys_in(document)]
    text = surface.written(facts)
    assert text.splitlines()[1:] == [
        "heading",
        "  .: cells settings",
        "  cells[]: a␣b ended_by",
        "  cells[].ended_by: bag±",
        "  settings: set",
        "  settings.set: *",
    ]
    assert set(surface.read(text)) == set(facts)
