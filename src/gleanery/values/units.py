"""What stands beside a number: a multiplier, a currency or a measure, and what it is per."""

from __future__ import annotations

import re
from functools import lru_cache
from typing import NamedTuple

from gleanery.values.lexicon import LEXICON, AmountKind, any_word, lazy, whole_words


class Unit(NamedTuple):
    """A unit, and how it converts to the standard one of its kind."""

    kind: AmountKind
    standard: str
    scale: float

    @property
    def currency(self) -> str:
        return currency_of(self.standard)


CURRENCIES = {
    w: Unit("money", sign, 1) for sign, words in LEXICON.currencies.items() for w in words
}
UNITS = {word: unit for word, unit in CURRENCIES.items() if word == word.lower()}
UNITS |= {word: Unit(m.kind, m.standard, m.scale) for m in LEXICON.measures for word in m.words}
MULTIPLIERS = LEXICON.multipliers

_ANY_CASE = {word.lower(): unit for word, unit in CURRENCIES.items()}
_KNOWN = frozenset(UNITS.values())
_PERIODS = {w: unit for unit, words in LEXICON.time_units.items() for w in words if w.isascii()}
_MULTIPLIER = lazy(rf"{whole_words([any_word(MULTIPLIERS)])}\.?", re.IGNORECASE)
_PER = lazy(rf"/|{whole_words(LEXICON.per)}(?=.)")
_RATE = lazy(rf"(?<![a-z]){any_word(LEXICON.rates)}$")
# These follow a number that names something (lot 3号, the year 2024年, 1st), not one that counts.
_NAMING = lazy(r"[号號年月日期届楼室路版点]|(?i:st|nd|rd|th|am|pm|[a-z])$")
# 5G is a network, and 5M could be anything.
_NOT_IN_CAPITALS = ("M", "G")
_OF = lazy(r"^(?:(?:of|de|di) |d['’])")
_LONGEST_SYMBOL = 3
_PLURAL = lazy(r"(?:(?<=x)|(?<=[cs]h))es$|(?<!s)s$")


def currency_of(standard: str) -> str:
    """Return the currency in a unit such as "元/t", or "" if it has none."""
    signs = (standard, standard.partition("/")[0], standard.rpartition("/")[0])
    return next((sign for sign in signs if sign in LEXICON.currencies), "")


def find_unit(word: str, expected: str = "") -> Unit | None:
    """Look a word up. `expected` is the kind that its column holds, which tells Ft from ft."""
    lower = word.lower()
    measure = None if word in _NOT_IN_CAPITALS else UNITS.get(lower)
    if expected == "money":
        return _ANY_CASE.get(lower, measure)
    return measure if measure and measure.kind == expected else CURRENCIES.get(word, measure)


@lru_cache(maxsize=4096)
def read_suffix(
    written: str, currency: str = "", expected: str = "", shorthand: bool = False
) -> tuple[float, Unit | None] | None:
    """Read what follows a number ("万元/吨") as a multiplier and a unit.

    `currency` is what came before the number. With one, or with `shorthand`, k and M multiply.
    """
    written = _RATE.sub(lambda rate: "/" + LEXICON.rates[rate[0]], written)
    head, per = (part.strip() for part in [*_PER.split(written, 1), ""][:2])
    head, per = (written, "") if find_unit(written) else (head, per)  # A$ and S/ are no rates.
    before = find_unit(currency, expected) if currency else None
    if currency and (before is None or before.kind != "money"):
        return None
    found = _read_head(head, "money" if before else expected, shorthand or bool(before))
    if found is None:
        return None
    multiplier, unit = found
    if before and (unit := _one_currency(before, unit) if unit else before) is None:
        return None
    if not per:
        return multiplier, unit
    return (multiplier, _rate(unit, per)) if per[0].isalpha() else None


def _read_head(head: str, expected: str, shorthand: bool) -> tuple[float, Unit | None] | None:
    letter = LEXICON.shorthand.get(head[:1].lower())
    if not head or (letter and shorthand and len(head) == 1):
        return letter or 1, None
    if unit := _known_unit(head, expected):
        return 1, unit
    # The multiplier may come first (万元, Mio. €) or last (USD millions).
    if word := _MULTIPLIER.search(head):
        multiplier = MULTIPLIERS.get(word[0].lower().rstrip("."))
        before, after = head[: word.start()].strip(), _OF.sub("", head[word.end() :].strip())
        if multiplier is None or not (before or after):
            return (multiplier, None) if multiplier else None
        unit = _known_unit(f"{before} {after}".strip(), expected)
        unit = unit or (None if before else _unknown_unit(after))
        return (multiplier, unit) if unit else None
    for times, rest in ((head[0], head[1:]), (head[-1], head[:-1])):  # k€, or $m.
        unit = _known_unit(rest.strip(), "money")
        is_sign = not rest.isalpha() or rest.isupper()
        if unit and unit.currency and is_sign and times.lower() in LEXICON.shorthand:
            return LEXICON.shorthand[times.lower()], unit
    return (1, unit) if (unit := _unknown_unit(head)) else None


def _known_unit(text: str, expected: str) -> Unit | None:
    """Read one unit, or a currency said twice: 元人民币, $ CAD."""
    if unit := find_unit(text, expected) or find_unit(text.rstrip("."), expected):
        return unit
    for cut in range(1, len(text)):
        one, other = (find_unit(part.strip(), expected) for part in (text[:cut], text[cut:]))
        if one and other and one.kind == "money" and (unit := _one_currency(one, other)):
            return unit
    return None


def _one_currency(one: Unit, other: Unit) -> Unit | None:
    if other.kind != "money":
        return None
    if one.standard in LEXICON.shared_currencies and other.standard != "元":
        return other
    return one if one == other or other.standard in LEXICON.shared_currencies else None


def _unknown_unit(word: str) -> Unit | None:
    """Take any word for a unit of its own, which converts to nothing else."""
    is_long = len(word) > _LONGEST_SYMBOL
    if not word.lstrip("°").isalpha() or _NAMING.match(word) or (is_long and word[0] > "\u2e80"):
        return None
    if is_long:
        return Unit("number", _PLURAL.sub("", word.lower()), 1)
    # In a symbol, case can be all that tells milliwatts from megawatts, or bits from bytes.
    keeps_case = word[0] in "mM" or (word[0].isupper() and word.endswith("b"))
    return Unit("number", word if keeps_case else word.lower(), 1)


def _rate(unit: Unit | None, per: str) -> Unit:
    """Return the unit of a price per tonne, per month and so on."""
    kind: AmountKind = "money" if unit and unit.kind == "money" else "number"
    standard, scale = (unit.standard, unit.scale) if unit else ("", 1)
    per = per.lower().rstrip(".")
    divisor = UNITS.get(per)
    if divisor and divisor.kind != "money" and divisor.kind != "length":
        return Unit(kind, f"{standard}/{divisor.standard}", scale / divisor.scale)
    if kind == "number" and unit and unit.kind != "number":
        standard, scale = unit_name(standard, scale) or standard, 1  # 80 km/h is not 80,000 m/h.
    per = _PERIODS.get(per, per) if kind == "money" and per != "m" else per
    return Unit(kind, f"{standard}/{unit_name(*divisor[1:]) or per if divisor else per}", scale)


def unit_name(standard: str, size: float) -> str | None:
    """Return the usual name of so many standard units: 0.001 t is a kg, 10,000 元 a 万元."""
    if size == 1:
        return None
    head, _, per = standard.rpartition("/")
    for word, unit in UNITS.items():
        if unit.standard == standard and _same(unit.scale, size):
            return word
        if unit.standard == per and head and _same(unit.scale * size, 1):
            return f"{head}/{word}"
    words = [word for word, times in MULTIPLIERS.items() if _same(times, size)]
    chinese = [word for word in words if "\u4e00" <= word[0] <= "\u9fff"]
    if chinese and (standard > "\u2e80" or not any(map(str.isascii, words))):
        return chinese[0] + standard
    return f"{words[0]} {standard}".strip() if words else None


def _same(one: float, other: float) -> bool:
    return abs(one / other - 1) < 1e-12


def is_known(unit: Unit) -> bool:
    """Whether a unit is a real one, rather than any word that came after a number."""
    return unit.kind != "number" or unit in _KNOWN
