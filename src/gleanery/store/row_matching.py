"""Finding each crawled row's record from the pass before. `CrawlWriter` stores what is found."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Sequence
from itertools import islice
from math import inf

from msgspec import Struct

from gleanery.news import link_noise
from gleanery.news.agreement import Agreement
from gleanery.news.cells import split
from gleanery.pages.urls import is_url, may_have_tracking
from gleanery.store.catalog import Source
from gleanery.store.database import Store
from gleanery.store.differences import Differences
from gleanery.store.identity import Row, Shape, SlotLayout
from gleanery.store.records import decode_cells
from gleanery.store.writer import to_json
from gleanery.values.dates import without_ages
from gleanery.values.headings import hints_at

# So many records are held in memory, to match rows that have no key. To learn what is noise in
# the links of rows that have one, those near the page being read are enough.
_MOST_INDEXED, _MOST_INDEXED_WITH_KEY = 50_000, 3_000
_EARLIER_LINKS = 200
_MOST_RIVALS = 20
# The link, the cell that its slug is made from, and one more.
_MOST_EDITED = 3
# Above any score of agreement.
_SAME_KEY = 1e6


class Held(Struct, gc=False):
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


class PageMatch(Struct):
    """One page's rows, with each cell in its slot, and the records found for them so far."""

    rows: Sequence[Row]
    keys: list[int]
    by_key: dict[int, list[Held]]
    ids: list[int]
    """The record of each row, or 0."""
    seen: list[int] = []
    """The records that this pass meets for the first time."""
    repeated: list[int] = []
    first_of: dict[int, int] = {}
    """For a row that the page shows again, where it shows it first."""
    seen_before: dict[int, int] = {}
    """For a row with no key, an equal record that another page of this pass had."""

    def repeat(self, found: dict[int, int], rest: list[int]) -> list[int]:
        """Count rows as repeats of these records, and return what is left of `rest`."""
        for index, record in found.items():
            self.ids[index] = record
            self.repeated.append(record)
        return [index for index in rest if index not in found]


class RowMatcher:
    def __init__(
        self, store: Store, source: Source, differences: Differences, *, finds_edits: bool
    ) -> None:
        self._store, self._source, self._differences = store, source, differences
        self._finds_edits = finds_edits
        self.layout: SlotLayout
        self._keyed_for: object = None
        self._agreement: Agreement | None = None
        self._exact: set[int] = set()

    def begin_pass(self) -> None:
        self._agreement, self._exact = None, set()

    def look_up(self, shape: Shape, rows: Sequence[Row]) -> PageMatch:
        """Return a page's rows beside the records that share their keys."""
        self._adopt(shape)
        text = "".join(map("".join, rows))
        if has_tracking := "://" in text and may_have_tracking(text):
            rows = link_noise.without_tracking(rows)
        rows = self.layout.arrange(rows)
        is_plain = not (has_tracking or self._differences.link_noise) and without_ages(text) == text
        keys = self.layout.keys(rows if is_plain else list(map(self.compared, rows)))
        page = PageMatch(rows, keys, defaultdict(list), [0] * len(rows))
        for held in self.held("key", keys):
            page.by_key[held.key].append(held)
        return page

    def held(self, column: str, values: Sequence[int]) -> Iterator[Held]:
        rows = self._store.db.execute(
            "SELECT id, key, cells, pass = ?1, gone_at IS NOT NULL, last_seen, old, claim"
            " FROM _records r LEFT JOIN _differences ON record = id"
            f" WHERE {'+' * (column == 'id')}r.source = ?2"
            f" AND {column} IN (SELECT value FROM json_each(?3))",
            (self._source.pass_number, self._source.id, to_json(values)),
        ).fetchall()
        for record, key, text, is_seen, is_gone, last_seen, old, claim in rows:
            cells = decode_cells(text)
            before = decode_cells(old) if old else cells
            claim = (claim or inf) if is_seen else 0
            yield Held(record, key, cells, is_seen, is_gone, last_seen, before, claim)

    def match_exactly(self, page: PageMatch) -> list[int]:
        """Give rows the records that they equal, and return the other rows."""
        if not page.by_key and len(set(page.keys)) == len(page.keys):
            return list(range(len(page.rows)))
        shown, equal = self.layout.shown, defaultdict(list)
        records = (held for rivals in page.by_key.values() for held in rivals)
        for held in sorted(records, key=lambda h: (h.is_seen, h.is_gone, h.id), reverse=True):
            equal[shown(held.cells)].append(held)
        half = len(page.rows) // 2
        # Some pages hold their list twice, for wide and for narrow screens.
        is_doubled = page.rows[:half] == page.rows[half:] and len(set(page.keys)) > 1
        first: dict[tuple[str, ...], int] = {}
        rest = []
        for index, cells in enumerate(map(shown, page.rows)):
            # Only a key shows that equal rows are one thing, and not two lines of a ledger.
            is_keyed = self._is_keyed(page.rows[index])
            if is_doubled and index >= half:
                page.first_of[index] = index - half
            elif is_keyed and first.setdefault(cells, index) != index:
                page.first_of[index] = first[cells]
            elif not equal[cells]:
                rest.append(index)
            elif (held := equal[cells].pop()).is_seen and not is_keyed:
                page.seen_before[index] = held.id
                rest.append(index)
            else:
                (page.repeated if held.is_seen else page.seen).append(held.id)
                self._exact.update([held.id] * (not self._has_key))
                page.ids[index] = held.id
        return rest

    def match_repeats(self, page: PageMatch, rest: list[int]) -> list[int]:
        """Find the rows that another page of this pass had, but for what changes by itself."""
        found = {index: page.seen_before[index] for index in rest if index in page.seen_before}
        taken = {*page.ids, *found.values()}
        free = self._volatile | self._guessed if self._has_key else self._volatile
        for index in rest:
            rivals = [
                held for held in page.by_key.get(page.keys[index], ()) if held.id not in taken
            ]
            if index in found or not all(held.is_seen for held in rivals):
                continue
            for held in rivals[:_MOST_RIVALS]:
                if held.claim < inf and not self.layout.differing(held.before, page.rows[index]):
                    break  # It is the record as it was, and the row that has it is another.
                old, new = self.compared(held.cells), self.compared(page.rows[index])
                if free.issuperset(self.layout.differing(old, new)):
                    found[index] = held.id
                    taken.add(held.id)
                    break
        if not self._has_key and 2 * (len(found) + len(page.repeated)) <= len(page.rows) - len(
            page.first_of
        ):
            # Shifted and pinned rows are at the top. Further down, it is a like line of a ledger.
            end = next((index for index in rest if index not in found), len(page.rows))
            found = {index: record for index, record in found.items() if index < end}
        return page.repeat(found, rest)

    def match_edits(self, page: PageMatch, rest: list[int]) -> Iterator[tuple[float, int, Held]]:
        """Give rows the records that they are edits of. Yield how well, the row and the record."""
        taken = set(page.ids)
        offers = sorted(self._offers(page, rest, taken), key=lambda o: (-o[0], o[1], o[2].id))
        for score, index, held in offers:
            if not (page.ids[index] or held.id in taken):
                taken.add(held.id)
                page.ids[index] = held.id
                self._exact.update([held.id] * (score >= _SAME_KEY and not self._has_key))
                yield score, index, held

    def learn_link_noise(self, page: PageMatch, rest: list[int]) -> bool:
        """Compare the links of rows that are otherwise known. Return whether any is noise."""
        rows, evidence = page.rows, self._differences
        if len(rows) < 2 or not rest or not evidence.has_earlier_records:
            return False
        slots = [s for s in self.layout.slots if any(is_url(rows[index][s]) for index in rest)]
        if not slots:
            return False
        pairs = [(old, rows[i]) for i in rest if (old := self._same_but_links(page, i, slots))]
        for slot in slots if pairs else ():
            changed = [
                (old[slot], row[slot])
                for old, row in pairs
                if slot in self.layout.differing(old, row)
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
                in_key = slot in self.layout.identity
                still_tells = link_noise.tell_rows_apart(shown, earlier, known | noise, known)
                evidence.add_link_noise(
                    noise, loses_key=in_key and not still_tells, is_doubtful=in_key and all_missed
                )
                return True
        return False

    def reposted(self, page: PageMatch) -> list[Held] | None:
        """A page full of reposts makes their ids look like noise, until a page of lasting links.

        If this is that page, return the records that reposts have taken.
        """
        slots = self.layout.slots_of(self.layout.shape.identity)
        if not self._differences.doubts_noise or all(
            2 * self._kept_links(page, slot) <= len(page.rows) for slot in slots
        ):
            return None
        claimed = self.held("id", self._differences.claimed())
        return [held for held in claimed if any(held.before[s] != held.cells[s] for s in slots)]

    def _adopt(self, shape: Shape) -> None:
        """Key the records as the shape and the evidence so far say."""
        evidence = self._differences
        if self._keyed_for == (shape, evidence.version):
            return
        self._keyed_for, self._agreement = (shape, evidence.version), None
        layout = self.layout = SlotLayout(self._store, self._source, shape)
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
        layout.key_by(method, self.compared, self._volatile)

    def compared(self, row: Row) -> Row:
        """Return a row without what is known to differ between two readings of it."""
        noise = self._differences.link_noise
        return [link_noise.without(c, noise) if is_url(c) else without_ages(c) for c in row]

    def _offers(
        self, page: PageMatch, rest: list[int], taken: set[int]
    ) -> Iterator[tuple[float, int, Held]]:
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
            elif not rivals and self._differences.has_earlier_records:
                yield from self._fitting(self._renamed(page.rows[index]), page, index)
        if unsure and self._differences.has_earlier_records:
            similar = {i: self._candidates(page.rows[i]) for i in unsure}
            by_id = {held.id: held for held in self.held("id", [*set().union(*similar.values())])}
            for index, records in similar.items():
                yield from self._fitting([by_id[record] for record in records], page, index)

    def _renamed(self, row: Row) -> list[Held]:
        """Find the record whose link has this row's id, in a slug that an edit has changed."""
        slot, *others = self.layout.identity
        if others or not is_url(row[slot]):
            return []
        stored = self._index().cells
        for record in self._candidates(row, [slot]):
            old = list(stored[record])
            differing = self.layout.differing(old, row)
            if (
                len(old) <= max(slot, *differing, 0)
                or len(differing) > _MOST_EDITED
                or not is_url(old[slot])
            ):
                continue
            edited = "\n".join(cells[at] for at in differing if at != slot for cells in (old, row))
            number = link_noise.id_beside_slug(old[slot], row[slot], edited)
            if number and sum(number in "".join(c[slot:][:1]) for c in stored.values()) == 1:
                return list(self.held("id", [record]))
        return []

    def _fitting(
        self, records: list[Held], page: PageMatch, index: int
    ) -> Iterator[tuple[float, int, Held]]:
        for held in records:
            if held.claim < inf and (score := self._fit(held, page, index)) > held.claim:
                yield score, index, held

    def _is_keyed(self, row: Row) -> bool:
        return self._has_key and any(row[slot] for slot in self.layout.identity)

    def _fit(self, held: Held, page: PageMatch, index: int) -> float:
        row, old = page.rows[index], held.before
        differing = self.layout.differing(old, row)
        share = 1 - (len(differing) + held.is_gone / 2) / (len(row) + 1)
        if self._is_keyed(row):
            return _SAME_KEY + share
        plain = (self.compared([cells[slot] for slot in differing]) for cells in (old, row))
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
                    self._source.id,
                    self._differences.first_new,
                    self._source.pass_number,
                    _MOST_INDEXED_WITH_KEY if self._has_key else _MOST_INDEXED,
                ),
            )
            records = ((record, decode_cells(cells)) for record, cells in rows)
            self._agreement = Agreement(records, self.layout.slots)
        return self._agreement

    def _kept_links(self, page: PageMatch, slot: int) -> int:
        """Count the page's rows whose link is just as an earlier pass saw it."""
        earlier = {
            held.before[slot]
            for rivals in page.by_key.values()
            for held in rivals
            if held.id < self._differences.first_new and slot < len(held.before)
        }
        return sum(row[slot] in earlier for row in page.rows)

    def _same_but_links(self, page: PageMatch, index: int, links: list[int]) -> Row | None:
        row = page.rows[index]
        if rivals := page.by_key.get(page.keys[index]):
            old = rivals[0].before
            if not set(links).intersection(self.layout.differing(old, row)):
                return None
            return None if self._differences.seem_news(old, row, unless=links) else old
        agreement, found = self._index(), self._candidates(row, links)
        scores = [(agreement.score(agreement.cells[one], row, links), one) for one in found]
        score, best = max(scores, default=(0, 0))
        return list(agreement.cells[best]) if score > 0 else None
