"""Detecting whether a list is newest-first. If not, a quick refresh could miss new records."""

from __future__ import annotations

import re
from collections import Counter
from datetime import datetime
from itertools import filterfalse, pairwise

from gleanery.rules.rule import Row
from gleanery.store.state import SortEvidence
from gleanery.values.cells import as_number, is_blank, parse
from gleanery.values.infer_dates import judge_dates

_SERIAL = re.compile(r"^https?://[^/]+/.*?(\d+)\D*$")
_NUMBERED = re.compile(r"\D*(\d{1,18})\D*")
# Pinned and bumped rows break the order here and there.
_IN_ORDER = 0.8


def see_first_page(order: SortEvidence, rows: list[Row]) -> None:
    order.first = _falling(rows)


def see_last_page(order: SortEvidence, rows: list[Row]) -> None:
    last = _falling(rows)
    order.falls = any(last.get(column, top) < top for column, top in order.first.items())


def _falling(rows: list[Row]) -> dict[int, float]:
    medians = {}
    for column, cells in enumerate(zip(*rows[:100], strict=True)):
        ages = _recency(cells)
        if ages and sum(a >= b for a, b in pairwise(ages)) >= _IN_ORDER * (len(ages) - 1):
            medians[column] = sorted(ages)[len(ages) // 2]
    return medians


def _recency(cells: tuple[str, ...]) -> list[float]:
    serials = [float(found[1][:30]) for cell in cells if (found := _SERIAL.match(cell))]
    if serials:
        return serials
    kind = judge_dates(Counter(filterfalse(is_blank, cells)), "", (), None)
    now = datetime.now()
    moments = [parse(cell, kind, now) for cell in cells] if kind and kind.kind == "date" else []
    return [as_number(moment) for moment in moments if moment] or _counting_down(cells)


def _counting_down(cells: tuple[str, ...]) -> list[float]:
    """Return numbers that fall one by one. Any others may be prices, with the dearest first."""
    numbers = [float(found[1]) for cell in cells if (found := _NUMBERED.fullmatch(cell))]
    steps = sum(a - b == 1 for a, b in pairwise(numbers))
    return numbers if steps >= _IN_ORDER * (len(cells) - 1) else []
