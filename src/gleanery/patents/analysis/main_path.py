"""Main path analysis of a citation graph.

Links are weighted by their search path count (SPC; Batagelj 2003): how many paths from a source to
a sink run through them. The global main path is the heaviest path. A key route (Liu and Lu 2012) is
the heaviest path through one of the heaviest links.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import pairwise

import rustworkx

Link = tuple[int, int]
"""From the cited node to the citing one. Nodes are numbered from the oldest to the newest."""


def _graph(links: Sequence[Link]) -> rustworkx.PyDiGraph[None, None]:
    graph: rustworkx.PyDiGraph[None, None] = rustworkx.PyDiGraph()
    graph.extend_from_edge_list(list(links))
    return graph


def acyclic(links: Iterable[Link]) -> list[Link]:
    """Families can cite each other. Within such a circle, drop the older one's citation."""
    listed = sorted(set(links))
    circles = rustworkx.strongly_connected_components(_graph(listed))
    circle = {node: number for number, nodes in enumerate(circles) for node in nodes}
    return [(a, b) for a, b in listed if a < b or circle[a] != circle[b]]


class MainPaths:
    """Of an acyclic graph. Counts are exact at any size, and a tie goes to the older node."""

    def __init__(self, links: Sequence[Link]) -> None:
        order = list(rustworkx.topological_sort(_graph(links)))
        before, after = defaultdict(list), defaultdict(list)
        for cited, citing in sorted(links):
            before[citing].append(cited)
            after[cited].append(citing)
        from_sources, to_sinks = _path_counts(order, before), _path_counts(order[::-1], after)
        self.weights = {(a, b): from_sources[a] * to_sinks[b] for a, b in links}
        both_ways = self.weights | {(b, a): weight for (a, b), weight in self.weights.items()}
        self._back = _heaviest(order, before, both_ways)
        self._onward = _heaviest(order[::-1], after, both_ways)

    def global_path(self) -> list[int]:
        """Return the nodes of the heaviest path, from the oldest."""
        if not self.weights:
            return []
        start = min(self._onward, key=lambda node: (-self._onward[node][0], node))
        return _followed(start, self._onward)

    def key_routes(self, count: int) -> list[Link]:
        """Return the links of the routes through the `count` heaviest links."""
        found: set[Link] = set()
        for cited, citing in sorted(self.weights, key=lambda one: (-self.weights[one], one))[
            :count
        ]:
            route = _followed(cited, self._back)[::-1] + _followed(citing, self._onward)
            found.update(pairwise(route))
        return sorted(found)


# For each node, the weight of the heaviest path to an end of the graph, and its next node.
_Heaviest = dict[int, tuple[int, int | None]]


def _path_counts(order: list[int], neighbours: dict[int, list[int]]) -> dict[int, int]:
    counts: dict[int, int] = {}
    for node in order:
        counts[node] = sum(counts[other] for other in neighbours.get(node, ())) or 1
    return counts


def _heaviest(
    order: list[int], neighbours: dict[int, list[int]], weights: dict[Link, int]
) -> _Heaviest:
    found: _Heaviest = {}
    for node in order:
        ways = (
            (found[other][0] + weights[node, other], other) for other in neighbours.get(node, ())
        )
        found[node] = max(ways, key=lambda way: way[0], default=(0, None))
    return found


def _followed(node: int, heaviest: _Heaviest) -> list[int]:
    path = [node]
    while (following := heaviest[path[-1]][1]) is not None:
        path.append(following)
    return path
