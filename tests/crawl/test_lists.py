import asyncio
import itertools
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from urllib.parse import parse_qs

import pytest

import gleanery
from gleanery.errors import BusyError, UsageError
from gleanery.rules import toml
from gleanery.rules.rule import Column
from gleanery.store import catalog, rules
from tests.boards import cargo, cargo_of, load, loads, publish, table
from tests.sites import Reply, redirect


def test_a_list_is_followed_to_its_end(site, workspace, crawl):
    report = crawl(publish(site, loads(16)))

    assert cargo(workspace) == cargo_of(loads(16))
    assert (report.status, report.pages, report.new) == ("complete", 4, 16)
    assert site.visits[0].headers["User-Agent"].startswith("gleanery/")


def test_a_collection_is_an_sql_view_with_real_column_names(site, workspace, crawl):
    crawl(publish(site, loads(6)))

    with closing(sqlite3.connect(workspace.path / "gleanery.db")) as db:
        rows = db.execute("SELECT 出发地, _url FROM loads ORDER BY _id").fetchall()

    assert rows[5] == ("上海", site.url("/list?page=2"))


def test_a_repeated_row_is_stored_once_with_its_count(site, workspace, crawl):
    report = crawl(publish(site, [*loads(8), load(7)]))

    assert (report.new, report.repeats) == (8, 1)
    assert [record.copies for record in workspace.records("loads")][:3] == [1, 2, 1]


def test_sources_with_one_template_share_a_rule_even_with_a_single_record(site, workspace, crawl):
    crawl([publish(site, loads(10), "/a"), publish(site, loads(20)[:10], "/b")])
    crawl(publish(site, [load(99)], "/c"))

    assert len(cargo(workspace)) == 21
    assert len(rules.in_use(workspace._store, workspace.collections()[0].id)) == 1


def test_another_order_of_columns_gets_its_own_rule(site, workspace, crawl):
    def swapped(rows, pager):
        return table(rows, pager, ("货物", "日期", "运费", "出发地"))

    crawl([publish(site, loads(5), "/a"), publish(site, loads(5), "/b", render=swapped)])

    origins = [record.fields["出发地"] for record in workspace.records("loads")]
    assert origins == 2 * [row["出发地"] for row in loads(5)]


def test_a_pager_that_serves_its_last_page_for_ever_is_left(site, workspace, crawl):
    def page(visit):
        number = int(visit.path.rpartition("=")[2])
        rows = loads(10)[:5] if number == 1 else loads(5)
        return table(rows, f"<a href='?page={number + 1}'>下一页</a> served at {visit.at}")

    site.pages["/list"] = page
    report = crawl(site.url("/list?page=1"))

    assert report.status == "complete"
    assert [record.copies for record in workspace.records("loads")] == [1] * 10
    assert len(site.paths) <= 4


def test_a_page_of_rows_pushed_along_by_new_ones_does_not_end_the_list(site, workspace, crawl):
    rows = loads(15)
    crawl(publish(site, rows[:10] + rows[5:]))

    assert cargo(workspace) == cargo_of(rows)


def test_next_may_be_a_post_to_the_same_url(site, workspace, crawl):
    def page(visit):
        number = int(parse_qs(visit.body).get("page", ["1"])[0])
        form = (
            f"<form method=post action=''><input type=hidden name=page value={number + 1}>"
            "<button>下一页</button></form>"
        )
        return table(loads(15)[5 * number - 5 : 5 * number], form if number < 3 else "")

    site.pages["/list"] = page
    crawl(site.url("/list"))

    assert cargo(workspace) == cargo_of(loads(15))


def test_a_list_in_a_frame_is_found_on_every_run(site, workspace, crawl):
    publish(site, loads(8))
    site.pages["/"] = "<h1>货源</h1><iframe src='/list?page=1' width=900 height=600></iframe>"

    assert crawl(site.url()).new == 8
    assert crawl(site.url()).unchanged == 8


def test_links_are_joined_to_where_a_redirect_led(site, workspace, crawl):
    site.pages["/old"] = redirect("/new/list/")
    site.pages["/new/list/"] = table(loads(10)[:5], "<a href='p2'>下一页</a>")
    site.pages["/new/list/p2"] = table(loads(5))
    crawl(site.url("/old"))

    assert site.paths == ["/old", "/new/list/", "/new/list/p2"]


def test_a_redirect_that_only_sets_a_cookie_is_followed_back(site, workspace, crawl):
    site.pages["/"] = lambda visit: (
        table(loads(5))
        if visit.headers["Cookie"] == "seen=1"
        else redirect("/", **{"Set-Cookie": "seen=1"})
    )

    assert crawl(site.url()).new == 5


def test_the_origin_that_the_start_redirects_to_is_the_site(site, new_site, workspace, crawl):
    moved = new_site()
    site.pages["/"] = redirect(publish(moved, loads(10)))
    # Naming the other server is what lets a crawl onto a second private port.
    crawl([site.url(), publish(moved, loads(5), "/other")])

    assert [source.records for source in workspace.status("loads")[0].sources] == [10, 5]


def test_a_page_that_redirects_off_site_is_not_followed(site, new_site, crawl):
    other = new_site()
    url = publish(site, loads(10))
    site.pages["/list?page=2"] = redirect(other.url())

    assert crawl(url, headers={"X-Token": "secret"}).failures == {"off-site": 1}
    assert other.visits == []


def test_a_redirect_to_an_unnamed_private_port_is_refused(site, new_site, crawl):
    other = new_site()
    site.pages["/"] = redirect(other.url())

    assert crawl(site.url()).failures == {"private address": 1}
    assert other.visits == []


def test_fresh_session_ids_make_no_page_or_record_new(site, workspace, crawl):
    visits = itertools.count()

    def page(visit):
        token, first = f";jsessionid=A{next(visits)}", "page=1" in visit.path
        pager = f"<a href='/list{token}?page={2 if first else 1}'>下一页</a>"
        return table(loads(10)[:5] if first else loads(5), pager, link="/load/{}" + token)

    site.pages["*"] = page

    assert crawl(site.url("/list?page=1")).pages == 2
    assert crawl(site.url("/list?page=1")).unchanged == 10


def test_the_page_budget_stops_a_run_and_the_next_goes_on(site, workspace, crawl):
    url = publish(site, loads(25))

    assert crawl(url, max_pages=2).status == "stopped"
    assert crawl(url).status == "complete"
    assert site.paths == [f"/list?page={number}" for number in range(1, 6)]


def test_the_stated_total_is_compared(site, crawl):
    from gleanery.crawl.summary import summary

    url = publish(site, loads(15), footer="共15条记录 ")
    site.pages["/list?page=3"] = Reply(status=404)

    assert "the site says 15; 10 held; page 3 failed" in summary(crawl(url))


@pytest.mark.parametrize(
    ("notice", "reason"),
    [
        ("<title>登录</title><form><input name=user><input type=password></form>", "login"),
        ("<h1>请输入验证码</h1><img src=/captcha.png><input name=captcha>", "captcha"),
        ("<h1>Down for maintenance</h1><p>We will be back soon.", "maintenance"),
        ("<h1>Oops</h1>", "redesigned"),
    ],
)
def test_a_notice_in_place_of_a_page_fails_the_run_which_resumes_there(
    site, workspace, crawl, notice, reason
):
    url = publish(site, loads(20))
    site.pages["/list?page=3"] = notice

    assert crawl(url).failures == {reason: 1}
    assert workspace.status()[0].sources[0].failed_pages[0].url == site.url("/list?page=3")

    publish(site, loads(20))
    site.visits.clear()

    assert crawl(url).ok
    assert site.paths == ["/list?page=3", "/list?page=4"]
    assert cargo(workspace) == cargo_of(loads(20))


def test_a_page_that_keeps_failing_does_not_hide_new_records_for_ever(site, workspace, crawl):
    for count in (10, 10, 11):
        url = publish(site, loads(count))
        site.pages["/list?page=2"] = Reply(status=404)
        report = crawl(url)

    assert report.new == 1


def test_an_empty_page_past_the_end_is_the_end(site, crawl):
    url = publish(site, loads(10))
    site.pages["/list?page=2"] = table([], "暂无数据")

    assert crawl(url).status == "complete"


def test_a_redesign_is_repaired_under_the_old_names(site, workspace, crawl):
    def cards(rows, pager):
        shown = "".join(
            f"<li class=offer><span class=when>{r['日期']}</span><b class=fee>{r['运费']}</b>"
            f"<a href='/load/{r['number']}'>{r['货物']}</a><i class=city>{r['出发地']}</i>"
            for r in rows
        )
        return f"<ul class=offers>{shown}</ul><div class=pager>{pager}</div>"

    crawl(publish(site, loads(20), per_page=10))
    report = crawl(publish(site, loads(21), per_page=10, render=cards))

    assert (report.new, report.changed, report.was_repaired) == (1, 0, True)
    assert list(workspace.records("loads"))[-1].fields["运费"] == load(21)["运费"]


def test_a_column_that_the_first_page_lacks_is_added(site, workspace, crawl):
    def cards(rows, pager):
        shown = "".join(
            f"<li class=offer><a href='/load/{r['number']}'>{r['货物']}</a>"
            + f"<b class=fee>{r['运费']}</b>"
            + (f"<i class=city>{r['出发地']}</i>" if r["number"] <= 20 else "")
            for r in rows
        )
        return f"<ul class=offers>{shown}</ul><div class=pager>{pager}</div>"

    url = publish(site, loads(30), per_page=10, render=cards)
    crawl(url)

    assert list(workspace.records("loads"))[-1].fields["city"] == "上海"
    assert crawl(url).unchanged == 30


def test_a_given_rule_is_obeyed(site, workspace, crawl, tmp_path):
    rule = gleanery.Rule("table.loads tr:has(td)", (Column("what", "a"),))
    toml.save(rule, tmp_path / "rule.toml")
    crawl(publish(site, loads(8)), rule=tmp_path / "rule.toml")

    assert [r.fields for r in workspace.records("loads")] == [
        {"what": c} for c in cargo_of(loads(8))
    ]


def test_details_are_joined_and_their_changes_seen(site, workspace, crawl):
    def detail(number, phone):
        site.pages[f"/load/{number}"] = (
            f"<h1>货源 {number}</h1><dl><dt>联系电话<dd>{phone}<dt>车长<dd>{number}米</dl>"
        )

    for number in range(1, 8):
        detail(number, f"1390000000{number}")
    url = publish(site, loads(8))
    report = crawl(url, details=True)
    detail(3, "13911111111")

    assert (report.ok, report.changed, report.skipped) == (True, 0, {"broken link": 1})
    assert [r.fields["车长"] for r in workspace.records("loads")][1:3] == ["7米", "6米"]
    (again,) = workspace.refresh()
    assert [e.changes for e in again.changes] == [{"联系电话": ("13900000003", "13911111111")}]


def test_crawl_works_inside_a_running_event_loop(site, crawl):
    async def notebook():
        return crawl(publish(site, loads(5)))

    assert asyncio.run(notebook()).new == 5


def test_one_run_at_a_time_fills_a_collection(site, workspace, crawl):
    collection = catalog.ensure(workspace._store, "loads")

    with catalog.filling(workspace._store, collection), pytest.raises(BusyError):
        crawl(publish(site, loads(5)))


def test_two_commands_may_fill_one_new_workspace_at_once(site, cli):
    def crawl(name):
        cli("crawl", publish(site, loads(100), f"/{name}"), "--name", name, "--delay", 0.01)
        return len(cli("export", name).stdout.splitlines())

    with ThreadPoolExecutor() as threads:
        assert list(threads.map(crawl, "ab")) == [100, 100]


def test_a_saved_rule_serves_again_even_with_a_column_renamed(site, workspace, crawl, tmp_path):
    url, saved = publish(site, loads(6)), tmp_path / "rule.toml"
    text = toml.dumps(gleanery.extract(site.pages["/list?page=1"], url).rule)
    saved.write_text(text, encoding="utf-8")
    assert [crawl(url, rule=saved).new for _ in range(2)] == [6, 0]

    saved.write_text(text.replace('name = "运费"', 'name = "fee"'), encoding="utf-8")

    assert crawl(url, rule=saved).unchanged == 6
    assert next(iter(workspace.records("loads"))).fields["fee"] == load(6)["运费"]
    assert crawl(publish(site, [load(9)], "/other"), rule=saved, name="other").new == 1


def test_a_url_with_no_list_is_said_not_to_be_watched(site, workspace, crawl):
    site.pages["/"] = "<h1>Welcome</h1>"
    report = crawl([site.url(), publish(site, loads(5))])

    assert "will not watch" in report.notes[0]
    assert workspace.refresh()[0].ok


def test_private_hosts_can_be_limited(site, crawl):
    url = publish(site, loads(5))

    with pytest.raises(UsageError, match="private address"):
        crawl(url, private_hosts=[])
    assert crawl(url, private_hosts=["127.0.0.1"]).ok
