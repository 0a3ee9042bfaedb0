import os
from pathlib import Path

import pytest

os.environ["QT_QPA_PLATFORM"] = "offscreen"
os.environ["QTGAMES_KERNELS"] = str(Path(__file__).parent.parent / ".kernels_cache")  # Compiled once for all tests.


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """Settings and kept games go here, never to the user's own folders."""
    monkeypatch.setenv("QTGAMES_HOME", str(tmp_path / "home"))
    return tmp_path / "home"
