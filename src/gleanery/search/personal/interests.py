"""A user's interests: a term vector made from their signals, and compared with a record's words."""

from __future__ import annotations

import math
import time
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from heapq import nlargest

from gleanery.store.users import Kind, Signal
from gleanery.text.words import stem

STRENGTH: dict[Kind, float] = {
    "given": 1.0,
    "liked": 1.0,
    "disliked": -0.7,
    "opened": 0.3,
    "searched": 0.15,
}
# The decay that each new signal applies to all older ones. After ten likes, a third is left.
_DECAY: dict[Kind, float] = {
    "given": 1.0,
    "liked": 0.9,
    "disliked": 0.97,
    "opened": 0.97,
    "searched": 0.99,
}
_HALF_LIFE = 45 * 86400
_FORGOTTEN = 0.02
_WORDS_OF_A_RECORD = 40
_MOST_WORDS = 300


def vector(words: Iterable[str], idf: Callable[[str], float]) -> dict[str, float]:
    """Return the TF-IDF weights of a text's words, of length 1. Amounts are no subject."""
    kept = [word for word in words if not word[0].isdigit()]
    weights = dict(zip(kept, map(idf, kept), strict=True))
    if len(weights) < len(kept):
        for word, count in Counter(kept).items():
            if count > 1:
                weights[word] *= 1 + math.log(count)
    length = math.hypot(*weights.values()) or 1.0
    return {word: weight / length for word, weight in weights.items()}


def top_terms(weights: Mapping[str, float]) -> dict[str, float]:
    """Keep the heaviest terms of a vector."""
    kept = nlargest(_WORDS_OF_A_RECORD, weights, key=weights.__getitem__)
    return {word: round(weights[word], 4) for word in kept}


def decayed(signals: Sequence[Signal]) -> list[tuple[Signal, float]]:
    """Return signals, given newest first, each with its weight after decay."""
    now, left = time.time(), 1.0
    found = []
    for signal in signals:
        aged = 0.5 ** (max(now - signal.at, 0) / _HALF_LIFE)
        share = 1.0 if signal.kind == "given" else left * aged
        if share > _FORGOTTEN:
            found.append((signal, share))
        left *= _DECAY[signal.kind]
    return found


class Interests:
    """Weights by stem: positive for what a user wants, negative for what they do not."""

    def __init__(self, signals: Sequence[Signal], leave_out: Iterable[str] = ()) -> None:
        self.signals = signals
        total: dict[str, float] = defaultdict(float)
        by_word: dict[str, float] = defaultdict(float)
        self._spelt: dict[str, str] = {}
        for signal, share in decayed(signals):
            share *= STRENGTH[signal.kind]
            for word, weight in signal.words.items():
                by_word[word] += share * weight
        for word, weight in by_word.items():
            root = stem(word)
            total[root] += weight
            self._spelt.setdefault(root, word)
        for root in leave_out:
            total.pop(root, None)
        kept = nlargest(_MOST_WORDS, total, key=lambda root: abs(total[root]))
        # A weak profile stays weak, and a strong one grows no stronger than a single like.
        length = max(1.0, math.hypot(*map(total.__getitem__, kept)))
        self.weights = {root: total[root] / length for root in kept}

    def __bool__(self) -> bool:
        return bool(self.weights)

    def strongest(self, count: int) -> list[str]:
        return [root for root, weight in self.weights.items() if weight > 0][:count]

    def similarity(self, record: Mapping[str, float]) -> float:
        """Return the cosine with a record's `vector`, from -1 to 1."""
        weights = self.weights
        return sum(weights[word] * record[word] for word in weights.keys() & record.keys())

    def reasons(self, record: Mapping[str, float]) -> list[str]:
        """Return the words that do most to make a record's fit."""
        sign = math.copysign(1, self.similarity(record))
        shares = {w: sign * self.weights[w] * record[w] for w in record if w in self.weights}
        return [
            self._spelt[w] for w in nlargest(3, shares, key=shares.__getitem__) if shares[w] > 0
        ]

    def spelt_out(self) -> dict[str, float]:
        return {self._spelt[root]: round(weight, 3) for root, weight in self.weights.items()}
