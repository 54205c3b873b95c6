"""Places in a query: a route keeps its direction, and a place is found under any spelling."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from gleanery.facts.domain import PLACES
from gleanery.facts.routes import find_route
from gleanery.facts.text import Text
from gleanery.search.documents import value_of, value_term
from gleanery.search.query import Atom, BooleanGroup, Equals, Query, Words
from gleanery.search.searcher import CollectionSearcher
from gleanery.store import facts
from gleanery.store.database import Store
from gleanery.text.fold import fold
from gleanery.text.places import in_full, mention_at

_LONGEST = 60
"""A longer query is a pasted text, in which a route is one thing among many."""
_IN_LETTERS = re.compile(r"(?a)(\w+) ?(?: to |-+>|→) ?(\w+)")
_BEFORE = re.compile(r"(?:[从由自]|\bfrom)\s*$")
_AFTER = re.compile(r"^(?:卸货?|方向)?的?")


def with_places(store: Store, query: Query, searcher: CollectionSearcher) -> Query:
    """Return a query as it is meant in a collection whose records state places."""
    standard = facts.fact_columns(store, searcher.collection.id)
    types = {fold(one.name): one.type for one in standard if one.type in PLACES}
    if not (types := {name: kind for name, kind in types.items() if name in searcher.columns}):
        return query
    group = _Rewriter(searcher, types).group(
        BooleanGroup(tuple(map(tuple, query.wanted)), (*query.excluded,))
    )
    return replace(query, wanted=group.wanted, excluded=group.excluded)


class _Rewriter:
    def __init__(self, searcher: CollectionSearcher, types: dict[str, str]) -> None:
        self._searcher = searcher
        named = {kind: name for name, kind in types.items()}
        self._ends = [named[kind] for kind in ("origin", "destination") if kind in named]
        self._columns = {searcher.columns[name] for name in types}

    def group(self, group: BooleanGroup) -> BooleanGroup:
        wanted: list[tuple[Atom, ...]] = []
        for choice in group.wanted:
            # Alone, a route's other words stay words that a partial hit may lack.
            parts = self._route(choice[0]) if len(choice) == 1 else None
            wanted += parts or [self._any(choice)]
        return BooleanGroup(tuple(wanted), self._any(group.excluded))

    def _any(self, atoms: Iterable[Atom]) -> tuple[Atom, ...]:
        found: list[Atom] = []
        for atom in atoms:
            if isinstance(atom, BooleanGroup):
                found.append(self.group(atom))
            elif parts := self._route(atom):
                found.append(BooleanGroup(tuple(parts)))
            else:
                found += self._spellings(atom)
        return tuple(found)

    def _spellings(self, atom: Atom) -> tuple[Atom, ...]:
        """Add the cells that name a place, or one inside it, in other words."""
        if not isinstance(atom, Words) or atom.quoted or not atom.column:
            return (atom,)
        column, folded = self._searcher.columns.get(atom.column), fold(atom.text)
        known = mention_at(folded, 0) if column in self._columns else None
        if column is None or not (known and known.path):
            return (atom,)
        area, index = in_full(atom.text), self._searcher.snapshot.index
        terms = index.terms_with_prefix("values", value_term(column, ""), None, None)
        cells = (value_of(term) for term, _ in terms)
        return (atom, *(Equals(atom.column, c) for c in cells if in_full(c).startswith(area)))

    def _route(self, atom: Atom) -> list[tuple[Atom, ...]] | None:
        """Return the conditions that stand for some words, if a route is among them."""
        if not isinstance(atom, Words) or atom.quoted or atom.column:
            return None
        text = Text(atom.text)
        if len(self._ends) < 2 or len(atom.text) > _LONGEST or not (spans := self._spans(text)):
            return None
        (start, _), (_, end) = sorted(spans)
        ends = tuple(
            self._spellings(Words(text.written[slice(*span)], column=column))
            for span, column in zip(spans, self._ends, strict=True)
        )
        # A record whose route could not be read, or is part of a longer one, may hold the words.
        route: tuple[Atom, ...] = (BooleanGroup(ends), Words(text.written[start:end], quoted=True))
        if not re.search(r"\w", self._between(text, spans)):
            route = route[:1]  # A phrase would lose its arrow.
        rest = f"{_BEFORE.sub('', text.folded[:start])} {_AFTER.sub('', text.folded[end:])}".strip()
        return [route, (Words(rest),)] if rest else [route]

    def _spans(self, text: Text) -> Sequence[tuple[int, int]]:
        """Return where the origin and the destination stand."""
        if found := _IN_LETTERS.search(text.folded):
            # Only the records can tell "chicago to dallas" from "ready to load".
            is_route = all(
                any(self._has(word, column) for column in self._ends) for word in found.groups()
            )
            return [found.span(1), found.span(2)] if is_route else []
        spans = [(end.start, end.end) for end in find_route(text) or ()]
        # Two places side by side are two words, in any order.
        return spans if spans and self._between(text, spans).strip() else []

    def _has(self, word: str, column: str) -> bool:
        found = self._searcher.text(word, column)
        return found is not None and self._searcher.snapshot.totals(found)[0] > 0

    def _between(self, text: Text, spans: Sequence[tuple[int, int]]) -> str:
        (_, start), (end, _) = sorted(spans)
        return text.folded[start:end]
