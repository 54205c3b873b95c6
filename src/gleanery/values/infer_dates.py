"""Judging whether a column holds dates."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Collection
from datetime import datetime

from msgspec.structs import replace

from gleanery.values.cells import EPOCH, SERIAL, dates_in, read_cell
from gleanery.values.date_order import ORDERS, YEARS_AHEAD, WrittenDates, judge_century, judge_order
from gleanery.values.dates import DAYS_AHEAD, Order, read_iso
from gleanery.values.headings import hints_at, meaning
from gleanery.values.infer_amounts import BARE_SHARE, CLEAR_SHARE, PROBE
from gleanery.values.times import clock_alone
from gleanery.values.value_type import Doubt, ValueType, how_many

_COMPANY = 0.05
"""The share of cells that must be plain dates for the numbers among them to be dates too."""
_LONGEST_CLOCK = len("12:30 pm")
_FIRST_SERIAL, _FIRST_EPOCH = 36526, 946_684_800  # Both are the start of 2000.
_SERIAL_SPREAD = 1100
"""Days: a few years, which as amounts would all be within 2.5% of each other."""
_FEWEST_ALIKE = 3
_DAYS_AHEAD = {"date posted": 1, "date of closing": 183}
"""Nothing is posted in the future, whereas a deadline is as likely to be ahead as behind."""

# Spellings that are as likely to be a number (20240105), a season (2011-12) or a score (4/5).
_COMPACT = re.compile(r"\d{8}|\d{14}")
_YEAR_AND_TWO = re.compile(r"(\d{4})[-/.](\d\d?)")
_PAIR = re.compile(r"(\d\d?)[-/](\d\d?)")
_NAME_AND_NUMBER = re.compile(r"[A-Za-z]+\d\d?")  # MARCH1 is a gene.
_NO_TIME = ("0", "-1")


def judge_dates(
    cells: Counter[str], heading: str, told: Collection[str], others_order: Order | None
) -> ValueType | None:
    """Return the type, if the cells are dates. `others_order` is that of its table's others."""
    is_told = not {"date", "past", "future", *ORDERS}.isdisjoint(told)
    now = datetime.now()
    written: WrittenDates = {}
    iso = ranges = 0
    for tried, (text, count) in enumerate(cells.items()):
        if tried == PROBE and not (written or iso or is_told):
            break
        if read_iso(text):
            iso += count
        elif ends := dates_in(text):
            written[text] = ends[0]
            ranges += count * (ends[0] is not ends[1])
    dated = iso + sum(cells[text] for text in written)
    meant = meaning(heading.lower(), "date") if dated else ""
    days_ahead = _DAYS_AHEAD.get(meant)
    today = meant in ("date", "date posted")
    clocks = sum(
        count
        for text, count in cells.items()
        if today and len(text) <= _LONGEST_CLOCK and clock_alone(text)
    )
    style = ValueType(
        "date", ranges=how_many(ranges, dated), days_ahead=days_ahead or DAYS_AHEAD, today=today
    )
    if _counts_seconds(cells, heading, is_told, now):
        style = replace(style, counted="seconds")
        cells = Counter({text: count for text, count in cells.items() if text not in _NO_TIME})
    elif _counts_days(cells, heading, is_told, dated, now):
        style = replace(style, counted="days")
    elif not dated or (dated + clocks < CLEAR_SHARE * cells.total() and not is_told):
        return None
    elif not (iso or is_told) and (verdict := _are_dates(written, heading)) is not True:
        return ValueType(doubt=verdict) if isinstance(verdict, Doubt) else None
    order = judge_order(cells, written, heading, told, others_order, now)
    if isinstance(order, Doubt):
        return ValueType(doubt=order)
    last_year = judge_century(written, heading, told, order, now)
    if isinstance(last_year, Doubt):
        return ValueType(doubt=last_year)
    yearless = (text for text, one in written.items() if (day := one.day(order)) and not day.year)
    style = replace(style, order=order, last_year=last_year, yearless=next(yearless, ""))
    unread = [text for text in cells if read_cell(text, style, now) is None]
    share = 1 - sum(cells[text] for text in unread) / cells.total()
    is_clear = iso or any("" in one.days or not one.days for one in written.values())
    if share + 1e-9 >= (CLEAR_SHARE if is_clear and hints_at(heading, "date") else BARE_SHARE):
        return style
    if is_told and share:
        return style
    return ValueType(doubt=Doubt("values.some_dates", unread[0])) if share > CLEAR_SHARE else None


def _counts_seconds(cells: Counter[str], heading: str, is_told: bool, now: datetime) -> bool:
    """Whether numbers are times since 1970: by their size, and by their heading or their clock."""
    found = []
    for tried, text in enumerate(cells):
        if count := EPOCH.fullmatch(text):
            found.append(count)
        elif tried >= PROBE and not found:
            return False
    filled = cells.total() - sum(cells[text] for text in _NO_TIME)
    if not found or is_told or any(count[0].startswith("/") for count in found):
        return bool(found)
    latest = now.timestamp() + YEARS_AHEAD * 365 * 86400
    recent = [count for count in found if _FIRST_EPOCH <= int(count[1]) <= latest]
    if sum(cells[count[0]] for count in recent) < BARE_SHARE * filled:
        return False
    seconds = {int(count[1]) for count in recent}
    # Amounts are round in tens, and never all at one time of day.
    at_one_hour = len({one % 86400 for one in seconds}) == 1 and any(one % 1000 for one in seconds)
    if at_one_hour and len(seconds) >= _FEWEST_ALIKE:
        return True
    is_round = all(one % 1_000_000 == 0 for one in seconds)
    return not is_round and (hints_at(heading, "date") or hints_at(heading, "instant"))


def _counts_days(
    cells: Counter[str], heading: str, is_told: bool, dated: int, now: datetime
) -> bool:
    """Whether numbers are a spreadsheet's dates. That takes both their size and their company."""
    serials = [text for text in cells if SERIAL.fullmatch(text)]
    if not serials or is_told:
        return bool(serials)
    days = [float(text) for text in serials]
    latest = (now - datetime(1899, 12, 30)).days + YEARS_AHEAD * 365
    if min(days) < _FIRST_SERIAL or max(days) > latest:
        return False
    if dated + sum(cells[text] for text in serials) < BARE_SHARE * cells.total():
        return False
    if dated >= _COMPANY * cells.total():
        return True
    if not hints_at(heading, "calendar") or all(day % 100 == 0 for day in days):
        return False
    if hints_at(heading, "money") or hints_at(heading, "count") or heading.endswith((")", "）")):
        return False  # The date in "Sales by date" or 销量（截至日期） only says when.
    is_close = len(days) >= _FEWEST_ALIKE and max(days) - min(days) <= _SERIAL_SPREAD
    return is_close or meaning(heading.lower()).startswith("date")


def _are_dates(written: WrittenDates, heading: str) -> bool | Doubt:
    """Whether cells are dates, when each of them might as well be something else."""
    is_dated = hints_at(heading, "date") or hints_at(heading, "month")
    pairs = [pair for text in written if (pair := _PAIR.fullmatch(text))]
    months = [month for text in written if (month := _YEAR_AND_TWO.fullmatch(text))]
    if not is_dated and all(map(_NAME_AND_NUMBER.fullmatch, written)):
        return False
    if len(pairs) + len(months) + sum(bool(_COMPACT.fullmatch(t)) for t in written) < len(written):
        return True
    if months and hints_at(heading, "numbered_period"):
        return False  # 2026-02 is the year's second week.
    if months:
        is_seasons = all((int(month[1]) + 1) % 100 == int(month[2]) for month in months)
        is_evident = len(months) > 1 and not any("." in month[0] for month in months)
        return (is_dated or is_evident) and not is_seasons
    if not pairs:
        return is_dated
    is_padded = any(part[0] == "0" != part for pair in pairs for part in pair.groups())
    is_rising = all(int(pair[1]) < int(pair[2]) for pair in pairs)
    is_day = hints_at(heading, "calendar") or meaning(heading.lower()) == "date posted"
    if is_rising and not is_padded and not is_day:
        # Under "lead time", 7-15 is a number of days.
        return is_dated and Doubt("values.range_or_date", pairs[0][0])
    is_evident = is_padded and (not is_rising or len(pairs) > _FEWEST_ALIKE)
    return is_dated or is_evident or hints_at(heading, "future")
