"""What a public function hands back: the study's main table, which also carries the rest of its result."""

import dataclasses
import html
import textwrap
from collections.abc import Sequence
from typing import Any

import pandas as pd

from simcore import documents
from simcore.result import PARTIAL, Result
from simcore.words import printable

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
        below = [*(f"Assumed: {sentence}" for sentence in result.assumed), result.method]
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
            f"<p><small>{_escaped(result.method)}</small></p>",
        ]
        # The classes keep a notebook from reading the text between two dollar signs as mathematics.
        return f'<div class="tex2jax_ignore mathjax_ignore">{"".join(parts)}</div>'

    def _warnings(self) -> list[str]:
        return [PARTIAL] if self.partial else []

    def _printable(self) -> pd.DataFrame:
        return self.map(lambda entry: printable(entry) if isinstance(entry, str) else entry)


def answer_of(result: Result, notices: Sequence[str]) -> Answer:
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
    return "\n".join(textwrap.fill(printable(each), _WIDTH, subsequent_indent="  ") for each in paragraphs)


def _escaped(text: str) -> str:
    return html.escape(printable(text))


def _listed(sentences: Sequence[str]) -> str:
    return f"<ul>{''.join(f'<li>{_escaped(sentence)}</li>' for sentence in sentences)}</ul>"


def _folded(heading: str, sentences: Sequence[str]) -> str:
    if not sentences:
        return ""
    return f"<details><summary>{heading} ({len(sentences)})</summary>{_listed(sentences)}</details>"
