"""Ruling records out by their figures alone, before their words are read.

A repost may leave out a price or a telephone number, but never gives another. So where every record
fills some columns with figures, one whose figures are all its own has no duplicate.
"""

from __future__ import annotations

from array import array
from collections.abc import Callable, Iterable, Sequence
from itertools import pairwise

from gleanery.duplicates.canonical_text import AMOUNTS
from gleanery.duplicates.facts import Fact, Facts

# Every plan counts these. A place may give way to a route, and a date to another date.
_DECISIVE = AMOUNTS | {"amount", "number", "phone"}
# So many records, evenly spread, show which columns are worth trying.
_SAMPLE = 500

Read = Callable[[Sequence[int]], Iterable[tuple[int, Sequence[str]]]]


def suspects(ids: Sequence[int], columns: Sequence[Facts], read: Read) -> Sequence[int]:
    """Return those records, all with these columns, that may have a duplicate among the others."""
    sample = [cells for _, cells in read(ids[:: len(ids) // _SAMPLE + 1])]
    figures = {
        at: facts
        for at, facts in enumerate(columns)
        if all(_is_decisive(facts[cells[at]]) for cells in sample)
    }
    # Cells that recur are read only once, so their columns go first, and leave less for the rest.
    recurring = {
        at: facts
        for at, facts in figures.items()
        if len({cells[at] for cells in sample}) < len(sample)
    }
    if recurring:
        ids = _sharing(ids, recurring, read)
    return _sharing(ids, figures, read) if len(figures) > len(recurring) else ids


def _sharing(ids: Sequence[int], columns: dict[int, Facts], read: Read) -> Sequence[int]:
    """Return the records that agree with another in these columns; all, if one gives no figure."""
    records, keys = array("q"), array("q")
    for record, cells in read(ids):
        key = 0
        for at, facts in columns.items():
            if not _is_decisive(fact := facts[cells[at]]):
                return ids
            key = hash((key, fact.value))  # A collision only makes two more suspects.
        records.append(record)
        keys.append(key)
    shared = {key for key, following in pairwise(sorted(keys)) if key == following}
    return [record for record, key in zip(records, keys, strict=True) if key in shared]


def _is_decisive(fact: Fact) -> bool:
    return fact.kind in _DECISIVE and not fact.is_posting_time
