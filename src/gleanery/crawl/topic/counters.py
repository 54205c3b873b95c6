"""Counting hashed words, in memory that is bounded however long a crawl is."""

from __future__ import annotations

from collections.abc import Iterable
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray
from xxhash import xxh32_intdigest

BUCKETS = 1 << 19


@lru_cache(maxsize=1 << 16)
def bucket(word: str) -> int:
    # Python's own hash differs from one process to the next. Bucket 0 stands for no word.
    return 1 + xxh32_intdigest(word.encode("utf-8", "replace")) % (BUCKETS - 1)


def buckets(words: Iterable[str]) -> list[int]:
    return list(set(map(bucket, set(words))))


class Counters:
    """For each hashed word, how often it was seen and the total reward of those pages."""

    def __init__(self, size: int = BUCKETS) -> None:
        self.reward = np.zeros(size, np.float32)
        self.seen = np.zeros(size, np.float32)

    def add(self, words: list[int] | NDArray[np.intp], reward: float | NDArray[np.float32]) -> None:
        np.add.at(self.reward, words, np.asarray(reward, np.float32))
        np.add.at(self.seen, words, np.float32(1))

    def mean(self, words: NDArray[np.intp], prior: float, base: float = 0) -> NDArray[np.float32]:
        """Return each word's mean reward, smoothed towards `base` by a pseudo-count."""
        return (self.reward[words] + prior * base) / (self.seen[words] + prior)
