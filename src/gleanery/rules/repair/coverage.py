"""Finding what a page holds that its rule did not read: whole records, and parts of them.

This runs on every page. Each record's text is measured against its cells, and only one that is
built unlike those before it is walked node by node.
"""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import chain, compress
from operator import methodcaller
from typing import Any, Literal, NamedTuple

from msgspec import Struct
from selectolax.lexbor import LexborNode

from gleanery.pages.embedded_json import child_pointer, follow, page_data, steps
from gleanery.pages.page import Page
from gleanery.pages.text import has_word, text_nodes
from gleanery.readers.flatten import FLATTENED_LEVELS
from gleanery.rules.apply import PageRows
from gleanery.rules.cells import scatter
from gleanery.rules.json_lists import items_of
from gleanery.rules.learning.paths import parts_of, path_in
from gleanery.rules.repair.missed_records import missed_records
from gleanery.rules.repair.value_stats import USUALLY_FILLED, ValueStats
from gleanery.rules.rule import Row, Rule
from gleanery.strings import collapse_spaces
from gleanery.values.patterns import has_digit

_MOST_KEPT = 300
"""Constants in one rule's coverage."""
_EDGES = " .…|｜·•,，;；、/()[]（）【】-"
"""What cutting a value, or completing a truncated one, may drop from its ends."""
_BETWEEN = "\0\0"
"""Longer than a space, so that a cell of several text nodes never measures as one does."""
_raw_text = methodcaller("text", separator=_BETWEEN, strip=True, skip_empty=True)
"""An element's stripped text nodes, hidden or not, in one call to the parser."""


class Gap(NamedTuple):
    """Something on a page that no column reads."""

    kind: Literal["record", "block", "text", "part", "url", "key"]
    """A block lies beside the list and holds no record. A part is read, but with another value."""
    path: str
    """Where it is, in terms that hold for every record and page of the template."""
    node: Any = None
    record: int = -1
    text: str = ""


class Coverage(Struct, frozen=True):
    """What a rule is known to leave unread, which is therefore no alarm."""

    constants: frozenset[str] = frozenset()
    """Labels, buttons and other texts of the template."""
    paths: frozenset[str] = frozenset()
    """Where any value may go unread, such as in a column that the user dropped."""

    def __or__(self, other: Coverage | None) -> Coverage:
        other = other or self
        return Coverage(self.constants | other.constants, self.paths | other.paths)

    @classmethod
    def of(cls, gaps: Sequence[Gap]) -> Coverage:
        counts = Counter(gap.text for gap in gaps if gap.kind == "text").most_common(_MOST_KEPT)
        constants = frozenset(t for t, count in counts if count > 1 or t.endswith((":", "：")))
        return cls(constants, frozenset(gap.path for gap in gaps if gap.text not in constants))


def find_gaps(
    rule: Rule, columns: Sequence[ValueStats], known: Coverage, page: Page, reading: PageRows
) -> Iterator[Gap]:
    """Yield what the reading leaves out, other than what it is known to."""
    if rule.kind == "json":
        items = items_of(follow(page_data(page), steps(rule.records)))
        unread = _pointers(items, "", {column.selector for column in rule.columns})
        yield from (Gap("key", path) for path in unread if path not in known.paths)
    elif reading.rows:
        missed = set()
        for path, node, is_record in missed_records(rule, columns, known.paths, page, reading):
            yield Gap("record" if is_record else "block", path, node)
            missed.add(node.mem_id)
        yield from _Records(rule, columns, known, page).gaps(reading, missed)


def _pointers(items: list[Any], prefix: str, read: set[str]) -> Iterator[str]:
    """Yield the pointers to the values that some item has and no column reads."""
    objects = [item for item in items if isinstance(item, dict)]
    for key in dict.fromkeys(chain.from_iterable(objects)):
        if (pointer := child_pointer(prefix, key)) not in read:
            values = [item[key] for item in objects if item.get(key) not in (None, "", [], {})]
            if not all(isinstance(value, dict) for value in values):
                yield pointer
            elif pointer.count("/") < FLATTENED_LEVELS:
                yield from _pointers(values, pointer, read)


class _Records:
    def __init__(
        self, rule: Rule, columns: Sequence[ValueStats], known: Coverage, page: Page
    ) -> None:
        self._rule, self._columns, self._known, self._page = rule, columns, known, page

    def gaps(self, reading: PageRows, missed: set[int]) -> Iterator[Gap]:
        is_text = [not column.attribute for column in self._rule.columns]
        spans = parts_of(reading.records) if self._rule.siblings else None
        bars = {column.split for column in self._rule.columns} - {""}
        # Records are built alike if they have as much text besides their cells, and as many empty
        # cells. Failing that, if they have as many texts, leftovers and separators. One of each
        # is walked.
        clean: set[tuple[int, ...]] = set()
        for at, (record, row) in enumerate(zip(reading.records, reading.cells, strict=True)):
            text = _BETWEEN.join(map(_raw_text, spans[at])) if spans else _raw_text(record)
            size = len(text) - len("".join(compress(row, is_text))), row.count("")
            if size in clean or not (any(row) or record.mem_id in missed):
                continue
            pieces = text.split(_BETWEEN)
            left = set(pieces).difference(row, self._known.constants)
            build = len(pieces), len(left), row.count(""), *map(text.count, bars)
            if build not in clean:
                parts = spans[at] if spans else [record]
                found = [*self._urls(at, parts, row)]
                found += (
                    self._texts(at, parts, row, [*map(collapse_spaces, pieces)])
                    if left or "" in row
                    else ()
                )
                if found := [gap for gap in found if gap.path not in self._known.paths]:
                    yield from found
                    continue
            clean |= {size, build}

    def _urls(self, at: int, parts: Sequence[LexborNode], row: Row) -> Iterator[Gap]:
        pairs = zip(self._rule.columns, row, strict=True)
        row = row + [value for c, cell in pairs if c.parts for value in scatter(c, cell)]
        for part in parts:
            for node in part.css("a[href], img[src]"):
                url = self._page.resolve(
                    href := node.attrs.get("href") or node.attrs.get("src") or ""
                )
                if (url or href) not in row and not href.startswith(("#", "javascript:", "data:")):
                    yield Gap("url", f"{path_in(part, node)} url", node, at, url or href)

    def _texts(
        self, at: int, parts: Sequence[LexborNode], row: Row, pieces: list[str]
    ) -> Iterator[Gap]:
        columns = self._rule.columns
        # These cells were cut out of a text node, or put together from several.
        built = [i for i, cell in enumerate(row) if cell and cell not in pieces]
        built = sorted((i for i in built if not columns[i].attribute), key=lambda i: -len(row[i]))
        cuts = [each for column in columns for each in column.parts or (column,)]
        labels = {mark.strip() for c in cuts for mark in (c.after, c.prefix, c.split, *c.before)}
        marks = "|".join(map(re.escape, sorted(labels - {""}, key=len, reverse=True))) or "\0"
        is_lacking = any(
            not cell and known.filled >= USUALLY_FILLED
            for cell, known in zip(row, self._columns, strict=True)
        )
        # The value that a record lacks may equal another of its cells.
        read = {cell for cell in row if not is_lacking or pieces.count(cell) <= row.count(cell)}
        numbers: dict[int, list[Gap]] = {}
        figures = [i for i in built if self._columns[i].is_number]
        for part in parts:
            for _, parent, raw in text_nodes(part):
                text = collapse_spaces(raw)
                # An old price may be read by its own column, and by that of the new one too.
                is_twice = len(text) > 3 and any(text in row[i] for i in figures)
                if (text in read and not is_twice) or text in self._known.constants:
                    continue
                rest = []
                for fragment in filter(has_word, re.split(marks, text)):
                    core = fragment.strip(_EDGES)
                    if (whole := next((i for i in built if core in row[i]), None)) is None:
                        rest.append(_without(core, [row[i] for i in built]))
                        continue
                    gap = Gap("part", f"{path_in(part, parent)} part", parent, at, core)
                    if is_lacking:
                        yield gap
                    elif has_digit(core) and self._columns[whole].is_number:
                        numbers.setdefault(whole, []).append(gap)
                if (
                    has_word(unread := collapse_spaces(" ".join(rest)))
                    and unread not in self._known.constants
                ):
                    kept = text if unread == text.strip(_EDGES) else unread
                    yield Gap("text", path_in(part, parent), parent, at, kept)
        yield from (gap for gaps in numbers.values() if len(gaps) > 1 for gap in gaps)


def _without(text: str, cells: list[str]) -> str:
    for cell in cells:
        text = text.replace(cell, " ")
    return text
