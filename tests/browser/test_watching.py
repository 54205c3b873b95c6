import json
import secrets
from datetime import date, timedelta
from itertools import pairwise

import pytest

from gleanery import Placement
from gleanery.rules import toml
from tests.boards import loads, table
from tests.browser.portal import SIZE, Portal, notices
from tests.sites import Reply

pytestmark = pytest.mark.usefixtures("browser")
SIGNED = 'json("/api", {p: page}, {"X-Sign": crypto.randomUUID()})'


def held(workspace):
    return sorted((record.fields for record in workspace.records("t")), key=str)


def assert_whole(workspace, portal, report):
    assert report.status == "complete", report
    assert held(workspace) == sorted_as_held(workspace, portal.expected)


def sorted_as_held(workspace, rows):
    names = list(next(iter(workspace.records("t"))).fields)
    assert set(names) == set(rows[0])
    return sorted(({name: row[name] for name in names} for row in rows), key=str)


def crawl(workspace, portal, **options):
    return workspace.crawl(portal.url, "t", **{"delay": 0, **options})


def refresh_without_browser(workspace, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setenv("GLEANERY_CHROMIUM", "no-browser")
        return workspace.refresh("t")[0]


def rule_of(workspace):
    return toml.loads(workspace.rules("t")[0].toml)


def once_each():
    spent = set()

    def start(visit, sent):
        nonce = visit.headers.get("X-Sign")
        is_new = nonce and nonce not in spent
        spent.add(nonce)
        return (sent["p"] - 1) * SIZE if is_new else None

    return start


def by_cursor(portal):
    def start(visit, sent):
        ids = [f"c{row['id']}x" for row in portal.rows]
        return ids.index(sent["after"]) + 1 if sent.get("after") else 0

    return start


@pytest.mark.parametrize("paging", ["page", "offset", "cursor"])
def test_a_request_is_learned_once_and_then_replayed(workspace, site, monkeypatch, paging):
    portal = Portal(site, notices(27))
    if paging == "offset":
        portal.draw(f'json("/api", {{window: {{x: (page - 1) * {SIZE}}}, t: Date.now()}})')
        portal.start = lambda visit, sent: sent["window"]["x"]
    elif paging == "cursor":
        portal.draw('json("/api", {after: answer?.after})')
        portal.start = by_cursor(portal)
    assert_whole(workspace, portal, crawl(workspace, portal))
    portal.rows = [row | {"views": 999} for row in notices(30)]
    portal.rows[20]["buyer"] = "Dene Council"
    report = refresh_without_browser(workspace, monkeypatch)
    assert (report.new, report.changed) == (3, 1)
    assert_whole(workspace, portal, report)


@pytest.mark.parametrize("origin", ["meta", "script", "cookie", "response"])
def test_a_token_is_fetched_afresh_in_each_run(workspace, site, monkeypatch, origin):
    read = {
        "meta": 'document.querySelector("[name=k]").content',
        "script": "settings.key",
        "cookie": 'decodeURIComponent(document.cookie.split("=")[1])',
        "response": '(await json("/guest")).token',
    }[origin]
    portal = Portal(
        site, notices(20), f'json("/api", {{p: page}}, {{"X-Auth": "Bearer " + {read}}})'
    )

    def renew():
        token = secrets.token_hex(12)
        head = {
            "meta": f"<meta name=k content={token}>",
            "script": f"<script>const settings = {{key: '{token}'}}</script>",
        }.get(origin, "")
        cookie = {"Set-Cookie": f"XSRF={token}%3D"} if origin == "cookie" else {}
        site.pages["/list"] = Reply(
            portal.shell.replace("<table>", f"{head}<table>"), headers=cookie
        )
        site.pages["/guest"] = json.dumps({"token": token})
        wanted = f"Bearer {token}" + "=" * (origin == "cookie")
        portal.start = lambda v, sent: (
            (sent["p"] - 1) * SIZE if v.headers["X-Auth"] == wanted else None
        )
        return token

    token = renew()
    assert crawl(workspace, portal, max_pages=2).status == "stopped"
    assert len(held(workspace)) == 2 * SIZE
    assert token not in workspace.rules("t")[0].toml
    renew()
    monkeypatch.setenv("GLEANERY_CHROMIUM", "no-browser")
    assert_whole(workspace, portal, crawl(workspace, portal))


def test_dates_in_a_request_roll_on(workspace, site):
    day = "(days) => new Date(Date.now() + days * 864e5).toLocaleDateString('sv')"
    portal = Portal(site, notices(14), f'json("/api", {{p: page, span: [-30, 0].map({day})}})')
    crawl(workspace, portal)
    assert '["{today-30d}","{today}"]' in rule_of(workspace).request.body
    assert f"{date.today() - timedelta(30)}" in site.visits[-1].body


@pytest.mark.parametrize("is_signed", [False, True])
@pytest.mark.parametrize("opens", ["open(URL)", "history.pushState(0, '', URL) || body.remove()"])
def test_a_link_is_learned_from_clicks(workspace, site, opens, is_signed):
    click = opens.replace("URL", "'/notice/' + answer.rows[at].id")
    signing = {"load": SIGNED, "start": once_each()} if is_signed else {}
    portal = Portal(site, notices(20), title="${x.title}", click=click, **signing)
    assert_whole(workspace, portal, crawl(workspace, portal))


def test_a_code_that_was_not_seen_is_learned_when_it_comes(workspace, site):
    portal = Portal(site, notices(33))
    portal.rows[-2]["state"] = 2
    assert_whole(workspace, portal, crawl(workspace, portal))


def test_a_cell_that_no_field_gives_keeps_the_list_in_the_browser(workspace, site):
    portal = Portal(site, notices(14), title='<a href="/notice/${x.id}">${btoa(x.title)}</a>')
    assert crawl(workspace, portal).ok
    assert rule_of(workspace).browser
    assert len(held(workspace)) == 14


def test_a_request_that_stops_working_is_learned_again(workspace, site):
    portal = Portal(site, notices(20))
    crawl(workspace, portal)
    workspace.rename_rule_column("t", "Buyer", "Authority")
    portal.draw('json("/api", {no: page - 1})')
    portal.start = lambda visit, sent: sent["no"] * SIZE if "no" in sent else None
    portal.rows = notices(21)
    [report] = workspace.refresh("t")
    assert (report.status, report.new, report.changed) == ("complete", 1, 0)
    assert all(row["Authority"] for row in held(workspace))


def test_a_signed_list_is_read_page_by_page_within_its_budget(workspace, site):
    portal = Portal(site, notices(27), SIGNED, once_each())
    assert crawl(workspace, portal, max_pages=2).status == "stopped"
    assert len(held(workspace)) == 2 * SIZE
    assert_whole(workspace, portal, crawl(workspace, portal))
    assert rule_of(workspace).browser


def test_a_refusal_in_the_browser_is_not_the_end_of_the_list(workspace, site):
    signed = once_each()
    portal = Portal(
        site, notices(27), SIGNED, lambda v, sent: signed(v, sent) if sent["p"] < 4 else None
    )
    report = crawl(workspace, portal)
    assert (report.status, report.new) == ("failed", 3 * SIZE)


def test_a_pages_own_requests_obey_robots_and_the_delay(workspace, site):
    head = "<script>fetch('/private/a'); fetch('/regions'); fetch('/kinds')</script>"
    portal = Portal(site, notices(8), head=head)
    site.pages["/robots.txt"] = "User-agent: *\nDisallow: /private"
    assert_whole(workspace, portal, crawl(workspace, portal, delay=0.3))
    assert "/private/a" not in site.paths
    assert min(b.at - a.at for a, b in pairwise(site.visits)) > 0.2


def test_a_forbidden_data_url_fails_the_source(workspace, site):
    portal = Portal(site, notices(8))
    site.pages["/robots.txt"] = "User-agent: *\nDisallow: /api"
    assert crawl(workspace, portal).failures == {"robots.txt": 1}
    assert not any(path.startswith("/api") for path in site.paths)


@pytest.mark.parametrize(
    ("options", "program", "code"),
    [({"render": False}, None, "browser.forbidden"), ({}, "no-browser", "browser.not_found")],
)
def test_without_a_browser_the_run_says_why(workspace, site, monkeypatch, options, program, code):
    if program:
        monkeypatch.setenv("GLEANERY_CHROMIUM", program)
    report = crawl(workspace, Portal(site, notices(8)), **options)
    assert report.failed_pages[0].message.code == code
    assert site.paths == ["/list"]


def test_details_that_scripts_draw_are_read_in_the_browser(workspace, site):
    portal = Portal(site, notices(5))
    site.pages["*"] = """<div id=app></div><script>app.innerHTML = `<h1>Notice</h1><table>
      <tr><th>Reference<td>R${location.pathname.slice(8)}<tr><th>Method<td>Open</table>`</script>"""
    assert crawl(workspace, portal, details=True).ok
    assert {row["Reference"] for row in held(workspace)} == {f"R{n['id']}" for n in portal.rows}


def test_a_preview_shows_what_a_crawl_would_store_and_its_rule_serves(workspace, site, monkeypatch):
    portal = Portal(site, notices(14))
    [preview] = workspace.preview([portal.url])
    assert preview.records == portal.expected[:SIZE]
    monkeypatch.setenv("GLEANERY_CHROMIUM", "no-browser")
    report = crawl(workspace, portal, rule=preview.rule, placement=Placement(processes=2))
    assert_whole(workspace, portal, report)


def test_a_rule_from_another_page_does_not_read_that_pages_list(workspace, new_site):
    first, second = Portal(new_site(), notices(8)), Portal(new_site(), notices(8, first=40))
    [preview] = workspace.preview([first.url])
    assert_whole(workspace, second, crawl(workspace, second, rule=preview.rule))


def test_a_label_that_every_watched_row_shares_is_not_taken_for_all(workspace, site):
    portal = Portal(site, [row | {"state": int(row["views"] < 4)} for row in notices(27)])
    assert_whole(workspace, portal, crawl(workspace, portal))


def test_a_block_far_into_a_replayed_list_is_not_its_end(workspace, site):
    portal = Portal(site, notices(40))
    portal.start = lambda visit, sent: (int(sent["p"]) - 1) * SIZE if int(sent["p"]) < 5 else None
    assert crawl(workspace, portal).failures == {"HTTP 403": 1}


@pytest.mark.parametrize("wrapper", ["div", "form"])
def test_a_search_that_a_script_sends_is_made_in_the_browser(workspace, site, monkeypatch, wrapper):
    form = f"""<{wrapper} onsubmit="return false"><input name=who id=who placeholder=Buyer>
      <a onclick="page = 0; turn()">Search</a></{wrapper}>"""
    portal = Portal(site, every := notices(45), 'json("/api", {p: page, q: who.value})', head=form)

    def start(visit, sent):
        portal.rows = [row for row in every if sent["q"] in row["buyer"]]
        return (sent["p"] - 1) * SIZE

    portal.start = start
    assert crawl(workspace, portal, form={"Buyer": "Corve"}).new == 15
    assert_whole(workspace, portal, refresh_without_browser(workspace, monkeypatch))
    assert {row["Buyer"] for row in held(workspace)} == {"Corve Council"}


@pytest.mark.parametrize("says_more", [True, False])
def test_a_list_that_outgrows_its_only_page_is_watched_again(workspace, site, says_more):
    portal = Portal(site, notices(9), 'json("/api", {after: answer?.rows.at(-1).id})')
    site.pages["/list"] = portal.shell.replace("!answer.more", "answer.rows.length < 10")

    def answer(visit):
        after = json.loads(visit.body).get("after", 10**6)
        rest = [row for row in portal.rows if row["id"] < after]
        found = {"rows": rest[:10]} | ({"more": len(rest) > 10} if says_more else {})
        return Reply(json.dumps(found), headers={"Content-Type": "application/json"})

    site.pages["/api"] = answer
    assert_whole(workspace, portal, crawl(workspace, portal))
    portal.rows = notices(13)
    portal.rows[-1]["buyer"] = "Dene Council"
    report = workspace.refresh("t")[0]
    assert (report.new, report.changed) == (4, 1)
    assert_whole(workspace, portal, report)


def test_a_label_that_a_script_works_out_from_a_deadline_follows_it(workspace, site):
    rows = [row | {"state": int(row["views"] < 4), "kind": 1} for row in notices(27)]
    portal = Portal(
        site, [row | {"due": ("2999-01-01", "2001-01-01")[row["state"]]} for row in rows]
    )
    site.pages["/list"] = portal.shell.replace("x.state", "+(new Date(x.due) < Date.now())")

    def answer(visit):
        reply = json.loads(portal.answer(visit).body)
        reply["rows"] = [row | {"state": 0} for row in reply["rows"]]
        return Reply(json.dumps(reply), headers={"Content-Type": "application/json"})

    site.pages["/api"] = answer
    assert_whole(workspace, portal, crawl(workspace, portal))
    assert rule_of(workspace).request


@pytest.mark.parametrize("count", [13, 18])
def test_a_clicked_link_has_the_code_that_the_clicked_rows_share(workspace, site, count):
    rows = [row | {"kind": 1 + (row["views"] in (8, 10))} for row in notices(count)]
    click = "open(`/notice/${answer.rows[at].kind}/${answer.rows[at].id}`)"
    assert crawl(workspace, Portal(site, rows, title="${x.title}", click=click)).ok
    links = {row["link"] for row in held(workspace)}
    assert links == {site.url(f"/notice/{row['kind']}/{row['id']}") for row in rows}


@pytest.mark.parametrize(("frame", "folder"), [("/inner/frame", "/notice/"), ("/notice/frame", "")])
def test_a_list_that_scripts_draw_in_a_frame_is_read(workspace, site, frame, folder):
    portal = Portal(site, notices(14), title=f'<a href="{folder}${{x.id}}">${{x.title}}</a>')
    site.pages[frame] = portal.shell
    site.pages["/list"] = f"<h1>Tenders</h1><iframe src={frame}></iframe>"
    assert_whole(workspace, portal, crawl(workspace, portal))
    assert rule_of(workspace).request or not folder


def test_a_list_that_is_empty_at_first_is_read_once_it_has_rows(workspace, site):
    portal = Portal(site, [])
    site.pages["/list"] = portal.shell.replace(
        '.join("");', '.join("") || "<tr><td colspan=5>No data";'
    )
    assert crawl(workspace, portal).ok
    assert not held(workspace)
    portal.rows = notices(14)
    assert_whole(workspace, portal, workspace.refresh("t")[0])


def test_a_counter_with_no_heading_is_named_by_its_field_and_is_no_news(workspace, site):
    portal = Portal(site, [row | {"views": row["id"] % 89} for row in notices(14)])
    site.pages["/list"] = portal.shell.replace("[x.state]}", "[x.state]}<td>${x.views}")
    assert crawl(workspace, portal).ok
    assert "views" in held(workspace)[0]
    portal.rows = [row | {"views": row["views"] + 1 + row["id"] % 5} for row in portal.rows]
    assert workspace.refresh("t")[0].changed == 0


def test_a_frame_that_a_script_makes_is_read_again_without_a_browser(workspace, site, monkeypatch):
    site.pages["/list"] = "<div id=a></div><script>a.innerHTML = '<iframe src=/f?p=1>'</script>"

    def frame(visit):
        number = int(visit.path.rpartition("=")[2])
        rows = notices(16)[(number - 1) * SIZE :]
        cells = "<tr><td><a href=/notice/{id}>{title}</a><td>{buyer}"
        onward = f"<a href=/f?p={number + 1}>Next</a>" * (len(rows) > SIZE)
        return Reply(f"<table>{''.join(map(cells.format_map, rows[:SIZE]))}</table>{onward}")

    site.pages["/f"] = frame
    assert workspace.crawl(site.url("/list"), "t", delay=0).new == 16
    report = refresh_without_browser(workspace, monkeypatch)
    assert (report.status, report.new, report.changed) == ("complete", 0, 0)


def test_links_that_no_field_tells_are_had_by_clicking_every_row(workspace, site):
    click = "open('/notice/' + answer.rows[at].id.toString(16))"
    portal = Portal(site, notices(14), title="${x.title + '.'.repeat(x.id % 3)}", click=click)
    assert crawl(workspace, portal).ok
    links = {site.url(f"/notice/{row['id']:x}") for row in portal.rows}
    assert {row["link"] for row in held(workspace)} == links
    portal.rows = notices(15)
    [report] = workspace.refresh("t")
    assert (report.status, report.new, report.changed) == ("complete", 1, 0)


@pytest.mark.parametrize("link", ["drawn", "clicked"])
def test_a_code_that_every_watched_link_shares_is_not_frozen(workspace, site, link):
    rows = [row | {"kind": "zb" if row["views"] > 3 else "cg"} for row in notices(33)]
    parts = {"title": '<a href="/${x.kind}/${x.id}">${x.title}</a>'}
    if link == "clicked":
        click = "open(`/${answer.rows[at].kind}/${answer.rows[at].id}`)"
        parts = {"title": "${x.title}", "click": click}
    assert crawl(workspace, Portal(site, rows, **parts)).ok
    links = {row["link"] for row in held(workspace)}
    assert links == {site.url(f"/{row['kind']}/{row['id']}") for row in rows}
    assert rule_of(workspace).request


def test_a_field_that_a_link_spells_by_chance_leaves_the_link_alone(workspace, site, monkeypatch):
    portal = Portal(site, [row | {"kind": "notice"} for row in notices(20)])
    assert_whole(workspace, portal, crawl(workspace, portal))
    portal.rows = [notices(21)[0] | {"kind": "award"}, *portal.rows]
    [report] = workspace.refresh("t")
    assert (report.new, report.changed) == (1, 0)
    assert_whole(workspace, portal, report)
    assert not refresh_without_browser(workspace, monkeypatch).notes


@pytest.mark.parametrize("least", [4, 22])
def test_a_label_that_a_script_works_out_from_a_number_follows_it(workspace, site, least):
    """The watched rows all have one label, or have labels that happen to go with a code."""
    rows = [row | {"state": int(row["views"] < least)} for row in notices(27)]
    portal = Portal(site, rows)
    site.pages["/list"] = portal.shell.replace("x.state", f"+(x.pence < {123_400 * least})")

    def answer(visit):
        reply = json.loads(portal.answer(visit).body)
        reply["rows"] = [row | {"state": int(3 < row["views"] < least)} for row in reply["rows"]]
        return Reply(json.dumps(reply), headers={"Content-Type": "application/json"})

    site.pages["/api"] = answer
    assert_whole(workspace, portal, crawl(workspace, portal))


def test_a_list_that_its_script_pages_is_not_watched_again(workspace, site, monkeypatch):
    part = f"all.rows.slice((page - 1) * {SIZE}, page * {SIZE})"
    load = f"""(window.got ??= json("/all")).then(
      all => ({{rows: {part}, more: page * {SIZE} < all.rows.length}}))"""
    portal = Portal(site, notices(19), load)
    site.pages["/all"] = lambda visit: Reply(
        json.dumps({"rows": portal.rows}), headers={"Content-Type": "application/json"}
    )
    assert_whole(workspace, portal, crawl(workspace, portal))
    portal.rows = notices(20)
    report = refresh_without_browser(workspace, monkeypatch)
    assert_whole(workspace, portal, report)
    assert not report.notes


@pytest.mark.parametrize("given_in", ["url", "form"])
def test_a_capped_date_range_is_split_in_the_browser(workspace, site, given_in):
    head = """<form onsubmit="return false"><input name=a id=a><input name=b id=b>
      <a onclick="page = 0; turn()">Search</a></form><p id=count></p>
      <script>const given = new URLSearchParams(location.search)</script>"""
    span = 'a: a.value || given.get("a"), b: b.value || given.get("b")'
    load = SIGNED.replace("p: page", f"p: page, {span}")
    load += ".then(got => (count.innerText = `${got.total} results`, got))"
    portal, signed = Portal(site, notices(30), load, head=head), once_each()
    days = {row["Notice"]: row["Published"] for row in portal.expected}

    def answer(visit):
        sent = json.loads(visit.body)
        if (start := signed(visit, sent)) is None:
            return Reply("{}", status=403)
        rows = [
            r for r in portal.rows if (sent["a"] or "") <= days[r["title"]] <= (sent["b"] or "9")
        ]
        shown = rows[: 3 * SIZE][start:]
        found = {"rows": shown[:SIZE], "more": len(shown) > SIZE, "total": len(rows)}
        return Reply(json.dumps(found), headers={"Content-Type": "application/json"})

    site.pages["/api"] = answer
    dates = {"a": min(days.values()), "b": max(days.values())}
    if given_in == "url":
        portal.url += "?a={a}&b={b}".format_map(dates)
    report = crawl(workspace, portal, form=dates if given_in == "form" else None)
    assert_whole(workspace, portal, report)
    assert rule_of(workspace).browser
    assert report.sources[0].why.code == "verdict.parts"


ENDLESS = """let page = 0, busy; addEventListener("scroll", async () => {
  if (busy || scrollY + innerHeight < document.body.scrollHeight - 50) return;
  busy = true;
  const rows = await (await fetch("/more?p=" + ++page)).text();
  document.querySelector("tbody").insertAdjacentHTML("beforeend", rows);
  busy = !rows;
})"""


@pytest.mark.parametrize(("script", "count"), [(ENDLESS, 40), ("document.title = 1", 17)])
def test_a_list_of_odd_length_is_watched_if_its_script_loads_on_scrolling(
    site, workspace, script, count
):
    rows = loads(40)
    site.pages["/"] = table(rows[:17]) + "<style>td{height:90px}</style><script src=/a.js></script>"
    site.pages["/a.js"] = Reply(script, headers={"Content-Type": "text/javascript"})
    for page in range(1, 6):
        shown = table(rows[17 * page : 17 * page + 17]).partition("<th>日期")[2]
        site.pages[f"/more?p={page}"] = shown.partition("</table>")[0]
    report = workspace.crawl(site.url(), "t", delay=0)

    assert (report.ok, report.new, bool(report.notes)) == (True, count, script == ENDLESS)
