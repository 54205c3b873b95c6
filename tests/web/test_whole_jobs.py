"""Jobs from their first page to their last."""

import json
import re

from playwright.sync_api import expect

from gleanery.groups.update import Grouping
from gleanery.search.summary import headline
from tests.boards import HEADINGS, cargo, cargo_of, loads, publish
from tests.nodes import until
from tests.patents.samples import family, tagged
from tests.serving import downloaded, drop, press
from tests.sites import Reply

DRAWN = """<title>货源</title><div id=app></div><script>
fetch("/rows").then((reply) => reply.json()).then(({ rows }) => {
  const line = (tag, cells) => `<tr>${cells.map((cell) => `<${tag}>${cell}`).join("")}`;
  const body = rows.map((row) => line("td", Object.values(row))).join("");
  app.innerHTML = `<table>${line("th", Object.keys(rows[0]))}${body}</table>`;
});
</script>"""


def key_to(page, name):
    """Tab until the control of that name has the focus."""
    named = "e => (e.ariaLabel ?? e.labels?.[0]?.innerText ?? e.innerText).trim().split('\\n')[0]"
    page.wait_for_load_state()
    for _ in range(120):
        page.keyboard.press("Tab")
        if page.evaluate(f"({named})(document.activeElement)") == name:
            return
    raise AssertionError(f"The keyboard does not reach {name}")


def enter(page, name, typed=""):
    key_to(page, name)
    page.keyboard.type(typed)
    page.keyboard.press("Enter")


def test_a_morning_by_keyboard_alone(page, site, workspace, tmp_path):
    workspace.crawl(publish(site, loads(6)), "loads", delay=0)
    (tmp_path / "more.csv").write_text("货物,运费\n食盐,9元\n", "utf-8")
    page.reload()
    enter(page, "Mark as seen")
    expect(page.locator("#toast")).to_be_focused()
    page.goto("/collections/loads")
    enter(page, "Add files")
    with page.expect_file_chooser() as chooser:
        enter(page, "Drop files here, or choose them")
    chooser.value.set_files(tmp_path / "more.csv")
    expect(page.locator("#total")).to_have_text("7 rows")
    enter(page, "Value", "钢材")
    expect(page.locator("#total")).to_have_text("1 row")
    with page.expect_download():
        enter(page, "Export to Excel")

    enter(page, "Columns")
    page.wait_for_url("**/columns")
    enter(page, "Hide")
    expect(page.get_by_role("button", name="Show")).to_be_focused()
    enter(page, "Runs")
    page.wait_for_url("**/runs")
    enter(page, "Refresh now")
    expect(page.locator("#runs")).to_contain_text("Earlier runs")


def test_searches_terms_duplicates_and_patents_by_keyboard_alone(page, workspace, tmp_path):
    for source in "ab":
        workspace.add("notes", [{"text": "a zorb in a crate", "size": "9"}], source=source)
    (tmp_path / "savedrecs.txt").write_text(tagged(family("202010001A", "US11222331-B2")), "utf-8")
    workspace.import_files(tmp_path / "savedrecs.txt")

    def go(name, path):
        enter(page, name)
        page.wait_for_url(f"**{path}")

    go("Vocabulary", "/vocabulary")
    key_to(page, "Term")
    page.keyboard.type("orb")
    enter(page, "Variants, with commas between", "zorb")
    expect(page.locator("#toast")).to_contain_text("Saved: orb")
    go("Search", "/search")
    expect(page.get_by_role("searchbox")).to_be_focused()
    page.keyboard.type("orb\n")
    page.wait_for_url("**q=orb*")
    enter(page, "Like")
    expect(page.locator("[aria-pressed=true]")).to_be_focused()
    go("a zorb in a crate · 9", "/records/*")
    enter(page, "Split off")
    expect(page.locator("#toast")).to_be_focused()
    assert workspace.duplicates("notes").total == 0

    go("Patents", "/patents")
    key_to(page, "202010001A")
    page.keyboard.press("Space")
    go("Statistics", "number=202010001A")
    with page.expect_download():
        enter(page, "Download the report")


def test_a_topics_pages_are_marked_in_the_table_and_on_their_own_page(page, site, workspace):
    site.pages["/"] = "<title>Cold chain</title><p>Cold chain trucks keep it. <a href=/ice>Ice</a>"
    site.pages["/ice"] = "<title>Ice</title><p>Reefers carry frozen fish."
    workspace.crawl(site.url(), "cold", keywords="cold chain", delay=0)
    page.goto("/collections/cold")
    press(page, "Not relevant")
    expect(page.locator("#total")).to_have_text("0 rows")
    press(page, "Undo")
    expect(page.locator("#total")).to_have_text("1 row")
    assert workspace.page_marks("cold") == {}

    page.goto("/records/2")
    press(page, "Relevant")
    expect(page.locator("[aria-pressed=true]")).to_have_text("Relevant")
    page.goto("/collections/cold")
    expect(page.locator("#total")).to_have_text("2 rows")


def test_a_watched_search_sends_only_its_matches(page, new_site, workspace, tmp_path):
    site, hook = new_site(), new_site()
    hook.pages["/hook"] = "ok"
    workspace.crawl(publish(site, loads(5)), "loads", delay=0)
    page.on("dialog", lambda dialog: dialog.accept())
    page.goto("/search?q=钢材")
    press(page, "Watch this search")
    expect(page.locator("#toast")).to_contain_text("For you")
    page.goto("/feed")
    page.get_by_text("Alerts (0)").click()
    page.get_by_label("URL for alerts").fill(hook.url("/hook?token=hush"))
    page.keyboard.press("Enter")
    press(page, "Send a test")
    expect(page.locator("#toast")).to_contain_text("delivered")
    assert "hush" not in page.content()

    publish(site, loads(12))
    page.goto("/collections/loads/runs")
    press(page, "Refresh now")
    until(lambda: hook.visits[1:])
    (tmp_path / "more.csv").write_text("货物,运费\n钢材第77批,9元\n食盐第78批,8元\n", "utf-8")
    page.goto("/")
    drop(page, tmp_path / "more.csv")
    until(lambda: page.wait_for_timeout(50) or hook.visits[2:])
    told = [re.findall(r"第(\d+)批", json.loads(one.body)["message"]) for one in hook.visits[1:]]
    assert told == [["10"], ["77"]]

    page.wait_for_url("**/more")
    page.goto("/feed")
    page.get_by_text("Alerts (1)").click()
    press(page, "Remove")
    expect(page.get_by_text("Alerts (0)")).to_be_visible()
    assert workspace.search_alerts() == []


def test_duplicates_say_when_they_are_behind_and_then_appear(page, workspace):
    workspace.add("notes", [{"text": "a crate of zorbs"}], source="a")
    with Grouping(workspace._store, workspace.collections()[0]).lock(wait=30):
        workspace.add("notes", [{"text": "a crate of zorbs"}], source="b")
        page.goto("/collections/notes/duplicates")
        expect(page.locator("#lag")).to_contain_text("still being sorted and grouped")
    expect(page.locator("main section")).to_have_count(1)


def test_a_headline_says_an_amount_once(workspace):
    row = {"from": "上海", "to": "上海", "load": "15 t", "axle": "5 t", "pay": "$4,030"}
    workspace.add("notes", [row | {"tonnes": "15t", "dollars": "$4030"}])
    assert headline(workspace.record(1)) == " · ".join(row.values())


def test_a_table_is_filtered_by_source_and_grouped_by_chosen_columns(page, workspace):
    for source, note in (("may", "dry goods"), ("june", "keep it frozen")):
        workspace.add("stock", [{"sku": "A-1", "note": note}], source=source)
    page.goto("/collections/stock")
    press(page, "No.", "link")
    expect(page.locator("tbody tr").first).to_contain_text("frozen")
    page.get_by_label("Column", exact=True).select_option("_source")
    page.get_by_label("Value").fill("may")
    press(page, "Filter")
    expect(page.locator(".chip")).to_have_text("Source~may ×")
    expect(page.locator("tbody tr")).to_contain_text(["dry goods"])

    press(page, "Duplicates", "link")
    page.get_by_text("Columns that count").click()
    page.get_by_label("sku").check()
    press(page, "Save")
    expect(page.locator("main section")).to_have_count(1)
    press(page, "Undo")
    expect(page.locator("main section")).to_have_count(0)


def test_a_list_that_scripts_draw_is_collected(browser, page, site, workspace):
    rows = [{name: row[name] for name in HEADINGS} for row in loads(8)]
    site.pages["/"] = DRAWN
    site.pages["/rows"] = Reply(
        json.dumps({"rows": rows}), 200, {"Content-Type": "application/json"}
    )
    page.goto(f"/add?url={site.url()}", timeout=120_000)
    page.get_by_label("Collection", exact=True).fill("loads")
    press(page, "Start")

    expect(page.locator("#runs .badge").first).to_have_text("complete", timeout=120_000)
    assert cargo(workspace) == cargo_of(loads(8))


def test_a_notice_shows_its_facts_its_lots_and_its_files(page, site, workspace, tmp_path):
    items = "".join(
        f"<li><a href=/n/{n}>第{n}中学教学设备采购项目招标公告</a> <span>2024-06-0{n}</span>"
        for n in range(1, 7)
    )
    site.pages["/"] = f"<title>招标公告</title><ul>{items}</ul>"
    for n in range(1, 7):
        lots = "".join(f"<tr><td>{k}<td>课桌{n}-{k}型<td>{n * k}0" for k in (1, 2, 3))
        site.pages[f"/n/{n}"] = (
            f"<title>招标公告</title><h1>第{n}中学教学设备采购项目招标公告</h1><div class=body>"
            f"<p>项目编号：ZB-2024-00{n}<p>预算金额：{n}5万元<p>采购人：第{n}中学"
            f"<table><tr><th>包号<th>标的名称<th>数量{lots}</table>"
            f"<p>附件：<a href=/f/{n}.csv>清单{n}.csv</a></div>"
        )
        site.pages[f"/f/{n}.csv"] = Reply(
            f"item,size\ndesk,{n}\n", 200, {"Content-Type": "text/csv"}
        )
    workspace.crawl(site.url(), "tenders", attachments=True, delay=0)
    page.goto("/records/2")

    expect(page.locator("#facts tr", has_text="budget").locator("q")).to_contain_text("25万元")
    expect(page.get_by_role("cell", name="课桌2-3型", exact=True)).to_be_visible()
    assert downloaded(page, "清单2.csv", tmp_path).read_text() == "item,size\ndesk,2\n"
    press(page, "中文")
    expect(page.locator("#facts th", has_text="预算")).to_have_count(1)


def test_look_alikes_are_dismissed_or_joined_in_part(page, workspace):
    names = ["Golden Dragon Palace Restaurant", "Blue Harbour Fish House", "Old Mill Bakery Cafe"]
    for source, ending in (("a", ""), ("b", " Ltd"), ("c", " Limited")):
        rows = [
            {"name": name + ending, "street": f"{n + 1}7 {name.split()[1]} Road", "city": "Leeds"}
            for n, name in enumerate(names)
        ]
        workspace.add("shops", rows, source=source)
    page.goto("/collections/shops/duplicates?similar=true")
    proposals = page.locator("main section")
    expect(proposals).to_have_count(3)
    press(page, "They are different")
    expect(proposals).to_have_count(2)
    press(page, "Undo")
    expect(proposals).to_have_count(3)

    proposals.last.get_by_role("checkbox").last.uncheck()
    proposals.last.get_by_role("button", name="Join the ticked ones").click()
    expect(proposals).to_have_count(2)
    assert [len(group.records) for group in workspace.duplicates("shops").groups] == [2]


def test_a_record_or_a_long_text_finds_what_is_like_it(page, workspace):
    texts = ["jaguar car engine wheel", "jungle cat prey", "sports car engine oil", "bread oven"]
    workspace.add("notes", [{"text": text} for text in texts])
    page.goto("/records/1")
    press(page, "More like this", "link")
    expect(page.locator(".hit h3").first).to_have_text(texts[2])
    expect(page.locator("main")).to_contain_text("The closest records come first.")

    page.get_by_role("searchbox").fill("今天的天气很好，适合出门。" * 1500 + " bread oven")
    press(page, "Search")
    expect(page.locator(".hit h3").first).to_have_text(texts[3])


def test_search_by_meaning_is_shown_and_switched_off(meaning, page, workspace):
    workspace.add("notes", [{"text": "a refrigerated truck"}, {"text": "a wedding cake"}])
    page.on("dialog", lambda dialog: dialog.accept())
    page.goto("/search?q=cold+lorry")
    page.get_by_text("Why here?").first.click()
    expect(page.locator(".hit dl").first).to_contain_text("Meaning")
    page.get_by_text("Search by meaning is on").click()
    press(page, "Switch it off")

    expect(page.get_by_role("button", name="Switch it on")).to_be_visible()
    assert workspace.semantic_model() is None
