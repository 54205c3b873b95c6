"""Numbers as a spreadsheet's format shows them (ECMA-376, part 1, 18.8.31), but never rounded.

A format gives the symbols, the grouping and the least number of digits. Digits that it would hide
are kept, so that sums stay exact. Dates are written year first, whatever order it shows.
"""

from __future__ import annotations

import operator
import re
from collections.abc import Callable
from datetime import datetime, timedelta
from decimal import Decimal
from functools import lru_cache, partial

Formatter = Callable[[float], str]

BUILT_IN = {
    **dict.fromkeys((*range(14, 18), *range(27, 32), 36, *range(50, 55), 57, 58), "yyyy-mm-dd"),
    **dict.fromkeys((18, 20, 32, 34, 55), "h:mm"),
    **dict.fromkeys((19, 21, 33, 35, 45, 56), "h:mm:ss"),
    **dict.fromkeys((3, 5, 6, 41, 42), "#,##0"),
    **dict.fromkeys((4, 7, 8, 43, 44), "#,##0.00"),
    **dict.fromkeys((37, 38), "#,##0;(#,##0)"),
    **dict.fromkeys((39, 40), "#,##0.00;(#,##0.00)"),
    1: "0",
    2: "0.00",
    9: "0%",
    10: "0.00%",
    22: "yyyy-mm-dd h:mm",
    46: "[h]:mm:ss",
    47: "h:mm:ss.0",
}
"""The formats that a workbook may use by number alone. Any other number is General."""

_TOKEN = re.compile(r'"[^"]*"|[\\!_*].|\[[^\]]*\]|general|am/pm|a/p|e[+-]|a{3,}|.', re.I | re.S)
_CONDITION = re.compile(r"\[(<=|>=|<>|<|>|=) *(-?\d+(?:\.\d+)?)\]")
_COMPARE = {
    "<": operator.lt,
    "<=": operator.le,
    "=": operator.eq,
    ">": operator.gt,
    ">=": operator.ge,
    "<>": operator.ne,
}
_DIGITS = frozenset("0#?")
_DATE_OR_TIME = re.compile(r"[ymdhs]|a{3,}|\[(?:h+|m+|s+)\]", re.IGNORECASE)
_DAY = 86_400
_LAST_DAY = 2_957_003  # In the year 9995, or 9999 in a workbook that counts from 1904.


def general(value: float) -> str:
    """Spreadsheets work to 15 digits, past which 0.1 + 0.2 has only binary noise."""
    if value.is_integer() and abs(value) < 1e18:
        return str(int(value))
    text = f"{value:.15g}"
    return f"{Decimal(text):f}" if "e" in text and 1e-15 < abs(value) < 1 else text


@lru_cache(maxsize=1024)
def formatter(code: str, from_1904: bool = False) -> Formatter:
    sections: list[list[str]] = [[]]
    for token in _TOKEN.findall(code):
        if token == ";":
            sections.append([])
        else:
            sections[-1].append(token)
    if any(map(_DATE_OR_TIME.fullmatch, sections[0])):
        parts = "".join(filter(_DATE_OR_TIME.fullmatch, sections[0])).lower()
        return partial(_date_or_time, parts, "0" in sections[0], from_1904)
    if code.lower() in ("general", "@", ""):
        return general
    conditions = [_CONDITION.search("".join(tokens)) for tokens in sections]
    if any(conditions):
        return partial(_by_condition, list(zip(conditions, map(_section, sections), strict=True)))
    positive, negative = map(_section, (sections * 2)[:2])
    return partial(_by_sign, positive, negative)


def _by_sign(positive: Formatter, negative: Formatter, value: float) -> str:
    """The third section is passed over, as it shows zero as a dash or as nothing."""
    return positive(value) if value >= 0 else negative(value)


def _by_condition(sections: list[tuple[re.Match[str] | None, Formatter]], value: float) -> str:
    for condition, show in sections:
        if not condition or _COMPARE[condition[1]](value, float(condition[2])):
            return show(value)
    return general(value)


def _section(tokens: list[str]) -> Formatter:
    places = [at for at, one in enumerate(tokens) if one in _DIGITS or one.lower() == "general"]
    if not places:
        return general
    start, end = places[0] - (tokens[places[0] - 1] == "." and places[0] > 0), places[-1] + 1
    digits, after = tokens[start:end], tokens[end:]
    # Fractions, exponents and amounts in thousands cannot be shown without rounding.
    if after[:1] == [","] or any(one.lower() in ("/", "e+", "e-") for one in digits):
        return general
    prefix, suffix = _literal(tokens[:start]).lstrip(), _literal(after).rstrip()
    is_percent = "%" in tokens
    is_template = any(one.lower() not in ("0", "#", "?", ",", ".", "general") for one in digits)
    if is_template and "." in digits:
        return general
    whole, _, fraction = "".join(digits).partition(".")
    grouping = "," * ("," in whole)
    least_whole, least_fraction = whole.count("0"), fraction.count("0")
    # A negative section may mark its numbers by colour alone.
    has_sign = "-" in prefix + suffix or ("(" in prefix and ")" in suffix)

    def show(value: float) -> str:
        text = general(abs(value) * 100 if is_percent else abs(value))
        before, _, behind = text.partition(".")
        if "e" in text or not before.isdigit() or (is_template and behind):
            return general(value)
        if is_template:
            number = _through_template(digits, before)
        else:
            before = f"{int(before):{grouping}}".zfill(least_whole)
            number = f"{before}.{behind.ljust(least_fraction, '0')}".rstrip(".")
        if value < 0 and has_sign:
            return f"{prefix}{number}{suffix}"
        return f"{'-' * (value < 0)}{prefix}{number}{suffix}"

    return show


def _through_template(tokens: list[str], digits: str) -> str:
    """Fill a pattern such as 000-00-0000 from the right."""
    shown = ""
    for token in reversed(tokens):
        if token in _DIGITS:
            shown, digits = (digits[-1:] or "0" * (token == "0")) + shown, digits[:-1]
        else:
            shown = _literal([token]) + shown
    return digits + shown


def _literal(tokens: list[str]) -> str:
    texts = []
    for token in tokens:
        if token.startswith("[$"):
            texts.append(token[2:-1].partition("-")[0])  # A currency, and its locale.
        elif len(token) > 1 and token[0] in '"\\!':
            texts.append(token[1:].removesuffix('"'))
        elif len(token) == 1:
            texts.append(token)
    return "".join(texts)


def _date_or_time(parts: str, has_fraction: bool, from_1904: bool, value: float) -> str:
    is_time = not re.search("[yda]", parts) and re.search(r"[hs\[]", parts) is not None
    if not abs(value) < _LAST_DAY or (value < 0 and not is_time):
        return general(value)
    milliseconds = round(value * _DAY * 1000) if has_fraction else round(value * _DAY) * 1000
    # A value of over a year, shown as a time of day, is a date whose day is out of sight.
    if "[" in parts or (value < 366 and is_time):
        return "-" * (value < 0) + _clock(abs(milliseconds), "s" in parts, "hh" in parts)
    days, milliseconds = divmod(milliseconds, _DAY * 1000)
    # Excel counts a 29 February 1900, which was its day 60.
    first = datetime(1904, 1, 1) if from_1904 else datetime(1899, 12, 30 + (days < 60))
    day = (first + timedelta(days)).date().isoformat()
    return f"{day} {_clock(milliseconds, 's' in parts, True)}" if milliseconds else day


def _clock(milliseconds: int, with_seconds: bool, padded: bool) -> str:
    minutes, rest = divmod(milliseconds, 60_000)
    clock = f"{minutes // 60:0{1 + padded}}:{minutes % 60:02}"
    return f"{clock}:{rest / 1000:06.3f}".removesuffix(".000") if rest or with_seconds else clock
