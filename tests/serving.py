"""A real `gleanery serve`, and a real browser to visit it."""

import os
import subprocess
import sys
import time
from contextlib import contextmanager

import httpx
import pytest

from gleanery.errors import MissingExtraError
from gleanery.fetch.browser.chromium import find_chromium


class Server(httpx.Client):
    """Calls the server with its token."""

    def __init__(self, process):
        self.process = process
        self.address = process.stdout.readline().strip()
        self.home, self.token = self.address.split("/?token=")
        headers = {"Authorization": f"Bearer {self.token}"}
        super().__init__(base_url=self.home, headers=headers, timeout=60, trust_env=False)

    def api(self, method, path, body=None, **params):
        answer = self.request(method, f"/api{path}", json=body, params=params)
        assert answer.status_code == 200, answer.text
        return answer.json()

    def wait_for(self, name, is_ready=lambda run: run["status"] != "running"):
        deadline = time.monotonic() + 90
        while not is_ready(run := self.api("GET", f"/collections/{name}/runs")[0]):
            assert time.monotonic() < deadline, run
            time.sleep(0.05)
        return run


@contextmanager
def serving(folder, *options, command=("serve",)):
    line = [sys.executable, "-m", "gleanery", *command, "--port", "0", "-w", folder, *options]
    with subprocess.Popen(line, stdout=subprocess.PIPE, encoding="utf-8") as process:
        try:
            with Server(process) as server:
                yield server
        finally:
            process.terminate()


@contextmanager
def chromium():
    try:
        program = find_chromium()
    except MissingExtraError as error:
        if os.environ.get("CI"):
            raise
        pytest.skip(f"The browser tests were skipped: {error}")
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        only_loopback = "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"
        yield playwright.chromium.launch(executable_path=program, args=[only_loopback])


def press(page, name, role="button"):
    page.get_by_role(role, name=name, exact=True).first.click()


def drop(page, *paths):
    """Drag files and folders from the disk onto the page, as the system's file manager does."""
    session = page.context.new_cdp_session(page)
    data = {"items": [], "files": list(map(str, paths)), "dragOperationsMask": 1}
    for step in ("dragEnter", "dragOver", "drop"):
        session.send("Input.dispatchDragEvent", {"type": step, "x": 200, "y": 200, "data": data})


def downloaded(page, name, folder):
    with page.expect_download() as download:
        press(page, name, "link")
    download.value.save_as(path := folder / download.value.suggested_filename)
    return path
