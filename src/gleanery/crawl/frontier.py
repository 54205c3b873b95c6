"""One source's frontier: what is still to be fetched, best first, and what has been seen."""

from __future__ import annotations

from collections.abc import Iterable
from heapq import heapify, heappop, heappush

from msgspec.structs import replace
from rbloom import Bloom

from gleanery.pages.urls import origin
from gleanery.store import tasks
from gleanery.store.database import Store
from gleanery.store.tasks import Task

_FALSE_POSITIVES = 0.01
_FIRST_CAPACITY = 4096


class Frontier:
    """Tasks live in the database; memory holds a Bloom filter and each host's best priority.

    Call it inside a transaction.
    """

    def __init__(self, store: Store, source: int) -> None:
        self._store = store
        self._source = source
        self._load()

    def clear(self) -> None:
        """Forget everything, for a new pass."""
        tasks.clear(self._store, self._source)
        self._load()

    def reopen(self) -> None:
        """Resume a pass: leased and failed tasks wait again."""
        tasks.reopen(self._store, self._source)
        self._load()

    def has_seen(self, key: bytes) -> bool:
        # The filter only saves look-ups. It never decides that a page was seen.
        return key in self._filter and tasks.holds(self._store, self._source, key)

    def is_done(self, key: bytes) -> bool:
        return key in self._filter and tasks.is_done(self._store, self._source, key)

    def add(self, offered: Iterable[Task], referer: str = "") -> list[Task]:
        """Add the tasks that this pass has not seen, from page `referer`, and return them."""
        new: dict[bytes, Task] = {}
        for task in offered:
            if task.key not in new and not self.has_seen(task.key):
                new[task.key] = task
                task.request = replace(task.request, referer=task.request.referer or referer)
                self.push_host(origin(task.request.url), task.priority)
        tasks.insert(self._store, self._source, new.values())
        self._filter.update(new)
        self._size += len(new)
        if self._size > self._capacity:
            self._fill_filter()
        return list(new.values())

    def reprioritise(self, key: bytes, priority: float) -> None:
        """Move a task up or down, if it is still waiting."""
        if host := tasks.reprioritise(self._store, self._source, key, priority):
            self.push_host(host, priority)

    def finish(self, task: Task) -> None:
        tasks.finish(self._store, self._source, task.key)

    def mark_done(self, task: Task) -> None:
        """Count as fetched a page that was reached another way, such as by a redirect."""
        self.add([task])
        self.finish(task)

    def __bool__(self) -> bool:
        """Whether any task may be waiting."""
        return bool(self._best)

    def pop_host(self) -> tuple[str, float] | None:
        """Take out the host with the best waiting task. Hand it back by `lease` or `push_host`."""
        while self._hosts:
            rank, host = heappop(self._hosts)
            if self._best.get(host) == -rank:
                return host, self._best.pop(host)
        return None

    def lease(self, host: str, priority: float) -> Task | None:
        """Lease the host's top task. Return None if its priority has dropped since `pop_host`."""
        first = tasks.first_waiting(self._store, self._source, host, 2)
        task = first.pop(0) if first and first[0].priority >= priority else None
        if first:
            self.push_host(host, first[0].priority)
        if task:
            tasks.lease(self._store, task)
        return task

    def push_host(self, host: str, priority: float) -> None:
        if host not in self._best or priority > self._best[host]:
            self._best[host] = priority
            heappush(self._hosts, (-priority, host))

    def _load(self) -> None:
        self._best = tasks.best_by_host(self._store, self._source)
        self._hosts = [(-priority, host) for host, priority in self._best.items()]
        heapify(self._hosts)
        self._size = tasks.count(self._store, self._source)
        self._fill_filter()

    def _fill_filter(self) -> None:
        self._capacity = max(_FIRST_CAPACITY, 4 * self._size)
        self._filter = Bloom(self._capacity, _FALSE_POSITIVES)
        self._filter.update(tasks.keys(self._store, self._source))
