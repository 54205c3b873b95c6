"""The durable half of the frontier."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from msgspec import Struct, msgpack

from gleanery import messages
from gleanery.messages import Text
from gleanery.pages.request import Request
from gleanery.pages.urls import origin, strip_tracking
from gleanery.store.database import Store

_encode = msgpack.Encoder().encode
_decode = msgpack.Decoder(Request).decode


class Task(Struct):
    """One request that a source's pass has to make."""

    request: Request
    kind: str
    depth: int = 0
    priority: float = 0.0
    """Higher goes first; equals go in the order in which they were added."""
    note: bytes = b""
    """Whatever its job wants back with it."""
    key: bytes = b""
    """What makes it the same as another task: its request's key, unless the job gives one."""
    id: int = 0

    def __post_init__(self) -> None:
        self.key = self.key or self.request.key


class FailedPage(Struct, frozen=True):
    url: str
    reason: str
    message: Text


class Validators(Struct, frozen=True):
    etag: str
    modified: str
    memo: bytes


def insert(store: Store, source: int, tasks: Iterable[Task]) -> None:
    store.db.executemany(
        "INSERT INTO _tasks (source, key, state, host, priority, kind, request, depth, note)"
        " VALUES (?, ?, 0, ?, ?, ?, ?, ?, ?)",
        [
            (
                source,
                t.key,
                origin(t.request.url),
                t.priority,
                t.kind,
                _encode(t.request),
                t.depth,
                t.note,
            )
            for t in tasks
        ],
    )


def holds(store: Store, source: int, key: bytes) -> bool:
    query = "SELECT 1 FROM _tasks WHERE source = ? AND key = ?"
    return store.db.execute(query, (source, key)).fetchone() is not None


def is_done(store: Store, source: int, key: bytes) -> bool:
    query = "SELECT 1 FROM _tasks WHERE source = ? AND key = ? AND state = 2"
    return store.db.execute(query, (source, key)).fetchone() is not None


def keys(store: Store, source: int) -> Iterator[bytes]:
    return (
        key for (key,) in store.db.execute("SELECT key FROM _tasks WHERE source = ?", (source,))
    )


def count(store: Store, source: int) -> int:
    query = "SELECT count(*) FROM _tasks WHERE source = ?"
    return int(store.db.execute(query, (source,)).fetchone()[0])


def count_waiting(store: Store, source: int) -> int:
    query = "SELECT count(*) FROM _tasks WHERE source = ? AND state < 2"
    return int(store.db.execute(query, (source,)).fetchone()[0])


def best_by_host(store: Store, source: int) -> dict[str, float]:
    query = "SELECT host, max(priority) FROM _tasks WHERE source = ? AND state = 0 GROUP BY host"
    return dict(store.db.execute(query, (source,)))


def first_waiting(store: Store, source: int, host: str, limit: int) -> list[Task]:
    rows = store.db.execute(
        "SELECT request, kind, depth, priority, note, key, id FROM _tasks"
        " WHERE source = ? AND host = ? AND state = 0 ORDER BY priority DESC, id LIMIT ?",
        (source, host, limit),
    )
    return [Task(_decode(request), *rest) for request, *rest in rows]


def reprioritise(store: Store, source: int, key: bytes, priority: float) -> str | None:
    """Move a task that is still waiting, and return its host."""
    query = (
        "UPDATE _tasks SET priority = ? WHERE source = ? AND key = ? AND state = 0 RETURNING host"
    )
    rows = store.db.execute(query, (priority, source, key)).fetchall()
    return rows[0][0] if rows else None


def lease(store: Store, task: Task) -> None:
    store.db.execute("UPDATE _tasks SET state = 1 WHERE id = ?", (task.id,))


def finish(store: Store, source: int, key: bytes) -> None:
    # Only its key is needed from now on, and a postback's body can run to megabytes.
    query = "UPDATE _tasks SET state = 2, request = x'', note = x'' WHERE source = ? AND key = ?"
    store.db.execute(query, (source, key))


def fail(store: Store, task: Task, reason: str, message: str) -> None:
    query = "UPDATE _tasks SET state = 3, reason = ?, message = ? WHERE id = ?"
    store.db.execute(query, (reason, messages.dumps(message), task.id))


def reopen(store: Store, source: int) -> None:
    """Take back a dead run's leases, and give failed tasks another turn."""
    store.db.execute("UPDATE _tasks SET state = 0 WHERE source = ? AND state IN (1, 3)", (source,))


def clear(store: Store, source: int) -> None:
    store.db.execute("DELETE FROM _tasks WHERE source = ?", (source,))


def failed_pages(store: Store, source: int, limit: int) -> list[FailedPage]:
    query = "SELECT request, reason, message FROM _tasks WHERE source = ? AND state = 3 LIMIT ?"
    rows = store.db.execute(query, (source, limit))
    return [
        FailedPage(strip_tracking(_decode(request).url), reason, messages.loads(message, Text))
        for request, reason, message in rows
    ]


def validators(store: Store, source: int, key: bytes) -> Validators | None:
    query = "SELECT etag, modified, memo FROM _validators WHERE source = ? AND key = ?"
    row = store.db.execute(query, (source, key)).fetchone()
    return Validators(*row) if row else None


def save_validators(store: Store, source: int, key: bytes, found: Validators | None) -> None:
    if found:
        row = (source, key, found.etag, found.modified, found.memo)
        store.db.execute("INSERT OR REPLACE INTO _validators VALUES (?, ?, ?, ?, ?)", row)
    else:
        store.db.execute("DELETE FROM _validators WHERE source = ? AND key = ?", (source, key))


def forget_validators(store: Store, source: int) -> None:
    """Have every page read in full again, as when its rule has changed."""
    store.db.execute("DELETE FROM _validators WHERE source = ?", (source,))
