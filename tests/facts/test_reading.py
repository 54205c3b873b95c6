"""From labels, tables and sentences to facts."""

import tomllib
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gleanery.facts.reader import Cell, readers
from gleanery.text.places import in_full

AWARD, CALL = "空调采购项目中标公告", "空调采购项目招标公告"


def read(domain, **cells):
    facts = readers()[domain].read([Cell(*cell) for cell in cells.items()])
    return {name: fact.value for name, fact in facts.items()}


@pytest.mark.parametrize(
    ("text", "name", "value"),
    [
        ("1.采购人信息\n名 称：云川大学\n2.采购代理机构信息\n名 称：恒一公司", "agent", "恒一公司"),
        ("采购单位：白沙县教育局采购单位地 址：白沙路1号", "buyer", "白沙县教育局"),
        ("恒一招标有限公司受云川大学的委托，现公开招标。", "buyer", "云川大学"),
        ("恒一招标有限公司受云川大学的委托，现公开招标。", "agent", "恒一招标有限公司"),
        ("招标人：王五\n1.招标人：东岭区水务局", "buyer", "东岭区水务局"),
        ("代理机构：无", "agent", None),
        ("一、项目编号：云采（2031）7号二、项目名称：空调", "project_number", "云采（2031）7号"),
        ("預算金額（萬元）：198.5", "budget", "1985000元"),
        ("预算金额：\n30.0\n(万元)", "budget", "300000元"),
        ("预算金额：人民币壹佰贰拾万元整", "budget", "1200000元"),
        ("最高限价：90万元\n预算金额：100万元", "budget", "1000000元"),
        ("预算金额：198.5", "budget", None),
        ("预算金额：350元/吨", "budget", None),
        ("并于2031年3月4日 下午2点30分前递交投标文件。", "deadline", "2031-03-04 14:30"),
        ("原投标截止时间：2031年3月4日，现延期至2031年3月9日。", "deadline", "2031-03-09"),
        ("保证金递交截止时间：2031年3月2日", "deadline", None),
        ("投标截止时间：2031年2月30日", "deadline", None),
        ("特此公告。\n恒一招标有限公司\n二〇三一年三月四日", "published", "2031-03-04"),
        ("项目地点：扬州江都区人民路", "region", "江苏省扬州市江都区"),
        ("项目地点：南京路8号", "region", None),
        ("中标人：甲有限公司不得转包", "winner", None),
        ("1\n.采购人\n信息\n名 称：\n云川大学\n地址：\n1号", "buyer", "云川大学"),
        ("编号：7\n1. 恒一招标有限公司（下称“机构”）受云川大学委托", "agent", "恒一招标有限公司"),
        ("云川大学拟对空调进行公开采购。", "buyer", "云川大学"),
        ("四、响应文件提交\n1.时间：2031年3月4日9时00分", "deadline", "2031-03-04 09:00"),
        ("投标文件递交时间：2031年3月1日至2031年3月4日", "deadline", "2031-03-04"),
        ("投标文件应于2031年3月4日（北京时间）之前送达。", "deadline", "2031-03-04"),
        ("投标质疑截止日期：2031年3月2日", "deadline", None),
        ("时间：2031-03-01 来源：财政局\n正文", "published", "2031-03-01"),
        ("Contracting authority: Ashmere Council\nValue: £1", "buyer", "Ashmere Council"),
        ("Estimated value: £1.2 million", "budget", "£1200000"),
        ("Closing date: Friday 14 March 2031 at 12:00", "deadline", "2031-03-14 12:00"),
    ],
)
def test_a_call_states(text, name, value):
    assert read("tenders", title=CALL, text=text).get(name) == value


@pytest.mark.parametrize(
    "table",
    [
        "排名\t供应商名称\t得分\t中标金额（万元）\n2\t乙有限公司\t80\t99\n1\t甲有限公司\t90\t88.5",
        "序号\t供应商名称\t备注\t中标金额（万元）\n1\t甲有限公司\t\t88.5",
        "序号\n供应商名称\n得分\n中标金额（万元）\n1\n甲有限公司\n90.5\n88.5\n2\n乙有限公司",
        "名次\t第一名\t第二名\n中标候选人名称\t甲有限公司\t乙有限公司\n投标报价(元/%)\t885000\t990000",
        "中标人\t甲有限公司\t工期\t九十天\n中标价(元)\t885,000.00\t质量\t合格",
        "代理服务费：2万元\n供应商名称：甲有限公司供应商地址：1号B中标（成交）金额：88.5000000（万元）",
    ],
)
def test_the_winner_is_found_beside_runners_up_and_fees(table):
    facts = read("tenders", title=AWARD, text=table)
    assert (facts["winner"], facts["award_amount"]) == ("甲有限公司", "885000元")


def test_a_heading_is_known_by_its_ending():
    facts = read("tenders", 工程招标单号="YC-2031-07", 工程招标单位="云川大学", 类似项目名称="桥")
    assert facts == {"project_number": "YC-2031-07", "buyer": "云川大学"}


def test_the_buyer_is_not_taken_for_the_winner():
    assert "winner" not in read("tenders", title=AWARD, text="采购单位名称：云川大学\n详见附件")


def test_a_heading_taken_for_a_value_is_no_name():
    assert (
        read("tenders", title=AWARD, 项目名称="合同金额（万元）")["project_name"] == "空调采购项目"
    )


def test_a_label_under_a_section_heading_is_that_sections():
    cells = {"采购人信息 / 名称": "云川大学", "采购代理机构信息 / 名称": "恒一公司", "标题": CALL}
    assert read("tenders", **cells) == {
        "project_name": "空调采购项目",
        "notice_type": "招标公告",
        "buyer": "云川大学",
        "agent": "恒一公司",
    }


@pytest.mark.parametrize(
    ("post", "facts"),
    [
        (
            "成都-合肥 有钢材30吨，求高栏车，260元/吨",
            "四川省成都市 安徽省合肥市 钢材 30吨 高栏车 260元 元/吨",
        ),
        ("江苏省 扬州市 市辖区 → 安徽省 合肥市", "江苏省扬州市 安徽省合肥市"),
        (
            "宁夏-银川-银川——四川-阿坝-茂县 空载",
            "宁夏回族自治区银川市 四川省阿坝藏族羌族自治州茂县",
        ),
        (
            "急发成都到北京 有机肥20-25吨 每吨180 信息费200元",
            "四川省成都市 北京市 有机肥 20-25吨 180元 元/吨",
        ),
        ("北京卸 佛山装，一车瓷砖，运费6千", "广东省佛山市 北京市 瓷砖 6000元"),
        ("到北京，从成都，途经西安，三十吨纸箱，不要平板", "四川省成都市 北京市 纸箱 30吨"),
        ("虎门→成都 服装 8吨 运费面议", "虎门 四川省成都市 服装 8吨"),
        ("洛阳提大理石31吨送扬州", "河南省洛阳市 江苏省扬州市 大理石 31吨"),
        ("成都走合肥，厂里保温棉8吨，高栏车来", "四川省成都市 安徽省合肥市 保温棉 8吨 高栏车"),
        ("Houston to Tulsa, 20 tonnes of lumber, $900", "Houston Tulsa lumber 20t $900"),
    ],
)
def test_a_freight_post_states(post, facts):
    assert " ".join(read("freight", text=post).values()) == facts


@pytest.mark.parametrize("written", ["扬州", "扬州市", "江苏扬州", "江苏省 扬州市 市辖区", "揚州"])
def test_a_place_has_one_standard_spelling(written):
    assert in_full(written) == "江苏省扬州市"


@pytest.mark.parametrize("written", ["朝阳", "长安街", "Denver", ""])
def test_a_place_that_is_shared_or_unknown_stays_as_written(written):
    assert in_full(written) == written


PIECES = "预算金额 中标人 项目编号 成都 到 北京 - 2031年 3月 4日 万元 吨 9 .5 公司 （ ： 壹 亿"


@settings(max_examples=150, deadline=None, derandomize=True)
@given(st.lists(st.sampled_from([*PIECES.split(), " ", "\n", "\t", "\0", "\ud800"]), max_size=25))
def test_any_text_is_read_and_each_passage_is_a_part_of_it(pieces):
    text = "".join(pieces)
    squeezed = "".join(filter(str.isalnum, text))
    for reader in readers().values():
        for fact in reader.read([Cell("text", text)]).values():
            assert fact.value
            assert "".join(filter(str.isalnum, fact.passage)) in squeezed


NOTICES = tomllib.loads(Path(__file__).with_name("notices.toml").read_text("utf-8"))["notices"]


@pytest.mark.parametrize("notice", NOTICES, ids=range(len(NOTICES)))
def test_a_whole_notice_gives_its_facts_and_no_others(notice):
    found = read("tenders", title=notice["title"], text=notice["text"].replace(" | ", "\t"))
    found |= {name: found[name][:10] for name in ("deadline", "published") if name in found}
    unchecked = {"project_name", "notice_type", "region"} - notice["facts"].keys()
    assert {name: found[name] for name in found.keys() - unchecked} == notice["facts"]


def test_numbered_buyers_in_columns_are_all_given():
    found = read("tenders", title=CALL, 采购人1="白沙县第一中学", 采购人2="白沙县第二中学")
    assert found["buyer"] == "白沙县第一中学、白沙县第二中学"


def test_a_column_takes_no_old_value_from_a_correction():
    text = "更正前：\n预算金额：88万元\n更正后：\n预算金额：86万元"
    found = read("tenders", title="空调项目更正公告", 预算金额="88万元", text=text)
    assert found["budget"] == "860000元"


@pytest.mark.parametrize(
    ("text", "name", "value"),
    [
        ("转发：兰州——西安，羊毛23吨", "origin", "甘肃省兰州市"),
        ("西安✈长沙 猫砂8吨", "destination", "湖南省长沙市"),
        ("【西安】→【成都】角钢14吨", "destination", "四川省成都市"),
        ("西安方向，兰州装大米16吨", "origin", "甘肃省兰州市"),
        ("西安方向，兰州装大米16吨", "cargo", "大米"),
        ("西安到兰州，有机肥16吨", "cargo", "有机肥"),
        ("昆明有批床垫发南昌，32吨", "cargo", "床垫"),
        ("成都→合肥 30吨钢材和木材", "cargo", "钢材和木材"),
        ("唐山到郑州，卷板33吨，一吨150", "weight", "33吨"),
        ("佛山到南昌，瓷砖31吨，运费1万2，押金500", "price", "12000元"),
        ("佛山到南昌，瓷砖31吨，6千5元", "price", "6500元"),
    ],
)
def test_a_post_in_everyday_words_states(text, name, value):
    assert read("freight", text=text).get(name) == value
