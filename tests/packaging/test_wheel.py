import os
import subprocess
import sys

import pytest


@pytest.mark.slow
def test_an_installed_copy_works_outside_the_checkout(tmp_path, pytestconfig):
    site = tmp_path / "site"
    install = ["pip", "install", "--quiet", "--no-deps", "--target", site, pytestconfig.rootpath]
    subprocess.run([sys.executable, "-m", *install], check=True)
    script = (
        "import qtgames_designer\n"
        "from PySide6.QtWidgets import QApplication\n"
        "from qtgames.engine.folders import resource\n"
        "from qtgames.ui.window import Window\n"
        "app = QApplication([]); window = Window()\n"
        "window.opener.open_example('hq'); window.navigator.set_up('quads')\n"
        "print(resource().parent.parent, qtgames_designer.__path__[0], window.windowTitle(), sep='\\n')"
    )
    environment = os.environ | {"PYTHONPATH": str(site), "PYTHONUTF8": "1"}
    done = subprocess.run([sys.executable, "-c", script], cwd=tmp_path, env=environment, capture_output=True, text=True)
    assert done.stdout.splitlines() == [str(site), str(site / "qtgames_designer"), "New game of Quads – qtgames"]
