"""Why a request got no whole answer. A message names the host alone, as the rest may be secret."""

from __future__ import annotations

from msgspec import Struct

from gleanery.errors import GleaneryError


class Failure(Struct, frozen=True):
    """A few words to count by, a sentence with the remedy, and whether trying again may help."""

    reason: str
    message: str
    retry: bool = False


class FetchError(GleaneryError):
    """One request failed; others may still succeed."""

    def __init__(self, failure: Failure) -> None:
        super().__init__(failure.message)
        self.args = (failure,)  # For pickle.
        self.failure = failure

    def __str__(self) -> str:
        return self.failure.message


# Each reason, whether it is worth another try, and its message.
_KNOWN = {
    "bad address": (False, "Only whole http:// and https:// addresses can be fetched."),
    "bad request": (
        False,
        "The request to {host} cannot be sent. Check the headers and the login in the address.",
    ),
    "private address": (
        False,
        "{host} is on this machine or a private network, and was not private and named when the "
        "crawl was set up. To crawl it, give its address to `gleanery crawl` yourself.",
    ),
    "unknown host": (True, "No host is known as {host}. Check its spelling and your network."),
    "unreachable": (
        True,
        "Could not connect to {host} ({detail}). Check the address, and that the site is up.",
    ),
    "certificate": (
        False,
        "The certificate of {host} is not trusted ({detail}). If your organisation issued it, "
        "set SSL_CERT_FILE to the file of its authority.",
    ),
    "tls": (
        True,
        "No secure connection to {host} could be agreed ({detail}). Check that it serves https.",
    ),
    "proxy": (
        True,
        "The proxy did not pass on the request to {host} ({detail}). Check HTTP_PROXY, "
        "HTTPS_PROXY and NO_PROXY.",
    ),
    "timeout": (True, "{host} {detail}. Try again later, or with a lower --concurrency."),
    "connection lost": (True, "{host} closed the connection without answering. Try again later."),
    "cut short": (True, "The answer from {host} broke off before its end. Try again later."),
    "bad answer": (
        True,
        "The answer from {host} could not be read ({detail}). Check that it opens in a browser.",
    ),
    "too large": (
        False,
        "The answer from {host} is past the limit of {detail}. Ask the site for smaller pages.",
    ),
    "browser": (True, "Chromium could not show the page of {host} ({detail}). Try again later."),
    "list too long": (
        False,
        "The list at {host} was still growing after {detail}. Narrow it with the site's filters, "
        "or crawl the JSON address that it loads from.",
    ),
}


def failed(reason: str, host: str = "", detail: object = "") -> FetchError:
    """Return the error to raise for one of the known reasons."""
    retry, message = _KNOWN[reason]
    return FetchError(Failure(reason, message.format(host=host, detail=detail), retry))
