"""What a condition on a typed column means, in a filter and in a search alike."""

from __future__ import annotations

import re
from datetime import datetime, timedelta
from math import inf, nextafter

from msgspec import Struct
from msgspec.structs import replace

from gleanery.errors import UsageError
from gleanery.values.infer import ValueType, as_number, parse

_YEAR = re.compile(r"([12]\d{3})年?")
_MONTH = re.compile(r"\d{4}(?:[-/]\d\d|年\d\d?月)")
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


def bounds(wanted: Range, value_type: ValueType) -> tuple[float, float]:
    """Return the least and the greatest number that lie in the range."""
    if value_type.kind == "text":
        raise not_typed(wanted.column, value_type)
    low, high = -inf, inf
    if wanted.low:
        start, end = _extent(wanted.low, wanted.column, value_type)
        low = start if wanted.inclusive else nextafter(end, inf)
    if wanted.high or not wanted.low:
        start, end = _extent(wanted.high, wanted.column, value_type)
        high = end if wanted.inclusive else nextafter(start, -inf)
    if low > high:
        raise UsageError("values.empty_range", low=wanted.low, high=wanted.high)
    return low, high


def not_typed(column: str, value_type: ValueType) -> UsageError:
    if value_type.doubt:
        return UsageError("values.in_doubt", column=column, doubt=value_type.doubt.message)
    return UsageError("values.not_typed", column=column)


def extent(text: str, value_type: ValueType) -> tuple[float, float] | None:
    """Return where a value starts and ends: a day, a month and a year each have a length."""
    is_date = value_type.kind == "date"
    if is_date and (year := _YEAR.fullmatch(text)):
        return _period(datetime(int(year[1]), 1, 1), datetime(int(year[1]) + 1, 1, 1))
    # Bare numbers are in the column's own unit, and a query's decimal mark is always the point.
    reading = replace(value_type, scale=value_type.size, decimal_comma=False)
    value = parse(text, reading, datetime.now())
    if not isinstance(value, datetime):
        return None if value is None else (value, value)
    if _MONTH.fullmatch(text):
        return _period(value, (value + timedelta(days=31)).replace(day=1))
    if value.time() == datetime.min.time() and ":" not in text:
        return _period(value, value + timedelta(days=1))
    return as_number(value), as_number(value)


def _period(start: datetime, after: datetime) -> tuple[float, float]:
    return as_number(start), nextafter(as_number(after), -inf)


def _extent(text: str, column: str, value_type: ValueType) -> tuple[float, float]:
    if found := extent(text, value_type):
        return found
    if value_type.label:
        raise UsageError("values.no_amount", text=text, column=column, unit=value_type.label)
    example = "2025-06-30" if value_type.kind == "date" else "3000"
    raise UsageError("values.no_value", text=text, column=column, example=example)
