"""A list that suddenly shows a fraction of its records is more often broken than emptied."""

from __future__ import annotations

import time

from gleanery.errors import NotFoundError
from gleanery.messages import Message
from gleanery.store import catalog, records
from gleanery.store.database import Store
from gleanery.store.writer import Writer

COLLAPSED = "collapsed"
"""The reason by which reports count it."""

_FRACTION, _LEAST_LOST = 3, 4
"""A collapse leaves at most a third of the records, and loses at least four."""
_LASTING_PASSES, _LASTING_DAYS = 5, 3
"""It is believed at the fifth pass in a row, or once it has lasted a long weekend."""


def check(store: Store, source: catalog.Source, name: str) -> Message | None:
    """Judge a pass that read everything. After a collapse, return why it is not believed."""
    held, now = records.count_in_pass(store, source), time.time()
    query = "SELECT size, coalesce(collapsed_at, ?), passes FROM _source_sizes WHERE source = ?"
    size, since, passes = store.db.execute(query, (now, source.id)).fetchone() or (0, now, 0)
    has_lasted = passes + 1 >= _LASTING_PASSES or now - since >= _LASTING_DAYS * 86400
    if has_lasted or held * _FRACTION > size or size - held < _LEAST_LOST:
        _believe(store, source, held)
        return None
    store.db.execute(
        "UPDATE _source_sizes SET (collapsed_at, passes, last_pass) = (?, ?, ?) WHERE source = ?",
        (since, passes + 1, source.pass_number, source.id),
    )
    left = _LASTING_PASSES - passes - 1
    return Message("repair.collapsed", held=held, size=size, left=left, name=name)


def is_collapsed(store: Store, source: int) -> bool:
    query = "SELECT 1 FROM _source_sizes WHERE source = ? AND passes"
    return store.db.execute(query, (source,)).fetchone() is not None


def forget(store: Store, source: int) -> None:
    """Expect no size of a source, as its rule now takes other things for records."""
    store.db.execute("DELETE FROM _source_sizes WHERE source = ?", (source,))


def accept(store: Store, collection: catalog.Collection, url: str = "") -> list[str]:
    """Believe the collapse of each source whose URL holds `url`, and return their URLs."""
    with catalog.filling(store, collection), store.transaction():
        sources = [s for s in catalog.sources(store, collection.id) if is_collapsed(store, s.id)]
        sources = [s for s in sources if s.address == url] or [
            s for s in sources if url in s.address
        ]
        if not sources:
            raise NotFoundError("repair.no_collapse", name=collection.name)
        for source in sources:
            query = "SELECT last_pass FROM _source_sizes WHERE source = ?"
            (last_pass,) = store.db.execute(query, (source.id,)).fetchone()
            # If a later pass was cut short, the next complete one says what is missing.
            if last_pass == source.pass_number:
                Writer(store, source).end_pass(complete=True)
            _believe(store, source, records.count_in_pass(store, source))
    return [source.address for source in sources]


def _believe(store: Store, source: catalog.Source, size: int) -> None:
    query = "INSERT OR REPLACE INTO _source_sizes (source, size) VALUES (?, ?)"
    store.db.execute(query, (source.id, size))
