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
        page.on("console", lambda line: line.type == "error" and errors.append(line.text))
        page.on("pageerror", errors.append)
        page.goto(server.address)
        yield page
    assert errors == []


@pytest.fixture
def server(workspace):
    with serving(workspace.path) as running:
        yield running
