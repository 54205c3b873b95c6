"""Finding the list, whatever its layout, and finding none where there is none."""

import json
from collections import defaultdict

import lxml.html
import pytest

from gleanery.errors import NotFoundError, UsageError
from gleanery.pages.page import Page
from gleanery.rules.extract import extract
from gleanery.rules.learning.ranking import has_list

URL = "https://example.org/loads/"
GOODS = ["Steel coils", "Timber", "Frozen fish", "Cement", "Paper rolls", "Wheat", "Glass", "Tyres"]
CITIES = ["Oslo", "Bergen", "Malmö", "Turku", "Riga", "Tartu", "Gdansk", "Kiel"]
LOADS = [
    {"n": n, "title": title, "city": city, "date": f"2024-05-{n + 10}"}
    for n, (title, city) in enumerate(zip(GOODS, CITIES, strict=True), 1)
]
CARD = (
    '<div class="load"><h3><a href="/l/{n}">{title}</a></h3>'
    '<span class="city">{city}</span> <span class="date">{date}</span></div>'
)
ROW = '<tr><td><a href="/l/{n}">{title}</a></td><td>{city}</td><td>{date}</td></tr>'
HEAD = "<tr><th>title</th><th>city</th><th>date</th></tr>"
MENU = "".join(f'<li><a href="/c/{n}">{CITIES[n % 8]} freight {n}</a></li>' for n in range(90))
PROSE = "".join(
    f"<p>{goods} left {city} on Monday, and the harbour master said that more would follow "
    f"{'once the ice had cleared, ' * (len(city) % 4)}before the end of the month.</p>"
    for goods, city in zip(GOODS, CITIES, strict=True)
)


def each(template, loads=LOADS):
    return "".join(template.format(**load) for load in loads)


def expected(loads=LOADS):
    link = "https://example.org/l/{n}"
    return [
        {"title": x["title"], "link": link.format(**x), "city": x["city"], "date": x["date"]}
        for x in loads
    ]


def values(records):
    return [sorted(record.values()) for record in records]


def thirds(wrapper, template):
    return "".join(wrapper.format(each(template, LOADS[at : at + 3])) for at in (0, 3, 6))


def interrupted(template, stray):
    return each(template, LOADS[:3]) + stray + each(template, LOADS[3:])


ITEM = CARD.replace("div", "li")
RANKING = "".join(
    f'<tr><td>{n}<td><a href="/u/{n}">Carrier {n}</a><td>{900 - n}' for n in range(40)
)
PAGER = '<a href="?p=1">1</a> <a href="?p=2">2</a> <a href="?p=3">3</a> <a href="?p=2">Next</a>'
LAYOUTS = {
    "bare cards": each(CARD),
    "long menu and footer": f"<nav><ul>{MENU}</nav>{each(CARD)}<footer><ul>{MENU}</footer>",
    "menu with no name": f"<div><ul>{MENU}</ul></div><div>{each(CARD)}</div>",
    "ranking table": f'<div class="sidebar"><table>{RANKING}</table></div><div>{each(CARD)}</div>',
    "grid rows": thirds('<div class="row">{}</div>', CARD),
    "blocks of items": thirds("<ul>{}</ul>", ITEM),
    "groups under dates": thirds("<section><h2>May 2024</h2><ul>{}</ul></section>", ITEM),
    "advert": interrupted(CARD, '<div class="ad"><a href="/go">Cheap tyres, buy now</a></div>'),
    "advert dressed as a record": interrupted(
        CARD, CARD.replace('"load"', '"load sponsored"').format(**{**LOADS[0], "title": "Buy"})
    ),
    "heading among items": f"<ul>{interrupted(ITEM, '<li>June 2024</li>')}</ul>",
    "month row": f"<table>{HEAD}{interrupted(ROW, '<tr><td colspan=3>June 2024')}</table>",
    "repeated header": f"<table>{HEAD}{interrupted(ROW, HEAD)}</table>",
    "header of plain cells": "<table>{}{}</table>".format(
        HEAD.replace("th", "td"), interrupted(ROW, HEAD.replace("th", "td"))
    ),
    "pager row": f"<table>{HEAD}{each(ROW)}<tr><td colspan=3>{PAGER}</table>",
    "header in its own table": f"<table>{HEAD}</table><div><table>{each(ROW)}</table></div>",
    "rows that alternate": "<table>{}{}</table>".format(
        HEAD,
        "".join(
            ROW.replace("<tr>", f"<tr class={'odd' if x['n'] % 2 else 'even'}>").format(**x)
            for x in LOADS
        ),
    ),
    "numbered classes": each(CARD.replace('"load"', '"post-10{n} row{n}"')),
    "pinned record": CARD.replace('"load"', '"load pinned"').format(**LOADS[0])
    + each(CARD, LOADS[1:]),
    "layout tables": "<table><tr><td><table>{}</table><td><table>{}</table></table>".format(
        "".join(f'<tr><td><a href="/{city}">{city}</a>' for city in CITIES), HEAD + each(ROW)
    ),
    "dt and dd": "<dl>{}</dl>".format(
        each('<dt><a href="/l/{n}">{title}</a><dd><i class=city>{city}</i> <time>{date}</time>')
    ),
    "heading, paragraph and list": each(
        '<h2><a href="/l/{n}">{title}</a></h2><p class=city>{city}</p><ul><li>{date}</ul>'
    ),
    "two rows to a record": "<table>{}</table>".format(
        each('<tr><td colspan=2><a href="/l/{n}">{title}</a><tr><td class=city>{city}<td>{date}')
    ),
    "hidden copy": f'<div>{each(CARD)}</div><div style="display:none">{each(CARD)}</div>',
    "table of divs": "<div class='row head'><div>title</div><div>city</div><div>date</div></div>"
    + each(
        '<div class=row><div><a href="/l/{n}">{title}</a></div>'
        "<div>{city}</div><div>{date}</div></div>"
    ),
}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_the_same_records_come_out_of_every_layout(layout):
    records = extract(LAYOUTS[layout], URL).records

    assert values(records) == values(expected())
    assert {"title", "city", "date"} < set(records[0])


@pytest.mark.parametrize("layout", LAYOUTS)
def test_selectors_mean_the_same_in_another_css_engine(layout):
    rule = extract(LAYOUTS[layout], URL).rule
    tree = Page(LAYOUTS[layout]).tree
    other = lxml.html.document_fromstring(tree.html)
    for selector in [rule.records, *(column.selector for column in rule.columns)]:
        assert len(other.cssselect(selector)) == len({n.mem_id for n in tree.css(selector)}) > 0


@pytest.mark.parametrize("count", [2, 3, 5])
@pytest.mark.parametrize("page", [f"<table>{HEAD}%s</table>", "<h1>Loads</h1>%s", "<ul>%s</ul>"])
def test_short_lists_are_found(page, count):
    template = ROW if "table" in page else ITEM if "ul" in page else CARD

    records = extract(page % each(template, LOADS[:count]), URL).records

    assert values(records) == values(expected(LOADS[:count]))


@pytest.mark.parametrize(
    "template",
    [CARD, "<dt><a href=/{n}>{title}</a><dd>{city} {n}", "<li>{n}: {title} <i>{city}</i>"],
)
def test_a_very_long_bare_list_is_found(template):
    loads = [{**LOADS[n % 8], "n": n} for n in range(2000)]

    assert len(extract(each(template, loads)).records) == 2000


def test_a_pager_is_never_the_list():
    pager = "".join(f"<a href='?page={n}'>{n}</a> " for n in (1, 2, 3))

    records = extract(f"<table><tr><th>Name<tr><td>A<tr><td>B</table>{pager}", URL).records

    assert records == [{"Name": "A"}, {"Name": "B"}]


def test_two_bare_links_are_a_list_when_the_page_has_nothing_else():
    html = f"<h1>Files</h1><ul><li><a href=./P02.xlsx>A</a><li><a href=/b>B</a></ul>{PAGER}"

    assert extract(html, URL).records[0] == {"title": "A", "link": f"{URL}P02.xlsx"}


def test_one_row_under_headings_is_a_list():
    records = extract("<table><tr><th>City<th>Tonnes<tr><td>Oslo<td>12</table>").records

    assert records == [{"City": "Oslo", "Tonnes": "12"}]


def test_results_of_several_shapes_are_one_list():
    video = (
        '<div class="video"><h3><a href="/l/9">A film of cranes</a></h3><p><b>4:05</b></p></div>'
    )

    records = extract(interrupted(CARD, video), URL).records

    assert [record["title"] for record in records] == [*GOODS[:3], "A film of cranes", *GOODS[3:]]


def test_hashed_classes_stay_out_of_selectors():
    card = CARD.replace("load", "css-1x9f2ab").replace('"city"', '"sc-bdVaJa"')
    card = card.replace('"date"', '"Load_date__a8Bc3"')
    rule = extract(f"<main>{each(card)}</main>", URL).rule
    rebuilt = (
        card.replace("1x9f2ab", "77kq0zp").replace("bdVaJa", "gzVnrw").replace("a8Bc3", "Zq91x")
    )

    records = extract(f"<main>{each(rebuilt)}</main>", URL, rule=rule).records

    assert values(records) == values(expected())


NO_LIST = {
    "empty": "",
    "plain text": "Nothing here.",
    "menus only": f"<nav><ul>{MENU}</ul></nav><p>No results.</p><footer><ul>{MENU}</ul></footer>",
    "article": f"<h1>Ice clears</h1><article>{PROSE}</article>",
    "article with related items": f"<nav><ul>{MENU}</ul></nav><article><h1>Ice clears</h1>{PROSE}"
    f'</article><div class="related"><h3>Related</h3>{each(CARD, LOADS[:4])}</div>',
    "product": "<h1>Steel coil</h1><p>Cold rolled, and ready to ship from our yard in Oslo.</p>"
    "<table><tr><th>Weight<td>12 t<tr><th>Width<td>1.2 m<tr><th>Grade<td>DC01</table>",
    "detail page": "<h1>钢材</h1><dl><dt>出发地<dd>北京<dt>目的地<dd>上海<dt>重量<dd>5吨</dl>",
    "login form": "<form><div><label>User</label><input></div><div><label>Password</label>"
    "<input type=password></div><div><button>Log in</button></div></form>",
    "product with others": "<h1>Kettle</h1><p>It boils water quickly, and looks good too.</p>"
    f"<h3>Customers also bought</h3><div>{each(CARD, LOADS[:4])}</div>",
    "pager only": f"<div>{PAGER}</div>",
    "cities in a script": f"<nav><ul>{MENU}</ul></nav><script>var CITIES="
    + json.dumps([{"code": n, "name": city} for n, city in enumerate(CITIES)])
    + "</script>",
    "login table": "<table><tr><td>用户名<td><input><tr><td>密码<td><input type=password></table>",
    "headings only": f"<table>{HEAD}</table>",
    "two paragraphs": "<h1>About us</h1><p>We move freight.</p><p>Call us any time.</p>",
}


@pytest.mark.parametrize("page", NO_LIST)
def test_a_page_with_no_main_list_gives_no_records(page):
    listing = extract(NO_LIST[page], URL)

    assert (listing.records, listing.rule) == ([], None)


def test_the_next_page_is_found_without_a_list():
    html = f'<article>{PROSE}</article><a rel="next" href="?page=2">Next page</a>'

    assert extract(html, URL).next_url == f"{URL}?page=2"


def test_runners_up_can_be_chosen():
    listing = extract(LAYOUTS["ranking table"], URL)
    second = extract(LAYOUTS["ranking table"], URL, choice=2)

    assert second.rule == listing.runners_up[0]
    assert len(second.records) == 40
    assert 0 <= second.rule.confidence < 0.5 < listing.rule.confidence <= 1


def test_a_list_that_is_not_the_main_one_can_still_be_chosen():
    assert len(extract(NO_LIST["menus only"], URL, choice=2).records) == 90


def test_choosing_a_list_that_is_not_there_says_so():
    with pytest.raises(NotFoundError, match="no list 4"):
        extract(each(CARD), URL, choice=4)
    with pytest.raises(UsageError, match="counted from 1"):
        extract(each(CARD), URL, choice=0)


@pytest.mark.parametrize("layout", ["long menu and footer", "month row", "dt and dd", "grid rows"])
def test_a_rule_reads_a_last_page_of_one_record(layout):
    rule = extract(LAYOUTS[layout], URL).rule
    last = {
        "long menu and footer": f"<nav><ul>{MENU}</ul></nav>{each(CARD, LOADS[:1])}",
        "month row": f"<table>{HEAD}<tr><td colspan=3>July{each(ROW, LOADS[:1])}</table>",
        "dt and dd": LAYOUTS["dt and dd"].partition('<dt><a href="/l/2"')[0],
        "grid rows": f'<div class="row">{each(CARD, LOADS[:1])}</div>',
    }[layout]

    assert values(extract(last, URL, rule=rule).records) == values(expected(LOADS[:1]))


def test_the_small_chances_of_a_portals_lists_do_not_add_up_to_a_main_list():
    none_then_lists, features = [0.4, 0.3, 0.2, 0.1], [defaultdict(float)] * 4

    assert not has_list(none_then_lists, [(0, 10), (10, 20), (20, 30)], features)
    assert has_list(none_then_lists, [(0, 10), (2, 8), (20, 30)], features)
