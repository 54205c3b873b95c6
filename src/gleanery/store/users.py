"""What is kept for each user: signals of their interests, saved searches, their feed's place."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Literal

from msgspec import Struct, json

from gleanery.store import alerts
from gleanery.store.database import Store
from gleanery.store.search import Mark
from gleanery.text.fold import fold
from gleanery.text.query_text import with_column_renamed

Kind = Literal["liked", "disliked", "opened", "searched", "given"]

_KEPT = 50
"""Searches, and opened hits, kept for each user."""
# Older verdicts have faded away as interests. They are still kept, to be shown on hits.
_VERDICTS_READ = 100

_KEPT_IN = ("_signals", "_saved_searches", "_alerts", "_feed_marks", "_news_marks")

_decode_words = json.Decoder(dict[str, float]).decode


class Signal(Struct, frozen=True):
    """One thing that a user did or said."""

    kind: Kind
    subject: str
    words: dict[str, float]
    at: float


class SavedSearch(Struct, frozen=True):
    query: str
    collection: str | None = None


def users(store: Store) -> list[str]:
    query = """SELECT user FROM _signals UNION SELECT user FROM _saved_searches
               UNION SELECT user FROM _profiles_off ORDER BY 1"""
    return [user for (user,) in store.db.execute(query)]


def signals(store: Store, user: str) -> list[Signal]:
    """Return the words that a user gave and their latest other signals, newest first."""
    rows = store.db.execute(
        "SELECT kind, subject, words, at FROM _signals WHERE id IN ("
        " SELECT id FROM _signals WHERE user = ?1 AND kind IN ('given', 'searched', 'opened')"
        " UNION ALL SELECT * FROM (SELECT id FROM _signals"
        " WHERE user = ?1 AND kind IN ('liked', 'disliked') ORDER BY id DESC LIMIT ?2)"
        ") ORDER BY id DESC",
        (user, _VERDICTS_READ),
    )
    return [Signal(kind, subject, _decode_words(words), at) for kind, subject, words, at in rows]


def add_signal(store: Store, user: str, signal: Signal) -> None:
    """Store a signal in place of any earlier one like it."""
    with store.transaction() as db:
        db.execute(
            "INSERT OR REPLACE INTO _signals (user, kind, subject, words, at)"
            " VALUES (?, ?, ?, ?, ?)",
            (user, signal.kind, signal.subject, json.encode(signal.words).decode(), signal.at),
        )
        if signal.kind in ("opened", "searched"):
            db.execute(
                "DELETE FROM _signals WHERE id IN (SELECT id FROM _signals"
                " WHERE (user, kind) = (?, ?) ORDER BY id DESC LIMIT -1 OFFSET ?)",
                (user, signal.kind, _KEPT),
            )


def set_words(store: Store, user: str, signal: Signal, words: dict[str, float]) -> None:
    store.db.execute(
        "UPDATE _signals SET words = ? WHERE (user, kind, subject) = (?, ?, ?)",
        (json.encode(words).decode(), user, signal.kind, signal.subject),
    )


def remove_signal(store: Store, user: str, kind: Kind, subject: str) -> None:
    query = "DELETE FROM _signals WHERE (user, kind, subject) = (?, ?, ?)"
    store.db.execute(query, (user, kind, subject))


def signals_about(store: Store, user: str, kinds: Iterable[Kind]) -> dict[int, Kind]:
    """Return the records that a user has liked, disliked or opened."""
    query = "SELECT subject FROM _signals WHERE user = ? AND kind = ?"
    return {
        int(record): kind for kind in kinds for (record,) in store.db.execute(query, (user, kind))
    }


def is_on(store: Store, user: str) -> bool:
    return not store.db.execute("SELECT 1 FROM _profiles_off WHERE user = ?", (user,)).fetchone()


def switch(store: Store, user: str, on: bool) -> None:
    with store.transaction() as db:
        db.execute("DELETE FROM _profiles_off WHERE user = ?", (user,))
        if not on:
            db.execute("INSERT INTO _profiles_off VALUES (?)", (user,))


def erase(store: Store, user: str) -> None:
    """Forget a user. A profile that is off stays off, or erasing would restart the recording."""
    store.db.execute("PRAGMA secure_delete = ON")
    with store.transaction() as db:
        alerts.remove_where(store, "user = ?", user)
        for table in _KEPT_IN:
            db.execute(f"DELETE FROM {table} WHERE user = ?", (user,))


def rename(store: Store, user: str, name: str) -> None:
    """Move all that is kept about a user to another name, beside what that name already has."""
    with store.transaction() as db:
        for table in (*_KEPT_IN, "_profiles_off") if user != name else ():
            db.execute(f"UPDATE OR IGNORE {table} SET user = ? WHERE user = ?", (name, user))
            db.execute(f"DELETE FROM {table} WHERE user = ?", (user,))
        db.execute(
            "DELETE FROM _saved_searches WHERE user = ?1 AND rowid NOT IN (SELECT min(rowid)"
            " FROM _saved_searches WHERE user = ?1 GROUP BY query, collection)",
            (name,),
        )


def saved_searches(store: Store, user: str) -> list[SavedSearch]:
    rows = store.db.execute(
        "SELECT query, name FROM _saved_searches s LEFT JOIN _collections ON id = collection"
        " WHERE user = ? ORDER BY s.rowid",
        (user,),
    )
    return [SavedSearch(*row) for row in rows]


def save_search(store: Store, user: str, query: str, collection: int | None) -> None:
    with store.transaction() as db:
        key = (user, query, collection)
        db.execute("DELETE FROM _saved_searches WHERE (user, query, collection) IS (?, ?, ?)", key)
        db.execute("INSERT INTO _saved_searches VALUES (?, ?, ?)", key)


def follow_column(store: Store, collection: int, old: str, new: str) -> None:
    """Reword the saved searches that name a column which now has another name."""
    query = "SELECT rowid, user, query, collection FROM _saved_searches"
    others = "SELECT name FROM _columns WHERE collection != ?"
    is_shared = any(fold(name) == fold(old) for (name,) in store.db.execute(others, (collection,)))
    for row, user, text, scope in store.db.execute(query).fetchall():
        if scope not in (None, collection) or (now := with_column_renamed(text, old, new)) == text:
            continue
        if scope is None and is_shared:
            # In the other collections, the old name still holds.
            save_search(store, user, now, collection)
            alerts.copy(store, (user, text), now, collection)
        else:
            alerts.reword(store, (user, text, scope), now)
            store.db.execute("UPDATE _saved_searches SET query = ? WHERE rowid = ?", (now, row))


def remove_search(store: Store, user: str, query: str) -> bool:
    with store.transaction() as db:
        alerts.remove_where(store, "(user, query) = (?, ?)", user, query)
        removal = "DELETE FROM _saved_searches WHERE (user, query) = (?, ?)"
        return db.execute(removal, (user, query)).rowcount > 0


def feed_mark(store: Store, user: str, collection: int) -> Mark:
    query = "SELECT record, change FROM _feed_marks WHERE (user, collection) = (?, ?)"
    return Mark(*store.db.execute(query, (user, collection)).fetchone() or ())


def move_feed_mark(store: Store, user: str, collection: int, mark: Mark) -> None:
    """Move a mark forwards, never back."""
    store.db.execute(
        "INSERT INTO _feed_marks VALUES (?, ?, ?, ?) ON CONFLICT DO UPDATE"
        " SET record = max(record, excluded.record), change = max(change, excluded.change)",
        (user, collection, mark.record, mark.change),
    )
