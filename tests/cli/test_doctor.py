import json
import sqlite3
from importlib import metadata

import pytest

import gleanery
from gleanery.doctor import check_up


@pytest.fixture(autouse=True)
def no_browser(monkeypatch):
    monkeypatch.setenv("GLEANERY_CHROMIUM", "no-such-browser")


def findings(folder):
    return {found.subject: found for found in check_up(folder)}


def test_a_sound_setup_passes_and_says_what_to_install(cli, workspace):
    found = {one["subject"]: one for one in json.loads(cli("doctor", "--json").stdout)}

    assert [found[name]["state"] for name in ("SQLite", "libraries", "workspace")] == ["ok"] * 3
    assert (found["browser"]["state"], found["extra cluster"]["state"]) == ("off", "ok")
    assert "Install Chrome" in found["browser"]["message"]


def test_no_workspace_is_made(tmp_path):
    assert findings(tmp_path / "none")["workspace"].state == "off"
    assert not (tmp_path / "none").exists()


def test_a_damaged_workspace_is_a_fault(workspace):
    workspace.add("rows", [{"name": f"row {number}"} for number in range(2000)])
    workspace.close()
    path = workspace.path / "gleanery.db"
    path.write_bytes(path.read_bytes()[:-8192] + bytes(8192))

    found = findings(workspace.path)["workspace"]

    assert (found.state, found.message.code) == ("fault", "store.damaged")


def test_an_old_library_is_named(tmp_path, monkeypatch):
    real = metadata.version
    monkeypatch.setattr(metadata, "version", lambda n: "5.2.0" if n == "chardet" else real(n))

    found = findings(tmp_path)["libraries"]

    assert found.state == "fault"
    assert "chardet 5.2.0" in found.message


def test_an_old_sqlite_is_refused_before_anything_is_made(tmp_path, monkeypatch):
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 31, 1))

    assert findings(tmp_path)["SQLite"].state == "fault"
    with pytest.raises(gleanery.GleaneryError, match=r"needs 3\.35"):
        gleanery.Workspace(tmp_path / "new")
    assert not (tmp_path / "new").exists()
