"""Standard facts as columns: in exports, filters, searches, charts and SQL."""

import sqlite3

import pytest

import gleanery
from gleanery.errors import UsageError
from tests.sites import Reply

CALL = """一、项目编号：QL-2031-07
二、项目名称：离心机采购项目
预算金额：{budget} 万元（人民币）
投标截止时间：2031年3月{day}日 09点30分（北京时间）
1.采购人信息
名 称：青岚市第一医院
2.采购代理机构信息
名 称：恒一招标有限公司"""
AWARD = "项目编号：QL-2031-07\n供应商名称：云川仪器有限公司\n中标（成交）金额：598.5（万元）"
NOTICES = [
    {"标题": "离心机采购项目招标公告", "text": CALL.format(budget=620, day=14)},
    {"标题": "校车租赁招标公告", "text": CALL.format(budget=45.5, day=2).replace("-07", "-08")},
    {"标题": "离心机采购项目中标公告", "text": AWARD},
]
POSTS = [
    "成都-合肥 有钢材30吨，求高栏车，260元/吨",
    "四川省成都市到安徽合肥，瓷砖20吨，280元一吨",
    "成都到合肥 设备8吨 运费5000元",
    "合肥到成都 水泥32吨 200元/吨",
]


@pytest.fixture
def ws(tmp_path):
    with gleanery.Workspace(tmp_path / "data") as workspace:
        yield workspace


def ids(page):
    return [row.record.id for row in page.rows]


def test_notices_gain_typed_columns_in_every_face(ws, tmp_path):
    ws.add("notices", NOTICES)
    assert [hit.id for hit in ws.search("budget:>500万 deadline:>2031-03-07")] == [1]
    assert ids(ws.table("notices", where="budget<50万")) == [2]
    ws.export("notices", tmp_path / "out.csv")
    header, _, lines = (tmp_path / "out.csv").read_text("utf-8-sig").partition("\n")
    assert header.startswith(
        "标题,text,project_name,project_number,notice_type,buyer,agent,region,budget,deadline,"
        "winner,award_amount,published,_id"
    )
    assert "青岚市第一医院,恒一招标有限公司,,6200000元,2031-03-14 09:30,,," in lines
    with sqlite3.connect(ws.path / "gleanery.db") as db:
        won = db.execute("SELECT winner, award_amount FROM notices WHERE winner != ''").fetchall()
    db.close()
    assert won == [("云川仪器有限公司", "5985000元")]


def test_a_fact_has_its_passage_and_a_project_its_other_notices(ws):
    ws.add("notices", NOTICES)
    found = ws.facts(1)
    budget = next(fact for fact in found.facts if fact.name == "budget")
    assert (budget.passage, budget.found_in) == ("预算金额：620 万元（人民币）", "text")
    assert [other.fields["notice_type"] for other in found.related] == ["中标公告"]
    assert ws.table("notices").total == 3


def test_later_records_gain_their_facts_too(ws):
    ws.add("notices", NOTICES[:1])
    assert ws.search("winner:云川").total == 0
    ws.add("notices", NOTICES[1:])
    assert ws.search("winner:云川").total == 1


def test_a_column_that_holds_a_fact_keeps_its_name_and_answers_to_the_standard_one(ws):
    starts = ["扬州", "江苏省扬州市", "江苏 扬州 江都区", "合肥"]
    rows = [
        {"起点": s, "终点": "北京", "货物": "钢材", "重量": f"{n}吨"}
        for n, s in enumerate(starts, 1)
    ]
    ws.add("loads", rows)
    assert [record.fields for record in ws.records("loads")] == rows
    assert ids(ws.table("loads", where=["origin=扬州市", "weight>1吨"])) == [2, 3]
    assert [hit.id for hit in ws.search("origin:合肥")] == [4]
    bars = {point.label: point.value for point in ws.chart("loads", by="起点").points}
    assert bars == {"江苏省扬州市": 2, "江苏 扬州 江都区": 1, "合肥": 1}


def test_prices_for_a_tonne_are_not_averaged_with_prices_for_a_load(ws):
    ws.add("loads", [{"内容": post} for post in POSTS])
    chart = ws.chart("loads", "price", by="destination", where="origin=成都")
    assert {point.unit: point.value for point in chart.points} == {"元/吨": 270, "元": 5000}


@pytest.mark.parametrize(("start", "end"), [("POL", "POD"), ("起运港", "目的港")])
def test_shipping_headings_are_a_route(ws, start, end):
    ws.add("rates", [{start: "Ningbo", end: "Hamburg", "Commodity": "Tiles", "Rate": "$900"}])
    assert ids(ws.table("rates", where=["origin=Ningbo", "destination=Hamburg"])) == [1]


@pytest.mark.parametrize(
    "row",
    [
        {"From": "Ann", "To": "Bob", "Subject": "Lunch", "Date": "2031-03-02"},
        {"标题": "某股份有限公司关于年度报告的更正公告", "日期": "2031-03-02"},
        {"车次": "G1", "线路": "北京-上海", "票价": "553元"},
        {"buyer": "Ann", "item": "Kettle", "price": "$20"},
    ],
)
def test_other_records_gain_nothing(ws, row):
    ws.add("rows", [row])
    assert ws.record(1).fields == row
    assert ws.facts(1).domain == ""


def test_a_user_adds_a_field_and_a_domain_without_code(ws):
    ws.add("notices", [NOTICES[0] | {"text": NOTICES[0]["text"] + "\n投标保证金：2万元"}])
    ws.add("flats", [{"ad": "Bright flat. Rent: £950. Available from: 3 May 2031"}])
    assert "deposit" not in ws.record(1).fields
    (ws.path / "domains").mkdir()
    (ws.path / "domains/tenders.toml").write_text(
        '[fields.deposit]\ntype = "money"\nlabels = ["(投标)?保证金"]', "utf-8"
    )
    rentals = ws.path / "domains/rentals.toml"
    rentals.write_text(
        'fields.rent = {type = "money", labels = ["rent"]}\n'
        'fields.available = {type = "date", labels = ["available from"]}'
    )
    assert ws.search("deposit:>1万").total == 1
    assert ids(ws.table("flats", where=["rent<1000", "available=2031-05-03"])) == [2]
    rentals.unlink()
    assert list(ws.record(2).fields) == ["ad"]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("fields = 3", "fields"),
        ('fields.a = {type = "colour"}', "colour"),
        ('fields.a = {labels = ["("]}', "regular expression"),
        ('fields.a = {labels = ["x?"]}', "empty text"),
        ('fields."a\'b" = {}', "no name for a field"),
        ('link = "b"\nfields.a = {}', "'b'"),
        ("[[[", "line 1"),
    ],
)
def test_a_faulty_domain_file_is_named_with_its_fault(ws, text, cause):
    ws.add("notices", NOTICES)
    (ws.path / "domains").mkdir()
    (ws.path / "domains/mine.toml").write_text(text)
    with pytest.raises(UsageError, match=rf"mine\.toml.*{cause}"):
        ws.table("notices")


ROUTES = [("成都", "合肥"), ("合肥", "成都"), ("双流区", "安徽省合肥市"), ("成都", "北京")]
BOARDS = {
    "columns": [{"起点": a, "终点": b, "货物": "钢材", "重量": "9吨"} for a, b in ROUTES],
    "sentences": [{"内容": f"{a}到{b} 钢材9吨"} for a, b in ROUTES],
}


@pytest.mark.parametrize("rows", BOARDS.values(), ids=BOARDS)
def test_a_search_for_a_route_respects_its_direction(ws, rows):
    ws.add("loads", rows)
    wanted = {
        **dict.fromkeys(["成都到合肥", "成都 → 合肥", "成都-合肥 钢材", "四川到安徽"], (1, 3)),
        "从合肥发往成都的钢材": (2,),
        "合肥到成都 OR 成都到北京": (2, 4),
        "钢材 -成都到合肥": (2, 4),
        "origin:四川": (1, 3, 4),
    }
    assert {q: tuple(sorted(hit.id for hit in ws.search(q))) for q in wanted} == wanted
    assert {1, 2} <= set(ws.matches("成都 合肥"))


def test_an_english_route_is_told_from_other_words_by_the_records(ws):
    ends = [("Los Angeles", "Dallas"), ("Dallas", "Los Angeles")]
    notes = {"Cargo": "Steel", "Weight": "9 t", "Note": "ready to load"}
    ws.add("loads", [{"Origin": a, "Destination": b, **notes} for a, b in ends])
    assert [hit.id for hit in ws.search("steel from los angeles to dallas")] == [1]
    assert ws.search("ready to load").total == 2


def test_an_attachment_adds_facts_and_overrules_none(ws, site):
    rows = "".join(f"<li><a href=/n/{n}>第{n}教学楼空调采购项目招标公告</a>" for n in (1, 2, 3))
    site.pages["/"] = f"<meta charset=utf-8><ul>{rows}</ul>"
    for n in (1, 2, 3):
        site.pages[f"/n/{n}"] = (
            f"<meta charset=utf-8><h1>第{n}教学楼空调采购项目招标公告</h1><p>项目编号：QL-2031-0{n}"
            f"<p>采购人：青岚第{n}中学<p>附件：<a href=/{n}.txt>招标文件.txt</a>"
        )
        text = f"采购人：某某样本单位\n预算金额：{n}00万元"
        site.pages[f"/{n}.txt"] = Reply(text, headers={"Content-Type": "text/plain; charset=utf-8"})
    ws.crawl(site.url(), "notices", attachments=True, delay=0)
    [hit] = ws.search("budget:>250万")
    found = {fact.name: (fact.value, fact.found_in) for fact in ws.facts(hit.id).facts}
    assert found["budget"] == ("3000000元", "招标文件.txt")
    assert found["buyer"][0] == "青岚第3中学"


def test_portals_share_one_title_and_one_text_and_a_post_is_no_price(tmp_path, site):
    names = ["冷链车辆", "教学电脑", "路灯改造", "食堂食材", "消防器材", "绿化养护"]
    for portal, tag in (("a", ""), ("b", "【云川】")):
        rows = ""
        for at, name in enumerate(names):
            title = f"{tag}{name}采购项目招标公告"
            rows += f'<tr><td><a href="/{portal}/{at}">{title}</a><td>YC-2031-{at}<td>{at + 1}万元'
            site.pages[f"/{portal}/{at}"] = (
                f"<meta charset=utf-8><h1>{title}</h1><div class={portal}><p>现就{name}公开招标，"
                f"欢迎符合条件的供应商参加。</p><p>请于{at + 3}日内领取{name}的文件。</p></div>"
            )
        heading = "信息标题" if tag else "标题"
        site.pages[f"/{portal}"] = (
            f"<meta charset=utf-8><table><tr><th>{heading}<th>项目编号<th>预算{rows}</table>"
        )
    posts = (f"<li><p>成都-合肥 有钢材{n}吨，{n}0元/吨</p><i>2031-01-05</i>" for n in range(20, 29))
    site.pages["/loads"] = f"<meta charset=utf-8><ul>{''.join(posts)}</ul>"
    with gleanery.Workspace(tmp_path) as workspace:
        workspace.crawl([site.url("/a"), site.url("/b")], "notices", details=True, delay=0)
        workspace.crawl([site.url("/loads")], "loads", delay=0)
        assert not {"信息标题", "text_2"} & next(workspace.records("notices")).fields.keys()
        assert next(workspace.records("loads")).fields["price"] == "200元"
