"""Bringing records into line with an edited rule, which is a correction and never news.

An edit leaves each record stale. When its row is next read, the record is found by what the rule
before the edit reads there, and the edited columns are rewritten in silence. Only then is the row
stored as usual, so a real change in any other column is still reported.
"""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from functools import cached_property

from msgspec import json
from xxhash import xxh3_64_intdigest

from gleanery.news import link_noise
from gleanery.news.agreement import Agreement
from gleanery.pages.page import Page
from gleanery.rules.cells import gather, scatter
from gleanery.rules.compare import compare
from gleanery.rules.edit import detail_readings, unlabelled
from gleanery.rules.rule import Column, Rule
from gleanery.store import changelog, columns, imports, rules
from gleanery.store.crawl_writer import CrawlWriter
from gleanery.store.identity import Row, Shape
from gleanery.store.records import decode_cells
from gleanery.store.writer import Tally, json_array, to_json

DONE, WAITING, _READING = range(3)
_MOST_INDEXED = 50_000
_CHUNK = 5_000


class _Earlier:
    """The rule that an edit replaced, placed among its source's slots."""

    def __init__(self, edit: int, rule: Rule, fields: list[str]) -> None:
        self.edit, self.rule = edit, rule
        slot = {name: at for at, name in enumerate(fields)}
        self.slots = [slot.get(name) for name in rule.names]
        self.identity = [slot[name] for name in rule.key_names if name in slot]
        self.reads = {slot[c.name]: unlabelled(c) for c in rule.columns if c.name in slot}
        self.agreement: Agreement | None = None

    def arranged(self, row: Row) -> dict[int, str]:
        return {slot: cell for slot, cell in zip(self.slots, row, strict=True) if slot is not None}


class CorrectingWriter(CrawlWriter):
    """Call `correct_rows` with each page's rows before `add`."""

    @cached_property
    def is_rereading(self) -> bool:
        """Whether an edit waits for a pass over the list, which needs the pages themselves."""
        query = "SELECT 1 FROM _edits WHERE source = ? AND state"
        return self._store.db.execute(query, (self.source.id,)).fetchone() is not None

    def begin_pass(self) -> None:
        self._advance(WAITING, _READING)
        super().begin_pass()

    def end_pass(self, *, complete: bool) -> Tally:
        self._advance(_READING, DONE)
        return super().end_pass(complete=complete)

    def mark_stale(self, edit: int, *, of_list: bool, of_details: bool) -> None:
        """Note that the records are as the rule before this edit read them, unless older still."""
        db, earlier = self._store.db, self._earlier(edit)
        db.create_function(
            "earlier_key", 1, lambda text: self._key(earlier, dict(enumerate(decode_cells(text))))
        )
        for is_detail, key in [(0, "earlier_key(cells)")] * of_list + [(1, "0")] * of_details:
            db.execute(
                f"INSERT OR IGNORE INTO _stale_records SELECT id, {is_detail}, ?, {key}"
                " FROM _records WHERE source = ?",
                (edit, self.source.id),
            )

    def correct_rows(
        self,
        rule: Rule,
        shape: Shape,
        rows: Sequence[Row],
        page: Page | None = None,
        prepared: Callable[[list[Row]], list[Row]] = list,
    ) -> list[Row]:
        """Correct the stale records among a page's rows, and return those that no rule read before.

        `prepared` does to rows what was done to `rows` after they were read from `page`.
        """
        if not self._stale_lists:
            return list(rows)
        arranged, slots = self._matcher.look_up(shape, rows).rows, self._matcher.layout.slots
        left = {at: {slot: row[slot] for slot in slots} for at, row in enumerate(arranged)}
        done: dict[int, Row] = {}
        reads = dict(zip(slots, map(unlabelled, rule.columns), strict=True))
        read_before: set[int] = set()
        for earlier in self._stale_lists:
            edited = {slot for slot in slots if earlier.reads.get(slot) != reads[slot]}
            olds, lost = self._as_read_before(earlier, rule, page, len(rows), prepared)
            read_before.update(olds)
            for at, record, cells in self._matches(earlier, left, olds, edited):
                row = left.pop(at)
                values = {s: row[s] for s in slots if s in edited or s >= len(cells)}
                done[record] = self._log(record, cells, values)
                query = "DELETE FROM _stale_records WHERE record = ? AND NOT is_detail"
                self._store.db.execute(query, (record,))
            for old in lost:
                self._retire(self._find(earlier, old))
        self._settle(shape, done)
        return [rows[at] for at in left if at not in read_before]

    def derive(self, old: Rule, new: Rule, edit: int, shape: Shape) -> None:
        """Fill the columns that stored cells already hold, such as a lifted field's."""
        earlier = self._earlier(edit)
        slots = columns.slots(
            self._store, self.source.collection, self.source.id, shape.names, shape.drifting
        )
        known = {unlabelled(each) for column in old.columns for each in column.parts or [column]}
        derived = [
            (slot, column)
            for slot, column in zip(slots, new.columns, strict=True)
            if earlier.reads.get(slot) != unlabelled(column)
            and known.issuperset(map(unlabelled, column.parts or [column]))
        ]
        for record, cells in self._records() if derived else ():
            values = _leaves(
                old, [cells[s] if s is not None and s < len(cells) else "" for s in earlier.slots]
            )
            self._log(record, cells, {slot: _written(column, values) for slot, column in derived})
        if derived:
            imports.forget_identity(self._store, self.source.id)

    def restore(self, first: int, last: int) -> None:
        """Take back what the edits from `first` to before `last` corrected."""
        db = self._store.db
        query = (
            "SELECT c.id FROM _corrections c JOIN _edits e ON e.id = edit"
            " WHERE source = ? AND edit >= ? AND edit < ? ORDER BY c.id DESC"
        )
        for number in db.execute(query, (self.source.id, first, last)).fetchall():
            record, changes, text = db.execute(
                "SELECT record, c.cells, r.cells FROM _corrections c"
                " JOIN _records r ON r.id = record WHERE c.id = ?",
                number,
            ).fetchone()
            cells = decode_cells(text)
            # A cell that the site has changed since is left for the next reading.
            undone = {slot: old for slot, old, new in json.decode(changes) if cells[slot] == new}
            self._log(record, cells, undone)
        imports.forget_identity(self._store, self.source.id)

    def edited_details(self, record: int, names: Collection[str]) -> set[str]:
        """Return those of a record's detail fields that an edit has made out of date."""
        query = "SELECT edit FROM _stale_records WHERE record = ? AND is_detail"
        if not (
            found := self._stale_details and self._store.db.execute(query, (record,)).fetchone()
        ):
            return set()
        return {n for n in names if n.removesuffix(" (detail)") in self._stale_details[found[0]]}

    def correct_details(self, record: int, fields: Mapping[str, str]) -> None:
        """Set the fields that `edited_details` named."""
        source, db = self.source, self._store.db
        slots = columns.slots(self._store, source.collection, source.id, list(fields))
        (text,) = db.execute("SELECT cells FROM _records WHERE id = ?", (record,)).fetchone()
        self._log(
            record, decode_cells(text), values := dict(zip(slots, fields.values(), strict=True))
        )
        self._differences.correct(record, values)
        db.execute("DELETE FROM _stale_records WHERE record = ? AND is_detail", (record,))

    def _log_event(
        self, record: int, kind: str, at: float, old: str | None = None, new: str | None = None
    ) -> None:
        # A record that an edit left out went without a word, and so it comes back.
        last = "SELECT kind FROM _history WHERE record = ? AND kind != 'changed' ORDER BY id DESC"
        if kind != "back" or self._store.db.execute(last, (record,)).fetchone() not in (
            None,
            ("back",),
        ):
            super()._log_event(record, kind, at, old, new)

    @cached_property
    def _stale_lists(self) -> list[_Earlier]:
        return self._with_stale(is_detail=False)

    @cached_property
    def _stale_details(self) -> dict[int, set[str]]:
        """For each edit that left detail pages to be read again, the fields that now differ."""
        found = self._with_stale(is_detail=True)
        now = rules.current(self._store, self.source.id) if found else None
        readings = detail_readings(now.rule) if now else set()
        return {
            each.edit: {name for name, _ in readings ^ detail_readings(each.rule)} for each in found
        }

    @cached_property
    def _last_edit(self) -> int:
        query = "SELECT max(id) FROM _edits WHERE source = ?"
        return int(self._store.db.execute(query, (self.source.id,)).fetchone()[0])

    def _advance(self, old: int, new: int) -> None:
        if self.is_rereading:
            query = "UPDATE _edits SET state = ? WHERE source = ? AND state = ?"
            self._store.db.execute(query, (new, self.source.id, old))
            del self.is_rereading

    def _with_stale(self, *, is_detail: bool) -> list[_Earlier]:
        query = (
            "SELECT id FROM _edits e WHERE source = ? AND EXISTS"
            " (SELECT 1 FROM _stale_records WHERE edit = e.id AND is_detail = ?) ORDER BY id DESC"
        )
        found = self._store.db.execute(query, (self.source.id, is_detail)).fetchall()
        return [self._earlier(edit) for (edit,) in found]

    def _earlier(self, edit: int) -> _Earlier:
        query = "SELECT version, fields FROM _edits WHERE id = ?"
        version, fields = self._store.db.execute(query, (edit,)).fetchone()
        rule = rules.versions(self._store, self.source.id)[version - 1].rule
        return _Earlier(edit, rule, decode_cells(fields))

    def _as_read_before(
        self,
        earlier: _Earlier,
        rule: Rule,
        page: Page | None,
        count: int,
        prepared: Callable[[list[Row]], list[Row]],
    ) -> tuple[dict[int, dict[int, str]], list[dict[int, str]]]:
        """Return the page's rows as an earlier rule reads them, and those that only it reads."""
        compared = compare(earlier.rule, rule, page) if page else None
        if not compared or len(compared.rows) != count:
            return {}, []
        paired = {at: row for at, row in enumerate(compared.earlier) if row}
        olds = [*paired.values(), *compared.lost]
        cells = [*map(earlier.arranged, link_noise.without_tracking(olds and prepared(olds)))]
        return dict(zip(paired, cells, strict=False)), cells[len(paired) :]

    def _matches(
        self,
        earlier: _Earlier,
        rows: dict[int, dict[int, str]],
        olds: dict[int, dict[int, str]],
        edited: set[int],
    ) -> Iterator[tuple[int, int, Row]]:
        """Yield rows' places with their stale records' ids and cells. Each is corrected in turn."""
        count = len(rows)
        for at in list(rows):
            found = self._find(earlier, olds[at]) if at in olds else None
            if found := found or self._find(earlier, rows[at]):
                yield at, *found
        # A key that finds others of the page's records would have found this row's too.
        has_key = len(earlier.identity) == 1 and (
            len(rows) < count or edited.isdisjoint(earlier.identity)
        )
        for at in list(rows) if self.is_rereading and not has_key else ():
            as_before = olds.get(at)
            found = self._find_alike(earlier, as_before, ()) if as_before else None
            if found := found or self._find_alike(earlier, rows[at], edited):
                yield at, *found

    def _find(self, earlier: _Earlier, row: dict[int, str]) -> tuple[int, Row] | None:
        if not any(row.get(slot) for slot in earlier.identity):
            return None
        found = self._stale("s.key = ?", earlier.edit, self._key(earlier, row))
        return max(found, key=lambda one: len(row.items() & enumerate(one[1])), default=None)

    def _find_alike(
        self, earlier: _Earlier, row: dict[int, str], edited: Collection[int]
    ) -> tuple[int, Row] | None:
        """Find a record with no key to go by. An edited cell counts only where it agrees."""
        if earlier.agreement is None:
            stale = self._stale(f"1 ORDER BY pass DESC LIMIT {_MOST_INDEXED}", earlier.edit)
            earlier.agreement = Agreement(stale, sorted(earlier.reads))
        index, cells = earlier.agreement, [row.get(at, "") for at in range(max(earlier.reads) + 1)]
        scored = []
        among = "record IN (SELECT value FROM json_each(?))"
        for record, old in self._stale(
            among, earlier.edit, json_array(index.candidates(cells, ()))
        ):
            skipped = [
                s for s, was in enumerate(old) if s not in row or (s in edited and was != row[s])
            ]
            scored.append((index.score(old, cells, skipped), record, old))
        score, record, old = max(scored, default=(0, 0, []))
        return (record, old) if score > 0 else None

    def _stale(self, condition: str, *values: object) -> list[tuple[int, Row]]:
        rows = self._store.db.execute(
            "SELECT record, cells FROM _stale_records s JOIN _records r ON r.id = record"
            f" WHERE edit = ? AND NOT is_detail AND {condition}",
            values,
        )
        return [(record, decode_cells(cells)) for record, cells in rows]

    def _key(self, earlier: _Earlier, row: dict[int, str]) -> int:
        cells = self._matcher.compared([row.get(slot, "") for slot in earlier.identity])
        return xxh3_64_intdigest("\x1f".join(cells).encode()) >> 1

    def _settle(self, shape: Shape, records: dict[int, Row]) -> None:
        """Give corrected records the keys of their cells."""
        rows = [list(self._matcher.layout.shown(cells)) for cells in records.values()]
        keys = zip(self._matcher.look_up(shape, rows).keys, records, strict=True)
        self._store.db.executemany("UPDATE _records SET key = ? WHERE id = ?", keys)

    def _log(self, record: int, cells: Row, values: dict[int, str]) -> Row:
        """Rewrite some of a record's cells in a way that can be undone, and return them all."""
        cells = cells + [""] * (max(values, default=-1) + 1 - len(cells))
        if changes := [
            (slot, cells[slot], new) for slot, new in values.items() if cells[slot] != new
        ]:
            cells = [values.get(slot, cell) for slot, cell in enumerate(cells)]
            self._rewrite(record, cells)
            self._store.db.execute(
                "UPDATE _edits SET corrected = corrected + 1 WHERE id = ?1 AND NOT EXISTS"
                " (SELECT 1 FROM _corrections WHERE edit = ?1 AND record = ?2)",
                (self._last_edit, record),
            )
            query = "INSERT INTO _corrections (edit, record, cells) VALUES (?, ?, ?)"
            self._store.db.execute(query, (self._last_edit, record, to_json(changes)))
        return cells

    def _retire(self, found: tuple[int, Row] | None) -> None:
        """What the rule no longer takes for a record has not left the site, so it is no news."""
        query = """UPDATE _records SET gone_at = last_seen, missing_at = NULL
            WHERE id = ? AND gone_at IS NULL"""
        if found and self._store.db.execute(query, found[:1]).rowcount:
            changelog.note(self._store, self.source.collection, "edited", found[:1])

    def _records(self) -> Iterator[tuple[int, Row]]:
        query = "SELECT id, cells FROM _records WHERE +source = ? AND id > ? ORDER BY id LIMIT ?"
        after = 0
        while rows := self._store.db.execute(query, (self.source.id, after, _CHUNK)).fetchall():
            yield from ((record, decode_cells(cells)) for record, cells in rows)
            after = rows[-1][0]


def _leaves(rule: Rule, row: Row) -> dict[Column, str]:
    """Return a row's values by what reads them, with the gathered ones apart."""
    values: dict[Column, str] = {}
    for column, cell in zip(rule.columns, row, strict=True):
        cells = scatter(column, cell) if column.parts else [cell]
        values.update(zip(map(unlabelled, column.parts or [column]), cells, strict=True))
    return values


def _written(column: Column, values: dict[Column, str]) -> str:
    if column.parts:
        return gather(column, [values[unlabelled(part)] for part in column.parts])
    return values[unlabelled(column)]
