"""The markup around a column's cells, apart from classes and positions.

A redesign that renames every class usually leaves a title in its heading and a count beside its
word. Positions are left out on purpose: they are what a swap of two columns changes.
"""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator
from itertools import islice
from typing import Literal

from selectolax.lexbor import LexborNode

from gleanery.pages.page import Page
from gleanery.rules.apply import in_page, reader
from gleanery.rules.learning.selectors import children, upwards
from gleanery.rules.rule import Column, Row, Rule

CellContext = frozenset[str]

_CELLS = 12
_ROWS_AWAY = 3
_LONGEST_HEADING = 40
_LONGEST_TEMPLATE_TEXT = 200
_WRAPPERS = ("div", "span")
_NO_WORDS = re.compile(r"[\W\d_]+")
_LABEL = re.compile(r"[^:：]{1,40}(?=[:：])")
_UNDER = "under "


def cell_contexts(rule: Rule, page: Page, rows: list[Row]) -> tuple[CellContext, ...]:
    """Return for each column the features that most of its cells have."""
    if rule.kind == "json":
        return tuple(CellContext() for _ in rule.columns)
    records = {record.mem_id for record in page.tree.css(rule.records)}
    over = heading_keys(rule, page, rows) if rows else ()
    return tuple(_context(rule, column, page, records, over) for column in rule.columns)


def is_by_position(column: Column) -> bool:
    return "nth-" in column.selector


def caption(context: CellContext) -> str:
    """Return the heading over a column's cells, or else the label of the box that holds them."""
    return next((each.removeprefix(_UNDER) for each in context if each.startswith(_UNDER)), "")


def context_similarity(one: CellContext, other: CellContext) -> float:
    return len(one & other) / len(one | other) if one and other else 0.0


def heading_key(text: str) -> str:
    """Return a heading without the arrows and counts that come and go."""
    return _NO_WORDS.sub("", text).lower()


def heading_keys(rule: Rule, page: Page, rows: list[Row]) -> tuple[str, ...]:
    """Return the texts of the row of headings over the records, if there is one."""
    wanted = {heading_key(column.heading) for column in rule.columns if column.heading}
    likeliest: tuple[str, ...] = ()
    for at, node in enumerate(rows_near(page.tree.css_first(rule.records))):
        texts = [cell.text(strip=True) for cell in children(node)]
        keys, named = tuple(map(heading_key, texts)), [text for text in texts if text]
        if len(wanted.intersection(keys) - {""}) > 1:
            return keys
        is_brief = len(named) > 1 and max(map(len, named)) <= _LONGEST_HEADING
        if at < 2 and not likeliest and is_brief and set(rows[0]).isdisjoint(named):
            likeliest = keys
    return likeliest


def rows_near(record: LexborNode | None) -> Iterator[LexborNode]:
    """Yield the rows around the first record; a title or a pager may come between."""
    for start in islice(upwards(record), 2):
        for node in islice(elements_from(start.prev, "prev"), _ROWS_AWAY):
            yield from reversed(node.css("tr")[:_ROWS_AWAY] or [node])
    if record and record.tag == "tr":
        yield from islice(elements_from(record, "next"), _ROWS_AWAY)


def elements_from(node: LexborNode | None, way: Literal["prev", "next"]) -> Iterator[LexborNode]:
    while node is not None:
        if node.is_element_node:
            yield node
        node = node.prev if way == "prev" else node.next


def _context(
    rule: Rule, column: Column, page: Page, records: set[int], over: tuple[str, ...]
) -> CellContext:
    read, seen, features = reader(column, page, set()), set(), Counter[str]()
    for cell in page.tree.css(in_page(column.selector, rule.records)):
        line = list(upwards(cell))
        depth = next((at for at, node in enumerate(line) if node.mem_id in records), None)
        if depth is not None and line[depth].mem_id not in seen and read(cell):
            seen.add(line[depth].mem_id)
            features.update(set(_features(column, cell, line[:depth])))
            if label := _caption(line[: depth + 1], over):
                features[_UNDER + label] += 1
            if len(seen) == _CELLS:
                break
    return frozenset(feature for feature, count in features.items() if count * 2 > len(seen))


def _caption(line: list[LexborNode], over: tuple[str, ...]) -> str:
    *inside, record = line
    boxes = [box.mem_id for box in children(record)]
    if inside and len(boxes) == len(over):
        return over[boxes.index(inside[-1].mem_id)]
    return label_of(inside[-1].text(strip=True)) if inside else ""


def label_of(text: str) -> str:
    """Return the label that a text opens with, spelled as `heading_key` would."""
    return heading_key(label[0]) if (label := _LABEL.match(text)) else ""


def _features(column: Column, cell: LexborNode, line: list[LexborNode]) -> Iterator[str]:
    tags = [node.tag or "" for node in line]
    yield f"path {' '.join(tags)}"
    yield f"tags {' '.join(tag for tag in tags if tag not in _WRAPPERS)}"
    yield f"reads {column.attribute} {column.line}"
    yield f"holds {' '.join(sorted({child.tag or '' for child in children(cell)}))}"
    yield from (f"has {name}" for name in cell.attributes if name not in ("class", "id"))
    # Only the words that most records have, which are the template's, are kept.
    for at, node in enumerate(line[:2]):
        if len(text := node.text()) < _LONGEST_TEMPLATE_TEXT:
            yield from (f"says {at} {word}" for word in _NO_WORDS.split(text.lower()) if word)
