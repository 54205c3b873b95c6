"""Numbers as cells write them: 1,234.5, 1.234,5, 1.2万, ¥3200, 260元/吨, 7500公斤."""

from __future__ import annotations

import re
import unicodedata
from functools import lru_cache
from typing import NamedTuple

from gleanery.values.lexicon import LEXICON, AmountKind, any_word


class Unit(NamedTuple):
    """What follows or precedes a number, and how it converts to the standard unit of its kind."""

    kind: AmountKind
    standard: str
    scale: float


class Amount(NamedTuple):
    """A number still as written, since only its column can tell what "," and "." mean."""

    digits: str
    multiplier: float
    unit: Unit | None


UNITS = {
    word: Unit("money", sign, 1) for sign, words in LEXICON.currencies.items() for word in words
}
CURRENCIES = frozenset(UNITS)
UNITS |= {word: Unit(m.kind, m.standard, m.scale) for m in LEXICON.measures for word in m.words}
MULTIPLIERS = dict(sorted(LEXICON.multipliers.items(), key=lambda pair: -len(pair[0])))
_KNOWN = frozenset(UNITS.values())
# These follow a number that names something (lot 3号, the year 2024年, 1st), not one that counts.
_NAMING = re.compile(r"[号號年月日期届楼室路版点]|(?:st|nd|rd|th|am|pm|[a-z])$")
_AMOUNT = re.compile(
    r"(?:约|大约|~|≈|about |approx\.? ?)?(?P<sign>[-+−])?"
    rf"(?:(?P<currency>{any_word(CURRENCIES)}) ?(?P<late_sign>-)?)?"
    r"(?P<digits>\d(?:[\d.,']| (?=\d{3}\b))*(?<=\d)(?:e[-+]\d\d?)?|\.\d+) ?"
    r"(?P<rest>[^\d\s(),;:~-][^\d(),;:~-]{0,15}?[23]?)??(?:左右)?",
    re.ASCII | re.IGNORECASE,
)
_SPACE_GROUPS = r"\d{1,3}(?:[ ']\d{3})+"
_WITH_POINT = re.compile(
    rf"-?(?:\d*|[1-9]\d{{0,2}}(?:,\d\d)*(?:,\d{{3}})+|{_SPACE_GROUPS})(?:\.\d+)?(?:e[-+]\d+)?", re.I
)
_WITH_COMMA = re.compile(
    rf"-?(?:\d+|[1-9]\d{{0,2}}(?:\.\d{{3}})+|{_SPACE_GROUPS})(?:,\d+)?(?:e[-+]\d+)?", re.I
)
_FROM_POINT = str.maketrans("", "", ", '")
_FROM_COMMA = str.maketrans(",", ".", ". '")
_LONGEST = 48


def find_amount(text: str) -> Amount | None:
    """Take apart a cell that holds one amount and nothing else."""
    if len(text) > _LONGEST:
        return None
    match = _AMOUNT.fullmatch(unicodedata.normalize("NFKC", text).strip())
    if not match:
        return None
    sign, currency, late_sign, digits, rest = match.groups("")
    suffix = read_suffix(rest, currency) if rest or currency else (1, None)
    if suffix is None:
        return None
    return Amount("-" + digits if late_sign or sign not in "+" else digits, *suffix)


@lru_cache(maxsize=1024)
def read_suffix(written: str, currency: str = "") -> tuple[float, Unit | None] | None:
    """Read what follows a number ("万元/吨") as a multiplier and a unit."""
    head, _, per = written.lower().replace("每", "/").replace(" per ", "/").partition("/")
    head, per = head.strip(), per.strip()
    # "$5M" is five million, "5M" could be anything, and "5m" is five metres.
    if currency and head in ("m", "b"):
        multiplier, head = (1e6 if head == "m" else 1e9), ""
    else:
        multiplier, head = _split_multiplier(head)
    unit = UNITS.get(head) if written.strip() not in ("M", "G") else None
    if currency:
        if head and (unit is None or unit.kind != "money"):
            return None
        unit = unit or UNITS[currency.lower()]
    elif head and unit is None:
        if not head.isalpha() or _NAMING.match(head) or (len(head) > 3 and not head.isascii()):
            return None
        unit = Unit("number", head.removesuffix("s") if len(head) > 3 else head, 1)
    if not per:
        return multiplier, unit
    return (multiplier, _rate(unit, per)) if unit else None


def _split_multiplier(head: str) -> tuple[float, str]:
    if head not in UNITS:
        for word, multiplier in MULTIPLIERS.items():
            rest = head.removeprefix(word)
            if rest != head and not (word.isascii() and rest[:1].isalpha()):
                return multiplier, rest.strip().removeprefix("+")
    return 1, head.removeprefix("+")


def _rate(unit: Unit, per: str) -> Unit:
    """Return the unit of a price per tonne, per month and so on."""
    kind: AmountKind = "money" if unit.kind == "money" else "number"
    divisor = UNITS.get(per)
    if divisor and divisor.kind in ("weight", "volume"):
        return Unit(kind, f"{unit.standard}/{divisor.standard}", unit.scale / divisor.scale)
    return Unit(kind, f"{unit.standard}/{per}", unit.scale)


def unit_name(standard: str, size: float) -> str | None:
    """Return the usual name of so many standard units: 0.001 t is a kg, 10,000 元 a 万元."""
    names = [word for word, unit in UNITS.items() if unit[1:] == (standard, size)]
    names += [w + standard for w, times in MULTIPLIERS.items() if times == size and not w.isascii()]
    names += [w + standard for w, times in LEXICON.multipliers.items() if times == size]
    return names[0] if names and size != 1 else None


def is_known(unit: Unit) -> bool:
    """Whether a unit is a real one, rather than any word that came after a number."""
    return unit.kind != "number" or unit in _KNOWN


def to_float(digits: str, decimal_comma: bool) -> float | None:
    """Return the number that the digits spell under one convention, if they spell one."""
    if decimal_comma:
        return float(digits.translate(_FROM_COMMA)) if _WITH_COMMA.fullmatch(digits) else None
    return float(digits.translate(_FROM_POINT)) if _WITH_POINT.fullmatch(digits) else None


def is_code(amount: Amount) -> bool:
    """Whether digits name something (00601, a phone number) and would be damaged as a number."""
    digits = amount.digits.lstrip("-")
    if digits[0] == "0" and digits[1:2].isdigit():
        return True
    if len(digits) < 10:
        return False
    if amount.unit is None and digits.replace(" ", "").isdigit():
        return len(digits) > 10
    # A float holds whole numbers exactly up to fifteen digits.
    return sum(map(str.isdigit, digits.partition(".")[0])) > 15
