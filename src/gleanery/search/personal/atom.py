"""A feed as an Atom document (RFC 4287)."""

from __future__ import annotations

import re
import time
from datetime import UTC, datetime
from urllib.parse import quote
from uuid import NAMESPACE_URL, uuid5
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from gleanery.search.results import Feed, FeedItem
from gleanery.search.summary import headline, link

_NOT_XML = re.compile("[\0-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_LONGEST_CELL = 1000


def atom(feed: Feed, workspace: str) -> str:
    """Write a feed. `workspace` names where it is from, so that entries' ids are unique."""
    root = Element("feed", xmlns="http://www.w3.org/2005/Atom")
    _add(root, "id", _urn(f"{workspace}/{quote(feed.user)}"))
    _add(root, "title", f"gleanery: new for {feed.user}")
    _add(root, "updated", _time(max((i.hit.seen_at for i in feed.items), default=time.time())))
    _add(SubElement(root, "author"), "name", "gleanery")
    for item in feed.items:
        _entry(SubElement(root, "entry"), item, workspace)
    indent(root)
    return f'<?xml version="1.0" encoding="utf-8"?>\n{tostring(root, encoding="unicode")}'


def _entry(entry: Element, item: FeedItem, workspace: str) -> None:
    hit = item.hit
    # A change gets an id of its own, since most readers never show an entry twice.
    _add(entry, "id", _urn(f"{workspace}/{hit.id}/{hit.seen_at}"))
    _add(entry, "title", headline(hit))
    _add(entry, "updated", _time(hit.seen_at))
    if url := link(hit):
        SubElement(entry, "link", href=_NOT_XML.sub("", url))
    for label in (hit.collection, item.change):
        SubElement(entry, "category", term=label)
    cells = (f"{name}: {text[:_LONGEST_CELL]}" for name, text in hit.fields.items() if text)
    _add(entry, "content", "\n".join(cells))


def _add(parent: Element, tag: str, text: str) -> None:
    SubElement(parent, tag).text = _NOT_XML.sub("", text)


def _urn(name: str) -> str:
    return uuid5(NAMESPACE_URL, name).urn


def _time(seconds: float) -> str:
    return datetime.fromtimestamp(seconds, UTC).isoformat(timespec="seconds")
