"""From weighed pairs to clusters, without chaining."""

from __future__ import annotations

import heapq
from collections import defaultdict
from collections.abc import Hashable, Sequence
from math import inf, log
from typing import NamedTuple

import numpy as np
from msgspec import Struct
from numpy.typing import NDArray

from gleanery.duplicates.canonical_text import Route
from gleanery.duplicates.look_alikes.vectors import Floats, Indexes
from gleanery.duplicates.signatures import Description

# Two clusters should have so many compared pairs for each member. One that is missing was not
# alike enough to be compared, and weighs so much.
_PAIRS_PER_MEMBER, _UNCOMPARED = 2, -4.0
_PRIOR_RECORDS = 3
_HABIT = 1.5  # The weight of what the collection's other clusters are like.
_LEAST_FOR_SIZE, _LEAST_FOR_SOURCE = -3.0, -8.0
_SAME_SOURCE_COST = 1.0  # In cosine, while partners are first chosen.


class Thing(NamedTuple):
    """A record, or a group of records that is known to be one thing."""

    description: Description
    sources: Sequence[Hashable]
    """One for each of its records; None where it is not known."""
    dismissals: frozenset[int] = frozenset()
    """The user said that the things which share one of these are different."""


class Cluster(Struct, frozen=True, gc=False):
    members: list[int]
    records: int
    sources: frozenset[Hashable]
    dismissals: frozenset[int]
    route: Route | None
    weight: float = inf
    """The least at which its parts were merged."""

    def may_join(self, other: Cluster) -> bool:
        routes_agree = not (self.route and other.route) or self.route == other.route
        return routes_agree and self.dismissals.isdisjoint(other.dismissals)

    def merged(self, other: Cluster, weight: float) -> Cluster:
        return Cluster(
            self.members + other.members,
            self.records + other.records,
            self.sources | other.sources,
            self.dismissals | other.dismissals,
            self.route or other.route,
            min(self.weight, other.weight, weight),
        )


def best_partners(
    singles: Sequence[Cluster], pairs: Indexes, merits: Floats, will_do: NDArray[np.bool_]
) -> list[Cluster]:
    """Pair records off, the best first, and with one of another source if there is one."""
    clusters = dict(enumerate(singles))
    ranked = sorted(
        (
            _SAME_SOURCE_COST * bool(clusters[one].sources & clusters[other].sources) - merit,
            one,
            other,
        )
        for one, other, merit in zip(
            *pairs[will_do].T.tolist(), merits[will_do].tolist(), strict=True
        )
    )
    paired: set[int] = set()
    for _, one, other in ranked:
        first, second = singles[one], singles[other]
        # A record that has copies, as in two exports of one catalogue, still lacks its partner.
        are_apart = first.sources and second.sources and first.sources.isdisjoint(second.sources)
        is_free = paired.isdisjoint((one, other)) and first.may_join(second)
        if is_free and (are_apart or first.records == second.records == 1):
            clusters[one] = first.merged(clusters.pop(other), 0)
            paired |= {one, other}
    return list(clusters.values())


def cluster(
    singles: Sequence[Cluster], pairs: Indexes, weights: Floats, before: Sequence[Cluster]
) -> list[Cluster]:
    """Merge the likeliest clusters first, by the mean weight of their pairs (average linkage).

    Unless each record has a source of its own, a third record, or a second of one source, costs
    as much as it was rare in `before`.
    """
    clusters = dict(enumerate(singles))
    are_several = len({source for one in clusters.values() for source in one.sources}) > 1
    third, same_source = _habits(before)
    # For two clusters: the total weight of their compared pairs, and how many those are.
    links: dict[int, dict[int, tuple[float, int]]] = defaultdict(dict)
    matter = np.isin(pairs, pairs[weights > 0]).all(1)
    for one, other, weight in zip(*pairs[matter].T.tolist(), weights[matter].tolist(), strict=True):
        links[one][other] = links[other][one] = weight, 1

    def gain(one: int, other: int) -> float:
        total, compared = links[one][other]
        first, second = clusters[one], clusters[other]
        if total <= 0 or not first.may_join(second):
            return 0.0
        m, n = len(first.members), len(second.members)
        missing = max(0, min(m * n, _PAIRS_PER_MEMBER * (m + n)) - compared)
        mean = (total + _UNCOMPARED * missing) / (compared + missing)
        if are_several and first.sources.isdisjoint(second.sources):
            return mean
        return mean + same_source * are_several + third * (first.records + second.records > 2)

    likely = zip(*pairs[weights > 0].T.tolist(), strict=True)
    waiting = [(-gain(one, other), one, other) for one, other in likely]
    heapq.heapify(waiting)
    while waiting and waiting[0][0] < 0:
        queued, one, other = heapq.heappop(waiting)
        if one not in clusters or other not in clusters or gain(one, other) != -queued:
            continue  # One of them has grown since, and was queued again.
        clusters[one] = clusters[one].merged(clusters.pop(other), -queued)
        for beside, (total, compared) in links.pop(other).items():
            del links[beside][other]
            if beside != one:
                known = links[one].get(beside, (0.0, 0))
                links[one][beside] = links[beside][one] = known[0] + total, known[1] + compared
        for beside in links[one]:
            if (found := gain(one, beside)) > 0:
                heapq.heappush(waiting, (-found, one, beside))
    return list(clusters.values())


def _habits(clusters: Sequence[Cluster]) -> tuple[float, float]:
    """Return the weights of a cluster's having over two records, and two of one source."""
    several = [one for one in clusters if one.records > 1]

    def weight(usual: list[Cluster], least: float) -> float:
        part, whole = (sum(one.records for one in some) for some in (usual, several))
        return max(least, _HABIT * log((part + _PRIOR_RECORDS) / (whole + _PRIOR_RECORDS)))

    large = weight([one for one in several if one.records > 2], _LEAST_FOR_SIZE)
    repeats = weight([one for one in several if one.records > len(one.sources)], _LEAST_FOR_SOURCE)
    return large, repeats


def singletons(things: Sequence[Thing]) -> list[Cluster]:
    return [
        Cluster([index], len(sources), frozenset(sources) - {None}, dismissals, description.route)
        for index, (description, sources, dismissals) in enumerate(things)
    ]
