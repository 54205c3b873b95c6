"""What sentence vectors add to one search: closeness to the query, and to a user's interests."""

from __future__ import annotations

import math
from collections.abc import Mapping, Sequence
from heapq import nlargest
from typing import TYPE_CHECKING

import numpy as np
from tantivy import Query

from gleanery.search.documents import SCHEMA
from gleanery.search.personal.interests import STRENGTH, decayed
from gleanery.search.query_builder import Matcher
from gleanery.search.searcher import any_of
from gleanery.search.translation import translation
from gleanery.search.vectors import Vectors
from gleanery.store.users import Signal
from gleanery.text.encoder import Encoder

if TYPE_CHECKING:
    from gleanery.search.vectors import Vector

NEAREST = 200
"""How many records, over all collections, score for being close to a query."""
UNRELATED = 0.25
"""Up to this cosine, two texts are taken to have nothing in common."""

# Under conditions that few records meet, only those are compared. Otherwise more are sought, as
# some will not meet them.
_FEW, _SPARE = 8000, 6


class Meaning:
    """For one collection."""

    def __init__(
        self,
        encoder: Encoder,
        vectors: Vectors,
        cosines: Mapping[int, float],
        least: float,
        taste: Vector | None,
    ) -> None:
        self._encoder, self._vectors, self._taste = encoder, vectors, taste
        self.cosines = {id_: cosine for id_, cosine in cosines.items() if cosine > least}
        """Of the records that are closest to the query."""
        self.closeness = any_of(
            Query.const_score_query(Query.term_query(SCHEMA, "id", id_), cosine - least)
            for id_, cosine in self.cosines.items()
        )
        """Matches those records, with scores from 0 to 1."""

    def translation(self, matcher: Matcher) -> dict[str, float]:
        return translation(self._encoder, matcher.searcher, matcher.prose, list(self.cosines))

    def fits(self, ids: Sequence[int]) -> list[float]:
        """Return how well each record fits the user's interests, from -1 to 1."""
        if self._taste is None or not ids:
            return [0.0] * len(ids)
        cosines = self._vectors.of(ids) @ self._taste
        fits: list[float] = (cosines - np.clip(cosines, -UNRELATED, UNRELATED)).tolist()
        return fits


def meanings(
    encoder: Encoder,
    vectors: Mapping[int, Vectors],
    matchers: Sequence[Matcher],
    signals: Sequence[Signal],
) -> dict[Matcher, Meaning]:
    """`vectors` are by collection."""
    own = {m: held for m in matchers if (held := vectors.get(m.searcher.collection.id))}
    cosines = {m: _nearest(encoder, held, m) for m, held in own.items()}
    # One threshold for all collections keeps their scores comparable.
    best = nlargest(NEAREST + 1, (cosine for one in cosines.values() for cosine in one.values()))
    least = max([UNRELATED, *best[NEAREST:]])
    taste = _taste(encoder, list(vectors.values()), signals) if own and signals else None
    return {m: Meaning(encoder, held, cosines[m], least, taste) for m, held in own.items()}


def _nearest(encoder: Encoder, vectors: Vectors, matcher: Matcher) -> dict[int, float]:
    if not matcher.prose or matcher.allowed is None:
        return {}
    asked, snapshot = encoder.meaning_of(matcher.prose), matcher.searcher.snapshot
    if matcher.has_conditions and snapshot.totals(matcher.allowed)[0] <= _FEW:
        return vectors.nearest(asked, NEAREST + 1, snapshot.ids(snapshot.all(matcher.allowed)))
    found = vectors.nearest(asked, NEAREST * (_SPARE if matcher.has_conditions else 2), None)
    allowed = snapshot.among(matcher.allowed, list(found))  # Copies have vectors, but are no hits.
    return {id_: cosine for id_, cosine in found.items() if id_ in allowed}


def _taste(encoder: Encoder, vectors: Sequence[Vectors], signals: Sequence[Signal]) -> Vector:
    """Add up given words and judged records. Searches are too faint to be worth encoding."""
    taste = np.zeros(encoder.model.width, np.float32)
    for signal, share in decayed(signals):
        if signal.kind == "given":
            taste += STRENGTH[signal.kind] * encoder.word_meanings([signal.subject])[0]
        elif signal.kind != "searched" and signal.words:
            found = np.sum([held.of([int(signal.subject)])[0] for held in vectors], axis=0)
            # For a record of another collection, its kept words have to do.
            found = found if found.any() else encoder.meaning_of(" ".join(signal.words))
            # It counts for less once the user has removed some of those words.
            taste += STRENGTH[signal.kind] * share * math.hypot(*signal.words.values()) * found
    return taste / max(1.0, float(np.linalg.norm(taste)))
