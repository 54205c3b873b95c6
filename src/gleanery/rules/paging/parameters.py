"""Reading and setting a request's parameters, in its query or in a form or JSON body."""

from __future__ import annotations

import json
import re
from urllib.parse import quote

from msgspec.structs import replace

from gleanery.pages.request import FORM, Request
from gleanery.rules.paging.page_numbers import with_parameter
from gleanery.rules.request_template import escape_for, is_json_body
from gleanery.rules.watching.request_fields import (
    BODY,
    URL,
    RequestField,
    fields_of,
    parts_of,
    rewritten,
)

# GraphQL keeps a query's arguments apart from the query.
_OBJECT = re.compile(r'"variables"\s*:\s*\{|^\s*\{')


def parameters(request: Request) -> dict[str, RequestField]:
    """Return the named values of a request. Where query and body share a name, the body's."""
    fields = fields_of(request, {}).values()
    return {field.name: field for field in fields if field.name not in ("/", "?", "")}


def with_field(request: Request, field: RequestField, raw: str) -> Request:
    parts = rewritten(parts_of(request, {}), [(field, raw)])
    return replace(request, url=parts[URL], body=parts[BODY])


def with_value(request: Request, name: str, value: str) -> Request:
    """Set a parameter where the request has it. A new one goes in the body, if there is one."""
    body, field = request.body, parameters(request).get(name)
    is_json = is_json_body(request.content_type, body)
    literal = value if value.isdecimal() else json.dumps(value, ensure_ascii=False)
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
