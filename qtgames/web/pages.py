"""The site's pages, scripts and pictures are made here, once each. A request can only pick one by its name."""

import gzip
import hashlib
import json
from collections.abc import Callable
from dataclasses import asdict
from functools import partial
from html import escape
from http import HTTPStatus
from string import Template
from typing import NamedTuple

from aiohttp import web
from markdown_it import MarkdownIt

from qtgames import games
from qtgames.board.theme import CHOSEN, DARK, LIGHT, Theme
from qtgames.engine.game import Json, text_field
from qtgames.files.folders import resource
from qtgames.games.rules_page import read_rules
from qtgames.players.levels import LEVELS
from qtgames.players.seating import LONGEST_PLAYER_NAME
from qtgames.records.content import read_document, shipped_names
from qtgames.session.sounds import SOUNDS
from qtgames.web.gate import Gate
from qtgames.web.host import Host
from qtgames.web.sprite_stream import picture_svg

_THEMES = {"light": LIGHT, "dark": DARK}
_TYPES = {
    "js": "text/javascript",
    "css": "text/css",
    "svg": "image/svg+xml",
    "json": "application/json",
    "wav": "audio/wav",
}
"""`mimetypes` would ask the system, which on Windows often has a wrong answer for scripts."""


class _File(NamedTuple):
    plain: bytes
    compressed: bytes
    tag: str


class Pages:
    def __init__(self, host: Host, gate: Gate) -> None:
        self._host, self._gate = host, gate
        self._made: dict[str, _File] = {}
        self._makers: dict[str, Callable[[], str | bytes]] = {
            "": partial(_page, "home", "", "qtgames"),
            "tables/": partial(_page, "table", "../", "qtgames"),
            "static/theme.css": _theme_css,
            "static/games.json": _catalogue,
            "static/icon.svg": partial(resource("icons", "qtgames.svg").read_text, "utf-8"),
        }
        for path in resource("web").iterdir():
            if path.suffix in (".js", ".css"):
                self._makers[f"static/{path.name}"] = partial(path.read_text, "utf-8")
        for sound in SOUNDS:
            self._makers[f"sounds/{sound}.wav"] = resource("sounds", f"{sound}.wav").read_bytes
        for game in games.NAMES:
            self._add_game(game)

    async def serve(self, request: web.Request) -> web.Response:
        """A table's page is the same for every table, so fetching a link tells nothing and takes no seat."""
        self._gate.count_call(request)
        name = "tables/" if "id" in request.match_info else request.match_info["name"]
        if name not in self._makers or request.path == "/tables/":
            raise web.HTTPNotFound
        if name not in self._made:
            self._made[name] = await self._host.in_thread(partial(self._make, name), is_large=False)
        file = self._made[name]
        headers = {"ETag": file.tag, "Cache-Control": "no-cache", "Vary": "Accept-Encoding"}
        if request.headers.get("If-None-Match") == file.tag:
            return web.Response(status=HTTPStatus.NOT_MODIFIED, headers=headers)
        body, kind = file.plain, _TYPES.get(name.rpartition(".")[2], "text/html")
        if "gzip" in request.headers.get("Accept-Encoding", ""):
            body, headers["Content-Encoding"] = file.compressed, "gzip"
        return web.Response(body=body, content_type=kind, charset="utf-8", headers=headers)

    def _make(self, name: str) -> _File:
        plain = made.encode() if isinstance(made := self._makers[name](), str) else made
        return _File(plain, gzip.compress(plain), f'W/"{hashlib.sha256(plain).hexdigest()[:16]}"')

    def _add_game(self, game: str) -> None:
        self._makers[f"rules/{game}"] = partial(_rules_page, game)
        for shade, theme in _THEMES.items():
            self._makers[f"art/{game}/card-{shade}.svg"] = partial(_card, game, theme)
            for name in filter(None, (section.diagram for section in read_rules(game)[1])):
                self._makers[f"art/{game}/{name}-diagram-{shade}.svg"] = partial(_diagram, game, name, theme)


def _page(name: str, root: str, title: str, **values: str) -> str:
    """Every address in a page is relative, so the site works under any path."""
    frame, body, warnings = (resource("web", f"{it}.html").read_text("utf-8") for it in ("page", name, "warnings"))
    filled = Template(body).substitute(values, root=root, longest_name=LONGEST_PLAYER_NAME, warnings=warnings)
    return Template(frame).substitute(name=name, root=root, title=escape(title), body=filled)


def _theme_css() -> str:
    def colours(theme: Theme) -> str:
        return "".join(f"--{name}:{colour};" for name, colour in asdict(theme).items() if isinstance(colour, str))

    light = f"--chosen:{CHOSEN};{colours(LIGHT)}"
    return f":root{{{light}}}\n@media (prefers-color-scheme: dark){{:root{{{colours(DARK)}}}}}\n"


def _catalogue() -> str:
    listed = [
        {
            "name": about.name,
            "title": about.title,
            "blurb": about.blurb,
            "sides": about.seats,
            "options": [asdict(option) for option in about.options],
            "content": {"noun": about.content.noun, "suffix": about.content.suffix},
            "shipped": [_shipped_design(about.name, name) for name in shipped_names(about.name)],
        }
        for about in map(games.about, games.NAMES)
    ]
    return json.dumps({"games": listed, "levels": LEVELS})


def _shipped_design(game: str, name: str) -> Json:
    document = read_document(f"{game}:{name}")
    names = {"name": name, "title": text_field(document, "name")}
    return names | {key: text_field(document, key) for key in ("author", "description")}


def _card(game: str, theme: Theme) -> str:
    return picture_svg(games.art(game).card(theme))


def _diagram(game: str, name: str, theme: Theme) -> str:
    return picture_svg(games.diagrams(game).diagrams(theme)[name])


def _rules_page(game: str) -> str:
    render, (opening, sections) = MarkdownIt("commonmark", {"html": False}).enable("table").render, read_rules(game)
    parts = [render(opening)]
    for heading, markdown, diagram, caption in sections:
        art = f"../art/{game}/{diagram}-diagram"
        figure = (
            f'<figure><picture><source srcset="{art}-dark.svg" media="(prefers-color-scheme: dark)">'
            f'<img src="{art}-light.svg" alt=""></picture><figcaption>{escape(caption)}</figcaption></figure>'
        )
        words = f"<div><h2>{escape(heading)}</h2>{render(markdown)}</div>"
        parts.append(f'<section class="card">{words}{figure if diagram else ""}</section>')
    title = f"How to play {games.about(game).title}"
    return _page("rules", "../", title, heading=escape(title), game=game, sections="\n".join(parts))
