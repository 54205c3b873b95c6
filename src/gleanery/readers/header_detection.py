"""Finding a table's header among the titles and notes that people put above it.

A header is known by how it differs from the rows below: words over numbers, dates or codes.
"""

from __future__ import annotations

import re
from collections.abc import Sequence
from itertools import dropwhile, groupby, islice, takewhile
from statistics import median_high
from typing import NamedTuple

from gleanery.readers.cells import (
    DATE,
    NUMBER,
    WORDS,
    column_forms,
    extent,
    filled,
    form_of,
    is_unit,
    is_value,
    margin,
)
from gleanery.readers.sheet import Row, Sheet
from gleanery.strings import collapse_spaces
from gleanery.values.headings import meaning
from gleanery.values.lexicon import LEXICON, either

HEAD = 60
"""Rows at the top of a table that its header is looked for in."""

_EVIDENCE = 20
"""Rows below a header that it is compared with."""
_MOST_LEVELS = 4
_MOST_TITLES = 3
"""Lines between a blank one and the header of a further table."""
_YEAR_OR_MONTH = re.compile(r"(?:19|20)\d\d(?:[-/年]\d\d?月?|年)?").fullmatch
_RULE = re.compile(r"[-=_+: ]{3,}").fullmatch
_TYPE = re.compile(rf"(?i)[<(]?(?:{either(LEXICON.type_names).pattern})[\d(), ]*>?").fullmatch
_WORDS_ONLY = re.compile(r"\0([^\d\0]+)(?=\0)")
_FEWEST_UNDER_LABEL = 3
"""Cells in the row under a section's label. Above fewer, a lone cell is a record with a gap."""

Cells = list[str]


class Header(NamedTuple):
    """`start` and `end` are indexes into the head, and are equal for a table with no header."""

    start: int
    end: int
    names: list[str]


def find_header(head: list[Row], sheet: Sheet) -> Header:
    """`head` starts with a filled row. An empty row in it has no cells."""
    rows = [cells for _, cells in head]
    start = _first_row(rows)
    if _is_data(rows[start], _below(rows, start)):
        return Header(start, start, [""] * len(rows[start]))
    last = start
    while last - start < _MOST_LEVELS - 1 and _is_lower_level(head, last, sheet):
        last += 1
    return with_upper_levels(head, last, sheet)


def with_upper_levels(head: list[Row], last: int, sheet: Sheet) -> Header:
    """Name the columns by one row and by the groups above it: "Imports Tonnes"."""
    start, names = last, head[last][1]
    while start and last - start < _MOST_LEVELS - 1:
        if not (groups := _groups(head[start - 1], names, sheet)):
            break
        start -= 1
        padded = names + [""] * (len(groups) - len(names))
        names = [
            name if f"{name} ".startswith(f"{group} ") else f"{group} {name}"
            for group, name in zip(groups + [""] * len(padded), padded, strict=False)
        ]
        names = list(map(collapse_spaces, names))
    return Header(start, last + 1, list(map(collapse_spaces, names)))


def _below(rows: Sequence[Cells], index: int) -> list[Cells]:
    """Return the rows under one, stopping at a gap once there are some to judge by."""
    below: list[Cells] = []
    for row in rows[index + 1 :]:
        if len(below) == _EVIDENCE or (not row and below):
            break
        below += [row] * bool(row)
    return below


def _first_row(rows: list[Cells]) -> int:
    """Find where the table starts: titles and notes above it fill fewer cells than its rows."""
    indexes = [index for index, row in enumerate(rows) if row]
    # Comments may hold separators. But a header may be commented out, or start "# of ships".
    after = list(dropwhile(lambda index: rows[index][0].startswith("#"), indexes))
    if after and after != indexes and _names_columns(rows[after[0]], _below(rows, after[0])):
        indexes = after if filled(rows[after[0]]) > 1 else indexes
    start = _first_full_row(rows, indexes)
    # A small table above a wider one fills fewer cells too, but has a header of its own.
    for is_filled, run in groupby(range(start), lambda index: bool(rows[index])):
        if is_filled and not rows[(block := list(run))[-1] + 1]:
            first = _first_full_row(rows, block)
            header, body = rows[first], rows[first + 1 : block[-1] + 1]
            is_large = len(body) >= 3 or (filled(header) >= 3 and body)
            if is_large and filled(header) > 1 and _names_columns(header, body):
                return first
    return start


def _first_full_row(rows: list[Cells], indexes: list[int]) -> int:
    counts = [filled(rows[index]) for index in indexes]
    usual = median_high([count for count in counts if count > 1] or [1])
    if 2 * sum(count > 1 for count in counts) < len(counts) and counts[-1] == 1:
        # One column, unless a short table stands among many notes.
        full = [index for index, count in zip(indexes, counts, strict=True) if count >= usual > 2]
        is_table = len(full) > 1 and _names_columns(rows[full[0]], [rows[at] for at in full[1:]])
        return full[0] if is_table else indexes[0]
    for at, (index, count) in enumerate(zip(indexes[:-1], counts, strict=False)):
        if count < usual and count <= max(1, usual / 2):
            continue
        # The next fuller line is the real header if it names the columns.
        fuller = next((other for other in indexes[at + 1 :] if filled(rows[other]) > count), None)
        if fuller is None or not _names_columns(rows[fuller], _below(rows, fuller)):
            return index
        if count >= usual and fuller != indexes[at + 1]:
            return index
    return indexes[-1]


def _votes(row: Cells, body: list[Cells]) -> tuple[int, int]:
    """Count the cells that differ from the values below them, and those that look the same."""
    unlike = alike = 0
    for at, usual in column_forms(body).items():
        if at < len(row) and (form := form_of(row[at])):
            if form == usual and not _is_period(row[at], at, body):
                alike += 1
            elif form == WORDS or is_value(row[at]) or usual in (NUMBER, DATE):
                unlike += 1
    return unlike, alike


def _is_period(cell: str, at: int, body: list[Cells]) -> bool:
    """Whether a year or month stands over other values, of which a few may look like one."""
    if not _YEAR_OR_MONTH(cell):
        return False
    below = [other for row in body for other in row[at : at + 1] if other]
    return 2 * sum(bool(_YEAR_OR_MONTH(other)) for other in below) < len(below)


def _names_columns(row: Cells, body: list[Cells]) -> bool:
    unlike, alike = _votes(row, body)
    return unlike > 0 and not alike


def _recurs(row: Cells, others: list[Cells]) -> bool:
    """Whether one of a row's cells stands in the same column of another row."""
    return any(
        cell and cell == twin
        for other in others
        if other != row
        for cell, twin in zip(row, other, strict=False)
    )


def _is_data(row: Cells, body: list[Cells]) -> bool:
    unlike, alike = _votes(row, body)
    if unlike or alike:
        return not unlike
    # Where all is words, only a cell that keeps coming back in its column tells.
    return len(row) > 1 and sum(_recurs(row, [other]) for other in body) > 1


def _is_lower_level(head: list[Row], index: int, sheet: Sheet) -> bool:
    if len(head) < index + 3 or not (lower := head[index + 1][1]):
        return False
    body = _below([cells for _, cells in head], index + 1)
    is_merged = head[index][0] in sheet.merges
    could_head = _names_columns(lower, body) or (is_merged and not column_forms(body))
    return could_head and not is_units(lower, body) and bool(_groups(head[index], lower, sheet))


def _groups(upper: Row, names: Cells, sheet: Sheet) -> list[str]:
    """Return the label over each column, or nothing if the row is no level of the header."""
    line, cells = upper
    first, width = min(margin(names), margin(cells)), max(extent(names), extent(cells))
    labels = (cells + [""] * width)[:width]
    # "Period: June" and "Unit: tonnes" are notes on the whole table.
    if not any(labels) or any(re.search("[:：]", label) for label in labels):
        return []
    groups = labels.copy()
    merges = [merge for merge in sheet.merges.get(line, ()) if merge.left < width]
    if is_merged := any(merge.right > merge.left for merge in merges):
        for _, left, _, right in merges:
            groups[left : right + 1] = [labels[left]] * len(groups[left : right + 1])
    else:  # Saved as text, a merged cell is followed by empty ones.
        for at in range(1, min(width, len(names))):
            groups[at] = groups[at] or (groups[at - 1] if names[at] and names[at - 1] else "")
    if filled(labels) == 1 and labels[first]:
        return []  # A title.
    own = (names + [""] * width)[first:width]
    joined = list(zip(groups[first:], own, strict=True))
    is_needed = len(set(own) - {""}) < len(own) and len(set(joined) - {("", "")}) == len(joined)
    return groups if groups != labels and (is_merged or is_needed) else []


def is_units(row: Cells, body: list[Cells]) -> bool:
    """Whether the row under a header holds units and marks, such as `,,-,$`, or is a rule."""
    if _RULE("".join(row)) and max(map(len, row)) > 2:
        return True
    forms = column_forms(body)
    # Official forms number their columns, those of words too.
    if len(row) > max(2, len(forms)) and body and row == [str(n + 1) for n in range(len(row))]:
        return True
    # The first cell may be a label, such as "Unit".
    marks = [(at, cell) for at, cell in enumerate(row) if cell and (at or at in forms)]
    if any(map(is_value, row)) or (row[0] and _recurs(row[:1], body)):
        return False
    return any(forms.get(at) == NUMBER and is_unit(cell) for at, cell in marks) and all(
        is_unit(cell) or not any(map(str.isalnum, cell)) or cell[0] in "([（" or at in forms
        for at, cell in marks
    )


def is_translation(row: Cells, header: Cells, body: list[Cells]) -> bool:
    """Whether the row under a header says it again, in another language or as field names."""
    pairs = [(meaning(a.lower()), meaning(b.lower())) for a, b in zip(header, row, strict=False)]
    agreeing = sum(bool(one) and one == other for one, other in pairs)
    return agreeing > 1 and not any(map(is_value, row)) and _names_columns(row, body)


def is_types(row: Cells, body: list[Cells]) -> bool:
    """Whether the row under a header names each column's type."""
    return filled(row) > 1 and all(map(_TYPE, filter(None, row))) and _names_columns(row, body)


def wordy_rows(rows: list[Row], forms: dict[int, str]) -> list[int]:
    """Find where the first few runs of rows with only words start, among rows with values."""
    if not forms:
        return []
    at = min(forms)
    # One search of a whole column is much quicker than a test of each row.
    column = [cells[at] if len(cells) > at else "" for _, cells in rows]
    words = set(_WORDS_ONLY.findall("\0" + "\0".join(column) + "\0"))
    found = (index for index, cell in enumerate(column if words else ()) if cell in words)
    wordy = [
        index
        for index in islice(found, _EVIDENCE)
        for row in [rows[index][1]]
        if 1 < len(set(row) - {""}) == filled(row) == extent(row) - margin(row)
        if all(form_of(cell) == WORDS for cell in row if cell)
    ]
    return [index for index in wordy if index - 1 not in wordy]


def heads_other_rows(row: Cells, above: list[Cells], below: list[Cells]) -> bool | None:
    """Whether a row of words with no blank line above it is a header; None if it may be."""
    if not below or _recurs(row, above + below):
        return False
    before, after = column_forms(above), column_forms(below)
    is_apart = not any(_recurs(other, above) for other in below)
    if len(below) > 1 and is_apart:
        has_headings = sum(bool(meaning(cell.lower())) for cell in row) > 1
        if after.keys() - before.keys() or (has_headings and after != before):
            return True
    return None if is_apart or len(before) > 1 else False


def section_labels(rows: list[Cells]) -> list[str]:
    """Return the cells that stand alone, each over a run of full rows."""
    lone = [at for at, row in enumerate(rows[:-1]) if filled(row) == 1 < len(row)]
    over = [rows[at] for at in lone if filled(rows[at + 1]) >= _FEWEST_UNDER_LABEL]
    labels = [cell for row in over for cell in row if form_of(cell) == WORDS]
    is_pattern = len(labels) == len(lone) and len(set(map(margin, over))) == 1
    return labels if is_pattern and (len(labels) > 1 or lone == [0]) else []


def is_rearranged(row: Cells, header: Cells) -> bool:
    """Whether a row is the header of a like table, as when two exports are put in one file."""
    names, cells = set(filter(None, header)), list(filter(None, row))
    shared = len(names.intersection(cells))
    is_same = row[: extent(row)] == header[: extent(header)]
    return not is_same and shared > max(1, len(cells) / 2) and not any(map(is_value, cells))


def starts_table(rows: list[Cells], header: Cells, above: list[Cells]) -> bool:
    """Whether the rows that follow a blank line are another table, with titles or without."""
    titles = len(list(takewhile(lambda row: filled(row) < 2, rows)))
    if titles > _MOST_TITLES or not (body := _below(rows, titles)):
        return False
    row = rows[titles]
    cells = list(filter(None, row))
    if not above or row[: extent(row)] == header[: extent(header)] or _recurs(row, above + body):
        return False
    if extent(row) != extent(header) and not any(map(is_value, cells)):
        fits = all(extent(other) == extent(row) for other in body)
        if fits and all(extent(other) != extent(row) for other in above):
            return True
    unlike, alike = _votes(row, body)
    # Several years may head columns, but one is a record's number.
    if alike or sum(map(is_value, cells)) == 1 or len(cells) < max(map(filled, body)) - 1:
        return False
    if len(set(cells) & set(header)) >= min(2, len(cells) - 1):
        return True
    if not unlike:
        # Where the table above has values, another has words all the way down.
        under = [other[at] for at in column_forms(above) for other in (row, *body) if other[at:]]
        has_words = len(set(under)) > 2 and all(form_of(cell) == WORDS for cell in under)
        return not column_forms(body) and (has_words or all(meaning(c.lower()) for c in cells))
    # One word among numbers may be a record's "ask us": then the rows go on as they did.
    goes_on = column_forms(body) == column_forms(above) and any(
        _recurs([cell * (form_of(cell) == WORDS) for cell in other], above) for other in body
    )
    return unlike > 1 or bool(titles) or not goes_on
