"""The agents' side of a topic crawl: a page's match with the topic, and its links' features."""

from __future__ import annotations

import re
from functools import lru_cache
from urllib.parse import unquote

from msgspec import Struct

from gleanery.crawl.orders import Work
from gleanery.crawl.site.list_discovery import Templates, words_of
from gleanery.crawl.site.read import SitePage, add_list, open_page
from gleanery.crawl.topic.counters import bucket, buckets
from gleanery.crawl.topic.failures import patterns_of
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
from gleanery.pages.page import Page
from gleanery.rules.rule import Row
from gleanery.store.state import Centroid, LinkFeatures
from gleanery.text.fold import has_han
from gleanery.text.pipeline import Pipeline
from gleanery.text.vocabulary import BUILT_IN, Term, Vocabulary

ANCHOR_TERMS = 4

_CLOSE = 24
"""A keyword within so many characters of a link is probably about it."""
_URL_SEPARATORS = re.compile(r"[-_+/=&?.]")
_NUMBER = re.compile(r"\d+")
_names_an_index = re.compile(
    r"\b(?:index|contents|lists? of|overview|guides?|categor(?:y|ies)|directory|site ?map|a.z"
    r"|archives?|topics|sections|browse|(?:see|view) all)\b"
    r"|目录|索引|列表|清单|大全|概述|指南|使用说明|导航|分类|栏目|专题|网站地图|全部|更多",
    re.IGNORECASE,
).search
_BREADCRUMBS = ":is([class*=crumb i], [id*=crumb i], [aria-label*=crumb i]) a[href]"
_FRONT_PAGE = re.compile(r"(?:index|default)\.\w+$")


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
        _find_breadcrumbs(page, site_page.links, features)
        return ScoredPage(site_page, match, buckets(zones.opening), buckets(zones.body), features)


@lru_cache(maxsize=4)
def pipeline_for(own: tuple[Term, ...]) -> Pipeline:
    return Pipeline(Vocabulary(own) if own else BUILT_IN)


@lru_cache(maxsize=16)
def scorer_for(centroid: Centroid, own: tuple[Term, ...]) -> RelevanceScorer:
    return RelevanceScorer(centroid, pipeline_for(own))


def _find_breadcrumbs(page: Page, links: list[Link], features: list[LinkFeatures]) -> None:
    """Mark as indexes the links of a breadcrumb trail, and those to a folder above the page."""
    trail = {page.resolve(node.attrs["href"] or "") for node in page.tree.css(_BREADCRUMBS)}
    for link, its in zip(links, features, strict=True):
        folder = _FRONT_PAGE.sub("", link.url)
        its.is_index |= link.url in trail or (folder[-1] == "/" and page.url.startswith(folder))


def words_in(url: str) -> str:
    return _URL_SEPARATORS.sub(" ", unquote(url.split("/", 3)[3]))


def link_features(link: Link, scorer: RelevanceScorer, page_has_keywords: bool) -> LinkFeatures:
    terms, shape, named, share, is_index = _anchor(link.text, scorer)
    site_and_folder = link.url.partition("?")[0].rpartition("/")[0]
    before, after = link.before[-4:].lower(), link.after[:4].lower()
    features = LinkFeatures(
        in_content=link.in_content,
        terms=terms,
        forms=(shape, _folder(site_and_folder)),
        context=(bucket("<" + before.rpartition(" ")[2]), bucket(">" + after.partition(" ")[0])),
        named=[*named, *_keywords_in_url(link.url, scorer)],
        share=share,
        patterns=patterns_of(link.url),
        is_index=is_index,
    )
    if page_has_keywords and (link.before or link.after):
        edge = len(link.before)
        for keyword, start, _ in scorer.find_keywords(f"{link.before}\n{link.after}"):
            (features.close if abs(start - edge) <= _CLOSE else features.near).append(keyword)
    return features


@lru_cache(maxsize=1 << 14)
def _anchor(
    text: str, scorer: RelevanceScorer
) -> tuple[tuple[int, ...], int, list[int], float, bool]:
    terms = tuple(map(bucket, list(dict.fromkeys(scorer.pipeline.terms(text)))[-ANCHOR_TERMS:]))
    hits = scorer.find_keywords(text)
    share = min(1.0, sum(end - start for _, start, end in hits) / len(text)) if hits else 0.0
    named = [keyword for keyword, _, _ in hits]
    return terms, bucket(f"#{_shape(text)}"), named, share, bool(_names_an_index(text))


def _shape(text: str) -> str:
    """Names of one kind look alike: "Great Crested Grebe" is AAA, and "cholera" is a."""
    if has_han(text):
        return f"han {min(len(text) // 3, 4)} {any(map(str.islower, text))}"
    initials = (word[0] for word in text.split()[:3])
    return "".join("9" if c.isdigit() else "A" if c.isupper() else "a" for c in initials)


@lru_cache(maxsize=1 << 14)
def _keywords_in_url(url: str, scorer: RelevanceScorer) -> list[int]:
    return [keyword for keyword, _, _ in scorer.find_keywords(words_in(url))]


@lru_cache(maxsize=1 << 10)
def _folder(url: str) -> int:
    site, _, path = url.partition("//")[2].partition("/")
    return bucket(f"{site}/{_NUMBER.sub('0', path)}")
