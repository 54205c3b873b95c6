"""The columns of values that an export sets beside a typed column's text."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from datetime import datetime
from itertools import islice
from operator import itemgetter
from typing import Literal, NamedTuple

from gleanery.columns.types import ColumnTypes
from gleanery.messages import Message
from gleanery.values.cells import Reading, Value, is_blank

Part = Literal["", "low", "high", "value", "unit"]
"""What a column of values gives of each cell. "" is its one value, if that is in the column's unit,
so that a sum of that column is always right. The others are in the cell's own unit."""

_REMEMBERED = 20_000
_EXAMPLES = 3
_LONGEST_EXAMPLE = 60


def parts_for(ranges: str, several_units: bool) -> list[Part]:
    """Return the parts that it takes to give every cell of a column."""
    parts: list[Part] = [] if ranges == "most" else [""]
    if ranges:
        parts += ["low", "high"]
    elif several_units:
        parts.append("value")
    return [*parts, "unit"] if several_units else parts


class ValueColumn(NamedTuple):
    part: Part
    heading: str
    unit: str
    holds: type
    """datetime, float or str."""


class TypedColumn:
    """Reads one column of an export's rows, and remembers the cells that it gave no value for."""

    def __init__(self, position: int, name: str, types: ColumnTypes) -> None:
        self.position, self.name, self.value_type = position, name, types.value_type
        self.parts = parts_for(self.value_type.ranges, bool(self.value_type.other_units))
        self.read = types.reader()
        self._unread, self._examples = 0, dict[str, None]()
        self._context = (0, 0.0)
        self._known: dict[str, list[Value | str | None]] = {}

    @property
    def columns(self) -> list[ValueColumn]:
        held = self.value_type
        holds = datetime if held.kind == "date" else float
        found = []
        for part in self.parts:
            unit = "" if part and "unit" in self.parts else held.label
            heading = f"{self.name}_{part}" if part else self.name
            heading += f" ({unit or held.kind})" if unit or not part else ""
            found.append(ValueColumn(part, heading, unit, str if part == "unit" else holds))
        return found

    def values(
        self, cells: Sequence[str], runs: Iterable[tuple[int, int, float]]
    ) -> list[Sequence[Value | str | None]]:
        """Return each of `columns`, for cells that come in runs: a count, a source and a time."""
        remaining, found = iter(cells), []
        for count, source, read_at in runs:
            # Columns repeat themselves, and only the reading of a date can depend on the time.
            context = (source, read_at if self.value_type.kind == "date" else 0)
            if context != self._context or len(self._known) > _REMEMBERED:
                self._context, self._known = context, {}
            known = self._known.get
            found += [
                known(cell) or self._first_read(cell, source, read_at)
                for cell in islice(remaining, count)
            ]
        return [list(map(itemgetter(at), found)) for at in range(len(self.parts))]

    def _first_read(self, cell: str, source: int, read_at: float) -> list[Value | str | None]:
        unread = self._unread
        parts = self.split(cell, self.read(cell, source, read_at))
        if unread == self._unread:  # The others are counted each time.
            self._known[cell] = parts
        return parts

    def split(self, cell: str, reading: Reading | None) -> list[Value | str | None]:
        if reading:
            low, high, unit = reading
            if low == high and unit is None and self.parts == [""]:
                return [low]
            if (unit is None or "unit" in self.parts) and (low == high or "low" in self.parts):
                given: dict[Part, Value | str | None] = {"low": low, "high": high, "value": low}
                given[""] = low if low == high and unit is None else None
                given["unit"] = self.value_type.label if unit is None else unit
                return [given[part] for part in self.parts]
        if cell and not is_blank(cell):
            self._unread += 1
            if len(self._examples) < _EXAMPLES:
                self._examples[cell[:_LONGEST_EXAMPLE]] = None
        return [None] * len(self.parts)

    def notes(self) -> list[Message]:
        if not self._unread:
            return []
        examples = list(self._examples)
        return [Message("values.unread", column=self.name, count=self._unread, examples=examples)]
