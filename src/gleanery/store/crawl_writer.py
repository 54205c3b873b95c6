"""Storing the rows of pages, in the records that `RowMatcher` finds for them.

A row takes the record that fits it best so far. If a better row turns up later in the pass, that
one takes the record over, and the first becomes a new record. So no record is ever deleted.
"""

from __future__ import annotations

import time
from collections import Counter
from collections.abc import Callable, Mapping, Sequence

from gleanery.messages import Message
from gleanery.store import catalog, columns, tasks
from gleanery.store.database import Store
from gleanery.store.differences import Differences
from gleanery.store.identity import Row, Shape
from gleanery.store.records import decode_cells, last_id
from gleanery.store.row_matching import Held, RowMatcher
from gleanery.store.writer import Stored, Tally, Writer


class CrawlWriter(Writer):
    def __init__(
        self,
        store: Store,
        source: catalog.Source,
        tell: Callable[[Message], None] = lambda _: None,
        *,
        finds_edits: bool = True,
    ) -> None:
        """`tell` is told of each guess. Without `finds_edits`, an edited keyless row is new."""
        super().__init__(store, source)
        self._differences = Differences(store, source, tell)
        self._matcher = RowMatcher(store, source, self._differences, finds_edits=finds_edits)
        self._width = 0
        """How many cells the widest row so far has had."""

    def begin_pass(self) -> None:
        self.review()  # A killed run had no chance to.
        self._differences.begin_pass()
        self._matcher.begin_pass()
        super().begin_pass()

    def end_pass(self, *, complete: bool) -> Tally:
        tally = self.review()
        self._differences.clear()
        self._pad_records()
        tally.add(super().end_pass(complete=complete))
        return tally

    def _pad_records(self) -> None:
        """Store that this pass's rows had nothing in newer fields: a later value is news."""
        short = self._store.db.execute(
            "SELECT id, cells FROM _records"
            " WHERE source = ? AND pass = ? AND json_array_length(cells) < ?",
            (self.source.id, self.source.pass_number, self._width),
        ).fetchall()
        for record, text in short:
            cells = decode_cells(text)
            self._rewrite(record, cells + [""] * (self._width - len(cells)))

    def review(self) -> Tally:
        """Make news of the differences that are real. Their rows were counted as unchanged."""
        changed = 0
        for record, at, old, new, was_news in self._differences.news():
            if was_news:  # Its detail page was read in a later run than its row.
                self._forget_change(record)
            self._log_change(record, at, old, new)
            changed += not was_news
        return Tally(changed=changed, unchanged=-changed)

    def add(
        self,
        shape: Shape,
        rows: Sequence[Row],
        url: str = "",
        at: float | None = None,
        read_at: float | None = None,
        *,
        overlaps: bool = True,
    ) -> Stored:
        """Store the rows of one page. Ages in them count back from `read_at`, or else `at`.

        A page that `overlaps` may show any row of another, as in a second sort order. Otherwise
        it follows on from the pages before, and only repeats what is pinned or has shifted.
        """
        at = time.time() if at is None else at
        matcher, read = self._matcher, read_at or at
        page = matcher.look_up(shape, rows)
        self._width = max(self._width, len(page.rows[0]) if rows else 0)
        rest = matcher.match_exactly(page)
        if (reposted := matcher.reposted(page)) is not None:
            self._part_reposts(reposted, url, at)
            stored = self.add(shape, rows, url, at, read_at, overlaps=overlaps)
            stored.add(Tally(new=len(reposted), unchanged=-len(reposted)))
            return stored
        if matcher.learn_link_noise(page, rest):
            return self.add(shape, rows, url, at, read_at, overlaps=overlaps)
        stored = Stored(ids=page.ids, first_new=last_id(self._store) + 1)
        if overlaps:
            rest = page.repeat(page.seen_before, rest)
        if page.by_key:
            rest = matcher.match_repeats(page, rest)
        if rest and (page.by_key or self._differences.has_earlier_records):
            for score, index, held in matcher.match_edits(page, rest):
                if held.is_seen:
                    self._displace(held, url, at)
                    stored.new += 1
                else:
                    page.seen.append(held.id)
                cells = matcher.layout.over(held.before, page.rows[index])
                self._rewrite(held.id, cells, read, page.keys[index])
                if self._differences.add(
                    held.id, held.before, cells, at, at - held.last_seen, score
                ):
                    stored.changed_ids.append(held.id)
            rest = [index for index in rest if not page.ids[index]]
        new = self._insert(
            [page.keys[i] for i in rest], [page.rows[i] for i in rest], url, at, read
        )
        for index, record in zip(rest, new, strict=True):
            page.ids[index] = record
        for index, first in page.first_of.items():
            page.ids[index] = page.ids[first]
            page.repeated.append(page.ids[first])
        stored.new += len(rest)
        self._count(page.seen, page.repeated, url, at, stored)
        return stored

    def count_unseen(self, shape: Shape, rows: Sequence[Row]) -> int:
        """Count the rows that this pass has not met, without storing them."""
        page = self._matcher.look_up(shape, rows)
        return sum(not any(held.is_seen for held in page.by_key.get(key, ())) for key in page.keys)

    def see_again(self, ids: Sequence[int], url: str, at: float) -> Stored:
        """Count as seen the records of a page that the server says has not changed."""
        stored = Stored(ids=list(ids), first_new=last_id(self._store) + 1)
        seen = [held.id for held in self._matcher.held("id", ids) if not held.is_seen]
        self._count(seen, list((Counter(ids) - Counter(seen)).elements()), url, at, stored)
        return stored

    def discount(self, ids: Sequence[int]) -> None:
        """Take back the count of repeated rows that were one page served twice."""
        query = "UPDATE _records SET copies = max(1, copies - 1) WHERE id = ?"
        self._store.db.executemany(query, [(record,) for record in ids])

    def correct(self, record: int, fields: Mapping[str, str]) -> None:
        """Set fields that were read wrongly, or not at all. That is no change of the record."""
        if fields:
            self.amend(record, fields, is_change=False)
            slots = columns.slots(self._store, self.source.collection, self.source.id, [*fields])
            self._differences.correct(record, dict(zip(slots, fields.values(), strict=True)))

    def _amended(self, record: int, old: Row, new: Row) -> None:
        self._differences.amend(record, old, new)

    def _part_reposts(self, reposted: list[Held], url: str, at: float) -> None:
        """Give reposts records of their own, and put back those that they had taken."""
        for held in reposted:
            self._displace(held, url, at)
            self._rewrite(held.id, held.before)
        self._store.db.executemany(
            "UPDATE _records SET pass = pass - 1 WHERE id = ?", [(held.id,) for held in reposted]
        )
        self._differences.forget_link_noise([held.id for held in reposted])

    def _displace(self, held: Held, url: str, at: float) -> None:
        """Make a new record of the row that had taken this one."""
        db = self._store.db
        (record,) = self._insert([held.key], [held.cells], url, held.last_seen, held.last_seen)
        db.execute(
            "UPDATE _records SET (copies, url) = (SELECT copies, url FROM _records WHERE id = ?)"
            " WHERE id = ?",
            (held.id, record),
        )
        self._mark_seen([held.id], url, at)
        self._forget_change(held.id)
        # An earlier page's memo names this record where it should name the new one.
        tasks.forget_validators(self._store, self.source.id)

    def _forget_change(self, record: int) -> None:
        db, events = self._store.db, "FROM _history WHERE record = ?1 AND kind = 'changed'"
        db.execute(f"DELETE {events} AND pass = ?2", (record, self.source.pass_number))
        query = f"UPDATE _records SET changed_at = (SELECT max(at) {events}) WHERE id = ?1"
        db.execute(query, (record,))

    def _count(
        self, seen: list[int], repeated: list[int], url: str, at: float, stored: Stored
    ) -> None:
        if seen:
            self._mark_seen(seen, url, at)
        if repeated:
            query = "UPDATE _records SET copies = copies + 1 WHERE id = ?"
            self._store.db.executemany(query, [(record,) for record in repeated])
        stored.unchanged, stored.repeats = len(seen), len(repeated)
