"""From the nodes' indicators to their scores, and from scores to whose turn it is."""

from __future__ import annotations

from collections.abc import Collection, Hashable, Mapping
from typing import Generic, TypeVar

from gleanery.store.nodes import Indicators

N = TypeVar("N", bound=Hashable)


def shortfall(indicators: Indicators, thresholds: Indicators, needed: Collection[str]) -> str:
    """Return the first of the needed indicators that is under its threshold, or ""."""
    return next((n for n in needed if getattr(indicators, n) < getattr(thresholds, n)), "")


def scores(
    nodes: Mapping[N, Indicators], weights: Indicators, needed: Collection[str]
) -> dict[N, float]:
    """Return each node's part of the spare capacity. The parts add up to 1.

    An indicator is normalised as a node's part of its total over the nodes, so twice the idle
    agents earn twice the work, and units do not matter.
    """
    raw = dict.fromkeys(nodes, 0.0)
    for name in needed:
        values = [getattr(indicators, name) for indicators in nodes.values()]
        if total := sum(values):
            for node, value in zip(nodes, values, strict=True):
                raw[node] += getattr(weights, name) * value / total
    whole = sum(raw.values())
    return {node: score / whole if whole else 1 / len(raw) for node, score in raw.items()}


class WeightedRoundRobin(Generic[N]):
    """Gives out turns in proportion to scores, evenly spread (smooth weighted round robin).

    What a node is owed carries over, so the smallest score gets its turn in the end even when
    tasks come one at a time.
    """

    def __init__(self) -> None:
        self._owed: dict[N, float] = {}

    def next(self, shares: Mapping[N, float]) -> N:
        return max(shares, key=lambda node: self._owed.get(node, 0.0) + shares[node])

    def take(self, chosen: N, shares: Mapping[N, float]) -> None:
        total = sum(shares.values())
        for node, share in shares.items():
            self._owed[node] = self._owed.get(node, 0.0) + (share / total if total else 0.0)
        self._owed[chosen] -= 1
