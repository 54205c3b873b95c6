import subprocess
import sys
from heapq import nlargest

import numpy as np
import pytest

import gleanery
from gleanery.search import indexes, vectors
from gleanery.search.translation import translation
from gleanery.text.encoder import Encoder

THINGS = {
    "a": "A battery with a solid electrolyte charges quickly",
    "b": "A sailing boat for sale, moored in the harbour",
    "c": "Fresh apples and pears for sale",
    "d": "A puppy for sale, vaccinated",
}


@pytest.fixture
def things(workspace, meaning):
    rows = [
        {"no": no, "text": t, "price": f"{n}00元"} for n, (no, t) in enumerate(THINGS.items(), 1)
    ]
    workspace.add("things", rows, key="no")
    return workspace


@pytest.fixture
def encoded(monkeypatch):
    """The records' texts that reach the model."""
    texts, meanings = [], Encoder.meanings

    def noting(self, given):
        texts.extend(text for text in given if "\n" in text)
        return meanings(self, given)

    monkeypatch.setattr(Encoder, "meanings", noting)
    return texts


def order(results):
    return "".join(hit.fields["no"] for hit in results)


def test_a_chinese_query_finds_english_text_as_a_partial_hit(things):
    results = things.search("固态电池")
    assert (order(results), results.total, results[0].partial) == ("a", 0, True)
    assert results[0].why.meaning > 0.3
    assert not things.search("固态电池", exact=True)
    assert not things.search("parliamentary debate")
    things.semantic_off()
    assert not things.search("固态电池")
    assert not list(things.path.glob("index/vectors/*"))


def test_the_words_of_a_foreign_question_are_matched_with_the_collections_own(things):
    [searcher], _ = things._indexes.open(things._indexes.collections("things"), 0)
    found = translation(things._indexes.encoder, searcher, "港口里的苹果和电池", [1, 2, 3, 4])
    assert set(nlargest(3, found, key=found.get)) == {"harbour", "appl", "batteri"}
    assert order(things.search("停泊在港口的帆船正在出售"))[0] == "b"


def test_conditions_bind_hits_by_meaning_and_full_matches_stay_first(things):
    assert order(things.search("水果 price:>=300"))[0] == "c"
    assert "c" not in order(things.search("水果 price:<300")) + order(things.search("水果 -pears"))
    things.add("things", [{"no": "e", "text": "Hot dog stand for rent"}], key="no")
    assert order(things.search("dog"))[:2] == "ed"
    assert list(things.matches("dog")) == [5]


def test_interests_reach_records_that_share_no_word_with_them(things):
    things.add("other", [{"text": "帆船和游艇"}])
    things.feedback(5, "sailor", liked=True)
    things.edit_profile("cook", add=["水果"])
    firsts = [order(things.search("sale", "things", user=user))[0] for user in ("sailor", "cook")]
    assert firsts == ["b", "c"]


def test_only_new_and_reworded_records_are_encoded(things, encoded):
    things.search("boat")
    encoded.clear()
    rows = [
        {"no": "a", "text": THINGS["a"], "price": "5元"},
        {"no": "b", "text": "A grand piano", "price": "200元"},
        {"no": "e", "text": "A mountain bicycle", "price": "1元"},
    ]
    things.add("things", rows, key="no")
    assert [order(things.search(query))[:1] for query in ("钢琴", "自行车")] == ["b", "e"]
    assert encoded == ["b\nA grand piano", "e\nA mountain bicycle"]


def test_a_search_does_not_wait_for_many_records_and_says_so(things, monkeypatch, encoded):
    monkeypatch.setattr(indexes, "_MOST_ENCODED", 3)
    monkeypatch.setattr(vectors, "_CHUNK", 1)
    assert things.catch_up_search(seconds=0) > 0
    monkeypatch.setattr(indexes, "_MOST_ENCODED", 2)
    results = things.search("boat")
    assert (order(results), results.notes[0].facts) == ("b", {"count": 3})
    assert things.catch_up_search() == 0
    assert (things.search("boat").notes, len(encoded)) == ([], 4)


@pytest.mark.parametrize("damage", [b"", b"\xff" * 500])
@pytest.mark.parametrize("part", ["keys", "values"])
def test_damaged_vectors_are_made_again(things, part, damage):
    things.search("boat")
    things.close()
    (things.path / f"index/vectors/1.{part}").write_bytes(damage)
    with gleanery.Workspace(things.path) as workspace:
        assert order(workspace.search("固态电池")) == "a"


def test_the_shortlist_of_a_large_collection_holds_the_closest(tmp_path, monkeypatch):
    monkeypatch.setattr(vectors, "_SHORTLIST", 200)
    monkeypatch.setattr(vectors, "_BLOCK", 999)
    rng = np.random.default_rng(0)
    made = np.repeat(rng.normal(size=(500, 100)), 10, axis=0) + rng.normal(size=(5000, 100)) / 2
    made = (made / np.linalg.norm(made, axis=1, keepdims=True)).astype(np.float32)
    keys, values = vectors.rows_of(range(1, 5001), [0] * 5000, made)
    (tmp_path / "k").write_bytes(bytes(vectors._HEADER.size) + keys.tobytes())
    (tmp_path / "v").write_bytes(values.tobytes())
    held = vectors.Vectors(tmp_path / "k", tmp_path / "v", 5000, 100)
    for row in (0, 2345, 4999):
        assert set(held.nearest(made[row], 10, None)) == set(np.argsort(-made @ made[row])[:10] + 1)


def test_without_it_no_part_of_the_extra_is_loaded(loads):
    script = """
import sys, gleanery
gleanery.Workspace(sys.argv[1]).search("steel pipe", user="ann")
sys.exit(bool({"onnxruntime", "tokenizers", "huggingface_hub"} & sys.modules.keys()))
"""
    subprocess.run([sys.executable, "-c", script, loads.path], check=True)


def test_an_installation_without_the_extra_searches_by_words(things):
    program = (
        "import sys; sys.modules.update(tokenizers=None, onnxruntime=None); import gleanery;"
        "found = gleanery.Workspace(sys.argv[1]).search('boat');"
        "print(found.total, found.notes[-1].code)"
    )
    printed = subprocess.check_output([sys.executable, "-c", program, things.path], text=True)
    assert printed.split() == ["1", "semantic.words_only"]
