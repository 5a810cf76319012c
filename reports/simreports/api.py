"""The one public function: a study's chart, as a matplotlib figure."""

from matplotlib.figure import Figure

from simcore.api import Answer, result_of
from simcore.inputs.errors import InputError
from simcore.inputs.names import find
from simreports.charts import as_shown_figure


def chart(result: Answer, name: str | None = None) -> Figure:
    """The main chart of what a function of `bentosim` or `islandsim` returned, or another of `result.charts`.

    The figure is new, and unknown to pyplot. It shows itself in a notebook, and `savefig` writes it to a file.
    """
    if not isinstance(result, Answer):
        raise InputError(
            f"This {type(result).__name__} has no charts. Give what a function of bentosim or islandsim returned, "
            "before it is filtered or sorted."
        )
    charts = {each.name: each for each in result_of(result).charts}
    if not charts:
        raise InputError("This result has no chart.")
    chosen = next(iter(charts)) if name is None else find(str(name), charts, "chart")
    return as_shown_figure(charts[chosen], result.partial)
