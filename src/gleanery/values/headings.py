"""What a heading says: 出发地, 起点 and From are all the origin, and （万元） is a unit."""

from __future__ import annotations

import re
import unicodedata
from functools import cache, lru_cache
from typing import NamedTuple

from gleanery.values.lexicon import LEXICON, either, lazy, whole_words
from gleanery.values.units import Unit, is_known, read_suffix

_BRACKET = lazy(r"\s*[(\[【]\s*([^()\[\]【】]+?)\s*[)\]】]")
_LAST_WORDS = [
    lazy(pattern, re.IGNORECASE)
    for pattern in (
        r"(?<=\w)(?:,? in)?[_/ ,]+([^\W\d_]{2,}[_ ][^\W\d_]{2,})$",
        r"(?<=\w)(?:,? in)?[_/ ,]+([^\W\d_]{2,}|[^\W\d_]*[$€£¥₹%][a-z]*|[元吨米])$",
        r"(?<=\w)([万萬亿億]元)$",
    )
]
_AROUND_UNIT = lazy(
    rf"^(?:单位|單位|units?):? ?|^(?:in|en|em) |,? ?{whole_words(LEXICON.remarks)}$", re.I
)
_THOUSANDS = lazy(r"['’]?000s?$")
_PER = lazy(rf"{whole_words(LEXICON.per)}$", re.IGNORECASE)
_BETWEEN_WORDS = lazy(r"[\W_]+|(?<=[a-z])(?=[A-Z])|(?<=[^\0-~])(?=[a-zA-Z])")
_EAST_ASIAN = lazy("[\u3040-\u30ff\u4e00-\u9fff\uac00-\ud7af]")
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


@lru_cache(maxsize=4096)
def split_heading(heading: str) -> Heading:
    heading = unicodedata.normalize("NFKC", heading).strip()
    last_words = filter(None, (pattern.search(heading) for pattern in _LAST_WORDS))
    for found in (*_BRACKET.finditer(heading), *last_words):
        name = (heading[: found.start()] + heading[found.end() :]).strip()
        is_money, in_brackets = _hints_at(name, "money"), found.re is _BRACKET
        written = _THOUSANDS.sub(" thousand", _AROUND_UNIT.sub("", found[1])).replace("_", " ")
        expected = "money" if is_money else "length" if _hints_at(name, "length") else ""
        multiplier, unit = read_suffix(written.strip(), "", expected, is_money) or (1, None)
        # "Price per kg" holds no weights.
        is_rate = _PER.search(name) or (is_money and unit and unit.kind not in ("money", "number"))
        is_stated = (unit and is_known(unit)) or (multiplier != 1 and (in_brackets or is_money))
        if is_stated and not is_rate:
            return Heading(name, multiplier, unit)
    return Heading(heading)


def plain_name(folded: str) -> str:
    """Return a heading, which `text.fold` has folded, less its unit, spaces and punctuation."""
    name = split_heading(folded).name
    return _BETWEEN_WORDS.sub("", name) or name


def hints_at(heading: str, sort: str) -> bool:
    """Whether a heading's words suggest a sort of column, such as "date" or "code"."""
    return _hints_at(split_heading(heading).name, sort)


def _hints_at(name: str, sort: str) -> bool:
    return _pattern(*LEXICON.heading_hints[sort]).search(_words(name)) is not None


def _words(name: str) -> str:
    return _BETWEEN_WORDS.sub(" ", name).lower().strip()


def qualifiers(folded: str) -> frozenset[str]:
    """Return what sets a heading apart from others of its meaning: net from gross, say."""
    words = _words(split_heading(folded).name)
    return frozenset(q for q, forms in LEXICON.qualifiers.items() if _pattern(*forms).search(words))


def is_east_asian(text: str) -> bool:
    """Whether text has Chinese, Japanese or Korean in it, whose writers share their notations."""
    return _EAST_ASIAN.search(text) is not None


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
