"""Texts as sparse TF-IDF vectors, which are compared many pairs at a time."""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import Self

import numpy as np
from numpy.typing import NDArray

Indexes = NDArray[np.int64]
Floats = NDArray[np.float64]

# Each character takes some 70 bytes here, so in a large table less of each record is compared.
_FEWEST_CHARACTERS, _MOST_CHARACTERS, _CHARACTERS_IN_ALL = 100, 600, 5_000_000
_FIRST_CHINESE = 0x2E80
# Smooths IDF: in a table of three rows, a shingle that two of them share is still rare.
_UNSEEN_RECORDS = 50
_HASHES, _LEAST_SHARED = 48, 6  # LSH with 24 bands of 2.
_PAIRS_AT_ONCE = 10_000
_numbers_in = re.compile(r"\d+").findall


class Vectors:
    """Unit vectors as a sparse matrix: text `n` has the entries from `starts[n]` on."""

    def __init__(self, count: int, owners: Indexes, features: Indexes) -> None:
        distinct, numbers = np.unique(features, return_inverse=True)
        self._width = max(len(distinct), 1)
        entries = np.sort(owners * self._width + numbers)
        self._entries = entries[np.diff(entries, prepend=-1) > 0]
        owners, self._features = np.divmod(self._entries, self._width)
        self._starts = np.searchsorted(owners, np.arange(count + 1))
        self.sizes = np.diff(self._starts)
        self._idf = np.log1p((count + _UNSEEN_RECORDS) / np.bincount(self._features))
        self._squares = self._idf[self._features] ** 2
        self._lengths = np.sqrt(np.bincount(owners, self._squares, count))

    @classmethod
    def of_shingles(cls, texts: Sequence[str]) -> Self:
        first = max(_FEWEST_CHARACTERS, min(_MOST_CHARACTERS, _CHARACTERS_IN_ALL // len(texts)))
        padded = [f" {' '.join(text[:first].split())} \n" if text else "\n" for text in texts]
        data = "".join(padded).encode("utf-32-le", "replace")
        codes = np.frombuffer(data, np.uint32).astype(np.int64)
        owners = np.repeat(np.arange(len(texts)), [len(text) for text in padded])[:-2]
        # Two Chinese characters say as much as three letters.
        third = np.where(codes[:-2] < _FIRST_CHINESE, codes[2:], 0)
        inside = (codes[:-2] != ord("\n")) & (codes[1:-1] != ord("\n"))
        packed = codes[:-2] << 42 | codes[1:-1] << 21 | third
        return cls(len(texts), owners[inside], packed[inside])

    @classmethod
    def of_numbers(cls, texts: Sequence[str]) -> Self:
        found = [_numbers_in(text[:_MOST_CHARACTERS]) for text in texts]
        owners = np.repeat(np.arange(len(texts)), [len(own) for own in found])
        numbers = [int(number[-18:]) for own in found for number in own]
        return cls(len(texts), owners, np.array(numbers, np.int64))

    def compare(self, pairs: Indexes) -> tuple[Floats, Floats]:
        """Return each pair's cosine, and the share of the lighter vector that the other holds."""
        products = np.zeros(len(pairs))
        for start in range(0, len(pairs) if len(self._entries) else 0, _PAIRS_AT_ONCE):
            # Pairs come in order of their first text, so its entries stay in the cache.
            other, one = pairs[start : start + _PAIRS_AT_ONCE].T
            sizes = self.sizes[one]
            pair = np.repeat(np.arange(len(one)), sizes)
            own = np.arange(len(pair)) + (self._starts[one] - sizes.cumsum() + sizes)[pair]
            sought = other[pair] * self._width + self._features[own]
            found = self._entries.take(np.searchsorted(self._entries, sought), mode="clip")
            shared = self._squares[own] * (found == sought)
            products[start : start + len(one)] = np.bincount(pair, shared, len(one))
        lengths = self._lengths[pairs].clip(1e-9)
        return products / lengths.prod(1), products / lengths.min(1) ** 2

    def neighbours(self) -> Indexes:
        """Return likely pairs, by weighted MinHash. No text may be empty.

        Each text is paired with the next in each LSH bucket, so that no bucket costs n².
        """
        random = np.random.default_rng(0)
        hashes = np.empty((_HASHES, len(self.sizes)), np.float32)
        for row in hashes:
            draws = (random.exponential(size=len(self._idf)) / self._idf**2).astype(np.float32)
            row[:] = np.minimum.reduceat(draws[self._features], self._starts[:-1])
        found = []
        for first, second, third in zip(
            hashes[::2], hashes[1::2], np.roll(hashes, 1, 0)[::2], strict=True
        ):
            order = np.lexsort((third, second, first))
            pairs = np.stack([order[:-1], order[1:]], axis=1)
            shared = (hashes[:, pairs[:, 0]] == hashes[:, pairs[:, 1]]).sum(axis=0)
            found.append(pairs[shared >= _LEAST_SHARED])
        return distinct_pairs(np.concatenate(found))


def distinct_pairs(pairs: Indexes) -> Indexes:
    """Return each pair once, in order, with its lower index first."""
    keys = np.unique(pairs.min(1) << 32 | pairs.max(1))
    return np.stack([keys >> 32, keys & 0xFFFFFFFF], axis=1)
