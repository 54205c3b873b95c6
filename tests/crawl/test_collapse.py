"""A list that suddenly loses most of its records fails, and marks nothing until it is believed."""

import time

import pytest

from gleanery.errors import NotFoundError
from gleanery.store import collapses
from tests.boards import loads, publish, table

EMPTIED = {
    "notice": "<p>暂无数据</p>",
    "English notice": "<main><p>No results found.</p></main>",
    "headings alone": table([]),
    "a few rows": table(loads(12)[:2]),
}


def marks(workspace, name="loads"):
    return [event.kind for r in workspace.records(name) for event in workspace.history(r.id)]


@pytest.fixture
def url(site, crawl):
    crawl(url := publish(site, loads(12), per_page=12))
    return url


@pytest.mark.parametrize("page", EMPTIED)
def test_a_collapse_fails_and_leaves_no_trace_when_the_list_returns(site, workspace, url, page):
    site.pages["/list?page=1"] = EMPTIED[page]
    for _ in range(3):
        (report,) = workspace.refresh()
        assert (report.failures, report.sources[0].verdict) == ({"collapsed": 1}, "incomplete")
    assert workspace.status("loads")[0].sources[0].is_collapsed

    publish(site, loads(12), per_page=12)
    (report,) = workspace.refresh()

    assert (report.ok, report.unchanged, marks(workspace)) == (True, 12, [])
    assert not workspace.status("loads")[0].sources[0].is_collapsed


def test_a_collapse_is_believed_after_five_passes(site, workspace, url):
    site.pages["/list?page=1"] = EMPTIED["notice"]

    reports = [workspace.refresh()[0] for _ in range(6)]

    assert [(r.ok, r.gone) for r in reports] == [(False, 0)] * 4 + [(True, 0), (True, 12)]


def test_a_collapse_is_believed_after_three_days(site, workspace, url, monkeypatch):
    site.pages["/list?page=1"] = EMPTIED["notice"]
    assert not workspace.refresh()[0].ok
    later = time.time() + 3 * 86400
    monkeypatch.setattr(collapses, "time", type("Clock", (), {"time": lambda: later}))

    assert workspace.refresh()[0].ok


def test_the_user_may_accept_a_collapse(site, workspace, url, cli):
    site.pages["/list?page=1"] = EMPTIED["a few rows"]
    assert "gleanery accept loads" in cli("refresh", status=1).stderr

    assert url in cli("accept", "loads").stderr

    (report,) = workspace.refresh()
    assert (report.ok, report.gone) == (True, 10)
    with pytest.raises(NotFoundError, match="collapsed"):
        workspace.accept_collapse("loads")


@pytest.mark.parametrize("rows", [loads(12)[:6], loads(40)[:12]], ids=["half", "all replaced"])
def test_ordinary_turnover_is_no_collapse(site, workspace, url, rows):
    publish(site, rows, per_page=12)

    assert workspace.refresh()[0].ok


def test_a_site_crawls_list_may_collapse_too(site, workspace, crawl):
    crawl(publish(site, loads(12), per_page=12), site=True)
    site.pages["/list?page=1"] = "<title>货源</title><p>暂无数据</p>"

    assert [workspace.refresh()[0].failures for _ in range(2)] == [{"collapsed": 1}] * 2
    assert marks(workspace, "loads_list") == []
