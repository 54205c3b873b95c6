import pytest

from tests.crawl.topic.birds import BIRDS


@pytest.fixture
def walk(workspace, site):
    def run(paths=("/",), **options):
        options = {"keywords": BIRDS, "delay": 0, "concurrency": 1, "name": "site", **options}
        return workspace.crawl([site.url(path) for path in paths], **options)

    return run
