"""Learning a redesigned page afresh, under the column names that it had before."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import chain, islice
from typing import NamedTuple

from msgspec.structs import replace
from selectolax.lexbor import LexborNode

from gleanery.errors import StaleRuleError
from gleanery.messages import Message
from gleanery.pages.page import Page
from gleanery.pages.urls import is_url
from gleanery.rules.apply import apply
from gleanery.rules.cells import scatter
from gleanery.rules.learning.css import ClassKind, by_class, class_kind, escape
from gleanery.rules.learning.learn import offers
from gleanery.rules.learning.outline import classes_in
from gleanery.rules.learning.selectors import children
from gleanery.rules.paging.next_page import is_exact, next_request
from gleanery.rules.repair.baseline import SAMPLE, Baseline
from gleanery.rules.repair.cell_context import (
    CellContext,
    cell_contexts,
    heading_key,
    is_by_position,
)
from gleanery.rules.repair.column_mapping import ColumnMapping, Side
from gleanery.rules.repair.drift import detect_drift, swapped
from gleanery.rules.repair.renamed_classes import with_new_names
from gleanery.rules.repair.value_stats import USUALLY_FILLED, column_stats, family
from gleanery.rules.rule import Column, Row, Rule

_LISTS_TRIED = 3
_RECORDS_SEARCHED = 10
_ELEMENTS_TRIED = 150
_DEEPEST = 12
_MOST_TRIED = 600
_MOST_RECORDS = 0.5
_IN_A_NUMBER = re.compile(r"(?<=\d)(?=[.,]?\d)|(?<=\d[.,])(?=\d)")
_NOTHING = {"html": ":not(*)", "json": "/-"}


class Repair(NamedTuple):
    """A rule for the new layout, with the old rule's columns first and in their order."""

    rule: Rule
    notes: list[Message]


class _UnsureError(Exception):
    """One of the page's lists cannot be read under the old names."""


def repair(rule: Rule, baseline: Baseline, known_rows: Sequence[Row], page: Page) -> Repair:
    """Return a rule that reads the old columns from the page, or raise StaleRuleError.

    `known_rows` are stored rows in the order of the rule's columns. They need not be on the page.
    """
    doubts = []
    # While the old rule can go on, only a repair that loses nothing is better.
    partial = [(0.0, kept) for _, kept in _as_it_is(rule, baseline, page, [])]
    renamed = with_new_names(rule, baseline.footprints, page)
    # A site that renames its classes may have moved things too, which positions cannot show.
    if renamed != rule and not any(map(is_by_position, rule.columns)):
        partial += _as_it_is(renamed, baseline, page, [Message("repair.renamed_classes")])
    rule = renamed
    old = Side.of(rule.columns, [*known_rows], baseline.contexts)
    if len(known_rows) < 3:
        old = old._replace(stats=list(baseline.columns))
    # A gathered column is like no other. Its parts are looked for once the rest are settled.
    stats = zip(rule.columns, old.stats, strict=True)
    old = old._replace(stats=[column_stats([""]) if c.parts else known for c, known in stats])
    old_records = [replace(rule, columns=())] if apply(rule, page) else []
    for fresh in chain(islice(filter(None, offers(page)), _LISTS_TRIED), old_records):
        try:
            lost, repaired = _adopt(rule, old, baseline, fresh, page)
        except _UnsureError as doubt:
            doubts.append(doubt.args[0])
            continue
        if not lost:
            return repaired
        partial.append((lost, repaired))
    if partial:
        return min(partial, key=lambda attempt: attempt[0])[1]
    raise StaleRuleError("repair.failed", doubt=doubts[0] if doubts else Message("repair.no_list"))


def _as_it_is(
    rule: Rule, baseline: Baseline, page: Page, notes: list[Message]
) -> Iterator[tuple[float, Repair]]:
    """Offer a rule that lacks only optional columns: no reason to stop, or to take a worse one."""
    rows = apply(rule, page)
    empty = [at for at in range(len(rule.columns)) if not any(row[at] for row in rows)]
    if not detect_drift(rule, baseline, page, rows, missed=USUALLY_FILLED):
        yield _cells_lost(baseline, empty), Repair(rule, notes)


def _adopt(
    rule: Rule, old: Side, baseline: Baseline, fresh: Rule, page: Page
) -> tuple[float, Repair]:
    """Read one of the page's lists under the old names; also count what a record loses."""
    # The old columns are candidates too: many still work, and they keep a user's edits.
    kept = [
        replace(each, name="", heading="")
        for column in rule.columns
        for each in column.parts or (column,)
        if rule.kind == fresh.kind
    ]
    pool = [*fresh.columns, *kept]
    first = mapping = ColumnMapping(old, _read(fresh, pool, page))
    first.match()
    doubtful = [rule.columns[at] for at in first.doubtful() if not rule.columns[at].parts]
    if first.pairs and doubtful and rule.kind == fresh.kind == "html":
        pool += _spare_columns(doubtful, fresh, page)
        mapping = ColumnMapping(old, _read(fresh, pool, page))
        mapping.improve(first)
    missing = [at for at in mapping.missing() if not rule.columns[at].parts]
    _refuse_losses(rule, old, first, mapping)
    columns = [
        _with_new_parts(at, old, mapping, _read(fresh, pool, page))
        if column.parts and fresh.kind == "html"
        else replace(mapping.partner(at), name=column.name, drifts=column.drifts)
        if at in mapping.pairs
        else _absent_column(column, rule, fresh, page)
        for at, column in enumerate(rule.columns)
    ]
    # Only a heading that was not there before is new. Anything else, the user may have dropped.
    added = [
        column
        for column in (pool[at] for at in first.free() if at not in mapping.pairs.values())
        if column.heading and column.name not in rule.names and baseline.headings
        if heading_key(column.heading) not in baseline.headings
    ]
    repaired = replace(
        rule,
        records=fresh.records,
        kind=fresh.kind,
        siblings=fresh.siblings,
        confidence=fresh.confidence,
        columns=(*columns, *added),
        identity=rule.key_names if added else rule.identity,
        next=rule.next if _keeps_next(rule, fresh, page) else fresh.next,
    )
    rows = apply(repaired, page)[:SAMPLE]
    _refuse_misreadings(old, rows)
    if not mapping.known_pairs and (doubt := swapped(repaired, baseline, page, rows)):
        raise _UnsureError(doubt)
    return _cells_lost(baseline, missing), Repair(repaired, _notes(mapping, added))


def _with_new_parts(at: int, old: Side, mapping: ColumnMapping, new: Side) -> Column:
    """Find a gathered column's parts among the columns that are left. Any may be absent."""
    column, width = old.columns[at], len(old.columns)
    rows = [[*row[:at], "", *row[at + 1 :], *scatter(column, row[at])] for row in old.rows]
    contexts = [*old.contexts, *(CellContext() for _ in column.parts)]
    wider = ColumnMapping(Side.of([*old.columns, *column.parts], rows, contexts), new)
    wider.pairs = dict(mapping.pairs)
    wider.match()
    parts = tuple(
        replace(wider.partner(place), name=part.name, heading="")
        if place in wider.pairs
        else part
        if not is_by_position(part)
        else Column(part.name, _NOTHING["html"])
        for place, part in enumerate(column.parts, width)
    )
    return replace(column, parts=parts)


def _read(fresh: Rule, pool: list[Column], page: Page) -> Side:
    rule = replace(fresh, columns=tuple(pool))
    rows = apply(rule, page)[:SAMPLE]
    return Side.of(pool, rows, cell_contexts(rule, page, rows))


def _spare_columns(wanted: list[Column], fresh: Rule, page: Page) -> list[Column]:
    """Try each of the records' elements for the columns that learning did not offer.

    It leaves out a column that happens to be the same all down this page, and may cut a text
    at other places than last time.
    """
    selectors = Counter(
        selector
        for record in page.tree.css(fresh.records)[:_RECORDS_SEARCHED]
        for selector in _selectors_in(record, ":scope")
    )
    cuts = dict.fromkeys(
        replace(column, name="", heading="", selector="", drifts=False) for column in wanted
    )
    common = [selector for selector, _ in selectors.most_common(_ELEMENTS_TRIED)]
    tried = [replace(cut, selector=selector) for cut in cuts for selector in common][:_MOST_TRIED]
    rows = apply(replace(fresh, columns=(*tried, *fresh.columns)), page)
    learned = [row[len(tried) :] for row in rows]
    readings: dict[tuple[str, ...], Column] = {}
    for column, cells in zip(tried, zip(*rows, strict=True), strict=False):
        if 2 * sum(map(_is_piece_of_a_number, cells, learned)) > sum(map(bool, cells)):
            continue
        # Of the elements that hold one value, the innermost has the markup to compare.
        if any(cells) and column.selector.startswith(readings.setdefault(cells, column).selector):
            readings[cells] = column
    return list(readings.values())


def _is_piece_of_a_number(text: str, cells: Row) -> bool:
    """Tell whether a text is in a record's cells only as the cents of "$24.99" are."""
    cuts = [
        any(_IN_A_NUMBER.match(cell, edge) for edge in found.span())
        for cell in cells
        if text and text in cell and not is_url(cell)
        for found in re.finditer(re.escape(text), cell)
    ]
    return bool(cuts) and all(cuts)


def _selectors_in(parent: LexborNode, path: str, depth: int = 0) -> Iterator[str]:
    """Yield a selector for each element: by a class that no sibling has, or else by position."""
    nodes = children(parent)[:_ELEMENTS_TRIED] if depth < _DEEPEST else []
    classes = [classes_in(node.attrs.get("class")) for node in nodes]
    uses = Counter(chain.from_iterable(classes))
    for place, (node, names) in enumerate(zip(nodes, classes, strict=True), 1):
        own = (
            by_class(name)
            for name in names
            if uses[name] == 1 and class_kind(name) < ClassKind.TRANSIENT
        )
        selector = f"{path} > {escape(node.tag or '')}{next(own, f':nth-child({place})')}"
        yield selector
        yield from _selectors_in(node, selector, depth + 1)


def _refuse_misreadings(old: Side, rows: list[Row]) -> None:
    """In a record of unusual build, a new selector may land on its neighbour's value."""
    for row in rows:
        for at, other in _repeats(row[: len(old.columns)]):
            own, theirs = old.stats[at].families, old.stats[other].families
            if own and family(row[at]) in theirs.keys() - own.keys():
                raise _UnsureError(Message("repair.unreliable", name=old.columns[at].name))


def _repeats(row: Row) -> list[tuple[int, int]]:
    places = range(len(row))
    return [(a, b) for a in places if row[a] for b in places if a != b and row[a] == row[b]]


def _keeps_next(rule: Rule, fresh: Rule, page: Page) -> bool:
    """A selector that the user chose stays for as long as it leads somewhere."""
    return rule.kind == fresh.kind and is_exact(rule.next) and bool(next_request(page, rule))


def _notes(mapping: ColumnMapping, added: list[Column]) -> list[Message]:
    known = len(mapping.known_pairs)
    notes = [Message("repair.by_records", count=known) if known else Message("repair.by_values")]
    return notes + [Message("repair.more_columns", names=[c.name for c in added])] * bool(added)


def _cells_lost(baseline: Baseline, missing: list[int]) -> float:
    return sum(baseline.columns[at].filled for at in missing)


def _absent_column(column: Column, rule: Rule, fresh: Rule, page: Page) -> Column:
    """A column that this page lacks keeps its selector for later pages, unless it could misread."""
    is_safe = rule.kind == fresh.kind and not is_by_position(column)
    if is_safe and not apply(replace(fresh, columns=(column,)), page):
        return column
    return Column(column.name, _NOTHING[fresh.kind], drifts=column.drifts)


def _refuse_losses(rule: Rule, old: Side, first: ColumnMapping, mapping: ColumnMapping) -> None:
    """Refuse if the missing columns that most records had leave any doubt."""
    usual = [at for at, known in enumerate(old.stats) if known.filled >= _MOST_RECORDS]
    lost = [at for at in mapping.missing() if at in usual]
    for at in lost:
        name = rule.names[at]
        if first.rivals(at) or mapping.is_contested(at):
            raise _UnsureError(Message("repair.uncertain", name=name))
        if name in rule.key_names:
            raise _UnsureError(Message("repair.identity_gone", name=name))
    # A title and a link alone are also what every menu has.
    is_vague = bool(lost) and not mapping.known_pairs and len(usual) - len(lost) < 4
    if is_vague or len(lost) * 3 > len(usual) or not mapping.pairs:
        raise _UnsureError(Message("repair.too_few"))
