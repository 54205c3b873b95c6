"""The runs that a server has under way, and its refresh schedules."""

from __future__ import annotations

from msgspec import Struct

from gleanery.store.database import Store


class Schedule(Struct, frozen=True):
    every: str
    quick: bool
    due: float


def add(store: Store, job: str) -> int:
    with store.transaction() as db:
        return db.execute("INSERT INTO _background_jobs (job) VALUES (?)", (job,)).lastrowid or 0


def remove(store: Store, job: int) -> None:
    with store.transaction() as db:
        db.execute("DELETE FROM _background_jobs WHERE id = ?", (job,))


def unfinished(store: Store) -> dict[int, str]:
    return dict(store.db.execute("SELECT id, job FROM _background_jobs"))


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
