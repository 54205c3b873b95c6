"""Chinese numerals, everyday and financial: 三十, 两千五, 壹佰贰拾万."""

from __future__ import annotations

import re

_DIGITS = {
    numeral: value
    for numerals in ("零一二三四五六七八九", "〇壹贰叁肆伍陆柒捌玖", "○壹貳參肆伍陸柒捌玖")
    for value, numeral in enumerate(numerals)
} | {"两": 2, "兩": 2}
_POWERS = {"十": 10, "拾": 10, "百": 100, "佰": 100, "千": 1000, "仟": 1000}
_MYRIADS = {"万": 10**4, "萬": 10**4, "亿": 10**8, "億": 10**8}
NUMERALS = "".join([*_DIGITS, *_POWERS, *_MYRIADS])
_TWO_DIGITS = re.compile(f"[{''.join(d for d, value in _DIGITS.items() if value)}]{{2}}")


def read_numerals(numerals: str) -> int | None:
    """Return the number that numerals spell; None for 七八, which is "seven or eight"."""
    if _TWO_DIGITS.search(numerals) or numerals[0] in _MYRIADS:
        return None
    total = group = digit = 0
    last_power = 10
    for numeral in numerals:
        if numeral in _DIGITS:
            digit = _DIGITS[numeral]
            last_power = last_power if digit else 10
        elif numeral in _POWERS:
            last_power = _POWERS[numeral]
            group, digit = group + (digit or 1) * last_power, 0
        else:
            last_power, group = _MYRIADS[numeral], group + digit
            # 万亿 multiplies all that came before it, but the 万 of 一亿两千万 only its own group.
            total = (
                (total + group) * last_power if total < last_power else total + group * last_power
            )
            group = digit = 0
    return total + group + digit * last_power // 10  # 两千五 is 2,500.


def read_digit_by_digit(numerals: str) -> str | None:
    """Return the digits of a year such as 二〇二六."""
    digits = [_DIGITS.get(numeral) for numeral in numerals]
    return None if None in digits else "".join(map(str, digits))
