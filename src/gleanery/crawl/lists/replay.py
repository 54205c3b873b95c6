"""Sending a rule's request: the tokens that it needs, fetched afresh in each run."""

from __future__ import annotations

from collections.abc import Mapping

from msgspec import Struct

from gleanery.fetch.access import Access
from gleanery.pages.page import Page
from gleanery.pages.request import Request
from gleanery.pages.urls import origin
from gleanery.rules.request_template import START, Call, RequestTemplate, Variable, filled
from gleanery.rules.watching.origins import cookie_pairs


class Sending(Struct, frozen=True):
    """What an agent needs to send a page's request as the start page's script would."""

    template: RequestTemplate
    tokens: dict[str, str]
    base: str
    """What the start page's links are relative to."""

    def completed(self, request: Request) -> tuple[Request, dict[str, str]]:
        """Return the request with its tokens, and its headers. Another origin gets neither."""
        if origin(request.url) != origin(self.template.url):
            return request, {}
        is_own = origin(request.url) == origin(self.base)
        referer = self.base.partition("#")[0] if is_own else f"{origin(self.base)}/"
        headers = {"Referer": referer} | self.template.headers_with(self.tokens)
        return filled(request, self.tokens), headers

    def based(self, page: Page) -> Page:
        if not self.template.navigates:
            page.base = self.base
        return page


class Replay:
    """One run's use of a request template."""

    def __init__(
        self, template: RequestTemplate, start: Request, access: Access, storage: Mapping[str, str]
    ) -> None:
        self.template = template
        calls = [each.source for each in template.tokens if isinstance(each.source, Call)]
        self._sources: list[str | Call] = [START, *dict.fromkeys(calls)]
        self.preparations = [start, *(filled(call, {}) for call in dict.fromkeys(calls))]
        """The requests to make first, in this order, for their cookies and tokens."""
        self._access, self._storage, self._base = access, storage, start.url
        self._read: dict[str, str] = {}
        self._waiting = set(range(len(self.preparations)))

    @property
    def is_ready(self) -> bool:
        return not self._waiting

    def prepare(self, at: int, page: Page | None) -> None:
        """Take the response to one of the preparations, or None if it failed."""
        self._waiting.discard(at)
        if page is None:
            return
        self._base = self._base if at else page.base
        for each in self.template.tokens:
            if each.source == self._sources[at] and not each.cookie:
                self._read[each.name] = each.read(page)

    def sending(self) -> Sending:
        """Cookies are read anew for each page, since a site may renew them with any response."""
        urls = (self._base, self.template.url)
        cookies = cookie_pairs(
            "; ".join(self._access.headers_for(u).get("Cookie", "") for u in urls)
        )
        tokens = {each.name: self._value(each, cookies) for each in self.template.tokens}
        return Sending(self.template, tokens, self._base)

    def _value(self, variable: Variable, cookies: Mapping[str, str]) -> str:
        if variable.storage:
            return variable.read(Page(self._storage.get(variable.storage, "")))
        return (
            cookies.get(variable.cookie, "")
            if variable.cookie
            else self._read.get(variable.name, "")
        )
