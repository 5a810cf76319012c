"""A page to send round: one HTML file, which needs neither the network nor, to be read, JavaScript."""

from simreports.page.document import as_html

__all__ = ["as_html"]
