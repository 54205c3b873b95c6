"""Gathering a list's minor fields into one column, so that the table stays narrow and whole."""

from __future__ import annotations

from collections.abc import Sequence

from msgspec.structs import replace

from gleanery.rules.edit import free_name
from gleanery.rules.rule import Column, Row, Rule

EXTRAS = "extras"
_RARE = 0.2


def gathered(rule: Rule, rows: Sequence[Row]) -> Rule:
    """Return a newly learned rule with its minor columns gathered into a last one."""
    minor = [
        column
        for column, cells in zip(rule.columns, zip(*rows, strict=True), strict=False)
        if column.name not in rule.identity and is_minor(column, cells)
    ]
    if not minor or len(minor) == len(rule.columns):
        return rule
    return with_parts(
        replace(rule, columns=tuple(c for c in rule.columns if c not in minor)), minor
    )


def is_minor(column: Column, cells: Sequence[str]) -> bool:
    """Tell whether a field says too little on this page for a column of its own."""
    # What drifts would make news of the whole gathered cell.
    if column.heading or column.drifts or column.name == "link":
        return False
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
