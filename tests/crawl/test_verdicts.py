"""Every run says of each source that it is complete, and why, or what is wrong."""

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
