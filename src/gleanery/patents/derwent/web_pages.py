"""Derwent's two HTML exports: tags in table rows, and the printable page with its labels."""

from __future__ import annotations

import html
import re
from collections.abc import Iterator
from typing import IO

from gleanery.messages import Message
from gleanery.patents.derwent.cells import as_tagged, tag_of
from gleanery.patents.derwent.fields import Fields
from gleanery.patents.size_limits import whole
from gleanery.readers.remarks import Remark
from gleanery.strings import collapse_spaces

# These pages are fragments that a program wrote, and a fault is reported by its line, which an
# HTML parser forgets. So their few fixed tags are found in the text itself.
_CELL = r"<td\b[^<>]*>"
TAGGED_START = re.compile(rf"{_CELL}\s*PT(?:\s|&nbsp;)*</td>\s*{_CELL}\s*[A-Z]\s*<", re.I)
PRINTED_START = re.compile(r"<b>\s*Record\s+\d+\s+of\s+[\d,]+\s*</b>", re.I)
_TAG = re.compile(rf"(?i:{_CELL})\s*([A-Z][A-Z0-9])(?:\s|&nbsp;)*(?i:</td>)")
_LABEL = re.compile(r"<b>([^<>]{2,80}):\s*</b>", re.I)
_PRINTED_END = re.compile(r"<hr\b|</table>\s*(?:<table|</body|$)", re.I)
_BREAK = re.compile(r"<(?:br|p|tr|div|li)\b[^<>]*>", re.I)
_MARKUP = re.compile(r"<style\b[^<]*|</?[A-Za-z!][^<>]*>")


def tagged_records(text: IO[str]) -> Iterator[tuple[int, Fields] | Remark]:
    """Read the page on which each field is a row of a tag and a value."""
    for line, markup in _pieces(whole(text), TAGGED_START):
        parts = _TAG.split(markup)
        tags = parts[1::2]
        if "ER" in tags:
            yield line, _fields(tags[: tags.index("ER")], parts[2::2])
        else:
            yield Remark(Message("patents.no_end"), line, failed=True)


def printed_records(text: IO[str]) -> Iterator[tuple[int, Fields] | Remark]:
    """Read the page on which each record has a heading, and each field a bold label."""
    for line, markup in _pieces(whole(text), PRINTED_START):
        labels = list(_LABEL.finditer(markup))
        end = _PRINTED_END.search(markup, labels[-1].end()) if labels else None
        if end:
            parts = _LABEL.split(markup[: end.start()])
            yield line, _fields([tag_of(html.unescape(name)) for name in parts[1::2]], parts[2::2])
        else:
            yield Remark(Message("patents.cut_off"), line, failed=True)


def _pieces(page: str, start: re.Pattern[str]) -> Iterator[tuple[int, str]]:
    """Yield each record's line and markup."""
    starts = [match.start() for match in start.finditer(page)]
    line = 1
    for before, here, after in zip([0, *starts], starts, [*starts[1:], None], strict=False):
        line += page.count("\n", before, here)
        yield line, page[here:after]


def _fields(tags: list[str], values: list[str]) -> Fields:
    cells: Fields = {}
    for tag, markup in zip(tags, values, strict=False):
        cells[tag] = f"{cells.get(tag, '')}\n{_text(markup)}".strip()
    return as_tagged(cells)


def _text(markup: str) -> str:
    """A <br> separates items; a plain line break only wraps."""
    items = (_MARKUP.sub("", item.replace("</td>", " ")) for item in _BREAK.split(markup))
    return "\n".join(collapse_spaces(html.unescape(item)) for item in items)
