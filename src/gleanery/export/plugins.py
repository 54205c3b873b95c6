"""How records' child tables are exported: as lists in JSONL, and as sheets in XLSX."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any, NamedTuple

from gleanery.store.catalog import Collection
from gleanery.store.database import Store

Table = tuple[str, Sequence[str], Iterable[Sequence[Any]]]
"""A name, a header and rows."""


class ExportPlugin(NamedTuple):
    """Each function is given the ids of the records to export."""

    objects: Callable[[Store, Collection, Sequence[int]], Iterator[tuple[int, dict[str, Any]]]]
    """For JSONL: each record's id and its object, with child rows as lists."""
    sheets: Callable[[Store, Collection, Sequence[int]], Iterator[Table]]
    """For XLSX: each table."""
    tagged: Callable[[Store, Collection, Sequence[int]], Iterator[str]] | None = None
    """For tagged text, which only a plug-in can write: the pieces of the file."""
    is_whole: bool = True
    """The objects and sheets stand in place of the records' cells, rather than beside them."""
