"""The terms that a user has added to a workspace."""

from __future__ import annotations

import json
from collections.abc import Iterable
from functools import lru_cache
from typing import TYPE_CHECKING

from gleanery.text.vocabulary import BUILT_IN, Term, Vocabulary, key

if TYPE_CHECKING:
    from gleanery.store.database import Store


def version(store: Store) -> int:
    """Return a number that changes whenever the terms do."""
    return int(store.db.execute("SELECT version FROM _vocabulary").fetchone()[0])


def load(store: Store) -> Vocabulary:
    """Return the workspace's vocabulary: the same object for as long as it is unchanged."""
    current = version(store)
    if not current:
        return BUILT_IN
    rows = store.db.execute(
        "SELECT name, variants, narrower, english, kind FROM _terms ORDER BY rowid"
    )
    return _vocabulary(tuple(map(tuple, rows)), current)


@lru_cache(maxsize=4)
def _vocabulary(rows: tuple[tuple[str, ...], ...], version: int) -> Vocabulary:
    terms = [
        Term(name, tuple(json.loads(variants)), tuple(json.loads(narrower)), english, kind)
        for name, variants, narrower, english, kind in rows
    ]
    return Vocabulary(terms, version)


def replace(store: Store, terms: Iterable[Term]) -> None:
    """Make `terms` the user's terms. Call it inside a transaction."""
    terms = tuple(terms)
    if terms == load(store).own:
        return  # A new version would have everything derived again.
    store.db.execute("DELETE FROM _terms")
    store.db.executemany(
        "INSERT INTO _terms VALUES (?, ?, ?, ?, ?, ?)",
        (
            (key(t.name), t.name, _array(t.variants), _array(t.narrower), t.english, t.kind)
            for t in terms
        ),
    )
    store.db.execute("UPDATE _vocabulary SET version = version + 1")


def _array(names: Iterable[str]) -> str:
    return json.dumps(list(names), ensure_ascii=False)
