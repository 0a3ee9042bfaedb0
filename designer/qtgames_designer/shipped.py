"""The designs of the shipped tile sets and maps. `python -m qtgames_designer.shipped` writes their files."""

import shapely

from qtgames import games
from qtgames.engine.folders import resource
from qtgames.engine.game import Json
from qtgames.records.content import compile_content, save_content
from qtgames_designer import molerat_tiles
from qtgames_designer.map_making import FairMap, blob, road


def _three_lanes() -> Json:
    """Two lakes part three lanes. The middle is short and watched from a hill. On each flank one side has a fast
    road that ends in a wood by the other's camp."""
    field = FairMap("Three Lanes")
    field.add_area("hill", blob((500, 350), (560, 305), (660, 315), (715, 390), (660, 450), (540, 440)))
    field.add_area("hill", blob((40, 640), (130, 660), (170, 740), (90, 790), (15, 750)))
    field.add_area("marsh", blob((560, 540), (680, 505), (800, 520), (850, 575), (780, 625), (600, 630)))
    field.add_area("water", blob((340, 545), (420, 495), (530, 530), (690, 545), (700, 600), (540, 625), (390, 625)))
    field.add_area("forest", blob((800, 690), (880, 620), (990, 600), (1050, 680), (1000, 775), (850, 785)))
    field.add_area("forest", blob((330, 400), (390, 365), (445, 400), (430, 465), (350, 470)))
    field.add_area("forest", blob((440, 760), (520, 740), (640, 755), (650, 830), (430, 830)))
    field.add_area("road", road((150, 440), (190, 570), (300, 680), (480, 700), (660, 680), (835, 705)))
    field.add_area("rock", shapely.Polygon([(548, 402), (566, 424), (560, 452), (536, 458), (520, 436), (526, 410)]))
    field.add_area("rock", shapely.Polygon([(238, 290), (262, 276), (284, 300), (276, 338), (252, 352), (240, 326)]))
    field.add_area("rock", shapely.Polygon([(700, 745), (730, 735), (756, 752), (748, 778), (712, 776)]))
    field.add_piece("hq", 90, 400)
    for x, y in ((215, 490), (185, 285)):
        field.add_piece("scout", x, y)
    for x, y in ((205, 440), (235, 400), (200, 355)):
        field.add_piece("raider", x, y)
    for x, y in ((115, 460), (130, 340)):
        field.add_piece("battery", x, y)
    return field.document()


def designs() -> dict[tuple[str, str], Json]:
    """Each document by its game and name."""
    return {
        ("quads", "standard"): games.part("quads", "content").IMPLIED,
        ("molerats", "standard"): molerat_tiles.generate("Standard", seed=1, openness=0.2),
        ("hq", "standard"): _three_lanes(),
    }


def main() -> None:
    for (game, name), document in designs().items():
        kind = games.about(game).content
        assert kind is not None
        save_content(game, compile_content(game, document), resource("content", game, name + kind.suffix))


if __name__ == "__main__":
    main()
