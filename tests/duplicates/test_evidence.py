"""Only what is known to be one thing is folded, whatever the headings say."""

import pytest

from gleanery import group_duplicates
from gleanery.errors import UsageError

ORDER = {"customer": "Ann Lee", "item": "Coffee", "amount": "$4.50", "date": "2025-05-08"}
LOAD = {"起点": "成都", "终点": "北京", "货物": "钢材", "重量": "30吨", "装车日期": "2025-05-08"}
NOTICE = {"标题": "道路养护招标公告", "采购人": "市交通局", "预算": "120万元"}
PATENT = {
    "title": "Heat pump with a staged compressor",
    "abstract": "A heat pump has a compressor whose stages are cooled by the returning gas. " * 5,
}
TRANSFER = {"From": "Ann", "To": "Bob", "Amount": "$50", "Date": "2025-05-08", "Memo": "rent"}
PARCEL = {"发货地": "杭州", "收货地": "成都", "品名": "茶叶", "重量": "2kg", "金额": "80元"}
FARE = {"摘要": "成都到北京 高铁 778元", "报销人": "王芳", "日期": "2025-05-08"}
TAXI = {"from": "上海", "to": "苏州", "车型": "商务车", "fare": "300元"}
FEE = {"摘要": "招标公告发布", "单位": "某报社", "金额": "500元", "posted": "2025-05-08"}
JOB = {"title": "Analyst", "company": "Acme", "salary": "£40,000", "posted": "2025-05-08"}


def folds(one, other, sources="aa"):
    return group_duplicates([one, other], sources=sources) == [[0, 1]]


def link(number, site="a"):
    return {"link": f"https://{site}.example/item/{number}"}


@pytest.mark.parametrize("base", [ORDER, LOAD, NOTICE, PATENT], ids=lambda row: next(iter(row)))
@pytest.mark.parametrize(
    ("heading", "one", "other"),
    [
        ("操作", "买入", "卖出"),
        ("id", "1001", "1002"),
        ("编号", "ZB2025-001", "ZB2025-002"),
        ("id", "US10123456B2", "US10123457B2"),
        ("序号", "1", "2"),
        ("来源", "中央财政", "地方配套"),
        ("site", "North yard", "South yard"),
        ("keywords", "red", "blue"),
        ("type", "refund", ""),
        ("contact", "Williams", "William"),
        ("power", "5 mW", "5 MW"),
        ("speed", "100 Mb", "100 MB"),
        ("price", "1.000 €", "1 €"),
        ("coupon", "aB3xY", "Ab3Xy"),
        ("退改", "3天前", "7天前"),
        ("url", "https://a.example/?utm_source=google", "https://a.example/?utm_source=bing"),
    ],
)
def test_rows_of_one_file_that_differ_in_one_cell_stay_apart(base, heading, one, other):
    assert not folds(base | {heading: one}, base | {heading: other})


@pytest.mark.parametrize("sources", ["ab", None])
@pytest.mark.parametrize("more", [{}, link(1)], ids=["no link", "the same link"])
@pytest.mark.parametrize(
    ("heading", "one", "other"),
    [
        ("操作", "买入", "卖出"),
        ("id", "1001", "1002"),
        ("来源", "淘宝网", "京东平台"),
        ("views", "100", "250"),
        ("type", "refund", ""),
        ("tip", "$1.00", ""),
        ("created", "2025-05-08 08:00", "2025-05-08 17:30"),
        ("code", "ab", "AB"),
        ("at", "2025-05-08 08:00:00.123", "2025-05-08 08:00:00.456"),
        ("数量", "约30", "30"),
        ("paid", "none", "unknown"),
        ("price", "1.500 €", "1.5 €"),
    ],
)
def test_orders_of_two_files_stay_apart_too(sources, more, heading, one, other):
    assert not folds(ORDER | more | {heading: one}, ORDER | more | {heading: other}, sources)


@pytest.mark.parametrize("row", [ORDER, LOAD, NOTICE, PATENT, ORDER | link(1), LOAD | link("x")])
def test_equal_lines_fold_only_across_sources_and_one_for_one(row):
    assert group_duplicates([row] * 3, sources="aaa") == []
    assert group_duplicates([row] * 5, sources="aaabb") == [[0, 3], [1, 4]]


def test_a_posting_that_is_listed_twice_is_known_by_its_page():
    assert folds(LOAD | link(71), LOAD | link(71))
    assert not folds(LOAD | link("71?utm_source=a"), LOAD | link("71?utm_source=b"))


def test_equal_lines_pair_off_in_a_crowd():
    count = 3000
    groups = group_duplicates([ORDER] * 2 * count, sources="a" * count + "b" * count)
    assert groups == [[at, count + at] for at in range(count)]


def test_the_same_row_may_be_formatted_in_another_way():
    assert folds(ORDER, ORDER | {"amount": "$4.5", "date": "May 8, 2025"}, "ab")


@pytest.mark.parametrize("row", [ORDER, TRANSFER, PARCEL, FARE, TAXI, FEE, PATENT | {"qty": "2"}])
def test_what_is_no_posting_is_never_reposted(row):
    assert not folds(row | link(1), row | link(2))
    assert not folds(row | link(1), row | link(2), "ab")


@pytest.mark.parametrize("row", [LOAD, NOTICE, PATENT, JOB])
def test_a_posting_folds_with_its_repost_and_with_other_boards(row):
    assert folds(row | link(1) | {"浏览量": "80"}, row | link(2) | {"浏览量": "3"})
    here, there = {"id": "7", "操作": "查看"}, {"id": "9", "操作": "详情"}
    assert folds(row | link(1) | here, row | link(2, "b") | there, "ab")


@pytest.mark.parametrize(
    ("one", "other", "is_repost"),
    [
        ({"id": "71"} | link(71), {"id": "95"} | link(95), True),
        ({"编号": "H71", "发布时间": "05-06"}, {"编号": "H95", "发布时间": "05-07"}, True),
        ({"编号": "H71", "views": "9"} | link(1), {"编号": "H95", "views": "2"} | link(2), True),
        ({"编号": "H71", "发布时间": "05-06"}, {"编号": "H95", "发布时间": "05-06"}, False),
        ({"编号": "YD71"} | link("YD71"), {"编号": "YD95"} | link("YD95"), False),
        ({"id": "71", "录入时间": "05-06"}, {"id": "95", "录入时间": "05-07"}, False),
        ({"运费": "5000元"}, {"运费": ""}, False),
        ({"运费": "5000元", "发布时间": "05-06"}, {"运费": "", "发布时间": "05-07"}, True),
        ({"created": "2025-05-06 08:00"}, {"created": "2025-05-06 13:00"}, False),
        ({"created": "2025-05-06"} | link(1), {"created": "2025-05-07"} | link(2), True),
        ({"posted": "yes"}, {"posted": "no"}, False),
        ({"posted": "2025-05-06"}, {"posted": ""}, False),
        ({"发布时间": "14:05"}, {"发布时间": "昨天"}, True),
        ({"rank": "A-1"} | link(1), {"rank": "B-2"} | link(2), False),
        ({"项目": "运费"}, {"项目": "装车"}, False),
        ({"已付": "✓"}, {"已付": ""}, False),
        ({"damage": "none"}, {"damage": "unknown"}, False),
        ({"备注": "急！欢迎来电"}, {"备注": ""}, True),
        ({"photo": "https://a.example/1.jpg"}, {"photo": "https://a.example/2.jpg"}, False),
    ],
)
def test_a_board_s_reposts_are_told_from_a_haulier_s_trips(one, other, is_repost):
    assert folds(LOAD | one, LOAD | other) == is_repost


def test_a_project_number_counts_on_every_portal():
    here, there = NOTICE | link(1) | {"编号": "ZB2025-001"}, NOTICE | link(2, "b")
    assert folds(here, there | {"编号": "ZB2025-001"}, "ab")
    assert not folds(here, there | {"编号": "ZB2025-002"}, "ab")


def test_a_shop_that_gives_no_price_is_not_taken_to_ask_another_s():
    desk = {"name": "Oak desk", "brand": "Nord", "colour": "red", "size": "L", "price": "£199"}
    assert folds(desk | link(1), desk | link(1, "b"), "ab")
    assert not folds(desk | link(1), desk | link(1, "b") | {"price": ""}, "ab")


def test_named_columns_fold_within_a_source():
    assert group_duplicates([ORDER, ORDER], columns=list(ORDER), sources="aa") == [[0, 1]]


def test_the_lines_of_an_export_name_their_sources():
    lines = [ORDER | {"_sources": [name]} for name in ("a.csv", "a.csv", "b.csv")]
    assert group_duplicates(lines) == [[0, 2]]
    with pytest.raises(UsageError, match="2 sources were given for 3 rows"):
        group_duplicates(lines, sources="ab")
