"""Statistics as Plotly figures: plain data, which the report and the web interface both draw."""

from __future__ import annotations

from collections import Counter
from html import escape
from typing import Any

import numpy as np

from gleanery.patents.statistics import Cell, Network, Statistics, StatisticsTable

Figure = dict[str, Any]

_BARS = 15
_NODES, _LABELS, _EDGES, _SINGLE_EDGES = 60, 40, 150, 4
_LABEL_LENGTH = 26
_COLOURS = ("#2a6f97", "#e09f3e")
_RANKINGS = ("countries", "origins", "assignees", "ipc", "ipc_groups", "most_cited")


def figures(statistics: Statistics) -> dict[str, Figure]:
    """Return a figure for each table and network that has something to draw, under its name."""
    tables = statistics.tables
    return {
        "years": _years(tables["years"]),
        **{name: _ranking(tables[name]) for name in _RANKINGS if tables[name].rows},
        **{name: _network(net) for name, net in statistics.networks.items() if net.edges},
    }


def _text(cell: Cell) -> str:
    """Plotly reads tags in labels, links included."""
    return escape(str(cell), quote=False)


def _figure(traces: list[dict[str, Any]], **layout: Any) -> Figure:
    clear = "rgba(0,0,0,0)"
    shared = {
        "margin": {"l": 10, "r": 10, "t": 10, "b": 10},
        "font": {"family": "system-ui, sans-serif", "size": 12},
        "paper_bgcolor": clear,
        "plot_bgcolor": clear,
        "showlegend": False,
        "height": 380,
    }
    return {"data": traces, "layout": shared | layout}


def _years(table: StatisticsTable) -> Figure:
    years = [row[0] for row in table.rows]
    traces = [
        {
            "type": "bar",
            "name": name,
            "x": years,
            "y": [row[place] for row in table.rows],
            "marker": {"color": colour},
        }
        for place, (name, colour) in enumerate(zip(table.header[1:], _COLOURS, strict=True), 1)
    ]
    return _figure(
        traces,
        showlegend=True,
        legend={"orientation": "h", "y": 1.1},
        xaxis={"type": "category", "tickangle": -45, "automargin": True},
        yaxis={"title": {"text": "families"}, "automargin": True},
    )


def _ranking(table: StatisticsTable) -> Figure:
    rows = table.rows[:_BARS]
    places = list(range(len(rows)))
    labels = [_text(row[0]) for row in rows]
    bars = {
        "type": "bar",
        "orientation": "h",
        "y": places,
        "x": [row[1] for row in rows],
        "text": [f"{row[1]:,}" for row in rows],
        "textposition": "outside",
        "cliponaxis": False,
        "hovertext": labels,
        "hoverinfo": "text+x",
        "marker": {"color": _COLOURS[0]},
    }
    return _figure(
        [bars],
        height=60 + 22 * len(rows),
        margin={"l": 10, "r": 40, "t": 10, "b": 10},
        xaxis={
            "title": {"text": table.header[1]},
            "showticklabels": False,
            "showgrid": False,
            "automargin": True,
        },
        yaxis={
            "tickvals": places,
            "ticktext": labels,
            "autorange": "reversed",
            "automargin": True,
            "ticklabelstandoff": 6,
        },
    )


def _strongest(network: Network) -> tuple[dict[str, int], list[list[int]]]:
    """Choose the heaviest edges between the heaviest nodes; return the nodes' places, and pairs."""
    weights = {node.id: node.weight for node in network.nodes}
    place: dict[str, int] = {}
    edges: list[list[int]] = []
    drawn: Counter[str] = Counter()
    for edge in sorted(
        network.edges, key=lambda e: (-e.weight, -weights[e.source] - weights[e.target])
    ):
        ends = (edge.source, edge.target)
        # One family's long list of references would otherwise fill the picture.
        crowds = edge.weight == 1 and drawn[edge.source] >= _SINGLE_EDGES
        if not crowds and len(edges) < _EDGES and len(place.keys() | ends) <= _NODES:
            edges.append([place.setdefault(end, len(place)) for end in ends])
            drawn[edge.source] += 1
    return place, edges


def _network(network: Network) -> Figure:
    place, edges = _strongest(network)
    nodes = [node for node in network.nodes if node.id in place]
    points = _layout(len(place), edges)
    shown = [points[place[node.id]] for node in nodes]
    lines = {
        "type": "scatter",
        "mode": "lines",
        "x": [x for a, b in edges for x in (points[a][0], points[b][0], None)],
        "y": [y for a, b in edges for y in (points[a][1], points[b][1], None)],
        "line": {"color": "rgba(128,140,150,0.45)", "width": 1},
        "hoverinfo": "skip",
    }
    heaviest = max(nodes[0].weight, 1)
    dots = {
        "type": "scatter",
        "mode": "markers+text",
        "x": [x for x, _ in shown],
        "y": [y for _, y in shown],
        "text": _labels([_clipped(node.label) for node in nodes], shown),
        "textposition": "top center",
        "textfont": {"size": 11},
        "cliponaxis": False,
        "hovertext": [f"{_text(node.label)}: {node.weight:,}" for node in nodes],
        "hoverinfo": "text",
        "marker": {
            "color": _COLOURS[0],
            "size": [7 + 23 * (node.weight / heaviest) ** 0.5 for node in nodes],
        },
    }
    hidden = {"visible": False}
    return _figure([lines, dots], height=560, xaxis=hidden | {"range": [-0.12, 1.12]}, yaxis=hidden)


def _clipped(label: str) -> str:
    return label if len(label) <= _LABEL_LENGTH else label[: _LABEL_LENGTH - 1] + "…"


def _labels(names: list[str], points: list[list[float]]) -> list[str]:
    """Label the heaviest nodes, unless one label would run into another."""
    taken: list[tuple[float, float, float]] = []
    labels = []
    for name, (x, y) in zip(names, points, strict=True):
        half = 0.004 * len(name) + 0.005
        free = all(abs(x - a) > half + other or abs(y - b) > 0.028 for a, b, other in taken)
        shown = free and len(taken) < _LABELS
        taken += [(x, y, half)] if shown else []
        labels.append(_text(name) if shown else "")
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
