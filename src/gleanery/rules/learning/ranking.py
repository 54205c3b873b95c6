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
from gleanery.rules.learning.features import Signals, Survey
from gleanery.rules.learning.landmarks import is_pager
from gleanery.rules.learning.outline import Element, Outline

Weights = dict[str, list[float]]
"""For each signal, its weight, and what is added to that on a plain page."""

_MOST_RANKED = 16
_MERE_WRAPPER = 0.7
"""From here up, a candidate is only the grid rows or blocks that the real records are set in."""


class Measured(NamedTuple):
    """A page as the model sees it."""

    candidates: list[Candidate]
    signals: list[Signals]
    """The page's own, which stand for "no list", and then each candidate's."""
    plainness: float


def measure(page: Page, outline: Outline, body: Element) -> Measured:
    """Measure the candidates that have enough text to be worth it."""
    found = sorted(candidates(body), key=lambda c: -c.size * min(len(c.records), 8))[:_MOST_RANKED]
    survey = Survey(page, outline, body)
    logins = _around_passwords(page)
    kept = {
        candidate: signals
        for candidate, signals in survey.of_candidates(found).items()
        if signals["is_wrapper"] < _MERE_WRAPPER
        and not is_pager(candidate.records, outline)
        and not _are_copies(candidate, outline)
        and logins.isdisjoint(element.node.mem_id for element in candidate.elements()[:20])
    }
    return Measured(list(kept), [survey.of_page(), *kept.values()], survey.plainness())


def ranked(measured: Measured) -> tuple[list[tuple[float, Candidate]], bool]:
    """Return each candidate's chance of being the main list, best first, and whether any is."""
    answers = chances(measured.signals, measured.plainness, _weights())
    rest = answers[1:]
    best_first = sorted(zip(rest, measured.candidates, strict=True), key=lambda pair: -pair[0])
    is_plain = bool(rest) and _is_all_there_is(measured.signals[1 + rest.index(max(rest))])
    return best_first, has_list(answers, [c.span() for c in measured.candidates]) or is_plain


def has_list(answers: list[float], spans: list[tuple[int, int]]) -> bool:
    """Tell whether the likeliest list is likelier than there being none.

    Other ways of cutting the same stretch of the page count for it. The lists elsewhere do not,
    or the many small chances on a portal would add up to a main list.
    """
    none, *rest = answers
    if not rest:
        return False
    start, end = spans[rest.index(max(rest))]
    shared = [span[0] < end and start < span[1] for span in spans]
    return sum(compress(rest, shared)) > none


def chances(signals: list[Signals], plainness: float, weights: Weights) -> list[float]:
    """Return the chance of each answer."""
    scores = [_score(each, plainness, weights) for each in signals]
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
    """Tell whether the records all say one thing, as the blanks of a script's template do."""
    some = candidate.elements()[:12]
    if len(some) < 3 or any(e.size != some[0].size or e.links or e.images for e in some):
        return False
    return len(set(map(outline.text, candidate.elements()))) == 1


def _is_all_there_is(signals: Signals) -> bool:
    """Rows or items on a page that has nothing else are its list, however slight they are."""
    is_listed = signals["is_row"] or signals["is_item"] or signals["has_class"]
    doubts = ("names_fields", "row_headings", "has_controls", "is_paragraph", "record_is_huge")
    return bool(signals["is_alone"] and signals["content_share"] and is_listed) and not any(
        signals[doubt] for doubt in doubts
    )


def _score(signals: Signals, plainness: float, weights: Weights) -> float:
    """Weigh signals. What a bare page lacks, such as classes or a pager, counts for less there."""
    return sum(
        [
            (weights[name][0] + plainness * weights[name][1]) * value
            for name, value in signals.items()
            if value
        ]
    )


@cache
def _weights() -> Weights:
    weights: Weights = json.loads(
        files("gleanery.rules.learning").joinpath("ranking.json").read_bytes()
    )
    return weights
