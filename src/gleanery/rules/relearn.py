"""Learning a list afresh, and telling which of the new columns the old ones are."""

from __future__ import annotations

from collections.abc import Collection, Sequence

from msgspec.structs import replace

from gleanery.pages.page import Page
from gleanery.rules.compare import compare
from gleanery.rules.edit import free_name, with_names
from gleanery.rules.featured import offers
from gleanery.rules.rule import Column, Row, Rule

_SAME = 0.8
"""The share of their filled cells in which two columns must agree, to be one."""


def relearned(
    old: Rule, pages: Sequence[Page], stored: Sequence[Row], own: Collection[str]
) -> tuple[Rule, dict[str, str]] | None:
    """Return today's rule for a list, and the new name of each old column that it has too.

    `stored` are records that the old rule read. The columns named in `own` are the user's, and
    keep their names and selectors.
    """
    found = [rule for rule in offers(pages[0]) if rule]
    if not found:
        return None
    same = (rule for rule in found if any(compare(old, rule, pages[0]).earlier))
    new = next(same, found[0])
    pairs = [
        pair
        for page in pages
        for both in [compare(old, new, page)]
        for pair in zip(both.earlier, both.rows, strict=True)
    ]
    is_readable = any(was for was, _ in pairs)
    paired = [(was, now) for was, now in pairs if was] or _by_value(stored, [r for _, r in pairs])
    twins = _twins(paired, len(old.columns), len(new.columns))
    columns = list(new.columns)
    for at, column in enumerate(old.columns):
        if at in twins:
            columns[twins[at]] = replace(columns[twins[at]], hidden=column.hidden)
        # The list's own rule may read more than the page has, such as a link that a click gave.
        is_needed = column.name in own or column.name in old.watch
        if is_needed and is_readable and old.records == new.records:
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
    return with_names(replace(rule, watch=watch), {}), renamed


def _names(old: Rule, columns: list[Column], twins: dict[int, int], own: Collection[str]) -> list[str]:
    kept = {twin: old.names[at] for at, twin in twins.items() if old.names[at] in own}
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
        if -score >= _SAME * _SAME and old not in twins and new not in twins.values():
            twins[old] = new
    return twins


def _agreement(cells: tuple[str, str]) -> float:
    """A title that was cut short, or had a label in it, is still the title."""
    short, long = sorted(cells, key=len)
    return 1 if short == long else _SAME * (short in long and 2 * len(short) > len(long))
