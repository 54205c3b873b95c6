"""Answering a search, over one collection or all of them."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from msgspec import Struct

from gleanery.errors import BusyError, LimitError, UsageError
from gleanery.search import bounds, facets, spelling
from gleanery.search.hits import HitMaker
from gleanery.search.indexes import PATIENCE, IndexSet
from gleanery.search.personal.interests import Interests
from gleanery.search.personal.users import User
from gleanery.search.query import SOURCE, Query, parse
from gleanery.search.query_builder import Matcher, asks_about_columns
from gleanery.search.ranking import Ranked, Ranker
from gleanery.search.results import Expansion, Hit, Results
from gleanery.search.searcher import CollectionSearcher
from gleanery.store import columns
from gleanery.store.catalog import Collection
from gleanery.store.database import Store
from gleanery.text.fold import fold
from gleanery.text.words import stems

DEEPEST = 100_000
LONG_WAIT = 3600.0
"""For answers that must be complete, seconds to wait for another process that is catching up."""

_BY_AGE = {"newest": True, "oldest": False}

Placed = tuple[CollectionSearcher, Ranked]


class SearchRequest(Struct, frozen=True):
    """The arguments of `Workspace.search`."""

    query: str
    collection: str | None
    limit: int
    offset: int
    exact: bool
    sort: str | None
    facets: bool | Sequence[str]
    wait: bool


def search(library: IndexSet, request: SearchRequest, user: User | None) -> Results:
    collections = library.collections(request.collection)
    known = column_names(library.store, collections)
    query = parse(request.query, known)
    sort_column = _check(request, known)
    with_columns = asks_about_columns(query) or bool(request.facets or sort_column)
    scopes, lag = library.open(collections, with_columns, PATIENCE if request.wait else None)
    matchers, notes = _matchers(query, scopes, request.exact)
    interests, liked = _taste(user, query, request.offset)
    rankers = [(matcher.scope, Ranker(matcher, interests, liked)) for matcher in matchers]
    end = request.offset + request.limit
    if request.sort:
        placed = _sorted(rankers, request.sort, sort_column, end + 1)
    else:
        placed = _ranked(rankers, end + 1)
    counts = {matcher.scope.collection.name: matcher.count() for matcher in matchers}
    page = placed[request.offset : end]
    hits: dict[int, Hit] = {}
    for matcher in matchers:
        if places := [place for scope, place in page if scope is matcher.scope]:
            hits |= HitMaker(library.store, matcher, interests, liked).hits(matcher.scope, places)
    if matchers and all(matcher.is_empty for matcher in matchers):
        notes.append("The query has no word to search for.")
    return Results(
        query=query.text,
        hits=[hits[place.id] for _, place in page if place.id in hits],
        total=sum(counts.values()),
        counts={name: count for name, count in counts.items() if count},
        more=len(placed) > end,
        facets=facets.facets(matchers, _facet_names(request, scopes)),
        expansions=_expansions(matchers),
        suggestion=spelling.suggestion(query, scopes),
        lag=lag,
        notes=notes,
    )


def matches(library: IndexSet, text: str, collection: str | None, exact: bool) -> Iterator[int]:
    """Return the id of every full match."""
    collections = library.collections(collection)
    query = parse(text, column_names(library.store, collections))
    scopes = open_complete(library, collections, asks_about_columns(query))
    matchers = [Matcher(query, scope, widen=not exact) for scope in scopes]
    if any(matcher.is_empty for matcher in matchers):
        raise UsageError(f"The query {text!r} has no word to search for.")
    found = [(m.scope.snapshot, m.full) for m in matchers if m.full is not None]
    return (id_ for snapshot, full in found for id_ in snapshot.ids(snapshot.all(full)))


def open_complete(
    library: IndexSet, collections: Sequence[Collection], with_columns: bool
) -> list[CollectionSearcher]:
    scopes, lag = library.open(collections, with_columns, LONG_WAIT)
    if lag:
        raise BusyError("Another process is still indexing this workspace. Try again later.")
    return scopes


def column_names(store: Store, collections: Sequence[Collection]) -> set[str]:
    names = (column.name for c in collections for column in columns.columns(store, c.id))
    return {SOURCE, *map(fold, names)}


def _check(request: SearchRequest, known: set[str]) -> str | None:
    """Refuse arguments that make no sense. Return the column to sort by, if any."""
    if request.limit < 0 or request.offset < 0:
        raise UsageError("A search's limit and offset cannot be negative.")
    if request.offset + request.limit > DEEPEST:
        raise LimitError(
            f"A search reaches its first {DEEPEST:,} hits. Narrow it, or export its matches."
        )
    by_column = request.sort and request.sort not in _BY_AGE
    column = fold(request.sort.removeprefix("-")) if request.sort and by_column else None
    named = [] if isinstance(request.facets, bool) else list(map(fold, request.facets))
    for name in named if column is None else [*named, column]:
        if name not in known:
            listed = ", ".join(sorted(known))
            raise UsageError(f"There is no column named {name!r}. The columns are: {listed}.")
    return column


def _matchers(
    query: Query, scopes: Sequence[CollectionSearcher], exact: bool
) -> tuple[list[Matcher], list[str]]:
    """Apply a query to each collection. A range need only make sense in one of them."""
    matchers, refusals = [], {}
    for scope in scopes:
        try:
            matchers.append(Matcher(query, scope, widen=not exact))
        except UsageError as error:
            refusals[scope.collection.name] = error
    if refusals and not any(query.columns <= m.scope.columns.keys() for m in matchers):
        raise next(iter(refusals.values()))
    return matchers, query.notes + [f"{name} is left out. {e}" for name, e in refusals.items()]


def _taste(user: User | None, query: Query, offset: int) -> tuple[Interests, dict[int, bool]]:
    if user is None or not user.is_on:
        return Interests([]), {}
    words = [word for atom in query.words for word in user.words_of(atom.text)]
    if words and not offset:
        user.searched(query.text, words)
    # Every hit holds the query's own words, so they can say nothing about which is wanted.
    return user.interests(leave_out=stems(words)), user.verdicts()


def _ranked(rankers: Sequence[tuple[CollectionSearcher, Ranker]], limit: int) -> list[Placed]:
    found = [(scope, ranker, ranker.full(limit)) for scope, ranker in rankers]
    placed = [(scope, place) for scope, _, places in found for place in places]
    if (short := limit - len(placed)) > 0:
        for scope, ranker, places in found:
            placed += [(scope, place) for place in ranker.partial(short, places)]
    return sorted(placed, key=lambda pair: -pair[1].score)


def _sorted(
    rankers: Sequence[tuple[CollectionSearcher, Ranker]], sort: str, column: str | None, limit: int
) -> list[Placed]:
    descending = _BY_AGE.get(sort, sort.startswith("-"))
    fields = _sort_fields([scope for scope, _ in rankers], column)
    placed = []
    for scope, ranker in rankers:
        for place in ranker.in_order(fields.get(scope, "id"), descending, limit):
            place.value = place.value if scope in fields else None
            placed.append((scope, place))

    def order(pair: Placed) -> tuple[bool, float]:
        value = pair[1].value
        return value is None, (value or 0) * (-1 if descending else 1)

    return sorted(placed, key=order)


def _sort_fields(
    scopes: Sequence[CollectionSearcher], column: str | None
) -> dict[CollectionSearcher, str]:
    """Return the field to sort by, in each collection that has the column's values."""
    if column is None:
        return dict.fromkeys(scopes, "id")
    types = {scope: scope.value_type(column) for scope in scopes if scope.knows_type(column)}
    fields = {scope: scope.number_field(column) for scope in types if types[scope].kind != "text"}
    if types and not fields:
        raise bounds.not_typed(column, next(iter(types.values())))
    return fields


def _facet_names(request: SearchRequest, scopes: Sequence[CollectionSearcher]) -> Sequence[str]:
    if isinstance(request.facets, bool):
        return facets.worth_counting(scopes) if request.facets else []
    return request.facets


def _expansions(matchers: Sequence[Matcher]) -> list[Expansion]:
    merged: dict[str, Expansion] = {}
    for found in (expansion for matcher in matchers for expansion in matcher.expansions):
        known = merged.setdefault(found.word, found)
        known.synonyms = list(dict.fromkeys(known.synonyms + found.synonyms))
        known.narrower = list(dict.fromkeys(known.narrower + found.narrower))
    return list(merged.values())
