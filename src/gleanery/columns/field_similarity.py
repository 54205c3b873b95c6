"""Whether two sources' fields mean the same: by name, by values, and by records that both hold."""

from __future__ import annotations

import re
from operator import eq
from typing import NamedTuple

from gleanery.columns.field_stats import AMOUNTS, FieldStats
from gleanery.columns.shared_rows import SharedRows
from gleanery.text.fold import fold
from gleanery.values.headings import meaning
from gleanery.values.lexicon import LEXICON

SURE = 2.0
"""A similarity this high joins two fields, unless either has another partner as good."""
PROVEN = 3.5
"""From here up, a score rests on headings or on shared rows, and not only on values."""
DOUBTFUL = 1.0
# The scores only rank kinds of evidence. Agreement or overlap, from 0 to 1, is added to break ties.
_SAME_HEADING, _SAME_MEANING = 6.0, 4.0
_OTHER_UNITS = SURE - 0.2
_SAME_KIND = 0.5
_KEPT_APART = DOUBTFUL + 0.1
# The share of shared rows in which two fields agree: enough to join them, or too little to.
_AGREE, _DISAGREE = 0.8, 0.5
_ALL_AGREE = 0.98
"""Ordered and shipped quantities mostly agree, so headings that differ need more than that."""
# Ratios of two fields' median amounts.
_CLOSE_MEDIANS, _FAR_MEDIANS, _OTHER_SIZE = 1.5, 3, 30
_ENOUGH_OVERLAP, _FEWEST_DISTINCT = 0.5, 4

_SIGNS = re.compile(r"[+%]|(?<!\w)-(?=\))")
"""What a plain name drops, though it tells a rate from a rate (%), and C from C++."""
_WORDS = ("text", "place", "truck", "cargo")
# A table of loads seldom has two of these, whereas it has a price and a deposit, or two dates.
_ONE_OF_A_KIND = ("weight", "length", "volume", "truck", "cargo")
_FEWEST_SHARED_ROWS = 5
_FEWEST_AGREEING_VALUES = 3
_ALIKE_IN_LOADS = frozenset(
    word for domain in LEXICON.domains.values() if domain.routes for word in domain.same_qualifiers
)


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
        if _SIGNS.findall(one.heading) != _SIGNS.findall(other.heading):
            return FieldSimilarity(_KEPT_APART, "columns.qualified")
        if _scales_differ(one, other):
            return FieldSimilarity(_OTHER_UNITS, "columns.same_heading_other_units")
        return FieldSimilarity(
            _SAME_HEADING + (one.heading == other.heading) + overlap / 2, "columns.same_heading"
        )
    if _clash(one, other):
        return _CONTRARY
    values = shared_rows.values(one, other) if one.holds != "link" else []
    agrees = _is_one_title if one.meaning == other.meaning == "title" else eq
    agreement = sum(agrees(*pair) for pair in values) / len(values) if values else 0
    related = _relation(one, other)
    qualified = "same" if related == "open" else _qualifiers(one, other)
    is_exact = (bool(shared_rows.keys) and related != "same") or qualified != "same"
    is_varied = len({ours for ours, _ in values}) >= _FEWEST_AGREEING_VALUES
    is_proven = is_varied and (bool(shared_rows.keys) or len(values) >= _FEWEST_SHARED_ROWS)
    is_proven = is_proven and agreement >= (_ALL_AGREE if is_exact else _AGREE)
    if _is_refuted(one, other, shared_rows, len(values), agreement):
        return _CONTRARY
    if qualified != "same" and not is_proven:
        is_offered = qualified == "one only" and (related == "same" or one.holds in _ONE_OF_A_KIND)
        return FieldSimilarity(_KEPT_APART, "columns.qualified") if is_offered else _CONTRARY
    if related == "same":
        if _scales_differ(one, other) or _units_differ(one, other):
            return FieldSimilarity(_OTHER_UNITS, "columns.same_meaning_other_units")
        if _sizes_differ(one, other):
            return FieldSimilarity(_KEPT_APART, "columns.same_meaning_other_sizes")
        return FieldSimilarity(_SAME_MEANING + (agreement or overlap / 2), "columns.same_meaning")
    # Loads come back the other way, so places that agree crosswise prove nothing against names.
    if is_proven and not (related == "other" and one.holds == "place"):
        score = _OTHER_UNITS if _scales_differ(one, other) else PROVEN
        return FieldSimilarity(score, "columns.same_in_shared_records")
    if related == "other":
        return _CONTRARY
    differ = len(values) >= _FEWEST_SHARED_ROWS and agreement < _DISAGREE
    return _by_values(one, other, overlap, is_open=related == "open" and not differ)


def _is_one_title(one: object, other: object) -> bool:
    """A site may put a tag before a title, or cut it short."""
    short, long = sorted((str(title).rstrip(".… ") for title in (one, other)), key=len)
    return short in long


def _is_refuted(
    one: FieldStats, other: FieldStats, shared_rows: SharedRows, compared: int, agreement: float
) -> bool:
    """Whether the same records have different values in the two fields."""
    is_posted = one.meaning == other.meaning == "date posted"
    if one.holds == "date" and (one.in_loads or is_posted):
        return False  # Each board has its own day of posting.
    if one.holds not in (*AMOUNTS, "date") and one.in_chinese != other.in_chinese:
        return False  # One may translate the other.
    if shared_rows.keys and compared >= 2:
        return agreement < (_AGREE if one.holds in AMOUNTS else _DISAGREE)
    return compared >= _FEWEST_SHARED_ROWS and agreement < _DISAGREE


def _qualifiers(one: FieldStats, other: FieldStats) -> str:
    """Compare words such as net and gross: the "same", on "one only" of the two, or "other"."""
    in_loads = one.in_loads and other.in_loads
    ours, theirs = (f.qualifiers - (_ALIKE_IN_LOADS if in_loads else set()) for f in (one, other))
    if ours and theirs and ours != theirs:
        return "other"
    # A board that gives one weight does not always say which.
    return "same" if ours == theirs or (in_loads and one.holds == "weight") else "one only"


def _sizes_differ(one: FieldStats, other: FieldStats) -> bool:
    low, high = sorted((one.typical, other.typical))
    is_sampled = min(one.counts.total(), other.counts.total()) >= _FEWEST_SHARED_ROWS
    return is_sampled and one.holds in AMOUNTS and high > _OTHER_SIZE * low > 0


def _relation(one: FieldStats, other: FieldStats) -> str:
    """Tell whether two headings mean the same, other things, are open to either, or unknown."""
    if one.meaning and one.meaning == other.meaning:
        # The 装 of 装配城市 suggests an origin only where there are loads.
        is_cued = one.holds == "place" and not all(meaning(fold(f.heading)) for f in (one, other))
        is_cued = is_cued and one.meaning in ("origin", "destination")
        return "unknown" if is_cued and not (one.in_loads or other.in_loads) else "same"
    if any(not field.name or field.is_guess for field in (one, other)):
        return "open"
    if not (one.meaning and other.meaning):
        return "unknown"
    general, special = sorted((one.meaning, other.meaning))
    if general == "date" and special.startswith("date"):
        return "open" if special == "date posted" else "unknown"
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
        is_only_one = one.holds in _ONE_OF_A_KIND and (one.in_loads or other.in_loads)
        sure = (is_open or is_only_one) and high <= _CLOSE_MEDIANS * low
        sure = sure and not _scales_differ(one, other)
        return FieldSimilarity((SURE if sure else DOUBTFUL) + _SAME_KIND, "columns.like_amounts")
    if one.holds == other.holds and one.holds not in ("text", "figures"):
        sure = one.holds in _ONE_OF_A_KIND or (is_open and one.holds != "link")
        # A load gives one number to call, whereas a person has a mobile and a fax.
        sure = sure or (one.holds == "phone" and (one.in_loads or other.in_loads))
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
