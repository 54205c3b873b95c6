"""A collection's charts and a topic's harvest rate, as figures to draw."""

from __future__ import annotations

import numpy as np

from gleanery.charts.figures import Bars, Figure, Plot, Series
from gleanery.table.aggregate import Chart


def of_chart(chart: Chart) -> Figure:
    labels, values = [one.label for one in chart.points], [one.value for one in chart.points]
    if not chart.step or len(labels) < 2:
        return Bars(labels, values, unit=chart.unit)
    hours: list[float] = np.array(labels, "datetime64[h]").astype(float).tolist()
    line = Series("", "line", hours, [*values], labels)
    return Plot([line], "", chart.unit, dict(zip(hours, labels, strict=True)))


def harvest(curve: list[tuple[int, int]]) -> Plot:
    points = [(pages, 100 * relevant / pages) for pages, relevant in curve if pages]
    line = Series("", "line", [x for x, _ in points], [y for _, y in points])
    return Plot([line], "Pages", "Harvest rate", y_suffix="%")
