"""The Quads editor's side panel holds the board's size, the colours and the counts of edges."""

from functools import partial

from PySide6.QtCore import QRegularExpression, Qt
from PySide6.QtGui import QRegularExpressionValidator
from PySide6.QtWidgets import QGridLayout, QLayout, QWidget

from qtgames.engine.game import SEATS
from qtgames.files.problems import count
from qtgames.games.quads import ABOUT
from qtgames.games.quads.content.reader import SIZES
from qtgames.games.quads.content.tiles import EDGE_NAMES, Colours
from qtgames.ui.common.widgets import STRETCH, column, label, row
from qtgames_designer.editing.fields import ColourField, NumberField, TextField, form
from qtgames_designer.quads.sheet import Sheet

BRUSH_NAMES = {"L": "Light", "D": "Dark", "P": "Along", "X": "Into"}


class Panel(QWidget):
    def __init__(self, sheet: Sheet, titles: QLayout, buttons: QLayout) -> None:
        super().__init__()
        self._sheet, self._document = sheet, sheet.document
        self.board_size = NumberField("Board size", SIZES[0], SIZES[-1], 0, self._resize)
        self.squares = label(role="muted")
        self.edges = TextField("Edges", self._type_edges)
        self.edges.setValidator(QRegularExpressionValidator(QRegularExpression("[LDPXldpx]{4}"), self))
        self.edges.setPlaceholderText("Select a tile")
        letters = label("From the top: L light, D dark, P along, X into", "small")
        self.colours = {name: ColourField(name.capitalize(), partial(self._recolour, name)) for name in Colours._fields}
        self.counts = {(seat, letter): label() for seat in SEATS for letter in EDGE_NAMES}
        self.lookalikes = label(role="muted", wrap=True)
        table = QGridLayout()
        table.setVerticalSpacing(2)
        for place, (letter, name) in enumerate(BRUSH_NAMES.items(), start=1):
            table.addWidget(label(name, "muted"), 0, place, Qt.AlignmentFlag.AlignRight)
            for seat in SEATS:
                table.addWidget(self.counts[seat, letter], 1 + seat, place, Qt.AlignmentFlag.AlignRight)
        for seat in SEATS:
            table.addWidget(label(f"{ABOUT.seats[seat]}’s", "muted"), 1 + seat, 0)
        fields = form(("Board size", row(self.board_size, self.squares, STRETCH)), ("Tile’s edges", self.edges))
        colours = (label("Colours", "strong"), row(*self.colours.values(), spacing=4))
        counts = (label("Edges in each hand", "strong"), table)
        self.setLayout(
            column(
                titles,
                fields,
                letters,
                *colours,
                *counts,
                label("Mirror a hand", "strong"),
                buttons,
                self.lookalikes,
                STRETCH,
                spacing=6,
            )
        )
        self._document.changed.connect(self._refresh)
        self._refresh()

    def _refresh(self) -> None:
        draft, current = self._document.draft, self._sheet.current
        self.board_size.show_value(draft.size)
        self.squares.setText(f"{draft.size**2} squares")
        self.edges.setEnabled(current is not None)
        self.edges.show_value("" if current is None else draft.items[current].edges)
        for name, colour in draft.colours._asdict().items():
            self.colours[name].show_value(colour)
        for (seat, letter), cell in self.counts.items():
            cell.setText(str(draft.edge_counts(seat)[letter]))
        alike = count(sum(map(len, draft.lookalikes())), "tile")
        self.lookalikes.setText(
            f"{alike} have a twin: those with the same number on them are the same when turned."
            if draft.lookalikes()
            else "No two tiles are the same when turned."
        )

    def _resize(self, size: float) -> None:
        self._document.apply("resize the board", self._document.draft.with_header(size=int(size)), run="size")

    def _recolour(self, name: str, colour: str) -> None:
        draft = self._document.draft
        given = draft.header.get("colours")
        colours = (given if isinstance(given, dict) else {}) | draft.colours._asdict() | {name: colour}
        self._document.apply("change a colour", draft.with_header(colours=colours))

    def _type_edges(self, text: str) -> None:
        draft, key = self._document.draft, self._sheet.current
        if key is not None and self.edges.hasAcceptableInput():
            self._document.apply("paint", draft.changed({key: draft.items[key]._replace(edges=text.upper())}))
            self.edges.selectAll()
