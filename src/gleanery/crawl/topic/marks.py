"""What the user's marks say about other pages."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from math import log

import numpy as np
from msgspec.structs import replace

from gleanery.crawl.topic.counters import BUCKETS, Counters
from gleanery.crawl.topic.relevance import score
from gleanery.crawl.topic.weights import SCALE
from gleanery.store.state import Observation

_CLEAR = 1.5  # The closeness of a page that is clearly relevant, or minus that of one that is not.
_SHARED = 0.03  # A little of each mark holds for every page, which moves the threshold.
_PENALTY = 0.05
_REACH = 2.0  # Pages on one subject share few of their words, so each counts for more.


class Marks:
    """A kernel ridge regression, from a page's words to how far its closeness is wrong."""

    def __init__(
        self,
        marks: Mapping[int, bool],
        marked: Sequence[Observation] = (),
        background: Sequence[list[int]] = (),
    ) -> None:
        """`marks` is by record. `marked` are those pages as the topic alone sees them."""
        self.by_record = marks
        self._weights = np.zeros(BUCKETS if marked else 0)
        if not marked:
            return
        counts = Counters()
        for terms in background:
            counts.add(terms, 1)
        self._idf = np.log((len(background) + 2) / (counts.seen + 1))
        words = np.unique(np.concatenate([np.array(page.terms, np.intp) for page in marked]))
        vectors = np.zeros((len(marked), len(words)))
        for vector, page in zip(vectors, marked, strict=True):
            vector[np.searchsorted(words, page.terms)] = self._unit(page.terms)
        kernel = vectors @ vectors.T + _SHARED + _PENALTY * np.eye(len(marked))
        shares = np.linalg.solve(kernel, [self._error(page) for page in marked])
        self._weights[words], self._offset = shares @ vectors, _SHARED * shares.sum()

    def applied(self, page: Observation) -> Observation:
        """Return a page with the closeness and score that the marks suggest."""
        if page.kind != "page" or not len(self._weights):
            return page
        if page.record is not None and page.record in self.by_record:
            closeness = page.closeness + self._error(page)
            return replace(page, closeness=closeness, score=float(self.by_record[page.record]))
        change = _REACH * float(self._weights[page.terms] @ self._unit(page.terms) + self._offset)
        change = max(-2 * _CLEAR, min(change, 2 * _CLEAR))
        chance = min(max(page.score, 0.01), 0.99)
        found = score(change, log(chance / (1 - chance)) - SCALE.offset)
        return replace(page, closeness=page.closeness + change, score=round(found, 2))

    def _error(self, page: Observation) -> float:
        if self.by_record[page.record or 0]:
            return max(0.0, _CLEAR - page.closeness)
        return min(0.0, -_CLEAR - page.closeness)

    def _unit(self, terms: list[int]) -> np.ndarray:
        weights = self._idf[terms]
        return np.asarray(weights / (np.linalg.norm(weights) + 1e-9))
