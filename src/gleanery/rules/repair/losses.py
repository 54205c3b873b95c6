"""Telling the user what a repaired rule reads less of, or differently, than the old one did."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from gleanery.messages import Message
from gleanery.rules.repair.baseline import Baseline
from gleanery.rules.repair.column_mapping import same_records
from gleanery.rules.repair.value_stats import ValueStats, column_stats
from gleanery.rules.rule import Row, Rule

_CHANGED = 0.2
"""The share of the known records whose value must differ. Fewer may be the site's own edits."""
_FEWER_FILLED = 0.8
_SHORTER = 0.7
"""With no known record to compare, a column is named if it is this much emptier or shorter."""


def losses(
    old: Rule, baseline: Baseline, stored: Sequence[Row], rule: Rule, rows: list[Row]
) -> Iterator[Message]:
    """Compare a repaired rule's rows with the old rule's baseline and its stored rows."""
    kept = {at: rule.names.index(name) for at, name in enumerate(old.names) if name in rule.names}
    pairs = same_records(list(stored), rows)
    absent, different = [], []
    for at, place in kept.items():
        column, was, now = (
            old.columns[at],
            baseline.columns[at],
            column_stats([r[place] for r in rows]),
        )
        if not now.filled:
            absent += [column.name] * bool(was.filled)
        elif pairs and not column.drifts:
            same = [before[at] == after[place] for before, after in pairs if before[at]]
            different += [column.name] * (same.count(False) > _CHANGED * len(same))
        elif _is_less(now, was):
            different.append(column.name)
    if absent:
        yield Message("repair.absent", names=absent)
    if different:
        yield Message("repair.different", names=different)
    if len(rows) < baseline.size:
        yield Message("repair.fewer_records", count=len(rows), before=baseline.size)


def _is_less(now: ValueStats, was: ValueStats) -> bool:
    return now.filled < _FEWER_FILLED * was.filled or now.length < _SHORTER * was.length
