import re

import pytest
from playwright.sync_api import expect

from tests.serving import chromium, serving

expect.set_options(timeout=30_000)


@pytest.fixture(scope="module")
def visitor():
    """The browser that visits the pages. The fixture `browser` is the one that crawls."""
    with chromium() as running:
        yield running


@pytest.fixture
def page(visitor, server):
    with visitor.new_context(base_url=server.home) as context:
        page, errors = context.new_page(), []
        # A refusal is logged too, and tests look for its message in the page.
        page.on("console", lambda line: _is_fault(line) and errors.append(line.text))
        page.on("pageerror", lambda error: errors.append(error))
        page.goto(server.address)
        yield page
    assert errors == []


@pytest.fixture
def server(workspace):
    with serving(workspace.path) as running:
        yield running


def _is_fault(line):
    return line.type == "error" and not re.search(r"status of 4(00|09|22)|ERR_CONN", line.text)
