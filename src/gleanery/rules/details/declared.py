"""What a page declares for machines: JSON-LD, microdata and Open Graph."""

from __future__ import annotations

import html
import re
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from selectolax.lexbor import LexborNode

from gleanery.pages.embedded_json import decode
from gleanery.pages.page import Page
from gleanery.pages.text import text_of
from gleanery.rules.learning.selectors import upwards
from gleanery.strings import collapse_spaces

_ABOUT_THE_SITE = re.compile(
    r"(?:Web(?:Site|Page)|Breadcrumb\w*|\w*List\w*|ImageObject|WP\w+|Site\w+)$"
)
_PUBLISHERS = ("Organization", "NewsMediaOrganization", "Corporation", "Person")
# These hold other things, whose properties are not this one's.
_OTHERS = re.compile(
    r"reviews?|comments?|is\w+(?:To|For|Of)|publisher|logo|potentialAction|mainEntityOfPage"
    r"|breadcrumbs?|itemListElement|video|sameAs|url|@.*|articleBody|thumbnail\w*|shipping\w*"
    r"|hasMerchantReturnPolicy|seller|(?:best|worst)Rating|interaction\w+"
)
_OPEN_GRAPH = re.compile(r"(?:og|product|article|book|music|video|place|business):(.+)")
_OPEN_GRAPH_NAMES = {
    "title": "name",
    "price:amount": "price",
    "price:currency": "priceCurrency",
    "published_time": "datePublished",
    "modified_time": "dateModified",
}
_OPEN_GRAPH_UNUSED = re.compile(
    r"url|type|site_name|locale.*|publisher|(?:image|video):.*|video|tag"
)
_VOCABULARY = re.compile(r"https?://schema\.org/")
_DEEPEST, _MOST_PROPERTIES = 4, 300


def declared(page: Page) -> dict[str, str]:
    """Return the properties of the page's main thing, under their names at schema.org."""
    found: dict[str, str] = {}
    nodes = page.tree.css('script[type*="ld+json"], [itemprop], meta[property]')
    for name, text in (*_json_ld(nodes), *_microdata(nodes), *_open_graph(nodes)):
        if (text := _VOCABULARY.sub("", collapse_spaces(text))) and name[:1].isalpha():
            found.setdefault("name" if name == "headline" else name, text)
    if re.fullmatch(r"\d+(?:\.\d)?", price := found.get("price", "")):
        # As a JSON number, 41.30 has lost a digit that the page shows.
        shown = f"{float(price):.2f}"
        found["price"] = shown if "." in price or shown in page.text else price
    return found


def _json_ld(nodes: list[LexborNode]) -> Iterator[tuple[str, str]]:
    things: list[dict[str, Any]] = []
    for node in nodes:
        if node.tag == "script":
            with suppress(ValueError, RecursionError):
                things += _things(decode(node.text().strip()))
    things = [thing for thing in things if not _ABOUT_THE_SITE.match(_type_of(thing))]
    own = [thing for thing in things if _type_of(thing) not in _PUBLISHERS]
    for thing in (own or things)[:1]:
        yield from _properties(thing, "", 0)


def _things(data: Any) -> Iterator[dict[str, Any]]:
    for each in data if isinstance(data, list) else [data]:
        if isinstance(each, dict):
            inner = each.get("@graph") or each.get("mainEntity")
            yield from _things(inner) if inner else [each]


def _type_of(thing: dict[str, Any]) -> str:
    kind = thing.get("@type")
    return str(kind[0] if isinstance(kind, list) and kind else kind)


def _properties(thing: dict[str, Any], owner: str, depth: int) -> Iterator[tuple[str, str]]:
    """Of several offers or variants, the first stands for all."""
    inner = []
    for key, value in thing.items():
        values = value if isinstance(value, list) else [value]
        if _OTHERS.fullmatch(key) or not values:
            continue
        name = owner if owner and key in ("name", "value") else key
        if not isinstance(values[0], dict):
            texts = [str(each) for each in values[: 1 if key == "image" else None] if each]
            yield name, html.unescape(", ".join(texts))
        elif key == "additionalProperty":
            named = (each for each in values if isinstance(each, dict))
            yield from ((str(each.get("name")), str(each.get("value") or "")) for each in named)
        elif key == "image":
            yield name, str(values[0].get("url") or "")
        elif depth < _DEEPEST:
            if len(values) > 1 and key not in ("offers", "hasVariant"):
                names = (each.get("name") for each in values if isinstance(each, dict))
                yield name, ", ".join(filter(lambda each: isinstance(each, str), names))  # type: ignore[arg-type]
            inner.append((values[0], name))
    for value, name in inner:
        yield from _properties(value, "" if name in ("offers", "hasVariant") else name, depth + 1)


def _microdata(nodes: list[LexborNode]) -> Iterator[tuple[str, str]]:
    for node in nodes[:_MOST_PROPERTIES]:
        attributes = node.attributes
        name = (attributes.get("itemprop") or "").partition(" ")[0]
        if not name or "itemscope" in attributes or _OTHERS.fullmatch(name):
            continue
        scopes = [each.attributes for each in upwards(node.parent) if "itemscope" in each.attrs]
        owners = [scope.get("itemprop") or "" for scope in scopes]
        types = [(scope.get("itemtype") or "").rpartition("/")[2] for scope in scopes[:1]]
        if any(map(_OTHERS.fullmatch, owners)) or any(map(_ABOUT_THE_SITE.match, types)):
            continue
        if name in ("name", "value") and owners and owners[0] not in ("", "offers", "mainEntity"):
            name = owners[0]
        given = (attributes.get(key) for key in ("content", "datetime", "src"))
        link = attributes.get("href") if node.tag == "link" else ""
        yield name, next(filter(None, given), "") or link or text_of(node)


def _open_graph(nodes: list[LexborNode]) -> Iterator[tuple[str, str]]:
    for node in nodes:
        found = _OPEN_GRAPH.fullmatch(node.attrs.get("property") or "")
        if found and not _OPEN_GRAPH_UNUSED.fullmatch(found[1]):
            name = _OPEN_GRAPH_NAMES.get(found[1], found[1].rpartition(":")[2])
            yield name, node.attrs.get("content") or ""
