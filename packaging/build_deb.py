"""This script builds a package for Debian and Ubuntu. It needs dpkg-dev, and the libraries that Qt loads."""

import filecmp
import shutil
import subprocess
import sysconfig
import tempfile
from pathlib import Path

from installer import VERSION, main

_SYSTEM_LIBRARIES = Path("/usr/lib", sysconfig.get_config_var("MULTIARCH") or "")
_DESKTOP_FILES = {
    "desktop/qtgames.desktop": "applications",
    "desktop/qtgames.xml": "mime/packages",
    "icons/qtgames.svg": "icons/hicolor/scalable/apps",
}
_CONTROL = """\
Package: qtgames
Version: {version}
Architecture: {architecture}
Maintainer: The qtgames project
Installed-Size: {kilobytes}
Depends: {libraries}, ca-certificates, fonts-dejavu-core, shared-mime-info
Recommends: desktop-file-utils, hicolor-icon-theme, libpulse0 | libasound2, xdg-utils
Section: games
Priority: optional
Description: four two-player games: Quads, Quadrants, Mole Rats and HQ
 Play the computer at five levels, or a friend at one screen or by a link.
 Watch your games again, design tile sets and maps, and write bots.
"""


def pack(bundle, folder):
    architecture = _output("dpkg", "--print-architecture")
    package = folder / f"qtgames_{VERSION}_{architecture}.deb"
    with tempfile.TemporaryDirectory() as scratch:
        root = Path(scratch, "debian", "qtgames")
        app = Path(shutil.copytree(bundle, root / "usr/lib/qtgames", symlinks=True))
        _remove_system_libraries(app)
        _share_one_program(app)
        _add_commands_and_menu_entry(app, root / "usr")
        kilobytes = _output("du", "--summarize", "--apparent-size", "-k", root).split()[0]
        (root / "DEBIAN").mkdir()
        fields = {"architecture": architecture, "kilobytes": kilobytes, "libraries": _dependencies(app, Path(scratch))}
        (root / "DEBIAN" / "control").write_text(_CONTROL.format(version=VERSION, **fields))
        subprocess.run(["chmod", "-R", "u=rwX,go=rX", root], check=True)
        subprocess.run(["dpkg-deb", "--root-owner-group", "-Zxz", "--build", root, package], check=True)
    return package


def _remove_system_libraries(app):
    """apt installs these, and keeps them up to date. Python stays, since another release of Debian has another."""
    for library in (app / "_internal").glob("*.so*"):
        original = _SYSTEM_LIBRARIES / library.name
        if not library.name.startswith("libpython") and original.exists() and filecmp.cmp(library, original):
            library.unlink()
    shutil.rmtree(app / "licences" / "system")


def _share_one_program(app):
    """The two programs differ only in name. A symbolic link would lose its name when it is run."""
    (app / "qtgames-python").unlink()
    (app / "qtgames-python").hardlink_to(app / "qtgames")


def _add_commands_and_menu_entry(app, usr):
    links = {
        "bin/qtgames": "../lib/qtgames/qtgames",
        "bin/qtgames-python": "../lib/qtgames/qtgames-python",
        "share/doc/qtgames/licences": "../../../lib/qtgames/licences",
    }
    for link, target in links.items():
        (usr / link).parent.mkdir(parents=True, exist_ok=True)
        (usr / link).symlink_to(target)
    for resource, folder in _DESKTOP_FILES.items():
        (usr / "share" / folder).mkdir(parents=True, exist_ok=True)
        shutil.copy(app / "_internal/qtgames/_resources" / resource, usr / "share" / folder)


def _dependencies(app, scratch):
    """dpkg-shlibdeps expects a source package's folder, and stops at a library that is neither there nor installed."""
    (scratch / "debian" / "control").touch()
    binaries = [app / "qtgames", *(file for file in app.rglob("*") if ".so" in file.suffixes and not file.is_symlink())]
    command = ["dpkg-shlibdeps", "-O", "--warnings=0", f"-l{app / '_internal'}", *binaries]
    return _output(*command, cwd=scratch).removeprefix("shlibs:Depends=")


def _output(*command, cwd=None):
    return subprocess.check_output(command, text=True, cwd=cwd).strip()


if __name__ == "__main__":
    main(pack, __doc__)
