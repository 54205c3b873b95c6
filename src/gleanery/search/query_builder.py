"""Which of a collection's records match a query: as typed, by synonyms, or in part."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cached_property
from itertools import chain

import tantivy

from gleanery.pages.term_weights import idf
from gleanery.search import positions
from gleanery.search.documents import SCHEMA, is_address
from gleanery.search.query import Atom, Equals, Group, Near, Prefix, Query, Range, Words
from gleanery.search.results import Expansion, Match
from gleanery.search.searcher import (
    INSIDE,
    CollectionSearcher,
    all_of,
    any_of,
    term,
    unscored,
    weighted,
)
from gleanery.search.terms import QueryTerm, needs
from gleanery.search.tokens import pairs
from gleanery.text.fold import fold, has_han
from gleanery.text.vocabulary import ALL_DOMAINS
from gleanery.text.words import STOP_WORDS, runs, stem

# Each against a word's own BM25 score. benchmarks/search.py measures them.
HEADS, PAIRS, CHARACTERS = 0.5, 0.3, 2.5
NARROWER = 0.7
OTHER_NAME = 4.0
"""In a partial match a typed Chinese word also scores by its characters, and synonyms keep up."""

_FEW_WORDS = 3
_LEAST_INSIDE, _MOST_INSIDE = 4, 40

Found = tantivy.Query | None


def asks_about_columns(query: Query) -> bool:
    return bool(query.columns) or any(is_address(atom.text) for atom in query.words)


class Matcher:
    """A query, applied to one collection."""

    def __init__(self, query: Query, scope: CollectionSearcher, *, widen: bool) -> None:
        self.scope = scope
        self._query = query
        self._widen = widen
        self._doubtful: list[str] = []
        self._texts: dict[tuple[str, str | None], Found] = {}
        self._needs: dict[Atom, list[QueryTerm]] = {
            atom: self._needs_of(atom) for atom in query.words
        }
        self.needs = list(dict.fromkeys(need for found in self._needs.values() for need in found))
        self.completions = [
            word for prefix in query.prefixes for word in positions.completions(scope, prefix)
        ]
        """The words that its prefixes stand for."""
        self._wanted = list(filter(self._asks, query.wanted))
        self._excluded = [self._excluded_by(atom) for atom in query.excluded]
        self.exact = self._full(widened=False)
        """The records that hold everything as it was typed."""
        self.full = self._full(widened=True) if self.expansions else self.exact
        """The records that hold everything, under any of its names."""

    @property
    def is_empty(self) -> bool:
        return not self._wanted and not self._query.excluded

    @cached_property
    def expansions(self) -> list[Expansion]:
        found = [
            Expansion(need.text, self._held(need.synonyms), self._held(need.narrower))
            for need in self.needs
        ]
        return [expansion for expansion in found if expansion.synonyms or expansion.narrower]

    @cached_property
    def ideal(self) -> float:
        """About what a full match of average length scores, which makes collections comparable."""
        parts = [part for need in self.needs for part in need.parts] + self.completions[:1]
        return sum(map(self.scope.idf, parts)) or 1.0

    def names(self, need: QueryTerm) -> list[str]:
        """Return a need's own words, and those of its other names that some record holds."""
        return [*need.parts, *self._held(need.synonyms + need.narrower)]

    def count(self) -> int:
        return 0 if self.full is None else self.scope.snapshot.count(self.full)

    def grade(self, ids: Sequence[int]) -> dict[int, Match]:
        """Tell which of some full matches needed a synonym."""
        exact = self.scope.snapshot.among(self.exact, ids) if self.expansions else set(ids)
        return {id_: "exact" if id_ in exact else "synonym" for id_ in ids}

    def headings(self, *, widened: bool) -> Found:
        """Return what scores a full match's title, headings and links."""
        names = [
            name for need in self.needs for name in (self.names(need) if widened else need.parts)
        ]
        words = dict.fromkeys(w for name in names for w in self._words(name))
        return any_of(term("heads", w, HEADS) for w in words if self.scope.holding("heads", w))

    @cached_property
    def loose(self) -> dict[tuple[str, str], float]:
        """The terms that partial matches are ranked by, each a field and a text, with weights."""
        weights: dict[tuple[str, str], float] = {}
        for atom in self._query.words:
            parts = [part for need in self._needs[atom] for part in need.parts]
            for word in (word for part in parts for word in self._words(part)):
                weights["words", word] = 1
                weights["heads", word] = HEADS
            if self._widen:
                chinese = [run for run in runs(fold(atom.text)) if has_han(run)]
                for pair in (pair for run in chinese for pair in pairs(run)):
                    weights["pairs", pair] = PAIRS
                for character in filter(has_han, "".join(parts)):
                    weights["units", character] = CHARACTERS
        return weights

    def partial(self) -> tuple[Found, float]:
        """Return the records that hold some of the words, and the ideal score among them."""
        free = [c for c in self._wanted if _is_free(c)]
        if not free:
            return None, 1.0
        scope, size = self.scope, self.scope.snapshot.size
        holding = {key: scope.holding(*key) for key in self.loose}
        some: list[Found] = [term(*key, self.loose[key]) for key in self.loose if holding[key]]
        names = [name for need in self.needs for name in need.synonyms + need.narrower]
        some += [weighted(self._name(name, None), OTHER_NAME) for name in names + self._doubtful]
        some += self._inside_longer_words()
        # Phrases and filters are conditions: no hit goes without them.
        conditions = [self._choice(c, widened=True) for c in self._wanted if c not in free]
        ideal = sum(weight * idf(holding[key], size) for key, weight in self.loose.items())
        query = all_of([any_of(some), *map(unscored, conditions)], without=self._excluded)
        return query, ideal or 1.0

    def _inside_longer_words(self) -> list[Found]:
        """Look for truck in truckload. It reads the whole dictionary: short queries only."""
        if not self._widen or len(self.needs) > _FEW_WORDS:
            return []
        return [
            tantivy.Query.const_score_query(
                tantivy.Query.regex_query(SCHEMA, "words", f".*{stem(need.text)}.*"),
                INSIDE * self.scope.idf(need.text),
            )
            for need in self.needs
            if _LEAST_INSIDE <= len(stem(need.text)) <= _MOST_INSIDE
            and need.text.isascii()
            and need.text.isalnum()
        ]

    def _needs_of(self, atom: Words) -> list[QueryTerm]:
        pipeline = self.scope.pipeline
        sure = needs(atom, pipeline, widen=self._widen)
        wide = needs(atom, pipeline, widen=True, domains=ALL_DOMAINS) if self._widen else sure
        if wide == sure:
            return sure
        sure = needs(atom, pipeline, widen=True, domains=self.scope.domains)
        names = {name for need in sure for name in (*need.synonyms, *need.narrower)}
        self._doubtful += [
            n for need in wide for n in need.synonyms + need.narrower if n not in names
        ]
        return sure

    def _full(self, *, widened: bool) -> Found:
        if self.is_empty:
            return None
        wanted = [self._choice(choice, widened) for choice in self._wanted]
        return all_of(wanted or [self.scope.snapshot.everything], without=self._excluded)

    def _asks(self, choice: Sequence[Atom]) -> bool:
        """Punctuation alone asks for nothing."""
        return any(not isinstance(atom, Words) or runs(fold(atom.text)) for atom in choice)

    def _group(self, group: Group, widened: bool) -> Found:
        wanted = [self._choice(choice, widened) for choice in filter(self._asks, group.wanted)]
        without = [self._excluded_by(atom) for atom in group.excluded]
        return all_of(wanted or [unscored(self.scope.snapshot.everything)], without=without)

    def _choice(self, choice: Sequence[Atom], widened: bool) -> Found:
        # tantivy runs a flat union of terms several times as fast as a nested one.
        ways = (
            self._ways(atom, self._needs.get(atom) or self._as_typed(atom), widened)
            for atom in choice
        )
        return any_of(chain.from_iterable(ways))

    def _excluded_by(self, atom: Atom) -> Found:
        return any_of(self._ways(atom, self._as_typed(atom), widened=False))

    def _as_typed(self, atom: Atom) -> list[QueryTerm]:
        return needs(atom, self.scope.pipeline, widen=False) if isinstance(atom, Words) else []

    def _ways(self, atom: Atom, found: list[QueryTerm], widened: bool) -> list[Found]:
        """Return the ways in which a record can satisfy an atom."""
        scope = self.scope
        if atom.column and atom.column not in scope.columns:
            return []
        if isinstance(atom, Group):
            return [self._group(atom, widened)]
        if isinstance(atom, Prefix):
            return [positions.prefix_query(scope, atom)]
        if isinstance(atom, Near):
            return [positions.near_query(scope, atom)]
        if isinstance(atom, Range):
            return [unscored(scope.range(atom))]
        if isinstance(atom, Equals):
            return [unscored(scope.equal(scope.columns[atom.column], atom.text))]
        if not found:
            return []
        each = [self._forms(need, atom.column, widened) for need in found]
        ways = each[0] if len(each) == 1 else [all_of(map(any_of, each))]
        if atom.column:
            ways += [scope.value(atom.column, atom.text), scope.link(atom.column, atom.text)]
        elif is_address(atom.text):  # Cells that are links are kept whole, not as words.
            ways += [scope.equal(column, atom.text) for column in scope.columns.values()]
        return ways

    def _forms(self, need: QueryTerm, column: str | None, widened: bool) -> list[Found]:
        forms = [all_of(self._text(part, column) for part in need.parts)]
        if widened:
            forms += [self._name(name, column) for name in need.synonyms]
            forms += [weighted(self._name(name, column), NARROWER) for name in need.narrower]
        return forms

    def _name(self, name: str, column: str | None) -> Found:
        anywhere = self._text(name, column)
        # A name of one character (方, for 立方米) is part of countless unrelated words.
        return all_of([anywhere, self.scope.word(name)]) if len(name) == 1 else anywhere

    def _text(self, text: str, column: str | None) -> Found:
        if (text, column) not in self._texts:
            self._texts[text, column] = self.scope.text(text, column)
        return self._texts[text, column]

    def _held(self, names: tuple[str, ...]) -> list[str]:
        return [name for name in names if self._name(name, None) is not None]

    def _words(self, text: str) -> list[str]:
        words = self.scope.pipeline.cut(text, inner=True)
        return [stem(word) for word in words if word not in STOP_WORDS]


def _is_free(choice: Sequence[Atom]) -> bool:
    """Whether a partial match may go without it."""
    plain = (isinstance(atom, Words) and not (atom.quoted or atom.column) for atom in choice)
    return any(plain) and not any(isinstance(atom, Group | Prefix | Near) for atom in choice)
