from datetime import date, datetime, timedelta

import pytest
from hypothesis import given
from hypothesis import strategies as st

from gleanery.pages.request import Request
from gleanery.rules.paging.date_range import DateRange, date_range

S = "https://a.example/s"


def millis(day, hour):
    return int(datetime(2025, 6, day, hour).timestamp() * 1000)


@pytest.mark.parametrize(
    "write",
    [
        lambda a, b: Request(f"{S}?from=2025-06-{a}&to=2025-06-{b}"),
        lambda a, b: Request(f"{S}?end=2025%3A06%3A{b}&start=2025%3A06%3A{a}"),
        lambda a, b: Request(f"{S}?r=2025%2F06%2F{a}%20-%202025%2F06%2F{b}"),
        lambda a, b: Request(f"{S}/202506{a}/202506{b}/1"),
        lambda a, b: Request(f"{S}?von={a}.06.2025&bis={b}.06.2025"),
        lambda a, b: Request(S, "POST", f"a=06%2F{a}%2F2025&b=06%2F{b}%2F2025"),
        lambda a, b: Request(
            S, "POST", f'{{"t": ["2025-06-{a} 00:00:00", "2025-06-{b} 23:59:59"]}}'
        ),
        lambda a, b: Request(
            f"{S}?_=1750000000000", "POST", f'{{"a": {millis(a, 0)}, "b": {millis(b, 23)}}}'
        ),
    ],
)
def test_each_half_is_written_as_the_whole_was(write):
    halves = date_range(write(10, 20)).halves()

    assert [half.applied_to(write(10, 20)) for half in halves] == [write(15, 20), write(10, 15)]


@pytest.mark.parametrize(
    "query",
    [
        "a=2025-06-01",
        "a=2025-06-01&b=2025-06-02&c=2025-06-03",
        "a=01/02/2025&b=03/04/2025",
        "a=2025-13-01&b=2025-14-01",
    ],
)
def test_no_range_is_guessed(query):
    assert date_range(Request(f"{S}?{query}")) is None


@given(st.integers(0, 70))
def test_halving_ends_and_leaves_no_day_out(length):
    start = date(2025, 1, 20)
    pending, days = [DateRange(start, start + timedelta(length), "%Y-%m-%d")], set()
    while pending:
        part = pending.pop()
        pending += part.halves()
        days |= {part.start} if part.days == 1 else set()

    assert days == {start + timedelta(n) for n in range(length + 1)}
