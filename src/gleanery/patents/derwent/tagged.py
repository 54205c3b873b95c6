"""Derwent's plain-text export: a tag and a value a line, each record from PT to ER."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import IO

from gleanery.messages import Message
from gleanery.patents.derwent.cells import by_section
from gleanery.patents.derwent.fields import HEADINGS, PROSE, TAGS, Fields, with_plain_punctuation
from gleanery.patents.size_limits import BLOCK, check_size
from gleanery.readers.remarks import Remark
from gleanery.strings import collapse_spaces

_OVERLAP = 80
_END = re.compile(r"\nER[ \t\xa0]*(?=\n)")
_START = re.compile(r"\n\ufeff?PT[ \xa0][A-Z][ \t]*(?=\n)")
_TAG = re.compile(r"\n([A-Z][A-Z0-9])(?: |(?=\n)|$)")
_FIELD = re.compile(r"\n(?!FN |VR |EF\b)[A-Z][A-Z0-9][ \n]")


def records(text: IO[str]) -> Iterator[tuple[int, Fields] | Remark]:
    """Yield each record's line and fields, and a remark for each record that is cut off."""
    line = 0
    for chunk, ended in _chunks(text):
        starts = [match.start() for match in _START.finditer(chunk)]
        first_field = _FIELD.search(chunk)
        if first_field and first_field.start() not in starts:  # the user's copy began after PT
            starts = sorted([first_field.start(), *starts])
        counted = 0
        for start, end in zip(starts, [*starts[1:], None], strict=False):
            line += chunk.count("\n", counted, start)
            counted = start
            if end is None and ended:
                yield line + 1, _fields(with_plain_punctuation(chunk[start:]))
            else:
                yield Remark(Message("patents.no_end"), line + 1, failed=True)
        line += chunk.count("\n", counted) + 1


def _chunks(text: IO[str]) -> Iterator[tuple[str, bool]]:
    """Yield the text up to each ER line, and last what follows the final one."""
    held: list[str] = []
    tail = "\n"  # read again with the next block, so that no ER line is split between two
    while block := text.read(BLOCK):
        *finished, rest = _END.split(tail + block)
        for piece in finished:
            yield "".join([*held, piece]), True
            held = []
        held.append(rest[:-_OVERLAP])
        tail = rest[-_OVERLAP:]
        check_size(len(held) * BLOCK)
    *finished, rest = _END.split("".join([*held, tail, "\n"]))
    yield from ((piece, True) for piece in finished)
    yield rest, False


def _fields(record: str) -> Fields:
    parts = _TAG.split(record)
    tags, values = parts[1::2], parts[2::2]
    fields = dict(zip(tags, values, strict=True))
    if len(fields) < len(tags) or not TAGS.issuperset(fields):
        fields = _rejoined(tags, values)
    if "GA" not in fields and fields.get("AB", "").lstrip(" ").startswith("\n"):
        # The "All Databases" layout wraps its lines, so they do not mark paragraphs.
        fields["AB"] = by_section(collapse_spaces(fields["AB"]))
    return fields


def _rejoined(tags: list[str], values: list[str]) -> Fields:
    """Give an abstract back its unindented lines that only look like tags ("CO is burnt")."""
    pieces: dict[str, list[str]] = {}
    current = ""
    last_place = {tag: place for place, tag in enumerate(tags)}
    for place, (tag, value) in enumerate(zip(tags, values, strict=True)):
        repeated = tag in pieces or last_place[tag] > place
        if current in PROSE and (repeated or (tag not in TAGS and _has_more_sections(value))):
            pieces[current].append(f"{tag} {value}")
        else:
            held = pieces.setdefault(tag, [])
            held.append(f"   {value}" if held else value)
            current = tag
    return {tag: "\n".join(held) for tag, held in pieces.items()}


def _has_more_sections(value: str) -> bool:
    return any(line.strip().partition(" - ")[0] in HEADINGS for line in value.split("\n")[1:])
