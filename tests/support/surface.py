"""The public surface as it stands, and as `tests/promises/*.txt` pins it. Run this file to pin whatever is new.

A fact is a heading, a place under it, and a word: ("simulate bento run", "seats[]", "win_rate").
"""

import contextlib
import functools
import importlib
import inspect
import io
import itertools
import json
import shlex
import tempfile
import textwrap
from pathlib import Path

import click

from simcli.main import main, simulate
from simcli.options import GAMES
from simcore.api import argument_of
from simcore.run.budget import BUDGET_OR_EXACT

FOLDER = Path(__file__).parents[1] / "promises"
PACKAGES = ("bentosim", "islandsim", "simreports")

_FEW = "--only Luffy,Crocodile,Garp,Kaido,Bentham,King"
_OPTIONS = {  # small runs, in which every list has something in it
    "bento run": "-n 2000 --characters zoro,nami,brook --bots greedy",
    "bento tracker": "-n 100 --players 3,4 --tracker 4-5 --bots greedy --target-rounds 30 --bands 3-4",
    "bento characters": "-n 300 --players 3 --bots greedy,expert",
    "bento strategies": "-n 100 --players 3 --bots thief",
    "bento train": "-n 1000 --players 3 --against greedy",
    "bento compare": "-n 200 --study run --players 3 --bots greedy --change attacks=2..3 --change meat_points=4",
    "bento tune": "-n 300 --study run --players 3 --bots greedy --target rounds=3..8 --vary attacks",
    "bento rulings": "-n 100 --study run --players 3 --bots greedy",
    "bento playtests": "SAMPLES/playtests.csv -n 100 --bots greedy,random",
    "island fight": "Luffy Crocodile -n 200",
    "island matchups": f"-n 100 {_FEW}",
    "island ratings": f"-n 100 {_FEW}",
    "island values": "Luffy -n 10",
    "island story": "-n 20 --players 3",
    "island crews": "-n 20 --players 3 --rounds 5",
    "island compare": f"-n 200 {_FEW} --change Garp.attack=2",
    "island tune": f"-n 200 {_FEW} --target win_rate.Garp=0%..50% --vary Garp.attack",
    "island rulings": f"-n 50 {_FEW}",
}
_FURTHER = [
    "bento replay --players 3",
    "bento characters -n 1000 --players 5 --bots expert",
    "bento playtests --export log.csv",
    "bento tracker -n 20 --players 3 --tracker 4 --playtests SAMPLES/playtests.csv",
    "bento compare -n 100 --players 3 --bots greedy --variant Fed:brook.meals=2 --variant Ready:brook.starts_ready=yes",
    "island matchups -n 10 --add SAMPLES/roster.csv",
    "island ratings -n 10 --add SAMPLES/roster.csv",
    f"island compare -n 100 {_FEW} --study ratings --change Garp.attack=2",
    "bento settings",
    "bento settings --export bento.toml",
    "bento pirates",
    "bento pirates --export pirates.csv",
    "bento run -n 10 --players 3 --pirates SAMPLES/pirates.csv --bots SAMPLES/bot.toml",
    "bento compare -n 50 --players 3 --bots greedy --after SAMPLES/pirates.csv",
    "bento tracker -n 500 --players 3 --tracker 3-9 --bots greedy --target-minutes 4 --no-specials",
    "bento compare -n 20 --study tracker --players 3 --tracker 4 --bots greedy --change attacks=2",
    "bento compare -n 20 --study strategies --players 3 --bots thief --change attacks=2",
    "bento tune -n 500 --players 3 --bots greedy --target win_ratio.brook=1.3..3 --vary brook.bonus_points=0..20",
    "island ratings --exact --cards none",
    "island compare Luffy Crocodile -n 50 --study fight --change Luffy.attack=6",
    "island compare -n 10 --study story --change story.rounds=9",
    "island compare -n 10 --study crews --players 2 --rounds 5 --change crews.flag_points=5",
    "island crews -n 2 --players 2 --rounds 5 --crews Marine,CP9 --rivals random",
    "island roster --box SAMPLES/box.xlsx",
    "island fight Luffy Crocodile --exact --cards none --wounds Luffy=1",
    "island fight Anchor Bosun -n 10 --roster SAMPLES/roster.csv --decks SAMPLES/roster-decks.csv",
    "island compare -n 20 --roster SAMPLES/roster.csv --after SAMPLES/saved/inputs/roster.csv",
    "island compare -n 20 --after SAMPLES/roster.csv --roster SAMPLES/saved/inputs/roster.csv",
    "island replay Luffy Crocodile",
    "island replay --study story",
    "island replay --study crews",
    "island settings",
    "island settings --export island.toml",
    "island roster",
    "island roster --phrases",
    "island roster --export roster.csv",
    "check SAMPLES/targets.toml",
    f"report -n 20 --quick --players 3 --bots greedy --tracker 4-5 {_FEW}",
    f"report island -n 150 --quick {_FEW}",  # enough games for Story mode to have a finding
]
RUNS = [*(f"{command} {options}" for command, options in _OPTIONS.items()), *_FURTHER]

_ESTIMATE = {"value", "low", "high", "exact"}
_NAMED_BY_THE_RUN = ("set", "changes", "bot_files")  # their keys are settings or files
_RULES = {"meat_points": "of bento", "knockout": "of island"}  # each game is known by one of its rules
_TOP = "."


@functools.cache
def printed(line):
    """The JSON document of a command."""
    words = [word.replace("SAMPLES", str(FOLDER / "samples")) for word in shlex.split(line)]
    with (
        tempfile.TemporaryDirectory() as folder,
        contextlib.chdir(folder),
        contextlib.redirect_stdout(io.StringIO()) as text,
    ):
        assert main([*words, "--json"]) == 0, line
    return json.loads(text.getvalue())


def command_of(line):
    words = line.split()
    return " ".join(words[: 2 if words[0] in ("bento", "island") else 1])


@functools.cache
def returned(line):
    """The answer of the Python function that is given a command's options, as text."""
    game, name, *words = [word.replace("SAMPLES", str(FOLDER / "samples")) for word in shlex.split(line)]
    named = list(itertools.takewhile(lambda word: not word.startswith("-"), words))
    options = {}
    for word in words[len(named) :]:
        if word.startswith("-"):
            texts = options.setdefault("games" if word == "-n" else word[2:].replace("-", "_"), [])
        else:
            texts.append(word)
    given = {option: texts if texts[1:] else next(iter(texts), True) for option, texts in options.items()}
    given |= dict(zip(("playtests",) if name == "playtests" else ("fighter", "opponent"), named, strict=False))
    return getattr(importlib.import_module(f"{game}sim"), name)(**given)


STUDY_RUNS = [line for line in RUNS if command_of(line) in _OPTIONS and "--export" not in line]


def command_facts(command=simulate, heading="simulate"):
    if hasattr(command, "form"):
        yield from command_facts(command.form(command.game.studies[0]), heading)
        for study in command.game.studies:
            yield from command_facts(command.form(study), f"{heading} --study {study.name}")
    for flag in command.context_settings.get("help_option_names", ()):
        yield heading, "switches", flag
    for name, inner in getattr(command, "commands", {}).items():
        yield heading, "commands", name
        yield from command_facts(inner, f"{heading} {name}")
    arguments = [each for each in command.params if isinstance(each, click.Argument) and each.nargs == 1]
    yield from ((heading, "arguments", f"{place}={each.name}") for place, each in enumerate(arguments, 1))
    for option in command.params:
        if isinstance(option, click.Option):
            for flag in (*option.opts, *option.secondary_opts):
                yield heading, "switches" if option.is_flag else "options", flag
                if any(each.is_repeated for each in getattr(command, "options", ()) if each.key == option.name):
                    yield heading, "repeated", flag


def json_facts(runs=RUNS):
    for line in runs:
        for place, key in keys_in(printed(line)):
            is_rule = place in _RULES.values()
            yield "rules, wherever they stand" if is_rule else f"simulate {command_of(line)}", place, key


def keys_in(value, place=_TOP):
    if isinstance(value, list):
        for each in value:
            yield from keys_in(each, f"{place}[]")
    elif isinstance(value, dict):
        if place.endswith(".rules"):
            place = next(game for rule, game in _RULES.items() if rule in value)
        for key, each in value.items():
            if each is None and key.endswith(("_low", "_high")):  # a blank estimate, which comes and goes with the luck
                continue
            key = "*" if place.rpartition(".")[2] in _NAMED_BY_THE_RUN else key.replace(" ", "␣")
            yield place, key
            if isinstance(each, dict) and set(each) == _ESTIMATE:
                yield place, f"{key}±"
            else:
                yield from keys_in(each, key if place == _TOP else f"{place}.{key}")


def python_facts():
    import pandas as pd

    for package in map(importlib.import_module, PACKAGES):
        for name in package.__all__:
            yield package.__name__, "names", name
            heading, thing = f"{package.__name__}.{name}", getattr(package, name)
            if inspect.isfunction(thing):
                yield from ((heading, *each) for each in _arguments(thing))
            else:
                yield heading, "is a", thing.__base__.__name__
                own = set(dir(thing)) - set(dir(pd.DataFrame)) - set(dir(Exception)) - {"mentioned", "worded"}
                yield from ((heading, "attributes", each) for each in sorted(own) if not each.startswith("_"))
    for game in GAMES.values():
        for study in game.studies:
            heading = f"{game.name}sim.compare, tune and rulings"
            options = (each for each in study.options_when_judging if each not in BUDGET_OR_EXACT)
            yield from ((heading, f"study={study.name}", argument_of(each.key)) for each in options)
    for line in STUDY_RUNS:
        heading, answer = command_of(line).replace(" ", "sim."), returned(line)
        yield from ((heading, "main table", name) for name in list(answer.tables)[:1])
        yield from ((heading, "charts", name) for name in answer.charts)
        for name, table in answer.tables.items():
            for column in table.columns:
                if not (column.endswith(("_low", "_high")) and column.rpartition("_")[0] in table):
                    yield heading, f"table {name}", column.replace(" ", "␣")
                if {f"{column}_low", f"{column}_high"} <= set(table):
                    yield heading, f"table {name}", f"{column}±"


def _arguments(function):
    for place, each in enumerate(inspect.signature(function).parameters.values(), 1):
        if each.kind is each.POSITIONAL_OR_KEYWORD:
            yield "in order", f"{place}={each.name}"
        if each.kind is not each.VAR_KEYWORD:
            yield "arguments", each.name + ("" if each.default is each.empty else f"={each.default!r}")


FACTS = {"commands.txt": command_facts, "json.txt": json_facts, "python.txt": python_facts}


def read(text):
    facts, heading, place = [], "", ""
    for line in text.splitlines():
        if line.startswith("#") or not line.strip():
            continue
        if not line.startswith(" "):
            heading = line.strip()
            continue
        if ": " in line:
            place, line = line.strip().split(": ")
        for word in line.split():
            facts += [(heading, place, each) for each in dict.fromkeys([word.removesuffix("±"), word])]
    return facts


def written(facts):
    headings = {}
    for heading, place, word in facts:
        headings.setdefault(heading, {}).setdefault(place, {})[word] = None
    lines = []
    for heading, places in headings.items():
        lines += ["", heading]
        for place, words in places.items():
            shown = " ".join(word for word in words if f"{word}±" not in words)
            indents = {"initial_indent": f"  {place}: ", "subsequent_indent": " " * 6}
            lines += textwrap.wrap(shown, 120, break_on_hyphens=False, break_long_words=False, **indents)
    return "\n".join([*lines, ""])


def pinned(name):
    return read((FOLDER / name).read_text(encoding="utf-8"))


def pin_what_is_new():
    """It only ever adds."""
    for name, facts in FACTS.items():
        lines = (FOLDER / name).read_text(encoding="utf-8").splitlines(keepends=True)
        note = "".join(line for line in lines if line.startswith("#"))
        (FOLDER / name).write_text(note + written([*pinned(name), *facts()]), encoding="utf-8", newline="\n")


if __name__ == "__main__":
    pin_what_is_new()
