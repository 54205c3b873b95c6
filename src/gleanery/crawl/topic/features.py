"""The agents' side of a topic crawl: a page's match with the topic, and its links' features."""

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
    MAX_ADJUSTMENT,
    Example,
    Match,
    RelevanceScorer,
    Zones,
    score,
)
from gleanery.fetch.response import Response
from gleanery.pages.links import Link
from gleanery.rules.rule import Row
from gleanery.store.state import Centroid, LinkFeatures
from gleanery.text.fold import has_han
from gleanery.text.pipeline import Pipeline
from gleanery.text.vocabulary import BUILT_IN, Term, Vocabulary

ANCHOR_TERMS = 4
BUCKETS = 1 << 19
"""Words are hashed into so many counters, which bounds memory in a crawl of any length."""

_CLOSE = 24
"""A keyword within so many characters of a link is probably about it."""
_URL_SEPARATORS = re.compile(r"[-_+/=&?.]")
_NUMBER = re.compile(r"\d+")


class ScoredPage(Struct):
    page: SitePage
    match: Match
    opening: list[int]
    terms: list[int]
    features: list[LinkFeatures]
    """For each of the page's links."""


class ReadExample(Work, frozen=True):
    def read(self, response: Response) -> Example:
        main = open_page(response)[1]
        return main.title, main.meta, main.text


class ScorePage(Work, frozen=True):
    centroid: Centroid
    threshold: float
    vocabulary: tuple[Term, ...]
    templates: Templates

    def read(self, response: Response) -> ScoredPage:
        scorer = scorer_for(self.centroid, self.vocabulary)
        page, main, site_page = open_page(response)
        zones = Zones.of(scorer.pipeline, main.title, main.meta, main.text)
        match = scorer.match(zones)

        def merit(rows: list[Row]) -> float:
            """The main list comes first, and gives way only to one that is clearly on topic."""
            found = score(scorer.match(Zones.of(scorer.pipeline, "", "", words_of(rows))).closeness)
            return found if found >= self.threshold else 0.0

        if score(match.closeness, MAX_ADJUSTMENT) >= self.threshold:
            add_list(page, site_page, self.templates, merit)
        features = [link_features(link, scorer, bool(match.found)) for link in site_page.links]
        return ScoredPage(site_page, match, buckets(zones.opening), buckets(zones.body), features)


@lru_cache(maxsize=4)
def pipeline_for(own: tuple[Term, ...]) -> Pipeline:
    return Pipeline(Vocabulary(own) if own else BUILT_IN)


@lru_cache(maxsize=16)
def scorer_for(centroid: Centroid, own: tuple[Term, ...]) -> RelevanceScorer:
    return RelevanceScorer(centroid, pipeline_for(own))


def buckets(words: Iterable[str]) -> list[int]:
    return list(set(map(_bucket, set(words))))


def link_features(link: Link, scorer: RelevanceScorer, page_has_keywords: bool) -> LinkFeatures:
    terms, shape, named, share = _anchor(link.text, scorer)
    site_and_folder = link.url.partition("?")[0].rpartition("/")[0]
    before, after = link.before[-4:].lower(), link.after[:4].lower()
    features = LinkFeatures(
        in_content=link.in_content,
        terms=terms,
        forms=(shape, _folder(site_and_folder)),
        context=(_bucket("<" + before.rpartition(" ")[2]), _bucket(">" + after.partition(" ")[0])),
        named=[*named, *_keywords_in_url(link.url.split("/", 3)[3], scorer)],
        share=share,
    )
    if page_has_keywords and (link.before or link.after):
        edge = len(link.before)
        for keyword, start, _ in scorer.find_keywords(f"{link.before}\n{link.after}"):
            (features.close if abs(start - edge) <= _CLOSE else features.near).append(keyword)
    return features


@lru_cache(maxsize=1 << 14)
def _anchor(text: str, scorer: RelevanceScorer) -> tuple[tuple[int, ...], int, list[int], float]:
    terms = tuple(map(_bucket, list(dict.fromkeys(scorer.pipeline.terms(text)))[-ANCHOR_TERMS:]))
    hits = scorer.find_keywords(text)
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
def _keywords_in_url(path: str, scorer: RelevanceScorer) -> list[int]:
    return [
        keyword for keyword, _, _ in scorer.find_keywords(_URL_SEPARATORS.sub(" ", unquote(path)))
    ]


@lru_cache(maxsize=1 << 10)
def _folder(url: str) -> int:
    site, _, path = url.partition("//")[2].partition("/")
    return _bucket(f"{site}/{_NUMBER.sub('0', path)}")


@lru_cache(maxsize=1 << 16)
def _bucket(word: str) -> int:
    # Python's own hash differs from one process to the next. Bucket 0 stands for no word.
    return 1 + xxh32_intdigest(word.encode("utf-8", "replace")) % (BUCKETS - 1)
