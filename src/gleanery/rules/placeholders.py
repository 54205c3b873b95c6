"""Text with `{name|filter argument}` placeholders, as in a rule's request and its columns."""

from __future__ import annotations

import re
from collections.abc import Callable
from contextlib import suppress
from datetime import UTC, date, datetime, timedelta, tzinfo
from decimal import ROUND_HALF_UP, Decimal
from functools import lru_cache
from html import unescape
from urllib.parse import quote, unquote
from zoneinfo import ZoneInfo

Lookup = Callable[[str], str | None]
"""Gives a name's value, or None if the braces round it are only text, as in JSON."""

_PLACEHOLDER = re.compile(r'\{([\w./][^{}|"\n]*)((?:\|[^{}|"\n]+)*)\}')
_ROLLING_DATE = re.compile(r"today(?:([+-]\d{1,5})d)?")
_DATE_FIELD = re.compile(r"'([^']*)'|y+|M+|d+|H+|h+|m+|s+|a")
_NUMBER_PATTERN = re.compile(r"(?:#(\D)##)?0(?:([.,])(0*)(#*))?")
_EPOCH = re.compile(r"(?:/Date\()?(\d{9,13})(?:\.\d+)?(?:[+-]\d{4})?(?:\)/)?")
_ARGUMENT = re.compile(r"""'([^']*)'|"([^"]*)"|(?<![\w$])(\d+)""")
_HREF = re.compile(r"""\bhref\s*=\s*["']?([^"'\s>]+)""", re.IGNORECASE)
# In seconds this is the year 5138, and in milliseconds 1973.
_LEAST_MILLISECONDS = 10**11


def fill(template: str, lookup: Lookup, escape: Callable[[str], str] = str) -> str:
    """Return the template with its known placeholders replaced."""

    def value_of(placeholder: re.Match[str]) -> str:
        value = lookup(placeholder[1])
        return placeholder[0] if value is None else escape(filtered(value, placeholder[2]))

    return _PLACEHOLDER.sub(value_of, template)


def names_in(template: str) -> list[str]:
    return [placeholder[1] for placeholder in _PLACEHOLDER.finditer(template)]


def rolling_dates(template: str) -> list[str]:
    """Return the placeholders that depend on today's date, as they are written."""
    found = _PLACEHOLDER.finditer(template)
    return [placeholder[0] for placeholder in found if _ROLLING_DATE.fullmatch(placeholder[1])]


def unknown_filters(template: str) -> list[str]:
    steps = "".join(filters for _, filters in _PLACEHOLDER.findall(template)).split("|")[1:]
    return [name for step in steps if (name := step.strip().partition(" ")[0]) not in FILTERS]


def filtered(value: str, filters: str) -> str:
    """Apply filters such as "|divide 100|number 0.00". A value that they do not suit is kept."""
    result = value
    try:
        for function, argument in _parsed(filters) if value else ():
            result = function(result, argument)
    except (ValueError, ArithmeticError, LookupError, OSError):
        return value
    return result


def clock(name: str) -> str | None:
    """Look up `now`, `today`, and rolling dates such as `today-7d`, in local time."""
    if name == "now":
        return datetime.now().isoformat(timespec="milliseconds")
    if rolling := _ROLLING_DATE.fullmatch(name):
        return (date.today() + timedelta(int(rolling[1] or 0))).isoformat()
    return None


def moment_of(value: str) -> datetime | None:
    """Read a time as APIs send it: ISO 8601, or seconds or milliseconds since 1970."""
    if epoch := _EPOCH.fullmatch(value):
        number = int(epoch[1])
        return datetime.fromtimestamp(
            number / 1000 if number > _LEAST_MILLISECONDS else number, UTC
        )
    with suppress(ValueError):
        return datetime.fromisoformat(value.replace("/", "-"))
    return None


@lru_cache(maxsize=1024)
def _parsed(filters: str) -> list[tuple[Callable[[str, str], str], str]]:
    steps = [step.strip().partition(" ") for step in filters.split("|")[1:]]
    return [(FILTERS[name], argument) for name, _, argument in steps]


def _moment(value: str) -> datetime:
    if not (moment := moment_of(value)):
        raise ValueError(value)
    return moment


def _in_zone(value: str, name: str) -> str:
    zone: tzinfo | None = (
        datetime.strptime(name, "%z").tzinfo if name[:1] in "+-" else ZoneInfo(name)
    )
    return _moment(value).astimezone(zone).isoformat()


def _date(value: str, pattern: str) -> str:
    """Write a time by a Unicode date pattern; `strftime` has no portable unpadded fields."""
    moment = _moment(value)
    numbers = {"y": moment.year, "M": moment.month, "d": moment.day, "H": moment.hour}
    numbers |= {"h": moment.hour % 12 or 12, "m": moment.minute, "s": moment.second}

    def written(field: re.Match[str]) -> str:
        if field[1] is not None:
            return field[1]
        if code := {"yy": "%y", "MMM": "%b", "MMMM": "%B", "a": "%p"}.get(field[0]):
            return moment.strftime(code)
        return str(numbers[field[0][0]]).zfill(len(field[0]))

    return _DATE_FIELD.sub(written, pattern)


def _number(value: str, pattern: str) -> str:
    """Write a number by a spreadsheet's pattern, such as `#,##0.00` or `0.##`."""
    if not (parts := _NUMBER_PATTERN.fullmatch(pattern)):
        raise ValueError(pattern)
    group, point, fixed, optional = (part or "" for part in parts.groups())
    # Scripts round the binary fraction, so 1.005 shows as 1.00.
    exact = Decimal(float(value)) if "." in value else Decimal(value)
    rounded = exact.quantize(Decimal(1).scaleb(-len(fixed + optional)), ROUND_HALF_UP)
    whole, _, fraction = f"{rounded:,f}".partition(".")
    fraction = fraction.rstrip("0").ljust(len(fixed), "0")
    return whole.replace(",", group) + (point + fraction if fraction else "")


def _epoch(value: str, unit: str) -> str:
    return str(int(_moment(value).timestamp() * (1000 if unit == "ms" else 1)))


def _tense(value: str, _: str) -> str:
    """Sites differ on whether a bare date has passed on its own day, so that is told apart."""
    moment = _moment(value)
    if moment == datetime.combine(date.today(), datetime.min.time()):
        return "today"
    return "past" if moment < datetime.now(moment.tzinfo) else "future"


def _argument(call: str, number: str) -> str:
    return "".join(_ARGUMENT.findall(call.partition("(")[2])[int(number) - 1])


FILTERS: dict[str, Callable[[str, str], str]] = {
    "zone": _in_zone,
    "date": _date,
    "epoch": _epoch,
    "tense": _tense,
    "divide": lambda value, divisor: repr(float(value) / float(divisor)),
    "minus": lambda value, number: str(int(value) - int(number)),
    "times": lambda value, number: str(int(value) * int(number)),
    "number": _number,
    "upper": lambda value, _: value.upper(),
    "lower": lambda value, _: value.lower(),
    "encode": lambda value, _: quote(value, safe="!'()*"),
    "decode": lambda value, _: unquote(value),
    "href": lambda markup, _: unescape("".join(_HREF.findall(markup)[:1])),
    "argument": _argument,
}
