"""`-v`, the `gleanery` logger, and what they must never show."""

import logging
import os
import subprocess
import sys

import pytest

from gleanery import logs
from tests.boards import loads, table

BEARER = "b3arer-t0ken"
# Loaded by every Python process, so that the fault also happens in a node or a background job.
FAULT = """
import gleanery.fetch.client as client
async def broken(self, request, headers, *rest):
    if request.url.endswith("robots.txt"):
        return await real(self, request, headers, *rest)
    raise ZeroDivisionError(f"cannot send {headers}")
real, client.Client.fetch = client.Client.fetch, broken
"""


@pytest.mark.parametrize("where", [[], ["--processes", "1"]])
def test_verbose_shows_an_agents_traceback_without_its_secrets(site, tmp_path, where):
    (tmp_path / "sitecustomize.py").write_text(FAULT)
    paths = os.pathsep.join([str(tmp_path), os.environ.get("PYTHONPATH", "")])
    url = site.url().replace("//", "//ann:pa55word@")
    command = ["crawl", url, "-v", "--header", f"X-Auth: Bearer {BEARER}", *where]
    said = subprocess.run(
        [sys.executable, "-m", "gleanery", *command],
        cwd=tmp_path,
        env=os.environ | {"PYTHONPATH": paths},
        capture_output=True,
        encoding="utf-8",
    ).stderr

    assert "in broken" in said
    assert "ZeroDivisionError: cannot send {'Authorization': '***', 'X-Auth': '***'}" in said
    assert BEARER not in said
    assert "pa55word" not in said


def test_only_verbose_logs_requests(site, cli):
    site.pages["/"] = table(loads(5))
    line = f"GET {site.url()}: 200"
    assert line not in cli("crawl", site.url(), "--delay", 0).stderr
    assert line in cli("--verbose", "refresh").stderr


def test_a_calling_programs_handlers_get_redacted_records(caplog, monkeypatch):
    monkeypatch.setenv("USPTO_API_KEY", "uspto-key-1")
    logs.hide(["theme=dark; sid=c00kie-value"])
    secrets = "https://ann:pw@a.example/?page=2&api_key=k3y c00kie-value uspto-key-1 \x1b[2J"
    with caplog.at_level(logging.DEBUG):
        logging.getLogger("gleanery.any").debug("%s", secrets, exc_info=ValueError(secrets))

    safe = "https://a.example/?page=2&api_key=SECRET_api_key *** *** \ufffd[2J"
    assert caplog.messages == [f"{safe}\nValueError: {safe}"]


def test_search_takes_h_for_help_and_longer_words_for_exclusions(workspace, cli):
    workspace.add("loads", [{"cargo": f"steel {kind}"} for kind in ("heavy", "warehouse", "very")])
    assert "Usage:" in cli("search", "-h").stdout

    found = cli("search", "steel", "-heavy", "-warehouse", "-w", workspace.path).stdout
    assert ["heavy" in found, "warehouse" in found, "very" in found] == [False, False, True]
    assert "very" not in cli("search", "steel", "-very").stdout
