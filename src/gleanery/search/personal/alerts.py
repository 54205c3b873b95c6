"""Handing each new match of a saved search to its alert's URLs, once."""

from __future__ import annotations

from collections.abc import Callable
from typing import NamedTuple

from gleanery.errors import BusyError, GleaneryError
from gleanery.messages import Message
from gleanery.search.execute import LONG_WAIT, column_names, matches
from gleanery.search.indexes import IndexSet
from gleanery.search.personal.users import User
from gleanery.search.query import parse
from gleanery.search.summary import headline, link
from gleanery.store import alerts
from gleanery.store.alerts import SearchAlert
from gleanery.store.records import Reader, Record
from gleanery.strings import collapse_spaces

_MOST_OFFERED = 500
_LONGEST_LINE, _LONGEST_VALUE = 160, 40


class Unsent(NamedTuple):
    alert: SearchAlert
    url: str
    lines: list[str]
    """One for each match, oldest first, and at most 500."""
    total: int


Deliver = Callable[[Unsent], int]
"""Sends the first lines and returns how many, or raises a `GleaneryError`."""


def add(indexes: IndexSet, query: str, user: str, url: str, collection: str | None) -> SearchAlert:
    store, person, query = indexes.store, User(indexes, user), query.strip()
    known = list(matches(indexes, query, collection, exact=False))
    person.save_search(query, collection)
    scope = None if collection is None else indexes.collections(collection)[0].id
    added = alerts.add(store, person.name, query, scope, url.strip(), known)
    return next(alert for alert in alerts.alerts(store) if alert.id == added)


def deliver_all(indexes: IndexSet, deliver: Deliver) -> int:
    """Return how many matches were sent. A URL or a query that fails holds up no other."""
    store, sent, failures = indexes.store, 0, []
    # Two runs that end together would otherwise both send the same matches.
    with store.lock("alerts", wait=LONG_WAIT) as held:
        if not held:
            raise BusyError("search.busy")
        for alert in alerts.alerts(store):
            try:
                found = list(matches(indexes, alert.query, alert.collection, exact=False))
            except GleaneryError as error:
                failures.append(Message("search.check_saved", query=alert.query, cause=error))
                continue
            for url in alert.urls:
                try:
                    sent += _deliver(indexes, alert, url, found, deliver)
                except GleaneryError as error:
                    failures.append(Message("notify.for_search", query=alert.query, cause=error))
    if failures:
        raise GleaneryError("notify.matches_not_sent", causes=failures)
    return sent


def _deliver(
    indexes: IndexSet, alert: SearchAlert, url: str, found: list[int], deliver: Deliver
) -> int:
    store = indexes.store
    if not (untold := alerts.untold(store, alert.id, url, found)):
        return 0
    collections = indexes.collections(alert.collection)
    asked = parse(alert.query, column_names(store, collections), indexes.find_aliases).columns
    lines: dict[int, str] = {}
    for collection in collections:
        reader = Reader(store, collection.id)
        ids = {id_ for name, id_ in reader.standard_names().items() if name in asked}
        shown = [c.name for c in reader.columns if c.id in ids or c.name.casefold() in asked]
        lines |= {one.id: _line(one, shown) for one in reader.by_id(untold[:_MOST_OFFERED])}
    order = sorted(lines)
    count = deliver(Unsent(alert, url, [lines[id_] for id_ in order], len(untold)))
    with store.transaction():
        alerts.mark_told(store, alert.id, url, order[:count])
    return count


def _line(record: Record, asked: list[str]) -> str:
    """Describe a match, with its values in the columns that the query asks about."""
    words = headline(record)[:_LONGEST_LINE]
    cells = {name: record.fields[name][:_LONGEST_VALUE] for name in asked}
    values = [f"{name}: {text}" for name, text in cells.items() if text not in words]
    return collapse_spaces(f"+ {' · '.join([words, *values])} {link(record)}")
