import json
import os
import sys
from threading import Event

import pytest

from gleanery.errors import UsageError
from tests.browser.portal import SIZE, Portal, notices
from tests.sites import Reply

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="The stand-in is a shell script.")


@pytest.fixture(autouse=True)
def _window_without_a_screen(browser, chromium, tmp_path, monkeypatch):
    """The window has a network of its own, which this keeps to loopback."""
    program = tmp_path / "chromium"
    only_loopback = "--host-resolver-rules='MAP * ~NOTFOUND, EXCLUDE 127.0.0.1'"
    program.write_text(f'#!/bin/sh\nexec "{chromium}" --headless {only_loopback} "$@"\n')
    program.chmod(0o755)
    monkeypatch.setenv("GLEANERY_CHROMIUM", os.fspath(program))


def log_in(workspace, site, script, headers=None):
    done = Event()
    page = f"<script>{script}; fetch('/in')</script>"
    site.pages["/login"] = Reply(page, headers=headers or {})
    site.pages["/in"] = lambda visit: done.set() or ""
    return workspace.login(site.url("/login"), done=done)


def test_a_login_serves_crawls_until_it_lapses_and_stays_out_of_the_database(workspace, site):
    token, session = "token-0123456789abcdef", "sid=cookie-0123456789"
    load = 'json("/api", {p: page}, {Authorization: "Bearer " + JSON.parse(localStorage.me).jwt})'
    portal = Portal(site, notices(15), load)

    def start(visit, sent):
        is_in = (visit.headers["Authorization"], visit.headers["Cookie"]) == (
            f"Bearer {token}",
            session,
        )
        return (sent["p"] - 1) * SIZE if is_in else None

    portal.start = start
    script = f"localStorage.me = '{json.dumps({'jwt': token})}'"
    log_in(workspace, site, script, {"Set-Cookie": f"{session}; HttpOnly"})
    report = workspace.crawl(portal.url, "t", delay=0)
    assert (report.status, report.new) == ("complete", 15)
    assert 'storage = "me"' in workspace.rules("t")[0].toml
    stored = b"".join(path.read_bytes() for path in workspace.path.glob("gleanery.db*"))
    assert b"0123456789" not in stored
    portal.start = lambda visit, sent: None
    assert workspace.refresh("t")[0].failures == {"login lapsed": 1}


def test_a_window_closed_before_logging_in_keeps_nothing(workspace, site):
    with pytest.raises(UsageError, match="no login to keep"):
        log_in(workspace, site, "0")
