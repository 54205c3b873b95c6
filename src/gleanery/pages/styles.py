"""The classes that a page's own `<style>` hides or strikes out. Linked sheets are not read."""

from __future__ import annotations

import re
from functools import lru_cache
from typing import NamedTuple

from selectolax.lexbor import LexborHTMLParser

_COMMENT = re.compile(r"/\*.*?(?:\*/|\Z)", re.DOTALL)
_BRACE = re.compile(r"([{}])")
_NAME = r"[a-zA-Z_][\w-]*+"
_CLASS = re.compile(rf"\.({_NAME})", re.ASCII)
_SELECTS_A_CLASS = re.compile(rf"(?:[.#]?{_NAME}(?: ?> ?| +)?)*?\.({_NAME})", re.ASCII)
_VISIBILITY = re.compile(r"(?<![\w-])(?:display|visibility)\s*:\s*(\w+)", re.IGNORECASE)
# Blocks are left alone: one that is hidden is more often a tab or a list that a script will show.
_INLINE = ":is(span, i, b, em, u, s, font, small, strong, sup, sub):not([style*=display])"
_MOST_SELECTORS = 200


class _Styles(NamedTuple):
    hidden: tuple[str, ...]
    struck: tuple[str, ...]


def mark_hidden(tree: LexborHTMLParser) -> None:
    """Give the attribute `hidden` to the inline elements that the page's styles always hide."""
    if hidden := _styles_of(tree).hidden:
        for node in tree.css(f":is({', '.join(hidden)}){_INLINE}"):
            node.attrs["hidden"] = ""


def struck_selectors(tree: LexborHTMLParser) -> tuple[str, ...]:
    """Return the selectors of what the page's styles strike out."""
    return _styles_of(tree).struck


def _styles_of(tree: LexborHTMLParser) -> _Styles:
    sheets = (s for s in tree.tags("style") if s.attrs.get("media") in (None, "all", "screen"))
    return _read(
        "".join([sheet.text() for sheet in sheets if (sheet.parent or sheet).tag != "noscript"])
    )


@lru_cache(maxsize=16)
def _read(css: str) -> _Styles:
    hidden: dict[str, str] = {}
    struck, shown = [], set()
    depth, pieces = 0, _BRACE.split(_COMMENT.sub("", css))
    for at in range(1, len(pieces), 2):
        depth = max(0, depth + (1 if pieces[at] == "{" else -1))
        if pieces[at] != "{" or pieces[at + 2 : at + 3] != ["}"]:
            continue
        selectors, declarations = pieces[at - 1].rpartition(";")[2], pieces[at + 1]
        # A rule inside @media holds only sometimes.
        plain = [
            m
            for s in selectors.split(",")
            if depth == 1 and (m := _SELECTS_A_CLASS.fullmatch(s.strip()))
        ]
        values = {value.lower() for value in _VISIBILITY.findall(declarations)}
        if values & {"none", "hidden"}:
            hidden |= {match[0]: match[1] for match in plain}
        elif values:
            shown.update(_CLASS.findall(selectors))
        if "line-through" in declarations:
            struck += [match[0] for match in plain]
    always = [selector for selector, name in hidden.items() if name not in shown]
    return _Styles(tuple(always[:_MOST_SELECTORS]), tuple(struck[:_MOST_SELECTORS]))
