"""A page whose storing fails leaves nothing behind, and harms no other page."""

import pytest

from gleanery.crawl.frontier import Frontier
from tests.boards import cargo, cargo_of, loads, publish, table


@pytest.fixture
def fail_once_at(monkeypatch):
    """Make adding the links of a page fail, which comes after its records are written."""

    def arrange(link):
        add, failed = Frontier.add, []

        def failing(self, *arguments):
            added = add(self, *arguments)
            if not failed and any(task.request.url == link for task in added):
                failed.append(link)
                raise ZeroDivisionError
            return added

        monkeypatch.setattr(Frontier, "add", failing)

    return arrange


@pytest.mark.parametrize("page", [1, 2])
def test_a_list_page_is_rolled_back_alone(site, workspace, crawl, fail_once_at, page):
    urls = [publish(site, loads(15)), publish(site, loads(30)[:10], "/other")]
    fail_once_at(site.url(f"/list?page={page + 1}"))

    report = crawl(urls, concurrency=1)

    kept = loads(15)[: 5 * (page - 1)] + loads(30)[:10]
    assert (report.new, report.failures) == (len(kept), {"internal error": 1})
    assert sorted(cargo(workspace)) == sorted(cargo_of(kept))
    assert crawl(urls[0]).ok
    assert sorted(cargo(workspace)) == sorted(cargo_of(loads(15) + loads(30)[:10]))
    assert {record.copies for record in workspace.records("loads")} == {1}


def test_a_site_crawl_forgets_the_list_and_links_of_a_rolled_back_page(
    site, workspace, fail_once_at
):
    site.pages["/"] = "<a href=/a>a</a> <a href=/b>b</a>"
    site.pages["/a"] = table(loads(10)[:5], "<a href=/about>about</a>")
    site.pages["/b"] = table(loads(10)[5:], "<a href=/about>about</a>")
    site.pages["/about"] = "<p>About us"
    fail_once_at(site.url("/about"))

    report = workspace.crawl(site.url(), "site", site=True, delay=0, concurrency=1)

    (gathered,) = (c.name for c in workspace.collections() if c.name != "site")
    assert report.failures == {"internal error": 1}
    assert report.new == len(list(workspace.records("site"))) == 3
    assert cargo(workspace, gathered) == cargo_of(loads(10)[5:])
    assert f"Gathered into {gathered}: 5 new." in report.notes
