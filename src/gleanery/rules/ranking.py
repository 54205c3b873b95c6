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

_MOST_RANKED = 16
_LEAST_DOUBT = 0.5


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
    scores = [_score(signals) for signals in (survey.of_page(), *survey.of_candidates(found))]
    odds = [exp(score - max(scores)) for score in scores]
    none, *chances = (each / sum(odds) for each in odds)
    return sorted(zip(chances, found, strict=True), key=lambda pair: -pair[0]), none < _LEAST_DOUBT


def _score(signals: Signals) -> float:
    weights = _weights()
    return sum([weights[name] * value for name, value in signals.items()])


@cache
def _weights() -> dict[str, float]:
    weights: dict[str, float] = json.loads(files(__package__).joinpath("ranking.json").read_bytes())
    return weights
