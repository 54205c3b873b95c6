"""Frames that may hold the list which a page itself lacks."""

from __future__ import annotations

import re

from selectolax.lexbor import LexborNode

from gleanery.pages.addresses import comparable, origin
from gleanery.pages.page import Page

_FURNITURE = re.compile(
    r"(?<![a-z])(?:ads?|advert|banner|head(?:er)?|foot(?:er)?|top|bottom|left|menu|nav|login|weather)"
    r"(?![a-z])"
)
_LEAST_PIXELS = 100


def list_frames(page: Page) -> list[str]:
    """Return the addresses of the page's visible frames on its own site, the likeliest first."""
    found: dict[str, bool] = {}
    for frame in page.tree.css("iframe, frame"):
        source = frame.attrs.get("src") or frame.attrs.get("data-src")
        url = page.resolve(source) if source else None
        if url and _is_visible(frame) and _is_other_page_of_site(url, page.url):
            hints = f"{source} {frame.attrs.get('name')} {frame.id}".lower()
            found.setdefault(url, bool(_FURNITURE.search(hints)))
    return sorted(found, key=found.__getitem__)


def _is_visible(frame: LexborNode) -> bool:
    if "display:none" in (frame.attrs.get("style") or "").replace(" ", ""):
        return False
    sizes = (frame.attrs.get("width") or "", frame.attrs.get("height") or "")
    # A frame of no height is often grown by a script, so only both sizes together rule one out.
    return not all(size.isdecimal() and int(size) < _LEAST_PIXELS for size in sizes)


def _is_other_page_of_site(url: str, page_url: str) -> bool:
    if not page_url.startswith("http") or comparable(url) == comparable(page_url):
        return False
    host, own = (origin(each).partition("//")[2].removeprefix("www.") for each in (url, page_url))
    return host == own or host.endswith(f".{own}")
