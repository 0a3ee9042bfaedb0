"""A game on a server is played on this screen, which adds the invitation, take-backs and who is connected."""

from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtGui import QAction, QGuiApplication, QKeySequence
from PySide6.QtWidgets import QApplication, QWidget

from qtgames import games
from qtgames.board.theme import Theme
from qtgames.engine.game import SEATS
from qtgames.files.problems import BadFile, sentence
from qtgames.players.seating import Seating
from qtgames.session.clocks import ClockReading
from qtgames.session.offers import OfferKind
from qtgames.session.seat_state import Action, GameInfo, SeatState
from qtgames.ui.common import dialogs
from qtgames.ui.common.actions import SEPARATOR, Menus, action, literal
from qtgames.ui.common.widgets import ElidedLabel, column, control, holder, label, row, set_role
from qtgames.ui.play.invitation_page import InvitationPage, Links
from qtgames.ui.play.screen import PlayScreen
from qtgames.web.presence import Presence


class RemoteScreen(PlayScreen):
    take_back_offered = Signal()
    take_back_answered = Signal(bool)
    other_game_wanted = Signal(str)

    def __init__(
        self, info: GameInfo, presence: Presence, state: SeatState, links: Links, theme: Theme, way_back: str
    ) -> None:
        self._presence, self._links, self._trouble, self._has_record = presence, links, "", False
        self._is_result_unseen = False
        seating = Seating(tuple(attendee.player for attendee in presence.attendees), presence.names)
        super().__init__(info, seating, state, theme, way_back, [seat for seat in SEATS if seat == presence.seat])
        self.whereabouts, self._offer = label(role="small", wrap=True), label(role="warning", wrap=True)
        self.seats.addWidget(self.whereabouts)
        answers = column(self._offer, row(control(self.accept, "primary"), control(self.decline)), spacing=3)
        self._panel.insertLayout(self._panel.indexOf(self.lists), answers)  # No other button moves to make room.
        self.invitation: InvitationPage | None = None
        if links.invitation and not presence.is_joined and not state.snapshot.result:
            self.invitation = InvitationPage(self.about.title, self._sides[1], links, way_back)
            self.invitation.board_wanted.connect(lambda: self._turn_to(self._board_page))
            self.invitation.back_wanted.connect(self.back_wanted)
            self._pages.addWidget(self.invitation)
            self._show_invitation()

    def show_state(self, state: SeatState) -> None:
        is_called = state.snapshot.actor is not None and self._state.snapshot.actor is None
        super().show_state(state)
        if is_called:
            QApplication.alert(self)

    def show_clocks(self, clocks: ClockReading | None) -> None:
        """A screen that is cut off cannot know whether the server's clocks still run."""
        super().show_clocks(None if self._trouble else clocks)

    def show_presence(self, presence: Presence) -> None:
        has_just_joined, self._presence = presence.is_joined and not self._presence.is_joined, presence
        for seat, (seat_row, attendee) in enumerate(zip(self.seat_rows, presence.attendees, strict=True)):
            name = attendee.name if attendee.has_joined else ""
            seat_row.name.setText(f"{name} (you)" if seat == presence.seat else name)
        if has_just_joined:
            self._turn_to(self._board_page)
            QApplication.alert(self)
        self._show_connections()

    def show_online(self, is_online: bool) -> None:
        departure = self._presence.departure(self._state.snapshot.result is not None)
        self._trouble = "" if is_online else departure or "The connection is lost. Reconnecting…"
        for seat_row in () if is_online else self.seat_rows:
            seat_row.clock.stop()
        self._show_connections()

    def show_refusal(self, cause: str) -> None:
        self._trouble = "Disconnected."
        self._show_connections()
        dialogs.show_message(self, "The server has closed the connection", sentence(cause))

    def show_server_failure(self, error: BadFile) -> None:
        advice = "Your moves are kept. Leave the game, and open it again under Continue."
        dialogs.show_message(self, "The server has stopped", f"{dialogs.describe(error)}\n\n{advice}")

    def show_result_unseen(self, is_unseen: bool) -> None:
        self._is_result_unseen = is_unseen
        self._show_connections()

    def offer_record(self) -> None:
        """The server has given the record, so the game can be reviewed and saved."""
        self._has_record = True
        self._enable_actions()

    def escape(self) -> bool:
        """The invitation lies over the board, and Esc puts it away."""
        was_covered = self._is_covered
        self._turn_to(self._board_page)
        return was_covered

    def over_strip(self, board: QWidget) -> QWidget:
        if not self._links.is_hosted_here:
            return board
        return holder(column(board, row(ElidedLabel(self._links.hosting_note, "small"), margin=4), spacing=0))

    def menus(self) -> Menus:
        if self._is_covered:
            return {}
        turns = [*self.turn_controls.entries, SEPARATOR] if self._has_turn_controls else []
        offers = [
            self.take_back,
            self.offer_draw,
            self.accept,
            self.decline,
            self.resign,
            self.rematch,
            self.another_game,
        ]
        return {**super().menus(), "&Game": [*turns, self.review, *offers, SEPARATOR, self.invite, self._copy_link]}

    def _make_actions(self, way_back: str) -> None:
        super()._make_actions(way_back)
        self.take_back = action(self, "Ask to &undo", self.take_back_offered.emit, QKeySequence.StandardKey.Undo)
        self.take_back.setToolTip("Ask to take your last move back")
        self.accept = action(self, "", lambda: self._answer(accepts=True))
        self.decline = action(self, "D&ecline", lambda: self._answer(accepts=False))
        self.invite = action(self, "&Invitation", self._show_invitation)
        self.invite.setToolTip("Show the link for your friend")
        self.another_game = action(self, "Another &game", self._choose_another_game)
        self.another_game.setToolTip("Offer a different game, with no new link")
        self.review.setToolTip("Look back through the game, once it is over")
        watching = self._links.watching
        self._copy_link = action(
            self, "Copy a link for &watching", lambda: QGuiApplication.clipboard().setText(watching)
        )

    def _aids(self) -> list[QAction]:
        return [self.invite, self.take_back, self.another_game, self.review]

    def _page_for_play(self) -> QWidget:
        return self.invitation if self.invitation and self._may_invite and self._is_covered else self._board_page

    def _enable_actions(self) -> None:
        state, presence = self._state, self._presence
        is_playing = bool(self._own_seats) and not state.snapshot.result
        self.invite.setVisible(self._may_invite)
        self.take_back.setVisible(is_playing and not self._may_invite)
        self.take_back.setEnabled(Action.OFFER_TAKE_BACK in state.actions)
        offer = next((kind for kind in OfferKind if kind.answering in state.actions), None)
        self.accept.setText(f"Acce&pt the {offer or OfferKind.DRAW}")
        self._offer.setText(offer.put_by(presence.names[1 - presence.seat]) if offer else "")
        for each in (self._offer, self.accept, self.decline):
            each.setVisible(offer is not None)
        for each in (self.review, self.save_as):
            each.setEnabled(self._has_record)
        self._enable_rematch()
        super()._enable_actions()

    def _status(self, state: SeatState) -> str:
        return super()._status(self._presence.with_absence(state))

    def _enable_rematch(self) -> None:
        presence = self._presence
        offer = f"Pl&ay {literal(presence.other_title)}" if presence.other_game else "Rem&atch"
        self.rematch.setText("Go to the rem&atch" if presence.rematch_id else offer)
        self.rematch.setToolTip("The same two players, with the seats swapped")
        may_ask = bool(self._own_seats) and presence.is_joined and not (self._trouble or presence.rematch_id)
        self.rematch.setEnabled(bool(presence.rematch_id) or (may_ask and not presence.has_asked_for_rematch))
        self.another_game.setVisible(may_ask and self._state.snapshot.result is not None)

    def _choose_another_game(self) -> None:
        others = (game for game in games.NAMES if game != (self._presence.other_game or self.game))
        choices = {games.about(game).title: partial(self.other_game_wanted.emit, game) for game in others}
        question = "What will you two play next? The seats are swapped, and no new link is needed."
        dialogs.offer(self, "Another game", question, choices, "Cancel")

    def _put_offer(self) -> None:
        """An offer may come in the middle of a gesture, and may lapse, so it has buttons in place of a dialog."""

    @property
    def _may_invite(self) -> bool:
        return self.invitation is not None and not (self._presence.is_joined or self._state.snapshot.result)

    def _show_invitation(self) -> None:
        if self.invitation:
            self.invitation.copy.setText("Copy")
            self._turn_to(self.invitation)

    def _answer(self, accepts: bool) -> None:
        (self.draw_answered if Action.ANSWER_DRAW in self._state.actions else self.take_back_answered).emit(accepts)

    def _show_connections(self) -> None:
        presence = self._presence
        unseen = " They have not seen the result, so the game stays under Continue." * self._is_result_unseen
        self.whereabouts.setText(self._trouble or presence.whereabouts(self.about.seats) + unseen)
        set_role(self.whereabouts, "small-warning" if self._trouble or not presence.is_all_here else "small")
        self._standing = "" if presence.rematch_id else presence.rematch_news
        self._enable_actions()
        self._show_message()
