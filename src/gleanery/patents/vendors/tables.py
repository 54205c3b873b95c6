"""Recognising a vendor's table by its content, and reading a publication from each row."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice, zip_longest
from typing import Any

from gleanery.messages import Message
from gleanery.pages.encodings import detect_encoding
from gleanery.patents import numbers
from gleanery.patents.size_limits import HEADER_WITHIN
from gleanery.patents.vendors.cells import Cells, Order, order_shown, prose
from gleanery.patents.vendors.layouts import (
    Field,
    Layout,
    Vendor,
    heading_key,
    layout_of,
    telling_headings,
)
from gleanery.readers.remarks import Remark
from gleanery.store.patent_publications import Publication
from gleanery.values.cells import is_blank

Rows = Iterator[tuple[int, list[str]]]

ROWS_SAMPLED = 60

_LEAST_NUMBERED = 0.6  # The share of sampled rows whose number is a patent's.
_LEAST_DIGITS = 3
_ROWS_FOR_DATE_ORDER = 2000  # Each date has a chance of 0.6 to show the order.
_DATES: tuple[Field, ...] = ("date", "filed", "earliest_priority", "priority_dates")
_CITED_NUMBER = re.compile(r"\b[A-Z]{2} ?[A-Z]{0,2} ?\d[\d/,.-]*\d(?:[ -]?\(?[A-Z]\d?\b\)?)?")
_OFFICE = re.compile(r"[A-Z]{2}(?=\d|$)")  # A code, alone or leading an id, and not a name.
_CELL_END = re.compile("[\t,;|，\r\n]")


def may_have_header(head: bytes, vendors: Sequence[Vendor]) -> bool:
    """Rule out most text files quickly, before they are read as tables."""
    is_plain = head.isascii() and b"\0" not in head
    text = head.decode("ascii" if is_plain else detect_encoding(head) or "ascii", "ignore")
    cells = _CELL_END.split("\n".join(text.splitlines()[: 2 * HEADER_WITHIN]))
    return not telling_headings(vendors).isdisjoint(heading_key(cell[:200]) for cell in cells)


def find_layout(
    opening: Sequence[tuple[int, list[str]]], vendors: Sequence[Vendor]
) -> tuple[int, Layout] | None:
    """Return the header's index and layout, if patent numbers stand under it."""
    for index, (_, row) in enumerate(opening[:HEADER_WITHIN]):
        if layout := layout_of(row, vendors):
            reader = _RowReader(layout, layout.vendor.date_order)
            below = [cells for _, cells in opening[index + 1 :] if sum(map(bool, cells)) > 1]
            numbered = sum(bool(reader.numbers(cells)) for cells in below)
            if numbered and numbered >= _LEAST_NUMBERED * len(below):
                return index, layout
    return None


def publications(rows: Rows, vendors: Sequence[Vendor]) -> Iterator[Publication | Remark]:
    """Read one sheet, or delimited text."""
    opening = list(islice(rows, _ROWS_FOR_DATE_ORDER))
    if not (found := find_layout(opening[:ROWS_SAMPLED], vendors)):
        yield from [Remark(Message("patents.other_sheet"))] if opening else []
        return
    index, layout = found
    vendor, body = layout.vendor, opening[index + 1 :]
    dated = [position for field in _DATES for position in layout.positions.get(field, ())]
    shown = order_shown(row[p] for _, row in body for p in dated if p < len(row))
    order = vendor.date_order if shown is None or shown == "either" else shown
    if shown == "either":
        yield Remark(Message("patents.day_first" if order == "dmy" else "patents.month_first"))
    reader, count = _RowReader(layout, order), 0
    for line, row in chain(body, rows):
        if row == layout.header:
            continue
        if any(row[len(layout.header) :]):
            yield Remark(Message("patents.extra_cells"), line, failed=True)
        elif read := reader.read(row, line):
            count += len(read)
            yield from read
        else:
            text = (reader.first("number", row) or next(filter(None, row)))[:60]
            # A footer or a total, rather than a publication that has lost its number.
            is_note = sum(map(bool, row)) <= 1 + text.isalpha()
            yield Remark(Message("patents.row_without_number", text=text), line, not is_note)
    for heading, (line, text) in reader.unread.items():
        facts = {"column": heading, "text": text[:60], "count": reader.unread_counts[heading]}
        yield Remark(Message("patents.unread_cells", **facts), line, failed=True)
    yield Remark(Message("patents.read_as", vendor=vendor.name, count=count))
    if vendor.inferred:
        yield Remark(Message("patents.inferred", vendor=vendor.name))


class _RowReader:
    def __init__(self, layout: Layout, order: Order) -> None:
        self._layout = layout
        self._cells = Cells(layout.vendor, order)
        self._empty = {"", *layout.vendor.empty}
        self._used: set[int] = set()
        self._line = 0
        self.unread: dict[str, tuple[int, str]] = {}
        """The first cell of each column that is not what its heading says, and its line."""
        self.unread_counts: Counter[str] = Counter()

    def _filled(self, field: Field, row: list[str]) -> Iterator[tuple[int, str]]:
        for position in self._layout.positions.get(field, ()):
            if position < len(row) and row[position] not in self._empty:
                self._used.add(position)
                yield position, row[position]

    def first(self, field: Field, row: list[str]) -> str:
        return next(self._filled(field, row), (0, ""))[1]

    def _each(self, field: Field, row: list[str]) -> list[str]:
        return [cell for _, cell in self._filled(field, row)]

    def _items(self, field: Field, row: list[str], *, prose: bool = False) -> list[str]:
        cells = self._each(field, row)
        return _distinct(item for cell in cells for item in self._cells.items(cell, prose=prose))

    def _keep_as_text(self, position: int, text: str) -> None:
        heading = self._layout.header[position]
        self._used.discard(position)
        self.unread.setdefault(heading, (self._line, text))
        self.unread_counts[heading] += 1

    def _dates(self, field: Field, row: list[str]) -> list[str]:
        position, cell = next(self._filled(field, row), (0, ""))
        dates = [self._cells.date(item) for item in self._cells.items(cell) if not is_blank(item)]
        if not all(dates):
            self._keep_as_text(position, cell)
        return dates

    def _classes(self, field: Field, row: list[str]) -> list[str]:
        found = []
        for position, cell in self._filled(field, row):
            found += (codes := numbers.classes_in(cell))
            if not codes:  # such as a design's Locarno class
                self._used.discard(position)
        return _distinct(found)

    def numbers(self, row: list[str]) -> list[numbers.Number]:
        """A row can list a whole family."""
        named = (_OFFICE.match(cell.upper()) for _, cell in self._filled("office", row))
        office = next((code[0] for code in named if code), self._layout.vendor.default_office)
        items = self._cells.items(self.first("number", row))
        found = [numbers.parse(item, office) for item in items]
        # A spreadsheet turns a long bare number into 2.00601E+10.
        if any("E+" in item or sum(map(str.isdigit, item)) < _LEAST_DIGITS for item in items):
            return []
        read = [number for number in found if number and number.office in numbers.OFFICES]
        if len(read) == 1 and re.fullmatch(r"[A-Z]\d?", kind := self.first("kind", row).upper()):
            return [read[0]._replace(kind=read[0].kind or kind)]
        return read if len(read) == len(items) else []

    def read(self, row: list[str], line: int) -> list[Publication]:
        self._used, self._line = set(self._layout.ignored), line
        if not (listed := self.numbers(row)):
            return []
        cells, office = self._cells, listed[0].office
        application, filed = cells.filing(self.first("application", row).split("\n")[0], office)
        application = application if application != office else ""
        filed = min(filter(None, self._dates("filed", row)), default=filed)
        dates = self._dates("date", row)
        if len(dates) != len(listed):
            dates = [min(filter(None, dates), default="")]
        keys = [number.listed_key for number in listed]
        parsed = (numbers.parse(item, "") for item in self._items("family_members", row))
        relatives = [number for number in parsed if number]
        shared: dict[str, Any] = {
            "source": self._layout.vendor.name,
            "titles": _distinct(map(prose, self._each("title", row))),
            "abstracts": _distinct(map(prose, self._each("abstract", row))),
            "priorities": self._priorities(row, application or office, filed),
            "assignees": cells.names(self.first("assignees", row)),
            "inventors": cells.names(self.first("inventors", row)),
            "ipc": self._classes("ipc", row),
            "cpc": self._classes("cpc", row),
            "derwent_classes": self._items("derwent_classes", row),
            "manual_codes": self._items("manual_codes", row),
            "cited_patents": self._cited(row),
            "cited_literature": self._items("cited_literature", row, prose=True),
            "family_id": self.first("family_id", row).lstrip("0-"),
            "family_keys": keys[1:] + [n.listed_key for n in relatives],
            "family_numbers": [str(n) for n in relatives if n.office in numbers.OFFICES],
            "family_applications": [
                item.replace("-", "", 1) for item in self._items("family_applications", row)
            ],
        }
        header = self._layout.header
        shared["fields"] = {
            header[position] or f"column {position + 1}": cell
            for position, cell in enumerate(row)
            if position not in self._used and cell not in self._empty
        }
        found = [
            Publication(number=str(number), key=key, date=date, **shared)
            for number, key, date in zip(listed, keys, [*dates, *[""] * len(keys)], strict=False)
        ]
        found[0].application, found[0].filed = application, filed
        return found

    def _priorities(self, row: list[str], own: str, filed: str) -> list[tuple[str, str]]:
        """`own` is the publication's application, or at least its office."""
        items = self._cells.items(self.first("priorities", row))
        offices = self._cells.items(self.first("priority_offices", row))
        offices = [office for office in offices if re.fullmatch("[A-Z]{2}", office)]
        dates = self._dates("priority_dates", row)
        earliest = min(filter(None, dates + self._dates("earliest_priority", row)), default="")
        # Columns of offices and dates can be paired with the numbers only if they are as long.
        count = len(items) or len(offices)
        offices *= count if len(offices) == 1 else 1
        found = []
        for item, office, date in zip_longest(
            items,
            offices[: count * (len(offices) == count)],
            dates[: count * (len(dates) == count)],
        ):
            number, written = self._cells.filing(item or "", office or "")
            found.append((number, written or date or ""))
        if earliest and earliest not in (date for _, date in found):
            found.append((own if earliest == filed and not found else "", earliest))
        # An export that lists priorities, and gives none, speaks of a first filing.
        says_none = not found and {"priorities", "priority_offices"} & self._layout.positions.keys()
        return [(own, filed)] if says_none and filed else list(dict.fromkeys(found))

    def _cited(self, row: list[str]) -> list[tuple[str, str]]:
        found = []
        for position, cell in self._filled("cited_patents", row):
            for item in self._cells.items(cell):
                spellings = [item] if numbers.parse(item, "") else _CITED_NUMBER.findall(item)
                parsed = [n for text in spellings if (n := numbers.parse(text, ""))]
                found += [(str(number), number.listed_key) for number in parsed]
                if not parsed:
                    self._used.discard(position)
        return list(dict.fromkeys(found))


def _distinct(values: Iterable[str]) -> list[str]:
    return list(dict.fromkeys(filter(None, values)))
