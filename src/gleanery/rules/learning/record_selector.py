"""Writing the selector for a list's records: short, stable, and matching nothing else."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from itertools import islice, pairwise

from gleanery.pages.page import Page
from gleanery.rules.cell_spans import cells_of, is_full_width
from gleanery.rules.learning.css import (
    ClassKind,
    by_attribute,
    by_class,
    class_kind,
    escape,
    shared_classes,
    step_for,
)
from gleanery.rules.learning.outline import Element

_LANDMARKS = ("main", "article", "table", "ol", "dl")
# Pages laid out with tables have no classes, but each table has its own attributes.
_LAYOUT_ATTRIBUTES = ("role", "width", "cellpadding", "cellspacing", "border", "bgcolor", "valign")
_MOST_TRIES = 40
_MOST_ROWS_COUNTED = 500
"""Selector engines count a row's place afresh for each row, so :nth-child is for short lists."""


def record_selector(
    page: Page, records: list[Element], ignorable: set[Element], strict: bool
) -> tuple[str, str]:
    """Return the records' selector, and its last step alone.

    It may match `ignorable` elements too, which applying the rule drops. Unless `strict`, it may
    also match table rows that hold no record.
    """
    wanted = set(records)
    parents = list({record.parent: None for record in records if record.parent})
    step = _record_step(records)
    siblings = [c for parent in parents for c in parent.children if c.tag == records[0].tag]
    matched = {node.mem_id for parent in parents[:200] for node in parent.node.css(step)}
    non_records = [
        other
        for other in siblings
        if other not in wanted
        and other.node.mem_id in matched
        and (strict or not (other.is_empty or other in ignorable or _holds_no_record(other)))
    ]
    step += _excluding(non_records, records)
    allowed = {element.node.mem_id for element in siblings}
    allowed.update(element.node.mem_id for element in ignorable)
    misses: dict[str, int] = {}
    for context in islice(_contexts(parents, step), _MOST_TRIES):
        selector = context + step
        misses[selector] = sum(node.mem_id not in allowed for node in page.tree.css(selector))
        if not misses[selector]:
            break
    return min(misses, key=misses.__getitem__), step


def _record_step(records: list[Element]) -> str:
    step = step_for(records)
    if step == records[0].tag and all("itemscope" in record.attributes for record in records):
        return f"{step}[itemscope]"
    return step


def _holds_no_record(row: Element) -> bool:
    return row.tag == "tr" and is_full_width(cells_of(row.node))


def _excluding(non_records: list[Element], records: list[Element]) -> str:
    """Return what to add to the records' step so that it leaves out the non-records among them."""
    if not non_records:
        return ""
    for name in shared_classes(records):
        if class_kind(name) < ClassKind.HASHED and not any(
            name in non_record.classes for non_record in non_records
        ):
            return by_class(name)
    usual = {name for record in records for name in record.classes}
    marks = [
        min((name for name in non_record.classes if name not in usual), key=class_kind, default="")
        for non_record in non_records
    ]
    named = sorted({name for name in marks if name and class_kind(name) < ClassKind.HASHED})[:4]
    excluded = "".join(f":not({by_class(name)})" for name in named)
    rest = [
        non_record for non_record, mark in zip(non_records, marks, strict=True) if mark not in named
    ]
    if rest:
        excluded += _by_attributes(rest, records) or _by_contents(rest, records)
    return excluded


def _by_attributes(non_records: list[Element], records: list[Element]) -> str:
    for name, value in records[0].attributes.items():
        if name == "class" or not (name.isascii() and name.replace("-", "").isalpha()):
            continue
        own, others = ({e.attributes.get(name) for e in some} for some in (records, non_records))
        if None not in own and others == {None}:
            return f"[{name}]"
        if value and own == {value} and value not in others:
            return by_attribute(name, value)
    return ""


def _by_contents(non_records: list[Element], records: list[Element]) -> str:
    # Of what every record holds, take whatever excludes most non-records, then holds most text.
    held = [_contents(record) for record in records[:200]]
    in_strays = Counter(key for non_record in non_records[:200] for key in _contents(non_record))
    shared = [key for key in held[0] if all(key in other for other in held)]
    best = min(shared, key=lambda key: (in_strays[key], -held[0][key]), default=None)
    if best and not in_strays[best]:
        return f":has({best})"
    if by_place := _by_place(non_records, records):
        return by_place
    return f":has({best})" if best and in_strays[best] < len(non_records[:200]) else ""


def _contents(element: Element) -> dict[str, int]:
    """Return selectors for what an element holds, each with the size of its text."""
    found: dict[str, int] = {}
    for inner in element.tree()[1:80]:
        lasting = [name for name in inner.classes if class_kind(name) < ClassKind.HASHED]
        for key in (*map(by_class, lasting[:2]), escape(inner.tag)):
            found.setdefault(key, inner.size)
    if element.tag == "tr" and len(element.children) > 1:
        found[f"> td:nth-child({len(element.children)})"] = element.size
    return found


def _by_place(non_records: list[Element], records: list[Element]) -> str:
    siblings = records[0].parent.children if records[0].parent else ()
    ends = {":not(:first-child)": siblings[0], ":not(:last-child)": siblings[-1]}
    if set(non_records) <= set(ends.values()):
        return "".join(key for key, element in ends.items() if element in non_records)
    wanted = set(records)
    places = [at for at, element in enumerate(siblings, 1) if element in wanted]
    gaps = {after - before for before, after in pairwise(places)}
    if len(gaps) == 1 and len(places) == len(records) and len(siblings) <= _MOST_ROWS_COUNTED:
        return f":nth-child({gaps.pop()}n+{places[0]})".replace("(1n", "(n")
    return ""


def _contexts(parents: list[Element], step: str) -> Iterator[str]:
    """Yield what may come before the records' step, the most readable first."""
    levels = [parents]
    while levels[-1][0].tag != "body" and levels[-1][0].parent:
        levels.append(list({e.parent: None for e in levels[-1] if e.parent}))
    steps = [_anchor(level) for level in levels]
    # `table > tbody > tr` is not valid for parsers that add no tbody, but `table tr` is.
    near = "" if steps[0] == "tbody" else f"{steps[0]} > "
    anchors = [at for at, level in enumerate(levels) if steps[at] != level[0].tag][:5]
    if anchors[:1] == [0]:
        yield near
    for at in anchors:
        if at:
            yield f"{steps[at]} {'' if '.' in step and 0 not in anchors else near}"
    for at, level in enumerate(levels[:3]):
        if level[0].tag in _LANDMARKS and at:
            yield f"{steps[at]} {near}"
    yield near
    for at in range(1, min(len(levels), 4)):
        yield _path(steps[: at + 1])
    for at in anchors:
        yield _path(steps[: at + 1])
    with_layout = [
        step + _layout_attributes(level) for step, level in zip(steps, levels, strict=True)
    ]
    for at in range(min(len(levels), 6)):
        if with_layout[at] != steps[at]:
            yield _path(with_layout[: at + 1])
    placed = list(steps)
    for at, level in enumerate(levels):
        placed[at] += _place(level)
        if placed[at] != steps[at]:
            yield _path(placed[: next((top for top in anchors if top > at), len(levels)) + 1])
    yield _path(placed)


def _path(steps: list[str]) -> str:
    return "".join(f"{step} > " for step in reversed(steps))


def _anchor(level: list[Element]) -> str:
    if level[0].tag == "body":
        return "body"  # Its classes tell which page this is.
    step = step_for(level)
    name = level[0].attributes.get("id") or ""
    if (
        len(level) == 1
        and name
        and class_kind(name) is ClassKind.SEMANTIC
        and not name[-1].isdigit()
    ):
        return f"#{escape(name)}"
    return step


def _layout_attributes(level: list[Element]) -> str:
    extra = [
        by_class(name) for name in shared_classes(level)[1:3] if class_kind(name) < ClassKind.HASHED
    ]
    for name in _LAYOUT_ATTRIBUTES:
        values = {element.attributes.get(name) for element in level}
        if len(values) == 1 and (value := values.pop()):
            extra.append(by_attribute(name, value))
    return "".join(extra[:2])


def _place(level: list[Element]) -> str:
    element = level[0]
    if len(level) > 1 or element.parent is None:
        return ""
    alike = [other for other in element.parent.children if other.tag == element.tag]
    return f":nth-of-type({alike.index(element) + 1})" if len(alike) > 1 else ""
