"""A workspace that cannot be written is listed, searched and exported, and never changed."""

import io
import os

import pytest

import gleanery
from gleanery.errors import StorageError

LOADS = [
    {"from": "成都", "to": "重庆", "cargo": "steel", "price": "3200元"},
    {"from": "北京", "to": "上海", "cargo": "rice", "price": "900元"},
]


@pytest.fixture
def protect(monkeypatch):
    """The superuser can write anything, so the system is also made to deny it."""
    protected = []

    def make_read_only(folder):
        protected.extend([folder, *folder.rglob("*")])
        for path in protected:
            path.chmod(0o500 if path.is_dir() else 0o400)
        monkeypatch.setattr(os, "access", lambda path, mode: path not in protected)

    yield make_read_only
    for path in protected:
        if path.exists():
            path.chmod(0o700)


def contents(folder):
    return {path: path.is_file() and path.read_bytes() for path in folder.rglob("*")}


@pytest.mark.parametrize("is_indexed", [False, True])
def test_it_is_listed_searched_and_exported(tmp_path, protect, is_indexed):
    with gleanery.Workspace(folder := tmp_path / "backup") as owner:
        owner.add("loads", LOADS, source="first")
        owner.add("loads", [{"起点": "成都", "终点": "重庆", "cargo": "steel", "price": "3200元"}])
        if is_indexed:
            owner.search("steel")
    protect(folder)
    before = contents(folder)
    with gleanery.Workspace(folder) as backup:
        assert (backup.path, backup.status()[0].records) == (folder, 3)
        assert [hit.fields["price"] for hit in backup.search("rice")] == ["900元"]
        assert backup.table("loads", where="price>1000").total == 1
        assert len(backup.columns("loads").columns) == 4
        for format in ("jsonl", "csv", "xlsx", "parquet"):
            assert backup.export("loads", io.BytesIO(), format).lines == 2
        for change in (
            lambda: backup.add("loads", [{"from": "西安"}]),
            lambda: backup.rename_column("loads", "price", "cost"),
            lambda: backup.drop("loads"),
        ):
            with pytest.raises(StorageError, match="read-only"):
                change()
    assert contents(folder) == before


def test_what_its_owner_has_committed_but_not_closed_is_seen(workspace, protect):
    workspace.add("loads", LOADS)
    protect(workspace.path)
    with gleanery.Workspace(workspace.path) as share:
        assert [record.fields for record in share.records("loads")] == LOADS
