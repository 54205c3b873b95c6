"""Grouping stored records: hash those that changed, then regroup their blocks."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from itertools import chain, groupby
from operator import itemgetter
from typing import NamedTuple

from gleanery.columns.stored_facts import StoredRecords
from gleanery.duplicates import reposts
from gleanery.duplicates.blocking import connected, group_block
from gleanery.duplicates.conflicts import separate
from gleanery.duplicates.facts import FactReader
from gleanery.duplicates.roles import column_of
from gleanery.duplicates.screening import suspects
from gleanery.duplicates.signatures import Description, NormalisedRecord, SignatureReader
from gleanery.facts.reader import DomainReader
from gleanery.messages import Message
from gleanery.progress import Progress
from gleanery.store import catalog, changelog, columns, facts, groups, posting_keys, vocabulary
from gleanery.store.catalog import Collection
from gleanery.store.consumer import Consumer
from gleanery.store.database import Store
from gleanery.store.records import decode_cells
from gleanery.text.pipeline import Pipeline

# A commit rewrites much of the index of blocks whatever its size, so batches are large.
_RECORDS_PER_COMMIT = 20_000
_RECORDS_PER_READ = 500
_BLOCKS_PER_COMMIT = 2000
# Screening only puts work off until records change, which is not worth it for fewer than these.
_FEWEST_SCREENED = 5000
# Suspects may have to be read twice, and are saved in one commit.
_MOST_SUSPECTS = _RECORDS_PER_COMMIT


class _Layout(NamedTuple):
    """How one source's records are read."""

    reader: SignatureReader
    slots: list[int]
    source: str


class Grouper:
    """Reads a collection's records under its vocabulary and columns as they are now."""

    def __init__(self, store: Store, collection: Collection) -> None:
        self._store = store
        self._collection = collection.id
        self._are_pages = collection.kind == "pages"
        self._reader = FactReader(Pipeline(vocabulary.load(store)))
        self._chosen = groups.chosen_columns(store, collection.id)
        self._layouts: dict[int, _Layout] = {}
        is_derived = any(one.derived for one in facts.fact_columns(store, collection.id))
        self._domains = (
            facts.domains(store, collection.id) if is_derived and not self._chosen else {}
        )
        """Of the sources whose postings are also compared by their standard facts."""

    def catch_up(self, consumer: Consumer, progress: Progress, *, screen: bool = False) -> None:
        """Bring the groups up to date. Hold the consumer's lock.

        With `screen`, a first run may leave records that can have no duplicate without signatures.
        The next run makes them.
        """
        store, collection = self._store, self._collection
        if groups.is_screened(store, collection):
            with store.transaction():
                groups.mark_screened(store, collection, False)
                consumer.advance(0)
        elif screen and not consumer.cursor() and not groups.has_signatures(store, collection):
            self._screen(consumer, progress)
        if not groups.is_screened(store, collection):
            self._save_signatures(consumer, progress)
        self._regroup(progress)
        consumer.skip_own_entries()

    def normalised(self, ids: Sequence[int]) -> list[NormalisedRecord]:
        stated = {
            record: layout.reader.normalise(cells) for record, layout, cells, _ in self._rows(ids)
        }
        return [stated[record] for record in ids]

    def descriptions(self, ids: Sequence[int]) -> list[Description]:
        said = {
            record: layout.reader.describe(cells) for record, layout, cells, _ in self._rows(ids)
        }
        return [said[record] for record in ids]

    def _screen(self, consumer: Consumer, progress: Progress) -> None:
        """Save the signatures of suspects only, if that gives the same groups."""
        store, collection = self._store, self._collection
        ids: list[int] = []
        end = 0
        for batch in changelog.batches(store, collection, 0, consumer.changes, _RECORDS_PER_COMMIT):
            ids += batch.added + batch.touched
            end = batch.seq
        ids = sorted(set(ids))
        if len(ids) < _FEWEST_SCREENED or self._domains:
            return
        # The sections of one board are read alike, and so can be screened as one source.
        layouts = {tuple(one.reader.columns): one for one in self._read_layouts().values()}
        if len(layouts) != 1:
            return
        progress(Message("duplicates.comparing"), 0, len(ids))
        (layout,) = layouts.values()
        left = suspects(
            ids,
            layout.reader.known,
            lambda some: ((record, cells) for record, _, cells, _ in self._rows(some)),
        )
        if len(left) > min(_MOST_SUSPECTS, len(ids) // 2):
            return
        signatures = self._signatures(left)
        # Whether records of two shapes are compared depends on the size of their whole block.
        shapes = {(block, shape) for _, block, _, shape, _ in signatures}
        if len(shapes) == len(dict(shapes)):
            with store.transaction():
                groups.save_signatures(store, collection, signatures)
                groups.mark_screened(store, collection, True)
                consumer.advance(end)

    def _signatures(self, ids: Sequence[int]) -> list[tuple[int, int, int, int, int]]:
        return [
            (record, *layout.reader.signature(cells, read_at))
            for record, layout, cells, read_at in self._rows(ids)
        ]

    def _save_signatures(self, consumer: Consumer, progress: Progress) -> None:
        store, collection = self._store, self._collection
        cursor, changes = consumer.cursor(), consumer.changes
        done, total = 0, changelog.backlog(store, collection, cursor, changes)
        for batch in changelog.batches(store, collection, cursor, changes, _RECORDS_PER_COMMIT):
            progress(Message("duplicates.comparing"), done, total)
            self._layouts.clear()  # A running crawl may have added fields.
            signatures = self._signatures(batch.added + batch.touched)
            has_keys = self._domains or posting_keys.has_any(store, collection)
            keys = self._keys(batch.added + batch.touched) if has_keys else {}
            with store.transaction():
                groups.save_signatures(store, collection, signatures)
                posting_keys.save(store, collection, keys)
                consumer.advance(batch.seq)
            done += len(batch.added) + len(batch.touched)

    @cached_property
    def _stored(self) -> StoredRecords:
        return StoredRecords(self._store, self._collection)

    def _domain_reader(self, source: int) -> DomainReader | None:
        known = self._domains.get(source)
        return self._stored.readers.get(known.domain) if known else None

    def _keys(self, ids: Sequence[int]) -> dict[int, list[int]]:
        keys: dict[int, list[int]] = {}
        for record, source, values in facts.with_sources(self._store, self._collection, ids):
            reader = self._domain_reader(source)
            keys[record] = reposts.keys(reader.domain, values) if reader else []
        return keys

    def _posting(self, record: int) -> reposts.Posting | None:
        [stored] = self._stored.by_id([record])
        if not (reader := self._domain_reader(stored.source)):
            return None
        [(_, layout, cells, _)] = self._rows([record])
        place = {slot: at for at, slot in enumerate(layout.slots)}
        stated = {
            n: f._replace(cell=place.get(f.cell, -1)) for n, f in stored.facts(reader).items()
        }
        read = layout.reader.with_facts(cells, stated, layout.source, stored.read_at)
        return reposts.posting(read, reader, self._reader.tokeniser)

    def _with_neighbours(self, blocks: set[int], joined: set[int]) -> set[int]:
        """Add the blocks that a user's join or a posting's key reaches, and so on from those."""
        new = blocks
        while new:
            reached = posting_keys.blocks_beside(self._store, self._collection, new)
            new = (reached if new.isdisjoint(joined) else reached | joined) - blocks
            blocks = blocks | new
        return blocks

    def _regroup(self, progress: Progress) -> None:
        store, collection = self._store, self._collection
        decisions = groups.decisions(store, collection)
        joined_blocks = groups.blocks_with_joins(store, collection)
        done, total = 0, groups.count_dirty(store, collection)
        while blocks := set(groups.dirty_blocks(store, collection, _BLOCKS_PER_COMMIT)):
            progress(Message("duplicates.grouping"), done, total)
            done += len(blocks)
            blocks = self._with_neighbours(blocks, joined_blocks)
            manual_groups = defaultdict(list)
            if not blocks.isdisjoint(joined_blocks):
                for record, decision in decisions.items():
                    if decision.manual_group is not None:
                        manual_groups[decision.manual_group].append(record)
            split = {record for record, decision in decisions.items() if decision.split}
            found = [*self._groups_in(blocks, split), *manual_groups.values()]
            if manual_groups:
                found = connected(chain.from_iterable(found), found)
            old = groups.leaders_in(store, collection, blocks)
            groups.save_leaders(store, collection, blocks, old, self._leaders(found))

    def _groups_in(self, blocks: set[int], split: set[int]) -> Iterator[list[int]]:
        rows = groups.signatures_in(self._store, self._collection, blocks)
        agreeing: list[list[int]] = []
        for _, block in groupby(rows, itemgetter(0)):
            members = (row[1:] for row in block if row[1] not in split)
            agreeing += group_block(members, self.normalised, self._reader.pipeline)
        sharing = posting_keys.sharing(self._store, self._collection, blocks)
        kept = ([record for record in records if record not in split] for records in sharing)
        agreeing, joined = reposts.join_reposts(agreeing, kept, self._posting)
        constraints = {
            record: layout.reader.constraints(cells, layout.source, record in joined)
            for record, layout, cells, _ in self._rows(list(chain.from_iterable(agreeing)))
        }
        for group in agreeing:
            yield from separate((record, constraints[record]) for record in group)

    def _leaders(self, found: list[list[int]]) -> dict[int, int]:
        ranks = groups.ranks(self._store, chain.from_iterable(found))
        leaders: dict[int, int] = {}
        for group in found:
            if len(group) > 1:
                leaders |= dict.fromkeys(group, min(group, key=ranks.__getitem__))
        return leaders

    def _rows(self, ids: Sequence[int]) -> Iterable[tuple[int, _Layout, list[str], float]]:
        for start in range(0, len(ids), _RECORDS_PER_READ):
            some = ids[start : start + _RECORDS_PER_READ]
            for record, source, stored, read_at in groups.stored_cells(
                self._store, self._collection, some
            ):
                layout = self._layouts.get(source) or self._read_layouts()[source]
                cells = decode_cells(stored)
                # A record is shorter than its source's fields when those grew after it was read.
                width = len(cells)
                counted = [cells[at] if at < width else "" for at in layout.slots]
                yield record, layout, counted, read_at

    def _read_layouts(self) -> dict[int, _Layout]:
        labels = {c.id: c.name for c in columns.columns(self._store, self._collection, hidden=True)}
        chosen = labels.keys() & self._chosen
        fields = columns.fields(self._store, self._collection)
        if self._are_pages and not chosen:  # A page's keywords are only a digest of its text.
            fields = [field for field in fields if field.name != "keywords"]
        names = {one.id: one.address for one in catalog.sources(self._store, self._collection)}
        for source, own in groupby(fields, lambda field: field.source):
            counted = [f for f in own if f.column in chosen or not chosen]
            counted.sort(key=lambda field: field.column)
            roles = [
                column_of(str(f.column), f.name, labels.get(f.column, ""), bool(chosen), f.drifts)
                for f in counted
            ]
            reader = SignatureReader(self._reader, roles, self._are_pages)
            self._layouts[source] = _Layout(reader, [f.slot for f in counted], names[source])
        return self._layouts
