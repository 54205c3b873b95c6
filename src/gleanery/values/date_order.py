"""What a column's dates leave unsaid: which number is the day, and which century is meant."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Collection
from datetime import datetime

from gleanery.values.dates import LAST_YEAR, Order, WrittenDate
from gleanery.values.headings import hints_at, is_east_asian, meaning
from gleanery.values.infer_amounts import BARE_SHARE
from gleanery.values.value_type import Doubt

ORDERS: tuple[Order, ...] = ("dmy", "mdy", "ymd", "my")
_DAY_ORDERS = ORDERS[:3]
_CLEAR_MAJORITY = 0.9
"""Of the cells that show an order, the share that must show the same one."""
_SUPPORT, _SUPPORTERS = 0.05, 3
"""The share of cells, or the distinct ones, that must show an order for the rest to follow it."""
YEARS_AHEAD = 10
"""A year further off than this is as likely to be of the last century, or to be no date."""
_YEARS_NEAR = 3
_LONGEST_OVERDUE = 30
"""The years that an expiry date may lie in the past."""
_MONTH = 31
_WHOLE_MONTH = 0.9
"""The share of 1 to 31 that numbers must span to pass for days rather than years."""
_MORE_VARIED = 3
"""Days take so many times more values than the years or months beside them."""
_SEVERAL_MONTHS = 3
_UNLIKELY = 0.1
"""A chance that days drawn from a whole month would all lie so close together."""

_SLASHED = re.compile(r"\d\d?/\d\d")

WrittenDates = dict[str, WrittenDate]
"""A column's distinct dates, by their text."""


def judge_order(
    cells: Counter[str],
    written: WrittenDates,
    heading: str,
    told: Collection[str],
    others_order: Order | None,
    now: datetime,
) -> Order | Doubt | None:
    """Decide what the numbers in 01/02/03 and Jan-25 stand for."""
    if said := next((order for order in ORDERS if order in told), None):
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
    written: WrittenDates,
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
            is_recent = all(abs(2000 + year - now.year) <= YEARS_AHEAD for year in years)
            if (
                is_recent
                and len(days) >= _MORE_VARIED * max(len(years), 2)
                and max(days) - min(days) > _MONTH / 2
            ):
                orders = [order for order in orders if (order == "ymd") == is_first]
    # No country puts the month first between dots.
    if orders == ["dmy", "mdy"] and all(re.match(r"\D*\d+\.", text) for text in texts):
        return ["dmy"]
    return orders


def _months_or_days(
    cells: Counter[str], written: WrittenDates, heading: str, now: datetime
) -> Order | Doubt | None:
    """Tell January 2025 from the 25th of January, in cells such as Jan-25, Jan 25 and 01/25."""
    both = {text: one for text, one in written.items() if "my" in one.days}
    if sum(cells[text] for text in both) < BARE_SHARE * sum(cells[t] for t in written) or not both:
        return None
    only_years = sum(cells[text] for text, one in both.items() if len(one.days) == 1)
    if only_years >= _SUPPORT * cells.total():
        is_season = any(text[0].isdigit() and "-" in text for text in both)
        return None if is_season else "my"
    years = {int(one.days["my"].year) for one in both.values()}
    months = {one.days["my"].month for one in both.values()}
    # A run of months has many months and few years. A run of days has few months.
    spread = (max(years) - min(years) + 1) / _MONTH
    is_narrow = len(both) * spread ** (len(both) - 1) < _UNLIKELY
    like_months = (is_narrow and len(months) >= _SEVERAL_MONTHS) or max(years) - min(years) < len(
        months
    )
    like_days = len(years) >= _MORE_VARIED * max(len(months), 2) or (
        spread > _WHOLE_MONTH and not is_narrow
    )
    is_named = any(text[0].isalpha() for text in both)
    as_spreadsheet = is_named and all("" not in one.days for one in both.values())
    doubt = Doubt("values.day_or_year", next(iter(both)))
    if hints_at(heading, "month"):
        return "my" if like_months or (as_spreadsheet and not like_days) else doubt
    if like_days or (meaning(heading.lower(), "date") == "date posted" and not as_spreadsheet):
        return None
    if as_spreadsheet or (like_months and len(months) >= _SEVERAL_MONTHS):
        return doubt
    # 03/27 is a day only beside days of the same month or the next, and not if a card expires then.
    reach = YEARS_AHEAD if hints_at(heading, "future") else _YEARS_NEAR
    like_years = all(abs(2000 + year - now.year) <= reach for year in years)
    is_recent = any(months <= {month, month % 12 + 1} for month in months) and not like_years
    return None if is_recent or not all(map(_SLASHED.fullmatch, both)) else doubt


def judge_century(
    written: WrittenDates,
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
        return now.year + 100 - YEARS_AHEAD
    if "past" in told:
        return now.year
    is_past = hints_at(heading, "past") or meaning(heading.lower(), "date") == "date posted"
    if is_past != hints_at(heading, "future"):
        # A release may be announced a little ahead.
        return now.year + 1 if is_past else now.year + 100 - _LONGEST_OVERDUE
    far = [text for text, year in years.items() if now.year + YEARS_AHEAD < year <= LAST_YEAR]
    return Doubt("values.century", far[0]) if far else LAST_YEAR
