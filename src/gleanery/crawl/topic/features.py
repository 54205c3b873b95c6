"""The agents' side of a topic crawl: a page's match with the topic, and each link's clues."""

from __future__ import annotations

import re
from collections.abc import Iterable
from functools import lru_cache
from urllib.parse import unquote

from msgspec import Struct
from xxhash import xxh32_intdigest

from gleanery.crawl.orders import Work
from gleanery.crawl.site.list_discovery import Templates, words_of
from gleanery.crawl.site.read import SitePage, add_list, open_page
from gleanery.crawl.topic.relevance import (
    MOST_LEAN,
    Centroid,
    Example,
    Match,
    RelevanceScorer,
    Zones,
    score,
)
from gleanery.fetch.response import Response
from gleanery.pages.links import Link
from gleanery.rules.rule import Row
from gleanery.text.fold import has_han
from gleanery.text.pipeline import Pipeline
from gleanery.text.vocabulary import BUILT_IN, Term, Vocabulary

ANCHOR_TERMS = 4
BUCKETS = 1 << 19
"""Words are hashed into so many counters, which bounds what a crawl of any length remembers."""

_CLOSE = 24
"""A keyword within so many characters of a link is probably about it."""
_ADDRESS_MARKS = re.compile(r"[-_+/=&?.]")
_NUMBER = re.compile(r"\d+")


class LinkFeatures(Struct, array_like=True, gc=False):
    """What a page lets on about one of its links. Keywords are places in the topic's centre."""

    in_content: bool
    terms: tuple[int, ...]
    forms: tuple[int, int]
    """The anchor's shape, and the address's folder."""
    context: tuple[int, int]
    """The words before and after it."""
    named: list[int] = []
    """The keywords in the anchor or the address."""
    share: float = 0.0
    """How much of the anchor they make up."""
    near: list[int] = []
    close: list[int] = []


class ScoredPage(Struct):
    page: SitePage
    match: Match
    opening: list[int]
    terms: list[int]
    clues: list[LinkFeatures]
    """For each of the page's links."""


class ReadExample(Work, frozen=True):
    def read(self, response: Response) -> Example:
        said = open_page(response)[1]
        return said.title, said.meta, said.text


class ScorePage(Work, frozen=True):
    centre: Centroid
    threshold: float
    vocabulary: tuple[Term, ...]
    templates: Templates

    def read(self, response: Response) -> ScoredPage:
        judge = judge_for(self.centre, self.vocabulary)
        page, said, walked = open_page(response)
        zones = Zones.of(judge.pipeline, said.title, said.meta, said.text)
        match = judge.match(zones)

        def merit(rows: list[Row]) -> float:
            """The main list comes first, and gives way only to one that is clearly on topic."""
            found = score(judge.match(Zones.of(judge.pipeline, "", "", words_of(rows))).closeness)
            return found if found >= self.threshold else 0.0

        if score(match.closeness, MOST_LEAN) >= self.threshold:
            add_list(page, walked, self.templates, merit)
        clues = [clues_of(link, judge, bool(match.found)) for link in walked.links]
        return ScoredPage(walked, match, buckets(zones.opening), buckets(zones.body), clues)


@lru_cache(maxsize=4)
def pipeline_for(own: tuple[Term, ...]) -> Pipeline:
    return Pipeline(Vocabulary(own) if own else BUILT_IN)


@lru_cache(maxsize=16)
def judge_for(centre: Centroid, own: tuple[Term, ...]) -> RelevanceScorer:
    return RelevanceScorer(centre, pipeline_for(own))


def buckets(words: Iterable[str]) -> list[int]:
    return list(set(map(_bucket, set(words))))


def clues_of(link: Link, judge: RelevanceScorer, page_has_keywords: bool) -> LinkFeatures:
    terms, shape, named, share = _anchor(link.text, judge)
    site_and_folder = link.url.partition("?")[0].rpartition("/")[0]
    before, after = link.before[-4:].lower(), link.after[:4].lower()
    clues = LinkFeatures(
        in_content=link.in_content,
        terms=terms,
        forms=(shape, _folder(site_and_folder)),
        context=(_bucket("<" + before.rpartition(" ")[2]), _bucket(">" + after.partition(" ")[0])),
        named=[*named, *_in_address(link.url.split("/", 3)[3], judge)],
        share=share,
    )
    if page_has_keywords and (link.before or link.after):
        edge = len(link.before)
        for keyword, start, _ in judge.spot(f"{link.before}\n{link.after}"):
            (clues.close if abs(start - edge) <= _CLOSE else clues.near).append(keyword)
    return clues


@lru_cache(maxsize=1 << 14)
def _anchor(text: str, judge: RelevanceScorer) -> tuple[tuple[int, ...], int, list[int], float]:
    terms = tuple(map(_bucket, list(dict.fromkeys(judge.pipeline.terms(text)))[-ANCHOR_TERMS:]))
    hits = judge.spot(text)
    share = min(1.0, sum(end - start for _, start, end in hits) / len(text)) if hits else 0.0
    named = [keyword for keyword, _, _ in hits]
    return terms, _bucket(f"#{_shape(text)}"), named, share


def _shape(text: str) -> str:
    """Names of one kind look alike: "Great Crested Grebe" is AAA, and "cholera" is a."""
    if has_han(text):
        return f"han {min(len(text) // 3, 4)} {any(map(str.islower, text))}"
    initials = (word[0] for word in text.split()[:3])
    return "".join("9" if c.isdigit() else "A" if c.isupper() else "a" for c in initials)


@lru_cache(maxsize=1 << 14)
def _in_address(path: str, judge: RelevanceScorer) -> list[int]:
    return [keyword for keyword, _, _ in judge.spot(_ADDRESS_MARKS.sub(" ", unquote(path)))]


@lru_cache(maxsize=1 << 10)
def _folder(address: str) -> int:
    site, _, path = address.partition("//")[2].partition("/")
    return _bucket(f"{site}/{_NUMBER.sub('0', path)}")


@lru_cache(maxsize=1 << 16)
def _bucket(word: str) -> int:
    # Python's own hash differs from one process to the next. Bucket 0 stands for no word.
    return 1 + xxh32_intdigest(word.encode("utf-8", "replace")) % (BUCKETS - 1)
