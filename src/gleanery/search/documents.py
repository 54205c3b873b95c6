"""What the index holds for each group of records."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from typing import TYPE_CHECKING

from tantivy import Document, Schema, SchemaBuilder

from gleanery.pages import term_weights
from gleanery.search.tokens import Tokenizer
from gleanery.store.records import Record
from gleanery.text.fold import fold
from gleanery.values.headings import role
from gleanery.values.value_type import ValueType

if TYPE_CHECKING:
    from gleanery.store.pages import Markup

TYPED_COLUMNS = 64
"""How many columns of one collection can be sorted and ranged over."""
SOURCE_COLUMN = 0
PAGE_BOOKKEEPING = ("keywords", "score", "terms")
"""Cells of a page that gleanery wrote, and that are not searched."""
DAMPING = 1.0
"""The power that a page's term weights are raised to, before BM25 saturates them."""

# The start of a long text says enough of its subject for interests and relevance feedback.
_STORED_LENGTH = 2500
_BETWEEN_CELLS = " | "  # No phrase holds this token, so none runs from one cell into the next.
_META, _PLAIN = 4, 8  # Levels of markup.
_HEAD_UNIT = 16
_LONGEST_VALUE = 300

is_link = re.compile(r"https?://\S+").fullmatch


def _schema() -> Schema:
    schema = SchemaBuilder()
    schema.add_unsigned_field("id", indexed=True, fast=True)
    schema.add_unsigned_field("first", fast=True)  # The group's oldest record; 0 if all are gone.
    schema.add_unsigned_field("folded", fast=True)  # Its other records, if it has any.
    schema.add_bytes_field("stored", stored=True)
    schema.add_text_field("unigrams", tokenizer_name="whitespace")
    for name in ("words", "bigrams", "headings"):
        schema.add_text_field(name, tokenizer_name="whitespace", index_option="freq")
    schema.add_text_field("spelt", tokenizer_name="whitespace", index_option="basic")
    # The fields from here on are filled only once a query has asked about columns.
    schema.add_json_field("cells", tokenizer_name="whitespace")
    schema.add_text_field("values", tokenizer_name="raw", index_option="basic")
    for slot in range(TYPED_COLUMNS):
        schema.add_float_field(f"number{slot}", fast=True)
    return schema.build()


SCHEMA = _schema()


@lru_cache(maxsize=1024)
def is_title(column: str) -> bool:
    return role(fold(column)) == "title"


def value_term(column: int, text: str) -> str:
    return f"{column}:{text[:_LONGEST_VALUE]}"


class DocumentBuilder:
    """Makes the documents of one collection, under its columns as they are now."""

    def __init__(self, tokenizer: Tokenizer, columns: Mapping[str, int], pages: bool) -> None:
        self._tokenizer = tokenizer
        self._columns = columns
        self._unindexed = [name for name in columns if pages and name in PAGE_BOOKKEEPING]
        self._titles = [name for name in columns if is_title(name)]

    def document(self, group: Sequence[Record], markup: Markup | None, folded: int) -> Document:
        """Index a group under its leader, which comes first, with the words of all its members."""
        leader = group[0]
        texts = [t for name, t in _cells(group) if name not in self._unindexed and not is_link(t)]
        if markup:  # Declared keywords and other pages' links are in no cell.
            texts += [markup.marked.get(_META, ""), *markup.anchors]
        in_order, words, pairs, spelt = zip(
            *map(self._tokenizer.tokens, texts or [""]), strict=True
        )
        all_words = " ".join(words)
        headings = self._page_headings(markup) if markup else self._title_words(leader)
        present = leader.gone_at is None or any(record.gone_at is None for record in group)
        document = Document()
        document.add_unsigned("id", leader.id)
        document.add_unsigned("first", min([record.id for record in group]) if present else 0)
        if folded:
            document.add_unsigned("folded", folded)
        document.add_text("unigrams", _BETWEEN_CELLS.join(in_order))
        document.add_text("words", all_words)
        document.add_text("bigrams", " ".join(pairs))
        if any(spelt):
            document.add_text("spelt", " ".join(set(" ".join(spelt).split())))
        if headings:
            document.add_text("headings", headings)
            headings = " ".join(dict.fromkeys(headings.split()))
        document.add_bytes("stored", f"{_start(headings)}\n{_start(all_words)}".encode())
        return document

    def add_columns(self, document: Document, group: Sequence[Record]) -> None:
        """Add what `column:value` and facets need."""
        tokens = self._tokenizer.tokens
        cells: dict[str, str] = {}
        for name, text in _cells(group):
            if text:
                column = self._columns[name]
                document.add_text("values", value_term(column, text))
                if not is_link(text):
                    key, found = f"c{column}", tokens(text)[0]
                    cells[key] = cells[key] + _BETWEEN_CELLS + found if key in cells else found
        for source in {record.source for record in group}:
            document.add_text("values", value_term(SOURCE_COLUMN, source))
        document.add_json("cells", cells)

    def _title_words(self, record: Record) -> str:
        return " ".join([self._tokenizer.tokens(record.fields[name])[1] for name in self._titles])

    def _page_headings(self, markup: Markup) -> str:
        """Repeat each term by its damped weight. Plain text is already counted in `words`."""
        raised = {level: text for level, text in markup.marked.items() if level != _PLAIN}
        weights = term_weights.weights(raised, markup.anchors, self._tokenizer.words)
        return "".join(
            f"{term} " * max(1, round((weight / _HEAD_UNIT) ** DAMPING))
            for term, weight in weights.most_common()
        )


def _cells(group: Sequence[Record]) -> Iterable[tuple[str, str]]:
    """Return the names and texts of a group's cells, each once."""
    if len(group) == 1:
        return group[0].fields.items()
    return dict.fromkeys(cell for record in group for cell in record.fields.items())


def _start(words: str) -> str:
    return words if len(words) <= _STORED_LENGTH else words[:_STORED_LENGTH].rpartition(" ")[0]


def has_one_reading(value_type: ValueType) -> bool:
    """Whether a number field holds one cell of a group, rather than each record's own date."""
    return value_type.kind != "date" or bool(value_type.ranges)
