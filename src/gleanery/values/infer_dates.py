"""Judging whether a column holds dates, and what its cells leave unsaid."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Collection
from datetime import datetime

from msgspec.structs import replace

from gleanery.values.cells import EPOCH, SERIAL, dates_in, read_cell
from gleanery.values.dates import DAYS_AHEAD, LAST_YEAR, Order, WrittenDate, read_iso
from gleanery.values.headings import hints_at, is_east_asian, meaning
from gleanery.values.infer_amounts import BARE_SHARE, CLEAR_SHARE, PROBE
from gleanery.values.times import clock_alone
from gleanery.values.value_type import Doubt, ValueType, how_many

_ORDERS: tuple[Order, ...] = ("dmy", "mdy", "ymd", "my")
_DAY_ORDERS = _ORDERS[:3]
_CLEAR_MAJORITY = 0.9
"""Of the cells that show an order, the share that must show the same one."""
_SUPPORT, _SUPPORTERS = 0.05, 3
"""The share of cells, or the distinct ones, that must show an order for the rest to follow it."""
_YEARS_AHEAD = 10
"""A year further off than this is as likely to be of the last century, or to be no date."""
_FIRST_SERIAL, _FIRST_EPOCH = 36526, 946_684_800  # Both are the start of 2000.
_SERIAL_SPREAD = 1100
"""Days: a few years, which as amounts would all be within 2.5% of each other."""
_FEWEST_ALIKE = 3
_YEARS_NEAR = 3
_WHOLE_MONTH = 0.9
"""The share of 1 to 31 that numbers must span to pass for days rather than years."""
_UNLIKELY = 0.1
"""A chance that days drawn from a whole month would all lie so close together."""
_DAYS_AHEAD = {"date posted": 1, "date of closing": 183}
"""Nothing is posted in the future, whereas a deadline is as likely to be ahead as behind."""

# Spellings that are as likely to be a number (20240105), a season (2011-12) or a score (4/5).
_COMPACT = re.compile(r"\d{8}|\d{14}")
_YEAR_AND_TWO = re.compile(r"(\d{4})[-/.](\d\d?)")
_PAIR = re.compile(r"(\d\d?)[-/](\d\d?)")
_SLASHED = re.compile(r"\d\d?/\d\d")
_NO_TIME = ("0", "-1")

_Written = dict[str, WrittenDate]


def judge_dates(
    cells: Counter[str], heading: str, told: Collection[str], others_order: Order | None
) -> ValueType | None:
    """Return the type, if the cells are dates. `others_order` is that of its table's others."""
    is_told = not {"date", "past", "future", *_ORDERS}.isdisjoint(told)
    now = datetime.now()
    written: _Written = {}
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
        count for text, count in cells.items() if today and len(text) < 9 and clock_alone(text)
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
    elif not (iso or is_told) and (verdict := _barely_dates(written, heading)) != "dates":
        return ValueType(doubt=verdict) if isinstance(verdict, Doubt) else None
    order = _order(cells, written, heading, told, others_order, now)
    if isinstance(order, Doubt):
        return ValueType(doubt=order)
    last_year = _last_year(written, heading, told, order, now)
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
    latest = now.timestamp() + _YEARS_AHEAD * 365 * 86400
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
    latest = (now - datetime(1899, 12, 30)).days + _YEARS_AHEAD * 365
    if min(days) < _FIRST_SERIAL or max(days) > latest:
        return False
    if dated + sum(cells[text] for text in serials) < BARE_SHARE * cells.total():
        return False
    if dated >= _SUPPORT * cells.total():
        return True
    if not hints_at(heading, "calendar") or all(day % 100 == 0 for day in days):
        return False
    is_close = len(days) >= _FEWEST_ALIKE and max(days) - min(days) <= _SERIAL_SPREAD
    return is_close or meaning(heading.lower()).startswith("date")


def _barely_dates(written: _Written, heading: str) -> Doubt | str:
    """Return "dates", unless every cell could as well be something else, and nothing says no."""
    is_dated = hints_at(heading, "date") or hints_at(heading, "month")
    pairs = [pair for text in written if (pair := _PAIR.fullmatch(text))]
    months = [month for text in written if (month := _YEAR_AND_TWO.fullmatch(text))]
    if len(pairs) + len(months) + sum(bool(_COMPACT.fullmatch(t)) for t in written) < len(written):
        return "dates"
    if months:
        is_seasons = all((int(month[1]) + 1) % 100 == int(month[2]) for month in months)
        is_evident = len(months) > 1 and not any("." in month[0] for month in months)
        return "dates" if (is_dated or is_evident) and not is_seasons else ""
    if not pairs:
        return "dates" if is_dated else ""
    is_padded = any(part[0] == "0" != part for pair in pairs for part in pair.groups())
    is_rising = all(int(pair[1]) < int(pair[2]) for pair in pairs)
    if is_rising and not is_padded and not hints_at(heading, "calendar"):
        # Under "lead time", 7-15 is a number of days.
        is_posted = meaning(heading.lower()) == "date posted"
        return (
            "dates" if is_posted else Doubt("values.range_or_date", pairs[0][0]) if is_dated else ""
        )
    is_dated = is_dated or hints_at(heading, "future")
    return "dates" if is_dated or (is_padded and len(pairs) > _FEWEST_ALIKE * is_rising) else ""


def _order(
    cells: Counter[str],
    written: _Written,
    heading: str,
    told: Collection[str],
    others_order: Order | None,
    now: datetime,
) -> Order | Doubt | None:
    """Decide what the numbers in 01/02/03 and Jan-25 stand for."""
    if said := next((order for order in _ORDERS if order in told), None):
        return said
    if verdict := _months_or_days(cells, written, heading, now):
        return verdict
    unordered = {text: one.days for text, one in written.items() if one.days and "" not in one.days}
    total = sum(cells[text] for text in unordered)
    fits = {o: sum(cells[t] for t, days in unordered.items() if o in days) for o in _DAY_ORDERS}
    best = max(fits.values())
    if not best:
        return None
    fitting = [order for order in _DAY_ORDERS if fits[order] == best]
    for rival in (order for order in _DAY_ORDERS if 0 < fits[order] < best):
        ours = [t for t, days in unordered.items() if fitting[0] in days and rival not in days]
        theirs = sum(cells[t] for t, days in unordered.items() if rival in days) - (
            best - sum(cells[text] for text in ours)
        )
        count = sum(cells[text] for text in ours)
        is_supported = len(ours) >= _SUPPORTERS or count >= _SUPPORT * total
        if not is_supported or count < _CLEAR_MAJORITY * (count + theirs):
            fitting.append(rival)
    if len(fitting) > 1 and best == total and is_east_asian(heading):
        # There, the month always comes before the day.
        is_yearless = not any(
            day.year for days in unordered.values() for o, day in days.items() if o != "my"
        )
        fitting = ["mdy"] if is_yearless else fitting
    if len(fitting) > 1 and best == total:
        fitting = _likelier(fitting, written, unordered, others_order, now)
    if len(fitting) == 1:
        return fitting[0]
    if total <= (1 - BARE_SHARE) * cells.total():
        return None
    return Doubt("values.day_or_month", next(iter(unordered)))


def _likelier(
    orders: list[Order],
    written: _Written,
    texts: Collection[str],
    others_order: Order | None,
    now: datetime,
) -> list[Order]:
    """Choose among orders that all fit, where custom or the table's other dates leave no doubt."""
    if others_order in orders:
        return [others_order]
    if all(len({written[t].days[o] for o in orders if o in written[t].days}) == 1 for t in texts):
        return orders[:1]
    if "ymd" in orders:
        # Days vary more than years, and the years are recent.
        first, last = (
            {int(written[t].days[order].year or 0) for t in texts if order in written[t].days}
            for order in ("ymd", next(order for order in orders if order != "ymd"))
        )
        for years, days, is_first in ((first, last, True), (last, first, False)):
            is_recent = all(abs(2000 + year - now.year) <= _YEARS_AHEAD for year in years)
            if is_recent and len(days) >= 3 * max(len(years), 2) and max(days) - min(days) > 15:
                orders = [order for order in orders if (order == "ymd") == is_first]
    # No country puts the month first between dots.
    if orders == ["dmy", "mdy"] and all(re.match(r"\D*\d+\.", text) for text in texts):
        return ["dmy"]
    return orders


def _months_or_days(
    cells: Counter[str], written: _Written, heading: str, now: datetime
) -> Order | Doubt | None:
    """Tell January 2025 from the 25th of January, in cells such as Jan-25, Jan 25 and 01/25."""
    both = {text: one for text, one in written.items() if "my" in one.days}
    if sum(cells[text] for text in both) < BARE_SHARE * sum(cells[t] for t in written) or not both:
        return None
    only_years = sum(cells[text] for text, one in both.items() if len(one.days) == 1)
    if only_years >= _SUPPORT * cells.total():
        is_season = any(_PAIR.fullmatch(text) and "-" in text for text in both)
        return None if is_season else "my"
    years = {int(one.days["my"].year) for one in both.values()}
    months = {one.days["my"].month for one in both.values()}
    # A run of months has many months and few years. A run of days has few months.
    spread = (max(years) - min(years) + 1) / 31
    is_narrow = len(both) * spread ** (len(both) - 1) < _UNLIKELY
    like_months = (is_narrow and len(months) >= _FEWEST_ALIKE) or max(years) - min(years) < len(
        months
    )
    like_days = len(years) >= 3 * max(len(months), 2) or (spread > _WHOLE_MONTH and not is_narrow)
    is_named = any(text[0].isalpha() for text in both)
    as_spreadsheet = is_named and all("" not in one.days for one in both.values())
    doubt = Doubt("values.day_or_year", next(iter(both)))
    if hints_at(heading, "month"):
        return "my" if like_months or (as_spreadsheet and not like_days) else doubt
    if like_days or (meaning(heading.lower(), "date") == "date posted" and not as_spreadsheet):
        return None
    if as_spreadsheet or (like_months and len(months) >= _FEWEST_ALIKE):
        return doubt
    # 03/27 is a day only beside days of the same month or the next, and not if a card expires then.
    reach = _YEARS_AHEAD if hints_at(heading, "future") else _YEARS_NEAR
    like_years = all(abs(2000 + year - now.year) <= reach for year in years)
    is_recent = any(months <= {month, month % 12 + 1} for month in months) and not like_years
    return None if is_recent or not all(map(_SLASHED.fullmatch, both)) else doubt


def _last_year(
    written: _Written,
    heading: str,
    told: Collection[str],
    order: Order | None,
    now: datetime,
) -> int | Doubt:
    """Decide the century of two-digit years. Those far ahead of today need a reason."""
    days = {text: day for text, one in written.items() if (day := one.day(order))}
    years = {text: 2000 + int(day.year) for text, day in days.items() if len(day.year) == 2}
    if not years:
        return LAST_YEAR
    if "future" in told:
        return now.year + 100 - _YEARS_AHEAD
    if "past" in told:
        return now.year
    is_past = hints_at(heading, "past") or meaning(heading.lower(), "date") == "date posted"
    if is_past != hints_at(heading, "future"):
        # A release may be announced a little ahead.
        return now.year + 1 if is_past else now.year + 100 - 3 * _YEARS_AHEAD
    far = [text for text, year in years.items() if now.year + _YEARS_AHEAD < year <= LAST_YEAR]
    return Doubt("values.century", far[0]) if far else LAST_YEAR
