"""Start URLs as people type them, and a name for their collection."""

from __future__ import annotations

import re
from urllib.parse import unquote

from gleanery.errors import UsageError
from gleanery.fetch.guard import endpoint
from gleanery.pages.urls import origin, resolve
from gleanery.rules.placeholders import clock, names_in, unknown_filters

_BARE_HOST = re.compile(r"(localhost|[\w-]+(\.[\w-]+)+)(?P<port>:\d+)?([/?#]|$)")
_PLACEHOLDER = re.compile(r'\{(?:page|(?:today|now)(?:\s*[+-][^{}|"]*)?)(?:\|[^{}"]*)?\}')
_ESCAPED = re.compile(r"%7B(?:page|today(?:[+-]\d+d)?)%7D")
_STAND_IN = "gleanery-placeholder"
_GENERIC_WORDS = re.compile(r"www|index|default|s?html?|php|aspx?|jsp|do|\d+")


def checked_url(text: str) -> str:
    """Return a typed URL in full. With no scheme it is https, or http if it has a port."""
    text = text.strip()
    if bare := _BARE_HOST.match(text):
        text = f"{'http' if bare['port'] else 'https'}://{text}"
    # A browser's bar escapes the braces of a placeholder, and so would `resolve`.
    text = checked_placeholders(_ESCAPED.sub(lambda found: unquote(found[0]), text))
    placeholders = _PLACEHOLDER.findall(text)
    plain = _PLACEHOLDER.sub(_STAND_IN, text)
    if not (url := resolve(plain, plain)) or _STAND_IN in origin(url):
        raise UsageError("crawl.not_a_url", text=text.rpartition("@")[2])
    return (
        re.sub(_STAND_IN, lambda _: placeholders.pop(0), url, count=len(placeholders))
        if placeholders
        else url
    )


def checked_placeholders(text: str) -> str:
    """Refuse a misspelt placeholder, which would be sent to the site as it stands."""
    for placeholder in _PLACEHOLDER.findall(text):
        name = names_in(placeholder)[0]
        if unknown_filters(placeholder) or not (name == "page" or clock(name)):
            raise UsageError("requests.bad_placeholder", text=placeholder)
    return text


def name_for(url: str) -> str:
    """Return a name that is easy to type and to use in SQL, such as `example_loads`."""
    labels = endpoint(url).host.split(".")
    path = unquote(url.split("/", 3)[3].partition("?")[0].partition("#")[0])
    path = _PLACEHOLDER.sub("", path)
    words = re.findall(r"[^\W_]+", f"{' '.join(labels[:-1] or labels)} {path}".lower())
    telling = [word for word in words if not _GENERIC_WORDS.fullmatch(word)]
    return "_".join(telling[:4])[:40] or "records"
