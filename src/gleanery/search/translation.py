"""Finding a collection's own words for a query in another language.

A sentence's vector finds the subject, but blurs the rare terms that tell its records apart. So each
word of the query is also matched, by its own vector, with the words of the closest records.
"""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Sequence
from heapq import nlargest

import numpy as np

from gleanery.search.documents import subject
from gleanery.search.searcher import CollectionSearcher
from gleanery.text.encoder import Encoder
from gleanery.text.words import STOP_WORDS, stem

_RECORDS = 100
_MOST_ASKED, _MOST_CANDIDATES = 40, 200
_READ = 1500  # Characters of each record.
_SHARPNESS = 10  # Of the softmax that shares a word's weight among its candidates.
_LEAST_WEIGHT = 0.02


def translation(
    encoder: Encoder, searcher: CollectionSearcher, query: str, closest: Sequence[int]
) -> dict[str, float]:
    """Return stems, each weighted by how surely it stands for one of the query's words."""
    is_page, idf = searcher.collection.kind == "pages", searcher.snapshot.idf
    holders: Counter[str] = Counter()
    for record in searcher.reader.by_id(closest[:_RECORDS]):
        text = "\n".join(subject(record.fields, is_page))[:_READ]
        holders.update(_words(searcher, text))
    candidates = nlargest(_MOST_CANDIDATES, holders, lambda w: holders[w] * idf(stem(w)))
    asked = _words(searcher, query)[:_MOST_ASKED]
    if len(candidates) < 2 or not asked:
        return {}
    vectors = encoder.word_meanings(asked + candidates)
    # Words that the model hardly knows lie near the mean, and would be close to every other.
    vectors -= vectors[len(asked) :].mean(axis=0)
    vectors /= np.linalg.norm(vectors, axis=1, keepdims=True) + 1e-9
    cosines = vectors[: len(asked)] @ vectors[len(asked) :].T
    shares = np.exp(_SHARPNESS * cosines)
    shares /= shares.sum(axis=1, keepdims=True)
    weights: dict[str, float] = defaultdict(float)
    for word, weight in zip(candidates, (shares * cosines).sum(axis=0).tolist(), strict=True):
        weights[stem(word)] += weight
    return {root: weight for root, weight in weights.items() if weight > _LEAST_WEIGHT}


def _words(searcher: CollectionSearcher, text: str) -> list[str]:
    words = dict.fromkeys(searcher.pipeline.words(text))
    return [word for word in words if word not in STOP_WORDS and not word[0].isdigit()]
