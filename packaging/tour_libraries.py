"""This part of the tour uses each library and plugin that the window loads late, since a bundle could lack one."""

import json
import pkgutil
import subprocess
import sys

import miniaudio
import pyzstd
from PIL import Image
from PySide6.QtGui import QImage

from qtgames.files.folders import resource
from qtgames.tasks.installation import own_command, users_environment

FOR_BOTS = "asyncio concurrent.futures.process ctypes decimal lzma numpy.fft numpy.random pdb shapely.ops sqlite3 ssl"
CORNERS = [[10, 50], [10.01, 50], [10.01, 50.01], [10, 50]]
FOREIGN_MAPS = {
    "lake.svg": '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 90 90"><circle r="20" fill="blue"/></svg>',
    "lake.json": json.dumps(
        {
            "type": "FeatureCollection",
            "crs": {"type": "name", "properties": {"name": "EPSG:4258"}},
            "features": [{"type": "Feature", "geometry": {"type": "Polygon", "coordinates": [CORNERS]}}],
        }
    ),
    "lake.osm": (
        '<osm version="0.6">'
        + "".join(f'<node id="{n}" lon="{x}" lat="{y}"/>' for n, (x, y) in enumerate(CORNERS[:3], 1))
        + '<way id="9"><nd ref="1"/><nd ref="2"/><nd ref="3"/><nd ref="1"/><tag k="natural" v="water"/></way></osm>'
    ),
}


def try_libraries(folder):
    for name in FOR_BOTS.split():
        pkgutil.resolve_name(name)
    for suffix in ("png", "jpg", "gif", "bmp", "tiff", "webp"):
        Image.new("RGB", (8, 8)).save(picture := folder / f"picture.{suffix}")
        _expect(QImage(str(picture)).width() == 8, f"read {picture.name}")
    _expect(QImage(str(resource("icons", "qtgames.svg"))).width(), "read an SVG")
    _expect(miniaudio.decode(next(resource("sounds").glob("*.wav")).read_bytes()).num_frames, "decode a sound")
    _expect(pyzstd.decompress(pyzstd.compress(b"tiles")) == b"tiles", "use Zstandard")
    for suffix in ("png", "svg", "pdf", "gif", "html"):
        _run("render", resource("examples", "quads.qtgame"), "-o", folder / f"export.{suffix}")
    for name, text in FOREIGN_MAPS.items():
        (folder / name).write_text(text)
        _run("convert", folder / name, folder / f"{name}.geojson")
    print("Pictures, sound, exports and imports work.", flush=True)


def _run(*arguments):
    done = subprocess.run([*own_command(), *arguments], env=users_environment(), capture_output=True)
    _expect(done.returncode == 0 and arguments[-1].stat().st_size, f"make {arguments[-1].name}: {done.stderr}")


def _expect(has_worked, what):
    if not has_worked:
        sys.exit(f"This copy cannot {what}")
