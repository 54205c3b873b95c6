"""What the index holds for each group of records."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping, Sequence
from functools import cache, lru_cache, partial
from itertools import repeat
from operator import getitem
from typing import TYPE_CHECKING

from tantivy import Document, Schema, SchemaBuilder

from gleanery.pages import term_weights
from gleanery.search.tokens import APART, NO_TOKENS, Tokenizer, without_apart
from gleanery.store.records import Record
from gleanery.text.fold import fold
from gleanery.values.headings import role
from gleanery.values.value_type import ValueType

if TYPE_CHECKING:
    from gleanery.store.pages import Markup

TYPED_COLUMNS = 64
"""How many columns of one collection can be sorted and ranged over."""
MOST_MEMBERS = 50
"""Of a group, whose words are indexed."""
SOURCE_COLUMN = 0
PAGE_BOOKKEEPING = ("keywords", "score", "terms")
"""Cells of a page that gleanery wrote, and that are not searched."""
DAMPING = 1.0
"""The power that a page's term weights are raised to, before BM25 saturates them."""

# The start of a long text says enough of its subject for interests and relevance feedback.
_STORED_LENGTH = 2500
_BETWEEN_CELLS = "| "  # No phrase holds this token, so none runs from one cell into the next.
_META, _PLAIN = 4, 8  # Levels of markup.
_HEAD_UNIT = 16
_LONGEST_VALUE = 300
_PROSE = 200  # Characters.
_REMEMBERED_CHARACTERS = 400_000

# tantivy takes one spaced text twice as fast as many values, so a value's own spaces are swapped
# for Unicode's noncharacters.
_SPACES, _STAND_INS = " \t\n\f\r", "\ufdd0\ufdd1\ufdd2\ufdd3\ufdd4"

Files = Mapping[int, Sequence[tuple[str, str]]]
"""The names and texts of attachments, by record."""
_Cell = tuple[str, ...]
"""A cell's `Tokens`, then what it adds to the fields `cells` and `values`."""
_EMPTY: _Cell = (*NO_TOKENS, "", "")
_BETWEEN_MEMBERS: _Cell = (*NO_TOKENS, _BETWEEN_CELLS, "")

# Amounts and dates have digits, and at most a unit between them.
_has_word = re.compile(r"\A\D*\Z(?<=.)|[^\W\d_]{2}", re.DOTALL).search
is_link = re.compile(r"https?://\S+").fullmatch


def _schema() -> Schema:
    schema = SchemaBuilder()
    schema.add_unsigned_field("id", indexed=True, fast=True)
    schema.add_unsigned_field("first", fast=True)  # The group's oldest record; 0 if all are gone.
    schema.add_unsigned_field("folded", fast=True)  # Its other records, if it has any.
    schema.add_bytes_field("stored", stored=True)
    for name in ("unigrams", "bigrams", "cells"):
        schema.add_text_field(name, tokenizer_name="whitespace")
    for name in ("words", "headings"):
        schema.add_text_field(name, tokenizer_name="whitespace", index_option="freq")
    for name in ("spelt", "values"):
        schema.add_text_field(name, tokenizer_name="whitespace", index_option="basic")
    for slot in range(TYPED_COLUMNS):
        schema.add_float_field(f"number{slot}", fast=True)
    return schema.build()


SCHEMA = _schema()


@lru_cache(maxsize=1024)
def is_title(column: str) -> bool:
    return role(fold(column)) == "title"


def subject(fields: Mapping[str, str], is_page: bool) -> list[str]:
    """Return the cells that say what a record is about: titles, then prose, then the rest."""
    worded = {
        name: text
        for name, text in fields.items()
        if _has_word(text) and not is_link(text) and not (is_page and name in PAGE_BOOKKEEPING)
    }
    names = sorted(worded, key=lambda name: (not is_title(name), len(worded[name]) < _PROSE))
    return [worded[name] for name in names]


def value_term(column: int, text: str) -> str:
    """Return the one token that stands for a cell's whole text."""
    return _value_terms(column, [text])[0]


def _value_terms(column: int, texts: Sequence[str]) -> list[str]:
    whole = f"{APART}{column}:".join(["", *without_apart([t[:_LONGEST_VALUE] for t in texts])])
    for space, stand_in in zip(_SPACES, _STAND_INS, strict=True):
        whole = whole.replace(space, stand_in)
    return whole.split(APART)[1:]


def value_of(term: str) -> str:
    return term.partition(":")[2].translate(str.maketrans(_STAND_INS, _SPACES))


def in_column(column: int, unigrams: Iterable[str]) -> list[str]:
    """Return unigrams as the field `cells` holds them."""
    return [f"{unigram}:{column}" for unigram in unigrams]


class _Column:
    """The tokens of a column's recent texts."""

    def __init__(self, tokenizer: Tokenizer, id_: int, is_searched: bool, budget: int) -> None:
        self._tokenizer, self._id, self._is_searched = tokenizer, id_, is_searched
        self._budget, self._spent = budget, 0
        self.cells = {"": _EMPTY}

    def learn(self, texts: Iterable[str]) -> None:
        if self._spent > self._budget:
            self.cells, self._spent = {"": _EMPTY}, 0
        new = set(texts).difference(self.cells)
        self._spent += sum(map(len, new))
        if links := list(filter(is_link, new)):
            new.difference_update(links)
            self._keep(links, *[repeat("")] * 5)
        if worded := list(new):
            tokens = self._tokenizer.together(worded)
            anywhere = [one.split(APART) if self._is_searched else repeat("") for one in tokens]
            self._keep(worded, *anywhere, tokens[0].replace(" ", f":{self._id} ").split(APART))

    def _keep(self, texts: list[str], *fields: Iterable[str]) -> None:
        cells = zip(*fields, _value_terms(self._id, texts), strict=False)
        self.cells.update(zip(texts, cells, strict=True))


class DocumentBuilder:
    """Makes the documents of one collection, under its columns as they are now."""

    def __init__(self, tokenizer: Tokenizer, columns: Mapping[str, int], pages: bool) -> None:
        self.columns = columns
        self._tokenizer = tokenizer
        budget = _REMEMBERED_CHARACTERS // max(len(columns), 1)
        self._columns = [
            _Column(tokenizer, column, not (pages and name in PAGE_BOOKKEEPING), budget)
            for name, column in columns.items()
        ]
        self._source = cache(partial(value_term, SOURCE_COLUMN))
        self._titles = [place for place, name in enumerate(columns) if is_title(name)]

    def documents(
        self, groups: Sequence[Sequence[Record]], markups: Mapping[int, Markup], files: Files
    ) -> list[Document]:
        """Index each group under its leader, which comes first, with all its members' words."""
        rows = [record.fields.values() for group in groups for record in group[:MOST_MEMBERS]]
        for column, texts in zip(self._columns, zip(*rows, strict=True), strict=False):
            column.learn(texts)
        known = [column.cells for column in self._columns]
        return [self._document(group, markups.get(group[0].id), files, known) for group in groups]

    def _document(
        self,
        group: Sequence[Record],
        markup: Markup | None,
        files: Files,
        known: list[dict[str, _Cell]],
    ) -> Document:
        leader, document = group[0], Document()
        cells: list[_Cell] = list(map(getitem, known, leader.fields.values()))
        first, is_present, sources = leader.id, leader.gone_at is None, self._source(leader.source)
        if len(group) > 1:
            document.add_unsigned("folded", len(group) - 1)
            for member in group[1:MOST_MEMBERS]:
                for cell in map(getitem, known, member.fields.values()):
                    cells += [] if cell in cells else [_BETWEEN_MEMBERS, cell]
                first, is_present = min(first, member.id), is_present or member.gone_at is None
                sources += f" {self._source(member.source)}"
        if files:
            cells += self._in_no_column([text for _, text in files_of(group, files)])
        if markup:
            cells += self._in_no_column([markup.marked.get(_META, ""), *markup.anchors])
            headings = self._page_headings(markup)
        else:
            headings = "".join([cells[place][1] for place in self._titles]) if self._titles else ""
        in_order, words, pairs, spelt, by_column, values = zip(*cells or [_EMPTY], strict=True)
        all_words = "".join(words)
        document.add_unsigned("id", leader.id)
        document.add_unsigned("first", first if is_present else 0)
        add_text = document.add_text
        add_text("unigrams", _BETWEEN_CELLS.join(filter(None, in_order)))
        add_text("words", all_words)
        add_text("bigrams", "".join(pairs))
        add_text("cells", "".join(by_column))
        add_text("values", f"{' '.join(values)} {sources}")
        if any(spelt):
            add_text("spelt", " ".join(set("".join(spelt).split())))
        if headings:
            add_text("headings", headings)
            headings = _start(" ".join(dict.fromkeys(headings.split())))
        document.add_bytes("stored", f"{headings}\n{_start(all_words)}".encode())
        return document

    def _in_no_column(self, texts: list[str]) -> list[_Cell]:
        fields = (field.split(APART) for field in self._tokenizer.together(texts)) if texts else ()
        return [(*tokens, "", "") for tokens in zip(*fields, strict=True)]

    def _page_headings(self, markup: Markup) -> str:
        """Repeat each term by its damped weight. Plain text is already counted in `words`."""
        raised = {level: text for level, text in markup.marked.items() if level != _PLAIN}
        weights = term_weights.weights(raised, markup.anchors, self._tokenizer.words)
        return "".join(
            f"{term} " * max(1, round((weight / _HEAD_UNIT) ** DAMPING))
            for term, weight in weights.most_common()
        )


def files_of(group: Sequence[Record], files: Files) -> list[tuple[str, str]]:
    return list(dict.fromkeys(one for r in group[:MOST_MEMBERS] for one in files.get(r.id, ())))


def _start(words: str) -> str:
    return words if len(words) <= _STORED_LENGTH else words[:_STORED_LENGTH].rpartition(" ")[0]


def has_one_reading(value_type: ValueType) -> bool:
    """Whether a number field holds one cell of a group, rather than each record's own date."""
    return value_type.kind != "date" or bool(value_type.ranges)
