"""Drawing a figure. The page supplies `STYLE`."""

from __future__ import annotations

from collections.abc import Callable
from functools import cache
from importlib.resources import files
from math import atan2, degrees, hypot
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from gleanery.charts import layout
from gleanery.charts.figures import Bars, Figure, Graph, HeatMap, Plot, Vertex

STYLE = (files("gleanery.charts") / "charts.css").read_text("utf-8")

# A plot stretches with the page. Its labels are spaced for this size, and thinned below it.
_WIDTH, _HEIGHT = 400, 260
_SHADES = 5


def drawn(figure: Figure, title: str, translate: Callable[[str], str] = str) -> Markup:
    """`translate` is for the titles of axes and the names of series."""
    if isinstance(figure, Bars):
        return _draw("bars", figure, title, [min(0, *figure.values), max(0, *figure.values)])
    if isinstance(figure, HeatMap):
        return _draw("heat_map", figure, title, _SHADES / max(1, *map(max, figure.values)))
    if isinstance(figure, Graph):
        labels = layout.placed_labels(figure.vertices, figure.width, figure.height)
        edges = [_between(figure.vertices[a], figure.vertices[b]) for a, b in figure.edges]
        return _draw("graph", figure, title, labels, edges)
    return _plot(figure, title, translate)


def _plot(plot: Plot, title: str, translate: Callable[[str], str]) -> Markup:
    values = [y for series in plot.series for y in series.y if y is not None]
    up = layout.number_axis(values, plot.y_suffix)
    if plot.x_labels:
        across = layout.labelled_axis(plot.x_labels, _WIDTH)
    else:
        across = layout.number_axis([x for series in plot.series for x in series.x])
    placed = []
    for series in plot.series:
        points = [
            {
                "x": across.percent(x),
                "y": round(100 - up.percent(y), 2),
                "name": series.labels[at] if series.labels else "",
                "value": layout.exact(y) + plot.y_suffix,
                "hollow": bool(series.hollow and series.hollow[at]),
            }
            for at, (x, y) in enumerate(zip(series.x, series.y, strict=True))
            if y is not None
        ]
        placed.append((series, points, _offsets(points) if series.style == "path" else []))
    return _draw("plot", plot, title, across, up, placed, translate)


def _offsets(points: list[dict[str, Any]]) -> list[tuple[float, float] | None]:
    """Return how far each label stands from its point. The latest are labelled first."""
    dots = [Vertex(p["x"] * _WIDTH / 100, p["y"] * _HEIGHT / 100, 4, p["name"]) for p in points]
    boxes = layout.placed_labels(dots[::-1], _WIDTH, _HEIGHT)[::-1]
    return [
        box and (round(box.left + box.width / 2 - dot.x), round(box.top + layout.FONT - dot.y))
        for dot, box in zip(dots, boxes, strict=True)
    ]


def _between(start: Vertex, end: Vertex) -> tuple[float, ...]:
    """Stop at the rim of the second dot, where an arrow's head can be seen."""
    length = hypot(end.x - start.x, end.y - start.y) or 1
    share = 1 - (end.radius + 2) / length
    tip = start.x + share * (end.x - start.x), start.y + share * (end.y - start.y)
    return tuple(round(one, 1) for one in (start.x, start.y, *tip))


def _draw(macro: str, *arguments: object) -> Markup:
    return Markup(getattr(_macros(), macro)(*arguments))


@cache
def _macros() -> Any:
    environment = Environment(
        loader=PackageLoader("gleanery.charts", ""),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters["exact"] = layout.exact
    environment.globals.update(FONT=layout.FONT, LINE=layout.LINE)
    environment.globals["angle"] = lambda down, across: round(degrees(atan2(down, across)))
    return environment.get_template("figures.html").module
