import json
import os

import pytest

from qtgames.files.json_reader import parse_json, read_json
from qtgames.files.problems import BadFile

MEGABYTE = 1024 * 1024
ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "utf-32", "utf-32-le"]


def complaint(data):
    with pytest.raises(BadFile) as caught:
        parse_json(data)
    return str(caught.value)


def nested(levels):
    return b'{"a": ' + b"[" * (levels - 1) + b"]" * (levels - 1) + b"}"


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b"", "is empty"),
        (b" \r\n", "is empty"),
        (b"[1, 2]", "is not a qtgames file: it does not hold a JSON object"),
        (b'{\n  "a": [1,\n', "line 3, column 1: the file stops before its JSON is complete"),
        (b'{"a": "unfinished', "line 1, column 7: the file stops before its JSON is complete"),
        (b'{\n  "a": oops\n}', "line 2, column 8: this is not JSON (Expecting value)"),
        (b'{"a": [1, tru', "line 1, column 11: the file stops before its JSON is complete"),
        (b'{"a": [1, 2.', "line 1, column 12: the file stops before its JSON is complete"),
        (b'{"a": [1, \0\0\0', "line 1, column 11: the file stops before its JSON is complete"),
        (b'{"a": "Zo\xc3', "byte 10: the file stops in the middle of a character"),
        ('{"a": 1}'.encode("utf-16")[:-1], "byte 17: the file stops in the middle of a character"),
        (b'{\r"a": [1,\r]}', "line 2, column 8: this is not JSON (a comma may not follow the last item)"),
        (b"// Mine\n{}", "line 1, column 1: this is not JSON (it has no comments)"),
        ("{“a”: 1}".encode(), 'line 1, column 2: this is not JSON (text goes in straight double quotes, "like this")'),
        (b'{"a": True}', "line 1, column 7: this is not JSON (true, false and null are in small letters)"),
        (b"<html>", "line 1, column 1: this is not JSON (it looks like XML or HTML)"),
        (b'{"name": "Caf\xe9"}', "byte 14: this is not UTF-8 text"),
        (b'{\n"a": NaN}', "line 2, column 6: NaN is not a finite number of usable size"),
        (b'{"a": [0, -Infinity]}', "line 1, column 11: -Infinity is not a finite number of usable size"),
        (b'{"a": 1e999}', "line 1, column 7: 1e999 is not a finite number of usable size"),
    ],
)
def test_bad_json_gets_its_place_and_cause(data, message):
    assert complaint(data) == message


def test_a_number_of_thousands_of_digits_is_refused_briefly():
    assert complaint(b'{"a": ' + b"9" * 5000 + b"}").endswith(f"{'9' * 20} is not a finite number of usable size")


@pytest.mark.parametrize("encoding", ENCODINGS)
def test_a_file_opens_as_windows_editors_save_it(encoding):
    assert parse_json('{\r\n"name": "Zoë"\r\n}\r\n'.encode(encoding)) == {"name": "Zoë"}


def test_sixty_four_levels_of_nesting_are_the_limit():
    assert "a" in parse_json(nested(64))
    assert complaint(nested(65)) == complaint(nested(200_000)) == "is nested deeper than the limit of 64 levels"


@pytest.mark.parametrize("before", ["", '"', "\\", '\\"'])
def test_brackets_inside_text_are_not_nesting(before):
    document = {"a": before, "b": before + "[" * 100}
    assert parse_json(json.dumps(document).encode()) == document


def test_five_million_values_are_the_limit():
    def holding(values):
        return b'{"a": [[], {}' + b",null" * (values - 4) + b"]}"

    assert len(parse_json(holding(5_000_000))["a"]) == 5_000_000 - 2
    assert complaint(holding(5_000_001)) == "holds more than the limit of 5,000,000 values"


def test_the_limits_are_checked_before_the_file_is_parsed():
    assert "limit of 64 levels" in complaint(b"not JSON " + b"[" * 65)
    assert "limit of 5,000,000 values" in complaint(b"not JSON " + b"," * 5_000_000)


@pytest.mark.parametrize("encoding", ENCODINGS)
def test_limits_and_places_are_the_same_in_every_encoding(encoding):
    def encoded(value):
        return f'{{"•孛Ⱜ": "{"孛" * 70}\\"",\n"a": {value}}}'.encode(
            encoding
        )  # In UTF-16, these have the bytes of " [ ,

    assert "a" in parse_json(encoded("[" * 63 + "]" * 63))
    assert "limit of 64 levels" in complaint(encoded("[" * 64 + "]" * 64))
    assert "limit of 5,000,000 values" in complaint(encoded("," * 5_000_000))
    assert complaint(encoded("1e999")) == "line 2, column 6: 1e999 is not a finite number of usable size"
    assert complaint(encoded("oops")) == "line 2, column 6: this is not JSON (Expecting value)"


def test_a_file_over_sixty_four_megabytes_is_refused(tmp_path):
    with (path := tmp_path / "huge").open("wb") as file:
        file.truncate(64 * MEGABYTE + 1)
    with pytest.raises(BadFile, match="is larger than the limit of 64 MB"):
        read_json(path)


@pytest.mark.parametrize("name", ["missing.qtgame", ".", "nul\0", "long" * 100])
def test_what_cannot_be_read_says_so(tmp_path, name):
    with pytest.raises(BadFile, match=r"^cannot be read: \w"):
        read_json(tmp_path / name)


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="needs named pipes")
def test_a_device_or_a_pipe_with_no_writer_is_refused_rather_than_waited_for(tmp_path):
    os.mkfifo(tmp_path / "pipe")
    (tmp_path / "device").symlink_to(os.devnull)
    for name in ("pipe", "device"):
        with pytest.raises(BadFile, match=f"^cannot be read: it is a {name}"):
            read_json(tmp_path / name)


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="needs /dev/fd")
def test_a_file_can_be_piped_in(tmp_path):
    reading, writing = os.pipe()
    with os.fdopen(reading, "rb"):
        with os.fdopen(writing, "wb") as pipe:
            pipe.write(b'{"a": 1}')
        (tmp_path / "piped").symlink_to(f"/dev/fd/{reading}")
        assert read_json(tmp_path / "piped") == {"a": 1}
