"""Names that only a field's neighbours can give: the ends of a route, an old price, a last post."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterator
from itertools import pairwise

from gleanery.rules.learning.fields import CandidateField
from gleanery.rules.learning.old_prices import size_of

Named = Iterator[tuple[CandidateField, str]]

_USUAL = 0.75
_ARROW = "(?:[→➔➝⇒⟶到至]|->)"
_CLOCK = re.compile(r"\d\d?:\d\d(?::\d\d)?(?: ?[AaPp]\.?[Mm]\.?)?")
_YEAR_FIRST = re.compile(r"(\d{4})[-/.年](\d\d?)[-/.月](\d\d?)")


def related_names(roles: dict[CandidateField, str]) -> dict[CandidateField, str]:
    """Name the fields that share a role with another, or whose neighbour explains them."""
    having: dict[str, list[CandidateField]] = defaultdict(list)
    for field, role in roles.items():
        having[role].append(field)
    found = {
        count: "reviews"
        for rating, count in pairwise(roles)
        if (roles[rating], roles[count]) == ("rating", "count") and count.filled[0][0] in "(（"
    }
    found.update(_route(having["location"]))
    found.update(_prices(having["price"]))
    found.update(_dates(having["date"]))
    found.update(_thread(*(_usual(having[role]) for role in ("author", "date", "count"))))
    return found


def _usual(fields: list[CandidateField]) -> list[CandidateField]:
    return [field for field in fields if len(field.filled) > _USUAL * len(field.values)]


def _both(one: CandidateField, other: CandidateField) -> list[tuple[str, str]]:
    return [pair for pair in zip(one.values, other.values, strict=True) if all(pair)]


def _route(places: list[CandidateField]) -> Named:
    """Two places are a route if an arrow joins them. Their order alone tells no direction."""
    if len(places) != 2 or not (pairs := _both(*places)):
        return
    start, end = places
    first, second = (re.escape("".join(text.split())) for text in pairs[0])
    record = [*start.slots()][-1].elements[0].node
    if re.search(f"{first}{_ARROW}|{_ARROW}{second}", "".join(record.text().split())):
        yield from ((start, "from"), (end, "to"))


def _prices(prices: list[CandidateField]) -> Named:
    """A second price that only some records have, and that is always higher, is their old one."""
    if len(prices) != 2 or any(field.column.every for field in prices):
        return
    rare, usual = sorted(prices, key=lambda field: len(field.filled))
    amounts = _both(rare, usual)
    is_range = any(mark in rare.filled[0] for mark in "-–~") or rare.column.prefix
    is_higher = len(amounts) > 1 and all(size_of(a) > size_of(b) for a, b in amounts)
    if is_higher and not is_range and not _usual([rare]) and len(amounts) == len(rare.filled):
        yield rare, "old_price"


def _dates(dates: list[CandidateField]) -> Named:
    """Whether the second date is a deadline or an update, the page does not say."""
    clocks = [field for field in dates if all(map(_CLOCK.fullmatch, field.filled))]
    if len(dates) > 1:
        yield from zip(clocks, ("time", "end_time"), strict=False)
    if len(dates) != 2:
        return
    days = [[_day(text) for text in pair] for pair in _both(*dates)]
    orders = {a < b for a, b in days if a != b} if all(map(all, days)) else set()
    if len(orders) == 1:
        yield dates[1], "later_date" if orders.pop() else "earlier_date"


def _day(text: str) -> tuple[int, ...]:
    return tuple(map(int, match.groups())) if (match := _YEAR_FIRST.search(text)) else ()


def _thread(
    authors: list[CandidateField], dates: list[CandidateField], counts: list[CandidateField]
) -> Named:
    """A forum's thread shows who began it, two counts, and who wrote last."""
    # A thread's section is easily taken for a third person.
    if not 2 <= len(authors) <= 1 + len(dates) or not counts:
        return
    yield authors[-1], "last_author"
    yield from ((field, "last_date") for field in dates[1:2])
    if len(counts) == 2 and all(text.isdecimal() for field in counts for text in field.filled):
        fewer, more = sorted(counts, key=lambda field: sum(map(len, field.filled)))
        if all(len(a) <= len(b) for a, b in _both(fewer, more)):
            yield from ((fewer, "replies"), (more, "views"))
