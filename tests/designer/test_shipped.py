from qtgames.files.folders import resource
from qtgames.records.content import compile_content
from qtgames_designer import shipped
from qtgames_designer.molerats import generator


def files_in(folder):
    return {path.relative_to(folder): path.read_text("utf-8") for path in folder.glob("*/*")}


def test_the_shipped_files_are_what_their_designs_would_write(tmp_path, monkeypatch):
    monkeypatch.setattr(shipped, "resource", tmp_path.joinpath)
    for game, _ in shipped.designs():
        (tmp_path / "content" / game).mkdir(parents=True, exist_ok=True)
    shipped.main()
    assert files_in(tmp_path / "content") == files_in(resource("content"))


def test_a_more_open_set_of_mole_rats_tiles_has_fewer_dead_ends():
    def dead_ends(openness):
        tiles = compile_content("molerats", generator.generate("Trial", seed=5, openness=openness)).tiles
        return sum(len(room) == 1 for tile in tiles for face in tile for room in face.rooms)

    assert dead_ends(0) > dead_ends(0.5) > dead_ends(1)
