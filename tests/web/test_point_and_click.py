"""Adding and correcting a source in Chromium."""

import json
import os
import re
from pathlib import Path
from urllib.parse import urlsplit

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.nodes import until
from tests.rules.test_edits import CORRECTED, GOODS, RULE, Board, column, is_quiet, news, table
from tests.serving import press
from tests.sites import Reply
from tests.web.test_accessibility import WCAG

BIDS = [f"${n + 1}50" for n in range(12)]


@pytest.fixture
def board(site):
    return Board(site)


@pytest.fixture
def watched(workspace, board):
    workspace.crawl(board.site.url("/loads"), "loads", rule=RULE, details=True, delay=0)
    return board


def look(page, url):
    page.goto(f"/add?url={url}")
    return shown(page)


def shown(page):
    frame = page.frame_locator("#site")
    expect(frame.locator("[data-record]").first).to_be_attached()
    return frame


def cells(page, name):
    at = page.locator(f'#draft th[data-name="{name}"]').get_attribute("data-at")
    return page.locator(f'#draft td[data-at="{at}"]')


def start(page, name=""):
    page.get_by_label("Collection").fill(name)
    page.locator("#start summary").click()
    page.get_by_label("Seconds between requests").fill("0")
    press(page, "Start")
    expect(page.locator("#runs .badge").first).to_have_text("complete")
    return urlsplit(page.url).path.split("/")[2]


def test_the_page_runs_no_script_and_loads_nothing(page, site, new_site):
    other = new_site()
    there = other.url()
    site.pages["/"] = (
        f"<link rel=stylesheet href={there}a.css><meta http-equiv=refresh content='0;url={there}'>"
        f"<style>@import '{there}b.css'; li {{ background: url({there}c.png); color: red }}</style>"
        f"<script>document.title = 'ran'</script><body onload=\"fetch('{there}')\">"
        f"<img src={there}d.png srcset='{there}e.png 2x'><object data={there}f></object>"
        f"<svg><image href={there}g.png /></svg><p style='background: url({there}h.png)'>Hello</p>"
        + Board().page(1)
    )
    asked = []
    page.on("request", lambda request: asked.append(request.url))
    frame = look(page, site.url())
    frame.get_by_text("Bricks").click()
    expect(page.locator("#toast")).to_contain_text("is in the table")
    expect(frame.locator("li").first).to_have_css("color", "rgb(255, 0, 0)")
    assert frame.locator("script, [onload], [href], [src], [srcset]").count() == 0
    assert other.visits == []
    assert site.paths == ["/"]
    assert {urlsplit(url).netloc for url in asked} == {urlsplit(page.url).netloc}
    policy = page.request.get(page.locator("#site").get_attribute("src")).headers
    assert "sandbox allow-same-origin; default-src 'none'" in policy["content-security-policy"]


def test_hovering_lights_a_column_and_clicks_correct_and_add(page, workspace, board):
    frame = look(page, board.site.url("/loads"))
    cells(page, "title").first.hover()
    expect(frame.locator("[data-lit]")).to_have_text(GOODS[:6])
    frame.get_by_text("$250").hover()
    expect(page.locator("td.lit")).to_have_text(BIDS[:6])
    frame.get_by_text("$299").hover()
    expect(page.locator("td.lit").first).to_be_in_viewport(ratio=0.9)

    page.get_by_label("Correct title").click()
    frame.get_by_text("$299").click()
    expect(cells(page, "title").first).to_have_text("$199")
    frame.get_by_text("Timber").click()
    expect(page.locator("#draft input:focus")).to_have_value("text")
    page.keyboard.type("cargo")
    page.keyboard.press("Enter")
    expect(page.locator('th[data-name="cargo"]')).to_be_visible()
    assert "/add" in page.url
    frame.get_by_text("map").first.click()
    expect(cells(page, "text")).to_have_text(["map"] * 6)
    press(page, "Undo")
    expect(page.locator('th[data-name="text"]')).to_have_count(0)
    start(page, "loads")
    assert column(workspace, "cargo") == GOODS


def test_clicking_a_record_picks_a_second_list_and_both_are_watched(page, workspace, watched):
    frame = look(page, watched.site.url("/loads"))
    frame.get_by_text("Road 7 is shut").click()
    expect(page.locator("#draft h2")).to_have_text("3 records on this page")
    expect(frame.locator("[data-record]")).to_have_count(3)
    page.get_by_label("Name of title").fill("notice")
    name = start(page)
    look(page, watched.site.url("/loads")).get_by_text("Road 7 is shut").click()
    expect(page.get_by_label("Name of notice")).to_be_visible()
    assert start(page) == name
    assert all(report.ok and not report.missing for report in workspace.refresh())
    assert (len(table(workspace)), len(table(workspace, name))) == (12, 3)


def test_an_unticked_column_stays_out_after_back_and_a_watched_url_has_its_names(
    page, workspace, board
):
    look(page, board.site.url("/loads"))
    page.get_by_label("Keep link").uncheck()
    long = "The cargo that is to be carried 要运的货物"
    box = page.get_by_label("Name of title")
    box.fill(long)
    assert box.evaluate("box => box.scrollWidth <= box.clientWidth")
    start(page, "first")
    page.go_back()
    expect(page.get_by_label("Keep link")).not_to_be_checked()
    start(page, "second")
    look(page, board.site.url("/loads"))
    expect(page.get_by_label("Keep link")).not_to_be_checked()
    expect(page.get_by_label(f"Name of {long}")).to_be_visible()
    assert start(page) == "first"
    for name in ("first", "second"):
        assert [("link" in each, each[long]) for each in table(workspace, name).values()] == [
            (False, cargo) for cargo in GOODS
        ]


def test_a_second_sources_rename_holds(page, workspace, site):
    board = Board()
    site.pages = {"/a": board.page(1), "/b": board.page(1).replace("/load/", "/load/10")}
    workspace.crawl(site.url("/a"), "loads", delay=0)
    look(page, site.url("/b"))
    page.get_by_label("Name of title").fill("cargo")
    page.get_by_label("Keep price").uncheck()
    start(page, "loads")
    assert column(workspace, "cargo") == GOODS[6:] * 2
    assert column(workspace, "price") == BIDS[6:] + [""] * 6


def test_a_pasted_url_whose_rule_is_shared_is_changed_for_both_sources(page, workspace, site):
    board = Board()
    site.pages = {"/a": board.page(1), "/b": board.page(1).replace("/load/", "/load/10")}
    workspace.crawl([site.url("/a"), site.url("/b")], "loads", delay=0)
    frame = look(page, site.url("/b"))
    page.get_by_label("Correct price").click()
    frame.get_by_text("$799").click()
    expect(cells(page, "price").first).to_have_text("$799")
    page.get_by_label("Name of price").fill("ask")
    page.get_by_label("Keep link").uncheck()
    assert start(page) == "loads"
    assert is_quiet(workspace)
    assert len(workspace.rules("loads")) == 1
    assert column(workspace, "ask") == [f"${n}99" for n in range(7, 13)] * 2
    assert not {"link", "price"} & table(workspace)[1].keys()


def test_a_shared_rule_s_other_source_is_read_again_past_its_kept_pages(page, workspace, site):
    def paged(visit):
        at = int(visit.path.partition("=")[2] or 0)
        onward = f"<a rel=next href=/b?page={at + 1}>Next</a>" * (at < 7)
        return Board().page(1).replace("/load/", f"/load/{at + 10}") + onward

    site.pages = {"/a": Board().page(1), "*": paged}
    workspace.crawl([site.url("/a"), site.url("/b")], "loads", delay=0)
    frame = look(page, site.url("/a"))
    page.get_by_label("Correct price").click()
    frame.get_by_text("$799").click()
    expect(cells(page, "price").first).to_have_text("$799")
    start(page)
    until(lambda: column(workspace, "price") == [f"${n}99" for n in range(7, 13)] * 9)


def test_a_name_that_is_taken_is_refused_and_start_waits(page, workspace, board):
    look(page, board.site.url("/loads"))
    page.get_by_label("Name of title").fill("link")
    page.keyboard.press("Enter")
    expect(page.locator("#toast")).to_contain_text("a name of its own")
    expect(page.get_by_label("Name of title")).to_have_value("title")
    assert workspace.collections() == []


def test_data_is_shown_as_its_fields_and_can_be_clicked(page, site):
    rows = [{"id": n, "name": name, "terms": {"bid": BIDS[n]}} for n, name in enumerate(GOODS)]
    site.pages["/"] = Reply(
        json.dumps({"rows": rows}), headers={"Content-Type": "application/json"}
    )
    page.goto(f"/add?url={site.url()}")
    page.get_by_label("Correct name").click()
    page.frame_locator("#site").get_by_text("$350").click()
    expect(cells(page, "name")).to_have_text(BIDS)


def test_a_watched_source_is_corrected_by_keyboard_and_gone_back_from(page, workspace, watched):
    before = table(workspace)
    page.goto("/collections/loads/columns")
    page.get_by_role("link", name="Correct it on the page").press("Enter")
    page.get_by_label("Correct price").press("Enter")
    page.keyboard.type("$250")
    page.keyboard.press("Enter")
    expect(page.locator("#save")).to_contain_text("changes in 6 of 6 records")
    assert table(workspace) == before
    page.get_by_role("button", name="Save", exact=True).press("Enter")
    expect(page.locator("#toast")).to_contain_text("Saved version 3")
    page.get_by_label("Name of price").fill("bid")
    page.get_by_role("button", name="Save", exact=True).press("Enter")
    expect(page.locator("#versions li")).to_have_count(4)
    workspace_idle(page, "loads")
    assert column(workspace, "bid") == BIDS

    page.goto("/collections/loads/columns")
    for version in (3, 2):
        page.get_by_role("button", name="Go back to the version before").press("Enter")
        expect(page.locator("#toast")).to_contain_text(f"Reverted to version {version}")
    expect(page.locator("#toast")).to_contain_text(re.compile("12 records (are|were) corrected"))
    assert table(workspace) == before
    assert news(workspace) == []


def workspace_idle(page, name):
    page.goto(f"/collections/{name}/runs")
    expect(page.locator("#runs .badge").first).to_have_text("complete")


def test_a_detail_value_is_clicked_and_an_emptied_column_is_questioned(page, workspace, watched):
    page.goto("/collections/loads/rule")
    page.get_by_label("Page shown").select_option(index=2)
    expect(page.locator("#draft h2")).to_have_text("A record's own page")
    page.frame_locator("#site").get_by_text(re.compile("^Agent")).click()
    page.keyboard.type("agent")
    page.keyboard.press("Enter")
    expect(page.locator("#save")).to_contain_text("'agent' is added")
    page.get_by_text("The rule as text").click()
    text = page.get_by_label("The rule as text")
    text.fill(text.input_value().replace("s.ask", "s.asq"))
    press(page, "Try it")
    expect(page.locator("#save")).to_contain_text("would be empty")
    page.once("dialog", lambda dialog: dialog.accept())
    press(page, "Save anyway")
    expect(page.locator("#toast")).to_contain_text("Saved version 3")
    workspace_idle(page, "loads")
    assert column(workspace, "agent")[-1] == "Agent L"


def test_the_api_tries_and_saves_an_edit(server, workspace, watched):
    rules = "/collections/loads/rules"
    tried = server.api("POST", f"{rules}/proposal", {"examples": {"price": "$150"}})
    assert tried["records"][1]["price"] == "$250"
    refused = server.put(f"/api{rules}", json={"toml": RULE.replace("s.ask", "q")})
    assert refused.json()["code"] == "edits.questioned"
    assert server.api("PUT", rules, {"toml": CORRECTED})["version"] == 3
    server.wait_for("loads")
    assert column(workspace, "price") == BIDS
    assert server.api("GET", f"{rules}/versions")[2]["corrected"] == 12


@pytest.mark.parametrize(
    ("locale", "width"), [("en", 1280), ("zh-CN", 1280), ("en", 390), ("zh-CN", 390)]
)
def test_neither_screen_breaks_wcag_aa(visitor, server, workspace, watched, locale, width):
    workspace.drop_rule_column("loads", "link")
    viewport = {"width": width, "height": 800}
    with visitor.new_context(base_url=server.home, locale=locale, viewport=viewport) as context:
        page = context.new_page()
        page.goto(server.address)
        paths = ["/add", f"/add?url={watched.site.url('/loads?page=1')}", "/collections/loads/rule"]
        for number, path in enumerate(paths):
            page.goto(path)
            if number:
                page.locator("#example-name").fill("bid")
                page.locator("#example-value").fill("$250")
                page.keyboard.press("Enter")
                expect(shown(page).locator("[data-lit]")).to_have_count(6)
            if folder := os.environ.get("SCREENSHOTS"):
                page.screenshot(
                    path=Path(folder, f"click-{locale}-{width}-{number}.png"), full_page=True
                )
            page.evaluate("document.querySelectorAll('details').forEach(one => one.open = true)")
            found = Axe().run(page, options={"runOnly": WCAG, "resultTypes": ["violations"]})
            assert [
                (each["id"], each["nodes"][0]["html"]) for each in found.response["violations"]
            ] == []
            assert page.evaluate("document.documentElement.scrollWidth") <= width
