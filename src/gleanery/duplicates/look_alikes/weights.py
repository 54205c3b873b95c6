"""Match weights, after Fellegi and Sunter: the log odds that a pair is one thing.

Each level of each field weighs log(m / u), where m is its share among the pairs that match and u
among those that do not. Here u is counted on near misses rather than on random pairs, as those are
what a match has to be told from. The constants were chosen by the worst of the sets in
benchmarks/look_alikes.py.
"""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from gleanery.duplicates.look_alikes.clusters import Cluster
from gleanery.duplicates.look_alikes.comparisons import CONFLICT, LEVELS, Comparisons
from gleanery.duplicates.look_alikes.vectors import Floats, Indexes

# The cosine of whole records gives the prior odds. Past a point it says no more, since two
# editions of one thing are closer in spelling than two descriptions of one edition.
_SLOPE, _EVEN_ODDS, _AMPLE = 16, 0.48, 0.68
_CONFLICT_COST = 0.3  # In cosine, while partners are first chosen.
_PRIOR_PAIRS = 5
# Fields are not independent of each other or of that cosine, and agreements least of all.
_AGREEMENT, _DISAGREEMENT = 0.4, 0.65
_VERDICT_STEPS, _VERDICT_PENALTY = 12, 0.5
_MOST_HELD, _HELD_TRUST = 500, 0.5


def first_guess(compared: Comparisons) -> tuple[Floats, NDArray[np.bool_]]:
    """Return how good each candidate is before anything is learned, and whether it will do."""
    count = len(compared.candidates)
    cosines, conflicts = compared.cosines[:count], (compared.levels[:, :count] >= CONFLICT).sum(0)
    return cosines - _CONFLICT_COST * conflicts, cosines > _EVEN_ODDS


def match_weights(
    compared: Comparisons, clusters: Sequence[Cluster], verdicts: NDArray[np.bool_]
) -> Floats:
    """Return the candidates' weights, learned from these clusters and the judged pairs."""
    count = len(compared.candidates)
    cluster_of = np.zeros(sum(len(one.members) for one in clusters), np.int64)
    cluster_of[[member for one in clusters for member in one.members]] = np.repeat(
        np.arange(len(clusters)), [len(one.members) for one in clusters]
    )
    one, other = cluster_of[compared.candidates].T
    prior = _SLOPE * (np.minimum(compared.cosines, _AMPLE) - _EVEN_ODDS)
    # A large cluster has many pairs, and must not outvote all the small ones.
    votes = (one == other) / np.sqrt(np.maximum(np.bincount(cluster_of)[one] - 1, 1))
    matches = np.concatenate([votes, verdicts], dtype=np.float64)
    misses = np.concatenate([(one != other) * _chance(prior[:count]), ~verdicts], dtype=np.float64)
    weights: Floats = sum((_evidence(row, matches, misses) for row in compared.levels), prior)
    if len(verdicts):
        # Some unjudged matches hold their weights, so that only what sets the judged pairs apart
        # is corrected.
        held = np.flatnonzero(votes)
        held = held[:: len(held) // _MOST_HELD + 1]
        rows = np.concatenate([held, np.arange(count, len(weights))])
        targets = np.concatenate([_chance(weights[held]), matches[count:]])
        trust = np.where(rows < count, _HELD_TRUST, 1)
        corrections = _corrections(compared.levels[:, rows], weights[rows], targets, trust)
        weights += np.take_along_axis(corrections, compared.levels, 1).sum(0)
    return weights[:count]


def _evidence(levels: Indexes, matches: Floats, misses: Floats) -> Floats:
    """Return one field's weight for each pair. An empty cell says nothing."""
    counts = np.array([np.bincount(levels, votes, LEVELS)[1:] for votes in (matches, misses)])
    totals = counts.sum(1, keepdims=True)
    pooled = (counts / totals.clip(1e-9)).mean(0) + 1e-3
    m, u = (counts + _PRIOR_PAIRS * pooled) / (totals + _PRIOR_PAIRS)
    weights = np.log(m / u) * np.where(m > u, _AGREEMENT, _DISAGREEMENT)
    return np.append(0.0, weights)[levels]


def _corrections(levels: Indexes, weights: Floats, targets: Floats, trust: Floats) -> Floats:
    """Return what to add to each field's levels to fit the user's verdicts.

    A few verdicts would be lost among the counts, so this is a ridge logistic regression.
    """
    features = np.hstack([np.eye(LEVELS)[row] * (row > 0)[:, None] for row in levels])
    # No chance's slope exceeds a quarter, so steps by this bound never overshoot.
    bound = np.linalg.inv(
        features.T * trust @ features / 4 + _VERDICT_PENALTY * np.eye(features.shape[1])
    )
    found = np.zeros(features.shape[1])
    for _ in range(_VERDICT_STEPS):
        errors = trust * (targets - _chance(weights + features @ found))
        found += bound @ (features.T @ errors - _VERDICT_PENALTY * found)
    return found.reshape(-1, LEVELS)


def _chance(log_odds: Floats) -> Floats:
    chances: Floats = (1 + np.tanh(log_odds / 2)) / 2
    return chances
