"""Leaving a long list's menus unparsed changes nothing that is read."""

import pytest

from gleanery.rules.boilerplate import boilerplate_of
from gleanery.store import rules
from tests.boards import cargo, cargo_of, loads, publish, table

MENU = (
    "<nav>" + "".join(f"<a href='/about/{n}'>About us, part {n}</a>" for n in range(12)) + "</nav>"
)
NOTE = f"<div class=note>{'Pay on delivery. ' * 25}</div>"


def test_a_shared_menu_is_left_out_and_every_row_is_read(site, workspace, crawl):
    def page(rows, pager):
        return f"{MENU}<main>{table(rows, pager)}</main><script>{'let a = 1;' * 50}</script>"

    report = crawl(publish(site, loads(60), render=page))

    assert (report.status, cargo(workspace)) == ("complete", cargo_of(loads(60)))
    (stored,) = rules.in_use(workspace._store, workspace.collections()[0].id)
    left = boilerplate_of(stored.rule, site.url("/")[:-1]).removed_from(page([], "").encode())
    assert b"About us" not in left
    assert b"let a" not in left


def test_a_block_of_the_sidebar_is_read_where_a_record_shows_it(site, workspace, crawl):
    rows = loads(60)
    rows[52]["出发地"] = NOTE

    crawl(publish(site, rows, render=lambda *page: f"<main>{table(*page)}</main>{NOTE}"))

    assert workspace.record(53).fields["出发地"].startswith("Pay on delivery.")


@pytest.mark.parametrize("around", ["<div>{}</div>", "{}"])
def test_styles_in_a_shared_block_still_hide_text(site, workspace, crawl, around):
    style = around.format(f"<style>.x {{display: none}} {'p {margin: 0} ' * 30}</style>{MENU}")

    def page(rows, pager):
        rows = [row | {"出发地": f"{row['出发地']}<span class=x>noise</span>"} for row in rows]
        return f"{style}<main>{table(rows, pager)}</main>"

    crawl(publish(site, loads(60), render=page))

    origins = [record.fields["出发地"] for record in workspace.records("loads")]
    assert origins == [row["出发地"] for row in loads(60)]
