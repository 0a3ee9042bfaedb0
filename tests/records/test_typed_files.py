"""Where a typed name could mean two things, and files with very many faults."""

import pytest

from qtgames.files.problems import BadFile
from qtgames.files.schema import Schema, validate
from qtgames.games.hq.content.tables import KINDS, TERRAINS
from qtgames.records.content import compile_content
from qtgames.records.history import History
from qtgames.records.open_file import open_file
from qtgames.records.record_reader import read_record
from tests.support.documents import area, box, hq_map, map_of, molerats_set, piece, quads_set, record, write
from tests.support.faults import faults_in, without

SQUARE = box(100, 100, 200, 200)
MOLE_RATS = {"content": molerats_set(), "stack": list(range(9))}
MANY = 5000


@pytest.mark.parametrize(
    ("document", "moves"),
    [
        (record("Quadrants", ["B2 \N{EN DASH} B3", "c 5-c 4", "b3-c4"]), ["b2-b3", "c5-c4", "b3xc4"]),
        (record("quadrants", ["b2-b3", "c5-c4", "b3\N{MULTIPLICATION SIGN}c4"]), ["b2-b3", "c5-c4", "b3xc4"]),
        (record("quads", ["p p p p @ C 3"]), ["PPPP@c3"]),
        (record("Mole Rats", ["B 3 @ 59, 59"], **MOLE_RATS), ["b3@59,59"]),
        (record("HQ", [[" 2\t180  4 ", "PASS"]], content=hq_map()), [["2 180 4", "pass"]]),
    ],
)
def test_typed_moves_are_saved_the_usual_way(document, moves):
    assert read_record(document).to_json()["moves"] == moves


@pytest.mark.parametrize(("other", "limit"), [("quiet_limit", 7), ("QUIET_LIMIT", 40)])
def test_an_option_spelled_in_two_ways_takes_only_the_exact_one_and_says_so(other, limit):
    loaded = read_record(record("quadrants", options={"Quiet_Limit": 5, other: 7}))
    assert loaded.history.setup.options == {"quiet_limit": limit}
    assert '"Quiet_Limit" is one of several spellings of quiet_limit' in str(loaded.warnings[0])
    assert loaded.to_json()["options"]["Quiet_Limit"] == 5


@pytest.mark.parametrize("field", ["format", "version", "moves"])
def test_a_required_field_in_capitals_is_named_as_the_cause(field, tmp_path):
    document = record("quadrants")
    (fault,) = faults_in(without(document, field) | {field.title(): document[field]}, tmp_path)
    assert fault.startswith(f'{field}: is missing; there is "{field.title()}", but')


@pytest.mark.parametrize(
    ("document", "warning"),
    [
        (record("quadrants", Options={"quiet_limit": 5}), '"Options" is not the same name as "options"'),
        (record("quads", content=quads_set(Size=4)), 'content: "Size" is not the same name as "size"'),
        (hq_map(terrains={"Forest": {"move": 1}}), 'terrains: "Forest" is not the same name as "forest"'),
        (hq_map(terrains={"ice": {"move ": 2}}), 'terrains.ice: "move " is not the same name as "move"'),
    ],
)
def test_a_name_that_is_nearly_ours_gets_a_warning(document, warning, tmp_path):
    (given,) = open_file(write(tmp_path / "file", document)).warnings
    assert str(given).startswith(warning)


def test_a_name_that_could_be_two_terrains_is_refused_with_both(tmp_path):
    faults = faults_in(hq_map(areas=[area("ICE", SQUARE)], terrains={"Ice": {}, "ice": {}}), tmp_path)
    assert faults == ['features[4].properties.terrain: "ICE" could be "Ice" or "ice"']


def test_a_terrain_is_found_however_its_accents_are_stored():
    field = compile_content("hq", hq_map(areas=[area("fore\u0302t", SQUARE)], terrains={"for\xeat": {}}))
    assert field.terrain.areas[0].terrain == "for\xeat"


def test_a_texture_may_be_in_capitals():
    field = compile_content("hq", hq_map(terrains={"dunes": {"texture": " Hill"}}))
    assert field.document["terrains"]["dunes"]["texture"] == "hill"


def test_a_standard_kind_may_be_in_capitals_in_the_table():
    kinds = {"HQ": KINDS["hq"]._asdict() | {"energy": 9}, "Battery ": {"energy": 8}}
    pieces = [piece(side, kind, 5, 5) for side in ("alpha", "beta") for kind in ("HQ", "battery")]
    field = compile_content("hq", map_of(pieces, kinds=kinds))
    assert [(it.kind, it.energy) for it in field.armies[0]] == [("hq", 9), ("battery", 8)]


def test_a_whole_entry_in_capitals_stays_apart_from_a_standard_one_that_is_in_use():
    tables = {"kinds": {"Scout": KINDS["scout"]._asdict() | {"energy": 9}}, "terrains": {"Forest": {"move": 3}}}
    field = compile_content("hq", hq_map([("Scout", 5, 5), ("scout", 9, 9)], **tables))
    assert [it.energy for it in field.armies[0][1:]] == [9, KINDS["scout"].energy]
    assert (field.terrain.table["Forest"].move, field.terrain.table["forest"]) == (3, TERRAINS["forest"])


@pytest.mark.parametrize(
    ("document", "first"),
    [
        (record("molerats", **MOLE_RATS | {"stack": [0] * 250 + ["x"] * MANY}), "stack[250]"),
        (record("quadrants", frame_comments={str(frame): 7 for frame in range(MANY)}), "frame_comments.0"),
        (hq_map(kinds={f"k{number}": {} for number in range(MANY)}), "kinds.k0.speeds"),
        (hq_map(areas=[7] * MANY), "features[4]"),
        (hq_map(areas=[piece("beta", "scout", -1, 0)] * 200), "features[4]"),
    ],
)
def test_only_the_first_hundred_faults_are_listed(document, first, tmp_path):
    faults = faults_in(document, tmp_path)
    assert faults[0].startswith(f"{first}: ")
    assert faults[100:] == ["has more problems; only the first 100 are listed"]


def test_faults_that_will_not_be_listed_are_not_gathered():
    class Numbers(Schema):
        numbers: list[int]

    with pytest.raises(BadFile, match="only the first 100") as caught:
        validate(Numbers, {"numbers": ["x"] * MANY})
    assert caught.value.__cause__.error_count() <= 200


def test_an_object_with_thousands_of_unknown_fields_is_read_whole():
    result = {f"own{number}": 0 for number in range(3 * MANY)} | {"winner": 1, "reason": "resigned"}
    assert read_record(record("quadrants", result=result)).history.result.winner == 1


def test_an_illegal_order_is_refused_without_playing_the_turns_before_it(tmp_path, monkeypatch):
    monkeypatch.delattr(History, "append")
    (fault,) = faults_in(record("hq", [["pass", "pass"], ["oops", "pass"]], content=hq_map()), tmp_path)
    assert fault.startswith("turn 2 ")


def test_a_map_with_thousands_of_pieces_is_refused_in_one_line(tmp_path):
    faults = faults_in(hq_map(areas=[piece("beta", "scout", -1, 0)] * MANY), tmp_path)
    assert faults == ["features: the map has 5,004 pieces, and each army may have 64"]
