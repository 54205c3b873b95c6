"""Where a row's cells are kept, and the key by which its record is looked up."""

from __future__ import annotations

from collections.abc import Callable, Collection, Sequence
from operator import itemgetter

from msgspec import Struct
from xxhash import xxh3_64_intdigest

from gleanery.store import columns
from gleanery.store.catalog import Source
from gleanery.store.database import Store
from gleanery.store.records import decode_cells

Row = list[str]


class Shape(Struct, frozen=True):
    """What the cells of some rows mean."""

    names: tuple[str, ...]
    identity: tuple[str, ...] = ()
    """The fields that tell one record from another; none means all of them."""
    drifting: tuple[str, ...] = ()
    """Fields that are guessed to change by themselves. Only evidence keeps them out of the news."""
    ignored: tuple[str, ...] = ()
    """Fields whose changes are never news."""
    watched: tuple[str, ...] = ()
    """Fields whose changes are always news."""
    has_key: bool = True
    """False if the identity is only a list of columns, any of which an edit may change."""


class SlotLayout:
    """A shape, placed among the slots of one source."""

    def __init__(self, store: Store, source: Source, shape: Shape) -> None:
        self._store, self._source = store, source.id
        self.shape = shape
        self.slots = columns.slots(store, source.collection, source.id, shape.names, shape.drifting)
        self._width = max(self.slots, default=-1) + 1
        self._in_order = self.slots == list(range(self._width))
        self.identity = self.slots_of(shape.identity)
        self._left_out: Collection[int] = ()

    def slots_of(self, names: Collection[str]) -> list[int]:
        slot = dict(zip(self.shape.names, self.slots, strict=True))
        return [slot[name] for name in names if name in slot]

    def key_by(
        self, method: str, compared: Callable[[Row], Row] = list, left_out: Collection[int] = ()
    ) -> None:
        """Re-key the source's records, unless they are already keyed by this identity and method.

        `compared` prepares a stored row as rows given to `keys` are prepared. Slots that are
        `left_out` are no part of the key of a row that has no identity.
        """
        db, self._left_out = self._store.db, left_out
        signature = f"{self.identity} less {sorted(left_out)}{method}"
        query = "UPDATE _sources SET identity = ?1 WHERE id = ?2 AND identity != ?1"
        if db.execute(query, (signature, self._source)).rowcount:

            def key(cells: str) -> int:
                return self.keys([compared(self.over([], self.padded(decode_cells(cells))))])[0]

            db.create_function("record_key", 1, key)
            query = "UPDATE _records SET key = record_key(cells) WHERE source = ?"
            db.execute(query, (self._source,))

    def arrange(self, rows: Sequence[Row]) -> Sequence[Row]:
        """Return the rows with each cell in its slot."""
        if self._in_order:
            return rows
        place = {slot: index for index, slot in enumerate(self.slots)}
        order = [place.get(slot) for slot in range(self._width)]
        return [["" if index is None else row[index] for index in order] for row in rows]

    def keys(self, rows: Sequence[Row]) -> list[int]:
        """Hash each row's identity. A shared key only makes two rows be compared."""
        if len(self.identity) == 1:
            texts = list(map(itemgetter(*self.identity), rows))
        elif self.identity:
            texts = [_joined([row[slot] for slot in self.identity]) for row in rows]
        elif self._left_out:
            texts = list(map(self._all_cells, rows))
        else:
            texts = list(map(_joined, rows))
        if not all(texts):
            texts = [text or self._all_cells(row) for text, row in zip(texts, rows, strict=True)]
        return [xxh3_64_intdigest(text.encode()) >> 1 for text in texts]  # SQLite's are signed.

    def shown(self, cells: Row) -> tuple[str, ...]:
        """Return the cells that this shape fills, which leaves out a detail page's."""
        cells = self.padded(cells)
        if self._in_order:
            return tuple(cells[: self._width])
        return tuple([cells[slot] for slot in self.slots])

    def differing(self, stored: Row, row: Row) -> list[int]:
        """Return the slots in which a row differs. Fields newer than the record do not count."""
        return [slot for slot in self.slots if slot < len(stored) and stored[slot] != row[slot]]

    def over(self, stored: Row, row: Row) -> Row:
        """Return a record's cells with the row's written over them; a detail page's remain."""
        cells = self.padded(stored)
        for slot in self.slots:
            cells[slot] = row[slot]
        return cells

    def padded(self, cells: Row) -> Row:
        return cells + [""] * (self._width - len(cells))

    def _all_cells(self, row: Row) -> str:
        return _joined(["" if slot in self._left_out else cell for slot, cell in enumerate(row)])


def _joined(cells: Row) -> str:
    # Trailing empty cells are dropped, so that a field added later leaves old keys as they are.
    return "\x1f".join(cells).rstrip("\x1f")
