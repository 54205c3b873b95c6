"""Searching one collection's index: the tantivy queries for single words and values."""

from __future__ import annotations

from collections.abc import Iterable
from math import isfinite

from tantivy import FieldType, Occur, Query

from gleanery.errors import LimitError
from gleanery.pages.term_weights import idf
from gleanery.search.documents import (
    SCHEMA,
    SOURCE_COLUMN,
    TYPED_COLUMNS,
    has_one_reading,
    in_column,
    value_term,
)
from gleanery.search.index_folder import Snapshot
from gleanery.search.query import SOURCE
from gleanery.search.tokens import bigrams, unigrams
from gleanery.store.catalog import Collection
from gleanery.store.records import Reader
from gleanery.text.fold import fold, has_han
from gleanery.text.pipeline import Pipeline
from gleanery.text.vocabulary import Domains
from gleanery.text.words import STOP_WORDS, runs
from gleanery.values.ranges import Bounds, Range, bounds, extent
from gleanery.values.value_type import TEXT, ValueType

INSIDE = 0.7
"""A word inside a longer one is less surely meant. Judged queries score alike from 0.3 to 1."""

_LONGEST_LINK_PART = 60  # tantivy refuses a pattern of more than 1,000 states.


def term_query(field: str, text: str, weight: float = 1.0) -> Query:
    query = Query.term_query(SCHEMA, field, text, "freq")
    return query if weight == 1 else Query.boost_query(query, weight)


def any_of(queries: Iterable[Query | None]) -> Query | None:
    """Join queries, of which None matches nothing."""
    possible = [query for query in queries if query is not None]
    if len(possible) < 2:
        return next(iter(possible), None)
    return Query.boolean_query([(Occur.Should, query) for query in possible])


def all_of(
    queries: Iterable[Query | None],
    better: Iterable[Query | None] = (),
    without: Iterable[Query | None] = (),
) -> Query | None:
    """Match all of `queries` and none of `without`, scoring `better` too."""
    clauses = []
    for query in queries:
        if query is None:
            return None
        clauses.append((Occur.Must, query))
    clauses += [(Occur.Should, query) for query in better if query is not None]
    clauses += [(Occur.MustNot, query) for query in without if query is not None]
    return clauses[0][1] if len(clauses) == 1 else Query.boolean_query(clauses)


def weighted(query: Query | None, weight: float) -> Query | None:
    return None if query is None else Query.boost_query(query, weight)


def unscored(query: Query | None) -> Query | None:
    return None if query is None else Query.const_score_query(query, 0)


class CollectionSearcher:
    def __init__(
        self, collection: Collection, snapshot: Snapshot, reader: Reader, pipeline: Pipeline
    ) -> None:
        self.collection = collection
        self.snapshot = snapshot
        self.reader = reader
        self.pipeline = pipeline
        named = {fold(column.name): column.id for column in reversed(reader.columns)}
        self.columns = reader.standard_names() | named | {SOURCE: SOURCE_COLUMN}
        """Ids by the names that a query may use, which are folded."""

    @property
    def domains(self) -> Domains:
        return self.snapshot.domains

    def doc_freq(self, field: str, text: str) -> int:
        return self.snapshot.doc_freq(field, text)

    def word(self, root: str, field: str = "words") -> Query | None:
        """Match a stem, or a Chinese word where the segmenter saw it as one."""
        return term_query(field, root) if self.doc_freq(field, root) else None

    def text(self, text: str, column: str | None = None) -> Query | None:
        """Match folded text wherever it stands, whole or inside a longer Chinese word."""
        wanted = unigrams(text)
        if not wanted or not all(self.doc_freq("unigrams", unit) for unit in wanted):
            return None
        if column:
            return _phrase("cells", in_column(self.columns[column], wanted))
        if len(wanted) == 1:
            field = "unigrams" if has_han(text) or text in STOP_WORDS else "words"
            return self.word(wanted[0], field)
        needed = [pair for run in runs(text) if has_han(run) for pair in bigrams(run)]
        at_most = min(
            (self.doc_freq("bigrams", pair) for pair in needed), default=self.snapshot.size
        )
        if not at_most:
            return None
        # Reading positions costs ten times as much as matching a term, so it is only for records
        # that have every pair of characters and yet not the word.
        whole = self.word(text)
        if whole is not None and self.doc_freq("words", text) == at_most:
            return whole
        is_one_run = len(needed) == len(text) - 1 and len(wanted) == len(text)
        phrase = _phrase("bigrams", needed) if is_one_run else _phrase("unigrams", wanted)
        pairs = [] if is_one_run else [term_query("bigrams", pair) for pair in needed]
        if not needed or (inside := all_of([*pairs, phrase], without=[whole])) is None:
            return phrase
        return any_of([whole, Query.const_score_query(inside, INSIDE * self.idf(text))])

    def idf(self, text: str) -> float:
        """Return about what a record of average length scores for holding `text` once."""
        wanted = unigrams(text)
        needed = [pair for run in runs(text) if has_han(run) for pair in bigrams(run)]
        size = self.snapshot.size
        if needed:
            return idf(min(self.doc_freq("bigrams", pair) for pair in needed), size)
        return sum(idf(self.doc_freq("unigrams", unit), size) for unit in wanted)

    def equal(self, column: int, text: str) -> Query:
        return Query.term_query(SCHEMA, "values", value_term(column, text), "basic")

    def value(self, column: str, text: str) -> Query | None:
        """Match a typed column by value, so that 重量:5吨 finds 5000公斤."""
        value_type = self.value_type(column)
        ends = extent(text, value_type)
        return self._between(column, ends) if ends else None

    def link(self, column: str, text: str) -> Query | None:
        """Match the links in a column that hold `text`, as in url:example.org."""
        if len(text) > _LONGEST_LINK_PART:
            return None
        part = "".join(f"\\x{{{ord(character):x}}}" for character in text)
        start = value_term(self.columns[column], "https?://")
        return Query.regex_query(SCHEMA, "values", f"{start}.*{part}.*")

    def range(self, wanted: Range) -> Query | None:
        if not self.knows_type(wanted.column):
            return None
        return self._between(wanted.column, bounds(wanted, self.value_type(wanted.column)))

    def knows_type(self, column: str) -> bool:
        """Tell whether the collection has the column, and its index has caught up that far."""
        return self.columns.get(column) in (SOURCE_COLUMN, *self.snapshot.state.types)

    def value_type(self, column: str) -> ValueType:
        return self.snapshot.state.types.get(self.columns[column], TEXT)

    def number_field(self, column: str, unit: str | None = None) -> str:
        slots = self.snapshot.state.slots
        if (self.columns[column], unit) not in slots:
            raise LimitError("search.late_column", most=TYPED_COLUMNS, name=column)
        return f"number{slots.index((self.columns[column], unit))}"

    def _between(self, column: str, ends: Bounds) -> Query:
        field, value_type = self.number_field(column, ends.unit), self.value_type(column)
        low, high = [end if isfinite(end) else None for end in ends[:2]]
        # A range in a cell overlaps if one of its ends is above `low`, and one is below `high`.
        is_split = has_one_reading(value_type) and low is not None and high is not None
        spans = [(low, None), (None, high)] if is_split else [(low, high)]
        found = [Query.range_query(SCHEMA, field, FieldType.Float, *span) for span in spans]
        return Query.boolean_query([(Occur.Must, one) for one in found]) if is_split else found[0]


def _phrase(field: str, wanted: list[str]) -> Query:
    if len(wanted) == 1:  # tantivy panics at a phrase of one word.
        return term_query(field, wanted[0])
    return Query.phrase_query(SCHEMA, field, list(wanted))
