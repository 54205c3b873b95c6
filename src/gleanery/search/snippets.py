"""Finding a query's words in a record's own spelling, and cutting snippets round them."""

from __future__ import annotations

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Mapping
from functools import lru_cache
from itertools import accumulate, islice

from gleanery.search.documents import is_link
from gleanery.search.results import Snippet
from gleanery.search.tokens import unigrams
from gleanery.text.fold import fold, unaccented
from gleanery.text.words import runs, stem

_WIDTH = 160
_LEAD = 30
_MOST_MARKS = 200

Mark = tuple[int, int, str]
"""Start, end and the name found."""


class Highlighter:
    def __init__(self, names: Iterable[str]) -> None:
        """`names` are folded words or phrases."""
        self._names = {tuple(unigrams(name)): name for name in names if runs(name)}
        self._spelt = set(self._names.values())
        longest_first = sorted(self._names.values(), key=len, reverse=True)
        patterns = [
            r"[\W_]*".join(map(_pattern, runs(name))) for name in map(unaccented, longest_first)
        ]
        self._finder = re.compile("|".join(patterns) or "(?!)")

    def read(self, fields: Mapping[str, str]) -> tuple[list[Snippet], set[str]]:
        """Return a snippet of each cell that holds a name, and the names found."""
        snippets, found = [], set()
        for column, text in fields.items():
            if text and not is_link(text) and (marks := self._marks(text)):
                snippets.append(_snippet(column, text, marks))
                found |= {name for _, _, name in marks}
        return snippets, found

    def _marks(self, text: str) -> list[Mark]:
        folded = _fold_short(text) if len(text) <= _WIDTH else _fold(text)
        marks = self._find(folded)
        if not marks or len(folded) == len(text):
            return marks
        # Folding has moved things (… became ...), so follow it character by character.
        pieces = list(map(_fold_short, text))
        ends = list(accumulate(map(len, pieces)))
        return [
            (bisect_right(ends, start), bisect_left(ends, end) + 1, name)
            for start, end, name in self._find("".join(pieces)) or marks
        ]

    def _find(self, folded: str) -> list[Mark]:
        marks = (
            (*found.span(), name)
            for found in self._finder.finditer(folded)
            if (name := self._name_of(found[0]))
        )
        return list(islice(marks, _MOST_MARKS))

    def _name_of(self, text: str) -> str | None:
        return text if text in self._spelt else self._names.get(tuple(unigrams(text)))


def _fold(text: str) -> str:
    return unaccented(fold(text))


_fold_short = lru_cache(maxsize=1 << 14)(_fold)


def _pattern(run: str) -> str:
    if not run.isascii():
        return re.escape(run)
    if run[0].isdigit():
        return rf"(?<![\d.]){re.escape(run)}(?!\d)"
    # This finds words that start alike; their stems are compared afterwards.
    root = stem(run)
    start = re.escape(root[:-1] if len(root) > 3 else root)
    return rf"{start}(?<![a-z]{start})[a-z0-9]*[+#]*"


def _snippet(column: str, text: str, marks: list[Mark]) -> Snippet:
    start = 0
    if len(text) > _WIDTH:

        def variety(first: Mark) -> int:
            return len({m[2] for m in marks if first[0] <= m[0] < first[0] + _WIDTH - _LEAD})

        best = max(marks[:50], key=variety)[0]
        start = max(0, min(best - _LEAD, len(text) - _WIDTH))
        if start and (space := text.find(" ", start, best)) >= 0:
            start = space + 1
    end = min(start + _WIDTH, len(text))
    if end < len(text) and (space := text.rfind(" ", end - 15, end + 1)) >= 0:
        end = space
    before, after = "…" * (start > 0), "…" * (end < len(text))
    shift = len(before) - start
    kept = [(a + shift, min(b, end) + shift) for a, b, _ in marks if start <= a < end]
    return Snippet(column, before + re.sub(r"\s", " ", text[start:end]) + after, kept)
