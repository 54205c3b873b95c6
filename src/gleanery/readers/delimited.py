"""Rows of a CSV or TSV file, whichever separator it uses."""

from __future__ import annotations

import csv
import re
from collections import Counter, deque
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from functools import partial
from itertools import chain, dropwhile, islice

from gleanery.errors import LimitError
from gleanery.readers.files import InputFile
from gleanery.readers.remarks import Tell, loss, note
from gleanery.readers.sheet import Row, Rows
from gleanery.readers.text import MAX_LINE, numbered_lines

MAX_CELL = 2**20
"""Characters in one cell."""

_SAMPLE = 100
"""Lines that the separator is chosen by."""
_BLOCK = 500
# Where none fits, the first keeps each line whole: it is ASCII's unit separator.
_SEPARATORS = "\x1f\t;,|，"
_DECLARED = re.compile(r'"?sep=(.)"?\s*', re.IGNORECASE)
# Exports write ="00600" so that Excel keeps the zeros.
_TEXT_FORMULA = re.compile(r'="((?:[^"]|"")*+)"')
_NUMBER = re.compile(r'\s*"?-?\d[\d./:-]*"?\s*').fullmatch
_DECIMAL = re.compile(r"-?\d+(?:\.\d{3})*(?:,\d+)?\s*[%€]?\s*").fullmatch

_Line = tuple[int, str]


def read_rows(file: InputFile, tell: Tell) -> Rows:
    """Yield each row with the line that it starts on."""
    csv.field_size_limit(max(csv.field_size_limit(), 2 * MAX_LINE))
    lines = numbered_lines(file, tell)
    head = list(islice(lines, _SAMPLE))
    declared = _DECLARED.fullmatch(head[0][1]) if head else None
    head = head[1:] if declared else head
    sample = _sample(line for _, line in head)
    separator = declared[1] if declared else max(_SEPARATORS, key=partial(_fit, sample))
    parser = _Parser(chain(head, lines), separator, _fit(sample, separator)[1] or 1, tell)
    return chain.from_iterable(parser.blocks())


def is_table(text: str) -> bool:
    """Whether the start of a file has a separator that splits nearly all its lines alike."""
    sample = _sample(text.splitlines()[:-1] if len(text) > 10_000 else text.splitlines())
    rows, width = max(_fit(sample, separator) for separator in _SEPARATORS)
    return rows >= max(0.9 * len(sample), 2) and rows * width >= 6


def _sample(lines: Iterable[str]) -> list[str]:
    return [line[:10_000] for line in islice(lines, _SAMPLE) if line.strip()]


def _fit(sample: list[str], separator: str) -> tuple[int, int]:
    """Score a separator by how many rows it splits alike, then by into how many cells."""
    widths = [len(row) for row in csv.reader(sample, delimiter=separator, skipinitialspace=True)]
    table = list(dropwhile(lambda width: width < 2, widths))
    split = [width for width in table if width > 1]
    # Commas in prose split a few lines of a file that has one column, but not its heading.
    if not split or (table != widths and (len(split) < 2 or 2 * len(split) <= len(table))):
        return 0, 0
    # Where the comma is the decimal mark, a spreadsheet saves one column of numbers unquoted.
    if separator == "," and widths[0] == 1 and all(map(_DECIMAL, sample[1:])):
        return 0, 0
    width, rows = Counter(split).most_common(1)[0]
    return rows, width


class _Parser:
    def __init__(self, lines: Iterator[_Line], separator: str, width: int, tell: Tell) -> None:
        self._lines = lines
        self._separator = separator
        self._width = width
        self._tell = tell
        self._reader = partial(csv.reader, delimiter=separator, skipinitialspace=True, strict=True)
        mark = re.escape(separator)
        self._cells = re.compile(
            rf' *=?"((?:[^"]|"")*+)" *(?:{mark}|\Z)|([^{mark}]*)(?:{mark}|\Z)'
        ).findall

    def blocks(self) -> Iterator[Iterable[Row]]:
        """Most blocks have a row on each line, and are split in one go."""
        while block := list(islice(self._lines, _BLOCK)):
            numbers, lines = zip(*block, strict=True)
            rows = self._line_by_line(lines) if max(map(len, lines)) <= MAX_CELL else []
            if len(rows) == len(lines):
                yield zip(numbers, rows, strict=True)
            else:
                yield self._row_by_row(deque(block))

    def _line_by_line(self, lines: Sequence[str]) -> list[list[str]]:
        text, separator = "".join(lines), self._separator
        if '"' not in text:
            return [line.rstrip("\r\n").split(separator) for line in lines]
        with suppress(csv.Error):
            return [] if '="' in text else list(self._reader(lines))
        return []

    def _row_by_row(self, waiting: deque[_Line]) -> Rows:
        while waiting:
            taken: list[_Line] = []
            try:
                row = next(self._reader(self._taking(waiting, taken)))
            except csv.Error:
                row = None
            number, line = taken[0]
            if row is None or (len(taken) > 1 and self._are_rows(taken, row)):
                # A stray quotation mark swallowed the rows after it, so give those another turn.
                waiting.extendleft(reversed(taken[1:]))
                is_unclosed = row is None and line.count('"') % 2 and self._opens_quote(line)
                row = self._as_typed(line)
                if is_unclosed and not (self._separator == "\t" and len(row) == self._width):
                    self._tell(loss("readers.open_quote", line=number))
                    continue
            elif '="' in line and len(taken) == 1:
                row = self._as_typed(line)
            if max(map(len, row), default=0) > MAX_CELL:
                self._tell(loss("readers.long_cell", line=number, limit=MAX_CELL))
            else:
                yield number, row

    def _taking(self, waiting: deque[_Line], taken: list[_Line]) -> Iterator[str]:
        """Feed one row's lines to the reader, following an open quote up to the limit."""
        size = 0
        while line := waiting.popleft() if waiting else next(self._lines, None):
            taken.append(line)
            if (size := size + len(line[1])) > MAX_LINE:
                if 2 * sum(self._is_full(text) for _, text in taken) < len(taken):
                    raise LimitError("readers.long_line", number=taken[0][0], limit=MAX_LINE)
                return
            yield line[1]

    def _are_rows(self, taken: list[_Line], row: list[str]) -> bool:
        """Whether a cell of several lines is really rows: from `"big one` down to `5"`."""
        lines = [line for _, line in taken if line.strip()]
        if self._width < 2 or len(lines) < 2 or not all(map(self._is_full, lines)):
            return False
        columns = zip(*map(self._as_typed, lines), strict=True)
        # Cells seldom hold tabs, but often commas, so those need more to go on.
        has_numbers = any(all(map(_NUMBER, cells)) for cells in columns)
        if self._separator == "\t" or has_numbers or len(row) != self._width:
            return True
        self._tell(note("readers.cell_of_rows", line=taken[0][0], last=taken[-1][0]))
        return False

    def _is_full(self, line: str) -> bool:
        return len(self._as_typed(line)) == self._width

    def _opens_quote(self, line: str) -> bool:
        return any(bare.lstrip().startswith('"') for _, bare in self._cells(line.rstrip("\r\n")))

    def _as_typed(self, line: str) -> list[str]:
        """Split one line, keeping every quotation mark that does not enclose a whole cell."""
        line = line.rstrip("\r\n")
        if '"' not in line:
            return line.split(self._separator)
        cells = [bare or quoted.replace('""', '"') for quoted, bare in self._cells(line)]
        if not line.endswith(self._separator):
            cells.pop()  # The pattern matches once more, at the end.
        return [m[1] if (m := _TEXT_FORMULA.fullmatch(cell)) else cell for cell in cells]
