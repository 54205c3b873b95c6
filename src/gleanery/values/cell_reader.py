"""Reading many cells of one type quickly. The results are those of `cells.read_cell`."""

from __future__ import annotations

import re
from collections.abc import Callable
from datetime import datetime
from functools import lru_cache

from gleanery.values.cells import Reading, read_cell
from gleanery.values.dates import YEARS, read_iso
from gleanery.values.value_type import ValueType

CellReader = Callable[[str, float], Reading | None]
"""Takes a cell, and the time at which it was fetched in seconds since 1970."""

_CACHED = 8192
_ANY_TIME = datetime(2000, 1, 1)
_SIMPLE = re.compile(r"-?(?:0|[1-9]\d{0,9})(?:\.\d\d?)?", re.ASCII).fullmatch
_ONE_NUMBER = re.compile(r"\D*([1-9](?:[0-9., ]{0,12}[0-9])?)\D*").fullmatch
_TO_ONES = str.maketrans("023456789", "1" * 9)
_NO_MARKS = str.maketrans("", "", "., ")
_TIME = r"(?: (\d\d?):(\d\d)(?::(\d\d))?)?"
_YEAR_FIRST = re.compile(rf"(\d{{4}})[-/.年](\d\d?)[-/.月](\d\d?)日?{_TIME}", re.ASCII).fullmatch
_YEAR_LAST = re.compile(rf"(\d\d?)([-/.])(\d\d?)\2(\d{{4}}){_TIME}", re.ASCII).fullmatch


def cell_reader(value_type: ValueType) -> CellReader:
    return _date_reader(value_type) if value_type.kind == "date" else _amount_reader(value_type)


def _amount_reader(value_type: ValueType) -> CellReader:
    @lru_cache(maxsize=_CACHED)
    def read_whole(text: str) -> Reading | None:
        return read_cell(text, value_type, _ANY_TIME)

    # Cells that differ only in their digits are read alike, so each shape is taken apart once.
    @lru_cache(maxsize=_CACHED)
    def factor_of(shape: str) -> tuple[float, str | None] | None:
        reading, number = read_whole(shape), _ONE_NUMBER(shape)
        if not (number and reading and isinstance(reading.low, float)) or reading.is_range:
            return None
        ones = int(number[1].translate(_NO_MARKS))
        factor = float(f"{reading.low / ones:.6g}")
        return (factor, reading.unit) if float(f"{ones * factor:.15g}") == reading.low else None

    @lru_cache(maxsize=_CACHED)
    def read(text: str) -> Reading | None:
        if is_as_written and _SIMPLE(text):
            return Reading(value := float(text), value)
        if (number := _ONE_NUMBER(text)) and (known := factor_of(text.translate(_TO_ONES))):
            value = int(number[1].translate(_NO_MARKS)) * known[0]
            value = value if known[0] == 1 else float(f"{value:.15g}")
            return Reading(value, value, known[1])
        return read_whole(text)

    is_as_written = read_whole("1.25") == Reading(1.25, 1.25)
    return lambda text, read_at: read(text)


def _date_reader(value_type: ValueType) -> CellReader:
    order = value_type.order

    @lru_cache(maxsize=_CACHED)
    def read_whole(text: str, read_at: float) -> Reading | None:
        return read_cell(text, value_type, datetime.fromtimestamp(read_at))

    def in_figures(text: str) -> datetime | None:
        if found := _YEAR_FIRST(text):
            parts = found.groups("0")
        elif order in ("dmy", "mdy") and (found := _YEAR_LAST(text)):
            first, _, second, year, *clock = found.groups("0")
            parts = (
                (year, second, first, *clock) if order == "dmy" else (year, first, second, *clock)
            )
        else:
            return None
        year, month, day, hour, minute, seconds = parts
        try:
            moment = datetime(int(year), int(month), int(day), int(hour), int(minute), int(seconds))
        except ValueError:
            return None
        return moment if moment.year in YEARS else None

    @lru_cache(maxsize=_CACHED)
    def read_absolute(text: str) -> Reading | None:
        moment = read_iso(text) or in_figures(text)
        return Reading(moment, moment) if moment else None

    return lambda text, read_at: read_absolute(text) or read_whole(text, read_at)
