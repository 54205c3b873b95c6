import pytest

from tests.patents import samples
from tests.patents.portal import Portal


@pytest.fixture
def load(workspace, tmp_path):
    """Save some texts as files whose names tell nothing, and import them."""
    saved = []

    def import_texts(*texts, **options):
        paths = [tmp_path / f"file{len(saved) + n}.dat" for n in range(len(texts))]
        for path, text in zip(paths, texts, strict=True):
            path.write_bytes(text if isinstance(text, bytes) else text.encode())
        saved.extend(paths)
        return workspace.import_files(paths, **options)

    return import_texts


@pytest.fixture
def three(workspace, load):
    """A workspace with the pump, the kiln and the loom."""
    load(samples.tagged(samples.PUMP, samples.KILN, samples.LOOM))
    return workspace


@pytest.fixture
def portal(monkeypatch):
    with Portal() as running:
        monkeypatch.setenv("USPTO_API_URL", running.url)
        monkeypatch.setenv("USPTO_API_KEY", "test-key")
        yield running
