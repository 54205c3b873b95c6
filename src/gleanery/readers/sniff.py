"""Telling what a file is from its content, since sites send HTML and text as .xls files."""

from __future__ import annotations

import re
import zipfile
from typing import Literal, NamedTuple

from gleanery.errors import FormatError
from gleanery.readers.files import InputFile

Kind = Literal[
    "zip", "gzip", "workbook", "document", "html", "json", "text", "xml", "mail", "locked", "other"
]

HEAD = 2**16
"""Bytes from the start of a file that a format is recognised by."""
ZIP, OLE = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
"""How the containers of Office files start, since 2007 and before."""

_SIGNATURES: dict[bytes, Kind] = {
    b"\x1f\x8b": "gzip",
    b"%PDF-": "document",
    b"{\\rtf": "document",
    # Scripts still write workbooks as the bare records of Excel 2 to 5.
    **dict.fromkeys((b"\t\0\4\0", b"\t\2\6\0", b"\t\4\6\0", b"\t\x08\x08\0"), "workbook"),
}
# The part, or the stream, that holds the content of each kind of Office file.
_PARTS: dict[str, Kind] = {"xl/workbook": "workbook", "word/": "document", "ppt/": "document"}
_STREAMS: dict[str, Kind] = {
    "EncryptedPackage": "locked",
    **dict.fromkeys(("WordDocument", "PowerPoint Document"), "document"),
    **dict.fromkeys(("Workbook", "Book"), "workbook"),
}
_HTML_TAGS = (
    "!doctype html|html|head|meta|title|link|style|script|body|table|div|span|p|br|h[1-6]|center"
    "|font|form|section|main|article|ul|ol"
)
_HTML = re.compile(rf"<(?:{_HTML_TAGS})(?:\s[^<>]*)?/?>", re.IGNORECASE)
_PROLOG = re.compile(r"(?:\s|<\?.*?\?>|<!--.*?-->)*+", re.DOTALL)
_TABLE_ON_A_LINE = re.compile(r"^\s*<(?:html|table)[\s>]", re.IGNORECASE | re.MULTILINE)
_JSON = re.compile(r'\{\s*"|\[\s*(?:[\[{]|"[^"\n]*"\s*[,\]])')
_MIME_HEADER = re.compile(r"(?:[\w-]+:.*\n(?:[ \t].*\n)*)+\r?\n")
_BY_SUFFIX: dict[str, Kind] = {
    **dict.fromkeys((".json", ".jsonl", ".ndjson"), "json"),
    **dict.fromkeys((".html", ".htm", ".xhtml", ".shtml"), "html"),
    **dict.fromkeys((".zip", ".gz", ".pdf", ".doc", ".docx"), "other"),
}


class Sample(NamedTuple):
    file: InputFile
    head: bytes
    kind: Kind

    @property
    def text(self) -> str:
        return _ascii(self.head)


def sample(file: InputFile) -> Sample:
    head = file.read(HEAD)
    if head.startswith((ZIP, b"PK\x05\x06")):
        return Sample(file, head, _zip_kind(file))
    if head.startswith(OLE):
        return Sample(file, head, _ole_kind(file))
    for signature, kind in _SIGNATURES.items():
        if head.lstrip(b"\r\n ").startswith(signature):
            return Sample(file, head, kind)
    return Sample(file, head, _text_kind(_ascii(head), file.suffix))


def _ascii(head: bytes) -> str:
    """Every mark is ASCII, so dropping all else serves for any encoding, UTF-16 included."""
    return head.decode("ascii", "ignore").replace("\0", "").lstrip()


def _zip_kind(file: InputFile) -> Kind:
    with file.open() as binary, zipfile.ZipFile(binary) as archive:
        names = archive.namelist()
        if "mimetype" in names and "content.xml" in names:
            with archive.open("mimetype") as part:
                return "workbook" if b"spreadsheet" in part.read(100) else "document"
    if "[Content_Types].xml" not in names:
        return "zip"
    parts = (name.lower().replace("\\", "/") for name in names)
    found = (kind for part in parts for start, kind in _PARTS.items() if part.startswith(start))
    return next(found, "other")


def _ole_kind(file: InputFile) -> Kind:
    """Go by the streams at the top, as a Word file can have a workbook inside, and the reverse."""
    import olefile

    with file.open() as binary:
        try:
            container = olefile.OleFileIO(binary)
        except Exception as error:  # It meets damage with whatever it happens to raise.
            raise FormatError("readers.broken_document", cause=error) from error
        return next((kind for name, kind in _STREAMS.items() if container.exists(name)), "other")


def _text_kind(text: str, suffix: str) -> Kind:
    if is_mime(text):
        is_page = re.search(r"(?im)^content-type:\s*(?:multipart/related|text/html)", text[:2000])
        return "html" if is_page and "multipart/mixed" not in text[:2000] else "mail"
    start = prolog.end() if (prolog := _PROLOG.match(text)) else 0
    if text.startswith("<", start):
        if _HTML.match(text, start):
            return "html"
        if re.match(r"<(?:\w+:)?Workbook\b[^>]*office:spreadsheet", text[start:]):
            return "workbook"
        # A heading may start with <, as in "<5 kg" or "<DATE>".
        if start or re.search(r"</[\w:]|/>|^<!", text):
            is_html = _BY_SUFFIX.get(suffix) == "html" or _TABLE_ON_A_LINE.search(text)
            return "html" if is_html or text.startswith("<!--") else "xml"
    if _JSON.match(text):
        return "json"
    if suffix == ".xls" and _TABLE_ON_A_LINE.search(text):
        return "html"  # A server's warning stands above it.
    return _BY_SUFFIX.get(suffix, "text")


def is_mime(text: str) -> bool:
    header = _MIME_HEADER.match(text)
    return header is not None and bool(re.search("(?im)^(?:mime-version|content-type):", header[0]))
