"""Cutting a column's value out of its element's lines."""

from __future__ import annotations

import re
from collections.abc import Iterable
from functools import lru_cache

from gleanery.pages.text import has_word
from gleanery.rules.placeholders import Lookup, fill
from gleanery.rules.rule import Column
from gleanery.values.patterns import DATE

_SEPARATORS = " |｜·•,，;；、/"
_TO = "(?:[-~～至]| ?– ?)"


def is_cut(column: Column) -> bool:
    """Tell whether a column takes only part of its element's text."""
    ends = column.after or column.before or column.prefix or column.like
    return bool(ends or column.line or column.split or column.skip)


def cut(lines: list[str], column: Column) -> str:
    """Return the part of an element's lines that a column asks for."""
    if column.split:
        lines = [piece.strip() for line in lines for piece in line.split(column.split)]
    if column.skip:
        lines = [line for line in lines if not line.startswith(column.skip)]
    if column.line:
        lines = [line for line in lines if has_word(line)]
        if abs(column.line) > len(lines):
            return ""
        first, last = (
            at - 1 if at > 0 else len(lines) + at
            for at in (column.line, column.through or column.line)
        )
        lines = [(column.split or " ").join(lines[first : max(last + 1, 0)])]
    text = "\n".join(["", *lines, ""])
    text = (_after(text, column) if column.after else text).lstrip()
    ends = [at for end in column.before if (at := text.find(end)) >= 0]
    text = text[: min(ends)] if ends else text
    text = text.replace("\n", " ").strip(" ").removeprefix(column.prefix).lstrip(" ")
    if column.like:
        return found[0] if (found := _pattern_like(column.like).search(text)) else ""
    # Brackets and bars that stood between the parts of a line belong to none of them.
    return trim(text) if column.without or column.before else text


@lru_cache(maxsize=256)
def _pattern_like(value: str) -> re.Pattern[str]:
    """A number stands for any number, and a month for any word. The rest stands for itself.

    A lone figure takes along what changes its meaning: a minus, a multiplier, the end of a range.
    """
    parts = re.findall(r"\d+(?:[.,]\d+)*|[A-Za-z]+|\s+|.", value)
    is_figure = sum(part[0].isdecimal() for part in parts) == 1 and not DATE.search(value)
    number = r"\d++(?:[.,]\d++)*+"
    if is_figure:
        # Those who write a decimal comma group their digits with spaces.
        groups = r"(?:\d{1,3} (?=\d{3}(?!\d)))*" * bool(re.search(r",\d\d?(?!\d)|€", value))
        number = rf"{groups}{number}(?:[万萬亿億]|[kKM](?![A-Za-z]))?"

    def pattern(part: str) -> str:
        if part[0].isdecimal():
            return rf"(?<!\d){number}(?:{_TO}{number})?" if is_figure else rf"(?<!\d){number}"
        if part.isascii() and part.isalpha() and DATE.search(value):
            return r"(?<![A-Za-z])[A-Za-z]++"
        return r"\s*+" if part.isspace() else re.escape(part)

    if not is_figure:
        return re.compile("".join(map(pattern, parts)))
    is_signed = parts[0] in "+-−"
    one = "".join(map(pattern, parts[is_signed:]))
    return re.compile(rf"(?:(?<![A-Za-z\d])[{'+' * is_signed}−-])?{one}(?:{_TO}{one})?")


def _after(text: str, column: Column) -> str:
    at = text.find(column.after)
    while at >= 0:
        end = at + len(column.after)
        # 日期： is also the end of 装货日期：, which is another column's label.
        if not any(len(x) > len(column.after) and text.endswith(x, 0, end) for x in column.before):
            return text[end:]
        at = text.find(column.after, end)
    return ""


def trim(text: str) -> str:
    """Drop the separators at both ends of a text."""
    text = text.strip(_SEPARATORS).removeprefix("- ").removesuffix(" -").strip(_SEPARATORS)
    return text.lstrip(")]）】 ").rstrip("([（【 ") if has_word(text) else ""


def gather(column: Column, values: Iterable[str]) -> str:
    """Return a gathered column's cell, given the value of each of its parts."""
    pairs = zip(column.parts, values, strict=True)
    return "; ".join([f"{part.name}: {value}" for part, value in pairs if value])


def scatter(column: Column, cell: str) -> list[str]:
    """Return the value of each part in a gathered column's cell."""
    names = "|".join(re.escape(part.name) for part in column.parts)
    _, *found = re.split(f"(?:^|; )({names}): ", cell)
    values = dict(zip(found[::2], found[1::2], strict=True))
    return [values.get(part.name, "") for part in column.parts]


def written(column: Column, value: str, lookup: Lookup) -> str:
    """Return the cell for a raw value, by the column's labels or else by its template."""
    text = fill(column.template, lookup) if column.template and value else value
    # With no field of its own, a column's labels are for what its template gives.
    code = value if column.selector else text
    return next((label for raw, label in column.labels if raw == code), text)
