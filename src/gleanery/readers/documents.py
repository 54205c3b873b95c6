"""The text of a document: PDF, Word (DOCX and DOC), RTF, OpenDocument text or slides."""

from __future__ import annotations

import threading
import zlib
from collections.abc import Iterable, Iterator
from contextlib import suppress
from io import BytesIO
from typing import TYPE_CHECKING, NamedTuple
from zipfile import BadZipFile, ZipFile

from gleanery.errors import FormatError, LimitError
from gleanery.readers.files import InputFile
from gleanery.readers.remarks import Tell, loss
from gleanery.strings import collapse_spaces

if TYPE_CHECKING:
    from anydoc import Block, Inline, List

MAX_DOCUMENT = 256 * 2**20
"""Bytes in a document, which is held in memory."""
MAX_PAGES = 10_000

_LONGEST_TITLE = 200
_SCANNED_SHARE = 0.5
"""Of a page with no text, the share that a picture must cover for it to be called a scan."""
_WORD_BODY, _HYPHEN = "word/document.xml", b"<w:noBreakHyphen/>"
_MOST_REPACKED = 100 * 2**20
_STAMP = 40
"""Characters that a scanned page may have as text: a page number, or the scanner's mark."""
_PDFIUM = threading.Lock()  # PDFium may not be called from two threads, even for two files.


class DocumentText(NamedTuple):
    title: str
    text: str
    """A line for each paragraph, and for each row of a table, with tabs between its cells."""
    headings: list[str]


def read_document(file: InputFile, tell: Tell) -> DocumentText:
    """Raises `FormatError` for a scan, or a locked or damaged file. Scanned pages go to `tell`."""
    if len(data := file.read(MAX_DOCUMENT + 1)) > MAX_DOCUMENT:
        raise LimitError("readers.document_too_large", limit=MAX_DOCUMENT >> 20)
    headings: list[str] = []
    paragraphs = _pdf_pages(data, tell) if b"%PDF-" in data[:1024] else _office(data, headings)
    lines = [line for one in paragraphs for line in map(str.strip, one.splitlines()) if line]
    if not lines:
        raise FormatError("readers.no_text")
    # The title among a file's properties is mostly its template's, or a file name.
    title = headings[0] if headings and headings[0] in lines[:3] else lines[0]
    return DocumentText(collapse_spaces(title)[:_LONGEST_TITLE], "\n".join(lines), headings)


def _pdf_pages(data: bytes, tell: Tell) -> list[str]:
    import pypdfium2
    from pypdfium2.raw import FPDF_ERR_PASSWORD, FPDF_ERR_SECURITY, FPDF_PAGEOBJ_IMAGE

    texts, scanned = [], []
    try:
        with _PDFIUM, pypdfium2.PdfDocument(data) as document:
            if len(document) > MAX_PAGES:
                raise LimitError("readers.too_many_pages", limit=MAX_PAGES)
            for number, page in enumerate(document, 1):
                # PDFium marks a hyphen at the end of a line with one of these.
                text = page.get_textpage().get_text_bounded().replace("\x02", "")
                texts.append(text.replace("\ufffe", ""))
                pictures = (one.get_bounds() for one in page.get_objects([FPDF_PAGEOBJ_IMAGE]))
                areas = ((right - left) * (top - bottom) for left, bottom, right, top in pictures)
                area = page.get_width() * page.get_height()
                if len(text.strip()) < _STAMP and sum(areas) >= _SCANNED_SHARE * area:
                    scanned.append(number)
                page.close()
    except pypdfium2.PdfiumError as error:
        if error.err_code in (FPDF_ERR_PASSWORD, FPDF_ERR_SECURITY):
            raise FormatError("readers.locked") from error
        raise FormatError("readers.broken_document", cause=error) from error
    if len(scanned) == len(texts):
        raise FormatError("readers.scan")
    if scanned:
        tell(loss("readers.scanned_pages", count=len(scanned), first=scanned[0]))
    return texts


def _office(data: bytes, headings: list[str]) -> list[str]:
    import anydoc

    try:
        document = anydoc.to_document(_with_hyphens(data))
    except anydoc.EncryptedError as error:
        raise FormatError("readers.locked") from error
    except anydoc.ConvertError as error:
        raise FormatError("readers.broken_document", cause=error) from error
    notes = (block for one in document.notes for block in one.blocks)
    return list(_lines([*document.blocks, *notes], headings))


def _with_hyphens(data: bytes) -> bytes:
    """anydoc drops Word's non-breaking hyphens, which would make 1020 of 10-20."""
    with suppress(BadZipFile, KeyError, zlib.error, RuntimeError), ZipFile(BytesIO(data)) as old:
        is_small = sum(member.file_size for member in old.infolist()) <= _MOST_REPACKED
        if is_small and _HYPHEN in old.read(_WORD_BODY):
            with ZipFile(packed := BytesIO(), "w") as new:
                for name in dict.fromkeys(old.namelist()):
                    new.writestr(name, old.read(name).replace(_HYPHEN, b"<w:t>-</w:t>"))
            return packed.getvalue()
    return data


def _lines(blocks: Iterable[Block], headings: list[str]) -> Iterator[str]:
    for block in blocks:
        if block.table:
            for row in block.table.grid:
                cells = (slot.cell.blocks if slot.cell else [] for slot in row)
                yield "\t".join(collapse_spaces(" ".join(_lines(c, headings))) for c in cells)
        elif block.list:
            yield from _items(block.list, headings)
        elif block.blocks:
            yield from _lines(block.blocks, headings)
        else:
            yield (text := _inline_text(block.content or []) or block.text or "")
            if block.kind == "heading" and text.strip():
                headings.append(text.strip())


def _items(listing: List, headings: list[str]) -> Iterator[str]:
    """Clauses are cited by their numbers, which are not part of their text in the file."""
    for number, item in enumerate(listing.items, listing.start):
        marker = item.marker_label or f"{number}." * (listing.marker == "decimal")
        yield f"{marker} " + "\n".join(_lines(item.blocks, headings))


def _inline_text(inlines: list[Inline]) -> str:
    return "".join(
        "\n" if one.kind == "line_break" else one.text or _inline_text(one.content or [])
        for one in inlines
    )
