"""The kinds of chart."""

from __future__ import annotations

from typing import Literal

from msgspec import Struct


class Bars(Struct):
    """Horizontal bars, each with its whole label and its exact value."""

    labels: list[str]
    values: list[float]
    hints: list[str] = []
    unit: str = ""


class Series(Struct):
    name: str
    style: Literal["bars", "line", "points", "path"]
    """A path is a faint line through its points."""
    x: list[float]
    y: list[float | None]
    labels: list[str] = []
    """What each point is called. A path shows them, where there is room."""
    hollow: list[bool] = []
    """The points that are not final."""


class Plot(Struct):
    series: list[Series]
    x_title: str
    y_title: str
    x_labels: dict[float, str] = {}
    """If the horizontal axis is not of numbers, what stands at its places."""
    y_suffix: str = ""


class HeatMap(Struct):
    rows: list[str]
    columns: list[str]
    values: list[list[float]]


class Vertex(Struct):
    """`x` runs to the right and `y` downwards, both in pixels."""

    x: float
    y: float
    radius: float
    label: str
    hint: str = ""


class Graph(Struct):
    width: int
    height: int
    vertices: list[Vertex]
    """Those that come first are labelled first."""
    edges: list[tuple[int, int]]
    directed: bool = False


Figure = Bars | Plot | HeatMap | Graph
