"""Storing batches of rows as one pass over one source."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from itertools import compress
from typing import Generic, TypeVar

from gleanery.errors import UsageError
from gleanery.messages import Message
from gleanery.progress import Progress
from gleanery.readers.remarks import Remark, Tell
from gleanery.readers.sheet import Batch
from gleanery.store import catalog, imports
from gleanery.store.correcting_writer import CorrectingWriter
from gleanery.store.database import Store
from gleanery.store.file_writer import FileWriter
from gleanery.store.identity import Shape
from gleanery.store.writer import Tally, Writer
from gleanery.strings import unique_name

_Writer = TypeVar("_Writer", bound=Writer)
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


class _Pass(Generic[_Writer]):
    """One pass over one source, which is made only once there is a row to keep in it."""

    def __init__(
        self,
        store: Store,
        collection: catalog.Collection,
        address: str,
        writer_for: Callable[[Store, catalog.Source], _Writer],
    ) -> None:
        self._store = store
        self._collection = collection
        self._address = address
        self._writer_for = writer_for
        self._writer: _Writer | None = None

    @property
    def writer(self) -> _Writer:
        """The source's writer. Ask for it inside a transaction."""
        if self._writer is None:
            source = catalog.ensure_source(self._store, self._collection, self._address)
            self._writer = self._writer_for(self._store, source)
            self._writer.begin_pass()
        return self._writer

    def finish(self) -> None:
        if self._writer:
            with self._store.transaction():
                # A file is seldom the whole of what it was taken from, so nothing is ever "gone".
                self._writer.end_pass(complete=False)


class SavedPagesWriter(_Pass[CorrectingWriter]):
    def __init__(self, store: Store, collection: catalog.Collection, address: str) -> None:
        # Saved pages are any few of a list's, so a row like one on another page is no edit of it.
        super().__init__(store, collection, address, partial(CorrectingWriter, finds_edits=False))

    def counted(self, stored: Tally) -> Tally:
        """Add a page's changes to its tally. Call it in the transaction that stored the page."""
        stored.add(self.writer.review())
        return stored


class BatchWriter(_Pass[FileWriter]):
    def __init__(
        self, store: Store, collection: catalog.Collection, address: str, tell: Tell | None = None
    ) -> None:
        """`tell` is given for a file, whose key also finds the records of earlier files."""
        super().__init__(store, collection, address, partial(FileWriter, follows=bool(tell)))
        self._tell = tell

    def add_all(
        self,
        batches: Iterable[Batch],
        key: Sequence[str],
        progress: Progress,
        saved_at: float | None = None,
        last_key: Sequence[str] = (),
    ) -> Tally:
        """Store every batch and finish. `key` names the fields that identify a record.

        Without it `last_key` does, if the rows still have those fields.
        """
        tally, done = Tally(), 0
        for names, rows in batches:
            if not rows:
                continue
            names = _numbered(names)
            if not done and not key and set(last_key).issubset(names):
                key = last_key
            if missing := [name for name in key if name not in names]:
                raise UsageError(
                    "importer.no_key_column", source=self._address, name=missing[0], known=names
                )
            if _EXPORTED.issubset(names):
                names, rows = _without_bookkeeping(names, rows)
            with self._store.transaction():
                tally.add(self.writer.add(Shape(tuple(names), tuple(key)), rows, "", saved_at))
            done += len(rows)
            progress(Message("importer.adding", name=self._collection.name), done, None)
        self.finish()
        if self._writer and self._tell and (repeated := self._writer.repeated_keys())[0]:
            count, example = repeated
            self._tell(Remark(Message("news.repeated_key", count=count, example=example)))
        if self._writer and self._tell and (left := self._writer.count_left()):
            code = "importer.rows_left" if key else "importer.rows_left_or_edited"
            self._tell(Remark(Message(code, count=left)))
        return tally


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
