import pytest

from gleanery.pages.page import Page
from gleanery.rules import toml
from gleanery.rules.details.learn import learn_detail
from gleanery.rules.details.read import apply_detail
from gleanery.rules.rule import Column, Rule

LOADS = [
    ("成都", "12吨", "需要冷藏车，明早八点装货，货到付款，不压车。"),
    ("西安", "30吨", "整车钢卷，需要带草垫和钢丝绳，装卸都很快。"),
    ("武汉", "8吨", "纸箱包装的日用百货，要求厢式货车，不能淋雨。"),
    ("长沙", "5吨", "精密设备两台，需要气垫车，有人随车押运。"),
]
LAYOUTS = [
    "<dl><dt>出发地</dt><dd>{}</dd><dt>重量</dt><dd>{}</dd></dl>",
    "<table><tr><th>出发地</th><td>{}</td></tr><tr><th>重量</th><td>{}</td></tr></table>",
    "<table><tr><td>出发地</td><td>{}</td><td>重　量</td><td>{}</td></tr></table>",
    "<table><tr><th>出发地</th><th>重量</th></tr><tr><td>{}</td><td>{}</td></tr></table>",
    "<ul><li><b>出发地：</b>{}</li><li><b>重量</b>：<i>{}</i></li></ul>",
    "<p>出发地：{}　重量：{}</p>",
    "<p><span>出发地：<a href=/c>{}</a></span><span>重量：{}</span></p>",
    "<div>出发地：{}<br>重量：{}</div>",
]
UNMARKED = (
    "<div><span>出发地</span><span>{}</span></div><div><span>重量</span><span>{}</span></div>"
)


def detail(layout, origin, weight, text):
    return Page(f"""<title>{origin}货源 - 货运网</title><nav><a href=/>首页</a></nav>
      <div class=wrap><h1>{origin}货源</h1>{layout.format(origin, weight)}
      <div class=body><p>{text}</p><p>请联系{origin}办事处。</p></div></div>
      <footer>客服电话：400-000-0000</footer>""")


def expected(origin, weight, text):
    text = f"{text}\n请联系{origin}办事处。"
    return {"title": f"{origin}货源", "出发地": origin, "重量": weight, "text": text}


@pytest.mark.parametrize("layout", [*LAYOUTS, UNMARKED])
def test_a_template_learned_from_three_pages_reads_a_fourth(layout):
    rule = learn_detail([detail(layout, *load) for load in LOADS[:3]])
    (rule,) = toml.loads(toml.dumps(Rule("li", (Column("a", "a"),), details=(rule,)))).details
    assert apply_detail(rule, detail(layout, *LOADS[3])) == expected(*LOADS[3])


@pytest.mark.parametrize("layout", LAYOUTS)
def test_one_page_is_enough_for_labels_that_are_marked(layout):
    page = detail(layout, *LOADS[0])
    assert apply_detail(learn_detail([page]), page) == expected(*LOADS[0])


def test_values_follow_their_labels_when_a_row_is_missing_or_empty():
    rule = learn_detail([detail(LAYOUTS[0], *load) for load in LOADS[:3]])
    for layout in ("<dl><dt>重量<dd>{1}</dl>", "<dl><dt>出发地<dd><dt>重量<dd>{1}</dl>"):
        values = apply_detail(rule, detail(layout, *LOADS[3]))
        assert (values["出发地"], values["重量"]) == ("", "5吨")


def test_english_labels_and_named_values_are_read():
    def tender(n):
        return Page(
            f"<h1>Tender {n}</h1><span class=price>${n}00</span><p>Closing date: 2026-05-0{n} 10:30"
            f"</p><p><strong>Buyer:</strong> City {n}</p><p>See https://example.org/{n}</p>"
        )

    values = apply_detail(learn_detail([tender(1), tender(2)]), tender(3))
    assert values.items() >= {"price": "$300", "Closing date": "2026-05-03 10:30"}.items()
    assert values["Buyer"] == "City 3"
    assert "See https" not in values


def test_no_pages_give_an_empty_rule():
    assert learn_detail([]).names == learn_detail([Page("")]).names == []


@pytest.mark.parametrize("layout", [*LAYOUTS, UNMARKED])
def test_a_label_that_the_first_pages_lacked_is_read(layout):
    rule = learn_detail([detail(layout, *load) for load in LOADS[:3]])
    more = layout.replace("出发地", "车型").replace("重", "体").replace("量", "积")
    page = detail(layout + more.format("冷藏车", "20方"), *LOADS[3])
    assert apply_detail(rule, page) == expected(*LOADS[3]) | {"车型": "冷藏车", "体积": "20方"}


def test_a_quotation_or_a_footer_on_a_later_page_makes_no_label():
    rule = learn_detail([detail(LAYOUTS[5], *load) for load in LOADS[:3]])
    page = detail(LAYOUTS[5], "长沙", "5吨", "货主说：随时可装")
    page = Page(page.text.replace("客服电话", "投诉电话"))
    assert list(apply_detail(rule, page)) == rule.names
