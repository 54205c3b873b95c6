"""Where ticks and labels go."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from math import ceil, floor, log10
from typing import NamedTuple
from unicodedata import east_asian_width

from gleanery.charts.figures import Vertex

FONT, LINE = 12, 15
"""In pixels, as in the style sheet."""

_LINE_WIDTH = 150


class Axis(NamedTuple):
    low: float
    high: float
    ticks: dict[float, str]

    def percent(self, value: float) -> float:
        return round(100 * (value - self.low) / (self.high - self.low), 2)


def exact(value: float) -> str:
    """Write a number in full, with two decimals at most unless it is tiny."""
    return f"{value:.3g}" if 0 < abs(value) < 0.1 else f"{value:,.2f}".rstrip("0").rstrip(".")


def number_axis(values: Sequence[float], suffix: str = "") -> Axis:
    """Span zero and the values, in about five round steps."""
    low, high = min(0, *values, 0), max(0, *values, 0)
    rough = (high - low or 1) / 5
    power = 10.0 ** floor(log10(rough))
    step = next(power * times for times in (1, 2, 5, 10, 20) if power * times >= rough)
    step = max(step, 1) if all(value == int(value) for value in values) else step
    first, last = floor(low / step), max(ceil(high / step), floor(low / step) + 1)
    ticks = {n * step: exact(n * step) + suffix for n in range(first, last + 1)}
    return Axis(first * step, last * step, ticks)


def labelled_axis(labels: dict[float, str], width: float) -> Axis:
    """Keep as many labels as fit side by side, from the last one back."""
    places = sorted(labels)
    margin = (places[-1] - places[0]) / max(len(places) - 1, 1) / 2 or 1
    axis = Axis(places[0] - margin, places[-1] + margin, {})
    gap = 100 * (max(map(text_width, labels.values())) + FONT) / width
    free = 100 + gap
    for place in reversed(places):
        if axis.percent(place) <= free - gap:
            axis.ticks[place], free = labels[place], axis.percent(place)
    return axis


def text_width(text: str) -> float:
    """Estimate generously, as the reader's font is not known."""
    return FONT * sum(
        1.05 if east_asian_width(c) in "WF" or c in "MWmw" else 0.76 if c.isupper() else 0.64
        for c in text
    )


class Label(NamedTuple):
    """The box of some lines of text."""

    left: float
    top: float
    width: float
    height: float
    lines: list[str]

    def meets(self, other: Label) -> bool:
        return (
            self.left < other.left + other.width
            and other.left < self.left + self.width
            and self.top < other.top + other.height
            and other.top < self.top + self.height
        )


def placed_labels(vertices: Sequence[Vertex], width: float, height: float) -> list[Label | None]:
    """Put each label, whole, on a side of its dot where it covers nothing; None if it has none."""
    taken = [
        Label(v.x - v.radius, v.y - v.radius, 2 * v.radius, 2 * v.radius, []) for v in vertices
    ]
    placed = []
    for vertex in vertices:
        fitting = (
            box
            for box in _sides(vertex)
            if 0 <= box.left <= width - box.width and 0 <= box.top <= height - box.height
            if not any(map(box.meets, taken))
        )
        placed.append(label := next(fitting, None))
        taken += [label] if label else []
    return placed


def _sides(vertex: Vertex) -> Iterator[Label]:
    lines = lines_of(vertex.label)
    width, height = max(map(text_width, lines), default=0), LINE * len(lines)
    gap = vertex.radius + 2
    for across, down in ((1, 0), (0, -1), (-1, 0), (0, 1), (1, -1), (-1, -1), (1, 1), (-1, 1)):
        left = vertex.x - width / 2 + across * (gap + width / 2)
        top = vertex.y - height / 2 + down * (gap + height / 2)
        yield Label(round(left, 1), round(top, 1), width, height, lines)


def lines_of(label: str) -> list[str]:
    return [line for part in label.split("\n") for line in _wrapped(part)]


def _wrapped(text: str) -> Iterator[str]:
    line = ""
    for word in text.split():
        if line and text_width(f"{line} {word}") > _LINE_WIDTH:
            yield line
            line = ""
        line = f"{line} {word}".strip()
    yield from [line] if line else []
