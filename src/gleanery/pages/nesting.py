"""Estimating from the markup how deeply a page nests, before the parser is given it.

The parser's time grows with the square of the nesting, so measuring the parsed tree is too late.
"""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator

from gleanery.errors import LimitError

DEEPEST = 512
"""Elements inside one another. Chromium stops nesting at the same depth."""
MOST_ATTRIBUTES = 2000
"""On one element. The parser compares each with all before it."""
# Within these bounds even the worst markup parses quickly, so it is not checked.
_FEW_TAGS, _MANY_TAGS = 3000, 15_000
_SPARE_LENGTH, _LENGTH_PER_TAG = 60_000, 150
_MOST_COPIES = 2_000_000

_TAG = re.compile(
    r"<!--.*?(?:-->|\Z)|<(script|style|textarea)\b(?:[^<]++|<(?!/\1))*+"
    r"|<(/?)([a-z][^\s/<>]*+)([^<>]*+)",
    re.DOTALL | re.IGNORECASE,
)
_VALUE = re.compile(r""""[^"]*"?|'[^']*'?""")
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


def too_deep() -> LimitError:
    """Return the refusal of a page that nests past the limit."""
    return LimitError("pages.too_deep", limit=DEEPEST)


def check_markup(text: str) -> None:
    """Raise LimitError for markup that would keep the parser busy for long."""
    if _may_parse_slowly(text) and _nests_deeper(_tags(text), DEEPEST):
        raise too_deep()


def _may_parse_slowly(text: str) -> bool:
    tags = text.count("<")
    if tags > _MANY_TAGS or len(text) > _SPARE_LENGTH + _LENGTH_PER_TAG * tags:
        return True
    # Each formatting element that is left open may be copied once for every later tag.
    return tags > _FEW_TAGS and tags * len(_DISTINCT_FORMATTING.findall(text)) > _MOST_COPIES


def _tags(text: str) -> Iterator[tuple[bool, str, str]]:
    """Yield for each tag whether it closes an element, its name, and its attributes."""
    for match in _TAG.finditer(text):
        _, closes, name, rest = match.groups("")
        if len(rest) > MOST_ATTRIBUTES and len(_VALUE.sub(" ", rest).split()) > MOST_ATTRIBUTES:
            raise LimitError("pages.too_many_attributes", limit=MOST_ATTRIBUTES)
        if name and (name := name.lower()) not in _VOID:
            yield bool(closes), name, rest


def _nests_deeper(tags: Iterator[tuple[bool, str, str]], limit: int) -> bool:
    """Tell whether over `limit` elements are open at some point."""
    stack: list[str] = []
    open_at: dict[str, list[int]] = {}
    unclosed: list[tuple[str, str]] = []
    copies: Counter[tuple[str, str]] = Counter()

    def innermost(names: tuple[str, ...]) -> int:
        return max([at[-1] for name in names if (at := open_at.get(name))], default=-1)

    for closes, name, rest in tags:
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
