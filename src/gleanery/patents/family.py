"""A patent family with every compound field split, and how Derwent's exports of one merge."""

from __future__ import annotations

from collections.abc import Sequence

from msgspec import Struct

Row = tuple[str, ...]

DERWENT = "Derwent"
INDIVIDUAL = "Individual"
"""The code type of an assignee who is a person."""
MADE_HERE = "F-"
"""Leads a member's number, to stand for an accession number where Derwent gave none."""


class Family(Struct, gc=False):
    """A family from any source. A table's columns are those of `_patent_NAME` in the schema."""

    accession: str
    title: str
    tables: dict[str, Sequence[Row]]

    def column(self, table: str, place: int = 0) -> list[str]:
        return [row[place] for row in self.tables.get(table, ())]

    def earliest(self, table: str, place: int) -> str:
        """Return the earliest date in a column, or ""."""
        return min([row[place] for row in self.tables.get(table, ()) if row[place]], default="")

    def says_the_same(self, other: Family) -> bool:
        """An empty table is the same as none."""
        return self.title == other.title and all(
            list(self.tables.get(name, ())) == list(other.tables.get(name, ()))
            for name in self.tables | other.tables
        )

    def drop_repeats(self) -> None:
        """Derwent repeats an assignee or an application for each member, skewing counts."""
        for name in ("assignees", "applications", "ipc"):
            if len(rows := self.tables.get(name, ())) > 1:
                self.tables[name] = list(dict.fromkeys(rows))


# How many leading columns say which thing a row is about, where it takes more than the first.
_IDENTITY_WIDTH = {
    "applications": 2,
    "links": 3,
    "designated_states": 2,
    "abstracts": 2,
    "cited_patents": 2,
    "cited_literature": 2,
}


def merge(old: Family, new: Family) -> Family:
    """Keep all that either export says, and the fuller wording where both speak."""
    tables = {
        name: _merge_rows(old.tables.get(name, ()), new.tables.get(name, ()), name)
        for name in old.tables | new.tables
    }
    return Family(old.accession, max(old.title, new.title, key=len), tables)


def _merge_rows(old: Sequence[Row], new: Sequence[Row], table: str) -> Sequence[Row]:
    width = _IDENTITY_WIDTH.get(table, 1)
    merged, offered = _by_identity(old, width), _by_identity(new, width)
    fuller = {
        identity: rows
        for identity, rows in offered.items()
        if identity not in merged or _size(rows) > _size(merged[identity])
    }
    if not fuller:
        return old
    return [row for rows in (merged | fuller).values() for row in rows]


def _by_identity(rows: Sequence[Row], width: int) -> dict[Row, list[Row]]:
    grouped: dict[Row, list[Row]] = {}
    for row in rows:
        grouped.setdefault(row[:width], []).append(row)
    return grouped


def _size(rows: Sequence[Row]) -> int:
    return sum(len(cell) for row in set(rows) for cell in row)
