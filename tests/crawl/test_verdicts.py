"""Every run says of each source that it is complete, and why, or what is wrong."""

import json
from urllib.parse import parse_qsl

import pytest

from gleanery.crawl.summary import summary
from gleanery.messages import render
from tests.boards import load, loads, publish, table
from tests.sites import Reply

APP = "<script src=/app.js></script>"


def verdict(report):
    (source,) = report.sources
    assert report.ok is (source.verdict != "incomplete")
    return source.verdict, source.why.code.removeprefix("verdict.")


def capped(site, rows):
    return publish(site, rows[:15], footer=f"共 {len(rows)} 条")


@pytest.mark.parametrize(
    ("count", "footer", "evidence"),
    [
        (15, "共 15 条", "total_held"),
        (15, "", "pager_ended"),
        (15, "共3页", "pager_ended"),
        (5, "", "no_way_on"),
    ],
)
def test_a_complete_list_names_its_evidence(site, crawl, count, footer, evidence):
    assert verdict(crawl(publish(site, loads(count), footer=footer))) == ("complete", evidence)


@pytest.mark.parametrize(
    ("footer", "cause"),
    [
        ("<a href='javascript:;' id=n>下一页</a>", "next_control"),
        ("<button class=btn>Load more</button>", "next_control"),
        ("<button class=btn>Weitere laden</button>", "next_control"),
        ("<a href=/>1</a><i hx-get='?at=x' hx-trigger=revealed></i>", "pager_script"),
        ("200 résultats", "one_page"),
        ("<button class=btn-next><i class=icon-arrow-right></i></button>", "next_control"),
        ("<a href=# class=current>1</a> <a href=#>2</a> <a href=#>3</a>", "page_numbers"),
        ("<ul><li class=active>1</li><li>2</li><li>3</li></ul>", "page_numbers"),
        ("<script>drawPager(ajaxList)</script>", "pager_script"),
        ("<a href=# class=current>1</a> <a href=#>下一页</a>", "next_control"),
        ("", "pager_script"),
        ("共 200 条", "one_page"),
        ("第 1/20 页", "one_page"),
    ],
)
def test_a_way_on_that_was_not_followed_is_incomplete(site, crawl, footer, cause):
    site.pages["/"] = table(loads(10), footer) + APP
    report = crawl(site.url(), render=False)

    assert verdict(report) == ("incomplete", cause)
    assert (report.new, report.failures) == (10, {"pager not followed": 1})


@pytest.mark.parametrize(
    "footer",
    [
        "<a href='javascript:;'>下一页</a> 共 10 条",
        "<a href='javascript:;'>下一页</a> 共 1 页",
        "<a href=# class=disabled>Next</a>",
        "<button disabled>Next</button>",
        "<span>下一页</span>",
        "<a href=/>下一页</a>",
        "<a href='javascript:;'>更多</a> <button>Show more</button>",
    ],
)
def test_a_pager_that_shows_its_end_is_complete(site, crawl, footer):
    site.pages["/"] = table(loads(10), footer) + APP

    assert verdict(crawl(site.url(), render=False))[0] == "complete"


def test_a_short_only_page_may_keep_a_dead_next_link(site, crawl):
    site.pages["/"] = table(loads(7), "<a href=# class=current>1</a> <a href=#>下一页</a>") + APP

    assert verdict(crawl(site.url(), render=False)) == ("complete", "no_way_on")


def test_a_carousel_elsewhere_on_the_page_is_no_way_on(site, crawl):
    listed = table(loads(10), "完")
    for name in "abc":
        listed = f"<div><h2>{name}</h2>{listed}</div>"
    banner = "<div><button class=next>Next</button><div class=swiper-pagination></div></div>"
    site.pages["/"] = banner + listed + APP

    assert verdict(crawl(site.url(), render=False)) == ("complete", "no_way_on")


def test_a_last_page_may_keep_a_dead_next_link(site, crawl):
    url = publish(site, loads(10))
    site.pages["/list?page=2"] = table(loads(5), "<a href='javascript:;'>下一页</a>") + APP

    assert verdict(crawl(url)) == ("complete", "pager_ended")


@pytest.mark.parametrize("second", [None, Reply(status=404)])
def test_a_guess_that_brings_no_new_rows_is_no_end(site, crawl, second):
    site.pages["/list"] = table(loads(5), "<a href=# onclick='gotoPage(2)'>下一页</a>") + APP
    if second:
        site.pages["/list?page=2"] = second

    assert verdict(crawl(site.url("/list"), render=False)) == ("incomplete", "pager_script")


def test_a_page_count_that_is_not_reached_is_incomplete(site, crawl):
    assert verdict(crawl(publish(site, loads(15), footer="Page 1 of 40"))) == (
        "incomplete",
        "capped",
    )


def test_a_url_from_the_middle_of_a_list_is_named(site, crawl):
    publish(site, loads(20), footer="共 20 条")

    assert verdict(crawl(site.url("/list?page=3"))) == ("incomplete", "started_midway")


def test_a_budget_is_no_failure(site, crawl):
    report = crawl(publish(site, loads(15), footer="共 15 条"), max_pages=1)

    assert verdict(report) == ("stopped", "stopped")


def test_a_capped_list_fails_until_a_refresh_reaches_what_is_held(site, workspace, crawl):
    assert verdict(crawl(capped(site, loads(100)))) == ("incomplete", "capped")
    for count in (103, 106, 109):
        capped(site, loads(count))
        (report,) = workspace.refresh()
        assert (*verdict(report), report.new, report.gone) == ("complete", "cap_caught_up", 3, 0)
    assert not any(workspace.history(record.id) for record in workspace.records("loads"))

    capped(site, loads(200))
    assert verdict(workspace.refresh()[0]) == ("incomplete", "capped")


def test_a_pinned_row_does_not_pass_for_having_caught_up(site, workspace, crawl):
    crawl(capped(site, [load(1), *loads(100)]))
    capped(site, [load(1), *loads(200)])

    assert verdict(workspace.refresh()[0]) == ("incomplete", "capped")


def test_rows_that_a_list_just_past_its_cap_hides_are_not_gone(site, workspace, crawl):
    crawl(capped(site, loads(15)))
    capped(site, loads(16))

    assert [workspace.refresh()[0].gone for _ in range(3)] == [0, 0, 0]


def test_a_broken_pager_fails_every_refresh(site, workspace, crawl):
    crawl(publish(site, loads(40), footer="共 40 条"))
    publish(site, loads(40)[:10], footer="共 40 条")

    assert {verdict(workspace.refresh()[0]) for _ in range(3)} == {("incomplete", "pager_broken")}


def test_each_face_gives_the_verdict(site, workspace, cli):
    url = capped(site, loads(100))
    said = cli("crawl", url, "--name", "loads", "--delay", 0, status=1).stderr
    (report,) = workspace.runs("loads")

    assert (
        said.count(f"{url} is incomplete: the site says 100; 15 held.")
        == said.count("15 held")
        == 1
    )
    assert "incomplete" in summary(report)
    assert "is incomplete" in cli("status", "loads").stdout
    assert "网站标明 100 条" in render(report.sources[0].why, "web", "zh")


def test_a_site_crawl_has_a_verdict_too(site, workspace):
    site.pages["/"] = "<a href=/a>a</a>"
    site.pages["/a"] = "<p>About"
    assert verdict(workspace.crawl(site.url(), site=True, delay=0)) == (
        "complete",
        "links_followed",
    )

    site.pages["/a"] = Reply(status=501)
    assert verdict(workspace.refresh()[0]) == ("incomplete", "pages_failed")


@pytest.mark.parametrize(
    "pager",
    [
        "<a href='?s={}'>Lisää</a>",
        "<a href='?s={}'>अगला</a>",
        "<div data-next-url='?s={}'></div>",
        "<a href='?s=1'>1</a> <a href='?s=2'>2</a> <a href='?s=3'>3</a>",
    ],
)
def test_a_pager_whose_words_and_parameter_say_nothing_is_followed(site, crawl, pager):
    for number, start in enumerate(range(0, 25, 10), 1):
        footer = pager.format(number + 1) if number < 3 else ""
        page = table(loads(25)[start : start + 10]).replace("<div class=pager>", f"<div>{footer}")
        site.pages["/" if number == 1 else f"/?s={number}"] = page
    site.pages["/?s=4"] = Reply("", 404)
    report = crawl(site.url(), render=False)

    assert (report.new, report.ok) == (25, True)


@pytest.mark.parametrize(
    "page",
    ["<a href='?k=2'>Trucks</a>{}", "{}<a href='?k=2'>Trucks</a> <a href='?k=3'>Depots</a>"],
)
def test_a_tab_or_a_filter_is_no_pager(site, crawl, page):
    site.pages["/"] = page.format(table(loads(10)))
    site.pages["/?k=2"] = table(loads(20)[:10])

    assert crawl(site.url(), render=False).new == 10


@pytest.mark.parametrize(
    ("footer", "cause"),
    [
        ("Too many results. Only the first 15 are shown.", "says_capped"),
        ("仅显示前15条结果", "says_capped"),
        ("100+ results", "says_capped"),
        ("About 1,200 results", "says_capped"),
        ("<a href=/login>Sign in to see more results</a>", "rest_for_login"),
        ("登录后查看更多", "rest_for_login"),
        ("最多显示500条", "pager_ended"),
        ("About 20 results", "pager_ended"),
        ("Login to see all bid documents", "pager_ended"),
        ("Sign in to see more details", "pager_ended"),
    ],
)
def test_what_a_site_says_that_it_holds_back_is_believed(site, crawl, footer, cause):
    assert verdict(crawl(publish(site, loads(15), footer=footer)))[1] == cause


@pytest.mark.parametrize(("count", "cause"), [(20, "gave_out"), (17, "pager_ended")])
def test_full_pages_that_give_out_before_the_pager_does_are_incomplete(site, crawl, count, cause):
    numbers = " ".join(f"<a href=/list?page={n}>{n}</a>" for n in range(1, 9))
    url = publish(site, loads(count), per_page=10, footer=numbers)
    site.pages["/list?page=3"] = table([])

    assert verdict(crawl(url))[1] == cause


def test_a_list_that_is_begun_midway_is_incomplete_with_no_total_too(site, crawl):
    url = publish(site, loads(20))

    assert verdict(crawl(url.replace("page=1", "page=2"))) == ("incomplete", "started_midway")


def test_one_posted_request_is_repeated_while_the_session_turns_the_pages(site, crawl):
    def page(visit):
        at = 5 * sum(earlier.method == "POST" for earlier in site.visits)
        button = "<form method=post><input type=submit name=go value=Next></form>"
        return table(loads(18)[at : at + 5], button * (at < 15))

    site.pages["/"] = page

    assert crawl(site.url()).new == 18


@pytest.mark.parametrize("label", ["Earlier notices", "More", "更早的公告"])
def test_a_link_with_a_cursor_leads_on(site, crawl, label):
    def page(visit):
        rows = [r for r in loads(18) if r["number"] < int(visit.path.partition("=")[2] or "ff", 16)]
        link = f"<a href='?before={rows[6]['number']:x}'>{label}</a>" if rows[7:] else ""
        return table(rows[:7]) + link

    site.pages["/"] = page

    assert crawl(site.url()).new == 18


def as_json(value, **headers):
    return Reply(json.dumps(value), headers={"Content-Type": "application/json", **headers})


@pytest.mark.parametrize(
    ("header", "name"), [("X-Next-Cursor", "cursor"), ("X-Continuation-Token", "continuation")]
)
def test_a_cursor_in_a_header_leads_on(site, crawl, header, name):
    def page(visit):
        at = int(visit.path.partition(f"?{name}=c")[2] or 0)
        return as_json(loads(18)[at : at + 7], **{header: f"c{at + 7}"} if at < 11 else {})

    site.pages["/"] = page

    assert (crawl(site.url()).new, site.paths[-1]) == (18, f"/?{name}=c14")


def test_a_total_and_a_page_are_known_under_any_names(site, crawl):
    def page(visit):
        number = int(visit.path.partition("?dqy=")[2] or 1)
        return as_json({"jg": loads(25)[number * 10 - 10 : number * 10], "zts": 25, "dqy": number})

    site.pages["/"] = page

    assert crawl(site.url()).new == 25


def test_a_page_and_its_size_may_stand_in_the_path(site, crawl):
    for number in (1, 2, 3, 4):
        site.pages[f"/list/{number}/10"] = as_json(loads(25)[number * 10 - 10 : number * 10])

    assert crawl(site.url("/list/1/10")).new == 25


@pytest.mark.parametrize(
    ("count", "line", "ending"),
    [
        (20, "Всего записей: 134", "incomplete"),
        (20, "Affichage de 1 à 10 sur 134 éléments", "incomplete"),
        (20, "Es werden maximal 20 Treffer angezeigt", "incomplete"),
        (17, "查询结果过多，请增加筛选条件", "incomplete"),
        (20, "Only the 20 most recent notices are listed", "incomplete"),
        (17, "Room 134", "complete"),
        (20, "Notices of 2026, from £500. Narrow these 20", "complete"),
        (20, "If there are too many results, add a word", "complete"),
    ],
)
def test_a_number_beside_a_list_that_ends_on_a_full_page_may_be_its_total(
    site, crawl, count, line, ending
):
    url = publish(site, loads(count), per_page=10, footer=f"<p>{line}</p>")

    assert verdict(crawl(url))[0] == ending


@pytest.mark.parametrize(
    ("facts", "headers"),
    [
        ({}, {"Content-Range": "items 0-6/18"}),
        ({}, {"X-Pagination": '{"TotalCount": 18}'}),
        ({}, {"X-Pagination-Total-Count": "18"}),
        ({"totCnt": 18}, {}),
        ({"totalRegistros": 18}, {}),
        ({"IsTruncated": True}, {}),
        ({"done": False}, {}),
        ({"endKey": "Qk10"}, {}),
        ({"hydra:totalItems": 18}, {}),
        ({"rows": [row | {"totalRows": 18} for row in loads(10)]}, {}),
        ({"remaining": 11}, {}),
        ({"bookmark": "g1AAAA"}, {}),
        ({"offset": "itrX/recY"}, {}),
        ({"Count": 10, "LastEvaluatedKey": {"id": 7}}, {}),
    ],
)
def test_data_that_says_in_any_way_that_there_is_more_is_incomplete(site, crawl, facts, headers):
    site.pages["/"] = as_json({"rows": loads(10), **facts}, **headers)

    assert verdict(crawl(site.url()))[0] == "incomplete"


def test_figures_beside_a_whole_list_are_no_total(site, crawl):
    site.pages["/"] = as_json({"rows": loads(17), "totalBudget": 5000, "remaining": 59, "ttl": 300})

    assert verdict(crawl(site.url()))[0] == "complete"


@pytest.mark.parametrize("value", ["e{at}", "/?p={page}"])
def test_a_token_or_a_url_leads_on_under_any_name(site, crawl, value):
    def page(visit):
        asked = dict(parse_qsl(visit.path.partition("?")[2]))
        at = int(asked.get("suite", "e0")[1:]) or 10 * int(asked.get("p", 1)) - 10
        onward = value.format(at=at + 10, page=at // 10 + 2) if at < 20 else None
        return as_json({"avis": loads(25)[at : at + 10], "suite": onward})

    site.pages["/"] = page

    assert crawl(site.url()).new == 25
