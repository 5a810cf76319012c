"""The limits on TOML, which hold before it is parsed."""

import tomllib
import tracemalloc

import pytest

from simcore.inputs import toml_files
from simcore.inputs.errors import InputError
from simcore.inputs.toml_files import MAX_KEY_PARTS, MAX_NESTING, MAX_TABLES

PLACES = ["{} = 1", "[{}]", "[[{}]]", "x = {{ {} = 1 }}", "x = [{{ y = '#', {} = 1 }}]", 'x = """\n"""""\n{} = 1']


@pytest.mark.parametrize("place", PLACES)
@pytest.mark.parametrize(("part", "dot"), [("a", "."), ("1", " .\t"), ('"a.\\"#"', "."), ("'\\'", " . "), ('""', ".")])
def test_a_key_is_read_at_the_limit_and_refused_beyond_it_unparsed(monkeypatch, place, part, dot):
    longest = place.format(dot.join([part] * MAX_KEY_PARTS))
    assert toml_files.parsed(longest, "") == tomllib.loads(longest)
    monkeypatch.delattr(tomllib, "loads")
    for parts in (MAX_KEY_PARTS + 1, 50_000):
        with pytest.raises(InputError, match=rf"line {place.count(chr(10)) + 1} .* {MAX_KEY_PARTS} parts"):
            toml_files.parsed(place.format(dot.join([part] * parts)), "")


@pytest.mark.parametrize(
    ("text", "limit"),
    [
        ("".join(f"k{n}{'.a' * 15} = 1\n" for n in range(7000)), MAX_TABLES),
        ("".join(f"[k{n}]\n" for n in range(MAX_TABLES + 1)), MAX_TABLES),
        ("x = " + "{a.a = " * 9 + "1" + "}" * 9, MAX_NESTING),
        ("x = " + "[" * 9 + "]" * 9, MAX_NESTING),
    ],
    ids=["deep keys", "headers", "inline tables", "lists"],
)
def test_too_many_tables_are_refused_unparsed(monkeypatch, text, limit):
    monkeypatch.delattr(tomllib, "loads")
    with pytest.raises(InputError, match=f"{limit:,}"):
        toml_files.parsed(text, "")


@pytest.mark.parametrize("line", ['x = "{}"', "x = '{}'", 'x = """\n{}"""', "x = '''\n{}'''", "# {}", '"{}" = 1'])
def test_strings_and_comments_count_towards_no_limit(line):
    text = line.format("a.[{" * MAX_TABLES + "a." * 20)
    assert toml_files.parsed(text, "") == tomllib.loads(text)


@pytest.mark.parametrize("line", ["{} = 1", "[{}]"])
def test_looking_for_a_line_parses_no_long_key_that_lies_in_a_string(line):
    text = f'title = """\n{line.format(".".join("a" * 5000))}\n"""\nseed = 1'
    tracemalloc.start()
    number, (_, peak) = toml_files.line_of(("seed",), text), tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert (number, peak < 2_000_000) == (4, True)


def test_only_a_plus_before_a_bare_number_becomes_text():
    text = 'a = +1\nb=[-1,+2.0]\n"c +3" = "+4" # +5\nd = 1e+3\ne = {f=+6}\ng = 2020-01-01T00:00:00+07:00'
    assert tomllib.loads(toml_files.with_plus_as_text(text)) == tomllib.loads(text) | {
        "a": "+1",
        "b": [-1, "+2"],
        "e": {"f": "+6"},
    }
