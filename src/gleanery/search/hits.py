"""From ranked ids to hits, with their records, sources, snippets and reasons."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

from gleanery.search.documents import Files, files_of
from gleanery.search.indexer import groups_of
from gleanery.search.personal.interests import Interests
from gleanery.search.query_builder import Matcher
from gleanery.search.ranking import Ranked
from gleanery.search.results import Hit, Why
from gleanery.search.searcher import CollectionSearcher
from gleanery.search.snippets import Highlighter
from gleanery.store import attachments
from gleanery.store.database import Store
from gleanery.store.records import Record
from gleanery.text.words import stem

_MEMBERS_READ = 10
_COMPLETIONS_MARKED = 300


class HitMaker:
    def __init__(
        self, store: Store, matcher: Matcher | None, interests: Interests, liked: Mapping[int, bool]
    ) -> None:
        self._store = store
        self._names = {term: matcher.names(term) for term in matcher.telling} if matcher else {}
        self._highlighter = Highlighter(
            [name for names in self._names.values() for name in names]
            + (matcher.completions[:_COMPLETIONS_MARKED] if matcher else [])
        )
        self._interests = interests
        self._liked = liked

    def hits(self, searcher: CollectionSearcher, ranked: Sequence[Ranked]) -> dict[int, Hit]:
        places = {place.id: place for place in ranked}
        groups = groups_of(self._store, searcher.reader.by_id, searcher.reader.by_id(places))
        files = attachments.texts_of(self._store, (r.id for g in groups for r in g[:_MEMBERS_READ]))
        return {g[0].id: self._hit(searcher, g, files, places[g[0].id]) for g in groups}

    def _hit(
        self, searcher: CollectionSearcher, group: list[Record], files: Files, place: Ranked
    ) -> Hit:
        leader = group[0]
        snippets, found = self._highlighter.read(leader.fields)
        others = [member.fields for member in group[1:_MEMBERS_READ]]
        attached = files_of([record.id for record in group], files)
        for texts in others + [{name: text} for name, text in attached]:
            more, names = self._highlighter.read(texts)
            if not names <= found:  # The group was found by a word that only this copy or file has.
                shown = {snippet.column for snippet in snippets}
                snippets += [snippet for snippet in more if snippet.column not in shown]
                found |= names
        return Hit(
            id=leader.id,
            fields=leader.fields,
            score=place.score,
            partial=place.match == "partial",
            collection=searcher.collection.name,
            url=leader.url,
            sources=list(dict.fromkeys(record.source for record in group)),
            count=len(group),
            gone=all(record.gone_at is not None for record in group),
            seen_at=max(min(r.first_seen for r in group), *(r.changed_at or 0 for r in group)),
            snippets=snippets,
            why=self._why(searcher, place, found),
            liked=self._liked.get(leader.id),
        )

    def _why(self, searcher: CollectionSearcher, place: Ranked, found: set[str]) -> Why:
        headings = set(searcher.snapshot.words(place.address)[0])
        every = dict.fromkeys(name for names in self._names.values() for name in names)
        prominent = [name for name in every if stem(name) in headings]
        found = found.union(prominent)
        missing = [term.text for term, names in self._names.items() if found.isdisjoint(names)]
        return Why(
            match=place.match,
            relevance=round(place.relevance, 4),
            found=[name for name in every if name in found],
            missing=missing if place.match == "partial" else [],
            prominent=prominent,
            meaning=place.meaning and round(place.meaning, 4),
            boost=round(place.boost, 4),
            interests=self._interests.reasons(place.words),
        )
