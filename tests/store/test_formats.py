"""What each released format stored must open whole. The files in formats/ are never rewritten."""

import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

import gleanery
from gleanery.rules import toml
from gleanery.rules.rule import RULE_FORMAT
from tests.boards import cargo_of, loads, table

FORMATS = Path(__file__).with_name("formats")


@pytest.mark.parametrize("version", [path.stem for path in FORMATS.glob("*.sql")])
def test_a_workspace_of_every_released_format_opens_whole(version, tmp_path):
    with closing(sqlite3.connect(tmp_path / "gleanery.db")) as db:
        db.executescript((FORMATS / f"{version}.sql").read_text("utf-8"))

    with gleanery.Workspace(tmp_path) as workspace:
        (changed,) = [record for record in workspace.records("loads") if record.changed_at]
        assert workspace.history(changed.id)[0].changes == {"运费": ("1148元", "1元")}
        assert (workspace.status("loads")[0].records, workspace.table("loads").total) == (7, 4)
        assert [hit.fields["货物"] for hit in workspace.search("苞谷")] == ["玉米第1批"]
        assert workspace.profile("ann").given == ["水泥"]
        assert len(workspace.rules("loads")) == 1


@pytest.mark.parametrize("version", range(1, RULE_FORMAT + 1))
def test_a_rule_file_of_every_format_reads_its_page(version):
    listing = gleanery.extract(table(loads(4)), rule=toml.load(FORMATS / f"{version}.toml"))

    assert cargo_of(listing.records) == cargo_of(loads(4))
