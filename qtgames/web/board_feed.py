"""A browser's board lives on the server. The page sends gestures, and gets sprites, a panel and words."""

import math
from collections.abc import Callable
from typing import Any

from PySide6.QtCore import QRectF

from qtgames import games
from qtgames.board.board import Suggestion
from qtgames.board.commands import Switch
from qtgames.board.marks import CELL
from qtgames.board.sprites import Picture, Sprite
from qtgames.board.theme import DARK, LIGHT
from qtgames.engine.game import ONLOOKER, SEATS, Json
from qtgames.engine.snapshot import Snapshot
from qtgames.records.history import LogEntry, shared_length
from qtgames.records.narration import tally
from qtgames.session import status_text
from qtgames.session.review import Review, ReviewState
from qtgames.session.sounds import sound_between
from qtgames.web.feeds import Feed
from qtgames.web.gestures import apply_gesture
from qtgames.web.open_table import OpenTable
from qtgames.web.panel_json import PanelWriter, command_to_json
from qtgames.web.sprite_stream import SpriteStream, area_json, detailed_area, picture_svg

_GESTURES = ("hover", "click", "grab", "drop", "let_go", "right_click", "arrow", "enter", "digit")
_MOVING = ("move", "make_move", "continue", "enter")
_ZOOM_STEPS = 4
"""A doubling of the zoom has so many sizes of symbol, so that a zoom needs few new looks."""


class BoardFeed(Feed):
    def __init__(self, opened: OpenTable, seat: int, hello: Json) -> None:
        super().__init__(opened, seat)
        self._info, self._state, self._revision = self.session.info, self.state(), opened.revision
        self._past: ReviewState | None = None
        """This earlier frame is on show in place of the last one."""
        is_playing = seat != ONLOOKER and not self._state.is_onlooker
        make_board = games.board(self._info.about.name)
        self._board = board = make_board(self._info.setup, LIGHT, self._state.snapshot, seat % 2, is_playing)
        board.on_move, board.on_reveal, board.on_sheet_wanted = self._move, self._reveal, self._show_sheet
        board.on_instruct = self._instruct
        self._stream = SpriteStream()
        self._panel = PanelWriter(board.commands, self._stream)
        emblems = map(games.art(self._info.about.name, self._info.setup.content).emblem, SEATS)
        self._extras: Json = {"emblems": [self._stream.inline_svg(Picture(it.bounds, [Sprite(it)])) for it in emblems]}
        self._sent_scenery: object = None
        self._sent_moves: tuple[object, ...] | None = None
        self._sent_events: tuple[LogEntry, ...] = ()
        self._is_scenery_stale = self._is_board_stale = True
        """A board changes only with a message from its own screen or a new snapshot, and is costly to describe."""
        self._set_screen(hello)
        self._show(self._state.snapshot)
        if own_area := board.own_area():
            self._extras["own_area"] = area_json(own_area)
        self._set_switches(hello)

    def take(self, message: Json) -> None:
        self._catch_up()
        self._is_board_stale = True
        if isinstance(message.get("number"), int):
            self._extras["answers"] = message["number"]
        match message:
            case {"do": "screen"}:
                self._set_screen(message)
            case {"do": "seek", "frame": int(frame)}:
                self._seek(frame)
            case {"do": str(name), "frame": frame} if frame != self._board.snapshot.frame and not self._keeps(name):
                pass  # It was meant for a position that has gone, as after a stalled connection.
            case {"do": str(name)} if name in _GESTURES:
                self._extras["glide"] = name != "hover"
                apply_gesture(self._board, message)
            case {"do": "command", "place": int(place)} if 0 <= place < len(self._board.commands):
                command = self._board.commands[place]
                self._press(command.effect if command.is_shown() and command.is_enabled() else None)
            case {"do": "press", "effect": str(name)}:
                self._press(self._panel.effects.get(name))
            case {"do": "make_move" | "continue" as name}:
                self._move(self._board.drafted_move(), then_continue=name == "continue")
            case _:
                self._pass_on(message)

    def news(self) -> Json:
        self._catch_up()
        parts = self._board_parts() if self._is_board_stale or self._is_scenery_stale else {}
        parts |= {"status": self._status(), "table": self._table_json()}
        news = self.changed(parts) | self._stream.take_looks() | self._new_moves() | self._new_events()
        if self.changed(
            {"clock_turn": [self._state.snapshot.frame, self._state.clocks and self._state.clocks.running]}
        ):
            clocks = self.session.read_clocks(self.seat)
            news["clocks"] = clocks and clocks._asdict()
        extras, self._extras = self._extras, {}
        return news | extras if news or extras.keys() - {"glide"} else {}

    def _board_parts(self) -> Json:
        board, area, parts = self._board, detailed_area(self._board.focus()), {}
        if self._is_scenery_stale and (scenery := (list(board.scenery()), area)) != self._sent_scenery:
            self._sent_scenery = scenery
            parts["scenery"] = self._stream.encode("scenery", *scenery)
        parts["sprites"] = self._stream.encode("sprites", board.sprites(), area)
        self._is_board_stale = self._is_scenery_stale = False
        self._panel.effects.clear()
        commands = list(map(command_to_json, board.commands))
        described: Json = {"camera": self._camera(), "commands": commands, "panel": self._panel.write(board.panel())}
        return parts | described | {"tray": self._panel.write(board.tray(), "tray")}

    def _keeps(self, name: str) -> bool:
        """Tells whether a message still makes sense at a later frame. Where turns run by, all do that make no move."""
        return name == "hover" or (self._info.about.continuous and name not in _MOVING)

    def _pass_on(self, message: Json) -> None:
        """Gives the table a message. The board catches up only once, when it is next needed."""
        super().take(message)
        self._revision = -1

    def _catch_up(self) -> None:
        if self._revision != self.opened.revision:
            self._revision = self.opened.revision
            self._refresh()

    def _refresh(self) -> None:
        before, self._state = self._state, self.state()
        if sound := sound_between(before, self._state):
            self._extras["sound"] = sound
        if self._past:
            is_same_game = self._state.snapshot.frame >= before.snapshot.frame
            if not is_same_game or self._state.snapshot.viewer != before.snapshot.viewer:
                self._seek(self._past.frame)
        else:
            self._show(self._state.snapshot)

    def _seek(self, frame: int) -> None:
        self._past, viewer = None, self._state.snapshot.viewer
        if frame < self._state.snapshot.frame:
            review = Review(self.session.record, max(frame, 0), None if self._state.is_onlooker else viewer)
            review.watch_as(viewer)
            self._past = review.state()
        self._show((self._past or self._state).snapshot)

    def _show(self, snapshot: Snapshot[Any]) -> None:
        if snapshot.replaces(self._board.snapshot):
            self._extras["glide"] = abs(snapshot.frame - self._board.snapshot.frame) <= 1
            self._board.show_snapshot(snapshot)
            self._is_scenery_stale = True
        elif self._board.keep_up_with(snapshot):
            self._is_board_stale = True
        hinted = self._state.hint and self._state.hint.move
        if hinted and snapshot.actor is not None and self._board.suggestion is None:
            self._board.suggest(Suggestion(snapshot.actor, hinted))
            self._is_board_stale = True

    def _instruct(self, instructions: list[Json]) -> None:
        super().take({"do": "instruct", "instructions": instructions})
        self._refresh()

    def _move(self, move: str, then_continue: bool = False) -> None:
        frame = self._board.snapshot.frame
        if self._board.can_act():
            self._pass_on({"do": "move", "frame": frame, "move": move, "then_continue": then_continue})

    def _press(self, effect: Callable[[], object] | None) -> None:
        if effect:
            self._extras["glide"] = self._is_scenery_stale = True
            effect()

    def _reveal(self, rect: QRectF) -> None:
        self._extras["reveal"] = area_json(rect)

    def _show_sheet(self) -> None:
        if sheet := self._board.sheet():
            words = {"title": sheet.title, "note": sheet.note}
            self.slow_news = lambda: {"sheet": words | {"svg": picture_svg(sheet.picture, self._stream.definitions)}}

    def _set_switches(self, hello: Json) -> None:
        """A page remembers some switches from game to game, and all of them across a cut."""
        remembered, kept = (
            it if isinstance(it := hello.get(name), dict) else {} for name in ("remembered", "switches")
        )
        for switch in (command for command in self._board.commands if isinstance(command, Switch)):
            is_on = kept.get(switch.keys, remembered.get(f"{self._info.about.name}/{switch.remembered_as}"))
            switch.is_on = is_on if isinstance(is_on, bool) else switch.is_on

    def _set_screen(self, message: Json) -> None:
        board, was = self._board, (self._board.theme, self._board.is_upright)
        board.theme = DARK if message.get("dark") is True else LIGHT
        board.is_upright, board.uses_touch = message.get("upright") is True, message.get("touch") is True
        self._is_scenery_stale |= was != (board.theme, board.is_upright)
        match message.get("unit"), message.get("size"):
            case int() | float() as unit, _ if 1e-4 < unit < 1e6:
                pass
            case _, [int() | float() as width, int() | float() as height] if 50 < min(width, height) < 1e5:
                unit = max(board.focus().width() / width, board.focus().height() / height)  # It starts fitted.
            case _:
                return
        board.unit = 2 ** (round(math.log2(unit) * _ZOOM_STEPS) / _ZOOM_STEPS)

    def _camera(self) -> Json:
        board = self._board
        limits = {"extent": area_json(board.extent()), "focus": area_json(board.focus()), "closest": board.closest_zoom}
        return limits | {"roams": board.roams, "backdrop": board.backdrop(), "square": CELL}

    def _status(self) -> Json:
        state, board, past = self.presence().with_absence(self._state), self._board, self._past
        message = past.story if past else board.complaint or status_text.message(state, self._info.about, board.prompt)
        if board.uses_touch and not past and board.can_act():
            message = message.replace("Click", "Tap").replace("click", "tap")
        about, news = self._info.about, "" if past else state.news
        return {
            "headline": past.title if past else state.headline,
            "message": message,
            "is_warning": not past and bool(board.complaint or (news and not about.continuous)),
            "news": news if about.continuous else "",
            "tally": tally(about, state.events_so_far, board.snapshot.frame),
            "frame": board.snapshot.frame,
            "length": state.snapshot.frame,
            "is_latest": board.snapshot.frame == state.snapshot.frame,
            "viewer": state.snapshot.viewer,
            "is_your_move": state.snapshot.actor is not None,
            "is_over": state.snapshot.result is not None,
            "actions": state.actions,
            "lit_seats": state.lit_seats,
            "standings": [board.standing(seat) for seat in SEATS],
            "pace": state.pace,
        }

    def _table_json(self) -> Json:
        about, presence = self._info.about, self.presence()
        whereabouts = [attendee.whereabouts for attendee in presence.attendees]
        game = {"game": about.name, "title": about.title, "sides": about.seats, "has_secrets": self._info.has_secrets}
        flags = {"is_continuous": about.continuous, "is_seated": self.seat != ONLOOKER, "is_joined": presence.is_joined}
        departure = presence.departure(self._state.snapshot.result is not None)
        words = {"whereabouts": whereabouts, "rematch_news": presence.rematch_news, "departure": departure}
        titles = {"titles": {name: games.about(name).title for name in games.NAMES}}
        return game | titles | flags | presence.to_json() | words

    def _new_events(self) -> Json:
        sent, events = self._sent_events, self._state.events_so_far
        self._sent_events, kept = events, shared_length(sent, events)
        new = [[entry.frame, entry.line.text, entry.line.is_capture] for entry in events[kept:]]
        return {} if sent == events else {"events": {"kept": kept, "new": new}}

    def _new_moves(self) -> Json:
        sent, moves, self._sent_moves = self._sent_moves, self._state.moves, self._state.moves
        if sent == moves:
            return {}
        kept = len(sent) if sent and moves[: len(sent)] == sent else 0
        new = [self._info.labels(frame, step) for frame, step in enumerate(moves[kept:], kept + 1)]
        return {"moves": {"kept": kept, "new": new}}
