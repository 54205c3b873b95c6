"""Small operations on strings that every layer needs."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable
from itertools import count

_CONTROLS = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")


def collapse_spaces(text: str) -> str:
    """Return `text` on one line, with single spaces between its words and none around them."""
    return " ".join(text.split())


def is_subsequence(part: Iterable[str], whole: str) -> bool:
    """Whether leaving characters out of `whole` can give `part`."""
    rest = iter(whole)
    return all(character in rest for character in part)


def without_controls(text: str) -> str:
    """Keep a site's text from steering the terminal."""
    return _CONTROLS.sub("\N{REPLACEMENT CHARACTER}", text)


def unique_name(name: str, is_taken: Callable[[str], bool]) -> str:
    """Return `name`, or else the first of `name_2`, `name_3` and so on that is not taken."""
    numbered = (f"{name}_{number}" if number > 1 else name for number in count(1))
    return next(one for one in numbered if not is_taken(one))


def is_file_text(given: object) -> bool:
    """Whether an option that names a file holds its text instead, as it does over HTTP."""
    return isinstance(given, str) and "\n" in given
