"""The columns that would read a value from where it stands: each a selector and a way to cut."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterator
from itertools import islice, product

from msgspec.structs import replace
from selectolax.lexbor import LexborNode

from gleanery.pages.page import Page
from gleanery.pages.text import has_word, lines_of, text_after
from gleanery.rules.apply import reader
from gleanery.rules.cells import cut
from gleanery.rules.examples.spots import Spot, exactness, loose
from gleanery.rules.learning.css import by_attribute, escape
from gleanery.rules.learning.paths import line_to, selectors_for, step_of
from gleanery.rules.learning.selectors import children
from gleanery.rules.rule import Column

_WHOLE = Column("", "")
_SEPARATORS = (
    "|",
    "｜",
    " / ",
    "/",
    "·",
    "•",
    " - ",
    " – ",
    " — ",
    ";",
    "；",
    ",",
    "，",
    "、",
    " ",
)
_TOKEN = r"[^\W\d_]+|\d+|[^\w\s]"
_LABEL = re.compile(r"[^\W\d_]{1,20}(?: [^\W\d_]{1,20})?\s*[:：]")
_LONGEST_MARK = 20
_LEVELS = 3
"""A value is also cut from the text of so many elements around it, where its label may be."""
_MOST_CUTS = 24


def columns_for(record: LexborNode, spot: Spot, value: str, page: Page) -> Iterator[Column]:
    """Yield columns that may give the value in this record, the plainest first."""
    if spot.attribute:
        ways = [(spot.node, replace(_WHOLE, attribute=spot.attribute))]
    else:
        line = [record, *line_to(record, spot.node)][::-1]
        ways = [
            (node, way)
            for node in {each.mem_id: each for each in (*line[:_LEVELS], record)}.values()
            for way in islice(_ways(node, spot.node, value, page), _MOST_CUTS)
        ]
        for child in children(spot.node):
            if loose(value) in loose(text := text_after(child)):
                following = replace(_WHOLE, following=True)
                ways += [(child, way) for way in _fitting([text], following, child, value, page)]
    selectors = {node.mem_id: dict.fromkeys(_selectors(record, node)) for node, _ in ways}
    for node, way in ways:
        yield from (replace(way, selector=selector) for selector in selectors[node.mem_id])


def narrowed(column: Column, cell: str, value: str, page: Page) -> Iterator[Column]:
    """Yield columns that take a value out of another column's cell."""
    for way in islice(_cuts([cell], value), 4 * _MOST_CUTS):
        if exactness(cut([cell], way), value, page) and not (way.line and column.line):
            yield replace(
                column,
                split=way.split or column.split,
                line=way.line or column.line,
                after=way.after or column.after,
                before=(*column.before, *way.before),
                like=way.like,
                heading="",
                hidden=False,
            )


def _ways(node: LexborNode, inner: LexborNode, value: str, page: Page) -> Iterator[Column]:
    """Yield the ways to read a value from an element, with and without the others inside it."""
    yield from _fitting(lines_of(node), _WHOLE, node, value, page)
    key = loose(value)
    others = [child for child in children(node) if loose(child.text()) not in key]
    if others and node.mem_id == inner.mem_id:
        kept = [
            each for child in children(node) if child not in others for each in child.traverse()
        ]
        tags = {each.tag for each in (node, *kept)}
        steps = (
            step_of(child) if child.tag in tags else escape(child.tag or "") for child in others
        )
        base = replace(_WHOLE, without=", ".join(dict.fromkeys(steps)))
        yield from _fitting(lines_of(node, _left_out(node, base)), base, node, value, page)


def _left_out(node: LexborNode, column: Column) -> set[int]:
    return {each.mem_id for each in node.css(column.without)} if column.without else set()


def _fitting(
    lines: list[str], base: Column, node: LexborNode, value: str, page: Page
) -> Iterator[Column]:
    without = _left_out(node, base)
    if exactness(reader(base, page, without)(node), value, page):
        yield base
        if len(lines) < 2 and exactness(" ".join(lines), value, page) == 2:
            return
    for way in _cuts(lines, value):
        way = replace(way, without=base.without, following=base.following)
        if exactness(reader(way, page, without)(node), value, page):
            yield way


def _cuts(lines: list[str], value: str) -> Iterator[Column]:
    """Yield cuts that may leave the value, by what stands around it."""
    key, whole = loose(value), "\n".join(lines)
    for separator in ("", *(each for each in _SEPARATORS if each in whole and each not in value)):
        pieces = [
            p.strip() for line in lines for p in (line.split(separator) if separator else [line])
        ]
        pieces = list(filter(has_word, pieces))
        for at, piece in enumerate(pieces if len(pieces) > 1 else ()):
            if key in loose(piece):
                for line, way in product((at + 1, at - len(pieces)), _within(piece, value)):
                    if not separator or way == _WHOLE:
                        yield replace(way, split=separator, line=line)
                break
    yield from (way for way in _within(whole, value) if way != _WHOLE)


def _within(text: str, value: str) -> Iterator[Column]:
    if not (span := _span(text, value)):
        return
    head, own, tail = text[: span[0]], text[span[0] : span[1]], text[span[1] :]
    if re.match(r"\d[.,]\d", own[-1] + tail) or re.fullmatch(r"\d[.,]\d", head[-2:] + own[0]):
        return  # Part of a number is no value.
    line = head.rpartition("\n")[2]
    labels = [found[0] for found in _LABEL.finditer(line) if not line[found.end() :].strip()]
    words = re.search(r"(?:[^\W\d_]+\W*|[^\w\s]+\s*)$", line[-_LONGEST_MARK:])
    sign = re.search(r"[^\w\s]\s*$", line)
    # One word may also stand before another value. Chinese has no space to show where it starts.
    phrase = re.search(r"[A-Za-z]+ [A-Za-z]+ $|[\u4e00-\u9fff]$", line)
    marks = [*labels, *(found[0] for found in (words, sign, phrase) if found)]
    afters = dict.fromkeys(marks if line.strip() else [""])
    word = re.match(r"[ ]*(?:[^\W\d_]+[:：]?|[^\w\s]+ ?)", tail[:_LONGEST_MARK])
    first = re.match(r"[ ]*[^\s\d]|[ ]", tail)
    ends = (
        [found[0] for found in (word, first) if found] if tail.partition("\n")[0].strip() else [""]
    )
    for after, end in product(afters, dict.fromkeys(ends)):
        yield replace(_WHOLE, after=after, before=(*[end] * bool(end), *["\n"] * ("\n" in tail)))
    if line.strip() and line == head and not tail.strip() and len(line) <= _LONGEST_MARK:
        yield replace(_WHOLE, prefix=line.strip())
    if re.search(r"\d", own) and len(re.findall(_TOKEN, own)) <= 16 and (head + tail).strip():
        yield from (
            replace(_WHOLE, after=after, like=own) for after in dict.fromkeys(["", *afters])
        )


def _span(text: str, value: str) -> tuple[int, int] | None:
    """Find a value in a text, though its spaces, signs and letter case may be typed otherwise."""
    if " ".join(value.split()) in (flat := text.replace("\n", " ")):
        edge = r"(?<![a-z](?=[a-z]))(?<!\d(?=\d))"
        if found := re.search(f"{edge}{re.escape(' '.join(value.split()))}{edge}", flat):
            return found.span()
    places = [(at, c) for at, each in enumerate(text) if has_word(each) for c in loose(each)]
    key = loose(value)
    if (start := "".join(c for _, c in places).find(key)) < 0:
        return None
    first, end = places[start][0], places[start + len(key) - 1][0] + 1
    typed = unicodedata.normalize("NFKC", value)
    while first and not has_word(text[first - 1]) and _is_typed(text[first - 1], typed[:2]):
        first -= 1
    while end < len(text) and not has_word(text[end]) and _is_typed(text[end], typed[-2:]):
        end += 1
    return first, end


def _is_typed(sign: str, typed: str) -> bool:
    return not sign.isspace() and unicodedata.normalize("NFKC", sign) in typed


def _selectors(record: LexborNode, node: LexborNode) -> Iterator[str]:
    """Yield selectors for an element of a record: by what it is, and then by where it is."""
    if node.mem_id == record.mem_id:
        yield ":scope"
        return
    line = line_to(record, node)
    *by_kind, _ = selectors_for(record, node)
    yield from (each for each in by_kind if each != escape(node.tag or ""))
    if classes := step_of(node).removeprefix(escape(node.tag or "")):
        yield classes  # A field may be a link in some records only.
    for name in ("itemprop", "data-testid", "data-field", "data-label", "headers", "rel"):
        if value := node.attrs.get(name):
            yield escape(node.tag or "") + by_attribute(name, value)
    # A record that is spread over siblings goes on beside its first element.
    is_inside = line[0].parent is not None and line[0].parent.mem_id == record.mem_id
    start = ":scope > " if is_inside else f":scope{' + *' * _distance(record, line[0])} + "
    tags = [escape(each.tag or "") for each in line]
    places = [_places(each) if is_inside or at else ["", "", ""] for at, each in enumerate(line)]
    if len(line) > 1:
        yield from (f"{step_of(line[-2])} > {tags[-1]}{place}" for place in ["", *places[-1]])
    yield start + " > ".join(map(step_of, line))
    if inner := next(iter(children(node)), None):
        yield f"{step_of(node)}:has(> {step_of(inner)})"
    if (before := _previous(node)) is not None:
        yield f"{step_of(before)} + {step_of(node)}"
    for own in places[-1]:
        outer = [tag + place[0] for tag, place in zip(tags, places, strict=True)][:-1]
        yield start + " > ".join([*outer, tags[-1] + own])
        yield start + " > ".join([*map(step_of, line[:-1]), tags[-1] + own])
    if len(line) > 2:
        yield f"{start}{tags[0]}{places[0][0]} {step_of(node)}"
    if len(line) > 1:
        yield start + " > ".join([tags[0] + places[0][1], *tags[1:]])
    yield tags[-1]


def _places(node: LexborNode) -> list[str]:
    siblings = children(node.parent or node)
    alike = [each.mem_id for each in siblings if each.tag == node.tag]
    at = alike.index(node.mem_id)
    among_all = [each.mem_id for each in siblings].index(node.mem_id) + 1
    return [
        f":nth-of-type({at + 1})",
        f":nth-last-of-type({len(alike) - at})",
        f":nth-child({among_all})",
    ]


def _previous(node: LexborNode) -> LexborNode | None:
    before = node.prev
    while before is not None and not before.is_element_node:
        before = before.prev
    return before


def _distance(first: LexborNode, later: LexborNode) -> int:
    """Count the elements between two siblings."""
    siblings = [each.mem_id for each in children(first.parent or first)]
    return siblings.index(later.mem_id) - siblings.index(first.mem_id) - 1
