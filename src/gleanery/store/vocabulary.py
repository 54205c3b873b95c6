"""The terms that a user has added to a workspace."""

from __future__ import annotations

import json
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import TYPE_CHECKING

from msgspec import structs

from gleanery.errors import NotFoundError
from gleanery.text.fold import fold
from gleanery.text.vocabulary import BUILT_IN, Term, Vocabulary, key, merged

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


def find(store: Store, containing: str, *, built_in: bool) -> list[Term]:
    wanted = fold(containing).strip()
    terms = [
        term
        for term in load(store).terms
        if (built_in or not term.built_in)
        and any(wanted in fold(name) for name in (*term.names(True), *term.narrower))
    ]
    return sorted(terms, key=lambda term: term.built_in)


def add(store: Store, term: Term, *, anew: bool) -> Term:
    """Merge a term into the user's own, or `anew`, put it in its namesake's place."""
    with store.transaction():
        kept = [old for old in load(store).own if not (anew and key(old.name) == key(term.name))]
        terms = merged(kept, [term])
        replace(store, terms)
    return next(other for other in terms if key(other.name) == key(term.name))


def edit(store: Store, name: str, term: Term) -> Term:
    """Put a term in the place of one of the user's own, which may have had another name."""
    with store.transaction():
        own = load(store).own
        if not (old := next((one for one in own if key(one.name) == key(name)), None)):
            raise NotFoundError("workspace.not_own_term", name=name)
        term = structs.replace(term, kind=term.kind or old.kind)

        def followed(other: Term) -> Term:
            narrower = (term.name if key(one) == key(name) else one for one in other.narrower)
            return structs.replace(other, narrower=tuple(narrower))

        terms = merged((), [term if one is old else followed(one) for one in own])
        replace(store, terms)
    return next(other for other in terms if key(other.name) == key(term.name))


def merge(store: Store, terms: Sequence[Term], *, dry_run: bool = False) -> tuple[int, int, int]:
    """Merge terms into the user's own. Return how many were added, changed and unchanged."""
    with store.transaction():
        before = {key(term.name): term for term in load(store).own}
        after = {key(term.name): term for term in merged(before.values(), terms)}
        if not dry_run:
            replace(store, after.values())
    named, added = {key(term.name) for term in terms}, len(after) - len(before)
    unchanged = sum(before.get(name) == after[name] for name in named)
    return added, len(named) - added - unchanged, unchanged


def remove(store: Store, names: Iterable[str]) -> None:
    with store.transaction():
        terms = list(load(store).own)
        for name in names:
            rest = [term.without(name) for term in terms if key(term.name) != key(name)]
            if rest == terms:
                raise NotFoundError("workspace.not_own_term", name=name)
            terms = rest
        replace(store, terms)


def clear(store: Store) -> int:
    with store.transaction():
        own = load(store).own
        replace(store, [])
    return len(own)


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
