"""The server refuses a call with an HTTP status and a cause, and the client raises the same again."""

from http import HTTPStatus


class Refusal(Exception):
    def __init__(self, status: int, cause: str) -> None:
        super().__init__(status, cause)
        self.status, self.cause = status, cause

    def __str__(self) -> str:
        return self.cause

    @property
    def may_pass(self) -> bool:
        """Tells whether the same call could work a little later."""
        return self.status == HTTPStatus.TOO_MANY_REQUESTS or self.status >= HTTPStatus.INTERNAL_SERVER_ERROR
