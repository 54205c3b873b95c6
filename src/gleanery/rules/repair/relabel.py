"""Giving a column whose heading, label or unit has changed a new column of its own."""

from __future__ import annotations

from collections.abc import Sequence

from msgspec.structs import replace

from gleanery.errors import StaleRuleError
from gleanery.messages import Message
from gleanery.pages.page import Page
from gleanery.rules.apply import Reading, read_records
from gleanery.rules.edit import free_name
from gleanery.rules.repair.baseline import Baseline
from gleanery.rules.repair.cell_context import heading_keys
from gleanery.rules.repair.column_mapping import same_records
from gleanery.rules.repair.labels import label_key, read_labels
from gleanery.rules.rule import Row, Rule
from gleanery.text.fold import fold
from gleanery.values.headings import meaning, split_heading

_SAME_VALUES = 0.9
"""The share of the known records that must keep their value under a heading that is reworded."""


def changed_labels(
    rule: Rule, baseline: Baseline, reading: Reading
) -> dict[int, tuple[str, str, str]]:
    """Return the old label, the new label and the new heading of each column that has another."""
    known = baseline.labels or [c.heading or c.after.strip(":： \n") for c in rule.columns]
    changed = {}
    both = zip(rule.columns, known, read_labels(rule, reading)[0], strict=False)
    for at, (column, old, (heading, new)) in enumerate(both):
        # A card repeats only the lowest of several headings, and so did a baseline of format 1.
        spellings = {
            label_key(old),
            *[label_key(old.rpartition(" ")[2])]
            * (not heading and " " in old and len(baseline.header) > 1),
        }
        is_same = label_key(new) in spellings or (not baseline.labels and heading == old)
        if rule.kind == "json":
            is_same = _unit(old) == _unit(new) or (1, None) in (_unit(old), _unit(new))
        if old and new and not is_same:
            changed[at] = old, new, heading if column.heading else ""
    return changed


def is_relabelled_in_place(rule: Rule, baseline: Baseline, page: Page, reading: Reading) -> bool:
    """Tell whether some headings were replaced while the others stayed where they were."""
    was, now = (
        baseline.headings,
        heading_keys(rule, page, reading.rows) if baseline.headings else (),
    )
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
    columns, notes = list(rule.columns), []
    identity = rule.key_names
    for at, (old, new, heading) in changed_labels(rule, baseline, reading).items():
        column = columns[at] = replace(columns[at], heading=heading)
        pairs = [
            was[at] == now[at] for was, now in known if was[at : at + 1] != [""] and at < len(was)
        ]
        is_key = identity == (column.name,)
        if (
            pairs
            and sum(pairs) >= _SAME_VALUES * len(pairs)
            and _may_be_reworded(
                old,
                new,
                is_key
                or ("text" in baseline.columns[at].families and not baseline.columns[at].is_number),
            )
        ):
            notes.append(Message("repair.reworded", old=old, new=new, name=column.name))
            continue
        if is_key:
            raise StaleRuleError("repair.identity_relabelled", old=old, new=new)
        columns[at] = replace(column, name=free_name(new, [*rule.columns, *columns]))
        identity = tuple(name for name in identity if name != column.name)
        notes.append(
            Message(
                "repair.relabelled", old=old, new=new, name=columns[at].name, before=column.name
            )
        )
    return (replace(rule, columns=tuple(columns), identity=identity) if notes else rule), notes


def _may_be_reworded(old: str, new: str, is_telling: bool) -> bool:
    """Equal texts show that a column is the same. Equal numbers need a synonym as well."""
    meanings = [meaning(fold(label)) for label in (old, new)]
    if _unit(old) != _unit(new) or (all(meanings) and meanings[0] != meanings[1]):
        return False
    qualifiers = [
        label_key(label.partition("(")[2] or label.partition("（")[2]) for label in (old, new)
    ]
    return is_telling or (
        all(meanings) and qualifiers[0] == qualifiers[1] and _signs(old) == _signs(new)
    )


def _signs(label: str) -> set[str]:
    return {sign for sign in label_key(label) if not sign.isalpha()}


def _unit(label: str) -> tuple[float, object]:
    heading = split_heading(label)
    return heading.multiplier, heading.unit
