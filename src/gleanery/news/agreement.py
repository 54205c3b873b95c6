"""Which stored record a row is, when no key says: the one with which enough of it agrees.

This is record linkage with frequency weights. A value counts for its information, so agreeing on
a title counts for more than agreeing on a city.
"""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from itertools import islice
from math import log
from typing import Literal

from gleanery.news.cells import NUMBER, split
from gleanery.news.drift import LONGEST_BADGE, became_coarser, lost_words
from gleanery.pages.urls import is_url
from gleanery.values.headings import hints_at
from gleanery.values.patterns import LABEL, PRICE

# What agrees must outweigh what differs so many times, and nearly single the record out.
_MARGIN, _SINGLES_OUT = 2.0, 0.9
# With its title unchanged, a row can lose one more cell that is just as telling.
_MARGIN_WITH_NAME = 0.75
# Prices and counts are what editors change, so a difference in one is weak evidence.
_FIGURE_COST = 0.15
# A column with this share of distinct values names its rows.
_NAMING = 0.9
_LONGEST_LABEL = 8
# Replies and views. Were it a date, it would still say little of which row this is.
_TWO_COUNTS = re.compile(r"\d+/\d+")
_STARTS, _CANDIDATES = 4, 10
# Rows that may have lost a badge are among the youngest, at either end of the records.
_YOUNGEST = 200


class Agreement:
    """An index of a source's records as they were before this pass."""

    def __init__(self, records: Iterable[tuple[int, Sequence[str]]], slots: Sequence[int]) -> None:
        self._slots = slots
        self._holders: dict[int, dict[str, set[int]]] = {slot: defaultdict(set) for slot in slots}
        self.cells = dict(records)
        for record, cells in self.cells.items():
            for slot in slots:
                if slot < len(cells):
                    self._holders[slot][cells[slot]].add(record)
        ids = sorted(self.cells)
        self._without_badge: dict[tuple[int, str], set[int]] = defaultdict(set)
        for record in {*ids[:_YOUNGEST], *ids[-_YOUNGEST:]}:
            for slot, cell in enumerate(self.cells[record]):
                for cut in range(1, min(len(cell) * (not is_url(cell)), LONGEST_BADGE)):
                    self._without_badge[slot, cell[cut:]].add(record)
                    self._without_badge[slot, cell[:-cut]].add(record)
        self._size = max(len(ids), 2)

    def candidates(self, row: Sequence[str], taken: Collection[int]) -> set[int]:
        """Return a few records that share the row's rarest values, or did so but for a badge."""
        holders = [self._holders[slot].get(row[slot]) for slot in self._slots if row[slot]]
        rarest = sorted(filter(None, holders), key=len)
        found: set[int] = set()
        # Any of them may be an edited cell, which some other record happens to hold.
        for start, common in enumerate(rarest[:_STARTS]):
            for others in rarest[start + 1 :][::-1]:
                common = common & others or common
            found.update(islice((one for one in common if one not in taken), _CANDIDATES))
        for slot in self._slots:
            if len(wearers := self._without_badge.get((slot, row[slot]), ())) <= _CANDIDATES:
                found.update(one for one in wearers if one not in taken)
        return found

    def score(self, old: Sequence[str], row: Sequence[str], skip: Collection[int] = ()) -> float:
        """Return how well a row agrees with a record: above 0 if it is that record, edited."""
        agreeing, differing, margin = 0.0, 0.0, _MARGIN
        for slot in self._slots:
            if slot >= len(old) or slot in skip:
                continue
            was, now, holders = old[slot], row[slot], self._holders[slot]
            information = log(self._size / max(len(holders.get(was, ())), 1))
            names_rows = len(holders) >= _NAMING * self._size
            match _difference(was, now, names_rows=names_rows):
                case "none":
                    agreeing += information
                    if names_rows and len(holders.get(was, ())) == 1 and _is_name(was):
                        margin = _MARGIN_WITH_NAME
                case "figure":
                    differing += _FIGURE_COST * information
                case "words":
                    differing += min(information, log(len(holders) + 1))
                case "date":
                    differing += log(self._size)
                case "serial":
                    return 0
        return agreeing - margin * differing if agreeing >= _SINGLES_OUT * log(self._size) else 0


def _is_name(cell: str) -> bool:
    return sum(map(str.isalpha, split(cell).wording)) > 2 and not PRICE.search(cell)


def _is_counted(phrase: str) -> bool:
    sorts = ("counter", "stock", "money", "price")
    return bool(LABEL.search(phrase)) or any(hints_at(phrase, sort) for sort in sorts)


def _difference(
    was: str, now: str, *, names_rows: bool
) -> Literal["none", "time passed", "figure", "words", "date", "serial"]:
    if was == now or (now and lost_words(was, now)):
        return "none"
    if (
        is_url(was)
        or not (was and now)
        or (_TWO_COUNTS.fullmatch(was) and _TWO_COUNTS.fullmatch(now))
    ):
        return "figure"
    old, new = split(was), split(now)
    if old.wording != new.wording:
        return "figure" if PRICE.search(was) or PRICE.search(now) else "words"
    moved = [(a, b) for a, b in zip(old.parts, new.parts, strict=True) if a.text != b.text]
    if any(a.kind == b.kind == "age" and b.value < a.value - a.precision for a, b in moved):
        return "date"  # A row does not grow younger.
    if all(a.kind in ("age", "span") or became_coarser(a, b) for a, b in moved):
        # In "Steel coils, 3 minutes ago" the words agree. "3 days left" says nothing either way.
        is_named = names_rows and sum(map(str.isalpha, old.wording)) > _LONGEST_LABEL
        return "none" if is_named else "time passed"
    if any(a.kind != "number" for a, _ in moved):
        return "date"
    # Lot 12 and Lot 13 are two lots, however alike. "Views: 12" and "Stock 12" are counts.
    is_figure = PRICE.search(was) or old.wording.strip("([ ").startswith(NUMBER)
    is_counted = all(_is_counted(a.nearby) for a, _ in moved)
    return "serial" if names_rows and not (is_figure or is_counted) else "figure"
