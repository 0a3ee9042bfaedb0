import pytest

from qtgames.files.problems import BadFile
from qtgames.records.open_file import open_file
from tests.support.documents import write


def faults_in(document, folder):
    """Each line of the error that opening it gives, less the file's name, with which each must begin."""
    path = write(folder / "faulty.json", document)
    with pytest.raises(BadFile) as caught:
        open_file(path)
    lines = str(caught.value).splitlines()
    assert all(line.startswith(f"{path}: ") for line in lines)
    return [line.removeprefix(f"{path}: ") for line in lines]


def without(document, field):
    return {key: value for key, value in document.items() if key != field}
