"""Leaving a site's menus, scripts and footers unparsed, which are much of a list page's markup.

Only what is byte for byte as it was on two pages that were read whole is left out. So whatever
changes on a page is still parsed, and checked.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator
from functools import lru_cache
from typing import NamedTuple

from selectolax.lexbor import LexborNode

from gleanery.pages.page import Page
from gleanery.rules.apply import find_records
from gleanery.rules.learning.selectors import upwards
from gleanery.rules.region import around
from gleanery.rules.rule import Rule

_MARK = "data-boilerplate"
# These have end tags that may not be left out, so their extent shows without parsing.
_CONTAINER = re.compile(
    rb"<!--.*?(?:-->|\Z)|<(script|style|textarea)\b[^<>]*+>((?:[^<]++|<(?!/\1))*+)"
    rb"|<(/?)(div|nav|header|footer|aside|section|ul|ol|dl|table|select|svg)(?=[\s>])[^<>]*+>",
    re.DOTALL | re.IGNORECASE,
)
# What these say holds beyond the block that they are in.
_FAR_REACHING = re.compile(rb"<(?:style|base|meta|link)\b|<input\b[^<>]*hidden", re.IGNORECASE)
_SMALLEST, _MOST_BLOCKS = 300, 40
_LONGEST_PAGE = 500_000
# Learning costs as much as reading a few pages, so a short list does without.
_PAGES_READ_WHOLE = 8
_PROBE = 64
# A list's headings lie within so many levels above its records.
_LEVELS = 3


class _Span(NamedTuple):
    start: int
    name_end: int
    content: int
    end: int
    """Where its end tag starts."""


class _Block(NamedTuple):
    markup: bytes
    emptied: bytes
    """Its tags alone, with a mark. The element stays, as selectors may count it."""


class Boilerplate:
    """What the pages have in common that one rule reads on one site."""

    def __init__(self, rule: Rule) -> None:
        self._rule = rule
        self._pages = 0
        self._first = b""
        self._blocks: list[_Block] = []
        self.encoding = ""

    def __bool__(self) -> bool:
        return bool(self._blocks)

    def see(self, body: bytes, encoding: str, is_read_alike: Callable[[], bool]) -> None:
        """Note a page that was read whole. `is_read_alike` reads it again without boilerplate."""
        self._pages += 1
        if self._pages == 1 and len(body) < _LONGEST_PAGE:
            self._first = body
        elif self._pages == _PAGES_READ_WHOLE:
            first, self._first, self.encoding = self._first, b"", encoding
            for blocks in self._candidates(body, first):
                self._blocks = blocks
                if is_read_alike():
                    return
            self._blocks = []

    def removed_from(self, body: bytes) -> bytes:
        pieces, done = [], 0
        for markup, emptied in self._blocks:
            # Searching for a long text first takes a pass over that text.
            at = body.find(markup[:_PROBE], done)
            if at >= 0 and (body.startswith(markup, at) or (at := body.find(markup, at)) >= 0):
                pieces += [body[done:at], emptied]
                done = at + len(markup)
        return b"".join([*pieces, body[done:]])

    def _candidates(self, body: bytes, earlier: bytes) -> Iterator[list[_Block]]:
        """Yield the shared blocks outside the list, and then those ever further from it."""
        spans = list(_shared(body, earlier)) if len(body) < _LONGEST_PAGE else []
        pieces, done = [], 0
        for number, span in enumerate(spans):
            pieces += [body[done : span.name_end], f' {_MARK}="{number}"'.encode()]
            done = span.name_end
        page = Page(b"".join([*pieces, body[done:]]).decode(self.encoding, "replace"))
        records = find_records(self._rule, page) if spans else []
        above = list(upwards(around(records, self._rule.siblings))) if records else []
        for kept in above[:_LEVELS]:
            needed = {node.attrs.get(_MARK) for node in (*above, *kept.css(f"[{_MARK}]"))}
            free = [span for number, span in enumerate(spans) if str(number) not in needed]
            largest = sorted(free, key=lambda span: span.start - span.end)[:_MOST_BLOCKS]
            yield [_block(body, span) for span in sorted(largest)]


@lru_cache(maxsize=256)
def boilerplate_of(rule: Rule, site: str) -> Boilerplate:
    return Boilerplate(rule)


def is_intact(rule: Rule, records: list[LexborNode]) -> bool:
    """Whether nothing was left out of the list itself, which may show a sidebar's card too."""
    return around(records, rule.siblings).css_first(f"[{_MARK}]") is None


def _block(body: bytes, span: _Span) -> _Block:
    name, attributes = body[span.start : span.name_end], body[span.name_end : span.content]
    emptied = b"%b %b%b</" % (name, _MARK.encode(), attributes)
    return _Block(body[span.start : span.end] + b"</", emptied)


def _shared(body: bytes, earlier: bytes) -> Iterator[_Span]:
    """Yield the outermost containers that both pages hold, in page order."""
    done = 0
    for span in sorted(_containers(body)):
        if span.start >= done and span.end - span.content >= _SMALLEST:
            markup = body[span.start : span.end]
            if markup in earlier and not _FAR_REACHING.search(markup):
                done = span.end
                yield span


def _containers(body: bytes) -> Iterator[_Span]:
    opened: dict[bytes, list[re.Match[bytes]]] = {}
    for tag in _CONTAINER.finditer(body):
        if tag[1]:
            yield _Span(tag.start(), tag.end(1), *tag.span(2))
        elif tag[4]:
            alike = opened.setdefault(tag[4].lower(), [])
            if not tag[3]:
                alike.append(tag)
            elif alike:
                start = alike.pop()
                yield _Span(start.start(), start.end(4), start.end(), tag.start())
