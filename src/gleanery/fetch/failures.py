"""Why a request failed. A message names the host alone, as the rest of a URL may be secret."""

from __future__ import annotations

from msgspec import Struct

from gleanery.errors import GleaneryError
from gleanery.messages import Message


class Failure(Struct, frozen=True):
    """A short key to count by, a message with the remedy, and whether a retry may help."""

    reason: str
    message: str
    retry: bool = False
    status: int = 0
    """The HTTP status, if that is what failed."""
    traceback: str = ""
    """Of an unexpected error. It travels with the result, so the coordinator logs a node's too."""


class FetchError(GleaneryError):
    """One request failed; others may still succeed."""

    def __init__(self, failure: Failure) -> None:
        super().__init__(failure.message)
        self.args = (failure,)  # For pickle.
        self.failure = failure

    def __str__(self) -> str:
        return self.message


# Each reason, whether it is worth a retry, and its message.
_KNOWN = {
    "bad URL": (False, "fetch.bad_url"),
    "bad request": (False, "fetch.bad_request"),
    "private address": (False, "fetch.private_address"),
    "unknown host": (True, "fetch.unknown_host"),
    "unreachable": (True, "fetch.unreachable"),
    "certificate": (False, "fetch.certificate"),
    "tls": (True, "fetch.tls"),
    "proxy": (True, "fetch.proxy"),
    "timeout": (True, "fetch.timeout"),
    "connection lost": (True, "fetch.connection_lost"),
    "cut short": (True, "fetch.cut_short"),
    "bad answer": (True, "fetch.bad_response"),
    "too large": (False, "fetch.too_large"),
    "browser": (True, "fetch.browser"),
    "list too long": (False, "fetch.list_too_long"),
}


def failed(reason: str, host: str = "", detail: object = "") -> FetchError:
    """Return the error to raise for one of the known reasons."""
    retry, code = _KNOWN[reason]
    return FetchError(Failure(reason, Message(code, host=host, detail=detail), retry))
