"""Start URLs as people type them, and a name for their collection."""

from __future__ import annotations

import re
from urllib.parse import unquote

from gleanery.errors import UsageError
from gleanery.fetch.guard import endpoint
from gleanery.pages.urls import resolve

_BARE_HOST = re.compile(r"(localhost|[\w-]+(\.[\w-]+)+)(?P<port>:\d+)?([/?#]|$)")
_GENERIC_WORDS = re.compile(r"www|index|default|s?html?|php|aspx?|jsp|do|\d+")


def checked_url(text: str) -> str:
    """Return a typed URL in full. With no scheme it is https, or http if it has a port."""
    text = text.strip()
    if bare := _BARE_HOST.match(text):
        text = f"{'http' if bare['port'] else 'https'}://{text}"
    if not (url := resolve(text, text)):
        raise UsageError("crawl.not_a_url", text=text.rpartition("@")[2])
    return url


def name_for(url: str) -> str:
    """Return a name that is easy to type and to use in SQL, such as `example_loads`."""
    labels = endpoint(url).host.split(".")
    path = unquote(url.split("/", 3)[3].partition("?")[0].partition("#")[0])
    words = re.findall(r"[^\W_]+", f"{' '.join(labels[:-1] or labels)} {path}".lower())
    telling = [word for word in words if not _GENERIC_WORDS.fullmatch(word)]
    return "_".join(telling[:4])[:40] or "records"
