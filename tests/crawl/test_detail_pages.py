"""Detail pages of several templates, read whole and the same every time."""

import io
import json
import random
import sqlite3
import time
from contextlib import closing

import openpyxl
import pytest

import gleanery
from tests.boards import loads, publish

FRAME = "<div class=top>未登录 <a href=/in>登录</a></div><div class=wrap>{}</div>"
PARTIES = (
    "<h3>1.采购人信息</h3><p>名称：第{0}中学</p><p>地址：文化路{0}号</p>"
    "<h3>2.采购代理机构信息</h3><p>名称：正大招标{0}部</p><p>地址：建设路{0}号</p>"
)


def tender(n):
    more = f"<p>踏勘时间：5月{n}日</p>" * (n in (2, 5))
    return FRAME.format(
        f"<h1>第{n}号招标公告</h1><div class=call><p>预算金额：{n}0万元</p>{more}"
        f"<p>本项目第{n}期已具备招标条件，欢迎合格的投标人参加。</p>{PARTIES.format(n)}</div>"
    )


def award(n):
    rows = "".join(f"<tr><td>{lot}<td>华兴{n}-{lot}建设有限公司<td>{n}{lot}.5" for lot in (1, 2))
    return FRAME.format(
        f"<h1>第{n}号中标公告</h1><div class=result><span class=winner>华兴第{n}分公司</span>"
        f"<div class=story><p>评审已于第{n}日结束，现将结果公告如下，公告期一个工作日。</p>"
        f"<h3>三、中标信息</h3><table><tr><td>包号<td>供应商名称<td>中标金额{rows}</table></div></div>"
    )


def exported(workspace):
    workspace.export("loads", file := io.BytesIO(), format="jsonl", all=True)
    lines = map(json.loads, file.getvalue().splitlines())
    return [[(k, v) for k, v in line.items() if not k.startswith("_")] for line in lines]


@pytest.fixture
def url(site):
    site.pages |= {f"/load/{n}": (tender if n % 3 else award)(n) for n in range(1, 22)}
    return publish(site, loads(21))


def test_a_mixed_list_is_read_alike_in_whatever_order_its_pages_arrive(site, url, tmp_path):
    pages, chance, runs = dict(site.pages), random.Random(1), []

    def slowly(visit):
        time.sleep(chance.random() / 40)
        return pages[visit.path]

    site.pages |= {path: slowly for path in pages if path.startswith("/load/")}
    for number, concurrency in enumerate((1, 8, 16, 16)):
        with gleanery.Workspace(tmp_path / str(number)) as workspace:
            workspace.crawl(url, name="loads", details=True, delay=0, concurrency=concurrency)
            runs.append((exported(workspace), workspace.rule_versions("loads")[-1].toml))
            assert workspace.refresh()[0].changed == 0

    assert all(run == runs[0] for run in runs)
    lines = {21 - at: dict(line) for at, line in enumerate(runs[0][0])}
    assert [n for n, line in lines.items() if line["中标信息"]] == list(range(21, 0, -3))
    assert all(f"华兴第{n}分公司" in lines[n].values() for n in range(3, 22, 3))
    assert {n: line["踏勘时间"] for n, line in lines.items() if line["踏勘时间"]} == {
        5: "5月5日",
        2: "5月2日",
    }
    assert (lines[7]["采购人信息 / 名称"], lines[7]["采购代理机构信息 / 名称"]) == (
        "第7中学",
        "正大招标7部",
    )
    assert not [name for name in lines[7] if "公司" in name]


def test_a_table_is_a_list_a_sheet_and_a_view(workspace, crawl, url, tmp_path):
    crawl(url, details=True)
    rows = [["1", "华兴21-1建设有限公司", "211.5"], ["2", "华兴21-2建设有限公司", "212.5"]]
    headings = ["包号", "供应商名称", "中标金额"]
    record = next(workspace.records("loads"))

    assert dict(exported(workspace)[0])["中标信息"] == [
        dict(zip(headings, row, strict=True)) for row in rows
    ]
    assert "包号\t供应商名称\t中标金额\n1\t华兴21-1建设有限公司\t211.5" in record.fields["text"]

    workspace.export("loads", tmp_path / "all.xlsx", where="货物=玉米第21批")
    sheet = openpyxl.load_workbook(tmp_path / "all.xlsx")["中标信息"]
    assert list(map(list, sheet.values)) == [["_id", *headings], *([record.id, *r] for r in rows)]

    with closing(sqlite3.connect(workspace.path / "gleanery.db")) as db:
        query = (
            'SELECT 包号, 供应商名称, 中标金额 FROM "loads/中标信息" WHERE _id = ? ORDER BY _row'
        )
        assert list(map(list, db.execute(query, (record.id,)))) == rows
        workspace.drop("loads")
        assert not db.execute("SELECT * FROM sqlite_schema WHERE name LIKE 'loads%'").fetchall()


def test_a_changed_table_is_news_and_replaces_its_rows(site, workspace, crawl, url):
    crawl(url, details=True)
    site.pages["/load/21"] = award(21).replace("212.5", "300")

    assert workspace.refresh()[0].changed == 1
    assert [row["中标金额"] for row in dict(exported(workspace)[0])["中标信息"]] == ["211.5", "300"]


def test_a_column_that_only_repeats_the_list_is_not_added(site, workspace, crawl):
    for row in (rows := loads(6)):
        site.pages[f"/load/{row['number']}"] = (
            f"<h1>{row['货物']}</h1><dl><dt>价格<dd>{row['运费']}<dt>日期<dd>{row['number']}日装车</dl>"
        )
    crawl(publish(site, rows), details=True)

    names = set(next(workspace.records("loads")).fields)
    assert "日期 (detail)" in names
    assert names.isdisjoint({"title", "价格"})


@pytest.mark.parametrize(
    ("title", "body"),
    [
        ("系统升级", "<p>项目编号：A7</p><p>采购人：第一医院</p><p>预算金额：30万元</p>"),
        ("医院信息系统升级改造项目废标公告", "<p>因有效投标人不足三家，本项目废标。</p>"),
        ("Bridge repairs", "<p>Bids close on Friday at noon, in the town hall.</p>"),
    ],
)
def test_a_real_page_is_no_obstacle(site, workspace, crawl, title, body):
    menu = "<div>Not logged in <a href=/in>Log in</a></div>"
    site.pages["*"] = f"<title>{title}</title>{menu}<h1>{title}</h1><div>{body}</div>"

    assert crawl(publish(site, loads(3)), details=True).failures == {}


def test_a_notice_about_maintenance_that_the_list_announces_is_read(site, workspace, crawl):
    rows = loads(4)
    rows[0]["货物"] = "系统维护通知"
    site.pages["*"] = "<h1>系统维护通知</h1><p>网站将于周六晚暂停服务，请提前安排投标。</p>"

    assert crawl(publish(site, rows), details=True).failures == {"maintenance": 3}
    assert "周六" in next(workspace.records("loads")).fields["text"]


@pytest.mark.parametrize(
    ("html", "kind"),
    [
        ("<h1>某某项目招标公告</h1><p>请先登录后查看</p>", "login"),
        ("<h1>Access denied</h1><p>Your IP: 1<p>Time: 2<p>Reference: 3", "blocked"),
        ("<title>系统维护中</title><p>预计今晚恢复，给您带来不便敬请谅解。</p>", "maintenance"),
    ],
)
def test_an_obstacle_in_place_of_a_detail_page_is_still_named(site, crawl, html, kind):
    site.pages["*"] = html

    assert crawl(publish(site, loads(3)), details=True).failures == {kind: 3}


def test_a_corrected_selector_makes_no_news_but_an_edit_of_the_page_does(
    site, workspace, crawl, url
):
    crawl(url, details=True)
    learned = workspace.rule_versions("loads")[-1].toml
    workspace.set_rule("loads", learned.replace('text = "div.call"', 'text = "div.wrap"'))
    site.pages["/load/1"] = tender(1).replace("10万元", "100万元")

    assert workspace.refresh()[0].changed == 1


@pytest.mark.parametrize(
    "row",
    [
        "<tr><th>{}<td>{}",
        "<tr><td>{}<td>{}",
        "<li><span>{}：</span><span>{}</span>",
        "<dt>{}<dd>{}",
    ],
)
def test_a_walk_gathers_no_list_from_labels_and_their_values(site, workspace, row):
    holder = {"<t": "table", "<l": "ul", "<d": "dl"}[row[:2]]
    for n in range(1, 7):
        facts = {
            "出发地": "成都",
            "货物": f"钢材{n}号",
            "运费": f"{n}00元",
            "日期": f"2026-05-0{n}",
        }
        facts |= {"车型": "高栏", "联系人": "调度室", "电话": f"028-8000000{n}"}
        rows = "".join(row.format(*fact) for fact in facts.items())
        site.pages[f"/{n}"] = (
            f"<h1>货源{n}</h1><{holder} class=facts>{rows}</{holder}><a href=/{n % 6 + 1}>下条</a>"
        )
    workspace.crawl(site.url("/1"), name="all", site=True, delay=0)

    assert [collection.name for collection in workspace.collections()] == ["all"]


@pytest.mark.parametrize(("text_version", "changed"), [(1, 0), (2, 1)])
def test_an_article_that_an_earlier_release_missed_is_no_news(
    site, workspace, text_version, changed
):
    head = "<title>Birds</title><a href=/a>A</a> <a href=/b>B</a> <a href=/c>C</a><p>Birds fly."
    site.pages["/"] = head  # That release dropped an article whose wrapper was named like a menu.
    workspace.crawl([site.url("/")], name="walk", site=True, delay=0)
    with workspace._store.transaction() as db:
        db.execute("UPDATE _pages SET text_version = ?", (text_version,))
    site.pages["/"] = head + "".join(f"<p>Swifts sleep in the air on night {n}." for n in range(60))

    (report,) = workspace.refresh()

    assert report.changed == changed
    assert "night 59" in next(iter(workspace.records("walk"))).fields["text"]
