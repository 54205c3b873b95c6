"""Telling what a file is from its content, since sites send HTML and text as .xls files."""

from __future__ import annotations

import re
import zipfile
from typing import Literal, NamedTuple

from gleanery.readers.files import InputFile

Kind = Literal["zip", "gzip", "workbook", "html", "xml", "json", "text", "other"]

HEAD = 2**16
"""Bytes from the start of a file that a format is recognised by."""

_HTML = re.compile(r"<(?:!doctype html|html|head|meta|table|body|!--)", re.IGNORECASE)
_JSON = re.compile(r'(?:\[\s*)?\{\s*"')
_BY_SUFFIX: dict[str, Kind] = {
    **dict.fromkeys((".json", ".jsonl", ".ndjson"), "json"),
    **dict.fromkeys((".html", ".htm", ".xhtml", ".shtml"), "html"),
}


class Sample(NamedTuple):
    file: InputFile
    head: bytes
    kind: Kind


def sample(file: InputFile) -> Sample:
    head = file.read(HEAD)
    return Sample(file, head, _kind(file, head))


def _kind(file: InputFile, head: bytes) -> Kind:
    if head.startswith((b"PK\x03\x04", b"PK\x05\x06")):
        with file.open() as binary, zipfile.ZipFile(binary) as archive:
            is_office = not {"[Content_Types].xml", "mimetype"}.isdisjoint(archive.namelist())
        return "workbook" if is_office else "zip"
    if head.startswith(b"\x1f\x8b"):
        return "gzip"
    if head.startswith(b"\xd0\xcf\x11\xe0"):
        return "workbook"
    # Every mark is ASCII, so dropping all else serves for any encoding, UTF-16 included.
    start = head[:4096].decode("ascii", "ignore").replace("\0", "").lstrip()
    if start.startswith("%PDF") or file.suffix in (".zip", ".gz"):
        return "other"
    if _HTML.match(start):
        return "html"
    if _JSON.match(start):
        return "json"
    return _BY_SUFFIX.get(file.suffix, "xml" if start.startswith("<") else "text")
