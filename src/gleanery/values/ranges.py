"""What a condition on a typed column means, in a filter and in a search alike."""

from __future__ import annotations

import re
from datetime import datetime, timedelta
from math import inf, nextafter
from typing import NamedTuple

from msgspec import Struct

from gleanery.errors import UsageError
from gleanery.values.amounts import find_amount, to_float
from gleanery.values.cells import THREE_AFTER_MARK, as_number, is_coarse, read_cell
from gleanery.values.dates import resolve, split_date
from gleanery.values.units import MULTIPLIERS, UNITS
from gleanery.values.value_type import ValueType

_TO = re.compile(r"\s*[~～〜至到]\s*")
"""Chinese writes a span so, where a query has two dots."""
_YEAR = re.compile(r"([12]\d{3})年?")
_SHORT_MONTH = re.compile(r"^(\d{4})[-/](\d)$")
"""In a cell, 2024-2 may be a serial number. In a condition on dates it is a month."""
_SPAN = re.compile(r"(?=.*\d)([^.]*(?:\.[^.]+)*)\.\.([^.].*)?")


class Range(Struct, frozen=True):
    """Bounds on a typed column, as the user wrote them; "" leaves an end open."""

    column: str
    low: str = ""
    high: str = ""
    inclusive: bool = True


def read_range(column: str, operator: str, text: str) -> Range | None:
    """Read a comparison, such as ">=" and "5吨", or a span such as "3000..5000"."""
    if operator.startswith("<"):
        return Range(column, high=text, inclusive=operator == "<=")
    if operator.startswith(">"):
        return Range(column, low=text, inclusive=operator == ">=")
    span = _SPAN.fullmatch(text)
    return Range(column, span[1], span[2] or "") if span else None


class Bounds(NamedTuple):
    """The least and the greatest number that meet a condition. A cell's range must reach them."""

    low: float
    high: float
    unit: str | None = None
    """The unit of the cells that it is about, if that is not the column's."""


def bounds(wanted: Range, value_type: ValueType) -> Bounds:
    if value_type.kind == "text":
        raise not_typed(wanted.column, value_type)
    low, high, units = -inf, inf, set()
    if wanted.low:
        start, end, unit = _extent(wanted.low, wanted.column, value_type)
        low, units = start if wanted.inclusive else nextafter(end, inf), {unit}
    if wanted.high or not wanted.low:
        start, end, unit = _extent(wanted.high, wanted.column, value_type)
        high = end if wanted.inclusive else nextafter(start, -inf)
        units.add(unit)
    if len(units) > 1:
        raise UsageError("values.two_units", low=wanted.low, high=wanted.high)
    if low > high:
        raise UsageError("values.empty_range", low=wanted.low, high=wanted.high)
    return Bounds(low, high, units.pop())


def not_typed(column: str, value_type: ValueType) -> UsageError:
    if value_type.doubt:
        return UsageError("values.in_doubt", column=column, doubt=value_type.doubt.message)
    return UsageError("values.not_typed", column=column)


def extent(text: str, value_type: ValueType) -> Bounds | None:
    """Return where a value starts and ends: a minute, a day, a month and a year have a length."""
    if len(ends := _TO.split(text)) == 2:
        first, last = (extent(end, value_type) for end in ends)
        if first and last and first.unit == last.unit and first.low <= last.high:
            return Bounds(first.low, last.high, first.unit)
    if value_type.kind == "date":
        period = _period(text, value_type)
        return period and Bounds(as_number(period[0]), nextafter(as_number(period[1]), -inf))
    if not value_type.label and (year := _YEAR.fullmatch(text)):
        text = year[1]  # A column of bare years holds numbers.
    if value_type.kind == "text" or not (style := _as_typed(text, value_type)):
        return None
    reading = read_cell(text, style, datetime.now())
    if reading is None or reading.is_range or reading.unit not in (None, *value_type.other_units):
        return None
    return Bounds(*reading.ends, reading.unit)


def _period(text: str, value_type: ValueType) -> tuple[datetime, datetime] | None:
    if year := _YEAR.fullmatch(text):
        return datetime(int(year[1]), 1, 1), datetime(int(year[1]) + 1, 1, 1)
    if (written := split_date(_SHORT_MONTH.sub(r"\1-0\2", text))) is None:
        return None
    order = value_type.order
    # 29/02/2024 names one day, whatever the column's order. 01/03/2024 needs that order.
    if not written.day(order) and len(set(written.days.values())) == 1:
        written = written._replace(days={"": next(iter(written.days.values()))})
    start = resolve(written, datetime.now(), order, value_type.days_ahead, value_type.last_year)
    if start is None:
        return None
    if written.clock or written.from_now is not None:
        return start, start + timedelta(seconds=written.clock.length if written.clock else 1)
    if (day := written.day(order)) and not day.day:
        return start, (start + timedelta(days=31)).replace(day=1)
    return start, start + timedelta(days=1)


def _as_typed(text: str, column: ValueType) -> ValueType | None:
    """Return how to read an amount in a condition; None if its dot could be taken two ways.

    A bare number is in the unit that the column is shown in, and 1,250 is over a thousand.
    """
    if not (amount := find_amount(text, column.kind, column.kind != "length")):
        return None
    comma = to_float(amount.digits, False) is None
    if (unclear := THREE_AFTER_MARK.fullmatch(amount.digits)) and unclear[1] == ".":
        comma = is_coarse(amount.unit.standard if amount.unit else column.unit, amount.multiplier)
        if column.decimal_comma and not comma:
            return None
    is_multiple = column.shown not in UNITS and column.size in MULTIPLIERS.values()
    multiplier = column.size if is_multiple and not amount.unit else 1
    return ValueType(
        column.kind,
        column.unit,
        size=column.size,
        scale=1 if is_multiple else column.size,
        multiplier=multiplier,
        decimal_comma=comma,
        three_decimals="told",
        shorthand=column.kind != "length",
        padded=True,
    )


def _extent(text: str, column: str, value_type: ValueType) -> Bounds:
    if found := extent(text, value_type):
        return found
    raise no_value(text, column, value_type)


def no_value(text: str, column: str, value_type: ValueType) -> UsageError:
    if value_type.label:
        return UsageError("values.no_amount", text=text, column=column, unit=value_type.label)
    example = "2025-06-30" if value_type.kind == "date" else "3000"
    return UsageError("values.no_value", text=text, column=column, example=example)
