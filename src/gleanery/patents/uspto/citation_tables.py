"""PatentsView's tables of citations, streamed through a filter: they run to 150 million rows."""

from __future__ import annotations

import csv
from collections.abc import Collection, Iterator
from itertools import islice
from typing import IO

from gleanery.errors import FormatError
from gleanery.messages import Message
from gleanery.patents import numbers
from gleanery.patents.size_limits import HEADER_WITHIN, lines_of
from gleanery.patents.uspto.document import Citation
from gleanery.progress import Progress

# The column that holds the cited number tells the two tables apart.
_CITED_COLUMNS = {
    "citation_patent_id": "PatentsView patent citations",
    "citation_document_number": "PatentsView application citations",
}


def header_of(line: str) -> tuple[str, list[str]] | None:
    """Return the separator and the column names, if the line heads a citation table."""
    for separator in "\t,;":
        names = [
            name.strip('\ufeff"\r\n ').lower().replace(" ", "_") for name in line.split(separator)
        ]
        if "patent_id" in names and _CITED_COLUMNS.keys() & names:
            return separator, names
    return None


class CitationTable:
    """An open table. `source` names it, and `covers` says which documents it speaks of."""

    def __init__(self, text: IO[str], progress: Progress) -> None:
        self._lines = lines_of(text)
        headers = map(header_of, islice(self._lines, HEADER_WITHIN))
        header = next(filter(None, headers), None)
        if header is None:
            raise FormatError("patents.no_citation_columns")
        self._separator, self._names = header
        self._cited = next(name for name in _CITED_COLUMNS if name in self._names)
        self.source = _CITED_COLUMNS[self._cited]
        self._progress = progress
        self.short_rows = 0

    def covers(self, key: str) -> bool:
        """One table cites grants and the other application publications."""
        parts = numbers.us_parts(key)
        return parts is not None and (len(parts[1]) == 11) != (self._cited == "citation_patent_id")

    def citing(self, wanted: Collection[str]) -> Iterator[tuple[str, Citation]]:
        """Yield each wanted key that a row cites, with the patent that cites it."""
        cited, citing = self._names.index(self._cited), self._names.index("patent_id")
        # Normalising every row would treble the time, so the last digits are looked at first.
        endings = {key[-5:].lstrip("USREDPHTX0") for key in wanted}
        is_empty = True
        for count, row in enumerate(self._rows()):
            if not count % 100_000:
                self._progress(Message("patents.reading_citations"), count, None)
            if len(row) <= max(cited, citing):
                self.short_rows += any(map(str.strip, row))
                continue
            is_empty = False
            number = row[cited].strip('" ').removesuffix(".0")  # pandas saves ids as floats
            ending = number[-5:].lstrip("USREDPHTX0")
            if (ending in endings or not ending.isdecimal()) and (
                key := numbers.key(number)
            ) in wanted:
                cells = dict(zip(self._names, (cell.strip('" \n') for cell in row), strict=False))
                by = cells["patent_id"].removesuffix(".0")
                by = numbers.key(by) or by
                category = cells.get("citation_category", "").removeprefix("cited by ")
                # citation_date is the cited patent's date, so it says nothing of the citing one.
                yield str(key), Citation(by, by, category=category)
        if is_empty:  # which must not pass for a table in which nothing is cited
            raise FormatError("patents.no_citations")

    def _rows(self) -> Iterator[list[str]]:
        if self._separator == "\t":  # a stray quotation mark must not swallow the rows after it
            return (line.rstrip("\n").split("\t") for line in self._lines)
        return csv.reader(self._lines, delimiter=self._separator)
