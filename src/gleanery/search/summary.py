"""A hit in a line or two, for the terminal, feed readers and the web."""

from __future__ import annotations

import re

from gleanery.search.documents import PAGE_BOOKKEEPING, is_link, is_title
from gleanery.search.results import Hit, Snippet
from gleanery.store.records import Record
from gleanery.strings import collapse_spaces

_REPEATED, _SHORT, _LINE, _OPENING = 4, 40, 120, 160


def summary(hit: Hit | Record) -> tuple[list[Snippet], list[Snippet]]:
    """Return the cells of a hit's first line, and the longer passages that go under it."""
    snippets = {snippet.column: snippet for snippet in hit.snippets} if isinstance(hit, Hit) else {}
    is_page = "keywords" in hit.fields and "url" in hit.fields
    cells = {
        name: text
        for name, text in hit.fields.items()
        if (text or name in snippets) and not is_link(text)
        if not (is_page and name in PAGE_BOOKKEEPING)
    }
    line: list[Snippet] = []
    passages, room = [], _LINE
    for name in sorted(cells, key=lambda name: not is_title(name)):
        text = cells[name]
        shown = snippets.get(name) or Snippet(name, _opening(text), [])
        if is_title(name):
            line.append(shown)
        elif _is_said(text, line):
            continue  # A standard fact often repeats the cell that it was read from.
        elif len(text) > _SHORT:
            passages.append(shown)
        elif len(text) < room or shown.marks:
            line.append(shown)
            room -= len(text) + 3
    passages += [_under_its_name(one) for one in snippets.values() if one.column not in hit.fields]
    passages = [passage for passage in passages if passage.marks][:2] or passages[:1]
    return (line, passages) if line else (passages[:1], passages[1:])


def headline(hit: Hit | Record) -> str:
    return " · ".join(snippet.text for snippet in summary(hit)[0]) or f"#{hit.id}"


def link(hit: Hit | Record) -> str:
    """Return the record's own link, or else the page that it was read from, or else ""."""
    return next(filter(is_link, [*hit.fields.values(), hit.url]), "")


def _is_said(text: str, line: list[Snippet]) -> bool:
    """A short word or a bare number may stand twice and mean two things; an amount seldom does."""
    if len(text) <= _REPEATED and (text.isdigit() or not any(map(str.isdigit, text))):
        return False
    text, *cells = (
        one.replace(" ", "").replace(",", "") for one in (text, *(c.text for c in line))
    )
    return any(
        text in one and re.search(rf"(?<![\d.]){re.escape(text)}(?!\d)", one) for one in cells
    )


def _under_its_name(snippet: Snippet) -> Snippet:
    """Say which attachment a passage is from."""
    label = f"{snippet.column}: "
    marks = [(start + len(label), end + len(label)) for start, end in snippet.marks]
    return Snippet(snippet.column, label + snippet.text, marks)


def _opening(text: str) -> str:
    return collapse_spaces(text[:_OPENING]) + "…" * (len(text) > _OPENING)
