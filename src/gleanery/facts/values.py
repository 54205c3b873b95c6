"""Reading a value of a known type where it starts in a text, and finding where it ends."""

from __future__ import annotations

import re
from collections.abc import Callable
from datetime import datetime
from typing import NamedTuple

from gleanery.facts.domain import Field
from gleanery.facts.text import Text
from gleanery.text.fold import HAN, has_han
from gleanery.text.places import in_full, mention_at
from gleanery.values.cells import is_blank
from gleanery.values.dates import read_date
from gleanery.values.headings import Heading
from gleanery.values.in_text import FIGURE, in_digits, read_figure, spell
from gleanery.values.lexicon import LEXICON, MONTHS, any_word
from gleanery.values.numerals import NUMERALS, read_digit_by_digit, read_numerals

_LONGEST = 200
_LONGEST_ORGANISATION = 100

ORGANISATION_END = (
    "(?:公司|集团|中心|大学|学[院校]|[中小]学|幼儿园|委员会|[协学工]会|政府|海关|银行|[分支]行|合作社"
    "|联合体|办公室|[局院所厅部委办处站厂馆队社店场台室园行司署会校库矿团]|机关|本级|单位|监狱"
    r"|\b(?:ltd|limited|llc|llp|inc|plc|gmbh|corp|co|company|council|authority|agency|university"
    r"|college|hospital|trust|board|department|ministry|service|partners|group)\b\.?)"
)
_UP_TO_ORGANISATION = re.compile(rf".+{ORGANISATION_END}(?:\([^():]{{1,30}}\))?")
_has_ending = re.compile(rf".+?{ORGANISATION_END}").match
_ORGANISATION_RUN = re.compile(
    rf"(?:[^\n,;。: ()]|\([^():\n]{{1,30}}\)|(?<![{HAN})]),? (?![{HAN}]))+"
)
_FIRM_AND_ADDRESS = re.compile(r".+?有限(?:责任)?公司(?=..[省市](?!.*(?:公司|[厂部处局店]$)))")
_PERSON = re.compile(f"[{HAN}]{{2,3}}")
_LOT = r"\w{0,3}(?:包|标段)[^\s:元]{0,4}:"
_NAME_LABEL = re.compile(rf"(?:\(?(?:单位)?(?:名称|全称|name)\)? ?:|{_LOT})\s*")
_REMARK = re.compile(r"\((?:以下|下称|盖|公?章|签|联系|地址|统一)[^()]*\)$|(?<!ltd|inc|.co)\.$")
_POINTER = re.compile(r"\([^()]*\)$|详?见|详情|略$|无$|暂无|不适用|待定|see |tb[acd]$|not ")
_CODE = re.compile(r"(?:[\w./#+—–-]|[(\[〔【][\w-]{1,12}[)\]〕】]|(?<=[a-z-]) (?=\d{2})| (?=-))+")
_UP_TO_DIGIT = re.compile(r".*\d(?:[a-z\d._/#-]*[a-z\d#])?(?:[)\]〕】]|号|-?\([^()]+\))*")
_LINE = re.compile(r"[^\n;。]+")

_BEFORE_AMOUNT = re.compile(
    r"(?:\([^()\d]{2,30}\):|[\s:(]|人民币|[大小]写|总?[价计额]|[约共为是]|合计|不?含税\)?|金额"
    rf"|{_LOT}){{0,9}}"
)
# Notices set a unit apart: "368.18(万元)", or on the next line.
_LOOSE_AMOUNT = re.compile(
    r"(¥|rmb|cny)?\s?(\d+(?:,\d{3})*(?:\.\d+)?)\)?\s?\(?(?:人民币)?([万亿]?)\s?([美欧港日]?元)?"
)
_IN_WORDS = re.compile(rf"([{NUMERALS}]{{2,}})[元圆](?:整|零?([^\W\d])角)?(?:零?([^\W\d])分)?")
_IN_NUMERALS = rf"[{NUMERALS}]{{1,12}}(?:米[一-九二三四五六七八]?|[吨元]|块钱|公斤|千克)"
AMOUNT = re.compile(rf"(?<![\d.])(?:{FIGURE})|(?<![{NUMERALS}\d元块]){_IN_NUMERALS}")
"""Finds the amounts, and also the dates, in a folded text."""
_PER = re.compile(r" ?(?:/|每|一(?=[吨方车趟])|per )(吨|方|立方米?|车|趟|件|公里|千克|公斤|[a-z]+)")
_PER_BEFORE = re.compile(
    r"(?:每|一)(吨|方|公里)(?:运[费价]|价格?)?[: ]?$|每(车|趟|件)[: ]?$|(吨)价:? ?$"
)
_NO_AMOUNT = re.compile(r" ?(?:[%‰折年月日号、]|\.?\d|-\d|[a-z])")
_UNIT_WORDS = {"t": "吨", "m³": "方", "kg": "公斤"}

_DAY = re.compile(
    r"(\d{4})\s?[-/.年]\s?(\d\d?)\s?[-/.月]\s?(\d\d?)(?:\s?[日号]|(?!\d)|(?=\d\d:))"
    r"(?:\s?(?:\(星期.\))?[t\s]?(上午|下午)?\s?(\d\d?)\s?[:点时]\s?(\d\d)?)?"
)
_DAY_IN_WORDS = re.compile(
    rf"([{NUMERALS}o0]{{4}})年([{NUMERALS}]{{1,2}})月([{NUMERALS}]{{1,3}})日"
)
_MONTH = any_word(MONTHS)
_DAY_IN_LETTERS = re.compile(
    rf"(?:[a-z]+day,? )?((?:\d\d?(?:st|nd|rd|th)? {_MONTH}|{_MONTH}\.? \d\d?(?:st|nd|rd|th)?)"
    r",? \d{4}|\d\d?[/.]\d\d?[/.]\d{4})(?:,? (?:at )?(\d\d?:\d\d(?: ?[ap]m)?))?"
)
_BEFORE_DATE = re.compile(r"(?:[\s:(]|北京时间\)?|[为是于在]|on |by )*")


class Value(NamedTuple):
    text: str
    end: int
    unit: str = ""
    """What a price is for, such as 元/吨, if that is stated."""


class Context(NamedTuple):
    """What is known of a value besides its own words."""

    field: Field
    heading: Heading
    """Its label, with any unit that this states."""
    next_label: re.Pattern[str]
    is_sure: bool
    """It plainly follows its label. Otherwise, it has to look the part."""


def read_value(text: Text, start: int, context: Context) -> Value | None:
    return _READERS.get(context.field.type, _words)(text, start, context)


def is_organisation(folded: str) -> bool:
    return _UP_TO_ORGANISATION.fullmatch(folded) is not None and not re.search("[,。:]", folded)


def spell_date(moment: datetime) -> str:
    return f"{moment:%Y-%m-%d %H:%M}".removesuffix(" 00:00")


def per(folded: str, start: int, end: int) -> re.Match[str] | None:
    """Find the words beside an amount that make it a rate: 260/吨, or 每吨260."""
    return _PER.match(folded, end) or _PER_BEFORE.search(folded, max(0, start - 8), start)


def spell_amount(number: float, unit: str, in_letters: bool = False) -> str:
    """Write an amount in its standard unit: 1980000元, $3000, 30吨."""
    digits = spell(round(number, 6))
    if unit in LEXICON.currencies and not has_han(unit):
        return f"{unit}{' ' * unit.isalpha()}{digits}"
    return digits + (unit if in_letters else _UNIT_WORDS.get(unit, unit))


def _end(text: Text, start: int, run: re.Pattern[str], context: Context) -> int:
    """Return where a run of characters ends, or else the next label starts."""
    if not (found := run.match(text.folded, start, start + _LONGEST)):
        return start
    label = context.next_label.search(text.folded, start, found.end() + 20)
    return min(label.start(), found.end()) if label else found.end()


def _stated(text: Text, start: int, end: int) -> Value | None:
    folded = text.folded[start:end].strip()
    if is_blank(folded) or _POINTER.match(folded) or folded.endswith(":"):
        return None
    return Value(text.written[start:end].strip(" ,，"), end)


def _words(text: Text, start: int, context: Context) -> Value | None:
    end = _end(text, start, _LINE, context)
    is_label = ":" in text.folded[start : min(end, start + 12)] and text.folded[start - 1] == "\n"
    return _stated(text, start, end) if context.is_sure and not is_label else None


def _code(text: Text, start: int, context: Context) -> Value | None:
    found = _UP_TO_DIGIT.match(text.folded, start, _end(text, start, _CODE, context))
    return _stated(text, start, found.end()) if found and len(found[0]) > 3 else None


def _organisation(text: Text, start: int, context: Context) -> Value | None:
    folded = text.folded
    start = named.end() if (named := _NAME_LABEL.match(folded, start)) else start
    if not (context.is_sure or _has_ending(folded, start, start + _LONGEST_ORGANISATION)):
        return None
    end = _end(text, start, _ORGANISATION_RUN, context)
    known = _UP_TO_ORGANISATION.match(folded, start, end)
    if firm := _FIRM_AND_ADDRESS.match(folded, start, end):
        end = firm.end()
    elif folded[end : end + 1] == ":":  # It has run into a label that is not listed.
        end = known.end() if known else start
    elif not known and _PERSON.fullmatch(folded, start, end):
        return None
    elif not is_organisation(folded[start:end]):
        # A name may end in any word, but then only its place shows that it is one.
        is_beside = folded[start - 1 : start] != "\n" and not folded[start:end].isdigit()
        if not (context.is_sure and (known or is_beside)):
            return None
    if remark := _REMARK.search(folded, start, end):
        end = remark.start()
    return _stated(text, start, end) if 1 < end - start <= _LONGEST_ORGANISATION else None


def _place(text: Text, start: int, context: Context) -> Value | None:
    start += 2 * text.folded.startswith("中国", start)
    if not (found := mention_at(text.folded, start)):
        is_latin = text.folded[start : start + 1].isascii()
        return _words(text, start, context) if is_latin else None
    written = text.written[start : found.end]
    is_cut_short = found.end - start == 2 and text.folded[found.end : found.end + 1] in "路街大"
    if is_cut_short and found.end < len(text.folded):  # 南京路 is not in 南京.
        return None
    return Value(in_full(written), found.end)


def _date(text: Text, start: int, context: Context) -> Value | None:
    folded = text.folded
    start = before.end() if (before := _BEFORE_DATE.match(folded, start)) else start
    try:
        if found := _DAY.match(folded, start):
            year, month, day, half, hour, minute = found.groups("0")
            hours = int(hour) + 12 * (half == "下午" and int(hour) < 12)
            clock = (23, 59) if hours == 24 else (hours, int(minute))
            moment = datetime(int(year), int(month), int(day), *clock)
            return Value(spell_date(moment), found.end())
        if found := _DAY_IN_WORDS.match(folded, start):
            year = read_digit_by_digit(re.sub("[o0]", "〇", found[1])) or "0"
            moment = datetime(int(year), read_numerals(found[2]) or 0, read_numerals(found[3]) or 0)
            return Value(spell_date(moment), found.end())
    except ValueError:  # There is no such day.
        return None
    found = _DAY_IN_LETTERS.match(folded, start)
    read = found and read_date(" ".join(filter(None, found.groups())), datetime.now())
    return Value(spell_date(read), found.end()) if found and read else None


def _amount(text: Text, start: int, context: Context) -> Value | None:
    folded, kind = text.folded, context.field.type
    start = before.end() if (before := _BEFORE_AMOUNT.match(folded, start)) else start
    if not (found := _figure(folded, start, kind)):
        return None
    number, unit, end, is_bare = found
    heading = context.heading
    if not unit:
        is_told = heading.unit is not None or heading.multiplier != 1 or not is_bare
        if _NO_AMOUNT.match(folded, end) or (not is_told and number < context.field.least):
            return None
        number *= heading.size if is_bare else 1
        in_yuan = kind == "money" and bool(has_han(heading.name))
        unit = heading.unit.standard if heading.unit else "元" * in_yuan
    unit, _, each = unit.partition("/")
    if kind == "money" and not each and (said := per(folded, start, end)):
        each, end = said[said.lastindex or 1], max(end, said.end())
    if number <= 0 or (kind == "weight" and unit not in ("t", "")):
        return None
    each = _UNIT_WORDS.get(each, each) if has_han(unit) else each
    return Value(
        spell_amount(number, unit, (folded + heading.name).isascii()),
        end,
        each and f"{unit}/{each}",
    )


def _figure(folded: str, start: int, kind: str) -> tuple[float, str, int, bool] | None:
    """Return an amount's number, its unit if it states one, its end, and if it is only digits."""
    if kind == "money" and (words := _IN_WORDS.match(folded, start)):
        parts = [
            read_numerals(part) if part and part[0] in NUMERALS else 0 for part in words.groups()
        ]
        yuan, tenths, cents = (part or 0 for part in parts)
        return yuan + tenths / 10 + cents / 100, "元", words.end(), False
    found = AMOUNT.match(folded, start)
    figure = found and read_figure(in_digits(found[0]))
    if found and figure and figure.unit:
        is_wanted = kind in (figure.kind, "number")
        return (float(figure.value), figure.unit, found.end(), False) if is_wanted else None
    if (figure and figure.kind == "date") or not (loose := _LOOSE_AMOUNT.match(folded, start)):
        return None
    sign, digits, times, unit = loose.groups("")
    if not (times or unit or sign):
        is_multiplied = figure and found and found.end() > loose.end(2)
        if found and figure and is_multiplied:
            return float(figure.value), "", found.end(), False
        return float(digits.replace(",", "")), "", loose.end(2), True
    one = read_figure(f"1{times}{unit or '元' * bool(sign)}")
    return one and (float(digits.replace(",", "")) * float(one.value), one.unit, loose.end(), False)


_READERS: dict[str, Callable[[Text, int, Context], Value | None]] = {
    "code": _code,
    "organisation": _organisation,
    "date": _date,
    **dict.fromkeys(("number", "money", "weight"), _amount),
    **dict.fromkeys(("place", "origin", "destination"), _place),
}
