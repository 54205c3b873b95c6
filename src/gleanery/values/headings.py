"""What a heading says: 出发地, 起点 and From are all the origin, and （万元） is a unit."""

from __future__ import annotations

import re
import unicodedata
from functools import cache
from typing import NamedTuple

from gleanery.values.amounts import Unit, is_known, read_suffix
from gleanery.values.lexicon import LEXICON, either

_UNIT = re.compile(r"[(\[]\s*(?:单位:)?([^()\[\]]+?)\s*[)\]]$|(?<=\w)[_/ ]([^\W\d_]{2,})$")
_BETWEEN_WORDS = re.compile(r"[\W_]+|(?<=[a-z])(?=[A-Z])|(?<=[^\0-~])(?=[a-zA-Z])")
_HINTED_ROLES = ("date", "title", "phone", "amount")


class Heading(NamedTuple):
    """A heading such as "预算（万元）", taken apart."""

    name: str
    multiplier: float = 1.0
    unit: Unit | None = None

    @property
    def size(self) -> float:
        """How many standard units a bare number under this heading counts."""
        return self.multiplier * (self.unit.scale if self.unit else 1)


def split_heading(heading: str) -> Heading:
    heading = unicodedata.normalize("NFKC", heading).strip()
    if match := _UNIT.search(heading):
        multiplier, unit = read_suffix(match[1] or match[2]) or (1, None)
        if is_known(unit) if unit else multiplier != 1 and match[1]:
            return Heading(heading[: match.start()].strip(), multiplier, unit)
    return Heading(heading)


def plain_name(folded: str) -> str:
    """Return a heading, which `text.fold` has folded, less its unit, spaces and punctuation."""
    name = split_heading(folded).name
    return _BETWEEN_WORDS.sub("", name) or name


def hints_at(heading: str, sort: str) -> bool:
    """Whether a heading's words suggest a sort of column, such as "date" or "code"."""
    words = _BETWEEN_WORDS.sub(" ", split_heading(heading).name).lower().strip()
    return _pattern(*LEXICON.heading_hints[sort]).search(words) is not None


def meaning(folded: str, holds: str = "") -> str:
    """Return what a heading stands for, given the kind of its values; "" if it is unknown."""
    name, known = plain_name(folded), LEXICON.headings
    # Only Chinese places are known by their cells; for others, the heading must say so.
    holds = "place" if holds == "text" and hints_at(folded, "place") else holds
    cued = [
        m for m, one in known.items() if one.holds == holds and _pattern(*one.cues).search(name)
    ]
    if len(cued) == 1:
        return cued[0]
    return next((m for m, one in known.items() if _pattern(*one.wordings).fullmatch(name)), "")


def role(folded: str) -> str:
    """Return how a column counts among duplicates: as its meaning does, or as its words hint."""
    if (meant := LEXICON.headings.get(meaning(folded))) and meant.role:
        return meant.role
    return next((sort for sort in _HINTED_ROLES if hints_at(folded, sort)), "")


@cache
def _pattern(*patterns: str) -> re.Pattern[str]:
    return either(patterns)
