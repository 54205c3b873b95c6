"""Runs and their reports."""

from __future__ import annotations

from collections.abc import Iterable
from contextlib import closing
from typing import Literal

from msgspec import Struct

from gleanery import messages
from gleanery.errors import NotFoundError
from gleanery.store.database import Store
from gleanery.store.records import Event
from gleanery.store.tasks import FailedPage
from gleanery.store.writer import Tally

Status = Literal["running", "complete", "stopped", "interrupted", "failed"]
"""`stopped` is at the page budget. That and `interrupted` resume when the run is repeated."""

# `--every 1m` must not grow a workspace for ever.
KEPT = 200


class SourceReport(Struct):
    address: str
    held: int
    """Records that the site showed in this pass."""
    stated: int | None = None
    """How many the site says there are."""
    failed_page: int | None = None
    verdict: Literal["complete", "incomplete", "stopped", ""] = ""
    """`stopped` is at the page budget or an interruption. Reports of release 0.1.0 have none."""
    why: messages.Text = ""
    """The evidence that it is complete, or else the cause and the remedy."""


class Report(Tally, kw_only=True):
    """What a run did to one collection. It is stored as the run goes."""

    collection: str
    kind: str = "crawl"
    id: int = 0
    status: Status = "running"
    started: float = 0.0
    ended: float | None = None
    since: float = 0.0
    """Where its digest begins: at its start, or at that of earlier runs that nobody was told of."""
    is_told: bool = True
    """False if its notification could not be sent."""
    pages: int = 0
    """Pages read; `requests` adds failures, retries and redirects, but not robots.txt."""
    requests: int = 0
    retries: dict[str, int] = {}
    skipped: dict[str, int] = {}
    """What was left out by design, such as off-site and broken links, counted by reason."""
    failures: dict[str, int] = {}
    failed_pages: list[FailedPage] = []
    """The first of the failures, in full."""
    notes: list[messages.Text] = []
    on_cluster: bool = False
    waiting_for: messages.Text = ""
    """Why a run under way cannot work just now, as when no node has joined."""
    was_repaired: bool = False
    """A rule was learned again after a redesign; the notes say which."""
    sources: list[SourceReport] = []
    relevant: int | None = None
    """In a topic crawl, the pages judged relevant."""
    curve: list[tuple[int, int]] = []
    """In a topic crawl, the pages fetched and found relevant so far, over time."""
    newest: list[dict[str, str]] = []
    """With `changes`, a few of the new records and changes. `Workspace.digest` has them all."""
    changes: list[Event] = []

    @property
    def ok(self) -> bool:
        return self.status in ("complete", "stopped")

    def __repr__(self) -> str:
        """Leave out the records and the lists, which would fill a notebook's screen."""
        names = "collection status pages relevant new changed gone failures skipped notes"
        shown = (f"{name}={value!r}" for name in names.split() if (value := getattr(self, name)))
        return f"Report({', '.join(shown)}, ...)"


def begin(store: Store, collection: int, report: Report) -> None:
    with store.transaction() as db:
        untold = [r for r in latest(store, collection, 1) if r.ended is None or not r.is_told]
        report.since = untold[0].since if untold else report.started
        query = "INSERT INTO _runs (collection, report) VALUES (?, '')"
        report.id = db.execute(query, (collection,)).lastrowid or 0
        save(store, report)
        db.execute(
            "DELETE FROM _runs WHERE id IN"
            " (SELECT id FROM _runs WHERE collection = ? ORDER BY id DESC LIMIT -1 OFFSET ?)",
            (collection, KEPT),
        )


def save(store: Store, report: Report) -> None:
    text = messages.dumps(report)
    store.db.execute("UPDATE _runs SET report = ? WHERE id = ?", (text, report.id))


def latest(store: Store, collection: int, limit: int) -> list[Report]:
    query = "SELECT report FROM _runs WHERE collection = ? ORDER BY id DESC LIMIT ?"
    return [
        messages.loads(text, Report) for (text,) in store.db.execute(query, (collection, limit))
    ]


def earliest(store: Store, collection: int) -> Report | None:
    query = "SELECT report FROM _runs WHERE collection = ? ORDER BY id LIMIT 1"
    found = store.db.execute(query, (collection,)).fetchone()
    return messages.loads(found[0], Report) if found else None


def get(store: Store, collection: int, run: int) -> Report:
    query = "SELECT report FROM _runs WHERE collection = ? AND id = ?"
    if not (found := store.db.execute(query, (collection, run)).fetchone()):
        raise NotFoundError("workspace.no_run", run=run, kept=KEPT)
    return messages.loads(found[0], Report)


def verdicts(store: Store, collection: int, addresses: Iterable[str]) -> dict[str, SourceReport]:
    """Return what the last run that took in each of these sources said of it."""
    wanted, found = set(addresses), dict[str, SourceReport]()
    query = "SELECT report FROM _runs WHERE collection = ? ORDER BY id DESC"
    with closing(store.db.execute(query, (collection,))) as rows:
        while wanted - found.keys() and (row := rows.fetchone()):
            found = {one.address: one for one in messages.loads(row[0], Report).sources} | found
    return found
