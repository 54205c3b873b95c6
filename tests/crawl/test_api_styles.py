"""The paging conventions of common frameworks and APIs, each from the URL of its first page."""

import json
from urllib.parse import parse_qsl, urlsplit

import pytest

from tests.boards import cargo_of, loads
from tests.sites import Reply

ROWS = [{"id": row["number"], "name": row["货物"], "day": row["日期"]} for row in loads(30)]
ALL = len(ROWS)


def ten(start):
    return ROWS[int(start) :][:10]


def after(last_id):
    return ALL - int(last_id) + 1 if last_id else 0


def spring(q):
    n = int(q.get("page", 0))
    pageable = {"pageNumber": n, "pageSize": 10, "offset": 10 * n}
    counts = {"totalElements": ALL, "totalPages": 3, "number": n, "last": n == 2}
    return {"content": ten(10 * n), "pageable": pageable, **counts}


def page_helper(q):
    n = int(q.get("pageNum", 1))
    around = {"pageNum": n, "pages": 3, "nextPage": (n + 1) % 4, "hasNextPage": n < 3, "total": ALL}
    return {
        "code": 200,
        "data": {"list": ten(10 * n - 10), "navigatepageNums": [1, 2, 3], **around},
    }


def stripe(q):
    start = after(q.get("starting_after"))
    return {"object": "list", "data": ten(start), "has_more": start < 20}


def odd_cursor(q):
    start = int(q.get("after", "c0")[1:])
    return {"items": ten(start), "meta": {"next_cursor": f"c{start + 10}" if start < 20 else ""}}


def arcgis(q):
    start = int(q.get("resultOffset", 0))
    more = {"exceededTransferLimit": True} if start < 20 else {}
    return {"features": [{"attributes": row} for row in ten(start)], **more}


def odata(q):
    start = int(q.get("$skiptoken", 0))
    more = {"__next": f"/api?$skiptoken={start + 10}"} if start < 20 else {}
    return {"d": {"results": ten(start), **more}}


def ckan(q):
    start = int(q.get("offset", 0))
    links = {"next": f"/api?offset={start + 10}"}
    return {"success": True, "result": {"records": ten(start), "total": ALL, "_links": links}}


def hal(q):
    n = int(q.get("page", 0))
    links = {"next": {"href": f"/api?page={n + 1}"}} if n < 2 else {}
    return {"_embedded": {"loads": ten(10 * n)}, "_links": links, "page": {"totalElements": ALL}}


def null_at_the_end(q):
    return {"code": 0, "msg": "ok", "data": ten(10 * int(q["pageNo"]) - 10) or None}


def express_jsonp(q):
    data = json.dumps({"rows": ten(10 * int(q["page"]) - 10)})
    return "text/javascript", f"/**/ typeof cb === 'function' && cb({data});"


def assignment(q):
    return "application/javascript", f"var list = {json.dumps(ten(10 * int(q['page']) - 10))};"


def solr_xml(q):
    docs = "".join(
        f'<doc><int name="id">{row["id"]}</int><str name="name">{row["name"]}</str></doc>'
        for row in ten(q["start"])
    )
    head = '<lst name="responseHeader"><int name="status">0</int><int name="QTime">1</int></lst>'
    result = f'<result name="response" numFound="{ALL}" start="{q["start"]}">{docs}</result>'
    return "application/xml", f"<response>{head}{result}</response>"


def oai_pmh(q):
    start = int(q.get("resumptionToken", "t0")[1:])
    records = "".join(f"<record><id>{r['id']}</id><t>{r['name']}</t></record>" for r in ten(start))
    following = f"t{start + 10}" * (start < 20)
    token = f'<resumptionToken completeListSize="{ALL}">{following}</resumptionToken>'
    return "text/xml", f"<OAI-PMH><ListRecords>{records}{token}</ListRecords></OAI-PMH>"


def open_search(q):
    entries = "".join(
        f"<entry><id>{r['id']}</id><title>{r['name']}</title></entry>"
        for r in ten(q.get("start", 0))
    )
    total = f'<o:totalResults xmlns:o="urn:o">{ALL}</o:totalResults>'
    return (
        "application/atom+xml",
        f'<feed xmlns="http://www.w3.org/2005/Atom">{total}{entries}</feed>',
    )


def initials(q):
    n = int(q.get("dqy", 1))
    return {"zts": ALL, "dqy": n, "zys": 3, "lb": ten(10 * n - 10)}


def german(q):
    n = int(q.get("seite", 1))
    return {"anzahl": ALL, "seite": n, "treffer": ten(10 * n - 10)}


STYLES = [
    ("", initials),
    ("", german),
    ("", spring),
    ("?page=0&size=10", spring),
    ("", page_helper),
    ("?limit=10", stripe),
    ("", odd_cursor),
    ("?f=json", arcgis),
    ("", odata),
    ("", ckan),
    ("", hal),
    ("?pageNo=1", null_at_the_end),
    ("?page=1", express_jsonp),
    ("?page=1", assignment),
    ("?start=0&rows=10", solr_xml),
    ("?verb=ListRecords", oai_pmh),
    ("?q=a", open_search),
    ("?$limit=10&$offset=0", lambda q: ten(q["$offset"])),
    ("?$limit=10", lambda q: ten(q.get("$offset", 0))),
    ("?limit=10", lambda q: ten(q.get("offset", 0))),
    ("?per_page=10", lambda q: ten(10 * int(q.get("page", 1)) - 10)),
    ("?page[number]=1", lambda q: {"data": ten(10 * int(q["page[number]"]) - 10)}),
    ("?from=0", lambda q: {"hits": {"total": {"value": ALL}, "hits": ten(q["from"])}}),
    ("?page=1", lambda q: {"total": 3, "records": ALL, "rows": ten(10 * int(q["page"]) - 10)}),
    ("?page=1", lambda q: {"total": 3, "rows": ten(10 * int(q["page"]) - 10)}),
    ("?page=1", lambda q: {"total": 10, "rows": ten(10 * int(q["page"]) - 10)}),
]


@pytest.mark.parametrize(("query", "style"), STYLES)
def test_every_row_is_read(site, workspace, crawl, query, style):
    def answer(visit):
        data = style(dict(parse_qsl(urlsplit(visit.path).query)))
        media, text = data if isinstance(data, tuple) else ("application/json", json.dumps(data))
        return Reply(text, headers={"Content-Type": f"{media}; charset=utf-8"})

    site.pages["/api"] = answer
    report = crawl(site.url(f"/api{query}"))

    cells = [cell for record in workspace.records("loads") for cell in record.fields.values()]
    assert [cell for cell in cells if "批" in cell] == cargo_of(loads(ALL))
    assert report.ok, report.failed_pages
    site.visits.clear()
    assert [(again.ok, again.unchanged) for again in workspace.refresh()] == [(True, ALL)]
    assert len(site.paths) <= 4


@pytest.mark.parametrize("data", [None, []])
def test_an_error_code_is_not_the_end_of_the_list(site, crawl, data):
    site.pages["/api?page=1"] = json.dumps({"code": 0, "data": ten(0)})
    site.pages["/api?page=2"] = json.dumps({"code": 40101, "data": data})

    assert not crawl(site.url("/api?page=1")).ok


def test_a_response_that_fills_its_limit_and_cannot_be_paged_is_a_capped_list(
    site, workspace, crawl
):
    site.pages["/api"] = json.dumps(ten(2))
    assert crawl(site.url("/api?limit=10")).sources[0].why.code == "verdict.more_data"

    site.pages["/api"] = json.dumps(ten(0))
    assert [(r.ok, r.missing, r.gone) for _ in "123" for r in workspace.refresh()] == [
        (True, 0, 0)
    ] * 3


@pytest.mark.parametrize(("second", "is_complete"), [(ten(0), False), ([], True)])
def test_a_cursor_must_be_seen_to_lead_nowhere(site, crawl, second, is_complete):
    site.pages["/api"] = lambda visit: json.dumps(
        {"rows": second if "?" in visit.path else ten(0), "next_cursor": "abc"}
    )

    assert crawl(site.url("/api")).ok is is_complete
