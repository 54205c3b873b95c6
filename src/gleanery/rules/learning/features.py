"""The features of a candidate list and of its page, for the ranking model.

Every feature is bounded, so that a page far larger than any the model has seen is judged like them.
After changing one, fit the weights again: `python -m benchmarks.train_ranking --write`.
"""

from __future__ import annotations

import re
from bisect import bisect_left
from itertools import pairwise
from math import exp, inf, log, log1p

from gleanery.pages.page import Page
from gleanery.rules.learning.candidates import Candidate
from gleanery.rules.learning.header_row import FIELD_NAME
from gleanery.rules.learning.landmarks import MARGINS, ZONES, Landmarks, marks
from gleanery.rules.learning.outline import Element, Outline, shape_similarity
from gleanery.rules.learning.vocabulary import role_of_name
from gleanery.strings import collapse_spaces
from gleanery.values.patterns import DATE, LABEL, PRICE, has_digit, kind

Features = dict[str, float]

_SAMPLED = 6
_USUAL_VARIETY = 120
"""Nearly every real page has more distinct tag paths and classes than this."""
_PLAIN_RATIO = 2.5
"""A page with this many times fewer is wholly plain."""
# The scales below shape the features. The weights are fitted to them, so refit after a change.
_MOST_COUNTED = 60
_LONG_RECORD, _MASS_EXPONENT = 600, 0.75
_MENU_RECORD_SIZE, _MENU_WEIGHT = 3.3, 0.2
"""One-field records of under e^3.3 bytes are a menu, and count this much as a rival list."""
_MORE_RECORDS, _MOST_OF_THE_TEXT = 1.5, 0.7
"""A group inside a candidate with this many times its records, or share of its text, competes."""
_SCATTERED = 0.2
_SIMILAR_SIZE = 2.5
_LIST_URL = re.compile(r"search|list|categor|archive|forum|tag|page|[?&](?:q|p|s|query|k\w*)=")
_ITEM_URL = re.compile(r"\d{5,}[^/?]*$|/\d{4}[-/]?\d\d[-/]?\d\d/|/products?/[^/?]+/?$|about|detail")
_LIST_TITLE = re.compile(
    r"search|results?\b|\bpage \d|archives?\b|categor|forum|\btag\b"
    r"|搜[索尋]|列表|第 ?\d+ ?[页頁]|公告",
    re.I,
)
_ITEM_TYPE = re.compile(r'"@type" ?: ?"(?:\w*Article|BlogPosting|Product|JobPosting|Recipe|Event)"')
_SLUG_WORD = re.compile(r"[a-z]{2,}(?=[-_+])")
_HEADLINE = 60
"""Bytes in a full headline."""
_PUNCTUATION = re.compile(r"[,.;!?，。；！？、]")
_HEADINGS = ("h1", "h2", "h3", "h4", "h5")
_PROSE_TAGS = ("p", "span", "h2", "h3", "h4", "section", "pre")
_CONTROLS = "input:not([type=hidden]), select, textarea"


class FeatureExtractor:
    """Measures the candidates of one page."""

    def __init__(self, page: Page, outline: Outline, body: Element) -> None:
        self._page, self._outline, self._body = page, outline, body
        self._landmarks = Landmarks(outline, body)
        title = page.tree.css_first("title")
        self._title = collapse_spaces(title.text()) if title else ""

    def plainness(self) -> float:
        """Return 1 for a page with little markup of any kind, falling to 0 for a usual site's."""
        return min(
            1.0, max(0.0, log(_USUAL_VARIETY / (self._outline.variety + 1)) / log(_PLAIN_RATIO))
        )

    def of_page(self) -> Features:
        """Return the features that bear on whether the page has a main list at all."""
        page, body = self._page, self._body
        path = page.url.lower().partition("//")[2].partition("/")[2]
        meta = page.tree.head and page.tree.head.css_first('meta[property="og:type"]')
        declared = (meta.attrs.get("content") or "").lower() if meta else ""
        return {
            "page": 1.0,
            "page_size": min(log1p(body.size), 10) / 5,
            "page_has_pager": bool(self._landmarks.pagers),
            "page_is_home": bool(page.url) and not path,
            "page_list_url": _LIST_URL.search(path) is not None,
            "page_item_url": _ITEM_URL.search(path.partition("?")[0]) is not None,
            "page_declares_item": declared in ("article", "product"),
            "page_describes_item": _describes_one_item(page),
            "page_headline": self._headline(),
            "page_slug": min(
                len(_SLUG_WORD.findall(path.partition("?")[0].rstrip("/").rpartition("/")[2])), 5
            )
            / 5,
            "page_list_title": _LIST_TITLE.search(self._title) is not None,
            "page_prose": self._landmarks.prose[-1] / (body.size or 1),
        }

    def _headline(self) -> float:
        """Return how long the heading is that the window's title repeats, as an item's page has."""
        texts, holders = self._outline.texts, self._outline.holders
        sizes = [
            len(text.encode())
            for text, holder in zip(texts, holders, strict=True)
            if len(text) > 5 and text in self._title and not holder.links and not holder.linked
        ]
        return min(max(sizes, default=0), _HEADLINE) / _HEADLINE

    def of_candidates(self, candidates: list[Candidate]) -> dict[Candidate, Features]:
        """Return each candidate's features, some of which compare it with the others."""
        found = {}
        for candidate in candidates:
            last = len(candidate.records) - 1
            places = sorted({at * last // (_SAMPLED - 1) for at in range(_SAMPLED)})
            sample = [candidate.parts(at) for at in places]
            features = self._amounts(candidate) | _markup(candidate, sample)
            features |= self._texts(candidate, sample) | self._zones(candidate)
            found[candidate] = features | self._surroundings(candidate) | _combined(features)
        return {
            each: found[each] | _versus_rivals(each, found) | _nesting(each, found)
            for each in found
        }

    def _amounts(self, candidate: Candidate) -> Features:
        body, count, size = self._body, len(candidate.records), candidate.size
        sizes = sorted(candidate.sizes())
        usual = sizes[count // 2]
        linked = sum([element.linked for element in candidate.elements()])
        return {
            "count": log(min(count, _MOST_COUNTED)),
            "count_is_two": count <= 2,
            "count_under_five": count < 5,
            "count_is_round": count in (10, 12, 15, 20, 24, 25, 30, 40, 50, 100),
            "share": size / body.size,
            "log_share": max(log(size / body.size), -6),
            "unlinked_share": min((size - linked) / (body.size - body.linked + 50), 1),
            # The caps keep one long record, or very many short ones, from outweighing a real list.
            "mass": log(
                sum([min(s, _LONG_RECORD) ** _MASS_EXPONENT for s in sizes[-_MOST_COUNTED:]])
            ),
            "record_size": log1p(min(usual, _LONG_RECORD)),
            "record_is_tiny": usual < 20,
            "record_is_huge": min(max(0.0, log1p(usual) - 7), 3),
            "largest_record": sizes[-1] / size,
            "evenness": sizes[count // 4] / sizes[-1 - count // 4],
            "link_density": linked / size,
            "scattered": (len({record.parent for record in candidate.records}) - 1) / count,
        }

    def _texts(self, candidate: Candidate, sample: list[list[Element]]) -> Features:
        outline, count, first = self._outline, len(sample), candidate.records[:12]
        spans = [(parts[0].start, min(parts[-1].end, parts[0].start + 30)) for parts in sample]
        pieces = [outline.texts[start:end] for start, end in spans]
        holders = [outline.holders[start : min(end, start + 8)] for start, end in spans]
        briefs = [" | ".join([text for text in texts if len(text) < 50])[:300] for texts in pieces]
        titles = [
            max([h.size for h in some if h.linked or h.is_in("a")] or [0]) for some in holders
        ]
        fields = sorted(map(len, pieces))[count // 2]
        fields += min(texts[0].count("|") for texts in pieces) if fields == 1 else 0
        labels = {_field_name(texts) for texts in pieces if fields <= 4} - {""}
        return {
            "fields": log(min(fields, 12)),
            "one_field": fields == 1,
            "very_many_fields": fields >= 30,
            "variety": len({text for texts in pieces for text in texts}) / sum(map(len, pieces)),
            # The fields of a record open with the same few labels; records do not.
            "openings": len({outline.texts[record.start] for record in first}) / len(first),
            "neighbours_alike": _neighbours_alike(first[:7], outline.texts),
            "names_fields": len(labels) / count if len(labels) > 1 else 0,
            "row_headings": sum([some[0].tag in ("th", "dt", "label") for some in holders]) / count,
            "title_size": sum([log1p(min(title, 80)) for title in titles]) / count / 4,
            "has_heading": sum([any(h.is_in(*_HEADINGS) for h in x) for x in holders]) / count,
            "has_date": sum([DATE.search(brief) is not None for brief in briefs]) / count,
            "has_price": sum([PRICE.search(brief) is not None for brief in briefs]) / count,
            "path_ratio": _path_ratio(candidate, pieces[0]),
        }

    def _zones(self, candidate: Candidate) -> Features:
        first = candidate.records[0]
        own = marks(first) & marks(candidate.records[-1])
        zones = own | self._landmarks.zones(first.parent)
        near = own | marks(first.parent) if first.parent else own
        share = min(1.0, candidate.size / (self._landmarks.content_size + 1))
        is_related = self._landmarks.is_under_related(first)
        return {
            **{f"in_{zone}": zone in zones for zone in (*ZONES, "hidden")},
            "under_related": is_related,
            "content_share": share if MARGINS.isdisjoint(zones) and not is_related else 0,
            "named_list": bool(near & {"list", "results"}),
            "named_margin": bool(near & {"menu", "footer", "aside", "extra"}),
        }

    def _surroundings(self, candidate: Candidate) -> Features:
        records, size = candidate.records, candidate.size
        texts, holders = self._outline.texts, self._outline.holders
        pagers, titles, prose = (
            self._landmarks.pagers,
            self._landmarks.titles,
            self._landmarks.prose,
        )
        start, end = candidate.span()
        held = sum([element.end - element.start for element in candidate.elements()])
        # In `<a>Title</a> May 3<br>`, the date belongs to the link before it.
        loose = sum([holders[r.end] is r.parent and has_digit(texts[r.end]) for r in records[:-1]])
        return {
            "pager_after": exp(-_distance_to_next(pagers, end - 2) / 12),
            "pager_before": exp(-_distance_from_last(pagers, start) / 12),
            "title_before": exp(-_distance_from_last(titles, start) / 15),
            "title_inside_or_after": bool(titles) and titles[0] >= start,
            "is_alone": self._landmarks.is_alone(start, end),
            "under_headings": start > 0 and holders[start - 1].is_in("th"),
            "prose_before": prose[start] / (prose[start] + size),
            "prose_after": (prose[-1] - prose[end]) / (prose[-1] - prose[end] + size),
            # An item's own facts stand between its title and the reviews or entries under it.
            "facts_before": log1p(min(self._landmarks.labels_before(start), 12)) / 2,
            "position": start / len(texts),
            "gaps": 1 - (held + loose) / (end - start),
            "loose_text": loose / len(records),
        }


def _describes_one_item(page: Page) -> bool:
    """Tell whether a page's data for search engines says that it is one article or product."""
    if page.tree.css_first('meta[property="article:published_time"]'):
        return True
    data = "".join(node.text()[:5000] for node in page.tree.css('script[type$="ld+json"]')[:5])
    return len(_ITEM_TYPE.findall(data)) in (1, 2) and "ItemList" not in data


def _markup(candidate: Candidate, sample: list[list[Element]]) -> Features:
    first, count = candidate.records[0], len(sample)
    links = sorted([sum([part.links for part in parts]) for parts in sample])
    shapes = [parts[0].shape | parts[-1].shape for parts in sample]
    small = [parts[0].node for parts in sample[:2] if parts[0].size < 200]
    return {
        "likeness": sum(map(shape_similarity, shapes, shapes[1:] + shapes[:1])) / count,
        "has_link": sum(map(bool, links)) / count,
        "many_links": log1p(min(max(0, links[count // 2] - 6), 40)),
        "has_image": sum([any(part.images for part in parts) for parts in sample]) / count,
        "has_controls": sum([node.css_first(_CONTROLS) is not None for node in small]) / 2,
        "has_class": bool(first.classes),
        "is_row": first.tag == "tr",
        "is_item": first.tag in ("li", "article", "dl", "dt"),
        "is_paragraph": first.tag in _PROSE_TAGS and not links[0],
        "is_container": first.tag in ("ul", "td", "tbody"),
        "spans_siblings": candidate.tails is not None,
    }


def _combined(features: Features) -> Features:
    """Filling the page says more for rows of fields and links than for paragraphs or labels."""
    share, linked = features["content_share"], features["has_link"]
    is_prose = features["is_paragraph"] and not features["spans_siblings"]
    is_rich = not (features["one_field"] or is_prose)
    return {
        "rich_content_share": share * is_rich * (1 - features["names_fields"]),
        "linked_content_share": share * linked,
        "fills_page": share**2 * linked * is_rich * (features["count"] > log(7)),
    }


def _versus_rivals(candidate: Candidate, found: dict[Candidate, Features]) -> Features:
    """Compare a candidate with the lists elsewhere. A portal has many alike, and no main one."""
    own = _weight(found[candidate])
    start, end = candidate.records[0].start, candidate.records[-1].end
    rivals = [
        _weight(features)
        for other, features in found.items()
        if other.records[-1].end <= start or end <= other.records[0].start
    ]
    return {"lead": own / (own + max(rivals, default=0)), "dominance": own / (own + sum(rivals))}


def _weight(features: Features) -> float:
    is_menu = features["one_field"] and features["record_size"] < _MENU_RECORD_SIZE
    return exp(features["mass"]) * (_MENU_WEIGHT if is_menu or not features["content_share"] else 1)


def _nesting(candidate: Candidate, found: dict[Candidate, Features]) -> Features:
    """Say whether the real records seem to be inside these elements, or around them."""
    size = candidate.size
    outer = found.get(candidate.outer) if candidate.outer else None
    inside = {other: features for other, features in found.items() if other.outer is candidate}
    inner = [
        other.size / size * _like_records(features)
        for other, features in inside.items()
        if len(other.records) >= _MORE_RECORDS * len(candidate.records)
        # Under date headings, most days may have a single record.
        or (other.size > _MOST_OF_THE_TEXT * size and not other.tails and not other.whole)
    ]
    # The sections of a home page each hold a list of another kind.
    lists = [
        other.size / size * _like_records(features)
        for other, features in inside.items()
        if features["scattered"] < _SCATTERED
        and features["has_link"]
        and not (other.tails or other.whole)
    ]
    runs = [c for c in found if c.tails and c.outer is candidate.outer and candidate.is_field_of(c)]
    return {
        "is_wrapper": max([*inner, min(sum(lists), 1)]),
        "in_record": min(1, outer["count"] / 3) * outer["likeness"] if outer else 0,
        "part_left_out": 1 - size / candidate.whole.size if candidate.whole else 0,
        "head_only": max((1 - size / run.size for run in runs), default=0),
    }


def _like_records(features: Features) -> float:
    is_rich = features["title_size"] if features["one_field"] else 1
    is_own = max(features["openings"], features["has_image"] * features["has_link"])
    return features["likeness"] * features["neighbours_alike"] * is_own * is_rich


def _path_ratio(candidate: Candidate, texts: list[str]) -> float:
    """Text per occurrence of the tag path, raised by punctuation and lowered by links."""
    text = "".join(texts)[:400]
    punctuation = len(_PUNCTUATION.findall(text)) / len(text)
    size = min(candidate.size / len(candidate.records), 2000)
    return log1p(size * (1 + 10 * punctuation) / (1 + candidate.records[0].links)) / 3


def _neighbours_alike(records: list[Element], texts: list[str]) -> float:
    """A record resembles the next one; the fields of one record do not."""
    looks = [(kind(texts[r.start]), kind(texts[r.end - 1]), r.size) for r in records]
    alike = [
        (
            (one[0] == other[0])
            + (one[1] == other[1])
            + (1 / _SIMILAR_SIZE < one[2] / other[2] < _SIMILAR_SIZE)
        )
        / 3
        for one, other in pairwise(looks)
    ]
    return (sum(alike) / len(alike)) ** 2 if alike else 1.0


def _field_name(texts: list[str]) -> str:
    """The rows of a fact sheet start with "Weight" or "Colour:", and describe a single thing."""
    if label := LABEL.match(text := texts[0]):
        return label[0]
    is_word = len(texts) > 1 and len(text) < 16 and not has_digit(text)
    return text if is_word and (FIELD_NAME.search(text) or role_of_name(text)) else ""


def _distance_to_next(places: list[int], at: int) -> float:
    index = bisect_left(places, at)
    return places[index] - at if index < len(places) else inf


def _distance_from_last(places: list[int], at: int) -> float:
    index = bisect_left(places, at)
    return at - places[index - 1] if index else inf
