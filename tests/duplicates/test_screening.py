"""Screening spares most records their signatures, and never changes a group."""

import json
import random

import pytest

import gleanery
from gleanery.groups import grouper

CITIES = ["成都", "西安", "北京"]


def loads(rng, count, start=0):
    """Return loads on few routes, and reposts of some in other spellings."""
    rows = []
    for _ in range(count):
        origin, destination = rng.sample(CITIES, 2)
        row = {"起点": origin, "终点": destination, "货物": "钢材", "车型": "高栏"}
        row["重量"] = f"{rng.randrange(10, 30)}吨"
        row["运费"] = f"{rng.randrange(50, 90)}00元"
        row["电话"] = f"138{rng.randrange(10**8):08}"
        rows.append(row)
    for row in rng.sample(rows, count // 10):
        phone = row["电话"]
        rows.append(
            row | {"重量": row["重量"][:-1] + "000公斤", "电话": f"{phone[:3]}-{phone[3:]}"}
        )
    return [row | {"link": f"https://a.example/{start + n}"} for n, row in enumerate(rows)]


def leaders(workspace):
    groups = workspace.duplicates("loads").groups
    return sorted([record.id for record in group.records] for group in groups)


def signed(workspace):
    return workspace._store.db.execute("SELECT count(*) FROM _signatures").fetchone()[0]


@pytest.fixture
def screening(monkeypatch):
    monkeypatch.setattr(grouper, "_FEWEST_SCREENED", 1)


def test_only_suspects_are_read_until_more_records_come(workspace, screening):
    rows = loads(random.Random(0), 100)
    workspace.add("loads", rows)
    assert len(leaders(workspace)) == 10
    assert signed(workspace) == 20
    assert workspace.duplicates("loads").lag == 0
    assert signed(workspace) == 20
    spared = min(set(range(1, 101)).difference(*leaders(workspace)))
    workspace.add("loads", [rows[spared - 1] | {"电话": "", "link": "https://a.example/999"}])
    assert [spared, 111] in leaders(workspace)
    assert signed(workspace) == 111


def test_sources_with_the_same_columns_are_screened_together(workspace, screening, tmp_path):
    rows = loads(random.Random(0), 100)
    for name, some in {"a.json": rows[:100], "b.json": rows[100:]}.items():
        (tmp_path / name).write_text(json.dumps(some), encoding="utf-8")
        workspace.import_files([tmp_path / name], name="loads")
    assert [second > 100 for _, second in leaders(workspace)] == [True] * 10
    assert signed(workspace) == 20


@pytest.mark.parametrize("grouped_first", [False, True])
def test_spared_records_can_be_joined_by_hand(workspace, screening, grouped_first):
    workspace.add("loads", loads(random.Random(0), 9))
    if grouped_first:
        assert (leaders(workspace), signed(workspace)) == ([], 0)
    workspace.join_duplicates([1, 2])
    assert leaders(workspace) == [[1, 2]]


@pytest.mark.parametrize("seed", range(12))
def test_groups_are_the_same_with_and_without_screening(tmp_path, monkeypatch, seed):
    rng = random.Random(seed)
    first = loads(rng, 60)
    for row in rng.sample(first, seed % 4):
        changed = {rng.choice(list(row)[:-1]): rng.choice(["", "面议", "5000"])}
        first.append(row | changed | {"link": row["link"] + "000"})
    later = [row | {"link": row["link"] + "999"} for row in rng.sample(first, 5)]
    found = []
    for fewest in (1, 10**9):
        monkeypatch.setattr(grouper, "_FEWEST_SCREENED", fewest)
        with gleanery.Workspace(tmp_path / str(fewest)) as workspace:
            workspace.add("loads", first)
            before = leaders(workspace)
            workspace.add("loads", later)
            found.append((before, leaders(workspace)))
    assert found[0] == found[1]
    assert [] != found[0][0] != found[0][1]
