"""Learning a redesigned page afresh, under the column names that it had before."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from itertools import chain, count, islice

from msgspec import Struct
from msgspec.structs import replace
from selectolax.lexbor import LexborNode

from gleanery.errors import StaleRuleError
from gleanery.pages.page import Page
from gleanery.rules.apply import apply
from gleanery.rules.learning.css import ClassKind, by_class, class_kind, escape
from gleanery.rules.learning.learn import offers
from gleanery.rules.learning.outline import classes_in
from gleanery.rules.learning.selectors import children
from gleanery.rules.paging.next_page import is_exact, next_request
from gleanery.rules.repair.cell_context import heading_key, is_by_position, settings
from gleanery.rules.repair.column_mapping import ColumnMapping, Side, overlap
from gleanery.rules.repair.drift import USUALLY_FILLED, Baseline, misfit, swapped
from gleanery.rules.repair.renamed_classes import with_new_names
from gleanery.rules.repair.value_stats import family
from gleanery.rules.rule import Column, Row, Rule

_LISTS_TRIED = 3
_SAMPLE = 200
_RECORDS_SEARCHED = 10
_ELEMENTS_TRIED = 150
_DEEPEST = 12
_MOST_TRIED = 600
_NOTHING = {"html": ":not(*)", "json": "/-"}


class Repair(Struct, frozen=True):
    """A rule for the new layout, with the old rule's columns first and in their order."""

    rule: Rule
    note: str
    """What was done, for the user."""


class _UnsureError(Exception):
    """One of the page's lists cannot be read under the old names."""


def repair(rule: Rule, sketch: Baseline, known_rows: list[Row], page: Page) -> Repair:
    """Return a rule that reads the old columns from the page, or raise StaleRuleError.

    `known_rows` are stored rows in the order of the rule's columns. They need not be on the page.
    """
    doubts = []
    # While the old rule can go on, only a repair that loses nothing is better.
    partial = [(0.0, kept) for _, kept in _as_it_is(rule, sketch, page, "")]
    renamed = with_new_names(rule, sketch.footprints, page)
    # A site that renames its classes may have moved things too, which positions cannot show.
    if renamed != rule and not any(map(is_by_position, rule.columns)):
        partial += _as_it_is(renamed, sketch, page, "The rule follows its renamed classes.")
    rule = renamed
    old = Side.of(rule.columns, known_rows, sketch.settings)
    if len(known_rows) < 3:
        old = old._replace(profiles=list(sketch.columns))
    old_records = [replace(rule, columns=())] if apply(rule, page) else []
    for fresh in chain(islice(filter(None, offers(page)), _LISTS_TRIED), old_records):
        try:
            lost, repaired = _adopt(rule, old, sketch, fresh, page)
        except _UnsureError as doubt:
            doubts.append(str(doubt))
            continue
        if not lost:
            return repaired
        partial.append((lost, repaired))
    if partial:
        return min(partial, key=lambda attempt: attempt[0])[1]
    raise StaleRuleError(
        f"The layout of {page.url or 'the page'} has changed, and "
        f"{doubts[0] if doubts else 'it has no list now'}. To go on, save a new rule with "
        "`gleanery extract --save-rule`, give its columns their old names, and crawl with --rule."
    )


def extend(rule: Rule, page: Page) -> Repair | None:
    """Add the columns that a later page has, but that were absent or constant on the first.

    This learns the page, so it is for a few pages of a list, and only for a rule nobody edited.
    """
    fresh, rows = next(offers(page)), apply(rule, page)
    if fresh is None or fresh.kind != rule.kind or len(rows) < 3:
        return None
    others = tuple(column for column in fresh.columns if not column.drifts)
    wider = apply(replace(rule, columns=(*rule.columns, *others)), page)
    if [row[: len(rule.columns)] for row in wider] != rows:
        return None
    added, names = [], set(rule.names)
    for at, column in enumerate(others, len(rule.columns)):
        cells = [(row[at], known) for row, known in zip(wider, rows, strict=True) if row[at]]
        unread = [cell for cell, known in cells if not any(overlap(each, cell) for each in known)]
        if len(unread) >= max(2, 0.9 * len(cells)):
            numbered = (f"{column.name}_{number}" for number in count(2))
            name = next(name for name in chain([column.name], numbered) if name not in names)
            names.add(name)
            added.append(replace(column, name=name))
    if not added:
        return None
    extended = replace(rule, columns=(*rule.columns, *added), identity=_identity(rule))
    return Repair(extended, f"A later page has more columns: {', '.join(c.name for c in added)}.")


def _as_it_is(
    rule: Rule, sketch: Baseline, page: Page, note: str
) -> Iterator[tuple[float, Repair]]:
    """Offer a rule that lacks only optional columns: no reason to stop, or to take a worse one."""
    rows = apply(rule, page)
    empty = [at for at in range(len(rule.columns)) if not any(row[at] for row in rows)]
    if not misfit(rule, sketch, page, rows, missed=USUALLY_FILLED):
        yield _cells_lost(sketch, empty), Repair(rule, (note + _absent(rule, empty)).strip())


def _adopt(
    rule: Rule, old: Side, sketch: Baseline, fresh: Rule, page: Page
) -> tuple[float, Repair]:
    """Read one of the page's lists under the old names; also count what a record loses."""
    # The old columns are candidates too: many still work, and they keep a user's edits.
    kept = [replace(each, name="", heading="") for each in rule.columns if rule.kind == fresh.kind]
    pool = [*fresh.columns, *kept]
    first = matching = ColumnMapping(old, _read(fresh, pool, page))
    first.match()
    doubtful = [rule.columns[at] for at in first.doubtful()]
    if first.pairs and doubtful and rule.kind == fresh.kind == "html":
        pool += _spare_columns(doubtful, fresh, page)
        matching = ColumnMapping(old, _read(fresh, pool, page))
        matching.improve(first)
    missing = matching.missing()
    _refuse_losses(rule, old, first, matching)
    columns = [
        replace(matching.partner(at), name=column.name, drifts=column.drifts)
        if at in matching.pairs
        else _dormant(column, rule, fresh, page)
        for at, column in enumerate(rule.columns)
    ]
    # Only a heading that was not there before is new. Anything else, the user may have dropped.
    added = [
        column
        for column in (pool[at] for at in first.free() if at not in matching.pairs.values())
        if column.heading and column.name not in rule.names and sketch.headings
        if heading_key(column.heading) not in sketch.headings
    ]
    repaired = replace(
        rule,
        records=fresh.records,
        kind=fresh.kind,
        siblings=fresh.siblings,
        confidence=fresh.confidence,
        columns=(*columns, *added),
        identity=_identity(rule) if added else rule.identity,
        next=rule.next if _keeps_next(rule, fresh, page) else fresh.next,
    )
    rows = apply(repaired, page)[:_SAMPLE]
    _refuse_strays(old, rows)
    if not matching.twins and (doubt := swapped(repaired, sketch, page, rows)):
        raise _UnsureError(doubt)
    return _cells_lost(sketch, missing), Repair(repaired, _note(rule, matching, missing, added))


def _read(fresh: Rule, pool: list[Column], page: Page) -> Side:
    rule = replace(fresh, columns=tuple(pool))
    rows = apply(rule, page)[:_SAMPLE]
    return Side.of(pool, rows, settings(rule, page, rows))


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
    rows = apply(replace(fresh, columns=tuple(tried)), page)
    readings: dict[tuple[str, ...], Column] = {}
    for column, cells in zip(tried, zip(*rows, strict=True), strict=False):
        # Of the elements that hold one value, the innermost has the markup to compare.
        if any(cells) and column.selector.startswith(readings.setdefault(cells, column).selector):
            readings[cells] = column
    return list(readings.values())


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


def _refuse_strays(old: Side, rows: list[Row]) -> None:
    """In a record of unusual build, a new selector may land on its neighbour's value."""
    for row in rows:
        for at, other in _repeats(row[: len(old.columns)]):
            own, theirs = old.profiles[at].families, old.profiles[other].families
            if own and family(row[at]) in theirs.keys() - own.keys():
                raise _UnsureError(f"the column {old.columns[at].name!r} cannot be read reliably")


def _repeats(row: Row) -> list[tuple[int, int]]:
    places = range(len(row))
    return [(a, b) for a in places if row[a] for b in places if a != b and row[a] == row[b]]


def _identity(rule: Rule) -> tuple[str, ...]:
    return rule.identity or tuple(column.name for column in rule.columns if not column.drifts)


def _keeps_next(rule: Rule, fresh: Rule, page: Page) -> bool:
    """A selector that the user chose stays for as long as it leads somewhere."""
    return rule.kind == fresh.kind and is_exact(rule.next) and bool(next_request(page, rule))


def _note(rule: Rule, matching: ColumnMapping, missing: list[int], added: list[Column]) -> str:
    means = f"{len(matching.twins)} known records" if matching.twins else "their labels and values"
    note = f"The layout changed. The rule was learned again, and its columns matched by {means}."
    note += _absent(rule, missing)
    if added:
        note += f" New: {', '.join(column.name for column in added)}."
    return note


def _absent(rule: Rule, missing: list[int]) -> str:
    names = ", ".join(rule.names[at] for at in missing)
    return f" Not on the page now: {names}." if missing else ""


def _cells_lost(sketch: Baseline, missing: list[int]) -> float:
    return sum(sketch.columns[at].filled for at in missing)


def _dormant(column: Column, rule: Rule, fresh: Rule, page: Page) -> Column:
    """A column that this page lacks keeps its selector for later pages, unless it could misread."""
    is_safe = rule.kind == fresh.kind and not is_by_position(column)
    if is_safe and not apply(replace(fresh, columns=(column,)), page):
        return column
    return Column(column.name, _NOTHING[fresh.kind], drifts=column.drifts)


def _refuse_losses(rule: Rule, old: Side, first: ColumnMapping, matching: ColumnMapping) -> None:
    """Refuse if the missing columns that most records had leave any doubt."""
    usual = [at for at, known in enumerate(old.profiles) if known.filled >= 0.5]
    lost = [at for at in matching.missing() if at in usual]
    for at in lost:
        name = rule.names[at]
        if first.rivals(at) or matching.is_contested(at):
            raise _UnsureError(f"it is not certain which column is now {name!r}")
        if name in _identity(rule):
            raise _UnsureError(f"the column {name!r}, which tells records apart, is gone")
    # A title and a link alone are also what every menu has.
    is_vague = bool(lost) and not matching.twins and len(usual) - len(lost) < 4
    if is_vague or len(lost) * 3 > len(usual) or not matching.pairs:
        raise _UnsureError("too few of its columns are like the old ones")
