"""The parts of a detail page: sections, tables, declared data and form fields."""

import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from gleanery.pages.page import Page
from gleanery.rules.details.learn import learn_detail
from gleanery.rules.details.read import DetailPage, apply_detail, read_detail
from gleanery.rules.details.record_pages import obstacle_on


def read(template):
    """Learn from three pages, and read a fourth. `@` stands for the page's number."""
    *samples, last = (Page(template.replace("@", str(n)), "http://a.test/") for n in range(1, 5))
    return read_detail(learn_detail(samples), DetailPage(last))


def cells(template):
    return {name: text for name, text in read(template).fields.items() if name != "text"}


@pytest.mark.parametrize(
    "layout",
    [
        "<p>1.{}</p><p>名 称：{}</p><p>地址：{}</p>",
        "<p><b>{}</b></p><p><span>名</span><span>称：</span>{}　地址：{}</p>",
        "<h3>{}</h3><table><tr><td>名称<td>：<td>{}<tr><td>地址<td>：<td>{}</table>",
        "<h3>{}</h3><dl><dt>名称<dd>{}<dt>地址<dd>{}</dl>",
        "<table><tr><td colspan=2>{}<tr><td>名称<td>{}<tr><td>地址<td>{}</table>",
        "<table><tr><td rowspan=2>{}<td>名称<td>{}<tr><td>地址<td>{}</table>",
    ],
)
def test_a_label_under_two_headings_gives_two_columns(layout):
    html = layout.format("采购人信息", "甲@校", "东路@号") + layout.format(
        "代理机构", "乙@所", "西路@号"
    )

    assert cells(html) == {
        "采购人信息 / 名称": "甲4校",
        "采购人信息 / 地址": "东路4号",
        "代理机构 / 名称": "乙4所",
        "代理机构 / 地址": "西路4号",
    }


@pytest.mark.parametrize(
    "html",
    [
        "<p>招标人：甲@校<p>地址：东路@号<p>代理机构：乙@所<p>地址：西路@号",
        "<table><tr><td>招标人：甲@校<td>代理机构：乙@所<tr><td>地址：东路@号<td>地址：西路@号</table>",
    ],
)
def test_without_headings_an_address_is_named_after_its_party(html):
    assert cells(html).items() >= {"招标人 / 地址": "东路4号", "代理机构 / 地址": "西路4号"}.items()


LOTS = [{"供应商": "华兴4建设公司", "金额": "14"}, {"供应商": "大同4科技公司", "金额": "24"}]


@pytest.mark.parametrize(
    "html",
    [
        "<table><tr><th>供应商<th>金额<tr><td>华兴@建设公司<td>1@<tr><td>大同@科技公司<td>2@</table>",
        "<table><tr><td>供应商<td>金额<tr><td><p>华兴@建设公司<td>1@<tr><td>大同@科技公司<td>2@</table>",
        "<table><tr><td>供应商<td>华兴@建设公司<td>大同@科技公司<tr><td>金额<td>1@<td>2@</table>",
        "<p>供应商：华兴@建设公司<p>金额：1@<p>供应商：大同@科技公司<p>金额：2@",
    ],
)
def test_lots_are_child_rows_and_no_supplier_is_a_heading(html):
    reading = read(f"<h2>三、中标信息</h2>{html}")

    assert reading.tables == {"中标信息": LOTS}
    assert not [name for name in (*reading.fields, *reading.plain) if "公司" in name]


def test_spanning_cells_are_given_to_each_row_and_heading_that_they_cover():
    reading = read(
        "<table><caption>Lots</caption><tr><th rowspan=2>Lot<th colspan=2>Price<tr><th>Net<th>Gross"
        "<tr><td rowspan=2>A<td>1<td>2<tr><td>3<td>4</table>"
    )

    assert reading.tables == {
        "Lots": [
            {"Lot": "A", "Price Net": "1", "Price Gross": "2"},
            {"Lot": "A", "Price Net": "3", "Price Gross": "4"},
        ]
    }


def test_a_table_below_labels_in_one_grid_is_told_from_them():
    reading = read(
        "<table><tr><td>项目编号<td colspan=2>A-@<tr><td>包号<td>供应商<td>金额"
        "<tr><td>1<td>华兴@建设公司<td>1@<tr><td>2<td>大同@科技公司<td>2@</table>"
    )

    assert reading.fields["项目编号"] == "A-4"
    assert [row["供应商"] for row in reading.tables["table"]] == ["华兴4建设公司", "大同4科技公司"]


PRODUCT = {"@type": "Product", "sku": "S#", "offers": {"price": "#.5"}, "review": {"name": "Bad #"}}


@pytest.mark.parametrize(
    "head",
    [
        '<script type="application/ld+json">{}</script>'.format(
            json.dumps({"@graph": [{"@type": "WebSite", "name": "Shop"}, PRODUCT]})
            .replace("@", "\\u0040")
            .replace("#", "@")
        ),
        "<div itemscope><meta itemprop=sku content=S@><p itemprop=offers itemscope>"
        "<meta itemprop=price content=@.50></p><p itemprop=review itemscope>"
        "<meta itemprop=name content='Bad @'></div>",
        "<meta property=product:sku content=S@><meta property=product:price:amount content=@.50>"
        "<script type='application/ld+json'>{broken</script>",
    ],
)
def test_declared_data_is_read(head):
    assert cells(f"{head}<h1>Kettle @</h1>") == {"title": "Kettle 4", "sku": "S4", "price": "4.50"}


def test_the_values_of_form_fields_are_read():
    assert cells(
        "<input name=keyword value=搜索@><input type=hidden value=秘密@><table>"
        "<tr><td>货物<td><input value=钢材@ readonly><tr><td>备注<td><textarea>防雨@</textarea>"
        "<tr><td>车型<td><select><option>平板<option selected>高栏@</select></table>"
    ) == {"货物": "钢材4", "备注": "防雨4", "车型": "高栏4"}


def test_a_value_with_no_label_is_found_by_what_changes():
    found = cells("<h1>Kettle @</h1><div class=x9><i>$1@.99</i> with VAT</div>")

    assert found == {"title": "Kettle 4", "price": "$14.99"}


def test_a_long_data_sheet_is_kept_whole_and_only_what_varies_gets_a_column():
    labels = [f"Size {chr(65 + n // 26)}{chr(97 + n % 26)}" for n in range(40)]
    reading = read("<dl><dt>Model<dd>M@" + "".join(f"<dt>{label}<dd>same" for label in labels))

    assert [name for name in reading.fields if name != "text"] == ["Model"]
    assert [row["label"] for row in reading.tables["specifications"]] == ["Model", *labels]


PIECES = ["<table>", "</table>", "<tr>", "<td>", "<th>", "<td rowspan=2>", "<td colspan=3>", "<p>"]
PIECES += ["<dt>", "<dd>", "<b>", "<br>", "<h1>", "<h3>", "<a href=a.pdf>", "<input value=v>"]
PIECES += [
    "名称",
    "：",
    "1.",
    "甲公司",
    " ",
    "Price",
    ":",
    "12",
    "<div class=nav>",
    "<!---->",
    "</div>",
]


@given(st.lists(st.lists(st.sampled_from(PIECES), max_size=40).map("".join), max_size=3))
def test_any_markup_is_read_and_every_value_is_on_its_page(bodies):
    pages = [Page(body, "http://a.test/") for body in bodies]
    rule = learn_detail(pages)

    assert len({name.casefold() for name in rule.names}) == len(rule.names)
    for page in pages:
        for value in apply_detail(rule, page).values():
            assert set(value) <= {*page.text, *" \t\n,;"}


def test_a_title_is_the_heading_that_differs_without_its_badge():
    found = cells(
        "<title>Kettle @, steel (Boxed) - Shop</title><h2>Designer notes</h2>"
        "<h1><div><span>Kettle @, steel<small> (Boxed)</small></span></div></h1>"
    )

    assert found["title"] == "Kettle 4, steel"


def test_the_items_under_a_heading_that_every_page_has_are_named_after_it():
    filler = "".join(f"<div class=note>Note {letter}</div>" for letter in "abcdefghijklmnopqrst")
    items = "<li>1.@L petrol<li>@ gears<li>Steel<li>Iron<li>Tin"
    found = cells(f"<h1>Car @</h1>{filler}<h3>Engine</h3><ul>{items}</ul>")

    assert found == {"title": "Car 4", "Engine": "1.4L petrol", "Engine_2": "4 gears"}


def test_a_phone_number_is_found_on_whichever_line_of_an_address_it_is():
    lines = ["Box 1", "Box 2<br>Mill Road", "Box 3", "Box 4<br>Mill Road<br>Second floor"]
    *samples, last = (
        Page(f"<h1>School {n}</h1><div class=where>{line}<br>(325) 674-200{n}<br>Texas</div>")
        for n, line in enumerate(lines)
    )

    assert apply_detail(learn_detail(samples), last)["phone"] == "(325) 674-2003"


def test_a_price_is_taken_out_of_the_words_that_follow_it():
    found = cells("<table><tr><th>Now:<td><b>$1@.00</b> and it ships for free today</table>")

    assert found == {"Now": "$14.00 and it ships for free today", "price": "$14.00"}


def test_a_value_is_not_given_again_with_the_words_before_it():
    found = cells("<h1>Book @</h1><div class=author>by <a href=/a>Ann @</a></div>")

    assert found == {"title": "Book 4", "author": "Ann 4"}


def test_a_name_that_only_a_style_parts_from_a_label_is_no_heading():
    found = cells("<div><span>Oak table</span><span>Article no.:</span><span>A@</span></div>")

    assert found == {"Article no": "A4"}


def test_a_legend_and_an_empty_form_give_no_columns():
    legend = "".join(f"<tr><td>G{letter}<td>Goals {letter}" for letter in "ABCDEFGH")
    form = "<div><label>Your email</label><input name=email></div><div>I agree @</div>"

    assert {"GA", "Your email"}.isdisjoint(cells(f"<h1>Ann @</h1><table>{legend}</table>{form}"))


def test_firms_with_their_scores_are_no_headings():
    scores = "<p>天擎科技有限公司：9@.5分<p>张记建材门市：8@分<p>老王五金：7@.25分"

    assert cells(f"<div><p>项目编号：A-@{scores}<p>评审专家：王@</div>") == {
        "项目编号": "A-4",
        "评审专家": "王4",
    }


RECORD = "<div><h1>公告@</h1><p>第@批货物需要篷布，明早八点装车，不压车。</div>"


def test_a_footer_with_no_name_gives_no_column_until_a_page_differs():
    template = RECORD + "<div class=b><p>联系人：张三</div>"
    pages = [Page(template.replace("@", str(n))) for n in range(5)]
    rule = learn_detail(pages[:4])
    other = Page(pages[4].text.replace("张三", "李四"))

    assert "联系人" not in apply_detail(rule, pages[4])
    assert apply_detail(rule, other)["联系人"] == "李四"


@pytest.mark.parametrize(
    "box",
    [
        "<div class=b><p>附件：<a href=/f/@.pdf>点击下载</a></div>",
        "<aside><h3>Documents</h3><ul><li><a href=/f/@.pdf>Download</a></ul></aside>",
    ],
)
def test_a_records_file_is_kept_wherever_it_is_and_the_sites_manual_is_not(box):
    found = read(f"{RECORD}{box}<div class=z><a href=/help.pdf>手册</a></div>").attachments

    assert found == [("4.pdf", "http://a.test/f/4.pdf")]


def test_labels_before_a_value_that_is_also_the_title_stay_in_the_text():
    text = "一、项目编号：\nA-4\n二、项目名称：\n道路维修工程4\n本项目第4次招标，欢迎投标。"
    body = "".join(f"<p>{line}</p>" for line in text.replace("4", "@").split("\n"))

    assert read(f"<title>道路维修工程@</title><div class=c>{body}</div>").fields["text"] == text


def test_a_form_group_gives_its_field_or_the_ticked_choice():
    choices = (
        "<label><input type=radio>询价</label><label><input type=radio checked>公开招标</label>"
    )

    assert cells(
        "<div><label>编号</label><div><input type=text value=P@ disabled></div></div>"
        f"<div><label>方式</label><div>{choices}</div></div>"
    ) == {"编号": "P4", "方式": "公开招标"}


def test_a_struck_price_is_named_so_and_a_related_items_is_left_out():
    found = cells(
        "<h1>Hoodie @</h1><p class=price><del>$6@.00</del> <ins>$4@.00</ins></p>"
        "<p>A warm hoodie, number @, for the long days of winter, made of organic cotton.</p>"
        "<div class=related><ul><li><a href=/p>Cap <span class=price>$1@.00</span></a></ul></div>"
    )

    assert found == {"title": "Hoodie 4", "old_price": "$64.00", "price": "$44.00"}


def test_a_load_that_hides_only_its_phone_number_from_guests_is_no_login_page():
    rows = "<div><div>时间</div><div>9日</div></div><div><div>备注</div><div>不压车</div></div>"
    page = Page(f"<title>货源详情</title><div>未登录</div>{rows}<div>联系电话：登录后查看</div>")

    assert obstacle_on(DetailPage(page)) is None


def test_a_value_in_brackets_ends_with_them():
    found = cells("<h1>第@号公告</h1><p>现对空调（项目编号：YC-2031-0@）组织采购，欢迎参加。</p>")
    assert found["项目编号"] == "YC-2031-04"


def test_a_label_that_had_one_value_is_a_column_once_a_page_gives_another():
    def page(number, state):
        pairs = {"Weight": f"{number} t", "Route": f"Road {number}", "State": state}
        form = "".join(f"<div><div>{k}</div><div>{v}</div></div>" for k, v in pairs.items())
        prose = f"<article><p>{f'Load {number} waits at the dock, and is ready to go. ' * 5}</p>"
        return Page(f"<h1>Load {number}</h1><section>{form}</section>{prose}", "http://a.test/")

    rule = learn_detail([page(number, "Open") for number in range(1, 6)])
    assert "State" not in apply_detail(rule, page(6, "Open"))
    assert apply_detail(rule, page(7, "Taken"))["State"] == "Taken"
