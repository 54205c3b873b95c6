"""Gathering the fields of several layouts into groups, one for each column."""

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
    Reposts,
    find_reposts,
    likeness,
)
from gleanery.columns.field_stats import FieldStats, profiles
from gleanery.columns.source_schemas import SAMPLE, SourceSchema
from gleanery.columns.types import sample_columns
from gleanery.store import columns, rows, vocabulary
from gleanery.store.catalog import Collection
from gleanery.store.columns import Field
from gleanery.store.database import Store

_SAMPLED_IN_ALL = 20_000
_SOURCES_SAMPLED = 4
_MARGIN = 0.2
"""A partner this close to the best one makes the choice doubtful."""


@dataclass(eq=False)
class SourceField:
    """One field of one layout."""

    layout: SourceSchema
    fields: list[Field]
    profile: FieldStats
    pinned: bool


class SchemaMatcher:
    def __init__(self, store: Store, collection: Collection, layouts: list[SourceSchema]) -> None:
        terms, pinned = vocabulary.load(store), rows.pinned(store)
        shown = {column.id for column in columns.columns(store, collection.id)}
        size = min(SAMPLE, max(_SAMPLED_IN_ALL // len(layouts), 50))
        self._units: dict[SourceSchema, list[SourceField]] = {}
        for layout in layouts:
            sampled = sample_columns(
                store, layout.sources[:_SOURCES_SAMPLED], len(layout.names), size
            )
            described = profiles(layout.names, sampled, layout.by_rule, terms)
            self._units[layout] = [
                SourceField(layout, fields, profile, (fields[0].source, fields[0].slot) in pinned)
                for fields, profile in zip(layout.fields, described, strict=True)
                if fields[0].column in shown
            ]
        self._all = [unit for units in self._units.values() for unit in units]
        self._likeness = cache(self._judge)
        self._verdicts: dict[Hashable, bool] = {}
        self._reposts = cache(self._find_reposts)
        placed: dict[Hashable, list[SourceField]] = defaultdict(list)
        self._group_of: dict[SourceField, list[SourceField]] = {}
        for unit in self._all:
            group = self._group_of[unit] = placed[unit.fields[0].column if unit.pinned else unit]
            group.append(unit)

    def join_the_sure(self) -> None:
        pairs = [(found.score, one, other) for found, one, other in self._pairs()]
        partners: dict[SourceField, list[tuple[float, SourceField]]] = defaultdict(list)
        for score, one, other in pairs:
            partners[one].append((score, other))
            partners[other].append((score, one))

        def has_rival(unit: SourceField, partner: SourceField, score: float) -> bool:
            """Whether a field could as well go with a third, which cannot go with both."""
            close = takewhile(lambda scored: scored[0] > score - _MARGIN, partners[unit])
            return any(
                self._group_of[rival] is not self._group_of[partner]
                and not self._can_join(partner, rival)
                and self._can_join(unit, rival)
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

    def groups(self) -> list[list[SourceField]]:
        return list({id(group): group for group in self._group_of.values()}.values())

    def doubts(self) -> dict[tuple[int, int], str]:
        """Return the reason for each pair of the present columns that could be one."""
        present: dict[int, list[SourceField]] = defaultdict(list)
        for unit in self._all:
            self._group_of[unit] = present[unit.fields[0].column]
            self._group_of[unit].append(unit)
        found: dict[tuple[int, int], str] = {}
        for (score, reason), one, other in self._pairs():
            if score >= DOUBTFUL and self._can_join(one, other):
                first, second = sorted((one.fields[0].column, other.fields[0].column))
                found.setdefault((first, second), reason)
        return found

    def _pairs(self) -> list[tuple[FieldSimilarity, SourceField, SourceField]]:
        """Judge the fields that have anything in common, the most alike first."""
        sharing: dict[Hashable, list[SourceField]] = defaultdict(list)
        for unit in self._all:
            for trait in dict.fromkeys(_traits(unit.profile)):
                sharing[trait].append(unit)
        pairs = dict.fromkeys(pair for units in sharing.values() for pair in combinations(units, 2))
        judged = [(self._likeness(a, b), a, b) for a, b in pairs if a.layout is not b.layout]
        return sorted(judged, key=lambda pair: -pair[0].score)

    def _judge(self, one: SourceField, other: SourceField) -> FieldSimilarity:
        same_name = one.profile.name and one.profile.name == other.profile.name
        reposts = () if same_name else self._reposts(one.layout, other.layout)
        return likeness(one.profile, other.profile, reposts)

    def _find_reposts(self, ours: SourceSchema, theirs: SourceSchema) -> Reposts:
        if ours.sources[0] > theirs.sources[0]:
            return [(their, our) for our, their in self._reposts(theirs, ours)]
        return find_reposts(
            *([unit.profile for unit in self._units[one]] for one in (ours, theirs))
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
        if {unit.layout for unit in ours} & {unit.layout for unit in theirs}:
            return False
        if any(unit.pinned for unit in ours) and any(unit.pinned for unit in theirs):
            return False
        return all(self._likeness(a, b).score >= least for a, b in product(ours, theirs))


def _traits(profile: FieldStats) -> Iterator[Hashable]:
    yield from (trait for trait in (("name", profile.name), ("means", profile.meaning)) if trait[1])
    if profile.holds not in ("", "text", "number", "figures", "link"):
        yield "holds", profile.holds
    elif profile.holds != "link":
        yield from (("value", value) for value, _ in profile.counts.most_common(200))
