"""Invitations and tokens are random, and the server keeps only their hashes."""

import hashlib
import hmac
import secrets


def new_secret() -> str:
    return secrets.token_hex(16)


def new_table_id(prefix: str) -> str:
    """An id cannot be guessed either, since it is all that watching needs."""
    return prefix + secrets.token_hex(8)


def hashed(secret: str) -> str:
    """A secret has 128 random bits, so it needs no salt and no slow hash."""
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()


def matches(secret: str, stored_hash: str | None) -> bool:
    return stored_hash is not None and hmac.compare_digest(hashed(secret), stored_hash)
