"""One fact to a cell, and every record of the list, however the page sets them out."""

import pytest

from gleanery.pages.page import Page
from gleanery.rules import toml
from gleanery.rules.choose import KnownRule, choose, follow
from gleanery.rules.extract import extract

URL = "https://example.org/list/"
NOTICES = [
    {"n": n, "title": f"{buyer}{goods}采购项目招标公告", "date": f"2026-12-{20 - n}"}
    | {"buyer": buyer, "region": region}
    for n, (buyer, goods, region) in enumerate(
        [
            ("甲医院", "离心机", "浙江"),
            ("云川大学", "机房改造", "广东"),
            ("白沙县教育局", "校车租赁", "四川"),
            ("东岭区水务局", "路灯维护", "湖北"),
            ("望江职业学院", "图书", "浙江"),
            ("南浦县疾控中心", "空调", "吉林"),
        ]
    )
]
LINK = '<a href="/notice/{n}.html">{title}</a>'


def listed(item, notices=NOTICES):
    return (
        "<ul class=news>" + "".join(f"<li>{LINK}{item}</li>".format(**x) for x in notices) + "</ul>"
    )


def cells(listing, *names):
    return [tuple(record[name] for name in names) for record in listing.records]


def facts(*keys, notices=NOTICES):
    return [tuple(notice[key] for key in keys) for notice in notices]


@pytest.mark.parametrize("gap", ["", " ", " | "])
@pytest.mark.parametrize("tag", ["em", "span", "span class=v", "a href=#"])
def test_each_value_is_under_the_label_before_its_element(gap, tag):
    pairs = {"发布时间": "date", "地域": "region", "采购人": "buyer"}
    item = gap.join(f"{x}：<{tag}>{{{key}}}</{tag.split()[0]}>" for x, key in pairs.items())

    listing = extract(listed(item), URL)

    assert listing.rule.names == ["title", "link", *pairs]
    assert cells(listing, *pairs) == facts(*pairs.values())


def test_a_line_after_the_last_labelled_element_is_another_value():
    item = "<p>地域：<em>{region}</em><br>采购人：<em>{buyer}</em><br>{date}</p>"

    listing = extract(listed(item), URL)

    assert cells(listing, "地域", "采购人", "date") == facts("region", "buyer", "date")


BARS = (
    "<span>{date} | 采购人：{buyer} | 代理机构：恒一{n}号"
    "<br><strong>公开招标</strong> | {region} | </span>"
)


def test_bars_and_line_breaks_divide_values_with_and_without_labels():
    listing = extract(listed(BARS), URL)

    assert cells(listing, "date", "采购人") == facts("date", "buyer")
    for record, notice in zip(listing.records, NOTICES, strict=True):
        assert {notice["region"], f"恒一{notice['n']}号", "公开招标"} < set(record.values())


def test_an_absent_label_shifts_no_value_between_bars():
    first = extract(listed(BARS), URL)
    rule = toml.loads(toml.dumps(first.rule))

    later = extract(listed(BARS.replace(" | 代理机构：恒一{n}号", "")), URL, rule=rule)

    assert later.records == [record | {"代理机构": ""} for record in first.records]


DATED = "<span class=time>{date}</span>"
BOXES = [
    f"<div class=top><h2>{LINK}</h2><p>{{buyer}}现组织招标。</p>{DATED}</div>",
    f"<section class=lead><time>{{date}}</time><h1>{LINK}</h1></section>",
]


@pytest.mark.parametrize("box", BOXES)
def test_a_post_featured_above_the_list_is_its_first_record(box):
    listing = extract(box.format(**NOTICES[0]) + listed(DATED, NOTICES[1:]), URL)

    assert cells(listing, "title", "time") == facts("title", "date")
    assert listing.records[0]["link"] == "https://example.org/notice/0.html"
    assert cells(extract(listed(DATED), URL, rule=listing.rule), "title") == facts("title")


@pytest.mark.parametrize("href", ["/notice/1.html", "/about/us/team.html"])
def test_a_box_that_repeats_a_record_or_leads_elsewhere_is_no_record(href):
    box = BOXES[0].replace("/notice/{n}.html", href).format(**NOTICES[1])

    assert cells(extract(box + listed(DATED), URL), "title") == facts("title")


def table(head, *rows):
    return "<table>" + "".join(f"<tr>{row}" for row in (head, *rows)) + "</table>"


def test_a_short_row_still_gets_the_cell_that_hangs_over_it():
    html = table("<th>A<th>B<th>C", "<td>a<td>b<td rowspan=2>S", "<td>c")

    assert cells(extract(html), "A", "B", "C") == [("a", "b", "S"), ("c", "", "S")]


@pytest.mark.parametrize(
    ("icons", "states"),
    [
        (('<span title="Open"></span>', '<span title="Closed"></span>'), ("Open", "Closed")),
        (("<img src=/1.png alt=True>", "<img src=/0.png alt=False>"), ("True", "False")),
        (('<i class="fa fa-check"></i>', '<i class="fa fa-times"></i>'), ("Yes", "No")),
        (("<img src=/i/tick.png>", ""), ("Yes", "")),
        (("<i class=material-icons>check</i>", "<span class=sr-only>Late</span>"), ("Yes", "Late")),
        (("<svg><title>Open</title></svg>", "Withdrawn"), ("Open", "Withdrawn")),
        (("<i class=fa-check hidden></i>", "<button title=Edit></button>"), ("", "")),
    ],
)
def test_an_icon_is_read_as_its_state(icons, states):
    rows = (f"<td>{x['title']}<td>{icons[x['n'] % 2]}<td>{x['date']}" for x in NOTICES)

    listing = extract(table("<th>Title<th>State<th>Date", *rows), URL)

    assert listing.rule.names == ["Title", "State", "Date"]
    assert [record["State"] for record in listing.records] == [*states] * 3


def test_in_a_card_only_an_icon_that_differs_is_a_state():
    icons = '<i class=clock title="Posted"></i><span class=dot title="{state}"></span>'
    notices = [x | {"state": ["Open", "Closed"][x["n"] % 2]} for x in NOTICES]

    listing = extract(listed(icons + DATED, notices), URL)

    assert listing.rule.names == ["title", "link", "time", "status"]
    assert cells(listing, "status") == facts("state", notices=notices)


SIDE = {"项目名称": "title", "地区": "region", "日期": "date"}


def sideways(notices, tag="th", side=SIDE):
    return table(
        *(f"<{tag}>{x}" + "".join(f"<td>{n[key]}" for n in notices) for x, key in side.items())
    )


@pytest.mark.parametrize("tag", ["th", "td"])
@pytest.mark.parametrize("count", [2, 6])
def test_headings_down_the_side_give_a_record_for_each_column(tag, count):
    listing = extract(sideways(NOTICES[:count], tag), URL)

    assert listing.rule.names == [*SIDE]
    assert cells(listing, *SIDE) == facts(*SIDE.values())[:count]
    last = extract(sideways(NOTICES[5:], tag), URL, rule=toml.loads(toml.dumps(listing.rule)))
    assert cells(last, *SIDE) == facts(*SIDE.values())[5:]


@pytest.mark.parametrize("side", [SIDE, dict(reversed(SIDE.items()))])
def test_a_later_table_with_side_headings_is_read_under_the_same_names(side):
    first = choose(Page(sideways(NOTICES[:4]), URL), [])

    later = follow(KnownRule(first.rule, first.baseline), Page(sideways(NOTICES, side=side), URL))

    assert later.rule.names == [*SIDE]
    assert [*map(tuple, later.rows)] == facts(*SIDE.values())
    assert (later.action == "reuse") == (side is SIDE)


def test_rows_that_are_named_by_a_heading_cell_stay_records():
    rows = (f"<th>{x['buyer']}<td>{x['n']}<td>{x['n'] * 7}" for x in NOTICES)

    listing = extract(table("<th>Buyer<th>2025<th>2026", *rows), URL)

    assert cells(listing, "Buyer") == facts("buyer")


JOBS = [
    [
        ("Full-time", "Part-time")[n % 2],
        ("Oslo", "Bern", "Rome")[n % 3],
        f"${n + 4}5k",
        f"{n + 2} days ago",
    ]
    for n in range(6)
]


def jobs(second, bar=" · "):
    lines = [bar.join(filter(None, second if n == 1 else job)) for n, job in enumerate(JOBS)]
    return listed("<p>{line}</p>", [x | {"line": y} for x, y in zip(NOTICES, lines, strict=True)])


@pytest.mark.parametrize("bar", [" · ", " | "])
@pytest.mark.parametrize("lacking", range(4))
def test_a_piece_that_one_line_lacks_shifts_no_other(lacking, bar):
    second = [piece * (at != lacking) for at, piece in enumerate(JOBS[1])]
    first = choose(Page(jobs(JOBS[1], bar), URL), [])
    known, page = KnownRule(first.rule, first.baseline), Page(jobs(second, bar), URL)
    for read in (choose(page, []), follow(known, page, lambda: first.rows)):
        assert [row[2:] for row in read.rows] == [JOBS[0], second, *JOBS[2:]]


@pytest.mark.parametrize("place", [0, 2])
def test_a_piece_that_a_later_page_adds_shifts_no_other(place):
    first = choose(Page(jobs(JOBS[1]), URL), [])
    page = Page(jobs([*JOBS[1][:place], "Featured", *JOBS[1][place:]]), URL)
    later = follow(KnownRule(first.rule, first.baseline), page, lambda: first.rows)
    assert [row[2:6] for row in later.rows] == JOBS
    assert "Featured" in later.rows[1][6]


@pytest.mark.parametrize("reduced", [{2}, {0, 2, 4}, {*range(6)}])
def test_a_price_in_three_pieces_is_kept_whole_beside_an_old_one(reduced):
    old = ["¥2490.00" * (n in reduced) for n in range(6)]
    goods = [x | {"old": y and f"<del>{y}</del>"} for x, y in zip(NOTICES, old, strict=True)]
    item = "<div class=p><i class=a>¥</i><i class=b>1{n}</i><i class=c>.{n}9</i>{old}</div>"
    listing = extract(listed(item, goods), URL)
    assert listing.rule.names == ["title", "link", "price", "old_price"]
    assert cells(listing, "price", "old_price") == [(f"¥1{n}.{n}9", old[n]) for n in range(6)]


def test_a_range_of_prices_is_one_price():
    more = " – <span class=amount>$90.00</span>"
    goods = [x | {"more": more * (x["n"] % 3 == 0)} for x in NOTICES]
    listing = extract(listed(" <p><span class=amount>$1{n}.00</span>{more}</p>", goods), URL)
    assert cells(listing, "price")[:2] == [("$10.00 – $90.00",), ("$11.00",)]


def test_a_scale_names_its_rating_and_is_no_column():
    listing = extract(listed(" <p><span>Rated <b>4.{n}0</b> out of 5</span></p>"), URL)
    assert listing.rule.names == ["title", "link", "rating"]
    assert cells(listing, "rating")[:2] == [("4.00",), ("4.10",)]


def test_a_title_in_pieces_with_hidden_junk_between_them_is_one_cell():
    items = "".join(
        f"<li><a href=/{x['n']}><span>{x['title'][:2]}</span><span class=z>{x['n']}</span>"
        f"<span>{x['title'][2:]}</span></a> {x['date']}"
        for x in NOTICES
    )
    listing = extract(f"<style>.z{{display:none}}</style><ul>{items}</ul>", URL)
    assert cells(listing, "title") == facts("title")


def test_a_box_that_cannot_be_ticked_is_a_state():
    rows = "".join(
        f"<tr><td><input type=checkbox><td>{x['title']}<td>{x['date']}"
        f"<td><input type=checkbox disabled {'checked' * (x['n'] % 2)}>"
        for x in NOTICES
    )
    listing = extract(f"<table><tr><th><th>项目<th>日期<th>加急{rows}</table>", URL)
    assert listing.rule.names == ["项目", "日期", "加急"]
    assert cells(listing, "加急") == [("No",), ("Yes",)] * 3


def test_a_cart_button_is_no_column_though_a_sold_out_one_leads_to_the_product():
    cart, more = (
        "?add-to-cart={n} rel=nofollow>Add to cart",
        "/notice/{n}.html rel=nofollow>Read more",
    )
    goods = [x | {"button": (more if x["n"] == 3 else cart).format(**x)} for x in NOTICES]
    listing = extract(listed(" <b>$1{n}.00</b> <a class=button href={button}</a>", goods), URL)
    assert listing.rule.names == ["title", "link", "price"]


@pytest.mark.parametrize("label", ["Regular Price", "原价："])
def test_an_old_price_leaves_its_label_behind(label):
    old = f"<span class=old-price><i>{label}</i><span>$90.00</span></span>"
    goods = [x | {"old": old * (x["n"] == 1)} for x in NOTICES]
    listing = extract(listed("<p><span class=now>$1{n}.00</span> {old}</p>", goods), URL)
    assert listing.records[1]["price"] == "$11.00"
    assert listing.records[1]["old_price"] == "$90.00"
