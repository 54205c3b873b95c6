"""The query language over families' cells, where a word is found as the start of a longer one."""

from __future__ import annotations

import re
from collections.abc import Iterable
from functools import partial

from gleanery.errors import UsageError
from gleanery.messages import Message
from gleanery.patents.spellings import held_spellings
from gleanery.search.query import Atom, BooleanGroup, Equals, Near, Prefix, Query, Words, parse
from gleanery.store import columns, patent_filters
from gleanery.store.catalog import Collection
from gleanery.store.database import Store
from gleanery.text.fold import HAN, fold

_WORD_START = r"(?<![^\W\u2e80-\u9fff])"
_LETTER = rf"[^\W{HAN}]"
# A Chinese character counts as a word, as it does in a search.
_WORD_BETWEEN = rf"(?:{_LETTER}++|[{HAN}])\W*+"
_LOWER_CASE_OPERATORS = ("and", "or", "not")


def read_query(store: Store, families: Collection, text: str) -> Query:
    names = [fold(column.name) for column in columns.columns(store, families.id)]
    query = parse(text, names, partial(held_spellings, store))
    typed = {word for atom in query.words if not atom.quoted for word in atom.text.split()}
    query.notes.extend(
        Message("patents.lower_case_operator", word=word, operator=word.upper())
        for word in _LOWER_CASE_OPERATORS
        if word in typed
    )
    return query


class TextFilter:
    """Each term is looked for only in the families that can still match."""

    def __init__(self, store: Store, families: Collection) -> None:
        self._store = store
        self._families = families
        self._columns = {fold(c.name): c.id for c in columns.columns(store, families.id)}

    def matching(self, group: Query | BooleanGroup, among: set[int]) -> set[int]:
        for choice in group.wanted:
            among = self._any(choice, among)
        return among - self._any(group.excluded, among)

    def _any(self, atoms: Iterable[Atom], among: set[int]) -> set[int]:
        found: set[int] = set()
        for atom in atoms:
            found |= self._holding(atom, among - found)
        return found

    def _holding(self, atom: Atom, among: set[int]) -> set[int]:
        if isinstance(atom, BooleanGroup):
            return self.matching(atom, among)
        column = self._columns[atom.column] if atom.column else None
        if isinstance(atom, Words | Prefix):
            is_list = isinstance(atom, Words) and not atom.quoted
            for text in atom.text.split() if is_list else [atom.text]:
                among = self._with(_pattern(text, atom), [text], column, among)
            return among
        if isinstance(atom, Near):
            left, right = (_pattern(side.text, side) for side in (atom.left, atom.right))
            gap = rf"{_LETTER}*+\W*+(?:{_WORD_BETWEEN}){{0,{atom.distance}}}?"
            pattern = f"{left}{gap}{right}|{right}{gap}{left}"
            return self._with(pattern, [atom.left.text, atom.right.text], column, among)
        if isinstance(atom, Equals):
            return self._with(rf"\A(?-i:{re.escape(atom.text)})\Z", [atom.text], column, among)
        raise UsageError("patents.range_in_words")

    def _with(
        self, pattern: str, texts: list[str], column: int | None, among: set[int]
    ) -> set[int]:
        search = re.compile(pattern, re.IGNORECASE).search
        return patent_filters.mentioning(self._store, among, texts, search, column)


def _pattern(text: str, atom: Words | Prefix) -> str:
    words = [
        re.escape(word[:-1]) + f"{_LETTER}*+"
        if isinstance(atom, Prefix) and word.endswith("*")
        else re.escape(word)
        for word in text.split()
    ]
    spaced = r"\s".join(words)
    return spaced if not words or re.match(f"[{HAN}]", spaced) else _WORD_START + spaced
