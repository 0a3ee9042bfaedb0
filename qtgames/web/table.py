"""A table is a game on a server: a session, and who may sit at each of its seats."""

from collections.abc import Callable
from dataclasses import asdict, dataclass, replace
from datetime import datetime
from functools import partial
from http import HTTPStatus
from random import SystemRandom

from qtgames import games
from qtgames.engine.game import ONLOOKER, SEATS, IllegalMove, Json, unless_standard_start
from qtgames.engine.result import RESIGNED, Result
from qtgames.files.user_text import one_line
from qtgames.players.seating import LONGEST_PLAYER_NAME, PERSON, Seating, TimeControl
from qtgames.records.content import load_content
from qtgames.records.history import History
from qtgames.records.library import PLAYED_AT
from qtgames.records.record import Record
from qtgames.session.hints import Hints
from qtgames.session.session import NotAllowed, Session
from qtgames.web import tokens
from qtgames.web.level_pool import LevelPool, PooledLevel
from qtgames.web.pooled_hints import PooledHints
from qtgames.web.refusal import Refusal


@dataclass
class Seat:
    player: str
    name: str = ""
    invite_hash: str | None = None
    token_hash: str | None = None
    wants_rematch: bool = False

    @property
    def is_taken(self) -> bool:
        return self.player != PERSON or self.token_hash is not None


class Table:
    def __init__(self, table_id: str, history: History, state: Json, pool: LevelPool, now: Callable[[], float]) -> None:
        """`state` is from `to_json`, or from `first_state` for a new table."""
        self.id, self.history = table_id, history
        self.seats = [Seat(**seat) for seat in state["seats"]]
        self.rematch_id: str | None = state.get("rematch")
        self.other_game: str | None = state.get("other_game")
        """The rematch that has been asked for is at this game, if it is not at the table's own."""
        self._ended_at: str | None = state.get("ended_at")
        if (result := state.get("result")) and not history.result:
            history.declare(Result(**result))
        players = tuple(seat.player for seat in self.seats)
        seating = Seating(players, self._names, clock=TimeControl.from_json(state["clock"]))
        levels = [None if player == PERSON else PooledLevel(pool, player) for player in players]
        hints = Hints(history, partial(PooledHints, pool)) if any(levels) else None  # Never against a person.
        self.session = Session(
            Record(history), seating, is_apart=True, new_player=levels.__getitem__, now=now, hints=hints
        )
        if turn := state.get("turn"):
            self.session.restore_turn(turn)
        if not self.session.people:
            self.session.pacing.want_to_continue(*SEATS)
        self._take_seats()

    @staticmethod
    def first_state(seats: list[Seat], clock: TimeControl | None) -> Json:
        return {"seats": [dict(vars(seat)) for seat in seats], "clock": clock and clock._asdict()}

    def to_json(self) -> Json:
        result = self.history.result
        if result and not self._ended_at:
            self._ended_at = datetime.now().astimezone().isoformat(timespec="seconds")
        ending = {"result": result and asdict(result), "ended_at": self._ended_at, "rematch": self.rematch_id}
        ending |= {"other_game": self.other_game} if self.other_game else {}
        turn = {"turn": self.session.unfinished_turn()}
        return self.first_state(self.seats, self.session.seating.clock) | ending | turn

    @property
    def is_joined(self) -> bool:
        return all(seat.is_taken for seat in self.seats)

    def join(self, invite: str, name: str, own_token: str | None) -> tuple[int, str]:
        """Returns the seat and its token. Raises Refusal.

        A caller that brings its own token may ask again, so an answer that is lost on the way does not lose the seat.
        """
        for number, seat in enumerate(self.seats):
            if tokens.matches(invite, seat.invite_hash):
                if own_token and tokens.matches(own_token, seat.token_hash):
                    return number, own_token
                if seat.is_taken:
                    raise Refusal(HTTPStatus.FORBIDDEN, "this invitation has already been used")
                if own_token and tokens.matches(own_token, self.seats[1 - number].token_hash):
                    raise Refusal(HTTPStatus.BAD_REQUEST, "token: the other seat has this one")
                token = own_token or tokens.new_secret()
                seat.token_hash, seat.name = tokens.hashed(token), one_line(name)[:LONGEST_PLAYER_NAME]
                self._take_seats()
                return number, token
        raise Refusal(HTTPStatus.FORBIDDEN, "this is not an invitation to this table")

    def seat_of(self, token: str | None) -> int:
        """With no token, the caller is an ONLOOKER. Raises Refusal."""
        if token is None:
            return ONLOOKER
        for number, seat in enumerate(self.seats):
            if tokens.matches(token, seat.token_hash):
                return number
        raise Refusal(HTTPStatus.FORBIDDEN, "this is not a token for this table")

    def move(self, seat: int, frame: int, move: str, then_continue: bool = False) -> bool:
        """Tells whether the move is new. The same move at the same frame again changes nothing. Raises Refusal."""
        if self._has_played(seat, frame, move):
            return False
        try:
            self.session.submit(seat, frame, move, then_continue)
        except NotAllowed as error:
            raise Refusal(HTTPStatus.CONFLICT, str(error)) from error
        except IllegalMove as error:
            raise Refusal(HTTPStatus.UNPROCESSABLE_ENTITY, str(error)) from error
        return True

    def resign(self, seat: int) -> None:
        """Raises Refusal."""
        self.session.resign(seat)
        if self.history.result != Result(1 - seat, RESIGNED):
            raise Refusal(HTTPStatus.CONFLICT, "the game is over")

    def want_rematch(self, seat: int, game: str | None = None) -> None:
        """To ask for a different game is a new offer, so nobody is given one that they did not choose."""
        if self.history.result is None or not self.is_joined or self.is_rematch_due or self.rematch_id:
            return
        if (other_game := None if game == self.history.game.about.name else game) != self.other_game:
            self.other_game, self.seats[1 - seat].wants_rematch = other_game, False
        self.seats[seat].wants_rematch = True

    @property
    def is_rematch_due(self) -> bool:
        wants = [seat.wants_rematch for seat in self.seats if seat.player == PERSON]
        return self.rematch_id is None and bool(wants) and all(wants)

    def rematch(self) -> tuple[History, Json]:
        """Returns the start of the next game. The seats are swapped, and each person keeps their token."""
        game, setup = self.history.game, self.history.setup
        options, content = setup.options, setup.content
        if self.other_game:
            game, options, content = (
                games.rules(self.other_game),
                {},
                unless_standard_start(load_content(self.other_game)),
            )
        seats = [replace(seat, invite_hash=None, wants_rematch=False) for seat in reversed(self.seats)]
        history = History(game, game.deal(options, content, SystemRandom()))
        return history, self.first_state(seats, self.session.seating.clock)

    def record(self) -> Json:
        """Raises Refusal."""
        if not self.history.result:
            raise Refusal(HTTPStatus.CONFLICT, "the game is not over, and its record would give secrets away")
        return Record(self.history, self._names, {PLAYED_AT: self._ended_at}).to_json()

    @property
    def _names(self) -> tuple[str, ...]:
        return tuple(
            seat.name or (f"Player {number + 1}" if seat.player == PERSON else seat.player.capitalize())
            for number, seat in enumerate(self.seats)
        )

    def _take_seats(self) -> None:
        session = self.session
        session.seating, session.record.players = session.seating._replace(names=self._names), self._names
        session.present = set(session.people) if self.is_joined else set()
        session.advance()

    def _has_played(self, seat: int, frame: int, move: str) -> bool:
        history, game = self.history, self.history.game
        if not 0 <= frame <= history.last.number:
            return False
        state = history.frame(frame).state
        if seat not in (actors := game.actors(state)):
            return False
        is_past = frame < history.last.number
        played = history.moves[frame][actors.index(seat)] if is_past else self.session.given_move(seat)
        try:
            return played is not None and played == game.read_move(state, seat, move)
        except IllegalMove:
            return False
