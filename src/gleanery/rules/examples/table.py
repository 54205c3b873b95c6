"""A rule's reading of a page, with the way from any element to its record."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from functools import cached_property

from selectolax.lexbor import LexborNode

from gleanery.pages.page import Page
from gleanery.rules.apply import in_page, owners_of, read_records, reader, try_columns
from gleanery.rules.examples.spots import Example, Finder, Spot, exactness
from gleanery.rules.learning.selectors import children, upwards
from gleanery.rules.region import Region, root_of
from gleanery.rules.rule import Column, Rule


def twin_of(node: LexborNode, root: LexborNode) -> LexborNode:
    """Return what stands for an element in another copy of its page, or else what is around it."""
    if root_of(node).mem_id == root.mem_id:
        return node
    for step in reversed([*upwards(node)]):
        own = [each.mem_id for each in children(step.parent or step)].index(step.mem_id)
        twins = children(root)
        if step.tag in ("td", "th"):
            # Spreading a table's cells moves them along their row.
            own = min(
                range(len(twins)),
                key=lambda at: (twins[at].text() != step.text(), abs(at - own)),
                default=0,
            )
        if own >= len(twins) or twins[own].tag != step.tag:
            break
        root = twins[own]
    return root


class Finders:
    """One page's finders. Rules for spanning cells and side headings read copies of its tree."""

    def __init__(self, page: Page) -> None:
        self.page = page
        self._by_root: dict[int, Finder] = {}

    def spots(self, example: Example, node: LexborNode | None = None) -> list[Spot]:
        """Return where an example stands in the tree that holds `node`, or in the page's own."""
        if (node := node or self.page.tree.root) is None:
            return []
        root = root_of(node)
        if root.mem_id not in self._by_root:
            self._by_root[root.mem_id] = Finder(self.page, root)
        spots = self._by_root[root.mem_id].spots(example.value)
        if (clicked := example.element) is None:
            return spots
        inside = {each.mem_id for each in twin_of(clicked, root).traverse()}
        return [spot for spot in spots if spot.node.mem_id in inside]


class Table:
    """What a rule reads on a page."""

    def __init__(self, rule: Rule, finders: Finders) -> None:
        self.rule, self.finders, self.page = rule, finders, finders.page
        _, self.records, self.cells = read_records(rule, self.page)

    def record_of(self, node: LexborNode | None) -> int | None:
        """Return the index of the record that an element of the records' own tree is in."""
        while node is not None and node.mem_id not in self._owners:
            node = node.parent
        return None if node is None else self._owners[node.mem_id]

    def spots(self, example: Example) -> dict[int, list[Spot]]:
        """Return where an example stands, by the index of each record that shows it."""
        found: dict[int, list[Spot]] = {}
        for spot in self.finders.spots(example, self.records[0]) if self.records else ():
            if (at := self.record_of(spot.node)) is not None:
                found.setdefault(at, []).append(spot)
        # A cell may be joined from several elements, or written from an icon or a script's link.
        for at, row in enumerate(self.cells if not found and example.element is None else ()):
            if any(exactness(cell, example.value, self.page) for cell in row):
                found[at] = []
        return dict(sorted(found.items()))

    def values(self, columns: Sequence[Column]) -> Iterable[list[str]]:
        """Yield the cells that each further column would have."""
        for filled in try_columns(self.rule, self.page, columns):
            yield [filled.get(at, "") for at in range(len(self.records))]

    def has(self, node: LexborNode) -> bool:
        """Tell whether an element of the page is in a record."""
        return (
            bool(self.records)
            and self.record_of(twin_of(node, root_of(self.records[0]))) is not None
        )

    def elements(self, column: Column) -> list[list[LexborNode]]:
        """Return the elements from which a column's cell is read, for each record."""
        found: list[list[LexborNode]] = [[] for _ in self.records]
        region = Region(self.records, self.rule.siblings) if self.records else None
        for part in column.parts or [column]:
            read, met = reader(part, self.page, set()), set()
            for hit in region.select(in_page(part.selector, self.rule.records)) if region else ():
                at = self.record_of(hit)
                if at is not None and (part.every or at not in met) and (part.without or read(hit)):
                    met.add(at)
                    found[at].append(hit.parent or hit if part.following else hit)
        return found

    def reads(self, column: Column, spots: dict[int, list[Spot]]) -> bool:
        """Tell whether a column reads from one of these spots."""
        elements = self.elements(column)
        return any(
            outer.mem_id == element.mem_id
            for at, inside in spots.items()
            for spot in inside
            for outer in upwards(spot.node)
            for element in elements[at]
        )

    def column(self, at: int) -> list[str]:
        return [row[at] for row in self.cells]

    @cached_property
    def _owners(self) -> dict[int, int]:
        return owners_of(self.records, self.rule.siblings)
