"""The values on detail pages that have no label: a title, a price, an author.

They are what changes from page to page in a place that stays the same.
"""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from selectolax.lexbor import LexborNode

from gleanery.pages.blocks import Line
from gleanery.pages.text import text_of
from gleanery.rules.details.read import DetailPage
from gleanery.rules.learning.css import ClassKind, class_kind
from gleanery.rules.learning.selectors import selector_of, upwards
from gleanery.rules.rule import Column
from gleanery.values.patterns import kind

UNNAMED = "field"

_FIELD_NAME = re.compile(
    r"price|author|date|time|source|brand|sku|rating|location|address|company|salary|status|phone"
    r"|stock|availability|category|summary|subtitle"
)
_WORD = re.compile(r"[A-Z]?[a-z]{3,}")
_PLAIN_WORDS = re.compile(
    r"text|txt|value|content|info|item|box|main|wrap\w*|container|inner|row|details?|data|link|list"
    r"|body|section|header|page|span|cell|module|field|label|title|name"
)
_HEADINGS_TRIED = 20
_LONGEST_VALUE = 200
_MOST_LINES = 600
"""Learning reads only this far into a page, so that a huge table costs no more."""
_PATH_STEPS = 4
_PLACES_TRIED = 40
_LEAST_MERIT = 1.0


class Found(NamedTuple):
    column: Column
    values: list[str]
    """One for each page."""


class _Place(NamedTuple):
    page: int
    line: int
    node: LexborNode
    text: str


def title(pages: Sequence[DetailPage]) -> Found | None:
    """Return the heading that differs between pages, and that the page's `<title>` has if any."""
    best, most = None, 0.0
    owns = [_squeezed(_read(page, "title")) for page in pages]
    for node in islice(_headings(pages[0], owns[0]), _HEADINGS_TRIED):
        selector = selector_of(pages[0].page, node)
        values = [_read(page, selector) for page in pages]
        filled = [value for value in values if 0 < len(value) < 2 * _LONGEST_VALUE]
        if 2 * len(filled) <= len(pages) or (len(pages) > 1 and len(set(filled)) == 1):
            continue
        said = zip(map(_squeezed, values), owns, strict=True)
        echoed = sum(0.5 + len(value) / len(own) for value, own in said if value and value in own)
        merit = (len(set(filled)) + echoed) / len(pages) + 1.1 * (node.tag == "h1")
        if merit > most:
            best, most = Found(Column("title", selector), values), merit
    return best


def _headings(page: DetailPage, own: str) -> Iterator[LexborNode]:
    """Yield the top headings, and the elements that say what the `<title>` does."""
    for line in page.layout.lines[:_MOST_LINES]:
        is_top = line.block.tag in ("h1", "h2")
        if is_top:
            yield line.block.node
        for node, text in _elements(line):
            said = _squeezed(text)
            if len(said) > 3 and said in own and (is_top or 3 * len(said) > len(own)):
                yield node


def unlabelled(
    pages: Sequence[DetailPage], taken: Sequence[set[int]], heading: Found | None
) -> Iterator[Found]:
    """Yield the values outside the `taken` lines of each page, the most telling first."""
    places: dict[object, list[_Place]] = defaultdict(list)
    counts: Counter[object] = Counter()
    for number, page in enumerate(pages):
        seen: Counter[object] = Counter()
        for at, line in enumerate(page.layout.lines[:_MOST_LINES]):
            for node, text in () if at in taken[number] else _elements(line):
                seen[path := _path(node)] += 1
                places[path, seen[path]].append(_Place(number, at, node, text))
        counts |= seen
    judge = _Judge(pages, heading)
    merits = [(judge.merit(found, counts[key[0]], key[1]), found) for key, found in places.items()]  # type: ignore[index]
    merits.sort(key=lambda pair: -pair[0])
    for merit, found in merits[:_PLACES_TRIED]:
        if merit < _LEAST_MERIT:
            break
        selector = _selector(pages, found)
        values = [_read(page, selector) for page in pages]
        if 2 * sum(values[place.page] == place.text for place in found) > len(found):
            yield Found(Column(_name(found), selector), values)


class _Judge:
    def __init__(self, pages: Sequence[DetailPage], heading: Found | None) -> None:
        self._pages = pages
        self._summaries = [_summary(page) for page in pages]
        titles = heading.values if heading else [""] * len(pages)
        self._titles = [
            next((at for at, line in enumerate(page.layout.lines) if text and text in line.text), 0)
            for page, text in zip(pages, titles, strict=True)
        ]

    def merit(self, found: list[_Place], namesakes: int, nth: int) -> float:
        """A record's own values are near its title, are named or typed, and are in its summary."""
        count, first = len(self._pages), found[0]
        is_named = bool(_field_word(first.node))
        texts = {place.text for place in found}
        if count == 1:
            return _LEAST_MERIT * (is_named and namesakes == 1)
        if len(texts) == 1 or (2 * len(found) < count and namesakes > 1):
            return 0
        distances = sorted(place.line - self._titles[place.page] for place in found)
        distance = distances[len(distances) // 2]
        nearness = 1 / (1 + (distance / 20 if distance >= 0 else -distance / 4))
        echoed = sum(_squeezed(p.text) in self._summaries[p.page] for p in found) / len(found)
        is_typed = 2 * sum(kind(place.text) in _TYPED for place in found) > len(found)
        merit = 2 * nearness + echoed + 0.7 * is_named + 0.4 * is_typed
        merit -= 0.5 * (first.line in self._pages[first.page].aside)
        merit -= 0.8 * (3 * len(texts) <= len(found) and not is_named)
        merit -= 0.3 * (namesakes > 3) * min(nth, 4) + 0.5 * (min(map(len, texts)) > 100)
        return merit * (0.5 + 0.5 * len(found) / count)


_TYPED = ("price", "date", "phone")


def _elements(line: Line) -> Iterator[tuple[LexborNode, str]]:
    """Yield the elements that hold a line's text directly, each with all its text."""
    if len(line.text) > _LONGEST_VALUE:
        return
    for node in {style.node.mem_id: style.node for style in line.styles}.values():
        text = text_of(node)
        if 0 < len(text) <= _LONGEST_VALUE and any(map(str.isalnum, text)):
            yield node, text


def _path(node: LexborNode) -> tuple[str, ...]:
    around = list(upwards(node))
    named = [step for each in around[1:] if (step := _step(each)) != each.tag]
    return _step(node), around[1].tag or "" if around[1:] else "", *named[: _PATH_STEPS - 2]


def _step(node: LexborNode) -> str:
    names = f"{node.attrs.get('class') or ''} {node.id or ''}".split()
    lasting = [name for name in names if class_kind(name) <= ClassKind.STYLING]
    return ".".join([node.tag or "", *lasting[:1]])


def _selector(pages: Sequence[DetailPage], found: list[_Place]) -> str:
    """Return the selector, of those that the pages suggest, that is right on most of them."""
    offered = dict.fromkeys(selector_of(pages[place.page].page, place.node) for place in found[:3])
    return max(offered, key=lambda one: sum(_read(pages[p.page], one) == p.text for p in found))


def _name(found: list[_Place]) -> str:
    node = found[0].node
    if word := _field_word(node):
        return word
    (commonest, _), *_ = Counter(kind(place.text) for place in found).most_common()
    if commonest in _TYPED:
        return commonest
    for each in list(upwards(node))[:3]:
        for name in f"{each.attrs.get('class') or ''} {each.id or ''}".split():
            words = [word.lower() for word in _WORD.findall(name)]
            telling = [word for word in words if not _PLAIN_WORDS.fullmatch(word)]
            if telling and class_kind(name) == ClassKind.SEMANTIC:
                return "_".join(telling[-2:])
    return UNNAMED


def _field_word(node: LexborNode) -> str:
    names = (f"{each.attrs.get('class')} {each.id}" for each in (node, node.parent or node))
    return next((found[0] for name in names if (found := _FIELD_NAME.search(name.lower()))), "")


def _summary(page: DetailPage) -> str:
    metas = page.page.tree.css('meta[name="description" i], meta[name="keywords" i]')
    said = [_read(page, "title"), *(meta.attrs.get("content") or "" for meta in metas)]
    return _squeezed(" ".join(said))


def _read(page: DetailPage, selector: str) -> str:
    return next(filter(None, map(text_of, page.page.tree.css(selector))), "")


def _squeezed(text: str) -> str:
    return "".join(filter(str.isalnum, text)).casefold()
