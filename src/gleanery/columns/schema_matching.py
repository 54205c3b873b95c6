"""Clustering the fields of several schemas, so that each cluster is one column."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Hashable, Iterator
from dataclasses import dataclass
from functools import cache
from itertools import combinations, product, takewhile

from gleanery.columns.field_similarity import (
    DOUBTFUL,
    PROVEN,
    SURE,
    FieldSimilarity,
    similarity,
)
from gleanery.columns.field_stats import FieldStats, describe_fields
from gleanery.columns.shared_rows import SharedRows, find_shared_rows
from gleanery.columns.source_schemas import SAMPLE, SourceSchema
from gleanery.columns.types import sample_columns
from gleanery.store import columns, rows, vocabulary
from gleanery.store.catalog import Collection
from gleanery.store.columns import Field
from gleanery.store.database import Store

_SAMPLED_IN_ALL = 20_000
_FEWEST_SAMPLED = 50
_SOURCES_SAMPLED = 4
_VALUES_COMPARED = 200
_MARGIN = 0.2
"""A partner this close to the best one makes the choice doubtful."""


@dataclass(eq=False)
class SourceField:
    """One field of one schema."""

    schema: SourceSchema
    fields: list[Field]
    stats: FieldStats
    pinned: bool


class SchemaMatcher:
    def __init__(self, store: Store, collection: Collection, schemas: list[SourceSchema]) -> None:
        terms, pinned = vocabulary.load(store), rows.pinned(store)
        shown = {column.id for column in columns.columns(store, collection.id)}
        size = min(SAMPLE, max(_SAMPLED_IN_ALL // len(schemas), _FEWEST_SAMPLED))
        self._fields: dict[SourceSchema, list[SourceField]] = {}
        for schema in schemas:
            sampled = sample_columns(
                store, schema.sources[:_SOURCES_SAMPLED], len(schema.names), size
            )
            described = describe_fields(schema.names, sampled, schema.by_rule, terms)
            self._fields[schema] = [
                SourceField(schema, fields, stats, (fields[0].source, fields[0].slot) in pinned)
                for fields, stats in zip(schema.fields, described, strict=True)
                if fields[0].column in shown
            ]
        self._all = [member for members in self._fields.values() for member in members]
        self._similarity = cache(self._judge)
        self._verdicts: dict[Hashable, bool] = {}
        self._shared_rows = cache(self._find_shared_rows)
        placed: dict[Hashable, list[SourceField]] = defaultdict(list)
        self._group_of: dict[SourceField, list[SourceField]] = {}
        for member in self._all:
            group = self._group_of[member] = placed[
                member.fields[0].column if member.pinned else member
            ]
            group.append(member)

    def join_certain(self) -> None:
        pairs = [(found.score, one, other) for found, one, other in self._pairs()]
        partners: dict[SourceField, list[tuple[float, SourceField]]] = defaultdict(list)
        for score, one, other in pairs:
            partners[one].append((score, other))
            partners[other].append((score, one))

        def has_rival(member: SourceField, partner: SourceField, score: float) -> bool:
            """Whether a field could as well go with a third, which cannot go with both."""
            close = takewhile(lambda scored: scored[0] > score - _MARGIN, partners[member])
            return any(
                self._group_of[rival] is not self._group_of[partner]
                and not self._can_join(partner, rival)
                and self._can_join(member, rival)
                for _, rival in close
            )

        # One join can take away the rival that made another doubtful.
        joined = True
        while joined:
            joined = False
            for score, one, other in takewhile(lambda pair: pair[0] >= SURE, pairs):
                # Values alone must not tie two doubtful fields together by way of a third.
                if not self._can_join(one, other, least=0 if score >= PROVEN else SURE):
                    continue
                if not (has_rival(one, other, score) or has_rival(other, one, score)):
                    group, arrivals = self._group_of[one], self._group_of[other]
                    group += arrivals
                    self._group_of.update(dict.fromkeys(arrivals, group))
                    joined = True

    def take_present(self) -> None:
        """Group the fields by the columns that they are in now."""
        present: dict[int, list[SourceField]] = defaultdict(list)
        for member in self._all:
            self._group_of[member] = present[member.fields[0].column]
            self._group_of[member].append(member)

    def groups(self) -> list[list[SourceField]]:
        return list({id(group): group for group in self._group_of.values()}.values())

    def reason(self, member: SourceField, group: list[SourceField]) -> str:
        """Return the code of the best reason for a field to be in its group."""
        others = (one for one in group if one.schema is not member.schema)
        differently_named = (one for one in others if one.fields[0].name != member.fields[0].name)
        scored = [self._similarity(member, one) for one in differently_named]
        return max(scored).reason if scored and max(scored).score >= SURE else ""

    def doubtful_pairs(self) -> dict[tuple[int, int], str]:
        """Return the reason for each pair of columns that could be one."""
        found: dict[tuple[int, int], str] = {}
        for (score, reason), one, other in self._pairs():
            if score >= DOUBTFUL and self._can_join(one, other):
                first, second = sorted((one.fields[0].column, other.fields[0].column))
                found.setdefault((first, second), reason)
        return found

    def _pairs(self) -> list[tuple[FieldSimilarity, SourceField, SourceField]]:
        """Judge the fields that have anything in common, the most alike first."""
        sharing: dict[Hashable, list[SourceField]] = defaultdict(list)
        for member in self._all:
            for key in dict.fromkeys(_blocking_keys(member.stats)):
                sharing[key].append(member)
        pairs = dict.fromkeys(
            pair for members in sharing.values() for pair in combinations(members, 2)
        )
        judged = [(self._similarity(a, b), a, b) for a, b in pairs if a.schema is not b.schema]
        return sorted(judged, key=lambda pair: -pair[0].score)

    def _judge(self, one: SourceField, other: SourceField) -> FieldSimilarity:
        same_name = one.stats.name and one.stats.name == other.stats.name
        shared_rows = SharedRows() if same_name else self._shared_rows(one.schema, other.schema)
        return similarity(one.stats, other.stats, shared_rows)

    def _find_shared_rows(self, ours: SourceSchema, theirs: SourceSchema) -> SharedRows:
        if ours.sources[0] > theirs.sources[0]:
            return self._shared_rows(theirs, ours).reversed()
        return find_shared_rows(
            *([member.stats for member in self._fields[one]] for one in (ours, theirs))
        )

    def _can_join(self, one: SourceField, other: SourceField, least: float = 0) -> bool:
        ours, theirs = self._group_of[one], self._group_of[other]
        # Groups only grow, so a first member and a size say which groups these are.
        asked = (ours[0], len(ours), theirs[0], len(theirs), least)
        if asked not in self._verdicts:
            self._verdicts[asked] = self._go_together(ours, theirs, least)
        return self._verdicts[asked]

    def _go_together(
        self, ours: list[SourceField], theirs: list[SourceField], least: float
    ) -> bool:
        if {member.schema for member in ours} & {member.schema for member in theirs}:
            return False
        if any(member.pinned for member in ours) and any(member.pinned for member in theirs):
            return False
        return all(self._similarity(a, b).score >= least for a, b in product(ours, theirs))


def _blocking_keys(stats: FieldStats) -> Iterator[Hashable]:
    yield from (key for key in (("name", stats.name), ("means", stats.meaning)) if key[1])
    if stats.holds not in ("", "text", "number", "figures", "link"):
        yield "holds", stats.holds
    elif stats.holds != "link":
        yield from (("value", value) for value, _ in stats.counts.most_common(_VALUES_COMPARED))
