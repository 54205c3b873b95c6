"""Judging what a table's columns hold.

One cell cannot say whether 01/02 is in January or 1,250 is over a thousand. So a column is judged
whole, and `cells.read_cell` then reads each cell the way that column is written.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Sequence
from datetime import datetime
from typing import NamedTuple

from msgspec.structs import replace

from gleanery.values.cells import is_blank, is_plain, read_cell
from gleanery.values.dates import Order
from gleanery.values.infer_amounts import judge_amounts
from gleanery.values.infer_dates import judge_dates
from gleanery.values.value_type import TEXT, ValueType

_ABOUT_AMOUNTS = frozenset(("number", "decimal-point", "decimal-comma"))
_SOME_DAY = datetime(2096, 7, 1)  # In a leap year, so that 02-29 is a date.


class ColumnSample(NamedTuple):
    cells: Iterable[str]
    heading: str = ""
    told: str = "auto"
    """What the user has said about it: one or more of `Written`, between spaces."""


def infer(cells: Iterable[str], heading: str = "", told: str = "auto") -> ValueType:
    """Judge one column by its cells and its heading."""
    return infer_table([ColumnSample(cells, heading, told)])[0]


def infer_table(columns: Sequence[ColumnSample], *, by_machine: bool = False) -> list[ValueType]:
    """Judge each column. Those that leave their decimal mark or order open follow the others.

    `by_machine` says that gleanery wrote the numbers out, as it does a workbook's, with a point.
    """
    counted = [column._replace(cells=_filled(column.cells)) for column in columns]
    judged = [_judge(column, None, None) for column in counted]
    commas = {comma for _, comma in judged if comma is not None}
    orders = {one.order for one, _ in judged if one.order in ("dmy", "mdy")}
    comma = commas.pop() if len(commas) == 1 else False if by_machine and not commas else None
    order = orders.pop() if len(orders) == 1 else None
    types = []
    for column, (value_type, shown) in zip(counted, judged, strict=True):
        is_open = comma and shown is None and value_type.kind not in ("text", "date")
        if is_open or (value_type.doubt and (order or comma is not None)):
            value_type, _ = _judge(column, comma, order)
        types.append(value_type)
    return types


def best_guess(cells: Sequence[str]) -> ValueType:
    """Settle a doubt by its first choice. This is for finding a table's shape, never its values."""
    found = infer(cells)
    return infer(cells, told=found.doubt.choices[0]) if found.doubt else found


def _filled(cells: Iterable[str]) -> Counter[str]:
    return Counter({text: count for text, count in Counter(cells).items() if not is_blank(text)})


def _judge(
    column: ColumnSample, comma: bool | None, order: Order | None
) -> tuple[ValueType, bool | None]:
    """Return a column's type, and whether its cells show a decimal comma or a point."""
    cells, told = Counter(column.cells), set(column.told.split()) - {"auto"}
    if not cells or "text" in told:
        return TEXT, None
    found, shown = None, None
    if told.isdisjoint(_ABOUT_AMOUNTS):
        found = judge_dates(cells, column.heading, told, order)
    if found is None and told <= _ABOUT_AMOUNTS:
        found, shown = judge_amounts(cells, column.heading, told, comma)
    if found is None or found.kind == "text":
        return found or TEXT, None
    worded = (text for text in cells if not is_plain(text))
    return replace(found, plain=not any(read_cell(t, found, _SOME_DAY) for t in worded)), shown
