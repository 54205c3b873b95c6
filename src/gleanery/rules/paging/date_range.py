"""The date range in a request, which is halved when a site caps how many results it shows."""

from __future__ import annotations

import re
from collections.abc import Iterator
from contextlib import suppress
from datetime import date, datetime, timedelta
from urllib.parse import quote, unquote

from msgspec import Struct
from msgspec.structs import replace

from gleanery.pages.request import Request
from gleanery.rules.paging.parameters import parameters

_EPOCH = "epoch"
_SIGN = r"(?P<sign>[-/.:]|%2[Ff]|%3[Aa])"
_START = r"(?:(?<!\d)|(?<=%[\dA-F]\d))"
_YEAR_FIRST = re.compile(rf"{_START}(?:19|20)\d\d{_SIGN}\d\d?(?P=sign)\d\d?(?!\d)")
_YEAR_LAST = re.compile(rf"{_START}\d\d?{_SIGN}\d\d?(?P=sign)(?:19|20)\d\d(?!\d)")
_COMPACT = re.compile(rf"{_START}(?:19|20)\d\d[01]\d[0-3]\d(?=(?:\d{{4}}|\d{{6}})?(?!\d))")
_SECONDS = re.compile(r"[12]\d{9}(?=(?:\d{3})?$)")
# Scripts add the time to a request, so that no cache answers it.
_CLOCK_NAME = re.compile(r"_|t|ts|_t|timestamp|time|rnd|r", re.IGNORECASE)
_DAY = 86_400


class DateRange(Struct, frozen=True):
    """Two days, and how a request writes them."""

    start: date
    end: date
    pattern: str
    """For `strptime`, or "epoch"."""
    is_reversed: bool = False
    """The request names the end first."""

    @property
    def days(self) -> int:
        return (self.end - self.start).days + 1

    def halves(self) -> list[DateRange]:
        """Return two shorter ranges, the later first; none for one day.

        They share their middle day where they can, as some sites leave a range's last day out.
        """
        if self.days < 2:
            return []
        middle = self.start + timedelta((self.days - 1) // 2)
        later = self.end if self.days == 2 else middle
        return [replace(self, start=later), replace(self, end=middle)]

    def applied_to(self, request: Request) -> Request:
        """Return a request that has a date range with this one instead. Times of day stay."""
        text, spans = _joined(request), list(_spans(request, self.pattern))
        days = (self.end, self.start) if self.is_reversed else (self.start, self.end)
        for (start, end), day in reversed(
            [*zip(spans, days, strict=True)] if len(spans) == 2 else []
        ):
            old = text[start:end]
            if self.pattern == _EPOCH:
                new = str(int(old) + (day - _day(old, _EPOCH)).days * _DAY)
            else:
                new = day.strftime(self.pattern)
            text = text[:start] + (quote(new, safe="") if "%" in old else new) + text[end:]
        url, _, body = text.partition("\n")
        return replace(request, url=url, body=body)


def date_range(request: Request) -> DateRange | None:
    """Return a request's range, if it has just two dates and they can be read in only one way."""
    text = _joined(request)
    sign = found["sign"] if (found := _YEAR_FIRST.search(text) or _YEAR_LAST.search(text)) else ""
    orders = ("Ymd", "dmY") if sign == "." else ("Ymd", "dmY", "mdY") if sign else ("Ymd",)
    for patterns in (
        [unquote(sign).join(f"%{part}" for part in order) for order in orders],
        [_EPOCH],
    ):
        readings = []
        for pattern in patterns:
            with suppress(ValueError):
                one, other = (
                    _day(text[start:end], pattern) for start, end in _spans(request, pattern)
                )
                readings.append(DateRange(min(one, other), max(one, other), pattern, other < one))
        if readings:
            return readings[0] if len(readings) == 1 else None
    return None


def _joined(request: Request) -> str:
    return f"{request.url}\n{request.body}"


def _spans(request: Request, pattern: str) -> Iterator[tuple[int, int]]:
    if pattern != _EPOCH:
        dates = (
            _COMPACT if pattern == "%Y%m%d" else _YEAR_FIRST if pattern[1] == "Y" else _YEAR_LAST
        )
        yield from (found.span() for found in dates.finditer(_joined(request)))
        return
    for name, field in parameters(request).items():
        if (found := _SECONDS.match(field.raw)) and not _CLOCK_NAME.fullmatch(name):
            start = field.start + (field.part == "body") * (len(request.url) + 1)
            yield start, start + found.end()


def _day(text: str, pattern: str) -> date:
    if pattern == _EPOCH:
        return date.fromtimestamp(int(text))
    return datetime.strptime(unquote(text), pattern).date()
