"""What goes in each cell, and what each column is called."""

import pytest

from gleanery.rules.extract import extract

URL = "https://example.org/list/"


def page(template, *rows, around="<div class=list>{}</div>"):
    return around.format("".join(template.format(*row) for row in rows))


def read(html):
    return extract(html, URL).records


def column(html, name):
    return [record[name] for record in read(html)]


PEOPLE = [("Ann", "31"), ("Bob", "45"), ("Carla", "28")]


def test_a_bare_table_is_named_by_its_header():
    html = page("<tr><td>{}<td>{}", *PEOPLE, around="<table><tr><th>Name<th>Age{}</table>")

    assert read(html) == [{"Name": name, "Age": age} for name, age in PEOPLE]


def test_a_table_of_words_keeps_its_first_row():
    rows = [("Ann", "Oslo"), ("Bob", "Riga"), ("Carla", "Kiel")]

    records = read(page("<tr><td>{}<td>{}", *rows, around="<table>{}</table>"))

    assert [tuple(record.values()) for record in records] == rows


def test_a_missing_field_leaves_its_own_cell_empty():
    card = "<div class=card><span class=name>{}</span>{}</div>"
    ages = ["<span class=age>31</span>", "", "<span class=age>28</span>"]

    assert read(page(card, *zip(["Ann", "Bob", "Carla"], ages, strict=True))) == [
        {"name": "Ann", "age": "31"},
        {"name": "Bob", "age": ""},
        {"name": "Carla", "age": "28"},
    ]


def test_an_optional_field_with_no_class_shifts_nothing():
    item = "<li><a href=/{0}>{0}</a>{1}<span>{2}</span><span>{3}</span>"
    rows = [
        ("Steel coils", "", "$12.00", "2024-01-02"),
        ("Timber", "<span>Sale</span>", "$8.50", "2024-01-03"),
        ("Cement", "", "$3.10", "2024-01-04"),
        ("Wheat", "<span>New</span>", "$7.25", "2024-01-05"),
    ]

    records = read(page(item, *rows, around="<ul>{}</ul>"))

    assert [(r["price"], r["date"]) for r in records] == [row[2:] for row in rows]
    assert [r["category"] for r in records] == ["", "Sale", "", "New"]


def test_spanning_cells_fill_every_place_they_cover():
    records = read("<table><tr><th rowspan=2>G<td>a<td>b<tr><td colspan=2>c</table>")

    assert [list(record.values()) for record in records] == [["G", "a", "b"], ["G", "c", "c"]]


def test_headings_in_two_rows_are_joined():
    head = "<tr><th rowspan=2>City<th colspan=2>Price<tr><th>Low<th>High"
    rows = [("Oslo", 1, 5), ("Riga", 2, 7), ("Kiel", 4, 9)]

    records = read(page("<tr><td>{}<td>{}<td>{}", *rows, around=f"<table>{head}{{}}</table>"))

    assert records[0] == {"City": "Oslo", "Price Low": "1", "Price High": "5"}


def test_headed_columns_stay_even_if_constant_or_empty_on_this_page():
    around = "<table><tr><th>Name<th>Age<th>State<th>Note{}</table>"
    rule = extract(page("<tr><td>{}<td>{}<td>open<td>", *PEOPLE, around=around)).rule

    later = extract(around.format("<tr><td>Dag<td>50<td>shut<td>late"), rule=rule).records

    assert later == [{"Name": "Dag", "Age": "50", "State": "shut", "Note": "late"}]


def test_a_wide_table_is_read_cell_by_cell():
    table = [
        [f"H{at}" for at in range(60)],
        *([f"{row}.{at}" for at in range(60)] for row in range(4)),
    ]
    html = "".join(f"<tr><!-- row --><td>{'<td>'.join(row)}" for row in table)
    html = html.replace("<td>H", "<th>H")

    assert read(f"<table>{html}</table>") == [
        dict(zip(table[0], row, strict=True)) for row in table[1:]
    ]


def test_a_less_than_sign_is_text():
    rows = [("Ann", "width (<2cm), length 93cm"), ("Bob", "tall"), ("Carla", "wide")]
    html = page("<tr><td>{}</td><td>{}</td>", *rows, around="<table><tr><th>A<th>B{}</table>")

    assert column(html, "B")[0] == "width (<2cm), length 93cm"


def test_a_list_of_links_and_dates_is_named_by_its_values():
    rows = [(n, f"关于第{n}批设备采购的公告", f"2024-03-0{n}") for n in (1, 2, 3)]
    html = page("<li><a href=./P{}.html>{}</a><span>{}</span>", *rows, around="<ul>{}</ul>")

    assert read(html)[0] == {"title": rows[0][1], "link": f"{URL}P1.html", "date": "2024-03-01"}


def test_loose_text_belongs_to_the_link_before_it():
    rows = [(n, f"Notice of tender {n}", f"2024-03-0{n}") for n in (1, 2, 3, 4)]

    records = read(page("<a href=/{}>{}</a> - {}<br>", *rows))

    assert [(r["title"], r["date"]) for r in records] == [row[1:] for row in rows]


def test_a_row_that_opens_its_page_by_script_has_that_link():
    row = """<tr onclick="location.href='/p/{1}'"><td>{0}<td>{1}"""

    links = column(page(row, *PEOPLE, around="<table><tr><th>A<th>B{}</table>"), "link")

    assert links[0] == "https://example.org/p/31"


def test_a_word_before_every_date_is_no_part_of_it():
    card = "<div class=case><h3>{0}</h3><p>Filed May {1}, 2024</p></div>"

    assert column(page(card, ("Ann", 3), ("Bob", 4), ("Eve", 9)), "date")[0] == "May 3, 2024"


def test_values_between_bars_get_a_column_each():
    card = "<div class=load><h3>{0}</h3><p>{1}吨 | {1}0元 | {1}分钟前</p></div>"

    first = read(page(card, *PEOPLE))[0]

    assert first == {"title": "Ann", "weight": "31吨", "price": "310元", "date": "31分钟前"}


def test_cards_of_nothing_but_labelled_lines_are_a_list():
    rows = [("Ann", "<p>Age: 31</p>"), ("Bob", ""), ("Carla", "<p>Age: 28</p>")]

    records = read(page("<div class=card><p>Name: {}</p>{}</div>", *rows))

    assert records[:2] == [{"Name": "Ann", "Age": "31"}, {"Name": "Bob", "Age": ""}]


def test_a_labelled_value_and_the_word_that_stands_in_for_it_share_a_column():
    fees = ["Fee: <b>20</b>", "Free", "Fee: <b>35</b>", "Free"]

    html = page("<div class=card><h3>Hall {}</h3><p class=fee>{}</p></div>", *enumerate(fees))

    assert column(html, "fee") == ["Fee: 20", "Free", "Fee: 35", "Free"]


def test_a_lazy_image_gives_its_real_address():
    card = '<div class=card><img src="blank.gif" data-src="/{0}.jpg"><h3>{0}</h3>{1}</div>'

    assert column(page(card, *PEOPLE), "image")[0] == "https://example.org/Ann.jpg"


def test_a_title_cut_short_is_given_in_full():
    item = '<li><a href="/{0}" title="the full title of {0}">the full t…</a> <i>{1}</i>'

    assert column(page(item, *PEOPLE), "title")[1] == "the full title of Bob"


@pytest.mark.parametrize(
    "mark", ["<em>{}</em>", "<span class=hl>{}</span>", "<font color=red>{}</font>"]
)
def test_highlights_do_not_cut_a_title(mark):
    titles = ["{} coils", "Cold {} and more {}", "Stainless {}", "Iron"]
    rows = [(n, title.replace("{}", mark.format("steel"))) for n, title in enumerate(titles)]
    html = page("<div class=hit><h3><a href=/{0}>{1}</a></h3><p>Lot {0}</p></div>", *rows)

    assert column(html, "title") == [title.replace("{}", "steel") for title in titles]


@pytest.mark.parametrize(
    "price",
    [
        "${1}<sup>99</sup>",
        "<span class=sign>$</span><span class=whole>{1}</span><span class=fraction>99</span>",
        "<span>$</span><b>{1}</b><small>.99</small>",
    ],
)
def test_a_price_in_pieces_is_one_value(price):
    html = page(f"<div class=item><h3>{{0}}</h3><div class=price>{price}</div></div>", *PEOPLE)

    assert read(html)[0] == {"title": "Ann", "price": "$31.99"}


def test_hidden_text_and_scripts_are_left_out():
    card = (
        '<div class=card><h3>{0}<span style="display: none">{0}</span><script>x({1})</script></h3>'
        "<span class=sr-only>Age {1}</span><span class=age>{1}</span></div>"
    )

    assert read(page(card, *PEOPLE))[0] == {"title": "Ann", "age": "31"}


@pytest.mark.parametrize(
    "facts",
    [
        "<span>货物：{1}</span> <span>发布时间：{2}</span>",
        "<p>货物：{1} 发布时间：{2}</p>",
        "<p>货物：{1}<br>发布时间：{2}</p>",
        "<p><b>货物：</b>{1}<b>发布时间：</b>{2}</p>",
        "<p><b>货物：</b>{1}</p><p><b>发布时间：</b>{2}</p>",
        "<p><label>货物：</label><span class=a>{1}</span></p><p>发布时间：<i>{2}</i></p>",
        "<dl><dt>货物<dd>{1}<dt>发布时间<dd>{2}</dl>",
        "<table><tr><td>货物：<td>{1}<tr><td>发布时间：<td>{2}</table>",
    ],
)
def test_a_label_names_its_column_and_is_no_part_of_the_value(facts):
    rows = [
        ("北京到上海", "钢材", "2024-01-02"),
        ("成都到西安", "玉米", "2024-01-03"),
        ("大连到无锡", "水泥", "2024-02-11"),
    ]

    records = read(page(f"<div class=load><h3>{{0}}</h3>{facts}</div>", *rows))

    assert records == [dict(zip(["title", "货物", "发布时间"], row, strict=True)) for row in rows]


@pytest.mark.parametrize("pair", ["<p><label>{}：</label><span>{}</span></p>", "<b>{}：</b>{} "])
def test_labels_keep_optional_values_apart_even_if_one_ends_another(pair):
    loads = [
        {"title": "钢材", "装货日期": "6月26日", "日期": "6月23日"},
        {"title": "玉米", "装货日期": "", "日期": "6月22日"},
        {"title": "水泥", "装货日期": "6月28日", "日期": ""},
        {"title": "木材", "装货日期": "6月29日", "日期": "6月20日"},
    ]
    rows = [
        (x["title"], "".join(pair.format(k, v) for k, v in x.items() if v and k != "title"))
        for x in loads
    ]

    assert read(page("<div class=load><h3>{}</h3><div>{}</div></div>", *rows)) == loads


def test_microdata_and_classes_name_columns():
    card = (
        "<div itemscope><b itemprop=brand>{0}</b><span class='col-md-4 product-stock'>{1}</span>"
        "<meta itemprop=sku content=S{1}><span class=to>{0}ville</span></div>"
    )

    assert read(page(card, *PEOPLE))[0] == {
        "brand": "Ann",
        "stock": "31",
        "sku": "S31",
        "to": "Annville",
    }


def test_decoration_is_dropped_but_a_value_that_happens_to_repeat_is_kept():
    card = (
        "<div class=load><span class=origin>北京</span><i>→</i><span class=driver>{0}</span>"
        "<span>2024-01-02</span><a href=/d/{1}>查看详情</a><button>Call</button></div>"
    )

    assert read(page(card, *PEOPLE))[0] == {
        "origin": "北京",
        "driver": "Ann",
        "date": "2024-01-02",
        "link": "https://example.org/d/31",
    }


def test_any_number_of_tags_share_a_cell():
    tags = [["a1", "b2", "c3"], ["d4"], ["e5", "f6"]]
    rows = [
        (name, "".join(f"<span class=tag>{t}</span>" for t in some))
        for (name, _), some in zip(PEOPLE, tags, strict=True)
    ]

    assert column(page("<div class=card><h3>{}</h3>{}</div>", *rows), "tag") == [
        "a1, b2, c3",
        "d4",
        "e5, f6",
    ]


def test_a_field_that_only_a_late_record_has_gets_a_column():
    rows = [(n, "<em class=warning>Fragile</em>" * (n == 400)) for n in range(500)]

    assert (
        column(page("<div class=load><a href=/{0}>Load {0}</a>{1}</div>", *rows), "warning")[400]
        == "Fragile"
    )


def test_links_stay_as_written_when_the_page_has_no_address():
    html = page("<li><a href=/p/{1}>{0}</a> <i>{1}</i>", *PEOPLE, around="<ul>{}</ul>")

    assert extract(html).records[0]["link"] == "/p/31"
    assert (
        extract(f'<base href="https://a.org/x/">{html}').records[0]["link"] == "https://a.org/p/31"
    )


SENTENCES = {
    "gbk": "北京到上海的货物今天发车，请司机按时到达仓库装货。成都的冷藏车需要雨布，价格可以商量。",
    "big5": "台北到高雄的貨物今天發車，請司機準時到達倉庫裝貨。這批貨需要冷藏，價格可以再商量。",
    "shift_jis": "東京から大阪への荷物は今日出発します。運転手は時間通りに倉庫へ来てください。",
}


def cities(first):
    return page(
        "<tr><td>{}<td>{}", (first, 1), ("b", 2), ("c", 3), around="<table><tr><th>A<th>B{}</table>"
    )


@pytest.mark.parametrize("encoding", SENTENCES)
def test_text_is_read_in_an_encoding_that_is_declared_nowhere(encoding):
    assert column(cities(SENTENCES[encoding]).encode(encoding), "A")[0] == SENTENCES[encoding]


@pytest.mark.parametrize(
    ("declared", "actual", "text"),
    [("gbk", "gbk", "北京"), ("gb2312", "gbk", "镕"), ("gbk", "utf-8", "北京到上海")],
)
def test_text_is_read_whatever_the_page_declares(declared, actual, text):
    assert column(f"<meta charset={declared}>{cities(text)}".encode(actual), "A")[0] == text


FRUITS = [("Apples", 4, 1764), ("Pears", 12, 2389), ("Plums", 7, 310), ("Quinces", 3, 95)]


def test_a_labelled_value_of_one_digit_is_read_like_any_other():
    card = "<div class=card><h3>{}</h3><ul><li>Replies: {}</li><li>Views: {}</li></ul></div>"

    assert read(page(card, *FRUITS)) == [
        {"title": name, "Replies": str(replies), "Views": str(views)}
        for name, replies, views in FRUITS
    ]


def test_words_that_open_the_facts_of_every_record_are_labels_even_with_no_colon():
    fact = "<li><span class=criterion>{}</span> <span class=mark>{}</span></li>"
    marks = [{"Food": 6, "Rooms": 8, "Pool": 7}, {"Rooms": 9, "Pool": 5}]
    marks += [{"Food": 4, "Rooms": 7, "Pool": 9}, {"Food": 10, "Pool": 3}]
    rows = [
        (fruit[0], "".join(fact.format(*pair) for pair in some.items()))
        for fruit, some in zip(FRUITS, marks, strict=True)
    ]
    html = page("<div class=review><h3><a href=/{0}>Hotel {0}</a></h3><ul>{1}</ul></div>", *rows)

    assert column(html, "Food") == ["6", "", "4", "10"]
    assert column(html, "Rooms") == ["8", "9", "7", ""]


def test_a_heading_that_each_cell_repeats_is_no_column():
    row = "<tr><td><span>Fruit</span><p>{}</p><td><span>Crates</span><p>{}</p>"
    html = page(row, *FRUITS, around="<table><tr><th>Fruit<th>Crates{}</table>")

    assert read(html) == [{"Fruit": name, "Crates": str(crates)} for name, crates, _ in FRUITS]


def test_the_pager_of_a_thread_gives_only_its_length():
    links = "".join(f"<a href=/{{0}}/{n}>{n}</a> " for n in (1, 2, 3))
    pager = f"<span>{links}<a href=/{{0}}/last>{{2}}</a></span>"
    row = f"<li><a href=/{{0}}>How to grow, pick and store {{0}}</a> {pager}"

    first = read(page(row, *FRUITS, around="<ul>{}</ul>"))[0]

    assert list(first.values()) == [
        "How to grow, pick and store Apples",
        "https://example.org/Apples",
        "1764",
    ]


def test_the_word_that_leads_on_to_the_next_field_is_not_part_of_a_value():
    card = "<div class=post><h3>{0}</h3><p class=author>{0} Grower on</p><time>May {1}</time></div>"

    assert column(page(card, *FRUITS), "author") == [f"{fruit[0]} Grower" for fruit in FRUITS]


def test_a_cell_of_a_nested_table_does_not_take_in_the_cell_around_it():
    row = "<tr><td><table><tr><td>Shelf {1}<td><a href=/{0}>Crate of {0}</a></table>"
    nested = "<table><tr><td><table><tr><td><table>{}</table></table></table>"

    first = read(page(row, *FRUITS, around=nested))[0]

    assert list(first.values()) == ["Crate of Apples", "https://example.org/Apples", "Shelf 4"]


def test_items_that_each_have_their_own_place_in_a_row_are_its_fields():
    row = (
        "<ul class=topic><li class=subject><a class=name href=/{0}>Growing {0} in pots</a>"
        "<p><a class=user href=/u/{1}>grower{1}</a></p></li><li class=count>{2}</li>"
        "<li class=latest><a href=/{0}/last>{1} days and {2} minutes ago</a>"
        "<p><a class=user href=/u/{2}>reader{2}</a></p></li></ul>"
    )

    assert column(page(row, *FRUITS), "count") == [str(fruit[2]) for fruit in FRUITS]


def test_records_are_not_lost_under_headings_that_mostly_have_one():
    event = "<div class=event><a href=/{0}>Concert number {0}</a><p class=hall>Hall {0}</p></div>"
    days = [(day, event.format(day) + event.format(9) * (day == 3)) for day in range(1, 9)]

    html = page("<div class=day><h3>May {}</h3>{}</div>", *days)

    assert len(column(html, "hall")) == 9


def test_the_blanks_of_a_template_are_no_list():
    assert read("<div class=list>" + "<div class=item>{{ name }}</div>" * 4 + "</div>") == []
