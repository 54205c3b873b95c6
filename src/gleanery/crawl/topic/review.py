"""Scoring a crawl's pages again when a run ends, each in the light of all the others.

Early pages were scored before anything had been learned, and only now is it known how rich in its
keywords the topic's pages are.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from gleanery.crawl.topic.classifier import TopicClassifier, soft_label
from gleanery.crawl.topic.relevance import MAX_ADJUSTMENT, score
from gleanery.crawl.topic.weights import Review
from gleanery.store.state import Observation

_TOP = 0.8  # The quantile of closeness that stands for the topic's own pages.
_FEW_PAGES = 20  # So many pages give the crawl's level half its weight.
_MOST_SHIFT = 1.0


class Evidence(NamedTuple):
    """Arrays with an entry for each page."""

    records: list[int | None]
    closeness: NDArray[np.float64]
    words: NDArray[np.float64]
    """The classifier's log odds, as learned from the other pages."""
    parents: NDArray[np.float64]
    """How much more relevant than most are the pages that link to it."""
    meaning: NDArray[np.float64]
    """How much closer in meaning to the topic it is than the pages rich in keywords."""


def evidence(pages: Iterable[tuple[Observation, float]]) -> Evidence:
    """Read a crawl's pages, each with its cosine in meaning to the topic, or 0 without a model."""
    classifier, kept = TopicClassifier(), []
    linked: dict[bytes, list[float]] = defaultdict(lambda: [0.0, 0])
    for page, similarity in pages:
        classifier.learn(page.opening, page.closeness)
        kept.append((page.key, page.record, page.opening, page.closeness, similarity))
        label = soft_label(page.closeness)
        for link in page.links:
            if link.features.in_content:
                linked[link.key][0] += label
                linked[link.key][1] += 1
    keys, records, openings, closeness, similarities = zip(*kept, strict=True) if kept else [()] * 5
    labels = np.array([soft_label(one) for one in closeness])
    total, count = np.array([linked[key] for key in keys]).reshape(-1, 2).T
    return Evidence(
        list(records),
        np.array(closeness),
        np.array(list(map(classifier.without_itself, openings, closeness))),
        (total - count * labels.sum() / max(len(labels), 1)) / (count + 1),
        np.array(similarities) - labels @ similarities / (labels.sum() + 1e-9),
    )


def final_scores(found: Evidence, weights: Review) -> list[float]:
    """Return each page's score, on a scale that is fitted to the topic."""
    if not (count := len(found.records)):
        return []
    # Where even the best pages are poor in keywords, less is asked of a page; and the reverse.
    level = float(np.quantile(found.closeness, _TOP))
    shift = np.clip(weights.offset - weights.level * level, -_MOST_SHIFT, _MOST_SHIFT)
    others = (
        weights.words * found.words
        + weights.parents * found.parents
        + weights.meaning * found.meaning
    )
    adjustments = (others + shift) * count / (count + _FEW_PAGES)
    adjustments = adjustments.clip(-2 * MAX_ADJUSTMENT, 2 * MAX_ADJUSTMENT)
    return [round(score(*pair), 2) for pair in zip(found.closeness, adjustments, strict=True)]
