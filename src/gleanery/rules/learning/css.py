"""Telling the classes that make stable selectors from those that will change."""

from __future__ import annotations

import re
from collections.abc import Sequence
from enum import IntEnum
from functools import lru_cache

from gleanery.pages.text import HIDDEN
from gleanery.rules.learning.outline import Element


class ClassKind(IntEnum):
    """What a class says. Lower kinds make more stable selectors."""

    SEMANTIC = 0
    """It says what the element is: `price`."""
    STYLING = 1
    """It says how the element looks: `col-md-4`."""
    HASHED = 2
    """A build tool made it up, and the next build will make another: `css-1x2y3z`."""
    TRANSIENT = 3
    """It belongs to one record or one state: `post-1234`, `odd`, `active`."""


_TRANSIENT = re.compile(
    r"(?:.*[-_])?(?:odd|even|alt\d?|first|last|active|selected|current|cur|on|hover|open|visited"
    r"|(?:un)?read|loaded|sticky|hidden|publish)|(?:is|has|no|ng|tag|category|author|status|format)"
    r"-(?!name|title|link|list|item).*|[a-z_-]*\d{3,}",
    re.IGNORECASE,
)
_HASHED = re.compile(r"(?:css|sc|jsx|svelte|emotion)-.*|.*\d[a-zA-Z]+\d.*|_+[^\W_]*\d.*")
_RANDOM_WORD = re.compile(
    r"[A-Z]{2}[a-z]|[a-z][A-Z]{2}|\d[a-zA-Z]|[A-Z][a-z]?[A-Z]|^[b-df-hj-np-tv-z]{5}"
)
_MODULE = re.compile(r"([A-Za-z][\w-]*?[a-z](?:___?|--))(?=[a-z_-]*[A-Z\d])[\w-]{5,6}")
_STYLING = re.compile(
    r"(?:col|span|grid|pull|float|text|font|bg|border|align|justify|items|flex|d|w|h|fs|fw|gap|u|fa"
    r"|[mp][trblxyse]?|btn|icon|glyphicon|color|rounded|shadow|leading|hide|visible|xs|sm|md|lg"
    r"|small|medium|large|width|clear|space|line|inline|overflow)[-_\d].*"
    r"|clearfix|clear|cf|left|right|center|top|bottom|middle|bold|small|big|large|red|green|blue"
    r"|gr[ae]y|black|white|orange|muted|btn|button|flex|block|inline|relative|absolute|nowrap|col"
    r"|(?:\w+-)?(?:pad|margin|indent)\w*|truncate|ellipsis|border|rounded|shadow|[a-z]{1,2}[-_]?\d*|.*[:/\[%].*",
    re.IGNORECASE,
)
_NAMING_ATTRIBUTES = ("itemprop", "data-testid", "data-field", "data-label", "data-th", "headers")


@lru_cache(maxsize=4096)
def class_kind(name: str) -> ClassKind:
    """Classify a class or an id by its spelling."""
    if _MODULE.fullmatch(name) and _is_random(name[-5:]):
        return ClassKind.SEMANTIC
    if len(name) > 60 or _TRANSIENT.fullmatch(name):
        return ClassKind.TRANSIENT
    if _HASHED.fullmatch(name) or (4 < len(name) < 9 and name.isalnum() and _is_random(name)):
        return ClassKind.HASHED
    return (
        ClassKind.STYLING
        if _STYLING.fullmatch(name) and name not in ("id", "to")
        else ClassKind.SEMANTIC
    )


def stem(name: str) -> str:
    """Return a class less the hash that CSS modules add: `Card_title__` of `Card_title__a8Bc3`."""
    match = _MODULE.fullmatch(name)
    return match[1] if match and _is_random(name[-5:]) else name


def by_class(name: str) -> str:
    """Return the selector for a class."""
    return f".{escape(name)}" if stem(name) == name else f'[class*="{stem(name)}"]'


def by_attribute(name: str, value: str) -> str:
    """Return the selector for an attribute's value."""
    return f'[{name}="{re.sub(_UNQUOTABLE, _as_code, value)}"]'


def escape(name: str) -> str:
    """Spell a class, id or tag as a CSS identifier."""
    return re.sub(_NOT_IN_IDENTIFIER, _as_code, name)


_UNQUOTABLE = r'["\\\x00-\x1f]'
# Beyond ASCII, the parser takes letters as they are, but not signs such as ¥, ★ or ①.
_NOT_IN_IDENTIFIER = r"^\d|^-(?=[\d-]|$)|[^\w-]|[\xa0-\xbf\u2000-\u3000]"


def _as_code(match: re.Match[str]) -> str:
    return f"\\{ord(match[0]):06x} "


def shared_classes(elements: Sequence[Element]) -> list[str]:
    """Return the classes that all the elements have, the best to select by first."""
    written = {element.classes for element in elements}
    shared = [name for name in elements[0].classes if all(name in other for other in written)]
    return sorted(shared, key=class_kind)


def naming_attribute(element: Element) -> tuple[str, str] | None:
    """Return an attribute that says what the element holds, such as microdata's, and its value."""
    for name in _NAMING_ATTRIBUTES:
        if value := element.attributes.get(name):
            return name, value
    return None


def step_for(elements: Sequence[Element]) -> str:
    """Return a tag and a stable class or attribute, if there is one, that fit all the elements."""
    tag = escape(elements[0].tag)
    shared = shared_classes(elements)
    if shared and class_kind(shared[0]) is ClassKind.SEMANTIC:
        return tag + by_class(shared[0])
    named = naming_attribute(elements[0])
    if named and all(element.attributes.get(named[0]) == named[1] for element in elements):
        return tag + by_attribute(*named)
    return (
        tag + by_class(shared[0]) if shared and class_kind(shared[0]) is ClassKind.STYLING else tag
    )


def visible_only(selector: str) -> str:
    """Return a selector that leaves out the hidden matches of another."""
    return f"{f':is({selector})' if ',' in selector else selector}:not({HIDDEN})"


def _is_random(text: str) -> bool:
    return _RANDOM_WORD.search(text) is not None
