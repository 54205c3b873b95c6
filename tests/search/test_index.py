import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

import gleanery
from gleanery.columns.facts import StandardFacts
from gleanery.search import execute
from gleanery.store import changelog

LOAD = {"起点": "成都", "终点": "北京", "货物": "玉米", "重量": "30吨", "运费": "9400元"}


def test_new_and_changed_records_are_found_by_what_they_now_say(loads, found):
    assert found("price:<3000") == "a"
    loads.add("loads", [{"no": "a", "起点": "拉萨", "price": "9000元"}], key="no")
    loads.add("loads", [{"no": "e", "起点": "拉萨", "price": "100元"}], key="no")
    assert (sorted(found("拉萨")), sorted(found("成都"))) == (["a", "e"], ["b", "d"])
    assert found("price:<3000") == "e"
    assert loads.search("-nothing").total == 5


def test_a_column_that_turns_out_to_hold_numbers_gets_ranges_for_old_records(workspace, found):
    workspace.add("t", [{"no": "a", "size": "5"}, {"no": "b", "size": "big"}])
    assert found("size:big") == "b"
    workspace.add("t", [{"no": "n", "size": str(size)} for size in range(10, 30)])
    assert found("size:<10") == "a"


def test_a_group_is_one_hit_with_its_count_and_sources(workspace):
    workspace.add("loads", [LOAD | {"link": "https://one.example/1"}], source="one")
    assert workspace.search("玉米")[0].count == 1
    workspace.add("loads", [LOAD | {"link": "https://two.example/1"}], source="two")
    (hit,) = workspace.search("玉米")
    assert (hit.count, hit.sources) == (2, ["one", "two"])
    assert workspace.search("_source:=two").total == 1
    workspace.split_duplicates([2])
    assert [hit.count for hit in workspace.search("玉米")] == [1, 1]


def test_a_group_is_found_by_the_words_of_any_member_while_it_is_one(workspace):
    workspace.add("t", [{"text": "apples"}, {"text": "pears"}])
    workspace.search("apples")
    leader = workspace.join_duplicates([1, 2]).records[0].id
    for word in ("apples", "pears"):
        (hit,) = workspace.search(word)
        assert (hit.id, hit.snippets[0].text) == (leader, word)
    workspace.split_duplicates([2])
    assert [list(workspace.matches(word)) for word in ("apples", "pears")] == [[1], [2]]


def delete_folder(folder):
    shutil.rmtree(folder)


def delete_positions(folder):
    next(folder.glob("*.pos")).unlink()


def garble_meta(folder):
    (folder / "meta.json").write_text("{")


def garble_list_of_files(folder):
    (folder / ".managed.json").write_text("{")


def cut_short(folder):
    path = next(folder.glob("*.term"))
    path.write_bytes(path.read_bytes()[:5])


def flip_bytes(folder):
    path = next(folder.glob("*.idx"))
    path.write_bytes(b"\xff" * 40 + path.read_bytes()[40:])


@pytest.mark.parametrize(
    "damage",
    [delete_folder, delete_positions, garble_meta, garble_list_of_files, cut_short, flip_bytes],
)
def test_a_damaged_index_is_rebuilt(loads, damage):
    loads.search("成都")
    loads.close()
    damage(loads.path / "index" / "1")
    with gleanery.Workspace(loads.path) as workspace:
        assert workspace.search('"steel pipes" OR 成都').total == 4


@pytest.mark.skipif(sys.platform == "win32", reason="Windows cannot change a mapped file")
@pytest.mark.parametrize("damage", [delete_folder, garble_list_of_files, flip_bytes])
def test_an_index_damaged_while_open_is_rebuilt(loads, damage):
    loads.search("成都")
    damage(loads.path / "index" / "1")
    loads.add("loads", [{"no": "e", "起点": "成都"}], key="no")
    assert loads.search("成都").total == 4


def test_an_index_left_by_another_database_is_not_believed(loads, tmp_path):
    loads.search("成都")
    with gleanery.Workspace(tmp_path / "other") as other:
        other.add("loads", [{"text": f"pears {n}"} for n in range(4)])
        shutil.copytree(loads.path / "index", other.path / "index")
        assert (other.search("成都").total, other.search("pears").total) == (0, 4)


def test_indexing_that_is_killed_half_way_is_finished_by_the_next_search(workspace):
    workspace.add("t", [{"text": f"box {n}"} for n in range(13_000)])
    script = """
import os, sys, gleanery
from gleanery.search import indexer
indexer._COMMIT_SECONDS = 0
def die(activity, done, total):
    if activity.startswith("Indexing") and done:
        os._exit(9)
gleanery.Workspace(sys.argv[1], progress=die).search("box")
"""
    assert (
        subprocess.run([sys.executable, "-c", script, workspace.path], check=False).returncode == 9
    )
    half = workspace.search("box", wait=False)
    assert 0 < half.total == 13_000 - half.lag < 13_000
    assert workspace.search("box").total == 13_000


def test_while_another_process_indexes_the_last_commit_answers_and_states_the_lag(
    loads, monkeypatch
):
    monkeypatch.setattr(execute, "PATIENCE", 0)
    loads.search("成都")
    loads.add("loads", [{"no": "e", "起点": "成都"}], key="no")
    with loads._store.lock("index-1"), gleanery.Workspace(loads.path) as other:
        results = other.search("成都")
        assert (results.total, results.lag) == (3, 1)
        assert other.catch_up_search() > 0
    results = loads.search("成都")
    assert (results.total, results.lag) == (4, 0)


def test_a_server_answers_every_kind_of_query_once_its_background_has_caught_up(loads):
    assert (loads.search("成都", wait=False).total, loads.search("成都", wait=False).lag) == (0, 4)
    assert loads.catch_up_search() == 0
    results = loads.search("成都 price:<3000", facets=True, wait=False)
    assert (results.total, results.lag) == (1, 0)


def test_threads_and_processes_search_while_records_arrive(workspace, cli):
    workspace.add("t", [{"text": "box 0"}])

    def fill():
        for start in range(1, 200, 20):
            workspace.add("t", [{"text": f"box {n}"} for n in range(start, start + 20)])

    def search():
        return [workspace.search("box").total for _ in range(10)]

    with ThreadPoolExecutor(5) as pool:
        others = [pool.submit(fill), pool.submit(cli, "search", "box")]
        for totals in [job.result() for job in [pool.submit(search) for _ in range(3)]]:
            assert totals == sorted(totals)
        for job in others:
            job.result()
    assert sorted(workspace.matches("box")) == list(range(1, 202))


def test_dropping_a_collection_deletes_its_words(loads):
    loads.search("成都")
    loads.drop("loads")
    assert not list((loads.path / "index").iterdir())
    assert not loads.search("成都")


def test_the_first_query_about_a_column_indexes_nothing_again(loads):
    loads.search("成都")
    steps = []
    with gleanery.Workspace(loads.path, progress=lambda *step: steps.append(step)) as workspace:
        assert workspace.search("起点:成都 price:<3000", sort="price", facets=True).total == 1
    assert steps == []


def test_a_cell_is_kept_whole_whatever_spaces_and_marks_it_holds(workspace):
    texts = ["a b", "a\tb", "a  b c", "x\ufdd5y", "x:1"]
    workspace.add("t", [{"no": str(n), "text": text} for n, text in enumerate(texts)])
    values = workspace.search("-nothing", facets=["text"]).facets["text"]
    assert len(values) == len(texts)
    for value in values:
        assert workspace.search(value.filter).total == 1
    assert {value.value for value in values} >= {"a b", "a  b c", "x:1"}
    assert workspace.search("text:y").total == 1


def test_later_searches_do_not_read_what_grouping_logged(workspace):
    workspace.add("loads", [LOAD | {"link": f"https://{site}.example/1"} for site in "ab"])
    assert workspace.search("成都").folded == 1
    store, collection = workspace._store, workspace._collection("loads")
    assert StandardFacts(store, collection).cursor() == changelog.head(store, collection.id)
