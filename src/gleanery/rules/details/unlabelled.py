"""The values on detail pages that have no label: a title, a price, an author.

They are what changes from page to page in a place that stays the same.
"""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import accumulate, islice
from typing import NamedTuple

from msgspec.structs import replace
from selectolax.lexbor import LexborNode

from gleanery.pages.blocks import Line
from gleanery.pages.text import text_of
from gleanery.rules.apply import apply
from gleanery.rules.details.read import DetailPage
from gleanery.rules.learning.css import ClassKind, class_kind
from gleanery.rules.learning.selectors import children, selector_of, upwards
from gleanery.rules.rule import Column, Rule
from gleanery.values.patterns import PHONE, kind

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
_LEAST_MERIT = 1.2
_FEW_FACTS = 30
_SITE = re.compile(r"(?:https?://|www\.)\S+")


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
    return best and _without_badge(pages, best)


def _without_badge(pages: Sequence[DetailPage], heading: Found) -> Found:
    """Leave out of a title what many of them end in, such as "[Paperback]"."""
    nodes = filter(None, (page.page.tree.css_first(heading.column.selector) for page in pages))
    inner = [child for node in nodes if text_of(node) for child in children(node)[-1:]]
    badges = [child for child in inner if text_of(child) and _has_own_text(child.parent)]
    if len(badges) < 3 or 2 * len(set(map(text_of, badges))) > len(badges) + 2:
        return heading
    column = replace(heading.column, without=badges[0].tag or "")
    rows = (apply(Rule("html", (column,)), page.page) for page in pages)
    return Found(column, [row[0][0] if row else "" for row in rows])


def _has_own_text(node: LexborNode | None) -> bool:
    return bool(node and node.text(deep=False, strip=True))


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

        self._read_by = [
            list(accumulate(1 - line.linked for line in page.layout.lines)) for page in pages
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
        distances = sorted(self._distance(place) for place in found)
        distance = distances[len(distances) // 2]
        nearness = 1 / (1 + (distance / 15 if distance >= 0 else -distance / 3))
        echoed = sum(_squeezed(p.text) in self._summaries[p.page] for p in found) / len(found)
        page = self._pages[first.page]
        merit = 2 * nearness + echoed + 0.7 * is_named + 0.6 * bool(_type_of(found))
        merit -= 0.5 * (first.line in page.aside) + 0.5 * (min(map(len, texts)) > 100)
        merit -= 0.8 * (3 * len(texts) <= len(found) and not is_named)
        # The items of a list of links are other records. Those of a plain list are this one's facts.
        if page.layout.lines[first.line].linked > 0.5 or is_named:
            merit -= 0.3 * (namesakes > 3) * min(nth, 4) + 0.3 * (not echoed and not is_named)
        elif first.node.tag == "li" and namesakes <= _FEW_FACTS:
            merit += 0.4
        return merit * (0.5 + 0.5 * len(found) / count)

    def _distance(self, place: _Place) -> float:
        """Count the lines from the title, other than links, of which a menu has many."""
        read = self._read_by[place.page]
        return read[place.line] - read[self._titles[place.page]]


def _type_of(found: list[_Place]) -> str:
    """Return what most of the values are, if that is a price, a date, a phone or a web site."""
    kinds = Counter(
        "phone" if PHONE.fullmatch(text) else "website" if _SITE.fullmatch(text) else kind(text)
        for text in (place.text for place in found)
    )
    ((commonest, count),) = kinds.most_common(1)
    is_typed = commonest in ("price", "date", "phone", "website")
    return commonest if is_typed and 2 * count > len(found) else ""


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
    if word := _type_of(found) or _field_word(node):
        return word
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
