import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from gleanery import group_duplicates
from gleanery.errors import NotFoundError, UsageError
from gleanery.text.vocabulary import Term, Vocabulary

LOAD = {
    "出发地": "成都",
    "目的地": "北京",
    "货物": "钢材",
    "重量": "30吨",
    "车型": "高栏车",
    "运费": "5000元",
    "装车日期": "2025-05-08",
}
TEXT = "成都到北京，有瓷砖30吨，求9.6米高栏车，运费5000元，5月8日装车"
ARTICLE = [
    "The council met on Tuesday to discuss the future of the harbour and its ageing cranes.",
    "Members heard that repairs to the eastern quay would cost $250,000 and take two winters.",
    "Shipping agents warned that vessels were already being diverted to rival ports.",
    "A report by the harbour master blamed years of thin maintenance for the state of the piles.",
    "Fishermen asked for their berths to be kept open while the contractors are at work.",
    "The chair promised a decision once the engineers have finished their underwater survey.",
    "Residents can read the plans in the library, where a model of the quay is on display.",
]


def joined(one, other, **options):
    rows = [row if isinstance(row, dict) else {"text": row} for row in (one, other)]
    return group_duplicates(rows, **options) == [[0, 1]]


@pytest.mark.parametrize(
    "change",
    [
        {"出发地": "四川省-成都市"},
        {"目的地": "北京市"},
        {"货物": "鋼材"},
        {"重量": "30,000公斤"},
        {"重量": "三十吨"},
        {"重量": "30"},
        {"车型": "仓栅式货车"},
        {"车型": "高栏"},
        {"运费": "￥５０００.００"},
        {"运费": "0.5万元"},
        {"运费": ""},
        {"装车日期": "5月8号"},
        {"装车日期": "05-08"},
        {"装车日期": "May 8, 2025"},
        {"备注": "急！欢迎来电"},
    ],
    ids=str,
)
def test_a_load_in_other_spellings_is_the_same_load(change):
    assert joined(LOAD, LOAD | change)


@pytest.mark.parametrize(
    "change",
    [
        {"出发地": "北京", "目的地": "成都"},
        {"目的地": "北京市朝阳区"},
        {"目的地": "某某镇"},
        {"货物": "螺纹钢"},
        {"重量": "30公斤"},
        {"重量": "30吨以上"},
        {"重量": "30方"},
        {"车型": "平板车"},
        {"运费": "5001元"},
        {"运费": "$5000"},
        {"运费": "5000元/吨"},
        {"装车日期": "2025-05-09"},
        {"装车日期": "2024-05-08"},
        {"备注": "已取消"},
        {"备注": "不要高栏"},
    ],
    ids=str,
)
def test_one_other_fact_makes_another_load(change):
    assert not joined(LOAD, LOAD | change)


def test_links_ids_views_and_the_day_of_posting_do_not_keep_reposts_apart():
    first = {"link": "https://a.example/1", "id": "7", "浏览量": "3", "发布时间": "2025-05-06"}
    second = {"link": "https://b.example/2", "id": "9", "浏览量": "80", "发布时间": "2025-05-07"}
    assert joined(LOAD | first, LOAD | second)


def test_the_day_of_posting_counts_when_it_is_the_only_date():
    undated = {name: cell for name, cell in LOAD.items() if name != "装车日期"}
    morning = undated | {"发布时间": "2025-05-06 08:00"}
    assert joined(morning, undated | {"发布时间": "2025-05-06 17:30"})
    assert not joined(morning, undated | {"发布时间": "2025-05-07 08:00"})


@pytest.mark.parametrize(
    "repost",
    [
        "成都到北京 有瓷砖３０吨 求９．６米高栏车 运费５０００元 ５月８日装车",
        "成都到北京有瓷砖30吨求9.6米高栏车运费5000元5月8日装车",
        "【急】成都市→北京 瓷砖 30000kg 9米6 高栏 ¥5000 5月8号 非诚勿扰，有意者电联",
        "求九米六高栏，5月8日从四川成都拉30t瓷砖到北京，出价五千元",
        "到北京，从成都，瓷砖30吨，9.6m高栏，运费5000，2025年5月8日",
        "成都-北京 瓷磚 30噸 9.6米 高欄車 5000塊 5月8日",
    ],
)
def test_a_text_in_other_words_is_the_same_load(repost):
    assert joined(TEXT, repost)


@pytest.mark.parametrize(
    ("one", "other"),
    [
        (TEXT, TEXT.replace("成都到北京", "北京到成都")),
        (TEXT, TEXT.replace("成都到北京", "到成都，从北京")),
        (TEXT, TEXT.replace("成都到北京", "成都←北京")),
        (TEXT, TEXT.replace("瓷砖", "陶瓷")),
        (TEXT, TEXT.replace("求9.6米", "不要9.6米")),
        (TEXT, TEXT + "，已走"),
        (TEXT, TEXT + "，二标段"),
        (TEXT, TEXT + "，途经西安"),
        (TEXT + " 诚信物流", TEXT + " 兄弟物流"),
        ("成都装 北京卸 钢材30吨", "成都卸 北京装 钢材30吨"),
        ("成都到北京 运费5000元 押金200元", "成都到北京 押金5000元 运费200元"),
        ("成都到北京 钢材30吨 煤炭20吨", "成都到北京 钢材20吨 煤炭30吨"),
        ("成都到北京 最多30吨 5000元", "成都到北京 30吨 最多5000元"),
        ("成都到北京 30吨以上 5000元", "成都到北京 30吨 5000元以上"),
        ("成都到北京 不要高栏 钢材30吨", "成都到北京 高栏 不要钢材30吨"),
        ("北京朝阳到西安 30吨", "辽宁朝阳到西安 30吨"),
        ("冷库 -18度 20吨", "冷库 18度 20吨"),
        ("Chicago to Denver, 20t steel", "Denver to Chicago, 20t steel"),
        ("Lot 12 3", "Lot 1 23"),
        ("release 1.10", "release 1.1"),
        ("grade A+", "grade A-"),
        ("C++ developer", "C developer"),
        ("rated ★★★", "rated ★★"),
        ("order 00601", "order 601"),
        ("pallets loaded", "pallets loading"),
    ],
)
def test_texts_that_differ_in_meaning_stay_apart(one, other):
    assert not joined(one, other)


def test_english_reposts_are_joined():
    one = "Chicago to Denver: 20 tonnes steel coils, refrigerated truck, $3,000, May 8"
    assert joined(
        one, "CHICAGO -> DENVER 20000 kg steel coil refrigerated trucks USD 3000 8 May. Call now!"
    )


def test_a_route_in_one_column_equals_a_route_in_two():
    rest = {"货物": "钢材", "重量": "30吨"}
    assert joined({"线路": "成都→北京"} | rest, {"起点": "成都", "终点": "北京市"} | rest)
    assert not joined({"线路": "北京→成都"} | rest, {"起点": "成都", "终点": "北京市"} | rest)


def test_a_source_is_a_publisher_unless_it_starts_the_route():
    assert joined(LOAD | {"source": "甲网", "site": "a"}, LOAD | {"source": "乙网", "site": "b"})
    rest = {"destination": "Denver", "cargo": "steel", "weight": "20t", "price": "$3000"}
    assert not joined({"source": "Chicago"} | rest, {"source": "Dallas"} | rest)
    room = {"name": "Double room", "hotel": "Seaview", "price": "$90"}
    assert not joined(room | {"board": "half"}, room | {"board": "full"})
    assert not joined(room | {"view": "sea"}, room | {"view": "yard"})


def test_a_tablet_is_no_flatbed_outside_haulage():
    shop = {"price": "299元", "brand": "华强"}
    assert not joined({"name": "平板"} | shop, {"name": "平板车"} | shop)
    assert joined(LOAD | {"车型": "平板"}, LOAD | {"车型": "平板车"})


def test_a_title_and_a_date_are_not_enough():
    notice = {"title": "2025年办公设备采购中标公告", "date": "2025-05-08"}
    here, there = notice | {"url": "https://a.example/1"}, notice | {"url": "https://a.example/2"}
    assert not joined(here, there)
    assert joined(here, here)
    assert joined(here, there, similar=True)


def test_lot_numbers_keep_tenders_apart():
    tender = {"title": "道路养护", "buyer": "市交通局", "budget": "120万元", "date": "2025-05-08"}
    assert joined(tender | {"url": "https://a.example/1"}, tender | {"url": "https://b.example/1"})
    assert not joined(tender | {"title": "维修-东区管网"}, tender | {"title": "维修-西区管网"})
    assert not joined(tender | {"标段": "1"}, tender | {"标段": "2"})


def test_a_record_that_fits_two_disagreeing_groups_joins_neither():
    dearer, unpriced = LOAD | {"运费": "6000元"}, LOAD | {"运费": ""}
    assert group_duplicates([LOAD, unpriced]) == [[0, 1]]
    assert group_duplicates([LOAD, LOAD, unpriced, dearer, dearer]) == [[0, 1], [3, 4]]


def test_columns_that_are_not_lined_up_cannot_hide_a_disagreement():
    unpriced = {name: cell for name, cell in LOAD.items() if name != "运费"}
    assert not joined(LOAD, unpriced | {"price": "6000元"})


def test_the_user_names_the_columns_that_count():
    rows = [
        {"sku": "A1", "note": "new"},
        {"sku": "a1", "note": "used"},
        {"sku": "B2", "note": "new"},
    ]
    assert group_duplicates(rows) == []
    assert group_duplicates(rows, columns=["sku"]) == [[0, 1]]
    with pytest.raises(NotFoundError, match="sku, note"):
        group_duplicates(rows, columns=["code"])


def test_own_terms_and_fillers_apply():
    terms = [
        Term("304不锈钢", ("SUS304",)),
        Term("成都", ("蓉城",)),
        Term("老规矩", kind="filler"),
    ]
    one, other = "成都到北京 304不锈钢 30吨", "蓉城到北京 sus304 30吨 老规矩"
    assert not joined(one, other)
    assert joined(one, other, vocabulary=Vocabulary(terms))


def page(sentences, title="Harbour repairs", url="https://a.example/1"):
    return {"url": url, "title": title, "keywords": url[-1], "text": " ".join(sentences)}


def test_a_page_and_its_copy_with_a_line_added_are_one():
    copy = [*ARTICLE, "Follow us for more local stories.", "Copyright 2025 Coast News."]
    assert joined(page(ARTICLE), page(copy, "Harbour repairs | Coast News", "https://b.example/2"))


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("$250,000", "$350,000"),
        ("eastern", "western"),
        ("can read", "can not read"),
        ("on display.", "on display. This meeting was cancelled."),
    ],
)
def test_long_texts_with_another_fact_stay_apart(old, new):
    assert not joined(page(ARTICLE), page([line.replace(old, new) for line in ARTICLE]))


def test_look_alikes_have_a_score_and_never_run_the_other_way():
    rows = [
        {"name": "Golden Heron Grill", "address": "41 Mill Street", "phone": "555-0141"},
        {"name": "Blue Door Bakery", "address": "9 Quay Road", "phone": "555-0177"},
        {"name": "The Golden Heron", "address": "41 Mill St.", "phone": "555/0141"},
        LOAD,
        LOAD | {"出发地": "北京", "目的地": "成都"},
    ]
    assert group_duplicates(rows) == []
    (alike,) = group_duplicates(rows, similar=True)
    assert alike == [0, 2]
    assert 0.5 < alike.score < 1


@pytest.mark.parametrize("similar", [False, True])
def test_empty_rows_are_no_group_and_other_values_are_read_as_text(similar):
    assert group_duplicates([], similar) == []
    assert group_duplicates([{}, {}, {"a": ""}, {"a": None}, {"a": " "}], similar) == []
    assert group_duplicates(iter([{"a": 12}, {"a": "12"}]), similar) == [[0, 1]]
    with pytest.raises(UsageError, match="Row 0 is a str"):
        group_duplicates(["text"], similar)


CELLS = {
    "出发地": ["成都", "成都市"],
    "目的地": ["北京"],
    "货物": ["钢材", "钢材", "煤炭", ""],
    "重量": ["30吨", "30t", "20吨", ""],
    "运费": ["5000元", "5000", "6000元", ""],
    "日期": ["5月8日", "2025-05-08", "2024-05-08"],
}
loads = st.fixed_dictionaries({name: st.sampled_from(cells) for name, cells in CELLS.items()})


@given(st.lists(loads, max_size=9), st.integers())
def test_order_does_not_matter_and_no_group_holds_a_disagreement(rows, seed):
    order = random.Random(seed).sample(range(len(rows)), len(rows))
    shuffled = group_duplicates([rows[index] for index in order])
    groups = group_duplicates(rows)
    assert sorted(sorted(order[index] for index in group) for group in shuffled) == groups
    for group in groups:
        stated = {cell[:4] for index in group for cell in rows[index].values()}
        for rivals in ({"钢材", "煤炭"}, {"30吨", "20吨"}, {"5000", "6000"}, {"2024", "2025"}):
            assert not rivals <= stated


scraps = st.lists(
    st.sampled_from([*"0159.,-/: 月日米吨万到→¥两十不", "成都", "北京", "may", "\0", "\ud800"])
)


@given(
    st.text() | scraps.map("".join),
    st.sampled_from(["text", "日期", "价格（万元）", "电话", "title"]),
)
def test_any_cell_can_be_read_and_equals_itself(cell, heading):
    row = {heading: cell, "other": "x"}
    assert joined(row, row)
    assert joined(row, row, similar=True)


def test_a_chinese_article_is_joined_to_its_reprint():
    lines = [
        "市交通运输局于本周召开会议，研究港口码头的改造方案以及老旧起重设备的更新问题。",
        "会议指出东侧码头的维修预计耗资250万元，工期大约需要两个冬天才能完成。",
        "多家航运代理企业表示，部分船舶已经开始改停周边的其他港口。",
        "港务部门的报告认为，多年来养护投入偏少是桩基状况恶化的主要原因。",
        "渔民代表希望在施工期间继续保留他们的泊位，以便照常出海作业。",
        "会议主持人承诺，将在工程师完成水下勘测之后尽快作出最终决定。",
        "居民可以前往图书馆查阅规划方案，现场同时展出了码头的沙盘模型。",
        "有关部门还将组织专家对方案进行论证，并广泛听取社会各界的意见和建议。",
        "改造完成以后，码头的年吞吐能力有望得到明显的提升，带动周边产业发展。",
        "记者了解到，配套的疏港道路也已列入建设计划，目前正在开展前期工作。",
    ]
    reprint = ["来源：甲新闻网\n", *lines, "欢迎关注我们的公众号。", "责任编辑：编辑部"]
    original = page(lines, "码头改造_甲新闻网")
    assert joined(original, page(reprint, "码头改造 - 乙日报", "https://b.example/2"))
    assert not joined(original, page([line.replace("东侧", "西侧") for line in lines], "码头改造"))
