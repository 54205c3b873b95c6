"""Putting one collection's matches in order."""

from __future__ import annotations

import math
from collections import defaultdict
from collections.abc import Mapping
from heapq import nlargest

from msgspec import Struct, field
from tantivy import DocAddress, Query

from gleanery.search.personal.interests import Interests
from gleanery.search.query_builder import Matcher
from gleanery.search.results import Match
from gleanery.search.searcher import all_of, any_of, term_query, unscored
from gleanery.search.weights import WEIGHTS
from gleanery.text.fold import has_han

_TIER: dict[Match, int] = {"exact": 2, "synonym": 1, "partial": 0}

# Interests reorder the best matches. Thousands of short listings can tie on the words alone, so
# some more are sought that hold one of the strongest interests.
POOL, _SOUGHT = 50, 20
_STRONGEST, _ENOUGH = 5, 3
# A hit's score is multiplied by exp(weight × its cosine with the interests).
_INTEREST_WEIGHT, _PARTIAL_INTEREST_WEIGHT = 8.0, 1.0
_DISLIKED = 0.05

# Relevance feedback (RM3), which helps English questions and harms Chinese ones.
_QUESTION_WORDS = 4
_FEEDBACK_POWER = 3  # Of a hit's score over the best one's, so that weak hits add little.


class Ranked(Struct):
    """A record's place among the hits."""

    id: int
    address: DocAddress
    match: Match
    relevance: float
    boost: float = 1.0
    words: dict[str, float] = field(default_factory=dict)
    """Its `vector`, if it was compared with the interests."""
    value: float | None = None
    """What it is sorted by, when that is not its score."""

    @property
    def score(self) -> float:
        product = self.relevance * self.boost
        return _TIER[self.match] + product / (1 + product)


class Ranker:
    def __init__(self, matcher: Matcher, interests: Interests, liked: Mapping[int, bool]) -> None:
        self._matcher = matcher
        self._snapshot = matcher.searcher.snapshot
        self._interests = interests
        self._liked = liked

    def full(self, limit: int) -> list[Ranked]:
        """Return at least the first `limit` full matches."""
        matcher = self._matcher
        exact = all_of([matcher.exact], better=[matcher.headings(widened=False)])
        ranked = self._tier(exact, "exact", matcher.ideal, limit)
        if len(ranked) < limit and matcher.expansions:
            others = all_of([matcher.full], [matcher.headings(widened=True)], [matcher.exact])
            ranked += self._tier(others, "synonym", matcher.ideal, limit - len(ranked))
        return ranked

    def partial(self, limit: int, full: list[Ranked]) -> list[Ranked]:
        """Return at least the first `limit` partial matches, given every full one."""
        query, ideal = self._matcher.partial()
        if query is None:
            return []
        query = all_of([query], better=[self._feedback(query)])
        taken = {hit.id for hit in full}
        ranked = self._tier(query, "partial", ideal, limit + len(taken))
        return [hit for hit in ranked if hit.id not in taken]

    def in_order(self, by: str, descending: bool, limit: int) -> list[Ranked]:
        """Return the first full matches by a number field."""
        matcher = self._matcher
        hits = self._snapshot.top(matcher.full, limit, by, descending) if matcher.full else []
        ids = self._snapshot.ids([address for _, address in hits])
        grades = matcher.grade(ids)
        return [
            Ranked(id_, address, grades[id_], 1.0, value=value)
            for id_, (value, address) in zip(ids, hits, strict=True)
        ]

    def _tier(self, query: Query | None, match: Match, ideal: float, limit: int) -> list[Ranked]:
        if not (self._interests or self._liked):
            return self._top(query, match, ideal, limit)
        # What is boosted must not depend on the page asked for, or pages would overlap.
        ranked = self._top(query, match, ideal, limit + POOL)
        pool = {hit.id: hit for hit in ranked[:POOL]}
        for hit in pool.values():
            self._boost(hit)
        if len(ranked) > POOL and match != "partial":
            fitting = all_of([query, unscored(self._scarce_interests(ranked[:POOL]))])
            for hit in self._top(fitting, match, ideal, _SOUGHT):
                if hit.id not in pool:
                    self._boost(pool.setdefault(hit.id, hit))
        rest = [hit for hit in ranked[POOL:] if hit.id not in pool]
        return sorted([*pool.values(), *rest], key=lambda hit: -hit.score)

    def _scarce_interests(self, pool: list[Ranked]) -> Query | None:
        """Match the strongest interests that few of the best hits hold."""
        strongest = self._interests.strongest(_STRONGEST)
        scarce = [word for word in strongest if sum(word in hit.words for hit in pool) < _ENOUGH]
        return any_of(map(self._matcher.searcher.word, scarce))

    def _top(self, query: Query | None, match: Match, ideal: float, limit: int) -> list[Ranked]:
        # With filters alone there is nothing to score, and the newest are wanted first.
        scored = bool(self._matcher.terms)
        hits = self._snapshot.top(query, limit, None if scored else "id") if query else []
        ids = self._snapshot.ids([address for _, address in hits])
        return [
            Ranked(id_, address, match, max((score or 0) / ideal, 1e-3) if scored else 1.0)
            for id_, (score, address) in zip(ids, hits, strict=True)
        ]

    def _boost(self, hit: Ranked) -> None:
        hit.words = self._snapshot.vector(hit.address)
        # The more words a query has, the less doubt there is about what the user means.
        weight = _PARTIAL_INTEREST_WEIGHT if hit.match == "partial" else _INTEREST_WEIGHT
        weight /= len(self._matcher.terms) or 1
        hit.boost = math.exp(weight * self._interests.similarity(hit.words))
        if self._liked.get(hit.id) is False:
            hit.boost = min(hit.boost, 1) * _DISLIKED

    def _feedback(self, query: Query) -> Query | None:
        """Return the words that the best hits share, to rank like hits higher."""
        asked = [text for name, text in self._matcher.loose if name == "words"]
        if len(asked) < _QUESTION_WORDS or has_han("".join(asked)):
            return None
        best = self._snapshot.top(query, WEIGHTS.feedback_hits)
        weights: dict[str, float] = defaultdict(float)
        for score, address in best:
            words = self._snapshot.words(address)[1]
            share = ((score or 0) / (best[0][0] or 1)) ** _FEEDBACK_POWER / max(len(words), 1)
            for word in words:
                weights[word] += share
        tf_idf = {word: weight * self._snapshot.idf(word) for word, weight in weights.items()}
        kept = nlargest(WEIGHTS.feedback_words, tf_idf, key=tf_idf.__getitem__)
        scale = WEIGHTS.feedback * len(asked) / (sum(tf_idf[word] for word in kept) or 1)
        return any_of(term_query("words", word, tf_idf[word] * scale) for word in kept)
