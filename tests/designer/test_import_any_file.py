"""These tests import files as people save and type them, damaged files, and files past the limits."""

import json
import re
from random import Random

import pytest

from qtgames.files.problems import BadFile
from qtgames_designer.importing.conversion import ImportOptions, convert
from tests.support.documents import area, box, feature, piece
from tests.support.varying import ENCODINGS, as_saved, as_typed, damaged, with_harmed_bytes

HEAD = 'width="30" height="20" tilewidth="40" tileheight="40"'
TMX = f"""<?xml version="1.0" encoding="UTF-8"?>
<map orientation="orthogonal" {HEAD}>
 <objectgroup name="Forêt" offsetx="70">
  <properties><property name="terrain" value="forest"/></properties>
  <object x="5" y="6" rotation="30"><polygon points="0,0 90,0 0,50"/></object>
  <object x="300" y="200" width="80" height="40"><ellipse/></object>
  <object x="500" y="90" class="road"><polyline points="0,0 90,70"/></object>
  <object x="40" y="400" name="Alpha HQ"><point/></object>
 </objectgroup>
</map>
"""
CORNERS = [{"x": 0, "y": 0}, {"x": 90, "y": 0}, {"x": 0, "y": 50.5}]
OBJECTS = [
    {"x": 5, "y": 6, "rotation": 30, "polygon": CORNERS, "properties": [{"name": "terrain", "value": "hill"}]},
    {"x": 300, "y": 200, "width": 80, "height": 40, "ellipse": True, "gid": 0, "class": "water"},
    {"x": 500, "y": 90, "polyline": CORNERS, "class": "road"},
    {"x": 40, "y": 400, "point": True, "class": "alpha hq"},
]
TMJ = {"type": "map", "orientation": "staggered", "staggeraxis": "x", "infinite": 0, "width": 60, "height": 20}
TMJ |= {"tilewidth": 40, "tileheight": 40, "layers": [{"type": "objectgroup", "offsety": 9, "objects": OBJECTS}]}
FEATURES = [
    area("forest", box(0, 0, 300.5, 200), box(10, 10, 20, 20)),
    feature("MultiPolygon", [[box(400, 0, 500, 90)], [box(600, 0, 700, 90)]], natural="water"),
    feature("LineString", [[0, 300], [700, 350]], highway="primary"),
    piece("beta", "hq", 650, 250, heading=270),
]
GEOJSON = {"type": "FeatureCollection", "features": FEATURES}


@pytest.fixture
def take(tmp_path):
    def take(data):
        (path := tmp_path / "map").write_bytes(data)
        return convert(path, ImportOptions()).draft

    return take


@pytest.mark.parametrize("encoding", ENCODINGS)
def test_xml_is_read_in_the_encoding_that_it_has_whatever_it_declares(take, encoding):
    assert take(("\n" + TMX).replace("\n", "\r\n").encode(encoding)).to_json() == take(TMX.encode()).to_json()


def test_xml_in_an_old_encoding_is_read_as_it_declares(take):
    assert take(TMX.replace("UTF-8", "windows-1252").encode("cp1252")).to_json() == take(TMX.encode()).to_json()


def test_xml_may_have_capitals_and_stray_spaces(take):
    declaration, body = TMX.split("\n", 1)
    body = re.sub(r'"(.*?)"', lambda found: f'" {found[1].upper().replace(",", " , ")} "', body)
    body = re.sub(r"</?\w+", lambda found: found[0].title(), body)
    assert take((declaration + body).encode()).to_json() == take(TMX.encode()).to_json()


@pytest.mark.parametrize("document", [TMJ, GEOJSON], ids=["tiled", "geojson"])
def test_json_as_a_person_types_and_saves_it_is_the_clean_file(take, document):
    clean = take(json.dumps(document).encode())
    assert len(clean.regions) == 3
    for rng in map(Random, range(4)):
        assert take(as_saved(as_typed(document, rng), rng)).to_json() == clean.to_json()


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
@pytest.mark.parametrize("entity", ['a "forest"', 'a SYSTEM "terrain.txt"', '% a SYSTEM "terrain.txt"'])
def test_no_entity_is_expanded(take, entity, encoding):
    with pytest.raises(BadFile, match="declares an XML entity"):
        take(f'<!DOCTYPE map [<!ENTITY {entity}>]><map><objectgroup name="&a;"/></map>'.encode(encoding))


def test_a_default_in_a_dtd_is_not_copied_into_the_objects(take):
    body = f'<map {HEAD}><objectgroup><object width="9" height="9"/></objectgroup></map>'
    assert not take(f'<!DOCTYPE map [<!ATTLIST object name CDATA "forest">]>{body}'.encode()).regions


def test_a_speck_too_small_for_the_map_is_left_out(take):
    features = [area("forest", box(0, 0, 1e8, 1e8), box(5, 5, 6, 6)), area("water", box(9, 9, 10, 10))]
    draft = take(json.dumps(GEOJSON | {"features": features}).encode())
    assert [region.terrain for region in draft.regions.values()] == ["forest"]


@pytest.mark.parametrize("offset", ["NaN", "inf", "1e300", "7,5"])
def test_a_layer_whose_offset_is_no_number_is_left_out_rather_than_misplaced(tmp_path, offset):
    (path := tmp_path / "map").write_text(TMX.replace('"70"', f'"{offset}"'), "utf-8")
    ((place, cause),) = convert(path, ImportOptions()).report.left_out
    assert (place, cause) == ('layer "Forêt"', f'offsetx must be a number within ±1,000,000,000, not "{offset}"')


@pytest.mark.parametrize(
    ("start", "item", "times", "end", "limit"),
    [
        (b"<map><data>", b"<a/>", 5_000_000, b"</data></map>", "5,000,000 values"),
        (b'<map><polygon points="', b"1,2 ", 1_700_000, b'"/></map>', "5,000,000 values"),
        (b'{"features": [', b"7,", 500_000, b"7]}", "500,000 objects"),
        (b'{"type": "map", "layers": [{"objects": [', b"{},", 500_000, b"{}]}]}", "500,000 objects"),
    ],
)
def test_a_file_past_a_limit_is_refused_by_its_name(take, start, item, times, end, limit):
    with pytest.raises(BadFile, match=f"more than the limit of {limit}"):
        take(start + item * times + end)


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("tries", [15, pytest.param(500, marks=pytest.mark.slow)])
@pytest.mark.parametrize("document", [TMX, TMJ, GEOJSON], ids=["xml", "tiled", "geojson"])
def test_a_damaged_file_gives_a_playable_map_or_is_refused_cleanly(take, tmp_path, document, tries):
    rng, refusals = Random(tries), []
    for _ in range(tries):
        is_xml = document is TMX
        try:
            draft = take(
                with_harmed_bytes(TMX.encode(rng.choice(ENCODINGS)), rng) if is_xml else damaged(document, rng)
            )
        except BadFile as error:
            refusals.append(str(error))
        else:
            draft.compiled()
    assert 0 < len(refusals) < tries
    assert all(text.startswith(f"{tmp_path / 'map'}: ") and text.isprintable() for text in refusals)
