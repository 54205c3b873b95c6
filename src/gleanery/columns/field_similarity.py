"""Whether two sources' fields mean the same: by name, by values, and by records that both hold."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Hashable, Sequence
from itertools import chain
from math import prod
from typing import NamedTuple

from gleanery.columns.field_stats import AMOUNTS, FieldStats

SURE = 2.0
"""A similarity this high joins two fields, unless either has another partner as good."""
PROVEN = 3.5
"""From here up, a score rests on headings or on shared rows, and not only on values."""
DOUBTFUL = 1.0
# The scores only rank kinds of evidence. Agreement or overlap, from 0 to 1, is added to break ties.
_SAME_HEADING, _SAME_MEANING = 6.0, 4.0
_OTHER_UNITS = SURE - 0.2
_SAME_KIND = 0.5
# The share of shared rows in which two fields agree: enough to join them, or too little to.
_AGREE, _DISAGREE = 0.8, 0.3
# Ratios of two fields' median amounts.
_CLOSE_MEDIANS, _FAR_MEDIANS = 1.5, 3
_ENOUGH_OVERLAP, _FEWEST_DISTINCT = 0.5, 4
# Two rows are one record if they share this many values, and this share of them.
_FEWEST_COMMON, _COMMON_SHARE = 3, 0.7
_RARE_SHARE = 0.04
"""Only values in so few of the rows are used to find candidate pairs."""

_WORDS = ("text", "place", "truck", "cargo")
# A table seldom has two of these, whereas it has a price and a deposit, or two dates.
_ONE_OF_A_KIND = ("weight", "length", "volume", "truck", "cargo")
_FEWEST_SHARED_ROWS = 5
_COINCIDENCES = 0.2
"""How many pairs of unrelated rows may be expected to share as much as true copies do."""

SharedRows = Sequence[tuple[int, int]]
"""Pairs of sampled rows, one from each source, that are the same record."""


class FieldSimilarity(NamedTuple):
    score: float
    """Below zero, the fields must not share a column, not even by way of a third."""
    reason: str = ""
    """The code of a message."""


_UNRELATED = FieldSimilarity(0)
_CONTRARY = FieldSimilarity(-1)


def similarity(one: FieldStats, other: FieldStats, shared_rows: SharedRows) -> FieldSimilarity:
    overlap = _overlap(one, other)
    if one.name and one.name == other.name:
        if (one.is_guess or other.is_guess) and _kinds_differ(one, other):
            return _CONTRARY
        if _scales_differ(one, other):
            return FieldSimilarity(_OTHER_UNITS, "columns.same_heading_other_units")
        return FieldSimilarity(
            _SAME_HEADING + (one.heading == other.heading) + overlap / 2, "columns.same_heading"
        )
    if _clash(one, other):
        return _CONTRARY
    agreement = _agreement(one, other, shared_rows)
    related = _relation(one, other)
    if related == "same":
        if _scales_differ(one, other) or _units_differ(one, other):
            return FieldSimilarity(_OTHER_UNITS, "columns.same_meaning_other_units")
        return FieldSimilarity(_SAME_MEANING + (agreement or overlap / 2), "columns.same_meaning")
    # Loads come back the other way, so places that agree crosswise prove nothing against names.
    if agreement and agreement >= _AGREE and not (related == "other" and one.holds == "place"):
        score = _OTHER_UNITS if _scales_differ(one, other) else PROVEN
        return FieldSimilarity(score, "columns.same_in_shared_records")
    refuted = agreement is not None and agreement < _DISAGREE
    # A repost may well have another date or price, but not another place.
    if related == "other" or (refuted and one.holds not in ("date", "money")):
        return _CONTRARY
    return _by_values(one, other, overlap, is_open=related == "open" and not refuted)


def find_shared_rows(ours: Sequence[FieldStats], theirs: Sequence[FieldStats]) -> SharedRows:
    """Pair the rows that hold mostly the same values, whichever fields those are in."""
    our_rows, their_rows = _rows(ours, theirs), _rows(theirs, ours)
    if not (our_rows and their_rows):
        return []
    holding: dict[Hashable, list[int]] = defaultdict(list)
    for index, row in enumerate(their_rows):
        for value in row:
            holding[value].append(index)
    rare = max(3, int(len(their_rows) * _RARE_SHARE))
    shared_rows = []
    for index, row in enumerate(our_rows):
        lists = (holding[value] for value in row if 0 < len(holding.get(value, ())) <= rare)
        for candidate, _ in Counter(chain.from_iterable(lists)).most_common(2):
            common = row & their_rows[candidate]
            by_chance = prod(len(holding[value]) / len(their_rows) for value in common)
            most = len(common) >= max(
                _FEWEST_COMMON, _COMMON_SHARE * min(len(row), len(their_rows[candidate]))
            )
            if most and by_chance * len(our_rows) * len(their_rows) < _COINCIDENCES:
                shared_rows.append((index, candidate))
                break
    return shared_rows


def _rows(fields: Sequence[FieldStats], others: Sequence[FieldStats]) -> list[set[Hashable]]:
    """Return each row's values, less the fields that the other source lacks or translates."""
    telling = [
        field.values
        for field in fields
        if len(field.counts) > 1
        and any(len(field.counts.keys() & other.counts.keys()) > 2 for other in others)
    ]
    return [set(row) - {None} for row in zip(*telling, strict=True)] if len(telling) > 2 else []


def _agreement(one: FieldStats, other: FieldStats, shared_rows: SharedRows) -> float | None:
    """Return the share of shared rows in which the fields agree, if that can show anything."""
    pairs = [(one.values[ours], other.values[theirs]) for ours, theirs in shared_rows]
    pairs = [pair for pair in pairs if None not in pair]
    if (
        len(pairs) < _FEWEST_SHARED_ROWS
        or len({ours for ours, _ in pairs}) < 3
        or one.holds == "link"
    ):
        return None
    return sum(ours == theirs for ours, theirs in pairs) / len(pairs)


def _relation(one: FieldStats, other: FieldStats) -> str:
    """Tell whether two headings mean the same, other things, are open to either, or unknown."""
    if one.meaning and one.meaning == other.meaning:
        return "same"
    if any(not field.name or field.is_guess for field in (one, other)):
        return "open"
    if not (one.meaning and other.meaning):
        return "unknown"
    general, special = sorted((one.meaning, other.meaning))
    if general == "date" and special.startswith("date"):
        return "open"
    # 类型 may be the truck's or the cargo's, and only the values can say.
    return "unknown" if {"category", "title"} & {general, special} else "other"


def _by_values(
    one: FieldStats, other: FieldStats, overlap: float, *, is_open: bool
) -> FieldSimilarity:
    varied = min(len(one.counts), len(other.counts)) >= _FEWEST_DISTINCT
    if _units_differ(one, other) or not (one.holds and other.holds):
        return _UNRELATED
    if one.holds in AMOUNTS:
        low, high = sorted((one.typical, other.typical))
        if one.holds != other.holds or one.holds == "number" or high > _FAR_MEDIANS * low:
            return _UNRELATED
        sure = (is_open or one.holds in _ONE_OF_A_KIND) and high <= _CLOSE_MEDIANS * low
        sure = sure and not _scales_differ(one, other)
        return FieldSimilarity((SURE if sure else DOUBTFUL) + _SAME_KIND, "columns.like_amounts")
    if one.holds == other.holds and one.holds not in ("text", "figures"):
        sure = one.holds in _ONE_OF_A_KIND or (is_open and one.holds != "link")
        return FieldSimilarity((SURE if sure else DOUBTFUL) + _SAME_KIND, "columns.same_kind")
    if overlap >= _ENOUGH_OVERLAP and varied and "figures" not in (one.holds, other.holds):
        known = {one.meaning, other.meaning, one.holds, other.holds}
        sure = is_open or not known.isdisjoint(_ONE_OF_A_KIND)
        return FieldSimilarity(
            (SURE if sure else DOUBTFUL) + overlap / 2, "columns.many_same_values"
        )
    return _UNRELATED


def _overlap(one: FieldStats, other: FieldStats) -> float:
    """Return the share of cells whose value the other field has too, for the better of the two."""
    common = one.counts.keys() & other.counts.keys()
    if not common:
        return 0
    return max(sum(f.counts[value] for value in common) / f.counts.total() for f in (one, other))


def _clash(one: FieldStats, other: FieldStats) -> bool:
    """Whether the values are of kinds that no one column holds."""
    kinds = {one.holds, other.holds}
    if len(kinds) == 1 or "" in kinds or kinds.issubset(_WORDS):
        return False
    if "figures" in kinds:
        return not kinds.isdisjoint(("place", "truck", "cargo", "link"))
    return not ("number" in kinds and kinds.issubset((*AMOUNTS, "phone")))


def _kinds_differ(one: FieldStats, other: FieldStats) -> bool:
    return bool(one.holds and other.holds) and one.holds != other.holds


def _units_differ(one: FieldStats, other: FieldStats) -> bool:
    return len({one.value_type.unit, other.value_type.unit} - {""}) > 1


def _scales_differ(one: FieldStats, other: FieldStats) -> bool:
    """Whether 12 would be tonnes in some of the column's cells, and kilograms in others."""
    ours, theirs = one.value_type, other.value_type
    differ = (ours.scale, ours.multiplier) != (theirs.scale, theirs.multiplier) or _units_differ(
        one, other
    )
    return ours.plain and theirs.plain and differ
