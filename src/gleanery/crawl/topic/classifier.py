"""An online classifier of pages by their opening words, which finds more than the keywords."""

from __future__ import annotations

from math import exp, log

import numpy as np
from numpy.typing import NDArray

from gleanery.crawl.topic.features import BUCKETS
from gleanery.crawl.topic.relevance import MAX_ADJUSTMENT
from gleanery.crawl.topic.weights import SCALE

_LENGTH_PRIOR = 7  # Added to the number of words, so that a few of them cannot say much.
_PRIOR_RATE, _PRIOR_PAGES = 0.25, 2  # The share of relevant pages assumed before any is seen.
_LABEL_SLOPE, _LABEL_MIDPOINT = 4.5, -0.1  # Turn a page's closeness into a soft label.


class Counters:
    """For each hashed word, how often it was seen and the total reward of those pages."""

    def __init__(self, size: int = BUCKETS) -> None:
        self.reward = np.zeros(size, np.float32)
        self.seen = np.zeros(size, np.float32)

    def add(self, words: list[int] | NDArray[np.intp], reward: float | NDArray[np.float32]) -> None:
        np.add.at(self.reward, words, np.asarray(reward, np.float32))
        np.add.at(self.seen, words, np.float32(1))

    def mean(self, words: NDArray[np.intp], prior: float, base: float = 0) -> NDArray[np.float32]:
        """Return each word's mean reward, smoothed towards `base` by a pseudo-count."""
        return (self.reward[words] + prior * base) / (self.seen[words] + prior)


class TopicClassifier:
    """Naive Bayes trained on keyword scores only. Its own output would cause topic drift."""

    def __init__(self) -> None:
        self._openings = Counters()
        self._pages = 0
        self._total_reward = 0.0

    def adjustment(self, opening: list[int]) -> float:
        """Return what a page's first words add to the log odds that it is relevant."""
        base_rate = (self._total_reward + _PRIOR_RATE * _PRIOR_PAGES) / (self._pages + _PRIOR_PAGES)
        words = np.array(opening, np.intp)
        chances = self._openings.mean(words, _PRIOR_PAGES, base_rate).clip(1e-6, 1 - 1e-6)
        odds = np.log(chances / (1 - chances)) - log(base_rate / (1 - base_rate))
        adjustment = SCALE.classifier * float(odds.sum()) / (len(opening) + _LENGTH_PRIOR)
        return max(-MAX_ADJUSTMENT, min(adjustment, MAX_ADJUSTMENT))

    def learn(self, opening: list[int], closeness: float) -> None:
        reward = 1 / (1 + exp(-_LABEL_SLOPE * (closeness - _LABEL_MIDPOINT)))
        self._openings.add(opening, reward)
        self._pages += 1
        self._total_reward += reward
