"""Each line of a file is a record, as typed."""

import csv
import itertools
from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.store.formats import world_1


@pytest.fixture
def load(workspace, tmp_path):
    def import_lines(name, *lines, **options):
        (tmp_path / name).write_text("\n".join(lines), "utf-8")
        return workspace.import_files(tmp_path / name, "rows", **options)

    return import_lines


def held(workspace, name="rows"):
    return [",".join(record.fields.values()) for record in workspace.records(name)]


def counts(report):
    filled = report.collections["rows"]
    return filled.new, filled.changed, filled.unchanged


def test_equal_and_nearly_equal_lines_are_each_a_record(workspace, load):
    lines = [
        *["Ann,Coffee"] * 2,
        *(f"Bob,出发{days}天前取消" for days in (3, 7)),
        *(f"Cyd,https://shop.example/?utm_source={name}" for name in ("google", "bing")),
    ]

    assert counts(load("a.csv", "Who,What", *lines)) == (6, 0, 0)
    assert counts(load("a.csv", "Who,What", *lines, lines[0])) == (1, 0, 6)
    assert held(workspace) == [*lines, lines[0]]


def test_a_source_holds_each_line_as_often_as_any_import_had_it(workspace, monkeypatch):
    monkeypatch.setattr("gleanery.readers.json.BATCH", 3)
    names = (f"rows{number}" for number in itertools.count())
    line = st.tuples(st.sampled_from(["1", "2天前", "3天前"]), st.sampled_from("ab"))

    @given(st.lists(st.lists(line, min_size=1), min_size=1, max_size=3))
    def check(imports):
        name, most = next(names), Counter()
        for lines in imports:
            workspace.add(name, [{"x": x, "y": y} for x, y in lines])
            most |= Counter(map(",".join, lines))
        assert Counter(held(workspace, name)) == most

    check()


def test_a_key_finds_the_records_of_earlier_files(workspace, load):
    load("mon.csv", "SKU,Name,Stock", "A,Bolt,5", "B,Nut,7", "C,Pin,1", key="SKU")
    tuesday = load("tue.csv", "SKU,Name,Stock", "A,Bolt,4", "B,Nut,7", "D,Tack,2", key="SKU")
    wednesday = load("wed.csv", "Stock,Bin,SKU,Name", "3,x,A,Bolt", "1,y,C,Pin", key="SKU")

    assert (counts(tuesday), counts(wednesday)) == ((1, 1, 1), (0, 1, 1))
    assert held(workspace) == ["A,Bolt,3,x", "B,Nut,7,", "C,Pin,1,y", "D,Tack,2,"]
    assert [event.changes["Stock"] for event in workspace.history(1)] == [("5", "4"), ("4", "3")]
    assert workspace.record(1).source.endswith("wed.csv")
    assert workspace.table("rows", where="Stock>=3").total == 2


def test_a_key_does_not_join_files_about_other_things(workspace, load):
    load("people.csv", "id,Name,Town", "1,Ann,Leeds", key="id")
    load("orders.csv", "id,Item,Sum", "1,Tea,3", key="id")

    assert len(held(workspace)) == 2


def test_a_key_that_repeats_is_reported_and_loses_nothing(workspace, load):
    lines = [f"{n % 2},{n}" for n in range(6000)]
    for more in ([], ["1,last"]):
        report = load("a.csv", "Kind,No", *lines, *more, key="Kind")
        (remark,) = report.remarks
        assert (remark.message.code, remark.message.facts["count"]) == (
            "news.repeated_key",
            5998 + len(more),
        )
    assert (counts(report), held(workspace)) == ((1, 0, 6000), [*lines, "1,last"])


def test_cells_that_release_0_1_0_cut_short_are_restored(format_1, files, workspace):
    world_1.write_file(path := files / "campaigns.csv")
    assert workspace.import_files(path).new == 0

    typed = [row["Landing page"] for row in csv.DictReader(path.read_text("utf-8").splitlines())]
    assert [r.fields["Landing page"] for r in workspace.records("campaigns")] == typed
