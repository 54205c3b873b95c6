"""Joining URLs as a browser does, and telling when two of them mean one page."""

from __future__ import annotations

import re
from functools import lru_cache
from urllib.parse import quote

import ada_url

_WEB_SCHEMES = ("http://", "https://")
_QUERY_SAFE = "!$%&()*+,-./:;=?@[\\]^_`{|}~"

# Parameters that name the visitor or the campaign, never the page.
_NOISE = (
    r"utm_[a-z]+|jsessionid|phpsessid|aspsessionid[a-z]*|cfid|cftoken"
    r"|oscsid|zenid|gclid|fbclid|msclkid|mc_eid|spm|_ga"
)
# These as often name a lecture, a shop or a section, so they count only with a long random token.
_SESSION = r"session_?id|sessid"
_TRACKING_PARAMETER = re.compile(
    rf"(?:{_NOISE})=|(?:{_SESSION})=[^&]{{16,}}$|sid=(?:[0-9a-f]{{24,}}$|SECRET_)", re.IGNORECASE
)
_TRACKING_BY_NAME = re.compile(rf"(?:{_SESSION})=|{_TRACKING_PARAMETER.pattern}", re.IGNORECASE)
_SESSION_IN_PATH = re.compile(r";jsessionid=[^/?#;]*|/\([A-Z]\([a-z0-9]{24}\)\)", re.IGNORECASE)
_MAY_HAVE_TRACKING = re.compile(rf"[?&;(](?i:(?:{_NOISE}|{_SESSION}|sid)=|[a-z]\()")


def resolve(base: str, href: str, encoding: str = "utf-8") -> str | None:
    """Return the http(s) URL that a link leads to, or None when it leads to no web page."""
    if not href.isascii() and "?" in href and not encoding.startswith("utf"):
        # Browsers write the query, and only the query, in the encoding of the page.
        path, _, rest = href.partition("?")
        query, mark, fragment = rest.partition("#")
        query = quote(query, _QUERY_SAFE, encoding, "xmlcharrefreplace")
        href = f"{path}?{query}{mark}{fragment}"
    try:
        url: str = ada_url.join_url(base, href)
    except ValueError:
        return None
    return url if url.startswith(_WEB_SCHEMES) else None


def origin(url: str) -> str:
    """Return the scheme, host and port of a URL that `resolve` gave."""
    scheme, _, authority, *_ = url.split("/", 3)
    return f"{scheme}//{authority.rpartition('@')[2]}"


def referer_for(url: str, page: str) -> str:
    """Return the Referer of a link on `page`, by browsers' default policy; "" for none."""
    if not page or (page.startswith("https:") and not url.startswith("https:")):
        return ""
    own = origin(page)
    return f"{own}/{page.split('/', 3)[3].partition('#')[0] if own == origin(url) else ''}"


def is_url(text: str) -> bool:
    """Whether a text, such as a cell, starts as an absolute http(s) URL does."""
    return text[:8].lower().startswith(_WEB_SCHEMES)


def site_of(url: str) -> str:
    """Return one name for a site with or without `www.`, over http or https; "" for no URL."""
    return _site(origin(url)) if is_url(url) else ""


@lru_cache(maxsize=4096)
def _site(origin: str) -> str:
    try:
        host: str = ada_url.URL(origin).host
    except ValueError:
        return ""
    return host.removeprefix("www.").removesuffix(":80").removesuffix(":443")


def may_have_tracking(text: str) -> bool:
    """Whether `strip_tracking` may have work to do anywhere in a text."""
    return _MAY_HAVE_TRACKING.search(text) is not None


def strip_tracking(text: str, *, by_name: bool = False) -> str:
    """Drop session ids and tracking parameters from a URL; leave other text alone.

    `by_name` drops a session id whatever its value, as release 0.1.0 did.
    """
    if not text.startswith(_WEB_SCHEMES) or not may_have_tracking(text):
        return text
    rest, mark, fragment = text.partition("#")
    path, _, query = rest.partition("?")
    tracking = _TRACKING_BY_NAME if by_name else _TRACKING_PARAMETER
    kept = "&".join(part for part in query.split("&") if not tracking.match(part))
    return _SESSION_IN_PATH.sub("", path) + ("?" if kept else "") + kept + mark + fragment


def comparable(url: str) -> str:
    """Return one spelling per page. It is for comparing: a link is fetched as written."""
    path, _, query = strip_tracking(url).partition("#")[0].partition("?")
    if not query:
        return path
    # The sort is stable and by name alone, because the order of a repeated name can matter.
    parts = sorted(filter(None, query.split("&")), key=lambda part: part.partition("=")[0])
    return f"{path}?{'&'.join(parts)}"
