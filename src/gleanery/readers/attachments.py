"""The text of a downloaded file of any kind: a document, a workbook, or an archive of them."""

from __future__ import annotations

import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from msgspec.structs import replace

from gleanery.errors import FormatError, GleaneryError, LimitError
from gleanery.readers.archives import FileFinder
from gleanery.readers.documents import MAX_DOCUMENT, read_document
from gleanery.readers.remarks import Remark, Tell
from gleanery.readers.sniff import Sample
from gleanery.readers.text import open_text
from gleanery.readers.workbook import read_sheets

MAX_TEXT = 2_000_000
"""Characters that are kept of one file, or of one archive."""
MAX_MEMBERS = 1000


class AttachmentText(NamedTuple):
    text: str
    problems: list[Remark]
    """What has no text, and why. An archive's member is named in `file`."""


def read_attachment(data: bytes, suffix: str) -> AttachmentText:
    """Read all that can be read. What cannot is named, and raises nothing."""
    parts: list[str] = []
    remarks: list[Remark] = []
    with (
        tempfile.TemporaryDirectory(prefix="gleanery-", ignore_cleanup_errors=True) as folder,
        FileFinder(remarks.append) as finder,
    ):
        (path := Path(folder, f"file{suffix}")).write_bytes(data)
        try:
            for part in _parts(finder.find(path), str(path), remarks):
                parts.append(part)
        except LimitError as error:
            remarks.append(Remark(error.message, failed=True))
    problems = [replace(one, file=_within(str(path), one.file)) for one in remarks if one.failed]
    return AttachmentText("\n".join(parts), problems)


def _within(path: str, name: str) -> str:
    return name.removeprefix(path).lstrip("/")


def _parts(samples: Iterator[Sample], path: str, remarks: list[Remark]) -> Iterator[str]:
    room, unpacked = MAX_TEXT, 0
    for count, sample in enumerate(samples, 1):
        file, told = sample.file, list[Remark]()
        if count > MAX_MEMBERS or (unpacked := unpacked + file.size) > MAX_DOCUMENT:
            raise LimitError("readers.large_attachment", files=MAX_MEMBERS, size=MAX_DOCUMENT >> 20)
        if member := _within(path, file.name):
            yield member
        try:
            for line in _lines(sample, told.append):
                yield line[:room]
                if (room := room - len(line) - 1) <= 0:
                    break
        except GleaneryError as error:
            told.append(Remark(error.message, failed=True))
        remarks += [replace(one, file=file.name) for one in told]
        if room <= 0:
            raise LimitError("readers.long_attachment", limit=MAX_TEXT)


def _lines(sample: Sample, tell: Tell) -> Iterator[str]:
    file, _, kind = sample
    if kind == "document":
        yield read_document(file, tell).text
    elif kind == "workbook" or (kind == "html" and file.suffix.startswith(".xls")):
        for _, rows in read_sheets(file, tell):
            yield from ("\t".join(cells).rstrip() for _, cells in rows if any(cells))
    elif kind == "html":  # Sites write "Word files" this way.
        from gleanery.pages.main_content import content
        from gleanery.readers.saved_page import open_page

        yield content(open_page(file, "")).text
    elif kind == "text" and file.suffix in (".txt", ".csv", ".tsv"):
        with open_text(file) as text:
            yield text.read(MAX_TEXT + 1).strip()
    else:
        raise FormatError("readers.locked" if kind == "locked" else "readers.no_reader")
