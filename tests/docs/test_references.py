"""Whatever the manual names exists: pages, anchors, files, commands, options, targets of make and JSON keys."""

import re
import shlex

import pytest

from manual import PAGES, README, ROOT, code_in, page
from simcli.main import simulate
from simcore.words import UNOFFICIAL

each_page = pytest.mark.parametrize("page", PAGES, ids=str)
MOST_WORDS = 12_000  # as `wc -w` counts them
BY_PATH = {each.path: each for each in PAGES}


def pinned(name):
    """The promises, which `tests/promises` holds to the product."""
    return (ROOT / "tests" / "promises" / name).read_text(encoding="utf-8")


def options_by_command():
    options = {}
    for heading, lines in re.findall(r"^(simulate.*)\n((?: .*\n)+)", pinned("commands.txt"), re.MULTILINE):
        options.setdefault(heading.partition(" --")[0], {"--help"}).update(re.findall(r"(?<!\S)--?[a-z-]+", lines))
    return options


OPTIONS = options_by_command()


def mentioned_commands(page):
    spans = [shlex.split(span) for span in page.spans if re.match(r"(simulate|make|python|pytest) ", span)]
    return spans + [words for block in page.blocks if block.mark == "not-run" for words in block.commands]


@each_page
def test_links_and_anchors_lead_somewhere(page):
    for link in page.links:
        if not link.startswith("https://"):
            name, _, anchor = link.partition("#")
            path = (page.path.parent / name).resolve() if name else page.path
            assert path.exists(), link
            assert not anchor or BY_PATH[path].anchors.count(anchor) == 1, link


def test_the_readme_leads_to_every_page_and_says_that_it_is_unofficial():
    assert {f"docs/{each.path.name}" for each in PAGES if each != README} <= set(README.links)
    assert UNOFFICIAL in README.text


@each_page
def test_the_files_that_are_named_exist(page):
    folders = "bentosim|islandsim|simcore|cli|tests|benchmarks|tools|examples|simcli|simreports"
    for path in re.findall(rf"(?<![\w/.])(?:{folders})/[\w/.-]*[\w/]", page.text):
        assert any((ROOT / home / path).exists() for home in (".", "cli", "reports")), path


@each_page
def test_commands_that_are_not_run_exist_with_their_options(page):
    targets = re.findall(r"^([\w-]+):", (ROOT / "Makefile").read_text(encoding="utf-8"), re.MULTILINE)
    for program, *words in mentioned_commands(page):
        if program == "make":
            assert words[0] in targets
        elif program == "simulate":
            for game in ("bento", "island"):
                line = " ".join([program, *words, ""]).replace("GAME", game)
                command = max((name for name in OPTIONS if line.startswith(f"{name} ")), key=len)
                options = {word for word in words if word.startswith("-")}
                assert options <= OPTIONS[command], line
                assert command not in ("simulate", "simulate bento", "simulate island") or options, line


@each_page
def test_options_that_are_named_exist(page):
    named = {option for span in page.spans if span.startswith("-") for option in re.findall(r"--[a-z-]+", span)}
    assert named <= set().union(*OPTIONS.values())


def test_every_command_is_shown():
    listed = " ".join(each.text for each in PAGES)
    for game in ("bento", "island"):
        for name in simulate.commands[game].commands:
            assert re.search(rf"simulate ({game}|GAME) {name}\b", listed), name


def test_the_keys_that_are_named_are_promised():
    promised = set(re.findall(r"\w+", pinned("json.txt")))
    on_keys = page("reference").prose.partition("## JSON")[2].partition("| Key |")[0]
    keys = {key for span in code_in(on_keys) if re.fullmatch(r"[\w.]+", span) for key in span.split(".")}
    assert len(keys) > 100
    assert keys <= promised


def test_the_manual_is_short():
    assert sum(len(each.text.split()) for each in PAGES) <= MOST_WORDS
