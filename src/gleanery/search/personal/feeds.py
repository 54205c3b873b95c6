"""What is new or changed since a user last looked, and fits them."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

import tantivy
from tantivy import DocAddress, FieldType

from gleanery.errors import LimitError, UsageError
from gleanery.messages import Message
from gleanery.search.documents import SCHEMA
from gleanery.search.execute import column_names, open_complete
from gleanery.search.hits import HitMaker
from gleanery.search.index_folder import having_ids
from gleanery.search.indexes import IndexSet
from gleanery.search.personal.interests import Interests, decayed
from gleanery.search.personal.users import User
from gleanery.search.places import with_places
from gleanery.search.query import Query, parse
from gleanery.search.query_builder import Matcher
from gleanery.search.ranking import Ranked
from gleanery.search.results import Feed, FeedItem
from gleanery.search.searcher import CollectionSearcher, all_of, any_of
from gleanery.store import search, users
from gleanery.store.catalog import Collection
from gleanery.store.search import Mark

MIN_SIMILARITY = 0.2
"""The least cosine between a record and what was learned from likes and opened hits."""

_LEARNED_WORDS = 30
_RECENT_SEARCHES, _RECENT_SHARE = 10, 0.5

Reason = Literal["saved", "given", "searched", "learned"]


class _Watch(NamedTuple):
    """A query whose full matches belong in the feed."""

    reason: Reason
    query: Query
    collection: str | None


class _Found(NamedTuple):
    searcher: CollectionSearcher
    address: DocAddress
    change: Literal["new", "changed"]
    matcher: Matcher | None
    watch: _Watch | None


class FeedMaker:
    def __init__(self, indexes: IndexSet, user: User, wait: bool) -> None:
        self._indexes = indexes
        self._store = indexes.store
        self._user = user
        self._wait = wait
        self._notes: list[str] = []
        self._signals = user.signals() if user.is_on else []
        self._learned = Interests([s for s in self._signals if s.kind not in ("given", "searched")])

    def feed(self, collection: str | None, limit: int | None, offset: int = 0) -> Feed:
        if min(limit or 0, offset) < 0:
            raise UsageError("search.negative_limit")
        collections = self._indexes.collections(collection)
        watches = list(self._watches())
        if not watches and not self._learned.strongest(1):
            note = Message("search.empty_profile", user=self._user.name)
            return Feed(self._user.name, [], 0, {}, [*self._notes, note])
        found: dict[int, _Found] = {}
        marks = {}
        for searcher in self._open(collections):
            until = marks[searcher.collection.name] = searcher.snapshot.state.mark
            found |= self._find(searcher, watches, until)
        for seen in users.signals_about(self._store, self._user.name, ("liked", "opened")):
            if seen in found and found[seen].change == "new":
                del found[seen]
        for disliked in users.signals_about(self._store, self._user.name, ["disliked"]):
            found.pop(disliked, None)
        shown = sorted(found, reverse=True)[offset:][:limit]
        items = self._items({id_: found[id_] for id_ in shown})
        items.sort(key=lambda item: (item.hit.seen_at, item.hit.id), reverse=True)
        return Feed(self._user.name, items, len(found), marks, list(dict.fromkeys(self._notes)))

    def _open(self, collections: Sequence[Collection]) -> list[CollectionSearcher]:
        if self._wait:
            return open_complete(self._indexes, collections)
        return self._indexes.open(collections, None)[0]

    def _watches(self) -> Iterator[_Watch]:
        saved = users.saved_searches(self._store, self._user.name)
        wanted: list[tuple[Reason, str, str | None]]
        wanted = [("saved", search.query, search.collection) for search in saved]
        signals = decayed(self._signals)
        wanted += [("given", s.subject, None) for s, _ in signals if s.kind == "given"]
        recent = [s for s, share in signals if s.kind == "searched" and share >= _RECENT_SHARE]
        wanted += [("searched", signal.subject, None) for signal in recent[:_RECENT_SEARCHES]]
        for reason, text, collection in wanted:
            known = column_names(self._store, self._indexes.collections(collection))
            try:
                query = parse(text, known, self._indexes.find_aliases)
            except UsageError as error:
                self._note(reason, text, error)
                continue
            for note in query.notes:
                self._note(reason, text, note)
            yield _Watch(reason, query, collection)

    def _note(self, reason: Reason, text: str, problem: object) -> None:
        if reason == "saved":
            self._notes.append(Message("search.check_saved", query=text, cause=problem))

    def _find(
        self, searcher: CollectionSearcher, watches: Sequence[_Watch], until: Mark
    ) -> dict[int, _Found]:
        snapshot, collection = searcher.snapshot, searcher.collection
        since = users.feed_mark(self._store, self._user.name, collection.id)
        # A repost that joins an older group is nothing new.
        new = tantivy.Query.range_query(
            SCHEMA, "first", FieldType.Unsigned, since.record + 1, until.record
        )
        changed = having_ids(search.changed_groups(self._store, collection.id, since, until))
        matchers = list(self._matchers(searcher, watches))
        found: dict[int, _Found] = {}
        change: Literal["new", "changed"]
        for change, unread in (("new", new), ("changed", changed)):
            for watch, matcher in matchers:
                addresses = _all(searcher, all_of([unread, matcher.full]))
                for id_, address in zip(snapshot.ids(addresses), addresses, strict=True):
                    found.setdefault(id_, _Found(searcher, address, change, matcher, watch))
            likely = any_of(map(searcher.word, self._learned.strongest(_LEARNED_WORDS)))
            addresses = _all(searcher, all_of([unread, likely]))
            for id_, address in zip(snapshot.ids(addresses), addresses, strict=True):
                if (
                    id_ not in found
                    and self._learned.similarity(snapshot.vector(address)) >= MIN_SIMILARITY
                ):
                    found[id_] = _Found(searcher, address, change, None, None)
        return found

    def _matchers(
        self, searcher: CollectionSearcher, watches: Sequence[_Watch]
    ) -> Iterator[tuple[_Watch, Matcher]]:
        for watch in watches:
            if watch.collection in (None, searcher.collection.name):
                try:
                    query = with_places(self._store, watch.query, searcher)
                    yield watch, Matcher(query, searcher, widen=True)
                except (UsageError, LimitError) as error:
                    self._note(watch.reason, watch.query.text, error)

    def _items(self, found: dict[int, _Found]) -> list[FeedItem]:
        alike: dict[tuple[CollectionSearcher, Matcher | None], list[int]] = {}
        for id_, one in found.items():
            alike.setdefault((one.searcher, one.matcher), []).append(id_)
        items = []
        for (searcher, matcher), ids in alike.items():
            grades = matcher.grade(ids) if matcher else {}
            places = [Ranked(id_, found[id_].address, grades.get(id_, "exact"), 1.0) for id_ in ids]
            for place in [] if matcher else places:
                place.words = searcher.snapshot.vector(place.address)
            maker = HitMaker(self._store, matcher, self._learned, {})
            for id_, hit in maker.hits(searcher, places).items():
                watch = found[id_].watch
                fits = watch.query.text if watch else ", ".join(hit.why.interests)
                items.append(
                    FeedItem(hit, found[id_].change, watch.reason if watch else "learned", fits)
                )
        return items


def _all(searcher: CollectionSearcher, query: tantivy.Query | None) -> list[DocAddress]:
    return [] if query is None else searcher.snapshot.all(query)
