import json
import shutil
from pathlib import Path

import pytest

from qtgames.files.folders import resource
from tests.support.commands import run
from tests.support.documents import record, write

INPUTS = Path(__file__).parents[1] / "files" / "inputs"
TILED = (INPUTS / "walls.tmx").read_bytes()
TOURNAMENT = ("tournament", "quadrants", "random", "random", "--games", 2)
WRITERS = [
    ("convert", "tiles_only.tmx", "out.geojson"),
    (*TOURNAMENT, "--csv", "out.csv"),
    *(("render", "a.qtgame", "--size", 200, "-o", f"out.{suffix}") for suffix in ("png", "svg", "pdf", "gif", "html")),
    *(("render", "quads:slate", "--size", 200, "-o", f"set.{suffix}") for suffix in ("png", "pdf")),
]
each_writer = pytest.mark.parametrize("call", WRITERS, ids=lambda call: call[-1])


@pytest.fixture(autouse=True)
def _folder(tmp_path, monkeypatch, qapp):
    monkeypatch.chdir(shutil.copytree(INPUTS, tmp_path / "work"))
    write(Path("a.qtgame"), record("quadrants", ["b2-b3"]))


def contents():
    return {path: path.read_bytes() for path in Path().rglob("*") if path.is_file()}


def refusal(*call):
    before, result = contents(), run(*call)
    assert (result.exit_code, result.stdout, contents()) == (1, "", before)
    return result.stderr


def test_converting_two_tiled_maps_at_once_keeps_the_second():
    assert refusal("convert", "tiles_only.tmx", "walls.tmx") == (
        "walls.tmx: is a Tiled map, not a qtgames map, so it was not replaced; choose another name, or give --force\n"
    )


@each_writer
def test_a_file_of_another_kind_is_replaced_only_by_force(call):
    (out := Path(call[-1])).write_bytes(TILED)
    assert refusal(*call).startswith(f"{out}: is a Tiled map")
    assert run(*call, "--force").exit_code == 0
    assert out.read_bytes() != TILED
    assert run(*call).exit_code == 0


@each_writer
def test_an_empty_file_is_replaced_but_a_read_only_one_never(call):
    (out := Path(call[-1])).touch()
    assert run(*call).exit_code == 0
    out.chmod(0o444)
    assert refusal(*call) == refusal(*call, "--force")
    assert refusal(*call).startswith(f"{out}: is read-only")


def test_a_tournament_is_refused_before_it_is_played():
    assert "a.qtgame: is a game’s record, not a CSV table" in refusal(
        *TOURNAMENT, "--out", "league", "--csv", "a.qtgame"
    )


def test_convert_keeps_the_map_that_it_replaces():
    out = Path("out.geojson")
    assert json.loads(run("convert", "hq:standard", out, "--json").stdout)["backup"] is None
    for source in ("hq:salt-flats", out):
        earlier = out.read_bytes()
        assert "out.geojson.bak" in run("convert", source, out).stdout
        assert Path("out.geojson.bak").read_bytes() == earlier
    result = run("convert", "hq:standard", out, "--json")
    assert json.loads(result.stdout)["backup"] == "out.geojson.bak" and "out.geojson.bak" in result.stderr


def test_a_backup_replaces_only_what_any_save_may():
    shutil.copyfile(resource("content", "hq", "standard.geojson"), "out")
    (backup := Path("out.bak")).write_text("My notes")
    assert refusal("convert", "walls.tmx", "out").startswith("out.bak: is another kind of file")
    backup.chmod(0o444)
    assert refusal("convert", "walls.tmx", "out", "--force").startswith("out.bak: is read-only")


def test_convert_keeps_plain_geojson_and_even_by_force_its_own_source():
    write(Path("lakes.geojson"), {"type": "FeatureCollection", "features": []})
    assert "is plain GeoJSON" in refusal("convert", "walls.tmx", "lakes.geojson")
    assert "is being converted" in refusal("convert", "walls.tmx", "walls.tmx", "--force")


def test_a_match_saves_beside_whatever_is_in_its_folder():
    Path("quadrants-0001.qtgame").write_bytes(TILED)
    before = contents()
    assert run("match", "quadrants", "random", "random", "--out", ".").exit_code == 0
    assert before.items() < contents().items()
    assert "cannot be used as a folder" in refusal("match", "quadrants", "random", "random", "--out", "walls.tmx")
