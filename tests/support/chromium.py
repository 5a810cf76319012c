"""Chromium, for the tests of pages. It is found on the PATH, or named by GRANDLINE_CHROMIUM."""

import contextlib
import os
import re
import shutil

import pytest
from playwright.sync_api import sync_playwright

OFFLINE = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]


@contextlib.contextmanager
def launched():
    named = os.environ.get("GRANDLINE_CHROMIUM")
    path = (named and (shutil.which(named) or named)) or shutil.which("chromium") or shutil.which("chromium-browser")
    if not path:
        pytest.skip("No Chromium: put it on the PATH, or name it with GRANDLINE_CHROMIUM.")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=OFFLINE)


def printed_pages(tab):
    return len(re.findall(rb"/Type /Page\b", tab.pdf(prefer_css_page_size=True)))
