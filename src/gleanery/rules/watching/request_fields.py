"""The values in a request's path, query, body and headers, each with its place."""

from __future__ import annotations

import json
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple
from urllib.parse import unquote_plus

from gleanery.pages.request import FORM, Request
from gleanery.rules.request_template import is_json_body

URL, BODY = "url", "body"

_SEGMENT = re.compile(r"(?<=/)[^/]+")
_PARAMETER = re.compile(r"(?:^|(?<=[?&]))([^&=?]+)=([^&]*)")
_JSON_TOKEN = re.compile(r'"((?:[^"\\]|\\.)*)"(\s*:)?|-?\d[\d.]*|true|false|null')

Key = tuple[str, str, int]
"""The part of the request, the field's name, and how many of that name came before it."""


class RequestField(NamedTuple):
    part: str
    """`URL`, `BODY`, or a header's name."""
    name: str
    start: int
    raw: str
    """The value as the request writes it."""
    value: str


def parts_of(request: Request, headers: Mapping[str, str]) -> dict[str, str]:
    return {**headers, URL: request.url, BODY: request.body}


def fields_of(request: Request, headers: Mapping[str, str]) -> dict[Key, RequestField]:
    """Return a request's values, by keys that the same request for another page shares."""
    named = (RequestField(name, name, 0, value, value) for name, value in headers.items())
    fields, seen = {}, Counter[tuple[str, str]]()
    for field in (*_in_url(request.url), *_in_body(request), *named):
        fields[field.part, field.name, seen[field.part, field.name]] = field
        seen[field.part, field.name] += 1
    return fields


def rewritten(
    parts: Mapping[str, str], edits: Iterable[tuple[RequestField, str]]
) -> dict[str, str]:
    """Return a request's parts with some fields replaced."""
    result = dict(parts)
    for field, text in sorted(edits, key=lambda edit: -edit[0].start):
        old = result[field.part]
        result[field.part] = old[: field.start] + text + old[field.start + len(field.raw) :]
    return result


def _in_url(url: str) -> Iterator[RequestField]:
    path = url.partition("?")[0]
    for segment in list(_SEGMENT.finditer(path))[1:]:
        yield RequestField(URL, "/", segment.start(), segment[0], unquote_plus(segment[0]))
    query = url[len(path) + 1 :]
    if query and "=" not in query:
        yield RequestField(URL, "?", len(path) + 1, query, unquote_plus(query))
    yield from _parameters(URL, url, len(path) + 1)


def _parameters(part: str, text: str, start: int) -> Iterator[RequestField]:
    for pair in _PARAMETER.finditer(text, start):
        name, value = unquote_plus(pair[1]), unquote_plus(pair[2])
        yield RequestField(part, name, pair.start(2), pair[2], value)


def _in_body(request: Request) -> Iterator[RequestField]:
    body, name = request.body, ""
    if is_json_body(request.content_type, body):
        for token in _JSON_TOKEN.finditer(body):
            if token[2]:
                name = token[1]
            elif token[1] is None:
                yield RequestField(BODY, name, token.start(), token[0], token[0])
            else:
                value = json.loads(token[0], strict=False)
                yield RequestField(BODY, name, token.start(1), token[1], value)
    elif request.content_type.startswith(FORM):
        yield from _parameters(BODY, body, 0)
    elif body:
        yield RequestField(BODY, "", 0, body, body)
