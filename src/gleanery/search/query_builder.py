"""Which of a collection's records match a query: as typed, by synonyms, or in part."""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping, Sequence
from functools import cached_property
from heapq import nlargest
from itertools import chain

import tantivy

from gleanery.pages.term_weights import idf
from gleanery.search import positions
from gleanery.search.documents import SCHEMA, is_link
from gleanery.search.index_folder import having_ids
from gleanery.search.query import Atom, BooleanGroup, Equals, Near, Prefix, Query, Words
from gleanery.search.results import Expansion, Match
from gleanery.search.searcher import (
    INSIDE,
    CollectionSearcher,
    all_of,
    any_of,
    term_query,
    unscored,
    weighted,
)
from gleanery.search.similar import NO_EXAMPLES, Examples
from gleanery.search.terms import QueryTerm, query_terms
from gleanery.search.tokens import bigrams
from gleanery.search.weights import WEIGHTS
from gleanery.text.fold import fold, has_han
from gleanery.text.vocabulary import ALL_DOMAINS
from gleanery.text.words import STOP_WORDS, runs, stem
from gleanery.values.patterns import has_digit
from gleanery.values.ranges import Range

# These are set by hand, as no judged queries depend on them. Each is relative to a word's BM25.
NARROWER = 0.7  # A narrower term is a little less certain than a synonym.
OTHER_NAME = 4.0  # In a partial match, a typed Chinese word also scores by its characters.
# Looking inside longer words reads the whole dictionary, so it is kept to short queries.
_FEW_WORDS = 3
_LEAST_INSIDE, _MOST_INSIDE = 4, 40
_K3 = 7  # How slowly a word's repeats in the query saturate, as in Okapi.
_MOST_LOOSE, _MOST_MARKED = 300, 30
_FOREIGN = 0.1

Found = tantivy.Query | None
Loose = dict[tuple[str, str], float]
"""Terms, each a field and a text, with weights."""


class Matcher:
    """A query, applied to one collection."""

    def __init__(
        self,
        query: Query,
        searcher: CollectionSearcher,
        *,
        widen: bool,
        like: Examples = NO_EXAMPLES,
    ) -> None:
        self._examples = like
        self.searcher = searcher
        self._query = query
        self._widen = widen
        self._out_of_context: list[str] = []
        self._texts: dict[tuple[str, str | None], Found] = {}
        self._terms = {atom: self._terms_of(atom) for atom in query.words}
        if like.ids:
            self._terms = {Words(like.text): self._terms_of(Words(like.text))} | self._terms
        self._counts = Counter(chain.from_iterable(self._terms.values()))
        self.terms = list(self._counts)
        self.completions = [
            word for prefix in query.prefixes for word in positions.completions(searcher, prefix)
        ]
        """The words that its prefixes stand for."""
        self._wanted = list(filter(self._has_words, query.wanted))
        self._excluded = [self._excluded_by(atom) for atom in query.excluded]
        self._excluded += [having_ids(like.ids)] if like.ids else []
        self.exact = self._full(widened=False)
        """The records that hold everything as it was typed."""
        self.full = self._full(widened=True) if self.expansions else self.exact
        """The records that hold everything, under any of its names."""

    @property
    def is_empty(self) -> bool:
        return not (self._wanted or self._excluded)

    @cached_property
    def expansions(self) -> list[Expansion]:
        found = [
            Expansion(term.text, self._indexed(term.synonyms), self._indexed(term.narrower))
            for term in (() if self._examples.ids else self.terms)
        ]
        return [expansion for expansion in found if expansion.synonyms or expansion.narrower]

    @cached_property
    def ideal(self) -> float:
        """About what a full match of average length scores, which makes collections comparable."""
        parts = [part for term in self.terms for part in term.parts] + self.completions[:1]
        return sum(map(self.searcher.idf, parts)) or 1.0

    def names(self, term: QueryTerm) -> list[str]:
        """Return a term's own words, and those of its synonyms that some record holds."""
        return [*term.parts, *self._indexed(term.synonyms + term.narrower)]

    def totals(self) -> tuple[int, int]:
        """Return the number of full matches, and of the duplicates folded into them."""
        return (0, 0) if self.full is None else self.searcher.snapshot.totals(self.full)

    def grade(self, ids: Sequence[int]) -> dict[int, Match]:
        """Tell which of some full matches needed a synonym."""
        exact = self.searcher.snapshot.among(self.exact, ids) if self.expansions else set(ids)
        return {id_: "exact" if id_ in exact else "synonym" for id_ in ids}

    def headings(self, *, widened: bool) -> Found:
        """Return what scores a full match's title, headings and links."""
        names = [
            name for term in self.telling for name in (self.names(term) if widened else term.parts)
        ]
        words = dict.fromkeys(w for name in names for w in self._words(name))
        return any_of(
            term_query("headings", w, WEIGHTS.headings)
            for w in words
            if self.searcher.doc_freq("headings", w)
        )

    @cached_property
    def telling(self) -> list[QueryTerm]:
        """The terms to mark in hits: all of a typed query, and the weightiest of a long one."""
        if len(self.terms) <= _MOST_MARKED:
            return self.terms
        held = [term for term in self.terms if self._text(term.parts[0], None)]
        return nlargest(_MOST_MARKED, held, lambda t: self._weight(t) * self.searcher.idf(t.text))

    @cached_property
    def prose(self) -> str:
        """All that it asks for, as one text."""
        return "\n".join(atom.text for atom in self._terms)

    @cached_property
    def loose(self) -> Loose:
        """What partial matches are ranked by."""
        weights: Loose = {}

        def weigh(field: str, text: str, weight: float) -> None:
            weights[field, text] = max(weight, weights.get((field, text), 0))

        for term in self.terms:
            weight = self._weight(term)
            for word in (word for part in term.parts for word in self._words(part)):
                weigh("words", word, weight)
                weigh("headings", word, weight * WEIGHTS.headings)
            for character in filter(has_han, term.text) if self._widen else ():
                weigh("unigrams", character, weight * WEIGHTS.characters)
        for run in filter(has_han, runs(fold(self.prose))) if self._widen else ():
            for pair in bigrams(run):
                weigh("bigrams", pair, WEIGHTS.bigrams)
        return weights

    @property
    def is_foreign(self) -> bool:
        """Whether hardly any of its words occur, as when it is in another language."""
        return sum(self._held.values()) < _FOREIGN * sum(self.loose.values())

    def translated(self, stems: Mapping[str, float]) -> Loose:
        """Return `loose`, with these in place of the terms that no record holds."""
        fields = {"words": 1.0, "headings": WEIGHTS.headings}
        found = {(f, s): share * stems[s] for f, share in fields.items() for s in stems}
        return {key: w for key, w in found.items() if self.searcher.doc_freq(*key)} | self._held

    @cached_property
    def _held(self) -> Loose:
        return {key: weight for key, weight in self.loose.items() if self.searcher.doc_freq(*key)}

    @cached_property
    def _conditions(self) -> list[Found]:
        """No hit goes without phrases and filters, nor without words typed beside an example."""
        needed = [c for c in self._wanted if self._examples.ids or not _is_optional(c)]
        return [unscored(self._choice(choice, widened=True)) for choice in needed]

    @property
    def has_conditions(self) -> bool:
        return bool(self._conditions or self._query.excluded)

    @cached_property
    def allowed(self) -> Found:
        """The records that may be hits."""
        return all_of(self._conditions or [self.searcher.snapshot.everything], (), self._excluded)

    @property
    def allows_partial(self) -> bool:
        if self._query.is_strict:
            return bool(self._examples.ids)
        return bool(self._examples.ids) or any(map(_is_optional, self._wanted))

    def partial(self, loose: Loose, closeness: Found) -> tuple[Found, float]:
        """Return the records that hold some terms or are close, and the ideal score among them."""
        frequency = {key: self.searcher.doc_freq(*key) for key in loose}
        size = self.searcher.snapshot.size
        scores = {key: weight * idf(frequency[key], size) for key, weight in loose.items()}
        held = nlargest(_MOST_LOOSE, filter(frequency.get, scores), scores.__getitem__)
        some: list[Found] = [term_query(*key, loose[key]) for key in held]
        names = [name for term in self.telling for name in term.synonyms + term.narrower]
        some += [
            weighted(self._name(name, None), OTHER_NAME) for name in names + self._out_of_context
        ]
        some += self._inside_longer_words()
        ideal = sum(nlargest(_MOST_LOOSE, scores.values())) or 1.0
        some.append(weighted(closeness, ideal))
        return all_of([any_of(some), *self._conditions], without=self._excluded), ideal

    def _weight(self, term: QueryTerm) -> float:
        count = self._counts[term]
        return count * (_K3 + 1) / (count + _K3)

    def _inside_longer_words(self) -> list[Found]:
        """Look for truck in truckload."""
        if not self._widen or len(self.terms) > _FEW_WORDS:
            return []
        return [
            tantivy.Query.const_score_query(
                tantivy.Query.regex_query(SCHEMA, "words", f".*{stem(term.text)}.*"),
                INSIDE * self.searcher.idf(term.text),
            )
            for term in self.terms
            if _LEAST_INSIDE <= len(stem(term.text)) <= _MOST_INSIDE
            and term.text.isascii()
            and term.text.isalnum()
        ]

    def _terms_of(self, atom: Words) -> list[QueryTerm]:
        pipeline = self.searcher.pipeline
        narrow = query_terms(atom, pipeline, widen=self._widen)
        wide = (
            query_terms(atom, pipeline, widen=True, domains=ALL_DOMAINS) if self._widen else narrow
        )
        if wide == narrow:
            return narrow
        narrow = query_terms(atom, pipeline, widen=True, domains=self.searcher.domains)
        names = {name for term in narrow for name in (*term.synonyms, *term.narrower)}
        self._out_of_context += [
            n for term in wide for n in term.synonyms + term.narrower if n not in names
        ]
        return narrow

    def _full(self, *, widened: bool) -> Found:
        if self.is_empty or self._examples.ids:
            return None
        wanted = [self._choice(choice, widened) for choice in self._wanted]
        return all_of(wanted or [self.searcher.snapshot.everything], without=self._excluded)

    def _has_words(self, choice: Sequence[Atom]) -> bool:
        """Punctuation alone is no condition."""
        return any(not isinstance(atom, Words) or runs(fold(atom.text)) for atom in choice)

    def _group(self, group: BooleanGroup, widened: bool) -> Found:
        wanted = [self._choice(choice, widened) for choice in filter(self._has_words, group.wanted)]
        without = [self._excluded_by(atom) for atom in group.excluded]
        return all_of(wanted or [unscored(self.searcher.snapshot.everything)], without=without)

    def _choice(self, choice: Sequence[Atom], widened: bool) -> Found:
        # tantivy runs a flat union of terms several times as fast as a nested one.
        found: list[Found] = []
        for atom in choice:
            terms = self._terms.get(atom) if isinstance(atom, Words) else None
            found += self._alternatives(atom, terms or self._as_typed(atom), widened)
        return any_of(found)

    def _excluded_by(self, atom: Atom) -> Found:
        return any_of(self._alternatives(atom, self._as_typed(atom), widened=False))

    def _as_typed(self, atom: Atom) -> list[QueryTerm]:
        return (
            query_terms(atom, self.searcher.pipeline, widen=False)
            if isinstance(atom, Words)
            else []
        )

    def _alternatives(self, atom: Atom, found: list[QueryTerm], widened: bool) -> list[Found]:
        """Return the queries, any of which satisfies an atom."""
        searcher = self.searcher
        if atom.column and atom.column not in searcher.columns:
            return []
        if isinstance(atom, BooleanGroup):
            return [self._group(atom, widened)]
        if isinstance(atom, Prefix):
            return [positions.prefix_query(searcher, atom)]
        if isinstance(atom, Near):
            return [positions.near_query(searcher, atom)]
        if isinstance(atom, Range):
            return [unscored(searcher.range(atom))]
        if isinstance(atom, Equals):
            return [unscored(searcher.equal(searcher.columns[atom.column], atom.text))]
        if not found:
            return []
        each = (self._forms(term, atom.column, widened) for term in dict.fromkeys(found))
        alternatives = next(each) if len(found) == 1 else [all_of(map(any_of, each))]
        if atom.column:
            by_value = searcher.value(atom.column, atom.text)
            is_amount = searcher.value_type(atom.column).kind not in ("date", "text")
            if is_amount and (by_value or has_digit(atom.text)):
                # As a word, 500 is also in 8,500 and in -500.
                as_written = searcher.equal(searcher.columns[atom.column], atom.text)
                return [by_value or unscored(as_written)]
            alternatives += [by_value, searcher.link(atom.column, atom.text)]
        elif is_link(atom.text):  # Cells that are links are kept whole, not as words.
            alternatives += [
                searcher.equal(column, atom.text) for column in searcher.columns.values()
            ]
        return alternatives

    def _forms(self, term: QueryTerm, column: str | None, widened: bool) -> list[Found]:
        forms = [all_of(self._text(part, column) for part in term.parts)]
        if widened:
            forms += [self._name(name, column) for name in term.synonyms]
            forms += [weighted(self._name(name, column), NARROWER) for name in term.narrower]
        return forms

    def _name(self, name: str, column: str | None) -> Found:
        anywhere = self._text(name, column)
        # A name of one character (方, for 立方米) is part of countless unrelated words.
        return all_of([anywhere, self.searcher.word(name)]) if len(name) == 1 else anywhere

    def _text(self, text: str, column: str | None) -> Found:
        if (text, column) not in self._texts:
            self._texts[text, column] = self.searcher.text(text, column)
        return self._texts[text, column]

    def _indexed(self, names: tuple[str, ...]) -> list[str]:
        return [name for name in names if self._name(name, None) is not None]

    def _words(self, text: str) -> list[str]:
        words = self.searcher.pipeline.cut(text, inner=True)
        return [stem(word) for word in words if word not in STOP_WORDS]


def _is_optional(choice: Sequence[Atom]) -> bool:
    """Whether a partial match may go without it."""
    plain = (isinstance(atom, Words) and not (atom.quoted or atom.column) for atom in choice)
    return any(plain) and not any(isinstance(atom, BooleanGroup | Prefix | Near) for atom in choice)
