"""Look-alikes: records that may describe one thing in different words. They are only proposed.

Each record is a TF-IDF vector of its character shingles. Weighted MinHash finds likely pairs in
linear time, and clusters are merged for as long as their records are alike on average.
"""

from __future__ import annotations

import heapq
import json
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from gleanery.duplicates.canonical_text import Route
from gleanery.duplicates.signatures import Description

THRESHOLD: float = json.loads(Path(__file__).with_suffix(".json").read_bytes())["threshold"]
"""The least mean cosine of two clusters that merge. benchmarks/train_look_alikes.py chooses it."""

# Each character takes some 70 bytes here, so in a large table less of each record is compared.
_FEWEST_CHARACTERS, _MOST_CHARACTERS, _CHARACTERS_IN_ALL = 100, 600, 5_000_000
_FIRST_CHINESE = 0x2E80
# Smooths IDF: in a table of three rows, a shingle that two of them share is still rare.
_UNSEEN_RECORDS = 50
# LSH with 24 bands of 2. A pair at the threshold shares 4 hashes in 10, so 98% share some band.
_HASHES = 48
_LEAST_SHARED = 11


class LookAlikes(list[int]):
    """Indexes of records that look alike."""

    score: float
    """From THRESHOLD to 1: the least similarity at which its parts were merged."""

    def __init__(self, indexes: Iterable[int], score: float) -> None:
        super().__init__(sorted(indexes))
        self.score = round(min(score, 1.0), 3)


@dataclass(slots=True)
class _Cluster:
    members: list[int]
    total: dict[int, float]
    """The sum of its members' unit vectors."""
    route: Route | None
    score: float = 1.0


class _Vectors:
    """Unit vectors as a sparse matrix: text `n` has the entries from `starts[n]` on."""

    def __init__(self, texts: Sequence[str]) -> None:
        first = max(_FEWEST_CHARACTERS, min(_MOST_CHARACTERS, _CHARACTERS_IN_ALL // len(texts)))
        padded = [f" {' '.join(text[:first].split())} \n" for text in texts]
        codes = np.frombuffer("".join(padded).encode("utf-32-le"), np.uint32).astype(np.int64)
        owners = np.repeat(np.arange(len(texts)), [len(text) for text in padded])[:-2]
        # Two Chinese characters say as much as three letters.
        third = np.where(codes[:-2] < _FIRST_CHINESE, codes[2:], 0)
        inside = (codes[:-2] != ord("\n")) & (codes[1:-1] != ord("\n"))
        packed = (codes[:-2] << 42 | codes[1:-1] << 21 | third)[inside]
        distinct, numbers = np.unique(packed, return_inverse=True)
        entries = np.sort(owners[inside] * len(distinct) + numbers)
        owners, self.shingles = np.divmod(entries[np.diff(entries, prepend=-1) > 0], len(distinct))
        self.starts = np.searchsorted(owners, np.arange(len(texts) + 1))
        self.idf = np.log1p((len(texts) + _UNSEEN_RECORDS) / np.bincount(self.shingles))
        weights = self.idf[self.shingles]
        self.weights = weights / np.sqrt(np.bincount(owners, weights**2))[owners]

    def __getitem__(self, text: int) -> dict[int, float]:
        own = slice(self.starts[text], self.starts[text + 1])
        return dict(zip(self.shingles[own].tolist(), self.weights[own].tolist(), strict=True))

    def candidate_pairs(self) -> list[list[int]]:
        """Pair each text with its neighbour in each LSH bucket, so no bucket costs n²."""
        random = np.random.default_rng(0)
        hashes = np.empty((_HASHES, len(self.starts) - 1), np.float32)
        for row in hashes:
            draws = (random.exponential(size=len(self.idf)) / self.idf**2).astype(np.float32)
            row[:] = np.minimum.reduceat(draws[self.shingles], self.starts[:-1])
        found = []
        for first, second, third in zip(
            hashes[::2], hashes[1::2], np.roll(hashes, 1, 0)[::2], strict=True
        ):
            order = np.lexsort((third, second, first))
            pairs = np.stack([order[:-1], order[1:]], axis=1)
            shared = (hashes[:, pairs[:, 0]] == hashes[:, pairs[:, 1]]).sum(axis=0)
            found.append(np.sort(pairs[shared >= _LEAST_SHARED], axis=1))
        distinct: list[list[int]] = np.unique(np.concatenate(found), axis=0).tolist()
        return distinct


def look_alikes(
    descriptions: Sequence[Description], groups: Sequence[Sequence[int]] = ()
) -> list[LookAlikes]:
    """Cluster records, the likeliest first. Each of `groups` is already known to be one thing."""
    group_of = {group[0]: group for group in groups}
    followers = {index for group in groups for index in group[1:]}
    leaders = [n for n, one in enumerate(descriptions) if n not in followers and one.text.strip()]
    found = []
    for cluster in _merge([descriptions[leader] for leader in leaders]) if leaders else ():
        members = [leaders[member] for member in cluster.members]
        indexes = (index for member in members for index in group_of.pop(member, [member]))
        found.append(LookAlikes(indexes, cluster.score))
    found += [LookAlikes(group, 1) for group in group_of.values()]
    return sorted(found, key=lambda alike: (-alike.score, alike[0]))


def _merge(descriptions: Sequence[Description]) -> list[_Cluster]:
    """Merge the most alike clusters first (average linkage); return those of two or more."""
    vectors = _Vectors([description.text for description in descriptions])
    pairs = [
        (one, other)
        for one, other in vectors.candidate_pairs()
        if _routes_agree(descriptions[one].route, descriptions[other].route)
    ]
    clusters = {
        index: _Cluster([index], vectors[index], descriptions[index].route)
        for index in {index for pair in pairs for index in pair}
    }
    waiting = [(-_similarity(clusters[one], clusters[other]), one, other) for one, other in pairs]
    heapq.heapify(waiting)
    known: dict[tuple[int, ...], float] = {}
    while waiting and -waiting[0][0] >= THRESHOLD:
        queued, one, other = heapq.heappop(waiting)
        small, large = sorted(
            (clusters[one], clusters[other]), key=lambda cluster: len(cluster.members)
        )
        if small is large or not _routes_agree(small.route, large.route):
            continue
        state = small.members[0], len(small.members), large.members[0], len(large.members)
        if state not in known:
            known[state] = _similarity(small, large)
        if known[state] < -queued - 1e-9:
            heapq.heappush(waiting, (-known[state], one, other))  # They have grown since.
        else:
            _absorb(large, small, known[state])
            clusters.update(dict.fromkeys(small.members, large))
    return [
        cluster
        for index, cluster in clusters.items()
        if cluster.members[0] == index and cluster.members[1:]
    ]


def _routes_agree(one: Route | None, other: Route | None) -> bool:
    """A reversed route has nearly the same shingles, and is never the same."""
    return not (one and other) or one == other


def _similarity(one: _Cluster, other: _Cluster) -> float:
    mine, theirs = one.total, other.total
    product = sum([mine[shingle] * theirs[shingle] for shingle in mine.keys() & theirs.keys()])
    return product / len(one.members) / len(other.members)


def _absorb(large: _Cluster, small: _Cluster, similarity: float) -> None:
    large.members += small.members
    large.route = large.route or small.route
    large.score = min(large.score, small.score, similarity)
    for shingle, weight in small.total.items():
        large.total[shingle] = large.total.get(shingle, 0) + weight
