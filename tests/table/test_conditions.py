"""A condition means the same in a filter and a search, and a duration in every option."""

import time

import pytest

import gleanery
from gleanery.errors import UsageError
from gleanery.export.since import moment
from gleanery.schedule import seconds_in

DAYS = ["2025-05-30", "2025-06-01", "2025-06-15 08:30", "2025-06-30 23:10", "2025-07-02"]
WEIGHTS = ["800公斤", "5吨", "5000kg", "12.5t", "面议"]
FEES = ["8,500", "500", "-500", "70", "12"]


@pytest.fixture(scope="module")
def workspace(tmp_path_factory):
    with gleanery.Workspace(tmp_path_factory.mktemp("data")) as workspace:
        rows = zip(DAYS, WEIGHTS, FEES, strict=True)
        workspace.add("rows", [{"posted": d, "load": w, "fee": f} for d, w, f in rows])
        yield workspace


@pytest.mark.parametrize(
    ("column", "operator", "value", "ids"),
    [
        ("posted", "=", "2025-06", [2, 3, 4]),
        ("posted", "<=", "2025-06", [1, 2, 3, 4]),
        ("posted", "<", "2025年6月", [1]),
        ("posted", ">", "2025-06", [5]),
        ("posted", "=", "2025", [1, 2, 3, 4, 5]),
        ("posted", ">", "2025", []),
        ("posted", "=", "2025-06-30", [4]),
        ("posted", "=", "30/06/2025", [4]),
        ("posted", ">=", "6/30/2025", [4, 5]),
        ("posted", "=", "2025/6", [2, 3, 4]),
        ("fee", "=", "500", [2]),
        ("fee", "=", "8500", [1]),
        ("load", "=", "800", []),
        ("posted", ">", "2025-06-15", [4, 5]),
        ("posted", "=", "2025-06-01..2025-06-30", [2, 3, 4]),
        ("load", "=", "5吨", [2, 3]),
        ("load", "<", "5", [1]),
        ("load", ">=", "5000公斤", [2, 3, 4]),
        ("load", "=", "900kg..6", [2, 3]),
    ],
)
def test_a_filter_and_a_search_keep_the_same_rows(workspace, column, operator, value, ids):
    page = workspace.table("rows", where=f"{column}{operator}{value}")
    assert [row.record.id for row in page.rows] == ids
    query = f"{column}:{'' if operator == '=' else operator}{value}"
    assert sorted(workspace.matches(query, "rows")) == ids


@pytest.mark.parametrize(
    ("text", "seconds"),
    [("1h30m", 5400), ("1.5 hours", 5400), ("1mo", 2629800), ("2w 1d", 1296000), ("半小时", 1800)],
)
def test_every_and_since_read_the_same_durations(workspace, text, seconds):
    assert seconds_in(text) == seconds
    since = moment(workspace._store, workspace.collections()[0], text)
    assert time.time() - since == pytest.approx(seconds, abs=3660 if seconds > 86400 else 60)


@pytest.mark.parametrize("text", ["30", "7", "2024"])
def test_a_number_without_a_unit_is_no_duration(workspace, text):
    with pytest.raises(UsageError):
        seconds_in(text)
    with pytest.raises(UsageError):
        moment(workspace._store, workspace.collections()[0], text)


@pytest.mark.parametrize("where", ["posted=01/06/2025", "posted!=2025-06-31", "load=$500"])
def test_a_figure_that_cannot_be_read_is_refused_and_not_compared_as_text(workspace, where):
    with pytest.raises(UsageError, match="is no value of the column"):
        workspace.table("rows", where=where)


def test_words_in_a_typed_column_are_still_compared_as_text(workspace):
    assert workspace.table("rows", where="load=面议").total == 1
    assert workspace.table("rows", where="load=电议").total == 0


def test_an_amount_in_another_currency_is_not_searched_for_as_a_word(workspace):
    workspace.add("bids", [{"预算": f"{n:,}元"} for n in (8500, 500, 12_500, 900)])
    assert workspace.search("预算:500元", collection="bids").total == 1
    assert workspace.search("预算:$500", collection="bids").total == 0


@pytest.mark.parametrize(
    ("column", "typed", "count"),
    [
        ("price", "3000～5000", 3),
        ("day", "2018~2020", 3),
        ("day", "2018年至2019年", 2),
        ("year", "2018~2020", 3),
        ("year", "2018年", 1),
    ],
)
def test_spans_and_years_may_be_typed_as_in_chinese(workspace, column, typed, count):
    rows = [
        {"price": f"{n * 1000}元", "day": f"{2016 + n}-03-01", "year": str(2016 + n)}
        for n in range(1, 7)
    ]
    workspace.add("loads", rows)

    assert workspace.table("loads", where=f"{column}={typed}").total == count
    assert workspace.search(f"{column}:{typed}").total == count
