"""Ranking a page's candidate lists against each other, and against there being no list.

The weights in `ranking.json` are fitted by `benchmarks/train_ranking.py`.
"""

from __future__ import annotations

import json
from functools import cache
from importlib.resources import files
from itertools import compress
from math import exp
from typing import NamedTuple

from gleanery.pages.page import Page
from gleanery.rules.learning.candidates import Candidate, candidates
from gleanery.rules.learning.features import FeatureExtractor, Features
from gleanery.rules.learning.landmarks import is_pager
from gleanery.rules.learning.outline import Element, Outline

Weights = dict[str, list[float]]
"""For each feature, its weight, and what is added to that on a plain page."""

_MOST_RANKED = 16
_WRAPPER = 0.7
"""With this `is_wrapper` or more, a candidate is only the grid rows around the real records."""
_ODDS_FOR_A_LONG_LIST = 0.4
"""Linked records that fill a page are too much to miss, so lower odds do for them."""


class PageFeatures(NamedTuple):
    """A page as the model sees it."""

    candidates: list[Candidate]
    features: list[Features]
    """The page's own, which stand for "no list", and then each candidate's."""
    plainness: float


def measure(page: Page, outline: Outline, body: Element) -> PageFeatures:
    """Measure the candidates that have the most text."""
    found = sorted(candidates(body), key=lambda c: -c.size * min(len(c.records), 8))[:_MOST_RANKED]
    extractor = FeatureExtractor(page, outline, body)
    logins = _around_passwords(page)
    kept = {
        candidate: features
        for candidate, features in extractor.of_candidates(found).items()
        if features["is_wrapper"] < _WRAPPER
        and not is_pager(candidate.records, outline)
        and not _are_copies(candidate, outline)
        and logins.isdisjoint(element.node.mem_id for element in candidate.elements()[:20])
    }
    return PageFeatures(list(kept), [extractor.of_page(), *kept.values()], extractor.plainness())


def ranked(page_features: PageFeatures) -> tuple[list[tuple[float, Candidate]], bool]:
    """Return the candidates with their probabilities, best first, and whether any is the list."""
    chances = probabilities(page_features.features, page_features.plainness, _weights())
    rest = chances[1:]
    best_first = sorted(zip(rest, page_features.candidates, strict=True), key=lambda pair: -pair[0])
    spans = [candidate.span() for candidate in page_features.candidates]
    return best_first, has_list(chances, spans, page_features.features)


def has_list(chances: list[float], spans: list[tuple[int, int]], features: list[Features]) -> bool:
    """Tell whether the likeliest list is likelier than there being none.

    Candidates that overlap it add their probability to it. Others do not, or the many unlikely
    lists of a portal would add up to a main list.
    """
    none, *rest = chances
    if not rest:
        return False
    at = rest.index(max(rest))
    (start, end), best = spans[at], features[1 + at]
    shared = [span[0] < end and start < span[1] for span in spans]
    odds = _ODDS_FOR_A_LONG_LIST if best["fills_page"] > 0.5 else 1
    is_likely = sum(compress(rest, shared)) > odds * none
    return (is_likely and not _is_fact_sheet(best)) or _is_only_content(best)


def probabilities(features: list[Features], plainness: float, weights: Weights) -> list[float]:
    """Return the softmax of the scores."""
    scores = [_score(each, plainness, weights) for each in features]
    odds = [exp(score - max(scores)) for score in scores]
    return [each / sum(odds) for each in odds]


def _around_passwords(page: Page) -> set[int]:
    """Return the `mem_id`s of the elements that hold a password box, which no record does."""
    found = set()
    for box in page.tree.css("input[type=password i]"):
        node = box.parent
        while node is not None and node.mem_id not in found:
            found.add(node.mem_id)
            node = node.parent
    return found


def _are_copies(candidate: Candidate, outline: Outline) -> bool:
    """Tell whether the records all have one text, as a script's placeholders do."""
    some = candidate.elements()[:12]
    if len(some) < 3 or any(e.size != some[0].size or e.links or e.images for e in some):
        return False
    return len(set(map(outline.text, candidate.elements()))) == 1


def _is_fact_sheet(features: Features) -> bool:
    """Rows that each open with another field's name describe one thing, as a notice's do."""
    return features["names_fields"] > 2 / 3 and features["has_link"] < 1 / 2


def _is_only_content(features: Features) -> bool:
    """Rows or items on a page that has nothing else are its list, however few and short."""
    is_listed = features["is_row"] or features["is_item"] or features["has_class"]
    doubts = ("names_fields", "row_headings", "has_controls", "is_paragraph", "record_is_huge")
    return bool(features["is_alone"] and features["content_share"] and is_listed) and not any(
        features[doubt] for doubt in doubts
    )


def _score(features: Features, plainness: float, weights: Weights) -> float:
    """Return the linear score. On a plain page, missing classes or a missing pager count less."""
    return sum(
        [
            (weights[name][0] + plainness * weights[name][1]) * value
            for name, value in features.items()
            if value
        ]
    )


@cache
def _weights() -> Weights:
    weights: Weights = json.loads(
        files("gleanery.rules.learning").joinpath("ranking.json").read_bytes()
    )
    return weights
