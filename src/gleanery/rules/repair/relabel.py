"""Giving a column whose heading, label or unit has changed a new column of its own."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from msgspec.structs import replace

from gleanery.errors import StaleRuleError
from gleanery.messages import Message
from gleanery.pages.page import Page
from gleanery.rules.apply import PageRows, read_records
from gleanery.rules.edit import free_name
from gleanery.rules.repair.baseline import Baseline, has_its_headings
from gleanery.rules.repair.cell_context import heading_keys
from gleanery.rules.repair.column_mapping import same_records
from gleanery.rules.repair.labels import label_key, read_labels
from gleanery.rules.rule import Row, Rule
from gleanery.text.fold import fold
from gleanery.values.headings import meaning, split_heading

_NO_UNIT = (1, None)
_SAME_VALUES = 0.9
"""The share of the known records that must keep their value under a heading that is reworded."""


class NewLabel(NamedTuple):
    old: str
    new: str
    heading: str
    """The lowest of the headings over the column, if its label is made of headings."""


def changed_labels(rule: Rule, baseline: Baseline, reading: PageRows) -> dict[int, NewLabel]:
    """Return, by column, each label that says something else than it did."""
    # A baseline of format 1 has no labels, and its rule knows only a column's lowest heading.
    known = baseline.labels or [c.heading or c.after.strip(":： \n") for c in rule.columns]
    is_same_header = bool(baseline.header) and has_its_headings(baseline, reading)
    changed = {}
    for at, (old, (heading, new)) in enumerate(
        zip(known, read_labels(rule, reading)[0], strict=False)
    ):
        if rule.kind == "json":
            is_same = _is_same_key(old, new, is_number=baseline.columns[at].is_number)
        elif heading:
            is_same = is_same_header or label_key(old) == label_key(
                new if baseline.labels else heading
            )
        else:
            # A card repeats only the lowest of several headings.
            is_lowest = len(baseline.header) > 1 and old.endswith(f" {new}")
            is_same = is_lowest or label_key(old) == label_key(new)
        if old and new and not is_same:
            changed[at] = NewLabel(old, new, heading)
    return changed


def own_headings(rule: Rule, baseline: Baseline) -> Baseline:
    """Give a page's baseline, as its old labels, the rule's headings that the page lacks."""

    def is_shown(heading: str) -> bool:
        # A rule holds only the lowest of several headings.
        lowest = (
            label.endswith(f" {heading}") and baseline.header[1:] for label in baseline.labels
        )
        return label_key(heading) in map(label_key, baseline.labels) or any(lowest)

    labels = (
        c.heading if baseline.header and not is_shown(c.heading) else "" for c in rule.columns
    )
    return replace(baseline, labels=tuple(labels), header=())


def is_relabelled_in_place(rule: Rule, baseline: Baseline, page: Page, reading: PageRows) -> bool:
    """Tell whether some headings were replaced while the others stayed where they were."""
    was = baseline.headings
    now = heading_keys(rule, page, reading.rows) if was else ()
    changed = [(old, new) for old, new in zip(was, now, strict=False) if old != new]
    if len(was) != len(now) or 2 * len(changed) >= len(was):
        return False
    is_moved = any(old in now or new in was for old, new in changed)
    return not is_moved and bool(changed_labels(rule, baseline, reading))


def relabel(
    rule: Rule, baseline: Baseline, page: Page, stored: Sequence[Row]
) -> tuple[Rule, list[Message]]:
    """Return the rule with a new name for each column under another label, and say what changed.

    The old column is no longer read, so stored records keep its last values.
    """
    reading = read_records(rule, page)
    known = same_records(list(stored), reading.rows)
    changed = changed_labels(rule, baseline, reading)
    is_all_reworded = len(changed) == sum(map(bool, baseline.labels)) > 2
    columns, identity, notes = list(rule.columns), rule.key_names, []
    for at, (old, new, heading) in changed.items():
        column = columns[at] = replace(columns[at], heading=columns[at].heading and heading)
        is_key, stats = identity == (column.name,), baseline.columns[at]
        # Equal texts show that a column is the same. Equal numbers or dates need a synonym too.
        is_shown = is_key or is_all_reworded or ("text" in stats.families and not stats.is_number)
        same = [was[at] == now[at] for was, now in known if was[at]]
        if same and sum(same) >= _SAME_VALUES * len(same) and _may_be_reworded(old, new, is_shown):
            notes.append(Message("repair.reworded", old=old, new=new, name=column.name))
            continue
        if is_key:
            raise StaleRuleError("repair.identity_relabelled", old=old, new=new)
        name = free_name(new, [*rule.columns, *columns])
        columns[at] = replace(column, name=name)
        identity = tuple(each for each in identity if each != column.name)
        notes.append(Message("repair.relabelled", old=old, new=new, name=name, before=column.name))
    return (replace(rule, columns=tuple(columns), identity=identity) if notes else rule), notes


def _is_same_key(old: str, new: str, *, is_number: bool) -> bool:
    """Programmers rename JSON keys freely, so only another unit or another known amount counts."""
    if _NO_UNIT not in (_unit(old), _unit(new)):
        return _unit(old) == _unit(new) and label_key(old) == label_key(new)
    was, now = meaning(fold(old)), meaning(fold(new))
    is_respelled = label_key(old) in label_key(new) or label_key(new) in label_key(old)
    return not is_number or is_respelled or was == now


def _may_be_reworded(old: str, new: str, is_shown: bool) -> bool:
    was, now = meaning(fold(old)), meaning(fold(new))
    if _unit(old) != _unit(new) or (was and now and was != now):
        return False
    return is_shown or (bool(was and now) and _qualifier(old) == _qualifier(new))


def _qualifier(label: str) -> str:
    """Return what a synonym does not cover: anything in brackets, and signs and digits."""
    name, _, bracketed = label.replace("（", "(").partition("(")
    return "".join(sign for sign in label_key(name) if not sign.isalpha()) + label_key(bracketed)


def _unit(label: str) -> tuple[float, object]:
    heading = split_heading(label)
    return heading.multiplier, heading.unit
