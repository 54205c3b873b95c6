"""What the statistics consist of: tables and networks, as plain data."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TypeVar

from msgspec import Struct

from gleanery.errors import NotFoundError

_T = TypeVar("_T")

Cell = str | int | float

UNKNOWN = "unknown"
INCOMPLETE = "incomplete"
"""Stands in the last column of a year whose applications are not all published yet."""


class StatisticsTable(Struct):
    """Rows under a header. `note` says what is counted."""

    title: str
    note: str
    header: list[str]
    rows: list[list[Cell]]

    @property
    def is_ranking(self) -> bool:
        """Whether its first rows make sense without the rest, as years and paths do not."""
        return not self.header[0].startswith(("year", "SPC"))


class NetworkNode(Struct, gc=False):
    """A family has its year, title and owner. A class or an owner has its families' mean year."""

    id: str
    label: str
    weight: int
    year: float | None = None
    title: str = ""
    owner: str = ""


class Edge(Struct, gc=False):
    source: str
    target: str
    weight: int


class Network(Struct):
    """Nodes that have an edge, heaviest first. In a directed one, the source cites the target."""

    title: str
    note: str
    directed: bool
    nodes: list[NetworkNode]
    edges: list[Edge]


class Statistics(Struct):
    """Tables and networks by name, as they are also named in files."""

    families: int
    chosen_by: str
    made_on: str
    tables: dict[str, StatisticsTable]
    networks: dict[str, Network]
    in_no_family: list[str]
    """Numbers that the filter names, and no family has."""
    notes: list[str]


def named(things: Mapping[str, _T], name: str) -> _T:
    """Return the table, network or format that a user asked for."""
    if name not in things:
        raise NotFoundError("statistics.no_such", name=name, names=list(things))
    return things[name]
