import re
import subprocess
import sys
from importlib.resources import files
from pathlib import Path

import httpx
import pytest

from gleanery.messages import render
from gleanery.store import background_jobs
from gleanery.web.templating import CHINESE
from tests.boards import cargo, cargo_of, loads, publish
from tests.patents.portal import Portal
from tests.patents.samples import family, grant, tagged
from tests.serving import serving
from tests.sites import Reply


def start(server, url, **options):
    return server.api("POST", "/crawls", {"urls": [url], "name": "loads", "delay": 0.03} | options)


def test_only_the_token_gets_in(server):
    def status(path="/api/collections", **headers):
        return httpx.get(server.home + path, headers=headers, trust_env=False).status_code

    bearer = {"Authorization": f"Bearer {server.token}"}
    assert status() == status("/") == status("/api/collections?token=wrong") == 401
    assert status(**bearer) == status(f"/api/collections?token={server.token}") == 200
    assert status(Host="evil.test", **bearer) == 403
    assert status(Origin="http://127.0.0.1:1", **bearer) == 403
    assert "script-src 'self';" in server.get("/").headers["Content-Security-Policy"]


def test_another_site_cannot_ride_on_the_cookie(server, site):
    with httpx.Client(follow_redirects=True, trust_env=False) as browser:
        assert "token" not in str(browser.get(server.address).url)
        add = f"{server.home}/add?url={site.url()}"
        assert browser.get(add, headers={"Sec-Fetch-Site": "same-site"}).status_code == 403
    assert site.visits == []


def test_no_request_reads_or_writes_outside_the_workspace(server, tmp_path):
    secret = tmp_path / "page.html"
    secret.write_text("<ul><li>one<li>two<li>three</ul>")

    for url in (str(secret), secret.as_uri()):
        assert server.post("/api/preview", json={"url": url}).status_code == 400
        assert server.post("/api/crawls", json={"urls": [url]}).status_code == 400
    assert server.post("/api/crawls", json={"urls": ["x"], "topic": str(secret)}).status_code == 400
    assert server.get("/static/%2e%2e/gate.py").status_code == 404
    upload = {"files": ("../../../rows.csv", "a,b\n1,2\n")}
    assert [
        server.post("/api/imports", files=upload).json()["collections"]["rows"]["new"] for _ in "12"
    ] == [1, 0]
    assert not list(tmp_path.rglob("*.csv"))


def test_a_body_past_the_limit_is_refused(server):
    answer = server.post("/api/preview", content=iter([b" " * 2**20] * 9))

    assert answer.status_code == 413
    assert (
        server.post("/api/imports", files={"files": ("a.csv", b"\n" * 9 * 2**20)}).status_code
        != 413
    )


def test_visitors_reach_only_the_private_hosts_that_the_owner_allowed(workspace, site, new_site):
    other = new_site()
    allowed = ("--public-name", "team.test", "--allow-host", site.url("")[7:])
    with serving(workspace.path, *allowed) as server:
        assert server.post("/api/preview", json={"url": other.url()}).status_code == 400
        assert server.post("/api/crawls", json={"urls": [other.url()]}).status_code == 400
        assert len(server.api("POST", "/preview", {"url": publish(site, loads(5))})["records"]) == 5
    assert other.visits == []


def test_a_run_can_be_stopped_and_resumed(server, site, workspace):
    start(server, publish(site, loads(500)))
    server.wait_for("loads", lambda run: run["pages"])
    server.api("POST", "/collections/loads/stop")
    assert server.wait_for("loads")["status"] == "interrupted"

    server.api("POST", "/collections/loads/runs", {"resume": True})
    assert server.wait_for("loads")["status"] == "complete"
    assert cargo(workspace) == cargo_of(loads(500))
    assert len(site.paths) <= 101


def test_a_collapse_is_accepted_from_the_runs_page(server, site, workspace):
    workspace.crawl(url := publish(site, loads(12)), name="loads", delay=0)
    publish(site, loads(2))
    assert not workspace.refresh()[0].ok
    assert "/accept?source=" in server.request("GET", "/collections/loads/runs").text

    assert server.api("POST", "/collections/loads/accept", source=url) == [url]
    assert workspace.refresh()[0].gone == 10


def test_a_run_goes_on_after_the_server_is_killed_and_started_again(workspace, site):
    with serving(workspace.path) as server:
        start(server, publish(site, loads(500)), headers=["X-Token: secret"])
        server.wait_for("loads", lambda run: run["pages"])
        server.process.kill()
    assert "secret" not in str(background_jobs.unfinished(workspace._store))

    with serving(workspace.path) as server:
        server.wait_for("loads", lambda run: run["status"] == "complete")
    assert cargo(workspace) == cargo_of(loads(500))
    assert site.visits[-1].headers["X-Token"] == "secret"


def test_a_schedule_that_is_due_refreshes(server, site, workspace):
    workspace.crawl(publish(site, loads(5)), "loads", delay=0)
    server.api("PUT", "/collections/loads/schedule", {"every": "1h"})
    publish(site, loads(6))
    workspace._store.db.execute("UPDATE _schedules SET due = 0")

    assert server.wait_for("loads", lambda run: run["unchanged"] and run["ended"])["new"] == 1
    assert server.api("GET", "/collections/loads/schedule")["due"] > 0


def test_fetching_patents_without_a_key_says_how_to_get_one(server):
    server.post(
        "/api/imports", files={"files": ("a.txt", tagged(family("202010001A", "US11222333-B2")))}
    )

    assert "USPTO_API_KEY" in server.post("/api/patents/fetch", json={}).json()["detail"]


def test_a_second_server_is_refused(server, cli):
    assert "Another server has" in cli("serve", "--port", 0, status=1).stderr


def test_errors_and_stored_failures_are_worded_for_the_browser(server, site, workspace):
    site.pages["/"] = Reply(status=403)
    (failed,) = workspace.crawl(site.url(), "loads", delay=0).failed_pages
    chinese = {"Accept-Language": "zh-CN"}
    said = render(failed.message, "web", "zh")
    assert "--" in render(failed.message, "cli")
    assert not said.isascii()

    status = server.get("/api/collections/loads", headers=chinese).json()
    for holder in (status["last_run"], status["sources"][0]):
        assert holder["failed_pages"][0]["message"] == said
    assert said in server.get("/collections/loads/runs", headers=chinese).text
    assert "--" not in server.get("/api/collections/loads").text
    # This error is raised in a background process.
    refused = server.post("/api/crawls", json={"urls": ["a"], "name": "b"}, headers=chinese).json()
    assert refused["code"].startswith("crawl.")
    assert "网址" in refused["detail"]


def test_every_text_of_the_pages_has_its_chinese():
    templates = Path(str(files("gleanery.web") / "templates")).glob("*.html")
    texts = {
        text for t in templates for text in re.findall(r'\b_\("(.+?)"[,)]', t.read_text("utf-8"))
    }

    assert len(texts) > 100
    assert texts - CHINESE.keys() == set()


@pytest.mark.timeout(600)
def test_schemathesis_finds_no_server_error(workspace, site, tmp_path):
    workspace.crawl(publish(site, loads(12)), "loads", delay=0)
    (tmp_path / "a.txt").write_text(tagged(family("202010001A", "US11222333-B2")), "utf-8")
    workspace.import_files(tmp_path / "a.txt")
    (tmp_path / "schemathesis.toml").write_text('[parameters]\n"path.name" = "loads"\n')
    with serving(workspace.path) as server:
        # These two would fetch whatever address was made up, and the third delete the data.
        skipped = ("preview", "start_crawl", "delete_collection", "semantic_on")
        done = subprocess.run(
            [
                *(
                    sys.executable,
                    "-m",
                    "schemathesis.cli",
                    "run",
                    f"{server.home}/api/openapi.json",
                ),
                *("--header", f"Authorization: Bearer {server.token}", "--seed", "1"),
                *("--checks", "not_a_server_error", "--phases", "fuzzing", "--max-examples", "8"),
                *(f"--exclude-operation-id={name}" for name in skipped),
            ],
            cwd=tmp_path,
            capture_output=True,
            encoding="utf-8",
            check=False,
        )

    assert done.returncode == 0, done.stdout[-6000:] + done.stderr
    assert "passed" in done.stdout


def test_ticked_families_are_fetched_in_the_background(workspace, monkeypatch):
    families = [family(f"20201000{n}A", f"US1122233{n}-B2") for n in (3, 4)]
    with Portal(latency=1) as portal:
        portal.add("11222333", grant("11222333"))
        monkeypatch.setenv("USPTO_API_URL", portal.url)
        monkeypatch.setenv("USPTO_API_KEY", "test-key")
        with serving(workspace.path) as server:
            server.post("/api/imports", files={"files": ("a.txt", tagged(*families))})
            server.api("POST", "/patents/fetch", {"numbers": ["202010003A"]})
            assert "fetched so far" in server.get("/patents").text
            server.wait_for("us_patents")
            listed = server.api("GET", "/patents")["families"]

    assert [one["status"] for one in listed] == ["fetched", "not fetched"]
