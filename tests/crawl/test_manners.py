import random
import time
from email.utils import formatdate
from itertools import pairwise

import pytest

from gleanery.crawl.options import CrawlOptions
from gleanery.crawl.orders import FetchResult
from gleanery.crawl.politeness import Host
from tests.boards import cargo, cargo_of, loads, publish
from tests.sites import Reply, redirect


def once_then(first, page):
    answers = iter([first])
    return lambda visit: next(answers, page)


def gaps(site):
    return [later.at - earlier.at for earlier, later in pairwise(site.visits)]


def test_robots_txt_is_obeyed(site, crawl):
    site.pages["/robots.txt"] = "User-agent: *\nDisallow: /*?page=2"

    assert crawl(publish(site, loads(15))).failures == {"robots.txt": 1}
    assert site.paths == ["/list?page=1"]


def test_robots_txt_is_followed_through_a_redirect(site, crawl):
    site.pages["/robots.txt"] = redirect("/rules.txt")
    site.pages["/rules.txt"] = "User-agent: gleanery\nDisallow: /"

    assert crawl(publish(site, loads(5))).failures == {"robots.txt": 1}


@pytest.mark.parametrize("status", [503, 429])
def test_nothing_is_fetched_while_the_server_of_robots_txt_fails(site, crawl, status):
    site.pages["/robots.txt"] = Reply(status=status)

    assert crawl(publish(site, loads(5))).failures == {"robots.txt unavailable": 1}
    assert site.paths == []


@pytest.mark.parametrize("status", [404, 403])
def test_a_missing_robots_txt_allows_everything(site, crawl, status):
    site.pages["/robots.txt"] = Reply("User-agent: *\nDisallow: /", status)

    assert crawl(publish(site, loads(5))).new == 5


def test_the_default_delay_and_crawl_delay_are_kept(site, new_site, workspace):
    slow = new_site()
    slow.pages["/robots.txt"] = "User-agent: *\nCrawl-delay: 0.6"
    workspace.crawl([publish(site, loads(15)), publish(slow, loads(10))])

    assert sum(gaps(site)) > 0.6
    assert sum(gaps(slow)) > 1


@pytest.mark.parametrize("wait", [lambda: "1", lambda: formatdate(time.time() + 2, usegmt=True)])
def test_retry_after_holds_the_whole_host(site, workspace, crawl, wait):
    url = publish(site, loads(5))
    busy = Reply(status=429, headers={"Retry-After": wait()})
    site.pages["/list?page=1"] = once_then(busy, site.pages["/list?page=1"])

    assert crawl(url).retries == {"HTTP 429": 1}
    assert gaps(site)[-1] > 0.8


def test_a_very_long_retry_after_ends_the_run_with_its_reason(site, crawl):
    site.pages["/"] = Reply(status=429, headers={"Retry-After": "7200"})

    assert "120 minutes" in crawl(site.url()).failed_pages[0].message
    assert site.paths == ["/"]


def test_a_very_long_crawl_delay_gives_one_page_a_run(site, crawl):
    site.pages["/robots.txt"] = "User-agent: *\nCrawl-delay: 86400"
    report = crawl(publish(site, loads(10)))

    assert (report.new, report.failures) == (5, {"Crawl-delay": 1})


def test_a_failing_server_gives_every_record_in_one_run(site, workspace, crawl):
    url, chance = publish(site, loads(200)), random.Random(1)

    def flaky(page):
        cut = Reply(page[:400], headers={"Content-Length": len(page.encode())})
        faults = [None, Reply(status=500), Reply(status=503), cut]
        return lambda visit: chance.choice(faults) if chance.random() < 0.3 else page

    site.pages = {path: flaky(page) for path, page in site.pages.items()}

    assert crawl(url).ok
    assert cargo(workspace) == cargo_of(loads(200))


def test_a_redirect_loop_fails_its_page(site, crawl):
    site.pages["/"] = redirect("/")

    assert crawl(site.url()).failures == {"too many redirects": 1}


def test_a_host_that_slows_down_is_asked_less_often():
    host, options = Host(), CrawlOptions()
    for seconds in [0.1] * 5 + [3.0] * 3:
        host.start(100)
        host.observe(FetchResult(1, status=200), 100)
        host.succeeded(seconds, 1)

    assert host.free_at(options) > 101


def test_secrets_are_sent_again_by_refresh_and_stay_out_of_the_database(site, workspace, crawl):
    url = publish(site, loads(5)).replace("//", "//ann:hunter2@")
    crawl(url, headers=["X-Token: opensesame"])
    site.visits.clear()
    workspace.refresh()
    workspace.close()

    assert site.visits[-1].headers["X-Token"] == "opensesame"
    assert site.visits[-1].headers["Authorization"].startswith("Basic ")
    stored = (workspace.path / "gleanery.db").read_bytes()
    assert b"opensesame" not in stored
    assert b"hunter2" not in stored


def test_the_referer_is_the_page_that_led_there(site, crawl):
    site.pages["*"] = "<h1>Load</h1>"
    crawl(publish(site, loads(10)), details=True)

    sent = {visit.path: visit.headers["Referer"] for visit in site.visits}
    assert sent["/list?page=1"] is None
    assert sent["/list?page=2"] == sent["/load/10"] == site.url("/list?page=1")
    assert sent["/load/1"] == site.url("/list?page=2")
