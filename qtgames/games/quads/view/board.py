"""On the Quads board a tile is selected, put on trial, turned and then laid."""

from collections.abc import Iterator
from typing import NamedTuple

from PySide6.QtCore import QRectF

from qtgames.board import marks
from qtgames.board.arrow_keys import Direction, next_place
from qtgames.board.board import Advice, Board, Suggestion
from qtgames.board.commands import Command
from qtgames.board.paint import Point, faded
from qtgames.board.panel import Button, Column, Part, Row
from qtgames.board.sprites import Follow, Pose, Sprite
from qtgames.board.theme import ADVICE, CHOSEN, FORBIDDEN, KEYBOARD
from qtgames.engine.game import SEATS, IllegalMove
from qtgames.engine.snapshot import Snapshot
from qtgames.files.problems import count
from qtgames.games.quads import ABOUT, rules
from qtgames.games.quads.content.tiles import TileSet, turned, turns
from qtgames.games.quads.rules import UNKNOWN, Laid, Move, State
from qtgames.games.quads.view import art
from qtgames.games.quads.view.layout import Layout, Place, Slot

_CURSOR = "#ffffff"


class Trial(NamedTuple):
    move: Move
    entrance: Pose
    was_refused: bool = False


class QuadsBoard(Board[State]):
    closest_zoom = 3

    def prepare(self) -> None:
        assert isinstance(self.setup.content, TileSet)
        self._layouts = {upright: Layout(self.setup.content, upright, self.near_seat) for upright in (False, True)}
        self._style, self._first_hands = self.setup.content.style, self.setup.content.hands
        self.selected: Slot | None = None
        self.trial: Trial | None = None
        self._cursor: Place | None = None
        self._carried: Slot | None = None
        self._carried_to: Point | None = None
        self._was_selected = False
        self._played_from: set[Slot] = set()
        self._held: set[Slot] = set()
        self.turn = self.add(Command("&Turn", "R", self._turn, self._has_trial, self.takes_moves))
        self.lay = self.add(Command("&Lay", "L", self._lay, self._has_trial, self.takes_moves))
        self.take_back = self.add(
            Command("Take &back", "Backspace", self._take_back, self._has_trial, self.takes_moves)
        )
        self.shows_fits = self.add_aid(ABOUT, "fits")
        self.shows_owners = self.add_aid(ABOUT, "owners")

    @property
    def layout(self) -> Layout:
        return self._layouts[self.is_upright]

    def begin_frame(self, before: Snapshot[State] | None) -> None:
        state, was_held = self.snapshot.view, self._held
        self._held = self.layout.held(state, self._played_from)
        self._arrival: Pose | None = None
        if self.snapshot.follows(before) and not self.trial:
            for event in self.snapshot.events_of(Laid):
                for slot in (slot for slot in was_held - self._held if slot.seat == event.seat):
                    self._arrival = self.layout.pose(Slot(slot.seat, 0) if self._is_hidden(slot.seat) else slot)
        playable = {
            slot: self.layout.tiles[slot]
            for slot in self._held
            if slot.seat == state.to_move
            and (slot.number == 0 or not (state.neutrals[slot.seat] or self._is_hidden(slot.seat)))
        }
        squares = rules.fitting_squares(state, playable.values())
        self._fits = {slot: squares[tile] for slot, tile in playable.items()}
        self._take_back()
        if self._cursor is not None and self.can_act():  # Each turn starts in the mover's hand.
            self._cursor = None
            self.press_arrow((0, 0), False)

    def backdrop(self) -> str:
        return art.table_colour(self.theme, self._style)

    def extent(self) -> QRectF:
        return self.layout.bounds

    def scenery(self) -> Iterator[Sprite]:
        yield Sprite(art.board(self.layout.grid, self.theme, self._style))
        for seat in SEATS:
            name, ink = self.reword(ABOUT.seats[seat]), art.ink(self.theme, self._style)
            yield Sprite(marks.label_within(name, 21, self.layout.heading_width, ink), self.layout.heading(seat))
        for slot in self.layout.tiles:
            yield Sprite(art.hollow(), self.layout.pose(slot))

    def sprites(self) -> Iterator[Sprite]:
        pose = self.layout.pose
        yield from self._owners() if self.for_play and self.shows_owners.is_on else ()
        hands = [sprite for seat in SEATS for sprite in self._hand(seat)]
        yield from (sprite for sprite in hands if not self._carried or sprite.key != self._carried)
        last = next((event.move.square for event in self.snapshot.events_of(Laid)), None)
        for square, tile in sorted(enumerate(self.snapshot.view.board), key=lambda laid: laid[0] == last):
            if tile:
                entrance = self._arrival if square == last else None
                yield Sprite(art.tile(tile, False, self._style), pose(square), square, entrance)
        if last is not None:
            yield Sprite(marks.brackets("#ffffff"), pose(last))
        yield from self.advice(self.suggestion).sprites if self.suggestion else ()
        if self.selected:
            if self.shows_fits.is_on and self.selected.number:
                yield from (
                    Sprite(marks.dot(faded(CHOSEN, 0.75)), pose(square)) for square in self._fits[self.selected]
                )
            yield Sprite(marks.frame(_CURSOR), pose(self.selected))
        if self.trial:
            yield from self._trial(self.trial)
        yield from (sprite for sprite in hands if self._carried and sprite.key == self._carried)
        if self._cursor is not None and self.can_act():
            yield Sprite(marks.brackets(KEYBOARD), pose(self._cursor), "cursor")

    def advice(self, suggestion: Suggestion) -> Advice:
        move = rules.parse_notation(suggestion.move, self.snapshot.view.size)
        pose = self.layout.pose(move.square)
        slots = sorted(slot for slot in self._fits if move.tile in turns(self.layout.tiles[slot]))
        tile = Sprite(art.tile(move.tile, False, self._style), pose._replace(opacity=0.75, scale=0.86))
        frames = [Sprite(marks.frame(ADVICE), place) for place in (pose, *map(self.layout.pose, slots[:1]))]
        return Advice([tile, *frames], (pose.x, pose.y + 0.55 * marks.CELL))

    def panel(self) -> Part:
        buttons = Row([Button(self.turn), Button(self.lay), Button(self.take_back)])
        return Column([buttons, Button(self.shows_fits), Button(self.shows_owners)], spacing=8)

    def prompt(self) -> str:
        state = self.snapshot.view
        if self.trial and self.uses_touch:
            return "Tap the tile to lay it. If its edges do not match, turn it or try another square."
        if self.trial:
            return "Right-click the tile to turn it, and click it to lay it."
        if state.neutrals[state.to_move]:
            where = "a square that shares no edge with the first tile" if any(state.board) else "any square"
            return f"Your neutral tile goes first. Click {where}."
        if self.selected:
            return "Click a square next to a laid tile, to try your tile there."
        return (
            f"Click or drag a tile in your hand, {self.layout.whereabouts(state.to_move)}. Edges that touch must match."
        )

    def point_of(self, x: float, y: float) -> Point:
        return self.layout.grid.point_of(x, y)

    def standing(self, seat: int) -> str:
        return count(sum(slot.seat == seat for slot in self._held), "tile")

    def is_drafting(self) -> bool:
        return bool(self.trial or (self.selected and self.selected.number))

    def grab(self, point: Point) -> bool:
        slot = self.layout.place_at(point)
        if not (self.can_act() and isinstance(slot, Slot) and self._can_be_carried(slot)):
            return False
        self._cursor, self._was_selected = None, slot == self.selected
        self.selected, self.trial, self._carried = slot, None, slot
        return True

    def drag(self, point: Point) -> None:
        self._carried_to = point

    def drop(self, point: Point) -> None:
        """A tile that is dropped where it fits in only one way is laid at once."""
        slot, place = self._carried, self.layout.place_at(point)
        self.let_go()
        if slot and place == slot and self._was_selected:
            self._take_back()
        elif slot and isinstance(place, int):
            self._choose(place)
            if self.trial and self.selected == slot:
                self.trial = self.trial._replace(entrance=Pose(*point))
                if self._fitting_turns(place) == [self.trial.move.tile]:
                    self._lay()

    def let_go(self) -> None:
        self._carried = self._carried_to = None

    def click(self, point: Point) -> None:
        self._cursor = None
        self._choose(self.layout.place_at(point))

    def right_click(self, point: Point, shift: bool) -> None:
        self._turn()

    def press_arrow(self, direction: Direction, shift: bool) -> None:
        playable = sorted(slot for slot, squares in self._fits.items() if squares)
        reachable: list[Place] = [*playable, *self.layout.grid.centres()]
        places = {place: self.layout.pose(place)[:2] for place in reachable}
        if self._cursor is not None and self._cursor in places:
            self._cursor = next_place(places, self._cursor, direction)
        elif self.selected:
            self._cursor = self._nearest_fit(self.selected)
        elif playable:
            self._cursor = playable[0]

    def press_enter(self) -> None:
        if self._cursor is None and self.trial:  # The tile was put there with the mouse.
            self._choose(self.trial.move.square)
            return
        if self._cursor is None:
            self.press_arrow((0, 0), False)
            return
        place = self._cursor
        self._choose(place)
        if self.selected and place == self.selected:
            self._cursor = self._nearest_fit(self.selected)

    def _choose(self, place: Place | None) -> None:
        if not self.can_act() or place is None:
            return
        if isinstance(place, Slot):
            self._choose_slot(place)
        elif self.trial and self.trial.move.square == place:
            self._lay()
        elif self.selected is None:
            self.complain("first click a tile in your hand")
        elif self.snapshot.view.board[place]:
            self.complain(rules.square_objection(self.snapshot.view, place) or "")
        else:
            tile = self.trial.move.tile if self.trial else self.layout.tiles[self.selected]
            if (advised := self._advised) and advised.square == place and advised.tile in turns(tile):
                tile = advised.tile
            elif self.shows_fits.is_on and tile not in (fitting := self._fitting_turns(place)):
                tile = next(iter(fitting), tile)
            entrance = self.layout.pose(self.trial.move.square if self.trial else self.selected)
            self.trial = Trial(Move(tile, place), entrance)
            if self.selected.number == 0 and len(turns(tile)) == 1:
                self._lay()

    def _fitting_turns(self, square: int) -> list[str]:
        moves = rules.placements(self.snapshot.view, [self.layout.tiles[self.selected]] if self.selected else [])
        return [move.tile for move in moves if move.square == square]

    def _can_be_carried(self, slot: Slot) -> bool:
        return bool(self._fits.get(slot)) and not (self.trial and slot == self.selected)

    def _choose_slot(self, slot: Slot) -> None:
        if slot == self.selected:
            self._take_back()
        elif slot.seat != self.snapshot.actor:
            self.complain(f"that is {ABOUT.seats[slot.seat]}’s hand")
        elif slot not in self._held:
            return
        elif slot not in self._fits:
            self.complain("the neutral tile must be laid first")
        elif not self._fits[slot]:
            self.complain("that tile fits nowhere this turn")
        else:
            self.selected, self.trial = slot, None

    def _turn(self) -> None:
        if self.trial:
            tile, square = self.trial.move
            self.trial = Trial(Move(turned(tile), square), self.layout.pose(square)._replace(angle=-90))
            self.complaint = ""

    def _lay(self) -> None:
        if self.trial and self.selected:
            text = self.trial.move.text(self.snapshot.view.size)
            try:
                rules.parse_move(self.snapshot.view, text)
            except IllegalMove as error:
                self.trial = self.trial._replace(was_refused=True)
                self.complain(f"it does not fit: {error}")
            else:
                self._played_from.add(self.selected)
                self.on_move(text)

    def _take_back(self) -> None:
        actor = self.snapshot.actor
        self.selected = Slot(actor, 0) if actor is not None and self.snapshot.view.neutrals[actor] else None
        self.trial, self.complaint = None, ""
        self.let_go()

    def _has_trial(self) -> bool:
        return self.trial is not None

    def _nearest_fit(self, slot: Slot) -> int:
        return min(self._fits[slot], key=lambda square: sum(map(abs, self.layout.grid.centre(square))), default=0)

    def _is_hidden(self, seat: int) -> bool:
        return UNKNOWN in self.snapshot.view.hands[seat]

    def _hand(self, seat: int) -> Iterator[Sprite]:
        slots = sorted(slot for slot in self._held if slot.seat == seat)
        if self._is_hidden(seat):
            yield from (Sprite(art.back(self._style.colours), self.layout.pose(slot)) for slot in slots)
            return
        for slot in slots:
            if not (self.trial and slot == self.selected):
                greyed = slot in self._fits and not self._fits[slot]
                pose = Pose(*self._carried_to) if self._carried_to and slot == self._carried else self.layout.pose(slot)
                follows = Follow.DRAG if self.can_act() and self._can_be_carried(slot) else None
                yield Sprite(art.tile(self.layout.tiles[slot], greyed, self._style), pose, slot, None, follows)

    def _owners(self) -> Iterator[Sprite]:
        """A hidden hand is taken to hold all that it began with, so that the marks tell nothing of it."""
        state, viewer = self.snapshot.view, self.snapshot.viewer
        hands = (self._first_hands[seat] if self._is_hidden(seat) else state.hands[seat] for seat in SEATS)
        state = state._replace(hands=tuple(hands))
        sides = ABOUT.seats if viewer not in SEATS else ("theirs", "mine") if viewer else ("mine", "theirs")
        for square in self._beside_tiles():
            takers = rules.takers(state, square)
            word = sides[takers[0]] if len(takers) == 1 else "both" if takers else "dead"
            yield Sprite(art.owner(self.reword(word), takers, self.theme, self._style), self.layout.pose(square))

    def _beside_tiles(self) -> Iterator[int]:
        board, size = self.snapshot.view.board, self.snapshot.view.size
        for square, tile in enumerate(board):
            if not tile and any(near is not None and board[near] for near in rules.neighbours(square, size)):
                yield square

    @property
    def _advised(self) -> Move | None:
        return rules.parse_notation(self.suggestion.move, self.snapshot.view.size) if self.suggestion else None

    def _trial(self, trial: Trial) -> Iterator[Sprite]:
        pose = self.layout.pose(trial.move.square)
        yield Sprite(art.tile(trial.move.tile, False, self._style), pose, ("trial", trial.move), trial.entrance)
        sides = rules.clashes(trial.move.tile, rules.demands(self.snapshot.view, trial.move.square))
        yield Sprite(marks.frame(FORBIDDEN if trial.was_refused and not sides else _CURSOR), pose)
        if trial.was_refused:
            yield from (Sprite(art.clash(), pose._replace(angle=90 * side)) for side in sides)


BOARD = QuadsBoard
