"""`simulate` in an empty working folder."""

from pathlib import Path

import pytest


@pytest.fixture
def write(simulate):
    def file(text, name="s.toml"):
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        Path(name).write_bytes(text if isinstance(text, bytes) else text.encode())
        return Path(name)

    return file
