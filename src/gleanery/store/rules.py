"""Each source's rule, and the versions before it. Sources with one template share a rule."""

from __future__ import annotations

import time
from functools import lru_cache

from msgspec import json, structs

from gleanery import messages
from gleanery.rules import toml
from gleanery.rules.choose import Choice, KnownRule
from gleanery.rules.repair.baseline import Baseline
from gleanery.rules.rule import Origin, Rule
from gleanery.store import catalog, tasks
from gleanery.store.catalog import Source
from gleanery.store.database import Store
from gleanery.store.identity import Shape
from gleanery.values.headings import hints_at

_parsed = lru_cache(maxsize=256)(toml.loads)
_SELECT = "SELECT r.id, toml, baseline, origin, note, made_at FROM _rules r"
_LATEST = "SELECT max(id) FROM _source_rules GROUP BY source"


class StoredRule(KnownRule, kw_only=True):
    id: int
    note: str
    made_at: float


def add(
    store: Store, collection: int, rule: Rule, baseline: Baseline | None, origin: Origin, note: str
) -> StoredRule:
    stored = StoredRule(rule, baseline, origin, id=0, note=note, made_at=time.time())
    query = """INSERT INTO _rules (collection, made_at, note, origin, toml, baseline)
        VALUES (?, ?, ?, ?, ?, ?)"""
    row = (collection, stored.made_at, messages.dumps(note), origin, *_encoded(stored))
    stored.id = store.db.execute(query, row).lastrowid or 0
    return stored


def update(store: Store, stored: StoredRule) -> None:
    """Save a version's rule and baseline in place."""
    query = "UPDATE _rules SET toml = ?, baseline = ? WHERE id = ?"
    store.db.execute(query, (*_encoded(stored), stored.id))


def keep(store: Store, collection: int, choice: Choice[StoredRule], learned: str) -> StoredRule:
    """Store what a choice changed, and return its rule. `learned` is the note of a new rule."""
    old, rule = choice.known, structs.replace(choice.rule, identity=choice.rule.key_names)
    if old is None:
        return add(store, collection, rule, choice.baseline, Origin.LEARNED, learned)
    if choice.action == "reuse":
        if choice.baseline is not old.baseline:
            old.baseline = choice.baseline
            update(store, old)
        return old
    # Another source of the same site may have met this change first.
    same = (each for each in in_use(store, collection) if each.rule == rule and each.id != old.id)
    new = next(same, None) or add(store, collection, rule, choice.baseline, old.origin, choice.note)
    if choice.action == "extend":
        supersede(store, collection, old, new)
    return new


def supersede(store: Store, collection: int, old: StoredRule, new: StoredRule) -> None:
    """Give a new version to all the sources whose current rule is the old one."""
    query = f"SELECT source FROM _source_rules WHERE rule = ? AND id IN ({_LATEST})"
    ids = {source for (source,) in store.db.execute(query, (old.id,))}
    for source in catalog.sources(store, collection):
        if source.id in ids:
            assign(store, source, new)


def shape_of(rule: Rule, origin: Origin) -> Shape:
    """Return what a rule says of its rows. A learned rule's `drifts` is only a guess."""
    is_learned = origin is Origin.LEARNED
    drifting = tuple(c.name for c in rule.columns if c.drifts and c.name not in rule.watch)
    # The learner marks counters by their headings, and the marks outlast the user's other edits.
    ignored = tuple(name for name in drifting if not (is_learned or hints_at(name, "counter")))
    has_key = len(rule.identity) == 1 or (bool(rule.identity) and not is_learned)
    return Shape(tuple(rule.names), rule.key_names, drifting, ignored, rule.watch, has_key)


def assign(store: Store, source: Source, stored: StoredRule) -> None:
    """Make a rule the source's own. One that the user chose comes through `edits.switch`."""
    old = current(store, source.id)
    if old and old.id == stored.id:
        return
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
    return StoredRule(_parsed(text), decoded, Origin(origin), id=number, note=said, made_at=at)
