"""Tell patent files by their content, and open them, inside ZIP archives too."""

from __future__ import annotations

import csv
import re
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import date
from enum import Enum
from pathlib import Path
from typing import IO

from msgspec import Struct

from gleanery.errors import FormatError
from gleanery.patents.derwent import fields, tables, tagged, web_pages
from gleanery.patents.derwent.family import Family
from gleanery.patents.file_text import BLOCK, Problem, as_text
from gleanery.patents.uspto import aps, citation_tables, saved_pages, xml
from gleanery.patents.uspto.document import Document

_ZIP, _OLD_EXCEL = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_TAGGED = re.compile(r"^\W{0,3}(?:FN .*\nVR \d|PT [A-Z] *\n+[A-Z][A-Z0-9] |UT DIIDW:)", re.M)
_PRINTED = re.compile("Web of (?:Science|Knowledge)|Derwent|DIIDW")


class PatentFormat(Enum):
    """The kinds of file that hold patents."""

    TAGGED = "Derwent tagged text"
    TAGGED_HTML = "Derwent tagged HTML"
    PRINTED_HTML = "Derwent printable HTML"
    DELIMITED = "Derwent delimited text"
    WORKBOOK = "Derwent workbook"
    XML = "USPTO XML"
    APS = "USPTO APS text"
    GOOGLE = "Google Patents page"
    PATFT = "PatFT page"
    CITATIONS = "PatentsView citation table"


class PatentFile(Struct, frozen=True):
    """A file on disk, or one `member` of a ZIP archive."""

    path: Path
    member: str
    format: PatentFormat
    size: int
    saved: str
    """The day on which the file was last written."""

    @property
    def name(self) -> str:
        return f"{self.path} ({self.member})" if self.member else str(self.path)

    @contextmanager
    def open(self) -> Iterator[IO[bytes]]:
        with _damage_named():
            if self.member:
                with zipfile.ZipFile(self.path) as archive, archive.open(self.member) as file:
                    yield file
            else:
                with self.path.open("rb") as file:
                    yield file


@contextmanager
def _damage_named() -> Iterator[None]:
    try:
        yield
    except (zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError) as error:
        raise FormatError(f"The archive cannot be read ({error}). Download it again.") from error
    except csv.Error as error:
        raise FormatError(
            f"The table cannot be read ({error}). Look for a quotation mark that never closes."
        ) from error
    except OSError as error:
        raise FormatError(f"The file cannot be read: {error.strerror}.") from error


def patent_files(path: Path) -> tuple[list[PatentFile], list[str]]:
    """Return what can be read of a file, itself or its members, and the other members' names."""
    with _damage_named(), path.open("rb") as file:
        head = file.read(BLOCK)
        if head.startswith(_ZIP) and not _is_workbook(file):
            with zipfile.ZipFile(file) as archive:
                return _members(path, archive)
        found = _workbook_format(file) if is_container(head) else text_format(head)
        status = path.stat()
    saved = date.fromtimestamp(status.st_mtime).isoformat()
    return [PatentFile(path, "", found, status.st_size, saved)] if found else [], []


def _members(path: Path, archive: zipfile.ZipFile) -> tuple[list[PatentFile], list[str]]:
    files, others = [], []
    for member in archive.infolist():
        if member.flag_bits & 1:
            raise FormatError("The archive has a password. Unpack it, and import its files.")
        if member.is_dir() or member.filename.startswith("__MACOSX/"):
            continue
        with archive.open(member) as file:
            found = text_format(file.read(BLOCK))
        if found:
            saved = "{}-{:02}-{:02}".format(*member.date_time)
            files.append(PatentFile(path, member.filename, found, member.file_size, saved))
        else:
            others.append(member.filename)
    return files, others


def _is_workbook(file: IO[bytes]) -> bool:
    with zipfile.ZipFile(file) as archive:
        return not {"[Content_Types].xml", "mimetype"}.isdisjoint(archive.namelist())


def _workbook_format(file: IO[bytes]) -> PatentFormat | None:
    file.seek(0)
    try:
        return PatentFormat.WORKBOOK if tables.sheets(file) else None
    except FormatError:  # some other document, such as Word's
        return None


def is_container(head: bytes) -> bool:
    """Whether the first bytes are an archive's or a workbook's, which hide the content."""
    return head.startswith((_ZIP, _OLD_EXCEL))


def text_format(head: bytes) -> PatentFormat | None:
    """Tell a text file's format from its first bytes."""
    # Every mark is ASCII, so dropping all else serves for any encoding, UTF-16 included.
    text = (
        head.decode("ascii", "ignore").replace("\0", "").replace("\r\n", "\n").replace("\r", "\n")
    )
    if text.lstrip().startswith("<"):
        return _markup_format(text)
    lines = text.split("\n", tables.HEADER_WITHIN)[: tables.HEADER_WITHIN]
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


def read(file: PatentFile) -> Iterator[Family | Document | Problem]:
    """Stream the families or documents in a file, and what is wrong with it."""
    with file.open() as binary:
        if file.format in _DOCUMENT_READERS:
            yield from _DOCUMENT_READERS[file.format](as_text(binary))
        elif file.format in _RECORD_READERS:
            yield from _families(_RECORD_READERS[file.format](as_text(binary)))
        else:
            yield from _families(tables.workbook_records(binary))


def _families(records: Iterator[tuple[str, fields.Fields] | Problem]) -> Iterator[Family | Problem]:
    """Parse records. An export of all databases can mix articles in; one of articles is refused."""
    articles: list[tuple[str, FormatError]] = []
    any_family = False
    for record in records:
        if isinstance(record, Problem):
            yield record
            continue
        place, values = record
        try:
            family, misfits = fields.parse(values)
        except fields.OtherDatabaseError as error:
            articles.append((place, error.with_traceback(None)))
        except FormatError as error:
            yield Problem(place, str(error))
        else:
            any_family = True
            yield family
            for tag in misfits:
                yield Problem(place, f"Field {tag} has an unknown layout, and was kept unsplit.")
    if articles and not any_family:
        raise articles[0][1]
    if articles:
        yield Problem(
            articles[0][0], f"Records that are not Derwent's were left out: {len(articles)}."
        )
