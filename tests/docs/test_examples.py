"""Run each page's examples from top to bottom, in a folder of its own, with no network."""

import re
import shutil
import socket
from pathlib import Path
from unittest.mock import create_autospec

import pytest

import gleanery
from gleanery.export.xlsx import OutputSheet, write_xlsx
from tests import boards
from tests.docs.manual import DEMO_ORIGIN, PAGES, blocks
from tests.docs.shell import run_line
from tests.facts.test_columns import NOTICES, POSTS
from tests.patents import samples
from tests.patents.portal import Portal
from tests.web_pages import page as web_page

ORIGIN = re.compile(r"https?://[\w.:-]+")
LOADS = """\
from,to,cargo,price,posted
成都,重庆,钢材,3200元,2025-06-30
西安,成都,苹果,900元,2025-06-02
"""


@pytest.fixture
def offline(site, monkeypatch):
    """A site that stands in for every address, and that gets whatever else would go out."""
    look_up = socket.getaddrinfo

    def only_loopback(host, *rest, **options):
        if host != "127.0.0.1":
            raise socket.gaierror(socket.EAI_NONAME, f"An example looked up {host}")
        return look_up(host, *rest, **options)

    monkeypatch.setattr(socket, "getaddrinfo", only_loopback)
    monkeypatch.setenv("all_proxy", site.url())
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    boards.publish(site, boards.loads(10), "/loads")
    site.pages["*"] = site.pages["/loads?page=1"]
    site.pages["/"] = web_page("冷链", "<p>冷链运输需要冷藏车和冷库。</p>")
    with Portal() as portal:
        portal.add("10000000", samples.grant("10000000", claim="a membrane for the permeate"))
        monkeypatch.setenv("USPTO_API_URL", portal.url)
        monkeypatch.setenv("USPTO_API_KEY", "test-key")
        yield site


@pytest.fixture
def saved_files(tmp_path, monkeypatch, offline):
    """The files that the examples speak of, in the current folder."""
    monkeypatch.chdir(tmp_path)
    family = samples.family(
        "2019A00001", "US10000000-B2", "Membrane", ["AIR LIQUIDE SA (AIRL-C)"], "B01D-053/22"
    )
    files = {
        "loads.csv": LOADS,
        "stock.csv": "SKU,count\nA1,4\nB2,7\n",
        "saved-pages/1.html": offline.pages["*"],
        "page.html": offline.pages["*"],
        "exports/savedrecs.txt": samples.tagged(family),
        "cookies.txt": "127.0.0.1\tFALSE\t/\tFALSE\t0\tsession\t1\n",
    }
    for name, text in files.items():
        Path(name).parent.mkdir(exist_ok=True)
        Path(name).write_text(text, "utf-8")
    shutil.make_archive("more", "zip", "saved-pages")
    header, *rows = (line.split(",") for line in LOADS.split())
    with Path("board-a.xlsx").open("wb") as file:
        write_xlsx(file, [OutputSheet("loads", header, rows)])


def two_boards(ws, _url):
    one = {
        "出发地": "成都",
        "运费": "3200元",
        "重量": "30吨",
        "浏览量": "7",
        "posted": "03/04/2025",
    }
    ws.add("loads", [one], source="board-a.example")
    ws.add("loads", [{"酬劳": "面议", "重量": "8吨"}], source="board-b.example")


def forty_loads(ws, _url):
    ws.add(
        "loads", ({"起点": "成都", "车型": "冷藏车", "price": f"{n}00元"} for n in range(40, 80))
    )


def notices_and_posts(ws, _url):
    ws.add("tenders", NOTICES)
    ws.add("loads", [{"内容": post} for post in POSTS])


# What a page takes for granted in the workspace.
EARLIER_WORK = {
    "columns.md": two_boards,
    "facts.md": notices_and_posts,
    "redesigns.md": lambda ws, url: ws.crawl(url, "loads", delay=0),
    "search.md": forty_loads,
}


def run_shell(text):
    for name, content in re.findall(r"^\$ cat (\S+)\n((?:[^$].*\n)+)", text, re.M):
        Path(name).write_text(content, "utf-8")
    prompt = r"\$ " if re.search(r"^\$ ", text, re.M) else ""
    for line in re.findall(rf"^{prompt}(?:\S+/)?(gleanery .*)", text.replace("\\\n", ""), re.M):
        run_line(line)


def run_python(text, names):
    if "cluster=True" in text:  # Calls are only checked against their signatures.
        names = names | {"ws": create_autospec(gleanery.Workspace, instance=True)}
    exec(text, names)


@pytest.mark.usefixtures("saved_files")
@pytest.mark.parametrize("page", list(filter(blocks, PAGES)), ids=lambda page: page.name)
def test_examples_run(page, offline, workspace):
    url = offline.url("/loads")
    if prepare := EARLIER_WORK.get(page.name):
        prepare(workspace, url)
    names = {"gleanery": gleanery, "ws": workspace, "url": url, "html": offline.pages["*"]}
    names["token"] = "secret"
    for language, text in blocks(page):
        if DEMO_ORIGIN in page.read_text("utf-8") and language != "sh":
            continue  # test_tutorial.py runs these.
        text = ORIGIN.sub(offline.url(""), text)
        if language == "python":
            run_python(text, names)
        elif language in ("console", "sh"):
            run_shell(text)
    assert all(path.startswith("/") for path in offline.paths), "An example named another site."
