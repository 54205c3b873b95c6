"""Look-alikes: records that may describe one thing in different words. They are only proposed.

Likely pairs are compared field by field. Then, as in hard EM, two steps alternate: the clusters
show what each field's agreement is worth, and those weights give better clusters. The first
clusters are pairs only, and grow no larger than the collection's other clusters suggest.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import combinations, islice
from math import exp

import numpy as np

from gleanery.duplicates.look_alikes.clusters import Thing, best_partners, cluster, singletons
from gleanery.duplicates.look_alikes.comparisons import Comparisons
from gleanery.duplicates.look_alikes.weights import first_guess, match_weights
from gleanery.duplicates.signatures import Description

__all__ = ["LookAlikes", "Thing", "look_alikes"]

_ROUNDS = 4
_MOST_PAIRS_TAUGHT = 50  # By one dismissal.


class LookAlikes(list[int]):
    """Indexes of records that look alike."""

    score: float
    """From 0.5 to 1, by the weakest evidence on which its parts were merged."""

    def __init__(self, indexes: Iterable[int], score: float) -> None:
        super().__init__(sorted(indexes))
        self.score = round(score, 3)


def look_alikes(
    things: Sequence[Thing], joined: Sequence[tuple[Description, Description]] = ()
) -> list[LookAlikes]:
    """Cluster things, the likeliest first. `joined` are pairs that the user said are one."""
    kept = [index for index, thing in enumerate(things) if thing.description.fields]
    if len(kept) < 2:
        return []
    things = [things[index] for index in kept]
    verdicts = dict.fromkeys(_dismissed_pairs(things), False)
    descriptions = [thing.description for thing in things]
    for pair in joined:
        verdicts[len(descriptions), len(descriptions) + 1] = True
        descriptions += pair
    compared = Comparisons(descriptions, len(things), list(verdicts))
    singles = singletons(things)
    clusters = best_partners(singles, compared.candidates, *first_guess(compared))
    for _ in range(_ROUNDS):
        weights = match_weights(compared, clusters, np.array(list(verdicts.values()), bool))
        clusters = cluster(singles, compared.candidates, weights, clusters)
    found = [
        LookAlikes([kept[member] for member in one.members], 1 / (1 + exp(-one.weight / 2)))
        for one in clusters
        if len(one.members) > 1
    ]
    return sorted(found, key=lambda alike: (-alike.score, alike[0]))


def _dismissed_pairs(things: Sequence[Thing]) -> Iterable[tuple[int, int]]:
    dismissals = defaultdict(list)
    for index, thing in enumerate(things):
        for dismissal in thing.dismissals:
            dismissals[dismissal].append(index)
    for indexes in dismissals.values():
        yield from islice(combinations(indexes, 2), _MOST_PAIRS_TAUGHT)
