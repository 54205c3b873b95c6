import json
import random

import msgspec
import pytest

from gleanery.errors import StaleRuleError
from gleanery.pages.page import Page
from gleanery.rules.apply import apply
from gleanery.rules.choose import KnownRule, follow
from gleanery.rules.learning.learn import learn
from gleanery.rules.repair.baseline import Baseline
from gleanery.rules.repair.drift import detect_drift
from gleanery.rules.rule import Column, Origin, Rule

URL = "https://example.org/loads"
CITIES = ["成都", "西安", "武汉", "长沙", "北京", "上海", "广州", "南京"]
FIELDS = ["cargo", "origin", "destination", "weight", "price"]
HEADINGS = dict(zip(FIELDS, ["货物", "出发地", "目的地", "重量", "运费"], strict=True))


def loads(first, count=12):
    for number in range(first, first + count):
        rng = random.Random(number)
        origin, destination = rng.sample(CITIES, 2)
        cargo = rng.choice(["螺纹钢", "冻猪肉"])
        yield {
            "cargo": f'<a href="/load/{number}">{cargo}整车急走{number}</a>',
            "origin": origin,
            "destination": destination,
            "weight": f"{rng.randint(2, 40)}吨",
            "price": f"{rng.randint(10, 90)}00元",
        }


def table(records, fields=FIELDS, headings=HEADINGS):
    head = "".join(f"<th>{headings[field]}" for field in fields) if headings else ""
    rows = "".join("<tr>" + "".join(f"<td>{r[field]}" for field in fields) for r in records)
    return Page(f"<table class=loads><tr>{head}{rows}</table>", URL)


def cards(records, fields=FIELDS, cell='<span class="{field}">{value}</span>'):
    def card(record):
        return "".join(cell.format(field=f, value=record[f], label=HEADINGS[f]) for f in fields)

    return Page("<main>" + "".join(f"<div class=load>{card(r)}</div>" for r in records), URL)


def swapped(one, other):
    return [{one: other, other: one}.get(field, field) for field in FIELDS]


class Learned:
    def __init__(self, page, rule=None):
        self.rule = rule or learn(page)[0]
        self.origin = Origin.GIVEN if rule else Origin.LEARNED
        first = follow(KnownRule(self.rule), page)
        self.rows = first.rows
        self.baseline = msgspec.json.decode(msgspec.json.encode(first.baseline), type=Baseline)

    def drift(self, page):
        return detect_drift(self.rule, self.baseline, page, apply(self.rule, page))

    def repair(self, page):
        return follow(KnownRule(self.rule, self.baseline, self.origin), page, lambda: self.rows)


@pytest.mark.parametrize("layout", [table, cards])
def test_later_and_short_pages_fit(layout):
    learned = Learned(layout(loads(0)))
    pages = [layout(loads(first, count)) for first in range(20, 900, 20) for count in (1, 2, 12)]
    pages.append(layout({**load, "price": "面议"} for load in loads(50)))
    pages.append(layout({**load, "weight": ""} for load in loads(50)))
    assert not any(map(learned.drift, pages))


@pytest.mark.parametrize("first", [0, 100], ids=["known rows", "new rows"])
@pytest.mark.parametrize(
    "redesign",
    [
        lambda records: table(records, swapped("origin", "destination")),
        lambda records: table(records, swapped("weight", "price")),
        lambda records: cards(records, FIELDS[::-1], "<p><b>{label}：</b>{value}</p>"),
    ],
    ids=["like columns swapped", "unlike columns swapped", "table to cards"],
)
def test_a_redesign_is_caught_and_repaired_under_the_old_names(redesign, first):
    learned, page = Learned(table(loads(0))), redesign(loads(first))
    assert learned.drift(page)
    repaired = learned.repair(page).rule
    assert (repaired.names, repaired.identity) == (learned.rule.names, learned.rule.identity)
    assert apply(repaired, page) == apply(learned.rule, table(loads(first)))


def test_a_swap_without_headings_shows_in_the_values_or_in_known_rows():
    learned = Learned(table(loads(0), headings=None))
    assert learned.drift(table(loads(100), swapped("weight", "price"), None))
    assert learned.drift(table(loads(100), swapped("weight", "origin"), None))
    assert learned.drift(table(loads(0), swapped("origin", "destination"), None))


def test_one_renamed_class_is_caught_and_the_rest_keep_their_columns():
    learned = Learned(cards(loads(0)))
    page = Page(cards(loads(100)).text.replace('"origin"', '"from"'), URL)
    assert "is empty" in learned.drift(page)
    assert apply(learned.repair(page).rule, page) == apply(learned.rule, cards(loads(100)))


def test_like_columns_with_nothing_to_tell_them_apart_are_refused():
    learned = Learned(cards(loads(0)))
    with pytest.raises(StaleRuleError, match="not certain which column"):
        learned.repair(table(loads(100), headings=None))


def test_another_kind_of_list_is_refused():
    news = "".join(f"<li><a href=/n/{n}>Company news, week {n}</a> 2026-01-1{n}" for n in range(9))
    with pytest.raises(StaleRuleError, match="has changed"):
        Learned(table(loads(0))).repair(Page(f"<ul>{news}</ul>", URL))


def test_the_note_names_columns_that_came_and_went():
    records = [{**load, "date": f"2026-03-{10 + at}"} for at, load in enumerate(loads(0))]
    page = table(records, ["date", *FIELDS[:-1]], {**HEADINGS, "date": "日期"})
    repaired = Learned(table(loads(0))).repair(page)
    assert repaired.note.endswith("The page has more columns: 日期. Not on the page now: 运费.")
    assert apply(repaired.rule, page)[0][-2:] == ["", "2026-03-10"]


def test_renamed_json_keys_are_repaired():
    def response(*keys):
        rows = [(n, f"Load number {n}", f"${n}.50") for n in range(100, 110)]
        return Page(json.dumps([dict(zip(keys, row, strict=True)) for row in rows]), URL)

    learned, page = Learned(response("id", "title", "price")), response("id", "name", "cost")
    assert learned.drift(page)
    assert apply(learned.repair(page).rule, page) == learned.rows


def test_a_wrapper_that_catches_a_loose_selector_is_noticed():
    rule = Rule("li", (Column("title", "a"), Column("note", "div")))

    def page(start):
        items = (f"<li>{start}<a>Road works, lot {n}</a><div>Closes in {n} days" for n in range(9))
        return Page("".join(items), URL)

    assert "taken in" in Learned(page(""), rule).drift(page("<div>"))


def test_a_column_that_only_later_pages_have_is_added():
    learned = Learned(cards(loads(0), FIELDS[:-1]))
    assert learned.repair(cards(loads(100), FIELDS[:-1])).action == "reuse"
    rule, extended = learned.rule, learned.repair(cards(loads(100))).rule
    assert (extended.names, extended.identity) == ([*rule.names, "price"], rule.identity)


def test_renamed_classes_are_followed_so_that_an_edited_column_survives():
    rule = Rule("li.job", (Column("title", "a.name"), Column("town", "p.where", without="i.flag")))

    def page(first, *classes):
        item = "<li class={}><a class={}>Road works {n}</a><p class={}>Town {n}<i class={}>+{n}</i>"
        return Page("".join(item.format(*classes, n=n) for n in range(first, first + 9)), URL)

    before, after = page(0, "job", "name", "where", "flag"), page(20, "q", "w", "e", "r")
    repaired = Learned(before, rule).repair(after).rule
    assert apply(repaired, after)[0] == ["Road works 20", "Town 20"]


def test_headings_are_found_under_a_row_that_holds_a_pager():
    def page(records, fields):
        pager = "<table class=loads><tr><td colspan=5>1 2 3"
        return Page(table(records, fields).text.replace("<table class=loads>", pager), URL)

    learned = Learned(page(loads(0), FIELDS))
    after = page(loads(100), swapped("origin", "destination"))
    assert "has moved" in learned.drift(after)
    assert apply(learned.repair(after).rule, after) == apply(learned.rule, page(loads(100), FIELDS))


def test_values_swapped_under_unchanged_headings_are_caught():
    crossed = ({**load, "origin": load["price"], "price": load["origin"]} for load in loads(100))
    assert "used to" in Learned(table(loads(0))).drift(table(crossed))


def test_a_column_that_the_redesigned_page_lacks_fills_again_when_it_returns():
    def page(first, fields, record):
        return Page(cards(loads(first), fields).text.replace("=load>", f"={record}>"), URL)

    learned = Learned(page(0, FIELDS, "load"))
    repaired = learned.repair(page(0, FIELDS[:-1], "offer"))
    assert repaired.note.endswith("Not on the page now: price.")
    later = apply(repaired.rule, page(100, FIELDS, "offer"))
    assert later == apply(learned.rule, page(100, FIELDS, "load"))


def test_an_optional_column_that_cannot_be_found_again_stops_nothing():
    def page(first, badge):
        records = [
            {**load, "price": load["price"] * (at % 2)} for at, load in enumerate(loads(first))
        ]
        return Page(cards(records).text.replace('"price">', badge), URL)

    learned, later = Learned(page(0, '"price">')), page(100, '"a">急</span><span class="b">')
    assert learned.drift(later)
    rows = apply(learned.repair(later).rule, later)
    assert [row[:5] for row in rows] == [row[:-1] for row in apply(learned.rule, later)]
    assert all(row[5].endswith("元") and "急" in row for row in rows[1::2])


def test_two_unnamed_counts_that_change_places_are_not_stored_under_each_others_names():
    def page(first, order):
        counts = (
            {**load, "weight": n % 9, "price": 200 + n} for n, load in enumerate(loads(first))
        )
        return table(counts, order, None)

    learned = Learned(page(0, FIELDS))
    assert not learned.drift(page(100, FIELDS))
    assert learned.drift(page(100, swapped("weight", "price")))


@pytest.mark.parametrize("headings", [HEADINGS, None])
def test_row_numbers_that_outgrow_another_count_are_no_swap(headings):
    def page(first):
        rows = enumerate(loads(first), first + 1)
        counts = ({**load, "weight": n, "price": 15 + n * 7 % 9} for n, load in rows)
        return table(counts, headings=headings)

    assert not Learned(page(0)).drift(page(36))


def test_a_repair_names_the_column_that_it_reads_differently():
    learned = Learned(table(loads(0)))
    page = table(
        [{**load, "cargo": load["cargo"].replace("整车急走", "")} for load in loads(0)],
        FIELDS[::-1],
    )
    assert learned.repair(page).notes[-1].facts == {"names": ["货物"]}
