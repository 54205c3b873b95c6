"""Times of day with their zones (12pm, 09点30分（北京时间）), and lengths of time (1h30m)."""

from __future__ import annotations

import re
import time
from datetime import UTC, datetime, timedelta, timezone, tzinfo
from typing import NamedTuple

from gleanery.values.lexicon import LEXICON, any_word, around, inside, lazy, whole_words

_LENGTHS = {"second": 1, "minute": 60, "hour": 3600, "day": 86400, "week": 604800}
_LENGTHS |= {"month": 2629800, "year": 31557600}
_SECONDS = {word: _LENGTHS[unit] for unit, words in LEXICON.time_units.items() for word in words}
_PART = lazy(
    rf"(\d{{1,6}}(?:\.\d+)?|{any_word(LEXICON.counts)}) ?[个個]? ?({any_word(_SECONDS)})"
    r"(?:(?<=[a-zí]{2})s)?,? ?"
)
_LONGEST_AGE = 100 * _LENGTHS["year"]  # "2025年前" is a deadline.
_AGO, _HENCE = around(LEXICON.ago), around(LEXICON.hence)

_ZONE = lazy(
    rf"\(?{whole_words([f'({any_word(LEXICON.zones)})'])}"
    r"(?:(?:(?<=utc)|(?<=gmt)) ?([-+]\d\d?(?::?\d\d)?)(?: \([^\d()]+\))?)?\)?"
)
_HALVES = {
    half: lazy(whole_words(words))
    for half, words in {
        "am": LEXICON.morning,
        "pm": LEXICON.afternoon,
        "eve": LEXICON.evening,
    }.items()
}
_HALF = whole_words([*LEXICON.morning, *LEXICON.afternoon, *LEXICON.evening])
_NOON = lazy(whole_words(LEXICON.noon))
_CLOCK = lazy(
    rf"(?P<before>中午|{_HALF})? ?(?<![\d:+])(?P<hour>\d\d?)(?:"
    r" ?: ?(?P<minute>\d\d)(?: ?[时分]|h)?(?::(?P<second>\d\d)(?:[.,]\d+)?)?"
    r"| ?(?:[时時点點시]钟?|h(?![a-z])) ?(?:(?P<half>半)|(?P<minutes>\d\d?)(?: ?[分분])?)?"
    r"(?: ?(?P<seconds>\d\d?) ?[秒초])?"
    rf"|(?<![./-]\d\d)(?<![./-]\d)(?:\.(?P<dotted>\d\d))?(?= ?(?:{_HALF}|uhr|uur|o'clock))"
    rf") ?(?P<after>{_HALF})?(?: ?(?P<offset>[-+]\d\d(?::?\d\d)?)(?![\d:]))?"
)
_ISO_T = lazy(r"(?<=\d)t(?=\d)|(?<=/\d{4}):(?=\d\d:)")
_DOTTED = lazy(r"(?<=[ ./-]\d{4})(,? (?:at )?\d\d?)\.(?=\d\d(?![\d.]))")
_YEARS_SAMPLED = (1990, 2010, 2020, 2025, 2030)


class Clock(NamedTuple):
    """A time of day."""

    since_midnight: timedelta
    zone: tzinfo | None
    length: int
    """The seconds that it stands for: 60 for "08:30", and 1 for "08:30:00"."""

    def on(self, day: datetime) -> datetime:
        """Return this time on a day, by the local clock."""
        moment = day + self.since_midnight
        if self.zone is None:
            return moment
        return moment.replace(tzinfo=self.zone).astimezone().replace(tzinfo=None)


def take_clock(text: str) -> tuple[str, Clock | None]:
    """Return lower-case text without its time of day and zone, and that time.

    Raise ValueError if the time is impossible.
    """
    spaced, is_iso = _ISO_T.subn(" ", _DOTTED.sub(r"\1:", text))
    zone = _ZONE.search(spaced)
    text = _NOON.sub("12:00", spaced.replace(zone[0], " ") if zone else spaced)
    if not (found := _CLOCK.search(text)):
        return text, None
    offset = found["offset"] or ""
    if offset.startswith("-") and not (is_iso or found["second"] or len(offset) == len("-0500")):
        raise ValueError(text)  # 08:00-10:00 is two hours, not a zone.
    hour = int(found["hour"])
    minute = int(found["minute"] or found["minutes"] or found["dotted"] or 30 * bool(found["half"]))
    seconds = found["second"] or found["seconds"]
    if hour > 24 or minute > 59 or int(seconds or 0) > 59:
        raise ValueError(text)
    if hour <= 12 and (said := found["before"] or found["after"]):
        hour = _in_half(hour, said)
    offset = offset or (zone[2] or LEXICON.zones[zone[1]] if zone else "")
    since_midnight = timedelta(hours=hour, minutes=minute, seconds=int(seconds or 0))
    clock = Clock(since_midnight, _zone(offset) if offset else None, 1 if seconds else 60)
    return f"{text[: found.start()]} {text[found.end() :]}", clock


def clock_alone(text: str) -> Clock | None:
    """Read a text that is a time of day and nothing else."""
    try:
        rest, clock = take_clock(text.lower())
    except ValueError:
        return None
    return None if rest.strip() else clock


def _in_half(hour: int, said: str) -> int:
    half = next((half for half, words in _HALVES.items() if words.fullmatch(said)), "")
    if not half:  # 中午 runs from 11 to 2.
        return hour if hour > 2 else hour + 12
    if half == "am":
        # 上午12点 is noon to most who write it, though Windows puts it for midnight.
        return hour if said == "上午" else hour % 12
    return 24 if half == "eve" and hour == 12 else hour % 12 + 12


def _zone(name: str) -> tzinfo:
    if offset := re.fullmatch(r"([-+])(\d\d??):?(\d\d)?", name):
        ahead = timedelta(hours=int(offset[2]), minutes=int(offset[3] or 0))
        return timezone(ahead if offset[1] == "+" else -ahead)
    from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

    try:
        return ZoneInfo(name)
    except ZoneInfoNotFoundError:  # Windows has no tz database, unless `tzdata` is installed.
        raise ValueError(name) from None


def local_zone() -> str:
    """Return what changes when this machine's time zone does."""
    days = [datetime(year, month, 1, tzinfo=UTC) for year in _YEARS_SAMPLED for month in (1, 7)]
    return ",".join(str(time.localtime(day.timestamp()).tm_gmtoff // 60) for day in days)


def read_duration(text: str) -> float | None:
    """Return the seconds in a length of time, such as "30m", "1h30m", "2 days" or "半小时"."""
    text = text.strip().lower()
    if not text or _PART.sub("", text):
        return None
    parts = _PART.findall(text)
    return sum(
        (LEXICON.counts.get(count) or float(count)) * _SECONDS[unit] for count, unit in parts
    )


def seconds_from_now(text: str) -> float | None:
    """Read lower-case text such as "3分钟前" (-180), "in 2 days" or "just now"."""
    if text in LEXICON.now:
        return 0
    text = text.removeprefix("about ").removeprefix("约")
    for sign, form in ((-1, _AGO), (1, _HENCE)):
        seconds = read_duration(inside(form, text))
        if seconds is not None and seconds <= _LONGEST_AGE:
            return sign * seconds
    return None
