"""Migration is whole or not at all, whatever befalls it."""

import re
import sqlite3
import subprocess
import sys
from contextlib import closing
from types import SimpleNamespace

import pytest
from filelock import FileLock

import gleanery
from gleanery.errors import BusyError, FormatError
from gleanery.store import migrations
from gleanery.store.migrations import BACKUP, FORMAT


def connect(path):
    return closing(sqlite3.connect(path))


def contents(path):
    with connect(path) as db:
        return migrations.stored_format(db), list(db.iterdump())


def schema(folder):
    """Every table, index and trigger, and the views that are not collections'."""
    found = {}
    with connect(folder / "gleanery.db") as db:
        for name, sql in db.execute("SELECT name, sql FROM sqlite_schema WHERE name GLOB '_*'"):
            found[name] = re.findall(r"\w+|[^\s\"]", re.sub("--.*", "", sql))
    return {name: " ".join(words) for name, words in found.items()}


def open_in_a_process(folder, before="", **options):
    code = f"import sys, gleanery\n{before}\nprint(gleanery.Workspace(sys.argv[1]).size())"
    command = [sys.executable, "-c", code, folder]
    return subprocess.Popen(
        command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True, **options
    )


def last_step(body):
    """Code that adds a step, for `open_in_a_process`."""
    return f"""
import time, types
from gleanery.store import migrations
def migrate(db, folder): {body}
sys.modules["gleanery.store.migrations.last"] = types.SimpleNamespace(migrate=migrate)
migrations.STEPS[migrations.FORMAT].append("last")
"""


def assert_opens_whole(folder):
    with gleanery.Workspace(folder) as workspace:
        assert workspace.status("loads")[0].records == 13
    assert not list(folder.glob(f"{BACKUP}*"))


def test_a_migrated_workspace_has_the_schema_of_a_new_one(format_1, tmp_path):
    assert_opens_whole(format_1)
    gleanery.Workspace(tmp_path / "new").close()

    # SQLite puts an added column after the other columns, so the schema file must too.
    assert schema(format_1) == schema(tmp_path / "new")
    with connect(format_1 / "gleanery.db") as db:
        assert migrations.stored_format(db) == FORMAT
        assert db.execute("PRAGMA integrity_check").fetchall() == [("ok",)]


def test_views_still_answer_and_the_users_own_are_kept(format_1):
    with connect(format_1 / "gleanery.db") as db:
        db.executescript(
            "CREATE VIEW leaders AS SELECT 货物 FROM boards WHERE _group = _id;"
            "CREATE VIEW broken AS SELECT * FROM dropped_long_ago;"
            "CREATE TABLE mine AS SELECT 7;"
        )

    assert_opens_whole(format_1)

    with connect(format_1 / "gleanery.db") as db:
        assert db.execute("SELECT count(*), mine.* FROM leaders, mine").fetchone() == (13, 7)


@pytest.mark.parametrize(
    "step",
    [
        lambda db, _: 1 / 0,
        lambda db, _: db.executescript("DELETE FROM _records"),
        lambda db, _: db.execute("DELETE FROM _collections WHERE name = 'loads'"),
    ],
    ids=["raises", "commits", "breaks references"],
)
def test_a_faulty_step_changes_nothing_and_leaves_the_backup(format_1, monkeypatch, step):
    before = contents(format_1 / "gleanery.db")
    monkeypatch.setitem(sys.modules, f"{migrations.__name__}.last", SimpleNamespace(migrate=step))
    monkeypatch.setitem(migrations.STEPS, FORMAT, [*migrations.STEPS[FORMAT], "last"])

    with pytest.raises(FormatError, match="could not be upgraded"):
        gleanery.Workspace(format_1)

    assert contents(format_1 / "gleanery.db") == contents(format_1 / BACKUP) == before


def test_a_kill_half_way_changes_nothing(format_1):
    before = contents(format_1 / "gleanery.db")
    # With no cache, what the steps have done so far is on the disk.
    spill = "db.execute('PRAGMA cache_size = 0'); db.execute('DELETE FROM _records')"
    pause = last_step(f"{spill}; print(flush=True); time.sleep(60)")
    with open_in_a_process(format_1, pause) as process:
        assert process.stdout.readline() == "\n"
        process.kill()

    assert contents(format_1 / "gleanery.db") == contents(format_1 / BACKUP) == before
    assert_opens_whole(format_1)


def test_a_backup_left_by_a_kill_after_the_commit_is_removed(format_1):
    assert_opens_whole(format_1)
    (format_1 / BACKUP).write_bytes(b"left")
    assert_opens_whole(format_1)


def test_a_second_process_waits_for_the_first(format_1):
    with open_in_a_process(format_1, last_step("print(flush=True); time.sleep(0.5)")) as first:
        assert first.stdout.readline() == "\n"
        assert_opens_whole(format_1)
        assert (first.wait(), first.stderr.read()) == (0, "")


def test_it_is_refused_while_the_earlier_release_is_running(format_1):
    with FileLock(format_1 / "locks" / "serve.lock"), pytest.raises(BusyError, match="earlier"):
        gleanery.Workspace(format_1)
    assert contents(format_1 / "gleanery.db")[0] == 1
    assert_opens_whole(format_1)


@pytest.mark.skipif(sys.platform == "win32", reason="It limits the size of files")
@pytest.mark.parametrize("room", [0.5, 2], ids=["in the backup", "in a step"])
def test_a_full_disk_is_named_and_loses_nothing(format_1, room):
    path = format_1 / "gleanery.db"
    before, limit = contents(path), int(room * path.stat().st_size)
    grow = last_step(f"db.execute('CREATE TABLE big AS SELECT zeroblob({limit})')")
    fill = f"import resource; resource.setrlimit(resource.RLIMIT_FSIZE, ({limit}, {limit}))"

    with open_in_a_process(format_1, grow + fill) as process:
        said = process.stderr.read().splitlines()[-1]

    assert re.search(r"StorageError: .* It is as it was\. Free \d+ MB", said)
    assert contents(path) == before
    assert not list(format_1.glob(f"{BACKUP}*"))
    assert_opens_whole(format_1)
