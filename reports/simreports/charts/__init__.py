"""Draws the charts that studies describe. Pages share `axes` and `labels` with the pictures."""

from simreports.charts.pictures import as_figure, as_pictures, as_shown_figure

__all__ = ["as_figure", "as_pictures", "as_shown_figure"]
