"""The README and the pages under `docs/`, taken apart. A block's fence says what `tests/docs` does with it:

sh, python                          runs it, with few games
text, straight after sh             runs that command in full, and looks for this in what it prints
csv or toml, file= or append=NAME   writes the file, for a later command to read
sh not-run                          only parses it, since it installs something, starts a cluster or takes minutes
"""

import re
import shlex
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).parents[2]
_FENCED = re.compile(r"^```(.*)\n((?s:.*?))^```$", re.MULTILINE)


@dataclass(frozen=True)
class Block:
    language: str
    mark: str
    text: str

    @property
    def commands(self):
        return [words for line in self.text.splitlines() if (words := shlex.split(line, comments=True))]


@dataclass(frozen=True)
class Page:
    path: Path

    def __str__(self):
        return self.path.stem

    @property
    def text(self):
        return self.path.read_text(encoding="utf-8")

    @property
    def prose(self):
        return _FENCED.sub("", self.text)

    @property
    def blocks(self):
        return [Block(*fence.partition(" ")[::2], text) for fence, text in _FENCED.findall(self.text)]

    @property
    def spans(self):
        """Whatever the prose sets as code."""
        return code_in(self.prose)

    @property
    def links(self):
        return re.findall(r'(?:\]\(|src=")([^)"]+)', self.prose)

    @property
    def anchors(self):
        """As GitHub makes them."""
        headings = re.findall(r"^#+ (.*)", self.prose, re.MULTILINE)
        return [re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings]


def code_in(text):
    return re.findall(r"`([^`]+)`", text)


def page(name):
    return Page(ROOT / "docs" / f"{name}.md")


README = Page(ROOT / "README.md")
PAGES = [README, *map(Page, sorted((ROOT / "docs").glob("*.md")))]
