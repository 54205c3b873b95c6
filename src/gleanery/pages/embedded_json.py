"""The JSON in a page, whether it is the whole response or sits in the page's scripts.

Paths into it are JSON Pointers (RFC 6901). In an HTML page, the first step names the script:
`/__NEXT_DATA__/props/items`, or `/ld+json/Product` for JSON-LD, which is gathered by type.
"""

from __future__ import annotations

import json
import re
from collections.abc import Iterator
from functools import lru_cache
from typing import Any

from gleanery.pages.page import Page

# An optional JSONP callback or guard against script inclusion may come first.
_RESPONSE = re.compile(
    r"""[\s\ufeff]*(?:(?:/\*\*/\s*)?[\w$.]{1,100}\(\s*|\)\]\}',?\s*)?(?=\{\s*["}]|\[\s*[\[\]{"])"""
)
_ASSIGNMENT = re.compile(
    r"""(?<![\w$])([\w$]{1,60})["']?\]?\s*=\s*(?:(?=\{\s*"|\[\s*\{\s*")|(JSON\.parse\()(?="))"""
)
# Numbers stay as they are written: 12.50 keeps its zero, and a long id all of its digits.
_DECODER = json.JSONDecoder(parse_float=str, parse_int=str, parse_constant=str, strict=False)
_LONGEST_INTEGER = 100
_WITH_INTEGERS = json.JSONDecoder(
    parse_float=str,
    parse_int=lambda digits: int(digits) if len(digits) <= _LONGEST_INTEGER else digits,
    parse_constant=str,
    strict=False,
)
_DEEPEST = 14
_STATUS_KEYS = ("code", "status", "statusCode", "errcode", "errno", "ret")
_FAILED = re.compile(r"-\d+|[45]\d{2,4}|fail(?:ed|ure)?|error", re.IGNORECASE)

ENVELOPE = "response"
"""The script that holds the data in which a page's markup came wrapped."""


def is_json(page: Page) -> bool:
    """Tell whether the page is a JSON response rather than HTML."""
    return _RESPONSE.match(page.text) is not None


def is_wrapped(page: Page) -> bool:
    """Tell whether the page is markup that came inside JSON or XML."""
    return page.text.startswith(f'<script type="application/json" id="{ENVELOPE}">')


def decode(text: str) -> Any:
    """Return the value of a whole text, with its numbers as text; None if it is no JSON."""
    value, end = _decode(text)
    return value if end == len(text) else None


# The records, the next page and the total are read from the same page in turn.
@lru_cache(maxsize=1)
def page_data(page: Page) -> Any:
    """Return the response's JSON, or else the JSON of the page's scripts by their names."""
    return _data(page, _DECODER)


def data_with_integers(page: Page) -> Any:
    """Return what `page_data` does, but with whole numbers as such, to be written as JSON again."""
    return _data(page, _WITH_INTEGERS)


def _data(page: Page, decoder: json.JSONDecoder) -> Any:
    if start := _RESPONSE.match(page.text):
        return _decode(page.text, start.end(), decoder)[0]
    found: dict[str, Any] = {}
    for script in page.tree.tags("script"):
        kind, text = (script.attrs.get("type") or "").lower(), script.text().strip()
        if "ld+json" in kind:
            _gather_by_type(_decode(text, 0, decoder)[0], found.setdefault("ld+json", {}))
        elif "json" in kind:
            found.setdefault(script.id or "json", _decode(text, 0, decoder)[0])
        else:
            found.update(_assignments(text, decoder))
    return found


def steps(pointer: str) -> list[str]:
    """Return the keys that a JSON Pointer passes through."""
    return [step.replace("~1", "/").replace("~0", "~") for step in pointer.split("/")[1:]]


def follow(data: Any, path: list[str]) -> Any:
    """Return the value at the end of the path, or None when it is not there."""
    for step in path:
        if isinstance(data, dict):
            data = data.get(step)
        elif (
            isinstance(data, list) and step.isdecimal() and len(step) < 19 and int(step) < len(data)
        ):
            data = data[int(step)]
        else:
            return None
    return data


def child_pointer(pointer: str, key: str | int) -> str:
    return f"{pointer}/{str(key).replace('~', '~0').replace('/', '~1')}"


def members(data: Any, pointer: str = "", depth: int = 0) -> Iterator[tuple[str, str, Any]]:
    """Yield the pointer, key and value of all that is reached without entering an array."""
    if isinstance(data, dict) and depth < _DEEPEST:
        for key, value in data.items():
            yield child_pointer(pointer, key), key, value
        for key, value in data.items():
            yield from members(value, child_pointer(pointer, key), depth + 1)


def holds_error(page: Page) -> bool:
    return any(
        (key in ("error", "errors") and value not in (None, False, "", "0", []))
        or (key in ("success", "ok") and value in (False, "false"))
        or (key in _STATUS_KEYS and isinstance(value, str) and _FAILED.fullmatch(value))
        for _, key, value in members(page_data(page))
    )


def holds_empty_list(page: Page) -> bool:
    """Tell whether a JSON response is a success whose arrays are all empty."""
    if holds_error(page):
        return False
    data = page_data(page)
    found = list(members(data))
    arrays = [value for _, _, value in found if isinstance(value, list)]
    return data == [] or (
        [] in arrays and not any(array and isinstance(array[0], dict) for array in arrays)
    )


def _decode(text: str, start: int = 0, decoder: json.JSONDecoder = _DECODER) -> tuple[Any, int]:
    """Return the value that starts here, or None, and how far the text was read."""
    try:
        return decoder.raw_decode(text, start)
    except json.JSONDecodeError as error:
        return None, error.pos
    except RecursionError:
        return None, len(text)


def _assignments(script: str, decoder: json.JSONDecoder) -> Iterator[tuple[str, Any]]:
    position = 0
    while match := _ASSIGNMENT.search(script, position):
        value, position = _decode(script, match.end(), decoder)
        if match[2] and isinstance(value, str):
            value = _decode(value, 0, decoder)[0]
        if value:
            yield match[1], value


def _gather_by_type(data: Any, by_type: dict[str, list[Any]]) -> None:
    things = data.get("@graph", data) if isinstance(data, dict) else data
    for thing in things if isinstance(things, list) else [things]:
        if isinstance(thing, dict):
            kind = thing.get("@type")
            name = kind[0] if isinstance(kind, list) and kind else kind
            by_type.setdefault(str(name), []).append(thing)
