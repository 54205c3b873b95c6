"""Lining up columns: fields of different sources that mean the same go in one column.

The outcome depends on the sources and on what the user has decided, not on the order in which the
sources came. A pair that is in doubt stays apart, and is offered.
"""

from __future__ import annotations

from typing import TYPE_CHECKING

from msgspec import Struct

from gleanery.columns.source_schemas import SAMPLE, SourceSchema, layouts_of
from gleanery.messages import Message
from gleanery.store import columns, rows, runs, vocabulary
from gleanery.store.catalog import Collection
from gleanery.store.database import Store

if TYPE_CHECKING:
    from gleanery.columns.schema_matching import SchemaMatcher, SourceField


class Offer(Struct, frozen=True):
    """Two columns that may mean the same."""

    column: str
    other: str
    reason: str


def line_up(store: Store, collection: Collection) -> None:
    """Join the columns that surely mean the same, and part those that only share a made-up name."""
    layouts = layouts_of(store, collection)
    if len(layouts) < 2:
        return
    # A verdict stands until the fields or the vocabulary change, or a small source has doubled.
    sizes = [rows.count_up_to(store, layout.sources, SAMPLE).bit_length() for layout in layouts]
    stamp = repr((vocabulary.version(store), sizes, [(one.names, one.sources) for one in layouts]))
    if (earlier := rows.lined_up(store, collection.id)) != stamp:
        # Sites crawled side by side answer in any order, so at first the one named first gives
        # the columns their names and order. After that, what the user has seen stays.
        is_first = earlier is None
        matching = _matching(store, collection, layouts)
        matching.join_the_sure()
        with store.transaction():
            _move_fields(store, collection, matching.groups(), is_first)
            if is_first and len(runs.latest(store, collection.id, 2)) == 1:
                columns.follow_sources(store, collection.id)
            rows.save_lined_up(store, collection.id, stamp)


def offers(store: Store, collection: Collection) -> list[Offer]:
    """Return the pairs of columns that were too doubtful to join, the likeliest first."""
    layouts = layouts_of(store, collection)
    names = {column.id: column.name for column in columns.columns(store, collection.id)}
    if len(layouts) < 2:
        return []
    return [
        Offer(names[one], names[other], Message(reason))
        for (one, other), reason in _matching(store, collection, layouts).doubts().items()
    ]


def _matching(store: Store, collection: Collection, layouts: list[SourceSchema]) -> SchemaMatcher:
    # Most crawls have nothing to line up, and need not load the dictionaries.
    from gleanery.columns.schema_matching import SchemaMatcher

    return SchemaMatcher(store, collection, layouts)


def _move_fields(
    store: Store, collection: Collection, groups: list[list[SourceField]], is_first: bool
) -> None:
    """Give each group a column: the oldest that has a real name, or else a new one."""
    names = {column.id: column.name for column in columns.columns(store, collection.id)}

    def claim(unit: SourceField, field: columns.Field) -> tuple[bool, bool, int, int]:
        made_up = unit.profile.is_guess or not unit.profile.name
        is_nameless = made_up and names[field.column] == unit.fields[0].name
        return not unit.pinned, is_nameless, field.source if is_first else 0, field.column

    claims = [
        (claim(unit, field), number)
        for number, group in enumerate(groups)
        for unit in group
        for field in unit.fields
    ]
    homes: dict[int, int] = {}
    for (*_, column), number in sorted(claims):
        if number not in homes and column not in homes.values():
            homes[number] = column
    moves = []
    for number, group in enumerate(groups):
        home = homes.get(number) or columns.add(store, collection.id, group[0].fields[0].name)
        moves += [(field, home) for unit in group for field in unit.fields if field.column != home]
    if moves:
        columns.remap(store, collection.id, moves)
