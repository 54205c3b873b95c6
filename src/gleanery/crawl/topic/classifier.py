"""An online classifier of pages by their opening words, which finds more than the keywords."""

from __future__ import annotations

from math import exp, log

import numpy as np

from gleanery.crawl.topic.counters import Counters
from gleanery.crawl.topic.relevance import MAX_ADJUSTMENT
from gleanery.crawl.topic.weights import SCALE

_LENGTH_PRIOR = 7  # Added to the number of words, so that a few of them cannot say much.
_PRIOR_RATE, _PRIOR_PAGES = 0.25, 2  # The share of relevant pages assumed before any is seen.
_LABEL_SLOPE, _LABEL_MIDPOINT = 4.5, -0.1  # Turn a page's closeness into a soft label.


def soft_label(closeness: float) -> float:
    return 1 / (1 + exp(-_LABEL_SLOPE * (closeness - _LABEL_MIDPOINT)))


class TopicClassifier:
    """Naive Bayes trained on keyword scores only. Its own output would cause topic drift."""

    def __init__(self) -> None:
        self._openings = Counters()
        self._pages = 0
        self._total_reward = 0.0

    def adjustment(self, opening: list[int]) -> float:
        """Return what a page's first words add to the log odds that it is relevant."""
        adjustment = SCALE.classifier * self._log_odds(opening, 0, 0)
        return max(-MAX_ADJUSTMENT, min(adjustment, MAX_ADJUSTMENT))

    def without_itself(self, opening: list[int], closeness: float) -> float:
        """Return the mean log odds of a learned page's first words, by the other pages alone."""
        return self._log_odds(opening, soft_label(closeness), 1)

    def learn(self, opening: list[int], closeness: float) -> None:
        reward = soft_label(closeness)
        self._openings.add(opening, reward)
        self._pages += 1
        self._total_reward += reward

    def _log_odds(self, opening: list[int], own_reward: float, own_count: int) -> float:
        base_rate = (self._total_reward + _PRIOR_RATE * _PRIOR_PAGES) / (self._pages + _PRIOR_PAGES)
        rewards = self._openings.reward[opening] - own_reward + _PRIOR_PAGES * base_rate
        chances = rewards / (self._openings.seen[opening] - own_count + _PRIOR_PAGES)
        chances = chances.clip(1e-6, 1 - 1e-6)
        odds = np.log(chances / (1 - chances)) - log(base_rate / (1 - base_rate))
        return float(odds.sum()) / (len(opening) + _LENGTH_PRIOR)
