"""Reading a cell the way that its column is written."""

from __future__ import annotations

import re
from datetime import datetime, timedelta
from math import inf, isfinite
from typing import NamedTuple, overload

from gleanery.values.amounts import (
    RANGE_WORD,
    Amount,
    find_amount,
    find_ends,
    is_code,
    is_too_long,
    to_float,
)
from gleanery.values.dates import WrittenDate, read_iso, resolve, split_date
from gleanery.values.lexicon import LEXICON, either, lazy
from gleanery.values.times import clock_alone
from gleanery.values.units import Unit, currency_of, is_known
from gleanery.values.value_type import ValueType

Value = float | datetime

_NO_VALUE = either(LEXICON.blanks)
_PLAIN = lazy(
    r"-?[\d.,' \xa0\u202f]+|\d{4}\D\d\d?\D\d\d?日?(?: [\d:]+)?|\d\d?\W\d\d?\W\d{4}(?: [\d:]+)?"
)
THREE_AFTER_MARK = lazy(r"-?[1-9]\d{0,2}([.,])\d{3}")
"""Digits that are a thousand times more under one convention than under the other."""
SERIAL = lazy(r"[1-7]\d{4}(?:\.\d+)?", re.ASCII)
"""A date that has lost its format in a spreadsheet, and is a count of days."""
_SERIAL_ZERO = datetime(1899, 12, 30)
EPOCH = lazy(r"(?:/Date\()?([12]\d{9}|[3-9]\d{8})(?:\d{3}|\d{6}|\.\d+)?(?:[-+]\d{4})?(?:\)/)?")
"""Seconds since 1970, or thousandths or millionths of them, also as .NET puts them in JSON."""
_ZERO = datetime(1970, 1, 1)
_MOST_MULTIPLIED = 10_000
"""Under "Revenue ($m)", $12.5 counts millions, but $12,500,000 may well not."""
_LONGEST_RANGE = 100
_SEVERAL_NUMBERS = lazy(r"[^\d/]{0,24}\d+\D{1,16}\d")


class Reading(NamedTuple):
    """What a cell states: one value, or the two ends of a range, of which one may be open."""

    low: Value | None
    high: Value | None
    unit: str | None = None
    """Its standard unit, if that is not the column's."""

    @property
    def is_range(self) -> bool:
        return self.low != self.high

    @property
    def sort_key(self) -> float:
        key = self.high if self.low is None else self.low
        return key if isinstance(key, float) else as_number(key) or 0.0

    @property
    def ends(self) -> tuple[float, float]:
        low = -inf if self.low is None else as_number(self.low)
        return low, inf if self.high is None else as_number(self.high)


@overload
def as_number(value: Value) -> float: ...
@overload
def as_number(value: None) -> None: ...
def as_number(value: Value | None) -> float | None:
    """Return a date as seconds on the wall clock, in which every day is as long as the next."""
    return (value - _ZERO).total_seconds() if isinstance(value, datetime) else value


def is_blank(text: str) -> bool:
    """Whether a cell is empty, or says that there is no value, as "面议" and "N/A" do."""
    return _NO_VALUE.fullmatch(text.strip().lower()) is not None


def is_plain(text: str) -> bool:
    """Whether a cell has the form of a bare number or of a date with its year."""
    return _PLAIN.fullmatch(text) is not None


def parse(text: str, value_type: ValueType, read_at: datetime) -> Value | None:
    """Return a cell's one value in its column's unit. A range has none, nor has another unit."""
    reading = read_cell(text, value_type, read_at)
    return reading.low if reading and reading.unit is None and not reading.is_range else None


def read_cell(text: str, value_type: ValueType, read_at: datetime) -> Reading | None:
    """`read_at` is when the cell was fetched, in local time, which "3分钟前" counts back from."""
    if value_type.kind == "text" or not text:
        return None
    if value_type.kind == "date":
        return _read_dates(text, value_type, read_at)
    ends = amounts_in(text, value_type)
    if ends is None:
        return None
    low = _read_amount(ends[0], value_type) if ends[0] else None
    if ends[0] is ends[1]:
        return low and Reading(low[0], *low)
    high = _read_amount(ends[1], value_type) if ends[1] else None
    if low and high:
        return Reading(low[0], *high) if low[0] <= high[0] and low[1] == high[1] else None
    if ends[0] and ends[1]:
        return None
    return Reading(low[0], None, low[1]) if low else high and Reading(None, *high)


def amounts_in(text: str, value_type: ValueType) -> tuple[Amount | None, Amount | None] | None:
    """Return a cell's one amount twice, or the ends of its range."""
    amount = find_amount(text, value_type.kind, value_type.shorthand)
    if amount and (amount.unit is None or is_known(amount.unit)):
        return amount, amount
    # The 吨以上 of 5吨以上 would pass for a unit.
    ends = find_ends(text, value_type.kind, value_type.shorthand) or (amount and (amount, amount))
    if ends and ends[0] and ends[1] and not (value_type.is_amount or ends[1].unit):
        # 3-5 may as well be a score, a code or a date.
        return ends if ends[1].multiplier != 1 or "-" not in text else None
    return ends


def _read_amount(amount: Amount, value_type: ValueType) -> tuple[float, str | None] | None:
    """Return an amount's number, and its unit if that is not the column's."""
    if (
        is_too_long(amount)
        if value_type.padded
        else is_code(amount, is_amount=value_type.is_amount)
    ):
        return None
    bare = value_type.unit if value_type.bare_unit is None else value_type.bare_unit
    unit, multiplier = amount.unit, amount.multiplier
    if unit is None:
        if value_type.scale is None:
            return None
        unit = Unit("number", bare, value_type.scale)
    elif unit.standard.startswith("/"):  # 260/吨 is in the column's currency.
        unit = unit._replace(standard=currency_of(bare) + unit.standard)
    number = _number(amount, unit.standard, bare, value_type)
    if number is None:
        return None
    if amount.bracket and value_type.bracketed_counts:
        number = abs(number)
    elif amount.bracket == "[" or (amount.bracket and amount.unit and not is_known(amount.unit)):
        return None
    if multiplier == 1 != value_type.multiplier and (amount.unit is None or amount.has_sign):
        if amount.unit and (abs(number) >= _MOST_MULTIPLIED or unit.standard != bare):
            return None
        multiplier = value_type.multiplier
    is_own = unit.standard == value_type.unit
    if unit.standard != bare and is_stray(unit.standard, value_type.unit):
        return None
    scale = multiplier * unit.scale / (value_type.size if is_own else 1)
    # Rounding undoes the binary error of scaling: 1.1万 is 11000, not 11000.000000000002.
    number = number if scale == 1 else float(f"{number * scale:.15g}")
    return (number, None if is_own else unit.standard) if isfinite(number) else None


def _number(amount: Amount, unit: str, bare: str, value_type: ValueType) -> float | None:
    comma, digits = value_type.decimal_comma, amount.digits
    unclear = THREE_AFTER_MARK.fullmatch(digits)
    if value_type.three_decimals == "told":
        return to_float(digits, comma)
    if unclear and is_coarse(unit, amount.multiplier * value_type.multiplier):
        return to_float(digits, unclear[1] == ".")
    currency = currency_of(unit)
    if currency and currency != currency_of(bare):
        # Another currency comes from another country, so the column's habits say little.
        if not unclear:
            return to_float(digits, to_float(digits, False) is None)
        is_sure = currency in LEXICON.point_currencies or (unclear[1] == "," and not comma)
        return to_float(digits, False) if is_sure else None
    is_fraction = unclear and (unclear[1] == ",") == comma and amount.multiplier == 1
    if is_fraction and value_type.three_decimals == "unlikely":
        return None
    return to_float(digits, comma)


def is_stray(unit: str, column_unit: str) -> bool:
    """Among prices, a number with any other word after it is a slip or a remark: 27O元, 5% off."""
    return bool(currency_of(column_unit)) and not currency_of(unit)


def is_coarse(unit: str, multiplier: float) -> bool:
    """Whether an amount is in money so small that three digits after a mark must be thousands."""
    return multiplier == 1 and currency_of(unit) in LEXICON.coarse_currencies


def _read_dates(text: str, value_type: ValueType, read_at: datetime) -> Reading | None:
    if moment := read_iso(text) or _counted(text, value_type):
        return Reading(moment, moment)
    if not (ends := dates_in(text)):
        if value_type.today and (clock := clock_alone(text)):
            moment = clock.on(datetime(read_at.year, read_at.month, read_at.day))
            return Reading(moment, moment)
        return None
    first, last = ends
    style = value_type.order, value_type.days_ahead, value_type.last_year
    low = resolve(first, read_at, *style)
    if first is last:
        return Reading(low, low) if low else None
    high = resolve(last, read_at, *style)
    # An end that leaves out its year is in the year that follows from the other end.
    if low and (day := last.day(style[0])) and not day.year:
        high = resolve(last, low, style[0], 364)
    elif high and (day := first.day(style[0])) and not day.year:
        low = resolve(first, high, style[0], 0)
    return Reading(low, high) if low and high and low <= high else None


def dates_in(text: str) -> tuple[WrittenDate, WrittenDate] | None:
    """Return a cell's one date twice, or the ends of a span such as 11月1日至11月8日."""
    if written := split_date(text):
        return written, written
    if len(text) > _LONGEST_RANGE or not _SEVERAL_NUMBERS.match(text):
        return None
    for word in RANGE_WORD.finditer(text.replace("–", "-").replace("—", "-"), 1):
        before, after = text[: word.start()].removeprefix("自"), text[word.end() :]
        is_unclear = word[0] == "-" and "-" in before + after and ":" not in after
        if is_unclear or not (first := split_date(before)):
            continue
        if last := split_date(after) or _later_that_day(first, after):
            return first, last
    return None


def _later_that_day(first: WrittenDate, text: str) -> WrittenDate | None:
    clock = clock_alone(text)
    is_alike = clock and first.clock and clock.zone == first.clock.zone
    return first._replace(clock=clock) if is_alike else None


def _counted(text: str, value_type: ValueType) -> datetime | None:
    if value_type.counted == "days" and SERIAL.fullmatch(text):
        return _SERIAL_ZERO + timedelta(seconds=round(float(text) * 86400))
    if value_type.counted == "seconds" and (count := EPOCH.fullmatch(text)):
        return datetime.fromtimestamp(int(count[1]))
    return None
