"""What the public functions of both games share: from their arguments to the table that comes back."""

import dataclasses
import html
import os
import sys
import textwrap
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, ParamSpec

import pandas as pd

from simcore import documents
from simcore.commands import AFTER, CHANGE, JUDGING, VARIANTS, Command, Game, scenarios_to_compare
from simcore.inputs.errors import InputError, comes_from_interrupt, showing_notices
from simcore.inputs.files import each_read_once
from simcore.inputs.names import unknown
from simcore.inputs.options import Request
from simcore.result import PARTIAL, Result
from simcore.run.budget import EXACT, Budget
from simcore.words import printable

P = ParamSpec("P")

# What the functions take, for type checkers and for `help`. Text is read as the command reads it.
Count = int | float | str  # 20_000, 1e6 or "50k"
Fraction = float | str  # 0.005 or "0.5%"
Numbers = int | str | Iterable[int]  # 5, "3-9", range(3, 10) or [3, 5, 8]
Length = float | str | tuple[float, float]  # 12, "10-14" or (10, 14)
Texts = str | Iterable[str]
File = str | os.PathLike[str]
Files = File | Iterable[File]
Changes = Mapping[str, int | str]  # {"meat_points": 4, "brook.starts_ready": True}
Change = Mapping[str, int | str | Iterable[int | str]]  # one setting may have several values

_ARGUMENTS = {"set": "changes", "from": "start", "targets": "target"}  # the few that are not named as their keys
_WIDTH = 100
_FINDINGS_SHOWN = 8  # the rest are folded away in a notebook, so that the table stays in sight


class Answer(pd.DataFrame):
    """A study's main table, as a pandas DataFrame. An estimate `x` has its 95% interval in `x_low` and `x_high`.

    Anything made from it, by filtering, sorting or the like, is a plain DataFrame: the findings speak of the whole.
    """

    _metadata = ["_result", "_notices"]  # noqa: RUF012  # pandas' way to keep them in a pickle
    _result: Result = Result("")
    _notices: Sequence[str] = ()

    @property
    def findings(self) -> list[str]:
        """What was found, in sentences, with the answer first."""
        return list(self._result.findings)

    @property
    def assumptions(self) -> list[str]:
        """A sentence for each piece of invented data that the figures rest on."""
        return list(self._result.assumed)

    @property
    def notices(self) -> list[str]:
        """What was said on standard error during the run."""
        return list(self._notices)

    @property
    def partial(self) -> bool:
        """Whether Ctrl-C cut the run short."""
        return self._result.partial

    @property
    def tables(self) -> dict[str, pd.DataFrame]:
        """Every table, the main one first, named as the command names its CSV files."""
        return {table.name: table.frame() for table in self._result.tables}

    @property
    def charts(self) -> list[str]:
        """The names that `simreports.chart` takes, the main one first."""
        return [chart.name for chart in self._result.charts]

    @property
    def document(self) -> dict[str, Any]:
        """What the command prints with `--json`."""
        return documents.document(self._result)

    def __repr__(self) -> str:
        result = self._result
        above = [result.title, *self._warnings(), *(f"* {finding}" for finding in result.findings)]
        below = [*(f"Assumed: {sentence}" for sentence in result.assumed), result.changes, result.method]
        table = [] if self.columns.empty else [repr(self._printable())]
        return "\n\n".join([_wrapped(above), *table, _wrapped(below)])

    def _repr_html_(self) -> str:
        result, findings = self._result, self.findings
        first, further = findings[:_FINDINGS_SHOWN], findings[_FINDINGS_SHOWN:]
        table = self._printable()
        parts = [
            f"<p><strong>{_escaped(result.title)}</strong></p>",
            *(f"<p><mark>{_escaped(warning)}</mark></p>" for warning in self._warnings()),
            _listed(first),
            _folded("More findings", further),
            "" if table.columns.empty else table._repr_html_() or f"<pre>{html.escape(repr(table))}</pre>",  # type: ignore[operator]
            _folded("Assumed, and not from the rulebook", result.assumed),
            f"<p><small>{_escaped(f'{result.changes} {result.method}'.strip())}</small></p>",
        ]
        # The classes keep a notebook from reading the text between two dollar signs as mathematics.
        return f'<div class="tex2jax_ignore mathjax_ignore">{"".join(parts)}</div>'

    def _warnings(self) -> list[str]:
        return [PARTIAL] if self.partial else []

    def _printable(self) -> pd.DataFrame:
        return self.map(lambda entry: printable(entry) if isinstance(entry, str) else entry)


def _answer_of(result: Result, notices: Sequence[str]) -> Answer:
    answer = Answer(result.tables[0].frame() if result.tables else None)
    answer._result, answer._notices = _plain(result), notices
    return answer


def result_of(answer: Answer) -> Result:
    return answer._result


def _plain(result: Result) -> Result:
    """Without the page and the study's workings, which would only weigh on a pickle."""
    kept = (field.name for field in dataclasses.fields(Result) if field.name != "page")
    return Result(**{name: getattr(result, name) for name in kept})


def _wrapped(paragraphs: Sequence[str]) -> str:
    return "\n".join(textwrap.fill(printable(each), _WIDTH, subsequent_indent="  ") for each in paragraphs if each)


def _escaped(text: str) -> str:
    return html.escape(printable(text))


def _listed(sentences: Sequence[str]) -> str:
    return f"<ul>{''.join(f'<li>{_escaped(sentence)}</li>' for sentence in sentences)}</ul>"


def _folded(heading: str, sentences: Sequence[str]) -> str:
    if not sentences:
        return ""
    return f"<details><summary>{heading} ({len(sentences)})</summary>{_listed(sentences)}</details>"


def argument_of(key: str) -> str:
    """The name of an option in Python."""
    return _ARGUMENTS.get(key, key)


def _answering(ask: Callable[P, Result]) -> Callable[P, Answer]:
    """Says the notices, keeps the workings out of an error's traceback, and makes the result a table."""

    def answer(*arguments: P.args, **keywords: P.kwargs) -> Answer:
        told: list[str] = []

        def tell(notice: str) -> None:
            told.append(notice)
            print(printable(notice), file=sys.stderr, flush=True)

        try:
            with showing_notices(tell), each_read_once():
                result = ask(*arguments, **keywords)
        except Exception as error:
            if isinstance(error, InputError):
                raise InputError(error.worded(argument_of)) from None
            if comes_from_interrupt(error):
                raise KeyboardInterrupt from None
            raise
        if result.partial:
            tell(PARTIAL)
        return _answer_of(result, told)

    return answer


@_answering
def call(command: Command, arguments: Mapping[str, Any]) -> Result:
    """Runs a command with a function's arguments. None stands for one that was not given."""
    return _result(command, _request(command, arguments, command.name))


@_answering
def judge(game: Game, name: str, arguments: Mapping[str, Any]) -> Result:
    """The same for `compare`, `tune` or `rulings`, whose argument `options` holds those of the study to judge by."""
    given = {key: value for key, value in {**arguments, **arguments["options"]}.items() if value is not None}
    del given["options"]
    by = game.study_to_judge_by(given)
    command = JUDGING[name](game, by)
    asked = _request(command, given, by.name)
    if scenarios := scenarios_to_compare(asked):
        raise InputError(f"{scenarios[0]} is a scenario, which only the command reads. Give its settings as `change`.")
    if name == "compare" and not (asked[AFTER] or asked[CHANGE] or asked[VARIANTS]):
        raise InputError(
            'There is nothing to compare. Give `change` or `after` for the "after" side: `changes` holds for both.'
        )
    return _result(command, asked)


def _request(command: Command, arguments: Mapping[str, Any], study: str) -> Request:
    options = {argument_of(each.key): each for each in command.options}
    given = {}
    for name, value in arguments.items():
        if name in options and value is not None:
            try:
                given[options[name].key] = options[name].typed(value)
            except InputError as error:
                raise InputError(f"{name}: {error}") from None
        elif value is not None and (name != EXACT.key or value):  # its default is no wish for exact odds
            raise unknown(name, options, f"option of {study}")
    return Request.of(command.options, given, spell=argument_of)


def _result(command: Command, asked: Request) -> Result:
    with asked.wording_errors():
        return command.run(asked, Budget.of(asked))
