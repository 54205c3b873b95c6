"""What one cell looks like, which is the evidence for where a table starts and ends."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from functools import lru_cache

from gleanery.values.cells import is_blank
from gleanery.values.headings import split_heading
from gleanery.values.infer import best_guess

WORDS, NUMBER, DATE = "words", "number", "date"

_USUAL_SHARE = 0.6
"""Of a column's filled cells, the share that must look alike for it to have a form."""
_LONGEST_CODE = 40

_HAS_DIGIT = re.compile(r"\d").search
_NUMBER = re.compile(r"[-+]?\d[\d.,]*").fullmatch
_DATE = re.compile(r"\d{1,4}([-/.])\d\d?\1\d{1,4}(?:[ T]\d\d?:.*)?").fullmatch
_URL_OR_MAIL = re.compile(r"https?://\S+|\S+@\S+\.\w+").fullmatch


@lru_cache(maxsize=4096)
def form_of(cell: str) -> str:
    """Return WORDS, NUMBER, DATE, the pattern of a code such as `a-9`, or "" for no value."""
    if _URL_OR_MAIL(cell):
        return "url"
    if not _HAS_DIGIT(cell) or len(cell) > _LONGEST_CODE:
        return "" if not cell or is_blank(cell) else WORDS
    if _DATE(cell):  # Also where nothing shows which is the day and which the month.
        return DATE
    kind = NUMBER if _NUMBER(cell) else best_guess([cell]).kind
    if kind != "text":
        return DATE if kind == "date" else NUMBER
    pattern = re.sub(r"\d+", "9", re.sub(r"[A-Za-z]+", "a", cell))
    return pattern if pattern.isascii() and pattern.count("a") < 3 else WORDS


def is_value(cell: str) -> bool:
    return form_of(cell) in (NUMBER, DATE, "url")


def is_quantity(cell: str) -> bool:
    """Whether a cell is a number that could be summed, rather than a code or a phone number."""
    return form_of(cell := cell.strip()) == NUMBER and not re.fullmatch(r"0\d+|\d{11,}", cell)


def is_unit(cell: str) -> bool:
    return split_heading(f"({cell.strip('()[]（）')})").name == ""


def column_forms(rows: Iterable[Sequence[str]]) -> dict[int, str]:
    """Return the usual form of each column that holds something other than words."""
    counts: dict[int, Counter[str]] = {}
    for row in rows:
        for at, cell in enumerate(row):
            if cell and (form := form_of(cell)):
                counts.setdefault(at, Counter())[form] += 1
    return {
        at: form
        for at, forms in counts.items()
        for form, count in forms.most_common(1)
        if form != WORDS and count >= _USUAL_SHARE * forms.total()
    }


def filled(row: Sequence[str]) -> int:
    return len(row) - row.count("")


def extent(row: Sequence[str]) -> int:
    """Count a row's cells up to its last filled one."""
    return next((at for at in range(len(row), 0, -1) if row[at - 1]), 0)


def margin(row: Sequence[str]) -> int:
    """Count the empty cells that a row starts with."""
    return next((at for at, cell in enumerate(row) if cell), len(row))
