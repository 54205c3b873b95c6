"""Amounts and dates inside running text, each in one spelling: 31000公斤 and 31t are 31t."""

from __future__ import annotations

import re
from collections.abc import Iterable
from datetime import datetime
from functools import cache, lru_cache
from typing import NamedTuple

from gleanery.values.amounts import find_amount, is_code, may_open_amount, to_float
from gleanery.values.dates import Order, is_relative, may_open_date, read_date, split_date
from gleanery.values.lexicon import LEXICON, MONTHS, any_word, lazy, whole_words
from gleanery.values.numerals import read_numerals
from gleanery.values.patterns import is_sign_or_code
from gleanery.values.units import CURRENCIES, MULTIPLIERS, UNITS, is_known


class Figure(NamedTuple):
    """An amount in its standard unit, or a day. Parts that the text left out are empty."""

    kind: str
    """date, money, weight, length, volume or number."""
    value: str
    """The number, or MM-DD."""
    unit: str = ""
    year: str = ""
    time: str = ""


def _any_of(words: Iterable[str]) -> str:
    """Match the longest of some words. A Latin one must end there: 5 m, but not 5 men."""
    return any_word(words) + "(?:(?<![a-z0-9])|(?![a-z0-9]))"


_UNIT = _any_of(UNITS)
_CURRENCY = any_word(filter(is_sign_or_code, CURRENCIES.keys() & UNITS.keys()))
_MONTH = any_word(MONTHS)
_NTH = r"\d\d?(?:st|nd|rd|th)?"
_DATE = (
    r"(?:\d{4}年)?\d\d?月\d\d?(?:[日号]|(?![\d.]))|\d{4}[-/.]\d\d?[-/.]\d\d?(?!\d)"
    rf"|{_NTH} {_MONTH}(?: \d{{4}})?\b"
)
# 9米6 is 9.6 metres, but 13米5吨 is a length and a weight.
_SPOKEN_LENGTH = rf"\d\d?米\d(?![\d.]|{_UNIT}|[月号日点件台辆个万千])"
_AMOUNT = (
    rf"\d+(?:,\d{{3}}(?!\d))*(?:\.\d+)*(?: ?{_any_of([*MULTIPLIERS, 'k', 'w'])}(?![克米]))?"
    rf"(?: ?{_UNIT}(?:(?:/|每| per ){_UNIT})?)?"
)
_MONTH_FIRST = rf"{_MONTH}\.? {_NTH}(?:, \d{{4}})?\b"
_ANY_AMOUNT = rf"{_SPOKEN_LENGTH}|{_AMOUNT}"
FIGURE = rf"(?=\d)(?:{_DATE}|{_ANY_AMOUNT})|{_CURRENCY} ?{_AMOUNT}|{_MONTH_FIRST}"
"""A pattern for what `read_figure` may be able to read, in folded text."""

_IN_NUMERALS = re.compile(
    r"([一二两三四五六七八九十][零一二两三四五六七八九十百千万]{0,12}?)"
    r"(?:(米)([一二三四五六七八九])(?![十百千万吨])|(?=[吨米元]|块钱|公斤|千克|立方))"
)
# No text can name a year so far off, and a leap year allows 2月29日.
_FAR_OFF = datetime(2400, 7, 1)
_UNIT_WORDS = {"t": "吨", "m": "米", "m³": "立方米", "元": "元"}
_TIMESTAMP = re.compile(r"([\d/-]+) (\d\d:\d\d)(:\d\d)?")
# A column's value can do without these, but 100元(含税) and 100元(已售) are different statements.
_SAYS_MORE = lazy(rf"[(\[【*]|{whole_words(LEXICON.remarks)}$")
_LIMIT = lazy("|".join(LEXICON.date_limits))
_SHORTHAND = re.compile(r"(?<=\d) ?([kw])(?![a-zß-ɏ])")


@lru_cache(maxsize=1 << 14)
def read_figure(folded: str) -> Figure | None:
    """Read a text that is one amount or one date. A bare number stays as it is written."""
    if not (may_open_amount(folded) or may_open_date(folded)):
        return None  # As most titles do not.
    if _SAYS_MORE.search(folded):
        return read_day(folded)
    amount = find_amount(_SHORTHAND.sub(lambda letter: "千万"[letter[1] == "w"], folded))
    if amount is None or (amount.unit and not is_known(amount.unit)):
        return read_day(folded)
    number = to_float(amount.digits, False)
    if number is None or is_code(amount):
        return None
    if amount.unit is None:
        written = re.sub("[, ']", "", amount.digits)
        return Figure(
            "number", written if amount.multiplier == 1 else spell(number * amount.multiplier)
        )
    kind, standard, scale = amount.unit
    return Figure(kind, spell(number * amount.multiplier * scale), standard)


@lru_cache(maxsize=1 << 12)
def read_day(folded: str, order: Order | None = None) -> Figure | None:
    """Read a text that names a day of the calendar, whenever it was written."""
    if stamp := _TIMESTAMP.fullmatch(folded):
        # No two timestamps are alike, but their days are, and those are remembered.
        found = read_day(stamp[1], order)
        time = stamp[2] + (stamp[3] or ":00")
        return found and Figure(*found[:4], "" if time == "00:00:00" else time)
    day = None if _LIMIT.search(folded) else read_date(folded, _FAR_OFF, order)
    written = split_date(folded) if day else None
    if day is None or (written and (parts := written.day(order)) and not parts.day):
        return None  # Or it is a whole month.
    year = str(day.year) if day.year < _FAR_OFF.year - 100 else ""
    if not year and is_relative(folded):
        return None
    time = day.time().isoformat() if day.hour or day.minute or day.second else ""
    return Figure("date", f"{day.month:02}-{day.day:02}", "", year, time)


def on_one_scale(folded: str) -> str:
    """Rewrite weights, lengths, volumes and prices in standard units: 7500公斤 as 7.5吨."""
    return _amounts().sub(_in_standard_unit, in_digits(folded))


@cache
def _amounts() -> re.Pattern[str]:
    return re.compile(rf"(?=[\d¥])(?<![a-z\d.])¥?(?:{_ANY_AMOUNT})")


def _in_standard_unit(match: re.Match[str]) -> str:
    written = match[0]
    # Once folded, a 5G phone with 128G of storage would seem to weigh something.
    if written.isdigit() or re.search(r"\d ?g$", written):
        return written
    figure = read_figure(written)
    unit = _UNIT_WORDS.get(figure.unit) if figure else None
    return f" {figure.value}{unit} " if figure and unit else written


def spell(number: float) -> str:
    """Write a number without the binary error of scaling it."""
    return f"{number:.15g}"


def in_digits(folded: str) -> str:
    """Rewrite the Chinese numerals that stand before a unit: 三十吨 as 30吨, 九米六 as 9.6米."""
    return _IN_NUMERALS.sub(_as_digits, folded)


def _as_digits(match: re.Match[str]) -> str:
    numerals, metres, tenths = match.groups()
    if (number := read_numerals(numerals)) is None:
        return match[0]
    return f"{number}.{read_numerals(tenths)}米" if metres else str(number)
