"""Schema matching: fields of different sources that mean the same go in one column.

The outcome depends on the sources and on what the user has decided, not on the order in which the
sources came. A pair that is in doubt stays apart, and is offered.
"""

from __future__ import annotations

import shlex
from collections.abc import Container
from typing import TYPE_CHECKING

from msgspec import Struct

from gleanery.columns.source_schemas import SAMPLE, SourceSchema, schemas_of
from gleanery.messages import Message
from gleanery.store import columns, rows, runs, vocabulary
from gleanery.store.catalog import Collection
from gleanery.store.database import Store

if TYPE_CHECKING:
    from gleanery.columns.schema_matching import SchemaMatcher, SourceField


_METHOD = 3
"""Raise it whenever the same fields would be matched differently."""


class Offer(Struct, frozen=True):
    """Two columns that may mean the same."""

    column: str
    other: str
    reason: str


def line_up(store: Store, collection: Collection) -> list[Message]:
    """Join the columns that surely mean the same, split those that do not, and tell what moved."""
    schemas = schemas_of(store, collection)
    if len(schemas) < 2:
        return []
    # A verdict stands until the fields or the vocabulary change, or a small source has doubled.
    sizes = [rows.count_up_to(store, schema.sources, SAMPLE).bit_length() for schema in schemas]
    cache_key = repr(
        (_METHOD, vocabulary.version(store), sizes, [(one.names, one.sources) for one in schemas])
    )
    if (earlier := rows.alignment_key(store, collection.id)) == cache_key:
        return []
    # Sites crawled side by side answer in any order, so at first the one named first gives the
    # columns their names and order. After that, what the user has seen stays.
    is_first = earlier is None
    matcher = _matcher(store, collection, schemas)
    matcher.join_certain()
    with store.deriving(), store.transaction():
        moved = _move_fields(store, collection, matcher.groups(), is_first)
        if is_first and len(runs.latest(store, collection.id, 2)) == 1:
            columns.follow_sources(store, collection.id)
        rows.save_alignment_key(store, collection.id, cache_key)
    return _changes(store, collection, matcher, moved)


def joins_and_offers(store: Store, collection: Collection) -> tuple[list[Message], list[Offer]]:
    """Return the joins that the user did not make, and the pairs too doubtful to join."""
    schemas = schemas_of(store, collection)
    if len(schemas) < 2:
        return [], []
    names = {column.id: column.name for column in columns.columns(store, collection.id)}
    matcher = _matcher(store, collection, schemas)
    matcher.take_present()
    unpinned = {one for group in matcher.groups() for one in group if not one.pinned}
    joins = [one for one in _changes(store, collection, matcher, unpinned) if "reason" in one.facts]
    pairs = matcher.doubtful_pairs().items()
    return joins, [Offer(names[one], names[other], Message(why)) for (one, other), why in pairs]


def _changes(
    store: Store, collection: Collection, matcher: SchemaMatcher, among: Container[SourceField]
) -> list[Message]:
    """Tell of each of some fields that it has joined a column of another name, or has left one."""
    names = {column.id: column.name for column in columns.columns(store, collection.id)}
    placed = {(f.source, f.slot): f.column for f in columns.fields(store, collection.id)}
    told: dict[tuple[str, str], Message] = {}
    for group in matcher.groups():
        for member in (one for one in group if one in among):
            field = member.fields[0]
            column = names[placed[field.source, field.slot]]
            if field.name != column and (reason := matcher.reason(member, group)):
                undo = shlex.join([collection.name, column, field.name])
                told[column, field.name] = Message(
                    "columns.joined",
                    field=field.name,
                    column=column,
                    reason=Message(reason),
                    undo=undo,
                )
            elif len(group) == 1 and member.stats.name and not member.stats.is_guess:
                told[column, field.name] = Message(
                    "columns.parted", field=field.name, column=column
                )
    return list(told.values())


def _matcher(store: Store, collection: Collection, schemas: list[SourceSchema]) -> SchemaMatcher:
    # Most crawls have nothing to line up, and need not load the dictionaries.
    from gleanery.columns.schema_matching import SchemaMatcher

    return SchemaMatcher(store, collection, schemas)


def _move_fields(
    store: Store, collection: Collection, groups: list[list[SourceField]], is_first: bool
) -> set[SourceField]:
    """Give each group a column: the oldest that has a real name, or else a new one.

    Return the fields that this moved.
    """
    names = {column.id: column.name for column in columns.columns(store, collection.id)}

    def claim(member: SourceField, field: columns.Field) -> tuple[bool, bool, int, int]:
        made_up = member.stats.is_guess or not member.stats.name
        is_nameless = made_up and names[field.column] == member.fields[0].name
        return not member.pinned, is_nameless, field.source if is_first else 0, field.column

    claims = [
        (claim(member, field), number)
        for number, group in enumerate(groups)
        for member in group
        for field in member.fields
    ]
    targets: dict[int, int] = {}
    for (*_, column), number in sorted(claims):
        if number not in targets and column not in targets.values():
            targets[number] = column
    moves = []
    for number, group in enumerate(groups):
        target = targets.get(number) or columns.add(store, collection.id, group[0].fields[0].name)
        moves += [
            (field, target) for member in group for field in member.fields if field.column != target
        ]
    if moves:
        columns.remap(store, collection.id, moves)
    moved = {field for field, _ in moves}
    return {one for group in groups for one in group if not moved.isdisjoint(one.fields)}
