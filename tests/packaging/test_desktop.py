import sys

import pytest

from qtgames.tasks import installation
from tests.support.commands import run

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="it is for Linux desktops")


def test_the_menu_entry_starts_this_copy_and_is_removed_again(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path))
    monkeypatch.setattr(sys, "executable", '/my "gämes"/100% $a/python')
    assert run("desktop", "add").exit_code == 0
    entry = (tmp_path / "applications" / "qtgames.desktop").read_text("utf-8")
    assert r'Exec="/my \\"gämes\\"/100%% \\$a/python" "-P" "-m" "qtgames" %f' in entry.splitlines()
    assert "*.qtgame" in (tmp_path / "mime" / "packages" / "qtgames.xml").read_text()
    assert len(list(tmp_path.rglob("qtgames.*"))) == 3
    for _ in range(2):
        assert run("desktop", "remove").exit_code == 0
    assert list(tmp_path.rglob("*qtgames*")) == []


def test_a_bundle_runs_bots_with_its_stand_in_for_python_and_the_users_own_libraries(monkeypatch):
    monkeypatch.setattr(installation, "IS_BUNDLED", True)
    monkeypatch.setattr(sys, "executable", "/opt/qtgames/qtgames")
    monkeypatch.setenv("LD_LIBRARY_PATH", "/opt/qtgames/_internal:/mine")
    monkeypatch.setenv("LD_LIBRARY_PATH_ORIG", "/mine")
    assert installation.own_python("bot.py") == ["/opt/qtgames/qtgames-python", "bot.py"]
    assert installation.users_environment()["LD_LIBRARY_PATH"] == "/mine"
