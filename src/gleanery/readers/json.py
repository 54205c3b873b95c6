"""Dicts, from Python or from JSON files, as rows of text."""

from __future__ import annotations

import json
import re
from collections.abc import Iterable, Iterator, Mapping
from itertools import islice, repeat
from typing import Any

import msgspec

from gleanery.errors import FormatError, LimitError, UsageError
from gleanery.readers.cells import is_value
from gleanery.readers.files import InputFile
from gleanery.readers.flatten import FLATTENED_LEVELS, Flattener
from gleanery.readers.remarks import Tell, loss, note
from gleanery.readers.sheet import BATCH, Batch
from gleanery.readers.text import numbered_lines, open_text
from gleanery.strings import unique_name

MAX_DOCUMENT = 256 * 2**20
"""Bytes in a JSON document, which must be held whole. JSONL has no limit."""


def _keeping_all(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    """Number a key that comes again with another value, as a heading that comes again is."""
    if len(last := dict(pairs)) == len(pairs):
        return last
    kept: dict[str, Any] = {}
    for key, value in pairs:
        if key not in kept:
            kept[key] = value
        elif kept[key] != value:
            kept[unique_name(key, lambda name: name in kept or name in last)] = value
    return kept


# Fractions keep their spelling (12.50); NaN, which Python and pandas write, is an empty cell.
_DECODER = json.JSONDecoder(
    object_pairs_hook=_keeping_all, parse_float=str, parse_constant=lambda _: None, strict=False
)
_decode_strictly = msgspec.json.Decoder(float_hook=str).decode  # Three times as fast.
_LINES_AT_ONCE = 200
_FEWEST_KEYED = 3
"""Like objects under their keys that make a table. Two may be one record's "from" and "to"."""
_HAS_DIGIT = re.compile(r"\d").search
_SPACE = re.compile(r"\s*")


def as_rows(objects: Iterable[Mapping[Any, Any]]) -> Iterator[Batch]:
    """Yield the names met so far with each batch of rows. A nested key is `outer.inner`."""
    flattener = Flattener()
    remaining = map(_checked, objects)
    while batch := [flattener.cells(one) for one in islice(remaining, BATCH)]:
        names = list(flattener.paths)
        rows = (list(map(cells.get, names, repeat(""))) for cells in batch)
        names, *lines = _encodable([names, *filter(any, rows)])
        yield names, lines


def _encodable(rows: list[list[str]]) -> list[list[str]]:
    """Replace halves of surrogate pairs, which JSON can spell but UTF-8 cannot."""
    try:
        "".join(map("".join, rows)).encode()
    except UnicodeEncodeError:
        return [[cell.encode(errors="replace").decode() for cell in row] for row in rows]
    return rows


def _checked(given: Mapping[Any, Any]) -> Mapping[Any, Any]:
    if not isinstance(given, (dict, Mapping)):
        raise UsageError("readers.not_a_dict", kind=type(given).__name__)
    return given


def read_objects(file: InputFile, tell: Tell) -> Iterator[dict[str, Any]]:
    """Yield the objects of a JSONL file, or of a JSON document's list of records."""
    with open_text(file) as text:
        head = [line for _ in range(20) if (line := text.readline(2**20).strip())]
    one_a_line = sum(line.startswith("{") and line.endswith("}") for line in head)
    named_so = file.suffix in (".jsonl", ".ndjson") and head[:1] != ["{"]
    if not "".join(head).startswith("[") and (named_so or 2 * one_a_line > len(head) > 1):
        return _from_lines(file, tell)
    return _from_document(file, tell)


def _from_lines(file: InputFile, tell: Tell) -> Iterator[dict[str, Any]]:
    lines = numbered_lines(file, tell)
    while block := list(islice(lines, _LINES_AT_ONCE)):
        try:
            values = [_decode_strictly(line) for _, line in block]
        except (msgspec.DecodeError, RecursionError):
            values = [None]
        is_whole = set(map(type, values)) == {dict} and _has_every_key(values, block)
        yield from values if is_whole else _one_by_one(block, tell)


def _has_every_key(values: list[Any], lines: list[tuple[int, str]]) -> bool:
    """The quick decoder keeps only the last value of a key that comes twice."""
    colons = "".join([line for _, line in lines]).count(":")
    return colons == sum(map(len, values)) or colons == msgspec.json.encode(values).count(b":")


def _one_by_one(lines: list[tuple[int, str]], tell: Tell) -> Iterator[dict[str, Any]]:
    """Read what is not quite JSON as well, and name each line that is beyond that."""
    for number, line in lines:
        if line.isspace():
            continue
        try:
            value = _DECODER.decode(line)
        except (ValueError, RecursionError) as error:
            tell(loss("readers.line_not_json", line=number, cause=_reason(error)))
        else:
            if isinstance(value, dict):
                yield value
            else:
                tell(loss("readers.line_not_object", line=number))


def _from_document(file: InputFile, tell: Tell) -> Iterator[dict[str, Any]]:
    if file.size > MAX_DOCUMENT:
        raise LimitError("readers.json_too_large", limit=MAX_DOCUMENT >> 20)
    try:
        with open_text(file, "strict") as text:
            values = list(_values(text.read()))
    except (ValueError, RecursionError) as error:
        line = getattr(error, "lineno", 1)
        raise FormatError("readers.broken_json", number=line, cause=_reason(error)) from error
    if len(values) == 1:
        lists = sorted(_lists(values[0]), key=lambda found: -len(found[1])) or [("", values)]
        place, values = lists[0]
        if place:
            tell(note("readers.json_list", path=place))
        for other, items in lists[1:]:
            tell(note("readers.other_json_list", path=other, count=len(items)))
    for number, value in enumerate(values, 1):
        if isinstance(value, dict):
            yield value
        else:
            tell(loss("readers.item_not_object", number=number))


def _values(text: str) -> Iterator[Any]:
    position = 0
    while (space := _SPACE.match(text, position)) and space.end() < len(text):
        value, position = _DECODER.raw_decode(text, space.end())
        yield value


def _lists(value: Any, path: tuple[str, ...] = ()) -> Iterator[tuple[str, list[Any]]]:
    if objects := _as_objects(value, is_whole=not path):
        yield ".".join(path), objects
    elif isinstance(value, list) and (not path or (value and isinstance(value[0], dict))):
        yield ".".join(path), value
    elif isinstance(value, dict) and len(path) < FLATTENED_LEVELS:
        for key, inner in value.items():
            yield from _lists(inner, (*path, key))


def _as_objects(value: Any, *, is_whole: bool) -> list[dict[str, Any]]:
    """Return the rows of a table that is not written as a list of objects, if this is one."""
    if is_whole and _is_grid(value):
        return _under(value[0], value[1:]) if not any(map(is_value, map(str, value[0]))) else []
    if not isinstance(value, dict) or len(parts := list(value.values())) < 2:
        return []
    # {"columns": […], "data": [[…], …]}
    for grid in filter(_is_grid, parts):
        if objects := next(filter(None, (_under(names, grid) for names in parts)), None):
            return objects
    # {"day": […], "price": […]}
    if is_whole and all(isinstance(part, list) and len(part) == len(parts[0]) for part in parts):
        rows = [dict(zip(value, row, strict=True)) for row in zip(*parts, strict=True)]
        return [] if any(isinstance(cell, dict) for part in parts for cell in part) else rows
    if not all(isinstance(part, dict) and part for part in parts):
        return []
    keys = parts[0].keys()
    # pandas writes each column as an object, by the rows' numbers.
    if all(map(str.isdecimal, keys)) and all(part.keys() == keys for part in parts):
        return [{name: part[key] for name, part in value.items()} for key in keys]
    are_alike = all(2 * len(part.keys() & keys) > len(part) for part in parts)
    if are_alike and len(parts) >= _FEWEST_KEYED and (is_whole or all(map(_HAS_DIGIT, value))):
        name = unique_name("key", lambda name: any(name in part for part in parts))
        return [{name: key, **part} for key, part in value.items()]
    return []


def _is_grid(value: Any) -> bool:
    return isinstance(value, list) and bool(value) and all(type(row) is list for row in value)


def _under(names: Any, rows: list[list[Any]]) -> list[dict[str, Any]]:
    """Return rows as objects, if `names` is a list that gives each of their cells its own name."""
    if not isinstance(names, list) or not all(isinstance(name, str) for name in names):
        return []
    fits = len(set(names)) == len(names) == max(map(len, rows), default=0)
    return [dict(zip(names, row, strict=False)) for row in rows] if fits else []


def _reason(error: Exception) -> str:
    if isinstance(error, json.JSONDecodeError):
        return f"{error.msg.removesuffix(' at')} at column {error.colno}"
    return "nested too deeply" if isinstance(error, RecursionError) else str(error)
