"""A figure as Plotly's plain `data` and `layout`, for those who draw with that."""

from __future__ import annotations

from html import escape
from typing import Any

from gleanery.charts.figures import Bars, Figure, Graph, HeatMap, Plot

_MODES = {"line": "lines", "points": "markers", "path": "lines+markers"}


def as_plotly(figure: Figure) -> dict[str, Any]:
    if isinstance(figure, Graph):
        return _graph(figure)
    if isinstance(figure, Plot):
        return _plot(figure)
    if isinstance(figure, Bars):
        trace = {"type": "bar", "orientation": "h", "x": figure.values}
        trace["hovertext"] = _as_text(figure.hints)
        return {"data": [trace], "layout": {"yaxis": _rows(figure.labels)}}
    assert isinstance(figure, HeatMap)
    trace = {"type": "heatmap", "x": _as_text(figure.columns), "z": figure.values}
    return {"data": [trace], "layout": {"xaxis": {"type": "category"}, "yaxis": _rows(figure.rows)}}


def _as_text(labels: list[str]) -> list[str]:
    """Plotly reads tags in labels, links included."""
    return [escape(label, quote=False).replace("\n", "<br>") for label in labels]


def _rows(labels: list[str]) -> dict[str, Any]:
    """Rows are placed by number, since two can have the same label."""
    ticks = {"tickvals": list(range(len(labels))), "ticktext": _as_text(labels)}
    return ticks | {"autorange": "reversed", "automargin": True}


def _plot(plot: Plot) -> dict[str, Any]:
    traces = [
        {"name": one.name, "x": [plot.x_labels.get(x, x) for x in one.x], "y": one.y}
        | {"hovertext": _as_text(one.labels)}
        | (
            {"type": "scatter", "mode": _MODES[one.style]}
            if one.style in _MODES
            else {"type": "bar"}
        )
        for one in plot.series
    ]
    across = {"title": {"text": plot.x_title}, "type": "category" if plot.x_labels else "linear"}
    return {"data": traces, "layout": {"xaxis": across, "yaxis": {"title": {"text": plot.y_title}}}}


def _graph(graph: Graph) -> dict[str, Any]:
    dots = graph.vertices
    lines = {
        "x": [x for a, b in graph.edges for x in (dots[a].x, dots[b].x, None)],
        "y": [y for a, b in graph.edges for y in (dots[a].y, dots[b].y, None)],
    }
    points = {
        "x": [dot.x for dot in dots],
        "y": [dot.y for dot in dots],
        "text": _as_text([dot.label for dot in dots]),
        "textposition": "top center",
        "marker": {"size": [2 * dot.radius for dot in dots]},
    }
    hidden = {"visible": False}
    return {
        "data": [
            {"type": "scatter", "mode": "lines", **lines},
            {"type": "scatter", "mode": "markers+text", **points},
        ],
        "layout": {
            "height": graph.height,
            "showlegend": False,
            "xaxis": hidden,
            "yaxis": hidden | {"autorange": "reversed"},
        },
    }
