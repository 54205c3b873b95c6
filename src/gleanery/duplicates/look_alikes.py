"""Look-alikes: records that may describe one thing in different words. They are only proposed.

Each record is a TF-IDF vector of its character shingles. Weighted MinHash finds likely pairs in
linear time, and clusters are merged for as long as their records are alike on average.
"""

from __future__ import annotations

import heapq
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np

from gleanery.duplicates.canonical_text import Route
from gleanery.duplicates.signatures import Description

THRESHOLD = 0.56
"""The least mean cosine between two clusters that are merged."""

# Each character takes some 70 bytes here, so in a large table less of each record is compared.
_FEWEST_CHARACTERS, _MOST_CHARACTERS, _CHARACTERS_IN_ALL = 100, 600, 5_000_000
_FIRST_CHINESE = 0x2E80
# In a table of three rows, what two of them share is not thereby common.
_UNSEEN_RECORDS = 50
# A pair at the threshold shares a hash about 4 times in 10, so one of 24 pairs of hashes 98 in 100.
_HASHES = 48
_LEAST_SHARED = 11


class LookAlikes(list[int]):
    """Indexes of records that look alike."""

    score: float
    """From THRESHOLD to 1: how alike the least alike parts are."""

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
        spelt = (codes[:-2] << 42 | codes[1:-1] << 21 | third)[inside]
        distinct, numbers = np.unique(spelt, return_inverse=True)
        entries = np.sort(owners[inside] * len(distinct) + numbers)
        owners, self.shingles = np.divmod(entries[np.diff(entries, prepend=-1) > 0], len(distinct))
        self.starts = np.searchsorted(owners, np.arange(len(texts) + 1))
        self.idf = np.log1p((len(texts) + _UNSEEN_RECORDS) / np.bincount(self.shingles))
        weights = self.idf[self.shingles]
        self.weights = weights / np.sqrt(np.bincount(owners, weights**2))[owners]

    def __getitem__(self, text: int) -> dict[int, float]:
        own = slice(self.starts[text], self.starts[text + 1])
        return dict(zip(self.shingles[own].tolist(), self.weights[own].tolist(), strict=True))

    def likely_pairs(self) -> list[list[int]]:
        """Pair texts that share two hashes, each with its neighbour, so no crowd costs n²."""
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
    leaders = [n for n, said in enumerate(descriptions) if n not in followers and said.text.strip()]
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
        for one, other in vectors.likely_pairs()
        if _same_way(descriptions[one].route, descriptions[other].route)
    ]
    homes = {
        index: _Cluster([index], vectors[index], descriptions[index].route)
        for index in {index for pair in pairs for index in pair}
    }
    waiting = [(-_likeness(homes[one], homes[other]), one, other) for one, other in pairs]
    heapq.heapify(waiting)
    known: dict[tuple[int, ...], float] = {}
    while waiting and -waiting[0][0] >= THRESHOLD:
        promised, one, other = heapq.heappop(waiting)
        small, large = sorted((homes[one], homes[other]), key=lambda home: len(home.members))
        if small is large or not _same_way(small.route, large.route):
            continue
        state = small.members[0], len(small.members), large.members[0], len(large.members)
        if state not in known:
            known[state] = _likeness(small, large)
        if known[state] < -promised - 1e-9:
            heapq.heappush(waiting, (-known[state], one, other))  # They have grown since.
        else:
            _absorb(large, small, known[state])
            homes.update(dict.fromkeys(small.members, large))
    return [home for index, home in homes.items() if home.members[0] == index and home.members[1:]]


def _same_way(one: Route | None, other: Route | None) -> bool:
    """A load going the other way has every shingle of this one, and is never the same."""
    return not (one and other) or one == other


def _likeness(one: _Cluster, other: _Cluster) -> float:
    mine, theirs = one.total, other.total
    product = sum([mine[shingle] * theirs[shingle] for shingle in mine.keys() & theirs.keys()])
    return product / len(one.members) / len(other.members)


def _absorb(large: _Cluster, small: _Cluster, likeness: float) -> None:
    large.members += small.members
    large.route = large.route or small.route
    large.score = min(large.score, small.score, likeness)
    for shingle, weight in small.total.items():
        large.total[shingle] = large.total.get(shingle, 0) + weight
