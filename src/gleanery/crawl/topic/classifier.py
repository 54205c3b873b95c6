"""The words, beyond the keywords, that the crawl has found relevant pages to open with."""

from __future__ import annotations

from math import exp, log

import numpy as np
from numpy.typing import NDArray

from gleanery.crawl.topic.features import BUCKETS
from gleanery.crawl.topic.relevance import MOST_LEAN

_WEIGHT = 3.5
_SHORT = 7
"""Added to the number of words, so that a few of them cannot say much."""


class Counters:
    """How often each hashed word has been seen, and the worth of the pages that it went with."""

    def __init__(self, size: int = BUCKETS) -> None:
        self.worth = np.zeros(size, np.float32)
        self.seen = np.zeros(size, np.float32)

    def add(self, words: list[int] | NDArray[np.intp], worth: float | NDArray[np.float32]) -> None:
        np.add.at(self.worth, words, np.asarray(worth, np.float32))
        np.add.at(self.seen, words, np.float32(1))

    def mean(self, words: NDArray[np.intp], doubt: float, usual: float = 0) -> NDArray[np.float32]:
        """Return each word's mean worth, drawn towards `usual` by `doubt` imagined sightings."""
        return (self.worth[words] + doubt * usual) / (self.seen[words] + doubt)


class TopicClassifier:
    """Naive Bayes, taught by the keywords alone, lest it drift off on its own verdicts."""

    def __init__(self) -> None:
        self._openings = Counters()
        self._pages = 0
        self._worth = 0.0

    def lean(self, opening: list[int]) -> float:
        """Return what a page's first words add to the log odds that it is relevant."""
        usual = (self._worth + 0.5) / (self._pages + 2)
        chances = self._openings.mean(np.array(opening, np.intp), 2, usual).clip(1e-6, 1 - 1e-6)
        odds = np.log(chances / (1 - chances)) - log(usual / (1 - usual))
        lean = _WEIGHT * float(odds.sum()) / (len(opening) + _SHORT)
        return max(-MOST_LEAN, min(lean, MOST_LEAN))

    def learn(self, opening: list[int], closeness: float) -> None:
        worth = 1 / (1 + exp(-4.5 * (closeness + 0.1)))
        self._openings.add(opening, worth)
        self._pages += 1
        self._worth += worth
