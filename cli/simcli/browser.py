"""Opening a page, where somebody is there to look at it."""

import os
import sys


def show(address: str) -> None:
    """With no desktop, Python would open a text browser over the answer."""
    has_desktop = sys.platform != "linux" or os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY")
    if has_desktop and sys.stdout.isatty():
        import webbrowser

        webbrowser.open(address)
