"""Learning a list afresh, and telling which of the new columns the old ones are."""

from __future__ import annotations

from collections.abc import Collection, Sequence
from itertools import chain

from msgspec.structs import replace

from gleanery.pages.page import Page
from gleanery.rules.apply import apply
from gleanery.rules.compare import compare
from gleanery.rules.edit import free_name
from gleanery.rules.featured import offers
from gleanery.rules.learning.column_names import NOTE, UNNAMED
from gleanery.rules.learning.old_prices import with_old_price
from gleanery.rules.learning.vocabulary import role_of_name
from gleanery.rules.rule import Column, Row, Rule

_SAME, _PARTLY = 0.6, 0.8
"""The share of their filled cells in which two columns must agree, to be one, and what a
cell counts for that is most of the other."""


def same_list(old: Rule, pages: Sequence[Page]) -> Rule | None:
    """Return today's rule for the list that an older one reads, or else for the main list."""
    page, *others = pages
    found = [rule for rule in offers(page) if rule]
    same = (rule for rule in found if any(compare(old, rule, page).earlier))
    rule = next(chain(same, found), None)
    for other in others:
        if rule and (reduced := with_old_price(rule, other, is_new=True)):
            rule = reduced[0]
    return rule


def merged(
    old: Rule, new: Rule, pages: Sequence[Page], stored: Sequence[Row], own: Collection[str]
) -> tuple[Rule, dict[str, str]]:
    """Return the old rule with the new one's list, and the name of each old column that stays.

    `stored` are records that the old rule read. The columns named in `own` are the user's. They
    keep their names, and their selectors too while those work.
    """
    pairs = [
        pair
        for page in pages
        for both in [compare(old, new, page)]
        for pair in zip(both.earlier, both.rows, strict=True)
    ]
    paired = [(was, now) for was, now in pairs if was] or _by_value(stored, [r for _, r in pairs])
    twins = _twins(paired, len(old.columns), len(new.columns))
    columns, first = list(new.columns), apply(old, pages[0])
    for at, column in enumerate(old.columns):
        if at in twins:
            columns[twins[at]] = replace(columns[twins[at]], hidden=column.hidden)
        is_needed = column.name in own or column.name in old.watch or bool(column.template)
        # Learning has not judged a field that its page lacks, such as a price before a sale.
        is_needed = is_needed or not (at in twins or any(row[at] for row in first))
        if is_needed and _still_reads(old, at, new, pages[0]):
            if at not in twins:
                twins[at] = len(columns)
                columns.append(column)
            columns[twins[at]] = replace(column, name=columns[twins[at]].name)
    names = _names(old, columns, twins, own)
    learned = dict(zip(new.names, names, strict=False))
    rule = replace(
        old,
        records=new.records,
        kind=new.kind,
        siblings=new.siblings,
        confidence=new.confidence,
        next=old.next or new.next,
        columns=tuple(replace(c, name=name) for c, name in zip(columns, names, strict=True)),
        identity=tuple(learned[name] for name in new.identity),
    )
    renamed = {old.names[at]: names[twin] for at, twin in twins.items()}
    if len(old.identity) == 1 and old.identity[0] in renamed:
        rule = replace(rule, identity=(renamed[old.identity[0]],))
    watch = tuple(renamed.get(name, name) for name in old.watch)
    return replace(rule, watch=watch), renamed


def _still_reads(old: Rule, at: int, new: Rule, page: Page) -> bool:
    both = compare(old, replace(new, columns=(*new.columns, old.columns[at])), page)
    cells = [(was[at], now[-1]) for was, now in zip(both.earlier, both.rows, strict=True) if was]
    return bool(cells) and all(was == now for was, now in cells)


def _names(
    old: Rule, columns: list[Column], twins: dict[int, int], own: Collection[str]
) -> list[str]:
    kept = {
        twin: old.names[at]
        for at, twin in twins.items()
        if old.names[at] in own
        or (columns[twin].name in (UNNAMED, NOTE) and role_of_name(old.names[at]))
    }
    taken = [Column(name, "") for name in kept.values()]
    names = []
    for at, column in enumerate(columns):
        names.append(kept.get(at) or free_name(column.name, taken))
        taken.append(Column(names[-1], ""))
    return names


def _by_value(stored: Sequence[Row], rows: list[Row]) -> list[tuple[Row, Row]]:
    """After a redesign, the stored records that are still on the page stand in for the old rule."""
    holders: dict[str, list[Row]] = {}
    for record in stored:
        for cell in set(record) - {""}:
            holders.setdefault(cell, []).append(record)
    pairs = []
    for row in rows:
        if only := [holders[cell][0] for cell in row if len(holders.get(cell, ())) == 1]:
            pairs.append((max(only, key=only.count), row))
    return pairs


def _twins(pairs: list[tuple[Row, Row]], old_width: int, new_width: int) -> dict[int, int]:
    scored = []
    for old in range(old_width):
        for new in range(new_width):
            cells = [(was[old], now[new]) for was, now in pairs if was[old] or now[new]]
            agreed = sum(map(_agreement, cells)) / (len(cells) or 1)
            scored.append((-agreed, abs(old - new), old, new))
    twins: dict[int, int] = {}
    for score, _, old, new in sorted(scored):
        if -score >= _SAME and old not in twins and new not in twins.values():
            twins[old] = new
    return twins


def _agreement(cells: tuple[str, str]) -> float:
    """A title that was cut short, or had a label in it, is still the title."""
    short, long = sorted(cells, key=len)
    return 1 if short == long else _PARTLY * (short in long and 2 * len(short) > len(long))
