"""A workspace's indexes: one folder for each collection, caught up when they are needed."""

from __future__ import annotations

import shutil
import time
from collections.abc import Sequence
from contextlib import suppress
from math import inf
from typing import TYPE_CHECKING

from gleanery.errors import StorageError
from gleanery.groups.update import Grouping
from gleanery.progress import Progress
from gleanery.search.index_folder import IndexFolder, Snapshot
from gleanery.search.indexer import Indexer
from gleanery.search.query import FindAliases
from gleanery.search.searcher import CollectionSearcher
from gleanery.store import catalog, changelog, search, vocabulary
from gleanery.store.catalog import Collection
from gleanery.store.consumer import Consumer
from gleanery.store.database import Store
from gleanery.store.records import Reader
from gleanery.text.encoder import Encoder, encoder_of
from gleanery.text.pipeline import Pipeline
from gleanery.values.value_type import values_version

if TYPE_CHECKING:
    from gleanery.search.vectors import VectorFiles, Vectors

FOLDER = "index"
_VECTORS = "vectors"
PATIENCE = 3.0
"""Seconds to wait for another process that is catching up, before answering without it."""
_FIRST_WAIT = 60.0  # With no commit yet, there is nothing to answer from.
_MOST_ENCODED = 10_000  # A search does not wait for more: they take minutes, or hours.


class _SearchIndex(Consumer):
    """Its cursor is kept in the index, so that the two are committed together."""

    name = "index"
    upstream = Grouping

    def __init__(self, indexes: IndexSet, collection: Collection) -> None:
        super().__init__(indexes.store, collection)
        self._indexes = indexes

    def cursor(self) -> int:
        return self._indexes._cursor(self._indexes._snapshot(self.collection))

    def run(self, progress: Progress) -> None:
        store, collection, indexes = self.store, self.collection, self._indexes
        snapshot = indexes._snapshot(collection)
        indexer = Indexer(store, collection, indexes.pipeline)
        indexer.run(indexes._folder(collection), snapshot.state if snapshot else None, progress)
        if indexes._snapshot(collection) is None and catalog.find(store, collection.name):
            raise StorageError("search.unreadable_index", folder=store.folder / FOLDER)


class IndexSet:
    def __init__(
        self, store: Store, progress: Progress, find_aliases: FindAliases | None = None
    ) -> None:
        self.store = store
        self.find_aliases = find_aliases
        self._progress = progress
        self._folders: dict[int, IndexFolder] = {}
        self._vector_files: dict[int, VectorFiles] = {}
        self._pipeline = Pipeline()

    @property
    def pipeline(self) -> Pipeline:
        if vocabulary.version(self.store) != self._pipeline.vocabulary.version:
            self._pipeline = Pipeline(vocabulary.load(self.store))
        return self._pipeline

    def collections(self, name: str | None) -> list[Collection]:
        return catalog.collections(self.store) if name is None else [catalog.get(self.store, name)]

    def open(
        self, collections: Sequence[Collection], wait: float | None
    ) -> tuple[list[CollectionSearcher], int]:
        """Return the collections that have an index, and by how many records they lag.

        They first catch up, waiting `wait` seconds for another process; not at all if it is None.
        """
        if wait is None and self.store.is_read_only:
            wait = 0  # No other process can index this one's copy for it.
        searchers, lag = [], 0
        for collection in collections:
            behind = 0 if wait is None else self.catch_up(collection, wait)
            snapshot = self._snapshot(collection, recheck=False)  # Catching up has checked it.
            if wait is None or behind:
                cursor = self._cursor(snapshot)
                lag += max(behind, changelog.backlog(self.store, collection.id, cursor))
            if snapshot:
                reader = Reader(self.store, collection.id)
                searchers.append(CollectionSearcher(collection, snapshot, reader, self.pipeline))
        return searchers, lag

    def catch_up(self, collection: Collection, wait: float) -> int:
        """Group and index what has changed. Return the lag, 0 unless another process is at it."""
        if wait and self._folder(collection).snapshot(recheck=False) is None:
            wait = max(wait, _FIRST_WAIT)
        return _SearchIndex(self, collection).catch_up(self._progress, wait)

    @property
    def encoder(self) -> Encoder | None:
        return encoder_of(self.store.origin)

    def open_vectors(
        self, encoder: Encoder, collections: Sequence[Collection], wait: float | None
    ) -> tuple[dict[int, Vectors], int]:
        """Return vectors by collection, and how many records lack theirs. See `open` for `wait`."""
        found, lag = {}, 0
        for collection in collections:
            files = self._vectors(encoder, collection)
            behind = files.backlog()
            if wait is not None and behind and files.unencoded() <= _MOST_ENCODED:
                behind = files.catch_up(self._progress, wait)
            lag += files.unencoded() if behind else 0
            if vectors := files.open():
                found[collection.id] = vectors
        return found, lag

    def catch_up_vectors(self, collection: Collection, seconds: float | None) -> int:
        """Encode what has changed, for at most about so long. Return how many records are left."""
        if (encoder := self.encoder) is None:
            return 0
        files = self._new_vectors(encoder, collection)
        files.deadline = inf if seconds is None else time.monotonic() + seconds
        files.catch_up(self._progress)
        return files.backlog()

    def forget_vectors(self, pattern: str = "*") -> None:
        self._vector_files.clear()
        folder = self.store.folder / FOLDER / _VECTORS
        for path in folder.glob(pattern):
            with suppress(OSError):  # On Windows, another process may have it open.
                path.unlink()

    def _vectors(self, encoder: Encoder, collection: Collection) -> VectorFiles:
        files = self._vector_files.get(collection.id)
        if files is None or (files.encoder, files.collection) != (encoder, collection):
            files = self._vector_files[collection.id] = self._new_vectors(encoder, collection)
        return files

    def _new_vectors(self, encoder: Encoder, collection: Collection) -> VectorFiles:
        from gleanery.search.vectors import VectorFiles

        return VectorFiles(self.store, collection, self.store.folder / FOLDER / _VECTORS, encoder)

    def forget(self, collection: Collection) -> None:
        """Delete a dropped collection's index, which holds its words."""
        folder = self._folder(collection).path
        del self._folders[collection.id]
        shutil.rmtree(folder, ignore_errors=True)
        self.forget_vectors(f"{collection.id}.*")

    def _folder(self, collection: Collection) -> IndexFolder:
        path = self.store.folder / FOLDER / str(collection.id)
        return self._folders.setdefault(collection.id, IndexFolder(path))

    def _snapshot(self, collection: Collection, recheck: bool = True) -> Snapshot | None:
        """Return the last commit, if it is undamaged and was built from this database."""
        snapshot = self._folder(collection).snapshot(recheck=recheck)
        if snapshot is None:
            return None
        log_fingerprint = search.log_fingerprint(self.store, collection.id, snapshot.state.cursor)
        return snapshot if log_fingerprint == snapshot.state.log_fingerprint else None

    def _cursor(self, snapshot: Snapshot | None) -> int:
        if snapshot is None or snapshot.state.vocabulary != self.pipeline.vocabulary.version:
            return 0
        if snapshot.state.values != values_version():
            return 0
        return snapshot.state.cursor
