"""The keys that release 0.1.0 stored in start URLs leave the database when it is migrated."""

import sqlite3
from contextlib import closing

import pytest

import gleanery
from gleanery import redaction
from gleanery.store.migrations import url_secrets
from tests.boards import loads
from tests.crawl.test_url_secrets import keyed_board, leaks
from tests.store.formats.world_1 import API_KEY


def test_the_released_workspace_loses_its_key(format_1):
    assert leaks(format_1, API_KEY) == ["gleanery.db"]
    with gleanery.Workspace(format_1) as workspace:
        assert "api_key=SECRET_api_key" in workspace.status("keyed")[0].sources[0].address
        assert leaks(format_1, API_KEY) == []


@pytest.fixture
def unmasked(monkeypatch):
    """Crawl as 0.1.0 did, and then run the step alone. The released workspace has only a list."""

    def crawl(folder, urls, **options):
        with monkeypatch.context() as patch, gleanery.Workspace(folder) as workspace:
            patch.setattr(redaction, "_secret", lambda name, value: None)
            reports = [workspace.crawl(url(), "loads", delay=0, **options) for url in urls]
            workspace.table("loads"), workspace.search("钢材")
        assert "gleanery.db" in leaks(folder, "Qw7LmP0x2Rt5")
        with closing(sqlite3.connect(folder / "gleanery.db")) as db:
            with db:
                db.execute("DELETE FROM _samples")  # 0.1.0 kept no pages.
                url_secrets.migrate(db, folder)
            db.execute("VACUUM")
        assert leaks(folder, "Qw7LmP0x2Rt5") == []
        return reports[-1]

    return crawl


@pytest.mark.parametrize("options", [{}, {"details": True}, {"site": True}, {"keywords": ["钢材"]}])
def test_a_half_done_crawl_goes_on_with_no_false_news(site, tmp_path, unmasked, options):
    url = keyed_board(site, loads(12))
    with gleanery.Workspace(tmp_path / "whole") as workspace:
        whole = workspace.crawl(url, "loads", delay=0, **options)
        counts = [one.records for one in workspace.status()]
    first = unmasked(tmp_path / "old", [lambda: url], max_pages=3 + 3 * bool(options), **options)

    with gleanery.Workspace(tmp_path / "old") as workspace:
        (rest,) = workspace.refresh("loads", resume=True, max_pages=100)
        kept = 0 if "keywords" in options else first.pages
        assert (rest.failures, kept + rest.pages) == ({}, whole.pages)
        (again,) = workspace.refresh("loads", max_pages=100)
        assert (again.failures, again.new, again.changed) == ({}, 0, 0)
        assert [one.records for one in workspace.status()] == counts
        assert workspace.table("loads", all=True).total == counts[0]
        assert workspace.search("钢材", "loads").total


def test_sources_that_differed_only_in_their_key_keep_their_own(site, tmp_path, unmasked):
    urls = [lambda: keyed_board(site, loads(12), key="older"), lambda: keyed_board(site, loads(12))]
    unmasked(tmp_path / "old", urls)
    with gleanery.Workspace(tmp_path / "old") as workspace:
        (report,) = workspace.refresh()
        assert (report.unchanged, report.new, report.failures) == (12, 0, {"HTTP 401": 1})
        assert "/start?api_key=older" in site.paths[-5:]
        workspace.stop_watching("loads", report.failed_pages[0].url)
        assert workspace.refresh()[0].ok
