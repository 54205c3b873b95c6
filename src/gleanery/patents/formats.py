"""Tell patent files by their content, and read them."""

from __future__ import annotations

import csv
import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from datetime import date
from enum import StrEnum
from itertools import islice
from typing import IO

from msgspec import Struct
from msgspec.structs import replace

from gleanery.errors import FormatError, LimitError
from gleanery.messages import Message
from gleanery.patents.derwent import fields, tables, tagged, web_pages
from gleanery.patents.family import Family
from gleanery.patents.size_limits import HEADER_WITHIN
from gleanery.patents.uspto import aps, citation_tables, saved_pages, xml
from gleanery.patents.uspto.document import Document
from gleanery.patents.vendors import tables as vendor_tables
from gleanery.patents.vendors.layouts import Vendor
from gleanery.readers.files import InputFile
from gleanery.readers.remarks import Remark
from gleanery.readers.sniff import Sample
from gleanery.readers.tables import sheets
from gleanery.readers.text import open_text
from gleanery.readers.workbook import read_sheets
from gleanery.store.patent_publications import Publication

Item = Family | Publication | Document | Remark

_TAGGED = re.compile(r"^\W{0,3}(?:FN .*\nVR \d|PT [A-Z] *\n+[A-Z][A-Z0-9] |UT DIIDW:)", re.M)
_PRINTED = re.compile("Web of (?:Science|Knowledge)|Derwent|DIIDW")


class PatentFormat(StrEnum):
    """The kinds of file that hold patents."""

    TAGGED = "Derwent tagged text"
    TAGGED_HTML = "Derwent tagged HTML"
    PRINTED_HTML = "Derwent printable HTML"
    DELIMITED = "Derwent delimited text"
    WORKBOOK = "Derwent workbook"
    VENDOR = "table of patent publications"
    XML = "USPTO XML"
    APS = "USPTO APS text"
    GOOGLE = "Google Patents page"
    PATFT = "PatFT page"
    CITATIONS = "PatentsView citation table"


class PatentFile(Struct, frozen=True):
    file: InputFile
    format: PatentFormat
    vendors: Sequence[Vendor] = ()

    @property
    def name(self) -> str:
        return self.file.name

    @property
    def saved(self) -> str:
        """The day on which the file was last written."""
        return date.fromtimestamp(self.file.saved_at).isoformat()

    @contextmanager
    def text(self) -> Iterator[IO[str]]:
        try:
            with open_text(self.file) as text:
                yield text
        except csv.Error as error:
            raise FormatError("patents.bad_csv", error=error) from error


def format_of(sample: Sample, vendors: Sequence[Vendor] = ()) -> PatentFormat | None:
    """Tell a file's format. Other databases' tables are known only if `vendors` describe them."""
    if sample.kind != "workbook":
        if found := text_format(sample.head):
            return found
        if sample.kind != "text" or not vendor_tables.may_have_header(sample.head, vendors):
            return None
    # What is wrong with a table that holds no patents is said when it is read as a plain one.
    with suppress(FormatError, LimitError):
        for _, rows in sheets(sample.file, lambda _: None):
            opening = list(islice(rows, vendor_tables.ROWS_SAMPLED))
            if any(tables.is_header(row) for _, row in opening[:HEADER_WITHIN]):
                return PatentFormat.WORKBOOK if sample.kind == "workbook" else None
            if vendor_tables.find_layout(opening, vendors):
                return PatentFormat.VENDOR
    return None


def text_format(head: bytes) -> PatentFormat | None:
    """Tell a text file's format from its first bytes."""
    # Every signature is ASCII, so dropping all else serves for any encoding, UTF-16 included.
    text = (
        head.decode("ascii", "ignore").replace("\0", "").replace("\r\n", "\n").replace("\r", "\n")
    )
    if text.lstrip().startswith("<"):
        return _markup_format(text)
    lines = text.split("\n", HEADER_WITHIN)[:HEADER_WITHIN]
    if tables.separator_of(lines):
        return PatentFormat.DELIMITED
    if any(map(citation_tables.header_of, lines)):
        return PatentFormat.CITATIONS
    if aps.START.search(text):
        return PatentFormat.APS
    return PatentFormat.TAGGED if _TAGGED.search(text) else None


def _markup_format(text: str) -> PatentFormat | None:
    if xml.ROOT.search(text) or xml.DOCTYPE.search(text):
        return PatentFormat.XML
    if saved_pages.GOOGLE.search(text):
        return PatentFormat.GOOGLE
    if saved_pages.PATFT.search(text):
        return PatentFormat.PATFT
    if web_pages.TAGGED_START.search(text) and re.search(r">\s*(?:FN|UT|GA)\s*<", text):
        return PatentFormat.TAGGED_HTML
    if web_pages.PRINTED_START.search(text) and _PRINTED.search(text):
        return PatentFormat.PRINTED_HTML
    return None


_DOCUMENT_READERS = {
    PatentFormat.XML: xml.documents,
    PatentFormat.APS: aps.documents,
    PatentFormat.GOOGLE: saved_pages.google_documents,
    PatentFormat.PATFT: saved_pages.patft_documents,
}
_RECORD_READERS = {
    PatentFormat.TAGGED: tagged.records,
    PatentFormat.TAGGED_HTML: web_pages.tagged_records,
    PatentFormat.PRINTED_HTML: web_pages.printed_records,
    PatentFormat.DELIMITED: tables.text_records,
}


def read(file: PatentFile) -> Iterator[Item]:
    """Stream what a file holds, and what is wrong with it."""
    if file.format in (PatentFormat.WORKBOOK, PatentFormat.VENDOR):
        remarks: list[Remark] = []
        is_derwent = file.format == PatentFormat.WORKBOOK
        for sheet, rows in (read_sheets if is_derwent else sheets)(file.file, remarks.append):
            items: Iterator[Item] = (
                _families(tables.records(rows))
                if is_derwent
                else vendor_tables.publications(rows, file.vendors)
            )
            for item in items:
                yield replace(item, place=sheet) if isinstance(item, Remark) else item
        yield from remarks
        return
    with file.text() as text:
        if file.format in _DOCUMENT_READERS:
            yield from _DOCUMENT_READERS[file.format](text)
        else:
            yield from _families(_RECORD_READERS[file.format](text))


def _families(records: Iterator[tuple[int, fields.Fields] | Remark]) -> Iterator[Family | Remark]:
    """Parse records. An export of all databases can mix articles in; one of articles is refused."""
    articles: list[tuple[int, FormatError]] = []
    any_family = False
    for record in records:
        if isinstance(record, Remark):
            yield record
            continue
        line, values = record
        try:
            family, unparsed = fields.parse(values)
        except fields.OtherDatabaseError as error:
            articles.append((line, error.with_traceback(None)))
        except FormatError as error:
            yield Remark(error.message, line, failed=True)
        else:
            any_family = True
            yield family
            for tag in unparsed:
                yield Remark(Message("patents.unparsed_field", tag=tag), line, failed=True)
    if articles and not any_family:
        raise articles[0][1]
    if articles:
        yield Remark(Message("patents.other_databases", count=len(articles)), articles[0][0], True)
