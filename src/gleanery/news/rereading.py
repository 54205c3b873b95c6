"""Telling what a page changed from what another rule merely reads otherwise."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping

_NUMBER = re.compile(r"\d+")
_NOT_WORDS = re.compile(r"[\W_]+")


def read_otherwise(held: Mapping[str, str], fields: Mapping[str, str], said: str) -> Iterable[str]:
    """Yield the fields that differ from those `held` though the page has not changed there.

    `said` is all the page's text if another rule read it before, and else "".
    """
    said, before = _words(said), ""
    for name, new in fields.items():
        if (old := held.get(name, "")) == new:
            continue
        if not old:
            # A label may get its column after a page that had it was read.
            before = before or _words(" ".join(text for text in held.values() if "\n" in text))
            if said or _words(name.rpartition(" / ")[2] + new) in before:
                yield name
        elif said and not _is_another_number(old, new):
            yield from [name] * all(_words(line) in said for line in old.splitlines())


def _words(text: str) -> str:
    return _NOT_WORDS.sub("", text)


def _is_another_number(old: str, new: str) -> bool:
    """The 100 of a price is still on a page that now says 1000."""
    (was, old_form), (now, new_form) = (
        (_NUMBER.findall(t), _NUMBER.sub("", t)) for t in (old, new)
    )
    return was != now and _words(old_form) == _words(new_form) and len(was) == len(now)
