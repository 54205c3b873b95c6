import asyncio
import json
import socket

import pytest

from gleanery.crawl.browser.work import Rendered
from gleanery.crawl.options import CrawlOptions
from gleanery.crawl.orders import FetchOrder, Work
from gleanery.errors import MissingExtraError
from gleanery.fetch.browser.chromium import find_chromium
from gleanery.fetch.client import Client
from gleanery.fetch.failures import FetchError
from gleanery.fetch.guard import Permit
from gleanery.fetch.limits import Limits
from gleanery.pages.page import Page
from gleanery.pages.request import Request
from tests.sites import Reply, redirect

LOADS = [f"北京 load {number}" for number in range(60)]
SHELL = """<!doctype html><meta charset=gbk><style>li {height: 60px}</style><ul id=list></ul>
<script>
let page = 0, ended = false;
const items = (rows) => rows.map((row) => `<li>${row}</li>`).join("");
async function load() {
  const rows = await (await fetch(`/api?${page++}`)).json();
  ended = page >= 3;
  return items(rows);
}
const add = async () => ended || list.insertAdjacentHTML("beforeend", await load());
const turn = async () => ended || (list.innerHTML = await load());
</script>"""
LISTS = {
    "timer": "<script>setTimeout(async () => {await add(); await add(); add()}, 700)</script>",
    "button": "<button onclick=add()>Load more…</button><script>add()</script>",
    "chinese link": "<a href=# onclick=add()>点击加载更多</a><script>add()</script>",
    "next button": "<button onclick=turn()>下一页</button><script>turn()</script>",
    "scroll": """<footer style="height: 2000px"></footer><script>add(); let busy;
        onscroll = async () => {
          if (busy || innerHeight + scrollY < document.body.offsetHeight - 5) return;
          busy = true; await add(); busy = false;
        }</script>""",
    "scroll in a box": """<script>list.style = "height: 300px; overflow: auto"; add();
        list.onscroll = () => list.scrollTop + 305 > list.scrollHeight && add()</script>""",
    "only rows in view": f"""<script>const all = {json.dumps(LOADS)};
        list.style = "box-sizing: border-box; margin: 0; height: 3600px";
        (onscroll = () => {{
          const from = Math.floor(scrollY / 60);
          list.style.paddingTop = `${{from * 60}}px`;
          list.innerHTML = items(all.slice(from, from + 16));
        }})()</script>""",
}


pytestmark = pytest.mark.usefixtures("browser")


async def rendered(client, site, headers=None, others=()):
    permit = Permit.for_named(each.url() for each in (site, *others))
    work = Rendered(CrawlOptions(delay=0), {}, Work(), unfolds=True)
    return await work.fetch(client, FetchOrder(1, Request(site.url()), headers or {}, permit, work))


@pytest.fixture(scope="module")
def render():
    """One Chromium for all tests."""
    with asyncio.Runner() as runner:
        client = runner.run(Client(Limits(loads=8)).__aenter__())
        yield lambda *arguments: runner.run(rendered(client, *arguments))
        runner.run(client.__aexit__())


def api(visit):
    start = int(visit.path.partition("?")[2]) * 20
    return json.dumps(LOADS[start : start + 20])


def rows(response):
    page = Page.from_response(response.body, response.url, response.headers["content-type"])
    return [node.text() for node in page.tree.css("li")]


@pytest.mark.parametrize("kind", LISTS)
def test_a_list_built_by_script_is_read_to_its_end(site, render, kind):
    site.pages |= {"/": SHELL + LISTS[kind], "/api": api}
    response = render(site)
    assert rows(response) == LOADS
    assert response.unfinished is None


def test_a_list_without_end_stops_at_the_limit_and_says_so(site, render):
    site.pages["/"] = SHELL + LISTS["button"].replace("add()", "ended=false;add()")
    site.pages["/api"] = lambda visit: json.dumps([f"{visit.path} a", f"{visit.path} b"])
    response = render(site)
    assert len(rows(response)) == 18
    assert response.unfinished.reason == "list too long"


def test_a_failed_load_is_not_taken_for_the_end(site, render):
    site.pages |= {"/": SHELL + LISTS["button"], "/api?0": api}
    site.pages["/api"] = Reply(status=503, headers={"Retry-After": 9})
    response = render(site)
    assert rows(response) == LOADS[:20]
    assert "503" in response.unfinished.message


def test_a_page_that_leads_elsewhere_is_a_redirect(site, render):
    site.pages["/"] = "<script>location = '/list'</script>"
    response = render(site)
    assert (response.status, response.headers["location"]) == (302, site.url("/list"))
    assert site.paths == ["/"]


def test_secrets_go_only_to_the_pages_own_site(new_site, render):
    site, other = new_site(), new_site()
    site.pages["/"] = (
        f"<script>fetch('/api'); fetch('/away')</script><script src={other.url()}></script>"
    )
    site.pages["/api"] = Reply("[]", headers={"Set-Cookie": "seen=1"})
    site.pages["/away"] = redirect(other.url("/there"))
    response = render(site, {"X-Key": "s3cret", "Cookie": "id=s3cret"}, [other])
    assert {
        (v.headers["X-Key"], v.headers["Cookie"][:9])
        for v in site.visits
        if v.path != "/robots.txt"
    } == {("s3cret", "id=s3cret")}
    assert sorted(other.paths) == ["/", "/there"]
    assert not any("s3cret" in str(visit.headers) for visit in other.visits)
    assert response.cookies == ["seen=1"]


def test_the_browser_reaches_no_private_port_that_was_not_named(site, render):
    with (
        socket.create_server(("127.0.0.1", 0)) as tcp,
        socket.socket(type=socket.SOCK_DGRAM) as udp,
    ):
        udp.bind(("127.0.0.1", 0))
        host = f"127.0.0.1:{tcp.getsockname()[1]}"
        site.pages["/away"] = redirect(f"http://{host}/")
        site.pages["/worker.js"] = Reply(
            f"fetch('http://{host}/'); new WebSocket('ws://{host}/')",
            headers={"Content-Type": "text/javascript"},
        )
        site.pages["/"] = f"""<link rel=preconnect href=//{host}><link rel=prefetch href=//{host}/>
            <script src=//{host}/></script><iframe src=//{host}/></iframe><img src=//{host}/>
            <script>fetch('//{host}/'); fetch('/away'); new WebSocket('ws://{host}/');
            navigator.sendBeacon('//{host}/'); open('//{host}/'); new Worker('/worker.js');
            const call = new RTCPeerConnection(
              {{iceServers: [{{urls: 'stun:127.0.0.1:{udp.getsockname()[1]}'}}]}});
            call.createDataChannel('x'); call.setLocalDescription();
            document.write('<li>ran')</script>"""
        assert rows(render(site)) == ["ran"]
        tcp.setblocking(False)
        udp.setblocking(False)
        with pytest.raises(BlockingIOError):
            tcp.accept()
        with pytest.raises(BlockingIOError):
            udp.recv(1)


def test_a_script_that_never_ends_fails_that_page(site):
    async def render():
        async with Client(Limits(seconds=1)) as client:
            await rendered(client, site)

    site.pages["/"] = "<script>while (true);</script>"
    with pytest.raises(FetchError) as raised:
        asyncio.run(render())
    assert raised.value.failure.reason == "timeout"


def test_a_missing_chromium_is_named_with_its_remedy(monkeypatch):
    monkeypatch.setenv("GLEANERY_CHROMIUM", "no-such-browser")
    with pytest.raises(MissingExtraError, match="no-such-browser"):
        find_chromium()
