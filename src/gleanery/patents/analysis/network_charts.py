"""Networks as figures."""

from __future__ import annotations

from collections import Counter

import numpy as np
import rustworkx

from gleanery.charts.figures import Graph, Vertex
from gleanery.charts.layout import LINE, lines_of
from gleanery.patents.analysis.results import Network

_NODES, _EDGES, _SINGLE_EDGES = 60, 150, 4  # More cannot be read in one picture.
_LANES, _LANE_WIDTH = 5, 210
_WIDTH, _HEIGHT, _MARGIN = 1050, 720, 70


def routes(network: Network) -> Graph:
    """Draw chains of citations downwards, with arrows from the cited to the citing."""
    points = _in_layers(network)
    labels = [f"{node.label} ({node.year or '?'})\n{node.owner}" for node in network.nodes]
    step = LINE * (max(len(lines_of(label)) for label in labels) + 1)
    dots = [
        Vertex(
            10 + _LANE_WIDTH * points[n.id][0], step * (points[n.id][1] + 0.5), 6, label, n.title
        )
        for n, label in zip(network.nodes, labels, strict=True)
    ]
    place = {node.id: at for at, node in enumerate(network.nodes)}
    edges = [(place[edge.target], place[edge.source]) for edge in network.edges]
    lanes, layers = (1 + max(values) for values in zip(*points.values(), strict=True))
    return Graph(_LANE_WIDTH * (lanes + 1), step * layers, dots, edges, directed=True)


def _in_layers(network: Network) -> dict[str, tuple[int, int]]:
    """Put each node below those that it cites, and separate routes side by side while they fit."""
    graph: rustworkx.PyDiGraph[str, None] = rustworkx.PyDiGraph()
    index = {node.id: graph.add_node(node.id) for node in network.nodes}
    graph.add_edges_from_no_data([(index[e.target], index[e.source]) for e in network.edges])
    points: dict[str, tuple[int, int]] = {}
    left = top = bottom = 0
    for nodes in sorted(map(sorted, rustworkx.weakly_connected_components(graph))):
        route = graph.subgraph(nodes)
        layers = rustworkx.topological_generations(route)
        width = max(map(len, layers))
        if left + width > _LANES:
            left, top = 0, bottom
        for y, layer in enumerate(layers, top):
            points |= {route[node]: (x, y) for x, node in enumerate(sorted(layer), left)}
        left, bottom = left + width, max(bottom, top + len(layers))
    return points


def _strongest(network: Network) -> tuple[dict[str, int], list[list[int]]]:
    """Choose the heaviest edges between the heaviest nodes; return the nodes' places, and pairs."""
    weights = {node.id: node.weight for node in network.nodes}
    place: dict[str, int] = {}
    edges: list[list[int]] = []
    drawn: Counter[str] = Counter()
    for edge in sorted(
        network.edges, key=lambda e: (-e.weight, -weights[e.source] - weights[e.target])
    ):
        if len(edges) == _EDGES:
            break
        ends = (edge.source, edge.target)
        # One family's long list of references would otherwise fill the picture.
        crowds = edge.weight == 1 and drawn[edge.source] >= _SINGLE_EDGES
        if not crowds and len(place) + sum(end not in place for end in ends) <= _NODES:
            edges.append([place.setdefault(end, len(place)) for end in ends])
            drawn[edge.source] += 1
    return place, edges


def clusters(network: Network) -> Graph:
    """Draw the strongest links, with linked nodes close together."""
    place, edges = _strongest(network)
    nodes = [node for node in network.nodes if node.id in place]
    points, heaviest = _layout(len(place), edges), max(nodes[0].weight, 1)
    height = min(_HEIGHT, 2 * _MARGIN + 25 * len(nodes))
    dots = [
        Vertex(
            round(_MARGIN + points[place[node.id]][0] * (_WIDTH - 2 * _MARGIN)),
            round(_MARGIN / 2 + points[place[node.id]][1] * (height - _MARGIN)),
            round(3 + 11 * (node.weight / heaviest) ** 0.5, 1),
            node.label,
            f"({node.weight:,})",
        )
        for node in nodes
    ]
    order = {place[node.id]: at for at, node in enumerate(nodes)}
    return Graph(_WIDTH, height, dots, [(order[a], order[b]) for a, b in edges])


def _layout(count: int, edges: list[list[int]], rounds: int = 300) -> list[list[float]]:
    """Place nodes in the unit square: all repel, edges attract (Fruchterman and Reingold)."""
    points = np.random.default_rng(0).random((count, 2))
    linked = np.zeros((count, count))
    for a, b in edges:
        linked[a, b] = linked[b, a] = 1
    ideal = count**-0.5
    for step in np.linspace(0.1, 0.001, rounds):
        apart = points[:, None] - points[None]
        distance = np.maximum(np.linalg.norm(apart, axis=2), 0.01)
        force = (apart * (ideal**2 / distance**2 - linked * distance / ideal)[..., None]).sum(1)
        force -= 2 * (points - points.mean(0))  # keeps separate clusters in sight
        points += step * force / np.maximum(np.linalg.norm(force, axis=1, keepdims=True), 1e-9)
    points -= points.min(0)
    placed: list[list[float]] = (points / np.maximum(points.max(0), 1e-9)).round(3).tolist()
    return placed
