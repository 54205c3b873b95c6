import json
import shlex
import sys

import pytest

from gleanery.errors import FormatError, NotFoundError, UsageError


def board(first=0):
    rows = "".join(
        f"<tr><td><a href=/load/{n}>冷藏车急运第{n}批</a><td>{n + 3}吨<td>{n + 1}50元"
        for n in range(first, first + 8)
    )
    return f"<table><tr><th>货物<th>重量<th>运费{rows}</table><p>共 8 条</p>"


@pytest.fixture
def saved(tmp_path):
    (tmp_path / "one.html").write_text(board(), encoding="utf-8")
    (tmp_path / "two.html").write_bytes(board(8).encode("gbk"))


@pytest.fixture
def crawl(workspace, site):
    site.pages["/"] = board()

    def run():
        workspace.crawl([site.url()], name="loads", delay=0)
        return {record.id: record.fields for record in workspace.records("loads")}

    return run


@pytest.mark.usefixtures("saved")
def test_extract_prints_saved_pages_and_stores_nothing(cli, tmp_path):
    done = cli("extract", "one.html", "two.html", "--format=jsonl", "--base-url=https://a.example/")
    records = [json.loads(line) for line in done.stdout.splitlines()]
    assert [record["重量"] for record in records] == [f"{n + 3}吨" for n in range(16)]
    assert "https://a.example/load/0" in records[0].values()
    assert not (tmp_path / "gleanery-data").exists()


@pytest.mark.usefixtures("saved")
def test_a_saved_rule_is_obeyed_after_an_edit(cli, tmp_path):
    cli("extract", "one.html", "--save-rule", "rule.toml")
    rule = tmp_path / "rule.toml"
    rule.write_text(rule.read_text("utf-8").replace('name = "运费"', 'name = "fee"'), "utf-8")
    header, *rows = cli("extract", "two.html", "--rule", rule, "--format=csv").stdout.splitlines()
    assert "fee" in header.split(",")
    assert len(rows) == 8


@pytest.mark.usefixtures("saved")
def test_extract_names_a_column_that_an_edited_rule_cannot_find(cli, tmp_path):
    cli("extract", "one.html", "--save-rule", "rule.toml")
    rule = tmp_path / "rule.toml"
    rule.write_text(rule.read_text("utf-8").replace('"href"', '"herf"'), "utf-8")
    assert "nothing for: link" in cli("extract", "one.html", "--rule", rule).stderr


def test_extract_looks_into_frames_and_goes_on_after_a_failure(cli, site):
    site.pages = {
        "/": "<iframe src=/list></iframe>",
        "/list": board(),
        "/shut": "<h1>系统维护中</h1>",
    }
    done = cli("extract", "absent.html", site.url("/shut"), site.url(), status=1)
    assert "冷藏车急运第7批" in done.stdout
    assert "absent.html: No such file" in done.stderr
    assert "maintenance" in done.stderr


def test_a_renamed_column_keeps_its_records_and_can_be_reverted(workspace, crawl):
    before = crawl()
    workspace.rename_rule_column("loads", "运费", "fee")
    assert 'name = "fee"' in workspace.rules("loads")[0].toml
    assert {key: fields["fee"] for key, fields in crawl().items()} == {
        key: fields["运费"] for key, fields in before.items()
    }
    assert workspace.revert_rule("loads").version == 3
    assert crawl() == before


def test_a_dropped_column_is_no_change_and_comes_back_on_revert(workspace, crawl):
    before = crawl()
    workspace.drop_rule_column("loads", "重量")
    after = crawl()
    assert after.keys() == before.keys()
    assert not any("重量" in after[key] or workspace.history(key) for key in after)
    workspace.revert_rule("loads")
    assert crawl() == before


def test_a_broken_edit_or_an_unknown_version_changes_nothing(workspace, crawl):
    crawl()
    with pytest.raises(FormatError):
        workspace.set_rule("loads", "records = ")
    with pytest.raises(NotFoundError, match="no earlier version"):
        workspace.revert_rule("loads")
    assert len(workspace.rule_versions("loads")) == 1


def test_of_several_rules_one_must_be_chosen(workspace, site):
    cards = "".join(
        f"<li><a href=/t/{n}>Tender for road works, lot {n}</a> ${n}00" for n in range(9)
    )
    site.pages = {"/loads": board(), "/tenders": f"<ul>{cards}</ul>"}
    workspace.crawl([site.url("/loads"), site.url("/tenders")], name="all", delay=0)
    with pytest.raises(UsageError, match="`source=`"):
        workspace.rule_versions("all")
    assert workspace.rule_versions("all", source="tenders")[0].sources == [site.url("/tenders")]


def test_a_rule_is_edited_in_the_user_s_editor(cli, crawl, monkeypatch):
    crawl()
    script = (
        "import pathlib, sys; path = pathlib.Path(sys.argv[1]); "
        "path.write_text(path.read_text('utf-8').replace('重量', 'tons', 1), 'utf-8')"
    )
    monkeypatch.setenv("VISUAL", shlex.join([sys.executable, "-c", script]))
    assert "Saved version 2" in cli("rule", "edit", "loads").stderr
    assert 'name = "tons"' in cli("rule", "loads").stdout
    assert "Edited" in cli("rule", "versions", "loads").stdout
