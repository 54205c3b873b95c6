"""Index queries that depend on how words start and where they stand: prefixes and nearness."""

from __future__ import annotations

from itertools import product
from math import prod

from tantivy import Query

from gleanery.errors import LimitError
from gleanery.search.documents import SCHEMA, in_column
from gleanery.search.query import Near, Prefix, Words
from gleanery.search.searcher import CollectionSearcher, all_of, any_of, term_query, unscored
from gleanery.search.tokens import is_english, unigrams
from gleanery.text.fold import fold, has_han, unaccented
from gleanery.text.words import runs, stem

MAX_EXPANSIONS = 20_000
"""The most phrases that one prefix or one NEAR may stand for. Each is a look-up in the index."""

# The stems that may stand at each place of a phrase.
_Places = list[list[str]]


def completions(searcher: CollectionSearcher, prefix: Prefix) -> list[str]:
    """Return the held words that a prefix stands for, commonest first."""
    return [word for start in _starts(prefix) for word in _starting_with(searcher, start)]


def _starts(atom: Words | Prefix) -> list[str]:
    words = fold(atom.text).split() if isinstance(atom, Prefix) else []
    return [unaccented(runs(word)[-1]) for word in words if _is_open(word)]


def _as_spelt(searcher: CollectionSearcher, atom: Prefix | Near) -> list[Query | None]:
    """Positions know only stems, so `carboniz*` needs more to tell carbonize from carbon."""
    needed = []
    for side in (atom.left, atom.right) if isinstance(atom, Near) else (atom,):
        for start in _starts(side):
            words = _starting_with(searcher, start)
            if not all(stem(word).startswith(start) for word in words):
                held = (
                    Query.term_query(SCHEMA, "spelt" if is_english(w) else "unigrams", w, "basic")
                    for w in words
                )
                needed.append(unscored(any_of(held)))
    return needed


def prefix_query(searcher: CollectionSearcher, prefix: Prefix) -> Query | None:
    return _phrases(searcher, prefix, [list(enumerate(_places(searcher, prefix)))])


def near_query(searcher: CollectionSearcher, near: Near) -> Query | None:
    left, right = _places(searcher, near.left), _places(searcher, near.right)
    if not (left and right):
        return None
    orders = ((left, right), (right, left))
    if len(left) == len(right) == 1:
        return _phrases(searcher, near, [list(enumerate(a + b)) for a, b in orders], near.distance)
    # Slop would also loosen the phrases themselves, so each gap is asked for by itself.
    layouts = [
        [*enumerate(first), *enumerate(second, len(first) + gap)]
        for first, second in orders
        for gap in range(near.distance + 1)
    ]
    return _phrases(searcher, near, layouts)


def _is_open(word: str) -> bool:
    """Chinese needs no star, as its words are found inside longer ones anyway."""
    return word.endswith("*") and bool(runs(word)) and not has_han(runs(word)[-1])


def _starting_with(searcher: CollectionSearcher, start: str) -> list[str]:
    """English is looked up as spelt, since `organiz*` is longer than the stem `organ`."""
    listed, start = searcher.snapshot.index.terms_with_prefix, unaccented(start)
    others = [(word, count) for word, count in listed("unigrams", start) if not is_english(word)]
    return [word for word, _ in sorted([*listed("spelt", start), *others], key=lambda t: -t[1])]


def _places(searcher: CollectionSearcher, atom: Words | Prefix) -> _Places:
    places: _Places = []
    for word in fold(atom.text).split():
        places += ([unit] for unit in unigrams(word))
        if isinstance(atom, Prefix) and _is_open(word):
            places[-1] = list(dict.fromkeys(map(stem, _starting_with(searcher, runs(word)[-1]))))
    return places


def _phrases(
    searcher: CollectionSearcher,
    atom: Prefix | Near,
    layouts: list[list[tuple[int, list[str]]]],
    slop: int = 0,
) -> Query | None:
    """Match any layout: some stems for each position."""
    if sum(prod(len(stems) for _, stems in layout) for layout in layouts) > MAX_EXPANSIONS:
        raise LimitError("query.too_broad", most=MAX_EXPANSIONS)
    field = "cells" if atom.column else "unigrams"
    if atom.column:
        column = searcher.columns[atom.column]
        layouts = [
            [(position, in_column(column, stems)) for position, stems in layout]
            for layout in layouts
        ]
    phrases = (
        list(zip((position for position, _ in layout), words, strict=True))
        for layout in layouts
        for words in product(*(stems for _, stems in layout))
    )
    by_stems = any_of(
        Query.phrase_query(SCHEMA, field, [*phrase], slop)
        if len(phrase) > 1  # tantivy panics at a phrase of one word.
        else term_query(field, phrase[0][1])
        for phrase in phrases
        if phrase
    )
    return all_of([by_stems, *_as_spelt(searcher, atom)])
