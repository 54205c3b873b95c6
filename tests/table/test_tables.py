import random
from statistics import median
from threading import Timer

import pytest
from filelock import FileLock

from gleanery.errors import NotFoundError, UsageError
from gleanery.store import typed_values
from gleanery.table.column_store import ValueIndex
from gleanery.table.filters import Filter

LOADS = [
    {"from": "成都", "to": "重庆", "cargo": "Steel", "price": "3200元", "day": "2025-06-30 08:00"},
    {"from": "北京", "to": "上海", "cargo": "Äpfel", "price": "面议", "day": "2025-06-02 09:00"},
    {"from": "成都", "to": "重庆", "cargo": "", "price": "1.2万元", "day": "2025-05-01 10:00"},
    {"from": "西安", "to": "成都", "cargo": "cement", "price": "¥900", "day": "2025-06-30 23:59"},
]


@pytest.fixture(autouse=True)
def _small_blocks(monkeypatch):
    monkeypatch.setattr(typed_values, "BLOCK", 3)


@pytest.fixture
def loads(workspace):
    workspace.add("loads", LOADS, source="first", key=["day"])
    workspace.add("loads", LOADS[:1], source="second")
    return workspace


def ids(workspace, **options):
    return [row.record.id for row in workspace.table("loads", **options).rows]


def test_a_page_has_one_row_per_group(loads):
    page = loads.table("loads", limit=2)
    assert (page.total, page.lag, len(page.rows)) == (4, 0, 2)
    assert (page.rows[0].count, page.rows[0].sources) == (2, ["first", "second"])
    assert [column.kind for column in page.columns] == ["text", "text", "text", "money", "date"]
    assert ids(loads, all=True, offset=3) == [4, 5]


@pytest.mark.parametrize(
    ("sort", "expected"),
    [
        ("price", [4, 1, 3, 2]),
        ("-price", [3, 1, 4, 2]),
        ("-cargo", [2, 4, 1, 3]),
        ("-_id", [4, 3, 2, 1]),
    ],
)
def test_sorting_is_by_value_with_empty_cells_last(loads, sort, expected):
    assert ids(loads, sort=sort) == expected


@pytest.mark.parametrize(
    ("where", "expected"),
    [
        ("price>=3200", [1, 3]),
        ("price<1万", [1, 4]),
        ("price=900", [4]),
        ("price=面议", [2]),
        ("day=2025-06-30", [1, 4]),
        ("day<=2025-06-02", [2, 3]),
        ("day>2025-06-30 08:00", [4]),
        (["from=成都", "cargo!="], [1]),
        ("cargo~STEEL", [1]),
        ("cargo~äp", [2]),
        (Filter("to", "!~", "重"), [2, 4]),
        ("_count>1", [1]),
        ("_source~sec", [5]),
        ("_gone_at=", [1, 2, 3, 4]),
    ],
)
def test_filters(loads, where, expected):
    assert ids(loads, where=where) == expected


@pytest.mark.parametrize("where", ["price", "cargo>3", "price>much", "_id~1"])
def test_a_filter_that_makes_no_sense_is_refused(loads, where):
    with pytest.raises(UsageError):
        loads.table("loads", where=where)


def test_an_unknown_column_is_refused(loads):
    with pytest.raises(NotFoundError, match="The columns are"):
        loads.table("loads", sort="colour")


def test_long_cells_are_filtered_whole(workspace):
    texts = ["word " * 100 + ending for ending in ("steel", "coal")]
    workspace.add("loads", [{"text": text} for text in texts])
    assert ids(workspace, where="text~coal") == [2]
    assert ids(workspace, where=Filter("text", "=", texts[0])) == [1]


def test_the_index_follows_edits_new_columns_and_new_evidence(workspace):
    rows = [{"lot": str(lot), "day": f"0{lot}/02/2025"} for lot in range(1, 6)]
    workspace.add("loads", rows, key="lot")
    assert workspace.table("loads").columns[1].kind == "text"
    workspace.add("loads", [{"lot": "5", "day": "25/01/2025"}], key="lot")
    workspace.add("loads", [{"lot": "6", "tonnes": "3t"}], source="other")
    assert workspace.table("loads", catch_up=False).lag > 0
    assert ids(workspace, sort="day") == [5, 1, 2, 3, 4, 6]
    assert ids(workspace, where="tonnes>1") == [6]


def test_each_source_is_read_the_way_it_writes(workspace):
    workspace.add("loads", [{"day": "13/02/2025", "weight": "1.500,5 kg"}], source="Berlin")
    workspace.add("loads", [{"day": "01/14/2025", "weight": "1.25 t"}], source="Boston")
    frame = workspace.dataframe("loads")
    assert [str(day.date()) for day in frame["day"]] == ["2025-02-13", "2025-01-14"]
    assert frame["weight"].tolist() == [1.5005, 1.25]


def test_pages_agree_with_sorting_in_python(workspace, monkeypatch):
    monkeypatch.setattr(typed_values, "BLOCK", 16)
    rng = random.Random(1)
    rows = [
        {
            "n": str(n),
            "word": rng.choice("ab甲乙") * rng.randrange(1, 3),
            "x": str(rng.randrange(9)),
        }
        for n in range(150)
    ]
    workspace.add("loads", rows)
    for column in ("word", "x"):
        for descending in (False, True):
            kept = [row for row in rows if int(row["x"]) > 1]
            expected = sorted(kept, key=lambda row: row[column], reverse=descending)
            sort = "-" * descending + column
            pages = [
                workspace.table("loads", where="x>1", sort=sort, offset=at, all=True)
                for at in (0, 50, 100)
            ]
            assert [row.record.fields for page in pages for row in page.rows] == expected
            # Few enough for a sample of the rows to narrow them down.
            first = workspace.table("loads", where="x>1", sort=sort, limit=2, all=True)
            assert [row.record.fields for row in first.rows] == expected[:2]
    by_word = workspace.chart("loads", "n", by="word", measure="median", all=True).points
    for point in by_word:
        assert point.value == median(int(r["n"]) for r in rows if r["word"] == point.label)
    assert len(by_word) == 8


def points(chart):
    return [(point.label, point.value, point.records) for point in chart.points]


def test_a_chart_measures_a_column_by_others(loads):
    chart = loads.chart("loads", "price", by=["from", "to"])
    assert points(chart) == [("成都 → 重庆", 7600, 2), ("西安 → 成都", 900, 1)]
    assert (chart.unit, chart.unvalued) == ("元", 1)
    top = loads.chart("loads", "price", by="from", measure="max", limit=1)
    assert (points(top), top.others) == ([("成都", 12000, 2)], 1)
    assert points(loads.chart("loads", by="_source", all=True)) == [
        ("first", 4, 4),
        ("second", 1, 1),
    ]


def test_a_chart_runs_over_time(loads):
    by_month = loads.chart("loads", "price", by="day", measure="sum", step="month")
    assert points(by_month) == [("2025-05", 12000, 1), ("2025-06", 4100, 2)]
    mondays = [point.label for point in loads.chart("loads", by="day", step="week").points]
    assert mondays == ["2025-04-28", "2025-06-02", "2025-06-30"]
    assert loads.chart("loads", by="day").step == "day"
    assert loads.chart("loads", by="day", where="price>9万").points == []


def test_months_and_ranges_are_charted_as_they_are_written(workspace):
    bands = ["10-20吨", "1-5吨", "20吨以上", "1-10吨"]
    rows = [{"month": f"2024年{2 * n + 2}月", "band": band} for n, band in enumerate(bands)]
    workspace.add("loads", rows)
    by_month, by_band = (points(workspace.chart("loads", by=name)) for name in rows[0])
    assert [label for label, *_ in by_month] == ["2024-02", "2024-04", "2024-06", "2024-08"]
    assert [label for label, *_ in by_band] == ["1–5", "1–10", "10–20", "≥ 20"]


def test_many_numbers_are_charted_in_ranges(workspace):
    workspace.add("loads", [{"price": str(price)} for price in range(100)])
    assert points(workspace.chart("loads", by="price", all=True))[:2] == [
        ("0–5", 5, 5),
        ("5–10", 5, 5),
    ]


def test_a_small_table_waits_for_another_process_that_is_indexing_it(workspace):
    workspace.add("loads", LOADS)
    [collection] = workspace.collections()
    lock = FileLock(
        workspace.path / "locks" / f"{ValueIndex.name}-{collection.id}.lock", thread_local=False
    )
    lock.acquire()
    Timer(0.3, lock.release).start()
    assert workspace.table("loads").total == len(LOADS)


@pytest.mark.parametrize("asked", [{"where": ["kg=5"]}, {"where": ["kg>1"]}, {"sort": "kg"}])
def test_a_hidden_column_is_refused_and_never_taken_for_empty(workspace, asked):
    workspace.add("stock", [{"item": "bolt", "kg": "5"}, {"item": "nut", "kg": "2"}])
    workspace.hide_column("stock", "kg")
    with pytest.raises(UsageError) as refused:
        workspace.table("stock", **asked)
    assert refused.value.code == "table.hidden"
    assert [one.name for one in workspace.columns("stock").columns if one.hidden] == ["kg"]

    workspace.hide_column("stock", "kg", hidden=False)
    assert workspace.table("stock", **asked).total
