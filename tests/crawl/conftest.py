from functools import partial

import pytest

from gleanery.crawl import politeness


@pytest.fixture(autouse=True)
def _short_backoff(monkeypatch):
    monkeypatch.setattr(politeness, "_FIRST_BACKOFF", 0.002)
    monkeypatch.setattr(politeness, "_LONGEST_BACKOFF", 0.01)
    monkeypatch.setattr(politeness, "_LONGEST_PENALTY", 0.01)


@pytest.fixture
def crawl(workspace):
    return partial(workspace.crawl, name="loads", delay=0)
