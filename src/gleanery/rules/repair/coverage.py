"""Finding what a page holds that its rule did not read: whole records, and parts of them.

This runs on every page. Each record's text is compared with its cells as sets, and only a record
with something left over is walked node by node.
"""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import chain
from typing import Any, Literal, NamedTuple

from msgspec import Struct
from selectolax.lexbor import LexborNode

from gleanery.pages.embedded_json import child_pointer, follow, page_data, steps
from gleanery.pages.page import Page
from gleanery.pages.text import has_word, text_nodes, tidy
from gleanery.readers.flatten import FLATTENED_LEVELS
from gleanery.rules.apply import Reading
from gleanery.rules.json_lists import items_of
from gleanery.rules.learning.paths import parts_of, path_in, text_pieces
from gleanery.rules.repair.missed_records import missed_records
from gleanery.rules.repair.value_stats import ValueStats
from gleanery.rules.rule import Row, Rule
from gleanery.values.patterns import has_digit

_MOST_KEPT = 300
"""Constants in one rule's coverage."""
_EDGES = " .…|｜·•,，;；、/()[]（）【】-"
"""What cutting a value, or completing a truncated one, may drop from its ends."""


class Gap(NamedTuple):
    """Something on a page that no column reads."""

    kind: Literal["record", "block", "text", "number", "url", "key"]
    """A block lies beside the list and holds no record. A number shares its cell with another."""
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
    rule: Rule, columns: Sequence[ValueStats], known: Coverage, page: Page, reading: Reading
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

    def gaps(self, reading: Reading, missed: set[int]) -> Iterator[Gap]:
        constants = self._known.constants
        # Records with as many texts, leftovers and empty cells are built alike: one is walked.
        clean: set[tuple[int, int, int]] = set()
        records = parts_of(reading.records) if self._rule.siblings else None
        for at, (record, row) in enumerate(zip(reading.records, reading.cells, strict=True)):
            parts = records[at] if records else (record,)
            pieces = text_pieces(record) if not records else [*chain(*map(text_pieces, parts))]
            left = set(pieces).difference(row, constants)
            if (build := (len(pieces), len(left), row.count(""))) in clean:
                continue
            if not any(row) and record.mem_id not in missed:
                continue
            found = [*self._urls(at, parts, row)]
            if left:
                found += self._texts(at, parts, row, set(map(tidy, pieces)))
            if not (found := [gap for gap in found if gap.path not in self._known.paths]):
                clean.add(build)
            yield from found

    def _urls(self, at: int, parts: Sequence[LexborNode], row: Row) -> Iterator[Gap]:
        for part in parts:
            for node in part.css("a[href], img[src]"):
                url = self._page.resolve(
                    href := node.attrs.get("href") or node.attrs.get("src") or ""
                )
                if (url or href) not in row and not href.startswith(("#", "javascript:", "data:")):
                    yield Gap("url", f"{path_in(part, node)} url", node, at, url or href)

    def _texts(
        self, at: int, parts: Sequence[LexborNode], row: Row, pieces: set[str]
    ) -> Iterator[Gap]:
        columns = self._rule.columns
        # These cells were cut out of a text node, or put together from several.
        built = [i for i, cell in enumerate(row) if cell and cell not in pieces]
        built = sorted((i for i in built if not columns[i].attribute), key=lambda i: -len(row[i]))
        labels = {mark.strip() for c in columns for mark in (c.after, c.prefix, c.split, *c.before)}
        marks = "|".join(map(re.escape, sorted(labels - {""}, key=len, reverse=True))) or "\0"
        numbers: dict[int, list[Gap]] = {}
        for part in parts:
            for _, parent, raw in text_nodes(part):
                if (text := tidy(raw)) in row or text in self._known.constants:
                    continue
                rest = []
                for fragment in filter(has_word, re.split(marks, text)):
                    core = fragment.strip(_EDGES)
                    if (whole := next((i for i in built if core in row[i]), None)) is None:
                        rest.append(_without(core, [row[i] for i in built]))
                    elif has_digit(core) and self._columns[whole].is_number:
                        gap = Gap("number", f"{path_in(part, parent)} number", parent, at, core)
                        numbers.setdefault(whole, []).append(gap)
                if has_word(unread := tidy(" ".join(rest))) and unread not in self._known.constants:
                    kept = text if unread == text.strip(_EDGES) else unread
                    yield Gap("text", path_in(part, parent), parent, at, kept)
        yield from (gap for gaps in numbers.values() if len(gaps) > 1 for gap in gaps)


def _without(text: str, cells: list[str]) -> str:
    for cell in cells:
        text = text.replace(cell, " ")
    return text
