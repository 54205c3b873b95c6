"""What a rule read while it was known to be right. Every later page is compared with this."""

from __future__ import annotations

from collections import Counter
from itertools import islice, permutations

from msgspec import Struct, field
from msgspec.structs import replace
from xxhash import xxh32_intdigest

from gleanery.pages.page import Page
from gleanery.pages.urls import is_url, site_of
from gleanery.rules.apply import PageRows
from gleanery.rules.learning.paths import step_of
from gleanery.rules.learning.selectors import upwards
from gleanery.rules.repair.cell_context import (
    CellContext,
    cell_contexts,
    heading_keys,
    is_by_position,
)
from gleanery.rules.repair.coverage import Coverage, find_gaps
from gleanery.rules.repair.labels import has_header, read_labels, stated_unit
from gleanery.rules.repair.renamed_classes import Footprint, footprints
from gleanery.rules.repair.unread import Unread, count_unread
from gleanery.rules.repair.value_stats import ValueStats, column_stats, family
from gleanery.rules.rule import Row, Rule

SAMPLE = 200
"""Rows of a page that are studied."""
_LEAST_COMPARED, _MOST_COMPARED = 4, 8
"""The rows that it takes to see an order between columns, and the columns looked at."""
_LEAST_NESTED = 8
"""A shorter text is part of another by chance."""


class Baseline(Struct, frozen=True):
    """It is stored as JSON, so a field keeps its stored name and a new one has a default."""

    columns: tuple[ValueStats, ...]
    owners: dict[str, int]
    """For each value that only one column had, that column."""
    row_hashes: dict[int, int] = field(name="layouts")
    """For each row, from a hash of its cells in any order to a hash of them in their order."""
    nested: frozenset[tuple[int, int]]
    """The pairs of columns of which the first has been seen to contain the second."""
    headings: tuple[str, ...] = ()
    contexts: tuple[CellContext, ...] = field(default=(), name="settings")
    footprints: dict[str, Footprint] = {}
    unread: Unread | None = None
    labels: tuple[str, ...] = ()
    """What the page called each column."""
    header: tuple[str, ...] = ()
    """The text of each row of headings."""
    unit: str = ""
    """The unit that a caption gave to the amounts."""
    coverage: Coverage | None = None
    rarely_nested: frozenset[tuple[int, int]] = frozenset()
    size: int = 0
    """How many records the page had."""
    smaller: frozenset[tuple[int, int]] = frozenset()
    """Pairs of unnamed columns of plain numbers, of which the first was always the smaller."""
    site: str = ""
    container: str = ""
    """The path from the body to the records, which the pages of one template share."""


def take_baseline(rule: Rule, page: Page, reading: PageRows) -> Baseline:
    """Describe what a rule read from a page. The reading must have rows."""
    rows = reading.rows[:SAMPLE]
    columns = tuple(column_stats([row[at] for row in rows]) for at in range(len(rule.columns)))
    owners = {
        value: at
        for at, column in enumerate(columns)
        if not any(column.values & other.values for other in columns if other is not column)
        for value in column.values
        if family(value) == "text"
    }
    nested = Counter(pair for row in rows for pair in nested_cells(row))
    labels, header = read_labels(rule, reading)
    baseline = Baseline(
        columns,
        owners,
        dict(row_hash(rule, row) for row in rows),
        frozenset(nested),
        rarely_nested=frozenset(pair for pair in nested if 2 * nested[pair] < len(rows)),
        labels=tuple(label for _, label in labels),
        header=header,
        unit=stated_unit(reading),
        coverage=_coverage(rule, columns, page, reading),
        size=len(reading.rows),
        smaller=_always_smaller(rule, rows),
        site=site_of_page(page),
        container=container_of(reading),
    )
    if rule.kind == "json":
        return baseline
    return replace(
        baseline,
        headings=heading_keys(rule, page, rows),
        contexts=cell_contexts(rule, page, rows),
        footprints=footprints(rule, page),
        unread=None if rule.siblings else count_unread(rule, page, rows),
    )


def _coverage(
    rule: Rule, columns: tuple[ValueStats, ...], page: Page, reading: PageRows
) -> Coverage:
    """Once the first gaps have shown the template's constants, a long page is checked quickly."""
    first = Coverage.of([*islice(find_gaps(rule, columns, Coverage(), page, reading), 10 * SAMPLE)])
    return first | Coverage.of([*find_gaps(rule, columns, first, page, reading)])


def _always_smaller(rule: Rule, rows: list[Row]) -> frozenset[tuple[int, int]]:
    unnamed = [
        at
        for at, column in enumerate(rule.columns)
        if is_by_position(column) and not column.heading
    ]
    numbers = [at for at in unnamed if any(row[at].isdecimal() for row in rows)][:_MOST_COMPARED]
    return frozenset((a, b) for a, b in permutations(numbers, 2) if is_smaller(rows, a, b))


def is_smaller(rows: list[Row], one: int, other: int) -> bool:
    """Tell whether a column of whole numbers is smaller than another wherever both have one."""
    cells = ((row[one].replace(",", ""), row[other].replace(",", "")) for row in rows)
    less = [(len(a), a) < (len(b), b) for a, b in cells if a.isdecimal() and b.isdecimal()]
    return len(less) >= _LEAST_COMPARED and all(less)


def has_its_headings(baseline: Baseline, reading: PageRows) -> bool:
    """Tell quickly whether the headings over the records, and any caption's unit, are unchanged."""
    is_same_unit = not baseline.unit or stated_unit(reading) in ("", baseline.unit)
    return is_same_unit and has_header(baseline.header, reading)


def site_of_page(page: Page) -> str:
    return site_of(page.url) if is_url(page.url) else ""


def container_of(reading: PageRows) -> str:
    around = [*upwards(reading.records[0].parent)][:-1] if reading.records else []
    return " > ".join(map(step_of, reversed(around)))


def nested_cells(row: Row) -> list[tuple[int, int]]:
    """Pair each text of a row with each other one that is a part of it."""
    texts = [(at, c) for at, c in enumerate(row) if len(c) > _LEAST_NESTED and c[:4] != "http"]
    return [(a, b) for a, whole in texts for b, part in texts if part in whole and part != whole]


def row_hash(rule: Rule, row: Row) -> tuple[int, int]:
    cells = [cell for cell, column in zip(row, rule.columns, strict=True) if not column.drifts]
    in_order = xxh32_intdigest("\0".join(cells).encode())
    return xxh32_intdigest("\0".join(sorted(cells)).encode()), in_order
