"""Rows of a CSV or TSV file, whichever separator it uses."""

from __future__ import annotations

import csv
import re
from collections import Counter, deque
from collections.abc import Iterator
from functools import partial
from itertools import chain, dropwhile, islice

from gleanery.readers.files import InputFile
from gleanery.readers.remarks import Tell, loss
from gleanery.readers.text import numbered_lines

MAX_CELL = 2**20
"""Characters in one cell. It also bounds how far an unclosed quote is followed."""

# Where none fits, the first keeps each line whole: it is ASCII's unit separator.
_SEPARATORS = "\x1f\t;,|，"
_DECLARED = re.compile(r"sep=(.)\s*", re.IGNORECASE)


def read_rows(file: InputFile, tell: Tell) -> Iterator[tuple[int, list[str]]]:
    """Yield each row with the line that it starts on."""
    csv.field_size_limit(max(csv.field_size_limit(), MAX_CELL))
    lines = numbered_lines(file, tell)
    head = list(islice(lines, 100))
    if head and (declared := _DECLARED.fullmatch(head[0][1])):
        return _rows(chain(head[1:], lines), declared[1], tell)
    sample = [line[:10_000] for _, line in head if line.strip()]
    return _rows(chain(head, lines), max(_SEPARATORS, key=partial(_fit, sample)), tell)


def _fit(sample: list[str], separator: str) -> tuple[int, int]:
    """Score a separator by how many rows it splits alike, then by into how many cells."""
    widths = [len(row) for row in csv.reader(sample, delimiter=separator)]
    table = list(dropwhile(lambda width: width < 2, widths))
    split = [width for width in table if width > 1]
    # Commas in prose split a few lines of a file that has one column, but not its heading.
    if not split or (table != widths and (len(split) < 2 or 2 * len(split) <= len(table))):
        return 0, 0
    width, rows = Counter(split).most_common(1)[0]
    return rows, width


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
                tell(loss("readers.long_cell", line=number, limit=MAX_CELL))
            elif line.count('"') % 2:
                tell(loss("readers.open_quote", line=number))
            else:
                yield number, next(csv.reader([line], delimiter=separator, skipinitialspace=True))
