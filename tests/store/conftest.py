import json
import os
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

RELEASED = Path(__file__).with_name("formats") / "1"


@pytest.fixture
def files(tmp_path):
    """The folder that the format-1 workspace imported its files from."""
    return shutil.copytree(RELEASED / "files", tmp_path.resolve() / "files")


@pytest.fixture
def released_text(files):
    """Read a file of the format-1 workspace, with this test's paths in it."""

    def read(name):
        text = (RELEASED / name).read_text("utf-8")
        in_json = json.dumps(f"{files}{os.sep}")[:-1]
        text = text.replace('"{files}/', in_json).replace('"{files}', json.dumps(str(files))[:-1])
        return text.replace("{files}/", f"{files}{os.sep}").replace("{files}", str(files))

    return read


@pytest.fixture
def format_1(tmp_path, released_text):
    """The folder of a workspace as release 0.1.0 left it, not yet opened."""
    folder = tmp_path / "gleanery-data"
    (folder / "secrets").mkdir(mode=0o700, parents=True)
    for path in RELEASED.glob("secrets/*"):
        (folder / "secrets" / path.name).write_text(released_text(f"secrets/{path.name}"), "utf-8")
    with closing(sqlite3.connect(folder / "gleanery.db")) as db:
        db.executescript(f"PRAGMA synchronous = OFF; {released_text('gleanery.sql')}")
    return folder
