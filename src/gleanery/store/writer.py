"""Writing one source's records: what `FileWriter` and `CrawlWriter` have in common."""

from __future__ import annotations

import time
from collections.abc import Iterable, Mapping, Sequence
from itertools import chain, count

from msgspec import Struct, json

from gleanery.store import catalog, changelog, columns
from gleanery.store.database import Store
from gleanery.store.identity import Row
from gleanery.store.records import decode_cells, last_id

_encode = json.Encoder().encode
# One statement for many rows takes a third less time than one for each.
_ROWS_PER_INSERT = 250


class Tally(Struct):
    """What became of some rows."""

    new: int = 0
    changed: int = 0
    unchanged: int = 0
    repeats: int = 0
    """Rows that this pass had already seen."""
    gone: int = 0
    missing: int = 0
    """Records that this complete pass missed. If the next misses them too, they are gone."""

    def add(self, other: Tally) -> None:
        for name in Tally.__struct_fields__:
            setattr(self, name, getattr(self, name) + getattr(other, name))


class Stored(Tally):
    ids: list[int] = []
    """The record of each row, in order."""
    first_new: int = 0
    """Records with this id or a higher one are new."""
    changed_ids: list[int] = []
    """Records that seem to have changed. A crawl counts them once its pass has been reviewed."""


def to_json(value: object) -> str:
    return _encode(value).decode()


def json_array(values: Iterable[object]) -> str:
    """Return a list of any length as one parameter, for `json_each`."""
    return to_json(list(values))


class Writer:
    """Hold `catalog.filling`, and call it inside a transaction."""

    def __init__(self, store: Store, source: catalog.Source) -> None:
        self.source = source
        self._store = store

    def begin_pass(self) -> None:
        """Start reading the source anew. Only a later pass can change a record."""
        self.source.pass_number += 1
        self.source.unfinished = True
        catalog.save_source(self._store, self.source)

    def end_pass(self, *, complete: bool) -> Tally:
        """Finish the pass. Only a complete one, which read everything, can miss a record."""
        source, db, now, tally = self.source, self._store.db, time.time(), Tally()
        if complete:
            # Rows shift between pages during a pass, so it takes two misses to be gone.
            missed = db.execute(
                "UPDATE _records SET gone_at = iif(missing_at, ?1, NULL),"
                " missing_at = iif(missing_at, NULL, ?1)"
                " WHERE source = ?2 AND pass < ?3 AND gone_at IS NULL RETURNING id, gone_at",
                (now, source.id, source.pass_number),
            ).fetchall()
            for record, is_gone in sorted(missed):
                self._log_event(record, "gone" if is_gone else "missing", now)
            gone = [(record,) for record, is_gone in missed if is_gone]
            db.executemany(
                "DELETE FROM _history WHERE id ="
                " (SELECT max(id) FROM _history WHERE record = ? AND kind = 'missing')",
                gone,
            )
            changelog.note(self._store, source.collection, "edited", (row[0] for row in missed))
            tally.gone, tally.missing = len(gone), len(missed) - len(gone)
            source.complete_pass = source.pass_number
        source.unfinished = False
        catalog.save_source(self._store, source)
        return tally

    def amend(self, record: int, fields: Mapping[str, str], *, is_change: bool = True) -> bool:
        """Set some of a record's fields, and return whether that changed it.

        Filling fields that were all empty is no change, nor is anything when `is_change` is off.
        """
        db, source = self._store.db, self.source
        slots = columns.slots(self._store, source.collection, source.id, list(fields))
        (text,) = db.execute("SELECT cells FROM _records WHERE id = ?", (record,)).fetchone()
        old = decode_cells(text)
        new = old + [""] * (max(slots, default=-1) + 1 - len(old))
        padded = new.copy()
        for slot, value in zip(slots, fields.values(), strict=True):
            new[slot] = value
        if new == padded:
            return False
        if is_change := is_change and any(padded[slot] for slot in slots):
            self._amended(record, old, new)
        self._rewrite(record, new)
        return is_change

    def _amended(self, record: int, old: Row, new: Row) -> None:
        self._log_change(record, time.time(), old, new)

    def _insert(
        self, keys: Sequence[int], rows: Sequence[Row], url: str, at: float, read_at: float
    ) -> range:
        """Add records, and return their ids."""
        source, first = self.source, last_id(self._store) + 1
        values = list(chain.from_iterable(zip(count(first), keys, map(_encode, rows))))
        constants = f"{source.collection}, {source.id}, {source.pass_number}"
        for start in range(0, len(values), 3 * _ROWS_PER_INSERT):
            chunk = values[start : start + 3 * _ROWS_PER_INSERT]
            self._store.db.execute(
                "INSERT INTO _records"
                " (url, first_seen, last_seen, read_at, collection, source, pass, id, key, cells)"
                f" SELECT ?, ?, ?, ?, {constants}, column1, column2, CAST(column3 AS TEXT)"
                f" FROM (VALUES (?, ?, ?){', (?, ?, ?)' * (len(chunk) // 3 - 1)})",
                [url, at, at, read_at, *chunk],
            )
        ids = range(first, first + len(rows))
        changelog.note_range(self._store, source.collection, "added", first, ids.stop - 1)
        return ids

    def _mark_seen(self, records: Sequence[int], url: str, at: float) -> None:
        db, among = self._store.db, "id IN (SELECT value FROM json_each(?))"
        ids = to_json(records)
        query = f"SELECT id FROM _records WHERE {among} AND coalesce(gone_at, missing_at)"
        back = [record for (record,) in db.execute(query, (ids,))]
        db.execute(
            "UPDATE _records SET (pass, copies, last_seen, url, gone_at, missing_at)"
            f" = (?, 1, ?, ?, NULL, NULL) WHERE {among}",
            (self.source.pass_number, at, url, ids),
        )
        for record in back:
            self._log_event(record, "back", at)
        changelog.note(self._store, self.source.collection, "edited", back)

    def _rewrite(
        self, record: int, cells: Row, read_at: float | None = None, key: int | None = None
    ) -> None:
        self._store.db.execute(
            "UPDATE _records SET cells = ?, read_at = coalesce(?, read_at), key = coalesce(?, key)"
            " WHERE id = ?",
            (to_json(cells), read_at, key, record),
        )
        changelog.note_range(self._store, self.source.collection, "edited", record, record)

    def _log_change(self, record: int, at: float, old: Row, new: Row) -> None:
        self._store.db.execute("UPDATE _records SET changed_at = ? WHERE id = ?", (at, record))
        self._log_event(record, "changed", at, to_json(old), to_json(new))

    def _log_event(
        self, record: int, kind: str, at: float, old: str | None = None, new: str | None = None
    ) -> None:
        self._store.db.execute(
            "INSERT INTO _history (collection, record, pass, at, kind, old, new)"
            " VALUES (?, ?, ?, ?, ?, ?, ?)",
            (self.source.collection, record, self.source.pass_number, at, kind, old, new),
        )
