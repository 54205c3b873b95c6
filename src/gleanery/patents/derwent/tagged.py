"""Derwent's plain-text export: a tag and a value a line, each record from PT to ER."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import IO

from gleanery.patents.derwent.cells import by_section
from gleanery.patents.derwent.fields import HEADINGS, PROSE, TAGS, Fields, with_plain_marks
from gleanery.patents.file_text import BLOCK, MAX_RECORD, Problem, squeeze, too_long

CUT_OFF = "The record is cut off before its end (ER), and was left out. Export it again."

_OVERLAP = 80
_END = re.compile(r"\nER[ \t\xa0]*(?=\n)")
_START = re.compile(r"\n\ufeff?PT[ \xa0][A-Z][ \t]*(?=\n)")
_TAG = re.compile(r"\n([A-Z][A-Z0-9])(?: |(?=\n)|$)")
_FIELD = re.compile(r"\n(?!FN |VR |EF\b)[A-Z][A-Z0-9][ \n]")


def records(text: IO[str]) -> Iterator[tuple[str, Fields] | Problem]:
    """Yield each record's place and fields, and a problem for each record that is cut off."""
    line = 0
    for chunk, ended in _chunks(text):
        starts = [match.start() for match in _START.finditer(chunk)]
        first_field = _FIELD.search(chunk)
        if first_field and first_field.start() not in starts:  # the user's copy began after PT
            starts = sorted([first_field.start(), *starts])
        counted = 0
        for start, end in zip(starts, [*starts[1:], None], strict=False):
            line += chunk.count("\n", counted, start)
            counted, place = start, f"line {line + 1}"
            if end is None and ended:
                yield place, _fields(with_plain_marks(chunk[start:]))
            else:
                yield Problem(place, CUT_OFF)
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
        if len(held) * BLOCK > MAX_RECORD:
            raise too_long("A record")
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
        fields["AB"] = by_section(squeeze(fields["AB"]))
    return fields


def _rejoined(tags: list[str], values: list[str]) -> Fields:
    """Give an abstract back its unindented lines that only look like tags ("CO is burnt")."""
    pieces: dict[str, list[str]] = {}
    current = ""
    last_place = {tag: place for place, tag in enumerate(tags)}
    for place, (tag, value) in enumerate(zip(tags, values, strict=True)):
        repeated = tag in pieces or last_place[tag] > place
        if current in PROSE and (repeated or (tag not in TAGS and _goes_on(value))):
            pieces[current].append(f"{tag} {value}")
        else:
            held = pieces.setdefault(tag, [])
            held.append(f"   {value}" if held else value)
            current = tag
    return {tag: "\n".join(held) for tag, held in pieces.items()}


def _goes_on(value: str) -> bool:
    """Whether more sections of an abstract follow."""
    return any(line.strip().partition(" - ")[0] in HEADINGS for line in value.split("\n")[1:])
