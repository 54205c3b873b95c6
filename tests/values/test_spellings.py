"""Columns as people write them, each with its right values, or as text where nothing settles it."""

import time
from datetime import UTC, datetime

import pytest

from gleanery.values.cells import read_cell
from gleanery.values.infer import ColumnSample, infer, infer_table

NOW = datetime(2027, 1, 4, 12, 0)


def readings(cells, heading="", told="auto"):
    """Return each cell's value, its (low, high), or its (value, unit) if that is another."""
    value_type = infer(cells, heading, told)
    found = [read_cell(cell, value_type, NOW) for cell in cells]
    return [
        one and (one[:2] if one.is_range else one.low if one.unit is None else one[1:])
        for one in found
    ]


@pytest.mark.parametrize(
    ("heading", "cells", "values"),
    [
        ("净重(吨)", "31.500|28.260|30", [31.5, 28.26, 30]),
        ("毛重", "31.500|28.260", [31.5, 28.26]),
        ("", "MARCH1|SEPT2|DEC1", [None, None, None]),
        ("prix", "15.000 FCFA|2.500 FCFA", [15000, 2500]),
        ("salary", "$80k|$100,000", [80000, 100000]),
        ("price", "1,250 TND|12,500 TND", [None, None]),
        ("week", "2026-01|2026-02|2026-11", [None, None, None]),
        ("Net (t)", "31.500|28.260|30", [31.5, 28.26, 30]),
        ("Net weight", "31.500|28.260", [31.5, 28.26]),
        ("Aufrufe", "1.234|56|789|12.345", [1234, 56, 789, 12345]),
        ("", "0,750|1,250|2,500", [0.75, 1.25, 2.5]),
        ("Views", "1,299|2,500|30|15", [1299, 2500, 30, 15]),
        ("", "150.000 đ|85.000₫|1.250.000 VND|150,000đ", [150000, 85000, 1250000, 150000]),
        ("", "1.727 Ft|990 Ft", [1727, 990]),
        ("Height", "1.727 Ft|6 Ft", [0.5263896, 1.8288]),
        ("Giá (VND)", "150.000|85.000", [150000, 85000]),
        ("", "Rp 150.000|Rp85.000|Rp 1,5 juta", [150000, 85000, 1500000]),
        ("", "1.299 TL|2.499,90 TL", [1299, 2499.9]),
        ("", "1.299,- Kč|12 990 Kč", [1299, 12990]),
        ("", "R$ 1.299|R$ 2.499", [1299, 2499]),
        ("", "15.990 €|9.490 €", [15990, 9490]),
        (
            "",
            "27,90 € *|ab 5,00 €|12€50|€ 27,–|1,2 Mio. € inkl. MwSt.",
            [27.9, (5, None), 12.5, 27, 1.2e6],
        ),
        ("", "CHF 1’299.–|CHF 45.50", [1299, 45.5]),
        ("", "₹1,23,456|Rs. 499/-|₹2.5 lakh|₹1.2 crore", [123456, 499, 250000, 1.2e7]),
        ("", "1億2000万円|3,980円(税込)|1万2千円", [1.2e8, 3980, 12000]),
        ("", "3억 5000만원|12,000원", [3.5e8, 12000]),
        ("", "١٢٣٫٥|٤٥", [123.5, 45]),
        (
            "",
            "￥255.000000万元（人民币）|478029.00(元)|人民币12.5万元整|91.7(万元)",
            [2550000, 478029, 125000, 917000],
        ),
        (
            "",
            "壹佰贰拾万零伍佰元整|3万5元|3200元（可议）|500元(大写:伍佰元整)",
            [1200500, 35000, 3200, 500],
        ),
        ("", "$12.99 each|US $5|(€45)|$10 CAD|$7", [12.99, 5, (-45, "€"), (10, "C$"), 7]),
        ("", "$12.50|150.000 đ|27,90 €|$1,299", [12.5, (150000, "₫"), (27.9, "€"), 1299]),
        ("预算（万元）", "120|1.2亿|5000元|3万|800万元", [1.2e6, 1.2e8, 5000, 3e4, 8e6]),
        ("Revenue ($m)", "12.5|$3|1.2bn|$12,500,000", [12.5e6, 3e6, 1.2e9, None]),
        ("金额（万元）", "120|1亿2000万|3万5", [1.2e6, 1.2e8, 35000]),
        ("", "3吨半|2吨", [3.5, 2]),
        ("", "-10--2℃|3--8℃", [(-10, -2), (3, 8)]),
        ("Cost (£'000)", "12|2m", [12000, 2e6]),
        ("Weight (kg)", "500|1.2万", [0.5, 12]),
        ("", "$ (1,200.00)|($5.00)|$1,000.00-|$7", [-1200, -5, -1000, 7]),
        ("年薪", "20-30万/年|25万/年|2万/月", [(2e5, 3e5), 2.5e5, (2e4, "/月")]),
        ("", "(17 Reviews)|(2,167 Reviews)", [17, 2167]),
        ("reply count", "[31]|[7]", [31, 7]),
        ("profit", "(45)|12|[3]|8", [-45, 12, None, 8]),
        ("", "3|1K|2K|45", [3, 1000, 2000, 45]),
        (
            "",
            "£1,299|£2,499|£3,199|£1,899|£12,99|£5,49|£7,99",
            [1299, 2499, 3199, 1899, None, None, None],
        ),
        ("", "12,99 €|5,49 €|7,99 €|1,299 €", [12.99, 5.49, 7.99, None]),
        ("累计销量（截至日期）", "45000|45123|45211", [45000, 45123, 45211]),
        ("Price per kg", "5|7", [5, 7]),
        ("Revenue", "12345678901|500k|1.2m", [12345678901, 5e5, 1.2e6]),
        ("Sales to date", "31000|45210|45838|46102", [31000, 45210, 45838, 46102]),
        ("Posted", "45210|45838|46102", [45210, 45838, 46102]),
        ("Date", "31000", [31000]),
        ("Turnover", "1718000000|1790000123", [1718000000, 1790000123]),
        ("Followers", "18K|1M|950", [18000, 1e6, 950]),
        ("电话费", "35.5|20", [35.5, 20]),
        ("", "12.50|3.5|7.25", [12.5, 3.5, 7.25]),
        ("", "5 mW|5 MW|7 mW|8 MW", [5, (5, "MW"), 7, (8, "MW")]),
        ("", "260元/吨|3500元/车|280/吨|0.3元每公斤|300", [260, (3500, "元/车"), 280, 300, None]),
        ("", "30吨|50方|12吨", [30, (50, "m³"), 12]),
        (
            "",
            "£11,000 to £90,000|£30-40k|Up to £5,000|£7,000",
            [(11000, 90000), (30000, 40000), (None, 5000), 7000],
        ),
        (
            "",
            "£30,000 - £40,000 per annum|£35,000 a year|£15 per hour",
            [(30000, 40000), 35000, (15, "£/hour")],
        ),
        ("", "11-20吨|500公斤~2吨|5吨以上|30多吨", [(11, 20), (0.5, 2), (5, None), (30, None)]),
        (
            "薪资",
            "1-1.5万|8000-1.2万|8千-1万|15-25K·14薪",
            [(1e4, 1.5e4), (8000, 12000), (8000, 1e4), (15000, 25000)],
        ),
        ("Gewicht (t)", "31,500|28,260|30|29", [31.5, 28.26, 30, 29]),
        ("Poids (t)", "24,500|23,860|22,140", [24.5, 23.86, 22.14]),
        ("Weight (t)", "24,500|23,860", [24500, 23860]),
        ("Cargo (t)", "24,500|950|1,200", [24500, 950, 1200]),
        ("Importe (miles de euros)", "1,2 M€|350", [1.2e6, 350_000]),
        ("Montant (en milliers d'euros)", "1,2 M€|350", [1.2e6, 350_000]),
        ("Budget (estimated)", "£1.2m|350000", [1.2e6, 350_000]),
        ("载重", "2T|3T|5T", [2, 3, 5]),
        ("Company size", "11-50|51-200", [(11, 50), (51, 200)]),
        ("重量(吨)", "3-5|8|20-10|9", [(3, 5), 8, None, 9]),
        ("", "von 1.200 bis 1.500,50 €|10 à 20 €|5,50 €", [(1200, 1500.5), (10, 20), 5.5]),
    ],
)
def test_amounts(heading, cells, values):
    assert readings(cells.split("|"), heading) == values


@pytest.mark.parametrize("typo", ["12,99", "1.299", "1,2999"])
@pytest.mark.parametrize("size", [9, 499])
def test_one_slip_decides_nothing_and_has_no_value(typo, size):
    prices = [1299 + 23 * number for number in range(size)]
    assert readings([f"{price:,}" for price in prices] + [typo], "price") == [*prices, None]


@pytest.mark.parametrize(
    ("heading", "cells", "doubt", "told", "first"),
    [
        ("Preis", "150.000|85.000", "decimal_mark", "decimal-comma", 150000),
        ("Einwohner", "12.345|3.456", "decimal_mark", "decimal-comma", 12345),
        ("", "$15.990|$7.490", "decimal_mark", "decimal-comma", 15990),
        ("", "1,859 €|1,799 €", "decimal_mark", "decimal-comma", 1.859),
        ("Teher (t)", "31,500|28,260|30|29", "decimal_mark", "decimal-comma", 31.5),
        ("Teher (t)", "24,500|23,860|22,140", "decimal_mark", "decimal-comma", 24.5),
        ("Hinta (tuhatta euroa)", "1,2 M€|350|400", "unknown_scale", "number", 1.2e6),
        ("Dx", "250.00|401.9|272.40", "label", "number", 250),
        ("尺码", "2T|3T|4T", "label", "number", 2),
        ("size", "10-12|8-10|12-14", "label", "number", (10, 12)),
        ("purity", "18K|14K|24K|925", "shorthand", "number", 18000),
        ("", "2700K|3000K", "shorthand", "number", 2.7e6),
        ("ref", "3.10|3.9|4.1", "numbering", "number", 3.1),
        ("", "12|15|n/k|see below|18", "some_amounts", "number", 12),
        ("period end", "03/15/55|04/20/61", "century", "past", datetime(1955, 3, 15)),
        ("", "Jan-25|Feb-25|Mar-25", "day_or_year", "my", datetime(2025, 1, 1)),
        ("", "Jan 25|Feb 25|Mar 25", "day_or_year", "my", datetime(2025, 1, 1)),
        ("expiry", "03/27|11/29", "day_or_year", "my", datetime(2027, 3, 1)),
        ("time", "9.30|10.15|14.00", "numbering", "number", 9.3),
        ("lead time", "7-15|10-20", "range_or_date", "number", (7, 15)),
        ("", "01/02/55|03/04/61", "day_or_month", "dmy past", datetime(1955, 2, 1)),
    ],
)
def test_a_doubtful_column_stays_text_until_it_is_settled(heading, cells, doubt, told, first):
    cells = cells.split("|")
    value_type = infer(cells, heading)
    assert (value_type.kind, value_type.doubt.code) == ("text", f"values.{doubt}")
    assert told.split()[0] in value_type.doubt.choices
    assert readings(cells, heading, told)[0] == first


@pytest.mark.parametrize(
    ("heading", "cells"),
    [
        ("section", "3.10|3.11"),
        ("", "2011-12|2012-13"),
        ("", "30m|2h|45m"),
        ("", "100¹|200²"),
        ("", "三星|一方|七八吨"),
        ("", "12 Oak|7 Elm|3 Ash"),
        ("", "500 (thousands) units|$500 (per head of 4)x"),
        ("", "R5|R12"),
        ("plan", "401k|403b"),
        ("", "(117)|(124)|(3)|(9)|n"),
        ("", "5月前|2025年前"),
        ("", "2027-01-08 12:00 CST"),
    ],
)
def test_look_alikes_stay_text(heading, cells):
    assert infer(cells.split("|"), heading).kind == "text"


@pytest.mark.parametrize(
    ("moment", "cells"),
    [
        (
            (2027, 1, 8, 12),
            "8 January 2027, 12pm|Friday 8th of January 2027 at noon|"
            "12:00, 8 Jan 2027|2027年1月8日中午12点",
        ),
        (
            (2027, 1, 11, 15),
            "Jan. 11, 2027, 3 p.m.|11 janvier 2027 à 15h|"
            "11. Januar 2027, 15 Uhr|2027년 1월 11일 오후 3시",
        ),
        (
            (2026, 11, 11, 9, 30),
            "2026年11月11日 09点30分|2026年11月11日上午9时30分前|"
            "2026-11-11 9.30am|11.11.2026 9.30 Uhr|"
            "二〇二六年十一月十一日九点半",
        ),
        (
            (2026, 3, 24),
            "二〇二六年三月二十四日|二零二六年三月二十四日 星期二|"
            "24 de marzo de 2026|24 марта 2026 г.|"
            "令和8年3月24日|2026. 03. 24.|"
            "ngày 24 tháng 3 năm 2026|24MAR2026",
        ),
        ((2026, 2, 1), "01.02.2026|1er février 2026|Feb 2026|02/2026|Feb '26"),
        ((2027, 1, 9), "2027-01-08 24:00|2027年1月8日晚上12点"),
        ((2027, 1, 1, 12), "vor 3 Tagen|il y a 3 jours|hace 3 días|2d 24h ago"),
        ((2027, 1, 7, 12), "in 3 days|3天后"),
    ],
)
def test_dates(moment, cells):
    for cell in cells.split("|"):
        assert readings([cell]) == [datetime(*moment)], cell


@pytest.mark.parametrize(
    ("heading", "cell"),
    [
        ("", "2026年11月11日 09点30分（北京时间）"),
        ("", "北京时间2026-11-11 9:30"),
        ("", "11 November 2026 02:30 CET"),
        ("", "Nov 10, 2026, 8:30 PM EST"),
        ("", "Wed Nov 11 2026 09:30:00 GMT+0800 (China Standard Time)"),
        ("", "Wed Nov 11 01:30:00 UTC 2026"),
        ("", "2026-11-10T20:30-05:00"),
        ("", "10/Nov/2026:20:30:00 -0500"),
        ("", "/Date(1794360600000+0800)/"),
        ("publishTime", "1794360600000"),
        ("created_at", "1794360600"),
        ("发布时间", "1794360600.25"),
    ],
)
def test_a_moment_is_the_same_in_any_spelling(heading, cell):
    [moment] = readings([cell], heading)
    assert moment.astimezone(UTC) == datetime(2026, 11, 11, 1, 30, tzinfo=UTC)


def test_times_since_1970_at_one_hour_need_no_heading():
    cells = [str((1794326400 + 86400 * day) * 1000) for day in range(4)] + ["0"]
    assert readings(cells, "f7")[::4] == [datetime.fromtimestamp(1794326400), None]
    assert infer([str(int(time.time()) + n) for n in range(4)], "f7").kind == "number"


@pytest.mark.parametrize(
    ("heading", "cells", "first"),
    [
        ("month", "Jan-25|Feb-25", (2025, 1, 1)),
        ("", "Jan-99|Feb-01", (1999, 1, 1)),
        ("", "2025-06|2025-07", (2025, 6, 1)),
        ("", "Dec 25|Dec 28|Jan 2", (2026, 12, 25)),
        ("born", "03/15/55|07/22/30", (1955, 3, 15)),
        ("Geburtsdatum", "15.03.30|22.07.55", (1930, 3, 15)),
        ("maturity", "03/15/55|07/22/71", (2055, 3, 15)),
        ("", "25/03/26|02/04/26|09/04/26|17/04/26|28/04/26|05/05/26", (2026, 3, 25)),
        ("发布时间", "11:05|12-03|01-02", (2027, 1, 4, 11, 5)),
        ("发布时间", "12-03|01-02", (2026, 12, 3)),
        ("月份", "25-Jan|25-Feb|25-Mar", (2025, 1, 1)),
        ("", "25-Dec|28-Dec|02-Jan", (2026, 12, 25)),
        ("", "2026 年 3 月 5 日 9 时 30 分 止", (2026, 3, 5, 9, 30)),
        ("", "2026年 11月 11日 14:30 时", (2026, 11, 11, 14, 30)),
        ("", "贰零贰陆年叁月贰拾肆日", (2026, 3, 24)),
        ("", "二○二六年十二月", (2026, 12, 1)),
        ("", "2026年11月11日（星期三）下午2点", (2026, 11, 11, 14)),
        ("", "2026年11月11日09时30分00秒", (2026, 11, 11, 9, 30)),
        ("月份", "2025.10|2025.9", (2025, 10, 1)),
        ("", "8 Jan 2027 17.00", (2027, 1, 8, 17)),
        ("发布日期", "3月20日", (2026, 3, 20)),
        ("截止日期", "5月20日", (2027, 5, 20)),
        ("Invoice date", "45838|45840|45871", (2025, 6, 30)),
        ("", "45838|2025-07-01", (2025, 6, 30)),
    ],
)
def test_a_column_supplies_what_its_dates_leave_out(heading, cells, first):
    assert readings(cells.split("|"), heading)[0] == datetime(*first)


def test_one_slip_does_not_choose_between_day_and_month():
    firsts = [f"{month:02}/01/{year}" for month in range(1, 13) for year in range(2020, 2026)]
    assert infer([*firsts, "13/01/2025"]).doubt.code == "values.day_or_month"
    days = [f"{day:02}/03/2025" for day in range(1, 32)]
    assert readings([*days, "03/25/2025"])[::31] == [datetime(2025, 3, 1), None]


@pytest.mark.parametrize(
    ("cell", "low", "high"),
    [
        ("2026年11月1日至11月8日", (2026, 11, 1), (2026, 11, 8)),
        ("28 Dec – 3 Jan 2024", (2023, 12, 28), (2024, 1, 3)),
        ("2026-11-01 ~ 2026-11-08", (2026, 11, 1), (2026, 11, 8)),
        ("2026-11-01 08:00-10:00", (2026, 11, 1, 8), (2026, 11, 1, 10)),
    ],
)
def test_a_span_of_dates_has_two_ends(cell, low, high):
    assert readings([cell]) == [(datetime(*low), datetime(*high))]


def test_a_column_in_doubt_follows_the_others_of_its_table():
    table = {
        "Menge": ["1,250", "2,500"],
        "Einwohner": ["12.345", "3.456"],
        "Preis": ["12,50 €", "3,99 €"],
        "von": ["01/02/2025", "03/04/2025"],
        "bis": ["25/02/2025", "03/05/2025"],
    }
    types = infer_table([ColumnSample(cells, heading) for heading, cells in table.items()])
    firsts = [
        read_cell(cells[0], one, NOW).low for cells, one in zip(table.values(), types, strict=True)
    ]
    assert firsts == [1.25, 12345, 12.5, datetime(2025, 2, 1), datetime(2025, 2, 25)]
