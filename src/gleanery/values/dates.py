"""Dates as cells write them: 2025-06-30, 6月30日, 30/06/2025, Jun 30, 3分钟前, yesterday."""

from __future__ import annotations

import re
import unicodedata
from datetime import datetime, timedelta
from functools import lru_cache
from typing import Literal, NamedTuple

from gleanery.strings import collapse_spaces
from gleanery.values.lexicon import (
    LEXICON,
    MONTHS,
    WEEKDAYS,
    any_word,
    lazy,
    month_numbers,
    opening_test,
    whole_words,
)
from gleanery.values.numerals import NUMERALS, read_digit_by_digit, read_numerals
from gleanery.values.times import Clock, seconds_from_now, take_clock

Order = Literal["dmy", "mdy", "ymd", "my"]
"""What the numbers of 01/02/03 stand for. "my" is a month and a year, as in Jan-25."""

DAYS_AHEAD = 90
"""A board shows no year for the recent past and the near future, such as a loading day."""
LAST_YEAR = 2068
"""The latest year that two digits stand for, as in POSIX."""
YEARS = range(1000, 2200)
_LONGEST, _LONGEST_IN_WORDS = 72, 20
_has_digit = re.compile(rf"[\d{NUMERALS}]").search
_NEVER = re.compile(r"://|^/|[$€£¥￥%=?!_，。]").search

# "5月前" and "2025年前" are deadlines.
_AGE = lazy(
    r"(?=[\d半两一二三四五六七八九十今昨前刚aJjYy])"  # It turns most places away at once.
    r"(?:(?:(?<!\d)\d{1,3}|[半两一二三四五六七八九十]) ?"
    r"(?:[个個]?(?:小[时時]|星期)|秒钟?|分[钟鐘]?|[个個]月|[天周週年])前"
    r"|\b(?:\d{1,3}|an?) ?[a-z]{1,7} ago\b|[今昨前]天(?: ?\d\d?:\d\d)?|刚刚|\b[Jj]ust now"
    r"|\b[Yy]esterday)"
)
_MONTHS = MONTHS | month_numbers(LEXICON.cell_months)
_FILLER = lazy(whole_words([any_word(WEEKDAYS), *LEXICON.date_fillers]))
_LIMIT = lazy("|".join(LEXICON.date_limits))
_ISO = re.compile(
    r"\d{4}-\d\d-\d\d(?:[ T]\d\d:\d\d(?::\d\d(?:\.\d+)?(?:Z|[-+]\d\d:\d\d)?)?)?"
).fullmatch
may_open_date = opening_test(
    [*_MONTHS, *WEEKDAYS, NUMERALS, "about 约 个個 中午 年月"],
    [LEXICON.date_fillers, LEXICON.date_limits, LEXICON.eras, LEXICON.zones, LEXICON.days_away],
    [LEXICON.morning, LEXICON.afternoon, LEXICON.evening, LEXICON.noon],
    [LEXICON.now, LEXICON.ago, LEXICON.hence, LEXICON.counts, LEXICON.time_units],
)
_PUNCTUATION = lazy(r"[,()\[\]【】|@·]")
_IN_NUMERALS = lazy(rf"[{NUMERALS}][{NUMERALS}o0]*(?=[年月日号时点分])")
_ERA = lazy(rf"({any_word(LEXICON.eras)}) ?(\d{{1,3}}|元) ?年")
_VIETNAMESE = lazy(r"(\d\d?) tháng (\d\d?) (?:năm )?(\d{4})")
_YEAR_FIRST = lazy(r"(\d{4}) ?[-/.年년] ?(\d\d?) ?[-/.月월] ?(\d\d?) ?[日号號일]?")
_COMPACT = lazy(r"((?:19|20)\d\d)(\d\d)(\d\d)")
_COMPACT_TIME = lazy(r"^((?:19|20)\d{6})[t ]?(\d\d)(\d\d)(\d\d)(?=z?$)")
_CHINESE = lazy(r"(?:(\d\d) ?年 ?)?(\d\d?) ?[月월] ?(\d\d?) ?[日号號일]?")
_WHOLE_MONTH = lazy(
    r"(\d{4})(?: ?[年년] ?(\d\d?) ?[月월]份?|(?:[-/](?=\d\d)|\.)(\d\d?))|(\d\d?)[-/](\d{4})"
)
_NAME = r"(?P<month>[^\W\d_]{3,12})"
_YEAR = r"(?:[ ./-]+'?(?P<year>\d{4}|\d\d))?"
_NAMED_MONTH = [
    lazy(pattern)
    for pattern in (
        rf"{_NAME}(?P<gap>[ ./-]*)(?P<day>\d\d?){_YEAR}",
        rf"(?P<day>\d\d?)[ ./-]*{_NAME}(?:[ ./-]*'?(?P<year>\d{{4}}|\d\d))?",
        rf"(?P<year>\d{{4}})[ ./-]+{_NAME}(?:[ ./-]+(?P<day>\d\d?))?",
        rf"{_NAME}[ ./-]*(?:'|(?=\d{{4}}))(?P<year>\d{{4}}|\d\d)",
    )
]
_UNORDERED = lazy(r"(\d\d?)([-/.]) ?(\d\d?)(?:\2 ?(\d{4}|\d\d))?")


class Day(NamedTuple):
    year: str
    """As written: four digits, two, or none."""
    month: int
    day: int
    """0 for the whole month."""

    @property
    def exists(self) -> bool:
        year = int(self.year) if len(self.year) == 4 else 2000 + int(self.year or 0)
        try:
            return datetime(year, self.month, self.day or 1).year in YEARS
        except ValueError:
            return False


class WrittenDate(NamedTuple):
    """A date taken apart, before its column and the time of reading have had their say."""

    days: dict[str, Day]
    """The day in each order that gives one. Under "" is what it means unless told otherwise."""
    clock: Clock | None = None
    from_now: timedelta | None = None
    days_away: int | None = None

    def day(self, order: Order | None) -> Day | None:
        return self.days.get(order or "") or self.days.get("")


def read_date(text: str, read_at: datetime, order: Order | None = None) -> datetime | None:
    """Return the local time that a cell names. 01/02/2024 is read only when given its order."""
    if moment := read_iso(text):
        return moment
    written = split_date(text)
    return resolve(written, read_at, order) if written else None


def read_iso(text: str) -> datetime | None:
    """Read the commonest spellings of ISO 8601, at a twentieth of the cost of any other."""
    if not _ISO(text):
        return None
    try:
        moment = datetime.fromisoformat(text)
        if moment.tzinfo or moment.microsecond:
            moment = moment.astimezone() if moment.tzinfo else moment
            moment = moment.replace(microsecond=0, tzinfo=None)
    except (ValueError, OverflowError, OSError):
        return None
    return moment if moment.year in YEARS else None


@lru_cache(maxsize=4096)
def split_date(text: str) -> WrittenDate | None:
    if len(text) > (_LONGEST if _has_digit(text) else _LONGEST_IN_WORDS) or _NEVER(text):
        return None
    if not may_open_date(text):
        return None
    text = collapse_spaces(unicodedata.normalize("NFKC", text).lower()).strip("[]【】 ")
    if (seconds := seconds_from_now(text.strip("()"))) is not None:
        return WrittenDate({}, from_now=timedelta(seconds=seconds))
    text = _LIMIT.sub("", text)
    if not text.isascii():
        text = _ERA.sub(_in_common_era, _IN_NUMERALS.sub(_in_digits, _FILLER.sub(_kept, text)))
    try:
        text, clock = take_clock(_COMPACT_TIME.sub(r"\1 \2:\3:\4", text))
    except ValueError:
        return None
    text = collapse_spaces(_PUNCTUATION.sub(" ", _FILLER.sub("", text))).strip(" .-")
    if text in LEXICON.days_away:
        return WrittenDate({}, clock, days_away=LEXICON.days_away[text])
    days = {order: day for order, day in _days(text).items() if day.exists}
    return WrittenDate(days, clock) if days else None


def _kept(filler: re.Match[str]) -> str:
    """Drop 周三 before numerals are read, and keep words such as Uhr, which mark a time."""
    return " " if filler[0][-1] in NUMERALS else filler[0]


def resolve(
    written: WrittenDate,
    read_at: datetime,
    order: Order | None = None,
    days_ahead: int = DAYS_AHEAD,
    last_year: int = LAST_YEAR,
) -> datetime | None:
    """Return a date's local time, with the year or century that its reader was meant to know."""
    try:
        if written.from_now is not None:
            return (read_at + written.from_now).replace(microsecond=0)
        if written.days_away is not None:
            start = datetime(read_at.year, read_at.month, read_at.day) + timedelta(
                written.days_away
            )
        elif (day := written.day(order)) is None:
            return None
        else:
            latest = read_at + timedelta(days_ahead)
            year = int(day.year or latest.year - (day[1:] > (latest.month, latest.day)))
            year = last_year - (last_year - year) % 100 if len(day.year) == 2 else year
            start = datetime(year, day.month, day.day or 1)
        return written.clock.on(start) if written.clock else start
    except (ValueError, OverflowError, OSError):
        return None  # The 29th of February, or a year that the system's clock cannot hold.


def is_relative(text: str) -> bool:
    """Whether a cell ("3分钟前", "yesterday") names another time whenever it is read."""
    written = split_date(text)
    return written is not None and not written.days


def without_ages(text: str) -> str:
    """Return a text with one mark in place of each "3分钟前" or "2 hours ago" in it."""
    # Every stored row passes through here, and few need the search.
    may_hold = "前" in text or "今天" in text or "昨天" in text or "刚刚" in text
    may_hold = may_hold or " ago" in text or "ust now" in text or "esterday" in text
    if may_hold and "\n" in text:  # In an article, few of the lines do.
        return "\n".join(map(without_ages, text.split("\n")))
    return _AGE.sub("\0", text) if may_hold else text


def _days(text: str) -> dict[str, Day]:
    if match := _YEAR_FIRST.fullmatch(text) or _COMPACT.fullmatch(text) or _CHINESE.fullmatch(text):
        return {"": Day(match[1] or "", int(match[2]), int(match[3]) or -1)}
    if match := _UNORDERED.fullmatch(text):
        return _in_each_order(*match.groups(""))
    if match := _WHOLE_MONTH.fullmatch(text):
        return {"": Day(match[1] or match[5], int(match[2] or match[3] or match[4]), 0)}
    if match := _VIETNAMESE.fullmatch(text):
        return {"": Day(match[3], int(match[2]), int(match[1]) or -1)}
    for pattern in _NAMED_MONTH:
        if (match := pattern.fullmatch(text)) and match["month"] in _MONTHS:
            parts = match.groupdict("")
            number, month = parts.get("day", ""), _MONTHS[parts["month"]]
            day = Day(parts["year"], month, (int(number) or -1) if number else 0)
            if parts["year"] or len(number) < 2 or not ("gap" in parts or "-" in text):
                return {"": day}
            # A spreadsheet writes January 2025 as Jan-25, or in China as 25-Jan.
            return {"" if " " in parts.get("gap", " ") else "mdy": day, "my": Day(number, month, 0)}
    return {}


def _in_each_order(first: str, separator: str, second: str, third: str) -> dict[str, Day]:
    if separator == "." and len(third) < 4 and len(first + second + third) < 6:
        return {}  # A decimal or a version number.
    days = {
        "dmy": Day(third, int(second), int(first) or -1),
        "mdy": Day(third, int(first), int(second) or -1),
    }
    if len(first) == len(third) == 2:
        days["ymd"] = Day(first, int(second), int(third) or -1)
    elif len(second) == 2 and not third:
        days["my"] = Day(second, int(first), 0)
    return days


def _in_digits(numerals: re.Match[str]) -> str:
    written = re.sub("[o0]", "〇", numerals[0])
    is_year = numerals.string[numerals.end()] == "年" and len(written) == 4
    return str((read_digit_by_digit(written) if is_year else read_numerals(written)) or numerals[0])


def _in_common_era(year: re.Match[str]) -> str:
    return f"{LEXICON.eras[year[1]] + (1 if year[2] == '元' else int(year[2]))}年"
