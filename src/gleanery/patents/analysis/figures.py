"""What all Plotly figures here share."""

from __future__ import annotations

from collections.abc import Callable
from copy import deepcopy
from html import escape
from typing import Any

from gleanery.patents.owners import GROUP

Figure = dict[str, Any]

BLUE, ORANGE, FAINT = "#2a6f97", "#e09f3e", "rgba(128,140,150,0.45)"


def as_text(cell: object) -> str:
    """Plotly reads tags in labels, links included."""
    return escape(str(cell), quote=False)


def clipped(label: str, length: int) -> str:
    """Shorten a label, but never so that a group passes for one of its names."""
    name = label.removesuffix(GROUP)
    room = length - len(label) + len(name)
    return label if len(label) <= length else f"{name[: room - 1]}…{label[len(name) :]}"


def translated(given: Figure, translate: Callable[[str], str]) -> Figure:
    """Return a figure with its legend and the titles of its axes in another language."""
    copy = deepcopy(given)
    for trace in copy["data"]:
        trace |= {"name": translate(trace["name"])} if "name" in trace else {}
    for axis in ("xaxis", "yaxis"):
        if title := copy["layout"].get(axis, {}).get("title"):
            title["text"] = translate(title["text"])
    return copy


def figure(traces: list[Figure], *, legend: bool = False, **layout: Any) -> Figure:
    clear = "rgba(0,0,0,0)"
    shared = {
        "margin": {"l": 10, "r": 10, "t": 20, "b": 10},
        "font": {"family": "system-ui, sans-serif", "size": 12},
        "paper_bgcolor": clear,
        "plot_bgcolor": clear,
        "showlegend": legend,
        "legend": {"orientation": "h", "y": 1.1},
        "height": 380,
    }
    return {"data": traces, "layout": shared | layout}
