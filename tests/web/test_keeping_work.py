"""Ordinary actions that must lose nothing, and say what they did."""

import csv

import pytest
from playwright.sync_api import expect

from tests.boards import loads, publish
from tests.serving import downloaded, drop, press


def written(path, text):
    path.parent.mkdir(exist_ok=True)
    path.write_text(text, "utf-8")
    return path


def own_terms(workspace):
    return workspace.vocabulary(built_in=False)


def test_dropped_files_and_folders_go_where_the_user_says(page, workspace, tmp_path):
    may = written(tmp_path / "may.csv", "cargo,price\nsteel,1\ncorn,2\n")
    june = written(tmp_path / "june.csv", "cargo,price\ncoal,3\n")
    drop(page, may, june)
    expect(page.locator(".picked")).to_contain_text("may.csv, june.csv")
    page.get_by_label("Collection", exact=True).fill("loads")
    press(page, "Preview")
    expect(page.locator(".outcome table")).to_have_count(2)
    assert workspace.collections() == []
    press(page, "Import")
    expect(page.locator("#notice")).to_contain_text("3 new, 0 changed, 0 already held")
    expect(page.locator("#total")).to_have_text("3 rows")

    drop(page, written(may, "cargo,price\nsteel,1\ncorn,2\nsalt,4\n"))
    expect(page.locator("#notice")).to_contain_text("1 new, 0 changed, 2 already held")
    expect(page.locator("#total")).to_have_text("4 rows")

    written(tmp_path / "old" / "may.csv", "cargo,price\nrice,5\n")
    written(tmp_path / "old" / "deep" / "may.csv", "cargo,price\nsand,6\n")
    drop(page, tmp_path / "old")
    press(page, "Import")
    expect(page.locator("#total")).to_have_text("6 rows")
    sources = {source.address.replace("\\", "/") for source in workspace.status()[0].sources}
    assert sources == {"may.csv", "june.csv", "old/may.csv", "old/deep/may.csv"}

    page.goto("/")
    drop(page, written(june, "cargo,price\ncoal,9\n"))
    expect(page.locator("#notice a")).to_have_text(["loads"])
    expect(page.locator("#notice")).to_contain_text("1 row that was edited or removed")

    page.goto("/")
    drop(page, may, written(tmp_path / "july.csv", "cargo,price\noats,7\n"))
    press(page, "Import")
    expect(page.locator("#notice a")).to_have_text(["may", "july"])


def test_a_file_is_previewed_and_read_as_the_user_says(page, workspace, tmp_path):
    path, head = tmp_path / "stock.csv", "单位,元,备注\n仓库,货物,价格\n"
    for price, outcome in ((1, "2 new"), (7, "0 new, 1 changed")):
        path.write_text(f"{head}成都,钢材,{price}\n成都,玉米,2\n", "gbk")
        page.goto("/")
        page.get_by_text("Where they go").click()
        page.get_by_label("Preview before importing").check()
        drop(page, path)
        expect(page.locator(".outcome table")).to_be_visible()
        typed = {"Header row": "2", "Encoding": "gbk", "identifies": "仓库", "Together": "货物"}
        for label, text in typed.items():
            page.get_by_label(label).fill(text)
        press(page, "Preview")
        expect(page.locator(".outcome th")).to_have_text(["仓库", "货物", "价格"])
        press(page, "Import")
        expect(page.locator("#notice")).to_contain_text(outcome)


def test_an_edited_file_keeps_its_key_and_header_row_while_it_can(workspace, tmp_path):
    def imported(table, **options):
        path = written(tmp_path / "stock.csv", f"unit,yuan\n{table}")
        report = workspace.import_files(path, **options)
        filled = report.collections["stock"]
        return filled.new, filled.changed, [remark.message.code for remark in report.remarks][-1:]

    assert imported("lot,price\nA,1\nB,2\n", key="lot", header_row=2)[:2] == (2, 0)
    assert imported("lot,price\nA,1\nB,2\n")[:2] == (0, 0)
    assert imported("lot,price\nA,7\nB,2\n")[:2] == (0, 1)
    assert imported("lot,price\nA,8\n") == (0, 1, ["importer.rows_left"])
    assert imported("batch,price\nC,3\n")[:2] == (1, 0)


def test_an_upload_keeps_to_its_folder_whatever_it_is_called(server):
    names = ["a.csv", "a.csv", "../../b.csv", "C:\\x\\运费：六月.csv", "..", "长" * 200 + ".csv"]
    files = [("files", (name, f"cargo,price\nlot {n},{n}\n")) for n, name in enumerate(names)]
    files.append(("files", ("notes.html", "<title>Notes</title><p>No list is here.")))
    report = server.post("/api/imports", files=files, data={"name": "all"}).json()

    assert {name: one["new"] for name, one in report["collections"].items()} == {
        "all": 6,
        "all-pages": 1,
    }
    sources = [one["address"] for one in server.api("GET", "/collections/all")["sources"]]
    assert {"a.csv", "a (2).csv", "b.csv"} < set(sources)


def test_terms_are_added_to_edited_renamed_and_previewed(page, workspace, tmp_path):
    workspace.add_term("orb", ["zorb", "1,2-ball"], kind="shape")
    workspace.add_term("solid", narrower=["orb"])
    page.goto("/vocabulary")
    page.get_by_label("Term", exact=True).fill("orb")
    page.get_by_label("Variants, with commas").fill("globe，球体")
    press(page, "Save")
    expect(page.locator("#toast")).to_contain_text("Saved: orb")
    before = own_terms(workspace)
    assert before[0].variants == ("zorb", "1,2-ball", "globe", "球体")

    for name in ("orb", "sphere"):
        assert own_terms(workspace) == before
        press(page, "Edit", "link")
        expect(page.get_by_label("Variants, one on each line")).to_be_visible()
        page.get_by_label("Term", exact=True).fill(name)
        press(page, "Save")
        expect(page.locator("#term")).to_be_visible()
    sphere, solid = before = own_terms(workspace)
    assert (sphere.name, sphere.kind, solid.narrower) == ("sphere", "shape", ("sphere",))

    drop(page, written(tmp_path / "loads.csv", "成都,冷藏车,水果\n北京,平板,钢材\n"))
    expect(page.locator(".outcome")).to_contain_text("成都 = 冷藏车 = 水果")
    press(page, "Cancel")
    assert own_terms(workspace) == before
    drop(page, written(tmp_path / "terms.txt", "crate, box\n"))
    expect(page.locator(".outcome")).to_contain_text("crate = box")
    press(page, "Add these terms")
    expect(page.locator("#notice")).to_contain_text("1 new")


@pytest.mark.parametrize("label", ["Split off", "Remove"])
def test_two_quick_clicks_are_one_action_which_can_be_undone(page, site, workspace, label):
    workspace.crawl([publish(site, loads(5), path) for path in ("/a", "/b")], "loads", delay=0)
    for name in ("alpha", "bravo", "delta", "gamma", "kappa"):
        workspace.add_term(name, [f"{name}s"], kind="letter")

    def held():
        return workspace.duplicates("loads").total, set(own_terms(workspace))

    before = held()
    page.goto("/vocabulary" if label == "Remove" else "/collections/loads/duplicates")
    box = page.get_by_role("button", name=label).first.bounding_box()
    for _ in range(2):
        page.mouse.click(box["x"] + 9, box["y"] + 9)
        page.wait_for_timeout(300)
    expect(page.get_by_role("button", name="Undo")).to_be_visible()
    assert held()[0] + len(held()[1]) == 9

    page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    expect(page.locator("#toast")).to_have_text("Undone.")
    assert held() == before


def test_a_guest_keeps_their_profile_and_can_see_all_of_their_feed(page, workspace):
    workspace.add("notes", [{"text": f"zorb number {n}"} for n in range(165)] + [{"text": "crate"}])
    page.goto("/search?q=crate")
    press(page, "Like")
    expect(page.locator("[aria-pressed=true]")).to_have_count(1)
    page.goto("/search?q=zorb")
    press(page, "Watch this search")
    expect(page.locator("#toast")).to_contain_text("For you")
    page.goto("/feed")
    page.get_by_label("Your name").fill("梅")
    press(page, "Use this name")
    expect(page.locator("#toast")).to_contain_text("now has that name")
    assert (workspace.users(), workspace.profile("梅").liked) == (["梅"], [166])

    seen = set()
    for first in range(1, 165, 50):
        expect(page.locator(".pager")).to_contain_text(f"{first} to")
        seen |= set(page.locator(".hit h3").all_inner_texts())
        page.locator(".pager a").last.click()
    assert len(seen) == 165
    page.goto("/feed")
    page.locator("form[data-api*='/searches'] button").click()
    expect(page.locator("main")).to_contain_text("Nothing new for you")


def test_a_saved_search_follows_its_column(workspace):
    for name in ("loads", "trucks"):
        workspace.add(name, [{"origin": "成都", "cargo": "steel"}])
    workspace.save_search('-Origin:北京 (origin:成都 OR "origin:x") cargo:steel', "ann", "loads")
    workspace.save_search("origin:成都", "bob")
    workspace.rename_column("loads", "origin", "from city")

    (saved,) = workspace.profile("ann").saved
    assert saved.query == '-"from city":北京 ("from city":成都 OR "origin:x") cargo:steel'
    assert [workspace.feed(user).total for user in ("ann", "bob")] == [1, 2]


def test_columns_keep_unsaved_text_and_can_be_told_again(page, workspace, tmp_path):
    rows = [{"from->city": c, "day": f"0{n}/02/2024", "note": "x" * 40_000} for n, c in CITIES]
    workspace.add("loads", rows)
    page.goto("/collections/loads/columns")
    page.get_by_label("Name of note").fill("remark")
    for order, last in (("mdy", "2024-03-02"), ("dmy", "2024-02-03")):
        page.get_by_label("How day is written").select_option(order)
        expect(page.locator(f"option[value={order}][selected]")).to_have_count(1)
        assert workspace.table("loads", where=f"day={last}").total == 1
    expect(page.get_by_label("Name of note")).to_have_value("remark")

    press(page, "Records", "link")
    page.get_by_label("Value").fill("成都")
    press(page, "Filter")
    expect(page.locator("#total")).to_have_text("1 row")
    downloaded(page, "Export to Excel", tmp_path)
    expect(page.locator("#toast")).to_contain_text("32,767")
    page.get_by_text("Columns to export").click()
    page.get_by_role("checkbox", name="note").uncheck()
    with downloaded(page, "CSV", tmp_path).open(encoding="utf-8-sig") as file:
        assert "note" not in (header := next(csv.reader(file)))
    assert "day" in header
    expect(page.locator("#toast")).to_contain_text("Exported 1 row.")
    for box in page.locator("#export-columns input").all():
        box.uncheck()
    press(page, "CSV", "link")
    expect(page.locator("#toast.error")).to_contain_text("column")


CITIES = [(1, "成都"), (2, "北京"), (3, "上海")]


def test_a_chart_is_exact_titled_ordered_and_agrees_with_its_controls(page, workspace):
    rows = [
        {"route": f"route {n % 40}", "price": f"{100 + n}元", "year": str(2024 - n % 5)}
        for n in range(80)
    ]
    workspace.add("loads", [*rows, {"route": "dearest", "price": "101990元", "year": "2020"}])
    page.goto("/collections/loads/chart")
    page.get_by_label("Measure").select_option("sum")
    expect(page.locator("main h2")).to_have_text("Sum of price, by route")
    expect(page.get_by_label("Measure")).to_be_focused()
    expect(page.locator(".bars tr").first).to_contain_text("dearest")
    expect(page.locator(".bars tr").first).to_contain_text("101,990")
    page.go_back()
    expect(page.locator("main h2")).to_have_text("Mean of price, by route")
    expect(page.get_by_label("Measure")).to_have_value("mean")

    page.goto("/collections/loads/chart?value=price&by=year")
    expect(page.locator(".bars th")).to_have_text([str(year) for year in range(2020, 2025)])
