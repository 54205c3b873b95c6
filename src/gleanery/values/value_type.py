"""What a column holds, and how its cells are written."""

from __future__ import annotations

from typing import Literal

from msgspec import Struct

from gleanery.messages import Message
from gleanery.values.dates import DAYS_AHEAD, LAST_YEAR, Order
from gleanery.values.lexicon import AmountKind
from gleanery.values.times import local_zone

METHOD = 8
"""Raise it whenever the same cells would get another type or value, and all are read again."""

Kind = Literal["text", "date"] | AmountKind
Ranges = Literal["", "some", "most"]
Written = Literal[
    "auto", "text", "number", "date", "decimal-point", "decimal-comma", "past", "future", Order
]
"""What a user can say about a column whose cells do not show it."""

_CHOICES: dict[str, tuple[Written, ...]] = {
    "values.day_or_month": ("dmy", "mdy"),
    "values.day_or_year": ("mdy", "my"),
    "values.century": ("past", "future"),
    "values.range_or_date": ("date", "number"),
    "values.some_dates": ("date", "text"),
    "values.decimal_mark": ("decimal-point", "decimal-comma"),
    "values.shorthand": ("number", "text"),
    "values.numbering": ("number", "text"),
    "values.label": ("number", "text"),
    "values.unknown_scale": ("number", "text"),
    "values.some_amounts": ("number", "text"),
}


class Doubt(Struct, frozen=True):
    """Why cells that look typed were left as text."""

    code: str
    example: str

    @property
    def message(self) -> Message:
        return Message(self.code, example=self.example)

    @property
    def choices(self) -> tuple[Written, ...]:
        """What the user could say to settle it."""
        return _CHOICES[self.code]


class ValueType(Struct, frozen=True, omit_defaults=True):
    """What a column holds, and how one source writes it."""

    kind: Kind = "text"
    unit: str = ""
    """The standard unit of most of its amounts, such as "t", "元" or "元/t"."""
    shown: str = ""
    """The unit that those are given in, where that is not the standard one: "kg" or "万元"."""
    size: float = 1.0
    """How many standard units that one is."""
    other_units: tuple[str, ...] = ()
    """Units in its cells that do not convert to `unit`."""
    ranges: Ranges = ""
    """How many cells have a low and a high end."""
    yearless: str = ""
    """One of its dates that state no year, if it has any."""
    plain: bool = False
    """Every cell is a bare number or a whole date, so its value says all that its text does."""
    doubt: Doubt | None = None

    # How amounts are written.
    bare_unit: str | None = None
    """The standard unit of a number that states none, if that is not `unit`."""
    scale: float | None = 1.0
    """How many standard units such a number counts; None where that cannot be told."""
    multiplier: float = 1.0
    """The heading's, which counts for a number that has none of its own."""
    decimal_comma: bool = False
    three_decimals: Literal["likely", "unlikely", "told"] = "likely"
    """Whether 1.250 can be a fraction here. If not, it is a slip for a thousands mark."""
    shorthand: bool = False
    """5k is five thousand, and 5M five million."""
    is_amount: bool = False
    """It is known to hold amounts, so 3-5 is a range, and a long number is no code."""
    bracketed_counts: bool = False
    """(45) is a count beside a name, not an accountant's minus 45."""
    padded: bool = False
    """007 is a number."""

    # How dates are written.
    order: Order | None = None
    days_ahead: int = DAYS_AHEAD
    """How long after the fetch a date with no year can be."""
    last_year: int = LAST_YEAR
    """The latest year that two digits stand for."""
    today: bool = False
    """A time with no date is of the day of the fetch, as on a board's newest rows."""
    counted: Literal["", "days", "seconds"] = ""
    """Numbers count a spreadsheet's days, or the seconds or milliseconds since 1970."""

    @property
    def label(self) -> str:
        return self.shown or self.unit

    def unit_notes(self, column: str) -> list[Message]:
        """Return a note if the column has units that do not compare."""
        unit, *others = (one or "1" for one in (self.label, *self.other_units))
        if not others:
            return []
        return [Message("values.several_units", column=column, unit=unit, others=others)]


TEXT = ValueType()


def values_version() -> str:
    """Name what stored values depend on besides their cells. Times are held on the local clock."""
    return f"{METHOD} {local_zone()}"


def how_many(ranges: float, cells: float) -> Ranges:
    return "most" if 2 * ranges > cells else "some" if ranges else ""
