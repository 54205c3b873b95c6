"""A page's outgoing links, each with its anchor text and context."""

from __future__ import annotations

import re
from collections.abc import Iterator

from msgspec import Struct

from gleanery.pages.main_content import Anchor, Content
from gleanery.pages.page import Page
from gleanery.pages.text import text_of
from gleanery.pages.urls import comparable

_LABEL_LENGTH = 200
_REFRESH = re.compile(r"""\s*[\d.]+\s*[;,]\s*(?:url\s*=\s*)?["']?([^"']+)""", re.IGNORECASE)


class Link(Struct, frozen=True, array_like=True):
    """A URL that a page links to."""

    url: str
    text: str
    before: str = ""
    after: str = ""
    in_content: bool = False
    """False for a link in a menu or a footer."""


def links(page: Page, content: Content) -> list[Link]:
    """Return each other page that this one leads to, once: the content's links, then the rest."""
    found: dict[str, Link] = {}
    hrefs: set[str] = set()
    for in_content, anchors in ((True, content.anchors), (False, _others(page, hrefs))):
        for anchor in anchors:
            hrefs.add(anchor.href)
            if not (url := page.resolve(anchor.href)):
                continue
            url, key, text = url.partition("#")[0], comparable(url), anchor.text[:_LABEL_LENGTH]
            known = found.get(key)
            # "More" and a headline often lead to one page; the longer label says more.
            if known is None or (in_content == known.in_content and len(text) > len(known.text)):
                found[key] = Link(url, text, anchor.before, anchor.after, in_content)
    found.pop(comparable(page.url), None)
    return list(found.values())


def _others(page: Page, known: set[str]) -> Iterator[Anchor]:
    """Yield menu and picture links, frames, and the target of a refresh."""
    for node in page.tree.css("a[href], area[href], frame[src], iframe[src]"):
        attrs = node.attrs
        href = attrs.get("href") or attrs.get("src")
        if href and href not in known:
            text = text_of(node) or attrs.get("title") or attrs.get("alt")
            if not text and (picture := node.css_first("img[alt]")):
                text = picture.attrs.get("alt")
            yield Anchor(href, text or "")
    for node in page.tree.css('meta[http-equiv="refresh" i]'):
        if target := _REFRESH.match(node.attrs.get("content") or ""):
            yield Anchor(target[1].strip(), "")
