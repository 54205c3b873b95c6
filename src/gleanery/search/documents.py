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
from gleanery.store.records import Row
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
_filled = partial(filter, None)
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
        self, groups: Sequence[Sequence[Row]], markups: Mapping[int, Markup], files: Files
    ) -> list[Document]:
        """Index each group under its leader, which comes first, with all its members' words."""
        if not groups:
            return []
        leaders = [group[0] for group in groups]
        others = [row for group in groups if len(group) > 1 for row in group[1:MOST_MEMBERS]]
        # Texts are put together a column at a time, which leaves the loops to C.
        by_column: list[list[_Cell]] = []
        rows = [row.cells for row in leaders + others]
        for column, texts in zip(self._columns, zip(*rows, strict=True), strict=True):
            column.learn(texts)
            by_column.append(list(map(column.cells.__getitem__, texts[: len(leaders)])))
        by_column.append([
            self._besides(group, markups.get(group[0].id), files)
            if len(group) > 1 or markups or files
            else _EMPTY
            for group in groups
        ])  # fmt: skip
        parts = [tuple(zip(*cells, strict=True)) for cells in by_column]
        in_order, words, pairs, spelt, cells, values = zip(*parts, strict=True)
        sources = [self._source(row.source) for row in leaders]
        headings = [
            self._page_headings(markups[row.id]) if row.id in markups else title
            for row, title in zip(
                leaders, _across([words[at] for at in self._titles], len(groups)), strict=True
            )
        ]
        return list(
            map(
                _document,
                groups,
                map(_BETWEEN_CELLS.join, map(_filled, zip(*in_order, strict=True))),
                *(_across(field, len(groups)) for field in (words, pairs, spelt, cells)),
                map(" ".join, zip(*values, sources, strict=True)),
                headings,
            )
        )

    def _besides(self, group: Sequence[Row], markup: Markup | None, files: Files) -> _Cell:
        """Return, as one cell, what a group's other members, files and markup add to its leader."""
        known = [column.cells for column in self._columns]
        cells: list[_Cell] = list(map(getitem, known, group[0].cells))
        for member in group[1:MOST_MEMBERS]:
            for cell in map(getitem, known, member.cells):
                cells += [] if cell in cells else [_BETWEEN_MEMBERS, cell]
            cells.append((*NO_TOKENS, "", self._source(member.source)))
        texts = [text for _, text in files_of([row.id for row in group], files)] if files else []
        texts += [markup.marked.get(_META, ""), *markup.anchors] if markup else []
        added = cells[len(known) :] + self._in_no_column(texts)
        in_order, *fields, values = zip(*added or [_EMPTY], strict=True)
        return _BETWEEN_CELLS.join(_filled(in_order)), *map("".join, fields), " ".join(values)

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


def _across(columns: Sequence[Sequence[str]], rows: int) -> Iterable[str]:
    """Join each row's texts."""
    filled = list(filter(any, columns))
    return map("".join, zip(*filled, strict=True)) if filled else repeat("", rows)


def _document(
    group: Sequence[Row],
    in_order: str,
    words: str,
    pairs: str,
    spelt: str,
    cells: str,
    values: str,
    headings: str,
) -> Document:
    leader, document = group[0], Document()
    first, is_present = leader.id, leader.is_present
    if len(group) > 1:
        document.add_unsigned("folded", len(group) - 1)
        first = min(row.id for row in group[:MOST_MEMBERS])
        is_present = any(row.is_present for row in group[:MOST_MEMBERS])
    document.add_unsigned("id", leader.id)
    document.add_unsigned("first", first if is_present else 0)
    add_text = document.add_text
    add_text("unigrams", in_order)
    add_text("words", words)
    add_text("bigrams", pairs)
    add_text("cells", cells)
    add_text("values", values)
    if spelt:
        add_text("spelt", " ".join(set(spelt.split())))
    if headings:
        add_text("headings", headings)
        headings = _start(" ".join(dict.fromkeys(headings.split())))
    document.add_bytes("stored", f"{headings}\n{_start(words)}".encode())
    return document


def files_of(group: Sequence[int], files: Files) -> list[tuple[str, str]]:
    return list(dict.fromkeys(one for id_ in group[:MOST_MEMBERS] for one in files.get(id_, ())))


def _start(words: str) -> str:
    return words if len(words) <= _STORED_LENGTH else words[:_STORED_LENGTH].rpartition(" ")[0]


def has_one_reading(value_type: ValueType) -> bool:
    """Whether a number field holds one cell of a group, rather than each record's own date."""
    return value_type.kind != "date" or bool(value_type.ranges)
