"""The cells of a vendor's export: dates, lists of names, priorities and prose."""

from __future__ import annotations

import re
from collections.abc import Iterable
from contextlib import suppress
from datetime import date, datetime, timedelta
from functools import lru_cache
from typing import Literal
from unicodedata import normalize

from gleanery.patents import filings, names
from gleanery.patents.entities import unescape
from gleanery.patents.vendors.layouts import Vendor
from gleanery.strings import collapse_spaces
from gleanery.values.dates import read_date

Order = Literal["dmy", "mdy", "ymd"]

_DAY_AND_MONTH = re.compile(r"(?<![\d/.-])(\d\d?)([/.-])(\d\d?)\2(\d{4}|\d\d)(?![\d/.-])")
_YEAR_FIRST = re.compile(r"((?:18|19|20)\d\d)([/.-]?)(\d\d)\2(\d\d)")
_DATE_IN_ITEM = re.compile(r"\(?(?:\d{1,4}([/.-])\d\d?\1\d{1,4}|(?:19|20)\d{6})\)?")
# A spreadsheet takes 20210105 for a number, and may show it as 20,210,105 or 2.0210105E+07.
_GROUPED = re.compile(r"^(?:\d\d([,. ])\d{3}\1\d{3}|\d\.\d{7}E\+0?7)$")
_EXCEL_DAY = re.compile(r"[1-5]\d{4}(?:\.0)?")
_EXCEL_EPOCH = date(1899, 12, 30)
# Espacenet adds a country, and Lens the day on which an owner was recorded.
_AFTER_NAME = re.compile(r"\s*(?:\[[A-Z]{2}\]|\(\d{4}-\d\d-\d\d\))$")
_EMPHASIS = re.compile(r"</?(?:b|i|em|strong|mark)>")  # Not any tag: "ELECTRIC CO <GE>" is a name.
_TAG = re.compile(r"</?(?:(su[bp]|[biu])|[a-zA-Z][\w:-]*)(?:\s+[\w:-]+=[^<>]*)?\s*/?>")
# Every vendor's lists can come out of a spreadsheet or a script with one of these between items.
_USUAL_SEPARATORS = ("\n", ";", "；", "|")


class Cells:
    """Reads cells as one vendor writes them. `order` is that of day and month in this file."""

    def __init__(self, vendor: Vendor, order: Order) -> None:
        self._vendor = vendor
        self._order = order
        self._any_separator = _one_of([*vendor.separators, *_USUAL_SEPARATORS])
        self._own_separator = _one_of([*vendor.separators, "\n"])
        self.date = lru_cache(maxsize=1 << 14)(self._date)

    def items(self, cell: str, *, prose: bool = False) -> list[str]:
        """Split a list. Items that are prose can hold other vendors' separators."""
        split = (self._own_separator if prose else self._any_separator).split(unescape(cell))
        return [
            i for item in split if (i := collapse_spaces(item)) not in ("", *self._vendor.empty)
        ]

    def names(self, cell: str) -> list[str]:
        found = [_EMPHASIS.sub("", item) for item in self.items(cell)]
        if self._vendor.names_split_by_commas:
            found = [name for item in found for name in names.split_at_commas(item)]
        stripped = (_AFTER_NAME.sub("", name).strip(", ") for name in found)
        return list(dict.fromkeys(filter(None, stripped)))

    def _date(self, text: str) -> str:
        """Return an ISO date, or "" if the text is none."""
        with suppress(ValueError):
            day = self._day(_GROUPED.sub(_ungrouped, normalize("NFKC", text).strip("() ")))
            return day.isoformat() if day else ""
        return ""

    def _day(self, text: str) -> date | None:
        for form in self._vendor.date_formats:
            with suppress(ValueError):
                return datetime.strptime(text, form).date()
        if match := _YEAR_FIRST.match(text):
            return date(*map(int, match.group(1, 3, 4)))
        if match := _DAY_AND_MONTH.match(text):
            first, second, year = map(int, match.group(1, 3, 4))
            day_first = first > 12 or (second <= 12 and (match[2] == "." or self._order == "dmy"))
            day, month = (first, second) if day_first else (second, first)
            return _in_the_past(date(year + 2000 * (year < 100), month, day))
        if _EXCEL_DAY.fullmatch(text):
            return _EXCEL_EPOCH + timedelta(int(text[:5]))
        # Without a year, the text would be read as a day of this one.
        moment = read_date(text, datetime.now()) if len(re.findall(r"\d+", text)) > 1 else None
        return _in_the_past(moment.date()) if moment else None

    def filing(self, item: str, office: str = "") -> tuple[str, str]:
        """Read "US 201314042670 A 20130930" or "60/377,957 07.05.2002 US" as number and date."""
        words, day = item.split(), ""
        dated = [word for word in words if _DATE_IN_ITEM.fullmatch(word) and self.date(word)]
        if dated and sum(any(map(str.isdigit, word)) for word in words) > 1:
            written = max(reversed(dated), key=lambda word: not word.isdecimal())
            words.remove(written)
            day = self.date(written)
        if len(words) > 1 and re.fullmatch("[A-Z]{2}", words[-1]):
            office = words.pop()
        return filings.spelled("".join(words), office), day


def order_shown(cells: Iterable[str]) -> Order | Literal["either"] | None:
    """Tell the order of day and month from dates such as 4/21/98; None if there are none such."""
    found: Literal["either"] | None = None
    for first, separator, second, _ in (m for cell in cells for m in _DAY_AND_MONTH.findall(cell)):
        if separator != ".":
            if max(int(first), int(second)) > 12:
                return "dmy" if int(first) > 12 else "mdy"
            found = "either"
    return found


def prose(cell: str) -> str:
    """Take out markup, which PATENTSCOPE leaves in abstracts."""
    return collapse_spaces(unescape(_TAG.sub(lambda tag: "" if tag[1] else " ", cell)))


def _ungrouped(number: re.Match[str]) -> str:
    return re.sub(r"\D", "", number[0])[:8]


def _in_the_past(day: date) -> date:
    """A spreadsheet's 6/7/68 is not in 2068."""
    return day.replace(year=day.year - 100) if day.year > date.today().year + 1 else day


def _one_of(separators: list[str]) -> re.Pattern[str]:
    return re.compile("|".join(map(re.escape, sorted(separators, key=len, reverse=True))))
