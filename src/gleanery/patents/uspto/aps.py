"""USPTO full text of 1976 to 2001: the Automated Patent System's lines of tags.

A four-letter name alone on a line opens a group. In a group, a tag fills the first five columns,
and a line with none goes on with the field above.
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import IO

from gleanery.errors import FormatError
from gleanery.patents.size_limits import check_size, lines_of
from gleanery.patents.uspto import document
from gleanery.patents.uspto.document import Document, Reference
from gleanery.readers.remarks import Remark
from gleanery.strings import collapse_spaces

START = re.compile(r"^\W{0,3}PATN\s*\nWKU ", re.MULTILINE)

_Group = tuple[str, list[tuple[str, str]]]
_DESCRIPTION = ("GOVT", "PARN", "BSUM", "DRWD", "DETD")
_LINE_LENGTH = 80
_KINDS = {"D": "S", "R": "E", "P": "P", "H": "H"}


def documents(text: IO[str]) -> Iterator[Document | Remark]:
    """Read one patent after another, holding only one in memory."""
    for line, lines, is_last in _patents(text):
        try:
            yield _document(_groups(lines), is_last=is_last)
        except FormatError as error:
            yield Remark(error.message, line, failed=True)


def _patents(text: IO[str]) -> Iterator[tuple[int, list[str], bool]]:
    lines: list[str] = []
    first = 0
    for number, line in enumerate(lines_of(text), 1):
        if line.strip() == "PATN":
            if lines:
                yield first, lines, False
            first, lines = number, []
        if first:
            lines.append(line.rstrip())
        check_size(len(lines) * _LINE_LENGTH)
    if lines:
        yield first, lines, True


def _groups(lines: list[str]) -> list[_Group]:
    groups: list[tuple[str, list[list[str]]]] = []
    for line in filter(None, lines):
        tag = line[:4].strip()
        if len(tag) == 4 or not groups:
            groups.append((line.strip(), [[""]]))
        elif tag:
            groups[-1][1].append([tag, line[5:]])
        else:
            groups[-1][1][-1].append(line.strip())
    return [(name, [(tag, " ".join(text)) for tag, *text in fields]) for name, fields in groups]


def _values(groups: list[_Group], names: tuple[str, ...], tag: str = "") -> list[str]:
    """The values in the named groups, of all fields or of those with the tag."""
    return [
        value.strip()
        for name, fields in groups
        if name in names
        for field, value in fields
        if value and field.startswith(tag)
    ]


def _document(groups: list[_Group], *, is_last: bool) -> Document:
    front = {tag: collapse_spaces(value) for tag, value in groups[0][1]}
    claims = document.claims(_claims(groups))
    stated = front.get("NCL", "")
    # Nothing marks a file's end, but a patent's claims come last and their number is stated.
    if is_last and not (stated.isdecimal() and len(claims) >= float(stated)):
        raise FormatError("patents.patent_cut_off")
    number = front.get("WKU", "")[:-1]  # the last character is a check digit
    return Document(
        number=document.own_number(number),
        kind=_KINDS.get(number[:1], "A"),
        date=document.iso_date(front.get("ISD", "")),
        title=front.get("TTL", ""),
        application=front.get("APN", "")[:6],
        filed=document.iso_date(front.get("APD", "")),
        inventors=[document.given_name_first(name) for name in _values(groups, ("INVT",), "NAM")],
        assignees=_values(groups, ("ASSG",), "NAM"),
        classifications=[
            *document.classified("IPC", _values(groups, ("CLAS",), "ICL")),
            *document.classified("USPC", _values(groups, ("CLAS",), "OCL")),
            *document.classified("USPC", _values(groups, ("CLAS",), "XCL")),
        ],
        abstract="\n".join(_values(groups, ("ABST",))),
        claims=claims,
        description="\n".join(_values(groups, _DESCRIPTION)),
        patent_citations=[
            _citation(dict(fields)) for name, fields in groups if name in ("UREF", "FREF")
        ],
        literature_citations=[Reference(text) for text in _values(groups, ("OREF",))],
    )


def _claims(groups: list[_Group]) -> list[str]:
    claims: list[list[str]] = []
    for tag, value in (
        field for name, fields in groups if name in ("CLMS", "DCLM") for field in fields
    ):
        if tag == "NUM":
            claims.append([])
        elif value and tag != "STM":
            claims = claims or [[]]
            claims[-1].append(collapse_spaces(value))
    return ["\n".join(paragraphs) for paragraphs in claims if paragraphs]


def _citation(fields: dict[str, str]) -> document.Citation:
    return document.citation(
        fields.get("CNT", "")[:2],  # padded to three letters: JPX
        fields.get("PNO", "").strip(),
        date=fields.get("ISD", "").strip(),
        name=fields.get("NAM", "").strip(),
    )
