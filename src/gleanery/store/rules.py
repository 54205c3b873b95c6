"""Each source's rule, and the versions before it. Sources with one template share a rule."""

from __future__ import annotations

import time
from functools import lru_cache

from msgspec import Struct, json, structs

from gleanery import messages
from gleanery.rules import toml
from gleanery.rules.repair.drift import Baseline
from gleanery.rules.rule import Column, Origin, Rule
from gleanery.store import catalog, columns, tasks
from gleanery.store.catalog import Source
from gleanery.store.database import Store

_parsed = lru_cache(maxsize=256)(toml.loads)
_SELECT = "SELECT r.id, toml, baseline, origin, note, made_at FROM _rules r"
_LATEST = "SELECT max(id) FROM _source_rules GROUP BY source"


class StoredRule(Struct):
    id: int
    rule: Rule
    baseline: Baseline | None
    """What its columns held; None until it has read a page."""
    origin: Origin
    note: str
    made_at: float


def add(
    store: Store, collection: int, rule: Rule, baseline: Baseline | None, origin: Origin, note: str
) -> StoredRule:
    stored = StoredRule(0, rule, baseline, origin, note, time.time())
    query = """INSERT INTO _rules (collection, made_at, note, origin, toml, baseline)
        VALUES (?, ?, ?, ?, ?, ?)"""
    row = (collection, stored.made_at, messages.dumps(note), origin, *_encoded(stored))
    stored.id = store.db.execute(query, row).lastrowid or 0
    return stored


def update(store: Store, stored: StoredRule) -> None:
    """Save a version's rule and baseline in place."""
    query = "UPDATE _rules SET toml = ?, baseline = ? WHERE id = ?"
    store.db.execute(query, (*_encoded(stored), stored.id))


def sharing(store: Store, collection: int, stored: StoredRule) -> list[Source]:
    """Return the sources whose current rule this is."""
    query = f"SELECT source FROM _source_rules WHERE rule = ? AND id IN ({_LATEST})"
    ids = {source for (source,) in store.db.execute(query, (stored.id,))}
    return [source for source in catalog.sources(store, collection) if source.id in ids]


def assign(store: Store, source: Source, stored: StoredRule) -> None:
    """Make a rule the source's own. A column that only changed its name keeps its cells."""
    old = current(store, source.id)
    if old and old.id == stored.id:
        return
    if old:
        columns.rename_fields(store, source.collection, source.id, _renamed(old.rule, stored.rule))
    store.db.execute(
        "INSERT INTO _source_rules (source, rule) VALUES (?, ?)", (source.id, stored.id)
    )
    tasks.forget_validators(store, source.id)


def current(store: Store, source: int) -> StoredRule | None:
    query = f"{_SELECT} JOIN _source_rules s ON s.rule = r.id WHERE source = ? ORDER BY s.id DESC"
    row = store.db.execute(f"{query} LIMIT 1", (source,)).fetchone()
    return _stored(*row) if row else None


def versions(store: Store, source: int) -> list[StoredRule]:
    """Return the rules that a source has had, oldest first."""
    query = f"{_SELECT} JOIN _source_rules s ON s.rule = r.id WHERE source = ? ORDER BY s.id"
    return [_stored(*row) for row in store.db.execute(query, (source,))]


def in_use(store: Store, collection: int) -> list[StoredRule]:
    """Return the current rules of a collection's sources, each once."""
    used = f"SELECT rule FROM _source_rules WHERE id IN ({_LATEST})"
    query = f"{_SELECT} WHERE collection = ? AND id IN ({used}) ORDER BY id"
    return [_stored(*row) for row in store.db.execute(query, (collection,))]


def _encoded(stored: StoredRule) -> tuple[str, str]:
    return toml.dumps(stored.rule), json.encode(stored.baseline).decode()


def _stored(number: int, text: str, baseline: str, origin: str, note: str, at: float) -> StoredRule:
    decoded: Baseline | None = json.decode(baseline, type=Baseline | None)
    said = messages.loads(note, messages.Message)
    return StoredRule(number, _parsed(text), decoded, Origin(origin), said, at)


def _renamed(old: Rule, new: Rule) -> dict[str, str]:
    arrivals = {reading(c): c.name for c in new.columns if c.name not in old.names}
    return {
        column.name: name
        for column in old.columns
        if column.name not in new.names and (name := arrivals.pop(reading(column), None))
    }


def reading(column: Column) -> Column:
    """Return what a column reads, apart from what it is called."""
    return structs.replace(column, name="", drifts=False, hidden=False)
