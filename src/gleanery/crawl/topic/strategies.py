"""Ways to choose the next link. Each gives priorities to the one frontier."""

from __future__ import annotations

from collections import Counter
from collections.abc import Collection, Iterable

from gleanery.store.state import Observation

_WITHIN_PORTAL, _OUT_OF_SITE = 20, 10


class Strategy:
    def learn(self, observation: Observation) -> list[float]:
        """Learn from a page. Return a priority for each of its links, used if the link is new."""
        raise NotImplementedError

    def moves(self) -> Iterable[tuple[bytes, float]]:
        """Return the waiting links whose priority has changed since the last call."""
        return ()

    def rest(self) -> Iterable[tuple[bytes, float]]:
        """Return the moves to make when a run ends, as the next may judge the links otherwise."""
        return ()

    @property
    def is_lost(self) -> bool:
        """Whether the harvest has been so poor of late that the crawl should explore."""
        return False

    def take(self, key: bytes) -> None:
        """Note that a link no longer waits: it is being fetched, or never will be."""


class ByDepth(Strategy):
    def __init__(self, deepest_first: bool) -> None:
        self._sign = 1 if deepest_first else -1

    def learn(self, observation: Observation) -> list[float]:
        return [self._sign * observation.depth] * len(observation.links)


class ByKeyword(Strategy):
    """A link with a keyword gains points from each page that it is on."""

    def __init__(self, portals: Collection[str]) -> None:
        self._portals = portals
        self._points: Counter[bytes] = Counter()
        self._moved: set[bytes] = set()

    def learn(self, observation: Observation) -> list[float]:
        is_portal = observation.site in self._portals
        for link in observation.links:
            if link.features.named and is_portal != link.leaves_site:
                self._points[link.key] += _WITHIN_PORTAL if is_portal else _OUT_OF_SITE
                self._moved.add(link.key)
        return [self._points[link.key] for link in observation.links]

    def moves(self) -> Iterable[tuple[bytes, float]]:
        moved, self._moved = self._moved, set()
        return [(key, self._points[key]) for key in moved]
