"""The query language over families' cells, where a word is found as the start of a longer one."""

from __future__ import annotations

import re
from collections.abc import Iterable
from functools import partial
from itertools import chain

from gleanery.errors import UsageError
from gleanery.messages import Message
from gleanery.patents.spellings import held_spellings
from gleanery.search.query import Atom, BooleanGroup, Equals, Near, Prefix, Query, Words, parse
from gleanery.store import columns, patent_filters
from gleanery.store.catalog import Collection
from gleanery.store.database import Store
from gleanery.text.fold import HAN, fold, has_han, spellings, unaccented
from gleanery.text.words import runs

_WORD_START = r"(?<![^\W\u2e80-\u9fff])"
_LETTER = rf"[^\W{HAN}]"
# A Chinese character counts as a word, as it does in a search.
_WORD_BETWEEN = rf"(?:{_LETTER}++|[{HAN}])\W*+"


def read_query(store: Store, families: Collection, text: str) -> Query:
    names = [fold(column.name) for column in columns.columns(store, families.id)]
    query = parse(text, names, partial(held_spellings, store))
    if not any(map(_is_condition, chain(*query.wanted, query.excluded))):
        raise UsageError("search.no_word_in", query=text)
    typed = {word for atom in query.words if not atom.quoted for word in atom.text.split()}
    if "and" in typed:  # A search passes over it, but here it is a word like any other.
        query.notes.append(Message("query.no_operator", word="and"))
    return query


def _is_condition(atom: Atom) -> bool:
    """Punctuation alone is none."""
    return not isinstance(atom, Words) or bool(runs(fold(atom.text)))


class TextFilter:
    """Each term is looked for only in the families that can still match."""

    def __init__(self, store: Store, families: Collection) -> None:
        self._store = store
        self._families = families
        self._columns = {fold(c.name): c.id for c in columns.columns(store, families.id)}

    def matching(self, group: Query | BooleanGroup, among: set[int]) -> set[int]:
        for choice in group.wanted:
            among = self._any(choice, among) if any(map(_is_condition, choice)) else among
        return among - self._any(group.excluded, among)

    def _any(self, atoms: Iterable[Atom], among: set[int]) -> set[int]:
        found: set[int] = set()
        for atom in filter(_is_condition, atoms):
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
        return patent_filters.mentioning(self._store, among, map(_plain, texts), search, column)


def _pattern(text: str, atom: Words | Prefix) -> str:
    """As in a search, punctuation, width, accents and Chinese script do not matter."""
    words = []
    for word in _plain(text).split():
        if spelt := r"\W*".join(map(_any_spelling, runs(word))):
            is_open = isinstance(atom, Prefix) and word.endswith("*") and not has_han(word[-2])
            words.append(spelt + f"{_LETTER}*+" * is_open)
    if not words:
        return ""
    start = "" if has_han(runs(_plain(text))[0]) else _WORD_START
    return start + (r"\W*" if has_han(text) else r"\W+").join(words)


def _plain(text: str) -> str:
    return unaccented(fold(text))


def _any_spelling(run: str) -> str:
    # One letter may stand for two, as ß and æ do.
    pieces = re.findall("ss|ae|oe|.", run)
    return "".join(
        f"[{re.escape(spellings(piece))}]"
        if len(piece) == 1
        else f"(?:{_any_spelling(piece[0])}{_any_spelling(piece[1])}|[{spellings(piece)[2:]}])"
        for piece in pieces
    )
