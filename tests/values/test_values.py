from datetime import UTC, datetime

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gleanery.values.cell_reader import cell_reader
from gleanery.values.cells import parse, read_cell
from gleanery.values.dates import is_relative
from gleanery.values.infer import infer
from gleanery.values.value_type import ValueType

NOW = datetime(2025, 6, 30, 12, 0)


def read(cells, heading=""):
    value_type = infer(cells, heading)
    return [parse(cell, value_type, NOW) for cell in cells]


@pytest.mark.parametrize(
    ("cells", "kind", "unit", "values"),
    [
        (["12.5", "30", "-5", ""], "number", "", [12.5, 30, -5, None]),
        (["1,234", "12,345.50"], "number", "", [1234, 12345.5]),
        (["1.234", "12,5"], "number", "", [1234, 12.5]),
        (["1.200", "950"], "number", "", [1200, 950]),
        (["1 234,50 €", "9,99 €"], "money", "€", [1234.5, 9.99]),
        (["1.1万", "3亿", "800", "2.5k"], "number", "", [11000, 3e8, 800, 2500]),
        (["¥3200", "2600块", "1.2万元", "面议"], "money", "元", [3200, 2600, 12000, None]),
        (["￥３２００", "RMB 15"], "money", "元", [3200, 15]),
        (["$5M", "-$3.50", "US$ 1,000"], "money", "$", [5e6, -3.5, 1000]),
        (["260元/吨", "0.3元/公斤", "5000元"], "money", "元/t", [260, 300, None]),
        (["21.5吨", "7500公斤", "23t", "约2吨", "500千克"], "weight", "t", [21.5, 7.5, 23, 2, 0.5]),
        (["2吨", "300公斤", "12"], "weight", "t", [2, 0.3, None]),
        (["9.6m", "13米"], "length", "m", [9.6, 13]),
        (["30方", "12m³"], "volume", "m³", [30, 12]),
        (["12%", "7.5 %"], "number", "%", [12, 7.5]),
        (["1 view", "35 views"], "number", "view", [1, 35]),
    ],
)
def test_amounts_are_read_in_the_unit_of_their_column(cells, kind, unit, values):
    assert (infer(cells).kind, infer(cells).unit) == (kind, unit)
    assert read(cells) == values


def test_a_heading_supplies_the_unit():
    assert read(["120", "1.5万"], "预算（万元）") == [1_200_000, 15_000]
    assert read(["7500"], "Weight (kg)") == [7.5]


@pytest.mark.parametrize(
    "cells",
    [
        ["00601", "10001"],
        ["7495396815497821"],
        ["02885551234"],
        ["13912345678", "13800001111"],
        ["+86 139 1234 5678"],
        ["3-5", "10-20"],
        ["4/5", "3/5"],
        ["1.2.10", "1.3.11"],
        ["3号", "4号"],
        ["=1+1"],
        ["192.168.0.1"],
        ["面议", "面议"],
        ["成都", "12"],
        ["5G", "4G"],
    ],
)
def test_codes_ranges_and_words_stay_text(cells):
    assert infer(cells).kind == "text"


def test_spreadsheet_habits_are_understood():
    assert read(["(45)", "12.5-", "30"]) == [-45, -12.5, 30]
    assert read(["(45)", "(12)"]) == [None, None]
    assert read(["45838"], "发布日期") == [datetime(2025, 6, 30)]
    assert read(["45838"], "views") == [45838]


def test_a_heading_can_mark_digits_as_a_code():
    assert infer(["85551234", "62220000"], "联系电话").kind == "text"
    assert infer(["85551234", "62220000"], "paid").kind == "number"


@pytest.mark.parametrize(
    ("cell", "moment"),
    [
        ("2025-06-03", datetime(2025, 6, 3)),
        ("[2025.6.3]", datetime(2025, 6, 3)),
        ("2025/6/3 9:05", datetime(2025, 6, 3, 9, 5)),
        ("2025年6月3日 星期二 下午2:30", datetime(2025, 6, 3, 14, 30)),
        ("5月8号", datetime(2025, 5, 8)),
        ("7月2日", datetime(2025, 7, 2)),
        ("12月30日", datetime(2024, 12, 30)),
        ("Tuesday, June 3rd, 2025 at 12:10 AM", datetime(2025, 6, 3, 0, 10)),
        ("3-Jun-25", datetime(2025, 6, 3)),
        ("3分钟前", datetime(2025, 6, 30, 11, 57)),
        ("半个小时前", datetime(2025, 6, 30, 11, 30)),
        ("2 days ago", datetime(2025, 6, 28, 12)),
        ("昨天 08:15", datetime(2025, 6, 29, 8, 15)),
    ],
)
def test_dates_are_read_against_the_time_of_reading(cell, moment):
    assert read([cell]) == [moment]


def test_a_time_with_a_zone_becomes_local_time():
    [moment] = read(["2025-06-03T08:00:00+08:00"])
    assert moment.astimezone(UTC) == datetime(2025, 6, 3, tzinfo=UTC)


def test_the_column_decides_between_day_and_month():
    assert read(["01/02/2024", "25/02/2024"])[0] == datetime(2024, 2, 1)
    assert read(["01/02/2024", "02/25/2024"])[0] == datetime(2024, 1, 2)
    assert read(["01-07 15:28", "11-30 09:11"])[0] == datetime(2025, 1, 7, 15, 28)


@pytest.mark.parametrize(
    "cells", [["01/02/2024", "03/04/2024"], ["25/02/2024", "02/25/2024"], ["1.250 €", "2.375 €"]]
)
def test_an_ambiguous_column_stays_text_and_says_why(cells):
    value_type = infer(cells)
    assert value_type.kind == "text"
    assert any(cell.split()[0] in value_type.doubt.example for cell in cells)


def test_eight_digits_are_a_date_only_under_a_date_heading():
    assert infer(["20240105"], "发布日期").kind == "date"
    assert infer(["20240105"], "金额").kind == "number"


def test_relative_times_are_recognised():
    assert all(map(is_relative, ["刚刚", "3分钟前", "an hour ago", "今天 10:20"]))
    assert not any(map(is_relative, ["2025-06-03", "前进", ""]))


PIECES = [
    *"0123456789.,-/: +e'",
    "万",
    "元",
    "吨",
    "年",
    "月",
    "日",
    "前",
    "$",
    "kg",
    "jan",
    "z",
    "²",
    "٣",
]
CELLS = st.lists(st.sampled_from(PIECES), max_size=20).map("".join) | st.text(max_size=12)


@settings(derandomize=True, max_examples=300, deadline=None)
@given(st.lists(CELLS, max_size=4), CELLS)
def test_any_column_gives_values_of_its_kind_or_none(cells, heading):
    for value_type in (infer(cells, heading), ValueType("date", order="dmy"), ValueType("number")):
        expected = datetime if value_type.kind == "date" else float
        for cell in cells:
            assert isinstance(parse(cell, value_type, NOW), expected | None)


SHAPED = st.from_regex(
    r"(\$|-|€ ?|约|\()?\d{1,4}([., ]\d{2,3}){0,3}(万元| ?kg|lb|k|%|元/斤| đ|\)|\+)?"
    r"|\d{1,4}[-/.]\d\d?[-/.]\d{1,4}([ T]\d\d:\d\d(:\d\d(\.5)?(Z|\+08:00)?)?)?",
    fullmatch=True,
    alphabet=st.characters(max_codepoint=0x7F, include_characters="€约万元斤đ"),
)


@settings(derandomize=True, max_examples=150, deadline=None)
@given(st.lists(SHAPED, min_size=1, max_size=6), st.sampled_from(["", "预算(万元)", "Weight (kg)"]))
def test_the_quick_reader_agrees_with_the_plain_one(cells, heading):
    for told in ("auto", "number", "decimal-comma", "dmy", "mdy"):
        value_type = infer(cells, heading, told)
        quick = cell_reader(value_type)
        for cell in cells:
            assert quick(cell, NOW.timestamp()) == read_cell(cell, value_type, NOW)


@settings(derandomize=True, deadline=None)
@given(st.lists(st.integers(-(10**11), 10**11), min_size=1, max_size=5), st.booleans())
def test_formatted_numbers_are_read_back(cents, decimal_comma):
    cells = [f"{amount / 100:,.2f}" for amount in cents]
    if decimal_comma:
        cells = [cell.translate(str.maketrans(",.", ".,")) for cell in cells]
    assert read(cells) == [amount / 100 for amount in cents]
