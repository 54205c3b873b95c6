"""Dates as cells write them: 2025-06-30, 6月30日, 30/06/2025, Jun 30, 3分钟前, yesterday."""

from __future__ import annotations

import re
import unicodedata
from datetime import datetime, timedelta, timezone
from typing import Literal

from gleanery.strings import collapse_spaces
from gleanery.values.lexicon import LEXICON, MONTHS, WEEKDAYS, any_word

Order = Literal["dmy", "mdy", "ymd"]
ORDERS: tuple[Order, ...] = ("dmy", "mdy", "ymd")

_LENGTHS = {"second": 1, "minute": 60, "hour": 3600, "day": 86400, "week": 604800}
_LENGTHS |= {"month": 2629800, "year": 31557600}
_SECONDS = {word: _LENGTHS[unit] for unit, words in LEXICON.time_units.items() for word in words}
_DAYS_AWAY, _COUNTS, _NOW = LEXICON.days_away, LEXICON.counts, LEXICON.now
_PART = re.compile(
    rf"(\d{{1,6}}(?:\.\d+)?|{any_word(_COUNTS)}) ?[个個]? ?({any_word(_SECONDS)})"
    r"(?:(?<=[a-z]{2})s)? ?"
)
_AGO = re.compile(rf"(?:about |约)?(?P<length>(?:{_PART.pattern})+)(?:[之以]?前|ago)")
# "5月前" and "2025年前" are deadlines.
_AGE = re.compile(
    r"(?:(?<!\d)\d{1,3}|[半两一二三四五六七八九十]) ?"
    r"(?:[个個]?(?:小[时時]|星期)|秒钟?|分[钟鐘]?|[个個]月|[天周週年])前"
    r"|\b(?:\d{1,3}|an?) ?[a-z]{1,7} ago\b|[今昨前]天(?: ?\d\d?:\d\d)?|刚刚|\b[Jj]ust now"
    r"|\b[Yy]esterday"
)
_WEEKDAY = re.compile(rf" ?\(?(?<![a-z]){any_word(WEEKDAYS)}(?![a-z])[.,)]*")
_CLOCK = re.compile(
    r"(?:,? at |[ ,t]*)(?P<half>上午|下午|晚上)? ?(?<!\d)(?P<hour>\d\d?)[:时点](?P<minute>\d\d)分?"
    r"(?::?(?P<second>\d\d)秒?(?:\.\d+)?)? ?(?P<meridiem>[ap])?(?:\.?m\.?)? ?"
    r"(?P<zone>z|utc|gmt)?(?P<offset>[-+]\d\d:?\d\d)?$"
)
_YEAR_FIRST = re.compile(r"(\d{4}) ?[-/.年] ?(\d\d?) ?[-/.月] ?(\d\d?) ?[日号號]?")
_COMPACT = re.compile(r"((?:19|20)\d\d)(\d\d)(\d\d)")
_CHINESE = re.compile(r"(?:(\d\d)年)?(\d\d?) ?月 ?(\d\d?) ?[日号號]?")
_WHOLE_MONTH = re.compile(r"(\d{4})(?:年(\d\d?)月|[-/](\d\d))")
_YEAR_PART = r"(?:[ ,./-]+(?P<year>\d{4}|\d\d))?"
_NAMED_MONTH = (
    re.compile(rf"(?P<month>[^\W\d_]{{3,12}})[ .-]+(?P<day>\d\d?)(?:st|nd|rd|th)?{_YEAR_PART}"),
    re.compile(rf"(?P<day>\d\d?)(?:st|nd|rd|th)?[ ./-]*(?P<month>[^\W\d_]{{3,12}})\.?{_YEAR_PART}"),
)
_UNORDERED = re.compile(r"(\d\d?)([-/.])(\d\d?)(?:\2(\d{4}|\d\d))?")
# A board shows no year for the recent past and the near future, such as a loading day.
_YEARLESS_AHEAD = timedelta(days=90)
_LONGEST = 48


def read_date(text: str, read_at: datetime, order: Order | None = None) -> datetime | None:
    """Return the local time that a cell names. 01/02/2024 is read only when given its order."""
    if len(text) > _LONGEST:
        return None
    try:
        if len(text) in (10, 16, 19) and text[4] == "-" == text[7] and text[-3] in "-:":
            return datetime.fromisoformat(text).replace(tzinfo=None)
    except ValueError:
        pass  # Not ISO 8601 after all, but perhaps one of the spellings below.
    try:
        return _read(_tidy(text), read_at, order)
    except (ValueError, OverflowError, OSError):
        return None  # The 30th of February, or a year that the system's clock cannot hold.


def read_duration(text: str) -> float | None:
    """Return the seconds in a length of time, such as "30m", "1h30m", "2 days" or "半小时"."""
    text = _tidy(text[:_LONGEST])
    if not text or _PART.sub("", text):
        return None
    return sum((_COUNTS.get(n) or float(n)) * _SECONDS[unit] for n, unit in _PART.findall(text))


def is_relative(text: str) -> bool:
    """Whether a cell ("3分钟前", "yesterday") names another time whenever it is read."""
    tidy = _tidy(text[:_LONGEST])
    return tidy in _NOW or bool(_AGO.fullmatch(tidy)) or _CLOCK.sub("", tidy) in _DAYS_AWAY


def without_ages(text: str) -> str:
    """Return a text with one mark in place of each "3分钟前" or "2 hours ago" in it."""
    # Every stored row passes through here, and few need the search.
    may_hold = "前" in text or "今天" in text or "昨天" in text or "刚刚" in text
    may_hold = may_hold or " ago" in text or "ust now" in text or "esterday" in text
    return _AGE.sub("\0", text) if may_hold else text


def _tidy(text: str) -> str:
    text = collapse_spaces(unicodedata.normalize("NFKC", text).lower())
    return _WEEKDAY.sub("", text).strip("[]()【】 ")


def _read(text: str, read_at: datetime, order: Order | None) -> datetime | None:
    if text in _NOW:
        return read_at.replace(microsecond=0)
    if ago := _AGO.fullmatch(text):
        seconds = read_duration(ago["length"]) or 0
        return (read_at - timedelta(seconds=seconds)).replace(microsecond=0)
    clock = _CLOCK.search(text)
    day = _day(text[: clock.start()] if clock else text, read_at, order)
    return _at(day, clock) if day and clock else day


def _day(text: str, read_at: datetime, order: Order | None) -> datetime | None:
    if match := _YEAR_FIRST.fullmatch(text) or _COMPACT.fullmatch(text) or _CHINESE.fullmatch(text):
        return _complete(match[1], int(match[2]), int(match[3]), read_at)
    if text in _DAYS_AWAY:
        return datetime(read_at.year, read_at.month, read_at.day) + timedelta(_DAYS_AWAY[text])
    if match := _WHOLE_MONTH.fullmatch(text):
        return _complete(match[1], int(match[2] or match[3]), 1, read_at)
    if match := _UNORDERED.fullmatch(text):
        return _in_order(match, order, read_at)
    for pattern in _NAMED_MONTH:
        if (match := pattern.fullmatch(text)) and match["month"] in MONTHS:
            return _complete(match["year"], MONTHS[match["month"]], int(match["day"]), read_at)
    return None


def _in_order(match: re.Match[str], order: Order | None, read_at: datetime) -> datetime | None:
    first, separator, second, third = match.groups("")
    if separator == "." and len(third) < 4 and len(first + second + third) < 6:
        return None  # A decimal or a version number.
    if order == "dmy":
        return _complete(third, int(second), int(first), read_at)
    if order == "mdy":
        return _complete(third, int(first), int(second), read_at)
    if order == "ymd" and len(first) == len(third) == 2:
        return _complete(first, int(second), int(third), read_at)
    return None


def _complete(year: str | None, month: int, day: int, read_at: datetime) -> datetime | None:
    """Make a date, supplying the year or century that the reader was expected to know."""
    if not year:
        latest = read_at + _YEARLESS_AHEAD
        return datetime(latest.year - ((month, day) > (latest.month, latest.day)), month, day)
    if len(year) == 2:
        return datetime(int(year) + (1900 if int(year) >= 69 else 2000), month, day)  # As POSIX.
    return datetime(int(year), month, day) if 1000 <= int(year) < 2200 else None


def _at(day: datetime, clock: re.Match[str]) -> datetime:
    hour = int(clock["hour"])
    if clock["meridiem"] == "p" or clock["half"] in ("下午", "晚上"):
        hour = hour % 12 + 12
    elif clock["meridiem"] == "a":
        hour %= 12
    moment = day.replace(hour=hour, minute=int(clock["minute"]), second=int(clock["second"] or 0))
    if not (clock["zone"] or clock["offset"]):
        return moment
    offset = clock["offset"] or "+0000"
    ahead = timedelta(hours=int(offset[:3]), minutes=int(offset[0] + offset[-2:]))
    return moment.replace(tzinfo=timezone(ahead)).astimezone().replace(tzinfo=None)
