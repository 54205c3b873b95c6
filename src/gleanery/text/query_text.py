"""Quoting in the query language, and rewording a query that is kept."""

from __future__ import annotations

import re

from gleanery.text.fold import fold

QUOTED = r'"(?:\\.|[^"\\])*"|“[^“”]*”'

_NAMED_COLUMN = re.compile(
    rf'(?<![^\s(（])(?P<minus>-?)(?P<column>{QUOTED}|[^\s:："“(（][^\s:："“]*)(?=[:：]\S)|{QUOTED}'
)


def quote(text: str) -> str:
    return '"' + re.sub(r'(["\\])', r"\\\1", text) + '"'


def unquote(text: str) -> str:
    if len(text) > 1 and text[0] == '"':
        return re.sub(r"\\(.)", r"\1", text[1:-1])
    return text[1:-1] if len(text) > 1 and text[0] == "“" else text


def column_term(column: str) -> str:
    """Spell a column's name as it stands before a colon."""
    return column if column.isidentifier() else quote(column)


def with_column_renamed(query: str, old: str, new: str) -> str:
    def renamed(found: re.Match[str]) -> str:
        is_meant = found["column"] and fold(unquote(found["column"])) == fold(old)
        return found["minus"] + column_term(new) if is_meant else found[0]

    return _NAMED_COLUMN.sub(renamed, query)
