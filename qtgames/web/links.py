"""A link leads to a table's page. An invitation's code is in the fragment, which a browser sends to no server."""

import re
from typing import NamedTuple

CHANNEL = 1
"""This is the version of the private channel at `Link.socket`. channel.js has the same number."""
TABLE_ID = "[a-z0-9]{1,64}"
_LINK = re.compile(rf"((?i:https?)://[^\s?#]+/)tables/({TABLE_ID})/?(?:\?[^\s#]*)?(?:#invite=([\w-]+))?", re.ASCII)


class Link(NamedTuple):
    server: str
    """This is the site's address, which ends in a slash."""
    table: str
    invite: str | None = None

    @classmethod
    def parse(cls, text: str) -> "Link":
        """Forgives the brackets, quotes and full stop that a message may put round it. Raises ValueError."""
        if not (found := _LINK.fullmatch(text.strip().strip("<>()\"'“”.,"))):
            raise ValueError("this is not a link to a game; one looks like http://HOST/tables/ID#invite=CODE")
        return cls(*found.groups())

    def __str__(self) -> str:
        return f"{self.server}tables/{self.table}" + (f"#invite={self.invite}" if self.invite else "")

    def api(self, call: str = "") -> str:
        return f"{self.server}api/tables/{self.table}{call and '/'}{call}"

    @property
    def socket(self) -> str:
        return f"{self.server}tables/{self.table}/socket"


def is_link(text: str) -> bool:
    return text.strip().lower().startswith(("http://", "https://"))


def site_address(text: str) -> str:
    """Returns a typed address as links begin with it. With no scheme it is https. Raises ValueError."""
    address = text.strip() if is_link(text) else f"https://{text.strip()}"
    if not re.fullmatch(r"(?i:https?)://[\w.:\[\]-]+(/[^\s?#]*)?", address):
        raise ValueError("this is not a server’s address; one looks like https://games.example.org")
    return address.rstrip("/") + "/"
