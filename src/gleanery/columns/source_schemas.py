"""A collection's sources, gathered by the fields that they have."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Hashable
from dataclasses import dataclass

from gleanery.store import columns, rows
from gleanery.store.catalog import Collection
from gleanery.store.columns import Field
from gleanery.store.database import Store

SAMPLE = 1000
"""The most records that a schema is judged by."""


@dataclass(eq=False)
class SourceSchema:
    """Sources with one rule, or files with one header, which are judged as one."""

    names: tuple[str, ...]
    by_rule: bool
    sources: list[int]
    fields: list[list[Field]]
    """For each slot, that field of every source."""


def schemas_of(store: Store, collection: Collection) -> list[SourceSchema]:
    if collection.kind != "list":
        return []
    by_source: dict[int, list[Field]] = defaultdict(list)
    for field in columns.fields(store, collection.id):
        by_source[field.source].append(field)
    rule_of, pinned = rows.rule_ids(store), rows.pinned(store)
    schemas: dict[Hashable, SourceSchema] = {}
    for source, fields in by_source.items():
        names = tuple(field.name for field in fields)
        placed = tuple(field.column * ((source, field.slot) in pinned) for field in fields)
        blank = SourceSchema(names, source in rule_of, [], [[] for _ in names])
        headless = source if names[0] == "column 1" else None
        schema = schemas.setdefault((rule_of.get(source), headless, names, placed), blank)
        schema.sources.append(source)
        for same, field in zip(schema.fields, fields, strict=True):
            same.append(field)
    return list(schemas.values())
