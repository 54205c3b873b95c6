import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

import gleanery
from gleanery.errors import NotFoundError, UsageError
from gleanery.rules import toml

URL = "https://example.org/loads"
GOODS = ["Steel coils", "Timber", "Frozen fish", "Glass panes", "Sand", "Paper rolls"]
PRICES = ["¥3,200", "¥980", "¥12,500", "¥45", "¥7,100", "¥660"]


def listed(inside, count=6):
    items = (f"<li><a href=/l/{n}>{GOODS[n]}</a> {inside(n)}</li>" for n in range(count))
    return f"<ul class=loads>{''.join(items)}</ul>"


def column(html, name, value, **options):
    listing = gleanery.extract(html, URL, examples={name: value}, **options)
    again = gleanery.extract(html, URL, rule=toml.loads(toml.dumps(listing.rule)))
    assert again.records == listing.records
    return [record[name] for record in listing.records]


@pytest.mark.parametrize(
    "markup",
    [
        "<span>{}</span>",
        "<p>运费：{} 车型：平板</p>",
        "<p>{city} / {} / open</p>",
        "<p>Going to {city} for {} all in</p>",
        "<p>{city} {} {city}</p>",
        "<p><b>{city}</b> {} <i>{city}</i></p>",
        "<p>{city}<br>{}<br>now</p>",
        "<i data-price='{}'></i><p>{city}</p>",
    ],
)
@pytest.mark.parametrize("record", [0, 4])
def test_a_value_from_any_record_gives_its_column(markup, record):
    cities = ["Oslo", "New York", "Rio de Janeiro", "Bern", "San Jose", "Rome"]
    html = listed(lambda n: markup.format(PRICES[n], city=cities[n]))
    assert column(html, "fee", PRICES[record]) == PRICES


def test_a_value_may_be_typed_with_other_spaces_and_widths():
    assert column(listed(lambda n: f"<b>{PRICES[n]}</b>"), "fee", "￥ 3，200") == PRICES


def test_a_link_is_an_example_too():
    html = listed(lambda n: f"<a href=/by/{n}><img src=/{n}.png></a>")
    assert column(html, "seller", "/by/2") == [f"https://example.org/by/{n}" for n in range(6)]


def test_no_other_field_is_lost_to_an_example_of_its_name():
    html = listed(lambda n: f"<span class=by>Carrier {'ABCDEF'[n]}</span>")
    first = gleanery.extract(html, URL, examples={"title": "Carrier A"}).records[0]
    assert first["title"] == "Carrier A"
    assert "Steel coils" in first.values()


def test_an_example_picks_the_list():
    news = "".join(f"<p class=n><a href=/n/{n}>Road {n} is shut</a></p>" for n in (4, 7, 9))
    html = f"<main>{listed(lambda n: f'<b>{PRICES[n]}</b>')}</main><aside>{news}</aside>"
    assert column(html, "notice", "Road 7 is shut") == [f"Road {n} is shut" for n in (4, 7, 9)]
    assert gleanery.extract(html, URL, examples={"notice": "Road 7 is shut"}).rule.confidence > 0.5
    with pytest.raises(NotFoundError, match="not in a record"):
        column(html, "notice", "Road 7 is shut", rule=gleanery.extract(html).rule)


def test_a_second_example_settles_a_doubt():
    low, high = ["5", "2", "3", "4", "1", "6"], ["5", "19", "27", "38", "41", "56"]
    html = listed(lambda n: f"<b>{low[n]}</b> <i>{high[n]}</i>")
    (doubt,) = gleanery.extract(html, URL, examples={"most": "5"}).doubts
    assert doubt.code == "examples.two_readings"
    assert column(html, "most", ["5", "19"]) == high
    assert not gleanery.extract(html, URL, examples=["most=5", "most=19"]).doubts


def test_a_second_example_adds_other_markup():
    html = listed(lambda n: f"<p><u>{PRICES[n]}</u></p>" if n % 2 else f"<h4>{PRICES[n]}</h4>")
    assert column(html, "fee", PRICES[:2]) == PRICES


def test_a_column_does_not_stray_into_the_field_that_takes_its_place():
    names = ["Ann Lee", "", "Bo Chen", "", "Cy Young", "Di Ross"]

    def inside(n):
        byline = f"<p class=by><time>June {n + 1}</time> by {names[n]}, Oslo</p>" * bool(names[n])
        return f"<div>{byline}<p>Wanted soon, a truck for {GOODS[n]}</p></div>"

    wanted = [f"by {name}, Oslo" * bool(name) for name in names]
    assert column(listed(inside), "byline", wanted[0]) == wanted


def test_of_two_fields_the_one_that_spells_the_value_so_is_meant():
    kinds = ["reefer", "flatbed", "", "", "tanker", ""]
    badges = ["REEFER", "HOT", "NEW", "HOT", "SOON", "NEW"]
    html = listed(lambda n: f"<b class=badge>{badges[n]}</b> <i class=kind>{kinds[n]}</i>")
    assert column(html, "truck", "reefer") == kinds


def test_a_text_that_is_shown_cut_short_gives_the_whole_texts():
    notes = [f"{goods} to be taken to the port and to be there by noon" for goods in GOODS]
    html = listed(lambda n: f"<p class=note>{notes[n]}</p>")
    assert column(html, "note", "Timber to be taken to the port and to be…") == notes


def test_a_line_that_examples_take_apart_is_not_repeated():
    html = listed(lambda n: f"<p>{n + 3} tons for {PRICES[n]}</p>")
    first = gleanery.extract(html, URL, examples={"weight": "3 tons", "fee": "¥3,200"}).records[0]
    assert sorted(first.values()) == sorted(["Steel coils", f"{URL[:-5]}l/0", "3 tons", "¥3,200"])


@pytest.mark.parametrize("amount", ["{}吨", "{} pallets", "{}万", "USD {}", "{} €", "{}%"])
def test_a_number_without_its_unit_leaves_the_unit_in_view(amount):
    html = listed(lambda n: f"<p>{amount.format(25 + n)}</p>")
    records = gleanery.extract(html, URL, examples={"n": "25"}).records
    assert all(amount.format(25 + n) in record.values() for n, record in enumerate(records))


def test_examples_in_a_table_with_spanning_cells_and_in_json():
    rows = "".join(
        f"<tr>{'<td rowspan=2>North' * (n % 2 == 0)}<td>{GOODS[n]}<td>from {PRICES[n]} up"
        for n in range(6)
    )
    assert column(f"<table><tr><th>Area<th>Load<th>Fee{rows}</table>", "p", "¥980") == PRICES
    data = json.dumps(
        {"rows": [{"t": t, "x": {"p": p}} for t, p in zip(GOODS, PRICES, strict=True)]}
    )
    assert column(data, "fee", "¥980") == PRICES


@pytest.mark.parametrize(("value", "cut"), [("lot 13", "lot {n}"), ("Town13", "Town{n}")])
def test_an_example_makes_no_record_of_the_headings(value, cut):
    numbers = range(12, 18)
    rows = "".join(
        f"<tr><td><a href=/n/{n}>Supply of {name}, lot {n}</a><td>Town{n} Council<td>£{n}0"
        for n, name in zip(numbers, GOODS, strict=True)
    )
    html = f"<table><thead><tr><th>Notice<th>Buyer<th>Budget</thead>{rows}</table>"
    assert column(html, "part", value) == [cut.format(n=n) for n in numbers]


def test_a_value_that_is_not_there_is_refused():
    html = listed(lambda n: f"<b>{PRICES[n]}</b>")
    for value in ("¥3,201", "¥3", "98"):
        with pytest.raises((NotFoundError, UsageError)):
            column(html, "fee", value)
    for examples in ({"": "x"}, {"_id": "Sand"}, {"fee": " "}, ["fee"]):
        with pytest.raises(UsageError, match="An example needs"):
            gleanery.extract(html, examples=examples)
    with pytest.raises(UsageError, match="No one column"):
        column(html, "fee", ["¥980", "Sand"])


@given(st.text(min_size=1, max_size=12).filter(str.strip), st.sampled_from(["", "a ", "1: "]))
def test_any_text_is_read_or_refused(value, before):
    escaped = "".join(f"&#{ord(each)};" for each in value)
    html = listed(lambda n: f"<p>{before}{escaped if n == 1 else n}</p>")
    try:
        cells = column(html, "x", value)
    except (NotFoundError, UsageError):
        return
    assert any(cells)


def test_records_whose_links_repeat_their_headings_are_no_header():
    rows = "".join(
        f"<tr><td>{name}<td><a href=/r/{n}>Reviews</a><td><a href=/p/{n}>Photos</a>"
        for n, name in enumerate(GOODS)
    )
    columns = "".join(
        f'[[columns]]\nname = "{name}"\nheading = "{name}"\nselector = "tr > :nth-child({at})"\n'
        for at, name in enumerate(["Load", "Reviews", "Photos"], 1)
    )
    rule = toml.loads(f'records = "tr"\n{columns}')
    html = f"<table><tr><th>Load<th>Reviews<th>Photos{rows}</table>"
    assert [each["Load"] for each in gleanery.extract(html, rule=rule).records] == GOODS


def test_the_command_takes_examples_from_its_first_page(cli, tmp_path):
    for name, prices in (("one", PRICES), ("two", PRICES[::-1])):
        html = listed(lambda n, prices=prices: f"<p>Offered at {prices[n]} a load</p>")
        (tmp_path / f"{name}.html").write_text(html, "utf-8")
    done = cli("extract", "one.html", "two.html", "--example", "fee=¥3,200", "--format=jsonl")
    assert [json.loads(line)["fee"] for line in done.stdout.splitlines()] == PRICES + PRICES[::-1]
    assert "does not show" in cli("extract", "one.html", "--example=fee=¥1", status=1).stderr


@pytest.mark.parametrize(
    ("text", "values"),
    [
        ("change {} today", ["1.5%", "-2.25%", "0.0%"]),
        ("change {} in {city}", ["-1.5%", "2.25%", "+0.5%"]),
        ("已售{}件", ["350", "1.2万", "98"]),
        ("Seen by {} people in {city}", ["350", "1.2k", "98"]),
        ("{city} {} TTC {city}", ["24,99 €", "1 299,50 €", "89,00 €"]),
        ("{city} pays {} {city}", ["$50", "$60-$80", "$45"]),
        ("{city}约{}{city}", ["3吨", "5-8吨", "1.2万吨"]),
        ("Buy for $90 in {city} or rent for {}/day", ["$2", "$15", "$7"]),
        ("从{place}到{}，速来", ["上海", "哈尔滨", "西安"]),
        ("{place} {}", ["杭州", "深圳", "南宁"]),
        ("{} {place}", ["华东", "华南", "华北"]),
    ],
)
def test_a_value_in_running_text_is_taken_whole_in_every_record(text, values):
    cities, places = ["Oslo", "New York", "Rio"], ["浙江", "广东", "内蒙古"]
    lines = [text.format(values[n], city=cities[n], place=places[n]) for n in range(3)]
    assert column(listed(lambda n: f"<p>{lines[n % 3]}</p>"), "x", values[0]) == values * 2


def test_zero_is_an_example():
    assert column(listed(lambda n: f"<b>{n * 11}</b>"), "left", 0)[:2] == ["0", "11"]
