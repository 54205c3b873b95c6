"""Gathering a list's minor fields into one column, so that the table stays narrow and whole."""

from __future__ import annotations

import re
from collections.abc import Sequence

from msgspec.structs import replace

from gleanery.rules.edit import free_name
from gleanery.rules.learning.column_names import NOTE, OTHER_LINK, UNNAMED
from gleanery.rules.rule import Column, Row, Rule

EXTRAS = "extras"
_RARE, _UNUSUAL, _MOST = 0.2, 0.5, 0.8
_MAIN = ("link", "price", "old_price", "date", "rating", "description", "image")
"""People sort and search by these, however few records have one."""
_NAMELESS = re.compile(rf"(?:{UNNAMED}|{NOTE}|{OTHER_LINK}|{UNNAMED}_link|\w+_\d+_link)|\w+_\d+")
_FADING = re.compile(r"(?i:new!?|hot)|最?新|热|熱")


def gathered(rule: Rule, rows: Sequence[Row]) -> Rule:
    """Return a newly learned rule with its minor columns gathered into a last one."""
    minor = [
        column
        for column, cells in zip(rule.columns, zip(*rows, strict=True), strict=False)
        if column.name not in rule.identity and is_minor(column, cells)
    ]
    # One field alone is better under its own name.
    is_lone = len(minor) == 1 and not _NAMELESS.fullmatch(minor[0].name)
    if not minor or is_lone or len(minor) == len(rule.columns):
        return rule
    return with_parts(
        replace(rule, columns=tuple(c for c in rule.columns if c not in minor)), minor
    )


def is_minor(column: Column, cells: Sequence[str]) -> bool:
    """Tell whether a field says too little on this page for a column of its own."""
    filled = [cell for cell in cells if cell]
    # What changes by itself would make news of the whole gathered cell.
    if (
        column.heading
        or column.drifts
        or column.name in _MAIN
        or _FADING.fullmatch("".join({*filled}))
    ):
        return False
    share = len(filled) / len(cells)
    # A table's cell, or a place in a line, may well hold something else on the next page.
    has_a_place = column.after or column.split or "nth-child" in column.selector
    is_constant = len({*filled}) == 1 < len(filled) and not has_a_place
    if _NAMELESS.fullmatch(column.name) and not column.name.startswith(("price", "date")):
        return share < _UNUSUAL or bool(column.attribute) or is_constant
    # A word that some records wear, and the others lack, is a badge.
    return is_rare(cells) or (share < _MOST and is_constant)


def is_rare(cells: Sequence[str]) -> bool:
    return sum(map(bool, cells)) < _RARE * len(cells)


def with_parts(rule: Rule, parts: Sequence[Column]) -> Rule:
    """Return the rule with more fields in its gathered column, which is added if it has none."""
    columns = list(rule.columns)
    at = next((at for at, column in enumerate(columns) if column.parts), len(columns))
    if at == len(columns):
        columns.append(Column(free_name(EXTRAS, columns), ":scope"))
    for part in parts:
        named = replace(part, name=free_name(part.name, [*columns, *columns[at].parts]))
        columns[at] = replace(columns[at], parts=(*columns[at].parts, named))
    return replace(rule, columns=tuple(columns))
