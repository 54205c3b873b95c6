"""Patent numbers from a file: typed as a list, or kept in a table beside titles and years."""

from __future__ import annotations

import re
from collections.abc import Iterator
from pathlib import Path

from gleanery.errors import FormatError
from gleanery.readers.cells import DATE, form_of
from gleanery.readers.files import InputFile
from gleanery.readers.sniff import sample
from gleanery.readers.tables import sheets
from gleanery.readers.text import open_text

# A comma before three digits is inside a number: 11,291,946.
_BETWEEN = re.compile(r"[;；，、|\t\n]|,(?!\d{3}\b)")
_NUMBER = re.compile(r"[A-Z]{0,5}[ :-]*(?=(?:\D*\d){5})\d[\d,./ -]*(?:[A-Z]\d?)?", re.IGNORECASE)
_DAY = re.compile(r"(?:19|20)\d\d[01]\d[0-3]\d")


def numbers_in(path: Path) -> list[str]:
    file = InputFile.at(path)
    if (kind := sample(file).kind) == "text":
        with open_text(file) as text:
            lines = [line for line in text if line.strip() and not line.startswith("#")]
        # In a list, every item counts, so that a mistyped number is reported.
        if not any(map(_is_header, lines[:5])):
            return _items("".join(lines))
    elif kind not in ("workbook", "html"):
        raise FormatError("readers.not_text")
    return list(_from_tables(file))


def _is_header(line: str) -> bool:
    return not _items(line) and sum(map(bool, _BETWEEN.split(line.strip()))) > 1


def _items(text: str) -> list[str]:
    items = (item.strip('"\r ') for item in _BETWEEN.split(text))
    return [item for item in items if re.search(r"\d", item)]


def _from_tables(file: InputFile) -> Iterator[str]:
    """Take the columns that mostly hold numbers, and of those the ones that name an office."""
    for _, rows in sheets(file, lambda _: None):
        columns: dict[int, list[str]] = {}
        for _, row in rows:
            for at, cell in enumerate(row):
                columns.setdefault(at, []).extend(_items(cell))
        fitting = [items for items in columns.values() if 2 * sum(map(_fits, items)) > len(items)]
        with_office = [items for items in fitting if any(item[0].isalpha() for item in items)]
        for items in with_office or fitting:
            yield from items


def _fits(item: str) -> bool:
    return bool(_NUMBER.fullmatch(item)) and form_of(item) != DATE and not _DAY.fullmatch(item)
