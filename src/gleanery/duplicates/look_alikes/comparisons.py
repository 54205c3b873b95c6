"""The pairs of records that are worth comparing, and how far each of their fields agrees."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence

import numpy as np

from gleanery.duplicates.look_alikes.vectors import Floats, Indexes, Vectors, distinct_pairs
from gleanery.duplicates.signatures import Description

# A field's level is 0 where a record leaves it empty, then rises to "equal". The levels from
# CONFLICT on are for cells that each hold a number which the other lacks: 1991 and 1992.
_STEPS = [0.2, 0.45, 0.7, 0.9, 0.999]
CONFLICT = len(_STEPS) + 2
LEVELS = CONFLICT + 4

_LEAST_COSINE = 0.33
_NEAREST = 5
_MOST_FIELDS = 32


class Comparisons:
    """Likely pairs among the first `count` records, and after them the pairs in `judged`."""

    def __init__(
        self, records: Sequence[Description], count: int, judged: Sequence[tuple[int, int]]
    ) -> None:
        whole = Vectors.of_shingles([" ".join(one.fields.values()) or "-" for one in records])
        routes = {None: 0} | {one.route: at for at, one in enumerate(records, 1) if one.route}
        route_of = np.array([routes[one.route] for one in records])

        def likely(pairs: Indexes) -> tuple[Indexes, Floats]:
            # A reversed route has nearly the same shingles, and is never the same.
            one, other = route_of[pairs].T
            pairs = pairs[(pairs[:, 1] < count) & ((one == other) | (one * other == 0))]
            cosines = whole.compare(pairs)[0]
            return pairs[cosines >= _LEAST_COSINE], cosines[cosines >= _LEAST_COSINE]

        found, cosines = likely(whole.neighbours())
        more, their_cosines = likely(_second_neighbours(found, cosines, count))
        self.candidates = np.concatenate([found, more])
        taught = np.array(judged, np.int64).reshape(-1, 2)
        self.cosines = np.concatenate([cosines, their_cosines, whole.compare(taught)[0]])
        """Of whole records, which also sees a value that stands in another field."""
        pairs = np.concatenate([self.candidates, taught])
        fullest = Counter(name for one in records for name in one.fields).most_common(_MOST_FIELDS)
        self.levels = np.array(
            [_levels([one.fields.get(name, "") for one in records], pairs) for name, _ in fullest]
        )
        """A row for each field."""


def _ranks(pairs: Indexes, cosines: Floats) -> Indexes:
    """Return, for each record of each pair, how many of its other pairs are closer."""
    order = np.lexsort((-cosines.repeat(2), pairs.ravel()))
    records, ranks = pairs.ravel()[order], np.empty_like(order)
    ranks[order] = np.arange(len(order)) - np.searchsorted(records, records)
    return ranks.reshape(-1, 2)


def _second_neighbours(pairs: Indexes, cosines: Floats, count: int) -> Indexes:
    """Return the new pairs that the nearest neighbours of each record's nearest ones make."""
    ranks, own = _ranks(pairs, cosines), np.arange(count)
    is_near, nearest = ranks < _NEAREST, np.tile(own[:, None], _NEAREST)
    nearest[pairs[is_near], ranks[is_near]] = pairs[:, ::-1][is_near]
    found = distinct_pairs(np.stack([own.repeat(_NEAREST**2), nearest[nearest].ravel()], axis=1))
    is_known = np.isin(found @ [count, 1], pairs @ [count, 1])
    return found.compress(~is_known & (found[:, 0] != found[:, 1]), axis=0)


def _levels(cells: list[str], pairs: Indexes) -> Indexes:
    shingles, numbers = Vectors.of_shingles(cells), Vectors.of_numbers(cells)
    # A name cut short has a low cosine, but is still all within the other.
    levels = 1 + np.digitize(np.mean(shingles.compare(pairs), axis=0), _STEPS)
    conflicts = numbers.sizes[pairs].all(1) & (numbers.compare(pairs)[1] < _STEPS[-1])
    levels = np.where(conflicts, np.minimum(CONFLICT + levels - 1, LEVELS - 1), levels)
    return np.where(shingles.sizes[pairs].all(1), levels, 0)
