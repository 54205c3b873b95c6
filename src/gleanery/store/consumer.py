"""Following the change log, as everything that is derived from records does."""

from __future__ import annotations

from abc import ABC, abstractmethod
from contextlib import AbstractContextManager
from functools import cached_property
from typing import ClassVar

from gleanery.progress import Progress, silent
from gleanery.store import changelog
from gleanery.store.catalog import Collection
from gleanery.store.database import Store

# A reader waits this long for another process to get through a lag of up to so many records.
_READER_PATIENCE, _SMALL_LAG = 5, 5000


class Consumer(ABC):
    """Keeps one thing that is derived from a collection in step with its records.

    Each names the consumer whose output it reads, which gives the one order of catching up:
    keywords, standard facts, groups, and then the table's index or the search index.
    """

    name: ClassVar[str]
    changes: ClassVar[tuple[changelog.Change, ...]] = changelog.CHANGES
    upstream: ClassVar[type[Consumer] | None] = None

    def __init__(self, store: Store, collection: Collection) -> None:
        self.store = store
        self.collection = collection

    @abstractmethod
    def run(self, progress: Progress) -> None:
        """Handle what was logged after the cursor, and advance it."""

    def version(self) -> str:
        """Name all that the output depends on besides records. A change starts it again."""
        return ""

    @cached_property
    def _key(self) -> tuple[str, int]:
        # Asked once, so that a change during a run leaves its output marked as out of date.
        return f"{self.name}-{self.version()}", self.collection.id

    def cursor(self) -> int:
        query = "SELECT seq FROM _cursors WHERE consumer = ? AND collection = ?"
        return int(next(self.store.db.execute(query, self._key), (0,))[0])

    def advance(self, seq: int) -> None:
        query = "DELETE FROM _cursors WHERE consumer GLOB ? AND collection = ?"
        self.store.db.execute(query, (f"{self.name}*", self.collection.id))
        self.store.db.execute("INSERT INTO _cursors VALUES (?, ?, ?)", (*self._key, seq))

    def skip_own_entries(self) -> None:
        """Step past what a run has logged, upstream too, or every check of the lag reads it."""
        end = changelog.head(self.store, self.collection.id)
        if self.cursor() and not self.backlog():
            with self.store.transaction():
                self.advance(end)
        if self.upstream:
            self.upstream(self.store, self.collection).skip_own_entries()

    def backlog(self) -> int:
        """Return about how many records it has yet to handle."""
        return changelog.backlog(self.store, self.collection.id, self.cursor(), self.changes)

    def lag(self) -> int:
        """Return its backlog, or a longer one upstream."""
        before = self.upstream(self.store, self.collection).lag() if self.upstream else 0
        return max(before, self.backlog())

    def lock(self, wait: float = 0) -> AbstractContextManager[bool]:
        return self.store.lock(f"{self.name}-{self.collection.id}", wait=wait)

    def catch_up_for_reader(self, progress: Progress = silent) -> int:
        """A small table is worth a moment's wait, or it would show as empty just after a crawl."""
        lag = self.lag()
        return lag and self.catch_up(progress, _READER_PATIENCE if lag <= _SMALL_LAG else 0)

    def catch_up(self, progress: Progress = silent, wait: float = 0) -> int:
        """Run what is upstream, then this. Return the lag: 0, unless another process is at it."""
        before = self.upstream(self.store, self.collection) if self.upstream else None
        lag = before.catch_up(progress, wait) if before else 0
        if self.backlog():
            with self.lock(wait) as held, self.store.deriving():
                if not held:
                    return max(lag, self.backlog())
                if self.backlog():  # The process that we waited for may have done it all.
                    self.run(progress)
        return lag
