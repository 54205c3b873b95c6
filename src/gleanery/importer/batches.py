"""Storing batches of rows as one pass over one source."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from itertools import compress

from gleanery.errors import UsageError
from gleanery.messages import Message
from gleanery.progress import Progress
from gleanery.store import catalog, imports
from gleanery.store.database import Store
from gleanery.store.identity import Shape
from gleanery.store.writer import Tally, Writer
from gleanery.strings import unique_name

BATCH = 5000
"""Rows in one transaction."""

Batch = tuple[list[str], list[list[str]]]
"""Field names, and rows with a cell for each."""

_EXPORTED = frozenset({"_id", "_count", "_sources"})


@contextmanager
def filling(store: Store, name: str, kind: catalog.Kind) -> Iterator[catalog.Collection]:
    """Lock a collection for this run, and drop it afterwards if it is still empty."""
    collection = catalog.ensure(store, name, kind)
    with catalog.filling(store, collection):
        try:
            yield collection
        finally:
            imports.drop_if_unfilled(store, collection.id)


class BatchWriter:
    """Adds to one source, which is made only once there is a row to keep in it."""

    def __init__(self, store: Store, collection: catalog.Collection, address: str) -> None:
        self._store = store
        self._collection = collection
        self._address = address
        self._writer: Writer | None = None

    @property
    def writer(self) -> Writer:
        """The source's writer, in a new pass. Ask for it inside a transaction."""
        if self._writer is None:
            source = catalog.ensure_source(self._store, self._collection, self._address)
            self._writer = Writer(self._store, source)
            self._writer.begin_pass()
        return self._writer

    def add(
        self, shape: Shape, rows: Sequence[list[str]], url: str = "", saved_at: float | None = None
    ) -> Tally:
        with self._store.transaction():
            stored = self.writer.add(shape, rows, url)
            if saved_at:
                imports.backdate(self._store, stored.first_new, saved_at)
        return stored

    def add_all(
        self,
        batches: Iterable[Batch],
        key: Sequence[str],
        progress: Progress,
        saved_at: float | None = None,
    ) -> Tally:
        """Store every batch and finish. `key` names the fields that identify a record."""
        tally, done = Tally(), 0
        for names, rows in batches:
            if not rows:
                continue
            names, *rows = _encodable([_numbered(names), *rows])
            if missing := [name for name in key if name not in names]:
                raise UsageError(
                    "importer.no_key_column", source=self._address, name=missing[0], known=names
                )
            if _EXPORTED.issubset(names):
                names, rows = _without_bookkeeping(names, rows)
            tally.add(self.add(Shape(tuple(names), tuple(key)), rows, saved_at=saved_at))
            done += len(rows)
            progress(Message("importer.adding", name=self._collection.name), done, None)
        self.finish()
        return tally

    def finish(self) -> None:
        if self._writer:
            with self._store.transaction():
                # A file is seldom the whole of what it was taken from, so nothing is ever "gone".
                self._writer.end_pass(complete=False)


def _without_bookkeeping(names: list[str], rows: list[list[str]]) -> Batch:
    """In one of our own exports, the keys that start with _ describe another workspace."""
    kept = [not name.startswith("_") for name in names]
    return list(compress(names, kept)), [list(compress(row, kept)) for row in rows]


def _numbered(names: list[str]) -> list[str]:
    """Tell apart columns with one heading: price, price_2."""
    unique: dict[str, None] = {}
    for name in names:
        unique[unique_name(name, unique.__contains__)] = None
    return list(unique)


def _encodable(rows: list[list[str]]) -> list[list[str]]:
    """Replace halves of surrogate pairs, which JSON can spell but UTF-8 cannot."""
    try:
        "".join(map("".join, rows)).encode()
    except UnicodeEncodeError:
        return [[cell.encode(errors="replace").decode() for cell in row] for row in rows]
    return rows
