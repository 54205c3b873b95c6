"""Numbers as cells write them: 1,234.5, 1.234,5, 1.2万, ¥3200, 260元/吨, 7500公斤."""

from __future__ import annotations

import re
import unicodedata
from functools import lru_cache
from typing import Literal, NamedTuple

AmountKind = Literal["number", "money", "weight", "length", "volume"]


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


_SPELLINGS: dict[Unit, str] = {
    Unit("money", "元", 1): "元 块 块钱 圆 ¥ rmb cny 人民币 yuan 元整",
    Unit("money", "$", 1): "$ us$ usd 美元 美金 dollar dollars",
    Unit("money", "€", 1): "€ eur 欧元 euro euros",
    Unit("money", "£", 1): "£ gbp 英镑",
    Unit("money", "HK$", 1): "hk$ hkd 港元 港币",
    Unit("money", "NT$", 1): "nt$ twd 新台币",
    Unit("money", "A$", 1): "a$ au$ aud",
    Unit("money", "C$", 1): "c$ ca$ cad",
    Unit("money", "R$", 1): "r$ brl",
    Unit("money", "円", 1): "円 jpy 日元",
    Unit("money", "₹", 1): "₹ inr rs rs.",
    Unit("money", "₩", 1): "₩ krw",
    Unit("money", "₽", 1): "₽ rub руб руб.",
    Unit("money", "zł", 1): "zł pln",
    Unit("money", "CHF", 1): "chf",
    Unit("weight", "t", 1): "t 吨 噸 公吨 ton tons tonne tonnes",
    Unit("weight", "t", 1e-3): "kg kgs 公斤 千克",
    Unit("weight", "t", 5e-4): "斤",
    Unit("weight", "t", 1e-6): "g 克",
    Unit("weight", "t", 0.00045359237): "lb lbs 磅",
    Unit("length", "m", 1): "m 米",
    Unit("length", "m", 1e3): "km 公里 千米",
    Unit("length", "m", 1e-2): "cm 厘米",
    Unit("length", "m", 1e-3): "mm 毫米",
    Unit("length", "m", 0.3048): "ft 英尺",
    Unit("length", "m", 1609.344): "mi miles 英里",
    Unit("volume", "m³", 1): "m3 方 立方 立方米 cbm",
    Unit("number", "m²", 1): "m2 平米 平方米 sqm",
    Unit("number", "%", 1): "%",
}
UNITS = {word: unit for unit, words in _SPELLINGS.items() for word in words.split()}
_CURRENCIES = sorted((w for w, unit in UNITS.items() if unit.kind == "money"), key=len)[::-1]
MULTIPLIERS = {"万亿": 1e12, "亿": 1e8, "億": 1e8, "千万": 1e7, "百万": 1e6, "万": 1e4, "萬": 1e4}
MULTIPLIERS |= {"千": 1e3, "k": 1e3, "thousand": 1e3, "million": 1e6, "billion": 1e9, "bn": 1e9}
# These follow a number that names something (lot 3号, the year 2024年, 1st), not one that counts.
_NAMING = re.compile(r"[号號年月日期届楼室路版点]|(?:st|nd|rd|th|am|pm|[a-z])$")
_AMOUNT = re.compile(
    r"(?:约|大约|~|≈|about |approx\.? ?)?(?P<sign>[-+−])?"
    rf"(?:(?P<currency>{'|'.join(map(re.escape, _CURRENCIES))}) ?(?P<late_sign>-)?)?"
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
    names = [words.split()[0] for unit, words in _SPELLINGS.items() if unit[1:] == (standard, size)]
    names += [word + standard for word, times in MULTIPLIERS.items() if times == size]
    return names[0] if names and size != 1 else None


def is_known(unit: Unit) -> bool:
    """Whether a unit is a real one, rather than any word that came after a number."""
    return unit.kind != "number" or unit in _SPELLINGS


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
