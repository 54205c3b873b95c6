"""Chart data: a typed column summed up by other columns, or over time."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Literal, get_args

import numpy as np
from msgspec import Struct
from msgspec.structs import replace

from gleanery.errors import UsageError
from gleanery.messages import Message
from gleanery.table import column_blocks
from gleanery.table.column_blocks import Floats, Integers, Mask
from gleanery.table.query import ColumnTable
from gleanery.text.places import in_full

Measure = Literal["mean", "median", "sum", "min", "max", "count"]
Step = Literal["hour", "day", "week", "month", "year"]

_BINS = 20
_DIGITS = 12
_YEARS = (1000, 2200)
"""Bare numbers in this span may be years, which take no comma."""
_STEP_UNITS = {"hour": "h", "day": "D", "week": "D", "month": "M", "year": "Y"}
_LONGEST_SPANS: dict[Step, int] = {"hour": 3, "day": 120, "week": 730, "month": 7300}  # In days.


class Point(Struct, frozen=True):
    label: str
    value: float
    records: int
    unit: str = ""


class Chart(Struct, frozen=True):
    """Points for a bar chart or, where `step` is set, for a line over time."""

    points: list[Point]
    measure: Measure
    unit: str
    """That of all the points; "" if they have several."""
    step: Step | None
    others: int
    """Labels that were left out, as the chart shows only the commonest or the largest."""
    unvalued: int
    """Records that are in no point, as they have no value or no date."""
    notes: list[str] = []
    folded: int = 0
    """Duplicates that are not counted, as another of their group is."""


def chart(
    table: ColumnTable,
    rows: Mask,
    value: str | None,
    by: Sequence[str],
    measure: Measure,
    step: Step | None,
    limit: int,
    *,
    largest: bool = False,
) -> Chart:
    """Measure `value` for each label of the `by` columns; with no value, count the records."""
    if not by or measure not in get_args(Measure) or step not in (None, *get_args(Step)):
        raise UsageError("table.chart_needs", measures=get_args(Measure), steps=get_args(Step))
    if value and table.value_type(value).kind in ("text", "date"):
        raise UsageError("table.no_numbers", column=value)
    notes: list[str] = [*table.notes([*([value] if value else []), *by])]
    measure = measure if value else "count"
    numbers = _measurable(table, value, measure, rows, notes) if value else np.zeros(len(rows))
    kinds = [table.value_type(name).kind for name in by]
    axes = {
        name: np.where(table.units(name)[0][1], table.numbers(name), np.nan)
        for name, kind in zip(by, kinds, strict=True)
        if kind != "text"
    }
    valued = rows.copy()
    for column in (numbers, *axes.values()):
        valued &= ~np.isnan(column)
    unit = table.value_type(value).label if value and measure != "count" else ""
    unvalued = int(rows.sum() - valued.sum())
    if not valued.any():
        return Chart([], measure, unit, None, 0, unvalued, notes)
    if "date" in kinds:
        step = step or _fitting_step(axes[by[kinds.index("date")]][valued])
    labelled = [
        _periods(axes[name][valued], step)
        if kind == "date" and step
        else _ranges(table, name, valued) or _bins(axes[name][valued], table.value_type(name).label)
        if name in axes
        else _labels(table, name, valued)
        for name, kind in zip(by, kinds, strict=True)
    ]
    most = None if kinds[0] != "text" and len(by) == 1 else limit
    # Amounts in different units are never measured together.
    units = _by_unit(table, value, rows) if value and measure != "count" else [(None, valued)]
    series = {
        unit if own is None else own: mask[valued] for own, mask in units if mask[valued].any()
    }
    points, others = [], 0
    for label, among in series.items():
        some = [(codes[among], labels) for codes, labels in labelled]
        found, left_out = _points(some, numbers[valued][among], measure, most, largest, bool(axes))
        ending = f" ({label})" if len(series) > 1 and label else ""
        points += [replace(point, label=point.label + ending, unit=label) for point in found]
        others += left_out
    step = step if kinds == ["date"] and len(series) == 1 else None
    unit = next(iter(series)) if len(series) == 1 else ""
    return Chart(points, measure, unit, step, others, unvalued, notes)


def _measurable(
    table: ColumnTable, name: str, measure: Measure, rows: Mask, notes: list[str]
) -> Floats:
    """Return one number for each cell: a range's low end for a minimum, and so on."""
    low, high = table.ends(name)
    if low is high:
        return low
    ranges = int((rows & (low < high)).sum())
    low, high = np.where(np.isinf(low), high, low), np.where(np.isinf(high), low, high)
    if measure in ("min", "max"):
        return low if measure == "min" else high
    if ranges and measure != "count":
        notes.append(Message("values.ranges_at_middle", column=name, count=ranges))
    return (low + high) / 2


_Labelled = tuple[Integers, list[str]]
"""For each record, a place in a list of labels."""


def _points(
    labelled: list[_Labelled],
    numbers: Floats,
    measure: Measure,
    limit: int | None,
    largest: bool,
    in_order: bool,
) -> tuple[list[Point], int]:
    """`in_order` keeps the order of the labels, as dates and ranges have one."""
    codes = labelled[0][0]
    for more, labels in labelled[1:]:
        codes = codes * len(labels) + more
        if codes.max() > len(codes):
            codes = np.unique(codes, return_inverse=True)[1]
    counts = np.bincount(codes)
    shown = np.flatnonzero(counts)
    others = 0 if limit is None else max(len(shown) - limit, 0)
    measured = _measured(codes, numbers, counts, measure)
    if limit is not None:
        ranks = -counts if not largest else measured if measure == "min" else -measured
        shown = shown[np.argsort(ranks[shown], kind="stable")[:limit]]
        shown = np.sort(shown) if in_order else shown
    example = np.zeros(len(counts), np.int64)
    example[codes] = np.arange(len(codes))
    return [
        Point(
            " → ".join(labels[places[example[code]]] for places, labels in labelled),
            _rounded(float(measured[code])),
            int(counts[code]),
        )
        for code in shown
    ], others


def _rounded(number: float) -> float:
    """Drop the binary error of summing, but never the cents of a large sum."""
    return (
        round(number, 2) if abs(number) >= 10 ** (_DIGITS - 2) else float(f"{number:.{_DIGITS}g}")
    )


def _measured(codes: Integers, numbers: Floats, counts: Integers, measure: Measure) -> Floats:
    if measure == "count":
        return counts.astype(float)
    if measure in ("sum", "mean"):
        sums: Floats = np.bincount(codes, numbers).astype(float)
        return sums if measure == "sum" else sums / counts.clip(1)
    if measure == "median":
        ranked = numbers[np.lexsort((numbers, codes))]
        starts = np.cumsum(counts) - counts
        return (ranked[starts + (counts - 1) // 2] + ranked[starts + counts // 2]) / 2
    extremes = np.full(len(counts), np.inf if measure == "min" else -np.inf)
    (np.minimum if measure == "min" else np.maximum).at(extremes, codes, numbers)
    return extremes


def _labels(table: ColumnTable, name: str, rows: Mask) -> _Labelled:
    if name == "_source":
        urls = table.source_urls()
        return np.searchsorted(list(urls), table.sources[rows]), list(urls.values())
    known: dict[str, int] = {}
    codes = np.zeros(len(rows), np.int64)
    for places, texts in table.texts(name):
        overall = [known.setdefault(entry, len(known)) for entry in texts.entries()]
        codes[places] = np.array(overall)[texts.codes]
    labels = [label.replace(column_blocks.CUT, "…") for label in known]
    return _by_place(codes[rows], labels) if table.holds_places(name) else (codes[rows], labels)


def _by_place(codes: Integers, labels: list[str]) -> _Labelled:
    """Give the spellings of a place one label: the standard one, if there are several."""
    spellings: dict[str, list[int]] = {}
    for code, label in enumerate(labels):
        spellings.setdefault(in_full(label), []).append(code)
    merged = np.zeros(len(labels), np.int64)
    for place, same in enumerate(spellings.values()):
        merged[same] = place
    return merged[codes], [labels[c[0]] if len(c) == 1 else name for name, c in spellings.items()]


def _by_unit(table: ColumnTable, name: str, rows: Mask) -> list[tuple[str | None, Mask]]:
    """Mark the records in each unit: a price for a tonne is not in that of a price for a load."""
    units = table.units(name)
    if not (unit_column := table.unit_column(name)):
        return units
    codes, rates = _labels(table, unit_column, np.ones_like(rows))
    stated = [(rate, codes == code) for code, rate in enumerate(rates) if rate]
    is_rate = np.array(list(map(bool, rates)))[codes]
    return [*((unit, mask & ~is_rate) for unit, mask in units), *stated]


def _fitting_step(seconds: Floats) -> Step:
    days = (seconds.max() - seconds.min()) / 86400
    if not (seconds % 86400).any():
        if days <= _LONGEST_SPANS["hour"]:
            return "day"
        # Cells that name only a month or a year are held as its first day.
        dates = np.unique(seconds).astype("datetime64[s]")
        if (dates == dates.astype("datetime64[Y]")).all():
            return "year"
        if days <= _LONGEST_SPANS["month"] and (dates == dates.astype("datetime64[M]")).all():
            return "month"
    return next((step for step, longest in _LONGEST_SPANS.items() if days <= longest), "year")


def _periods(seconds: Floats, step: Step) -> _Labelled:
    hours = (seconds // 3600).astype(np.int64)
    first = hours.min()
    used = np.flatnonzero(np.bincount(hours - first))
    starts = (used + first).astype("datetime64[h]").astype(f"datetime64[{_STEP_UNITS[step]}]")
    if step == "week":
        # 1970 began on a Thursday.
        starts -= ((starts.astype(np.int64) + 3) % 7).astype("timedelta64[D]")
    periods, period_of_used = np.unique(starts, return_inverse=True)
    period_of = np.zeros(used[-1] + 1, np.int64)
    period_of[used] = period_of_used
    labels = [str(start).replace("T", " ") + ":00" * (step == "hour") for start in periods]
    return period_of[hours - first], labels


def _ranges(table: ColumnTable, name: str, rows: Mask) -> _Labelled | None:
    """Label each range by both of its ends, if a column holds a few ranges."""
    low, high = table.ends(name)
    if low is high or len(np.unique(low[rows])) > _BINS:
        return None
    ends, codes = np.unique(np.stack([low[rows], high[rows]], 1), axis=0, return_inverse=True)
    return (codes.ravel(), [_range(*pair) for pair in ends]) if len(ends) <= _BINS else None


def _range(low: float, high: float) -> str:
    style = ".12g" if abs(low) < 10_000 else ",.12g"  # A year takes no comma.
    if np.isinf(low) or np.isinf(high):
        return f"≤ {high:{style}}" if np.isinf(low) else f"≥ {low:{style}}"
    return f"{low:{style}}" if low == high else f"{low:{style}}–{high:{style}}"


def _bins(numbers: Floats, unit: str) -> _Labelled:
    """Label each number by itself if there are few, and otherwise by a range with round ends."""
    distinct = np.unique(numbers)
    are_years = not unit and _YEARS[0] <= distinct[0] <= distinct[-1] <= _YEARS[1]
    style = ".12g" if are_years else ",.12g"
    if len(distinct) <= _BINS:
        return np.searchsorted(distinct, numbers), [f"{one:{style}}" for one in distinct]
    rough = (distinct[-1] - distinct[0]) / _BINS
    power = 10.0 ** np.floor(np.log10(rough))
    width = next(power * times for times in (1, 2, 5, 10) if power * times >= rough * 0.999)
    # Rounding first keeps 0.3 out of the range that ends at 0.3.
    steps = np.floor(np.round(numbers / width, 9)).astype(np.int64)
    first = steps.min()
    starts = np.arange(first, steps.max() + 1) * width
    return steps - first, [f"{start:{style}}–{start + width:{style}}" for start in starts]
