"""Names say what a column is, clutter goes, and each cell holds one fact."""

import random

import pytest

from gleanery.rules.extract import extract
from gleanery.rules.learning.vocabulary import role_of_name

URL = "https://example.org/list"
CITIES = ["北京", "上海", "成都", "西安", "武汉", "长沙"]
PEOPLE = ["Ann Lee", "Bob Ray", "Carla Diaz", "Dan Wu", "Eve Stone", "Finn Olsen"]
GOODS = ["Oak table", "Garden chair", "Wool rug", "Desk lamp", "Book shelf", "Glass vase"]
TAGS = ["wood", "steel", "sale", "outdoor"]


def read(item):
    return extract(
        f"<ul class=list>{''.join(f'<li>{item(n)}' for n in range(6))}</ul>", URL
    ).records


def headline(n):
    return f"<a href=/post/{n}>How we rebuilt the {GOODS[n].lower()} in a week</a>"


@pytest.mark.parametrize("name", ["grey", "url", "size-base-7", "css-1x2y3z", "nconzxl"])
def test_a_class_that_is_no_word_for_the_role_names_nothing(name):
    first = read(
        lambda n: (
            f"<span class=fade>2024-05-1{n}</span><div class={name}>{headline(n)}</div>"
            f"<p class=muted>We spent a week on the {GOODS[n].lower()}, and this is what we"
            " learned about glue, clamps and patience along the way.</p>"
        )
    )[0]

    assert list(first) == ["title", "link", "date", "description"]


def test_values_name_themselves_where_the_markup_says_nothing():
    first = read(
        lambda n: (
            f"<div><span>{CITIES[n]}</span><i>→</i><span>{CITIES[n - 2]}</span></div>"
            f"<b>{n + 5}吨</b><u>{n + 2}000元</u><p>{CITIES[n]}顺达物流有限公司</p>"
            f"<a href=/d/{n}>查看详情</a><a href=/fav/{n}>收藏</a>"
        )
    )[0]

    assert first == {
        "from": "北京",
        "to": "武汉",
        "weight": "5吨",
        "price": "2000元",
        "company": "北京顺达物流有限公司",
        "link": "https://example.org/d/0",
    }


def test_controls_and_ways_into_the_same_page_get_no_column():
    first = read(
        lambda n: (
            f"<h3>{headline(n)}</h3><a href=/post/{n}#comments>{n + 2} comments</a>"
            f"<button>Share How we rebuilt the {GOODS[n].lower()} in a week</button>"
            f"<a href=/wishlist/add/{n}>Save</a><a href=/post/{n}#more>Read more</a>"
        )
    )[0]

    assert list(first) == ["title", "link", "comments"]


def test_a_button_under_a_heading_leaves_only_its_link():
    rows = "".join(f"<tr><td>{CITIES[n]}<td>{n}吨<td><a href=/d/{n}>查看</a>" for n in range(6))

    first = extract(f"<table><tr><th>城市<th>重量<th>操作{rows}</table>", URL).records[0]

    assert first == {"城市": "北京", "重量": "0吨", "link": "https://example.org/d/0"}


def test_a_record_keeps_its_only_link_though_it_reads_like_a_button():
    records = read(lambda n: f"<h3>{GOODS[n]}</h3><b>${n}5.00</b><a href=/item/{n}>Buy now</a>")

    assert "https://example.org/item/0" in records[0].values()


def test_tags_that_lead_to_different_parts_of_the_site_are_one_list():
    def item(n):
        tags = (f"<a href=/{'tag' if at else 'topic'}/{t}>{t}</a>" for at, t in enumerate(TAGS))
        return f"<h3>{headline(n)}</h3><p>{' | '.join([*tags][: 1 + n % 4])}</p>"

    records = read(item)

    assert list(records[2].values())[2:] == ["wood, steel, sale"]


@pytest.mark.parametrize(
    ("title", "whole"),
    [
        (
            lambda n: f"{GOODS[n]}{'<span> : a guide</span>' * (n % 3 == 1)}",
            "Garden chair : a guide",
        ),
        (
            lambda n: "".join(f"<span>{w} </span>" for w in [*GOODS[n].split(), *TAGS[: n % 4]]),
            "Garden chair wood",
        ),
    ],
)
def test_a_title_in_pieces_is_one_cell(title, whole):
    records = read(lambda n: f"<h3><a href=/b/{n}>{title(n)}</a></h3><time>May {n + 1}</time>")

    assert (list(records[1]), records[1]["title"]) == (["title", "link", "date"], whole)


def test_a_line_is_split_from_its_end_so_that_a_second_author_shifts_nothing():
    def item(n):
        authors = " / ".join(PEOPLE[n : n + 1 + n % 2])
        return f"<h3>{headline(n)}</h3><p>{authors} / {CITIES[n]}出版社 / 201{n}-4 / 4{n}.00元</p>"

    records = read(item)

    assert list(records[1].items())[2:] == [
        ("author", "Bob Ray / Carla Diaz"),
        ("publisher", "上海出版社"),
        ("date", "2011-4"),
        ("price", "41.00元"),
    ]


@pytest.mark.parametrize(
    "value", ["May {n}, 2024", "Tue, Jan {n}", "${n}0 - ${n}5", "May {n} - 4:19 pm"]
)
def test_a_date_or_a_range_is_not_split_at_its_own_punctuation(value):
    records = read(lambda n: f"<h3>{headline(n)}</h3><p>{value.format(n=n + 1)}</p>")

    assert list(records[0].values())[2:] == [value.format(n=1)]


def test_each_half_of_a_heading_names_its_own_value():
    rows = "".join(
        f"<tr><td>{headline(n)}<td><b>{n + 1}</b><br><i>{n + 3}00</i><td>May {n + 1}"
        for n in range(6)
    )
    head = "<tr><th>Topic<th>Replies / Views<th>Date"

    first = extract(f"<table>{head}{rows}</table>", URL).records[0]

    assert (first["Replies"], first["Views"]) == ("1", "300")


def test_the_facts_of_one_notice_are_no_list():
    facts = {
        "项目名称": "道路维修",
        "采购单位": "市政局",
        "预算金额": "30万元",
        "发布时间": "2024-05-11",
    }
    facts |= {"代理机构": "华信招标", "联系电话": "010-5550100", "项目编号": "ZB-2024-17"}
    rows = "".join(f"<tr><td>{label}<td>{value}" for label, value in facts.items())

    assert extract(f"<h1>道路维修招标公告</h1><table>{rows}</table>", URL).records == []


def test_any_text_can_be_asked_for_its_role():
    chance = random.Random(5)
    for _ in range(500):
        assert isinstance(role_of_name("".join(chance.choices("İıé日期aZ_ 9\u0307ǅⅧ", k=6))), str)


def cells(item, at=1):
    """Return one record's cells after its title and link."""
    return dict(list(read(lambda n: f"<h3>{headline(n)}</h3>{item(n)}")[at].items())[2:])


@pytest.mark.parametrize(
    ("line", "facts"),
    [
        ("{who} · {n} min read", {"author": "Bob Ray", "duration": "2 min read"}),
        ("2024-05-1{n} - {who}", {"date": "2024-05-12", "author": "Bob Ray"}),
        ("2024-05-1{n} | {city}市财政局", {"date": "2024-05-12", "organization": "上海市财政局"}),
        ("By {who} on May {n}, 2024", {"author": "Bob Ray", "date": "May 2, 2024"}),
        ("Posted on May {n}, 2024 by {who}", {"date": "May 2, 2024", "author": "Bob Ray"}),
        ("2024 / 05 / 1{n}", {"date": "2024 / 05 / 12"}),
    ],
)
def test_a_line_gives_each_of_its_facts_a_column(line, facts):
    assert cells(lambda n: f"<p>{line.format(n=n + 1, who=PEOPLE[n], city=CITIES[n])}</p>") == facts


@pytest.mark.parametrize(
    ("line", "pieces"),
    [
        ("{city}/{n}室1厅/6{n}㎡", ["上海", "2室1厅", "62㎡"]),
        ("{n}00元/吨/公里", ["200元/吨/公里"]),
        ("Live on stage on May {n}", ["Live on stage on May 2"]),
        ("马克·吐温{n}世", ["马克·吐温2世"]),
    ],
)
def test_a_mark_splits_a_line_only_where_it_stands_between_facts(line, pieces):
    assert [*cells(lambda n: f"<p>{line.format(n=n + 1, city=CITIES[n])}</p>").values()] == pieces


def test_a_piece_that_only_some_lines_have_shifts_and_joins_nothing():
    def line(n):
        return f"<p>{PEOPLE[n]} | {'Full-time | ' * (n % 3 > 0)}${n + 3}0,000</p>"

    assert [*cells(line, 1).values()] == ["Bob Ray", "Full-time", "$40,000"]
    assert [*cells(line, 3).values()] == ["Dan Wu", "", "$60,000"]


def test_a_price_that_leaves_out_its_currency_is_still_split_off():
    def line(n):
        return (
            f"<p>{' / '.join(PEOPLE[n : n + 1 + n % 2])} / 201{n}-4 / 4{n}.00{'元' * (n % 2)}</p>"
        )

    assert cells(line, 2) == {"author": "Carla Diaz", "date": "2012-4", "price": "42.00"}


@pytest.mark.parametrize(
    ("item", "names"),
    [
        (lambda n: f"<b>{CITIES[n]}</b> → <i>{CITIES[n - 2]}</i>", ["from", "to"]),
        (lambda n: f"<b>{CITIES[n]}</b><i>{CITIES[n - 2]}</i>", ["location", "location_2"]),
        (lambda n: f"<b>2024-05-1{n}</b><i>2024-06-0{n + 1}</i>", ["date", "later_date"]),
        (lambda n: f"<b>1{n}:30</b><i>2024-06-0{n + 1}</i>", ["time", "date"]),
        (lambda n: f"{f'<i>${n + 5}9</i>' * (n % 2)}<b>${n + 1}9</b>", ["old_price", "price"]),
        (lambda n: f"<p><b>{n + 5}<small>%</small></b><span>APR</span></p>", ["APR"]),
        (lambda n: f"<p><b>{n}</b> <i>comment{'s' * (n != 1)}</i></p>", ["comments"]),
        (lambda n: f"<p><i class='fa fa-map-marker'></i>{GOODS[n][:3]}ton</p>", ["location"]),
        (lambda n: f"<p>{['Oslo', 'Ely', 'Madrid'][n % 3]}</p>", ["location"]),
    ],
)
def test_a_field_is_named_by_what_stands_beside_it(item, names):
    assert list(cells(item)) == names


def test_a_province_and_its_city_are_no_route():
    places = [("浙江", "杭州"), ("江苏", "南京"), ("四川", "成都")]

    assert "from" not in cells(lambda n: "<b>{}</b><i>{}</i>".format(*places[n % 3]))


def test_a_thread_names_its_counts_and_its_last_post():
    def person(n):
        return f"<a href=/user/{n % 6}>{PEOPLE[n % 6]}</a>"

    found = cells(
        lambda n: (
            f"<p>{person(n)}<i>2024-05-1{n}</i></p><div><b>{n * 7}</b><u>{n + 3}01</u></div>"
            f"<footer>{person(n + 2)}<i>2024-06-1{n}</i></footer>"
        )
    )

    texts = [name for name in found if not name.endswith("_link")]
    assert texts == ["author", "date", "replies", "views", "last_author", "last_date"]


def test_a_headline_that_mentions_a_date_is_still_the_title():
    first = read(
        lambda n: (
            f"<em>[{'公告通知'[n % 2 * 2 :][:2]}]</em>"
            f"<a href=/t/{n}>关于2024年5月{n + 1}日{CITIES[n]}机房停电检修的安排</a>"
            f"<b>{PEOPLE[n]}</b>"
        )
    )[0]

    assert first["title"] == "关于2024年5月1日北京机房停电检修的安排"


def test_tags_are_one_list_though_every_record_has_two():
    found = cells(
        lambda n: f"<span class=tag>{TAGS[n % 4]}</span><span class=tag>{TAGS[n % 3 - 3]}</span>"
    )

    assert list(found.values()) == ["steel, sale"]


def test_offers_under_a_row_of_headings_give_no_numbered_columns():
    def offers(n):
        rows = (
            f"<div class='row offer'><b>{PEOPLE[at]}</b><i>${n + at + 5}.00</i><u>A{n}0{at}7</u>"
            f"{'<em>Express</em>' * ((n + at) % 2)}</div>"
            for at in range(1 + n % 4)
        )
        return f"<div class='row head'>Offers:</div>{''.join(rows)}"

    found = cells(offers, 2)

    assert found["price"] == "$7.00, $8.00, $9.00"
    assert not [name for name in found if name[-1].isdigit()]


def test_a_link_to_the_shop_does_not_start_a_record_of_its_own():
    records = read(
        lambda n: (
            f"<a href=/item/{n}>{GOODS[n]} for the home</a><p>${n + 3}9</p><p>{n + 7} sold</p>"
            f"<a href=/shop/{n}>{PEOPLE[n]} Ltd</a><p>{CITIES[n]}</p>"
        )
    )

    assert [record["title"] for record in records] == [f"{x} for the home" for x in GOODS]


@pytest.mark.parametrize(("word", "is_kept"), [("verified", True), ("Quick view", False)])
def test_a_word_on_the_records_picture_is_kept_unless_it_invites_a_click(word, is_kept):
    first = read(
        lambda n: f"<h3>{GOODS[n]}</h3><a href=/c/{n}><img src=/{n}.png><p>{word}</p></a>"
    )[0]

    assert (word in first.values()) is is_kept


def test_a_reading_aid_is_left_out_only_inside_a_ruby():
    found = cells(lambda n: f"<p><ruby>{CITIES[n]}<rt>pinyin</rt></ruby></p><rt>€{n + 1}9</rt>")

    assert list(found.values()) == ["上海", "€29"]
