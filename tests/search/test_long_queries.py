import pytest

from gleanery.errors import LimitError, NotFoundError, UsageError
from tests.patents.samples import family, tagged

PAPERS = {
    "a": "A zeolite membrane separates carbon dioxide from flue gas at low pressure",
    "b": "Carbon dioxide is captured from flue gas by a zeolite bed",
    "c": "A polymer membrane with OH groups desalinates sea water",
    "d": "Brake pads for bicycles",
    "e": "冷藏车运输海鲜，全程温控",
    "f": "海鲜冷藏运输的温度记录",
}
CLAIM = (
    '1. A process (see claim 2) in which so-called "sweet gas" is passed through a membrane of'
    " polymer that carries -OH groups, wherein: the ratio:>3 holds, a) the feed is sea water, and"
    " b) the permeate* is collected in a vessel that is kept cold throughout the process"
)


@pytest.fixture
def papers(workspace):
    rows = [
        {"no": no, "text": text, "year": str(2020 + n)}
        for n, (no, text) in enumerate(PAPERS.items())
    ]
    workspace.add("papers", rows)
    return workspace


def order(results):
    return "".join(hit.fields["no"] for hit in results)


def test_marks_inside_a_pasted_text_are_punctuation(papers):
    results = papers.search(CLAIM)
    assert order(results)[0] == "c"
    assert [note.code for note in results.notes] == ["query.prose"]
    assert results.suggestion is None


@pytest.mark.parametrize(
    ("before", "after", "expected"),
    [("-polymer", "", "ba"), ("", '"zeolite bed"', "b"), ("", "year:<2021", "a")],
)
def test_conditions_around_a_pasted_text_bind(papers, before, after, expected):
    assert order(papers.search(f"{before} {CLAIM} {after}")) == expected


def test_a_word_counts_for_more_when_the_query_repeats_it(workspace):
    workspace.add("t", [{"no": "a", "text": "red apples"}, {"no": "b", "text": "ripe pears"}])
    assert order(workspace.search("apples or pears, and more pears")) == "ba"
    assert order(workspace.search("apples or pears, and more apples")) == "ab"


def test_a_whole_description_is_a_query_and_more_is_refused(papers):
    filler = " ".join(f"w{n}x" for n in range(6000))
    assert order(papers.search(f"{filler} {PAPERS['d']}")) == "d"
    for query in ("word " * 10_001, '"a b" ' * 1001):
        with pytest.raises(LimitError):
            papers.search(query)


def test_like_ranks_the_others_by_their_resemblance(papers, cli):
    assert order(papers.similar(1)) == "bc"
    assert order(papers.similar(5)) == "f"
    assert order(papers.search("like:1 membrane")) == "c"
    assert order(papers.search("year:>2021 like:1")) == "c"
    assert order(papers.search("like:1 like:5 -polymer")) in ("bf", "fb")
    assert "captured" in cli("search", "like:1", "--limit", 1).stdout


def test_a_copy_of_the_example_is_no_hit(papers):
    papers.join_duplicates([1, 2])
    assert (order(papers.similar(1)), order(papers.similar(2))) == ("c", "")


def test_like_takes_a_patent_by_any_spelling_of_its_number(workspace, tmp_path):
    families = [family(f"20201000{n}A", f"US1122233{n}-B2") for n in (1, 2)]
    (tmp_path / "a.txt").write_text(tagged(*families), "utf-8")
    workspace.import_files(tmp_path / "a.txt")
    for results in (workspace.similar("US 11,222,331"), workspace.search("like:US11222331B2")):
        assert [hit.fields["accession"] for hit in results] == ["202010002A"]


def test_like_is_refused_where_it_means_nothing(papers):
    for missing in (99, "US9999999", 'x" 1', -1):
        with pytest.raises(NotFoundError):
            papers.similar(missing)
    for call in (
        lambda: papers.matches("like:1"),
        lambda: papers.save_search("like:1", "ann"),
        lambda: papers.search("like:1", sort="newest"),
    ):
        with pytest.raises(UsageError, match="resemblance"):
            call()
    assert papers.search('"like:1" OR like:pads').total == 0


def test_a_chinese_phrase_does_not_run_across_punctuation(workspace):
    workspace.add("t", [{"text": "成都，都市丽人"}, {"text": "四川成都市区"}])
    assert list(workspace.matches('"成都市"')) == [2]
