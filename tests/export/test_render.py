import json
import os
import re
import subprocess
import sys
from xml.etree import ElementTree

import numpy as np
import pytest
from PIL import Image, ImageSequence
from PySide6.QtGui import QImage, QPainter
from PySide6.QtSvg import QSvgRenderer

from qtgames import games
from qtgames.export.render import RenderOptions, render_record
from tests.support.screen import random_record

NAMES = ("<script>alert(1)</script>\x07", 'Zoë & "$data" ]]>')
COMMENT = "</script><img src=x onerror=alert(2)> <!-- ${script}"


@pytest.fixture(autouse=True)
def _qt(qapp):
    pass


def render(record, path, **options):
    return render_record(record, RenderOptions(path, **options), lambda share: None)


def pixels(image):
    return np.asarray(image.convert("RGB"), dtype=int)


def command(*arguments):
    environment = {name: value for name, value in os.environ.items() if name not in ("DISPLAY", "QT_QPA_PLATFORM")}
    call = [sys.executable, "-m", "qtgames", "render", *map(str, arguments)]
    return subprocess.run(call, capture_output=True, encoding="utf-8", env=environment)


@pytest.mark.parametrize("game", games.NAMES)
def test_the_svg_of_a_frame_looks_like_its_png(game, tmp_path):
    record = random_record(game, 14)
    with Image.open(render(record, tmp_path / "a.png", frame=9, pixels=600)) as png:
        expected = pixels(png)
    svg = QSvgRenderer(str(render(record, tmp_path / "a.svg", frame=9, pixels=600)))
    drawn = QImage(svg.defaultSize(), QImage.Format.Format_RGB32)
    with QPainter(drawn) as painter:
        svg.render(painter)
    drawn.save(str(tmp_path / "drawn.png"))
    with Image.open(tmp_path / "drawn.png") as image:
        assert np.abs(pixels(image) - expected)[:-50].mean() < 2


@pytest.mark.parametrize("game", games.NAMES)
def test_a_gif_has_every_frame_and_ends_on_the_last_position(game, tmp_path):
    record = random_record(game, 6)
    with Image.open(render(record, tmp_path / "a.gif", pixels=400)) as gif:
        frames = [pixels(frame) for frame in ImageSequence.Iterator(gif)]
        assert gif.info["loop"] == 0
    with Image.open(render(record, tmp_path / "a.png", pixels=400)) as png:
        last = pixels(png)[:-45]
    errors = [np.abs(frame[: len(last)] - last).mean() for frame in frames]
    assert len(frames) == 7
    assert errors[-1] == min(errors) < 4


def test_names_and_comments_stay_text_in_an_svg(tmp_path):
    record = random_record("quadrants", 2, players=NAMES)
    record.comments[2] = COMMENT
    tree = ElementTree.parse(render(record, tmp_path / "a.svg"))
    words = " ".join(element.text for element in tree.iter("{http://www.w3.org/2000/svg}text"))
    assert all(text in words for text in (NAMES[0][:-1], NAMES[1], COMMENT))
    assert not any(element.tag.endswith(("script", "img")) for element in tree.iter())


def test_a_web_page_stands_alone_and_its_words_are_only_data(tmp_path):
    record = random_record("quadrants", 2, players=NAMES)
    record.comments[1] = COMMENT
    page = render(record, tmp_path / "a.html").read_text("utf-8")
    assert (page.count("<script"), page.count("<img"), page.count("<!--")) == (2, 0, 0)
    assert not re.search(r"https?:|\bhref=|@import", page.replace("http://www.w3.org/2000/svg", ""))  # A namespace.
    data = json.loads(re.search(r'type="application/json">(.*?)</script>', page)[1])
    assert [frame[3] for frame in data["frames"]] == ["", COMMENT, ""]


@pytest.mark.parametrize("suffix", [".png", ".svg", ".gif", ".html"])
def test_a_seats_export_is_the_same_whatever_is_hidden_from_it(suffix, tmp_path):
    exports = []
    for orders in (["pass", "pass"], ["2 0 10", "4 180 7"]):
        record = random_record("hq", 0)
        for order in orders:
            record.history.append(["2 90 10", order])
        exports.append(
            [render(record, tmp_path / f"a{suffix}", viewer=seat, pixels=300).read_bytes() for seat in (0, 1)]
        )
    assert exports[0][0] == exports[1][0]
    assert exports[0][1] != exports[1][1]


def test_the_command_needs_no_display_and_draws_shipped_content(tmp_path):
    done = command("hq:standard", "-o", tmp_path / "map.PNG", "--size", 300)
    assert (done.returncode, done.stdout, done.stderr) == (0, "", "")
    with Image.open(tmp_path / "map.PNG") as image:
        assert image.width == 300
        assert len(image.getcolors(1 << 20)) > 100


@pytest.mark.parametrize(
    ("arguments", "status", "cause"),
    [
        (["-o", "a.bmp"], 2, "must end in one of .png, .svg, .pdf, .gif, .html"),
        (["-o", "a.png", "--frame", "3"], 1, "a.qtgame: there is no frame 3"),
        (["-o", "nowhere/a.png"], 1, "a.png: cannot be saved"),
    ],
)
def test_the_command_says_what_is_wrong(tmp_path, monkeypatch, arguments, status, cause):
    monkeypatch.chdir(tmp_path)
    random_record("quadrants", 2).save(tmp_path / "a.qtgame")
    done = command("a.qtgame", *arguments)
    assert (done.returncode, cause in done.stderr, "Traceback" in done.stderr) == (status, True, False)
