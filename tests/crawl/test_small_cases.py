"""Small inputs that crawlers are known to get wrong, each from the server to the export."""

import gzip
import itertools
import json
import zlib
from urllib.parse import parse_qs

import brotli
import openpyxl
import pytest

from gleanery.fetch.decompress import zstd
from tests.sites import Reply, redirect


def plain_table(names):
    return "<table>" + "".join(f"<tr><td>{name}</td></tr>" for name in names) + "</table>"


def headed_table(names):
    rows = "".join(f"<tr><td>{name}</td><td>{ord(name[0])}</td></tr>" for name in names)
    return f"<table><tr><th>name</th><th>size</th></tr>{rows}</table>"


def plain_list(names):
    return "<ul>" + "".join(f"<li>{name}</li>" for name in names) + "</ul>"


def linked_list(names):
    return "<ul>" + "".join(f"<li><a href='/i/{n}'>{n}</a></li>" for n in names) + "</ul>"


def cards(names):
    return "".join(f"<div class=item><h3>{n}</h3><p>About {n}</p></div>" for n in names)


def next_link(href):
    return f"<a href='{href}'>Next</a>"


@pytest.fixture(params=[plain_table, headed_table, plain_list, linked_list, cards])
def layout(request):
    return request.param


@pytest.fixture
def held(workspace):
    return lambda: [list(record.fields.values()) for record in workspace.records("loads")]


@pytest.fixture
def names(held):
    return lambda: "".join(cells[0] for cells in held())


@pytest.fixture
def read(site, crawl, held):
    def read(page, path="/"):
        site.pages[path] = page
        report = crawl(site.url(path))
        assert report.ok, report.failed_pages
        return held()

    return read


# Text


@pytest.mark.parametrize(("label", "text"), [("gbk", "北京"), ("gb2312", "镕")])
def test_a_charset_named_only_in_the_page_is_used(read, label, text):
    page = f"<meta charset={label}>{headed_table([text, '上海'])}"

    assert read(page.encode("gbk"))[0][0] == text


@pytest.mark.parametrize(
    ("encoding", "sentences"),
    [
        ("shift_jis", ["今日は天気がとても良いです。", "明日は東京へ荷物を運びます。"]),
        ("big5", ["今天的天氣非常好。", "明天我們要把貨物運到臺北。", "請與我們的業務人員聯絡。"]),
        ("gbk", ["今天的天气非常好。", "明天我们要把货物运到北京。", "请与我们的业务人员联系。"]),
    ],
)
def test_a_charset_declared_nowhere_is_recognised(read, encoding, sentences):
    assert [row[0] for row in read(headed_table(sentences).encode(encoding))] == sentences


def test_a_saved_page_that_declares_gbk_but_holds_utf8_is_read(workspace, held, tmp_path):
    saved = tmp_path / "page.html"
    saved.write_text(f"<meta charset=gbk>{headed_table(['北京', '上海'])}", encoding="utf-8")
    workspace.import_files([saved], name="loads")

    assert [row[0] for row in held()] == ["北京", "上海"]


def test_a_less_than_sign_is_text(read):
    assert read(headed_table(["width (<2cm), length 93cm", "B"]))[0][0].endswith("cm), length 93cm")


# Addresses and redirects


def test_links_are_joined_as_a_browser_joins_them(site, read):
    page = "<ul><li><a href='./P02.xlsx'>Prices</a><li><a href='./P03.xlsx'>Routes</a></ul>"

    assert site.url("/docs/P02.xlsx") in read(page, "/docs/t1.shtml")[0]


def test_links_are_fetched_as_written(site, read, names):
    paths = ["/", "/item/9/", "/p?cHash=1", "/a/X", "/a/x"]
    for path, rows, following in zip(paths, ["AB", "CD", "EF", "GH"], paths[1:], strict=False):
        site.pages[path] = headed_table(rows) + next_link(following)
    site.pages["/a/x"] = headed_table("I")
    read(site.pages["/"])

    assert (site.paths, names()) == (paths, "ABCDEFGHI")


def test_a_query_is_sent_in_the_encoding_of_its_page(site, read, names):
    site.pages["/s?q=%B1%B1%BE%A9&page=2"] = headed_table("CD")
    read(f"<meta charset=gbk>{headed_table('AB')}{next_link('/s?q=北京&page=2')}".encode("gbk"))

    assert names() == "ABCD"


def test_a_relative_link_starts_from_where_a_redirect_led(site, read, names, layout):
    site.pages["/new/list/"] = layout("AB") + next_link("p2")
    site.pages["/new/list/p2"] = layout("C")
    read(redirect("/new/list/"), "/old")

    assert names() == "ABC"


@pytest.mark.parametrize("noise", [";jsessionid=S{}?x=1", "?x=1&utm_source=s{}"])
def test_fresh_tokens_in_links_make_nothing_new(site, crawl, noise):
    visits = itertools.count()

    def page(visit):
        token, is_first = noise.format(next(visits)), visit.path.startswith("/one")
        rows = linked_list("AB" if is_first else "CD").replace("'>", f"{token}'>")
        return rows + next_link(("/two" if is_first else "/one") + token)

    site.pages["*"] = page
    first, second = crawl(site.url("/one?x=1")), crawl(site.url("/one?x=1"))

    assert (first.pages, first.new, second.new, second.changed) == (2, 4, 0, 0)


# Servers


def test_robots_txt_may_use_wildcards_and_exceptions(site, crawl):
    site.pages["/robots.txt"] = "User-agent: *\nDisallow: /*?sort=\nDisallow: /en/\nAllow: /en/$"
    site.pages["*"] = headed_table("AB")
    report = crawl([site.url(path) for path in ("/a?sort=1", "/en/x", "/en/")])

    assert (site.paths, report.failures) == (["/en/"], {"robots.txt": 2})


@pytest.mark.parametrize(
    ("coding", "pack"),
    [
        ("gzip", gzip.compress),
        ("deflate", zlib.compress),
        ("br", brotli.compress),
        ("zstd", zstd.compress),
    ],
)
def test_a_compressed_page_is_read(read, names, coding, pack):
    read(Reply(pack(headed_table("AB").encode()), headers={"Content-Encoding": coding}))

    assert names() == "AB"


def test_half_a_page_is_never_stored(read, names):
    page = headed_table("ABCDEF")
    answers = iter([Reply(page[:150], headers={"Content-Length": len(page)})])
    read(lambda visit: next(answers, page))

    assert names() == "ABCDEF"


@pytest.mark.parametrize(
    ("notice", "reason"),
    [
        ("<form><input name=user><input type=password name=pw><button>Log in</button>", "login"),
        ("<p>Please complete the CAPTCHA</p><img src=/captcha.png>", "captcha"),
        ("<h1>系统维护中</h1>", "maintenance"),
        ("<ul><li><a href=/>Home</a><li><a href=/h>Help</a></ul><input type=password>", "login"),
        ("<h1>Are you a robot?</h1><ul><li>Home<li>Help</ul><div class=g-recaptcha>", "captcha"),
    ],
)
def test_a_notice_stops_a_small_list_which_resumes_there(
    site, crawl, names, layout, notice, reason
):
    site.pages |= {"/": layout("AB") + next_link("/2"), "/2": notice}
    assert crawl(site.url()).failures == {reason: 1}

    site.pages["/2"] = layout("CD")
    site.visits.clear()

    assert crawl(site.url()).ok
    assert (site.paths, names()) == (["/2"], "ABCD")


def test_the_menu_of_a_login_page_is_not_learned_as_the_list(site, crawl):
    site.pages["/"] = f"<h1>Log in</h1>{linked_list(['Home', 'Help'])}<input type=password>"

    assert crawl(site.url()).failures == {"login": 1}


def test_a_login_box_beside_a_small_list_is_no_obstacle(site, read, names, layout):
    box = "<form><input name=user><input type=password></form>"
    site.pages["/2"] = box + layout("C")
    read(box + layout("AB") + next_link("/2"))

    assert names() == "ABC"


# Records


def test_spanning_cells_fill_every_place_that_they_cover(read):
    page = "<table><tr><th rowspan=2>G<td>a<td>b<tr><td colspan=2>c</table>"

    assert read(page) == [["G", "a", "b"], ["G", "c", "c"]]


def test_a_missing_field_is_empty_in_its_own_record(read):
    card = "<div class=card><span class=name>{}</span>{}</div>".format
    age = "<span class=age>{}</span>".format
    page = card("Ann", age(30)) + card("Bo", "") + card("Cy", age(41))

    assert read(page) == [["Ann", "30"], ["Bo", ""], ["Cy", "41"]]


def test_a_lazy_image_gives_its_real_url(site, read):
    page = "".join(f"<li><img src=blank.gif data-src=/{n}.jpg><b>{n}</b>" for n in "ABC")

    assert site.url("/A.jpg") in read(f"<ul>{page}</ul>")[0]


def test_a_shortened_title_is_given_in_full(read):
    page = "".join(f"<li><a href=/{n} title='{n} full title'>{n} full t…</a>" for n in "ABC")

    assert read(f"<ul>{page}</ul>")[0][0] == "A full title"


@pytest.mark.parametrize(
    "stray",
    [
        "<tr class=ad><td colspan=2><a href=/ad>Buy now!</a></td></tr>",
        "<tr><td colspan=2>March 2024</td></tr>",
        "<tr><th>name</th><th>size</th></tr>",
        "<tr><td>name</td><td>size</td></tr>",
    ],
)
@pytest.mark.parametrize("before", ["C", "G"], ids=["first page", "later page"])
def test_what_stands_between_rows_is_no_record(site, read, names, stray, before):
    def page(rows):
        return headed_table(rows).replace(f"<tr><td>{before}", f"{stray}<tr><td>{before}")

    site.pages["/2"] = page("EFGH")
    read(page("ABCD") + next_link("/2"))

    assert names() == "ABCDEFGH"


# Paging and repeat runs


def test_a_last_page_served_for_ever_is_stored_once(site, read, names, layout):
    def page(visit):
        number = int(visit.path.rpartition("=")[2])
        rows = layout("AB" if number == 1 else "CD")
        return f"{rows}{next_link(f'?page={number + 1}')}<footer>{visit.at}</footer>"

    site.pages["/l"] = page
    read(page, "/l?page=1")

    assert names() == "ABCD"
    assert len(site.paths) <= 4


@pytest.mark.parametrize(
    "control",
    [
        "<form action=''><input type=hidden name=page value={0}><button>Next</button></form>",
        "<form method=post><input type=hidden name=page value={0}>"
        "<input type=submit value=Next></form>",
        "<form method=post><input type=hidden name=__VIEWSTATE value=v{0}>"
        "<input type=hidden name=__EVENTTARGET><input type=hidden name=__EVENTARGUMENT>"
        "<a href=\"javascript:__doPostBack('next','')\">Next</a></form>",
        "<a href='?page={0}'>&gt;</a>",
        "<a rel=next href='?page={0}'>more</a>",
        "<a href='?page=1'>1</a> <a href='?page=2'>2</a> <a href='?page=3'>3</a>",
    ],
    ids=["get", "post", "postback", "arrow", "rel", "numbers"],
)
def test_a_bare_pager_is_followed_to_a_last_page_of_one_row(site, read, names, layout, control):
    def page(visit):
        sent = parse_qs(visit.body or visit.path.partition("?")[2])
        number = int((sent.get("__VIEWSTATE") or sent["page"])[0][-1])
        return layout(["AB", "CD", "E"][number - 1]) + control.format(number + 1) * (number < 3)

    site.pages["/l"] = page
    read(page, "/l?page=1")

    assert names() == "ABCDE"


def test_a_page_past_the_end_with_no_rows_is_the_end(site, read, names, layout):
    site.pages["/2"] = layout("") + next_link("/3")
    read(layout("AB") + next_link("/2"))

    assert names() == "AB"


@pytest.mark.parametrize("layout", [plain_table, headed_table, plain_list])
def test_a_list_may_become_empty_but_a_blank_answer_is_a_failure(site, crawl, layout):
    reports = []
    for page in (layout("AB"), layout(""), "", layout("") + "<script src=/rows.js></script>"):
        site.pages["/"] = page
        reports.append(crawl(site.url()))

    assert [report.ok for report in reports] == [True, True, False, False]


def test_one_empty_page_does_not_hide_those_after_it(site, read, names):
    site.pages |= {"/2": headed_table("") + next_link("/3"), "/3": headed_table("C")}
    read(headed_table("AB") + next_link("/2"))

    assert names() == "ABC"


@pytest.mark.parametrize(("last", "is_ok"), [("C", True), ("CD", False)])
def test_a_missing_page_is_the_end_only_after_a_short_one(site, crawl, last, is_ok):
    site.pages["/"] = headed_table("AB") + next_link("/2")
    site.pages["/2"] = headed_table(last) + next_link("/3")

    assert crawl(site.url()).ok == is_ok


@pytest.mark.parametrize("layout", [plain_table, plain_list, linked_list])
@pytest.mark.parametrize("notice", ["暂无数据", "No results found."])
def test_no_results_in_the_place_of_a_row_is_no_record(site, read, names, layout, notice):
    site.pages["/2"] = (plain_table if layout is plain_table else plain_list)([notice])
    read(layout("ABC") + next_link("/2"))

    assert names() == "ABC"


@pytest.mark.parametrize(
    "outside",
    [
        linked_list(["首页", "货源", "关于"]) + "<iframe src=/inner></iframe>",
        "<meta http-equiv=Refresh content='0; URL=/inner'>",
    ],
)
def test_a_page_that_only_leads_to_the_list_is_passed_through(site, read, names, outside):
    site.pages["/inner"] = headed_table("AB")
    read(outside)

    assert names() == "AB"


@pytest.mark.parametrize("link", ["/d?id={0}&page={1}", "/d?pageNo={1}&id={0}", "/d/{0}?page={1}"])
def test_a_record_whose_link_names_its_page_is_not_new_on_the_next(site, crawl, link):
    def page(rows, number):
        return "".join(f"<li><a href='{link.format(ord(n), number)}'>{n}</a> 北京" for n in rows)

    site.pages["/l"] = f"<ul>{page('ABC', 1)}</ul>"
    crawl(site.url("/l"))
    site.pages["/l"] = f"<ul>{page('DAB', 1)}</ul>{next_link('?page=2')}"
    site.pages["/l?page=2"] = f"<ul>{page('C', 2)}</ul>"
    report = crawl(site.url("/l"))

    assert (report.new, report.changed, report.unchanged) == (1, 0, 3)


def test_rows_that_mention_today_are_told_apart_by_their_words(read):
    rows = ["北京到上海10吨今天装", "成都到西安5吨", "成都到武汉5吨"]
    page = "<table><tr><th>货源<th>电话" + "".join(f"<tr><td>{row}<td>139" for row in rows)

    assert [cells[0] for cells in read(page)] == rows


def test_a_small_list_in_a_frame_is_found(site, read, names, layout):
    site.pages["/inner"] = layout("AB")
    read("<iframe src=/inner></iframe>")

    assert names() == "AB"


def test_a_list_beside_a_menu_and_a_frame_is_still_the_list(site, read, names):
    menu = f"<nav>{linked_list(['Home', 'Help'])}</nav>"
    read(f"{menu}{cards('ABCDE')}<iframe src=/clock></iframe>")

    assert (names(), site.paths) == ("ABCDE", ["/"])


def test_only_rows_never_seen_are_new(site, crawl, names, layout):
    found = []
    for rows in ("AB", "BA", "CB", "ABDE", "E"):
        site.pages["/"] = layout(rows)
        report = crawl(site.url())
        found.append((report.status, report.new, report.changed))

    assert found == [("complete", new, 0) for new in (2, 0, 1, 2, 0)]
    assert names() == "ABCDE"


@pytest.mark.parametrize(
    "row",
    [
        "<tr><td>{}</td><td>{}</td></tr>",
        "<tr><td><a href='/i/{0}'>{0}</a></td><td>{1}</td></tr>",
        "<tr><td><a href='/i/{0}'>{0}</a> {1}</td></tr>",
        "<tr><td>{} 发布于{}</td><td>北京</td></tr>",
    ],
)
@pytest.mark.parametrize("other", ["5分钟前", "2024-01-05"])
def test_a_time_that_moves_on_is_no_change(site, crawl, row, other):
    for age in ("3分钟前", "1小时前", "昨天"):
        site.pages["/"] = f"<table>{row.format('钢材', age)}{row.format('玉米', other)}</table>"
        report = crawl(site.url())

    assert (report.ok, report.unchanged, crawl(site.url()).gone) == (True, 2, 0)


def test_json_pages_are_followed_and_their_details_joined(site, workspace, crawl):
    def page(visit):
        number = int(visit.path.rpartition("=")[2])
        rows = [{"name": n, "url": f"/i/{n}"} for n in {1: "AB", 2: "CD", 3: "E"}.get(number, "")]
        return Reply(json.dumps({"items": rows}), headers={"Content-Type": "application/json"})

    site.pages["/api"] = page
    site.pages["*"] = lambda v: f"<h1>{v.path}</h1><dl><dt>Phone<dd>1{v.path}<dt>Fax<dd>2</dl>"

    assert crawl(site.url("/api?page=1"), details=True).ok
    assert [r.fields["Phone"] for r in workspace.records("loads")] == [f"1/i/{n}" for n in "ABCDE"]


# Export and search


def test_a_spreadsheet_keeps_codes_as_text_and_prices_as_numbers(site, cli, tmp_path):
    codes = ["00601", "7495396815497821", "02885551234", "3-5"]
    prices = ["12.5", "30", "-5", "7"]
    notes = ["=1+1", "@SUM(A1)", "+86 139 0000 0000", "在建工程"]
    rows = "".join(f"<tr><td>{'<td>'.join(row)}" for row in zip(codes, prices, notes, strict=True))
    site.pages["/"] = f"<table><tr><th>code<th>price<th>note{rows}</table>"
    cli("crawl", site.url(), "--name", "loads", "--delay", 0)
    cli("export", "loads", "-o", "loads.xlsx")
    cli("export", "loads", "-o", "loads.csv")

    sheet = openpyxl.load_workbook(tmp_path / "loads.xlsx").active
    columns = [[cell.value for cell in sheet[letter][1:]] for letter in "ABC"]
    assert columns == [codes, [12.5, 30, -5, 7], notes]
    assert {cell.data_type for cell in sheet["C"]} == {"s"}
    text = (tmp_path / "loads.csv").read_text(encoding="utf-8")
    assert text.startswith("\ufeff")
    assert ",=1+1" not in text
    assert ",-5," in text
    assert "在建工程" in cli("search", "工程").stdout
