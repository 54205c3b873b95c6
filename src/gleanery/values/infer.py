"""Typed values, derived beside a column's text.

One cell cannot say whether 01/02 is in January or 1,250 is over a thousand, so `infer` judges a
whole column, and `parse` then reads each cell the way that column is written.
"""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Callable, Iterable
from datetime import datetime, timedelta
from functools import lru_cache
from typing import Literal, overload

from msgspec import Struct
from msgspec.structs import replace

from gleanery.messages import Message
from gleanery.values.amounts import (
    Amount,
    Unit,
    find_amount,
    is_code,
    is_known,
    to_float,
)
from gleanery.values.dates import ORDERS, Order, read_date
from gleanery.values.headings import hints_at, split_heading
from gleanery.values.lexicon import LEXICON, AmountKind, either

Kind = Literal["text", "date"] | AmountKind
Value = float | datetime
Written = Literal["auto", "text", "number", "decimal-point", "decimal-comma", Order]
"""What a user can say about a column whose cells do not show it."""


class Doubt(Struct, frozen=True):
    """Why cells that look typed were left as text."""

    code: Literal["values.day_or_month", "values.decimal_mark"]
    example: str

    @property
    def message(self) -> Message:
        return Message(self.code, example=self.example)

    def __str__(self) -> str:
        return self.message


class ValueType(Struct, frozen=True, omit_defaults=True):
    """What a column holds, and how it is written."""

    kind: Kind = "text"
    unit: str = ""
    """The standard unit of its amounts, such as "t", "元" or "元/t"."""
    scale: float | None = 1.0
    """What a number with no unit is multiplied by; None where its unit cannot be told."""
    decimal_comma: bool = False
    order: Order | None = None
    plain: bool = False
    """Every cell is a bare number or a whole date, so its value says all that its text does."""
    doubt: Doubt | None = None
    shown: str = ""
    """The unit that values are given in, where that is not the standard one: "kg" or "万元"."""
    size: float = 1.0
    """How many standard units that one is."""

    @property
    def label(self) -> str:
        return self.shown or self.unit


TEXT = ValueType()

_NO_VALUE = either(LEXICON.blanks)
_LOSS = re.compile(r"\((.+)\)|(.+)-")
# Spellings that are as likely to be a range (3-5), a score (4/5) or a number (20240105).
_BARELY_A_DATE = re.compile(r"[1-9]\d?[-/][1-9]\d?|\d{8}|\d{4}[-/]\d\d")
# A date that has lost its format in a spreadsheet is a count of days: these are 1982 to 2064.
_SERIAL = re.compile(r"[3-5]\d{4}(?:\.\d+)?", re.ASCII)
_SERIAL_HEADING = re.compile(r"日期|(?<![a-z])(?:date|posted|published|updated)(?![a-z])")
_SERIAL_ZERO = datetime(1899, 12, 30)
_DOT_THEN_THREE = re.compile(r"-?[1-9]\d{0,2}\.\d{3}")
_PLAIN = re.compile(
    r"-?[\d.,' \xa0\u202f]+|\d{4}\D\d\d?\D\d\d?日?(?: [\d:]+)?|\d\d?\W\d\d?\W\d{4}(?: [\d:]+)?"
)
_TYPED_SHARE = 0.8
"""Of the cells that say anything, the share that must be readable for the column to be typed."""
_EPOCH = datetime(1970, 1, 1)
_SOME_DAY = datetime(2096, 7, 1)  # In a leap year, so that 02-29 is a date.


@overload
def as_number(value: Value) -> float: ...
@overload
def as_number(value: None) -> None: ...
def as_number(value: Value | None) -> float | None:
    """Return a date as seconds on the wall clock, in which every day is as long as the next."""
    return (value - _EPOCH).total_seconds() if isinstance(value, datetime) else value


def is_blank(text: str) -> bool:
    """Whether a cell is empty, or says that there is no value, as "面议" and "N/A" do."""
    return _NO_VALUE.fullmatch(text.strip().lower()) is not None


def is_plain(text: str) -> bool:
    """Whether a cell has the form of a bare number or of a date with its year."""
    return _PLAIN.fullmatch(text) is not None


def infer(values: Iterable[str], heading: str = "", written: Written = "auto") -> ValueType:
    """Judge a column by its cells, and by its heading where that names a unit or a code."""
    cells = Counter(values)
    for blank in [text for text in cells if is_blank(text)]:
        del cells[blank]
    if not cells or written == "text":
        return TEXT
    if written == "auto" and hints_at(heading, "code"):
        return TEXT
    found = _as_dates(cells, heading, written) or _as_amounts(cells, heading, written) or TEXT
    if found.kind == "text":
        return found
    others = (text for text in cells if not is_plain(text))
    return replace(found, plain=all(parse(text, found, _SOME_DAY) is None for text in others))


def parse(text: str, value_type: ValueType, read_at: datetime) -> Value | None:
    """Return a cell's value in its column's unit, or None if it has none.

    `read_at` is when the cell was fetched, in local time, which "3分钟前" counts back from.
    """
    if value_type.kind == "text" or not text:
        return None
    if value_type.kind == "date":
        if _SERIAL.fullmatch(text):
            return _SERIAL_ZERO + timedelta(seconds=round(float(text) * 86400))
        return read_date(text, read_at, value_type.order)
    amount = _amount(text)
    if amount is None or is_code(amount):
        return None
    number = to_float(amount.digits, value_type.decimal_comma)
    scale = _scale(amount, value_type)
    if number is None or scale is None:
        return None
    # Rounding undoes the binary error of scaling: 1.1万 is 11000, not 11000.000000000002.
    scale /= value_type.size
    return number if scale == 1 else float(f"{number * scale:.15g}")


def cell_reader(value_type: ValueType) -> Callable[[str, float], Value | None]:
    """Return `parse` for many cells of one type, which takes its time in seconds since 1970."""

    # Columns repeat themselves, and only the reading of a date can depend on the time.
    @lru_cache(maxsize=8192)
    def timeless(text: str) -> tuple[Value | None, bool]:
        value = parse(text, value_type, _SOME_DAY)
        return value, not isinstance(value, datetime) or str(value.year) in text

    def read(text: str, read_at: float) -> Value | None:
        value, settled = timeless(text)
        return value if settled else parse(text, value_type, datetime.fromtimestamp(read_at))

    return read


def _amount(text: str) -> Amount | None:
    """Find a cell's amount, which accountants make negative as (45) or 45-."""
    if text[-1] in ")-" and (loss := _LOSS.fullmatch(text)):
        text = f"-{loss[1] or loss[2]}"
    return find_amount(text)


def _scale(amount: Amount, value_type: ValueType) -> float | None:
    if amount.unit:
        fits = amount.unit.standard == value_type.unit
        return amount.multiplier * amount.unit.scale if fits else None
    if value_type.scale is None:
        return None
    # "1.2万" under the heading "预算（万元）" has said 万 already.
    repeats_heading = amount.multiplier == value_type.scale
    return amount.multiplier * (1 if repeats_heading else value_type.scale)


def _as_dates(cells: Counter[str], heading: str, written: Written) -> ValueType | None:
    spare = cells.total() * (1 - _TYPED_SHARE) + 1e-9
    serials = written != "number" and _SERIAL_HEADING.search(heading.lower())
    readable: dict[str, list[Order]] = {}
    for text, count in cells.items():
        if read_date(text, _SOME_DAY) or (serials and _SERIAL.fullmatch(text)):
            continue
        readable[text] = [order for order in ORDERS if read_date(text, _SOME_DAY, order)]
        if not readable[text] and (spare := spare - count) < 0:
            return None
    dates = (text for text in cells if readable.get(text, True))
    expected = written in ORDERS or (written == "auto" and hints_at(heading, "date"))
    if not expected and all(map(_BARELY_A_DATE.fullmatch, dates)):
        return None
    unordered = {text: orders for text, orders in readable.items() if orders}
    if not unordered:
        return ValueType("date")
    fitting = [order for order in ORDERS if all(order in some for some in unordered.values())]
    if len(fitting) == 1:
        return ValueType("date", order=fitting[0])
    if written in ORDERS:
        return ValueType("date", order=written)
    if sum(cells[text] for text in unordered) <= spare:
        return ValueType("date")
    example = next(iter(unordered))
    return ValueType(doubt=Doubt("values.day_or_month", example))


def _as_amounts(cells: Counter[str], heading: str, written: Written) -> ValueType | None:
    spare = cells.total() * (1 - _TYPED_SHARE) + 1e-9
    amounts: Counter[Amount] = Counter()
    for text, count in cells.items():
        amount = _amount(text)
        if amount and is_code(amount):
            if amount.unit is None:
                return None  # Beside 00601, 10001 is a postcode too.
        elif amount:
            amounts[amount] += count
            continue
        if (spare := spare - count) < 0:
            return None
    if all(text.startswith("(") for text in cells):
        return None  # Counts in brackets, as beside the name of a category.
    value_type = _written_as(amounts, heading, written)
    unread = sum(
        count for text, count in cells.items() if parse(text, value_type, _SOME_DAY) is None
    )
    # Real money or weights in several units (元 and 元/吨) are typed in the commonest one.
    share = _TYPED_SHARE if value_type.kind == "number" else 0.4
    return value_type if value_type.doubt or unread <= cells.total() * (1 - share) + 1e-9 else None


def _written_as(amounts: Counter[Amount], heading: str, written: Written) -> ValueType:
    units: Counter[Unit] = Counter()
    standards: Counter[str] = Counter()
    for amount, count in amounts.items():
        if amount.unit:
            units[amount.unit] += count
            standards[amount.unit.standard] += count
    stated = split_heading(heading)
    unit, size = stated.unit, stated.size
    scale: float | None = size
    if unit is None and units:
        alike = [one for one in units if one.standard == standards.most_common(1)[0][0]]
        if is_known(alike[0]) or 2 * units[alike[0]] >= amounts.total():
            unit = alike[0]
            scale = size * unit.scale if len(alike) == 1 else None
    spellings = {amount.digits for amount in amounts}
    told = {"decimal-comma": True, "decimal-point": False}
    decimal_comma = told.get(written, _has_decimal_comma(spellings))
    if decimal_comma is None and unit and unit.standard.startswith(("€", "R$", "zł")):
        example = min(spellings, key=lambda digits: "." not in digits)
        return ValueType(doubt=Doubt("values.decimal_mark", example))
    kind, standard = (unit.kind, unit.standard) if unit else ("number", "")
    return ValueType(kind, standard, scale, bool(decimal_comma))


def _has_decimal_comma(spellings: set[str]) -> bool | None:
    """Let the numbers that only one convention can read decide. None if 1.250 stays unclear."""
    marked = [digits for digits in spellings if "," in digits or "." in digits]
    for_comma = sum(to_float(digits, False) is None for digits in marked)
    for_point = sum(to_float(digits, True) is None for digits in marked)
    if for_comma != for_point or not any(map(_DOT_THEN_THREE.fullmatch, marked)):
        return for_comma > for_point
    # Whoever writes 1.200 for a fraction also writes 950.000, so beside 950 it is 1200.
    padded = any(digits.endswith("0") for digits in marked)
    return True if padded and len(marked) < len(spellings) else None
