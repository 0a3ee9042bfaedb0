"""Tiled's XML, turned into the form of its JSON so that one reader serves both."""

from xml.parsers import expat

from qtgames.engine.game import Json
from qtgames.engine.jsonread import MAX_DEPTH
from qtgames.engine.problems import BadFile

_LAYERS = {"objectgroup": "objectgroup", "group": "group", "layer": "tilelayer", "imagelayer": "imagelayer"}
_SKIPPED = ("tileset", "data", "image", "editorsettings")
_MOST_ELEMENTS = 500_000


def is_xml(data: bytes) -> bool:
    return data[:1000].lstrip(b"\xef\xbb\xbf\xff\xfe\0 \t\r\n").startswith(b"<")


def parse_xml(data: bytes) -> Json:
    """Its `type` is the name of the outermost element. Raises BadFile."""
    builder, parser = _Builder(), expat.ParserCreate()
    parser.StartElementHandler, parser.EndElementHandler = builder.start, builder.end
    parser.CharacterDataHandler, parser.EntityDeclHandler = builder.take_text, _refuse_entity
    try:
        parser.Parse(data.lstrip(b" \t\r\n"), True)
    except expat.ExpatError as error:
        cause = expat.ErrorString(error.code)
        is_cut_off = cause in ("no element found", "unclosed token")
        cause = "the file stops before its XML is complete" if is_cut_off else f"this is not XML ({cause})"
        raise BadFile.because(cause, f"line {error.lineno}, column {error.offset + 1}") from error
    except (ValueError, LookupError) as error:
        raise BadFile.because(f"has an encoding that cannot be read ({error}); save it as UTF-8") from error
    except BadFile as error:
        raise BadFile.because(error.problems[0].cause, f"line {parser.CurrentLineNumber}") from error
    return builder.root


def _refuse_entity(*declaration: object) -> None:
    raise BadFile.because("declares an XML entity, which Tiled never does, and which is not expanded")


class _Builder:
    def __init__(self) -> None:
        self.root: Json = {}
        self._open: list[tuple[str, Json] | None] = []
        """None stands for an element that is being skipped."""
        self._count = 0

    def start(self, tag: str, attributes: dict[str, str]) -> None:
        if len(self._open) >= MAX_DEPTH:
            raise BadFile.because(f"is nested deeper than the limit of {MAX_DEPTH} levels")
        element: Json = {
            key: value for key, value in attributes.items() if key not in ("layers", "objects", "properties")
        }
        if not self._open:
            self.root = element = element | {"type": tag}
        elif tag in _SKIPPED or (parent := self._open[-1]) is None:
            self._open.append(None)
            return
        else:
            element = self._attach(tag, element, *parent)
        self._count += 1
        if self._count > _MOST_ELEMENTS:
            raise BadFile.because(f"holds more than the limit of {_MOST_ELEMENTS:,} objects and properties")
        self._open.append((tag, element))

    def end(self, tag: str) -> None:
        self._open.pop()

    def take_text(self, text: str) -> None:
        """Tiled writes a property of several lines so. Only its first words could matter."""
        if self._open and (inner := self._open[-1]) and inner[0] == "property" and text.strip():
            inner[1].setdefault("value", text)

    def _attach(self, tag: str, element: Json, parent_tag: str, parent: Json) -> Json:
        if tag in _LAYERS:
            element["type"] = _LAYERS[tag]
            parent.setdefault("layers", []).append(element)
        elif tag == "object" and parent_tag == "template":
            parent["object"] = element
        elif tag == "object":
            parent.setdefault("objects", []).append(element)
        elif tag == "properties":
            return parent
        elif tag == "property":
            parent.setdefault("properties", []).append(element)
        elif tag in ("polygon", "polyline"):
            parent[tag] = [dict(zip("xy", pair.split(","), strict=False)) for pair in element.get("points", "").split()]
        elif tag in ("ellipse", "capsule", "point", "text"):
            parent[tag] = True
        return element
