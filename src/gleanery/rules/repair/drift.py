"""Noticing that a rule no longer reads what it was learned to read.

This runs on every page, so it first glances at a few rows, and studies only the columns that look
odd. Later pages differ from the first in many harmless ways; each alarm therefore asks for a sign
that the data has moved, not merely that it has changed.
"""

from __future__ import annotations

from functools import cached_property
from typing import TypeVar

from msgspec import Struct
from xxhash import xxh32_intdigest

from gleanery.pages.page import Page
from gleanery.rules.repair.cell_context import Setting, headings, is_by_position, settings
from gleanery.rules.repair.renamed_classes import Footprint, footprints
from gleanery.rules.repair.unread import Unread, unread, would_fill
from gleanery.rules.repair.value_stats import (
    ValueStats,
    family,
    is_of_its_kind,
    likeness,
    profile,
    shape,
)
from gleanery.rules.rule import Row, Rule

_T = TypeVar("_T")
_SAMPLE = 200
_STUDIED = 12
OFTEN_FILLED, USUALLY_FILLED = 0.3, 0.7


class Baseline(Struct, frozen=True):
    """What a rule's columns looked like while it was known to be right."""

    columns: tuple[ValueStats, ...]
    owners: dict[str, int]
    """For values that tell a column from all the others, the column that they belong to."""
    layouts: dict[int, int]
    """For each row, a hash of its cells in any order, and one of them in their order."""
    nested: frozenset[tuple[int, int]]
    """The columns of which the first has been seen to contain the second."""
    headings: tuple[str, ...] = ()
    settings: tuple[Setting, ...] = ()
    footprints: dict[str, Footprint] = {}
    unread: Unread | None = None


def sketch(rule: Rule, rows: list[Row], page: Page | None = None) -> Baseline:
    """Describe the rows that a rule read. Their page, if given, adds its column headings."""
    sample = rows[:_SAMPLE]
    columns = tuple(profile([row[at] for row in sample]) for at in range(len(rule.columns)))
    owners = {
        value: at
        for at, column in enumerate(columns)
        if not any(column.values & other.values for other in columns if other is not column)
        for value in column.values
        if family(value) == "text"
    }
    layouts = dict(_layout(rule, row) for row in sample)
    nested = frozenset(pair for row in sample for pair in _nested(row))
    if page is None or rule.kind == "json" or not rows:
        return Baseline(columns, owners, layouts, nested)
    return Baseline(
        columns,
        owners,
        layouts,
        nested,
        headings(rule, page, rows),
        settings(rule, page, rows),
        footprints(rule, page),
        None if rule.siblings else unread(rule, page, rows),
    )


def misfit(
    rule: Rule, sketch: Baseline, page: Page, rows: list[Row], missed: float = OFTEN_FILLED
) -> str | None:
    """Return why the rows cannot be trusted, or None when they look as they should.

    An empty column is missed only if at least the share `missed` of the records had it.
    """
    if not rows:
        return "the rule finds no records"
    if len(sketch.columns) != len(rule.columns):
        return None
    check = _Check(rule, sketch, page, rows)
    return (
        check.moved_heading()
        or _reordered(rule, sketch, rows)
        or check.lost(missed)
        or check.swapped()
        or check.replaced()
        or _swallowed(rule, sketch, rows)
    )


def swapped(rule: Rule, sketch: Baseline, page: Page, rows: list[Row]) -> str | None:
    """Return which column holds another's values, judging by their looks alone."""
    return _Check(rule, sketch, page, rows).swapped() if rows else None


class _Check:
    """One page's rows beside the sketch. What is costly is looked up only on suspicion."""

    def __init__(self, rule: Rule, sketch: Baseline, page: Page, rows: list[Row]) -> None:
        self._rule, self._sketch, self._page, self._rows = rule, sketch, page, rows
        self._cells = [list(filter(None, cells)) for cells in zip(*rows, strict=True)]
        known = sketch.columns
        self._odd = {at: self._profile(at) for at in range(len(known)) if self._looks_odd(at)}
        self._changed = {at for at, now in self._odd.items() if not is_of_its_kind(now, known[at])}

    def moved_heading(self) -> str | None:
        known = self._sketch.headings
        if not known or not any(c.heading or is_by_position(c) for c in self._rule.columns):
            return None
        if (now := self._headings)[: len(known)] == known:
            return None
        for at, heading in enumerate(known):
            if heading and heading in now and now[at : at + 1] != (heading,):
                return f"the heading {heading!r} has moved"
        return None

    def lost(self, missed: float) -> str | None:
        """An empty column may be a badge that only new records wear, so look for where it went."""
        known, names = self._sketch.columns, self._rule.names
        empty = [at for at, cells in enumerate(self._cells) if not cells]
        for at in (at for at in empty if known[at].filled >= missed):
            is_key = known[at].filled >= USUALLY_FILLED and self._rule.identity == (names[at],)
            if is_key or self._is_another_list(empty) or self._is_elsewhere(at):
                return f"the column {names[at]!r} is empty"
        return None

    def swapped(self) -> str | None:
        """When values really move, the column that they left looks wrong as well."""
        names = self._rule.names
        for at, home in self._homes.items():
            is_left = home in self._homes or home in self._changed or self._is_emptied(home, at)
            if is_left or self._repeats(at, home):
                return f"the column {names[at]!r} holds what {names[home]!r} used to"
        return None

    def replaced(self) -> str | None:
        """Older dates and prices are often written another way, which alone is no alarm."""
        known, columns = self._sketch.columns, self._rule.columns
        fits = {at: likeness(now, known[at]) for at, now in self._odd.items()}
        # A page of prices may all read "面议"; several different strangers are no such stand-in.
        varied = [at for at in fits if min(len(self._odd[at].values), len(known[at].values)) >= 3]
        strange = [at for at in varied if at in self._changed and fits[at] < 0.2]
        texts = (at for at in varied if "link" not in known[at].families)
        placed = (at for at in texts if is_by_position(columns[at]))
        slipped = [at for at in placed if fits[at] < 0.55 and known[at].filled >= USUALLY_FILLED]
        for at in (*strange, *self._homes, *slipped):
            if self._has_gone(at) or (at in strange and self._is_another_list(strange)):
                return f"the column {columns[at].name!r} holds another kind of value"
        return None

    @cached_property
    def _homes(self) -> dict[int, int]:
        return {at: home for at in self._odd if (home := self._home(at)) is not None}

    @cached_property
    def _headings(self) -> tuple[str, ...]:
        return headings(self._rule, self._page, self._rows)

    @cached_property
    def _unread(self) -> Unread:
        return unread(self._rule, self._page, self._rows, self._sketch.unread)

    def _profile(self, at: int) -> ValueStats:
        cells = self._cells[at]
        return profile(cells[:: len(cells) // _STUDIED + 1])

    def _looks_odd(self, at: int) -> bool:
        column, cells, usual = self._sketch.columns[at], _glance(self._cells[at]), 0
        for cell in cells:
            if self._sketch.owners.get(cell, at) != at:
                return True
            if usual < 2 and (cell in column.values or shape(cell) in column.shapes):
                usual += 1
        return usual < min(2, len(cells)) and bool(column.values)

    def _home(self, at: int) -> int | None:
        """Return the other column that a column's values clearly belong to, if there is one."""
        known, columns = self._sketch.columns, self._rule.columns
        values, changed = self._odd[at], self._changed
        fits = [likeness(values, column) for column in known]
        best = max(range(len(fits)), key=lambda other: fits[other] + 0.1 * (other in changed))
        # A few values say little, unless they are not even of the column's kind.
        is_rare = known[at].filled < 0.5 and len(self._cells[at]) < len(self._rows)
        is_few = len(self._rows) < 3 or (is_rare and "link" not in values.families)
        if (is_few and at not in changed) or columns[at].selector == columns[best].selector:
            return None
        # Any two texts of one length fit by 0.55, which cannot outweigh a class or a heading.
        least = 0.65 if at not in changed and self._is_named(at) else 0.45
        return best if fits[best] >= max(least, fits[at] + 0.2) else None

    def _is_named(self, at: int) -> bool:
        if self._sketch.headings and self._rule.columns[at].heading:
            return self._headings == self._sketch.headings
        return not is_by_position(self._rule.columns[at])

    def _is_emptied(self, home: int, at: int) -> bool:
        """Tell whether a usual column is empty while another has the very look of its values."""
        column = self._sketch.columns[home]
        is_empty = not self._cells[home] and column.filled >= USUALLY_FILLED
        return is_empty and likeness(self._profile(at), column) >= 0.65

    def _repeats(self, at: int, home: int) -> bool:
        """Tell whether a selector has slipped onto the element that another column reads."""
        same = [row[at] == row[home] for row in self._rows if row[at]]
        return sum(same) > max(1, 0.7 * len(same)) and is_by_position(self._rule.columns[at])

    def _has_gone(self, at: int) -> bool:
        if self._sketch.headings and self._headings and self._rule.columns[at].heading:
            return not self._is_named(at)
        return self._rule.kind == "html" and self._is_elsewhere(at)

    def _is_elsewhere(self, at: int) -> bool:
        column, before = self._sketch.columns[at], self._sketch.unread
        if before is None:
            return len(self._rows) >= 5 and column.filled == 1 and len(column.values) >= 5
        return len(self._rows) >= 3 and would_fill(column, before, self._unread)

    def _is_another_list(self, wrong: list[int]) -> bool:
        """Tell whether half the usual columns are wrong, with no sign that this is the list."""
        known = self._sketch.columns
        usual = {at for at, column in enumerate(known) if column.filled >= USUALLY_FILLED}
        if not usual or len(usual.intersection(wrong)) * 2 < len(usual):
            return False
        if self._sketch.headings and self._headings == self._sketch.headings:
            return False
        links = (at for at in usual if "link" in known[at].families)
        return not any(likeness(self._profile(at), known[at]) >= 0.7 for at in links)


def _glance(items: list[_T]) -> list[_T]:
    return items if len(items) <= 3 else [items[-1], items[len(items) // 2], items[0]]


def _nested(row: Row) -> list[tuple[int, int]]:
    """Return each text of the row, paired with each other one that is a part of it."""
    texts = [(at, cell) for at, cell in enumerate(row) if len(cell) > 8 and cell[:4] != "http"]
    return [(a, b) for a, whole in texts for b, part in texts if part in whole and part != whole]


def _swallowed(rule: Rule, sketch: Baseline, rows: list[Row]) -> str | None:
    """A new wrapper can catch a loose selector, which then reads the whole record."""
    for outer, inner in _nested(rows[0]) if len(rows) >= 4 else ():
        if (outer, inner) not in sketch.nested and all(row[inner] in row[outer] for row in rows):
            return f"the column {rule.names[outer]!r} has taken in {rule.names[inner]!r}"
    return None


def _layout(rule: Rule, row: Row) -> tuple[int, int]:
    cells = [cell for cell, column in zip(row, rule.columns, strict=True) if not column.drifts]
    in_order = xxh32_intdigest("\0".join(cells).encode())
    return xxh32_intdigest("\0".join(sorted(cells)).encode()), in_order


def _reordered(rule: Rule, sketch: Baseline, rows: list[Row]) -> str | None:
    """Columns of one kind, such as origin and destination, show a swap only in a known row."""

    def verdicts(some: list[Row]) -> list[bool]:
        layouts = (_layout(rule, row) for row in some)
        return [sketch.layouts[key] != order for key, order in layouts if key in sketch.layouts]

    if any(verdicts(_glance(rows)[:2])):
        moved = verdicts(rows)
        # One such row may be a return trip.
        if sum(moved) > max(1, len(moved) // 2):
            return "known records have their values in other columns"
    return None
