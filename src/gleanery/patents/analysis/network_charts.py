"""Networks as Plotly figures."""

from __future__ import annotations

from collections import Counter

import numpy as np
import rustworkx

from gleanery.patents.analysis.figures import BLUE, FAINT, Figure, as_text, clipped, figure
from gleanery.patents.analysis.results import Network

_NODES, _LABELS, _EDGES, _SINGLE_EDGES = 60, 40, 150, 4  # More cannot be read in one picture.
_LABEL_LENGTH, _TITLE_LENGTH = 26, 120
_LETTER_WIDTH, _LINE_HEIGHT = 0.008, 0.028  # As shares of the picture.
_LANES, _STEP_PIXELS = 5, 44


def routes(network: Network) -> Figure:
    """Draw chains of citations downwards, with arrows from the cited to the citing."""
    points = _in_layers(network)
    heaviest = max(edge.weight for edge in network.edges)
    arrows = [
        dict(zip(("x", "y", "ax", "ay"), (*points[e.source], *points[e.target]), strict=True))
        | {"axref": "x", "ayref": "y", "text": "", "arrowcolor": FAINT, "arrowhead": 2}
        | {"arrowwidth": 1 + e.weight / heaviest, "standoff": 6, "startstandoff": 6}
        for e in network.edges
    ]
    xs, ys = zip(*(points[node.id] for node in network.nodes), strict=True)
    dots = {
        "type": "scatter",
        "mode": "markers+text",
        "x": xs,
        "y": ys,
        "text": [
            f"{as_text(n.label)} ({n.year or '?'})<br>{as_text(clipped(n.owner, _LABEL_LENGTH))}"
            for n in network.nodes
        ],
        "textposition": "middle right",
        "textfont": {"size": 10},
        "hovertext": [as_text(clipped(node.title, _TITLE_LENGTH)) for node in network.nodes],
        "hoverinfo": "text",
        "marker": {"color": BLUE, "size": 11},
    }
    return figure(
        [dots],
        height=30 + _STEP_PIXELS * (max(ys) + 1),
        annotations=arrows,
        xaxis={"visible": False, "range": [-0.1, max(max(xs) + 1, _LANES)]},
        yaxis={"visible": False, "range": [max(ys) + 0.5, -0.5]},
    )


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


def clusters(network: Network) -> Figure:
    """Draw the strongest links, with linked nodes close together."""
    place, edges = _strongest(network)
    nodes = [node for node in network.nodes if node.id in place]
    points = _layout(len(place), edges)
    shown = [points[place[node.id]] for node in nodes]
    lines = {
        "type": "scatter",
        "mode": "lines",
        "x": [x for a, b in edges for x in (points[a][0], points[b][0], None)],
        "y": [y for a, b in edges for y in (points[a][1], points[b][1], None)],
        "line": {"color": FAINT, "width": 1},
        "hoverinfo": "skip",
    }
    heaviest = max(nodes[0].weight, 1)
    dots = {
        "type": "scatter",
        "mode": "markers+text",
        "x": [x for x, _ in shown],
        "y": [y for _, y in shown],
        "text": spaced_labels([clipped(node.label, _LABEL_LENGTH) for node in nodes], shown),
        "textposition": "top center",
        "textfont": {"size": 11},
        "cliponaxis": False,
        "hovertext": [f"{as_text(node.label)}: {node.weight:,}" for node in nodes],
        "hoverinfo": "text",
        "marker": {
            "color": BLUE,
            "size": [7 + 23 * (node.weight / heaviest) ** 0.5 for node in nodes],
        },
    }
    hidden = {"visible": False}
    return figure([lines, dots], height=560, xaxis=hidden | {"range": [-0.12, 1.12]}, yaxis=hidden)


def spaced_labels(names: list[str], points: list[list[float]], scale: float = 1) -> list[str]:
    """Label points of the unit square in order, unless one label would run into another."""
    taken: list[tuple[float, float, float]] = []
    labels = []
    for name, (x, y) in zip(names, points, strict=True):
        half = scale * _LETTER_WIDTH * (len(name) + 1) / 2
        free = all(
            abs(x - a) > half + other or abs(y - b) > scale * _LINE_HEIGHT for a, b, other in taken
        )
        shown = free and len(taken) < _LABELS
        taken += [(x, y, half)] if shown else []
        labels.append(as_text(name) if shown else "")
    return labels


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
