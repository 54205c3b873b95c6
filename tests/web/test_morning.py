"""The home page's news and troubles, runs, schedules, sources and alerts."""

import json
import re
import time
from threading import Event

from playwright.sync_api import expect

from tests.boards import cargo_of, load, loads, publish, table
from tests.nodes import Workers, free_address, until
from tests.serving import press, serving
from tests.sites import Reply


def state(page):
    return page.locator("#runs .badge").first


def make_due(workspace):
    with workspace._store.transaction() as db:
        db.execute("UPDATE _schedules SET due = 0")


def test_news_gathers_over_runs_until_this_user_has_seen_it(page, site, workspace):
    workspace.crawl(publish(site, loads(20)), "loads", delay=0)
    page.goto("/")
    press(page, "Mark as seen")
    expect(page.locator("#news")).to_contain_text("Nothing has happened since")

    rows = [load(20, 运费="9999元"), *loads(19)[:-1]]
    publish(site, [*loads(32)[:12], *rows])
    workspace.refresh()
    publish(site, [*loads(33)[:13], *rows[:-1]])
    workspace.refresh()
    news = page.locator("#news")
    for counted in ("13 new", "1 changed", "1 missing", "1 gone"):
        expect(news.get_by_role("link", name=counted)).to_be_visible()
    expect(news.locator("li", has_text="→")).to_contain_text("钢材第20批")
    assert workspace.news("loads", "another").counts["new"] == 33

    press(page, "And 8 more.", "link")
    expect(page.locator(".news li")).to_have_count(13)
    press(page, "Records", "link")
    expect(page.locator("td .badge.new")).to_have_count(13)
    press(page, "Hide gone rows", "link")
    expect(page.locator("#total")).to_have_text("32 rows")

    page.goto("/collections/loads/runs")
    page.locator("#runs td a").first.click()
    expect(page.locator(".news")).to_contain_text("And 2 more.")
    page.locator(".news li", has_text="→").get_by_role("link").click()
    expect(page.locator("dl")).to_contain_text("9999元")

    page.goto("/")
    press(page, "Mark as seen")
    press(page, "Undo")
    expect(news.get_by_role("link", name="13 new")).to_be_visible()


def test_news_leaves_out_copies_and_pages_off_the_topic(site, workspace, cli):
    workspace.crawl([publish(site, loads(5), path) for path in ("/a", "/b")], "loads", delay=0)
    assert workspace.news("loads").counts == {"new": 5}

    links = "".join(f"<a href=/{number}>page {number}</a> " for number in range(12))
    site.pages["/"] = f"<title>Cold chain</title><p>Cold chain trucks keep a cold chain. {links}"
    site.pages["*"] = lambda visit: f"<title>Poem {visit.path}</title><p>Roses are red."
    report = workspace.crawl(site.url(), "cold", keywords="cold chain", delay=0)
    assert report.pages > 10
    assert [fields["title"] for fields in report.newest] == ["Cold chain"]
    assert workspace.news("cold", run=report.id).counts == {"new": 1}

    assert "loads: 5 new" in cli("news", "--seen").stdout
    assert cli("news").stdout == ""


def test_a_broken_source_stays_broken_after_another_is_added(page, site, workspace):
    site.pages["/a"] = Reply(status=403)
    workspace.crawl(site.url("/a"), "loads", delay=0)
    assert workspace.crawl(publish(site, loads(5), "/b"), "loads", delay=0).ok
    page.goto("/")
    expect(page.locator("#attention")).to_contain_text("403")
    expect(page.locator("#collections .badge")).to_have_text("needs attention")

    site.pages["/a"] = table(loads(9)[:4])
    page.locator("#attention a").first.click()
    press(page, "Try the failed pages again")
    expect(page.locator("#sources")).to_contain_text("4 records")
    expect(page.locator(".needs-attention")).to_have_count(0)


def test_a_lapsed_login_on_an_https_site_is_mended(visitor, site, workspace, tmp_path, monkeypatch):
    site.use_https(tmp_path, monkeypatch)
    url, valid = site.url("/list"), ["sid=first-secret"]
    site.pages["/list"] = lambda visit: (
        table(loads(5)) if visit.headers["Cookie"] == valid[-1] else Reply(status=401)
    )
    assert workspace.crawl(url, "loads", headers=["Cookie: sid=first-secret"], delay=0).ok
    valid.append("sid=second-secret")
    assert not workspace.refresh()[0].ok

    with serving(workspace.path) as server, visitor.new_context(base_url=server.home) as window:
        page = window.new_page()
        page.goto(server.address)
        page.locator("#attention a").first.click()
        press(page, "Options and login", "link")
        page.get_by_label("Seconds between requests").fill("0.01")
        box = page.get_by_label("Paste a request")
        box.fill("curl https://other.example/ -H 'Cookie: sid=other'")
        press(page, "Save the login")
        expect(page.locator("#toast")).to_contain_text("is for other.example")
        box.fill(f"curl '{url}' \\\n  -b 'sid=second-secret'")
        press(page, "Save the login")
        expect(page.locator("#toast")).to_contain_text("Saved.")
        assert "secret" not in page.content()
        press(page, "Save the options")
        until(lambda: workspace.source("loads", url).options.delay == 0.01)
        press(page, "Refresh now")
        expect(state(page)).to_have_text("complete")
    assert b"second-secret" not in (workspace.path / "gleanery.db").read_bytes()


def test_each_form_of_a_login_is_sent(server, site, workspace):
    workspace.crawl(url := publish(site, loads(5)), "loads", delay=0)
    jar = "# Netscape HTTP Cookie File\n127.0.0.1\tFALSE\t/\tFALSE\t0\tsid\tjarred"
    for login, header, value in [
        ("a=1; b=x:y", "Cookie", "a=1; b=x:y"),
        ("Authorization: Bearer abc==\nX-Team: 7", "Authorization", "Bearer abc=="),
        (jar, "Cookie", "sid=jarred"),
        ("", "Cookie", None),
    ]:
        server.api("PUT", "/collections/loads/source/login", {"login": login}, url=url)
        workspace.refresh()
        assert site.visits[-1].headers[header] == value


def test_an_open_page_follows_a_scheduled_run_which_sends_its_alert(page, new_site, workspace):
    site, hook = new_site(), new_site()
    hook.pages["/hook"] = "ok"
    workspace.crawl(publish(site, loads(5)), "loads", delay=0)
    page.goto("/collections/loads/runs")
    page.get_by_label("Refresh").select_option("1h")
    page.get_by_label("URL for alerts").fill(hook.url("/hook?token=hush"))
    press(page, "Add")
    press(page, "Send a test")
    expect(page.locator("#toast")).to_contain_text("delivered")
    assert "hush" not in page.content()
    press(page, "Save")
    expect(page.locator("#due")).to_contain_text("Next at")

    publish(site, loads(6))
    make_due(workspace)
    expect(page.locator(".news li")).to_have_count(1)
    until(lambda: hook.visits[1:])
    assert cargo_of([load(6)])[0] in json.loads(hook.visits[1].body)["message"]


def test_alerts_are_in_the_language_of_whoever_set_them(server, new_site, workspace):
    site, hook = new_site(), new_site()
    hook.pages["*"] = "ok"
    urls = [publish(site, loads(5)), publish(site, loads(2), "/shut")]
    workspace.crawl(urls, "loads", delay=0)
    for path, language in (("/zh", "zh"), ("/zh", "en"), ("/en", "en")):
        asked = {"json": {"url": hook.url(path)}, "headers": {"Accept-Language": language}}
        server.post("/api/collections/loads/alerts", **asked).raise_for_status()
    asked = {"url": hook.url("/search"), "query": cargo_of([load(6)])[0]}
    server.post("/api/users/mei/alerts", json=asked, headers={"Accept-Language": "zh"})
    publish(site, loads(6)[:-1])
    site.pages["/shut?page=1"] = Reply(status=403)
    server.api("POST", "/collections/loads/alerts/1/test")
    server.api("POST", "/collections/loads/runs", {})
    until(lambda: hook.visits[3:])

    assert [visit.path for visit in hook.visits] == ["/zh", "/zh", "/en", "/search"]
    test, chinese, english, matches = (json.loads(visit.body) for visit in hook.visits)
    assert "提醒测试" in test["message"]
    assert chinese["title"] == "gleanery：1 条新增、0 条有变化、1 页失败"
    assert "~ 暂未见" in chinese["message"]
    assert not re.findall(r"[a-z]+ [a-z]+", re.sub(r"http\S+|loads", "", chinese["message"]))
    assert english["title"] == "gleanery: 1 new, 0 changed, 1 failed"
    assert "--" not in english["message"]
    assert "新匹配" in matches["title"]


def test_an_open_page_goes_on_after_a_restart(visitor, site, workspace, monkeypatch):
    monkeypatch.setenv("GLEANERY_TOKEN", "lasting-token")
    workspace.crawl(publish(site, loads(5)), "loads", delay=0)
    with visitor.new_context() as window:
        page = window.new_page()
        with serving(workspace.path) as server:
            page.goto(f"{server.home}/collections/loads/runs?token={server.token}")
        expect(page.locator("#toast")).to_contain_text("does not answer")
        workspace.refresh()
        with serving(workspace.path, "--port", server.home.rpartition(":")[2]):
            expect(page.locator("#runs")).to_contain_text("Earlier runs")
            expect(page.locator("#toast")).to_be_empty()


def test_schedules_that_fall_due_together_do_not_share_their_fate(server, new_site, workspace):
    sites = {name: new_site() for name in ("emptied", "stopped", "well")}
    for name, site in sites.items():
        workspace.crawl(publish(site, loads(10)), name, delay=0)
        server.api("PUT", f"/collections/{name}/schedule", {"every": "1h"})
    workspace.stop_watching("emptied", sites["emptied"].url("/list?page=1"))
    released = Event()
    for site in sites.values():
        last = site.pages["/list?page=2"]
        site.pages["/list?page=2"] = lambda _, last=last: released.wait(60) and last
    make_due(workspace)
    for name in ("stopped", "well"):
        server.wait_for(name, lambda run: run["status"] == "running")
    server.api("POST", "/collections/stopped/stop")
    released.set()

    assert server.wait_for("well")["status"] == "complete"
    assert server.wait_for("stopped")["status"] == "interrupted"
    assert len(workspace.runs("emptied")) == 1


def test_a_run_on_the_nodes_says_that_it_waits_and_stays_there(page, site, workspace, tmp_path):
    workspace.crawl(publish(site, loads(5)), "loads", delay=0)
    workspace.init_cluster(free_address(), tmp_path / "join")
    page.goto("/nodes")
    expect(page.locator("main")).to_contain_text("The cluster is set up")
    page.goto("/collections/loads/runs")
    page.get_by_label("Use the nodes").check()
    press(page, "Refresh now")
    expect(state(page)).to_have_text("waiting for a node")
    press(page, "Stop")
    expect(state(page)).to_have_text("interrupted")
    page.reload()
    press(page, "Resume")
    expect(state(page)).to_have_text("waiting for a node")

    with Workers(tmp_path / "join") as workers:
        workers.start("harbour")
        expect(state(page)).to_have_text("complete", timeout=90_000)
        began = time.time()
        page.goto("/nodes")
        press(page, "Check for waiting nodes")
        expect(page.locator("#toast")).to_contain_text("answered: 1", timeout=90_000)
    assert [(node.name, node.seen > began) for node in workspace.nodes()] == [("harbour", True)]
