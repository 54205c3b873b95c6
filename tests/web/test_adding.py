"""Adding a list that is behind a login, a search form or scripts, in Chromium."""

from urllib.parse import parse_qs, urlsplit

import pytest
from playwright.sync_api import expect

from tests.browser.portal import SIZE, Portal, notices
from tests.rules.test_edits import GOODS, Board, column, table
from tests.serving import press
from tests.sites import Reply
from tests.web.test_point_and_click import cells, look, shown, start


@pytest.fixture
def https(site, tmp_path, monkeypatch):
    site.use_https(tmp_path, monkeypatch)


def lock(site):
    """Refuse all who lack the last cookie of the list that is returned."""
    valid, answer = ["sid=s3cret"], site.answer
    site.answer = lambda v: (
        answer(v)
        if v.headers["Cookie"] == valid[-1] or v.path == "/robots.txt"
        else Reply(status=401)
    )
    return valid


def look_again(page, label, text):
    page.get_by_label(label).fill(text)
    press(page, "Look again")
    expect(page.locator("#draft h2")).to_have_text("6 records on this page", timeout=120_000)


@pytest.mark.parametrize("login", ["sid=s3cret", "curl '{url}' -H 'Cookie: sid=s3cret'"])
def test_a_login_to_an_https_site_is_sent_by_the_preview_and_kept(
    https, page, server, workspace, site, login
):
    url = Board(site).site.url("/loads")
    lock(site)
    page.goto(f"/add?url={url}")
    expect(page.get_by_role("alert")).to_contain_text("401")
    look_again(page, "Login:", login := login.format(url=url))
    expect(page.get_by_label("Login:")).to_have_value(login)
    assert "s3cret" not in page.url
    shown(page).get_by_text("Timber").click()
    expect(page.locator("#toast")).to_contain_text("title")
    start(page, "loads")
    assert column(workspace, "title") == GOODS
    server.api("POST", "/collections/loads/runs", {})
    assert server.wait_for("loads")["unchanged"] == 12


def test_a_watched_url_keeps_its_login_and_options_until_they_are_replaced(page, workspace, site):
    url, valid = Board(site).site.url("/loads"), lock(site)
    workspace.crawl(url, "loads", headers=["Cookie: sid=s3cret"], delay=0.01, concurrency=1)
    look(page, url)
    assert "s3cret" not in page.content()
    press(page, "Start")
    expect(page.locator("#runs .badge").first).to_have_text("complete")
    assert [run.unchanged for run in workspace.runs("loads")] == [12, 0]
    options = workspace.source("loads", url).options
    assert (options.delay, options.concurrency) == (0.01, 1)

    valid.append("sid=renewed")
    page.goto(f"/add?url={url}")
    look_again(page, "Login:", "Cookie: sid=renewed")
    assert start(page) == "loads"
    assert workspace.refresh()[0].unchanged == 12


def test_a_curl_command_pasted_for_a_url_is_read_and_stays_out_of_the_history(
    page, workspace, site
):
    url, _ = Board(site).site.url("/loads"), lock(site)
    page.get_by_label("URL", exact=True).focus()
    page.keyboard.insert_text(f"curl '{url}' \\\n  -H 'Accept: */*' \\\n  -b 'sid=s3cret'")
    press(page, "Show its table")
    expect(page.locator("#remarks")).to_contain_text(f"from the pasted request: {url}")
    assert "s3cret" not in page.url
    start(page, "loads")
    assert column(workspace, "title") == GOODS


def test_a_search_forms_values_are_previewed_and_crawled(page, workspace, site):
    site.pages["/"] = "<form action=/find><label>City <input name=c></label><button>Go</button>"
    site.pages["/find"] = lambda v: (
        Board().page(1) if parse_qs(urlsplit(v.path).query)["c"] == ["Oslo"] else ""
    )
    page.goto(f"/add?url={site.url()}")
    look_again(page, "Search form", "City=Oslo")
    start(page, "loads")
    assert column(workspace, "title") == GOODS[6:]


def test_a_list_that_scripts_draw_behind_a_login_is_shown_and_named(browser, page, workspace, site):
    portal = Portal(site, notices(14))
    lock(site)
    page.goto(f"/add?url={portal.url}")
    look_again(page, "Login:", f"curl '{portal.url}' -b 'sid=s3cret'")
    cells(page, "Buyer").first.hover()
    expect(page.frame_locator("#site").locator("[data-lit]")).to_have_count(6)
    page.get_by_label("Name of Buyer").fill("council")
    start(page, "loads")
    assert column(workspace, "council") == [row["Buyer"] for row in portal.expected]


def test_a_search_that_only_a_script_sends_is_previewed(browser, page, workspace, site):
    form = '<input name=who id=who placeholder=Buyer> <a onclick="page = 0; turn()">Search</a>'
    portal = Portal(site, every := notices(45), 'json("/api", {p: page, q: who.value})', head=form)

    def first_row(visit, sent):
        portal.rows = [row for row in every if sent["q"] in row["buyer"]]
        return (sent["p"] - 1) * SIZE

    portal.start = first_row
    page.goto("/add")
    page.get_by_label("URL", exact=True).fill(portal.url)
    look_again(page, "Search form", "Buyer=Corve")
    expect(cells(page, "Buyer")).to_have_text(["Corve Council"] * 6)
    page.get_by_label("Keep State", exact=True).uncheck()
    start(page, "loads")
    rows = table(workspace).values()
    assert [(row["Buyer"], "State" in row) for row in rows] == [("Corve Council", False)] * 15
