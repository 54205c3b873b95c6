"""Storing the rows of pages, and finding each row's record from the pass before.

A row takes the record that fits it best so far. If a better row turns up later in the pass, that
one takes the record over, and the first becomes a new record. So no record is ever deleted.
"""

from __future__ import annotations

import time
from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from itertools import islice
from math import inf

from msgspec import Struct

from gleanery.messages import Message
from gleanery.news import link_noise
from gleanery.news.agreement import Agreement
from gleanery.news.cells import split
from gleanery.news.expiry import has_expired
from gleanery.pages.urls import is_url, may_have_tracking
from gleanery.store import catalog, tasks
from gleanery.store.database import Store
from gleanery.store.differences import Differences
from gleanery.store.identity import Row, Shape, SlotLayout
from gleanery.store.records import decode_cells, last_id
from gleanery.store.writer import Stored, Tally, Writer, to_json
from gleanery.values.dates import without_ages
from gleanery.values.headings import hints_at

# So many records are held in memory, to match rows that have no key. To learn what is noise in
# the links of rows that have one, those near the page being read are enough.
_MOST_INDEXED, _MOST_INDEXED_WITH_KEY = 50_000, 3_000
_EARLIER_LINKS = 200
_MOST_RIVALS = 20
# Above any score of agreement.
_SAME_KEY = 1e6


class _Held(Struct, gc=False):
    id: int
    key: int
    cells: Row
    is_seen: bool
    """A row of this pass has it."""
    is_gone: bool
    last_seen: float
    before: Row
    """Its cells before this pass."""
    claim: float
    """How well the row that has it fits: 0 if none has, and infinite if it is exactly that row."""


class _Page(Struct):
    rows: Sequence[Row]
    keys: list[int]
    url: str
    at: float
    read_at: float
    stored: Stored
    by_key: dict[int, list[_Held]]
    seen: list[int] = []
    repeated: list[int] = []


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
        self._finds_edits = finds_edits
        self._layout: SlotLayout
        self._keyed_for: object = None
        self._agreement: Agreement | None = None
        self._exact: set[int] = set()

    def begin_pass(self) -> None:
        self.review()  # A killed run had no chance to.
        self._differences.begin_pass()
        self._agreement, self._exact = None, set()
        super().begin_pass()

    def end_pass(self, *, complete: bool) -> Tally:
        tally = self.review()
        self._differences.clear()
        tally.add(super().end_pass(complete=complete))
        return tally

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
    ) -> Stored:
        """Store the rows of one page. Ages in them count back from `read_at`, or else `at`."""
        at = time.time() if at is None else at
        self._adopt(shape)
        text = "".join(map("".join, rows))
        if has_tracking := "://" in text and may_have_tracking(text):
            rows = link_noise.without_tracking(rows)
        rows = self._layout.arrange(rows)
        is_plain = not (has_tracking or self._differences.link_noise) and without_ages(text) == text
        keys = self._layout.keys(rows if is_plain else list(map(self._compared, rows)))
        stored = Stored(ids=[0] * len(rows), first_new=last_id(self._store) + 1)
        page = _Page(rows, keys, url, at, read_at or at, stored, defaultdict(list))
        for held in self._held("key", keys):
            page.by_key[held.key].append(held)
        rest, first_of = self._match_exactly(page)
        if (reposts := self._find_reposts(page)) is not None or self._learn_link_noise(page, rest):
            rows = [[row[slot] for slot in self._layout.slots] for row in rows]
            stored = self.add(shape, rows, url, at, read_at)
            stored.add(Tally(new=reposts or 0, unchanged=-(reposts or 0)))
            return stored
        if page.by_key:
            rest = self._match_repeats(page, rest)
        if rest and (page.by_key or self._differences.has_earlier_records):
            rest = self._match_loosely(page, rest)
        new = self._insert([keys[i] for i in rest], [rows[i] for i in rest], url, at, page.read_at)
        for index, record in zip(rest, new, strict=True):
            stored.ids[index] = record
        for index, first in first_of.items():
            stored.ids[index] = stored.ids[first]
            page.repeated.append(stored.ids[first])
        stored.new += len(rest)
        self._count(page.seen, page.repeated, url, page.at, stored)
        return stored

    def see_again(self, ids: Sequence[int], url: str, at: float) -> Stored:
        """Count as seen the records of a page that the server says has not changed."""
        stored = Stored(ids=list(ids), first_new=last_id(self._store) + 1)
        seen = [held.id for held in self._held("id", ids) if not held.is_seen]
        self._count(seen, list((Counter(ids) - Counter(seen)).elements()), url, at, stored)
        return stored

    def discount(self, ids: Sequence[int]) -> None:
        """Take back the count of repeated rows that were one page served twice."""
        query = "UPDATE _records SET copies = max(1, copies - 1) WHERE id = ?"
        self._store.db.executemany(query, [(record,) for record in ids])

    def has_expired(self, record: int, fields: Mapping[str, str], names: Collection[str]) -> bool:
        """Whether a detail page has lost most of what it said. `names` are the details' fields."""
        rows = self._store.db.execute(
            "SELECT name, json_extract(cells, '$[' || slot || ']') FROM _records r"
            " JOIN _fields f ON f.source = r.source WHERE id = ?",
            (record,),
        )
        return has_expired({name: text for name, text in rows if name in names and text}, fields)

    def _amended(self, record: int, old: Row, new: Row) -> None:
        self._differences.amend(record, old, new)

    def _adopt(self, shape: Shape) -> None:
        """Key the records as the shape and the evidence so far say."""
        evidence = self._differences
        if self._keyed_for == (shape, evidence.version):
            return
        self._keyed_for, self._agreement = (shape, evidence.version), None
        layout = self._layout = SlotLayout(self._store, self.source, shape)
        evidence.use(shape)
        self._guessed = set(layout.slots_of(shape.drifting))
        # A heading such as Points proves nothing, so the column counts until it is seen to rise.
        counters = layout.slots_of([name for name in shape.drifting if hints_at(name, "counter")])
        self._volatile = self._guessed.difference(counters) | evidence.volatile_slots()
        self._volatile.update(layout.slots_of(shape.ignored))
        self._has_key = shape.has_key and bool(layout.identity)
        if evidence.has_lost_key:
            self._has_key, layout.identity = False, []
        elif not self._has_key:
            layout.identity = sorted({*layout.identity, *counters} - self._volatile)
        method = f" and {sorted(evidence.link_noise)}" if evidence.link_noise else ""
        layout.key_by(method, self._compared, self._volatile)

    def _compared(self, row: Row) -> Row:
        noise = self._differences.link_noise
        return [link_noise.without(c, noise) if is_url(c) else without_ages(c) for c in row]

    def _held(self, column: str, values: Sequence[int]) -> Iterator[_Held]:
        rows = self._store.db.execute(
            "SELECT id, key, cells, pass = ?1, gone_at IS NOT NULL, last_seen, old, claim"
            " FROM _records r LEFT JOIN _differences ON record = id"
            f" WHERE {'+' * (column == 'id')}r.source = ?2"
            f" AND {column} IN (SELECT value FROM json_each(?3))",
            (self.source.pass_number, self.source.id, to_json(values)),
        ).fetchall()
        for record, key, text, is_seen, is_gone, last_seen, old, claim in rows:
            cells = decode_cells(text)
            before = decode_cells(old) if old else cells
            claim = (claim or inf) if is_seen else 0
            yield _Held(record, key, cells, is_seen, is_gone, last_seen, before, claim)

    def _match_exactly(self, page: _Page) -> tuple[list[int], dict[int, int]]:
        """Return the rows that equal no record, and the first of each row that comes again."""
        if not page.by_key and len(set(page.keys)) == len(page.keys):
            return list(range(len(page.rows))), {}
        shown = self._layout.shown
        records = (held for rivals in page.by_key.values() for held in rivals)
        equal = {shown(h.cells): h for h in sorted(records, key=lambda h: (h.is_seen, -h.is_gone))}
        first: dict[tuple[str, ...], int] = {}
        rest, first_of = [], {}
        for index, cells in enumerate(map(shown, page.rows)):
            if first.setdefault(cells, index) != index:
                first_of[index] = first[cells]
            elif held := equal.get(cells):
                (page.repeated if held.is_seen else page.seen).append(held.id)
                self._exact.update([held.id] * (not self._has_key))
                page.stored.ids[index] = held.id
            else:
                rest.append(index)
        return rest, first_of

    def _match_repeats(self, page: _Page, rest: list[int]) -> list[int]:
        """Find the rows that another page of this pass had, but for what changes by itself."""
        taken, found = set(page.stored.ids), {}
        free = self._volatile | self._guessed if self._has_key else self._volatile
        for index in rest:
            rivals = [
                held for held in page.by_key.get(page.keys[index], ()) if held.id not in taken
            ]
            if not all(held.is_seen for held in rivals):
                continue
            for held in rivals[:_MOST_RIVALS]:
                if held.claim < inf and not self._layout.differing(held.before, page.rows[index]):
                    break  # It is the record as it was, and the row that has it is another.
                old, new = self._compared(held.cells), self._compared(page.rows[index])
                if free.issuperset(self._layout.differing(old, new)):
                    found[index] = held.id
                    taken.add(held.id)
                    break
        if not self._has_key and 2 * (len(found) + len(page.repeated)) <= len(page.rows):
            # Shifted and pinned rows are at the top. Further down, it is a like line of a ledger.
            end = next((index for index in rest if index not in found), len(page.rows))
            found = {index: record for index, record in found.items() if index < end}
        for index, record in found.items():
            page.stored.ids[index] = record
            page.repeated.append(record)
        return [index for index in rest if index not in found]

    def _match_loosely(self, page: _Page, rest: list[int]) -> list[int]:
        """Give rows the records that they are edits of, and return the rows that are new."""
        taken = set(page.stored.ids)
        offers = sorted(self._offers(page, rest, taken), key=lambda o: (-o[0], o[1], o[2].id))
        for score, index, held in offers:
            if page.stored.ids[index] or held.id in taken:
                continue
            taken.add(held.id)
            page.stored.ids[index] = held.id
            if held.is_seen:
                self._displace(held, page)
            else:
                page.seen.append(held.id)
            cells = self._layout.over(held.before, page.rows[index])
            self._exact.update([held.id] * (score >= _SAME_KEY and not self._has_key))
            self._rewrite(held.id, cells, page.read_at, page.keys[index])
            elapsed = page.at - held.last_seen
            if self._differences.add(held.id, held.before, cells, page.at, elapsed, score):
                page.stored.changed_ids.append(held.id)
        return [index for index in rest if not page.stored.ids[index]]

    def _offers(
        self, page: _Page, rest: list[int], taken: set[int]
    ) -> Iterator[tuple[float, int, _Held]]:
        """Yield each record that a row fits better than any row of this pass has."""
        unsure, met = [], Counter[int]()
        for index in rest:
            rivals = page.by_key.get(page.keys[index], ())
            same_key = [held for held in rivals if held.claim < inf and held.id not in taken]
            # Of many like rows, the n-th is compared with the records around the n-th.
            start = max(0, min(met[page.keys[index]], len(same_key)) - _MOST_RIVALS // 2)
            met[page.keys[index]] += 1
            offers = list(self._fitting(same_key[start : start + _MOST_RIVALS], page, index))
            yield from offers
            if not self._is_keyed(page.rows[index]) and all(o[0] < _SAME_KEY for o in offers):
                unsure.append(index)
        if unsure and self._differences.has_earlier_records:
            similar = {i: self._candidates(page.rows[i]) for i in unsure}
            by_id = {held.id: held for held in self._held("id", [*set().union(*similar.values())])}
            for index, records in similar.items():
                yield from self._fitting([by_id[record] for record in records], page, index)

    def _fitting(
        self, records: list[_Held], page: _Page, index: int
    ) -> Iterator[tuple[float, int, _Held]]:
        for held in records:
            if held.claim < inf and (score := self._fit(held, page, index)) > held.claim:
                yield score, index, held

    def _is_keyed(self, row: Row) -> bool:
        return self._has_key and any(row[slot] for slot in self._layout.identity)

    def _fit(self, held: _Held, page: _Page, index: int) -> float:
        row, old = page.rows[index], held.before
        differing = self._layout.differing(old, row)
        share = 1 - (len(differing) + held.is_gone / 2) / (len(row) + 1)
        if self._is_keyed(row):
            return _SAME_KEY + share
        plain = (self._compared([cells[slot] for slot in differing]) for cells in (old, row))
        unexplained = [slot for slot, a, b in zip(differing, *plain, strict=True) if a != b]
        if all(s in self._volatile and split(old[s])[0] == split(row[s])[0] for s in unexplained):
            return _SAME_KEY + share
        if not (self._finds_edits or self._guessed.issuperset(unexplained)):
            return 0
        links = [slot for slot in differing if slot not in unexplained and is_url(row[slot])]
        # Links that are equal but for their noise agree, unless nothing else is left of them.
        row = [old[slot] if slot in links else cell for slot, cell in enumerate(row)]
        score = self._index().score(old, row, links if self._differences.has_lost_key else ())
        return max(score, share / _SAME_KEY) if held.key == page.keys[index] else score

    def _candidates(self, row: Row, but: Collection[int] = ()) -> set[int]:
        """What drifts would lead to the record that had this value in the pass before."""
        steady = ["" if s in self._volatile or s in but else cell for s, cell in enumerate(row)]
        return self._index().candidates(steady, self._exact)

    def _index(self) -> Agreement:
        if self._agreement is None:
            rows = self._store.db.execute(
                "SELECT id, coalesce(old, cells) FROM _records r"
                " LEFT JOIN _differences ON record = id"
                " WHERE r.source = ? AND id < ? AND gone_at IS NULL"
                " ORDER BY pass = ?, pass DESC, id LIMIT ?",
                (
                    self.source.id,
                    self._differences.first_new,
                    self.source.pass_number,
                    _MOST_INDEXED_WITH_KEY if self._has_key else _MOST_INDEXED,
                ),
            )
            records = ((record, decode_cells(cells)) for record, cells in rows)
            self._agreement = Agreement(records, self._layout.slots)
        return self._agreement

    def _learn_link_noise(self, page: _Page, rest: list[int]) -> bool:
        """Compare the links of rows that are otherwise known. Return whether any is noise."""
        rows, evidence = page.rows, self._differences
        if len(rows) < 2 or not rest or not evidence.has_earlier_records:
            return False
        slots = [s for s in self._layout.slots if any(is_url(rows[index][s]) for index in rest)]
        if not slots:
            return False
        pairs = [(old, rows[i]) for i in rest if (old := self._same_but_links(page, i, slots))]
        for slot in slots if pairs else ():
            changed = [
                (old[slot], row[slot])
                for old, row in pairs
                if slot in self._layout.differing(old, row)
                and is_url(old[slot])
                and is_url(row[slot])
            ]
            if not changed:
                continue
            shown = [row[slot] for row in rows if is_url(row[slot])]
            stored = (cells[slot] for cells in self._index().cells.values() if slot < len(cells))
            earlier = list(islice(filter(is_url, stored), _EARLIER_LINKS))
            known, all_missed = evidence.link_noise, not self._kept_links(page, slot)
            if noise := link_noise.learn(changed, shown, earlier, known, all_missed=all_missed):
                in_key = slot in self._layout.identity
                still_tells = link_noise.tell_rows_apart(shown, earlier, known | noise, known)
                evidence.add_link_noise(
                    noise, loses_key=in_key and not still_tells, is_doubtful=in_key and all_missed
                )
                return True
        return False

    def _kept_links(self, page: _Page, slot: int) -> int:
        """Count the page's rows whose link is just as an earlier pass saw it."""
        earlier = {
            held.before[slot]
            for rivals in page.by_key.values()
            for held in rivals
            if held.id < self._differences.first_new and slot < len(held.before)
        }
        return sum(row[slot] in earlier for row in page.rows)

    def _find_reposts(self, page: _Page) -> int | None:
        """A page full of reposts makes their ids look like noise, until a page of lasting links.

        If this is that page, give the reposts records of their own, and return how many.
        """
        slots = self._layout.slots_of(self._layout.shape.identity)
        if not self._differences.doubts_noise or all(
            2 * self._kept_links(page, slot) <= len(page.rows) for slot in slots
        ):
            return None
        claimed = self._held("id", self._differences.claimed())
        reposted = [h for h in claimed if any(h.before[s] != h.cells[s] for s in slots)]
        for held in reposted:
            self._displace(held, page)
            self._rewrite(held.id, held.before)
        self._store.db.executemany(
            "UPDATE _records SET pass = pass - 1 WHERE id = ?", [(held.id,) for held in reposted]
        )
        self._differences.forget_link_noise([held.id for held in reposted])
        return len(reposted)

    def _same_but_links(self, page: _Page, index: int, links: list[int]) -> Row | None:
        row = page.rows[index]
        if rivals := page.by_key.get(page.keys[index]):
            old = rivals[0].before
            if not set(links).intersection(self._layout.differing(old, row)):
                return None
            return None if self._differences.seem_news(old, row, unless=links) else old
        agreement, found = self._index(), self._candidates(row, links)
        scores = [(agreement.score(agreement.cells[one], row, links), one) for one in found]
        score, best = max(scores, default=(0, 0))
        return list(agreement.cells[best]) if score > 0 else None

    def _displace(self, held: _Held, page: _Page) -> None:
        """Make a new record of the row that had taken this one."""
        db = self._store.db
        (record,) = self._insert([held.key], [held.cells], page.url, held.last_seen, held.last_seen)
        db.execute(
            "UPDATE _records SET (copies, url) = (SELECT copies, url FROM _records WHERE id = ?)"
            " WHERE id = ?",
            (held.id, record),
        )
        self._mark_seen([held.id], page.url, page.at)
        self._forget_change(held.id)
        page.stored.new += 1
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
