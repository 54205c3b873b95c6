"""Noticing that a rule no longer reads what it was learned to read.

This runs on every page, so it first glances at a few rows, and studies only the columns that look
odd. Later pages differ from the first in many harmless ways; each alarm therefore asks for a sign
that the data has moved, not merely that it has changed.
"""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator

from msgspec import Struct
from selectolax.lexbor import LexborNode
from xxhash import xxh32_intdigest

from gleanery.pages.page import Page
from gleanery.rules.places import children
from gleanery.rules.renaming import Footprint, footprints
from gleanery.rules.rule import Row, Rule
from gleanery.rules.settings import Setting, settings
from gleanery.rules.shapes import Profile, family, likeness, profile, shape
from gleanery.rules.visible import text_nodes, tidy

_SAMPLE = 200
_STUDIED = 12
_COUNTED = 30
_OFTEN_FILLED, _USUALLY_FILLED = 0.5, 0.7
_NOT_A_LETTER = re.compile(r"[\W\d_]+")


class Sketch(Struct, frozen=True):
    """What a rule's columns looked like while it was known to be right."""

    columns: tuple[Profile, ...]
    owners: dict[str, int]
    """For values that tell a column from all the others, the column that they belong to."""
    layouts: dict[int, int]
    """For each row, a hash of its cells in any order, and one of them in their order."""
    nested: frozenset[tuple[int, int]]
    """The columns of which the first has been seen to contain the second."""
    headings: tuple[str, ...] = ()
    settings: tuple[Setting, ...] = ()
    footprints: dict[str, Footprint] = {}
    unread: tuple[float, float] | None = None
    """How many texts and how many links a record had that no column took."""


def sketch(rule: Rule, rows: list[Row], page: Page | None = None) -> Sketch:
    """Describe the rows that a rule read. Their page, if given, adds its column headings."""
    sample = rows[:_SAMPLE]
    columns = tuple(profile([row[at] for row in sample]) for at in range(len(rule.columns)))
    owners = {
        value: at
        for at, column in enumerate(columns)
        if not any(column.values & other.values for other in columns if other is not column)
        for value in column.values
        if family(value) == "text"
    }
    layouts = dict(_layout(rule, row) for row in sample)
    nested = frozenset(pair for row in sample for pair in _nested(row))
    if page is None or rule.kind == "json" or not rows:
        return Sketch(columns, owners, layouts, nested)
    headings, unread = _headings(rule, page, rows), _unread(rule, page, rows)
    return Sketch(
        columns,
        owners,
        layouts,
        nested,
        headings,
        settings(rule, page),
        footprints(rule, page),
        unread,
    )


def misfit(rule: Rule, sketch: Sketch, page: Page, rows: list[Row]) -> str | None:
    """Return why the rows cannot be trusted, or None when they look as they should."""
    if not rows:
        return "the rule finds no records"
    if len(sketch.columns) != len(rule.columns):
        return None
    glanced = rows if len(rows) <= 3 else [rows[-1], rows[len(rows) // 2], rows[0]]
    if reason := _moved_heading(rule, sketch, page, rows) or _reordered(
        rule, sketch, glanced, rows
    ):
        return reason
    unfilled = (at for at, cell in enumerate(rows[0]) if not cell)
    empty = [at for at in unfilled if not any(row[at] for row in rows)]
    odd = [at for at in range(len(rule.columns)) if _looks_odd(sketch, at, glanced)]
    studied = rows[:: -(-len(rows) // _STUDIED)]
    now = {at: profile([row[at] for row in studied]) for at in odd}
    return (
        _lost(rule, sketch, page, rows, empty)
        or _displaced(rule, sketch, now, len(rows))
        or _swallowed(rule, sketch, rows)
    )


def _looks_odd(sketch: Sketch, at: int, rows: list[Row]) -> bool:
    column, usual = sketch.columns[at], 0
    for row in rows:
        cell = row[at]
        if sketch.owners.get(cell, at) != at:
            return True
        if usual < 2 and (not cell or cell in column.values or shape(cell) in column.shapes):
            usual += 1
    return usual < min(2, len(rows)) and bool(column.values)


def _nested(row: Row) -> list[tuple[int, int]]:
    """Return the row's longest text, paired with each other cell that is a part of it."""
    longest = max((cell for cell in row if cell[:4] != "http"), key=len, default="")
    parts = [at for at, cell in enumerate(row) if 8 < len(cell) < len(longest) and cell in longest]
    return [(row.index(longest), at) for at in parts]


def _swallowed(rule: Rule, sketch: Sketch, rows: list[Row]) -> str | None:
    """A new wrapper can catch a loose selector, which then reads the whole record."""
    for outer, inner in _nested(rows[0]) if len(rows) >= 4 else ():
        if (outer, inner) not in sketch.nested and all(row[inner] in row[outer] for row in rows):
            return f"the column {rule.names[outer]!r} has taken in {rule.names[inner]!r}"
    return None


def _layout(rule: Rule, row: Row) -> tuple[int, int]:
    cells = [cell for cell, column in zip(row, rule.columns, strict=True) if not column.drifts]
    in_order = xxh32_intdigest("\0".join(cells).encode())
    return xxh32_intdigest("\0".join(sorted(cells)).encode()), in_order


def _reordered(rule: Rule, sketch: Sketch, glanced: list[Row], rows: list[Row]) -> str | None:
    """Columns of one kind, such as origin and destination, show a swap only in a known row."""

    def verdicts(some: list[Row]) -> list[bool]:
        layouts = (_layout(rule, row) for row in some)
        return [sketch.layouts[key] != order for key, order in layouts if key in sketch.layouts]

    if any(verdicts(glanced[:2])):
        moved = verdicts(rows)
        # One such row may be a return trip.
        if sum(moved) > max(1, len(moved) // 2):
            return "known records have their values in other columns"
    return None


def heading_key(text: str) -> str:
    """Return a heading without the arrows and counts that come and go."""
    return _NOT_A_LETTER.sub("", text).lower()


def _headings(rule: Rule, page: Page, rows: list[Row]) -> tuple[str, ...]:
    """Return the texts of the row of headings over the records, if there is one."""
    first = page.tree.css_first(rule.records)
    for node in _places_for_headings(first) if first else ():
        texts = [cell.text(strip=True) for cell in children(node)]
        named = [text for text in texts if text]
        if len(named) > 1 and max(map(len, named)) <= 40 and set(rows[0]).isdisjoint(named):
            return tuple(map(heading_key, texts))
    return ()


def _places_for_headings(record: LexborNode) -> Iterator[LexborNode]:
    for start in (record, record.parent):
        node = start.prev if start else None
        while node is not None and not node.is_element_node:
            node = node.prev
        if node is not None:
            yield node.css_first("tr") or node
    if record.tag == "tr":
        yield record


def _moved_heading(rule: Rule, sketch: Sketch, page: Page, rows: list[Row]) -> str | None:
    if not sketch.headings or not any(c.heading or "nth-" in c.selector for c in rule.columns):
        return None
    now = _headings(rule, page, rows)
    if now[: len(sketch.headings)] != sketch.headings:
        for at, heading in enumerate(sketch.headings):
            if heading and heading in now and now[at : at + 1] != (heading,):
                return f"the heading {heading!r} has moved"
    return None


def _unread(rule: Rule, page: Page, rows: list[Row]) -> tuple[float, float]:
    """Return how many texts and how many links a record has that no column takes."""
    records = page.tree.css(rule.records)[:_COUNTED]
    cells = Counter(cell for row in rows[:_COUNTED] for cell in row)
    read = "\0".join(cells)
    texts = links = 0
    for record in records:
        for _, _, text in text_nodes(record):
            # A label that a column cuts off is read, too.
            value = tidy(text) if tidy(text) in cells else tidy(re.split("[:：]", text)[-1])
            if value in cells:
                cells[value] -= 1
            texts += any(map(str.isalnum, value)) and (cells[value] < 0 or value not in read)
        for node in record.css("a[href], img[src]"):
            address = node.attrs.get("href") or node.attrs.get("src") or ""
            links += (page.resolve(address) or "") not in read
    return texts / max(len(records), 1), links / max(len(records), 1)


def _lost(rule: Rule, sketch: Sketch, page: Page, rows: list[Row], empty: list[int]) -> str | None:
    """An empty column may be a badge that only new records wear, so look for where it went."""
    lost = [at for at in empty if sketch.columns[at].filled >= _OFTEN_FILLED]
    if not lost:
        return None
    usual = {at for at, column in enumerate(sketch.columns) if column.filled >= _USUALLY_FILLED}
    gone = usual.intersection(lost)
    if gone and (
        len(gone) * 2 >= len(usual) or any(rule.identity == (rule.names[at],) for at in gone)
    ):
        lost = sorted(gone)
    elif len(rows) < 3:
        lost = []
    elif sketch.unread and not rule.siblings:
        texts, links = (
            now - was for now, was in zip(_unread(rule, page, rows), sketch.unread, strict=True)
        )
        lost = [at for at in lost if _would_fill(sketch.columns[at], texts, links)]
    else:
        lost = [at for at in lost if len(rows) >= 5 and _is_data(sketch.columns[at])]
    return f"the column {rule.names[lost[0]]!r} is empty" if lost else None


def _would_fill(column: Profile, texts: float, links: float) -> bool:
    return (links if "link" in column.families else texts) >= max(0.4, 0.6 * column.filled)


def _is_data(column: Profile) -> bool:
    return column.filled == 1 and len(column.values) >= 5


def _displaced(rule: Rule, sketch: Sketch, now: dict[int, Profile], count: int) -> str | None:
    """Find columns whose values belong to another column, or to none."""
    moves = []
    for at, values in now.items():
        own = sketch.columns[at]
        fits = [likeness(values, column) for column in sketch.columns]
        best = max(range(len(fits)), key=fits.__getitem__)
        # One or two rows say little, unless their values are not even of the column's kind.
        is_telling = count >= 3 or values.families.keys().isdisjoint(own.families)
        if is_telling and fits[best] >= max(0.45, fits[at] + 0.2):
            is_plain = count >= 5 and fits[best] >= max(0.75, fits[at] + 0.4)
            moves.append((at, best, is_plain or _is_of_another_family(values, own)))
        elif _is_of_another_family(values, own):
            return f"the column {rule.names[at]!r} holds another kind of value"
    for at, best, is_plain in moves:
        # When values really move, the column that they left looks wrong as well.
        if is_plain or (len(moves) > 1 and best in now):
            return f"the column {rule.names[at]!r} holds what {rule.names[best]!r} used to"
    return None


def _is_of_another_family(new: Profile, known: Profile) -> bool:
    # A page of prices may all read "面议"; several different strangers are no such stand-in.
    return (
        len(new.values) >= 3
        and len(known.values) >= 3
        and new.families.keys().isdisjoint(known.families)
        and likeness(new, known) < 0.2
    )
