"""Page numbers and offsets in URLs."""

from __future__ import annotations

import re
from functools import lru_cache
from typing import Literal, NamedTuple
from urllib.parse import quote, unquote

_PAGE = (
    r"[\w$.:]{0,40}?(?<!per)(?<!per_)(?:page|pagina|seite)[_.]?(?:no|num|number|index|idx|nr|now)?"
    r"|p|pg|pn|pno|paged|pageid|current"
)
_OFFSET = r"(?:page)?offset|start_?(?:index|row|at|record)?|skip|from|first|begin|limitstart"
PAGE_NAME = re.compile(_PAGE, re.IGNORECASE)
OFFSET_NAME = re.compile(_OFFSET, re.IGNORECASE)

_IN_QUERY = re.compile(rf"[?&](?:({_PAGE})|{_OFFSET})=(\d{{1,7}})(?=&|$)", re.IGNORECASE)
_IN_PATH = re.compile(r"[/_,-](?:page|pg|pn|p)[/_=-]?(\d{1,5})(?=[/.]|$)", re.IGNORECASE)
_IN_FILE_NAME = re.compile(r"(?:[/_-]|(?<=[a-z]{3}))(\d{1,4})(?=/?$|\.[a-z]{3,5}$)")
_DEFAULT_FILE = re.compile(r"/?(?:index|default)?(?:\.[a-z]{3,5})?/*$")

PAGE_SIZES = frozenset({*range(10, 101, 5), 12, 16, 24, 36, 48, 200, 250, 500, 1000})
"""A page that was cut off at a page size has a round number of rows."""

Counter = Literal["page", "offset", "file", "none"]


class Position(NamedTuple):
    """How far into a list a URL is."""

    counter: Counter
    """A number in a file name may be a page, but may as well be the id of a section or article."""
    number: int
    span: tuple[int, int]
    """Where the number is in the URL."""
    stem: str
    """The host and path without the number, which the pages of one list share."""


@lru_cache(maxsize=256)
def position(url: str) -> Position:
    """Read the page number or the offset out of a URL."""
    url = url.partition("#")[0]
    path = url.partition("?")[0]
    if found := _IN_QUERY.search(url, len(path)):
        return Position("page" if found[1] else "offset", int(found[2]), found.span(2), _stem(path))
    named = _IN_PATH.search(path)
    if found := named or _IN_FILE_NAME.search(path):
        stem = _stem(path[: found.start()] + path[found.end() :])
        return Position("page" if named else "file", int(found[1]), found.span(1), stem)
    return Position("none", 0, (0, 0), _stem(path))


def same_list(url: str, other: str) -> bool:
    """Tell whether two URLs differ only as the pages of one list do."""
    stems = [{position(u).stem, _stem(u.partition("#")[0].partition("?")[0])} for u in (url, other)]
    return bool(stems[0] & stems[1])


def is_step(url: str, target: str) -> bool:
    """Tell whether the target's URL is that of the page after this one."""
    here, there = position(url), position(target)
    if there.counter == "none" or (here.stem != there.stem and not same_list(url, target)):
        return False
    if there.counter == "offset":
        return there.number > (here.number if here.counter == "offset" else 0)
    if here.counter == there.counter and here.stem == there.stem:
        return there.number == here.number + 1
    # The first page has no number, and the second is 1 on sites that count from 0.
    return here.counter in ("none", "file") and there.number in (1, 2)


def goes_back(url: str, target: str) -> bool:
    """Tell whether the target is an earlier page of the same list, as when a pager wraps round."""
    here, there = position(url), position(target)
    if here.counter == "none" or here.stem != there.stem:
        return False
    if there.counter == "none":
        return here.number > 1 and "?" not in target
    # Some publishing systems number their files downwards, so that old pages keep their names.
    slack = 1 if here.counter == "file" else 0
    return here.counter == there.counter and there.number < here.number - slack


def with_page_number(url: str, number: int) -> str:
    """Put a page number where the URL has one, or else in a `page` parameter."""
    here = position(url)
    if here.counter == "page" or (here.counter == "file" and here.number == number - 1):
        return f"{url[: here.span[0]]}{number}{url[here.span[1] :]}".partition("#")[0]
    return with_parameter(url, "page", str(number))


def with_parameter(url: str, name: str, value: str) -> str:
    """Set one query parameter, and leave the others spelled as they are."""
    path, _, query = url.partition("#")[0].partition("?")
    parts = query.split("&") if query else []
    names = [unquote(part.partition("=")[0]) for part in parts]
    at = names.index(name) if name in names else len(parts)
    parts[at : at + 1] = [f"{quote(name, safe='[]$')}={quote(value, safe='')}"]
    return f"{path}?{'&'.join(parts)}"


@lru_cache(maxsize=256)
def _stem(path: str) -> str:
    return _DEFAULT_FILE.sub("", path.partition("//")[2].removeprefix("www."), count=1).lower()
