"""Judging whether a column holds amounts, in which units, and how they are written."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Collection
from datetime import datetime
from itertools import takewhile
from statistics import median

from msgspec.structs import replace

from gleanery.values.amounts import Amount, is_code, to_float
from gleanery.values.cells import THREE_AFTER_MARK, amounts_in, is_coarse, is_stray, read_cell
from gleanery.values.decimal_marks import Marks, Surroundings, judge_marks
from gleanery.values.headings import Heading, hints_at, is_east_asian, split_heading
from gleanery.values.times import read_duration
from gleanery.values.units import Unit, currency_of, is_known
from gleanery.values.value_type import Doubt, Kind, ValueType, how_many

PROBE, _LONG_PROBE = 14, 50
"""If none of so many distinct cells can be read, the others are not tried."""
# Of the cells that say anything, the share that must be readable for the column to be typed.
BARE_SHARE = 0.8
CLEAR_SHARE = 0.5
"""A currency or a whole date leaves no doubt about its cell, so fewer of those will do."""
_HEADED_SHARE = 0.2
"""And fewer still, under a heading for money."""
_UNIT_SHARE = 0.2
"""The share of cells that must state a unit for bare numbers to be taken in it."""
_RIVAL_SHARE = 0.05
"""With so many in a second unit, a bare number's unit cannot be told."""
_MOST_UNKNOWN_UNITS = 8
_MANY_THOUSANDS = 10
"""No scale of karats, screens or races has so many steps."""
_LONGEST_LETTERED = 32
_LAST_SECTION = 30
"""The highest number after the dot that is taken for a section's: 3.10, but not 3.50."""
_WITH_THOUSANDTHS = ("t", "m³")
"""Weighbridges give kilograms as thousandths of a tonne, and meters litres of a cubic metre."""
_OTHER_SCALE = 100
"""A ratio of medians."""

_SIZE = re.compile(r"\d\d?(?:[-/]\d\d?)?[A-Z]|\d\d?[-/]\d\d?")
_SUBDIVIDED = re.compile(r"(\d{3,4})(?:\.(\d\d?))?")
_WORDS_IN_BRACKET = re.compile(r"[(\[（【][^)\]）】]*[^\W\d]")
_LETTERED = re.compile(r"(\d[\d.,]*) ?([kKmMbBwW])(?![a-zA-Z\d²³])")
_DECIMAL = re.compile(r"\d+\.(\d+)")
_CLOCK = re.compile(r"(?:[01]?\d|2[0-3])\.[0-5]\d")
_ANY_TIME = datetime(2000, 1, 1)


def judge_amounts(
    cells: Counter[str], heading: str, told: Collection[str], others_use_comma: bool | None
) -> tuple[ValueType | None, bool | None]:
    """Return the type, if the cells are amounts, and the decimal comma, if they show it."""
    stated = split_heading(heading)
    is_told = not {"number", "decimal-point", "decimal-comma"}.isdisjoint(told)
    expected = _expected_kind(heading, stated)
    is_amount = is_told or expected != "number" or stated.size != 1 or bool(stated.unit)
    is_amount = is_amount or hints_at(heading, "amount") or hints_at(heading, "count")
    shorthand, lettered = _shorthand(cells, heading, expected, is_told)
    style = ValueType(expected, shorthand=shorthand, is_amount=is_amount, padded="number" in told)
    amounts: Counter[Amount] = Counter()
    ranges = 0
    for tried, (text, count) in enumerate(cells.items()):
        if tried == (_LONG_PROBE if is_amount else PROBE) and not amounts and not is_told:
            break
        if ends := amounts_in(text, style):
            amounts[ends[0] or ends[1] or Amount("", 1, None)] += count
            ranges += count * (ends[0] != ends[1])
    if lettered.total() * 2 > cells.total() and not shorthand:
        return ValueType(doubt=Doubt("values.shorthand", next(iter(lettered)))), None
    if not amounts or not (is_told or _may_be_amounts(cells, amounts, heading, is_amount)):
        return None, None
    if not is_told and (doubt := _doubt(cells, amounts, heading, stated, is_amount)):
        return ValueType(doubt=doubt), None
    if sum(n for one, n in amounts.items() if one.bracket) >= BARE_SHARE * amounts.total():
        # Losses stand among gains. These are counts, if anything says so.
        units = [one.unit for one in amounts if one.unit]
        is_money = expected == "money" or any(unit.currency for unit in units)
        if not (is_told or (not is_money and (units or hints_at(heading, "count")))):
            return None, None
        style = replace(style, bracketed_counts=not is_money)
    style = _with_units(replace(style, ranges=how_many(ranges, amounts.total())), amounts, stated)
    marks = _marks(cells, amounts, style, heading, told, others_use_comma)
    if marks.decimal_comma is None:
        return ValueType(doubt=Doubt("values.decimal_mark", marks.example)), None
    style = replace(style, decimal_comma=marks.decimal_comma)
    if "decimal-point" in told or "decimal-comma" in told:
        style = replace(style, three_decimals="told")
    elif not marks.three_decimals:
        style = replace(style, three_decimals="unlikely")
    unread = [text for text in cells if read_cell(text, style, _ANY_TIME) is None]
    share = 1 - sum(cells[text] for text in unread) / cells.total()
    with_unit = sum(count for one, count in amounts.items() if one.unit and is_known(one.unit))
    needed = CLEAR_SHARE if is_amount or 2 * with_unit >= amounts.total() else BARE_SHARE
    needed = _HEADED_SHARE if expected == style.kind == "money" else needed
    if share + 1e-9 >= needed or (is_told and share):
        return style, marks.decimal_comma if marks.is_shown else None
    is_near = share > CLEAR_SHARE or (is_amount and share > _HEADED_SHARE)
    return ValueType(doubt=Doubt("values.some_amounts", unread[0])) if is_near else None, None


def _expected_kind(heading: str, stated: Heading) -> Kind:
    if stated.unit:
        return stated.unit.kind
    if hints_at(heading, "length"):
        return "length"
    return "money" if hints_at(heading, "money") else "number"


def _shorthand(
    cells: Counter[str], heading: str, expected: Kind, is_told: bool
) -> tuple[bool, Counter[str]]:
    """Tell whether 18K is 18,000, and return the cells that are just such a number with a k."""
    short = (text for text in cells if len(text) <= _LONGEST_LETTERED)
    found = {text: match for text in short if (match := _LETTERED.search(text))}
    letters = {match[2].lower() for match in found.values()}
    thousands = Counter(
        {t: cells[t] for t, match in found.items() if match[2] in "kK" and match[0] == t}
    )
    if expected not in ("money", "number"):
        return is_told and "m" not in letters, thousands
    if expected == "money" or hints_at(heading, "count"):
        return True, thousands
    if is_told:
        return any(match[2] != "m" for match in found.values()), thousands
    numbers = {match[1] for match in found.values() if match[2] in "kK"}
    # Nobody writes 3000K for three million: it is a colour temperature.
    if not numbers or any(len(number) > 3 and number.isdigit() for number in numbers):
        return False, thousands
    has_fraction = not all(map(str.isdigit, numbers))
    # Counts run from a few upwards. The plain numbers beside karats or screens are 925 and 720.
    has_few = any(len(text) < 3 and text.isdigit() and text not in numbers for text in cells)
    is_varied = not letters.isdisjoint("mw") or len(numbers) >= _MANY_THOUSANDS
    return has_fraction or is_varied or (has_few and "1" in numbers), thousands


def _may_be_amounts(
    cells: Counter[str], amounts: Counter[Amount], heading: str, is_amount: bool
) -> bool:
    """Rule out digits that name things, and numbers that merely have a word after them."""
    codes = sum(
        n for one, n in amounts.items() if not one.unit and is_code(one, is_amount=is_amount)
    )
    if codes > (_RIVAL_SHARE * amounts.total() if is_amount else 0):
        return False  # Beside 00601, 10001 is a postcode too.
    units = Counter(one.unit for one in amounts.elements() if one.unit)
    has_units = 2 * sum(count for unit, count in units.items() if is_known(unit)) > amounts.total()
    # The last word of a heading says what it holds: "price code", but "phone price".
    if hints_at(heading, "code") and not (has_units or hints_at(heading, "amount")):
        return False
    if Unit("length", "m", 1) in units and any(
        read_duration(text) and text[-1] != "m" for text in cells
    ):
        return False  # Beside 2h, 30m is minutes.
    unknown = [count for unit, count in units.items() if not is_known(unit)]
    if len(unknown) > 1 and 2 * sum(unknown) > amounts.total() and not is_amount:
        return len(unknown) <= _MOST_UNKNOWN_UNITS and sum(unknown) >= 2 * len(unknown)
    return True


def _doubt(
    cells: Counter[str], amounts: Counter[Amount], heading: str, stated: Heading, is_amount: bool
) -> Doubt | None:
    """Return why cells that can be read as amounts may mean something else."""
    if not is_amount and (section := _section_number(cells, heading)):
        return Doubt("values.numbering", section)
    if not is_amount and (code := _subdivided_code(cells)):
        return Doubt("values.label", code)
    if stated.unit or stated.multiplier != 1:
        return None
    sizes = [text for text in cells if _SIZE.fullmatch(text)] if hints_at(heading, "size") else []
    if 2 * len(sizes) > len(cells):
        return Doubt("values.label", sizes[0])
    if _WORDS_IN_BRACKET.search(heading) and (bare := _on_other_scale(amounts)):
        return Doubt("values.unknown_scale", bare)
    return None


def _subdivided_code(cells: Counter[str]) -> str:
    """Return a cell like 250.00 from beside 401.9: the zeros are part of a code."""
    found = list(takewhile(bool, map(_SUBDIVIDED.fullmatch, cells)))
    parts = [match.groups("") for match in found if match]
    if len(parts) < len(cells) or len({len(major) for major, _ in parts}) > 1:
        return ""
    has_short = any(len(minor) == 1 for _, minor in parts)
    return next((".".join(part) for part in parts if has_short and part[1][1:] == "0"), "")


def _on_other_scale(amounts: Counter[Amount]) -> str:
    """Return a bare number, if those are far below the amounts with a unit or a multiplier."""
    sizes: dict[bool, list[float]] = {True: [], False: []}
    for one in amounts:
        number = to_float(one.digits, False) or to_float(one.digits, True) or 0
        sizes[one.unit is None and one.multiplier == 1].append(abs(number) * one.multiplier)
    if all(sizes.values()) and median(sizes[False]) > _OTHER_SCALE * median(sizes[True]):
        return next(one.digits for one in amounts if one.unit is None and one.multiplier == 1)
    return ""


def _section_number(cells: Counter[str], heading: str) -> str:
    """Return a cell like 3.10 from among ones like 3.9: nobody who writes decimals writes both."""
    if hints_at(heading, "date") and len(cells) > 2 and all(map(_CLOCK.fullmatch, cells)):
        return next(iter(cells))  # 9.30 is half past nine.
    minors = {text: found[1] for text in cells if (found := _DECIMAL.fullmatch(text))}
    if all(len(minor) > 1 for minor in minors.values()):
        return ""
    if any((minor[0] == "0" != minor) or int(minor) > _LAST_SECTION for minor in minors.values()):
        return ""
    return next((text for text, minor in minors.items() if minor[1:] == "0"), "")


def _with_units(style: ValueType, amounts: Counter[Amount], stated: Heading) -> ValueType:
    """Choose the column's unit, and the one that its bare numbers are in."""
    units = Counter(one.unit for one in amounts.elements() if one.unit)
    bare = amounts.total() - units.total()
    default = stated.unit
    currency = default.currency if default else next((u.currency for u in units if u.currency), "")
    by_standard: dict[str, Counter[Unit]] = {}
    for unit, count in units.items():
        if unit.standard.startswith("/") and currency:
            unit = Unit("money", currency + unit.standard, unit.scale)
        by_standard.setdefault(unit.standard, Counter())[unit] += count
    votes = Counter({standard: some.total() for standard, some in by_standard.items()})
    scale: float | None = default.scale if default else 1.0
    needed = _UNIT_SHARE if any(map(is_known, units)) else CLEAR_SHARE
    if default is None and votes and units.total() >= needed * amounts.total():
        [(commonest, count)] = votes.most_common(1)
        default = by_standard[commonest].most_common(1)[0][0]
        is_clear = units.total() - count <= _RIVAL_SHARE * units.total()
        is_clear = is_clear and len(by_standard[commonest]) == 1
        # Beside 12%, 0.12 may be the same share.
        is_share = commonest == "%" and any(not a.unit and a.digits[:2] == "0." for a in amounts)
        scale = default.scale if is_clear and not is_share else None
    default = default or Unit("number", "", 1)
    votes[default.standard] += bare
    main = max(
        votes, key=lambda one: (votes[one], bool(stated.unit) and one == default.standard, one)
    )
    others = {one for one in +votes if one == default.standard or not is_stray(one, main)} - {main}
    kind = default.kind if main == default.standard else next(iter(by_standard[main])).kind
    return replace(
        style,
        kind=kind,
        unit=main,
        other_units=tuple(sorted(others)),
        bare_unit=None if main == default.standard else default.standard,
        scale=scale,
        multiplier=stated.multiplier,
    )


def _marks(
    cells: Counter[str],
    amounts: Counter[Amount],
    style: ValueType,
    heading: str,
    told: Collection[str],
    others_use_comma: bool | None,
) -> Marks:
    if "decimal-comma" in told or "decimal-point" in told:
        return Marks("decimal-comma" in told)
    bare = style.unit if style.bare_unit is None else style.bare_unit
    currency = currency_of(bare)
    spellings: Counter[str] = Counter()
    for amount, count in amounts.items():
        unit = amount.unit.standard if amount.unit else bare
        is_settled = is_coarse(unit, amount.multiplier * style.multiplier)
        if is_settled and THREE_AFTER_MARK.fullmatch(amount.digits):
            continue
        # The 80 of 80k says nothing of the size of 100,000.
        if amount.multiplier != 1 and amount.digits.isdigit():
            continue
        if currency_of(unit) in ("", currency):
            spellings[amount.digits] += count
    # A price per litre and a figure in millions have three decimals often enough.
    is_fine = "/" in bare[1:] or style.multiplier != 1 or any(a.multiplier != 1 for a in amounts)
    is_money = bool(currency) or hints_at(heading, "money")
    is_in_tonnes = bare in _WITH_THOUSANDTHS and style.scale == style.multiplier == 1
    around = Surroundings(
        "" if is_fine and currency == "€" and "/" not in bare else currency,
        is_money and not is_fine,
        is_east_asian=is_east_asian(heading + next(iter(cells))),
        is_measure=hints_at(heading, "measure"),
        sign_follows=any(text.rstrip(" *")[-1:] == "€" or "€/" in text for text in cells),
        others_use_comma=others_use_comma,
        is_continental=not is_money and hints_at(heading, "continental_measure"),
        may_be_fine=is_in_tonnes and not hints_at(heading, "measure"),
    )
    return judge_marks(spellings, around)
