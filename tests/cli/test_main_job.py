import json
import socket
import subprocess
import sys

import pytest

from tests.boards import cargo_of, loads, publish
from tests.sites import Reply


def test_from_an_address_to_a_search_and_an_export(site, cli):
    urls = [publish(site, loads(12), "/a"), publish(site, loads(4), "/b")]
    told = cli("crawl", *urls, "--name", "loads", "--delay", 0).stderr
    exported = [json.loads(line) for line in cli("export", "loads").stdout.splitlines()]

    assert "4 pages, 16 new" in told
    assert sorted(row["货物"] for row in exported) == sorted(cargo_of(loads(12)))
    assert "玉米第11批" in cli("search", "玉米 武汉").stdout
    assert json.loads(cli("status", "--json").stdout)["collections"][0]["records"] == 16


def test_the_demo_runs_twice_and_leaves_nothing_to_refresh(cli, workspace):
    cli("demo")

    assert "冷链车" in cli("demo").stdout
    assert len(cli("export", "demo").stdout.splitlines()) == 180
    assert not any(source.is_crawled for source in workspace.status("demo")[0].sources)


@pytest.mark.parametrize(
    ("page", "words"),
    [
        (Reply(status=404), "404 Not Found"),
        (Reply(b"%PDF-1.7", headers={"Content-Type": "application/pdf"}), "not a web page"),
        ("<h1>About us</h1><p>We have moved freight since 1990.", "gleanery crawl --site"),
        ("<div id=app></div><script src=/app.js></script>", "Install Chrome"),
    ],
)
def test_an_address_that_is_no_list_gets_one_clear_message(site, cli, page, words):
    site.pages["/"] = page

    assert words in cli("crawl", site.url(), status=1).stderr


def test_an_unreachable_host_gets_one_clear_message(cli):
    with socket.socket() as unheard:
        unheard.bind(("127.0.0.1", 0))
        url = f"http://127.0.0.1:{unheard.getsockname()[1]}/"

        assert "Could not connect" in cli("crawl", url, status=1).stderr


def test_wrong_usage_exits_with_2_and_the_rest_with_1(cli, tmp_path, site):
    (tmp_path / "rule.toml").write_text("records = ")

    assert "no workspace" in cli("status", status=1).stderr
    assert "is not a URL" in cli("crawl", "ftp://host/file", status=2).stderr
    assert "rule.toml" in cli("crawl", site.url(), "--rule", "rule.toml", status=1).stderr
    assert "no collection named" in cli("export", "loads", status=1).stderr


def test_the_command_line_starts_without_heavy_libraries():
    code = "import sys, gleanery.cli; print(*sys.modules)"
    loaded = set(subprocess.check_output([sys.executable, "-c", code], text=True).split())

    assert not loaded & {"aiohttp", "fastapi", "numpy", "rich", "rjieba", "selectolax", "tantivy"}
