"""Storing rows: which are new, changed, unchanged, repeated or gone."""

from __future__ import annotations

import time
from collections.abc import Mapping, Sequence

from msgspec import Struct, json

from gleanery.pages.urls import holds_noise, without_noise
from gleanery.store import catalog, changelog, columns, tasks
from gleanery.store.database import Store
from gleanery.store.identity import Shape, SlotLayout
from gleanery.store.records import decode_cells, last_id

_encode = json.Encoder().encode


class Tally(Struct):
    """What became of some rows."""

    new: int = 0
    changed: int = 0
    unchanged: int = 0
    repeats: int = 0
    """Rows that this pass had already seen."""
    gone: int = 0

    def add(self, other: Tally) -> None:
        self.new += other.new
        self.changed += other.changed
        self.unchanged += other.unchanged
        self.repeats += other.repeats
        self.gone += other.gone


class Stored(Tally):
    ids: list[int] = []
    """The record of each row, in order."""
    first_new: int = 0
    """Records with this id or a higher one are new."""
    changed_ids: list[int] = []


class _Held(Struct, gc=False):
    id: int
    cells: list[str]
    pass_number: int
    gone: bool


class Writer:
    """Writes one source's records. Hold `catalog.filling`, and call it inside a transaction."""

    def __init__(self, store: Store, source: catalog.Source) -> None:
        self.source = source
        self._store = store
        self._shape: Shape | None = None
        self._layout: SlotLayout

    def begin_pass(self) -> None:
        """Start reading the source anew. Only a later pass can change a record."""
        self.source.pass_number += 1
        self.source.unfinished = True
        catalog.save_source(self._store, self.source)

    def end_pass(self, *, complete: bool) -> int:
        """Finish the pass. If it read everything, return how many records are now gone."""
        source, gone = self.source, []
        if complete:
            # Rows shift between pages during a pass, so one miss proves nothing.
            query = "SELECT id FROM _records WHERE source = ? AND pass < ? AND gone_at IS NULL"
            if source.complete_pass:
                gone = [
                    row[0]
                    for row in self._store.db.execute(query, (source.id, source.complete_pass))
                ]
            now = time.time()
            for record in gone:
                self._store.db.execute(
                    "UPDATE _records SET gone_at = ? WHERE id = ?", (now, record)
                )
                self._remember(record, "gone", now)
            changelog.note(self._store, source.collection, "edited", gone)
            source.complete_pass = source.pass_number
        source.unfinished = False
        catalog.save_source(self._store, source)
        return len(gone)

    def add(
        self, shape: Shape, rows: Sequence[list[str]], url: str = "", at: float | None = None
    ) -> Stored:
        """Store rows that were read at one place and time."""
        at = time.time() if at is None else at
        layout = self._layout_for(shape)
        arranged = layout.arrange(_without_noise(rows))
        keys = layout.keys(arranged)
        held = self._held(keys)
        stored = Stored(ids=[0] * len(rows), first_new=last_id(self._store) + 1)
        # Equal rows are matched first, lest a different row with their key pass for a change.
        if held:
            for index, (key, cells) in enumerate(zip(keys, arranged, strict=True)):
                if twin := self._twin(held.get(key, ()), cells):
                    stored.ids[index] = self._see(twin, cells, url, at, stored)
        fresh: list[tuple[int, int, str]] = []
        repeated, moved = [], []
        number = self.source.pass_number
        for index, key in enumerate(keys):
            if stored.ids[index]:
                continue
            cells = arranged[index]
            if rivals := held.get(key):
                if twin := self._twin(rivals, cells):
                    stored.ids[index] = twin.id
                    repeated.append((twin.id,))
                    continue
                live = [rival for rival in rivals if not rival.gone] or rivals
                if len(live) == 1 and live[0].pass_number < number:
                    stored.ids[index] = self._change(live[0], cells, url, at, stored)
                    continue
                if displaced := self._undo_change(rivals, cells, stored):
                    stored.ids[index], cells, copies = displaced
                    moved += [(stored.first_new + len(fresh),)] * (copies - 1)
            record = stored.first_new + len(fresh)
            stored.ids[index] = stored.ids[index] or record
            held.setdefault(key, []).append(_Held(record, cells, number, False))
            fresh.append((record, key, _encode(cells).decode()))
        self._insert(fresh, url, at)
        if repeated or moved:
            self._store.db.executemany(
                "UPDATE _records SET copies = copies + 1 WHERE id = ?", repeated + moved
            )
        stored.new, stored.repeats = len(fresh), stored.repeats + len(repeated)
        return stored

    def see_again(self, ids: Sequence[int], url: str, at: float) -> Stored:
        """Count as seen the records of a page that the server says has not changed."""
        stored = Stored(ids=list(ids), first_new=last_id(self._store) + 1)
        query = "SELECT pass, gone_at IS NOT NULL FROM _records WHERE id = ?"
        for record in ids:
            held = _Held(record, [], *self._store.db.execute(query, (record,)).fetchone())
            self._see(held, None, url, at, stored)
        return stored

    def discount(self, ids: Sequence[int]) -> None:
        """Take back the count of repeated rows that were one page served twice."""
        query = "UPDATE _records SET copies = max(1, copies - 1) WHERE id = ?"
        self._store.db.executemany(query, [(record,) for record in ids])

    def amend(self, record: int, fields: Mapping[str, str], *, is_change: bool = True) -> bool:
        """Set some of a record's fields, as a detail page does; return whether it changed.

        Filling fields that were all empty is no change, nor is anything when `is_change` is off.
        """
        db, source = self._store.db, self.source
        slots = columns.slots(self._store, source.collection, source.id, list(fields))
        (text,) = db.execute("SELECT cells FROM _records WHERE id = ?", (record,)).fetchone()
        old = decode_cells(text)
        old += [""] * (max(slots, default=-1) + 1 - len(old))
        new = old.copy()
        for slot, value in zip(slots, fields.values(), strict=True):
            new[slot] = value
        if new == old:
            return False
        now = time.time()
        if is_change := is_change and any(old[slot] for slot in slots):
            db.execute("UPDATE _records SET changed_at = ? WHERE id = ?", (now, record))
            self._remember(record, "changed", now, old, new)
        self._rewrite(record, new, None)
        return is_change

    def _layout_for(self, shape: Shape) -> SlotLayout:
        if shape != self._shape:
            self._layout = SlotLayout.adopt(self._store, self.source, shape)
            self._shape = shape
        return self._layout

    def _held(self, keys: list[int]) -> dict[int, list[_Held]]:
        held: dict[int, list[_Held]] = {}
        for key, record, cells, number, gone in self._store.db.execute(
            "SELECT key, id, cells, pass, gone_at IS NOT NULL FROM _records"
            " WHERE source = ? AND key IN (SELECT value FROM json_each(?))",
            (self.source.id, _encode(keys).decode()),
        ):
            held.setdefault(key, []).append(_Held(record, decode_cells(cells), number, gone))
        return held

    def _twin(self, rivals: Sequence[_Held], cells: list[str]) -> _Held | None:
        return next((held for held in rivals if self._layout.same(held.cells, cells)), None)

    def _insert(self, fresh: list[tuple[int, int, str]], url: str, at: float) -> None:
        if not fresh:
            return
        source = self.source
        self._store.db.executemany(
            "INSERT INTO _records"
            " (id, key, cells, url, first_seen, last_seen, read_at, collection, source, pass)"
            f" VALUES (?1, ?2, ?3, ?4, ?5, ?5, ?5, {source.collection}, {source.id},"
            f" {source.pass_number})",
            [(*row, url, at) for row in fresh],
        )
        changelog.note_range(self._store, source.collection, "added", fresh[0][0], fresh[-1][0])

    def _see(self, held: _Held, cells: list[str] | None, url: str, at: float, tally: Tally) -> int:
        if held.pass_number == self.source.pass_number:
            tally.repeats += 1
            self._store.db.execute(
                "UPDATE _records SET copies = copies + 1 WHERE id = ?", (held.id,)
            )
            return held.id
        tally.unchanged += 1
        self._mark_seen(held, url, at)
        if cells and (latest := self._layout.over(held.cells, cells)) != held.cells:
            self._rewrite(held.id, latest, at)
        return held.id

    def _change(self, held: _Held, cells: list[str], url: str, at: float, tally: Stored) -> int:
        tally.changed += 1
        tally.changed_ids.append(held.id)
        old, held.cells = held.cells, self._layout.over(held.cells, cells)
        self._mark_seen(held, url, at)
        self._store.db.execute("UPDATE _records SET changed_at = ? WHERE id = ?", (at, held.id))
        self._rewrite(held.id, held.cells, at)
        self._remember(held.id, "changed", at, old, held.cells)
        return held.id

    def _undo_change(
        self, rivals: list[_Held], cells: list[str], tally: Tally
    ) -> tuple[int, list[str], int] | None:
        """If a record that this pass changed turns up as it was, the other row was a new one.

        Put the record back, and return its id, that other row and how often it was seen.
        """
        db = self._store.db
        query = "SELECT id, old FROM _history WHERE record = ? AND pass = ? AND kind = 'changed'"
        for held in rivals:
            event = db.execute(query, (held.id, self.source.pass_number)).fetchone()
            if event and self._layout.same(old := decode_cells(event[1]), cells):
                db.execute("DELETE FROM _history WHERE id = ?", (event[0],))
                count = "SELECT copies FROM _records WHERE id = ?"
                (copies,) = db.execute(count, (held.id,)).fetchone()
                # An earlier page's memo names this record where it should name the new one.
                tasks.forget_validators(self._store, self.source.id)
                db.execute(
                    "UPDATE _records SET copies = 1, changed_at = (SELECT max(at) FROM _history"
                    " WHERE record = ?1 AND kind = 'changed') WHERE id = ?1",
                    (held.id,),
                )
                other, held.cells = held.cells, old
                self._rewrite(held.id, old, None)
                tally.changed -= 1
                tally.unchanged += 1
                return held.id, other, copies
        return None

    def _mark_seen(self, held: _Held, url: str, at: float) -> None:
        held.pass_number = self.source.pass_number
        self._store.db.execute(
            "UPDATE _records SET (pass, copies, last_seen, url, gone_at) = (?, 1, ?, ?, NULL)"
            " WHERE id = ?",
            (held.pass_number, at, url, held.id),
        )
        if held.gone:
            self._remember(held.id, "back", at)
            changelog.note(self._store, self.source.collection, "edited", [held.id])

    def _rewrite(self, record: int, cells: list[str], read_at: float | None) -> None:
        self._store.db.execute(
            "UPDATE _records SET cells = ?, read_at = coalesce(?, read_at) WHERE id = ?",
            (_encode(cells).decode(), read_at, record),
        )
        changelog.note_range(self._store, self.source.collection, "edited", record, record)

    def _remember(self, record: int, kind: str, at: float, *old_and_new: list[str]) -> None:
        texts = [_encode(cells).decode() for cells in old_and_new] if old_and_new else (None, None)
        self._store.db.execute(
            "INSERT INTO _history (collection, record, pass, at, kind, old, new)"
            " VALUES (?, ?, ?, ?, ?, ?, ?)",
            (self.source.collection, record, self.source.pass_number, at, kind, *texts),
        )


def _without_noise(rows: Sequence[list[str]]) -> Sequence[list[str]]:
    """A session id in a link would make each visit's records new, and is a secret besides."""
    text = "".join(map("".join, rows))
    if "://" not in text or not holds_noise(text):
        return rows
    return [[without_noise(cell) for cell in row] for row in rows]
