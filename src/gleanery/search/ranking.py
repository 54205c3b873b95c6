"""Putting one collection's matches in order."""

from __future__ import annotations

import math
from collections import defaultdict
from collections.abc import Mapping
from heapq import nlargest
from typing import TYPE_CHECKING

from msgspec import Struct, field
from tantivy import DocAddress, Query

from gleanery.search.personal.interests import Interests
from gleanery.search.query_builder import Loose, Matcher
from gleanery.search.results import Match
from gleanery.search.searcher import all_of, any_of, term_query, unscored, weighted
from gleanery.search.weights import WEIGHTS
from gleanery.text.fold import has_han

if TYPE_CHECKING:
    from gleanery.search.meaning import Meaning

_TIER: dict[Match, int] = {"exact": 2, "synonym": 1, "partial": 0}

# Interests reorder the best matches. Thousands of short listings can tie on the words alone, so
# some more are sought that hold one of the strongest interests.
POOL, _SOUGHT = 50, 20
_STRONGEST, _ENOUGH = 5, 3
# A hit's score is multiplied by exp(weight × its cosine with the interests).
_INTEREST_WEIGHT, _PARTIAL_INTEREST_WEIGHT = 8.0, 1.0
_DISLIKED = 0.05
_INTEREST_BY_MEANING = 0.5

# Relevance feedback (RM3), which helps English questions and harms Chinese ones.
_QUESTION_WORDS = 4
_FEEDBACK_POWER = 3  # Of a hit's score over the best one's, so that weak hits add little.
_NEIGHBOURS = 5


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
    meaning: float | None = None

    @property
    def score(self) -> float:
        product = self.relevance * self.boost
        return _TIER[self.match] + product / (1 + product)


class Ranker:
    def __init__(
        self,
        matcher: Matcher,
        interests: Interests,
        liked: Mapping[int, bool],
        meaning: Meaning | None,
    ) -> None:
        self._meaning = meaning
        self._closeness = meaning.closeness if meaning else None
        self._matcher = matcher
        self._snapshot = matcher.searcher.snapshot
        self._interests = interests
        self._liked = liked

    def full(self, limit: int) -> list[Ranked]:
        """Return at least the first `limit` full matches."""
        matcher = self._matcher
        close = weighted(self._closeness, WEIGHTS.meaning * matcher.ideal)
        exact = all_of([matcher.exact], better=[matcher.headings(widened=False), close])
        ranked = self._tier(exact, "exact", matcher.ideal, limit)
        if len(ranked) < limit and matcher.expansions:
            better = [matcher.headings(widened=True), close]
            others = all_of([matcher.full], better, [matcher.exact])
            ranked += self._tier(others, "synonym", matcher.ideal, limit - len(ranked))
        return ranked

    def partial(self, limit: int, full: list[Ranked]) -> list[Ranked]:
        """Return at least the first `limit` partial matches, given every full one."""
        matcher = self._matcher
        if not matcher.allows_partial:
            return []
        loose = matcher.loose
        if self._meaning and len(matcher.terms) >= _QUESTION_WORDS and matcher.is_foreign:
            loose = matcher.translated(self._meaning.translation(matcher))
        query, ideal = matcher.partial(loose, weighted(self._closeness, WEIGHTS.meaning))
        if query is None:
            return []
        feedback = self._feedback(query, loose, len(full))
        query = all_of([query], better=[feedback])
        taken = {hit.id for hit in full}
        ranked = self._tier(query, "partial", ideal, limit + len(taken), feedback is not None)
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

    def _tier(
        self, query: Query | None, match: Match, ideal: float, limit: int, smooth: bool = False
    ) -> list[Ranked]:
        is_personal = bool(self._interests or self._liked)
        if not (is_personal or smooth):
            return self._top(query, match, ideal, limit)
        # What is boosted must not depend on the page asked for, or pages would overlap.
        ranked = self._top(query, match, ideal, limit + POOL)
        pool = {hit.id: hit for hit in ranked[:POOL]}
        for hit in pool.values():
            hit.words = self._snapshot.vector(hit.address)
        if smooth:
            _smooth(ranked[:POOL])
        if len(ranked) > POOL and match != "partial":
            fitting = all_of([query, unscored(self._scarce_interests(ranked[:POOL]))])
            for hit in self._top(fitting, match, ideal, _SOUGHT):
                if hit.id not in pool:
                    pool[hit.id], hit.words = hit, self._snapshot.vector(hit.address)
        if is_personal:
            self._boost(list(pool.values()))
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
        ranked = [
            Ranked(id_, address, match, max((score or 0) / ideal, 1e-3) if scored else 1.0)
            for id_, (score, address) in zip(ids, hits, strict=True)
        ]
        if self._meaning:
            for hit in ranked:
                hit.meaning = self._meaning.cosines.get(hit.id)
        return ranked

    def _boost(self, hits: list[Ranked]) -> None:
        fits = self._meaning.fits([hit.id for hit in hits]) if self._meaning else [0.0] * len(hits)
        for hit, by_meaning in zip(hits, fits, strict=True):
            # The more words a query has, the less doubt there is about what the user means.
            weight = _PARTIAL_INTEREST_WEIGHT if hit.match == "partial" else _INTEREST_WEIGHT
            weight /= len(self._matcher.terms) or 1
            fit = self._interests.similarity(hit.words) + _INTEREST_BY_MEANING * by_meaning
            hit.boost = math.exp(weight * fit)
            if self._liked.get(hit.id) is False:
                hit.boost = min(hit.boost, 1) * _DISLIKED

    def _feedback(self, query: Query, loose: Loose, full: int) -> Query | None:
        """Return the words that the best hits share, to rank like hits higher."""
        asked = {text: weight for (name, text), weight in loose.items() if name == "words"}
        if len(asked) < _QUESTION_WORDS or has_han("".join(asked)):
            return None
        best = self._snapshot.top(query, WEIGHTS.feedback_hits)
        # The record that a text was pasted from would outweigh all others, and adds no word.
        enough = best[min(full, 1, len(best) - 1)][0] if best else None
        weights: dict[str, float] = defaultdict(float)
        for score, address in best:
            words = self._snapshot.words(address)[1]
            share = min((score or 0) / (enough or 1), 1) ** _FEEDBACK_POWER / max(len(words), 1)
            for word in words:
                weights[word] += share
        tf_idf = {word: weight * self._snapshot.idf(word) for word, weight in weights.items()}
        kept = nlargest(WEIGHTS.feedback_words, tf_idf, key=tf_idf.__getitem__)
        scale = WEIGHTS.feedback * sum(asked.values()) / (sum(tf_idf[w] for w in kept) or 1)
        return any_of(term_query("words", word, tf_idf[word] * scale) for word in kept)


def _smooth(hits: list[Ranked]) -> None:
    """Draw each hit's relevance towards that of the hits most like it (Diaz, 2005)."""
    if len(hits) < POOL:
        return  # Among a few hits, even the most alike say little of each other.
    holders: dict[str, list[tuple[int, float]]] = defaultdict(list)
    cosines = [[0.0] * len(hits) for _ in hits]
    for place, hit in enumerate(hits):
        for word, weight in hit.words.items():
            for other, theirs in holders[word]:
                cosines[place][other] = cosines[other][place] = (
                    cosines[place][other] + weight * theirs
                )
            holders[word].append((place, weight))
    before = [hit.relevance for hit in hits]
    for hit, row in zip(hits, cosines, strict=True):
        nearest = nlargest(_NEIGHBOURS, zip(row, before, strict=True))
        if total := sum(cosine for cosine, _ in nearest):
            around = sum(cosine * relevance for cosine, relevance in nearest) / total
            hit.relevance += WEIGHTS.neighbours * (around - hit.relevance)
