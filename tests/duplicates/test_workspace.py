import json
import random

import pytest

import gleanery
from gleanery.errors import NotFoundError, UsageError
from gleanery.groups import update
from gleanery.store import catalog, changelog
from gleanery.store.crawl_writer import CrawlWriter
from gleanery.store.identity import Shape

HEADINGS = ("起点", "终点", "货物", "重量", "运费", "link")


def load(number, cargo="钢材", weight="30吨", price="5000元", origin="成都"):
    cells = origin, "北京", cargo, weight, price, f"https://board.example/{number}"
    return dict(zip(HEADINGS, cells, strict=True))


def grouped(workspace):
    found = workspace.duplicates("loads").groups
    return sorted([record.id for record in group.records] for group in found)


def read_board(workspace, address, rows, at=None):
    """Store rows as one complete pass over a source."""
    store = workspace._store
    source = catalog.ensure_source(store, catalog.ensure(store, "loads"), address)
    with store.transaction():
        writer = CrawlWriter(store, source)
        writer.begin_pass()
        shape = Shape(tuple(rows[0]), identity=("link",))
        writer.add(shape, [list(row.values()) for row in rows], at=at)
        writer.end_pass(complete=True)


def test_groups_span_sources_and_give_their_reasons(workspace):
    read_board(workspace, "a", [load(1), load(2, "煤炭"), load(3, "水泥")])
    read_board(workspace, "b", [load(1), load(8, "煤炭", "30t"), load(9, "水泥", price="")])
    found = workspace.duplicates("loads")
    assert [group.reason for group in found.groups] == [
        "identical",
        "same route, 货物, 重量, 运费",
        "same route, 货物, 重量; only some give 运费",
    ]
    assert (found.total, found.folded, found.lag) == (3, 3, 0)
    assert len(list(workspace.records("loads"))) == 6
    assert workspace.duplicates("loads", limit=1, offset=2).groups == found.groups[2:]


def test_a_later_record_can_undo_a_join_that_it_makes_doubtful(workspace):
    workspace.add("loads", [load(1), load(2, price="")])
    assert grouped(workspace) == [[1, 2]]
    workspace.add("loads", [load(3, price="6000元")])
    assert grouped(workspace) == []


@pytest.mark.parametrize("seed", range(4))
def test_catching_up_after_each_change_equals_grouping_at_once(workspace, seed):
    pick = random.Random(seed).choice
    for _ in range(12):
        rows = [
            load(
                number,
                pick(["钢材", "煤炭"]),
                pick(["30吨", "30t", "9吨"]),
                pick(["5000元", "6000元", ""]),
                pick(["成都", "西安"]),
            )
            for number in range(pick([2, 4, 5]))
        ]
        read_board(workspace, pick("abc"), rows)
        records = list(workspace.records("loads"))
        at_once = gleanery.group_duplicates([record.fields for record in records])
        expected = [[records[index].id for index in group] for group in at_once]
        assert sorted(map(sorted, grouped(workspace))) == expected


def test_the_fullest_live_record_leads(workspace):
    read_board(workspace, "a", [load(1, price="")])
    read_board(workspace, "b", [load(2)])
    assert grouped(workspace) == [[2, 1]]
    for _ in range(2):
        read_board(workspace, "b", [load(3, "煤炭")])
    assert workspace.record(2).gone_at
    assert grouped(workspace) == [[1, 2]]


def test_each_source_s_heading_gives_its_numbers_their_unit(workspace):
    rest = {"起点": "成都", "终点": "北京", "link": "https://board.example/1"}
    read_board(workspace, "a", [rest | {"重量(吨)": "30"}])
    read_board(workspace, "b", [rest | {"重量(吨)": "30000公斤"}])
    read_board(workspace, "c", [rest | {"重量(吨)": "30公斤"}])
    assert grouped(workspace) == [[1, 2]]


def test_tomorrow_is_another_day_when_read_on_another_day(workspace):
    noon = 1_750_000_000
    for address, at in (("a", noon), ("b", noon + 1), ("c", noon + 86_400)):
        read_board(workspace, address, [load(1) | {"装车时间": "明天"}], at)
    assert grouped(workspace) == [[1, 2]]


def test_the_log_names_the_records_whose_group_changed(workspace):
    workspace.add("loads", [load(1), load(2, "煤炭")])
    grouped(workspace)
    workspace.add("loads", [load(3)])
    store, (collection,) = workspace._store, workspace.collections()
    before = changelog.head(store, collection.id)
    grouped(workspace)
    assert [batch.touched for batch in changelog.batches(store, collection.id, before)] == [[1, 3]]


def test_splits_and_joins_last_through_new_records_and_a_new_vocabulary(workspace):
    workspace.add("loads", [load(1), load(2), load(3), load(4, origin="西安")])
    workspace.split_duplicates([1])
    assert workspace.join_duplicates([2, 4]).reason == "joined by hand"
    workspace.add("loads", [load(5), load(6, origin="西安")])
    workspace.add_term("钢材", ["钢料"])
    assert grouped(workspace) == [[2, 3, 4, 5, 6]]
    assert workspace.group_of(1).reason == "split by hand"
    workspace.split_duplicates([4])
    assert grouped(workspace) == [[2, 3, 5]]
    workspace.regroup([1, 4])
    assert grouped(workspace) == [[1, 2, 3, 5], [4, 6]]


def test_a_new_method_regroups_and_keeps_splits_and_joins(workspace, monkeypatch):
    workspace.add("loads", [load(1), load(2), load(3), load(4, "煤炭"), load(5, "水泥")])
    workspace.split_duplicates([3])
    workspace.join_duplicates([4, 5])
    with workspace._store.transaction() as db:
        db.execute("UPDATE _signatures SET block = 7, exact = 7")
        db.execute("INSERT INTO _dirty_blocks SELECT DISTINCT collection, 7 FROM _signatures")
    assert grouped(workspace) != [[1, 2], [4, 5]]
    monkeypatch.setattr(update, "_METHOD", update._METHOD + 1)
    assert grouped(workspace) == [[1, 2], [4, 5]]


def test_joining_a_split_record_does_not_bring_its_old_group(workspace):
    workspace.add("loads", [load(1), load(2), load(3, "煤炭")])
    workspace.split_duplicates([1])
    workspace.join_duplicates([1, 3])
    assert grouped(workspace) == [[1, 3]]


def test_groups_follow_the_vocabulary_and_the_chosen_columns(workspace):
    workspace.add("loads", [load(1, "土豆"), load(2, "马铃薯"), load(3, "土豆", price="9元")])
    assert grouped(workspace) == []
    workspace.add_term("马铃薯", ["土豆"])
    assert grouped(workspace) == [[1, 2]]
    workspace.group_by("loads", ["起点", "终点", "货物"])
    assert grouped(workspace) == [[1, 2, 3]]
    workspace.group_by("loads", [])
    workspace.remove_terms(["土豆"])
    assert grouped(workspace) == []


def test_a_reader_that_cannot_catch_up_states_the_lag(workspace):
    workspace.add("loads", [load(1), load(2)])
    with update.Grouping(workspace._store, workspace.collections()[0]).lock():
        found = workspace.duplicates("loads")
    assert (found.total, found.lag) == (0, 2)


def test_bad_requests_are_explained(workspace):
    workspace.add("loads", [load(1)])
    workspace.add("other", [load(1)])
    patents = catalog.ensure(workspace._store, "patents", "patents")
    assert update.Grouping(workspace._store, patents).catch_up() == 0
    for error, message, call in (
        (UsageError, "one collection", lambda: workspace.join_duplicates([1, 2])),
        (UsageError, "two different", lambda: workspace.join_duplicates([1, 1])),
        (NotFoundError, "no record 9", lambda: workspace.split_duplicates([9])),
        (NotFoundError, "no column", lambda: workspace.group_by("loads", ["size"])),
        (UsageError, "never grouped", lambda: workspace.duplicates("patents")),
        (UsageError, "from 0 up", lambda: workspace.look_alikes("loads", limit=-1)),
    ):
        with pytest.raises(error, match=message):
            call()


def test_the_command_lists_proposes_joins_and_splits(workspace, cli):
    workspace.add("loads", [load(1), load(2, weight="30t"), load(3, price="5100元")])
    listed = cli("duplicates")
    assert "2 records: same route, 货物, 重量, 运费" in listed.stdout
    assert "1 group, folding 1 record" in listed.stderr
    (proposal,) = json.loads(cli("duplicates", "loads", "--similar", "--json").stdout)["proposals"]
    assert [record["id"] for record in proposal["records"]] == [1, 3]
    assert grouped(workspace) == [[1, 2]]
    assert "3 records: joined by hand" in cli("duplicates", "--join", "1,3").stdout
    assert "1 record: split by hand" in cli("duplicates", "--split", "2").stdout
    assert "such as 12,40" in cli("duplicates", "--split", "x", status=2).stderr
