"""A change of the site is noticed on the page where it is made, and nothing is stored wrongly."""

import json

import pytest

import gleanery
from tests.boards import CITIES, cargo_of, loads, publish


def price(row):
    return row["运费"].removesuffix("元")


def is_marked(row):
    return row["number"] % 3 == 0


def card(row, start="<div class=load>", money="<span class=price>{}元</span>", origin="origin"):
    return (
        f"{start}<h3><a href=/load/{row['number']}>{row['货物']}</a></h3>"
        f"<span class={origin}>{row['出发地']}</span>"
        f"<span class=destination>{CITIES[row['number'] * 3 % 5]}</span>"
        f"{money.format(price(row), old=int(price(row)) + 500)}<time>{row['日期']}</time>"
        f"</{start[1:].split()[0].rstrip('>')}>"
    )


def cards(marked=card, head=""):
    def render(rows, pager):
        body = "".join(marked(row) if is_marked(row) else card(row) for row in rows)
        return f"{head}<main><div class=loads>{body}</div></main><div class=pager>{pager}</div>"

    return render


def table(heading="运费", cell=price, tag="th"):
    def render(rows, pager):
        body = "".join(
            f"<tr><td><a href=/load/{r['number']}>{r['货物']}</a>"
            f"<td>{r['出发地']}<td>{cell(r)}<td>{r['日期']}"
            for r in rows
        )
        head = "".join(f"<{tag}>{text}" for text in ("货物", "出发地", heading, "日期"))
        return f"<table class=loads><tr>{head}{body}</table><div class=pager>{pager}</div>"

    return render


def labelled(label, value=price, markup="<p><b>{}：</b><span class=v>{}</span></p>"):
    def render(rows, pager):
        body = "".join(
            f"<li><a href=/load/{r['number']}>{r['货物']}</a> <time>{r['日期']}</time>"
            f"{markup.format(label, value(r), origin=r['出发地'])}"
            for r in rows
        )
        return f"<ul class=loads>{body}</ul><div class=pager>{pager}</div>"

    return render


@pytest.fixture
def change(site, workspace):
    """Crawl a board, change it and refresh. The first page stays as it was unless `everywhere`."""

    def run(before, after, *, everywhere=False):
        url = publish(site, loads(24), per_page=9, render=before)
        workspace.crawl(url, name="loads", delay=0)
        old, first = fields(workspace), site.pages["/list?page=1"]
        publish(site, loads(24), per_page=9, render=after)
        site.pages |= {} if everywhere else {"/list?page=1": first}
        (report,) = workspace.refresh()
        assert report.ok, report.failed_pages
        (again,) = workspace.refresh()
        assert (again.new, again.changed, again.gone, again.notes) == (0, 0, 0, [])
        return old, fields(workspace), report

    return run


def fields(workspace):
    return [record.fields for record in workspace.records("loads")]


def cheaper(row):
    return str(int(price(row)) // 7)


@pytest.mark.parametrize(
    "layout",
    [
        table,
        lambda heading, cell=price: table(heading, cell, "td"),
        labelled,
        lambda label, value=price: labelled(label, value, "<p><i>{}</i><span class=v>{}</span>"),
        lambda label, value=price: labelled(label, value, "<p>出发地：{origin} {}：{}</p>"),
    ],
    ids=["th", "td", "label", "label without colon", "labels in one line"],
)
@pytest.mark.parametrize(
    ("old", "new", "value"),
    [
        ("预算(万元)", "预算(元)", cheaper),
        ("Price (USD)", "Price (EUR)", price),
        ("Price ($)", "Price (€)", cheaper),
        ("运费", "保证金", price),
        ("Net weight", "Gross weight", cheaper),
    ],
)
def test_values_under_another_heading_go_to_a_new_column(change, layout, old, new, value):
    before, after, report = change(layout(old), layout(new, value), everywhere=True)

    (name,) = [name for name in before[0] if before[0][name] == price(loads(24)[0])]
    (added,) = after[0].keys() - before[0].keys()
    assert [{key: row[key] for key in before[0]} for row in after] == before
    assert [row[added] for row in after] == [value(row) for row in loads(24)]
    assert (report.new, name in report.notes[0], added in report.notes[0]) == (0, True, True)


@pytest.mark.parametrize("line", ["<p>单位：{}</p><table", "<h2>Amounts in {}</h2><table"])
@pytest.mark.parametrize("heading", ["预算", "Value"])
def test_a_unit_that_is_stated_above_the_table_counts_as_part_of_its_headings(
    change, line, heading
):
    def stating(unit, value):
        return lambda *page: table(heading, value)(*page).replace("<table", line.format(unit))

    before, after, _ = change(stating("万元", price), stating("元", cheaper), everywhere=True)

    assert after == [
        a | {f"{heading}(元)": cheaper(b)} for a, b in zip(before, loads(24), strict=True)
    ]


@pytest.mark.parametrize(("old", "new"), [("price_usd", "price_eur"), ("price", "deposit")])
def test_a_json_key_that_names_another_amount_makes_a_new_column(change, old, new):
    def response(key):
        return lambda rows, _: json.dumps(
            [{"id": r["number"], "name": r["货物"], key: price(r)} for r in rows]
        )

    before, after, _ = change(response(old), response(new), everywhere=True)

    assert after == [row | {new: row[old]} for row in before]


def test_a_saved_rule_does_not_put_another_units_values_under_its_old_name(site, workspace):
    rule = gleanery.extract(table("预算(万元)")(loads(9), "")).rule
    url = publish(site, loads(9), per_page=9, render=table("预算(元)"))

    report = workspace.crawl(url, name="loads", delay=0, rule=rule)

    assert fields(workspace) == next(workspace.preview([url], rule=rule)).records
    assert ("预算(元)" in fields(workspace)[0], "预算(万元)" in fields(workspace)[0]) == (
        True,
        False,
    )
    assert "预算(万元)" in report.notes[0]


@pytest.mark.parametrize("heading", ["运费 ▼", "运 费", "运费 (24)", "运价"])
@pytest.mark.parametrize("tag", ["th", "td"])
def test_a_heading_that_only_looks_different_keeps_its_column(change, heading, tag):
    before, after, _ = change(table(tag=tag), table(heading, tag=tag), everywhere=True)

    assert after == before


def other_markup(row):
    return (
        f"<article class=top><a href=/load/{row['number']}><b>{row['货物']}</b></a><p>"
        f"<i>{row['出发地']}</i><i>{CITIES[row['number'] * 3 % 5]}</i></p>"
        f"<em>{row['日期']}</em><strong>{row['运费']}</strong></article>"
    )


@pytest.mark.parametrize(
    "marked",
    [
        lambda row: card(row, "<div class=featured>"),
        lambda row: card(row, "<section data-vip=1>"),
        lambda row: f"<div class=frame>{card(row)}</div>",
        other_markup,
        lambda row: card(row, money="<span class=sale>{}元</span>"),
        lambda row: card(row, money="<b><i>{}</i>元</b>"),
        lambda row: card(row, origin="nearby"),
        lambda row: card(row, "<div class=sponsored>"),
        lambda row: card(
            row, money="<span class=price hidden>1元</span><span class=price>{}元</span>"
        ),
        lambda row: card(row, "<div class=zhiding>", "<strong class=red>{}元</strong>"),
    ],
    ids=[
        "class",
        "tag",
        "wrapper",
        "all new",
        "sale",
        "bold",
        "like values",
        "promoted",
        "decoy",
        "both",
    ],
)
def test_records_and_cells_in_other_markup_are_still_read(change, marked):
    before, after, report = change(cards(), cards(marked))

    assert after == before
    assert (report.new, report.changed, report.unchanged) == (0, 0, 24)
    assert "other markup" in report.notes[0]


def test_records_moved_to_a_box_above_the_list_are_still_read(change):
    def boxed(rows, pager):
        top = "".join(card(row) for row in rows if is_marked(row))
        rest = cards()([row for row in rows if not is_marked(row)], pager)
        return rest.replace("<main>", f"<main><section class=pinned><h2>Top</h2>{top}</section>")

    before, after, report = change(cards(), boxed)

    assert (after, report.unchanged) == (before, 24)


@pytest.mark.parametrize(
    "block",
    [
        "<div class=promo><a href=/insurance>Insure your cargo from 9元</a></div>",
        "<div class=month>2024-01</div>",
        card(loads(99)[0], "<div class=ad>").replace("/load/", "//ads.example/load/"),
    ],
)
def test_a_block_that_is_no_record_is_left_out(change, block):
    before, after, report = change(cards(), cards(lambda row: block + card(row)))

    assert (after, report.notes) == (before, [])


def test_another_measure_in_a_columns_place_is_a_column_of_its_own(change):
    volume = cards(lambda row: card(row, money="<span class=volume>{}方</span>"))

    _, after, report = change(cards(), volume)

    assert [(row["price"], row["volume"]) for row in after[8:10]] == [
        ("1592元", ""),
        ("", "1555方"),
    ]
    assert "volume" in report.notes[0]


STRUCK = [
    "<del class=price>{old}元</del><span class=price>{}元</span>",
    "<span class=price><del>{old}元</del> {}元</span>",
    "<span class=price><s>{old}元</s><ins>{}元</ins></span>",
    "<s><span class=price>{old}元</span></s><b class=deal>{}元</b>",
    "<span class=price style='text-decoration:line-through'>{old}元</span><b>{}元</b>",
    "<span class='price was'>{old}元</span><span class='price now'>{}元</span>",
    "<span class='price k7'>{old}元</span><span class=k8>{}元</span>",
    "<span class=price>{}元</span><strike>{old}元</strike>",
    "<del>{old}元</del><span class=sale>{}元</span>",
]
STYLE = "<style>.k7, .k9 { color: grey; text-decoration: line-through }</style>"


def assert_prices_are_apart(records, rows, name="price", old="old_price", unit="元"):
    assert [record[name] for record in records] == [price(row) + unit for row in rows]
    struck = [f"{int(price(row)) + 500}{unit}" * is_marked(row) for row in rows]
    assert [record[old] for record in records] == struck


BY_AN_UNREAD_STYLE_SHEET = "<span class='price x1'>{old}元</span><span class=price>{}元</span>"


@pytest.mark.parametrize("money", [*STRUCK, BY_AN_UNREAD_STYLE_SHEET])
def test_a_struck_out_price_that_is_added_gets_its_own_column(change, money):
    reduced = cards(lambda row: card(row, money=money), STYLE)

    before, after, report = change(cards(), reduced, everywhere=True)

    assert_prices_are_apart(after, loads(24))
    assert (after[0].keys() - before[0].keys(), report.changed) == ({"old_price"}, 0)


@pytest.mark.parametrize("money", STRUCK)
@pytest.mark.parametrize("step", [1, 3], ids=["some", "all"])
def test_a_struck_out_price_is_told_apart_on_the_first_page(money, step):
    rows = loads(24)[::step]

    records = gleanery.extract(cards(lambda row: card(row, money=money), STYLE)(rows, "")).records

    assert_prices_are_apart(records, rows)
    assert len(records[0]) == 7


@pytest.mark.parametrize("money", STRUCK)
def test_a_sale_on_everything_is_no_redesign_to_the_old_prices(site, workspace, money):
    rows = loads(24)[::3]
    workspace.crawl(publish(site, rows, per_page=9, render=cards()), name="loads", delay=0)
    cut = [row | {"运费": f"{int(price(row)) - 500}元"} for row in rows]
    publish(site, cut, per_page=9, render=cards(lambda row: card(row, money=money), STYLE))

    assert workspace.refresh()[0].changed == len(rows)
    assert_prices_are_apart(fields(workspace), cut)


def test_a_struck_out_number_in_a_table_cell_gets_its_own_column(change):
    def cell(row):
        return f"<del>{int(price(row)) + 500}</del>" * is_marked(row) + price(row)

    _, after, _ = change(table(), table(cell=cell), everywhere=True)

    assert_prices_are_apart(after, loads(24), "运费", "原运费", "")


def test_a_users_rule_is_widened_only_for_its_own_columns(site, workspace):
    url = publish(site, loads(9), per_page=9, render=cards())
    workspace.crawl(url, name="loads", delay=0)
    tables = workspace.rules("loads")[0].toml.split("[[columns]]")
    workspace.set_rule("loads", "[[columns]]".join(t for t in tables if '"destination"' not in t))
    workspace.refresh()
    before = fields(workspace)
    extra = "<span class=sale>{}元</span><u>限时{old}</u>"
    publish(site, loads(9), per_page=9, render=cards(lambda r: card(r, "<div class=top>", extra)))

    (report,) = workspace.refresh()

    assert (fields(workspace), report.unchanged) == (before, 9)
    assert "限时" in report.notes[0]


@pytest.mark.parametrize(
    "later",
    [
        cards(lambda row: card(row, "<div class=featured>")),
        cards(lambda row: card(row, money=STRUCK[0])),
        cards(lambda row: card(row, money="<span class=price>{}元</span><u class=dock>D{old}</u>")),
    ],
    ids=["more records", "old prices", "another column"],
)
def test_extract_import_and_both_crawls_read_the_same_pages_alike(site, workspace, tmp_path, later):
    url = publish(site, loads(18), per_page=9, render=later)
    site.pages["/list?page=1"] = cards()(loads(18)[:9], "<a href='/list?page=2'>下一页</a>")
    files = [tmp_path / f"{number}.html" for number in (1, 2)]
    for file in files:
        file.write_text(site.pages[f"/list?page={file.stem}"], "utf-8")

    workspace.crawl(url, name="crawled", delay=0)
    workspace.crawl(url, name="site", site=True, delay=0)
    workspace.import_files(files, "imported", base_url=url)
    extracted = [
        record for page in workspace.preview(files, base_url=url) for record in page.records
    ]

    assert [record["title"] for record in extracted] == cargo_of(loads(18))
    for name in ("crawled", "site_list", "imported"):
        stored = [record.fields for record in workspace.records(name)]
        assert all(fields.pop("cargo") in fields["title"] for fields in stored)  # A standard fact.
        assert stored == [dict.fromkeys(extracted[-1], "") | record for record in extracted], name


def test_saved_pages_from_before_and_after_a_redesign_give_one_table(workspace, tmp_path):
    for name, render in {"monday": cards(), "tuesday": table(cell=lambda r: r["运费"])}.items():
        (tmp_path / f"{name}.html").write_text(render(loads(9), ""), "utf-8")
    files = sorted(tmp_path.glob("*.html"))

    first, second = workspace.preview(files)

    assert second.notes
    assert [r["price"] for r in second.records] == [r["price"] for r in first.records]


def test_a_row_that_gains_a_field_which_others_brought_is_news(site, workspace, crawl):
    def selling(*sold):
        money = "<span class=price>{}元</span>"

        def render(rows, pager):
            body = "".join(
                card(row, money=money + "<b class=state>已成交</b>" * (row["number"] in sold))
                for row in rows
            )
            return f"<main><div class=loads>{body}</div></main><div class=pager>{pager}</div>"

        return publish(site, loads(30), per_page=10, render=render)

    crawl(selling())
    selling(15)
    workspace.refresh()
    selling(15, 25, 14, 5)

    assert [report.changed for report in workspace.refresh()] == [3]
