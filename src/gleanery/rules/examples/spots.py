"""Finding where on a page a value stands."""

from __future__ import annotations

import re
import unicodedata
from bisect import bisect_right
from collections.abc import Iterable, Iterator, Mapping
from functools import cached_property
from itertools import accumulate, islice
from typing import NamedTuple

from selectolax.lexbor import LexborNode

from gleanery.errors import UsageError
from gleanery.pages.page import Page
from gleanery.pages.text import LINE_BREAK, text_runs
from gleanery.pages.urls import strip_tracking
from gleanery.rules.apply import reader
from gleanery.rules.region import around
from gleanery.rules.rule import Column

Examples = Mapping[str, str | Iterable[str]] | Iterable[str]
"""A value or several for each column's name, or texts of the form NAME=VALUE."""

LONGEST_VALUE = 20_000
_MOST_SPOTS = 2_000
_SIGNS = re.compile(r"[\W_]+")
_DECIMALS, _ONE_DECIMAL = re.compile(r"\d\.\d"), re.compile(r"\d\.\d(?!\d)")
_WORD = re.compile(r"[a-z]+|\d+(?:[.,]\d+)*|[^\W_]")
_LINK = re.compile(r"https?://.+|//\S+|\.{0,2}/\S+|\?\S+|(?:mailto|tel):\S+")
_LINK_ATTRIBUTES = ("href", "data-src", "data-original", "data-href", "data-url", "src", "onclick")
_NOT_VALUES = ("class", "style", "id", "width", "height", "colspan", "rowspan", "target", "type")


class Example(NamedTuple):
    """A value of a column, as the page shows it."""

    name: str
    value: str
    element: LexborNode | None = None
    """Where it was clicked, if it was."""


class Spot(NamedTuple):
    """The smallest element that holds a value, in its text or in an attribute."""

    node: LexborNode
    attribute: str = ""


def examples_of(given: Examples) -> list[Example]:
    """Check examples as a face gives them."""
    if isinstance(given, Mapping):
        pairs = [
            (name, value)
            for name, values in given.items()
            for value in (values if isinstance(values, list | tuple) else [values])
        ]
    else:
        pairs = [
            str(line).partition("=")[::2] for line in ([given] if isinstance(given, str) else given)
        ]
    examples = [Example(str(n).strip(), "" if v is None else str(v).strip()) for n, v in pairs]
    for name, value, _ in examples:
        if not name or name.startswith("_") or not 0 < len(value) <= LONGEST_VALUE:
            raise UsageError("examples.bad", name=name[:40], limit=LONGEST_VALUE)
    return examples


def loose(text: str) -> str:
    """Return what a typed value and the page's own spelling of it have in common."""
    folded = unicodedata.normalize("NFKC", text).casefold()
    return _SIGNS.sub("", folded) or "".join(folded.split())


def exactness(cell: str, value: str, page: Page) -> int:
    """Return 2 if a cell is the value, 1 if it is but for signs and letter case, or else 0."""
    if not cell or cell == value:
        return 2 * bool(cell)
    if _LINK.fullmatch(value) and (target := page.resolve(value)) and "://" in cell:
        return 2 * (_target(cell) == _target(target))
    if loose(cell) != loose(value):
        return int(re.fullmatch(rf"{re.escape(value)}\.0+", cell) is not None)
    cell, value = ("".join(unicodedata.normalize("NFKC", each).split()) for each in (cell, value))
    # Without their points, 1.5 and 15 would be one value. Small cents are shown with no point.
    if _DECIMALS.findall(value) not in (_DECIMALS.findall(cell), []) or (
        _ONE_DECIMAL.search(cell) and "." not in value and len(value) < 20
    ):
        return 0
    return 1 + (cell == value)


def _target(url: str) -> str:
    return strip_tracking(url).partition("//")[2].rstrip("/")


class Finder:
    """Searches one parsed tree of a page."""

    def __init__(self, page: Page, root: LexborNode) -> None:
        self._page, self._root = page, root
        self._found: dict[str, list[Spot]] = {}
        nodes: list[LexborNode] = []
        runs = zip(text_runs(root, nodes=nodes), nodes, strict=True)
        self._runs = [
            (unicodedata.normalize("NFKC", run).casefold(), node)
            for run, node in runs
            if run != LINE_BREAK and run.strip()
        ]

    def spots(self, value: str) -> list[Spot]:
        """Return the places that show a value, and then the attributes that hold it."""
        if value not in self._found:
            shown = {node.mem_id: Spot(node) for node in islice(self._shown(value), _MOST_SPOTS)}
            self._found[value] = [*shown.values(), *islice(self._held(value), _MOST_SPOTS)]
        return self._found[value]

    def _shown(self, value: str) -> Iterator[LexborNode]:
        key = loose(value)
        if _SIGNS.fullmatch(key):
            yield from (node.parent or node for run, node in self._runs if key in run)
            return
        text, starts, cuts = self._letters
        at = text.find(key)
        while at >= 0:
            end = at + len(key)
            if at in cuts and end in cuts:
                first, last = (self._runs[bisect_right(starts, n) - 1][1] for n in (at, end - 1))
                node = around([first, last])
                yield node if node.is_element_node else node.parent or node
            at = text.find(key, at + 1)

    @cached_property
    def _letters(self) -> tuple[str, list[int], set[int]]:
        """The page's letters and digits, where each run starts, and where a value may."""
        words = [[_SIGNS.sub("", word) for word in _WORD.findall(run)] for run, _ in self._runs]
        flat = [word for run in words for word in run]
        starts = [0, *accumulate(sum(map(len, run)) for run in words)]
        return "".join(flat), starts, {0, *accumulate(map(len, flat))}

    def _held(self, value: str) -> Iterator[Spot]:
        if _LINK.fullmatch(value) or ("." in value and " " not in value and value.isascii()):
            target = self._page.resolve(value) or value
            for node, name, cell in self._links:
                if exactness(cell, target, self._page):
                    yield Spot(node, name)
        yield from self._attributes.get(loose(value), ())

    @cached_property
    def _links(self) -> list[tuple[LexborNode, str, str]]:
        readers = {
            name: reader(Column("", "", name), self._page, set()) for name in _LINK_ATTRIBUTES
        }
        return [
            (node, name, read(node))
            for name, read in readers.items()
            for node in self._root.css(f"[{name}]")
        ]

    @cached_property
    def _attributes(self) -> dict[str, list[Spot]]:
        held: dict[str, list[Spot]] = {}
        for node in self._root.traverse():
            for name, text in node.attributes.items() if node.is_element_node else ():
                if text and name not in _NOT_VALUES and name not in _LINK_ATTRIBUTES:
                    held.setdefault(loose(text), []).append(Spot(node, name))
        return held
