"""Telling what a page changed from what another rule merely reads otherwise."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping

from gleanery.strings import is_subsequence

_NOT_WORDS = re.compile(r"[\W_]+")


def words_only(text: str) -> str:
    return _NOT_WORDS.sub("", text)


def read_otherwise(held: Mapping[str, str], fields: Mapping[str, str], said: str) -> Iterable[str]:
    """Yield the fields whose old value is still on the page, which says `said`."""
    said = words_only(said)
    for name, new in fields.items():
        old = held.get(name, "")
        lines = map(words_only, old.splitlines())
        if old != new and (_is_same(old, new) or all(_stands_in(line, said) for line in lines)):
            yield name


def _is_same(old: str, new: str) -> bool:
    """An earlier reader may have kept text that the page's styles hide."""
    was, now = words_only(old), words_only(new)
    return was == now or (len(now) > len(was) / 2 and not any(map(str.isdigit, was)) and is_subsequence(now, was))


def _stands_in(old: str, said: str) -> bool:
    return old in said
