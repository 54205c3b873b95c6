"""A shop's redesign is not news, and does not hide the news of the same day."""

import sqlite3
from contextlib import closing

import pytest

GOODS = ["电饭煲", "空气炸锅", "破壁机", "电热水壶", "扫地机器人", "加湿器", "电动牙刷", "台灯"]


def before(n, price):
    return (
        f"<li class=item><div class=price><em>￥</em><i>{price}.{n}9</i></div>"
        f"<a class=name href=/item/{n}>家用{GOODS[n]} A{n}</a>"
        f"<p class=commit><b>{n * 7 + 3}+</b>条评价</p>"
        f"<a class=shop href=/shop/{n}>{GOODS[n]}旗舰店</a></li>"
    )


def after(n, price):
    return (
        f"<div class=_c1><a class=_t2 href=/item/{n}>家用{GOODS[n]} A{n}</a><div class=_p3>"
        f"<span class=_y4>¥</span><span class=_i5>{price}</span><span class=_d6>.{n}9</span></div>"
        f"<span class=_c7>{n * 7 + 3}+条评价</span><span class=_s8>{GOODS[n]}旗舰店</span></div>"
    )


@pytest.mark.parametrize("rise", [0, 5], ids=["one price changes", "every price changes"])
def test_prices_in_pieces_and_reworded_counts_keep_their_columns(workspace, site, rise):
    prices = [20 + 31 * n for n in range(8)]
    site.pages["/"] = f"<ul class=goods>{''.join(map(before, range(8), prices))}</ul>"
    workspace.crawl(site.url("/"), "shop", delay=0)
    prices = [price + rise + (n == 3) for n, price in enumerate(prices)]
    site.pages["/"] = f"<div class=_l0>{''.join(map(after, range(8), prices))}</div>"
    (report,) = workspace.refresh()
    rows = [record.fields for record in workspace.records("shop")]
    assert [row["price"] for row in rows] == [f"¥{x}.{n}9" for n, x in enumerate(prices)]
    if not rise:
        assert [row["count"] for row in rows] == [f"{n * 7 + 3}+条评价" for n in range(8)]
        emptied, change = workspace.digest(report).splitlines()[1:]
        assert emptied == "  ~ shop_link is now empty in 8 records"
        assert change.startswith("  ~ price: ￥113.39 → ¥114.39 — ")


def test_a_change_late_in_a_long_text_is_shown(workspace, site):
    def page(days):
        words = "A sturdy thing for the home, made to last, and sent from our own store within"
        items = (
            f"<li><a href=/{n}>{name}</a><p>{words} {days if n == 2 else n + 5} days</p>"
            for n, name in enumerate(GOODS)
        )
        return f"<ul>{''.join(items)}</ul>"

    site.pages["/"] = page(3)
    workspace.crawl(site.url("/"), "shop", delay=0)
    site.pages["/"] = page(40)
    assert "within 3 days → …n store within 40 days" in workspace.digest(*workspace.refresh())


@pytest.mark.parametrize("undo", ["relearn", "revert"])
def test_old_prices_show_again_at_the_next_sale(workspace, site, undo):
    def show(reduced):
        prices = (f"<del>$90.00</del> $1{n}.00" if n == reduced else f"$5{n}.00" for n in range(8))
        items = (
            f"<li><a href=/{n}>家用{GOODS[n]}</a><p class=price>{price}</p>"
            for n, price in enumerate(prices)
        )
        site.pages["/"] = f"<ul class=goods>{''.join(items)}</ul>"
        workspace.crawl(site.url("/"), "shop", delay=0)

    for reduced in (None, 2, None):
        show(reduced)
    if undo == "relearn":
        workspace.set_rule("shop", workspace.propose_rule("shop", relearn=True))
    else:
        workspace.revert_rule("shop")
    show(4)
    row = [*workspace.records("shop")][4].fields
    assert (row["price"], row["old_price"]) == ("$14.00", "$90.00")


def test_parting_two_prices_that_an_earlier_release_stored_together_is_no_news(workspace, site):
    def show(tag):
        old = f"<{tag}>$90.00</{tag}> " if tag else "$90.00 "
        items = (
            f"<li><a href=/{n}>家用{GOODS[n]}</a><p class=price>{old * (n == 2)}$1{n}.00</p>"
            for n in range(8)
        )
        site.pages["/"] = f"<ul class=goods>{''.join(items)}</ul>"

    show("")
    workspace.crawl(site.url("/"), "shop", delay=0)
    with closing(sqlite3.connect(workspace.path / "gleanery.db")) as db, db:
        db.execute("UPDATE _sources SET evidence = '{\"first_pass_after_upgrade\": 2}'")
    show("del")
    (report,) = workspace.refresh()
    row = [*workspace.records("shop")][2].fields
    assert (row["price"], row["old_price"], report.changed) == ("$12.00", "$90.00", 0)


@pytest.mark.parametrize("at_first", [(), (0, 3)])
@pytest.mark.parametrize("amount", ["{}", "<span class=amount><bdi>{}</bdi></span>"])
def test_a_product_pages_price_is_never_the_struck_one(workspace, site, amount, at_first):
    items = (f"<li><a href=/{n}>家用{GOODS[n]}</a> <i>2026-12-0{n + 1}</i>" for n in range(8))
    site.pages["/"] = f"<ul class=goods>{''.join(items)}</ul>"
    for reduced in (at_first, (1, 2)):
        for n, name in enumerate(GOODS):
            usual, low = amount.format(f"$5{n}.00"), amount.format(f"$1{n}.00")
            price = f"<del>{usual}</del> {low}" if n in reduced else usual
            site.pages[f"/{n}"] = f"<h1>家用{name}</h1><p class=price>{price}</p><p>编号：A{n}</p>"
        workspace.crawl(site.url("/"), "shop", details=True, delay=0)
        prices = [record.fields["price"] for record in workspace.records("shop")]
        assert prices == [f"${1 if n in reduced else 5}{n}.00" for n in range(8)]
