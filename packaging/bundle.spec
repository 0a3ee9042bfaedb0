# This is PyInstaller's recipe. build_bundle.py runs it in an environment where qtgames is installed.
import sys
from pathlib import Path

from PyInstaller import HOMEPATH
from PyInstaller.utils.hooks import collect_data_files

sys.path.append(SPECPATH)
import appearance
import contents
import licences

from qtgames import __version__
from qtgames.tasks.installation import BUNDLED_COMMAND, BUNDLED_PYTHON, BUNDLED_WINDOW

analysis = Analysis(
    [str(Path(SPECPATH, "launch.py"))],
    hiddenimports=list(contents.modules()),
    hookspath=[str(Path(SPECPATH, "hooks"))],
    datas=[
        *collect_data_files("qtgames", include_py_files=True, includes=["_resources/**"]),
        *collect_data_files("osm2geojson"),
    ],
    excludes=contents.EXCLUDED_MODULES,
    module_collection_mode=dict.fromkeys(contents.OURS, "pyz+py"),  # The kernels' folder is named after their source.
)
files = contents.without_unused([*analysis.binaries, *analysis.datas])

sources = [node.filename for node in analysis.graph.iter_graph() if node.filename]
bootloader = Path(HOMEPATH, "PyInstaller", "__init__.py")
licences.gather([bootloader, *sources, *(source for _, source, _ in files)], Path(workpath, "licences"))
files += Tree(str(Path(workpath, "licences")), prefix="licences")

options = {}
if sys.platform == "win32":
    options = {"icon": appearance.draw_icon(Path(workpath, "qtgames.ico")), "version": appearance.windows_version()}
    files.append(("qtgames.ico", options["icon"], "DATA"))

# Each program holds the modules in one archive, since opening hundreds of files is slow on Windows.
archive = PYZ(analysis.pure)
# PyInstaller's hook for Qt would load it in every worker and bot. launch.py does the one thing that is needed of it.
scripts = [row for row in analysis.scripts if row[0] != "pyi_rth_pyside6" or sys.platform == "darwin"]
names = [BUNDLED_WINDOW] * (sys.platform != "linux") + [BUNDLED_COMMAND, BUNDLED_PYTHON]
programs = [
    EXE(archive, scripts, exclude_binaries=True, name=name, console=name != BUNDLED_WINDOW, **options)
    for name in names
]
folder = COLLECT(*programs, files, name="qtgames")

if sys.platform == "darwin":
    BUNDLE(
        folder,
        name="qtgames.app",
        icon=appearance.draw_icon(Path(workpath, "qtgames.icns")),
        bundle_identifier=appearance.IDENTIFIER,
        version=__version__,
        info_plist=appearance.info_plist(),
    )
