"""Ranking a page's candidate lists against each other, and against there being no list.

The weights in `ranking.json` are fitted by `benchmarks/train_ranking.py`.
"""

from __future__ import annotations

import json
from functools import cache
from importlib.resources import files
from math import exp

from gleanery.pages.page import Page
from gleanery.rules.candidates import Candidate, candidates
from gleanery.rules.outline import Element, Outline
from gleanery.rules.signals import Signals, Survey

Weights = dict[str, list[float]]
"""For each signal, its weight, and what is added to that on a plain page."""

_MOST_RANKED = 16
NO_LIST = 0.6
"""From this chance that there is no list, none is reported. Missing one is the worse mistake."""


def shortlist(body: Element) -> list[Candidate]:
    """Return the candidates with enough text to be worth measuring."""
    found = candidates(body)
    return sorted(found, key=lambda c: -c.size * min(len(c.records), 8))[:_MOST_RANKED]


def ranked(
    page: Page, outline: Outline, body: Element
) -> tuple[list[tuple[float, Candidate]], bool]:
    """Return each candidate's chance of being the main list, best first, and if any is."""
    found = shortlist(body)
    survey = Survey(page, outline, body)
    signals = [survey.of_page(), *survey.of_candidates(found)]
    scores = [score(each, survey.plainness(), _weights()) for each in signals]
    odds = [exp(each - max(scores)) for each in scores]
    none, *chances = (each / sum(odds) for each in odds)
    return sorted(zip(chances, found, strict=True), key=lambda pair: -pair[0]), none < NO_LIST


def score(signals: Signals, plainness: float, weights: Weights) -> float:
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
    weights: Weights = json.loads(files("gleanery.rules").joinpath("ranking.json").read_bytes())
    return weights
