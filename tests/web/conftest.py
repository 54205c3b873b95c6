import pytest

from tests.serving import serving


@pytest.fixture
def server(workspace):
    with serving(workspace.path) as running:
        yield running
