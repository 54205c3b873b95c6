"""Whether a column's 1.250 and 1,250 are a little over one, or over a thousand."""

from __future__ import annotations

import re
from collections import Counter
from statistics import median
from typing import NamedTuple

from gleanery.values.amounts import to_float
from gleanery.values.cells import THREE_AFTER_MARK
from gleanery.values.lexicon import LEXICON

_CLEAR_MAJORITY = 0.8
"""Of the cells that only one convention can read, the share that must be for the same one."""
_SUPPORT, _SUPPORTERS = 0.05, 3
"""The share of cells, and the distinct ones, that it takes to make all the others fractions."""
_SLIPS = 0.02
"""So small a share of contrary cells is taken for typing errors."""
_FEWEST_AGAINST_ONE = 5
_COMPARABLE = 0.2
"""The share of cells that must be clear for their size to say anything about the others'."""
_SAME_SIZE = 2.0
"""A ratio of medians."""
_FAR_ABOVE, _HUNDREDS = 10, range(100, 1000)
"""Whole numbers that reach the hundreds, and are so many times 1.200, lead up to 1200."""
_DEAREST_FUEL = 10
"""Fuel and exchange rates are priced to three decimals in euros, and nothing dearer is."""
_ROUND_SHARE = 0.8
"""With more cells like 24.000 than this, the zeros are unlikely to be a measure's decimals."""
_THIRD_DECIMAL = re.compile(r"[.,]\d{3,}$")


class Surroundings(NamedTuple):
    """What is known of a column apart from its digits."""

    currency: str
    is_money: bool
    is_east_asian: bool
    """Its heading or its unit is in a script whose writers all use a decimal point."""
    is_measure: bool
    """Its heading is an English word for something that is measured to fractions."""
    sign_follows: bool
    """Its currency stands after the number, as on the Continent."""
    others_use_comma: bool | None
    """What the other columns of its table clearly use."""
    is_continental: bool = False
    """Its heading is a word for a measure in a language that writes a decimal comma."""
    may_be_fine: bool = False
    """Its heading is in no known language, and its unit is often given to thousandths: tonnes."""


class Marks(NamedTuple):
    decimal_comma: bool | None
    """None if nothing settles it."""
    is_shown: bool = False
    """The column's own cells show it, so that it can speak for other columns."""
    three_decimals: bool = True
    example: str = ""


def judge_marks(spellings: Counter[str], around: Surroundings) -> Marks:
    """Decide by the cells that only one convention can read; else by what surrounds the rest."""
    unclear: Counter[str] = Counter()
    clear = {False: Counter[str](), True: Counter[str]()}
    whole: Counter[str] = Counter()
    for digits, count in spellings.items():
        readers = [comma for comma in (False, True) if to_float(digits, comma) is not None]
        if THREE_AFTER_MARK.fullmatch(digits):
            unclear[digits] = count
        elif readers:
            (whole if len(readers) == 2 else clear[readers[0]])[digits] = count
    comma = clear[True].total() > clear[False].total()
    shown = clear[comma]
    if shown.total() < _CLEAR_MAJORITY * (clear[True].total() + clear[False].total()):
        return Marks(None, example=next(iter(clear[not comma])))
    fractions = Counter({d: n for d, n in unclear.items() if ("," in d) == comma})
    thousands = unclear - fractions
    # Prices such as 12,99 have cents, and say nothing for a third decimal in 1,299.
    has_cents = around.is_money and (comma or around.currency == "€")
    has_cents = has_cents and bool(shown) and not any(map(_THIRD_DECIMAL.search, shown))
    is_shown = bool(shown) and _supports(shown, fractions, thousands)
    is_shown = is_shown and not (
        has_cents and fractions.total() > shown.total() + thousands.total()
    )
    if not is_shown:
        if not unclear:
            return Marks(bool(around.others_use_comma))
        guess = _by_surroundings(unclear, shown, comma, whole, around)
        if guess is None:
            return Marks(None, example=next(iter(fractions or unclear)))
        comma, shown = guess, clear[guess]
        fractions = Counter({d: n for d, n in unclear.items() if ("," in d) == comma})
        thousands = unclear - fractions
    # Among prices like 1,299 and 12.50, a lone 1.299 is a slip, and has no value.
    has_decimals = any(map(_THIRD_DECIMAL.search, shown) if around.is_money else shown)
    is_slip = not has_decimals and fractions.total() < thousands.total() * (1 - _CLEAR_MAJORITY)
    is_slip = is_slip or (has_cents and is_shown)
    is_weighty = is_shown and (around.is_money or any(re.search(r"[.,]\d\d", d) for d in shown))
    if min(fractions.total(), thousands.total()) and not (is_slip or is_shown):
        return Marks(None, example=next(iter(fractions)))
    return Marks(comma, is_weighty or (is_shown and not comma), not is_slip)


def _supports(shown: Counter[str], fractions: Counter[str], thousands: Counter[str]) -> bool:
    """Whether the clear cells are enough to turn the unclear ones into fractions."""
    if shown.total() + thousands.total() >= fractions.total():
        return True
    # 0,750 is written just as 1,250 is, whereas 12,99 is not.
    is_alike = all(digits[-4:-3] in (",", ".") for digits in shown)
    are_several = len(shown) >= _SUPPORTERS
    is_share = shown.total() >= _SUPPORT * (shown.total() + fractions.total())
    return is_alike + are_several + is_share >= 2


def _by_surroundings(
    unclear: Counter[str],
    shown: Counter[str],
    comma: bool,
    whole: Counter[str],
    around: Surroundings,
) -> bool | None:
    """Judge a column of cells like 1.250 by its currency, language, sizes and neighbours."""
    has_dots = sum(n for digits, n in unclear.items() if "." in digits) * 2 > unclear.total()
    small = [abs(float(digits.replace(",", "."))) for digits in unclear.elements()]
    known = [abs(to_float(digits, comma) or 0) for digits in (whole + shown).elements()]
    if around.currency in LEXICON.point_currencies:
        return False
    if around.currency in LEXICON.fine_currencies:
        return False if has_dots else None
    if around.currency == "€" and max(small) >= _DEAREST_FUEL:
        return has_dots
    if around.is_east_asian and not around.currency:
        return False
    comparable = len(known) >= _COMPARABLE * (len(known) + len(small))
    # Beside 30, 31.500 is a fraction. Beside 950, 1.200 is not.
    ratio = median(known) / median(small) if comparable else 0
    like_fractions = 1 / _SAME_SIZE <= ratio <= _SAME_SIZE and max(known) <= _SAME_SIZE * max(small)
    like_thousands = ratio > _FAR_ABOVE and int(max(known)) in _HUNDREDS
    if not has_dots:
        is_slip = len(shown) == 1 and len(small) >= _FEWEST_AGAINST_ONE
        is_slip = is_slip or shown.total() <= _SLIPS * len(small)
        is_odd = like_fractions and not (around.is_money or len(known) == 1 < len(small) / 2)
        is_open = not (like_thousands or around.others_use_comma is False or (shown and not comma))
        if is_open and around.is_continental:
            return True
        is_odd |= is_open and around.may_be_fine and max(small) < _HUNDREDS.start
        return _with_commas(around, is_disputed=is_odd or (comma and not is_slip))
    if shown and not comma and not around.is_money and like_fractions:
        return False
    if not (shown and not comma) and (like_thousands or around.others_use_comma):
        return True
    if around.is_money:
        return None
    if like_fractions or around.others_use_comma is False:
        return False
    is_round = sum(n for d, n in unclear.items() if d.endswith("00")) > _ROUND_SHARE * len(small)
    return False if around.is_measure and not is_round else None


def _with_commas(around: Surroundings, *, is_disputed: bool) -> bool | None:
    """1,250 is over a thousand, unless something speaks against that."""
    if around.others_use_comma and not around.is_money:
        return True
    is_continental = around.currency == "€" and (around.sign_follows or around.others_use_comma)
    return None if is_continental or is_disputed else False
