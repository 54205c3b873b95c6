"""What all Plotly figures here share."""

from __future__ import annotations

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
