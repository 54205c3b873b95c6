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
from gleanery.values.patterns import DATE, PHONE, kind

UNNAMED = "field"
KINDS = ("price", "date", "phone", "website")

_FIELD_NAME = re.compile(
    r"price|author|date|time|source|brand|sku|rating|location|address|company|salary|status|phone"
    r"|stock|availability|category|summary|subtitle"
)
_WORD = re.compile(r"[A-Z]?[a-z]{3,}|^to$")
_PLAIN_WORDS = re.compile(
    r"text|txt|value|content|info|item|box|main|wrap\w*|container|inner|row|details?|data|link|list"
    r"|body|section|header|page|span|cell|module|field|label|title|name|none"
)
_HEADINGS_TRIED = 20
_LONGEST_VALUE = 200
_MOST_LINES = 600
"""Learning reads only this far into a page, so that a huge table costs no more."""
_PATH_STEPS = 4
_PLACES_TRIED = 40
_LEAST_MERIT = 1.2
_FEW_FACTS = 30
_WORDY = 4
_AROUND_A_DATE = 30
"""With more bytes than this beside its date, a text only mentions one."""
_LINES_UNDER_A_HEADING = 4
_STRIKING = ("del", "s", "strike")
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
    is_part: bool = False
    """It is one of its element's lines."""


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
        echoed = sum(_echo(value, own) for value, own in said) / len(pages)
        merit = len(set(filled)) / len(pages) * (1 + echoed) + 1.1 * (node.tag == "h1")
        if merit > most:
            best, most = Found(Column("title", selector), values), merit
    return best and _without_badge(pages, best)


def _echo(heading: str, own: str) -> float:
    """Score a heading by how much of the page's `<title>` says at least its first half."""
    if not heading or heading[: max(4, len(heading) // 2)] not in own:
        return 0
    return 0.5 + min(1, len(heading) / len(own))


def _without_badge(pages: Sequence[DetailPage], heading: Found) -> Found:
    """Leave out of a title what many of them end in, such as "[Paperback]"."""
    nodes = filter(None, (page.page.tree.css_first(heading.column.selector) for page in pages))
    badges = [found for found in map(_badge, nodes) if found]
    if len(badges) < 3 or 2 * len({text for _, text in badges}) > len(badges) + 2:
        return heading
    column = replace(heading.column, without=heading.column.selector + badges[0][0])
    values = _values(pages, column)
    # What tells one title from another is no badge.
    return Found(column, values) if len(set(values)) == len(set(heading.values)) else heading


def _badge(node: LexborNode) -> tuple[str, str] | None:
    """Return the path to the element that follows a heading's own words, and its text."""
    path = ""
    while inner := children(node):
        path += f" > {inner[-1].tag}"
        if node.text(deep=False, strip=True):
            is_last = text_of(inner[-1]) and text_of(node).endswith(text_of(inner[-1]))
            return (path, text_of(inner[-1])) if is_last else None
        node = inner[-1]
    return None


def _headings(page: DetailPage, own: str) -> Iterator[LexborNode]:
    """Yield the top headings, and the elements that say what the `<title>` does."""
    for line in page.layout.lines[:_MOST_LINES]:
        top = next((b for b in islice(line.block.upwards(), 3) if b.tag in ("h1", "h2")), None)
        if is_top := top is not None:
            yield top.node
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
        for at in range(min(len(page.layout.lines), _MOST_LINES)):
            for place in _places(page, number, at, is_taken=at in taken[number]):
                seen[path := (_path(place.node), place.is_part)] += 1
                places[path, seen[path]].append(place)
        counts |= seen
    judge = _Judge(pages, heading)
    merits = [(judge.merit(found, counts[key[0]], key[1]), found) for key, found in places.items()]  # type: ignore[index]
    merits.sort(key=lambda pair: -pair[0])
    for merit, found in merits[:_PLACES_TRIED]:
        if merit < _LEAST_MERIT:
            break
        column, values = _column(pages, found)
        checked = [place for place in found if not _is_struck(place.node)] or found
        if 2 * sum(values[place.page] == place.text for place in checked) > len(checked):
            is_below = found[0].line - 1 in pages[found[0].page].labelled.sections
            name = _name(found, judge.heading_of(found), is_below=is_below)
            yield Found(replace(column, name=name), values)


def _places(page: DetailPage, number: int, at: int, *, is_taken: bool) -> Iterator[_Place]:
    """Yield a line's values. One that a label accounts for may still have a price in its words."""
    line = page.layout.lines[at]
    if is_taken:
        if len(line.runs) > 1 and len(line.text.split()) > _WORDY:
            for node, text in islice(_elements(line), 1):
                if line.text.startswith(text) and " " not in text and kind(text) == "price":
                    yield _Place(number, at, node, text)
        return
    block = line.block
    has_lines = block.end - block.start > 1
    if has_lines and PHONE.fullmatch(line.text):
        yield _Place(number, at, block.node, line.text, is_part=True)
    for node, text in _elements(line):
        yield _Place(number, at, node, text)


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
        if (
            len(texts) == 1
            or self._is_of_another(first)
            or (2 * len(found) < count and namesakes > 1)
        ):
            return 0
        distances = sorted(self._distance(place) for place in found)
        distance = distances[len(distances) // 2]
        nearness = 1 / (1 + (distance / 15 if distance >= 0 else -distance / 3))
        echoed = sum(_squeezed(p.text) in self._summaries[p.page] for p in found) / len(found)
        page = self._pages[first.page]
        merit = 2 * nearness + echoed + 0.7 * is_named + 0.6 * bool(_type_of(found))
        merit -= 0.5 * (first.line in page.aside) + 0.5 * (min(map(len, texts)) > 100)
        is_headed = bool(self.heading_of(found))
        merit += 0.6 * is_headed
        merit -= 0.8 * (3 * len(texts) <= len(found) and not is_named and not is_headed)
        # A list of links names other records. A plain list has this one's facts.
        if page.layout.lines[first.line].linked > 0.5 or is_named:
            merit -= 0.3 * (namesakes > 3) * min(nth, 4) + 0.3 * (not echoed and not is_named)
        elif first.node.tag == "li" and namesakes <= _FEW_FACTS:
            merit += 0.4
        return merit * (0.5 + 0.5 * len(found) / count)

    def _is_of_another(self, place: _Place) -> bool:
        """Tell whether a value is in the link to a related record."""
        page = self._pages[place.page]
        if place.line not in page.aside or not page.layout.lines[place.line].linked:
            return False
        return any(block.tag == "li" for block in page.layout.lines[place.line].block.upwards())

    def heading_of(self, found: list[_Place]) -> str:
        """Return the heading that all the pages have just above a value, unless that is a link."""
        headings = set()
        for place in found:
            page = self._pages[place.page]
            top = max(self._titles[place.page], place.line - 1 - _LINES_UNDER_A_HEADING)
            above = range(place.line - 1, top, -1)
            sections = filter(None, map(page.labelled.sections.get, above))
            is_link = page.layout.lines[place.line].linked > 0.5
            headings.add("" if is_link else next(sections, ""))
        return headings.pop() if len(headings) == 1 and len(found) > 1 else ""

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
    return commonest if commonest in KINDS and 2 * count > len(found) else ""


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


def _column(pages: Sequence[DetailPage], found: list[_Place]) -> Found:
    """Return the column, of those that the pages suggest, that is right on most of them."""
    is_paid = _type_of(found) == "price" and not _is_old(found)
    found = [place for place in found if not (is_paid and _is_struck(place.node))]
    offered = [
        Column(UNNAMED, selector_of(pages[p.page].page, p.node), like=p.text * p.is_part)
        for p in found[:3]
    ]
    if is_paid:
        # In a sale, the old price stands where the price did.
        struck = ", ".join(_STRIKING)
        unstruck = f":not({struck}, {' *, '.join(_STRIKING)} *)"
        offered = [replace(c, selector=c.selector + unstruck, without=struck) for c in offered]
    tried = (Found(column, _values(pages, column)) for column in dict.fromkeys(offered))
    return max(tried, key=lambda one: sum(one.values[p.page] == p.text for p in found))


def _is_struck(node: LexborNode) -> bool:
    return any(each.tag in _STRIKING for each in islice(upwards(node), 3))


def _is_old(found: list[_Place]) -> bool:
    return all(_is_struck(place.node) for place in found)


def _values(pages: Sequence[DetailPage], column: Column) -> list[str]:
    rows = (apply(Rule("html", (column,)), page.page) for page in pages)
    return [row[0][0] if row else "" for row in rows]


def _name(found: list[_Place], heading: str, *, is_below: bool) -> str:
    """`is_below` says that the heading is on the line before, as a label would be."""
    node = found[0].node
    if _is_old(found):
        return f"old_{_type_of(found) or UNNAMED}"
    typed = _type_of(found)
    if typed == "date" and min(len(DATE.sub("", p.text).encode()) for p in found) > _AROUND_A_DATE:
        typed = ""
    if word := heading * is_below or typed or heading or _field_word(node):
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
