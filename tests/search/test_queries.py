import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from gleanery.errors import LimitError, NotFoundError, UsageError


@pytest.mark.parametrize(
    ("query", "expected"),
    [
        ("成都", "abd"),
        ("成都 上海", "b"),
        ("成都到上海", "b"),
        ("廣州", "c"),
        ("工程", "a"),
        ("建工", "a"),
        ("雨", "a"),
        ("ＳＴＥＥＬ pipe", "cd"),
        ('"steel pipes"', "c"),
        ("“pipes of steel”", "d"),
        ('"成都 北京"', ""),
        ("成都 -北京", "b"),
        ('steel -"steel pipes"', "d"),
        ("-成都", "c"),
        ("广州 OR 北京", "acd"),
        ("上海 广州 OR 北京", "c"),
        ("起点:成都", "ab"),
        ("终点：成都", "d"),
        ("-起点:成都", "cd"),
        ('NOTE:"steel pipes"', "c"),
        ("车型:冷藏车", "ab"),
        ("车型:=冷链车", "a"),
        ("车型:=冷链", ""),
        ("9.6吨", "d"),
        ("price:<3000", "a"),
        ("price:<4000", "a"),
        ("price:<=4000", "ab"),
        ("price:>1万", "c"),
        ("price:2500..4000", "ab"),
        ("price:4000..", "bc"),
        ("重量:5吨", "ab"),
        ("重量:>6000公斤", "cd"),
        ("重量:5.5..9.6", "d"),
        ("date:>2025-06-01", "a"),
        ("date:>=2025-06", "ab"),
        ("date:<=2025-05", "cd"),
        ("date:2024", "d"),
        ("date:<yesterday", "abcd"),
        ("上海 price:<5000 OR 重量:>20", "bc"),
    ],
)
def test_a_query_matches_in_full_just_what_it_asks_for(loads, found, query, expected):
    assert "".join(sorted(found(query))) == expected
    assert loads.search(query).total == len(expected) == len(list(loads.matches(query)))


def test_a_word_is_not_pieced_together_from_other_words(workspace, found):
    workspace.add("t", [{"no": "a", "text": "河北到湖北省"}, {"no": "b", "text": "发往河北省内"}])
    assert found("河北省") == "b"


def test_partial_hits_come_last_and_are_not_counted(loads):
    results = loads.search("成都 上海", facets=["终点"])
    assert [hit.partial for hit in results] == [False, True, True, True]
    assert [hit.score for hit in results] == sorted((hit.score for hit in results), reverse=True)
    assert {word for hit in results for word in hit.why.missing} == {"成都", "上海"}
    assert (results.total, results.counts) == (1, {"loads": 1})
    assert [(value.value, value.count) for value in results.facets["终点"]] == [("上海", 1)]


def test_filters_phrases_and_exclusions_bind_partial_hits_too(loads):
    for query in ("成都 西瓜 price:<3000", '成都 西瓜 "雨布"', "成都 西瓜 -peas -steel"):
        assert [(hit.fields["no"], hit.partial) for hit in loads.search(query)] == [("a", True)]


def test_an_english_word_inside_a_longer_one_is_a_partial_hit(loads):
    hits = loads.search("truck")
    assert [(hit.fields["no"], hit.partial) for hit in hits] == [("d", False), ("c", True)]


def test_a_title_counts_for_more_than_the_text(workspace, found):
    rows = [("a", "pears", "apples and plums"), ("b", "apples", "pears and plums")]
    workspace.add("t", [dict(zip(("no", "title", "text"), row, strict=True)) for row in rows])
    assert (found("apples"), found("pears")) == ("ba", "ab")


def test_sorting_is_by_value_with_blanks_last(loads, found):
    everything = "成都 OR 上海"
    assert found(everything, sort="price") == "abcd"
    assert found(everything, sort="-price") == "cbad"
    assert found(everything, sort="date") == "dcba"
    assert found(everything, sort="newest", limit=2, offset=1) == "cb"


def test_a_facet_s_filter_keeps_the_records_that_it_counted(workspace):
    sizes = ['5" wide', "a\\b", "“big”", '5" wide']
    workspace.add("t", [{"name": f"pipe {n}", "the size": size} for n, size in enumerate(sizes)])
    values = workspace.search("pipe", facets=["the size"]).facets["the size"]
    assert {value.value: value.count for value in values} == {'5" wide': 2, "a\\b": 1, "“big”": 1}
    assert all(workspace.search(f"pipe {value.filter}").total == value.count for value in values)


def test_facets_can_be_chosen_unasked(workspace):
    workspace.add("t", [{"name": f"pipe {n}", "colour": "rgb"[n % 3]} for n in range(30)])
    assert list(workspace.search("pipe", facets=True).facets) == ["colour", "_source"]


def test_pages_of_hits_neither_overlap_nor_skip(workspace):
    words = ["red", "green", "blue", "冷链车", "冷藏车"]
    rows = [{"text": f"box {n} {words[n % 5]} {'lid ' * (n % 7)}"} for n in range(400)]
    workspace.add("t", rows)
    workspace.edit_profile("u", add=["green"])
    for query in ("box", "box 冷藏车"):
        pages = [workspace.search(query, limit=70, offset=at, user="u") for at in range(0, 400, 70)]
        assert sorted(hit.id for page in pages for hit in page) == list(range(1, 401))
        assert [page.more for page in pages] == [True] * 5 + [False]


def test_all_collections_are_searched_unless_one_is_named(loads, found):
    loads.add("notes", [{"no": "n", "text": "成都的火锅"}])
    assert loads.search("成都").counts == {"loads": 3, "notes": 1}
    assert found("成都", collection="notes") == "n"
    assert found("成都 price:<3000") == "a"
    assert found("成都", sort="price")[:2] == "ab"
    with pytest.raises(NotFoundError, match="Did you mean 'loads'"):
        loads.search("成都", "load")


def test_a_range_needs_to_make_sense_in_only_one_collection(loads, found):
    loads.add("notes", [{"no": "n", "price": "ask in 成都"}])
    assert found("price:<3000") == "a"
    assert loads.search("price:<3000").notes[0].startswith("notes is left out")
    assert found("成都", sort="-price")[:2] == "ba"


def test_links_are_found_whole_or_by_column_but_are_not_words(workspace, found):
    workspace.add("t", [{"no": no, "link": f"https://example.org/{no}/1.html"} for no in "ab"])
    assert found("https://example.org/b/1.html") == "b"
    assert found("link:org/a/") == "a"
    assert found("html") == ""


def test_snippets_mark_the_words_as_the_record_spells_them(loads):
    def marked(query):
        snippets = loads.search(query)[0].snippets
        return [text for snippet in snippets for text, is_hit in snippet.pieces() if is_hit]

    assert marked("冷藏车 box") == ["冷藏車", "boxed"]
    assert marked("雨布") == ["雨布"]  # Folding turns the … before it into three dots.
    assert marked('"steel pipe"') == ["steel pipes"]


def test_a_word_deep_in_a_very_long_cell_is_found_and_shown(workspace):
    claims = "A device comprising a housing. " * 20_000 + "The gimbal is rotated. " + "End. " * 99
    workspace.add("t", [{"claims": claims}])
    (snippet,) = workspace.search("rotating gimbals")[0].snippets
    assert len(snippet.text) < 200
    assert [text for text, is_hit in snippet.pieces() if is_hit] == ["gimbal", "rotated"]


@pytest.mark.parametrize(
    ("query", "suggestion"),
    [
        ("成都 Steal", "成都 steel"),
        ("rfozen peas", "frozen peas"),
        ("refrigirated truck", "refrigerated truck"),
        ("steel piping", None),
        ("xylophone", None),
        ("flatbad", None),  # The vocabulary knows flatbeds, but no record is of one.
    ],
)
def test_a_misspelt_english_word_gets_a_suggestion(loads, query, suggestion):
    assert loads.search(query).suggestion == suggestion


@pytest.mark.parametrize(
    ("query", "options", "message"),
    [
        ("prise:<3000", {}, "no column named 'prise'.*price"),
        ("price:<cheap", {}, "'cheap' is no value"),
        ("price:<5吨", {}, "in 元"),
        ("price:9..1", {}, "lower first"),
        ("note:>3", {}, "holds text"),
        ("成都", {"sort": "note"}, "holds text"),
        ("成都", {"sort": "nothing"}, "no column named"),
        ("成都", {"facets": ["nothing"]}, "no column named"),
        ("成都", {"limit": -1}, "negative"),
        ("成都", {"user": " "}, "cannot name a user"),
    ],
)
def test_a_query_that_makes_no_sense_gets_a_plain_message(loads, query, options, message):
    with pytest.raises(UsageError, match=message):
        loads.search(query, **options)


def test_what_is_searched_otherwise_than_written_is_said(loads):
    assert "No column is named 'from'" in loads.search("from:成都").notes[0]
    assert "no word" in loads.search("?!").notes[0]
    with pytest.raises(UsageError, match="no word"):
        loads.matches("")
    with pytest.raises(LimitError, match="50,000 characters"):
        loads.search("a " * 25_001)


PIECES = ['"', "“", "”", "-", " ", " OR ", ":", "<", ">=", "=", "..", "\\", "\0", "\ud800", "成都"]
PIECES += ["price", "date:", "note:", "5", "9999-12", "冷藏车", "the", "c++", "https://", "吨", "ß"]


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture], max_examples=150)
@given(st.lists(st.sampled_from(PIECES) | st.text(max_size=3), max_size=8).map("".join))
def test_any_text_is_a_query_or_gets_a_plain_message(loads, query):
    try:
        results = loads.search(query, user="anyone")
    except UsageError:
        return
    assert results.total == sum(not hit.partial for hit in results)


@pytest.mark.parametrize(
    ("query", "marked"),
    [
        ("cafe creme", ["Café", "crème"]),
        ('"CAFÉ creme"', ["Café crème"]),
        ("text:crem*", ["crème"]),
        ("łódź smørre*", ["Lodz", "Smørrebrød"]),
        ("istanbul oeuvres", ["İstanbul", "œuvre"]),
        ("αθηνα", ["Αθήνα"]),
    ],
)
def test_accents_do_not_matter(workspace, query, marked):
    workspace.add("t", [{"text": "Café crème, Lodz, Smørrebrød, İstanbul, œuvre, Αθήνα"}])
    (hit,) = results = workspace.search(query)
    assert (hit.partial, results.suggestion) == (False, None)
    assert [text for text, is_marked in hit.snippets[0].pieces() if is_marked] == marked


def test_marks_that_make_other_letters_do_matter(workspace):
    workspace.add("t", [{"text": "мой ガス"}])
    assert [workspace.search(query).total for query in ("мои", "カス", "мой ガス")] == [0, 0, 1]
