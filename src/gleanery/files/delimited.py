"""Rows of a CSV or TSV file, whichever separator it uses."""

from __future__ import annotations

import csv
import re
from collections import Counter, deque
from collections.abc import Iterator
from itertools import chain, islice
from pathlib import Path

from gleanery.files.lines import numbered_lines
from gleanery.files.remarks import Remark, Tell

MAX_CELL = 2**20
"""Characters in one cell. It also bounds how far an unclosed quote is followed."""

_SEPARATORS = "\t;,|，"
_DECLARED = re.compile(r"sep=(.)\s*", re.IGNORECASE)


def read_rows(path: Path, tell: Tell) -> Iterator[tuple[int, list[str]]]:
    """Yield each row with the line that it starts on."""
    csv.field_size_limit(max(csv.field_size_limit(), MAX_CELL))
    lines = numbered_lines(path, tell)
    head = list(islice(lines, 100))
    if head and (declared := _DECLARED.fullmatch(head[0][1])):
        return _rows(chain(head[1:], lines), declared[1], tell)
    sample = [line[:10_000] for _, line in head if line.strip()]
    separator = max(_SEPARATORS, key=lambda candidate: _fit(sample, candidate))
    return _rows(chain(head, lines), separator if _fit(sample, separator)[0] else ",", tell)


def _fit(sample: list[str], separator: str) -> tuple[float, int]:
    """Score a separator by how many rows it splits alike, then by into how many cells."""
    widths = [len(row) for row in csv.reader(sample[:100], delimiter=separator)]
    width, rows = next(iter(Counter(w for w in widths if w > 1).most_common(1)), (1, 0))
    # Commas in prose split a few lines of a file that has one column, and no heading.
    if widths[:1] == [1] and (len(widths) < 3 or len(set(widths[1:])) > 2 > rows * 4 / len(widths)):
        return 0, 1
    return rows / max(len(widths), 1), width


def _rows(
    lines: Iterator[tuple[int, str]], separator: str, tell: Tell
) -> Iterator[tuple[int, list[str]]]:
    again: deque[tuple[int, str]] = deque()
    taken: list[tuple[int, str]] = []

    def feed() -> Iterator[str]:
        while line := again.popleft() if again else next(lines, None):
            taken.append(line)
            yield line[1]

    while True:
        try:
            for row in csv.reader(feed(), delimiter=separator, skipinitialspace=True, strict=True):
                yield taken[0][0], row
                taken.clear()
            return
        except csv.Error:
            # An unclosed quote swallows the rows after it, so give those another turn.
            number, line = taken[0]
            again.extendleft(reversed(taken[1:]))
            taken.clear()
            if len(line) > MAX_CELL:
                tell(Remark(f"Left out: a cell is over {MAX_CELL:,} characters.", number, True))
            elif line.count('"') % 2:
                tell(Remark("Left out: a quotation mark is never closed.", number, True))
            else:
                yield number, next(csv.reader([line], delimiter=separator, skipinitialspace=True))
