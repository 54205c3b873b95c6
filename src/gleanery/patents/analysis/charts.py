"""Statistics as Plotly figures: plain data, which the report and the web interface both draw."""

from __future__ import annotations

from collections.abc import Callable

from gleanery.patents.analysis.figures import BLUE, FAINT, ORANGE, Figure, as_text, clipped, figure
from gleanery.patents.analysis.network_charts import clusters, routes, spaced_labels
from gleanery.patents.analysis.results import INCOMPLETE, Cell, Statistics, StatisticsTable

_BARS = 15
_FLOWS = 25
_LABEL_LENGTH = 34
_YEARS_SHOWN = 25  # A few old priorities would otherwise squeeze the years that matter.
_HALF_WIDTH = 2.2  # How much more room a label takes in a small chart than in a network.


def figures(statistics: Statistics) -> dict[str, Figure]:
    """Return a figure for each table and network that has something to draw, under its name."""
    tables, networks = statistics.tables, statistics.networks
    found = {name: draw(tables[name]) for name, draw in _CHARTS.items() if tables[name].rows}
    if tables["s_curve"].rows:
        found["s_curve"] = _s_curve(tables["life_cycle"])
    for name, network in networks.items():
        if network.edges and name != "citations_acyclic":  # It is part of the citations' picture.
            found[name] = routes(network) if name in tables else clusters(network)
    return {name: found[name] for name in {**tables, **networks} if name in found}


def _column(table: StatisticsTable, name: str) -> list[Cell]:
    return [row[table.header.index(name)] for row in table.rows]


def _year_labels(rows: list[list[Cell]]) -> list[str]:
    return [f"{row[0]}*" if row[-1] == INCOMPLETE else str(row[0]) for row in rows]


def _year_axis(rows: list[list[Cell]]) -> Figure:
    title = f"* {INCOMPLETE}" if any(row[-1] == INCOMPLETE for row in rows) else ""
    return {"type": "category", "automargin": True, "tickangle": -45, "title": {"text": title}}


def _axis(title: str) -> Figure:
    return {"title": {"text": title}, "automargin": True, "rangemode": "tozero"}


def _years(table: StatisticsTable) -> Figure:
    hatching = ["/" if row[-1] == INCOMPLETE else "" for row in table.rows]
    markers = ({"color": BLUE, "pattern": {"shape": hatching}}, {"color": ORANGE})
    years = _year_labels(table.rows)
    traces = [
        {"type": "bar", "name": name, "x": years, "y": _column(table, name), "marker": marker}
        for name, marker in zip(table.header[1:], markers, strict=False)
    ]
    return figure(traces, legend=True, xaxis=_year_axis(table.rows), yaxis=_axis("families"))


def _life_cycle(table: StatisticsTable) -> Figure:
    years = _year_labels(table.rows)
    width, height = (max(1, *(int(row[column]) for row in table.rows)) for column in (2, 1))
    # The latest years are labelled first, where labels would overlap.
    points = [[int(row[2]) / width, int(row[1]) / height] for row in table.rows]
    labels = spaced_labels(years[::-1], points[::-1], _HALF_WIDTH)[::-1]
    trace = {
        "type": "scatter",
        "mode": "lines+markers+text",
        "x": _column(table, "assignees"),
        "y": _column(table, "families"),
        "text": labels,
        "hovertext": years,
        "textposition": "top center",
        "cliponaxis": False,
        "line": {"color": FAINT},
        "marker": {
            "color": BLUE,
            "size": 9,
            "symbol": ["circle-open" if row[-1] == INCOMPLETE else "circle" for row in table.rows],
        },
    }
    return figure([trace], xaxis=_axis("assignees"), yaxis=_axis("families"))


def _s_curve(table: StatisticsTable) -> Figure:
    years = _year_labels(table.rows)
    # Past the complete years, a curve that has not turned yet would dwarf the data.
    fitted = [
        None if row[-1] == INCOMPLETE else row[table.header.index("fitted")] for row in table.rows
    ]
    traces: list[Figure] = [
        {"mode": "markers", "name": "cumulative", "y": _column(table, "cumulative")},
        {"mode": "lines", "name": "fitted", "y": fitted},
    ]
    for trace, colour in zip(traces, (BLUE, ORANGE), strict=True):
        trace |= {"type": "scatter", "x": years, "marker": {"color": colour}}
    return figure(traces, legend=True, xaxis=_year_axis(table.rows), yaxis=_axis("families"))


def _rows_axis(labels: list[Cell]) -> Figure:
    """Rows are placed by number, since two can have the same label."""
    return {
        "tickvals": list(range(len(labels))),
        "ticktext": [as_text(clipped(str(label), _LABEL_LENGTH)) for label in labels],
        "autorange": "reversed",
        "automargin": True,
        "ticklabelstandoff": 6,
        "zeroline": False,
        "showgrid": False,
    }


def _ranking(table: StatisticsTable) -> Figure:
    rows = table.rows[:_BARS]
    bars = {
        "type": "bar",
        "orientation": "h",
        "y": list(range(len(rows))),
        "x": [row[1] for row in rows],
        "text": [f"{row[1]:,}" for row in rows],
        "textposition": "outside",
        "cliponaxis": False,
        "hovertext": ["<br>".join(as_text(clipped(str(c), 90)) for c in row if c) for row in rows],
        "hoverinfo": "text",
        "marker": {"color": BLUE},
    }
    return figure(
        [bars],
        height=60 + 22 * len(rows),
        margin={"l": 10, "r": 40, "t": 10, "b": 10},
        xaxis=_axis(table.header[1]) | {"showticklabels": False, "showgrid": False},
        yaxis=_rows_axis([row[0] for row in rows]),
    )


def _heat_map(table: StatisticsTable) -> Figure:
    rows, names = table.rows[-_YEARS_SHOWN:], table.header[1:-1]
    trace = {
        "type": "heatmap",
        "x": _year_labels(rows),
        "z": [[row[column] or None for row in rows] for column in range(1, len(names) + 1)],
        "texttemplate": "%{z}",
        "hoverinfo": "x+z",
        "hoverongaps": False,
        "colorscale": [[0, "#e8f1f6"], [1, BLUE]],
        "showscale": False,
        "xgap": 1,
        "ygap": 1,
    }
    xaxis = _year_axis(rows) | {"showgrid": False}
    return figure([trace], height=100 + 26 * len(names), xaxis=xaxis, yaxis=_rows_axis([*names]))


def _flows(table: StatisticsTable) -> Figure:
    rows = table.rows[:_FLOWS]
    ends = list(dict.fromkeys((side, row[side]) for side in (0, 1) for row in rows))
    trace = {
        "type": "sankey",
        "valueformat": ",d",
        "node": {
            "label": [as_text(country) for _, country in ends],
            "color": [(BLUE, ORANGE)[side] for side, _ in ends],
            "line": {"width": 0},
            "pad": 12,
        },
        "link": {
            "source": [ends.index((0, row[0])) for row in rows],
            "target": [ends.index((1, row[1])) for row in rows],
            "value": [row[2] for row in rows],
            "color": FAINT,
        },
    }
    return figure([trace])


_CHARTS: dict[str, Callable[[StatisticsTable], Figure]] = {
    "years": _years,
    "life_cycle": _life_cycle,
    "flows": _flows,
    **dict.fromkeys(("countries", "origins", "kinds", "assignees", "assignee_names"), _ranking),
    **dict.fromkeys(("ipc", "ipc_groups", "cpc_groups", "manual_codes", "most_cited"), _ranking),
    **dict.fromkeys(("countries_by_year", "origins_by_year", "assignees_by_year"), _heat_map),
    "ipc_by_year": _heat_map,
}
