"""Collections and the sources that fill them."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from difflib import get_close_matches
from shutil import rmtree

from msgspec import Struct

from gleanery.errors import BusyError, NotFoundError, UsageError
from gleanery.store import alerts, secrets, views
from gleanery.store.database import Store

Kind = str
"""Either "list" for rows of a list or table, "pages" for whole pages, or a plug-in's own kind."""

MAX_NAME = 100


class Collection(Struct, frozen=True):
    id: int
    name: str
    kind: Kind

    @property
    def groupable(self) -> bool:
        """A plug-in's records have exact keys, so no duplicates are looked for among them."""
        return self.kind in ("list", "pages")


class Source(Struct):
    """A start URL or a file. Identity, completeness and "gone" are per source."""

    id: int
    collection: int
    address: str
    options: str
    state: str
    pass_number: int
    unfinished: bool
    complete_pass: int


def collections(store: Store) -> list[Collection]:
    rows = store.db.execute("SELECT id, name, kind FROM _collections ORDER BY id")
    return [Collection(*row) for row in rows]


def find(store: Store, name: str) -> Collection | None:
    query = "SELECT id, name, kind FROM _collections WHERE name = ?"
    row = store.db.execute(query, (name.strip(),)).fetchone()
    return Collection(*row) if row else None


def get(store: Store, name: str) -> Collection:
    if found := find(store, name):
        return found
    names = [collection.name for collection in collections(store)]
    if close := get_close_matches(name, names, 1):
        raise NotFoundError("store.misspelt_collection", name=name, close=close[0])
    code = "store.no_collection" if names else "store.no_collection_yet"
    raise NotFoundError(code, name=name, known=names)


def ensure(store: Store, name: str, kind: Kind = "list") -> Collection:
    """Return the collection of that name, made if need be."""
    name = name.strip()
    reserved = name.lower().startswith(("_", ".", "sqlite_")) or "/" in name or "\\" in name
    if reserved or not 0 < len(name) <= MAX_NAME or not name.isprintable():
        raise UsageError("store.bad_name", name=name, most=MAX_NAME)
    with store.transaction() as db:
        if not find(store, name):
            db.execute("INSERT INTO _collections (name, kind) VALUES (?, ?)", (name, kind))
        collection = get(store, name)
    if collection.kind != kind:
        raise UsageError("store.other_kind", name=name, kind=collection.kind, wanted=kind)
    return collection


def drop(store: Store, collection: Collection) -> None:
    """Delete a collection and all that belongs to it."""
    with filling(store, collection), store.transaction() as db:
        for source in sources(store, collection.id):
            secrets.forget(store, source.id)
        secrets.save_alerts(store, collection.id, [])
        alerts.remove_where(store, "collection = ?", collection.id)
        db.execute("INSERT OR IGNORE INTO _retired_ids SELECT coalesce(max(id), 0) FROM _records")
        views.drop(db, collection.id, collection.name)
        db.execute("DELETE FROM _records WHERE collection = ?", (collection.id,))
        db.execute("DELETE FROM _collections WHERE id = ?", (collection.id,))
    rmtree(store.folder / files_folder(collection.id), ignore_errors=True)


def files_folder(collection: int) -> str:
    """Return where a collection's attachments are, from the workspace's folder."""
    return f"attachments/{collection}"


@contextmanager
def filling(store: Store, collection: Collection) -> Iterator[None]:
    """Be the one run that fills a collection."""
    # The short wait outlasts `is_being_filled`, which holds the lock for an instant.
    with store.lock(f"fill-{collection.id}", wait=0.5) as held:
        if not held:
            raise BusyError("store.being_filled", name=collection.name)
        yield


def is_being_filled(store: Store, collection: Collection) -> bool:
    with store.lock(f"fill-{collection.id}") as held:
        return not held


_SOURCES = """
    SELECT id, collection, address, options, state, pass, unfinished, complete_pass FROM _sources
"""


def sources(store: Store, collection: int) -> list[Source]:
    rows = store.db.execute(f"{_SOURCES} WHERE collection = ? ORDER BY id", (collection,))
    return [Source(*row) for row in rows]


def ensure_source(store: Store, collection: Collection, address: str) -> Source:
    with store.transaction() as db:
        key = (collection.id, address)
        db.execute("INSERT OR IGNORE INTO _sources (collection, address) VALUES (?, ?)", key)
        return Source(
            *db.execute(f"{_SOURCES} WHERE (collection, address) = (?, ?)", key).fetchone()
        )


def save_source(store: Store, source: Source) -> None:
    store.db.execute(
        "UPDATE _sources SET (options, state, pass, unfinished, complete_pass) = (?, ?, ?, ?, ?)"
        " WHERE id = ?",
        (
            source.options,
            source.state,
            source.pass_number,
            source.unfinished,
            source.complete_pass,
            source.id,
        ),
    )


def drop_source_if_empty(store: Store, source: Source) -> bool:
    """Forget a source that never gave a record, and its collection if nothing else is in it."""
    with store.transaction() as db:
        if db.execute("SELECT 1 FROM _fields WHERE source = ?", (source.id,)).fetchone():
            return False
        db.execute("DELETE FROM _sources WHERE id = ?", (source.id,))
        secrets.forget(store, source.id)
        if not sources(store, source.collection):
            db.execute("DELETE FROM _collections WHERE id = ?", (source.collection,))
    return True
