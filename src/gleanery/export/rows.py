"""The lines of an export: which records, and what is said about each beside its cells."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from datetime import datetime
from functools import lru_cache, partial
from itertools import chain, repeat
from typing import Any, NamedTuple

from gleanery.errors import UsageError
from gleanery.messages import Message
from gleanery.progress import Progress
from gleanery.store import catalog, columns, records, rows
from gleanery.store.database import Store

Fact = int | str | list[str] | datetime | dict[str, str] | None

_BLOCK = 400
"""About how many lines are handled at once. More would outgrow the processor's cache."""

FACTS = (
    "_count",
    "_sources",
    "_url",
    "_copies",
    "_first_seen",
    "_last_seen",
    "_changed_at",
    "_gone_at",
    "_missing_at",
)
FACT_TYPES: dict[str, type] = {
    "_id": int,
    "_count": int,
    "_copies": int,
    "_group": int,
    "_sources": list,
}
FACT_TYPES |= {"_url": str, "_change": str, "_was": str}
"""What each fact holds, where that is not a time."""


class Block(NamedTuple):
    """Some lines, column by column."""

    cells: list[Sequence[str]]
    ids: list[int]
    facts: list[list[Any]]
    readings: list[tuple[int, int, float]]
    """For each run of lines: how many they are, their source, and when they were read."""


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
        chosen: Sequence[str] = (),
    ) -> None:
        """`chosen` names the columns and facts to give, each alone or with commas between."""
        self._store = store
        self.collection = collection
        self._progress = progress
        self._every = every
        self._since = since
        self._ids = ids
        self._group = lru_cache(maxsize=1024)(partial(rows.group, store))
        news = ["_change", "_was"] * (since is not None)
        self.facts = [*FACTS, *["_group"] * every, *news]
        named = dict.fromkeys(self._named(chosen))
        own = [one for one in named if isinstance(one, columns.Column)]
        self._reader = records.Reader(store, collection.id, own if chosen else None)
        self.columns = self._reader.columns
        self.names = [*self._reader.names, "_id", *self.facts]
        """Of all that a block holds, in its order."""
        self.chosen = [one if isinstance(one, str) else one.name for one in named]
        """In the user's order; empty if they did not choose."""
        self.chosen += [name for name in news if chosen and name not in named]
        self.written = self.folded = self.off_topic = 0

    def _named(self, chosen: Sequence[str]) -> Iterator[columns.Column | str]:
        store, collection = self._store, self.collection.id
        known = {column.name for column in columns.columns(store, collection, hidden=True)}
        for given in chosen:
            names = [given] if given in known else re.split("[,，]", given)
            if not (names := list(filter(None, map(str.strip, names)))):
                raise UsageError("export.no_columns")
            for name in names:
                yield name if name in ("_id", *self.facts) else columns.get(store, collection, name)

    def blocks(self, render: Callable[[Fact], object]) -> Iterator[Block]:
        """Yield the lines, with their facts in the form that `render` gives them."""
        store, collection = self._store, self.collection
        ids = self._ids if self._since is None else self._touched(self._since)
        total = records.count(store, collection.id) if ids is None else None
        activity = Message("export.exporting", name=collection.name)
        self._progress(activity, 0, total)
        lines = self._lines(ids, render)
        while True:
            given: list[int] = []
            cells: list[Sequence[str]] = []
            facts: list[tuple[Any, ...]] = []
            readings = []
            for run, said in lines:
                given += run.ids
                own = self._reader.arranged(run.source, run.cells)
                cells += self._reader.with_facts(run.ids, repeat(run.source), own)
                facts.append(said)
                readings.append((len(run.ids), run.source, run.read_at))
                if len(given) >= _BLOCK:
                    break
            if not given:
                return
            counts = [count for count, _, _ in readings]
            spread = [list(chain(*map(repeat, one, counts))) for one in zip(*facts, strict=True)]
            yield Block(list(zip(*cells, strict=True)), given, spread, readings)
            self.written += len(given)
            self._progress(activity, self.written + self.folded + self.off_topic, total)

    def _lines(
        self, ids: Iterable[int] | None, render: Callable[[Fact], object]
    ) -> Iterator[tuple[rows.RecordBlock, tuple[Any, ...]]]:
        """Yield the records that have a line, in runs that share their facts."""
        store, collection = self._store, self.collection.id
        irrelevant: set[int] = set()
        if self.collection.kind == "pages" and not self._every:
            from gleanery.store.pages import off_topic

            irrelevant = off_topic(store, collection)
        known = {source.id: source.address for source in catalog.sources(store, collection)}
        given: set[int] = set()

        @lru_cache(maxsize=256)
        def facts(size: int, sources: tuple[int, ...], *seen: Any) -> tuple[Any, ...]:
            names = [known[source] for source in sources]
            return tuple(map(render, (size, names, *seen[:2], *map(_local, seen[2:]))))

        for run in rows.runs(store, collection, ids):
            leader, said = run.leader, facts(1, (run.source,), *run[5:])
            if leader is None and len(self.facts) == len(FACTS) and irrelevant.isdisjoint(run.ids):
                yield run, said
                continue
            group = None if leader is None else self._group(leader)
            for record, cells in zip(run.ids, run.cells, strict=True):
                if record in irrelevant:
                    self.off_topic += 1
                    continue
                if group and self._every:
                    said = facts(group.size, tuple(group.sources), *run[5:])
                elif group and leader is not None:
                    if leader in given if ids is not None else leader != record:
                        continue
                    given.update([leader] if ids is not None else [])
                    self.folded += group.size - 1
                    times = (
                        group.first_seen,
                        group.last_seen,
                        run.changed_at,
                        group.gone_at,
                        group.missing_at,
                    )
                    said = facts(group.size, tuple(group.sources), run.url, run.copies, *times)
                one = rows.RecordBlock([record], [cells], *run[2:])
                more = (*[leader or record] * self._every, *self._change(one))
                yield one, (*said, *map(render, more))

    def _touched(self, since: float) -> Iterable[int]:
        touched: dict[int, None] = {}
        for record, leader, altered in rows.touched_since(self._store, self.collection.id, since):
            group = None if self._every or leader is None else self._group(leader)
            # Another board's repost of an old load is no news, nor is one of its postings going.
            if (
                not group
                or altered
                or group.first_seen >= since
                or rows.all_left_since(self._store, leader, since)
            ):
                touched[record] = None
        return touched if self._ids is None else (one for one in self._ids if one in touched)

    def _change(self, run: rows.RecordBlock) -> tuple[Fact, ...]:
        if (since := self._since) is None:
            return ()
        if run.gone_at or run.first_seen >= since:
            return "gone" if run.gone_at else "new", {}
        if run.missing_at:
            return "missing", {}
        if (before := rows.cells_before(self._store, run.ids[0], since)) is None:
            return "back", {}
        old = self._reader.values(run.source, before)
        [new] = self._reader.arranged(run.source, run.cells)
        cell_pairs = zip(self._reader.names, old, new, strict=True)
        return "changed", {name: was for name, was, now in cell_pairs if was != now}


def _local(seconds: float | None) -> datetime | None:
    return None if seconds is None else datetime.fromtimestamp(int(seconds)).astimezone()


def without_zone(fact: Fact) -> object:
    """Return a fact for a typed column, in which times are local like those in cells."""
    return fact if fact is None or isinstance(fact, list) else as_cell(fact)


def as_cell(fact: Fact) -> int | str | datetime:
    """Return a fact as one cell of a spreadsheet."""
    if isinstance(fact, datetime):
        return fact.replace(tzinfo=None)
    if isinstance(fact, dict):
        return "; ".join(f"{name}: {text}" for name, text in fact.items())
    return "; ".join(fact) if isinstance(fact, list) else "" if fact is None else fact
