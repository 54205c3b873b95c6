"""Answering a search, over one collection or all of them."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from msgspec import Struct

from gleanery.columns.facts import StandardFacts
from gleanery.errors import BusyError, LimitError, MissingExtraError, UsageError
from gleanery.messages import Message
from gleanery.search import facets, spelling
from gleanery.search.hits import HitMaker
from gleanery.search.indexes import PATIENCE, IndexSet
from gleanery.search.personal.interests import Interests
from gleanery.search.personal.users import User
from gleanery.search.places import with_places
from gleanery.search.query import SOURCE, Query, parse
from gleanery.search.query_builder import Matcher
from gleanery.search.ranking import Ranked, Ranker
from gleanery.search.results import Expansion, Hit, Results
from gleanery.search.searcher import CollectionSearcher
from gleanery.search.similar import Examples, FindRecord, examples, named_examples, refuse_examples
from gleanery.store import columns
from gleanery.store.catalog import Collection
from gleanery.store.database import Store
from gleanery.text.fold import fold
from gleanery.text.words import stems
from gleanery.values.ranges import not_typed

if TYPE_CHECKING:
    from gleanery.search.meaning import Meaning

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


def search(
    indexes: IndexSet, request: SearchRequest, user: User | None, find_record: FindRecord
) -> Results:
    collections = indexes.collections(request.collection)
    known = column_names(indexes.store, collections, request.wait)
    text, names = named_examples(request.query)
    query = parse(text, known, indexes.find_aliases)
    if request.sort:
        refuse_examples(request.query)
    sort_column = _check(request, known)
    searchers, lag = indexes.open(collections, PATIENCE if request.wait else None)
    like = examples(indexes.store, names, find_record)
    matchers, notes = _matchers(indexes.store, query, searchers, request.exact, like)
    interests, liked = _interests(user, query, request.offset)
    meanings = _meanings(indexes, request, matchers, interests, notes)
    rankers = [(m.searcher, Ranker(m, interests, liked, meanings.get(m))) for m in matchers]
    end = request.offset + request.limit
    if request.sort:
        placed = _sorted(rankers, request.sort, sort_column, end + 1)
    else:
        placed = _ranked(rankers, end + 1)
    totals = {matcher.searcher.collection.name: matcher.totals() for matcher in matchers}
    counts = {name: count for name, (count, _) in totals.items() if count}
    page = placed[request.offset : end]
    hits: dict[int, Hit] = {}
    for matcher in matchers:
        if places := [place for searcher, place in page if searcher is matcher.searcher]:
            hits |= HitMaker(indexes.store, matcher, interests, liked).hits(
                matcher.searcher, places
            )
    if matchers and all(matcher.is_empty for matcher in matchers):
        notes.append(Message("search.no_word"))
    notes += _unit_notes(searchers, [*query.columns, *filter(None, [sort_column])])
    return Results(
        query=request.query.strip() if names else query.text,
        hits=[hits[place.id] for _, place in page if place.id in hits],
        total=sum(counts.values()),
        counts=counts,
        folded=sum(folded for _, folded in totals.values()),
        more=len(placed) > end,
        facets=facets.facets(matchers, _facet_names(request, searchers)),
        expansions=_expansions(matchers),
        suggestion=spelling.suggestion(query, searchers),
        lag=lag,
        notes=notes,
    )


def matches(
    indexes: IndexSet,
    text: str,
    collection: str | None,
    exact: bool,
    notes: list[str] | None = None,
) -> Iterator[int]:
    """Return the id of every full match. `notes` is told how the query was read."""
    refuse_examples(text)
    collections = indexes.collections(collection)
    query = parse(text, column_names(indexes.store, collections), indexes.find_aliases)
    if notes is not None:
        notes += query.notes
    searchers = open_complete(indexes, collections)
    matchers = [
        Matcher(with_places(indexes.store, query, one), one, widen=not exact) for one in searchers
    ]
    if any(matcher.is_empty for matcher in matchers):
        raise UsageError("search.no_word_in", query=text)
    found = [(m.searcher.snapshot, m.full) for m in matchers if m.full is not None]
    return (id_ for snapshot, full in found for id_ in snapshot.ids(snapshot.all(full)))


def open_complete(indexes: IndexSet, collections: Sequence[Collection]) -> list[CollectionSearcher]:
    searchers, lag = indexes.open(collections, LONG_WAIT)
    if lag:
        raise BusyError("search.busy")
    return searchers


def column_names(store: Store, collections: Sequence[Collection], wait: bool = True) -> set[str]:
    names: list[str] = []
    for collection in collections:
        if wait:  # Standard facts are columns only once they have been read.
            StandardFacts(store, collection).catch_up_for_reader()
        names += [column.name for column in columns.columns(store, collection.id)]
        names += columns.standard_names(store, collection.id)
    return {SOURCE, *map(fold, names)}


def _check(request: SearchRequest, known: set[str]) -> str | None:
    """Validate the arguments. Return the column to sort by, if any."""
    if request.limit < 0 or request.offset < 0:
        raise UsageError("search.negative_limit")
    if request.offset + request.limit > DEEPEST:
        raise LimitError("search.too_deep", most=DEEPEST)
    by_column = request.sort and request.sort not in _BY_AGE
    column = fold(request.sort.removeprefix("-")) if request.sort and by_column else None
    named = [] if isinstance(request.facets, bool) else list(map(fold, request.facets))
    for name in named if column is None else [*named, column]:
        if name not in known:
            raise UsageError("query.no_column", name=name, columns=sorted(known))
    return column


def _matchers(
    store: Store, query: Query, searchers: Sequence[CollectionSearcher], exact: bool, like: Examples
) -> tuple[list[Matcher], list[str]]:
    """Apply a query to each collection. A range need only make sense in one of them."""
    matchers, refusals = [], {}
    for searcher in searchers:
        try:
            meant = with_places(store, query, searcher)
            matchers.append(Matcher(meant, searcher, widen=not exact, like=like))
        except UsageError as error:
            refusals[searcher.collection.name] = error
    if refusals and not any(query.columns <= m.searcher.columns.keys() for m in matchers):
        raise next(iter(refusals.values()))
    notes = [Message("search.left_out", name=name, cause=e) for name, e in refusals.items()]
    return matchers, [*query.notes, *notes]


def _interests(user: User | None, query: Query, offset: int) -> tuple[Interests, dict[int, bool]]:
    if user is None or not user.is_on:
        return Interests([]), {}
    words = [word for atom in query.words for word in user.words_of(atom.text)]
    if words and not offset:
        user.searched(query.text, words)
    # Every hit holds the query's own words, so they can say nothing about which is wanted.
    return user.interests(leave_out=stems(words)), user.ratings()


def _meanings(
    indexes: IndexSet,
    request: SearchRequest,
    matchers: Sequence[Matcher],
    interests: Interests,
    notes: list[str],
) -> dict[Matcher, Meaning]:
    if request.exact or request.sort or not request.limit or not (encoder := indexes.encoder):
        return {}
    from gleanery.search.meaning import meanings

    searched = [matcher.searcher.collection for matcher in matchers]
    try:
        vectors, lag = indexes.open_vectors(encoder, searched, PATIENCE if request.wait else None)
        notes += [Message("semantic.lag", count=lag)] if lag else []
        return meanings(encoder, vectors, matchers, interests.signals)
    except MissingExtraError as error:  # Meaning was switched on by another installation.
        notes.append(Message("semantic.words_only", cause=error))
        return {}


def _ranked(rankers: Sequence[tuple[CollectionSearcher, Ranker]], limit: int) -> list[Placed]:
    found = [(searcher, ranker, ranker.full(limit)) for searcher, ranker in rankers]
    placed = [(searcher, place) for searcher, _, places in found for place in places]
    if (short := limit - len(placed)) > 0:
        for searcher, ranker, places in found:
            placed += [(searcher, place) for place in ranker.partial(short, places)]
    return sorted(placed, key=lambda pair: -pair[1].score)


def _sorted(
    rankers: Sequence[tuple[CollectionSearcher, Ranker]], sort: str, column: str | None, limit: int
) -> list[Placed]:
    descending = _BY_AGE.get(sort, sort.startswith("-"))
    fields = _sort_fields([searcher for searcher, _ in rankers], column)
    placed = []
    for searcher, ranker in rankers:
        for place in ranker.in_order(fields.get(searcher, "id"), descending, limit):
            place.value = place.value if searcher in fields else None
            placed.append((searcher, place))

    def order(pair: Placed) -> tuple[bool, float]:
        value = pair[1].value
        return value is None, (value or 0) * (-1 if descending else 1)

    return sorted(placed, key=order)


def _sort_fields(
    searchers: Sequence[CollectionSearcher], column: str | None
) -> dict[CollectionSearcher, str]:
    """Return the field to sort by, in each collection that has the column's values."""
    if column is None:
        return dict.fromkeys(searchers, "id")
    types = {
        searcher: searcher.value_type(column)
        for searcher in searchers
        if searcher.knows_type(column)
    }
    fields = {
        searcher: searcher.number_field(column)
        for searcher in types
        if types[searcher].kind != "text"
    }
    if types and not fields:
        raise not_typed(column, next(iter(types.values())))
    return fields


def _unit_notes(searchers: Sequence[CollectionSearcher], columns: Sequence[str]) -> list[Message]:
    typed = {c: one.value_type(c) for one in searchers for c in columns if one.knows_type(c)}
    return [note for column, one in typed.items() for note in one.unit_notes(column)]


def _facet_names(request: SearchRequest, searchers: Sequence[CollectionSearcher]) -> Sequence[str]:
    if isinstance(request.facets, bool):
        return facets.worth_counting(searchers) if request.facets else []
    return request.facets


def _expansions(matchers: Sequence[Matcher]) -> list[Expansion]:
    merged: dict[str, Expansion] = {}
    for found in (expansion for matcher in matchers for expansion in matcher.expansions):
        known = merged.setdefault(found.word, found)
        known.synonyms = list(dict.fromkeys(known.synonyms + found.synonyms))
        known.narrower = list(dict.fromkeys(known.narrower + found.narrower))
    return list(merged.values())
