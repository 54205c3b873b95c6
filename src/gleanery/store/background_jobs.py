"""The runs that a server has under way, and its refresh schedules."""

from __future__ import annotations

from msgspec import Struct

from gleanery.store.database import Store


class Schedule(Struct, frozen=True):
    every: str
    quick: bool
    due: float


def add(store: Store, errand: str) -> int:
    with store.transaction() as db:
        return db.execute("INSERT INTO _errands (errand) VALUES (?)", (errand,)).lastrowid or 0


def remove(store: Store, errand: int) -> None:
    with store.transaction() as db:
        db.execute("DELETE FROM _errands WHERE id = ?", (errand,))


def unfinished(store: Store) -> dict[int, str]:
    return dict(store.db.execute("SELECT id, errand FROM _errands"))


def schedules(store: Store) -> dict[str, Schedule]:
    query = "SELECT name, every, quick, due FROM _schedules JOIN _collections ON id = collection"
    return {
        n: Schedule(every, bool(quick), due) for n, every, quick, due in store.db.execute(query)
    }


def set_schedule(store: Store, collection: int, schedule: Schedule | None) -> None:
    with store.transaction() as db:
        db.execute("DELETE FROM _schedules WHERE collection = ?", (collection,))
        if schedule:
            row = (collection, schedule.every, schedule.quick, schedule.due)
            db.execute("INSERT INTO _schedules VALUES (?, ?, ?, ?)", row)
