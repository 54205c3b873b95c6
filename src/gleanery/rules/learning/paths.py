"""Where an element is within its record, and the selectors that might find it in the others."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import lru_cache

from selectolax.lexbor import LexborNode

from gleanery.rules.learning.css import ClassKind, by_class, class_kind, escape
from gleanery.rules.learning.outline import EMPHASIS_TAGS, classes_in
from gleanery.rules.learning.selectors import children


def parts_of(records: Sequence[LexborNode]) -> list[list[LexborNode]]:
    """Return each record with the siblings that follow it, for a rule with `siblings`."""
    starts = {record.mem_id for record in records}
    found = []
    for record in records:
        parts, node = [record], record.next
        while node is not None and node.mem_id not in starts:
            parts += [node] * node.is_element_node
            node = node.next
        found.append(parts)
    # After the last record comes the rest of the page.
    del found[-1][max(map(len, found[:-1]), default=len(found[-1])) :]
    return found


def step_of(node: LexborNode) -> str:
    """Return an element's tag and stable classes, as a selector."""
    return escape(node.tag or "") + "".join(_stable_classes(node.attrs.get("class")))


def line_to(top: LexborNode, node: LexborNode | None) -> list[LexborNode]:
    """Return the elements from under `top`, or from its sibling, down to `node`."""
    line, ends = [], (top.mem_id, (top.parent or top).mem_id)
    while node is not None and node.mem_id not in ends:
        line.append(node)
        node = node.parent
    return line[::-1]


def path_in(record: LexborNode, node: LexborNode) -> str:
    """Describe an element's place by tags and classes. Highlights make no place of their own."""
    steps = (
        f"td:{_place(each)[0]}" if each.tag == "td" else step_of(each)
        for each in line_to(record, node)
    )
    return " > ".join([record.tag or "", *(step for step in steps if step not in EMPHASIS_TAGS)])


def position_in(record: LexborNode, node: LexborNode) -> tuple[object, ...]:
    """Describe an element's place by tags and counts, which a change of class leaves as it is."""
    return tuple((each.tag, *_place(each)) for each in line_to(record, node))


def selectors_for(record: LexborNode, node: LexborNode) -> Iterator[str]:
    """Yield selectors for an element of a record, the shortest and most stable first."""
    line, tag = line_to(record, node), escape(node.tag or "")
    yield from (tag + name for name in _stable_classes(node.attrs.get("class")))
    yield tag
    for outer in reversed(line[:-1]):
        yield from (f"{name} {step_of(node)}" for name in _stable_classes(outer.attrs.get("class")))
    places = [f"{step_of(each)}:nth-of-type({_place(each)[0]})" for each in line]
    yield " > ".join([step_of(record), *places])


def _place(node: LexborNode) -> tuple[int, int]:
    """Return which of its parent's children with its tag an element is, and of how many."""
    alike = [each.mem_id for each in children(node.parent or node) if each.tag == node.tag]
    return alike.index(node.mem_id) + 1, len(alike)


@lru_cache(maxsize=4096)
def _stable_classes(written: str | None) -> tuple[str, ...]:
    names = sorted(set(classes_in(written)), key=lambda name: (class_kind(name), name))
    return tuple(by_class(name) for name in names if class_kind(name) < ClassKind.TRANSIENT)
