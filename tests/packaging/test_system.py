"""How ./run gets Qt's libraries, against stand-ins for the system's own commands."""

import os
import subprocess
import sys

import pytest

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="./run installs packages only on Linux")


@pytest.fixture
def install(tmp_path, pytestconfig):
    script = pytestconfig.rootpath / "packaging" / "system.sh"

    def run(user_id, lacks="libxcb-cursor", typed=None):
        stand_ins = f"""
            id() {{ echo {user_id}; }}
            apt-get() {{ echo "apt-get $*" >> {tmp_path}/ran; }}
            sudo() {{ "$@"; }}
            ldconfig() {{ printf '%s (libc6)\\n' "${{qt_libraries[@]%:*}}" | grep -v {lacks}; }}
            has_a_font() {{ true; }}
        """
        command = ["bash", "-euo", "pipefail", "-c", f"source '{script}'; {stand_ins} install_qt_libraries"]
        if typed is None:
            done = subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True, text=True)
        else:
            keyboard, terminal = os.openpty()
            os.write(keyboard, typed)
            done = subprocess.run(command, stdin=terminal, stderr=terminal, stdout=subprocess.PIPE, text=True)
            os.close(keyboard)
            os.close(terminal)
        assert done.stdout == ""
        return done, (tmp_path / "ran").read_text() if (tmp_path / "ran").exists() else ""

    return run


def test_root_installs_only_what_is_missing(install):
    done, ran = install(0)
    assert (done.returncode, ran.splitlines()[-1]) == (
        0,
        "apt-get install -y --no-install-recommends libxcb-cursor0 -qq",
    )


def test_nothing_is_run_or_said_when_nothing_is_missing(install):
    done, ran = install(0, lacks="nothing")
    assert (done.returncode, done.stderr, ran) == (0, "", "")


def test_without_a_terminal_a_user_is_given_the_command(install):
    done, ran = install(1000)
    assert (done.returncode, ran) == (1, "")
    assert "sudo apt-get install -y --no-install-recommends libxcb-cursor0\n" in done.stderr


@pytest.mark.parametrize(("typed", "installs"), [(b"y\n", True), (b"\n", False)])
def test_on_a_terminal_a_user_is_asked_first(install, typed, installs):
    assert ("libxcb-cursor0" in install(1000, typed=typed)[1]) == installs
