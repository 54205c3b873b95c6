"""The part of a page that holds a list, and running selectors over it."""

from __future__ import annotations

import re

from selectolax.lexbor import LexborNode, SelectolaxError

from gleanery.errors import FormatError

_WIDE = 24
"""Child nodes in a row, past which its cells are looked up by position."""
_IN_ONE_CELL = re.compile(r"(?:td|th|:is\(td, th\)):nth-child\((\d+)\)(?: [^,+~]*)?")


class Region:
    """The smallest element around some records, which are in page order."""

    def __init__(self, records: list[LexborNode], siblings: bool = False) -> None:
        self.node = around(records, siblings)
        # The engine counts each cell's place afresh, so a query over a whole wide table would
        # take time by the square of its width, for each of its columns.
        is_wide = records[0].tag == "tr" and not siblings and len([*records[0].iter()]) > _WIDE
        self._rows = [_elements(record) for record in records] if is_wide else []

    def select(self, selector: str) -> list[LexborNode]:
        """Return the selector's matches, in page order."""
        if self._rows and (match := _IN_ONE_CELL.fullmatch(selector)):
            at = int(match[1])
            cells = [row[at - 1] for row in self._rows if 0 < at <= len(row)]
            return [hit for cell in cells for hit in select(cell, selector)]
        return select(self.node, selector)


def select(node: LexborNode, selector: str) -> list[LexborNode]:
    """Return the matches in and under a node, each once."""
    try:
        found = node.css(selector)
    except SelectolaxError:
        raise FormatError("rules.bad_selector", selector=selector) from None
    # An element comes back once for each selector of a group that it matches.
    return list({hit.mem_id: hit for hit in found}.values()) if "," in selector else found


def around(records: list[LexborNode], siblings: bool = False) -> LexborNode:
    """Return the smallest element that holds the records, and their siblings if asked."""
    around_first = set()
    node: LexborNode | None = records[0].parent if siblings else records[0]
    while node is not None:
        around_first.add(node.mem_id)
        node = node.parent
    region = records[-1]
    while region.mem_id not in around_first and (parent := region.parent):
        region = parent
    return region


def root_of(node: LexborNode) -> LexborNode:
    while node.tag != "html" and (parent := node.parent):
        node = parent
    return node


def _elements(row: LexborNode) -> list[LexborNode]:
    return [child for child in row.iter() if child.is_element_node]
