import random

import pytest

from gleanery import Workspace


def shown(workspace):
    table = workspace.table("loads", limit=1000)
    rows = sorted((sorted(row.record.fields.items()), row.count) for row in table.rows)
    return rows, workspace.search("lot").total, workspace.news("loads").counts


@pytest.mark.parametrize("seed", range(4))
def test_a_removed_source_is_as_if_never_added(workspace, tmp_path, seed):
    chance = random.Random(seed)
    lots = [{"cargo": f"lot {n} of steel", "price": f"{n * 7}"} for n in range(1, 12)]
    sources = {name: chance.sample(lots, 7) for name in "abc"}
    removed = chance.choice("abc")
    sources[removed].append(
        {"cargo": "lot of salt", "price": "1", "extra": "x"} if seed % 2 else lots[0]
    )
    with Workspace(tmp_path / "without") as without:
        for name, rows in sources.items():
            for one in (workspace, without)[: 1 + (name != removed)]:
                one.add("loads", rows, source=name)
        shown(workspace)

        assert workspace.remove_source("loads", removed) == 8
        assert shown(workspace) == shown(without)


def test_a_removed_file_can_be_imported_again_and_read_otherwise(workspace, tmp_path, cli):
    for name in "ab":
        (tmp_path / f"{name}.csv").write_text(f"cargo,price\nsteel {name},1\ncorn {name},2\n")
    workspace.import_files(sorted(tmp_path.glob("*.csv")), "loads", relative_to=tmp_path)
    cli("drop", "loads", "--source", "a.csv", "--records", "--yes")
    again = workspace.import_files(
        tmp_path / "a.csv", "loads", no_header=True, relative_to=tmp_path
    )

    assert again.new == 3
    assert min(record.id for record in workspace.records("loads")) == 3
    for name in ("a.csv", "b.csv"):
        workspace.remove_source("loads", name)
    assert workspace.collections() == []
