"""Minor fields share one column, through later pages and redesigns."""

import random

from gleanery.pages.page import Page
from gleanery.rules import toml
from gleanery.rules.cells import gather, scatter
from gleanery.rules.choose import KnownRule, choose, follow
from gleanery.rules.extract import extract
from gleanery.rules.rule import Column

URL = "https://example.org/lots"
RARE = {2: "<em class=warning>Fragile</em>", 5: "<p>Minimum order: 10</p>"}
RARE[7] = RARE[2] + RARE[5].replace("10", "25")


def lots(rare=RARE, first=0):
    return "<div class=lots>{}</div>".format(
        "".join(
            f"<div class=lot><h3><a href=/lot/{n}>Pallet of goods, lot {n}</a></h3>"
            f"<span class=price>${n * 7 + 3}.00</span>{rare.get(n - first, '')}</div>"
            for n in range(first, first + 20)
        )
    )


def learned():
    choice = choose(Page(lots(), URL), [])
    return KnownRule(choice.rule, choice.baseline), choice.rows


def test_rare_fields_share_a_last_column_and_keep_their_names():
    listing = extract(lots(), URL)

    assert listing.rule.names == ["title", "link", "price", "extras"]
    assert {at: r["extras"] for at, r in enumerate(listing.records) if r["extras"]} == {
        2: "warning: Fragile",
        5: "Minimum order: 10",
        7: "Minimum order: 25; warning: Fragile",
    }
    assert toml.loads(toml.dumps(listing.rule)) == listing.rule


def test_a_later_page_adds_its_rare_field_to_the_same_column():
    known, rows = learned()

    choice = follow(known, Page(lots({3: "<b class=status>Sold</b>"}, 20), URL), lambda: rows)

    assert (choice.action, choice.rule.names) == ("extend", known.rule.names)
    assert choice.rows[3][-1] == "status: Sold"
    assert [note.code for note in choice.notes] == ["repair.more_parts"]


def test_a_redesign_leaves_the_gathered_cells_as_they_were():
    known, rows = learned()
    html = lots().replace("<em class=warning>", "<i class=x9>").replace("</em>", "</i>")
    html = html.replace("class=lot>", "class=tile>").replace("class=price", "class=k2")

    assert follow(known, Page(html, URL), lambda: rows).rows == rows


def test_a_gathered_cell_comes_apart_as_it_was_put_together():
    column = Column("extras", ":scope", parts=tuple(Column(n, "b") for n in ("a", "a b", "(c)")))
    chance = random.Random(1)
    for _ in range(200):
        values = [chance.choice(["", "x", "a: 1", "p; q", "http://x/;a"]) for _ in column.parts]
        assert scatter(column, gather(column, values)) == values
