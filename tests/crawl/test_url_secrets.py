"""A key in a start URL goes to its site, and nowhere else."""

import json
import logging
from urllib.parse import parse_qs, quote, urlsplit

import pytest
from hypothesis import given
from hypothesis import strategies as st

from gleanery import Placement
from gleanery.errors import UsageError
from gleanery.redaction import Mask, masked
from gleanery.rules import toml
from tests.boards import loads, table
from tests.sites import Reply, redirect

KEY = "k3Y+9z/Qw7LmP0x2Rt5="
IN_URL = quote(KEY, safe="")


def keyed_board(site, rows, name="api_key", key=KEY):
    """Three pages that want the key, and echo it in every link."""
    query = f"{name}={quote(key, safe='')}"

    def page(visit):
        url = urlsplit(visit.path)
        asked = parse_qs(url.query)
        if asked.get(name) != [key]:
            return Reply(status=401)
        if url.path == "/start":
            return redirect(f"/list?{query}&page=1")
        if url.path != "/list":
            return f"<h1>货源</h1><dl><dt>编号<dd>{url.path}<dt>来源<dd>{site.url(visit.path)}</dl>"
        number = int(asked["page"][0])
        pager = f"<a href='/list?{query}&amp;page={number + 1}'>下一页</a>" * (number < 3)
        return table(rows[4 * number - 4 : 4 * number], pager, link=f"/load/{{}}?{query}")

    site.pages["*"] = page
    return site.url(f"/start?{query}")


def leaks(folder, *spellings):
    files = (path for path in folder.rglob("*") if path.is_file() and path.parent.name != "secrets")
    return [p.name for p in files if any(one.encode() in p.read_bytes() for one in spellings)]


@pytest.mark.parametrize("options", [{}, {"details": True}, {"site": True}, {"keywords": ["钢材"]}])
def test_a_key_reaches_its_site_and_nothing_else(site, workspace, tmp_path, caplog, options):
    rows = loads(12)
    with caplog.at_level(logging.DEBUG, "gleanery"):
        first = workspace.crawl(keyed_board(site, rows), "loads", delay=0, **options)
        rows[0]["运费"] = "5元"
        reports = workspace.refresh()

    assert first.new >= 12
    assert [(r.failures, r.new) for r in reports] == [({}, 0)]
    assert "5元" in workspace.digest(reports[0]) or options
    assert not [path for path in site.paths if "SECRET" in path]
    for collection in workspace.collections():
        workspace.export(collection.name, tmp_path / f"{collection.name}.jsonl")
    assert workspace.search("钢材").total
    (tmp_path / "said").write_text(caplog.text + workspace.digest(first), "utf-8")
    assert leaks(tmp_path, "Qw7LmP0x2Rt5") == []
    assert leaks(workspace.path, "api_key=SECRET_api_key")


@pytest.mark.parametrize("name", ["PHPSESSID", "session_id", "sid"])
def test_a_session_id_is_a_secret_too(site, workspace, tmp_path, name):
    key = "0f3c9a7be1d24c58a6b0f3c9a7be1d24"

    assert workspace.crawl(keyed_board(site, loads(12), name, key), "loads", delay=0).new == 12
    assert workspace.refresh()[0].unchanged == 12
    assert leaks(tmp_path, key) == []


def test_a_session_id_in_a_path_is_masked_without_the_query():
    url = "https://a.example/list;jsessionid={}?page=2"

    assert masked(url.format("A1B2C3D4E5F6.node1")) == url.format("SECRET_jsessionid")


def test_a_node_gets_the_key(site, workspace):
    url, placement = keyed_board(site, loads(12)), Placement(processes=1)
    assert workspace.crawl(url, delay=0, placement=placement).new == 12
    assert leaks(workspace.path, "Qw7LmP0x2Rt5") == []


SCRIPTED = """<table><thead><tr><th>货物<th>出发地<th>运费</thead><tbody></tbody></table><script>
const key = new URLSearchParams(location.search).get("api_key");
fetch("/rows", {headers: {"X-Key": key}}).then((r) => r.json()).then(({rows}) => {
  document.querySelector("tbody").innerHTML = rows.map((row) =>
    `<tr><td><a href="/load/${row.number}${location.search}">${row.货物}</a>
     <td>${row.出发地}<td>${row.运费}`).join("");
});
</script>"""


def test_a_pages_script_can_use_the_key(site, workspace, browser):
    rows = Reply(json.dumps({"rows": loads(8)}), headers={"Content-Type": "application/json"})
    site.pages[f"/?api_key={IN_URL}"] = SCRIPTED
    site.pages["/rows"] = lambda visit: rows if visit.headers["X-Key"] == KEY else Reply(status=401)

    assert workspace.crawl(site.url(f"/?api_key={IN_URL}"), delay=0).new == 8
    assert workspace.refresh()[0].unchanged == 8
    assert leaks(workspace.path, "Qw7LmP0x2Rt5") == []


def test_a_new_key_replaces_the_old_one(site, workspace):
    workspace.crawl(keyed_board(site, loads(12)), delay=0)
    report = workspace.crawl(keyed_board(site, loads(12), key="another"), delay=0)
    assert (report.new, report.unchanged, workspace.refresh()[0].unchanged) == (0, 12, 12)
    workspace.stop_watching(report.collection, workspace.status()[0].sources[0].address)
    assert not list((workspace.path / "secrets").iterdir())


def test_each_source_sends_its_own_key(site, workspace):
    for path, key in (("/a", "first"), ("/b", "second")):
        site.pages[f"{path}?api_key={key}"] = table(loads(5))
    urls = [site.url("/a?api_key=first"), site.url("/b?api_key=second")]
    assert workspace.crawl(urls, delay=0).new == 10
    assert workspace.refresh()[0].unchanged == 10
    with pytest.raises(UsageError, match="differ only in"):
        workspace.crawl([urls[0], site.url("/a?api_key=second")])


def test_another_site_cannot_ask_for_the_key(site, new_site, workspace):
    other = new_site()
    other.pages["*"] = table(loads(5))
    site.pages["/"] = redirect(other.url(f"/?api_key={IN_URL}"))
    workspace.crawl([site.url(f"/?api_key={IN_URL}"), other.url("/own")], delay=0)
    assert sorted(other.paths) == ["/?api_key=SECRET_api_key", "/own"]


def test_a_workspace_without_its_secrets_says_so(site, workspace):
    workspace.crawl(keyed_board(site, loads(12)), "loads", delay=0)
    (workspace.path / "secrets" / "1.json").unlink()
    site.visits.clear()
    (failed,) = workspace.refresh()[0].failed_pages
    assert "placeholder" in failed.message
    with pytest.raises(UsageError, match="placeholder"):
        workspace.crawl(failed.url, "other")
    assert (site.visits, len(workspace.collections())) == ([], 1)


def test_previews_rules_and_errors_hold_no_key(site, workspace, cli):
    url = keyed_board(site, loads(12)).replace("//", "//ann:pa55word@")
    site.pages["/broken"] = Reply(status=404)
    (preview,) = workspace.preview([url])
    assert "SECRET_api_key" in preview.next_url
    broken = site.url(f"/broken?api_key={IN_URL}")
    runs = [cli("extract", url), cli("extract", broken, status=1), cli("crawl", broken, status=1)]
    runs += [cli("crawl", f"htp://a/?api_key={IN_URL}", status=2), cli("status", "--json")]
    said = repr(preview) + toml.dumps(preview.rule) + "".join(r.stdout + r.stderr for r in runs)
    assert "Qw7LmP0x2Rt5" not in said
    assert "pa55word" not in said


@pytest.mark.parametrize(
    "query",
    [
        "api_key=1", "apiKey=abc", "X-Api-Key=abc", "access_token=abc", "client_secret=abc",
        "password=abc", "serviceKey=a%2Bb", "subscription-key=abc", "auth%5Btoken%5D=abc",
        "token=s3cret", "key=AIzaSyD-9tSrke72PouQMnMX", "ak=0f3c9a7be1d24c58a6b0f3c9a7be1d24",
    ],
)  # fmt: skip
def test_credentials_are_masked(query):
    name, _, value = query.partition("=")
    url = masked(f"https://a.example/?page=2&{query}&q=x#top")
    assert url.startswith(f"https://a.example/?page=2&{name}=SECRET_")
    assert url.endswith("&q=x#top")
    assert value not in url.removeprefix("https://a.example/?page=2")
    assert masked(url) == url


@pytest.mark.parametrize(
    "query",
    [
        "key=%E9%92%A2%E6%9D%90%E9%92%A2%E6%9D%90", "key=samsung-galaxy-s24-ultra", "token=USDT",
        "keyword=0f3c9a7be1d24c58a6b0f3c9a7be1d24", "pageToken=CAUQAA9f8e7d", "author=annsmith",
        "token=0x0f3c9a7be1d24c58a6b0f3c9a7be1d24", "secretary=ann", "code=600519", "api_key=",
        "key=91310000MA1FL0Y27X", "code=0f3c9a7be1d24c58a6b0f3c9a7be1d24",
    ],
)  # fmt: skip
def test_other_parameters_are_left_alone(query):
    assert masked(f"https://a.example/?{query}") == f"https://a.example/?{query}"


def test_values_that_may_be_ids_stay_apart():
    assert masked("/?token=share-one") != masked("/?token=share-two")


def test_a_short_key_is_masked_only_after_its_name():
    text = """demo ?api_key=demo& %3Fapi_key%3Ddemo "api_key": "demo" name=api_key value='demo'"""
    others = " api_key=demos my_api_key=demo"
    hidden = Mask(["/?api_key=demo"]).hide_text(text + others)
    assert hidden == "demo" + text[4:].replace("demo", "SECRET_api_key") + others


@given(st.text("abXY019+/=-_", min_size=16, max_size=40))
def test_every_echo_is_masked_and_a_request_gets_the_key_back(key):
    url = f"https://a.example/?access_token={quote(key, safe='')}&page=2"
    mask = Mask([url])
    for echo in (key, quote(key), quote(quote(key, safe=""), safe=""), key.replace("/", r"\/")):
        assert mask.hide_text(f"<{echo}>") == "<SECRET_access_token>"
    assert mask.reveal(masked(url)) == url
    assert json.loads(mask.reveal('"SECRET_access_token"', quoted=False)) == key
