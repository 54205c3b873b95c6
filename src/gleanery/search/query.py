"""The query language: words, "phrases", -excluded, OR, column:value and ranges."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterable

from msgspec import Struct

from gleanery.errors import LimitError, UsageError
from gleanery.text.fold import fold

MAX_LENGTH = 2000
SOURCE = "_source"
"""Stands where a column's name would, for the source that a record came from."""

_QUOTED = r'"(?:\\.|[^"\\])*"|“[^“”]*”'
_PIECE = re.compile(
    rf"""(?P<minus>-(?=[\w"“]))?
        (?:(?P<column>{_QUOTED}|[^\s:："“]+)[:：](?P<operator>[<>＜＞][=＝]?|[=＝≤≥])?(?=\S))?
        (?:(?P<quoted>{_QUOTED})|(?P<bare>[^\s"“]+|\S))""",
    re.VERBOSE,
)
_OPERATORS = str.maketrans({"＜": "<", "＞": ">", "＝": "=", "≤": "<=", "≥": ">="})
_SPAN = re.compile(r"(?=.*\d)([^.]*(?:\.[^.]+)*)\.\.([^.].*)?")
_UNPAIRED = re.compile("[\ud800-\udfff]")


class Words(Struct, frozen=True):
    """Words to find, anywhere or in one column. Quoted ones stand together and as written."""

    text: str
    quoted: bool = False
    column: str | None = None


class Equals(Struct, frozen=True):
    """A column's whole text."""

    column: str
    text: str


class Range(Struct, frozen=True):
    """Bounds on a typed column, as the user wrote them; "" leaves an end open."""

    column: str
    low: str = ""
    high: str = ""
    inclusive: bool = True


Atom = Words | Equals | Range


class Query(Struct, frozen=True):
    """Full matches satisfy one atom of each of `wanted`, and none of `excluded`."""

    text: str
    wanted: list[list[Atom]]
    excluded: list[Atom]
    notes: list[str]

    @property
    def columns(self) -> set[str]:
        """The folded names of the columns that it speaks of."""
        atoms = [*self.excluded, *(atom for choice in self.wanted for atom in choice)]
        return {atom.column for atom in atoms if atom.column}

    @property
    def words(self) -> list[Words]:
        return [atom for choice in self.wanted for atom in choice if isinstance(atom, Words)]


def parse(text: str, columns: Collection[str]) -> Query:
    """Read a query. `columns` are the folded names that may stand before a colon."""
    if len(text) > MAX_LENGTH:
        raise LimitError(
            f"A query holds at most {MAX_LENGTH:,} characters, and this has {len(text):,}. "
            "Keep its most telling words."
        )
    query = Query(_UNPAIRED.sub(" ", text).strip(), [], [], [])
    joining = False
    for piece in _PIECE.finditer(query.text):
        if piece[0] in ("OR", "AND"):
            joining = piece[0] == "OR" and bool(query.wanted)
            continue
        atom = _atom(piece, columns, query.notes)
        if piece["minus"]:
            query.excluded.append(atom)
        elif joining:
            query.wanted[-1].append(atom)
        else:
            query.wanted.append([atom])
        joining = False
    query.wanted[:] = _join_neighbours(query.wanted)
    return query


def equals_filter(column: str, text: str) -> str:
    """Return the piece of a query that keeps the records whose `column` is exactly `text`."""
    return f"{column if column.isidentifier() else _quote(column)}:={_quote(text)}"


def _atom(piece: re.Match[str], columns: Collection[str], notes: list[str]) -> Atom:
    quoted = piece["quoted"] is not None
    text = _unquote(piece["quoted"] or piece["bare"])
    if not piece["column"]:
        return Words(text, quoted)
    if text.startswith("//"):  # An address, whose colon names no column.
        return Words(piece[0].removeprefix("-"), quoted=True)
    name = _unquote(piece["column"])
    column, operator = fold(name), (piece["operator"] or "").translate(_OPERATORS)
    span = None if quoted or operator else _SPAN.fullmatch(text)
    if column not in columns:
        known = f"The columns are: {', '.join(sorted(set(columns) - {SOURCE})) or 'none yet'}."
        if operator or span:
            raise UsageError(f"There is no column named {name!r}. {known}")
        if name.isidentifier() and len(name) < 20:
            notes.append(f"No column is named {name!r}, so it was searched for as a word.")
        return Words(f"{name} {text}")
    if span:
        return Range(column, span[1], span[2] or "")
    if operator.startswith("<"):
        return Range(column, high=text, inclusive=operator == "<=")
    if operator.startswith(">"):
        return Range(column, low=text, inclusive=operator == ">=")
    return Equals(column, text) if operator else Words(text, quoted, column)


def _join_neighbours(wanted: Iterable[list[Atom]]) -> list[list[Atom]]:
    """Put plain words back together, so that a term of several words is seen whole."""
    joined: list[list[Atom]] = []
    for choice in wanted:
        match [*joined[-1:], choice]:
            case [[Words(before, False, None)], [Words(text, False, None)]]:
                joined[-1] = [Words(f"{before} {text}")]
            case _:
                joined.append(choice)
    return joined


def _quote(text: str) -> str:
    return '"' + re.sub(r'(["\\])', r"\\\1", text) + '"'


def _unquote(text: str) -> str:
    if len(text) > 1 and text[0] == '"':
        return re.sub(r"\\(.)", r"\1", text[1:-1])
    return text[1:-1] if len(text) > 1 and text[0] == "“" else text
