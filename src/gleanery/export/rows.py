"""The lines of an export: which records, and what is said about each beside its cells."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from datetime import datetime
from functools import lru_cache, partial
from typing import Any

from gleanery.messages import Message
from gleanery.progress import Progress
from gleanery.store import catalog, pages, records, rows
from gleanery.store.database import Store

Fact = int | str | list[str] | datetime | dict[str, str] | None
Line = tuple[Sequence[str], int, tuple[Any, ...], int, float]
"""A record's cells, its id, its rendered facts, its source and when it was read."""

FACTS = (
    "_count",
    "_sources",
    "_url",
    "_copies",
    "_first_seen",
    "_last_seen",
    "_changed_at",
    "_gone_at",
)


class ExportRows:
    """One pass over a collection, counting what it gives and what it leaves out."""

    def __init__(
        self,
        store: Store,
        collection: catalog.Collection,
        progress: Progress,
        *,
        every: bool = False,
        since: float | None = None,
        ids: Iterable[int] | None = None,
    ) -> None:
        self._store = store
        self.collection = collection
        self._progress = progress
        self._every = every
        self._since = since
        self._ids = ids
        self._reader = records.Reader(store, collection.id)
        self._group = lru_cache(maxsize=1024)(partial(rows.group, store))
        self.columns = self._reader.columns
        self.facts = [*FACTS, *["_group"] * every, *["_change", "_was"] * (since is not None)]
        self.written = self.folded = self.off_topic = 0

    def rendered(self, render: Callable[[Fact], object]) -> Iterator[Line]:
        """Yield each line, with its facts in the form that `render` gives them."""
        store, collection, values = self._store, self.collection.id, self._reader.values
        ids = self._ids if self._since is None else self._touched(self._since)
        irrelevant = set() if self._every else pages.off_topic(store, collection)
        total = records.count(store, collection) if ids is None else None
        known = {source.id: source.address for source in catalog.sources(store, collection)}
        given: set[int] = set()

        # The records of one page share their facts, so each set is rendered once.
        @lru_cache(maxsize=256)
        def facts(size: int, sources: tuple[int, ...], *seen: Any) -> tuple[Any, ...]:
            addresses = [known[source] for source in sources]
            return tuple(map(render, (size, addresses, *seen[:2], *map(_local, seen[2:]))))

        for done, row in enumerate(rows.lines(store, collection, ids)):
            record, cells, read_at, leader, source = row[:5]
            if not done % 5000:
                self._progress(Message("export.exporting", name=self.collection.name), done, total)
            if record in irrelevant:
                self.off_topic += 1
                continue
            if leader is None or not (group := self._group(leader)):
                said = facts(1, (source,), *row[5:])
            elif self._every:
                said = facts(group.size, tuple(group.sources), *row[5:])
            elif leader in given if ids is not None else leader != record:
                continue
            else:
                given.update([leader] if ids is not None else [])
                self.folded += group.size - 1
                times = (group.first_seen, group.last_seen, row[9], group.gone_at)
                said = facts(group.size, tuple(group.sources), *row[5:7], *times)
            if self._every:
                said += (render(leader or record),)
            if self._since is not None:
                said += tuple(map(render, self._change(row, self._since)))
            self.written += 1
            yield values(source, cells), record, said, source, read_at

    def _touched(self, since: float) -> Iterable[int]:
        touched: dict[int, None] = {}
        for record, leader, altered in rows.touched_since(self._store, self.collection.id, since):
            group = None if self._every or leader is None else self._group(leader)
            # Another board's repost of an old load is no news, nor is one of its postings going.
            if not group or altered or group.first_seen >= since or (group.gone_at or 0) >= since:
                touched[record] = None
        return touched if self._ids is None else (one for one in self._ids if one in touched)

    def _change(self, row: tuple[Any, ...], since: float) -> tuple[Fact, Fact]:
        record, cells, _, _, source, _, _, first_seen, _, _, gone_at = row
        if gone_at or first_seen >= since:
            return "gone" if gone_at else "new", {}
        if (before := rows.cells_before(self._store, record, since)) is None:
            return "back", {}
        old, new = self._reader.values(source, before), self._reader.values(source, cells)
        cell_pairs = zip(self._reader.names, old, new, strict=True)
        return "changed", {name: was for name, was, now in cell_pairs if was != now}


def _local(seconds: float | None) -> datetime | None:
    return None if seconds is None else datetime.fromtimestamp(int(seconds)).astimezone()
