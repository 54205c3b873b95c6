"""Finding the records that two sources both hold, which show what their fields have in common."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Hashable, Sequence
from itertools import chain, product
from math import prod
from typing import NamedTuple

from gleanery.columns.field_stats import FieldStats

# Two rows are one record if they share this many values, and this share of them.
_FEWEST_COMMON, _COMMON_SHARE = 3, 0.7
_RARE_SHARE = 0.04
"""Only values in so few of the rows are used to find candidate pairs."""
_COINCIDENCES = 0.2
"""How many pairs of unrelated rows may be expected to share as much as true copies do."""
_UNIQUE_SHARE = 0.9
"""The share of a key's cells that must be distinct."""
_ENOUGH_KEYS = 5
"""So many keys in common are no accident. Nor are fewer, if they are half of a small table's."""
_KEY_KINDS = ("text", "figures", "link", "number", "cargo")


class SharedRows(NamedTuple):
    pairs: Sequence[tuple[int, int]] = ()
    """Places in the two samples of rows that are the same record."""
    keys: frozenset[FieldStats] = frozenset()
    """The two fields, such as SKUs, that paired them, unless they have most values in common."""

    def reversed(self) -> SharedRows:
        return SharedRows([(theirs, ours) for ours, theirs in self.pairs], self.keys)

    def values(self, one: FieldStats, other: FieldStats) -> list[tuple[Hashable, Hashable]]:
        """Return two fields' values in each record where both have one."""
        if self.keys == {one, other}:
            return []  # They agree because they were paired by agreeing, which proves nothing.
        both = ((one.values[ours], other.values[theirs]) for ours, theirs in self.pairs)
        return [pair for pair in both if None not in pair]


def find_shared_rows(ours: Sequence[FieldStats], theirs: Sequence[FieldStats]) -> SharedRows:
    alike = _mostly_alike(ours, theirs)
    candidates = product(filter(_is_key, ours), filter(_is_key, theirs))
    keyed = (SharedRows(_by_key(*keys, ours, theirs), frozenset(keys)) for keys in candidates)
    return max([*keyed, SharedRows(alike)], key=lambda found: len(found.pairs))


def _is_key(field: FieldStats) -> bool:
    is_unique = len(field.counts) >= _UNIQUE_SHARE * field.counts.total()
    is_measured = field.holds == "number" and (field.value_type.is_amount or not field.name)
    is_place = field.meaning in ("origin", "destination", "row number", "rank")
    return is_unique and field.holds in _KEY_KINDS and not (is_measured or is_place)


def _by_key(
    key: FieldStats, other_key: FieldStats, ours: Sequence[FieldStats], theirs: Sequence[FieldStats]
) -> list[tuple[int, int]]:
    common = {value for value in key.counts if key.counts[value] == other_key.counts[value] == 1}
    smaller = min(len(key.counts), len(other_key.counts))
    if len(common) < min(_ENOUGH_KEYS, max(2, smaller / 2)):
        return []
    place = {value: at for at, value in enumerate(other_key.values) if value in common}
    pairs = [(at, place[value]) for at, value in enumerate(key.values) if value in common]
    if not all(isinstance(value, float) or str(value).isdigit() for value in common):
        return pairs
    # Any two tables may count their rows from 1. Larger numbers under one heading are codes.
    if key.name == other_key.name and min(float(str(value)) for value in common) > len(key.values):
        return pairs
    rest = product((one for one in ours if one is not key), theirs)
    compared = (SharedRows(pairs).values(*fields) for fields in rest)
    agreeing = ({one for one, other in both if one == other} for both in compared)
    return pairs if any(2 * len(values) > len(pairs) for values in agreeing) else []


def _mostly_alike(
    ours: Sequence[FieldStats], theirs: Sequence[FieldStats]
) -> list[tuple[int, int]]:
    """Pair the rows that hold mostly the same values, whichever fields those are in."""
    our_rows, their_rows = _rows(ours, theirs), _rows(theirs, ours)
    if not (our_rows and their_rows):
        return []
    holding: dict[Hashable, list[int]] = defaultdict(list)
    for index, row in enumerate(their_rows):
        for value in row:
            holding[value].append(index)
    rare = max(3, int(len(their_rows) * _RARE_SHARE))
    pairs = []
    for index, row in enumerate(our_rows):
        lists = (holding[value] for value in row if 0 < len(holding.get(value, ())) <= rare)
        for candidate, _ in Counter(chain.from_iterable(lists)).most_common(2):
            common = row & their_rows[candidate]
            by_chance = prod(len(holding[value]) / len(their_rows) for value in common)
            most = len(common) >= max(
                _FEWEST_COMMON, _COMMON_SHARE * min(len(row), len(their_rows[candidate]))
            )
            if most and by_chance * len(our_rows) * len(their_rows) < _COINCIDENCES:
                pairs.append((index, candidate))
                break
    return pairs


def _rows(fields: Sequence[FieldStats], others: Sequence[FieldStats]) -> list[set[Hashable]]:
    """Return each row's values, less the fields that the other source lacks or translates."""
    telling = [
        field.values
        for field in fields
        if len(field.counts) > 1
        and any(len(field.counts.keys() & other.counts.keys()) > 2 for other in others)
    ]
    return [set(row) - {None} for row in zip(*telling, strict=True)] if len(telling) > 2 else []
