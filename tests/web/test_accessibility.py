"""Every page, in both languages, on a phone and on a desk."""

import os
import re
from pathlib import Path

import pytest
from axe_playwright_python.sync_playwright import Axe
from selectolax.lexbor import LexborHTMLParser

from gleanery import Workspace
from tests.boards import load, loads, publish
from tests.patents.samples import family, grant, tagged
from tests.serving import drop, serving
from tests.sites import Reply, Site

WCAG = {"type": "tag", "values": ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"]}
TABS = ("", "/news", "/chart", "/chart?by=日期", "/runs", "/columns", "/duplicates")


@pytest.fixture(scope="module")
def filled(tmp_path_factory):
    """A server with something on every page, and those pages' paths."""
    folder = tmp_path_factory.mktemp("filled")
    with Site() as site, Workspace(folder / "data") as workspace:
        url = publish(site, loads(8))
        workspace.crawl([url, publish(site, loads(3), "/copy")], "loads", delay=0)
        publish(site, [load(9), load(8, 运费="5元"), *loads(7)[1:]])
        site.pages["/copy?page=1"] = Reply(status=403)
        workspace.refresh()
        workspace.refresh()
        workspace.set_alerts("loads", [site.url("/hook")])
        site.pages["/cold"] = "<title>冷链</title><p>冷链运输要用冷藏车。"
        workspace.crawl(site.url("/cold"), "cold", keywords="冷链", delay=0)
        workspace.add_term("orb", ["zorb"])
        workspace.add_search_alert("钢材", "mei", site.url("/hook"))
        owners = ["NORTH DRYERS INC (NDRY-C)", "SOUTH KILNS CO LTD (SKIL-C)"]
        families = [
            family(
                f"20201000{n}A", f"US1122233{n}-B2", "A kiln", owners, year=2016 + n, cites=cited
            )
            for n, cited in enumerate([(), ["US11222330-B2"], ["US11222331-B2"]])
        ]
        (folder / "savedrecs.txt").write_text(tagged(*families), "utf-8")
        (folder / "grant.xml").write_text(grant("11222331"), "utf-8")
        workspace.import_files([folder / "savedrecs.txt", folder / "grant.xml"])
        paths = [
            *("/", f"/add?url={url}", "/records/1", "/search", "/search?q=钢材", "/feed"),
            *(f"/collections/loads{tab}" for tab in (*TABS, f"/source?url={url}")),
            *("/collections/loads/duplicates?similar=true", "/vocabulary?containing=orb"),
            *("/vocabulary?edit=orb&containing=orb", "/nodes", "/nowhere"),
            *("/patents", "/patents/statistics", "/patents/document?number=US11222331"),
            *("/patents/document?number=US11000001", "/collections/cold", "/collections/cold/runs"),
        ]
        with serving(workspace.path) as server:
            yield server, paths


@pytest.mark.timeout(600)
@pytest.mark.parametrize("width", [390, 1280])
@pytest.mark.parametrize("locale", ["en", "zh-CN"])
def test_no_page_breaks_wcag_aa_or_scrolls_sideways(visitor, filled, tmp_path, locale, width):
    server, paths = filled
    tables = [tmp_path / "may.csv", tmp_path / "june.csv"]
    for table in tables:
        table.write_text("Loads\n\ncargo,price\nsteel,1\ncorn,2\n", "utf-8")
    faults, viewport = [], {"width": width, "height": 800}
    with visitor.new_context(base_url=server.home, locale=locale, viewport=viewport) as context:
        context.add_cookies([{"name": "gleanery-user", "value": "mei", "url": server.home}])
        page = context.new_page()
        page.goto(server.address)
        for number, path in enumerate(paths):
            assert page.goto(path).status < 500, path
            if folder := os.environ.get("SCREENSHOTS"):
                page.screenshot(path=Path(folder, f"{locale}-{width}-{number}.png"), full_page=True)
            if path == "/":  # A preview of dropped files is drawn by a script.
                drop(page, *tables)
                page.locator("[value=preview]").click()
                page.locator(".outcome table").first.wait_for()
            page.evaluate("document.querySelectorAll('details').forEach(one => one.open = true)")
            options = {"runOnly": WCAG, "resultTypes": ["violations"]}
            for found in Axe().run(page, options=options).response["violations"]:
                faults.append((path, found["id"], found["nodes"][0]["html"][:100]))
            if page.evaluate("document.documentElement.scrollWidth") > width:
                faults.append((path, "too wide"))
    assert not faults, "\n".join(map(str, faults))


def test_the_chinese_pages_hold_no_english_sentence(filled):
    server, paths = filled
    headers, sentences = {"Accept-Language": "zh-CN", "Cookie": "gleanery-user=mei"}, set()
    mistakes = [
        "/collections/loads?offset=x",
        "/collections/loads?where=运费>多",
        "/patents?year=x",
    ]
    # A patent's own text is English, and a rule is TOML.
    for path in [*(one for one in paths if "US11222331" not in one), *mistakes]:
        page = LexborHTMLParser(server.get(path, headers=headers).text)
        page.strip_tags(["textarea", "code", "iframe"])
        texts = page.body.text(separator="\n").splitlines()
        sentences |= {(path, text) for text in texts if re.search(r"\b[a-z]{2,} [a-z]{2,}\b", text)}
    assert sentences == set()
