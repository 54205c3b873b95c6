"""Postings are compared by their facts, whatever their words and layouts."""

import random

import pytest

import gleanery
from benchmarks.made_postings import boards, portals, reposted_loads

LOAD = "成都-合肥 有瓷砖30吨，求高栏车，260元/吨，6月8日装"
NOTICE = {
    "标题": "云川大学空调采购项目招标公告",
    "项目编号": "YC-2031-07",
    "预算": "198.532万元",
    "发布时间": "2025-06-08",
    "link": "https://a.example/1",
}
ELSEWHERE = {
    "公告名称": "【招标公告】云川大学空调采购项目",
    "招标编号": "YC-2031-07",
    "预算金额（万元）": "198.53",
    "日期": "2025年6月9日",
    "url": "https://b.example/9",
}


def joined(*rows):
    rows = [row if isinstance(row, dict) else {"text": row} for row in rows]
    return gleanery.group_duplicates(rows) == [list(range(len(rows)))]


@pytest.mark.parametrize(
    "repost",
    [
        LOAD + "，手慢无，不压车",
        "6月8号四川成都装30T瓷砖去合肥市，要高栏一台，每吨260，24小时在线",
        "有没有6月8日能从成都跑合肥的高栏车？配瓷砖差不多30吨，每吨260",
        "成都到合肥的瓷砖谁能拉？30吨左右，260元一吨，6/8装 13800000000",
        {"起点": "成都", "终点": "合肥", "货名": "瓷砖", "重量(吨)": "30", "运价(元/吨)": "260"}
        | {"装车日期": "2025-06-08"},
    ],
    ids=str,
)
def test_a_load_in_unlisted_words_is_the_same_load(repost):
    assert joined(LOAD, repost)


@pytest.mark.parametrize(
    ("one", "other"),
    [
        (LOAD, LOAD.replace("瓷砖", "地砖")),
        (LOAD.replace("瓷砖", "不锈钢卷"), LOAD.replace("瓷砖", "不锈钢管")),
        (LOAD.replace("有瓷砖", "花生"), LOAD.replace("有瓷砖", "炒花生")),
        (LOAD.replace("有瓷砖", "玉米"), LOAD.replace("有瓷砖", "爆玉米")),
        (LOAD.replace("瓷砖", "猪肉"), LOAD.replace("瓷砖", "冷冻猪肉")),
        (LOAD.replace("瓷砖", "钢管"), "6月8日装，无缝钢管30吨，成都到合肥，260元/吨"),
        ("成都往合肥走一车可乐，9吨，830元，信誉第一", "快递包裹9吨，成都至合肥，830元，信誉第一"),
        (LOAD, LOAD.replace("元/吨", "元/方")),
        (LOAD, LOAD.replace("高栏", "平板")),
        (LOAD, LOAD.replace("8日", "9日")),
        (LOAD, LOAD.replace("，6月8日装", "")),
        (LOAD, LOAD + "，车已找好"),
        (LOAD, LOAD + "，要两车"),
        (LOAD, LOAD + "，押金200元"),
        (LOAD + "，上午装", LOAD + "，下午装"),
        (LOAD + "，运费现付", LOAD + "，运费到付"),
        (LOAD + "，含税", LOAD + "，不含税"),
        (LOAD + " 13800000000", LOAD + " 13900000000"),
        (LOAD + "，纸箱", LOAD + "，塑料"),
    ],
)
def test_loads_that_differ_in_any_fact_stay_apart(one, other):
    assert not joined(one, other)


def test_no_two_generated_loads_are_joined():
    records = reposted_loads("tuned", families=40)
    groups = gleanery.group_duplicates([{"text": record["text"]} for record in records])
    assert len(groups) >= 40
    assert all(len({records[at]["cluster"] for at in group}) == 1 for group in groups)


def test_a_notice_on_another_site_is_the_same_notice():
    assert joined(NOTICE, ELSEWHERE)


@pytest.mark.parametrize(
    "change",
    [
        {"公告名称": "云川大学空调采购项目中标公告"},
        {"公告名称": "云川大学空调采购项目更正公告"},
        {"公告名称": "云川大学空调采购项目（二次）招标公告"},
        {"公告名称": "云川大学空调采购项目第二包招标公告"},
        {"招标编号": "YC-2031-08"},
        {"预算金额（万元）": "198.6"},
        {"日期": "2025年7月9日"},
        {"状态": "已取消"},
    ],
    ids=str,
)
def test_another_stage_lot_or_figure_is_another_notice(change):
    assert not joined(NOTICE, ELSEWHERE | change)


def test_corrections_of_different_days_are_two():
    one = NOTICE | {"标题": "云川大学空调采购项目更正公告"}
    other = ELSEWHERE | {"公告名称": "云川大学空调采购项目变更公告"}
    assert not joined(one, other)
    assert joined(one, other | {"日期": "2025-06-08"})


@pytest.mark.parametrize(("sites", "distinct"), [(boards(20), 20), (portals(3), 9)])
def test_sites_of_four_layouts_give_each_posting_once_in_any_order(tmp_path, sites, distinct):
    with gleanery.Workspace(tmp_path) as ws:
        for number in random.Random(1).sample(range(4), 4):
            ws.add("postings", sites[number], source=f"site {number}")
            ws.catch_up_table("postings")
        assert ws.table("postings").total == distinct
        for group in ws.duplicates("postings").groups:
            assert len({record.fields["link"][-4:] for record in group.records}) == 1
        ws.split_duplicates([group.records[-1].id])
        assert ws.table("postings").total == distinct + 1


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("宏达钢厂装", "永兴钢厂装"),
        ("现金", "月结"),
        ("另一票", ""),
        ("", "加带铝材"),
        ("", "往返"),
        ("周一装", "周三走"),
        ("月底装", "下周发"),
    ],
)
def test_loads_with_equal_figures_are_told_apart_by_their_terms(one, other):
    first, second = "成都到合肥，钢材30吨，运费5000元，", "成都→合肥 5000元 30吨钢材 "
    assert joined(first, second)
    assert not joined(first + one, second + other)


def test_a_notice_folds_with_one_whose_title_is_cut_short_in_its_kind():
    cut = {**ELSEWHERE, "公告名称": "云川大学空调采购项目招...", "类型": "招标公告"}
    assert joined(NOTICE, cut)
