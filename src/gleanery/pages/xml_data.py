"""XML documents and feeds as plain data, so that they are read as JSON is."""

from __future__ import annotations

import re
from collections import Counter
from html import unescape
from typing import TYPE_CHECKING, Any

from gleanery.pages.urls import is_url

if TYPE_CHECKING:
    from lxml.etree import _Element as Element

FEED_ITEMS = "feed_items"
"""The key of a feed's entries in its data."""

_PROLOG = re.compile(
    r"[\s\ufeff]*(?P<declared><\?xml\s[^>]*>)?(?:\s*(?:<\?.*?\?>|<!--.*?-->|<!DOCTYPE[^\[>]*(?:\[.*?\]\s*)?>))*+"
    r"\s*<(?:[\w.-]+:)?(?P<root>[\w.-]+)",
    re.DOTALL,
)
_FEED_ROOTS = ("rss", "feed", "RDF")
# Feeds are often written with HTML's entities and bare ampersands, which XML forbids.
_ENTITY = re.compile(
    r"<!\[CDATA\[.*?(?:\]\]>|\Z)|&(?!(?:amp|lt|gt|quot|apos|#\d+|#x[\da-fA-F]+);)(?:\w+;)?",
    re.DOTALL,
)
# RSS, Atom and Dublin Core have several names for one thing.
_FEED_NAMES = {
    "pubDate": "published",
    "date": "published",
    "creator": "author",
    "description": "summary",
    "encoded": "content",
    "guid": "id",
    "subject": "category",
}


def is_xml(text: str, media: str = "") -> bool:
    """Whether a document is XML data. XHTML is not, nor is HTML that is merely served as XML."""
    found = _PROLOG.match(text)
    if not found or found["root"].lower() in ("html", "head", "body", "table", "tr", "div", "ul"):
        return False
    return bool(found["declared"]) or found["root"] in _FEED_ROOTS or media.endswith("xml")


def xml_data(text: str, records: list[str] | None = None) -> dict[str, Any]:
    """Return what the root element holds. Repeated elements become arrays.

    `records` is a path that is an array even when it has one element or none.
    """
    from lxml import etree

    parser = etree.XMLParser(
        recover=True,
        resolve_entities=False,
        remove_comments=True,
        remove_pis=True,
        encoding="utf-8",
    )
    mended = _ENTITY.sub(_escaped, text[text.index("<") :])
    root = etree.fromstring(mended.encode("utf-8", "replace"), parser)
    if root is None:
        return {}
    if _name(root) in _FEED_ROOTS and (feed := _feed(root)) is not None:
        return feed
    data = _value(root)
    data = data if isinstance(data, dict) else {"text": data}
    _make_array(data, records or _lone_record(root))
    return data


def _escaped(found: re.Match[str]) -> str:
    return found[0] if found[0][0] == "<" else "".join(f"&#{ord(c)};" for c in unescape(found[0]))


def _name(named: Element | str) -> str:
    tag = named if isinstance(named, str) else str(named.tag)
    return tag.rpartition("}")[2].rpartition(":")[2]


def _children(element: Element) -> list[Element]:
    return [child for child in element if isinstance(child.tag, str)]


def _text(element: Element) -> str:
    return "".join(map(str, element.itertext())).strip()


def _value(element: Element) -> Any:
    children = _children(element)
    attributes = {_name(str(name)): str(value) for name, value in element.attrib.items()}
    is_mixed = (element.text or "").strip() or any((c.tail or "").strip() for c in children)
    if is_mixed or not children:
        text = _text(element)
        if text and attributes.keys() <= {"type", "lang", "space", "name"}:
            return text
        return (attributes | {"text": text} if text else attributes) or ""
    found: dict[str, list[Any]] = {}
    for child in children:
        # Solr and others write <str name="title">, where the name is what tells fields apart.
        is_field = child.get("name") and len(child.attrib) == 1 and not len(child) and child.text
        found.setdefault((is_field and child.get("name")) or _name(child), []).append(_value(child))
    return attributes | {name: one[0] if len(one) == 1 else one for name, one in found.items()}


def _lone_record(root: Element) -> list[str]:
    """Return the path to the element with the most fields, if no element with fields repeats."""
    paths = []
    for element in root.iterdescendants("{*}*"):
        if (fields := len({child.tag for child in element}) + len(element.attrib)) > 1:
            steps = [_name(each) for each in (element, *element.iterancestors())]
            paths.append((fields, tuple(steps[-2::-1])))
    repeats = Counter(path for _, path in paths)
    return list(max(paths)[1]) if paths and max(repeats.values()) == 1 else []


def _make_array(data: dict[str, Any], path: list[str]) -> None:
    for step in path[:-1]:
        if not data.get(step):
            data[step] = {}
        data = data[step]
        if not isinstance(data, dict):
            return
    if path and not isinstance(held := data.get(path[-1]), list):
        if held:
            data[path[-1]] = [held]
        elif path[-1] in data or len(path) > 1 or data.keys().isdisjoint(("error", "errors")):
            data[path[-1]] = []


def _feed(root: Element) -> dict[str, Any] | None:
    channel = next((child for child in root if _name(child) == "channel"), root)
    items = [c for box in {root, channel} for c in box if _name(c) in ("item", "entry")]
    if _name(root) == "feed" and not items and "Atom" not in str(root.tag):
        return None  # Product feeds use the word for a root of their own.
    links = {c.get("rel"): c.get("href") for c in channel if _name(c) == "link"}
    feed: dict[str, Any] = {FEED_ITEMS: [_entry(item) for item in items]}
    if total := channel.findtext("{*}totalResults"):  # OpenSearch
        feed["total"] = total.strip()
    # RFC 5005 has both paged and archived feeds.
    if older := links.get("next") or links.get("prev-archive"):
        feed["next_url"] = older
    return feed


def _entry(item: Element) -> dict[str, Any]:
    found: dict[str, list[Any]] = {}
    for child in _children(item):
        name = _FEED_NAMES.get(_name(child), _name(child))
        value = child.get("href") or child.get("url") or child.get("term")
        if name == "link" and (rel := child.get("rel", "alternate")) != "alternate":
            name = f"{_name(rel.rpartition('/')[2])}_link"
        elif child.get("url"):
            name = f"{name}_link"
        elif name == "author" and len(child):
            value = child.findtext("{*}name")
        elif name in ("title", "id", "summary") or child.get("type") in ("html", "xhtml"):
            value = _text(child)
            value = unescape(value) if child.get("type") == "html" and "<" not in value else value
        found.setdefault(name, []).append(value or _value(child))
    if "link" not in found and is_url(permalink := found.get("id", [""])[0]):
        found["link"] = [permalink]
    return {
        name: values[0] if len(values) == 1 or name.endswith("link") else values
        for name, values in found.items()
    }
