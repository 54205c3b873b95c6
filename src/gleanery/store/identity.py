"""Where a row's cells are kept, and what makes two rows the same record."""

from __future__ import annotations

from collections.abc import Sequence

from msgspec import Struct
from xxhash import xxh3_64_intdigest

from gleanery.store import columns
from gleanery.store.catalog import Source
from gleanery.store.database import Store
from gleanery.store.records import decode_cells
from gleanery.values.dates import without_ages


class Shape(Struct, frozen=True):
    """What the cells of some rows mean."""

    names: tuple[str, ...]
    identity: tuple[str, ...] = ()
    """The fields that tell one record from another; none means all that do not drift."""
    drifting: tuple[str, ...] = ()
    """Fields that change by themselves, which never makes a record new or changed."""


class SlotLayout:
    """A shape, placed among the slots of one source."""

    def __init__(self, shape: Shape, slots: list[int]) -> None:
        place = dict(zip(shape.names, slots, strict=True))
        self._slots = slots
        self._width = max(slots, default=-1) + 1
        self._in_order = slots == list(range(self._width))
        self._identity = [place[name] for name in shape.identity]
        self._drifting = {place[name] for name in shape.drifting}
        self._stable = sorted(set(slots) - self._drifting)

    @classmethod
    def adopt(cls, store: Store, source: Source, shape: Shape) -> SlotLayout:
        """Give a source the shape's fields, and re-key its records if identity has changed."""
        db = store.db
        slots = columns.slots(store, source.collection, source.id, shape.names, shape.drifting)
        layout = cls(shape, slots)
        identity = f"{layout._identity} less {sorted(layout._drifting)}"
        query = "UPDATE _sources SET identity = ?1 WHERE id = ?2 AND identity != ?1"
        if db.execute(query, (identity, source.id)).rowcount:
            db.create_function("record_key", 1, layout._stored_key)
            db.execute("UPDATE _records SET key = record_key(cells) WHERE source = ?", (source.id,))
        return layout

    def arrange(self, rows: Sequence[list[str]]) -> Sequence[list[str]]:
        """Return the rows with each cell in its slot."""
        if self._in_order:
            return rows
        place = {slot: index for index, slot in enumerate(self._slots)}
        order = [place.get(slot) for slot in range(self._width)]
        return [["" if index is None else row[index] for index in order] for row in rows]

    def keys(self, rows: Sequence[list[str]]) -> list[int]:
        if len(self._identity) == 1:
            (slot,) = self._identity
            texts = [row[slot] or self._all_cells(row) for row in rows]
        else:
            texts = [
                _joined([row[s] for s in self._identity]) or self._all_cells(row) for row in rows
            ]
        # SQLite's integers are signed. A shared key only makes two rows be compared.
        return [xxh3_64_intdigest(without_ages(text).encode()) >> 1 for text in texts]

    def same(self, stored: list[str], row: list[str]) -> bool:
        """Whether a row says what a record says. Fields newer than the record do not count."""
        known = len(stored)
        return all(
            stored[slot] == row[slot] or without_ages(stored[slot]) == without_ages(row[slot])
            for slot in self._stable
            if slot < known
        )

    def over(self, stored: list[str], row: list[str]) -> list[str]:
        """Return a record's cells with the row's written over them; a detail page's remain."""
        cells = self._widened(stored)
        for slot in self._slots:
            cells[slot] = row[slot]
        return cells

    def _all_cells(self, row: list[str]) -> str:
        if not self._drifting:
            return _joined(row)
        return _joined(["" if slot in self._drifting else cell for slot, cell in enumerate(row)])

    def _stored_key(self, cells: str) -> int:
        return self.keys([self.over([], self._widened(decode_cells(cells)))])[0]

    def _widened(self, cells: list[str]) -> list[str]:
        return cells + [""] * (self._width - len(cells))


def _joined(cells: list[str]) -> str:
    # Trailing empty cells are dropped, so that a field added later leaves old keys as they are.
    return "\x1f".join(cells).rstrip("\x1f")
