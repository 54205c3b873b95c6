"""Statistics as figures, which the report and the web interface both draw."""

from __future__ import annotations

from collections.abc import Callable
from typing import Literal

from gleanery.charts.figures import Bars, Figure, HeatMap, Plot, Series
from gleanery.patents.analysis.network_charts import clusters, routes
from gleanery.patents.analysis.results import INCOMPLETE, UNKNOWN, Cell, Statistics, StatisticsTable

_BARS = 15
_YEARS_SHOWN = 25  # A few old priorities would otherwise squeeze the years that matter.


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


def _column(table: StatisticsTable, name: str) -> list[float]:
    return [float(row[table.header.index(name)] or 0) for row in table.rows]


def _year_labels(rows: list[list[Cell]]) -> list[str]:
    return [
        "?" if row[0] == UNKNOWN else f"{row[0]}{'*' * (row[-1] == INCOMPLETE)}" for row in rows
    ]


def _by_year(table: StatisticsTable, name: str, style: Literal["bars", "points", "line"]) -> Series:
    places = list(map(float, range(len(table.rows))))
    hollow = [row[-1] == INCOMPLETE for row in table.rows]
    return Series(name, style, places, [*_column(table, name)], _year_labels(table.rows), hollow)


def _over_years(series: list[Series]) -> Plot:
    title = f"* {INCOMPLETE}" if any(series[0].hollow) else "year"
    return Plot(series, title, "families", dict(zip(series[0].x, series[0].labels, strict=True)))


def _years(table: StatisticsTable) -> Figure:
    filed, published = (_by_year(table, name, "bars") for name in table.header[1:3])
    published.hollow = []
    return _over_years([filed, published])


def _life_cycle(table: StatisticsTable) -> Figure:
    path = _by_year(table, "families", "points")
    path.style, path.x = "path", _column(table, "assignees")
    return Plot([path], "assignees", "families")


def _s_curve(table: StatisticsTable) -> Figure:
    fitted = _by_year(table, "fitted", "line")
    # Past the complete years, a curve that has not turned yet would dwarf the data.
    fitted.y = [None if hollow else y for y, hollow in zip(fitted.y, fitted.hollow, strict=True)]
    return _over_years([_by_year(table, "cumulative", "points"), fitted])


def _ranking(table: StatisticsTable) -> Figure:
    rows = table.rows[:_BARS]
    hints = [" · ".join(str(cell) for cell in row if cell) for row in rows]
    return Bars([str(row[0]) for row in rows], [float(row[1]) for row in rows], hints)


def _heat_map(table: StatisticsTable) -> Figure:
    rows, names = table.rows[-_YEARS_SHOWN:], table.header[1:-1]
    values = [[float(row[column]) for row in rows] for column in range(1, len(names) + 1)]
    return HeatMap(names, _year_labels(rows), values)


def _flows(table: StatisticsTable) -> Figure:
    rows = table.rows[:_BARS]
    return Bars([f"{row[0]} → {row[1]}" for row in rows], [float(row[2]) for row in rows])


_CHARTS: dict[str, Callable[[StatisticsTable], Figure]] = {
    "years": _years,
    "life_cycle": _life_cycle,
    "flows": _flows,
    **dict.fromkeys(("countries", "origins", "kinds", "assignees", "assignee_names"), _ranking),
    **dict.fromkeys(("ipc", "ipc_groups", "cpc_groups", "manual_codes", "most_cited"), _ranking),
    **dict.fromkeys(("countries_by_year", "origins_by_year", "assignees_by_year"), _heat_map),
    "ipc_by_year": _heat_map,
}
