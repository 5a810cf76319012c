"""The manual's reference tables say what the code declares."""

import runpy

import pytest

from manual import PAGES, ROOT


@pytest.fixture(scope="module")
def script():
    return runpy.run_path(ROOT / "tools" / "manual_tables.py")


@pytest.mark.parametrize("page", PAGES, ids=str)
def test_a_page_is_as_the_script_would_write_it(page, script):
    assert page.text == script["up_to_date"](page.text), "Run: python tools/manual_tables.py"


def test_every_table_stands_once_in_the_manual(script):
    whole = "".join(page.text for page in PAGES)
    for name, lines in script["tables"]().items():
        assert len(lines) > 2, name
        assert whole.count("\n".join(lines)) == 1, name
