from gleanery.search.results import Expansion


def add(workspace, *texts):
    workspace.add(
        "t", [{"no": no, "text": text} for no, text in zip("abcdef", texts, strict=False)]
    )


def test_the_exact_word_ranks_above_its_synonyms(workspace, found):
    add(workspace, "冷链车 冷链车", "长期需要一批司机，会开冷藏车的优先考虑", "高栏车")
    assert found("冷藏车") == "ba"
    assert found("冷链车") == "ab"
    assert [hit.why.match for hit in workspace.search("冷藏车")] == ["exact", "synonym", "partial"]


def test_the_expansion_is_shown_and_exact_turns_it_off(workspace):
    add(workspace, "求冷链车", "求冷藏车")
    (expansion,) = workspace.search("冷藏车").expansions
    assert (expansion.word, expansion.synonyms[0]) == ("冷藏车", "冷链车")
    strict = workspace.search("冷藏车", exact=True)
    assert ([hit.fields["no"] for hit in strict], strict.expansions) == (["b"], [])


def test_each_language_finds_the_other(workspace, found):
    add(workspace, "成都 冷链车", "Two refrigerated trucks from Chengdu")
    assert found("Refrigerated truck") == "ba"
    assert found("成都 refrigerated trucks") == "a"
    assert found("冷链车") == "ab"


def test_a_broader_term_finds_narrower_ones_but_not_the_other_way(workspace, found):
    add(workspace, "新鲜的核果", "一箱油桃")
    assert found("核果") == "a"
    workspace.add_term("核果", narrower=["油桃"])
    assert (found("核果"), found("油桃")) == ("ab", "b")
    assert workspace.search("核果").expansions == [Expansion("核果", [], ["油桃"])]


def test_a_new_term_ranks_as_a_word_in_records_that_were_indexed_before(workspace):
    workspace.add("t", [{"title": "供应甲乙丙料"}])
    assert workspace.search("甲乙丙料").total == 1
    workspace.add_term("甲乙丙料", ["丁料"])
    assert workspace.search("丁料")[0].why.prominent == ["甲乙丙料"]


def test_a_phrase_and_an_exclusion_mean_the_words_as_written(workspace, found):
    add(workspace, "成都 冷链车", "成都 冷藏车")
    assert (found('"冷藏车"'), found("成都 -冷藏车")) == ("b", "a")


def test_an_everyday_word_is_a_synonym_only_among_freight(workspace, found):
    add(workspace, "平板电脑，九成新")
    workspace.add("loads", [{"no": "x", "text": "求13米平板，钢材30吨"}])
    assert found("平板车") == "x"


def test_a_truck_is_found_by_what_the_trade_calls_it(workspace, found):
    trucks = {"a": "平板车", "b": "冷链车", "c": "自卸车", "d": "厢货"}
    workspace.add(
        "loads", [{"no": n, "车型": truck, "起点": "上海"} for n, truck in trucks.items()]
    )
    queries = ("flatbed 上海", "reefers", "tipper", "dry van")
    assert [found(query) for query in queries] == list(trucks)
    workspace.add(
        "shop", [{"no": "e", "text": "平板 电脑"}, {"no": "f", "text": "flatbed scanner"}]
    )
    assert found("flatbed", collection="shop") == "f"
