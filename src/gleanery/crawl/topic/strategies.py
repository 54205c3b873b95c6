"""Ways to choose the next link. Each gives priorities to the one frontier."""

from __future__ import annotations

from collections import Counter
from collections.abc import Collection, Iterable

from msgspec import Struct

from gleanery.crawl.topic.features import LinkFeatures

_WITHIN_PORTAL, _OUT_OF_SITE = 20, 10


class CandidateLink(Struct, array_like=True, gc=False):
    """A link that may be followed, or that has been."""

    key: bytes
    leaves_site: bool
    clues: LinkFeatures


class Observation(Struct, array_like=True):
    """One fetched page. A strategy's whole state follows from the lessons, in order."""

    key: bytes
    site: str
    depth: int
    closeness: float
    score: float
    keywords: list[int]
    opening: list[int]
    terms: list[int]
    leads: list[CandidateLink]


class Strategy:
    def learn(self, lesson: Observation) -> list[float]:
        """Take in a page, and return a priority for each of its leads, in case it is new."""
        raise NotImplementedError

    def moves(self) -> Iterable[tuple[bytes, float]]:
        """Return the waiting links whose priority has changed since the last call."""
        return ()

    def take(self, key: bytes) -> None:
        """Told that a link no longer waits: it is being fetched, or never will be."""


class BreadthFirst(Strategy):
    def learn(self, lesson: Observation) -> list[float]:
        return [-lesson.depth] * len(lesson.leads)


class DepthFirst(Strategy):
    def learn(self, lesson: Observation) -> list[float]:
        return [lesson.depth] * len(lesson.leads)


class ByKeyword(Strategy):
    """A link with a keyword gains points from each page that it is on."""

    def __init__(self, portals: Collection[str]) -> None:
        self._portals = portals
        self._points: Counter[bytes] = Counter()
        self._moved: set[bytes] = set()

    def learn(self, lesson: Observation) -> list[float]:
        is_portal = lesson.site in self._portals
        for lead in lesson.leads:
            if lead.clues.named and is_portal != lead.leaves_site:
                self._points[lead.key] += _WITHIN_PORTAL if is_portal else _OUT_OF_SITE
                self._moved.add(lead.key)
        return [self._points[lead.key] for lead in lesson.leads]

    def moves(self) -> Iterable[tuple[bytes, float]]:
        moved, self._moved = self._moved, set()
        return [(key, self._points[key]) for key in moved]
