"""Reading and setting a request's parameters, in its query or in a form or JSON body."""

from __future__ import annotations

import json
import re
from math import inf
from urllib.parse import quote

from msgspec.structs import replace

from gleanery.pages.request import FORM, Request
from gleanery.rules.paging.page_numbers import (
    OFFSET_NAME,
    PAGE_NAME,
    PAGE_SIZES,
    position,
    with_parameter,
)
from gleanery.rules.request_template import escape_for, is_json_body
from gleanery.rules.watching.request_fields import (
    BODY,
    URL,
    RequestField,
    fields_of,
    parts_of,
    rewritten,
)

_PAGE = re.compile(r".*(?:page(?:_?(?:no|num|number|index))?|current)|pn", re.IGNORECASE)
_SIZE = re.compile(r".*(?:size|limit|rows|length|per_?page|count)", re.IGNORECASE)
# People copy the request of the page that they have just turned to. With no size beside it, a
# higher number may be the id of a site's page.
_LATEST_PAGE = 9
# GraphQL keeps a query's arguments apart from the query.
_OBJECT = re.compile(r'"variables"\s*:\s*\{|^\s*\{')
# A number in JSON that is itself the value of a parameter.
_IN_JSON = re.compile(r"""(?:%22|\\?")(\w+?)(?:%22|\\?")(?::|%3[Aa])(?:%20|[+ ]|%22|\\?")*(\d+)""")
_IN_XML = re.compile(r"<(?:\w+:)?(\w+)>(\d+)</")


def parameters(request: Request) -> dict[str, RequestField]:
    """Return the named values of a request. Where query and body share a name, the body's.

    A number in the path is named by its place, as `/3`.
    """
    found = {}
    for (_, name, at), field in fields_of(request, {}).items():
        if name == "/" and field.raw.isdecimal():
            found[f"/{at + 1}"] = field
        elif name not in ("/", "?", ""):
            found[name] = field
        for inner in _IN_JSON.finditer(field.raw) if field.value.startswith("{") else ():
            found[inner[1]] = RequestField(
                field.part, inner[1], field.start + inner.start(2), inner[2], inner[2]
            )
    for inner in _IN_XML.finditer(request.body) if request.body.startswith("<") else ():
        found[inner[1]] = RequestField(BODY, inner[1], inner.start(2), inner[2], inner[2])
    return found


def with_field(request: Request, field: RequestField, raw: str) -> Request:
    parts = rewritten(parts_of(request, {}), [(field, raw)])
    return replace(request, url=parts[URL], body=parts[BODY])


def rewound(request: Request) -> Request:
    """Return the request for a list's first page, given that for a later one."""
    numbers = {
        name: int(field.value)
        for name, field in parameters(request).items()
        if re.fullmatch("[0-9]{1,6}", field.value)
    }
    sizes = {
        name: number for name, number in numbers.items() if _SIZE.fullmatch(name) and number > 1
    }
    latest = inf if sizes else _LATEST_PAGE
    for name, number in numbers.items():
        if _PAGE.fullmatch(name) and name not in sizes and 1 < number <= latest:
            request = with_value(request, name, "1")
        for size in sizes.values() if OFFSET_NAME.fullmatch(name) else ():
            if number % size < 2 and number // size > 0:
                request = with_value(request, name, str(number % size))
    return request


def page_reached(request: Request, following: Request) -> int:
    """Return which page of its list a request is for, as far as the next one's numbers show."""
    later = parameters(following)
    for name, field in parameters(request).items():
        if field.value.isdecimal() and name in later and later[name].value.isdecimal():
            number, step = int(field.value), int(later[name].value) - int(field.value)
            if step == 1 and PAGE_NAME.fullmatch(name):
                return max(number, 1)
            if step in PAGE_SIZES and OFFSET_NAME.fullmatch(name) and number % step < 2:
                return number // step + 1
    here, there = position(request.url), position(following.url)
    is_counted = here.counter in ("page", "file") and here.stem == there.stem
    return max(here.number, 1) if is_counted and there.number == here.number + 1 else 1


def with_value(request: Request, name: str, value: str) -> Request:
    """Set a parameter where the request has it. A new one goes in the body, if there is one."""
    body, field = request.body, parameters(request).get(name)
    is_json = is_json_body(request.content_type, body)
    literal = value if value.isdecimal() else json.dumps(value, ensure_ascii=False)
    if field and value.isdecimal():
        return with_field(request, field, value)
    if field and field.part == BODY:
        is_bare = is_json and body[field.start - 1] != '"'
        raw = literal if is_bare else escape_for(request.content_type, body)(value)
        return with_field(request, field, raw)
    if not field and is_json and (starts := [found.end() for found in _OBJECT.finditer(body)]):
        head, tail = body[: starts[-1]], body[starts[-1] :]
        comma = "" if tail.lstrip().startswith("}") else ","
        return replace(request, body=f"{head}{json.dumps(name)}:{literal}{comma}{tail}")
    if not field and body and request.content_type.startswith(FORM):
        return replace(request, body=f"{body}&{quote(name, safe='')}={quote(value, safe='')}")
    return replace(request, url=with_parameter(request.url, name, value))
