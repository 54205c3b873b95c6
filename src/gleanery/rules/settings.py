"""The markup around a column's cells, apart from classes and positions.

A redesign that renames every class usually leaves a title in its heading and a count beside its
word. Positions are left out on purpose: they are what a swap of two columns changes.
"""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator

from selectolax.lexbor import LexborNode

from gleanery.pages.page import Page
from gleanery.rules.apply import in_page, reader
from gleanery.rules.places import children, upwards
from gleanery.rules.rule import Column, Rule

Setting = frozenset[str]

_CELLS = 12
_WRAPPERS = ("div", "span")
_NO_WORDS = re.compile(r"[\W\d_]+")


def settings(rule: Rule, page: Page) -> tuple[Setting, ...]:
    """Return for each column the traits that most of its cells have."""
    if rule.kind == "json":
        return tuple(Setting() for _ in rule.columns)
    records = {record.mem_id for record in page.tree.css(rule.records)}
    return tuple(_setting(rule, column, page, records) for column in rule.columns)


def resemblance(one: Setting, other: Setting) -> float:
    return len(one & other) / len(one | other) if one and other else 0.0


def _setting(rule: Rule, column: Column, page: Page, records: set[int]) -> Setting:
    read, seen, traits = reader(column, page, set()), set(), Counter[str]()
    for cell in page.tree.css(in_page(column.selector, rule.records)):
        line = list(upwards(cell))
        depth = next((at for at, node in enumerate(line) if node.mem_id in records), None)
        if depth is not None and line[depth].mem_id not in seen and read(cell):
            seen.add(line[depth].mem_id)
            traits.update(set(_traits(column, cell, line[:depth])))
            if len(seen) == _CELLS:
                break
    return frozenset(trait for trait, count in traits.items() if count * 2 > len(seen))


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
