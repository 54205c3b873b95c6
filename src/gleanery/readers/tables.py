"""The tables in a text file or a workbook: their names for the columns, and their records."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import chain, count, islice, pairwise, takewhile
from typing import NamedTuple

from msgspec.structs import replace

from gleanery.errors import FormatError
from gleanery.readers import delimited, side_by_side, workbook
from gleanery.readers.cells import column_forms, extent, filled, is_unit, margin
from gleanery.readers.files import InputFile
from gleanery.readers.footers import Totals, has_total_word, is_note, is_page_number
from gleanery.readers.header_detection import (
    HEAD,
    Cells,
    Header,
    find_header,
    heads_other_rows,
    is_rearranged,
    is_translation,
    is_types,
    is_units,
    section_labels,
    starts_table,
    with_upper_levels,
    wordy_rows,
)
from gleanery.readers.remarks import Remark, Tell, loss, note
from gleanery.readers.sheet import BATCH, Batch, Row, Rows, Sheet
from gleanery.readers.sniff import sample

_FOOT = 8
"""Rows before a table's end, or before a blank line, that may be totals or notes."""
_AHEAD = 25
"""Rows past a batch that are looked at to tell whether the table ends."""
_QUOTED = 60
"""Characters of a skipped row that its remark shows."""


class TableOptions(NamedTuple):
    """What the user says of a file's tables, in place of what would be detected."""

    header_row: int | None = None
    no_header: bool = False
    sheets: Sequence[str] = ()
    split: bool = True
    """Whether a sheet may hold several tables, below or beside each other."""

    @property
    def finds_several(self) -> bool:
        return self.split and not (self.header_row or self.no_header)


def sheets(file: InputFile, tell: Tell) -> Iterator[tuple[str, Rows]]:
    """Yield each visible sheet's name and its rows as they stand, trimmed, less the empty ones.

    What is wrong with a row goes to `tell`; what is wrong with the file raises `FormatError` or
    `LimitError`, with a message that is meant to follow the file's name.
    """
    for sheet in _chosen_sheets(file, (), tell):
        yield sheet.name, (row for row in _trimmed(sheet.rows) if row[1])


def tables(file: InputFile, tell: Tell, options: TableOptions | None = None) -> Iterator[FileTable]:
    """Yield the tables of each sheet. Finish with one before asking for the next."""
    options = options or TableOptions()
    lists: list[str] = []
    found = False
    for sheet in _chosen_sheets(file, options.sheets, tell):
        for table in _tables_of(sheet, options, tell):
            if len(table.header) > 1 or table.number > 1 or options.sheets or not sheet.name:
                found = True
                yield table
            else:
                lists.append(sheet.name)
                break
    # Beside a real table, a sheet with one column is somebody's notes.
    if found:
        for name in lists:
            tell(note("readers.notes_sheet", sheet=name))
    elif lists:
        yield from tables(file, tell, options._replace(sheets=lists))


def _chosen_sheets(file: InputFile, wanted: Sequence[str], tell: Tell) -> Iterator[Sheet]:
    """A sheet is wanted by its name, in any letter case, or else by its number from 1."""
    if sample(file).kind not in ("workbook", "html"):
        yield Sheet("", delimited.read_rows(file, tell), is_grid=False)
        return
    chosen: set[str] = set()
    if wanted:
        names = [sheet.name for sheet in workbook.open_sheets(file, lambda _: None)]
        known = {str(number): name for number, name in enumerate(names, 1)}
        known |= {name.strip().casefold(): name for name in names}
        if missing := [name for name in wanted if name.strip().casefold() not in known]:
            raise FormatError("readers.no_sheet", name=missing[0], known=names)
        chosen = {known[name.strip().casefold()] for name in wanted}
    for sheet in workbook.open_sheets(file, tell):
        if sheet.name in chosen or not (wanted or sheet.hidden):
            yield sheet
        elif not wanted:
            tell(note("readers.hidden_sheet", sheet=sheet.name))


def _trimmed(rows: Rows) -> Rows:
    """Trim the cells, and give one row with no cells for each gap between filled rows."""
    strip, in_gap = str.strip, True
    for line, row in rows:
        if any(cells := list(map(strip, row))):
            in_gap = False
            yield line, cells
        elif not in_gap:
            in_gap = True
            yield line, []


class _Stream:
    """Rows, of which the next ones can be looked at before they are taken."""

    def __init__(self, rows: Rows) -> None:
        self._rows = rows
        self._ahead = list(islice(rows, HEAD))
        # Where a blank line follows every line, as \r\r\n makes one, gaps mean nothing.
        if not any(one and other for (_, one), (_, other) in pairwise(self._ahead)):
            self._rows = (row for row in chain(self._ahead, rows) if row[1])
            self._ahead = []

    def peek(self, rows: int) -> list[Row]:
        self._ahead += islice(self._rows, max(rows - len(self._ahead), 0))
        return self._ahead[:rows]

    def skip(self, rows: int) -> None:
        del self._ahead[:rows]

    def until_crossed(self, gutter: int) -> Rows:
        """Take the rows down to a gap after which a table reaches across that column."""
        while window := self.peek(_FOOT):
            del self._ahead[0]
            below = takewhile(bool, (cells for _, cells in window[1:]))
            if not window[0][1] and any(filled(r) > 1 and any(r[gutter:][:1]) for r in below):
                return
            yield window[0]


def _tables_of(sheet: Sheet, options: TableOptions, say: Tell) -> Iterator[FileTable]:
    def tell(remark: Remark) -> None:
        say(replace(remark, place=sheet.name))

    yield from _tables_in(sheet, count(1), options, tell)
    if sheet.hidden_rows:
        tell(note("readers.hidden_rows", count=sheet.hidden_rows))
    if sheet.unsaved_formulas:
        tell(note("readers.unsaved_formulas", count=sheet.unsaved_formulas))


def _tables_in(
    sheet: Sheet, numbers: Iterator[int], options: TableOptions, tell: Tell
) -> Iterator[FileTable]:
    stream = _Stream(_trimmed(sheet.rows))
    while head := stream.peek(HEAD + (options.header_row or 0)):
        gutters = side_by_side.gutters(head) if options.finds_several else []
        gutter = next((at for at in gutters if side_by_side.divides(at, stream.peek(BATCH))), None)
        if gutter is None:
            table = FileTable(sheet, next(numbers), stream, head, options, tell)
            yield table
            for _ in table.batches:
                pass
        else:
            for side in side_by_side.sides(sheet, stream.until_crossed(gutter), gutter):
                yield from _tables_in(side, numbers, options, tell)


class FileTable:
    """One table. `sheet` is "" in a text file, and `number` counts its sheet's tables from 1."""

    def __init__(
        self,
        sheet: Sheet,
        number: int,
        stream: _Stream,
        head: list[Row],
        options: TableOptions,
        tell: Tell,
    ) -> None:
        self.sheet, self.number = sheet.name, number
        self._sheet, self._stream, self._tell = sheet, stream, tell
        self._may_end = options.finds_several
        start, end, names = _header(head, sheet, options, tell)
        self._headings = head[end - 1][1] if end > start else []
        for line, row in head[:start]:
            if row:
                tell(note("readers.above_header", line=line, text=_quoted(row)))
        if number > 1:
            tell(note("readers.another_table", line=head[start][0]))
        body = [row for row in head[end:] if row[1]]
        if end > start and body:
            (line, row), below = body[0], [cells for _, cells in body[1:21]]
            if is_units(row, below):
                names, end = self._with_units(names, body[0]), head.index(body[0]) + 1
            elif row != names and (is_translation(row, names, below) or is_types(row, below)):
                tell(note("readers.no_record", line=line, text=_quoted(row)))
                end = head.index(body[0]) + 1
        self.header_rows = end - start
        # Reports repeat these at the top of each page.
        self._repeated = {tuple(row[: extent(row)]) for _, row in head[:end] if row}
        self._openings = {row[0] for row in self._repeated}.union(filter(None, self._headings))
        stream.skip(end)
        after_gaps = (cells for _, cells in head[end + (not any(c for _, c in head[end:][:1])) :])
        self._first_rows = list(takewhile(bool, after_gaps))
        # Columns with no heading count only as far as the first rows fill them.
        reach = [names, *(row[: len(names)] for row in self._first_rows)]
        self._width = max(map(extent, reach))
        self._margin = min(map(margin, filter(any, reach)), default=0)
        shown = enumerate(names[self._margin : self._width], 1)
        self.header = [name or f"column {position}" for position, name in shown]
        self._more: dict[tuple[int, bool], str] = {}
        """The names of further columns, by a position and whether they hold its links."""
        self._totals = Totals(self._first_rows)
        # The foot of a short table is among its first rows, so the last few do not count.
        self._sparsest = min(
            map(filled, self._first_rows[:-_FOOT] or self._first_rows[:1]), default=0
        )
        self._forms = column_forms(self._first_rows[:2]) or column_forms(self._first_rows[:_AHEAD])
        self._latest: list[Row] = []
        self._is_set_apart = False
        """A blank line, a total or a note stands between the last record and the next row."""
        self._batches = self._read()

    @property
    def batches(self) -> Iterator[Batch]:
        """Names grow past `header` when rows have links, or cells beside the table."""
        return (batch for _, batch in self._batches)

    @property
    def rows(self) -> Rows:
        """Each record's line and its cells under `header`, as an alternative to `batches`."""
        for lines, (_, rows) in self._batches:
            yield from zip(lines, (row[: len(self.header)] for row in rows), strict=True)

    def _with_units(self, names: list[str], row: Row) -> list[str]:
        line, cells = row
        bare = [cell.strip("()[]（）") for cell in cells]
        units = [
            unit if is_unit(cell) or unit == cell[1:-1] else ""
            for unit, cell in zip(bare, cells, strict=True)
        ]
        # A scale such as 万元 changes what the numbers mean. A sign among other marks does not.
        if filled(units) < filled(cells) and not any(map(str.isalpha, "".join(units))):
            self._tell(note("readers.no_record", line=line, text=_quoted(cells)))
            return names
        self._tell(note("readers.units_row", line=line))
        pairs = zip(names, units + [""] * len(names), strict=False)
        return [f"{name} ({unit})" if unit else name for name, unit in pairs]

    def _read(self) -> Iterator[tuple[list[int], Batch]]:
        hidden = [
            name
            for at, name in enumerate(self.header, self._margin)
            if any(at in columns for columns in self._sheet.hidden_columns)
        ]
        if hidden:
            self._tell(note("readers.hidden_columns", names=hidden))
        if labels := section_labels(self._first_rows):
            self._tell(note("readers.section_labels", text=_quoted(labels)))
        self._skip_leading_total()
        has_ended = False
        while not has_ended and (window := self._stream.peek(BATCH + _AHEAD)):
            records, taken, has_ended = self._records(window)
            self._stream.skip(taken)
            if records:
                self._latest = records[-_AHEAD:]
                yield [line for line, _ in records], self._batch(records)

    def _skip_leading_total(self) -> None:
        """Statistical tables put their total first."""
        if not (window := self._stream.peek(BATCH)):
            return
        (line, row), *rest = window
        if len(window) == BATCH and not has_total_word(" ".join(row)):
            return
        below = list(takewhile(bool, (cells for _, cells in rest)))
        totals = Totals(self._first_rows[1:])
        totals.add([cells + [""] * (self._width - len(cells)) for cells in below])
        if (verdict := totals.judge(row, is_last=True)) != "record":
            code = "readers.total" if verdict == "total" else "readers.may_be_total"
            self._tell(note(code, line=line, text=_quoted(row)))
            self._stream.skip(verdict == "total")

    def _records(self, window: list[Row]) -> tuple[list[Row], int, bool]:
        """Return the records among the next rows, the rows used, and whether the table ended."""
        width, openings, records, summed = self._width, self._openings, [], 0
        ends = [index for index, (_, row) in enumerate(window) if not row]
        ends += [len(window)] * (len(window) < BATCH + _AHEAD)
        at_foot = {index for end in ends for index in range(end - _FOOT, end + 1)}
        wordy = wordy_rows(window[:BATCH], self._forms) if self._may_end and self._headings else []
        at_foot.update(wordy)
        # Subtotals with no word are sought at a table's top, and further only if it has some.
        has_subtotals = not self._latest or self._totals.found
        for index, (line, row) in enumerate(window[:BATCH]):
            # Nearly every row is plainly a record, and this test is what it costs.
            if len(row) == width and index not in at_foot and row[0] not in openings:
                may_be_total = ("" in row or width <= 3) and (
                    has_total_word(" ".join(row[: self._margin + 2]))
                    or (has_subtotals and "" in row and self._totals.has_one_label(row))
                )
                if not may_be_total:
                    self._is_set_apart = False
                    records.append((line, row))
                    continue
            self._totals.add([cells for _, cells in records[summed:]])
            summed = len(records)
            following = [cells for _, cells in window[index + 1 : index + _AHEAD]]
            above = [cells for _, cells in (self._latest + records[-_AHEAD:])[-_AHEAD:]]
            if not row:
                self._is_set_apart = bool(above)
                header = self._headings or [" "] * width
                if self._may_end and starts_table(following, header, above):
                    return records, index + 1, True
            elif above and self._is_other_header(line, row, above, following, index in wordy):
                return records, index, True
            elif cells := self._record(line, row, following):
                self._is_set_apart = False
                records.append((line, cells))
        self._totals.add([cells for _, cells in records[summed:]])
        return records, BATCH, False

    def _is_other_header(
        self, line: int, row: Cells, above: list[Cells], following: list[Cells], is_wordy: bool
    ) -> bool:
        if not self._may_end or tuple(row[: extent(row)]) in self._repeated:
            return False
        if is_rearranged(row, self._headings):
            return True
        verdict = is_wordy and heads_other_rows(row, above, list(takewhile(bool, following)))
        if verdict is None:
            self._tell(note("readers.may_be_header", line=line, text=_quoted(row)))
        return bool(verdict)

    def _record(self, line: int, row: list[str], following: list[list[str]]) -> list[str] | None:
        """Return a row at the table's width or more, or say why it is no record."""
        width, is_grid = self._width, self._sheet.is_grid
        cells = row + [""] * (width - len(row))
        rest = list(takewhile(bool, following))
        is_last = len(rest) < _FOOT and all(
            self._is_note(other, True) or any(map(has_total_word, other)) for other in rest
        )
        verdict = "record"
        if tuple(row[: extent(row)]) in self._repeated:
            remark = note("readers.repeated_header", line=line)
        elif is_page_number(cells) or (is_grid and not any(row[self._margin : width])):
            remark = note("readers.no_record", line=line, text=_quoted(row))
        elif (verdict := self._totals.judge_in_place(cells[:width], rest, is_last)) == "total":
            self._is_set_apart = True
            remark = note("readers.total", line=line, text=_quoted(row))
        elif self._totals.heads_group(cells[:width], rest):
            remark = note("readers.total", line=line, text=_quoted(row))
        elif is_last and self._is_note(row, self._is_set_apart):
            self._is_set_apart = True
            remark = note("readers.no_record", line=line, text=_quoted(row))
        elif not is_grid and (any(row[width:]) or (len(row) == 1 and width > 2)):
            remark = loss("readers.wrong_width", line=line, cells=extent(row), width=width)
        else:
            if verdict == "doubtful":
                self._tell(note("readers.may_be_total", line=line, text=_quoted(row)))
            if len(row) < width and not is_grid:
                self._tell(note("readers.short_row", line=line, cells=len(row), width=width))
            return cells
        self._tell(remark)
        return None

    def _is_note(self, row: list[str], is_set_apart: bool) -> bool:
        inside = row[self._margin :]
        if not 0 < filled(inside) < self._sparsest:
            return False
        return is_note(inside, len(self.header), is_set_apart=is_set_apart)

    def _batch(self, records: list[Row]) -> Batch:
        start, width, links = self._margin, self._width, self._sheet.links
        rows = [row for _, row in records]
        if not (start or links or self._more) and max(map(len, rows)) == width:
            return self.header, rows
        further = [self._further_cells(row, links.pop(line, {})) for line, row in records]
        rows = [
            row[start:width] + [more.get(place, "") for place in self._more]
            for row, more in zip(rows, further, strict=True)
        ]
        return [*self.header, *self._more.values()], rows

    def _further_cells(self, row: list[str], links: dict[int, str]) -> dict[tuple[int, bool], str]:
        beside = chain(range(self._margin), range(self._width, len(row)))
        cells = {(at, False): row[at] for at in beside if row[at]}
        for at, url in links.items():
            if at < len(row) and url.removeprefix("mailto:").rstrip("/") != row[at].rstrip("/"):
                cells[at, True] = url
        for at, is_link in cells:
            if (at, is_link) not in self._more:
                position = at - self._margin
                is_inside = 0 <= position < len(self.header)
                name = self.header[position] if is_inside else f"column {position + 1}"
                self._more[at, is_link] = name + "_link" * is_link
        return cells


def _header(head: list[Row], sheet: Sheet, options: TableOptions, tell: Tell) -> Header:
    if options.no_header:
        return Header(0, 0, [""] * max(len(row) for _, row in head))
    if options.header_row is None:
        header = find_header(head, sheet)
        if header.start == header.end:
            tell(note("readers.no_header", line=head[header.start][0]))
        return header
    for index, (line, row) in enumerate(head):
        if line == options.header_row and row:
            return with_upper_levels(head, index, sheet)
    raise FormatError("readers.no_header_row", number=options.header_row)


def _quoted(row: list[str]) -> str:
    return " ".join(filter(None, row))[:_QUOTED]
