"""What there is to notice about a candidate list and its page, as numbers for the ranking model."""

from __future__ import annotations

import re
from bisect import bisect_left
from functools import lru_cache
from itertools import accumulate, pairwise
from math import exp, log, log1p

from gleanery.pages.page import Page
from gleanery.rules.candidates import Candidate
from gleanery.rules.headings import FIELD_NAME
from gleanery.rules.kinds import DATE, LABEL, PRICE, kind
from gleanery.rules.outline import Element, Outline, likeness
from gleanery.rules.pager_words import ENOUGH, word_points

Signals = dict[str, float]

_SAMPLED = 6
_PLACES = {
    "menu": re.compile(r"nav|menu|dropdown|breadcrumb|toolbar|topbar|^header$|sitemap|tabs\b"),
    "footer": re.compile(r"foot|copyright|friend|partner"),
    "aside": re.compile(
        r"\baside|side-?bar|(?<!in)(?<!out)side\b|widget|secondary|filter|facet|refine"
    ),
    "extra": re.compile(
        r"relat|\brel\b|recomm|similar|popular|(?<![ps])hot(?!el)|rank|trend|upsell|also|carousel|slide|swiper|banner"
        r"|recent|featured|promo|tuijian"
    ),
    "comments": re.compile(r"comment|review"),
    "main": re.compile(r"main|content|primary"),
    "results": re.compile(r"result|search|listing|archive|threads?|topics?"),
    "list": re.compile(r"list|item|grid|card|post|product|article"),
}
_LIST_ADDRESS = re.compile(r"search|list|categor|archive|forum|tag|page|[?&](?:q|p|s|query|k\w*)=")
_ITEM_ADDRESS = re.compile(
    r"\d{5,}[^/?]*$|/\d{4}[-/]?\d\d[-/]?\d\d/|/products?/[^/?]+/?$|about|detail"
)
_MAY_BE_NEXT = re.compile(r"next|older|[页頁次]", re.IGNORECASE)
_MARGINS = frozenset({"menu", "footer", "aside", "hidden"})
_NEGATED = re.compile(r"(?:with|has|no|and)[-_]\w+")
_PUNCTUATION = re.compile(r"[,.;!?，。；！？、]")
_PROSE = 120
"""Bytes of unbroken text, outside links, that make a passage."""
_USUAL_PAGE = 20_000
_NO_MARKS: frozenset[str] = frozenset()


class Survey:
    """Measures the candidates of one page."""

    def __init__(self, page: Page, outline: Outline, body: Element) -> None:
        self._page, self._outline, self._body = page, outline, body
        self._pagers = pager_places(outline, 0, body.end)
        self._places: dict[Element, frozenset[str]] = {body: _NO_MARKS}
        self._titles = [at for at, holder in enumerate(outline.holders) if _is_in(holder, "h1")]
        passages = (
            size if len(text) * 3 > _PROSE and (size := len(text.encode())) > _PROSE else 0
            for text in outline.texts
        )
        self._prose = [0, *accumulate(passages)]
        self._content = body.size - self._margin_size()

    def _margin_size(self) -> int:
        """Return how much of the page's text is in its menus, sidebars and footers."""
        size = 0
        pending = [self._body]
        for element in pending:
            if not _MARGINS.isdisjoint(self._places_of(element)):
                size += element.size
            elif len(element.children) < 12 or element is self._body:
                pending += [c for c in element.children if c.size * 50 > self._body.size]
        return size

    def plainness(self) -> float:
        """Return 1 for a page of a few kilobytes, falling to 0 for one of a usual site's size."""
        return min(1.0, max(0.0, log(_USUAL_PAGE / (len(self._page.text) + 1)) / log(3)))

    def of_page(self) -> Signals:
        """Return the signals that bear on whether the page has a main list at all."""
        page, body = self._page, self._body
        address = page.url.lower().partition("//")[2].partition("/")[2]
        meta = page.tree.head and page.tree.head.css_first('meta[property="og:type"]')
        declared = (meta.attrs.get("content") or "").lower() if meta else ""
        return {
            "page": 1.0,
            "page_size": log1p(body.size) / 5,
            "page_has_pager": bool(self._pagers),
            "page_is_home": bool(page.url) and not address,
            "page_list_address": _LIST_ADDRESS.search(address) is not None,
            "page_item_address": _ITEM_ADDRESS.search(address.partition("?")[0]) is not None,
            "page_declares_item": declared in ("article", "product"),
            "page_prose": self._prose[-1] / (body.size or 1),
        }

    def of_candidates(self, candidates: list[Candidate]) -> list[Signals]:
        """Return each candidate's signals, some of which compare it with the others."""
        found = [
            self._amounts(candidate) | self._contents(candidate) | self._placing(candidate)
            for candidate in candidates
        ]
        for own in found:
            is_rich = not own["one_field"] and not own["is_paragraph"] * (not own["spans_siblings"])
            own["rich_content_share"] = own["content_share"] * is_rich * (1 - own["names_fields"])
            own["linked_content_share"] = own["content_share"] * own["has_link"]
        by_candidate = dict(zip(candidates, found, strict=True))
        in_margin = [
            not own["content_share"] or (own["one_field"] and own["record_size"] < 3.3)
            for own in found
        ]
        masses = [
            exp(own["mass"]) * (0.2 if aside else 1)
            for own, aside in zip(found, in_margin, strict=True)
        ]
        for candidate, own, mass in zip(candidates, found, masses, strict=True):
            rivals = [
                m for other, m in zip(candidates, masses, strict=True) if _apart(candidate, other)
            ]
            own["lead"] = mass / (mass + max(rivals, default=0))
            own["dominance"] = mass / (mass + sum(rivals))
            own["is_wrapper"] = max(
                (
                    c.size / candidate.size * _are_records(c, by_candidate[c])
                    for c in candidates
                    if c.outer is candidate
                ),
                default=0.0,
            )
            outer = by_candidate.get(candidate.outer) if candidate.outer else None
            own["in_record"] = min(1.0, outer["count"] / 3) * outer["likeness"] if outer else 0.0
            own["part_left_out"] = (
                1 - candidate.size / candidate.whole.size if candidate.whole else 0
            )
            own["head_only"] = max(
                (
                    1 - candidate.size / c.size
                    for c in candidates
                    if c.tails and c.outer is candidate.outer and candidate.is_field_of(c)
                ),
                default=0.0,
            )
        return found

    def _amounts(self, candidate: Candidate) -> Signals:
        records, count = candidate.records, len(candidate.records)
        sizes = sorted(sum([part.size for part in candidate.parts(at)]) for at in range(count))
        body = self._body
        linked = sum([record.linked for record in records])
        parents = len({record.parent for record in records})
        return {
            "count": log(min(count, 60)),
            "count_is_two": count <= 2,
            "count_under_five": count < 5,
            "count_is_round": count in (10, 12, 15, 20, 24, 25, 30, 40, 50, 100),
            "share": candidate.size / body.size,
            "log_share": log(candidate.size / body.size),
            "unlinked_share": (candidate.size - linked) / (body.size - body.linked + 50),
            # Roots keep one long record, or very many short ones, from outweighing a real list.
            "mass": log(sum([min(size, 600) ** 0.75 for size in sizes])),
            "record_size": log1p(min(sizes[count // 2], 600)),
            "record_is_tiny": sizes[count // 2] < 20,
            "record_is_huge": max(0.0, log1p(sizes[count // 2]) - 7),
            "largest_record": sizes[-1] / candidate.size,
            "evenness": sizes[count // 4] / sizes[-1 - count // 4],
            "link_density": linked / candidate.size,
            "scattered": (parents - 1) / count,
            "spans_siblings": candidate.tails is not None,
        }

    def _contents(self, candidate: Candidate) -> Signals:
        outline, count = self._outline, len(candidate.records)
        picked = sorted({at * (count - 1) // (_SAMPLED - 1) for at in range(_SAMPLED)})
        sample = [candidate.parts(at) for at in picked]
        spans = [(parts[0].start, min(parts[-1].end, parts[0].start + 30)) for parts in sample]
        pieces = [outline.texts[start:end] for start, end in spans]
        holders = [outline.holders[start:end] for start, end in spans]
        briefs = [" | ".join([text for text in texts if len(text) < 50]) for texts in pieces]
        links = [sum(part.links for part in parts) for parts in sample]
        titles = [
            max((h.size for h in some[:8] if h.linked or _is_in(h, "a")), default=0)
            for some in holders
        ]
        shapes = [parts[0].shape | parts[-1].shape for parts in sample]
        fields = sorted(map(len, pieces))[len(pieces) // 2]
        text = "".join([text[:200] for text in pieces[0]])
        tag = candidate.records[0].tag
        size = len(sample)
        return {
            "likeness": sum(map(likeness, shapes, shapes[1:] + shapes[:1])) / size,
            "neighbours_alike": self._neighbours_alike(candidate.records[:7]),
            "fields": log(min(fields, 12) or 1),
            "one_field": fields == 1,
            "very_many_fields": fields >= 30,
            "variety": len({t for texts in pieces for t in texts}) / (sum(map(len, pieces)) or 1),
            "has_link": sum(map(bool, links)) / size,
            "many_links": log1p(max(0, sorted(links)[size // 2] - 6)),
            "title_size": sum(log1p(min(title, 80)) for title in titles) / size / 4,
            "has_image": sum(any(part.images for part in parts) for parts in sample) / size,
            "has_heading": sum(any(map(_is_heading, some[:6])) for some in holders) / size,
            "has_date": sum(DATE.search(brief[:300]) is not None for brief in briefs) / size,
            "has_price": sum(PRICE.search(brief[:300]) is not None for brief in briefs) / size,
            "row_headings": sum(_is_row_heading(some[0]) for some in holders) / size,
            "names_fields": len({texts[0] for texts in pieces if _names_a_field(texts[0])})
            // 2
            * 2
            / size
            * (fields <= 3),
            "has_controls": sum(_has_controls(parts[0]) for parts in sample[:2]) / 2,
            # The tag-path ratio: text per occurrence of the path, raised by punctuation and
            # lowered by links, which is how sentences differ from menus.
            "path_ratio": log1p(
                candidate.size
                / count
                * (1 + len(_PUNCTUATION.findall(text)) / (len(text) + 1) * 10)
                / (1 + sum(links) / size)
            )
            / 3,
            "is_row": tag == "tr",
            "is_item": tag in ("li", "article", "dl", "dt"),
            "is_paragraph": tag in ("p", "span", "h2", "h3", "h4", "section", "pre")
            and sum(map(bool, links)) < size,
            "is_container": tag in ("ul", "td", "tbody"),
            "has_class": bool(candidate.records[0].classes),
        }

    def _neighbours_alike(self, records: list[Element]) -> float:
        """Records resemble the next one; the fields of one record do not."""
        texts = self._outline.texts
        looks = [(kind(texts[r.start]), kind(texts[r.end - 1]), r.size) for r in records]
        alike = [
            ((one[0] == other[0]) + (one[1] == other[1]) + (1 < 2.5 * one[2] / other[2] < 6.25)) / 3
            for one, other in pairwise(looks)
        ]
        return (sum(alike) / len(alike)) ** 2 if alike else 1.0

    def _placing(self, candidate: Candidate) -> Signals:
        first, count = candidate.records[0], len(candidate.records)
        start, end = first.start, candidate.parts(count - 1)[-1].end
        places = self._places_of(first.parent) | _marks(first)
        near = _marks(first) | (_marks(first.parent) if first.parent else _NO_MARKS)
        after = bisect_left(self._pagers, end - 2)
        before = bisect_left(self._pagers, start) - 1
        title = bisect_left(self._titles, start) - 1
        prose = self._prose
        above = self._outline.holders[start - 1] if start else first
        return {
            **{f"in_{name}": name in places for name in (*_PLACES, "hidden")},
            "content_share": min(1.0, candidate.size / (self._content + 1))
            * _MARGINS.isdisjoint(places),
            "named_list": "list" in near or "results" in near,
            "named_margin": bool(near & {"menu", "footer", "aside", "extra"}),
            "pager_after": exp((end - self._pagers[after] - 2) / 12)
            if after < len(self._pagers)
            else 0,
            "pager_before": exp((self._pagers[before] - start) / 12) if before >= 0 else 0,
            "title_before": exp((self._titles[title] - start) / 15) if title >= 0 else 0,
            "title_inside_or_after": bool(self._titles) and self._titles[-1] >= start and title < 0,
            "under_headings": _is_in(above, "th"),
            "prose_before": prose[start] / (prose[start] + candidate.size),
            "prose_after": (prose[-1] - prose[end]) / (prose[-1] - prose[end] + candidate.size),
            "position": start / len(self._outline.texts),
            "gaps": 1
            - sum([part.end - part.start for at in range(count) for part in candidate.parts(at)])
            / (end - start),
        }

    def _places_of(self, element: Element | None) -> frozenset[str]:
        """Return the kinds of page furniture that an element is in."""
        unknown = []
        while element is not None and element not in self._places:
            unknown.append(element)
            element = element.parent
        places = self._places[element] if element else _NO_MARKS
        for inner in reversed(unknown):
            # A wrapper of nearly the whole page is no sidebar, even if called "has-sidebar".
            is_wrapper = inner.size > 0.85 * self._body.size and inner.tag not in ("nav", "footer")
            own = _marks(inner) & {"main", "results"} if is_wrapper else _marks(inner)
            if inner.tag == "main" or inner.attributes.get("role") == "main":
                places = _NO_MARKS
            places = self._places[inner] = places | own
        return places


def _marks(element: Element) -> frozenset[str]:
    attributes = element.attributes
    marks = _marks_in(
        f"{element.tag} {attributes.get('class')} {attributes.get('id')} {attributes.get('role')}"
    )
    return marks | {"hidden"} if element.hidden else marks


@lru_cache(maxsize=4096)
def _marks_in(names: str) -> frozenset[str]:
    names = _NEGATED.sub("", names[:200].lower())
    marks = {place for place, pattern in _PLACES.items() if pattern.search(names)}
    return frozenset(marks | {"menu"} if names.startswith("header ") else marks)


def pager_places(outline: Outline, start: int, end: int) -> list[int]:
    """Return the places of the texts that belong to a pager, within a stretch of the page."""
    found = []
    texts = outline.texts
    for at in [at for at in range(start, end) if len(texts[at]) <= 16]:
        if (text := texts[at]).isdecimal():
            is_pager = texts[at + 1 : at + 2] == [str(int(text) + 1)] and any(
                _is_in(holder, "a") for holder in outline.holders[at : at + 2]
            )
        else:
            is_pager = _MAY_BE_NEXT.search(text) is not None and word_points(text) >= ENOUGH - 1
        if is_pager:
            found.append(at)
    return found


def _is_in(holder: Element, tag: str) -> bool:
    return holder.tag == tag or (holder.parent is not None and holder.parent.tag == tag)


def _is_heading(holder: Element) -> bool:
    return holder.tag in _HEADINGS or (holder.parent is not None and holder.parent.tag in _HEADINGS)


_HEADINGS = ("h1", "h2", "h3", "h4", "h5")


def _is_row_heading(holder: Element) -> bool:
    return holder.tag in ("th", "dt", "label")


def _names_a_field(text: str) -> bool:
    """The rows of a fact sheet start with "Weight" or "Colour:", and describe a single thing."""
    return len(text) < 40 and bool(
        LABEL.match(text) or (len(text) < 16 and FIELD_NAME.search(text))
    )


def _has_controls(record: Element) -> bool:
    return (
        record.size < 200
        and record.node.css_first("input:not([type=hidden]), select, textarea") is not None
    )


def _are_records(inner: Candidate, signals: Signals) -> float:
    """Say how much the elements inside another candidate's records look like records themselves."""
    if inner.outer is None or len(inner.records) < 1.5 * len(inner.outer.records):
        return 0.0
    is_rich = signals["title_size"] if signals["one_field"] else 1.0
    return signals["likeness"] * signals["neighbours_alike"] * is_rich


def _apart(one: Candidate, other: Candidate) -> bool:
    return (
        one.records[-1].end <= other.records[0].start
        or other.records[-1].end <= one.records[0].start
    )
