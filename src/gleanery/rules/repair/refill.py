"""Finding an emptied cell's value in other markup, as when some prices get the class `sale`."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import pairwise
from typing import NamedTuple

from msgspec.structs import replace
from selectolax.lexbor import LexborNode

from gleanery.pages.page import Page
from gleanery.rules.apply import PageRows, in_page, try_columns
from gleanery.rules.learning.paths import line_to, parts_of, position_in, selectors_for
from gleanery.rules.learning.selectors import upwards
from gleanery.rules.repair.column_mapping import overlap
from gleanery.rules.repair.coverage import Gap
from gleanery.rules.repair.value_stats import (
    ALWAYS_FILLED,
    USUALLY_FILLED,
    ValueStats,
    column_stats,
    family,
    similarity,
)
from gleanery.rules.rule import Column, Row, Rule
from gleanery.values.patterns import LABEL, has_digit

_MOST_SELECTORS = 60
_MOST_LEVELS = 3
"""A value's element is at most this far above its text."""
# A score is the similarity of the values, from 0 to 1, and one of these for stronger evidence.
_IN_PLACE, _KNOWN_VALUES = 2, 3
_PLAUSIBLE, _CLEAR_LEAD = 0.5, 0.1
_FEW_UNITS = 3
"""A column with more wordings around its numbers holds text, such as titles with a lot number."""
_NUMBER = re.compile(r"[\d.,\s]+")


class _Option(NamedTuple):
    """A selector that would fill some of a column's empty cells."""

    score: float
    column: int
    selector: str
    values: dict[int, str]
    """By record."""

    def is_rival_of(self, other: _Option) -> bool:
        """A rival gives the same column other values, or the same values to another column."""
        same = [overlap(v, other.values[i]) for i, v in self.values.items() if i in other.values]
        return bool(same) and all(same) != (self.column == other.column)


class Trials:
    """Reads further columns beside a rule's own, each way of reading only once."""

    def __init__(self, rule: Rule, page: Page) -> None:
        self._rule, self._page = rule, page
        self._read: dict[Column, dict[int, str]] = {}

    def read(self, columns: Iterable[Column]) -> list[dict[int, str]]:
        """Return each column's values, by the index of their records."""
        ways = [replace(column, name="", heading="", drifts=False) for column in columns]
        if new := [way for way in dict.fromkeys(ways) if way not in self._read]:
            self._read.update(zip(new, try_columns(self._rule, self._page, new), strict=True))
        return [self._read[way] for way in ways]


def gap_elements(
    rule: Rule, reading: PageRows, gaps: list[Gap]
) -> dict[str, tuple[int, LexborNode]]:
    """Return selectors for the gaps' elements and those around them, each with one example."""
    found: dict[str, tuple[int, LexborNode]] = {}
    parts = parts_of(reading.records) if rule.siblings else [[each] for each in reading.records]
    for gap in gaps:
        around = {node.mem_id for node in upwards(gap.node)}
        top = next(part for part in parts[gap.record] if part.mem_id in around)
        for node in reversed(line_to(top, gap.node)[-_MOST_LEVELS:] or [top]):
            for selector in selectors_for(top, node) if len(found) < _MOST_SELECTORS else ():
                found.setdefault(selector, (gap.record, node))
    return found


class Refill:
    """Weighs the unread elements of one page against the cells that are empty."""

    def __init__(
        self, rule: Rule, trials: Trials, reading: PageRows, gaps: list[Gap], stored: Sequence[Row]
    ) -> None:
        self._rule, self._trials, self._reading = rule, trials, reading
        self._gaps = [gap for gap in gaps if gap.kind in ("text", "part", "url")]
        self._unread: dict[int, list[str]] = {}
        for gap in self._gaps:
            self._unread.setdefault(gap.record, []).append(gap.text)
        uses = Counter(cell for row in stored for cell in set(row))
        holder = {cell: row for row in stored for cell in row if cell and uses[cell] == 1}
        self._stored: dict[int, Row] = {}
        """What each record held when it was last stored."""
        for at, texts in self._unread.items():
            held = {*texts, *reading.cells[at]}
            for row in (holder[text] for text in held if text in holder):
                if 2 * sum(cell in held for cell in row if cell) > sum(map(bool, row)):
                    self._stored[at] = row

    def best(self, columns: Sequence[ValueStats]) -> tuple[int, str] | None:
        """Return a column and a further selector for it, if one is clearly right."""
        rule, cells = self._rule, self._reading.cells
        emptied = [at for at in range(len(columns)) if not all(cells[i][at] for i in self._unread)]
        elements = gap_elements(rule, self._reading, self._gaps) if emptied else {}
        trials = [(at, selector) for at in emptied for selector in elements]
        read = self._trials.read(replace(rule.columns[at], selector=s) for at, s in trials)
        options = []
        for (at, selector), values in zip(trials, read, strict=True):
            new = {i: value for i, value in values.items() if not cells[i][at]}
            # An element that stands beside the column's own is another field.
            is_beside = any(cells[i][at] not in ("", value) for i, value in values.items())
            # A bare tag may match something else in a record that simply lacks the value.
            is_stray = "." not in selector and not new.keys() <= self._unread.keys()
            if new and not (is_beside or is_stray):
                score = self._score(at, columns[at], new, *elements[selector])
                options += [_Option(score, at, selector, new)] * bool(score)
        for option in sorted(options, key=lambda each: (-each.score, -len(each.values))):
            rivals = (other.score for other in options if other.is_rival_of(option))
            if option.score - max(rivals, default=0) >= _CLEAR_LEAD:
                return option.column, option.selector
        return None

    def _score(
        self, at: int, known: ValueStats, values: dict[int, str], record: int, node: LexborNode
    ) -> float:
        """Return 0 unless the values may be the column's."""
        is_text, cells = not self._rule.columns[at].attribute, self._reading.cells
        unread = [
            i for i in values if any(overlap(text, values[i]) for text in self._unread.get(i, ()))
        ]
        if 2 * len(unread) <= len(values):
            return 0.0
        stored = [(self._stored[i], value) for i, value in values.items() if i in self._stored]
        agreeing = sum(row[at : at + 1] == [value] for row, value in stored)
        if agreeing and 2 * agreeing >= len(stored):
            return _KNOWN_VALUES + agreeing / len(stored)
        if any(value in row for row, value in stored) or (
            is_text and self._has_new_label(at, values)
        ):
            return 0.0
        # Values that other columns have too are this one's only if the stored records say so.
        if 2 * sum(value in cells[i] for i, value in values.items()) > len(values):
            return 0.0
        is_in_place = self._is_in_place(at, record, node)
        # Anywhere else, an element that holds other columns' values is only their container.
        holds_cells = any(c[2:] and c in v and c != v for i, v in values.items() for c in cells[i])
        if is_text and holds_cells and not is_in_place:
            return 0.0
        here = column_stats([row[at] for row in cells])
        fitting = sum(
            _is_of_its_kind(v, known) or _is_of_its_kind(v, here) for v in values.values()
        )
        if 2 * fitting <= len(values):
            # Words may stand in for a value, as 面议 does for a price. Another measure may not.
            is_words = not any(map(has_digit, values.values()))
            return float(is_in_place and is_words and known.filled >= ALWAYS_FILLED)
        found = column_stats(list(values.values()))
        alike = max(similarity(found, known), similarity(found, here))
        if known.filled < USUALLY_FILLED and not (is_in_place and alike >= _PLAUSIBLE):
            return 0.0
        return alike + _IN_PLACE * is_in_place

    def _has_new_label(self, at: int, values: dict[int, str]) -> bool:
        """A value under a label that the column never had is another field."""
        return not self._rule.columns[at].after and any(
            text == value and (LABEL.match(text) or LABEL.fullmatch(before))
            for record, value in values.items()
            for before, text in pairwise(["", *self._unread.get(record, ())])
        )

    def _is_in_place(self, at: int, record: int, node: LexborNode) -> bool:
        """Tell whether the other records have the column's element just where this one is."""
        _, records, cells = self._reading
        selector = in_page(self._rule.columns[at].selector, self._rule.records)
        wanted = position_in(records[record], node)
        filled = (each for each, row in zip(records, cells, strict=True) if row[at])
        return any(position_in(r, hit) == wanted for r in filled for hit in r.css(selector))


def _is_of_its_kind(value: str, known: ValueStats) -> bool:
    units = {_NUMBER.sub("", shape[1:]) for shape in known.shapes if shape[0] == "#"}
    if family(value) == "number" and len(units) <= _FEW_UNITS:
        return _NUMBER.sub("", value) in units
    return family(value) in known.families
