"""Reading one page by two rules, and telling which rows are the same record."""

from __future__ import annotations

from collections import Counter
from typing import NamedTuple

from msgspec.structs import replace
from selectolax.lexbor import LexborNode

from gleanery.pages.page import Page
from gleanery.rules.apply import apply, owners_of, read_records
from gleanery.rules.learning.selectors import upwards
from gleanery.rules.region import root_of
from gleanery.rules.rule import Row, Rule


class Compared(NamedTuple):
    rows: list[Row]
    """As the new rule reads them."""
    earlier: list[Row | None]
    """Each of those as the old rule reads it, if it does."""
    lost: list[Row]
    """What only the old rule reads."""


def compare(old: Rule, new: Rule, page: Page) -> Compared:
    if old.kind != new.kind:
        rows = apply(new, page)
        return Compared(rows, [None] * len(rows), [])
    if old.kind == "json" and old.records == new.records:
        width, both = len(old.columns), replace(old, columns=old.columns + new.columns)
        pairs = [(row[:width], row[width:]) for row in apply(both, page)]
        return Compared(
            [now for _, now in pairs if any(now)],
            [was if any(was) else None for was, now in pairs if any(now)],
            [was for was, now in pairs if not any(now)],
        )
    before, after = read_records(old, page), read_records(new, page)
    olds, news = (
        [node for node, row in zip(each.records, each.cells, strict=True) if any(row)]
        for each in (before, after)
    )
    if olds and news and root_of(olds[0]).mem_id == root_of(news[0]).mem_id:
        twins = _by_element(olds, old.siblings, news, new.siblings)
    else:
        twins = _by_value(before.rows, after.rows)
    taken = set(twins.values())
    return Compared(
        after.rows,
        [before.rows[twins[at]] if at in twins else None for at in range(len(after.rows))],
        [row for at, row in enumerate(before.rows) if at not in taken],
    )


def _by_element(
    olds: list[LexborNode], old_siblings: bool, news: list[LexborNode], new_siblings: bool
) -> dict[int, int]:
    """Pair each new record with the old one that it is, is in, or else holds first."""
    old_of, new_of = owners_of(olds, old_siblings), owners_of(news, new_siblings)
    inside = [(at, old) for at, node in enumerate(news) for old in _owner(node, old_of)]
    around = [(new, at) for at, node in enumerate(olds) for new in _owner(node, new_of)]
    return _one_to_one(inside + around)


def _owner(node: LexborNode, owners: dict[int, int]) -> list[int]:
    return [owners[each.mem_id] for each in upwards(node) if each.mem_id in owners][:1]


def _by_value(olds: list[Row], news: list[Row]) -> dict[int, int]:
    """Pair rows by a value that no other has, where rules read data or copies of the page."""
    counts = Counter(cell for row in olds for cell in set(row))
    holder = {cell: at for at, row in enumerate(olds) for cell in row if counts[cell] == 1}
    shared = Counter(
        (at, holder[cell])
        for at, row in enumerate(news)
        for cell in set(row)
        if cell and cell in holder
    )
    pairs = [pair for pair, _ in shared.most_common()]
    if len(olds) == len(news) and all(a == b for a, b in pairs) and 2 * len(pairs) > len(olds):
        return dict(enumerate(range(len(olds))))
    return _one_to_one(pairs)


def _one_to_one(pairs: list[tuple[int, int]]) -> dict[int, int]:
    twins: dict[int, int] = {}
    taken = set()
    for new, old in pairs:
        if new not in twins and old not in taken:
            twins[new] = old
            taken.add(old)
    return twins
