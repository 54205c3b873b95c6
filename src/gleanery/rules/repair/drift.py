"""Detecting drift: a rule that no longer reads what it was learned to read.

This runs on every page, so it samples a few rows first, and studies only the suspect columns. Later
pages differ from the first in many harmless ways, so each alarm needs a sign that the data has
moved, not only that it has changed.
"""

from __future__ import annotations

from functools import cached_property
from typing import TypeVar

from msgspec.structs import replace

from gleanery.messages import Message
from gleanery.pages.page import Page
from gleanery.rules.learning.labels import INNER_LABEL
from gleanery.rules.repair.baseline import Baseline, is_smaller, nested_cells, row_hash
from gleanery.rules.repair.cell_context import heading_keys, is_by_position
from gleanery.rules.repair.unread import Unread, count_unread, would_fill
from gleanery.rules.repair.value_stats import (
    OFTEN_FILLED,
    USUALLY_FILLED,
    ValueStats,
    column_stats,
    is_same_family,
    shape,
    similarity,
)
from gleanery.rules.rule import Row, Rule

_T = TypeVar("_T")
_STUDIED = 12
_FEW_ROWS = 3
# Similarities of values, set by reading the outcomes of `benchmarks.redesigns`. Any two texts of
# one length reach _ANY_TEXT, so that much cannot outweigh a class or a heading.
_UNLIKE, _PLAUSIBLE, _ANY_TEXT, _ALIKE, _SAME_LINKS = 0.2, 0.45, 0.55, 0.65, 0.7
_CLEAR_LEAD, _ALSO_CHANGED = 0.2, 0.1
_RARE, _MOST_ROWS = 0.5, 0.7


def detect_drift(
    rule: Rule, baseline: Baseline, page: Page, rows: list[Row], missed: float = OFTEN_FILLED
) -> Message | None:
    """Return why the rows cannot be trusted, or None when they look as they should.

    An empty column is missed only if at least the share `missed` of the records had it.
    """
    if not rows:
        return Message("repair.no_records")
    if len(baseline.columns) != len(rule.columns):
        return None
    check = _Check(rule, baseline, page, rows)
    return (
        check.moved_heading()
        or _reordered(rule, baseline, rows)
        or check.lost(missed)
        or check.swapped()
        or check.replaced()
        or _absorbed(rule, baseline, rows)
        or _order_reversed(rule, baseline, rows)
        or _new_label(rule, baseline, rows)
    )


def swapped(rule: Rule, baseline: Baseline, page: Page, rows: list[Row]) -> Message | None:
    """Return which column holds another's values, judging by the values alone."""
    if not rows:
        return None
    swap = _Check(rule, baseline, page, rows).swapped() or _order_reversed(rule, baseline, rows)
    # That one column held another in a few records is no reason for it to do so in all.
    usual = baseline.nested - baseline.rarely_nested
    return swap or _absorbed(rule, replace(baseline, nested=usual), rows)


class _Check:
    """One page's rows beside the baseline. What is costly is looked up only on suspicion."""

    def __init__(self, rule: Rule, baseline: Baseline, page: Page, rows: list[Row]) -> None:
        self._rule, self._baseline, self._page, self._rows = rule, baseline, page, rows
        self._cells = [list(filter(None, cells)) for cells in zip(*rows, strict=True)]
        known = baseline.columns
        self._suspect = {at: self._stats(at) for at in range(len(known)) if self._is_suspect(at)}
        self._changed = {
            at for at, now in self._suspect.items() if not is_same_family(now, known[at])
        }

    def moved_heading(self) -> Message | None:
        known = self._baseline.headings
        if not known or not any(c.heading or is_by_position(c) for c in self._rule.columns):
            return None
        if (now := self._headings)[: len(known)] == known:
            return None
        for at, heading in enumerate(known):
            if heading and heading in now and now[at : at + 1] != (heading,):
                return Message("repair.heading_moved", heading=heading)
        return None

    def lost(self, missed: float) -> Message | None:
        """An empty column may be a badge that only new records have, so look for where it went."""
        known, names = self._baseline.columns, self._rule.names
        empty = [at for at, cells in enumerate(self._cells) if not cells]
        for at in (at for at in empty if known[at].filled >= missed):
            is_key = known[at].filled >= USUALLY_FILLED and self._rule.identity == (names[at],)
            if is_key or self._is_another_list(empty) or self._is_elsewhere(at):
                return Message("repair.column_empty", name=names[at])
        return None

    def swapped(self) -> Message | None:
        """When values really move, the column that they left looks wrong as well."""
        names = self._rule.names
        for at, other in self._true_columns.items():
            is_left = (
                other in self._true_columns or other in self._changed or self._is_emptied(other, at)
            )
            if is_left or self._repeats(at, other):
                return Message("repair.column_swapped", name=names[at], other=names[other])
        return None

    def replaced(self) -> Message | None:
        """Older dates and prices are often written another way, which alone is no alarm."""
        known, columns = self._baseline.columns, self._rule.columns
        fits = {at: similarity(now, known[at]) for at, now in self._suspect.items()}
        # A page of prices may all read "面议"; several different unlike values are no stand-in.
        varied = [
            at for at in fits if min(len(self._suspect[at].values), len(known[at].values)) >= 3
        ]
        strange = [at for at in varied if at in self._changed and fits[at] < _UNLIKE]
        texts = (at for at in varied if "link" not in known[at].families)
        placed = (at for at in texts if is_by_position(columns[at]))
        slipped = [
            at for at in placed if fits[at] < _ANY_TEXT and known[at].filled >= USUALLY_FILLED
        ]
        for at in (*strange, *self._true_columns, *slipped):
            if self._has_gone(at) or (at in strange and self._is_another_list(strange)):
                return Message("repair.other_kind", name=columns[at].name)
        return None

    @cached_property
    def _true_columns(self) -> dict[int, int]:
        return {at: other for at in self._suspect if (other := self._true_column(at)) is not None}

    @cached_property
    def _headings(self) -> tuple[str, ...]:
        return heading_keys(self._rule, self._page, self._rows)

    @cached_property
    def _unread(self) -> Unread:
        return count_unread(self._rule, self._page, self._rows, self._baseline.unread)

    def _stats(self, at: int) -> ValueStats:
        cells = self._cells[at]
        return column_stats(cells[:: len(cells) // _STUDIED + 1])

    def _is_suspect(self, at: int) -> bool:
        if self._rule.columns[at].parts:
            return False  # Its cells have nothing in common.
        column, cells, usual = self._baseline.columns[at], _few(self._cells[at]), 0
        for cell in cells:
            if self._baseline.owners.get(cell, at) != at:
                return True
            if usual < 2 and (cell in column.values or shape(cell) in column.shapes):
                usual += 1
        return usual < min(2, len(cells)) and bool(column.values)

    def _true_column(self, at: int) -> int | None:
        """Return the other column that a column's values clearly belong to, if there is one."""
        known, columns = self._baseline.columns, self._rule.columns
        values, changed = self._suspect[at], self._changed
        fits = [similarity(values, column) for column in known]
        best = max(
            range(len(fits)), key=lambda other: fits[other] + _ALSO_CHANGED * (other in changed)
        )
        # A few values say little, unless they are not even of the column's kind.
        is_rare = known[at].filled < _RARE and len(self._cells[at]) < len(self._rows)
        is_few = len(self._rows) < _FEW_ROWS or (is_rare and "link" not in values.families)
        if (is_few and at not in changed) or columns[at].selector == columns[best].selector:
            return None
        is_named = at not in changed and self._is_named(at)
        # Row numbers, counts and countdowns all pass through each other's values.
        if is_named and all(value.isdecimal() for value in values.values):
            return None
        least = _ALIKE if is_named else _PLAUSIBLE
        return best if fits[best] >= max(least, fits[at] + _CLEAR_LEAD) else None

    def _is_named(self, at: int) -> bool:
        if self._baseline.headings and self._rule.columns[at].heading:
            return self._headings == self._baseline.headings
        return not is_by_position(self._rule.columns[at])

    def _is_emptied(self, other: int, at: int) -> bool:
        """Tell whether a usual column is empty while another has the very look of its values."""
        column = self._baseline.columns[other]
        is_empty = not self._cells[other] and column.filled >= USUALLY_FILLED
        return is_empty and similarity(self._stats(at), column) >= _ALIKE

    def _repeats(self, at: int, other: int) -> bool:
        """Tell whether a selector has slipped onto the element that another column reads."""
        same = [row[at] == row[other] for row in self._rows if row[at]]
        return sum(same) > max(1, _MOST_ROWS * len(same)) and is_by_position(self._rule.columns[at])

    def _has_gone(self, at: int) -> bool:
        if self._baseline.headings and self._headings and self._rule.columns[at].heading:
            return not self._is_named(at)
        return self._rule.kind == "html" and self._is_elsewhere(at)

    def _is_elsewhere(self, at: int) -> bool:
        column, before = self._baseline.columns[at], self._baseline.unread
        if before is None:
            return len(self._rows) >= 5 and column.filled == 1 and len(column.values) >= 5
        return len(self._rows) >= _FEW_ROWS and would_fill(column, before, self._unread)

    def _is_another_list(self, wrong: list[int]) -> bool:
        """Tell whether half the usual columns are wrong, with no sign that this is the list."""
        known = self._baseline.columns
        usual = {at for at, column in enumerate(known) if column.filled >= USUALLY_FILLED}
        if not usual or len(usual.intersection(wrong)) * 2 < len(usual):
            return False
        if self._baseline.headings and self._headings == self._baseline.headings:
            return False
        links = (at for at in usual if "link" in known[at].families)
        return not any(similarity(self._stats(at), known[at]) >= _SAME_LINKS for at in links)


def _few(items: list[_T]) -> list[_T]:
    return items if len(items) <= 3 else [items[-1], items[len(items) // 2], items[0]]


def _absorbed(rule: Rule, baseline: Baseline, rows: list[Row]) -> Message | None:
    """A new wrapper can catch a loose selector, which then reads the whole record."""
    for outer, inner in nested_cells(rows[0]) if len(rows) >= 4 else ():
        if (outer, inner) not in baseline.nested and all(row[inner] in row[outer] for row in rows):
            return Message("repair.absorbed", name=rule.names[outer], other=rule.names[inner])
    return None


def _order_reversed(rule: Rule, baseline: Baseline, rows: list[Row]) -> Message | None:
    """Counts such as replies and views look alike, but one of them is always the larger."""
    for small, large in baseline.smaller:
        # Row numbers outgrow their neighbours too, but then no column has shrunk.
        was_small, was_large = baseline.columns[small].length, baseline.columns[large].length
        digits = sum(len(row[large]) for row in rows) / len(rows)
        if digits < (was_small + was_large) / 2 < was_large and is_smaller(rows, large, small):
            return Message("repair.column_swapped", name=rule.names[small], other=rule.names[large])
    return None


def _new_label(rule: Rule, baseline: Baseline, rows: list[Row]) -> Message | None:
    """A value that is cut at the labels known to follow it runs on through any other label."""
    for at, column in enumerate(rule.columns):
        if column.before and baseline.columns[at].tokens.isdisjoint(":："):
            labels = [found[1] for row in rows if (found := INNER_LABEL.search(row[at]))]
            if labels and labels.count(labels[0]) >= min(2, len(rows)):
                return Message("repair.absorbed", name=column.name, other=labels[0])
    return None


def _reordered(rule: Rule, baseline: Baseline, rows: list[Row]) -> Message | None:
    """Columns of one kind, such as origin and destination, show a swap only in a known row."""

    def verdicts(some: list[Row]) -> list[bool]:
        layouts = (row_hash(rule, row) for row in some)
        return [
            baseline.row_hashes[key] != order
            for key, order in layouts
            if key in baseline.row_hashes
        ]

    if any(verdicts(_few(rows)[:2])):
        moved = verdicts(rows)
        # One such row may be a return trip.
        if sum(moved) > max(1, len(moved) // 2):
            return Message("repair.reordered")
    return None
