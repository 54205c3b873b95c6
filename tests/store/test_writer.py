import itertools
import sqlite3
from collections import Counter
from contextlib import closing

import pytest
from hypothesis import given
from hypothesis import strategies as st

import gleanery
from gleanery.errors import FormatError, NotFoundError, UsageError
from gleanery.store import catalog, changelog
from gleanery.store.crawl_writer import CrawlWriter
from gleanery.store.identity import Shape

KEYED = Shape(("key", "value"), identity=("key",))


def new_writer(workspace, name="rows"):
    store = workspace._store
    return CrawlWriter(store, catalog.ensure_source(store, catalog.ensure(store, name), "here"))


def read_pass(workspace, writer, *pages, shape=KEYED):
    with workspace._store.transaction():
        writer.begin_pass()
        stored = [writer.add(shape, [list(row) for row in page], overlaps=False) for page in pages]
        changed = writer.end_pass(complete=True).changed
    return sum(s.new for s in stored), changed


def rows(workspace, name="rows"):
    return ["".join(record.fields.values()) for record in workspace.records(name)]


def test_different_rows_with_one_key_in_one_pass_are_both_kept(workspace):
    assert read_pass(workspace, new_writer(workspace), ["1a", "1b"], ["1c"]) == (3, 0)


def test_a_new_row_that_shares_a_key_is_no_change_if_the_old_one_follows(workspace):
    writer = new_writer(workspace)
    read_pass(workspace, writer, ["1a"])

    assert read_pass(workspace, writer, ["1b"], ["1a"]) == (1, 0)
    assert (rows(workspace), workspace.history(1)) == (["1a", "1b"], [])


def test_changing_identity_re_keys_and_keeps_ids(workspace):
    writer = new_writer(workspace)
    read_pass(workspace, writer, ["1a", "2b"])
    by_value = Shape(("value", "key"), identity=("value",))

    assert read_pass(workspace, writer, ["b9"], shape=by_value) == (0, 1)
    assert workspace.record(2).fields == {"key": "9", "value": "b"}


def test_a_new_column_is_no_change(workspace):
    writer = new_writer(workspace)
    read_pass(workspace, writer, ["1a"])
    wider = Shape(("key", "value", "more"), identity=("key",))

    assert read_pass(workspace, writer, ["1ax"], shape=wider) == (0, 0)
    assert rows(workspace) == ["1ax"]


def test_a_pass_holds_exactly_its_rows_and_logs_them(workspace):
    names = (f"rows{number}" for number in itertools.count())
    pages = st.lists(
        st.lists(st.tuples(st.sampled_from("123"), st.sampled_from("abc"))), max_size=3
    )

    @given(st.lists(pages, min_size=1, max_size=3))
    def check(passes):
        writer = new_writer(workspace, name := next(names))
        for shown in passes:
            read_pass(workspace, writer, *shown)
        held = workspace._store.db.execute(
            "SELECT id, copies FROM _records WHERE source = ? AND pass = ?",
            (writer.source.id, len(passes)),
        )
        found = [(tuple(workspace.record(r).fields.values()), copies) for r, copies in held]
        assert sorted(found) == sorted(Counter(itertools.chain(*passes[-1])).items())
        batches = changelog.batches(workspace._store, writer.source.collection, 0)
        assert [r for b in batches for r in b.added] == [r.id for r in workspace.records(name)]

    check()


def test_ids_are_not_used_again_after_a_drop(workspace):
    read_pass(workspace, new_writer(workspace), ["1a", "2b"])
    workspace.drop("rows")
    read_pass(workspace, new_writer(workspace), ["3c"])

    assert [record.id for record in workspace.records("rows")] == [3]


def test_odd_names_stay_names(workspace):
    name = 'a"; DROP TABLE _records; --'
    read_pass(workspace, new_writer(workspace, name), ["xy"], shape=Shape(('"', "_id")))

    assert next(workspace.records(name)).fields == {'"': "x", "id": "y"}
    with pytest.raises(UsageError, match="cannot name"):
        new_writer(workspace, "_records")


def test_a_newer_workspace_is_refused_untouched(workspace):
    workspace.close()
    path = workspace.path / "gleanery.db"
    with closing(sqlite3.connect(path)) as db:
        db.execute("PRAGMA user_version = 99")
    before = path.read_bytes()

    with pytest.raises(FormatError, match="Upgrade gleanery"):
        gleanery.Workspace(workspace.path)
    assert path.read_bytes() == before


def test_a_file_that_is_no_database_is_refused(tmp_path):
    (tmp_path / "gleanery.db").write_text("not a database, though long enough to be read as one")

    with pytest.raises(FormatError, match="not a database"):
        gleanery.Workspace(tmp_path)


def test_an_unknown_collection_gets_a_suggestion(workspace):
    new_writer(workspace, "loads")

    with pytest.raises(NotFoundError, match="Did you mean 'loads'"):
        workspace.records("laods")


@pytest.mark.parametrize(
    ("pages", "kept"),
    [
        ([["1a", "1a", "2b"]], ["1a", "1a", "2b"]),
        ([["1a", "2b", "3c"], ["4d", "1a", "5e"]], ["1a", "2b", "3c", "4d", "1a", "5e"]),
        ([["1a", "2b", "3c"], ["3c", "4d", "5e"]], ["1a", "2b", "3c", "4d", "5e"]),
        ([["1a", "2b", "3c"], ["1a", "4d", "5e"]], ["1a", "2b", "3c", "4d", "5e"]),
        ([["1a", "1a", "2b"], ["1a", "1a", "2b"]], ["1a", "1a", "2b"]),
        ([["1a", "2b", "1a", "2b"]], ["1a", "2b"]),
    ],
    ids=["one page", "two pages", "shifted", "pinned", "page served twice", "list shown twice"],
)
def test_equal_lines_of_a_ledger_are_records_of_their_own(workspace, pages, kept):
    writer, ledger = new_writer(workspace), Shape(("who", "amount"))

    assert read_pass(workspace, writer, *pages, shape=ledger) == (len(kept), 0)
    assert read_pass(workspace, writer, *pages, shape=ledger) == (0, 0)
    assert rows(workspace) == kept
    assert not any(record.missing_at for record in workspace.records("rows"))
