import json
from urllib.parse import parse_qsl

import pytest
from hypothesis import given
from hypothesis import strategies as st

from gleanery.pages.frames import list_frames
from gleanery.pages.page import Page
from gleanery.pages.request import Request
from gleanery.rules.paging.next_page import next_request, next_selector
from gleanery.rules.paging.totals import stated_total
from gleanery.rules.rule import Rule

SITE = "https://example.org"


def after(html, path="/l", selector=None, encoding="utf-8"):
    rule = None if selector is None else Rule("li", (), next=selector)
    return next_request(Page(html, SITE + path, encoding), rule)


def path_after(*arguments):
    request = after(*arguments)
    return request and request.url.removeprefix(SITE)


@pytest.mark.parametrize(
    "control",
    [
        '<a href="?page=2">下一页</a>',
        '<a href="?page=2">Next »</a>',
        '<a href="?page=2">次へ</a>',
        '<a href="?page=2">Вперёд</a>',
        '<a href="?page=2">← Older posts</a>',
        '<a href="?page=2">›</a>',
        '<a href="?page=2"><img src="/i/next.gif"></a>',
        '<a href="?page=2"><i class="fa fa-angle-right"></i></a>',
        '<a href="?page=2" rel="next">Lisää</a>',
        '<link rel="next" href="?page=2">',
        '<b>1</b> <a href="?page=2">2</a> <a href="?page=3">3</a> <a href="?page=9">»</a>',
        '<button data-url="/l?page=2">Load more</button>',
        "<button onclick=\"location.href='/l?page=2'\">Next</button>",
        '<a href="javascript:goPage(2)">下一页</a>',
        '<span class="on">1</span><a href="#" data-page="2">2</a><a href="#" data-page="3">3</a>',
        '<select onchange="location=this.value"><option value="?page=1" selected>1'
        '<option value="?page=2">2</select>',
    ],
)
def test_the_next_page_is_found_however_it_is_offered(control):
    assert path_after(f"<div>{control}</div>") == "/l?page=2"


@pytest.mark.parametrize(
    "control",
    [
        '<a href="/story/88">Next article</a>',
        '<a href="/news/89.html">下一篇：通知</a>',
        '<a class="carousel-control next" href="/l?slide=2">›</a>',
        '<a href="?page=2">2</a><b>3</b><a class="next disabled" href="?page=4">Next</a>',
        '<a href="?page=3">下一页</a>',
        '<a href="?page=1">下一页</a>',
        '<a href="/l">Next page</a>',
        '<link rel=next href="?page=4"><a href="?page=1">1</a> <a href="?page=2">2</a> <b>3</b>',
        '<a href=/t/7>Topic</a> <i><a href="/t/7?page=2">2</a> <a href="/t/7?page=4">4</a></i>',
        "<form method=post><input type=password name=p><button>Next page</button></form>",
        "<form><input type=hidden name=page value=2><button>Previous</button></form>",
    ],
)
def test_a_last_page_leads_nowhere(control):
    assert after(f'<div class="pager">{control}</div>', "/l?page=3") is None


def test_offsets_and_file_numbers_that_count_down_are_followed():
    numbers = (
        '<a href="?start=0">1</a> <b>2</b> <a href="?start=60">3</a> <a href="?start=90">4</a>'
    )
    assert path_after(f"<p>{numbers}</p>", "/l?start=30") == "/l?start=60"
    assert path_after('<a href="6.htm">下页</a>', "/news/7.htm") == "/news/6.htm"


@pytest.mark.parametrize("button", ["<button>Next</button>", "<input type=submit>", ""])
def test_a_get_form_replaces_the_query(button):
    form = (
        f'<base href="/other/"><form action=""><input type=hidden name=page value=2>{button}</form>'
    )
    assert after(form, "/l?page=1") == Request(f"{SITE}/l?page=2")


@pytest.mark.parametrize(("label", "goes_on"), [("Go", True), ("›", True), ("‹", False)])
def test_a_posted_list_goes_on_though_its_url_never_changes(label, goes_on):
    form = f"<form method=post><input type=hidden name=page value=7><button>{label}</button></form>"
    assert after(form) == (Request(f"{SITE}/l", "POST", "page=7") if goes_on else None)


def test_the_bare_word_next_is_enough():
    assert path_after('<a href="/second.html">Next</a>') == "/second.html"


def test_a_post_form_sends_what_a_browser_would_in_the_page_s_encoding():
    form = """<form method=POST><input name=q value=北京>
      <input type=checkbox name=old><input name=off value=1 disabled>
      <select name=size><option>10<option selected>20</select>
      <button name=page value=1>上一页</button><button name=page value=3>下一页</button></form>"""
    expected = Request(f"{SITE}/l", "POST", "q=%B1%B1%BE%A9&size=20&page=3")
    assert after(form, encoding="gbk") == expected


@pytest.mark.parametrize(
    ("pager", "target", "argument"),
    [
        ("<a href=\"javascript:__doPostBack('c$next','')\">Next</a>", "c$next", ""),
        ("<a href=\"javascript:__doPostBack('c$btn3','')\">下一页</a>", "c$btn3", ""),
        (
            "<td><span>1</span><td><a href=\"javascript:__doPostBack('g','Page$2')\">2</a>",
            "g",
            "Page$2",
        ),
        (
            "<td><a href=\"javascript:__doPostBack('g','Page$9')\">9</a><td><span>10</span>"
            "<td><a href=\"javascript:__doPostBack('g','Page$11')\">...</a>",
            "g",
            "Page$11",
        ),
    ],
)
def test_a_postback_carries_the_fresh_state(pager, target, argument):
    request = after(
        '<form method=post action="./l"><input type=hidden name=__VIEWSTATE value="a+/=">'
        f"<input type=hidden name=__EVENTTARGET><table><tr>{pager}</table></form>"
    )
    assert request.method == "POST"
    assert dict(parse_qsl(request.body, keep_blank_values=True)) == {
        "__VIEWSTATE": "a+/=",
        "__EVENTTARGET": target,
        "__EVENTARGUMENT": argument,
    }


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        ('location.href = "list_" + n + ".html";', Request(f"{SITE}/list_4.html")),
        ("window.location = `/l/${n}/`;", Request(f"{SITE}/l/4/")),
        ("document.f.at.value = n; document.f.submit();", Request(f"{SITE}/q", "POST", "at=4")),
        ('$("#at").val(n); $("form").submit();', Request(f"{SITE}/q", "POST", "at=4")),
    ],
)
def test_a_script_link_does_what_its_function_says(body, expected):
    html = f"""<script>function show(n) {{ {body} }}</script>
      <form name=f method=post action=/q><input type=hidden id=at name=at value=3></form>
      <a href="#" onclick="show(4); return false">下一页</a>"""
    assert after(html) == expected


def test_a_form_between_table_rows_keeps_its_fields():
    html = """<table><form method=post><tr><td><input type=hidden name=pageNo value=1>
      <input type=hidden name=kind value=7>
      <a href="javascript:goPage(2)">下一页</a></form></table>"""
    assert after(html) == Request(f"{SITE}/l", "POST", "kind=7&pageNo=2")


def test_a_pager_written_by_a_publishing_system_is_read():
    script = '<script>createPageHTML(3, {}, "index", "shtml");</script>'
    assert path_after(script.format(0), "/zb/") == "/zb/index_1.shtml"
    assert after(script.format(2), "/zb/index_2.shtml") is None


def test_an_edited_selector_is_obeyed_even_when_it_finds_nothing():
    html = '<a href="?page=2">下一页</a> <p class="mine"><a href="/archive">Archive</a></p>'
    assert path_after(html, "/l", "p.mine") == "/archive"
    assert after(html, "/l", "a.absent") is None


def test_a_learned_selector_survives_a_pager_that_changes():
    selector = next_selector(
        Page('<div class="pager"><a href="?p=2">下一页</a></div>', f"{SITE}/l")
    )
    assert selector == "div.pager *"
    assert path_after('<nav><a href="?p=3">Next</a></nav>', "/l?p=2", selector) == "/l?p=3"


@given(
    last=st.integers(1, 25),
    reach=st.integers(1, 4),
    pattern=st.sampled_from(["/l?page={}", "/l/page/{}/", "/l/index_{}.html", "/l?start={}0"]),
    words=st.sampled_from([("上一页", "下一页"), ("«", "»"), ("‹", "›"), ("", "")]),
    mark=st.sampled_from(["<b>{0}</b>", '<a class="active" href="{1}">{0}</a>', "[{0}]"]),
    wraps=st.booleans(),
)
def test_every_page_is_visited_once_and_in_order(last, reach, pattern, words, mark, wraps):
    def link(number, text):
        return f'<a href="{pattern.format(number)}">{text}</a>' if text else ""

    def html(at):
        near = range(max(1, at - reach), min(last, at + reach) + 1)
        parts = [mark.format(n, pattern.format(n)) if n == at else link(n, n) for n in near]
        onward = link(at % last + 1, words[1]) if at < last or wraps else ""
        back = link(at - 1, words[0]) if at > 1 else ""
        return f'<div class="pages">{back} {" ".join(parts)} {onward}</div>'

    selector = next_selector(Page(html(1), SITE + pattern.format(1)))
    found = [path_after(html(at), pattern.format(at), selector) for at in range(1, last + 1)]
    assert found == [*(pattern.format(at) for at in range(2, last + 1)), None]


@pytest.mark.parametrize(
    ("text", "total"),
    [
        ("共 <b>1,240</b> 条记录 第1/42页", 1240),
        ("总记录数：87", 87),
        ("Showing 1–30 of 1,240", 1240),
        ("312 results", 312),
        ("About 5,000 results", None),
        ("找到约 5000 条结果", None),
        ("1-10 of 1,000+", None),
        ("Page 1 of 42, 20 results per page", None),
        ("共12条评论", None),
    ],
)
def test_a_total_is_read_only_where_it_is_exact(text, total):
    assert stated_total(Page(f"<p>{text}</p>")) == total


def test_only_visible_frames_of_the_same_site_are_offered():
    html = """<iframe src="/top.html"></iframe><iframe src="list.jsp"></iframe>
      <iframe src="https://ads.example.com/"></iframe><iframe src="/t" width=0 height=0></iframe>"""
    assert list_frames(Page(html, f"{SITE}/a/")) == [f"{SITE}/a/list.jsp", f"{SITE}/top.html"]


def script(code):
    return f"<ul><li>a</ul><script>{code}</script>"


FORM = '<form action="/s"><input type=hidden name=page_index value=1><input name=kw value=a></form>'


@pytest.mark.parametrize(
    ("html", "path", "expected"),
    [
        (
            script("Pager({size:3, current:0, prefix:'index',suffix:'htm'})"),
            "/z/",
            "/z/index_1.htm",
        ),
        (
            script("createPageHTML('box', 3, 2, 'list', 'shtml', 50)"),
            "/z/list_2.shtml",
            "/z/list_3.shtml",
        ),
        (script("createPageHTML('box', 3, 3, 'list', 'shtml', 50)"), "/z/list_3.shtml", None),
        (
            script(
                """var currentPage = 1; var prevPage = currentPage-1; var nextPage = currentPage+1;
                var countPage = 5;
                document.write("<a href=\\"news" + "_" + prevPage + "." + "html\\">上一页</a>");
                document.write("<a href=\\"news" + "_" + nextPage + "." + "html\\">下一页</a>")"""
            ),
            "/z/news_1.html",
            "/z/news_2.html",
        ),
        (
            script(
                "laypage.render({count: 70, limit: 10, curr: 2, "
                "jump(o) { location.href = '/l?n=' + o.curr } })"
            ),
            "/l?n=2",
            "/l?n=3",
        ),
        (script("var pageNo = 7, totalPages = 7; location.href = '?n=' + pageNo"), "/l?n=7", None),
        (
            FORM + script("Pager({size: 3, current: 0, suffix: '.jsp&'})"),
            "/s",
            "/s?kw=a&page_index=2",
        ),
        (FORM + script("Pager({size: 3, current: 1})"), "/s?page_index=2", "/s?kw=a&page_index=3"),
        (FORM + script("Pager({size: 3, current: 2})"), "/s?page_index=3", None),
        (script("var pageNo = 1, pageCount = 4; load(pageNo)"), "/l", None),
        (script("Carousel({size: 5, current: 0, prefix: 'slide', suffix: 'html'})"), "/l", None),
    ],
)
def test_a_pager_script_is_read_without_being_run(html, path, expected):
    assert path_after(html, path) == expected


@pytest.mark.parametrize("label", ["11-20", "[11～20]", "下10页", "..."])
def test_a_block_of_numbers_leads_to_the_next_block(label):
    numbers = "".join(f'<a href="/l/{n}/">{n}</a> ' for n in range(1, 10))
    html = f'<div>{numbers}<b>10</b> <a href="/l/11/">{label}</a> <a href="/l/21/">21-30</a></div>'
    assert path_after(html, "/l/10/") == "/l/11/"


def test_a_pager_of_record_ranges_is_followed():
    html = '<p><a href="?start=0">1-20</a> <b>21-40</b> '
    html += '<a href="?start=40">41-60</a> <a href="?start=60">61-80</a>'
    assert path_after(html, "/l?start=20") == "/l?start=40"


@pytest.mark.parametrize(
    ("body", "around", "expected"),
    [
        ('{"q": "a", "pageNo": 1}', {"total": 9}, '{"q": "a", "pageNo": 2}'),
        ('{"p": {"offset": "3", "limit": 3}}', {"total": 9}, '{"p": {"offset": "6", "limit": 3}}'),
        ("q=%B1%B1&currentPage=2", {"ttlrow": 9}, "q=%B1%B1&currentPage=3"),
        ("q=a&currentPage=3", {"ttlrow": 9}, None),
        ('{"variables": {"after": null}}', {"endCursor": 'a"'}, '{"variables": {"after": "a\\""}}'),
        (
            '{"query": "q", "variables": {}}',
            {"endCursor": "a"},
            '{"query": "q", "variables": {"after":"a"}}',
        ),
        ("start=0&length=3", {"recordsTotal": 90, "recordsFiltered": 3}, None),
    ],
)
def test_a_posted_search_is_paged_in_its_body(body, around, expected):
    page = Page(json.dumps({"rows": [{"a": n} for n in range(3)], **around}), SITE + "/s")
    page.request = Request(page.url, "POST", body)
    following = next_request(page)
    assert (following and following.body) == expected


def test_a_stated_url_comes_before_a_cursor():
    data = {"rows": [{"a": 1}], "next": "abc", "next_url": "/s?resume=abc"}
    assert path_after(json.dumps(data), "/s") == "/s?resume=abc"
