"""Reading a value of a known type where it starts in a text, and finding where it ends."""

from __future__ import annotations

import re
from collections.abc import Callable
from datetime import datetime
from functools import lru_cache
from typing import NamedTuple

from gleanery.facts.domain import Field
from gleanery.facts.text import Text
from gleanery.text.fold import HAN, has_han
from gleanery.text.places import in_full, mention_at
from gleanery.values.cells import is_blank
from gleanery.values.dates import Order, read_date
from gleanery.values.headings import Heading
from gleanery.values.in_text import FIGURE, Figure, in_digits, read_figure, spell
from gleanery.values.lexicon import LEXICON, MONTHS, any_word
from gleanery.values.numerals import NUMERALS, read_digit_by_digit, read_numerals

_LONGEST = 200
_LONGEST_ORGANISATION = 100

ORGANISATION_END = (
    "(?:公司|集团|中心|大学|学[院校]|[中小]学|幼儿园|委员会|[协学工]会|政府|海关|银行|[分支]行|合作社"
    "|联合体|办公室|[局院所厅部委办处站厂馆队社店场台室园行司署会校库矿团]|机关|本级|单位|监狱"
    r"|\b(?:ltd|limited|llc|llp|inc|plc|gmbh|corp|co|company|council|authority|agency|university"
    r"|college|hospital|trust|board|department|ministry|service|partners|group"
    r"|corporation|incorporated|pty|bv|ag|sa|commission|municipality|institute|district|school|office)\b\.?)"
)
_BODY_OF = (
    "(?:city|county|town|borough|state|municipality|department|dept|ministry|university|office)"
    " of [a-z &'-]+"
)
_UP_TO_ORGANISATION = re.compile(rf"(?:.+{ORGANISATION_END}|{_BODY_OF})(?:\([^():]{{1,30}}\))?")
_has_ending = re.compile(rf".+?{ORGANISATION_END}|{_BODY_OF}").match
_NEXT_IN_LIST = re.compile(r" ?[;,] ?")
_ORGANISATION_RUN = re.compile(
    rf"(?:[^\n,;。: ()]|\([^():\n]{{1,30}}\)|(?<![{HAN})]),? (?![{HAN}]))+"
)
_FIRM_AND_ADDRESS = re.compile(r".+?有限(?:责任)?公司(?=..[省市](?!.*(?:公司|[厂部处局店]$)))")
_has_stop = re.compile("[。:]|,(?! (?:inc|llc|ltd))").search
_is_clause = re.compile("[为是由受的在于]|委托|代理|地址|位于").search
_PERSON = re.compile(f"[{HAN}]{{2,3}}")
_LOT = r"\w{0,3}(?:包|标段)[^\s:元]{0,4}:"
_NAME_LABEL = re.compile(rf"(?:\(?(?:单位)?(?:名称|全称|name)\)? ?:|{_LOT})\s*")
_REMARK = re.compile(r"\((?:以下|下称|盖|公?章|签|联系|地址|统一)[^()]*\)$|(?<!ltd|inc|.co)\.$")
_POINTER = re.compile(
    r"[我本贵该](?:公?司|单位|中心|[院校行局厂所])$"
    r"|\([^()]*\)$|详?见|详情|略$|无$|暂无|不适用|待定|see |tb[acd]$|not "
)
_CODE = re.compile(r"(?:[\w./#+—–-]|[(\[〔【][\w-]{1,12}[)\]〕】]|(?<=[a-z-]) (?=\d{2})| (?=-))+")
_UP_TO_DIGIT = re.compile(r".*\d(?:[a-z\d._/#-]*[a-z\d#])?(?:[)\]〕】]|号|-?\([^()]+\))*")
_LINE = re.compile(r"[^\n;。]+")

_BEFORE_AMOUNT = re.compile(
    r"(?:\([^()\d]{2,30}\):|[\s:(]|人民币|[大小]写|总?[价计额]|[约共为是]|合计|不?含税\)?|金额"
    r"|(?:is|was|of|about|approximately|approx\.|up to|not to exceed) "
    r"|(?:value )?(?:ex|in)cl(?:uding|\.)? vat"
    rf"|{_LOT}){{0,9}}"
)
_TOTAL = re.compile(r"[^\n。]{0,200}?(?:[合共总]计|总预算)")
# Groups of digits as Europe and India write them: 1 200 000,00 EUR, 45,60,000.
_GROUPED = re.compile(
    r"(?P<before>[^\w\s]|[a-z]{2,3}\.? ?)?"
    r"(?P<whole>\d{1,3}(?:(?: \d{3})+|(?:\.\d{3}){2,}|\.\d{3}(?=,\d\d\b)|(?:,\d\d)+,\d{3}))"
    r"(?:[.,](?P<cents>\d\d?))?(?!\d)(?P<after> ?(?:[a-z]{3}\b|[€元]))?"
)
_UP_TO = re.compile(r" ?(?:to|[-–~至]) ?(?=\D{0,4}\d)")
# Notices set a unit apart: "368.18(万元)", or on the next line.
_LOOSE_AMOUNT = re.compile(
    r"(¥|rmb|cny)?\s?(\d+(?:,\d{3})*(?:\.\d+)?)\)?\s?\(?(?:人民币)?([万亿]?)\s?([美欧港日]?元)?"
)
_IN_WORDS = re.compile(rf"([{NUMERALS}]{{2,}})[元圆](?:整|零?([^\W\d])角)?(?:零?([^\W\d])分)?")
_IN_NUMERALS = rf"[{NUMERALS}]{{1,12}}(?:米[一-九二三四五六七八]?|[吨元]|块钱|公斤|千克)"
# 6千5 is 6,500.
_SPOKEN = re.compile(
    r"(\d\d?|[一二两三四五六七八九])([万千])([1-9一二三四五六七八九])(?:(?<=万.)千)?"
    r"(?![\d.十百千吨米方月号日点件台辆个t]|公斤)([元块])?"
)
AMOUNT = re.compile(
    rf"(?<![\d.{NUMERALS}]){_SPOKEN.pattern}|(?<![\d.])(?:{FIGURE})|(?<![{NUMERALS}\d元块]){_IN_NUMERALS}"
)
"""Finds the amounts, and also the dates, in a folded text."""
_PER = re.compile(r" ?(?:/|每|一(?=[吨方车趟])|per )(吨|方|立方米?|车|趟|件|公里|千克|公斤|[a-z]+)")
_PER_BEFORE = re.compile(
    r"(?:每|一)(吨|方|公里)(?:运[费价]|价格?)?[: ]?$|每(车|趟|件)[: ]?$|(吨)价:? ?$"
)
_NO_AMOUNT = re.compile(r" ?(?:[%‰折年月日号、]|\.?\d|-\d|[a-z])")
_UNIT_WORDS = {"t": "吨", "m³": "方", "kg": "公斤"}

_DAY = re.compile(
    r"(?:(\d{4}|1[01]\d(?=[/年]))\s?[-/.年]\s?|(?=\d\d?月))(\d\d?)\s?[-/.月]\s?(\d\d?)(?:\s?[日号]|(?!\d)|(?=\d\d:))"
    r"(?:\s?(?:\(星期.\))?[t\s]?(上午|下午)?\s?(\d\d?)\s?[:点时]\s?(\d\d)?)?"
)
_DAY_IN_WORDS = re.compile(
    rf"([{NUMERALS}o0]{{4}})年([{NUMERALS}]{{1,2}})月([{NUMERALS}]{{1,3}})日"
)
_MONTH = any_word(MONTHS)
_CLOCK = r"\d\d?(?::\d\d){1,2}(?: ?[ap]\.?m\b\.?)?|\d\d? ?[ap]\.?m\b\.?|12(?= noon)"
_IN_DIGITS = re.compile(r"(?<![\d/.-])(\d\d?)[/.-](\d\d?)[/.-]\d{4}")
_TAIWAN_EPOCH = 1911
_DAY_IN_LETTERS = re.compile(
    rf"(?:(?P<first>{_CLOCK})(?: noon| hours| hrs| [a-z]{{1,3}}t| local time)?,? (?:on )?)?"
    r"(?:(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*,? )?"
    rf"(?P<day>(?:\d\d?(?:st|nd|rd|th)?[ -]{_MONTH}|{_MONTH}\.? \d\d?(?:st|nd|rd|th)?)"
    rf",?[ -]\d{{4}}|{_IN_DIGITS.pattern})(?:,? (?:at |- )?(?P<last>{_CLOCK}))?"
)
_BEFORE_DATE = re.compile(r"(?:[\s:(]|北京时间\)?|[为是于在]|(?:on|by|is|at|noon|midday) |date:)*")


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
    return _UP_TO_ORGANISATION.fullmatch(folded) is not None and not _has_stop(folded)


def listed(names: list[str]) -> str:
    return ("、" if has_han(names[0]) else "; ").join(names)


def read_amount(folded: str) -> Figure | None:
    """Read what `AMOUNT` has found."""
    if spoken := _SPOKEN.fullmatch(folded):
        whole, tenths = (int(d) if d.isdigit() else read_numerals(d) for d in spoken.group(1, 3))
        folded = f"{whole}.{tenths}{spoken[2]}{spoken[4] or ''}"
    return read_figure(in_digits(folded))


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


def _organisations(text: Text, start: int, context: Context) -> Value | None:
    value = _organisation(text, start, context)
    while value and context.field.several and (gap := _NEXT_IN_LIST.match(text.folded, value.end)):
        more = _organisation(text, gap.end(), context._replace(is_sure=False))
        if not more or _is_clause(text.folded, gap.end(), more.end):
            break
        value = Value(listed([value.text, more.text]), more.end)
    return value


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
        is_beside |= text.written[start - 1 : start] == "\t" and folded[start:end].isascii()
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
            moment = datetime(_year(folded, int(year), int(month)), int(month), int(day), *clock)
            return Value(spell_date(moment), found.end())
        if found := _DAY_IN_WORDS.match(folded, start):
            year = read_digit_by_digit(re.sub("[o0]", "〇", found[1])) or "0"
            moment = datetime(int(year), read_numerals(found[2]) or 0, read_numerals(found[3]) or 0)
            return Value(spell_date(moment), found.end())
    except ValueError:  # There is no such day.
        return None
    if not (found := _DAY_IN_LETTERS.match(folded, start)):
        return None
    time = re.sub("^12$", "12:00", (found["first"] or found["last"] or "").replace(".", ""))
    read = read_date(f"{found['day']} {time}".strip(), datetime.now(), _order(folded))
    return Value(spell_date(read), found.end()) if read else None


def _year(folded: str, year: int, month: int) -> int:
    """Return a date's year. One that gives none is within months of its text's first full date."""
    if year:
        return year + _TAIWAN_EPOCH * (year < 1000)
    full = _first_full_date(folded)
    return int(full[1]) + round((int(full[2]) - month) / 12) if full else 0


@lru_cache(maxsize=8)
def _first_full_date(folded: str) -> re.Match[str] | None:
    return next((one for one in _DAY.finditer(folded) if len(one[1] or "") == 4), None)


@lru_cache(maxsize=8)
def _order(folded: str) -> Order | None:
    """Return the order of day and month, if some of a text's dates can be read only one way."""
    pairs = [(int(first), int(second)) for first, second in _IN_DIGITS.findall(folded)]
    day_first, month_first = (any(pair[at] > 12 for pair in pairs) for at in (0, 1))
    return None if day_first == month_first else "dmy" if day_first else "mdy"


def _amount(text: Text, start: int, context: Context) -> Value | None:
    folded, kind = text.folded, context.field.type
    start = before.end() if (before := _BEFORE_AMOUNT.match(folded, start)) else start
    is_of_a_lot = context.field.several and before and re.search(_LOT, before[0])
    total = _TOTAL.match(folded, start) if is_of_a_lot else None
    if total and (whole := _amount(text, total.end(), context)):
        return whole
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
    spelt = spell_amount(number, unit, not has_han(folded + heading.name))
    up_to = _UP_TO.match(folded, end)
    high = up_to and _figure(folded, up_to.end(), kind)
    if high and high[1] == unit and high[0] > number:
        spelt, end = f"{spelt}-{spell_amount(high[0], unit)}", high[2]
    return Value(spelt, end, each and f"{unit}/{each}")


def _figure(folded: str, start: int, kind: str) -> tuple[float, str, int, bool] | None:
    """Return an amount's number, its unit if it states one, its end, and if it is only digits."""
    if kind == "money" and (words := _IN_WORDS.match(folded, start)):
        parts = [
            read_numerals(part) if part and part[0] in NUMERALS else 0 for part in words.groups()
        ]
        yuan, tenths, cents = (part or 0 for part in parts)
        return yuan + tenths / 10 + cents / 100, "元", words.end(), False
    if kind == "money" and (grouped := _GROUPED.match(folded, start)):
        digits = f"{re.sub('[ .,]', '', grouped['whole'])}.{grouped['cents'] or 0}"
        named = read_figure(f"{grouped['before'] or ''}{digits}{grouped['after'] or ''}")
        if named and named.kind == kind:
            return float(named.value), named.unit, grouped.end(), False
        if "," in grouped["whole"]:
            return float(digits), "", grouped.end("whole"), True
    found = AMOUNT.match(folded, start)
    figure = found and read_amount(found[0])
    if found and figure and figure.unit:
        is_wanted = kind in (figure.kind, "number")
        return (float(figure.value), figure.unit, found.end(), False) if is_wanted else None
    if found and figure and _SPOKEN.fullmatch(found[0]):
        return float(figure.value), "", found.end(), False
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
    "organisation": _organisations,
    "date": _date,
    **dict.fromkeys(("number", "money", "weight"), _amount),
    **dict.fromkeys(("place", "origin", "destination"), _place),
}
