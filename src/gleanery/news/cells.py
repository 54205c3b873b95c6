"""A cell as fixed wording around the times and numbers in it."""

from __future__ import annotations

import re
from collections.abc import Iterable
from functools import lru_cache
from typing import Literal, NamedTuple

from gleanery.values.lexicon import LEXICON, MONTHS, WEEKDAYS, any_word
from gleanery.values.times import read_duration

Kind = Literal["age", "date", "clock", "span", "number"]
"""3 hours ago or yesterday; 12-03 or Monday; 14:05; 3 days; 1,204."""

DAY = 86400
TIME, NUMBER = "\0", "\1"
"""What stands for each part in a cell's wording."""


def _word(words: Iterable[str]) -> str:
    return rf"(?<![a-z]){any_word(words)}(?![a-z])"


_UNIT = any_word(word for words in LEXICON.time_units.values() for word in words)
_LENGTH = rf" ?[个個]? ?{_UNIT}s?(?![a-z])"
_SPAN = rf"\d{{1,3}}\+?{_LENGTH}(?:,? ?\d{{1,3}}{_LENGTH})*"
_CLOCK = r"(?:[上下]午 ?|晚上 ?)?(?:\d{3,4}(?=:\d\d:)|\d\d?):\d\d(?::\d\d)?(?: ?[ap]m\b)?"
_BEFORE_AGE = "|".join(form[:-2] for form in LEXICON.ago if form.endswith("{}"))
_AFTER_AGE = "|".join(form[2:].lstrip(" ?") for form in LEXICON.ago if form.startswith("{}"))
_AT_CLOCK = rf"(?:,? ?(?:at )?{_CLOCK})?"
_MONTH, _NTH = _word(MONTHS), r"\d\d?(?:st|nd|rd|th)?"
_DATE = (
    r"\d{4}[-/.]\d\d?[-/.]\d\d?|(?:\d{4}年)?\d\d?月\d\d?[日号號]?|\d\d?[-/]\d\d?(?:[-/]\d{2,4})?(?!\d)"
    rf"|\d\d?\.\d\d?\.(?:\d{{2,4}})?|(?:{_MONTH}\.? {_NTH}\b|{_NTH} {_MONTH})(?:,? \d{{4}})?"
    rf"|{_word(WEEKDAYS)}"
)
# Compiling this takes 25 ms, which a refresh that finds no difference is spared.
_PART = (
    rf"(?P<date>(?:{_DATE}){_AT_CLOCK})|(?P<clock>{_CLOCK})"
    rf"|(?P<age>(?P<lead>\b(?:{_BEFORE_AGE}))?(?:about |约)?"
    rf"(?P<length>{_SPAN}|(?<![a-z]){any_word(LEXICON.counts)}{_LENGTH})"
    rf"(?(lead)| ?(?:{_AFTER_AGE})(?![a-z]))"
    rf"|(?P<day>{_word(LEXICON.days_away)}){_AT_CLOCK}|{_word(LEXICON.now)})"
    rf"|(?P<span>{_SPAN})|(?P<number>(?P<digits>\d{{1,15}}(?:[,.]\d{{1,3}})*)"
    rf"(?: ?(?P<times>{any_word(LEXICON.multipliers)})(?![a-z]))?)"
)
_LAST_UNIT = re.compile(rf"{_UNIT}s?$", re.IGNORECASE)
_THOUSANDS = re.compile(r"[,.](?=\d{3}(?!\d))")
_LABEL = re.compile(r"^[^\W\d_]{1,12}(?=\W*$)|[^\W\d_]{1,12}(?= ?[:：] ?$)")
_NEXT_WORD = re.compile(r" ?([A-Za-z]{1,3}|[^\W\d_])")
# So that "1 reply" and "2 replies" have one wording.
_ENDING = re.compile(rf"(?<={NUMBER} [A-Za-z]{{3}})[A-Za-z]+")
_BREAK = re.compile(r"[。，；、|·\n]|[.,;] ")
_NEARBY = 14


class Part(NamedTuple):
    kind: Kind
    text: str
    value: float
    """Seconds, for all but a number or a date."""
    precision: float
    """The least step that its spelling can show. 0 for a number with decimals."""
    label: str
    unit: str
    """With `label`, the words on either side, which tell the parts of one column apart."""
    nearby: str
    """Its text with the rest of its phrase."""


class Cell(NamedTuple):
    wording: str
    parts: tuple[Part, ...]

    @property
    def is_bare(self) -> bool:
        """Whether it is one time or number, and no words."""
        return len(self.parts) == 1 and not any(map(str.isalpha, self.wording))


@lru_cache(maxsize=4096)
def split(text: str) -> Cell:
    parts, wording, done = [], [], 0
    for match in re.finditer(_PART, text, re.IGNORECASE):
        start, end = match.span()
        kind: Kind = match.lastgroup  # type: ignore[assignment]
        before = text[max(done, start - _NEARBY) : start]
        label, unit = _LABEL.search(before), _NEXT_WORD.match(text, end)
        words = label[0] if label else "", unit[1] if unit else ""
        phrase = _BREAK.split(before)[-1], _BREAK.split(text[end : end + _NEARBY])[0]
        nearby = match[0].join(phrase)
        parts.append(Part(kind, match[0], *_measure(kind, match), *words, nearby))
        wording += [text[done:start], NUMBER if kind == "number" else TIME]
        done = end
    return Cell(_ENDING.sub("", "".join([*wording, text[done:]])), tuple(parts))


def _measure(kind: Kind, match: re.Match[str]) -> tuple[float, float]:
    if kind == "number":
        times = LEXICON.multipliers.get((match["times"] or "").lower(), 1)
        whole, _, decimals = _THOUSANDS.sub("", match["digits"]).replace(",", ".").partition(".")
        value = float(f"{whole}.{decimals.replace('.', '')}") * times
        return value, times / 10 ** len(decimals) if times > 1 else float(not decimals)
    if kind == "clock":
        units = zip(re.findall(r"\d+", match[0]), (3600, 60, 1), strict=False)
        return sum(int(count) * unit for count, unit in units), 60
    if match["day"]:
        return -LEXICON.days_away.get(match["day"].lower(), 0) * DAY, DAY
    if (length := match["length"] or match["span"]) and (unit := _LAST_UNIT.search(length)):
        return read_duration(re.sub("[,+]", "", length)) or 0, read_duration(f"1{unit[0]}") or 1
    return 0, DAY if kind == "date" else 60
