"""A seat may offer a draw, or ask to take its last move back. One offer stands at a time."""

from enum import StrEnum
from typing import NamedTuple

from qtgames.session.seat_state import Action


class OfferKind(StrEnum):
    DRAW = "draw"
    TAKE_BACK = "take-back"

    @property
    def offering(self) -> Action:
        return Action.OFFER_DRAW if self is OfferKind.DRAW else Action.OFFER_TAKE_BACK

    @property
    def answering(self) -> Action:
        return Action.ANSWER_DRAW if self is OfferKind.DRAW else Action.ANSWER_TAKE_BACK


class Offer(NamedTuple):
    kind: OfferKind
    by: int

    def in_words(self, viewer: int, sides: tuple[str, str]) -> str:
        is_draw = self.kind is OfferKind.DRAW
        if viewer == self.by:
            return "You have offered a draw." if is_draw else "You have asked to take your move back."
        return f"{sides[self.by]} offers a draw." if is_draw else f"{sides[self.by]} asks to take a move back."
