"""Storing the lines of a file. Each is a record, as typed, even if it equals another."""

from __future__ import annotations

import time
from collections import defaultdict
from collections.abc import Sequence
from functools import cached_property

from gleanery.pages.urls import strip_tracking
from gleanery.store import catalog, changelog, columns
from gleanery.store.database import Store
from gleanery.store.identity import Row, Shape, SlotLayout
from gleanery.store.records import decode_cells, last_id
from gleanery.store.writer import Stored, Writer, to_json
from gleanery.values.dates import without_ages

_Unseen = dict[tuple[str, ...], list[tuple[int, Row]]]
"""The records of one key that this pass has not met, by the cells that a line would show."""


class FileWriter(Writer):
    """The n-th of some equal lines is the n-th of their records, so a second import adds none."""

    def __init__(self, store: Store, source: catalog.Source, *, follows: bool = False) -> None:
        """With `follows`, a key also finds the records of the collection's other files."""
        super().__init__(store, source)
        self._follows = follows
        self._layout: SlotLayout | None = None
        self._earlier_files: list[int] = []
        self._shared_keys: dict[int, _Unseen] = {}
        self._unfilled: dict[int, set[int]] = {}
        """For each record just taken over, the slots of the columns that its file did not have."""

    def add(
        self,
        shape: Shape,
        rows: Sequence[Row],
        url: str = "",
        saved_at: float | None = None,
    ) -> Stored:
        """Store some lines. Ages in them count back from `saved_at`."""
        layout, now = self._layout_for(shape), time.time()
        rows, read_at = layout.arrange(rows), saved_at or now
        keys = layout.keys(rows) if self._needs_keys(shape) else [0] * len(rows)
        stored = Stored(ids=[0] * len(rows), first_new=last_id(self._store) + 1)
        if self._earlier_files:
            self._take_over(keys)
        if self.source.pass_number > 1 or self._earlier_files:
            self._match(layout, rows, keys, read_at, stored)
            self._mark_seen([record for record in stored.ids if record], url, now)
        if not any(stored.ids):
            stored.ids = list(self._insert(keys, rows, url, now, read_at))
            stored.new = len(rows)
        elif fresh := [at for at, record in enumerate(stored.ids) if not record]:
            ids = self._insert(
                [keys[i] for i in fresh], [rows[i] for i in fresh], url, now, read_at
            )
            for at, record in zip(fresh, ids, strict=True):
                stored.ids[at] = record
            stored.new = len(fresh)
        stored.unchanged = len(rows) - stored.new - stored.changed
        return stored

    def repeated_keys(self) -> tuple[int, list[str]]:
        """Return how many lines of this pass had an earlier line's key, and one such key."""
        if not (layout := self._layout) or not layout.identity:
            return 0, []
        found = self._store.db.execute(
            "SELECT sum(lines - 1), (SELECT cells FROM _records WHERE id = min_id) FROM ("
            " SELECT count(*) AS lines, min(id) AS min_id FROM _records"
            " WHERE source = ? AND pass = ? GROUP BY key HAVING lines > 1)",
            (self.source.id, self.source.pass_number),
        ).fetchone()
        cells = layout.padded(decode_cells(found[1] or "[]"))
        return found[0] or 0, [cells[slot] for slot in layout.identity]

    def count_left(self) -> int:
        """Return how many of the last pass's records this one has not met."""
        if (last := self.source.pass_number - 1) < 1:
            return 0
        query = "SELECT count(*) FROM _records WHERE source = ? AND pass = ?"
        return int(self._store.db.execute(query, (self.source.id, last)).fetchone()[0])

    def _needs_keys(self, shape: Shape) -> bool:
        """Indexing keys takes a third of an import, so a first one leaves it to the second."""
        return bool(shape.identity) or self.source.pass_number > 1

    def _layout_for(self, shape: Shape) -> SlotLayout:
        if not self._layout or self._layout.shape != shape:
            self._layout = SlotLayout(self._store, self.source, shape)
            if self._needs_keys(shape):
                self._layout.key_by(" as typed")
            if self._follows and shape.identity:
                self._earlier_files = self._files_like(shape)
        return self._layout

    def _match(
        self,
        layout: SlotLayout,
        rows: Sequence[Row],
        keys: list[int],
        read_at: float,
        stored: Stored,
    ) -> None:
        """Fill in the ids of the rows that are records already."""
        unseen, rest = self._unseen(layout, keys), []
        # Equal rows first, or a different row with their key would pass for a change.
        for at, (key, row) in enumerate(zip(keys, rows, strict=True)):
            if equal := _take(unseen.get(key, {}), layout.shown(row)):
                stored.ids[at] = equal[0]
            else:
                rest.append(at)
        taken = set(stored.ids)
        for at in rest:
            row, others = rows[at], unseen.get(keys[at], {})
            if found := self._legacy_record(layout, row, taken):
                record, old = found
                is_same = _as_in_format_1(layout.shown(old), layout.shown(row), layout)
                known = [slot for slot, same in zip(layout.slots, is_same, strict=True) if same]
            elif (
                layout.identity
                and len(others) == 1
                and len(only := next(iter(others.values()))) == 1
            ):
                record, old = only[0]
                others.clear()
                known = list(self._unfilled.get(record, ()))
            else:
                continue
            if record in taken:
                continue
            taken.add(record)
            old = [row[slot] if slot in known else cell for slot, cell in enumerate(old)]
            stored.ids[at], new = record, layout.over(old, row)
            self._rewrite(record, new, read_at, keys[at])
            if layout.differing(old, row):
                self._log_change(record, time.time(), old, new)
                stored.changed += 1

    def _unseen(self, layout: SlotLayout, keys: list[int]) -> dict[int, _Unseen]:
        """Return the records with these keys. Those of a shared key are read once in a pass."""
        found: dict[int, _Unseen] = defaultdict(dict)
        shared = set()
        for key, record, text in self._store.db.execute(
            "SELECT key, id, cells FROM _records WHERE source = ? AND pass < ?"
            " AND key IN (SELECT value FROM json_each(?)) ORDER BY key DESC, id DESC",
            (self.source.id, self.source.pass_number, to_json({*keys} - self._shared_keys.keys())),
        ):
            if key in found:
                shared.add(key)
            cells = decode_cells(text)
            found[key].setdefault(layout.shown(cells), []).append((record, cells))
        # Release 0.1.0's records may be claimed under another key, so they are always read anew.
        if not self._legacy_pass:
            self._shared_keys |= {key: found[key] for key in shared}
        return found | {key: self._shared_keys[key] for key in keys if key in self._shared_keys}

    def _files_like(self, shape: Shape) -> list[int]:
        """Return the other files with this key and mostly these columns, the latest first."""
        names: dict[int, list[str]] = defaultdict(list)
        for field in columns.fields(self._store, self.source.collection):
            names[field.source].append(field.name)
        own = set(shape.names) - set(shape.identity)
        rows = self._store.db.execute(
            "SELECT id, identity FROM _sources s WHERE collection = ? AND id != ? AND options = ''"
            " AND EXISTS (SELECT 1 FROM _records WHERE source = s.id)"
            " AND NOT EXISTS (SELECT 1 FROM _source_rules WHERE source = s.id) ORDER BY id DESC",
            (self.source.collection, self.source.id),
        )
        return [
            source
            for source, identity in rows
            if set(shape.identity) <= (theirs := set(names[source]))
            and identity.startswith(str([names[source].index(name) for name in shape.identity]))
            and 2 * len(own & theirs) >= min(len(own), len(theirs) - len(shape.identity))
        ]

    def _take_over(self, keys: list[int]) -> None:
        """Move to this source the records of earlier files that have these keys."""
        db, source = self._store.db, self.source
        fields, self._unfilled = columns.fields(self._store, source.collection), {}
        for other in self._earlier_files:
            moved = db.execute(
                "UPDATE _records SET source = ?1, pass = 0 WHERE source = ?2"
                " AND key IN (SELECT value FROM json_each(?3) WHERE NOT EXISTS"
                "  (SELECT 1 FROM _records WHERE source = ?1 AND key = value)) RETURNING id",
                (source.id, other, to_json(keys)),
            ).fetchall()
            if not (ids := [record for (record,) in moved]):
                continue
            changelog.note(self._store, source.collection, "edited", ids)
            names = [field.name for field in fields if field.source == other]
            slots = columns.slots(self._store, source.collection, source.id, names)
            if slots != list(range(len(slots))):
                self._move_cells(ids, slots)
                self._unfilled |= dict.fromkeys(ids, set(range(max(slots))).difference(slots))

    def _move_cells(self, records: list[int], slots: list[int]) -> None:
        def moved(text: str | None) -> str | None:
            cells = dict(zip(slots, decode_cells(text or "[]"), strict=False))
            return text and to_json([cells.get(slot, "") for slot in range(max(cells) + 1)])

        db, among = self._store.db, "IN (SELECT value FROM json_each(?))"
        db.create_function("moved", 1, moved)
        db.execute(
            f"UPDATE _records SET cells = moved(cells) WHERE id {among}", (to_json(records),)
        )
        query = f"UPDATE _history SET old = moved(old), new = moved(new) WHERE record {among}"
        db.execute(query, (to_json(records),))

    @cached_property
    def _legacy_pass(self) -> int:
        query = "SELECT format_1_pass FROM _sources WHERE id = ?"
        return int(self._store.db.execute(query, (self.source.id,)).fetchone()[0])

    @cached_property
    def _legacy(self) -> dict[int, list[int]]:
        """The records that are as release 0.1.0 stored them, by what it knew them by."""
        assert self._layout
        found = defaultdict(list)
        for record, cells in self._store.db.execute(
            "SELECT id, cells FROM _records WHERE source = ? AND pass BETWEEN 1 AND ?"
            " ORDER BY id DESC",
            (self.source.id, self._legacy_pass),
        ):
            found[_format_1_key(self._layout, decode_cells(cells))].append(record)
        return found

    def _legacy_record(
        self, layout: SlotLayout, row: Row, taken: set[int]
    ) -> tuple[int, Row] | None:
        """Find a line's record among those that lost parts of their cells to release 0.1.0."""
        records = self._legacy.get(_format_1_key(layout, row), []) if self._legacy_pass else []
        while records:
            query = "SELECT id, cells FROM _records WHERE id = ? AND pass <= ?"
            found = self._store.db.execute(query, (records.pop(), self._legacy_pass)).fetchone()
            if found and found[0] not in taken:
                return found[0], decode_cells(found[1])
        return None


def _take(unseen: _Unseen, shown: tuple[str, ...]) -> tuple[int, Row] | None:
    if not (equal := unseen.get(shown)):
        return None
    if len(equal) == 1:
        del unseen[shown]
    return equal.pop()


def _format_1_key(layout: SlotLayout, cells: Row) -> int:
    """Format 1 took tracking parameters out of links, and told no two ages apart."""
    plain = [without_ages(strip_tracking(cell, by_name=True)) for cell in layout.padded(cells)]
    return layout.keys([plain])[0]


def _as_in_format_1(stored: Sequence[str], read: Sequence[str], layout: SlotLayout) -> list[bool]:
    """Tell which cells of a record are what a line was read as. With no key, all are."""
    pairs = zip(stored, read, strict=True)
    return [
        not layout.identity or old in (new, strip_tracking(new, by_name=True)) for old, new in pairs
    ]
