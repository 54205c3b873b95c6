"""Frames that may hold the list which a page itself lacks, and pages that only pass one on."""

from __future__ import annotations

import re

from selectolax.lexbor import LexborNode

from gleanery.pages.page import Page
from gleanery.pages.text import visible_text
from gleanery.pages.urls import comparable, is_url, site_of

_FURNITURE = re.compile(
    r"(?<![a-z])(?:ads?|advert|banner|head(?:er)?|foot(?:er)?|top|bottom|left|menu|nav|login|weather)"
    r"(?![a-z])"
)
_REFRESH = re.compile(r"""\s*\d\s*[;,]\s*(?:url\s*=\s*)?['"]?([^'"]+)""", re.IGNORECASE)
_LEAST_PIXELS = 100
_LONGEST_LABEL = 24


def list_frames(page: Page) -> list[str]:
    """Return the URLs of the page's visible frames on its own site, the likeliest first.

    Where a page refreshes to within seconds counts as one.
    """
    found: dict[str, bool] = {}
    for frame in page.tree.css("iframe, frame"):
        source = frame.attrs.get("src") or frame.attrs.get("data-src")
        url = page.resolve(source) if source else None
        if url and _is_visible(frame) and _is_other_page_of_site(url, page.url):
            hints = f"{source} {frame.attrs.get('name')} {frame.id}".lower()
            found.setdefault(url, bool(_FURNITURE.search(hints)))
    for meta in page.tree.css("meta[http-equiv=refresh i]"):
        target = _REFRESH.match(meta.attrs.get("content") or "")
        if target and (url := page.resolve(target[1])) and _is_other_page_of_site(url, page.url):
            found.setdefault(url, False)
    return sorted(found, key=found.__getitem__)


def is_only_a_menu(page: Page) -> bool:
    """Tell whether all that could pass for a list is short links, as around a frame."""
    labels = [link.text(strip=True) for link in page.tree.css("a")]
    if not labels or any(len(label.encode()) > _LONGEST_LABEL for label in labels):
        return False
    unlinked = len("".join(visible_text(page).split())) - sum(map(len, labels))
    return unlinked < _LONGEST_LABEL and all(
        item.css_first("a") or not item.text(strip=True) for item in page.tree.css("li, td")
    )


def _is_visible(frame: LexborNode) -> bool:
    if "display:none" in (frame.attrs.get("style") or "").replace(" ", ""):
        return False
    sizes = (frame.attrs.get("width") or "", frame.attrs.get("height") or "")
    # A frame of no height is often grown by a script, so only both sizes together rule one out.
    return not all(size.isdecimal() and int(size) < _LEAST_PIXELS for size in sizes)


def _is_other_page_of_site(url: str, page_url: str) -> bool:
    if not is_url(page_url) or comparable(url) == comparable(page_url):
        return False
    host, own = site_of(url), site_of(page_url)
    return host == own or host.endswith(f".{own}")
