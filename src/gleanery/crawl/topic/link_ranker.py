"""The `learned` strategy: best-first search on a linear estimate of each link's relevance.

Some features are fixed when a link is found, such as keywords in its anchor. The rest are learned
online: which parents are hubs, and which parts of a page, anchor words and folders link to relevant
pages. Only the best links are kept in memory and ranked again, so a choice takes constant time. The
others wait behind them in the frontier, at their first estimate.

While the harvest is poor, some requests go to indexes instead, however little they promise.
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from math import exp, log, log1p, sqrt
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from gleanery.crawl.topic.counters import Counters
from gleanery.crawl.topic.failures import PATTERNS, Failures
from gleanery.crawl.topic.features import ANCHOR_TERMS
from gleanery.crawl.topic.meaning import Meaning
from gleanery.crawl.topic.strategies import Strategy
from gleanery.crawl.topic.weights import SCALE, WEIGHTS
from gleanery.store.state import CandidateLink, Observation

POOL = 8192
TOLERANCE = 2.0
"""Links whose estimates are this close to the best are about as good."""

_MAX_LINKS_PER_PAGE = POOL // 4
_BEHIND = 1000.0  # Taken from the priority of every link but the best few.
_RANK_ALL_EVERY = 4
_PARENTS = 4  # A link's features come from the last so many pages that it was on.
_NEIGHBOURS = np.arange(-2, 3)
_PAGE_RING, _LINK_RING = 1 << 16, 1 << 20

# These are set by hand. They shape the features, and the fitted weights adapt to them.
_HALF_WARM = 5  # After so many relevant pages, the weights are halfway from cold to warm.
_PRIOR_RATE, _PRIOR_PAGES = 0.1, 2  # The harvest rate that is assumed before any is seen.
_PARENT_PRIOR = 0.1  # Keeps the logarithm of an irrelevant parent's harvest rate finite.
_RARITY_PAGES, _RARITY_POWER = 4, 0.7  # A mild IDF for keywords, over the pages read.
_CLOSE_KEYWORD = 2.4  # A keyword right beside a link, against one farther along its line.
# Pseudo-counts. The more often a feature recurs by chance, the more features it needs.
_WORD_PRIOR, _POSITION_PRIOR, _FORM_PRIOR, _CONTEXT_PRIOR = 1, 2, 3, 8
_REWARD_SLOPE, _REWARD_MIDPOINT = 1.75, 0.6  # In log odds.
_EXAMPLE_PAGES = 2  # An example counts as so many relevant pages.
_FAILURE_COST = 14
# The recent harvest rate is a moving average. It is poor after 16 irrelevant pages at the start.
_RECENT_START, _RECENT_STEP, _POOR, _EXPLORE_EVERY = 0.5, 0.1, 0.1, 5

_Rows = NDArray[np.intp]


class _Parent(NamedTuple):
    """What a page passes on to each of its links."""

    reward: float
    closeness: float
    cost: float
    has_keyword: bool


class _Pool:
    """The links in memory, one to a row."""

    def __init__(self, width: int) -> None:
        self.keys = [b""] * POOL
        self.rows: dict[bytes, int] = {}
        self.free = list(reversed(range(POOL)))
        self.is_waiting = np.zeros(POOL, bool)
        self.estimate = np.zeros(POOL, np.float32)
        self.sums = np.zeros((POOL, 7), np.float32)
        """Over parents: 1, keyword, reward, closeness, reward per link, near keywords, position."""
        self.bests = np.zeros((POOL, 4), np.float32)
        """Maxima over parents: keyword weight, keyword share, minus cost, and anchor quality."""
        self.anchor = np.zeros((POOL, ANCHOR_TERMS + 2), np.intp)
        """The best anchor's terms and shape, and the folder."""
        self.occurrences = np.zeros((POOL, _PARENTS, 4), np.intp)
        """The parent, the position on it, and the words before and after."""
        self.patterns = np.zeros((POOL, PATTERNS), np.intp)
        self.is_index = np.zeros(POOL, bool)
        self.vectors = np.zeros((POOL, width), np.float32)

    def row_for(self, key: bytes) -> int:
        if (row := self.rows.get(key)) is None:
            row = self.rows[key] = self.free.pop()
            self.keys[row], self.is_waiting[row] = key, True
            self.sums[row], self.bests[row], self.occurrences[row] = 0, -np.inf, 0
            self.is_index[row], self.vectors[row] = False, 0
        return row

    def release(self, row: int) -> None:
        del self.rows[self.keys[row]]
        self.is_waiting[row] = False
        self.free.append(row)


class LinkRanker(Strategy):
    def __init__(
        self,
        keyword_weights: Sequence[float],
        ready: int,
        failures: Failures | None = None,
        meaning: Meaning | None = None,
        *,
        has_keywords: bool = True,
    ) -> None:
        """`ready` is how many links may be leased between two calls of `moves`."""
        self._failures, self._meaning = failures or Failures(), meaning
        self._trust = 1.0 if has_keywords else WEIGHTS.extras.example_terms
        self._cold, self._warm = np.array(list(WEIGHTS.links.values()), np.float32).T
        self._keyword_weights = np.array(keyword_weights)
        self._keyword_pages = np.zeros(len(keyword_weights))
        self._ready = ready
        self._pool = _Pool(meaning.width if meaning else 0)
        self._front: dict[bytes, float] = {}
        self._taken: dict[bytes, float | None] = {}
        """Each leased link's reward, once its page has been read."""
        self._words, self._forms = Counters(), Counters()
        self._parents, self._positions = Counters(_PAGE_RING), Counters(_LINK_RING)
        self._pages = self._links = 0
        self._total_reward = 0.0
        self._recent = _RECENT_START

    def take(self, key: bytes) -> None:
        self._taken.setdefault(key, None)
        self._front.pop(key, None)
        if (row := self._pool.rows.get(key)) is not None:
            self._pool.is_waiting[row] = False

    def learn(self, observation: Observation) -> list[float]:
        reward = _reward(observation.score)
        if self._meaning:
            self._meaning.learn(self._meaning.unpacked(observation.vector), reward)
        if observation.kind == "example":
            self._words.add(observation.terms * _EXAMPLE_PAGES, reward)
            return []
        self._recent += _RECENT_STEP * (reward - self._recent)
        self.take(observation.key)
        self._taken[observation.key] = reward
        self._pages += 1
        self._total_reward += reward
        self._words.add(observation.terms, reward)
        self._keyword_pages[observation.keywords] += 1
        cost = named = 0.0
        if (row := self._pool.rows.get(observation.key)) is not None:
            self._forms.add(self._pool.anchor[row, ANCHOR_TERMS:], reward - self._harvest_rate)
            occurrences = self._pool.occurrences[row, : int(self._pool.sums[row, 0])]
            self._credit(occurrences, np.full(len(occurrences), reward, np.float32))
            named, cost = float(self._pool.bests[row, 0]), -float(self._pool.bests[row, 2])
            if self._meaning and observation.kind == "page":
                self._meaning.learn(self._pool.vectors[row], reward)
            self._pool.release(row)
        # The cost is the tunnel length: the irrelevant pages in a row that led here.
        parent = _Parent(
            reward, observation.closeness, (cost + 1) * (1 - reward), bool(observation.keywords)
        )
        if named:
            # A section's front page may be named after the topic, and say nothing of it itself.
            closeness = max(observation.closeness, log(SCALE.floor) * (1 - named))
            parent = _Parent(reward, closeness, parent.cost / 2, has_keyword=True)
        self._rank(self._add_links(observation.links, parent))
        rows, estimates = self._pool.rows, self._pool.estimate
        return [
            (float(estimates[rows[link.key]]) if link.key in rows else -_BEHIND) - _BEHIND
            for link in observation.links
        ]

    def moves(self) -> Iterable[tuple[bytes, float]]:
        """Bring the best few links to the front, and send back those that were there."""
        pool, old = self._pool, self._front
        rows = np.flatnonzero(pool.is_waiting)
        indexes = rows[pool.is_index[rows]]
        if len(rows) > self._ready:
            rows = rows[np.argpartition(-pool.estimate[rows], self._ready)[: self._ready]]
        self._front = {pool.keys[row]: float(pool.estimate[row]) for row in rows.tolist()}
        if len(indexes) and self.is_lost and self._pages % _EXPLORE_EVERY == 0:
            best = indexes[pool.estimate[indexes].argmax()]
            self._front[pool.keys[best]] = max(self._front.values()) + TOLERANCE / 2
        back = [(key, value - _BEHIND) for key, value in old.items() if key not in self._front]
        return back + [(key, value) for key, value in self._front.items() if old.get(key) != value]

    def rest(self) -> Iterable[tuple[bytes, float]]:
        front, self._front = self._front, {}
        return [(key, value - _BEHIND) for key, value in front.items()]

    @property
    def is_lost(self) -> bool:
        return self._recent < _POOR

    @property
    def _harvest_rate(self) -> float:
        return (self._total_reward + _PRIOR_RATE * _PRIOR_PAGES) / (self._pages + _PRIOR_PAGES)

    def _credit(self, occurrences: _Rows, rewards: NDArray[np.float32]) -> None:
        """Credit fetched links' rewards to their parents, neighbours and surrounding words."""
        advantages = rewards - np.float32(self._harvest_rate)
        self._parents.add(occurrences[:, 0], rewards)
        self._positions.add((occurrences[:, 1:2] + _NEIGHBOURS) % _LINK_RING, advantages[:, None])
        self._forms.add(occurrences[:, 2:], advantages[:, None])

    def _add_links(self, links: list[CandidateLink], page: _Parent) -> _Rows:
        """Add a page's features to each of its waiting links, and return their rows."""
        pool, parent = self._pool, 1 + self._pages % (_PAGE_RING - 1)
        positions = self._new_positions(len(links))
        self._parents.reward[parent] = page.reward + _PARENT_PRIOR
        self._parents.seen[parent] = _PRIOR_PAGES
        known: list[tuple[tuple[int, ...], float]] = []
        waiting: list[tuple[int, CandidateLink]] = []
        for at, link in enumerate(links):
            if link.key not in self._taken:
                # A menu says the same on every page, so it counts once.
                if link.features.in_content or link.key not in pool.rows:
                    waiting.append((at, link))
            elif link.features.in_content and (found := self._taken[link.key]) is not None:
                known.append(((parent, positions[at], *link.features.context), found))
        if known:
            occurrences, rewards = zip(*known, strict=True)
            self._credit(np.array(occurrences, np.intp), np.array(rewards, np.float32))
        if len(waiting) > _MAX_LINKS_PER_PAGE:
            waiting = sorted(waiting, key=lambda pair: not pair[1].features.named)[
                :_MAX_LINKS_PER_PAGE
            ]
        self._make_room(len(waiting))
        rows = np.array([pool.row_for(link.key) for _, link in waiting], np.intp)
        if waiting:
            slots = pool.sums[rows, 0].astype(np.intp) % _PARENTS
            pool.occurrences[rows, slots] = [
                (parent, positions[at], *link.features.context) for at, link in waiting
            ]
            self._add_features(rows, waiting, page, len(links))
        return rows

    def _add_features(
        self, rows: _Rows, links: list[tuple[int, CandidateLink]], page: _Parent, count: int
    ) -> None:
        # A keyword that most pages hold says little about any one link.
        rarity = (1 - self._keyword_pages / (self._pages + _RARITY_PAGES)) ** _RARITY_POWER
        weights: list[float] = (self._keyword_weights * rarity).tolist()
        shared = 1, page.has_keyword, page.reward, page.closeness, page.reward / sqrt(count + 1)
        sums, bests, anchors = [], [], []
        for at, link in links:
            features = link.features
            named = max([weights[keyword] for keyword in features.named], default=0.0)
            near = dict.fromkeys(features.near, 1.0) | dict.fromkeys(features.close, _CLOSE_KEYWORD)
            nearby = sum([weights[keyword] ** 2 * times for keyword, times in near.items()])
            sums.append((*shared, log1p(nearby), log1p(at)))
            bests.append((named, features.share, -page.cost, page.reward + named))
            anchors.append(
                (*features.terms, *[0] * (ANCHOR_TERMS - len(features.terms)), *features.forms)
            )
        pool, best = self._pool, np.array(bests, np.float32)
        is_better = best[:, 3] > pool.bests[rows, 3]
        pool.anchor[rows[is_better]] = np.array(anchors)[is_better]
        pool.bests[rows] = np.maximum(pool.bests[rows], best)
        pool.sums[rows] += np.array(sums, np.float32)
        pool.patterns[rows] = [link.features.patterns or (0,) * PATTERNS for _, link in links]
        pool.is_index[rows] |= [link.features.is_index for _, link in links]
        if self._meaning:
            for row, (_, link) in zip(rows, links, strict=True):
                if link.features.vector:
                    pool.vectors[row] = self._meaning.unpacked(link.features.vector)

    def _new_positions(self, count: int) -> list[int]:
        """Give a page's links slots in a ring buffer, with a gap after the last page's."""
        positions = (self._links + np.arange(count + len(_NEIGHBOURS))) % _LINK_RING
        self._links += len(positions)
        self._positions.reward[positions] = self._positions.seen[positions] = 0
        return list(positions[2:].tolist())

    def _make_room(self, count: int) -> None:
        pool = self._pool
        if len(pool.free) < count:
            held = np.array(list(pool.rows.values()))
            estimates = np.where(pool.is_waiting[held], pool.estimate[held], -np.inf)
            for row in held[np.argsort(estimates)[:_MAX_LINKS_PER_PAGE]].tolist():
                pool.release(row)

    def _rank(self, found: _Rows) -> None:
        """Score the links just found and those near the top; every few pages, all of them."""
        pool = self._pool
        due = pool.is_waiting.copy()
        if self._pages % _RANK_ALL_EVERY and len(pool.rows) > _MAX_LINKS_PER_PAGE // 4:
            due &= pool.estimate >= min(self._front.values(), default=np.inf) - TOLERANCE
            due[found] = True
        rows = np.flatnonzero(due)
        warmth = self._total_reward / (self._total_reward + _HALF_WARM)
        features = self._features(rows)
        weights = self._cold + warmth * (self._warm - self._cold)
        pool.estimate[rows] = weights @ np.array([features[name] for name in WEIGHTS.links])
        pool.estimate[rows] -= _FAILURE_COST * self._failures.risks(pool.patterns[rows])
        if self._meaning:
            rewards = self._meaning.rewards(pool.vectors[rows])
            pool.estimate[rows] += WEIGHTS.extras.link_meaning * rewards

    def _features(self, rows: _Rows) -> dict[str, NDArray[np.floating]]:
        pool, base_rate = self._pool, self._harvest_rate
        count, with_keyword, reward, closeness, spread, nearby, position = pool.sums[rows].T
        named, share, minus_cost, _ = pool.bests[rows].T
        anchor = pool.anchor[rows]
        terms, is_term = anchor[:, :ANCHOR_TERMS], anchor[:, :ANCHOR_TERMS] > 0
        length = is_term.sum(1)
        lifts = np.log(self._words.mean(terms, _WORD_PRIOR, base_rate) / base_rate)
        parents, positions, before, after = pool.occurrences[rows].T
        shares = (parents > 0) / np.minimum(count, _PARENTS)
        contexts = self._forms.mean(before, _CONTEXT_PRIOR) + self._forms.mean(
            after, _CONTEXT_PRIOR
        )
        neighbours = self._positions.mean(positions, _POSITION_PRIOR)
        return {
            "keyword in the anchor or URL": named * self._trust,
            "keywords' share of the anchor": share * self._trust,
            "keywords nearby, in all": np.log1p(nearby),
            "keywords nearby, per parent": nearby / count,
            "anchor's words on relevant pages": lifts.sum(1) / np.maximum(length, 1),
            "anchor's length": length,
            "anchor's shape": self._forms.mean(anchor[:, -2], _FORM_PRIOR),
            "folder": self._forms.mean(anchor[:, -1], _FORM_PRIOR),
            "words on either side": (contexts * shares).sum(0),
            "neighbouring links' harvest rate": (neighbours * shares).sum(0),
            "parents' harvest rate": np.log((self._parents.mean(parents, 1e-6) * shares).sum(0)),
            "parents with a keyword": np.log(np.maximum(with_keyword, 1)),
            "parents' closeness": closeness / count,
            "irrelevant parents": np.log1p(count - reward),
            "relevant parents with few links": np.log1p(3 * spread),
            "position on the page": position / count,
            "tunnel length": np.log1p(-minus_cost),
        }


def _reward(score: float) -> float:
    """Sharpen a score into about 0 or 1, as a page that is half relevant teaches little."""
    score = min(max(score, 0.001), 0.999)
    return 1 / (1 + exp(-_REWARD_SLOPE * (log(score / (1 - score)) - _REWARD_MIDPOINT)))
