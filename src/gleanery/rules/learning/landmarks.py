"""A page's landmarks: menus, sidebars, the title, the pager and the prose."""

from __future__ import annotations

import re
from bisect import bisect_left
from functools import lru_cache
from itertools import accumulate

from gleanery.rules.learning.outline import Element, Outline
from gleanery.rules.paging.pager_words import ENOUGH, word_points

Marks = frozenset[str]

ZONES = {
    "menu": re.compile(r"^header |nav|menu|dropdown|breadcrumb|toolbar|topbar|sitemap|tabs\b"),
    "footer": re.compile(r"foot|copyright|friend|partner"),
    "aside": re.compile(r"side-?bar|(?<!in)(?<!out)side\b|widget|secondary|filter|facet|refine"),
    "extra": re.compile(
        r"relat|\brel\b|recomm|similar|popular|(?<![ps])hot(?!el)|rank|trend|upsell|also"
        r"|carousel|slide|swiper|ticker|banner|recent|featured|promo|tuijian"
    ),
    "comments": re.compile(r"comment|review"),
    "main": re.compile(r"main|content|primary"),
    "results": re.compile(r"result|search|listing|archive|thread|topic"),
    "list": re.compile(r"list|item|grid|card|post|product|article"),
}
"""The parts of a page, and the words in a tag, class, id or role that mark each."""
MARGINS = frozenset({"menu", "footer", "aside", "hidden"})

# A class such as "has-sidebar" or "tag-menus" says nothing of what its element is.
_IRRELEVANT_CLASS = re.compile(r"(?<![a-z])(?:with|has|no|and|tag|category)[-_]\S+")
_RELATED = re.compile(
    r"related|similar|recommended|also (?:like|bought|viewed)|see also|most (?:popular|read)"
    r"|more (?:from|like|stories)|相关|相關|推荐|推薦|猜你|热门|熱門|排行|友情链接",
    re.IGNORECASE,
)
_MAY_BE_NEXT = re.compile(r"next|older|[页頁次]", re.IGNORECASE)
_PASSAGE = 120
"""Bytes of unbroken text that count as prose."""
_MOST_OF_THE_PAGE, _MOSTLY_LINKS = 0.65, 0.8


class Landmarks:
    """Where things are on one page. A place is an index into the outline's texts."""

    def __init__(self, outline: Outline, body: Element) -> None:
        self._outline, self._body = outline, body
        self._zones: dict[Element, Marks] = {body: frozenset()}
        self.pagers = _pager_places(outline, 0, body.end)
        self.titles = [at for at, holder in enumerate(outline.holders) if holder.is_in("h1")]
        sizes = [len(text.encode()) for text in outline.texts]
        self.prose = [0, *accumulate([size if size > _PASSAGE else 0 for size in sizes])]
        """How much prose comes before each place."""
        self._labels = [
            at for at, t in enumerate(outline.texts) if t[-1] in ":：" and self._has_value(at)
        ]
        self.content_size = body.size - self._margin_size()

    def zones(self, element: Element | None) -> Marks:
        """Return the parts of the page that an element is in."""
        unknown = []
        while element is not None and element not in self._zones:
            unknown.append(element)
            element = element.parent
        zones = self._zones[element] if element else frozenset()
        for inner in reversed(unknown):
            if inner.tag == "main" or inner.attributes.get("role") == "main":
                zones = frozenset()
            zones |= marks(inner) & {"main", "results"} if self._wraps_page(inner) else marks(inner)
            self._zones[inner] = zones
        return zones

    def is_under_related(self, element: Element) -> bool:
        """Tell whether a subheading such as "You may also like" comes just before an element."""
        texts, holders = self._outline.texts, self._outline.holders
        return any(
            holders[at].is_in("h2", "h3", "h4", "h5") and _RELATED.search(texts[at][:40])
            for at in range(max(1, element.start - 2), element.start)
        )

    def labels_before(self, start: int) -> int:
        """Count the labels, such as "Price:", between the page's title and a place."""
        first = self.titles[0] if self.titles and self.titles[0] < start else 0
        return bisect_left(self._labels, start) - bisect_left(self._labels, first)

    def is_alone(self, start: int, end: int) -> bool:
        """Tell whether a page has nothing outside a stretch of it but headings and a pager."""
        texts, holders = self._outline.texts, self._outline.holders
        if len(texts) - (end - start) > 30:
            return False
        return all(
            holders[at].is_in("h1", "h2", "th", "caption")
            or (len(texts[at]) < 20 and (texts[at].isdecimal() or word_points(texts[at]) != 0))
            for at in (*range(start), *range(end, len(texts)))
        )

    def _has_value(self, at: int) -> bool:
        """Tell a fact's label from a search form's, which links or another label follow."""
        texts, holders = self._outline.texts[at + 1 : at + 2], self._outline.holders[at : at + 3]
        return (
            bool(texts)
            and texts[0][-1] not in ":："
            and not any(holder.is_in("a", "label", "button") for holder in holders)
        )

    def _wraps_page(self, element: Element) -> bool:
        """An element with most of a page's text is no sidebar, whatever its class says."""
        return (
            element.size > max(_MOST_OF_THE_PAGE * self._body.size, 20 * _PASSAGE)
            and element.linked < _MOSTLY_LINKS * element.size
            and element.tag not in ("nav", "aside", "footer")
        )

    def _margin_size(self) -> int:
        size = 0
        pending = [self._body]
        for element in pending:
            if not MARGINS.isdisjoint(self.zones(element)):
                size += element.size
            elif len(element.children) < 12 or element is self._body:
                pending += [c for c in element.children if c.size * 50 > self._body.size]
        return size


def marks(element: Element) -> Marks:
    """Return the parts of a page that an element's own names say it is."""
    names = element.attributes.get
    found = _marks_in(f"{element.tag} {names('class')} {names('id')} {names('role')}"[:200])
    return found | {"hidden"} if element.hidden else found


@lru_cache(maxsize=4096)
def _marks_in(names: str) -> Marks:
    names = _IRRELEVANT_CLASS.sub("", names.lower())
    return frozenset(zone for zone, pattern in ZONES.items() if pattern.search(names))


def is_pager(elements: list[Element], outline: Outline) -> bool:
    """Tell whether some elements, which are in page order, hold little but a pager's links."""
    start, end = elements[0].start, elements[-1].end
    if end - start > 40 or sum(element.size for element in elements) > 10 * (end - start) + 4:
        return False
    if any(_is_title(outline, at) for at in range(start, end)):
        return False  # A thread with a pager of its own.
    words = sum(not text.isdecimal() for text in outline.texts[start:end])
    places = _pager_places(outline, start, end)
    return len(places) * 3 > end - start or (bool(places) and not words)


def are_page_links(elements: list[Element], outline: Outline) -> bool:
    """Tell whether each element is a record's own pager, as a long thread in a forum has."""
    if not all(element.links and element.size < 60 for element in elements):
        return False
    most = 0
    for element in elements:
        numbers = [
            outline.texts[at]
            for at in range(element.start, element.end)
            if outline.holders[at].tag == "a" and outline.texts[at].isdecimal()
        ]
        if numbers[:2] not in (["1", "2"], ["2", "3"], ["2"]) or len(numbers) + 2 < element.links:
            return False
        most = max(most, len(numbers))
    return most > 2


def _is_title(outline: Outline, at: int) -> bool:
    text = outline.texts[at]
    return len(text.encode()) > 24 and outline.holders[at].is_in("a") and not word_points(text)


def _pager_places(outline: Outline, start: int, end: int) -> list[int]:
    """Return the places of the texts that belong to a pager, within a stretch of the page."""
    found = []
    texts = outline.texts
    for at in [at for at in range(start, end) if len(texts[at]) <= 16]:
        if (text := texts[at]).isdecimal():
            counts_on = texts[at + 1 : at + 2] == [str(int(text) + 1)]
            is_pager = counts_on and any(h.is_in("a") for h in outline.holders[at : at + 2])
        else:
            is_pager = _MAY_BE_NEXT.search(text) is not None and word_points(text) >= ENOUGH - 1
        if is_pager:
            found.append(at)
    return found
