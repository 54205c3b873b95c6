import re

import openpyxl
from playwright.sync_api import expect

from tests.boards import cargo_of, loads, publish
from tests.patents.samples import family, grant, tagged
from tests.serving import press


def test_from_a_url_to_a_spreadsheet(page, site, tmp_path):
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    page.evaluate("url => navigator.clipboard.writeText(url)", publish(site, loads(15)))
    page.get_by_label("URL", exact=True).press("ControlOrMeta+V")
    page.get_by_label("Name of 运费").fill("price")
    page.get_by_label("Keep 日期").uncheck()
    press(page, "Start")
    expect(page.locator("#runs .badge").first).to_have_text("complete")
    press(page, "See the records", "link")
    page.get_by_label("Column", exact=True).select_option("price")
    page.get_by_label("Condition").select_option(">=")
    page.get_by_label("Value").fill("1400")
    press(page, "Filter")
    expect(page.locator("#total")).to_have_text("5 rows")
    with page.expect_download() as download:
        press(page, "Export to Excel", "link")
    download.value.save_as(tmp_path / "loads.xlsx")

    header, *rows = openpyxl.load_workbook(tmp_path / "loads.xlsx").active.values
    assert [row[0] for row in rows] == cargo_of(loads(15)[:5])
    assert "日期" not in header
    press(page, "Charts", "link")
    expect(page.locator(".bars rect")).to_have_count(5)


def test_from_a_search_to_a_changed_ranking(page, workspace):
    texts = [
        f"jaguar {words} {n}" for words in ("car engine wheel", "cat jungle prey") for n in "abc"
    ]
    workspace.add("notes", [{"text": text} for text in texts])
    page.goto("/search?q=jaguar")
    titles = page.locator(".hit h3")
    last = titles.last.inner_text().split()[1]
    assert last not in titles.first.inner_text()
    page.get_by_role("button", name="Like", exact=True).last.click()

    expect(titles.first).to_contain_text(last)
    page.get_by_text("Why here?").first.click()
    expect(page.locator(".hit dl").first).to_contain_text("Your interests")
    press(page, "For you", "link")
    expect(page.locator("aside")).to_contain_text(last)


def test_from_a_derwent_file_to_claims_and_a_chart(page, tmp_path):
    families = [family(f"20201000{n}A", f"US1122233{n}-B2", year=2015 + n) for n in range(1, 4)]
    (tmp_path / "savedrecs.txt").write_text(tagged(*families), "utf-8")
    (tmp_path / "grant.xml").write_text(grant("11222333"), "utf-8")
    page.goto("/patents")
    page.locator("[type=file]").set_input_files(
        [tmp_path / "savedrecs.txt", tmp_path / "grant.xml"]
    )
    expect(page.locator("main h2")).to_have_text("3 families")
    page.get_by_label("202010001A").check()
    page.get_by_label("202010002A").check()
    press(page, "Statistics", "link")

    expect(page.locator("h1")).to_contain_text("2 families")
    expect(page.locator(".bars rect").first).to_be_attached()
    page.goto("/patents/document?number=US11222333")
    expect(page.locator("#claim-1")).to_contain_text("brass escapement")


def test_crawled_markup_stays_text_on_every_page_and_at_phone_width(page, workspace):
    markup = "<img src=x onerror=alert(1)><a href='javascript:alert(2)'>cheap</a>"
    row = {markup: markup, "link": "javascript:alert(3)", "price": "5元"}
    workspace.add("<b>'#?", [row], source="one")
    workspace.add("<b>'#?", [row], source="two")
    page.set_viewport_size({"width": 375, "height": 700})
    home = "/collections/%3Cb%3E'%23%3F"
    tabs = [home + tab for tab in ("", "/runs", "/columns", "/duplicates", "/chart")]

    for path in ["/", "/records/1", "/search?q=cheap", "/feed", "/vocabulary", "/nodes", *tabs]:
        assert page.goto(path).ok
        if path.endswith("chart"):
            expect(page.locator(".bars th")).to_contain_text("<img")
        assert page.locator("main img, main b, [href^=javascript]").count() == 0
        assert page.evaluate("document.documentElement.scrollWidth") <= 375, path


def test_the_language_follows_the_browser_and_can_be_switched(visitor, server):
    with visitor.new_context(locale="zh-CN") as context:
        page = context.new_page()
        page.goto(server.address)
        expect(page).to_have_title(re.compile("数据集"))
        press(page, "English")
        expect(page).to_have_title(re.compile("Collections"))


def test_columns_groups_and_the_schedule_can_be_put_right(page, site, workspace):
    workspace.crawl([publish(site, loads(5), path) for path in ("/a", "/b")], "loads", delay=0)
    page.on("dialog", lambda dialog: dialog.accept())
    page.goto("/collections/loads/duplicates")
    press(page, "Split off")
    expect(page.locator("main")).to_contain_text("4 groups")
    page.goto("/records/1")
    page.get_by_label("The same as record number").fill("2")
    press(page, "Join them")
    expect(page.locator("main table")).to_contain_text(cargo_of(loads(4))[0])

    page.goto("/collections/loads/columns")
    page.get_by_label("Name of 运费").fill("price")
    page.get_by_label("Name of 运费").press("Enter")
    expect(page.get_by_label("Name of price")).to_be_visible()
    press(page, "Hide")
    expect(page.get_by_role("button", name="Show")).to_be_visible()

    page.goto("/collections/loads/runs")
    page.get_by_label("Refresh").select_option("1d")
    press(page, "Save")
    expect(page.locator("main")).to_contain_text("Next at")
    press(page, "Stop watching")
    expect(page.get_by_role("button", name="Stop watching")).to_have_count(1)
    press(page, "Refresh now")
    expect(page.locator("main")).to_contain_text("Earlier runs")
    expect(page.locator("#runs .badge").first).to_have_text("complete")
    press(page, "Delete this collection")
    expect(page).to_have_title(re.compile("Collections"))
    assert workspace.collections() == []


def test_a_dropped_file_a_new_term_and_a_watched_search_reach_the_feed(page, workspace, tmp_path):
    (tmp_path / "notes.csv").write_text(
        "text,city\nzorb for sale,成都\nplain crate,北京\n", "utf-8"
    )
    page.locator("[type=file]").set_input_files(tmp_path / "notes.csv")
    expect(page.locator("#total")).to_have_text("2 rows")
    page.goto("/vocabulary")
    page.get_by_label("Term", exact=True).fill("orb")
    page.get_by_label("Variants, with commas").fill("zorb, globe")
    press(page, "Save")
    press(page, "Edit", "link")
    expect(page.get_by_label("Variants, one on each line")).to_have_value(re.compile("zorb"))

    page.goto("/search?q=globe")
    expect(page.locator(".hit")).to_have_count(1)
    press(page, "Watch this search")
    expect(page.locator("#toast")).to_contain_text("For you")
    workspace.add("notes", [{"text": "a second zorb", "city": "上海"}])
    page.goto("/feed")
    expect(page.locator("main")).to_contain_text("a second zorb")
    press(page, "Mark all as read")
    expect(page.locator("main")).to_contain_text("Nothing new for you")
    page.get_by_label("Add an interest").fill("crate")
    press(page, "Add")
    press(page, "crate ×")
    expect(page.get_by_role("button", name="crate ×")).to_have_count(0)
    press(page, "Switch off")
    expect(page.get_by_role("button", name="Switch on")).to_be_visible()


def test_a_page_with_no_list_is_offered_as_a_whole_site(page, site, workspace):
    site.pages["/"] = "<title>Home</title><p>We move freight. <a href=/about>About us</a>"
    site.pages["/about"] = "<title>About</title><p>Since 1990."
    page.goto(f"/add?url={site.url()}")
    expect(page.get_by_role("alert")).to_contain_text("No list")
    press(page, "Start")

    expect(page.locator("#runs .badge").first).to_have_text("complete")
    assert workspace.status()[0].records == 2
