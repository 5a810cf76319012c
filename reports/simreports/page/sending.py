"""A study's answer as a page for someone who will never run it."""

import re
from collections.abc import Iterable
from dataclasses import replace

from simcore.result import Page, Result, Table

_OF_A_COMMAND = re.compile(r"(?<!\S)\(?--[a-z]|`simulate |\bproposal-[0-9]")


def with_page_to_send(result: Result, name: str, title: str) -> Result:
    """The result's own page, or else a new one of that name, with commands and methods folded away."""
    page = result.page or Page(name, title, result.changes, [result])
    lead, _ = _parted(page.lead)
    sections = [_without_commands(each) for each in page.sections]
    return replace(result, page=replace(page, title=title, lead=lead, sections=sections, is_for_sending=True))


def _without_commands(section: Result) -> Result:
    folded: list[str] = []

    def kept(text: str) -> str:
        plain, others = _parted(text)
        folded.extend(others)
        return plain

    def sentences(texts: Iterable[str]) -> list[str]:
        return list(filter(None, map(kept, texts)))

    table = section.table
    return replace(
        section,
        answer=sentences(section.answer),
        doubts=sentences(section.doubts),
        table=replace(table, note=kept(table.note)) if isinstance(table, Table) else table,
        details=[*folded, *section.details],
    )


def _parted(text: str) -> tuple[str, list[str]]:
    """Its sentences without a command, and those with one."""
    sentences = re.split(r"(?<=\.) ", text)
    commands = list(filter(_OF_A_COMMAND.search, sentences))
    return " ".join(each for each in sentences if each not in commands), commands
