"""A value is the same in the table, a filter, a search, a chart, a DataFrame and each export.

The property tests write known numbers and days with formatters of their own, which share nothing
with the product, and require each to come back right or not at all.
"""

import json
import math
import os
import random
import time
from datetime import datetime, timedelta

import pyarrow.parquet
import pytest
import xlsxwriter
from python_calamine import CalamineWorkbook

from gleanery.errors import UsageError
from gleanery.values import value_type
from gleanery.values.cells import read_cell
from gleanery.values.infer import infer

RATES = ["260元/吨", "91.7万元/车", "0.3元/公斤", "897.9万元/车", "面议", "280元/吨"]
PAY = ["£11,000 to £90,000", "£30-40k", "£50,000", "Up to £20,000", "Competitive", "£95k+"]


@pytest.fixture
def board(workspace):
    rows = zip(RATES, PAY, strict=True)
    workspace.add("board", [{"who": "x", "rate": rate, "pay": pay} for rate, pay in rows])
    return workspace


def ids(workspace, name="board", **options):
    return [row.record.id for row in workspace.table(name, **options).rows]


def codes(notes):
    return [note.code for note in notes]


def exported(workspace, path, name="board"):
    """Return an XLSX or Parquet export's columns, by heading."""
    report = workspace.export(name, path)
    if path.suffix == ".parquet":
        return pyarrow.parquet.read_table(path).to_pydict(), report
    header, *rows = CalamineWorkbook.from_path(path).get_sheet_by_index(0).to_python()
    cells = (
        [None if cell == "" else cell for cell in column] for column in zip(*rows, strict=True)
    )
    return dict(zip(header, cells, strict=True)), report


@pytest.mark.parametrize(
    ("column", "condition", "expected"),
    [
        ("rate", ">270", [3, 6]),
        ("rate", ">100万元/车", [4]),
        ("rate", "<0.27元/公斤", [1]),
        ("pay", ">=45000", [1, 3, 6]),
        ("pay", "<15k", [1, 4]),
        ("pay", "=35000", [1, 2]),
        ("pay", "=41000..49000", [1]),
    ],
)
def test_a_condition_keeps_its_unit_and_overlaps_ranges(board, column, condition, expected):
    assert ids(board, where=column + condition) == expected
    assert sorted(board.matches(f"{column}:{condition.lstrip('=')}", "board")) == expected


def test_each_unit_is_sorted_by_itself_and_that_is_said(board, cli):
    assert ids(board, sort="-rate") == [3, 6, 1, 4, 2, 5]
    assert codes(board.table("board", sort="-rate").notes) == ["values.several_units"]
    found = board.search("x", "board", sort="-rate")
    assert [hit.id for hit in found.hits][:3] == [3, 6, 1]
    assert codes(found.notes) == ["values.several_units"]
    assert "元/车" in cli("export", "board", "--sort", "rate").stderr
    assert ids(board, sort="pay") == [1, 4, 2, 3, 6, 5]
    assert ids(board, sort="-pay_high")[:4] == [1, 3, 2, 4]
    assert [hit.id for hit in board.search("x", "board", sort="pay").hits][:5] == [
        1,
        4,
        2,
        3,
        6,
    ]


def test_a_chart_never_mixes_units_and_tells_how_it_takes_ranges(board):
    rates = board.chart("board", "rate", by="who")
    assert [(p.label, p.value, p.unit) for p in rates.points] == [
        ("x (元/t)", 280, "元/t"),
        ("x (元/车)", 4_948_000, "元/车"),
    ]
    pay = board.chart("board", "pay", by="who", where="_id<=3")
    assert pay.points[0].value == pytest.approx((50_500 + 35_000 + 50_000) / 3)
    assert "values.ranges_at_middle" in codes(pay.notes)
    assert (
        board.chart("board", "pay", by="who", measure="max", where="_id<=3").points[0].value
        == 90_000
    )


def test_a_data_frame_has_every_value_and_no_column_that_mixes_units_unmarked(board):
    frame = board.dataframe("board").astype(object)
    columns = frame.where(frame.notna(), None).to_dict("list")
    assert columns["rate"] == [260, None, 300, None, None, 280]
    assert columns["rate_value"] == [260, 917_000, 300, 8_979_000, None, 280]
    assert columns["rate_unit"] == ["元/t", "元/车", "元/t", "元/车", None, "元/t"]
    assert (columns["rate_text"], columns["pay"]) == (RATES, PAY)
    assert columns["pay_low"] == [11_000, 30_000, 50_000, None, None, 95_000]
    assert columns["pay_high"] == [90_000, 40_000, 50_000, 20_000, None, None]


@pytest.mark.parametrize("suffix", ["xlsx", "parquet"])
def test_typed_exports_have_every_value_beside_its_text(board, tmp_path, suffix):
    columns, report = exported(board, tmp_path / f"out.{suffix}")
    assert (columns["rate"], columns["pay"]) == (RATES, PAY)
    assert columns["rate (元/t)"] == [260, None, 300, None, None, 280]
    assert columns["rate_value"] == [260, 917_000, 300, 8_979_000, None, 280]
    assert columns["rate_unit"][:2] == ["元/t", "元/车"]
    assert columns["pay_low (£)"][:4] == [11_000, 30_000, 50_000, None]
    assert columns["pay_high (£)"][:4] == [90_000, 40_000, 50_000, 20_000]
    assert any("Competitive" in note for note in report.notes)


def test_a_slip_is_named_even_if_the_sample_misses_it(workspace, cli, tmp_path):
    prices = [1299 + number for number in range(6000)]
    cells = [f"{price:,}" for price in prices] + ["12,99", "1.299"]
    workspace.add("shop", [{"price": cell} for cell in cells])
    frame = workspace.dataframe("shop")
    assert frame["price"].sum() == sum(prices)
    sheet, report = exported(workspace, tmp_path / "shop.xlsx", "shop")
    assert sheet["price"] == [*prices, "12,99", "1.299"]
    told = [
        frame.attrs["notes"],
        report.notes,
        workspace.table("shop", where="price>0").notes,
        workspace.chart("shop", "price", by="_source").notes,
        [cli("columns", "shop").stdout],
    ]
    assert all("'12,99', '1.299'" in notes[0] for notes in told)


def test_values_are_in_the_unit_of_their_heading(workspace, tmp_path):
    workspace.add("bids", [{"预算（万元）": cell} for cell in ("120", "1.2亿", "5000元")])
    assert workspace.dataframe("bids")["预算（万元）"].tolist() == [120, 12_000, 0.5]
    for condition in (">500", ">500万", ">=1.2亿元"):
        assert ids(workspace, "bids", where=f"预算（万元）{condition}") == [2]
    workspace.add("plain", [{"预算（万元）": cell} for cell in ("120.5", "0.07")])
    assert exported(workspace, tmp_path / "a.xlsx", "plain")[0]["预算（万元）"] == [120.5, 0.07]


def test_bare_numbers_take_another_sources_unit_only_if_their_size_fits(workspace):
    workspace.add("loads", [{"load": "9000kg"}, {"load": "12000kg"}], source="a")
    for source, cell in (("tonnes", "11"), ("kilograms", "8000"), ("neither", "50000000")):
        workspace.add("loads", [{"load": cell, source: "x"}], source=source)
    assert workspace.dataframe("loads")["load"].fillna(0).tolist() == [9000, 12000, 11000, 8000, 0]


def test_setting_a_type_says_what_really_happened(workspace, cli):
    cells = [("12", "Ann", "01/02/55"), ("see note", "Bo", "03/04/61"), ("ask", "Cy", "05/06/62")]
    workspace.add("t", [dict(zip(("n", "who", "day"), row, strict=True)) for row in cells])
    assert workspace.set_column_type("t", "n", "number").kind == "number"
    with pytest.raises(UsageError, match="nothing was changed"):
        workspace.set_column_type("t", "who", "number")
    assert "past|future" in cli("columns", "type", "t", "day", "dmy").stdout
    assert codes(workspace.table("t", sort="day").notes) == ["values.sorted_as_text"]
    cli("columns", "type", "t", "day", "past")
    assert ids(workspace, "t", where="day=1955-02-01") == [1]


@pytest.mark.skipif(not hasattr(time, "tzset"), reason="Windows cannot change a process's zone")
def test_a_date_filter_follows_the_time_zone(workspace):
    workspace.add("bids", [{"due": "2026-06-30T20:00:00Z", "day": "2026-06-30 20:00"}])
    try:
        for zone, day in (("UTC0", "2026-06-30"), ("CST-8", "2026-07-01"), ("UTC0", "2026-06-30")):
            with pytest.MonkeyPatch.context() as patch:
                patch.setitem(os.environ, "TZ", zone)
                time.tzset()
                assert ids(workspace, "bids", where=[f"due={day}", "day=2026-06-30"]) == [1]
                assert list(workspace.matches(f"due:{day}..{day}", "bids")) == [1]
    finally:
        time.tzset()


def test_stored_values_are_read_again_under_a_new_method(board, monkeypatch):
    from gleanery.columns import types

    def answers():
        found = board.search("x", "board", sort="rate").hits
        return ids(board, where="rate<270"), found[0].id

    with monkeypatch.context() as patch:
        for module in (value_type, types):
            patch.setattr(module, "METHOD", 0)
        patch.setattr(types, "infer_table", lambda columns, **_: [value_type.TEXT] * len(columns))
        assert board.table("board").columns[1].kind == "text"
        board.search("rate:=面议", "board")
    assert answers() == ([1], 1)


def test_times_since_1970_in_json_are_dates(workspace, tmp_path):
    rows = [{"id": 1700000000 + n, "createTime": 1794360600000 + n * 3_600_123} for n in range(3)]
    (tmp_path / "rows.json").write_text(json.dumps(rows))
    workspace.import_files(tmp_path / "rows.json", "rows")
    frame = workspace.dataframe("rows")
    assert frame["createTime"].iloc[0] == datetime.fromtimestamp(1794360600)
    assert frame["id"].iloc[0] == "1700000000"


# The marks of thousands and of decimals, the decimals shown, and the forms of an amount.
COUNTRIES = [
    (",", ".", 2, ["${}", "£{}", "{} USD", "{}元", "¥ {}", "{}", "{} kg", "HK${}"]),
    (".", ",", 2, ["{} €", "€ {}", "R$ {}", "{} TL", "{} kr.", "{}", "{} kg", "${}"]),
    (" ", ",", 2, ["{} €", "{} zł", "{} Kč", "{} руб.", "{}"]),
    ("\u202f", ",", 1, ["{} €", "{} t"]),
    ("'", ".", 2, ["CHF {}", "{}"]),
    (".", ",", 0, ["{} đ", "Rp {}", "{} Ft", "${}", "{} €", "{}", "{} km", "{} Gs"]),
    (",", ".", 0, ["{}円", "₩{}", "{}", "{} đ", "€{}", "{} €", "{} views"]),
    ("", ".", 3, ["{}", "{}吨", "{} t", "{} KWD", "${}"]),
    (",", ".", 3, ["{}", "{} t"]),
]
HEADINGS = ["", "x", "price", "Betrag", "Sales to date", "time", "posted", "cantidad", "n"]


def written(number, thousands, decimal, places, trimmed):
    text = f"{number:,.{places}f}"
    text = text.rstrip("0").rstrip(".") if trimmed and places else text
    return text.translate({ord(","): thousands, ord("."): decimal})


@pytest.mark.parametrize("seed", range(4))
def test_any_countrys_amounts_come_back_right_or_not_at_all(seed):
    rng, read, cells_in_all = random.Random(seed), 0, 0
    for _ in range(400):
        thousands, decimal, places, forms = rng.choice(COUNTRIES)
        form, trimmed = rng.choice(forms), rng.random() < 0.3
        heading = rng.choice(HEADINGS + ["金额"] * (decimal == "."))
        centre, spread = rng.uniform(0.5, 6), rng.choice([0.1, 0.5, 1.5])
        size = rng.choice([3, 8, 40])
        numbers = [
            round(10 ** rng.uniform(centre - spread, centre + spread), places) for _ in range(size)
        ]
        cells = [form.format(written(n, thousands, decimal, places, trimmed)) for n in numbers]
        found = infer(cells, heading)
        scale = {"kg": 1e-3, "km": 1e3}.get(form[3:], 1)
        for cell, number in zip(cells, numbers, strict=True):
            if reading := read_cell(cell, found, datetime.now()):
                assert math.isclose(reading.low, number * scale), (heading, cell, cells)
            read, cells_in_all = read + bool(reading), cells_in_all + 1
    assert read > 0.9 * cells_in_all


DATE_FORMS = [
    "%d/%m/%Y", "%m/%d/%Y", "%d.%m.%Y", "%d-%m-%Y", "%d/%m/%y", "%m/%d/%y", "%y/%m/%d", "%y-%m-%d",
    "%d.%m.%y", "%Y.%m.%d", "%d %b %Y", "%b %d, %Y", "%d-%b-%y", "%A, %d %B %Y", "%b-%y", "%m/%y",
    "%B %Y", "%Y-%m", "%d/%m/%Y %H:%M", "%m/%d/%Y %I:%M %p", "%H:%M %d %b %Y",
]  # fmt: skip


@pytest.mark.parametrize("seed", range(4))
def test_any_countrys_dates_come_back_right_or_not_at_all(seed):
    rng, read, cells_in_all, now = random.Random(seed), 0, 0, datetime.now()
    for _ in range(300):
        form = rng.choice(DATE_FORMS)
        heading = rng.choice(["", "x", "date", "日期", *["month"] * ("%d" not in form)])
        span = rng.choice([20, 400, 3000]) * (1 if "%d" in form else 2)
        size = rng.choice([3, 10, 40])
        days = [now - timedelta(minutes=rng.randrange(span * 1440)) for _ in range(size)]
        cells = [day.strftime(form) for day in days]
        found = infer(cells, heading)
        for cell, day in zip(cells, days, strict=True):
            if reading := read_cell(cell, found, now):
                day = day.replace(second=0, microsecond=0, day=day.day if "%d" in form else 1)
                day = day if "%M" in form else day.replace(hour=0, minute=0)
                assert reading.low == day, (heading, form, cells)
            read, cells_in_all = read + bool(reading), cells_in_all + 1
    assert read > 0.75 * cells_in_all


def test_a_workbooks_numbers_leave_no_doubt_about_their_point(workspace, tmp_path):
    with xlsxwriter.Workbook(tmp_path / "lab.xlsx") as book:
        sheet = book.add_worksheet()
        sheet.write_column(0, 0, ["sample", "a", "b"])
        sheet.write_column(0, 1, ["pH", 7.25, 6.5], book.add_format({"num_format": "0.000"}))
    workspace.import_files(tmp_path / "lab.xlsx", "lab")
    assert workspace.dataframe("lab")["pH"].tolist() == [7.25, 6.5]


def test_codes_of_digits_stay_text_and_sort_by_number(workspace):
    workspace.add("lots", [{"id": cell, "n": "x"} for cell in ("10", "", "9", "0100")])
    assert workspace.table("lots").columns[0].kind == "text"
    assert ids(workspace, "lots", sort="id") == [3, 1, 4, 2]
