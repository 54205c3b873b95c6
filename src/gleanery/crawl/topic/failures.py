"""Learning which patterns of URL lead nowhere."""

from __future__ import annotations

import re
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from gleanery.crawl.topic.counters import Counters, bucket

PATTERNS = 3

_GIVE_UP_AFTER = 20
_PRIOR_SUCCESSES = 2
_SHORT_ID = 3  # Digits.
_NUMBER = re.compile(r"\d+")
_NUMBERED_NAME = re.compile(r"[a-z]*[-_]?\d+(?=\W|$)", re.IGNORECASE).match
_VALUES = re.compile(r"=[^&]*")


@lru_cache(maxsize=1 << 14)
def patterns_of(url: str) -> tuple[int, ...]:
    """Return a URL's folder and form of name, its section of the site, and its site and name."""
    place, _, query = url.partition("?")
    folder, _, name = place.rpartition("/")
    site, section, folder = _places(folder)
    ending = f"{name.partition('.')[2]}?{query and _VALUES.sub('', query)}"
    form = _NUMBER.sub("0", found[0]) if (found := _NUMBERED_NAME(name)) else "*"
    if query:
        form = _NUMBER.sub("0", name)  # The name of a script, which its query makes many pages of.
    # The ids of an earlier system, all dead, often differ from today's only in their length.
    longest = max(map(len, _NUMBER.findall(query or name)), default=0) if form != "*" else 0
    return (
        bucket(f"{folder}/{form}{ending}{longest if longest > _SHORT_ID else ''}"),
        bucket(f"{section} {ending}"),
        bucket(f"{site} {name}" if form == "*" else f"{site} {form}{ending}"),
    )


@lru_cache(maxsize=1 << 10)
def _places(folder: str) -> tuple[str, str, str]:
    site, *steps = folder.partition("//")[2].split("/")
    path = [_NUMBER.sub("0", step) for step in steps]
    return site, f"{site} {path[:1]} {len(path)}", "/".join([site, *path])


class Failures:
    """For each pattern, how many of its URLs were asked for, and how many gave a page."""

    def __init__(self) -> None:
        self._counts = Counters()
        self._hopeless: set[int] = set()
        self._has_any = False

    def learn(self, patterns: tuple[int, ...], gave_page: bool) -> None:
        self._counts.add(list(patterns), gave_page)
        self._has_any |= not gave_page
        for narrowest in patterns[:1]:
            if self._counts.reward[narrowest]:
                self._hopeless.discard(narrowest)
            elif self._counts.seen[narrowest] >= _GIVE_UP_AFTER:
                self._hopeless.add(narrowest)

    def is_hopeless(self, url: str) -> bool:
        """Whether many URLs just like this one have failed, and none has given a page."""
        return bool(self._hopeless) and patterns_of(url)[0] in self._hopeless

    def risks(self, patterns: NDArray[np.intp]) -> NDArray[np.floating]:
        """Return a cost for each row, which stays near 0 while only the odd link is broken."""
        if not self._has_any:
            return np.zeros(len(patterns), np.float32)
        alive = self._counts.mean(patterns, _PRIOR_SUCCESSES, 1)
        risks: NDArray[np.floating] = (np.log(alive) * (alive - 1)).sum(1)
        return risks
