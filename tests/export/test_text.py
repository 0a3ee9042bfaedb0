"""Names and comments come out as they were typed, in every format and message."""

import json
import re
from pathlib import Path
from xml.etree import ElementTree

import pytest
from PIL import Image
from PySide6.QtGui import QPainter

from qtgames.export.render import RenderOptions, render_record
from qtgames.files.problems import quote
from qtgames.records.record_reader import load_record
from tests.support.commands import run
from tests.support.screen import random_record

COMMENTED = Path(__file__).parent / "inputs" / "comments.qtgame"
TYPED = {
    "a non-joiner": "\u0645\u06cc\u200c\u062e\u0648\u0627\u0647\u0645",
    "a joiner": "\U0001f469\u200d\U0001f4bb",
    "a new emoji": "\U0001fa77",
    "a flag": "\U0001f3f4\U000e0067\U000e0062\U000e0073\U000e0063\U000e0074\U000e007f",
    "other spaces": "\u5c71\u3000\u7530\xa0!",
    "a direction mark": "\u05d0\u200f!",
}
each_text = pytest.mark.parametrize("text", TYPED.values(), ids=list(TYPED))
pytestmark = pytest.mark.usefixtures("qapp")


def render(record, path, frame=None):
    return render_record(record, RenderOptions(path, frame, pixels=600), lambda share: None)


def commented(comment, name="Ada"):
    record = random_record("quadrants", 1, players=(name, "Bo"))
    record.comments[1] = comment
    return record


def svg_lines(path):
    return list(ElementTree.parse(path).iter("{http://www.w3.org/2000/svg}text"))


@pytest.fixture
def drawn(monkeypatch):
    """The lines of text that Qt is asked to draw."""
    lines, draw = [], QPainter.drawText
    monkeypatch.setattr(QPainter, "drawText", lambda *given: (lines.append(given[-1]), draw(*given)))
    return lines


def test_an_svg_holds_the_comments_as_typed(tmp_path):
    record = load_record(str(COMMENTED))
    assert svg_lines(render(record, tmp_path / "a.svg", 1))[-1].text == record.comments[1]
    lines = svg_lines(render(record, tmp_path / "a.svg", 2))[-4:]
    assert [line.text for line in lines] == ["line one", "line two", "- a", "- b"]
    first, second, third, _ = (int(line.get("y")) for line in lines)
    assert third - second == pytest.approx(2 * (second - first), abs=2)


@pytest.mark.parametrize("suffix", [".png", ".gif", ".pdf"])
def test_a_drawn_caption_keeps_letters_lines_and_indentation(suffix, drawn, tmp_path):
    words = " ".join(TYPED.values())
    render(commented(f"{words}\r\n\r\n- a\n  - b\u2028end\n", name=words), tmp_path / f"a{suffix}")
    assert drawn[-5:] == [words, "", "- a", "  - b", "end"]
    assert any(words in line and "Bo" in line for line in drawn)


@each_text
def test_a_page_and_an_svg_keep_a_name_in_their_titles(text, tmp_path):
    record = commented(f"{text}\nend", name=text)
    assert text in re.search("<title>(.*)</title>", render(record, tmp_path / "a.svg").read_text("utf-8"))[1]
    page = render(record, tmp_path / "a.html").read_text("utf-8")
    assert text in re.search("<h1>(.*)</h1>", page)[1]
    assert json.dumps(f"{text}\nend") in page


def test_what_xml_forbids_never_reaches_an_svg_and_a_name_stays_on_one_line(tmp_path):
    lines = svg_lines(render(commented("a\0b\ud800c\uffffd\x1be", name="A\nda\u202e"), tmp_path / "a.svg"))
    assert "A da " in lines[0].text and "\u202e" not in lines[0].text
    assert lines[-1].text == "a b c d e"


def test_a_long_comment_stops_at_eight_lines(tmp_path):
    lines = svg_lines(render(commented("\n".join("123456789")), tmp_path / "a.svg"))
    assert [line.text for line in lines[-8:]] == [*"1234567", "8…"]


def test_a_gif_has_room_for_its_tallest_comment(tmp_path):
    record = load_record(str(COMMENTED))
    with Image.open(render(record, tmp_path / "a.gif")) as gif, Image.open(render(record, tmp_path / "a.png")) as png:
        assert gif.size == png.size


@each_text
def test_a_message_quotes_a_name_as_typed(text):
    assert quote(text) == f'"{text}"'


@pytest.mark.parametrize("character", ["\u200b", "\u200d", "\ufeff", "\u202e", "\x9b", "\u2028", "\ud800"], ids=ascii)
def test_a_message_shows_what_is_invisible_or_could_upset_a_terminal(character):
    assert quote(f"b2{character}-b3") == f'"b2{ascii(character)[1:-1]}-b3"'


@pytest.mark.parametrize("character", ["\ue000", "\uf8ff", "\U000f0000", "\U0010fffd"], ids=ascii)
def test_a_message_spells_out_a_private_use_character(character):
    assert quote(f"é{character}") == f'"é{ascii(character)[1:-1]}"'


def test_the_standings_show_a_name_as_typed(tmp_path):
    (bot := tmp_path / f"{TYPED['a joiner']}.py").touch()
    result = run("tournament", "quadrants", bot, "random", "--games", 1)
    assert bot.name in result.stdout and f"{bot.name} forfeited" in result.stderr
