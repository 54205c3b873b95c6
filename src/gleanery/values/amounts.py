"""Amounts as cells write them: 1,234.5, 1.2万, ¥3200, 260元/吨, 27,90 € *, £11,000 to £90,000."""

from __future__ import annotations

import re
import unicodedata
from functools import lru_cache
from typing import NamedTuple

from gleanery.strings import collapse_spaces
from gleanery.values.lexicon import (
    LEXICON,
    any_word,
    around,
    inside,
    lazy,
    opening_test,
    whole_words,
)
from gleanery.values.numerals import NUMERALS, read_numerals
from gleanery.values.units import CURRENCIES, MULTIPLIERS, UNITS, Unit, is_known, read_suffix


class Amount(NamedTuple):
    """A number still as written, since only its column can tell what "," and "." mean."""

    digits: str
    multiplier: float
    unit: Unit | None
    has_sign: bool = False
    """Its unit is a sign such as $, which is also put beside figures that count millions."""
    bracket: str = ""
    """The one that it stands in, and which has made its digits negative."""


Ends = tuple[Amount | None, Amount | None]
"""The low and the high end of a range. One may be open."""

_LONGEST = 72
_CACHED = 2048  # Judging a column reads each cell of its sample several times.
EXACT_DIGITS = 15
"""A float holds whole numbers exactly up to so many digits."""
_LONGEST_COUNT = 10
"""A bare number with more digits is likelier a phone or card number."""

_BARE = lazy(r"-?\d+(?:\.\d+)?", re.ASCII)
_AMOUNT = lazy(
    r"(?P<sign>[-+])?"
    rf"(?:(?P<currency>{any_word(word.lower() for word in CURRENCIES)})(?:(?<=[$¥])|(?<!^r)|(?= ))"
    r":? ?(?:[¥$] ?)?(?P<late_sign>-)?)?"
    r"(?P<digits>[0-9](?:[0-9.,']| (?=[0-9]{3}(?![0-9])))*(?<=[0-9])(?:e[-+]\d\d?)?|\.[0-9]+) ?"
    r"(?P<rest>[^\d\s(),;:~-][^\d(),;:~-]{0,27}?(?:(?<=[mм])[23])?)?",
    re.IGNORECASE,
)
_MARKS = str.maketrans("−–—‐‑’‘ʼ٫٬〜【】[]", "-----'''.,~()()")
_RAISED = lazy(r"(?<=[\d.,])[⁰¹²³⁴-⁹①-⑳]")
_FOOTNOTE = lazy(r" ?(?:[*†‡]+|(?<![\dmм])[¹²³]\)?)$")
_FOREIGN_DIGIT = lazy(r"(?![0-9])\d")
_BEFORE = lazy(rf"^(?:[~≈]|{whole_words(LEXICON.about)}):? ?", re.IGNORECASE)
_REMARK = whole_words([*LEXICON.asides, *LEXICON.remarks])
_AFTER = lazy(rf"(?:,? ?(?:{_REMARK}|\({_REMARK}\))){{1,3}}$", re.IGNORECASE)
_BRACKET = lazy(r" ?\(([^()]*)\)")
_CHANGES_AMOUNT = lazy(
    whole_words(["/", *LEXICON.per, any_word([*MULTIPLIERS, *LEXICON.rates])]), re.IGNORECASE
)
_NO_CENTS = lazy(r"(?<=\d)(?:([.,])-{1,2}|/-|:-)(?![\d.,])")
_SIGN_FOR_COMMA = lazy(r"^([\d ]+) ?€ ?(\d\d)$")
_SPOKEN_TENTHS = lazy(r"^(\d\d?)([米块])(\d)$")
_SPOKEN_HALF = lazy(r"^(\d+)(\D\D?)半$")
_LOSS = lazy(r"([^\d(]{0,4})\(([^()]*\d[^()]*)\)([^\d()]{0,4})|(.*\d)-")
_MYRIAD = any_word(word for word in MULTIPLIERS if word[0] > "\u2e80")
_COMPOUND = lazy(rf"(?<![\d.,])(?:[\d,]+{_MYRIAD} ?)+[\d,]*\d{_MYRIAD}?")
_COMPOUND_PART = lazy(rf"([\d,]+)({_MYRIAD})?")
_IN_NUMERALS = lazy(
    rf"(人民币|¥)? ?([{NUMERALS}]+?)(千?[^\d{NUMERALS}]+)(?:零?(.)角)?(?:零?(.)分)?"
)
_RANGE_START = lazy(rf"^{whole_words(LEXICON.range_starts)} ?", re.IGNORECASE)
RANGE_WORD = lazy(rf" ?(?:-{{1,2}}|~|{whole_words(LEXICON.range_words)}) ?", re.IGNORECASE)
_AT_LEAST = around([*LEXICON.at_least, "[>≥]=? ?{}"])
_AT_MOST = around([*LEXICON.at_most, "[<≤]=? ?{}"])
_AND_MORE = lazy(r"(?<=[\d十百千万萬亿kKmMwW])[+多余](?![\d ]*\d)")
may_open_amount = opening_test(
    [*CURRENCIES, *UNITS, NUMERALS],
    [LEXICON.about, LEXICON.range_starts, LEXICON.at_least, LEXICON.at_most],
)
_has_digit = re.compile(rf"[\d{NUMERALS}]").search

_SPACE_GROUPS = r"\d{1,3}(?:[ ']\d{3})+"
_WITH_POINT = lazy(
    rf"-?(?:\d*|[1-9]\d{{0,2}}(?:,\d\d)*(?:,\d{{3}})+|{_SPACE_GROUPS})(?:\.\d+)?(?:e[-+]\d+)?", re.I
)
_WITH_COMMA = lazy(
    rf"-?(?:\d+|[1-9]\d{{0,2}}(?:\.\d{{3}})+|{_SPACE_GROUPS})(?:,\d+)?(?:e[-+]\d+)?", re.I
)
_FROM_POINT = str.maketrans("", "", ", '")
_FROM_COMMA = str.maketrans(",", ".", ". '")


@lru_cache(maxsize=_CACHED)
def find_amount(text: str, expected: str = "", shorthand: bool = False) -> Amount | None:
    """Take apart a cell that holds one amount. `read_suffix` explains the other arguments."""
    if _BARE.fullmatch(text):
        return Amount(text, 1, None)
    amount = _one(tidy, expected, shorthand) if (tidy := _tidy(text)) else None
    if amount and amount.digits[0] == "-" and tidy[0] == "(":
        return amount._replace(bracket="(" if text.lstrip()[0] in "(（" else "[")
    return amount


@lru_cache(maxsize=_CACHED)
def find_ends(text: str, expected: str = "", shorthand: bool = False) -> Ends | None:
    """Take apart a range, giving each end the unit that only the other states: 11-20吨."""
    if not (text := _tidy(text)):
        return None
    between = _RANGE_START.sub("", text)
    for word in RANGE_WORD.finditer(between, 1):
        first, second = between[: word.start()], between[word.end() :]
        if first[0] == "-" and word[0].endswith("--"):  # -10--2 is below zero at both ends.
            second = "-" + second
        high = _one(second, expected, shorthand)
        if high is None and (sign := _AMOUNT.fullmatch(first)) and sign["currency"]:
            high = _one(sign["currency"] + second, expected, shorthand)  # £30-40k
        is_money = bool(high and high.unit and high.unit.currency)
        if high and (low := _one(first, expected, shorthand or is_money)):
            return _completed(low, high)
    if end := inside(_AT_MOST, text):
        high = _one(end, expected, shorthand)
        return (None, high) if high else None
    if not (end := inside(_AT_LEAST, text)) and not _AND_MORE.search(text):
        return None
    low = _one(_AND_MORE.sub("", end or text), expected, shorthand)
    return (low, None) if low else None


def _completed(low: Amount, high: Amount) -> Ends | None:
    one, other = low.unit, high.unit
    if one and other and one.standard != other.standard:
        if one.standard != other.currency:
            return None
        one = other  # £30,000 - £40,000 a year.
    elif one and other and not one.currency:
        return low, high
    if other and not other.standard.partition("/")[0] and one is None:
        one = other
    low = low._replace(unit=one or other, has_sign=low.has_sign or high.has_sign)
    high = high._replace(unit=other or one, has_sign=low.has_sign)
    # 1-1.5万 starts at 1万, but 8000-1.2万 at 8000.
    sizes = [to_float(end.digits, False) or to_float(end.digits, True) or 0 for end in (low, high)]
    if low.multiplier == 1 and sizes[0] <= sizes[1]:
        low = low._replace(multiplier=high.multiplier)
    return low, high


@lru_cache(maxsize=1)
def _tidy(text: str) -> str:
    """Return a cell in plain characters, less its remarks; "" if it can hold no amount."""
    if len(text) > _LONGEST or not _has_digit(text) or "://" in text or _RAISED.search(text):
        return ""
    if not may_open_amount(text):
        return ""
    text = unicodedata.normalize("NFKC", _FOOTNOTE.sub("", text.strip())).translate(_MARKS)
    text = _FOREIGN_DIGIT.sub(lambda digit: str(int(digit[0])), collapse_spaces(text))
    text = _FOOTNOTE.sub("", _AFTER.sub("", _BEFORE.sub("", text)))
    return _NO_CENTS.sub(lambda mark: f"{mark[1]}00" if mark[1] else "", text)


def _one(text: str, expected: str, shorthand: bool) -> Amount | None:
    if loss := _LOSS.fullmatch(text):  # As accountants write it: (45) or 45-.
        text = "-" + "".join(loss.groups(""))
    if "(" in text:
        return _with_brackets(text, expected, shorthand)
    if not text.isascii():
        text = _SPOKEN_TENTHS.sub(r"\1.\3\2", _SIGN_FOR_COMMA.sub(r"\1,\2 €", text))
        text = _SPOKEN_HALF.sub(r"\1.5\2", text)
        if words := _IN_NUMERALS.fullmatch(text):
            return _from_numerals(words)
        text = _COMPOUND.sub(_summed, text)
    if not (match := _AMOUNT.fullmatch(text)):
        return None
    sign, currency, late_sign, digits, rest = match.groups("")
    suffix = read_suffix(rest, currency, expected, shorthand) if rest or currency else (1, None)
    if suffix is None:
        return None
    has_sign = not rest.isalpha() if rest else bool(currency)
    has_sign = has_sign and bool(suffix[1] and suffix[1].standard in LEXICON.currencies)
    digits = "-" + digits if late_sign or sign == "-" else digits
    return Amount(digits, suffix[0], suffix[1], has_sign)


def _with_brackets(text: str, expected: str, shorthand: bool) -> Amount | None:
    """Read a unit in brackets as if it had none, and pass over a remark: 255(万元), $5 (sold)."""
    opened = _BRACKET.sub(r" \1", text).strip()
    if "(" in opened:
        return None
    whole = None if re.search(r"\([\d.-]", text) else _one(opened, expected, shorthand)
    if whole and (whole.multiplier != 1 or (whole.unit and is_known(whole.unit))):
        return whole
    *_, last = _BRACKET.finditer(text)
    # A remark with a figure of its own, such as the amount in words, leaves this one as it is.
    if _CHANGES_AMOUNT.search(last[1]) and not re.search(rf"\d|[{NUMERALS}]{{2}}", last[1]):
        return None
    outer = _one(text[: last.start()] + text[last.end() :], expected, shorthand)
    return outer if outer and outer.unit and is_known(outer.unit) else None


def _from_numerals(words: re.Match[str]) -> Amount | None:
    whole, tenths, hundredths = (read_numerals(words[at] or "零") for at in (2, 4, 5))
    suffix = read_suffix(words[3])
    if whole is None or tenths is None or hundredths is None or not suffix:
        return None
    if suffix[1] is None or not is_known(suffix[1]) or words[3] in "方块":
        return None  # 三星 is a brand, and 一方 a party.
    return Amount(f"{whole}.{tenths}{hundredths}".removesuffix(".00"), *suffix)


def _summed(compound: re.Match[str]) -> str:
    """Write 1億2000万 or 3万5 as one number. It keeps a multiplier, to override a heading's."""
    total, last = 0.0, float("inf")
    for digits, word in _COMPOUND_PART.findall(compound[0]):
        times = MULTIPLIERS.get(word) or (last / 10 if len(digits) == 1 else 1)
        part = int(digits.replace(",", "") or 0) * times
        if part >= last:
            return compound[0]
        total, last = total + part, times
    return f"{total / 10_000:.4f}万"


def to_float(digits: str, decimal_comma: bool) -> float | None:
    """Return the number that the digits spell under one convention, if they spell one."""
    if decimal_comma:
        return float(digits.translate(_FROM_COMMA)) if _WITH_COMMA.fullmatch(digits) else None
    return float(digits.translate(_FROM_POINT)) if _WITH_POINT.fullmatch(digits) else None


def is_code(amount: Amount, *, is_amount: bool = False) -> bool:
    """Whether digits name something (00601, a phone number) and would be damaged as a number."""
    digits = amount.digits.lstrip("-")
    if digits[0] == "0" and digits[1:2].isdigit():
        return True
    if len(digits) < _LONGEST_COUNT:
        return False
    if amount.unit is None and not is_amount and digits.replace(" ", "").isdigit():
        return len(digits) > _LONGEST_COUNT
    return is_too_long(amount)


def is_too_long(amount: Amount) -> bool:
    whole = re.sub(r"[.,]\d{1,2}$|\.\d{4,}$|e.*", "", amount.digits)
    return sum(map(str.isdigit, whole)) > EXACT_DIGITS
