import re

import openpyxl
import pytest
from playwright.sync_api import expect

from tests.nodes import Workers, free_address
from tests.patents.portal import Portal
from tests.patents.samples import family, grant, tagged
from tests.serving import downloaded, drop, press


@pytest.fixture
def portal(monkeypatch):
    with Portal() as running:
        monkeypatch.setenv("USPTO_API_URL", running.url)
        monkeypatch.setenv("USPTO_API_KEY", "test-key")
        yield running


def load(workspace, folder, count):
    families = [
        family(f"20201{n:04}A", f"US1122{n:04}-B2; CN10{n:04}-A", year=2015 + n % 8)
        for n in range(count)
    ]
    (folder / "savedrecs.txt").write_text(tagged(*families), "utf-8")
    workspace.import_files(folder / "savedrecs.txt")


def test_ticks_last_over_pages_and_every_filter_is_shown(page, workspace, tmp_path):
    load(workspace, tmp_path, 56)
    page.goto("/patents")
    page.get_by_label("202010001A").check()
    page.get_by_label("202010002A").check()
    page.get_by_role("link", name="Next").click()
    expect(page.locator("#ticked strong")).to_have_text("2 ticked")
    page.get_by_label("202010055A").check()
    book = openpyxl.load_workbook(downloaded(page, "Export to Excel", tmp_path))
    assert book.active.max_row == 1 + 3

    press(page, "Statistics", "link")
    page.locator("h1 a").click()
    expect(page.locator("#filters")).to_contain_text("202010055A")
    press(page, "Untick all")
    page.locator("#filters a").click()
    expect(page.locator("main h2")).to_have_text("56 families")

    page.get_by_label("Year").fill("20x8")
    press(page, "Filter")
    expect(page.get_by_role("alert")).to_contain_text("20x8")
    for year, count in (("2018~2020", 21), ("２０１８年至2019年", 14), ("2018年", 7)):
        page.get_by_label("Year").fill(year)
        page.get_by_label("Country").fill("US，CN")
        press(page, "Filter")
        expect(page.locator("main h2")).to_have_text(f"{count} families")


def test_a_patent_that_is_not_held_can_be_asked_for_again(portal, page, workspace, tmp_path):
    (tmp_path / "grant.xml").write_text(grant("11222333", cites=["11000001"]), "utf-8")
    page.goto("/patents")
    drop(page, tmp_path / "grant.xml")
    expect(page.locator("#notice")).to_contain_text("1 new")
    expect(page.locator("main")).to_contain_text("US documents held in full: 1")
    expect(page.locator("main")).not_to_contain_text("No patents yet")

    page.goto("/patents/document?number=US11000001")
    press(page, "Fetch US text")
    expect(page.locator("main")).to_contain_text("not found")
    expect(page.locator("progress")).to_have_count(0)
    portal.add("11000001", grant("11000001"))
    page.reload()
    press(page, "Fetch US text")
    expect(page.locator("#claim-1")).to_be_visible()


def test_a_fetch_on_the_nodes_keeps_the_ticks_and_warns_of_a_date(
    portal, page, workspace, tmp_path
):
    load(workspace, tmp_path, 3)
    portal.add("11220001", grant("11220001", date="20090106"))
    workspace.init_cluster(free_address(), tmp_path / "join")
    page.goto("/patents")
    page.get_by_label("202010001A").check()
    page.get_by_label("Use the nodes").check()
    press(page, "Fetch US text")
    expect(page.locator("#fetching")).to_contain_text("waiting for a node")
    with Workers(tmp_path / "join") as workers:
        workers.start("harbour")
        expect(page.locator("#fetching")).to_contain_text("brought 1 doc", timeout=90_000)

    assert [(node.name, node.done) for node in workspace.nodes()] == [("harbour", 2)]
    expect(page.get_by_label("202010001A")).to_be_checked()
    page.locator("tr", has_text="dates differ").get_by_role("link").click()
    expect(page.locator(".note")).to_contain_text("2009-01-06")


def test_the_statistics_and_their_report_are_wholly_chinese(server, workspace, tmp_path):
    load(workspace, tmp_path, 56)
    for path in ("/patents/statistics?year=2015-", "/api/patents/report?year=2015-"):
        html = server.get(path, headers={"Accept-Language": "zh-CN"}).text
        text = re.sub(r"(?s)<style>.*?</style>|<html.*?>|<[^>]*>", " ", html)
        own = {"gleanery", "English", "CiteSpace", "GraphML", "Pajek", "VOSviewer", "kiln"}
        assert set(re.findall(r"\b\w*[a-z]{3}\w*", text, re.ASCII)) - own == set()
        assert "<script>" not in html


def test_the_figures_are_still_given_for_plotly(workspace, tmp_path):
    load(workspace, tmp_path, 16)
    figures = workspace.patent_charts(workspace.patent_stats())

    assert figures["countries"]["data"][0]["x"] == [16, 16]
    assert sum(figures["years"]["data"][0]["y"]) == 16
