"""The pages that use the demo's sites, run as a reader would, with the output that they show."""

import re
import subprocess
import sys

import pytest

from tests.docs.manual import DEMO_ORIGIN, PAGES, blocks
from tests.docs.shell import run_line


@pytest.fixture
def sites(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    command = [sys.executable, "-m", "gleanery", "demo", "--sites"]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
    with subprocess.Popen(command, text=True, **pipes) as process:
        try:
            yield process
        finally:
            process.kill()


def wait_for(process, words):
    return next(line for line in process.stdout if words in line)


def shows(output, line):
    """Say whether the output has this line, in which … stands for anything."""
    pattern = ".*".join(r"\s*".join(map(re.escape, part.split())) for part in line.split("…"))
    return re.search(pattern, output)


@pytest.mark.usefixtures("browser")
@pytest.mark.parametrize(
    "page",
    [page for page in PAGES if DEMO_ORIGIN in page.read_text("utf-8")],
    ids=lambda page: page.name,
)
def test_a_reader_sees_what_the_page_shows(page, sites):
    origin = wait_for(sites, "http").partition("/gleanery-demo")[0]
    for language, text in blocks(page):
        if language == "python":
            exec(text, {})
        for line, shown in re.findall(r"^\$ (.*)\n((?:[^$].*\n)*)", text, re.M):
            if line == "gleanery refresh":
                print(file=sites.stdin, flush=True)
                wait_for(sites, "Day 2")
            output = run_line(line.replace(DEMO_ORIGIN, origin))
            assert [one for one in shown.splitlines() if not shows(output, one)] == [], output
