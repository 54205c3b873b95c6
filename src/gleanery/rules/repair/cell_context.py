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

Setting = frozenset[str]

_CELLS = 12
_ROWS_AWAY = 3
_WRAPPERS = ("div", "span")
_NO_WORDS = re.compile(r"[\W\d_]+")
_LABEL = re.compile(r"[^:：]{1,40}(?=[:：])")
_UNDER = "under "


def settings(rule: Rule, page: Page, rows: list[Row]) -> tuple[Setting, ...]:
    """Return for each column the traits that most of its cells have."""
    if rule.kind == "json":
        return tuple(Setting() for _ in rule.columns)
    records = {record.mem_id for record in page.tree.css(rule.records)}
    over = headings(rule, page, rows) if rows else ()
    return tuple(_setting(rule, column, page, records, over) for column in rule.columns)


def is_by_position(column: Column) -> bool:
    return "nth-" in column.selector


def caption(setting: Setting) -> str:
    """Return the heading over a column's cells, or else the label of the box that holds them."""
    return next((each.removeprefix(_UNDER) for each in setting if each.startswith(_UNDER)), "")


def resemblance(one: Setting, other: Setting) -> float:
    return len(one & other) / len(one | other) if one and other else 0.0


def heading_key(text: str) -> str:
    """Return a heading without the arrows and counts that come and go."""
    return _NO_WORDS.sub("", text).lower()


def headings(rule: Rule, page: Page, rows: list[Row]) -> tuple[str, ...]:
    """Return the texts of the row of headings over the records, if there is one."""
    wanted = {heading_key(column.heading) for column in rule.columns if column.heading}
    likeliest: tuple[str, ...] = ()
    for at, node in enumerate(_places_for_headings(page.tree.css_first(rule.records))):
        texts = [cell.text(strip=True) for cell in children(node)]
        keys, named = tuple(map(heading_key, texts)), [text for text in texts if text]
        if len(wanted.intersection(keys) - {""}) > 1:
            return keys
        is_brief = len(named) > 1 and max(map(len, named)) <= 40
        if at < 2 and not likeliest and is_brief and set(rows[0]).isdisjoint(named):
            likeliest = keys
    return likeliest


def _places_for_headings(record: LexborNode | None) -> Iterator[LexborNode]:
    """Yield the rows around the first record; a title or a pager may come between."""
    for start in (record, record.parent) if record else ():
        for node in islice(_elements(start.prev if start else None, "prev"), _ROWS_AWAY):
            yield from reversed(node.css("tr")[:_ROWS_AWAY] or [node])
    if record and record.tag == "tr":
        yield from islice(_elements(record, "next"), _ROWS_AWAY)


def _elements(node: LexborNode | None, way: Literal["prev", "next"]) -> Iterator[LexborNode]:
    while node is not None:
        if node.is_element_node:
            yield node
        node = node.prev if way == "prev" else node.next


def _setting(
    rule: Rule, column: Column, page: Page, records: set[int], over: tuple[str, ...]
) -> Setting:
    read, seen, traits = reader(column, page, set()), set(), Counter[str]()
    for cell in page.tree.css(in_page(column.selector, rule.records)):
        line = list(upwards(cell))
        depth = next((at for at, node in enumerate(line) if node.mem_id in records), None)
        if depth is not None and line[depth].mem_id not in seen and read(cell):
            seen.add(line[depth].mem_id)
            traits.update(set(_traits(column, cell, line[:depth])))
            if label := _caption(line[: depth + 1], over):
                traits[_UNDER + label] += 1
            if len(seen) == _CELLS:
                break
    return frozenset(trait for trait, count in traits.items() if count * 2 > len(seen))


def _caption(line: list[LexborNode], over: tuple[str, ...]) -> str:
    *inside, record = line
    boxes = [box.mem_id for box in children(record)]
    if inside and len(boxes) == len(over):
        return over[boxes.index(inside[-1].mem_id)]
    return label_of(inside[-1].text(strip=True)) if inside else ""


def label_of(text: str) -> str:
    """Return the label that a text opens with, spelled as `heading_key` would."""
    return heading_key(label[0]) if (label := _LABEL.match(text)) else ""


def _traits(column: Column, cell: LexborNode, line: list[LexborNode]) -> Iterator[str]:
    tags = [node.tag or "" for node in line]
    yield f"path {' '.join(tags)}"
    yield f"tags {' '.join(tag for tag in tags if tag not in _WRAPPERS)}"
    yield f"reads {column.attribute} {column.line}"
    yield f"holds {' '.join(sorted({child.tag or '' for child in children(cell)}))}"
    yield from (f"has {name}" for name in cell.attributes if name not in ("class", "id"))
    # The words of one record are outvoted; those that remain are the template's.
    for at, node in enumerate(line[:2]):
        if len(text := node.text()) < 200:
            yield from (f"says {at} {word}" for word in _NO_WORDS.split(text.lower()) if word)
