"""Sources that start from a request: a cURL command, a body, a form, a page or date placeholder."""

import json
from datetime import date, timedelta
from urllib.parse import parse_qsl, urlsplit

import pytest
from msgspec.structs import replace

from gleanery import Placement
from gleanery.errors import UsageError
from tests.boards import cargo, cargo_of, load, loads, table
from tests.serving import serving
from tests.sites import Reply, redirect

TODAY = date.today()


def asked(visit):
    text = visit.body.encode("latin-1").decode()
    body = json.loads(text) if text.startswith("{") else dict(parse_qsl(text))
    return dict(parse_qsl(urlsplit(visit.path).query)) | body


def as_json(rows, **around):
    items = [
        {"货物": row["货物"], "日期": row["日期"], "url": f"/load/{row['number']}"} for row in rows
    ]
    return Reply(
        json.dumps({"rows": items, **around}), headers={"Content-Type": "application/json"}
    )


def cut(rows, number, size=10):
    return rows[size * (int(number) - 1) : size * int(number)] if int(number) > 0 else []


def why(report):
    return report.sources[0].why.code.removeprefix("verdict.")


@pytest.mark.parametrize(
    ("start", "first_row", "counter"),
    [
        ("?pi=1&ps=10", lambda q: 10 * (int(q["pi"]) - 1), "?pi"),
        ("?kind=1&ym=0", lambda q: 10 * int(q["ym"]), "?ym"),
        ("?qs=0&n=10", lambda q: int(q["qs"]), "?qs+rows"),
        ("", lambda q: 10 * (int(q.get("pageNum", 1)) - 1), "?pageNum"),
        ("", lambda q: 10 * int(q.get("page", 0)), "?page=0"),
        ("", lambda q: int(q.get("skip", 0)), "?skip+rows"),
        ("?o=%7B%22yema%22%3A1%7D", lambda q: 10 * (json.loads(q["o"])["yema"] - 1), "?yema"),
    ],
)
def test_the_paging_parameter_is_found_by_trying(site, workspace, crawl, start, first_row, counter):
    def answer(visit):
        rows = loads(25) if asked(visit).get("kind", "1") == "1" else loads(90)
        return as_json(rows[first_row(asked(visit)) :][:10], total=len(rows))

    site.pages["/api"] = answer

    assert why(crawl(site.url(f"/api{start}"))) == "total_held"
    assert cargo(workspace) == cargo_of(loads(25))
    assert f'next = "{counter}"' in workspace.rules("loads")[0].toml
    site.visits.clear()
    assert workspace.refresh()[0].unchanged == 25
    assert len(site.paths) == 3


def test_without_a_total_another_category_is_not_taken_for_the_next_page(site, workspace, crawl):
    site.pages["/api"] = lambda visit: as_json(cut(loads(30), asked(visit)["category"]))

    assert crawl(site.url("/api?category=1")).new == 10


def test_a_list_that_no_parameter_pages_is_incomplete(site, crawl):
    site.pages["/api"] = lambda visit: (
        Reply(status=400) if "p" in asked(visit) else as_json(loads(10), total=50)
    )
    report = crawl(site.url("/api"))

    assert (report.ok, report.pages, why(report)) == (False, 1, "one_page")


def test_a_list_that_counts_from_zero_gets_its_first_page(site, workspace, crawl):
    site.pages["/api"] = lambda visit: as_json(
        cut(loads(25), int(asked(visit)["page"]) + 1), total=25
    )

    assert crawl(site.url("/api?page=1")).ok
    assert sorted(cargo(workspace)) == sorted(cargo_of(loads(25)))


@pytest.mark.parametrize(
    "past_the_end", [Reply(status=404), "", table([]), "<h1>出错了</h1>", None]
)
@pytest.mark.parametrize("path", ["/l/{page}/x", "/l/%7Bpage%7D/x", "/l/{page|minus 1|times 10}/x"])
def test_a_page_placeholder_counts_to_the_end(site, workspace, crawl, path, past_the_end):
    for number in (1, 2, 3):
        site.pages[f"/l/{10 * (number - 1) if 'times' in path else number}/x"] = table(
            cut(loads(25), number)
        )
    site.pages["*"] = table(cut(loads(25), 3)) if past_the_end is None else past_the_end

    assert crawl(site.url(path)).ok
    assert cargo(workspace) == cargo_of(loads(25))


@pytest.mark.parametrize("text", ["{today-7}", "{today-1m}", "{today|datum y}", "{today - 7d}"])
def test_a_misspelt_placeholder_is_refused(site, crawl, text):
    with pytest.raises(UsageError, match="not understood"):
        crawl(site.url(f"/l?from={text}"))


def serve_api(site):
    def answer(visit):
        sent = asked(visit)
        if (
            visit.headers["Cookie"] != "sid=s3cr3t-cookie"
            or sent.get("_token") != "b0dy/t0ken+value"
        ):
            return Reply(status=403)
        rows = [row for row in loads(50) if sent["q"] in row["货物"]]
        return as_json(cut(rows, sent["pageNo"], 4), total=len(rows))

    site.pages["/api/search"] = answer


def command(site, word="钢材", page=""):
    body = json.dumps({"q": word, "pageNo": 2, "_token": "b0dy/t0ken+value"}, ensure_ascii=False)
    return f"""curl '{site.url("/api/search")}' \\
      -H 'accept: application/json' -H 'content-type: application/json' \\
      -H 'user-agent: Mozilla/5.0' \\
      -H 'referer: {page or site.url("/search")}' -b 'sid=s3cr3t-cookie' \\
      --data-raw '{body}' --compressed
    """


def test_a_curl_command_is_a_source_and_its_secrets_stay_secret(site, workspace, cli, tmp_path):
    serve_api(site)
    site.pages["*"] = lambda visit: f"<h1>{visit.path}</h1><dl><dt>联系人：<dd>王{visit.path}</dl>"
    (tmp_path / "search.txt").write_text(command(site), "utf-16")

    said = cli(
        "crawl", "--curl", "search.txt", "--name", "loads", "--delay", 0, "--details", "-v"
    ).stderr

    assert cargo(workspace) == [row["货物"] for row in loads(50) if "钢材" in row["货物"]]
    assert all("联系人" in record.fields for record in workspace.records("loads"))
    sent = {visit.method: visit.headers for visit in site.visits}
    assert (sent["POST"]["Accept"], sent["POST"]["Referer"]) == (
        "application/json",
        site.url("/search"),
    )
    assert "html" in sent["GET"]["Accept"]
    assert sent["POST"]["User-Agent"].startswith("gleanery")
    (tmp_path / "search.txt").unlink()
    assert workspace.refresh()[0].unchanged == 10
    stored = b"".join(path.read_bytes() for path in workspace.path.glob("gleanery.db*"))
    assert not any(word in stored + said.encode() for word in (b"s3cr3t", b"t0ken"))


def test_each_body_is_a_source_and_a_new_token_renews_it(site, workspace, crawl):
    serve_api(site)
    assert not crawl(curl=command(site).replace("b0dy", "lapsed")).ok
    assert [crawl(curl=command(site, word)).new for word in ("钢材", "玉米", "钢材")] == [10, 10, 0]

    first, _ = workspace.status("loads")[0].sources
    workspace.stop_watching("loads", first.address)
    assert len(workspace.refresh()[0].sources) == 1


def test_links_in_data_belong_to_the_page_which_gets_none_of_its_secrets(
    site, new_site, workspace, crawl
):
    serve_api(site)
    page = new_site()
    page.pages["*"] = "<h1>Load</h1>"
    crawl(page.url("/search"), curl=command(site), details=True)

    assert next(workspace.records("loads")).fields["url"] == page.url("/load/50")
    assert {visit.headers["Cookie"] for visit in page.visits} == {None}
    assert len(page.paths) == 10


def test_a_posted_body_that_gives_bare_rows_is_paged(site, workspace, crawl):
    site.pages["/rows"] = lambda visit: table(cut(loads(25), asked(visit)["pageNo"]))

    assert crawl(site.url("/rows"), data="q=a&pageNo=1").ok
    assert cargo(workspace) == cargo_of(loads(25))


FORM = """<form action=/site-search><input name=q></form>
<form method=post action=/results><input type=hidden name=state value=abc>
<label for=k>关键词：</label><input id=k name=ctl00$kw> 地区 <select name=area><option value=>全部
<option value=11>北京</select> <input name=from placeholder=开始日期>
<label><input type=radio name=kind value=1 checked>招标</label>
<label><input type=radio name=kind value=2>中标</label>
<input type=checkbox name=open checked> 仅看未截止
<input type=submit name=go value=搜索><input type=submit name=no></form>"""


def test_a_form_is_filled_in_as_a_person_would(site, workspace, crawl):
    site.pages["/"] = Reply(f"<meta charset=gbk>{FORM}".encode("gbk"))
    site.pages["/results"] = table(loads(5))
    values = {
        "关键词": "钢材",
        "地区": "北京",
        "开始日期": "{today-7d}",
        "kind": "中标",
        "仅看未截止": "no",
    }

    assert crawl(site.url(), form=values).new == 5
    assert dict(parse_qsl(site.visits[-1].body, encoding="gbk")) == {
        "state": "abc",
        "ctl00$kw": "钢材",
        "area": "11",
        "from": str(TODAY - timedelta(7)),
        "kind": "2",
        "go": "搜索",
    }
    assert workspace.refresh()[0].unchanged == 5
    assert crawl(site.url(), form=["kw=玉米"]).new == 5


@pytest.mark.parametrize(
    ("value", "said"), [("word=a", "ctl00$kw, area"), ("area=上海", "全部, 北京")]
)
def test_a_wrong_field_or_choice_names_the_right_ones(site, workspace, crawl, value, said):
    site.pages["/"] = FORM

    assert said in crawl(site.url(), form=[value]).failed_pages[0].message
    assert workspace.collections() == []


def dated(per_day, days=20):
    return [
        load(1000 - per_day * day - n, 日期=str(TODAY - timedelta(day)))
        for day in range(days)
        for n in range(per_day)
    ]


def serve_search(site, rows, total=len, past_cap=None, is_exclusive=False):
    """Three pages of ten at most."""

    def answer(visit):
        sent = asked(visit)
        found = [row for row in rows if sent["from"] <= row["日期"] <= sent["to"]]
        found = [row for row in found if not (is_exclusive and row["日期"] == sent["to"])]
        if int(sent["page"]) > 3 and past_cap:
            return past_cap
        return as_json(cut(found[:30], sent["page"]), **({"total": total(found)} if total else {}))

    site.pages["/api"] = answer
    return site.url("/api?from={today-30d}&to={today+1d}&page=1")


@pytest.mark.parametrize(
    "site_is", [{}, {"total": None}, {"past_cap": Reply(status=400)}, {"is_exclusive": True}]
)
def test_a_capped_date_range_is_split_until_each_part_fits(site, workspace, crawl, site_is):
    report = crawl(serve_search(site, dated(7), **site_is))

    assert (report.ok, why(report), report.repeats) == (True, "parts", 0)
    assert sorted(cargo(workspace)) == sorted(cargo_of(dated(7)))
    assert {record.copies for record in workspace.records("loads")} == {1}
    (again,) = workspace.refresh()
    assert (again.ok, again.new, again.unchanged) == (True, 0, 140)


def test_a_split_search_resumes_after_a_budget(site, workspace, crawl):
    url = serve_search(site, dated(7))
    for _ in range(20):
        if crawl(url, max_pages=4).status == "complete":
            break

    assert len(cargo(workspace)) == 140
    assert len(set(site.paths)) == len(site.paths)


@pytest.mark.parametrize("total", [len, None])
def test_a_day_over_the_cap_is_named(site, crawl, total):
    report = crawl(serve_search(site, dated(35, 2), total))

    assert (report.ok, why(report), report.new) == (False, "day_capped", 60)


@pytest.mark.parametrize(("total", "verdict"), [({}, "pager_ended"), ({"total": 500}, "capped")])
def test_splitting_stops_where_a_site_ignores_the_dates(site, crawl, total, verdict):
    site.pages["/api"] = lambda visit: as_json(cut(loads(20), asked(visit)["page"]), **total)
    report = crawl(site.url("/api?a=1990-01-01&b=2030-01-01&page=1"))

    assert (why(report), report.new) == (verdict, 20)
    assert len(site.paths) < 60


def test_a_search_that_the_session_holds_is_split_too(site, workspace, crawl):
    found = []

    def search(visit):
        found[:] = [
            row for row in dated(4) if asked(visit)["a"] <= row["日期"] <= asked(visit)["b"]
        ]
        return redirect("/results?page=1", 303)

    def results(visit):
        number = int(asked(visit)["page"])
        link = f"<a href='?page={number + 1}'>下一页</a>" * (10 * number < len(found[:30]))
        return table(cut(found, number), f"共 {len(found)} 条 {link}")

    site.pages |= {
        "/": "<form method=post action=/s><input name=a><input name=b></form>",
        "/s": search,
        "/results": results,
    }

    assert crawl(site.url(), form={"a": "{today-40d}", "b": "{today}"}).ok
    assert len(cargo(workspace)) == 80


def test_rows_that_leave_a_window_are_not_gone_and_an_empty_one_is_no_failure(
    site, workspace, crawl
):
    rows = dated(1, 12)
    crawl(serve_search(site, rows))
    rows.clear()

    assert [(r.ok, r.gone) for _ in range(3) for r in workspace.refresh()] == [(True, 0)] * 3
    assert not any(workspace.history(record.id) for record in workspace.records("loads"))


def test_a_search_can_be_previewed_and_crawled_over_http(site, workspace, cli, tmp_path):
    serve_api(site)
    site.pages |= {"/": FORM, "/results": table(loads(5))}
    (tmp_path / "search.txt").write_text(command(site), "utf-8")

    assert cli("extract", "--curl", "search.txt", "--format", "jsonl").stdout.count("钢材") == 4
    with serving(workspace.path) as server:
        assert (
            len(server.api("POST", "/preview", {"url": site.url(), "form": ["kw=a"]})["records"])
            == 5
        )
        assert server.api("POST", "/preview", {"curl": command(site)})["total"] == 10
        assert (
            server.post("/api/preview", json={"curl": str(tmp_path / "search.txt")}).status_code
            == 400
        )
        name = server.api("POST", "/crawls", {"curl": command(site), "delay": 0})["collection"]
        assert [source["verdict"] for source in server.wait_for(name)["sources"]] == ["complete"]


def test_a_node_sends_a_search_with_its_secrets(site, crawl):
    serve_api(site)

    assert crawl(curl=command(site), placement=Placement(processes=2)).new == 10


SHELL = """<title>货源</title><table><thead><tr><th>货物<th>日期<tbody></table>
<button id=next>下一页</button><script>
let page = 1;
async function show() {
  const {rows, total} = await (await fetch(`/api${location.search}&page=${page}`)).json();
  document.querySelector('tbody').innerHTML =
    rows.map(r => `<tr><td><a href="${r.url}">${r.货物}</a><td>${r.日期}`).join('');
  next.disabled = page * 10 >= Math.min(30, total);
}
next.onclick = () => { page++; show() };
show();
</script>"""


@pytest.mark.usefixtures("browser")
def test_a_learned_request_rolls_with_its_page_and_is_split(site, workspace, crawl):
    serve_search(site, dated(4))
    site.pages["/search"] = SHELL
    report = crawl(site.url("/search?from={today-30d}&to={today}"))

    assert (why(report), len(cargo(workspace))) == ("parts", 80)
    assert "from={today-30d}&to={today}" in workspace.rules("loads")[0].toml


def as_csv(rows, **headers):
    lines = "".join(f"{row['number']},{row['货物']}\n" for row in rows)
    return Reply(f"number,货物\n{lines}", headers={"Content-Type": "text/csv", **headers})


@pytest.mark.parametrize("path", ["/loads.csv", "/loads.csv?limit=200", "/loads.csv?limit=5000"])
@pytest.mark.parametrize("is_newest_first", [True, False])
def test_data_that_stops_at_a_usual_cap_is_incomplete(
    site, workspace, crawl, path, is_newest_first
):
    rows = loads(230) if is_newest_first else loads(230)[::-1]
    site.pages["/loads.csv"] = as_csv(rows[:200])

    assert crawl(site.url(path)).sources[0].verdict == "incomplete"
    assert workspace.refresh()[0].ok == is_newest_first


@pytest.mark.parametrize("name", ["offset", "$offset", "_next"])
def test_capped_data_is_read_on_where_a_parameter_leads_on(site, crawl, name):
    rows = loads(230)[::-1]
    site.pages["/loads.csv"] = lambda visit: as_csv(rows[int(asked(visit).get(name, 0)) :][:200])

    report = crawl(site.url("/loads.csv"))

    assert (report.ok, report.new) == (True, 230)


def test_a_round_number_of_rows_is_whole_in_a_stored_file_or_by_the_rule(site, workspace, crawl):
    site.pages["/a.csv"] = as_csv(loads(200), **{"Last-Modified": "Mon, 04 Jan 2027 08:00:00 GMT"})
    site.pages["/b.csv"] = as_csv(loads(200))
    [preview] = workspace.preview([site.url("/b.csv")])

    assert crawl(site.url("/a.csv")).ok
    assert crawl(site.url("/b.csv"), rule=replace(preview.rule, next="/none")).ok


def test_a_static_list_is_paged_by_a_counter_with_no_usual_name(site, crawl):
    def answer(visit):
        sent = asked(visit)
        rows = loads(25) if sent["lb"] == "1" else loads(90)[:40]
        return Reply(f"<meta charset=utf-8>{table(cut(rows, sent['ym']))}<p>共 {len(rows)} 条</p>")

    site.pages["/list"] = answer

    report = crawl(site.url("/list?lb=1&ym=1"))

    assert (why(report), report.new) == ("total_held", 25)


@pytest.mark.parametrize(("known", "verdict"), [("page", "complete"), ("city", "incomplete")])
def test_an_empty_second_page_ends_capped_data_only_by_a_parameter_that_is_known(
    site, crawl, known, verdict
):
    """Any other parameter is taken for a filter, which no row passes."""
    site.pages["/loads.csv"] = lambda visit: as_csv(
        loads(100) if asked(visit) in ({}, {known: "1"}) else []
    )

    assert crawl(site.url("/loads.csv")).sources[0].verdict == verdict
