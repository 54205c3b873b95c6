"""Each source's rule, and the versions before it. Sources with one template share a rule."""

from __future__ import annotations

import time
from functools import lru_cache

from msgspec import Struct, json, structs

from gleanery.rules import toml
from gleanery.rules.repair.drift import Baseline
from gleanery.rules.rule import Column, Rule
from gleanery.store import columns, tasks
from gleanery.store.catalog import Source
from gleanery.store.database import Store

_parsed = lru_cache(maxsize=256)(toml.loads)
_SELECT = "SELECT r.id, toml, baseline, note, made_at FROM _rules r"


class StoredRule(Struct):
    id: int
    rule: Rule
    sketch: Baseline | None
    """What its columns held; None until it has read a page."""
    note: str
    made_at: float


def add(
    store: Store, collection: int, rule: Rule, sketch: Baseline | None, note: str
) -> StoredRule:
    stored = StoredRule(0, rule, sketch, note, time.time())
    query = "INSERT INTO _rules (collection, made_at, note, toml, baseline) VALUES (?, ?, ?, ?, ?)"
    row = (collection, stored.made_at, note, toml.dumps(rule), json.encode(sketch).decode())
    stored.id = store.db.execute(query, row).lastrowid or 0
    return stored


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


def save_sketch(store: Store, stored: StoredRule) -> None:
    text = json.encode(stored.sketch).decode()
    store.db.execute("UPDATE _rules SET baseline = ? WHERE id = ?", (text, stored.id))


def current(store: Store, source: int) -> StoredRule | None:
    history = versions(store, source)
    return history[-1] if history else None


def versions(store: Store, source: int) -> list[StoredRule]:
    """Return the rules that a source has had, oldest first."""
    query = f"{_SELECT} JOIN _source_rules s ON s.rule = r.id WHERE source = ? ORDER BY s.id"
    return [_stored(*row) for row in store.db.execute(query, (source,))]


def in_use(store: Store, collection: int) -> list[StoredRule]:
    """Return the current rules of a collection's sources, each once."""
    query = f"""{_SELECT} WHERE collection = ? AND id IN (
        SELECT rule FROM _source_rules
        WHERE id IN (SELECT max(id) FROM _source_rules GROUP BY source)
    ) ORDER BY id"""
    return [_stored(*row) for row in store.db.execute(query, (collection,))]


def _stored(number: int, text: str, sketch: str, note: str, made_at: float) -> StoredRule:
    decoded: Baseline | None = json.decode(sketch, type=Baseline | None)
    return StoredRule(number, _parsed(text), decoded, note, made_at)


def _renamed(old: Rule, new: Rule) -> dict[str, str]:
    arrivals = {reading(c): c.name for c in new.columns if c.name not in old.names}
    return {
        column.name: name
        for column in old.columns
        if column.name not in new.names and (name := arrivals.pop(reading(column), None))
    }


def reading(column: Column) -> Column:
    """Return what a column reads, apart from what it is called."""
    return structs.replace(column, name="", drifts=False)
