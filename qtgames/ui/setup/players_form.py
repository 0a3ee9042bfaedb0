"""This form chooses who plays each seat, how long they may think, and where a friend finds the game."""

from functools import partial

from PySide6.QtCore import QSize
from PySide6.QtWidgets import QDoubleSpinBox, QLineEdit, QSizePolicy, QWidget

from qtgames import games
from qtgames.engine.about import About, possessive
from qtgames.engine.game import SEATS, Content
from qtgames.players.levels import DEFAULT_SECONDS
from qtgames.players.seating import FIRST_OPPONENT, FRIEND, LONGEST_PLAYER_NAME, PERSON, SECONDS_RANGE, Seating
from qtgames.ui.common import scorecards, settings
from qtgames.ui.common.widgets import (
    STRETCH,
    ElidedLabel,
    PictureBox,
    button,
    column,
    holder,
    label,
    portrait,
    row,
)
from qtgames.ui.setup.clock_form import ClockForm
from qtgames.ui.setup.host_form import HostForm
from qtgames.ui.setup.player_box import PlayerBox

_LEAST_TITLE, _WIDEST_TITLE, _BOLD_WIDENING = 52, 84, 1.25


def seconds_field(seconds: float) -> QDoubleSpinBox:
    field = QDoubleSpinBox(decimals=2, singleStep=0.5, suffix=" s")
    field.setRange(*SECONDS_RANGE)
    field.setAccessibleName("Time per move")
    field.setValue(seconds)
    return field


class SeatForm(QWidget):
    def __init__(self, about: About, seat: int, offers_friend: bool) -> None:
        super().__init__()
        self._game, self._seat = about.name, seat
        self.player = PlayerBox(about.name, offers_friend)
        self.player.setFixedWidth(180)
        self.name = QLineEdit(placeholderText="Name (optional)", maxLength=LONGEST_PLAYER_NAME)
        self.player.currentIndexChanged.connect(lambda: self.name.setVisible(self.is_person))
        self._title, self._emblem = ElidedLabel(role="strong"), PictureBox(size=QSize(28, 28))
        self._title.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)
        layout = row(self._emblem, self._title, self.player, self.name, STRETCH)
        layout.setStretchFactor(self.name, 1000)
        self.setLayout(layout)
        self.show_side(None)

    def show_side(self, content: Content | None) -> None:
        """A tile set may have names and emblems of its own. Both seats' titles are as wide, so the fields line up."""
        sides = games.rules(self._game).about_for(content).seats
        side, widest = sides[self._seat], max(map(self.fontMetrics().horizontalAdvance, sides))
        self._title.setText(side)
        self._title.setFixedWidth(min(max(round(_BOLD_WIDENING * widest), _LEAST_TITLE), _WIDEST_TITLE))
        self._emblem.show_picture(portrait(games.art(self._game, content).emblem(self._seat)))
        self.player.setAccessibleName(f"{possessive(side)} player")
        self.name.setAccessibleName(f"{possessive(side)} name")

    @property
    def is_person(self) -> bool:
        return self.player.player == PERSON

    def choose(self, player: str, name: str) -> None:
        self.player.choose(player)
        self.name.setText(name)


class PlayersForm(QWidget):
    def __init__(self, about: About, offers_friend: bool) -> None:
        super().__init__()
        self._game = game = about.name
        self._remembers_players = True
        self.seats = [SeatForm(about, seat, offers_friend) for seat in SEATS]
        self.seconds = seconds_field(settings.recall(f"{game}/seconds", DEFAULT_SECONDS))
        late = "that takes longer falls behind" if about.simultaneous else "thinks no longer than this"
        self._time_note = f"A program {late}."
        self._note = note = label(role="small", wrap=True)
        self._is_forfeiting = not about.simultaneous
        self._move_time = holder(column(row(label("Time per move"), STRETCH, self.seconds), note, spacing=1))
        self.clock, self.host = ClockForm(game), HostForm()
        heading = row(label("Players", "heading"), STRETCH, button("Swap seats", self._swap, "quiet"))
        self._suggested = scorecards.recall(game).suggestion
        self._standing = label(role="small", wrap=True)
        self._take_suggestion = button(f"Try {self._suggested}", self._choose_suggested, "choice")
        self._take_suggestion.setToolTip("The level that your results suggest")
        scorecard = row(self._standing, self._take_suggestion)
        scorecard.setStretch(0, 1)
        self._scorecard = holder(scorecard)
        self.setLayout(
            column(heading, *self.seats, self._scorecard, self.host, self._move_time, self.clock, spacing=10)
        )
        for seat, form in enumerate(self.seats):
            form.player.currentIndexChanged.connect(partial(self._take_choice, seat))
            player = settings.recall(f"{game}/player{seat}", FIRST_OPPONENT if seat else PERSON)
            form.choose(player, settings.recall(f"{game}/name{seat}", ""))
        if own := self._own_name_field():
            own.setText(settings.recall(settings.OWN_NAME, own.text()))
        self._refresh()

    def show_sides(self, content: Content | None) -> None:
        for form in self.seats:
            form.show_side(content)

    def seat_person_at(self, seat: int) -> None:
        if self.seats[1 - seat].is_person and not self.seats[seat].is_person:
            self._swap()

    def seat_level(self, level: str) -> None:
        """The person keeps their seat, if they have one."""
        own = int(self.seats[1].is_person and not self.seats[0].is_person)
        self.seats[own].player.choose(PERSON)
        self.seats[1 - own].player.choose(level)

    def seat_friend(self) -> None:
        """This seating is not remembered, or else the editor's Play this now would go on making invitations."""
        self.seat_level(FRIEND)
        self._remembers_players = False

    def list_programs(self) -> None:
        for form in self.seats:
            form.player.fill()

    def seating(self) -> Seating:
        players = tuple(form.player.player for form in self.seats)
        unnamed = [f"Player {seat + 1}" if players.count(PERSON) == 2 else "You" for seat in SEATS]
        if FRIEND in players:  # The server names those who give no name, by the seat that they have in each game.
            unnamed = ["" for _ in SEATS]
        names = [
            (form.name.text().strip() or unnamed[seat]) if form.is_person else form.player.player_name
            for seat, form in enumerate(self.seats)
        ]
        clock = self.clock.time_control() if PERSON in players else None
        return Seating(players, tuple(names), self.seconds.value(), clock=clock)

    def remember(self) -> None:
        self.clock.remember()
        self.host.remember()
        if own := self._own_name_field():
            settings.remember(settings.OWN_NAME, own.text().strip())
        settings.remember(f"{self._game}/seconds", self.seconds.value())
        for seat, form in enumerate(self.seats):
            if self._remembers_players:
                settings.remember(f"{self._game}/player{seat}", form.player.player)
            settings.remember(f"{self._game}/name{seat}", form.name.text())

    def _own_name_field(self) -> QLineEdit | None:
        """A person who is alone at the screen has the same name in every game."""
        players = self.seating().players
        return self.seats[players.index(PERSON)].name if players.count(PERSON) == 1 else None

    def _choose_suggested(self) -> None:
        for form in self.seats:
            if not form.is_person:
                form.choose(self._suggested, form.name.text())

    def _take_choice(self, seat: int, index: int) -> None:
        """A friend plays against the person here, so the other seat gives way to the choice just made."""
        players = self.seating().players
        if FRIEND in players and PERSON not in players:
            self.seats[1 - seat].player.choose(PERSON)
        if (own := self._own_name_field()) and not own.text():
            own.setText(settings.recall(settings.OWN_NAME, ""))
        self._refresh()

    def _refresh(self) -> None:
        players = self.seating().players
        opponent = None if FRIEND in players else self.seating().opponent
        self.host.setVisible(FRIEND in players)
        self._move_time.setVisible(FRIEND not in players)
        self.clock.setVisible(PERSON in players)
        self._scorecard.setVisible(opponent is not None)
        self._take_suggestion.setVisible(opponent != self._suggested)
        if opponent:
            advice = " It is the level to play next." if opponent == self._suggested else ""
            self._standing.setText(scorecards.in_words(self._game, opponent) + advice)
        may_forfeit = self._is_forfeiting and self.seating().bots
        self._note.setText("A bot forfeits after twice this and 2 s more." if may_forfeit else self._time_note)
        self.seconds.setEnabled(not all(form.is_person for form in self.seats))

    def _swap(self) -> None:
        entered = [(form.player.player, form.name.text()) for form in self.seats]
        for form, (player, name) in zip(self.seats, reversed(entered), strict=True):
            form.player.fill()
            form.choose(player, name)
