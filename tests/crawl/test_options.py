"""The command line, Python and HTTP take the same options, and store the same source."""

import inspect
import json
import sqlite3
from contextlib import closing

import pytest
import typer

import gleanery
from gleanery.cli import app
from gleanery.crawl.options import user_options
from gleanery.web.api.adding import NewCrawl
from tests.serving import serving
from tests.web_pages import page

OPTIONS = {"max_pages": 5, "delay": 0.01, "concurrency": 3, "same_site": True, "strategy": "bfs"}


def test_every_face_offers_every_option():
    names = {name for name, _, _ in user_options()}
    command = typer.main.get_command(app).commands["crawl"]

    assert {"rule", "strategy", "cookies", "topic"} < names
    assert names <= {parameter.name for parameter in command.params}
    assert names <= inspect.signature(gleanery.Workspace.crawl).parameters.keys()
    assert names <= NewCrawl.model_fields.keys()


def test_python_refuses_an_unknown_option(workspace):
    with pytest.raises(TypeError, match="private"):
        workspace.crawl("http://127.0.0.1/", private={"127.0.0.1:80"})


def test_every_face_crawls_alike(site, workspace, cli, tmp_path):
    site.pages["/"] = page("冷链", "<p>冷链运输需要冷藏车。</p>")
    cookies, topic = tmp_path / "cookies.txt", tmp_path / "topic.toml"
    cookies.write_text("127.0.0.1\tFALSE\t/\tFALSE\t0\tsession\t1")
    topic.write_text('keywords = ["冷链"]', "utf-8")
    flags = [f"--{k.replace('_', '-')}{'' if v is True else f'={v}'}" for k, v in OPTIONS.items()]
    texts = {"cookies": cookies.read_text(), "topic": topic.read_text("utf-8")}

    cli(
        "crawl",
        site.url(),
        "--name=a",
        "--header=X-Key: 1",
        f"--cookies={cookies}",
        f"--topic={topic}",
        *flags,
    )
    workspace.crawl(
        site.url(), "b", headers={"X-Key": "1"}, cookies=cookies, topic=topic, **OPTIONS
    )
    with serving(workspace.path) as server:
        body = {"urls": [site.url()], "name": "c", "headers": ["X-Key: 1"], **OPTIONS, **texts}
        server.api("POST", "/crawls", body)
        server.wait_for("c")
        local = body | {"topic": f"examples = ['{cookies}']"}
        assert "must be URLs" in server.post("/api/crawls", json=local).json()["detail"]

    with closing(sqlite3.connect(workspace.path / "gleanery.db")) as db:
        stored = [json.loads(text) for (text,) in db.execute("SELECT options FROM _sources")]
    assert [options.items() >= OPTIONS.items() for options in stored] == [True] * 3
    assert [workspace.runs(name)[0].relevant for name in "abc"] == [1] * 3
    assert {(v.headers["X-Key"], v.headers["Cookie"]) for v in site.visits} == {("1", "session=1")}
