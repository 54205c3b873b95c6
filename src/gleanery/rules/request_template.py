"""The request that gives a list's rows, with variables for its paging and its tokens."""

from __future__ import annotations

import json
from collections.abc import Callable, Mapping
from urllib.parse import quote, unquote_plus

from msgspec import Struct
from msgspec.structs import astuple, replace

from gleanery.pages.embedded_json import follow, page_data, steps
from gleanery.pages.page import Page
from gleanery.pages.request import FORM, Request
from gleanery.rules.placeholders import clock, fill, names_in, rolling_dates

START, PREVIOUS = "start", "previous"


class Call(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """A request whose URL and body may hold placeholders."""

    url: str
    method: str = "GET"
    body: str = ""
    content_type: str = FORM


class Variable(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """A counter, or a value that is read from a cookie or a response in each run."""

    name: str
    start: int = 1
    step: int = 0
    """A counter's gain for each page: 1 for a page number, and the page's size for an offset."""
    cookie: str = ""
    storage: str = ""
    """A key of the web storage that `gleanery login` kept."""
    source: str | Call = ""
    """The response to read: the "start" page, the "previous" page of the list, or a request's."""
    selector: str = ""
    """A CSS selector, or a JSON Pointer, in which -1 is an array's last item."""
    attribute: str = ""
    after: str = ""
    before: str = ""
    """The value is what stands between these two, in what is selected or in the whole text."""

    @property
    def is_paging(self) -> bool:
        return bool(self.step) or self.source == PREVIOUS

    def read(self, page: Page) -> str:
        """Return the value that a response holds, or "" if it has none."""
        text = self.selected(page)
        if not isinstance(text, str):
            return ""
        text = text.partition(self.after)[2] if self.after else text
        text = text.partition(self.before)[0] if self.before else text
        # A part of a selected value is a parameter of a URL.
        return unquote_plus(text) if self.selector and self.after else text.strip()

    def selected(self, page: Page) -> object:
        if self.selector.startswith("/"):
            data = page_data(page)
            for step in steps(self.selector):
                is_last = step == "-1" and isinstance(data, list)
                data = follow(data, [str(len(data) - 1) if is_last else step])
            return data
        if not self.selector:
            return page.text
        nodes = page.tree.css(self.selector)
        return nodes[-1].attrs.get(self.attribute) if nodes else None


class RequestTemplate(Call, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """A rule's `[request]`. `{page}` counts from 1 unless a variable says otherwise."""

    headers: tuple[str, ...] = ()
    """Each as "Name: value"."""
    first: Call | None = None
    """The first page's request, where it is not this one with each counter at its start."""
    variables: tuple[Variable, ...] = ()
    total: str = ""
    """A JSON Pointer to the number of records in the whole list."""
    navigates: bool = False
    """Each response is a page of its own. Otherwise its links are relative to the start page."""
    paged_by_script: bool = False
    """The response has the whole list, of which the page shows a part at a time."""
    learned_at: str = ""
    """The page that made this request. For any other page, it is learned again."""

    @property
    def paging(self) -> list[Variable]:
        """The variables that change from page to page."""
        declared = [variable for variable in self.variables if variable.is_paging]
        is_implied = not declared and "page" in names_in(self.url + self.body)
        return [Variable("page", step=1)] if is_implied else declared

    @property
    def tokens(self) -> list[Variable]:
        """The variables that are read once in each run."""
        return [variable for variable in self.variables if not variable.is_paging]

    def for_page(self, index: int, previous: Page | None = None) -> Request | None:
        """Return the request for a page, counted from 0, with its tokens still to be filled in.

        None means that there is no such page: nothing pages, or `previous` gives no cursor.
        """
        if not index and self.first:
            return filled(self.first, {})
        values = {
            each.name: str(each.start + index * each.step)
            if each.step
            else (each.read(previous) if previous else "")
            for each in self.paging
        }
        return None if index and not (values and all(values.values())) else filled(self, values)

    def rolling_like(self, start: str) -> RequestTemplate:
        """Have the dates that came from the placeholders of a start URL roll as those do."""
        url, body = self.url, self.body
        for placeholder in rolling_dates(start):
            day = fill(placeholder, clock)
            for written in (day, quote(day, safe="")):
                url, body = url.replace(written, placeholder), body.replace(written, placeholder)
        first = self.first and RequestTemplate(*astuple(self.first)).rolling_like(start)
        first_call = first and Call(first.url, first.method, first.body, first.content_type)
        return replace(self, url=url, body=body, first=first_call)

    def headers_with(self, tokens: Mapping[str, str]) -> dict[str, str]:
        lines = (line.partition(":") for line in self.headers)
        return {name.title(): fill(value.strip(), _lookup(tokens)) for name, _, value in lines}


def filled(call: Call | Request, values: Mapping[str, str]) -> Request:
    """Fill in the given values and the rolling dates, each escaped for where it stands."""
    lookup = _lookup(values)
    body = fill(call.body, lookup, escape_for(call.content_type, call.body))
    return Request(fill(call.url, lookup, escape_for(FORM)), call.method, body, call.content_type)


def escape_for(content_type: str, body: str = "") -> Callable[[str], str]:
    """Return how a value is written in a body."""
    if is_json_body(content_type, body):
        return lambda value: json.dumps(value, ensure_ascii=False)[1:-1]
    return (lambda value: quote(value, safe="")) if content_type.startswith(FORM) else str


def is_json_body(content_type: str, body: str) -> bool:
    """Scripts often send JSON under another type."""
    return "json" in content_type or body.lstrip().startswith(('{"', "["))


def _lookup(values: Mapping[str, str]) -> Callable[[str], str | None]:
    return lambda name: values[name] if name in values else clock(name)
