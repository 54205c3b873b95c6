"""What the ends of a range mean in a typed column: 3000, 1.5万, 5吨, 2025-06, yesterday."""

from __future__ import annotations

import re
from datetime import datetime, timedelta
from math import inf, nextafter

from msgspec.structs import replace

from gleanery.errors import UsageError
from gleanery.search.query import Range
from gleanery.values.infer import ValueType, as_number, parse

_YEAR = re.compile(r"([12]\d{3})年?")
_MONTH = re.compile(r"\d{4}(?:[-/]\d\d|年\d\d?月)")


def bounds(wanted: Range, value_type: ValueType) -> tuple[float, float]:
    """Return the least and the greatest number that lie in the range."""
    if value_type.kind == "text":
        raise not_typed(wanted.column, value_type)
    low, high = -inf, inf
    if wanted.low:
        start, end = _extent(wanted.low, wanted.column, value_type)
        low = start if wanted.inclusive else nextafter(end, inf)
    if wanted.high:
        start, end = _extent(wanted.high, wanted.column, value_type)
        high = end if wanted.inclusive else nextafter(start, -inf)
    if low > high:
        raise UsageError(f"Nothing lies from {wanted.low} to {wanted.high}. Put the lower first.")
    return low, high


def not_typed(column: str, value_type: ValueType) -> UsageError:
    doubt = f", as {value_type.doubt}" if value_type.doubt else ""
    return UsageError(
        f"The column {column!r} holds text{doubt}. Only numbers and dates have ranges and an "
        "order; `gleanery columns` shows and sets the types."
    )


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
    example = "a date such as 2025-06-30" if value_type.kind == "date" else "a number such as 3000"
    unit = f", in {value_type.label}" if value_type.label else ""
    raise UsageError(f"{text!r} is no value of the column {column!r}. Write {example}{unit}.")
