import os
import shutil
import subprocess
import sys
from contextlib import ExitStack

import pytest
from hypothesis import settings

import gleanery
from gleanery.errors import MissingExtraError, NotFoundError
from gleanery.fetch.browser.chromium import find_chromium
from gleanery.text import encoder
from tests.sites import Site

settings.register_profile("quick", derandomize=True, deadline=None, database=None, max_examples=60)
settings.load_profile("quick")


@pytest.fixture(autouse=True)
def _own_environment(monkeypatch):
    """No test may reach a real proxy, the user's workspace or their key."""
    for name in list(os.environ):
        if name.lower().endswith("_proxy") or name.startswith(("GLEANERY_W", "USPTO_")):
            monkeypatch.delenv(name)
    # Whether a crawl turns to a browser must not depend on the machine.
    monkeypatch.setenv("GLEANERY_CHROMIUM", "no-browser")


@pytest.fixture(scope="session")
def chromium():
    try:
        return find_chromium()
    except MissingExtraError as error:
        if os.environ.get("CI"):
            raise
        pytest.skip(str(error))


@pytest.fixture
def browser(_own_environment, chromium, monkeypatch):
    """Let crawls use the machine's browser, in containers too."""
    monkeypatch.setenv("GLEANERY_CHROMIUM", chromium)
    monkeypatch.setenv("GLEANERY_CHROMIUM_SANDBOX", "0")


@pytest.fixture
def workspace(tmp_path):
    with gleanery.Workspace(tmp_path / "gleanery-data") as opened:
        yield opened


@pytest.fixture(scope="session")
def sentence_model(tmp_path_factory):
    folder = tmp_path_factory.mktemp("model")
    try:
        encoder.install(folder)
    except (MissingExtraError, NotFoundError) as error:
        pytest.skip(str(error))
    return folder / encoder.FOLDER


@pytest.fixture
def meaning(sentence_model, workspace):
    """Switch the default sentence model on in `workspace`, without converting it again."""
    shutil.copytree(sentence_model, workspace.path / encoder.FOLDER, copy_function=os.link)


@pytest.fixture
def new_site():
    """Start as many loopback sites as a test needs."""
    with ExitStack() as stack:
        yield lambda: stack.enter_context(Site())


@pytest.fixture
def site(new_site):
    return new_site()


@pytest.fixture
def cli(tmp_path):
    """Run the real command in a folder whose default workspace is the `workspace` fixture's."""

    def run(*arguments, status=0, **options):
        command = [sys.executable, "-m", "gleanery", *map(str, arguments)]
        done = subprocess.run(
            command, cwd=tmp_path, capture_output=True, encoding="utf-8", check=False, **options
        )
        assert "Traceback" not in done.stderr, done.stderr
        assert done.returncode == status, done.stderr
        return done

    return run
