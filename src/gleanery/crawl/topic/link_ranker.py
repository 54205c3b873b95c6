"""The `learned` strategy: best first on a link's estimated value, less its cost so far.

The estimate is a weighted sum of evidence. Some is fixed when a link is met, such as keywords in
its anchor. The rest is learned as pages come in: which parents are hubs, which stretches of a
page pay, and which anchor words, shapes and folders lead to relevant pages.

Only the most promising links are kept in memory and ranked again, so a choice costs the same
however long the frontier grows. The others wait there behind them, at their first estimate.
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from math import exp, log, log1p, sqrt
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from gleanery.crawl.topic.classifier import Counters
from gleanery.crawl.topic.features import ANCHOR_TERMS
from gleanery.crawl.topic.relevance import FARTHEST
from gleanery.crawl.topic.strategies import CandidateLink, Observation, Strategy

POOL = 8192
TOLERANCE = 2.0
"""Links whose estimates are this close to the best are about as good."""

_MOST_LEADS = POOL // 4
_BEHIND = 1000.0
_RANK_ALL_EVERY = 4
_PARENTS = 4
"""A link learns from the last so many pages that it was on."""
_NEIGHBOURS = np.arange(-2, 3)
_PAGE_RING, _LINK_RING = 1 << 16, 1 << 20

# Each kind of evidence, with its weight before anything relevant is found and once much is.
# An evolution strategy fitted them to the tuning topics of benchmarks/focus.py, but for `folder`,
# which that benchmark's opaque addresses cannot show.
_WEIGHTS = {
    "keyword in the anchor or address": (5.0, 5.6),
    "keywords' share of the anchor": (4.0, 2.9),
    "keywords nearby, in all": (1.9, 1.6),
    "keywords nearby, per parent": (5.2, 2.2),
    "anchor's words on relevant pages": (1.4, 2.9),
    "anchor's length": (-0.3, 0.0),
    "anchor's shape": (2.6, 6.2),
    "folder": (6.0, 6.0),
    "words on either side": (6.2, 6.7),
    "neighbouring links' yield": (-0.6, 5.7),
    "parents' yield": (1.0, 2.7),
    "parents with a keyword": (2.0, 1.7),
    "parents' closeness": (0.4, 1.9),
    "irrelevant parents": (0.0, -1.3),
    "relevant parents with few links": (-1.6, -1.8),
    "place on the page": (0.0, -0.8),
    "cost so far": (-1.8, -0.8),
}
_COLD, _WARM = np.array(list(_WEIGHTS.values()), np.float32).T

_Rows = NDArray[np.intp]


class _Parent(NamedTuple):
    """What a page passes on to each of its links."""

    worth: float
    closeness: float
    cost: float
    has_promise: bool


class _Pool:
    """The links in memory, one to a row."""

    def __init__(self) -> None:
        self.keys = [b""] * POOL
        self.rows: dict[bytes, int] = {}
        self.free = list(reversed(range(POOL)))
        self.is_waiting = np.zeros(POOL, bool)
        self.estimate = np.zeros(POOL, np.float32)
        self.sums = np.zeros((POOL, 7), np.float32)
        """By parent: 1, promise, worth, closeness, worth per link, nearby keywords, place."""
        self.bests = np.zeros((POOL, 4), np.float32)
        """Over its parents: keyword, the keywords' share, less the cost, and the anchor's merit."""
        self.anchor = np.zeros((POOL, ANCHOR_TERMS + 2), np.intp)
        """The best anchor's terms and shape, and the folder."""
        self.sightings = np.zeros((POOL, _PARENTS, 4), np.intp)
        """The parent, the place on it, and the words before and after."""

    def row_for(self, key: bytes) -> int:
        if (row := self.rows.get(key)) is None:
            row = self.rows[key] = self.free.pop()
            self.keys[row], self.is_waiting[row] = key, True
            self.sums[row], self.bests[row], self.sightings[row] = 0, -np.inf, 0
        return row

    def release(self, row: int) -> None:
        del self.rows[self.keys[row]]
        self.is_waiting[row] = False
        self.free.append(row)


class LinkRanker(Strategy):
    def __init__(self, keyword_weights: Sequence[float], ready: int) -> None:
        """`ready` is how many links may be taken between two calls of `moves`."""
        self._given = np.array(keyword_weights)
        self._keyword_pages = np.zeros(len(keyword_weights))
        self._ready = ready
        self._pool = _Pool()
        self._front: dict[bytes, float] = {}
        self._taken: dict[bytes, float | None] = {}
        """The worth of each page, once it is known."""
        self._words, self._forms = Counters(), Counters()
        self._parents, self._places = Counters(_PAGE_RING), Counters(_LINK_RING)
        self._pages = self._links = 0
        self._worth = 0.0

    def take(self, key: bytes) -> None:
        self._taken.setdefault(key, None)
        self._front.pop(key, None)
        if (row := self._pool.rows.get(key)) is not None:
            self._pool.is_waiting[row] = False

    def learn(self, lesson: Observation) -> list[float]:
        worth = _worth(lesson.score)
        self.take(lesson.key)
        self._taken[lesson.key] = worth
        self._pages += 1
        self._worth += worth
        self._words.add(lesson.terms, worth)
        self._keyword_pages[lesson.keywords] += 1
        cost = named = 0.0
        if (row := self._pool.rows.get(lesson.key)) is not None:
            self._forms.add(self._pool.anchor[row, ANCHOR_TERMS:], worth - self._usual)
            sightings = self._pool.sightings[row, : int(self._pool.sums[row, 0])]
            self._reward(sightings, np.full(len(sightings), worth, np.float32))
            named, cost = float(self._pool.bests[row, 0]), -float(self._pool.bests[row, 2])
            self._pool.release(row)
        # The cost is the length of the tunnel: it grows on irrelevant pages, and ends on others.
        parent = _Parent(worth, lesson.closeness, (cost + 1) * (1 - worth), bool(lesson.keywords))
        if named:
            # A section's front page may be named after the topic, and say nothing of it itself.
            closeness = max(lesson.closeness, FARTHEST * (1 - named))
            parent = _Parent(worth, closeness, parent.cost / 2, has_promise=True)
        self._rank(self._meet(lesson.leads, parent))
        rows, estimates = self._pool.rows, self._pool.estimate
        return [
            (float(estimates[rows[lead.key]]) if lead.key in rows else -_BEHIND) - _BEHIND
            for lead in lesson.leads
        ]

    def moves(self) -> Iterable[tuple[bytes, float]]:
        """Bring the best few links to the front, and send back those that were there."""
        pool, old = self._pool, self._front
        rows = np.flatnonzero(pool.is_waiting)
        if len(rows) > self._ready:
            rows = rows[np.argpartition(-pool.estimate[rows], self._ready)[: self._ready]]
        self._front = {pool.keys[row]: float(pool.estimate[row]) for row in rows.tolist()}
        back = [(key, value - _BEHIND) for key, value in old.items() if key not in self._front]
        return back + [(key, value) for key, value in self._front.items() if old.get(key) != value]

    @property
    def _usual(self) -> float:
        return (self._worth + 0.2) / (self._pages + 2)

    def _reward(self, sightings: _Rows, worths: NDArray[np.float32]) -> None:
        """Credit what links turned out to be worth to their parents, neighbours and contexts."""
        surprises = worths - np.float32(self._usual)
        self._parents.add(sightings[:, 0], worths)
        self._places.add((sightings[:, 1:2] + _NEIGHBOURS) % _LINK_RING, surprises[:, None])
        self._forms.add(sightings[:, 2:], surprises[:, None])

    def _meet(self, leads: list[CandidateLink], page: _Parent) -> _Rows:
        """Add a page's evidence to each of its waiting links, and return their rows."""
        pool, parent = self._pool, 1 + self._pages % (_PAGE_RING - 1)
        places = self._new_places(len(leads))
        self._parents.worth[parent], self._parents.seen[parent] = page.worth + 0.1, 2
        known: list[tuple[tuple[int, ...], float]] = []
        waiting: list[tuple[int, CandidateLink]] = []
        for at, lead in enumerate(leads):
            if lead.key not in self._taken:
                # A menu says the same on every page, so it counts once.
                if lead.clues.in_content or lead.key not in pool.rows:
                    waiting.append((at, lead))
            elif lead.clues.in_content and (found := self._taken[lead.key]) is not None:
                known.append(((parent, places[at], *lead.clues.context), found))
        if known:
            sightings, worths = zip(*known, strict=True)
            self._reward(np.array(sightings, np.intp), np.array(worths, np.float32))
        if len(waiting) > _MOST_LEADS:
            waiting = sorted(waiting, key=lambda pair: not pair[1].clues.named)[:_MOST_LEADS]
        self._make_room(len(waiting))
        rows = np.array([pool.row_for(lead.key) for _, lead in waiting], np.intp)
        if waiting:
            slots = pool.sums[rows, 0].astype(np.intp) % _PARENTS
            pool.sightings[rows, slots] = [
                (parent, places[at], *lead.clues.context) for at, lead in waiting
            ]
            self._add_evidence(rows, waiting, page, len(leads))
        return rows

    def _add_evidence(
        self, rows: _Rows, leads: list[tuple[int, CandidateLink]], page: _Parent, links: int
    ) -> None:
        # A keyword that most pages hold says little about any one link.
        rarity = (1 - self._keyword_pages / (self._pages + 4)) ** 0.7
        weights: list[float] = (self._given * rarity).tolist()
        shared = 1, page.has_promise, page.worth, page.closeness, page.worth / sqrt(links + 1)
        sums, bests, anchors = [], [], []
        for at, lead in leads:
            clues = lead.clues
            named = max([weights[keyword] for keyword in clues.named], default=0.0)
            near = dict.fromkeys(clues.near, 1.0) | dict.fromkeys(clues.close, 2.4)
            nearby = sum([weights[keyword] ** 2 * times for keyword, times in near.items()])
            sums.append((*shared, log1p(nearby), log1p(at)))
            bests.append((named, clues.share, -page.cost, page.worth + named))
            anchors.append((*clues.terms, *[0] * (ANCHOR_TERMS - len(clues.terms)), *clues.forms))
        pool, best = self._pool, np.array(bests, np.float32)
        is_better = best[:, 3] > pool.bests[rows, 3]
        pool.anchor[rows[is_better]] = np.array(anchors)[is_better]
        pool.bests[rows] = np.maximum(pool.bests[rows], best)
        pool.sums[rows] += np.array(sums, np.float32)

    def _new_places(self, count: int) -> list[int]:
        """Number a page's links, apart from the last page's. The oldest numbers are used again."""
        places = (self._links + np.arange(count + len(_NEIGHBOURS))) % _LINK_RING
        self._links += len(places)
        self._places.worth[places] = self._places.seen[places] = 0
        return list(places[2:].tolist())

    def _make_room(self, count: int) -> None:
        pool = self._pool
        if len(pool.free) < count:
            held = np.array(list(pool.rows.values()))
            merits = np.where(pool.is_waiting[held], pool.estimate[held], -np.inf)
            for row in held[np.argsort(merits)[:_MOST_LEADS]].tolist():
                pool.release(row)

    def _rank(self, met: _Rows) -> None:
        """Estimate the links just met and those near the top; every so often, all of them."""
        pool = self._pool
        due = pool.is_waiting.copy()
        if self._pages % _RANK_ALL_EVERY and len(pool.rows) > _MOST_LEADS // 4:
            due &= pool.estimate >= min(self._front.values(), default=np.inf) - TOLERANCE
            due[met] = True
        rows = np.flatnonzero(due)
        warmth = self._worth / (self._worth + 5)
        evidence = self._evidence(rows)
        weights = _COLD + warmth * (_WARM - _COLD)
        pool.estimate[rows] = weights @ np.array([evidence[name] for name in _WEIGHTS])

    def _evidence(self, rows: _Rows) -> dict[str, NDArray[np.floating]]:
        pool, usual = self._pool, self._usual
        count, promising, worth, closeness, spread, nearby, place = pool.sums[rows].T
        named, share, less_cost, _ = pool.bests[rows].T
        anchor = pool.anchor[rows]
        terms, is_term = anchor[:, :ANCHOR_TERMS], anchor[:, :ANCHOR_TERMS] > 0
        length = is_term.sum(1)
        lifts = np.log(self._words.mean(terms, 1, usual) / usual)
        parents, places, before, after = pool.sightings[rows].T
        shares = (parents > 0) / np.minimum(count, _PARENTS)
        contexts = self._forms.mean(before, 8) + self._forms.mean(after, 8)
        return {
            "keyword in the anchor or address": named,
            "keywords' share of the anchor": share,
            "keywords nearby, in all": np.log1p(nearby),
            "keywords nearby, per parent": nearby / count,
            "anchor's words on relevant pages": lifts.sum(1) / np.maximum(length, 1),
            "anchor's length": length,
            "anchor's shape": self._forms.mean(anchor[:, -2], 3),
            "folder": self._forms.mean(anchor[:, -1], 3),
            "words on either side": (contexts * shares).sum(0),
            "neighbouring links' yield": (self._places.mean(places, 2) * shares).sum(0),
            "parents' yield": np.log((self._parents.mean(parents, 1e-6) * shares).sum(0)),
            "parents with a keyword": np.log(np.maximum(promising, 1)),
            "parents' closeness": closeness / count,
            "irrelevant parents": np.log1p(count - worth),
            "relevant parents with few links": np.log1p(3 * spread),
            "place on the page": place / count,
            "cost so far": np.log1p(-less_cost),
        }


def _worth(score: float) -> float:
    """Sharpen a score into about 0 or 1, as a page that is half relevant teaches little."""
    score = min(max(score, 0.001), 0.999)
    return 1 / (1 + exp(-1.75 * (log(score / (1 - score)) - 0.6)))
