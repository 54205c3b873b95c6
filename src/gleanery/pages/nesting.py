"""Estimating from the markup how deeply a page nests, before the parser is given it.

The parser's time grows with the square of the nesting, so measuring the parsed tree is too late.
"""

from __future__ import annotations

import re
from collections import Counter

_TAG = re.compile(
    r"<!--.*?(?:-->|\Z)|<(script|style|textarea)\b.*?(?:</\1|\Z)|<(/?)([a-z][^\s/<>]*+)([^<>]*+)",
    re.DOTALL | re.IGNORECASE,
)
_VOID = frozenset(
    {"area", "base", "br", "col", "embed", "frame", "hr", "image", "img", "input", "link"}
    | {"meta", "param", "source", "track", "wbr", "html", "head", "body", "form"}
)
# Starting one of these ends the one before, unless its container has started again since.
_CONTAINERS = {"li": ("ul", "ol"), "dd": ("dl",), "dt": ("dl",), "tr": ("table",)}
_CONTAINERS |= {"td": ("table",), "th": ("table",), "tbody": ("table",)}
_CONTAINERS |= dict.fromkeys(("p", "a", "option", "optgroup", "nobr", "button"), ("table",))
# Left open, these are started afresh inside every later element, up to the end of the cell.
_FORMATTING = frozenset(
    {"b", "big", "code", "em", "font", "i", "s", "small", "strike", "strong", "tt", "u"}
)
_FOREIGN = ("svg", "math")
_DISTINCT_FORMATTING = re.compile(rf"<(?:{'|'.join(sorted(_FORMATTING))})[\s/]", re.IGNORECASE)


def may_parse_slowly(text: str) -> bool:
    """Tell whether a page has enough tags to take the parser over about a third of a second."""
    tags = text.count("<")
    if 3000 < tags <= 15_000:
        # Each formatting element that is left open may be copied once for every later tag.
        return tags * len(_DISTINCT_FORMATTING.findall(text)) > 2_000_000
    return tags > 15_000


def nests_deeper(text: str, limit: int) -> bool:
    """Tell whether over `limit` elements are open at some point of the markup."""
    stack: list[str] = []
    open_at: dict[str, list[int]] = {}
    unclosed: list[tuple[str, str]] = []
    copies: Counter[tuple[str, str]] = Counter()

    def innermost(names: tuple[str, ...]) -> int:
        return max([at[-1] for name in names if (at := open_at.get(name))], default=-1)

    for match in _TAG.finditer(text):
        _, closes, name, rest = match.groups()
        if name is None or (name := name.lower()) in _VOID:
            continue
        if (at := open_at.get(name)) and (
            closes or (name in _CONTAINERS and at[-1] > innermost(_CONTAINERS[name]))
        ):
            for _ in range(len(stack) - at[-1]):
                open_at[stack.pop()].pop()
        if unclosed and name in ("td", "th", "tr"):
            unclosed.clear()
            copies.clear()
        if closes:
            if unclosed and unclosed[-1][0] == name:
                copies[unclosed.pop()] -= 1
        elif not (rest.endswith("/") and (name in _FOREIGN or innermost(_FOREIGN) >= 0)):
            open_at.setdefault(name, []).append(len(stack))
            stack.append(name)
            # The parser carries no more than three identical ones forward.
            if name in _FORMATTING and copies[name, rest] < 3:
                copies[name, rest] += 1
                unclosed.append((name, rest))
            if len(stack) > limit or len(unclosed) > limit:
                return True
    return False
