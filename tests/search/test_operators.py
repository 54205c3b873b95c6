import random

import pytest

from gleanery.errors import LimitError, UsageError
from gleanery.search.query import parse


@pytest.mark.parametrize(
    ("query", "expected"),
    [
        ("steel AND truckload", "c"),
        ("steel NOT truckload", "d"),
        ("steel AND NOT truckload", "d"),
        ("NOT steel", "ab"),
        ("peas OR NOT 成都", "bc"),
        ("(peas OR steel) AND 上海", "bc"),
        ("（peas OR steel）上海", "bc"),
        ("(peas)OR(雨布)", "ab"),
        ("peas OR steel AND 北京", "bd"),
        ("成都 NOT (peas OR steel)", "a"),
        ("-(steel 上海)", "abd"),
        ("起点:(广州 OR 北京) price:>1万", "c"),
        ("(起点:成都 price:>3000) OR 车型:=厢式车", "bd"),
        ("truck*", "cd"),
        ("TRUCKL*", "c"),
        ("boxe*", "b"),
        ("truck* -truckl*", "d"),
        ("note:tru*", "cd"),
        ("起点:tru*", ""),
        ('"steel pip*"', "c"),
        ("冷藏*", "b"),
        ("steel NEAR/0 pipes", "c"),
        ("steel NEAR/1 pipes", "cd"),
        ("pipes NEAR2 truck", ""),
        ("pipes NEAR3 truck", "d"),
        ('"steel pipes" NEAR/1 truck*', "c"),
        ('"steel pipes" NEAR/0 truck*', ""),
        ("(frozen OR steel) NEAR/1 (boxed OR truck)", "bd"),
        ('note:"truck pipes"~3', "d"),
        ("工程 NEAR/4 雨布", "a"),
        ("工程 NEAR/3 雨布", ""),
        ("a) steel (pipes", "cd"),
        ("(truckl*)", "c"),
        ("truckl*，steel", "c"),
        ("truckl＊", "c"),
        ('"steel pip"*', "c"),
        ("成都NOT雨布", "bd"),
        ("(雨布OR冷藏)AND成都", "ab"),
        ("peas ＯＲ 雨布", "ab"),
    ],
)
def test_operators_match_what_they_say(loads, found, query, expected):
    assert "".join(sorted(found(query))) == expected
    assert len(list(loads.matches(query))) == len(expected)


def test_and_leaves_out_the_records_that_hold_only_some_words(loads):
    assert [hit.partial for hit in loads.search("steel truckload")] == [False, True]
    assert [hit.partial for hit in loads.search("steel AND truckload")] == [False]
    claim = "A TRUCK AND PIPES " + "WHICH CARRY WATER UNDER HIGH PRESSURE " * 5
    assert [hit.partial for hit in loads.search(claim)] == [True, True]


def test_random_expressions_agree_with_python(workspace):
    chance = random.Random(1)
    words = ["red", "green", "blue", "black", "pink"]
    texts = [[w for n, w in enumerate(words) if bits >> n & 1] for bits in range(32)]
    workspace.add("t", [{"no": n, "text": " ".join(text)} for n, text in enumerate(texts)])
    ids = [record.id for record in workspace.records("t")]

    def expression(depth):
        if not depth or chance.random() < 0.2:
            return chance.choice(words)
        operator = chance.choice(["AND", "OR", "AND NOT", "OR NOT"])
        text = f"{expression(depth - 1)} {operator} {expression(depth - 1)}"
        return f"({text})" if chance.random() < 0.6 else text

    for query in (expression(3) for _ in range(100)):
        holds = [eval(query.lower(), {w: w in text for w in words}) for text in texts]
        expected = {id_ for id_, wanted in zip(ids, holds, strict=True) if wanted}
        assert set(workspace.matches(query)) == expected, query


def test_a_prefix_is_marked_and_binds_partial_hits(loads):
    (hit,) = loads.search("truckl* 上海 watermelon")
    assert hit.partial
    assert {snippet.column for snippet in hit.snippets} == {"终点", "note"}


def test_a_prefix_does_not_find_other_words_of_its_stem(workspace):
    workspace.add("t", [{"text": "porous carbon"}, {"text": "porous carbonization"}])
    plain, longer = (record.id for record in workspace.records("t"))
    for query in ("carboniz*", "text:carboniz*", '"porous carboniz*"', "porous NEAR carboniz*"):
        assert list(workspace.matches(query)) == [longer]
    assert list(workspace.matches("NOT carboniz*")) == [plain]


def test_a_capital_a_after_a_word_is_a_word(workspace):
    workspace.add("t", [{"text": "vitamin A"}, {"text": "vitamin C"}])
    assert [workspace.search(query).total for query in ("vitamin A", "A vitamin")] == [1, 2]


CLAIM = (
    "A vehicle comprising: a) a truck that carries steel pipes over long distances, which is NOT "
    "cooled in any way by its driver, and b) a cover that keeps the rain from them OR the like"
)


@pytest.mark.parametrize("claim", [CLAIM.upper(), CLAIM.replace("OR", "or")])
def test_operators_inside_a_pasted_text_are_words(loads, claim):
    results = loads.search(claim)
    assert [hit.id for hit in results] == [hit.id for hit in loads.search(claim.lower())] != []
    assert [note.code for note in results.notes] == ["query.prose"]


def test_operators_after_a_pasted_text_still_bind(loads):
    for condition, expected in [("", {"c", "d"}), ("NOT (truckload OR peas)", {"d"})]:
        hits = loads.search(f"({CLAIM.lower()}) {condition}")
        assert {"c", "d"} & {hit.fields["no"] for hit in hits} == expected


def test_operators_beside_an_example_are_understood_or_refused(loads):
    one, other = (record.id for record in list(loads.records("loads"))[2:])
    for typed, meant in [
        (f"like:{one} AND steel", f"like:{one} steel"),
        (f"like:{one} OR like:{other}", f"like:{one} like:{other}"),
    ]:
        assert [h.id for h in loads.search(typed)] == [h.id for h in loads.search(meant)]
    with pytest.raises(UsageError, match="whole search"):
        loads.search(f"steel NOT like:{one}")


def test_brackets_within_a_word_belong_to_it():
    (choice,) = parse("(Ca(OH)2 OR (meth)acrylate)", []).wanted
    assert [atom.text for atom in choice] == ["Ca(OH)2", "(meth)acrylate"]


@pytest.mark.parametrize(
    ("query", "code"),
    [
        ("steel OR", "nothing_after"),
        ("steel AND OR pipe", "nothing_after"),
        ("(steel NOT) pipe", "nothing_after"),
        ("OR steel", "nothing_before"),
        ("TS=(steel OR pipe)", "field_tag"),
        ("(steel OR pipe", "unbalanced"),
        ("steel OR ()", "empty_brackets"),
        ("steel NEAR (a NOT b)", "near_operand"),
        ("a NEAR/51 b", "too_far"),
        ("(" * 40 + "a OR b" + ")" * 40, "too_deep"),
        ("NOT " * 40 + "a", "too_deep"),
    ],
)
def test_what_cannot_be_parsed_gets_a_message(query, code):
    with pytest.raises((UsageError, LimitError)) as raised:
        parse(query, [])
    assert raised.value.code == f"query.{code}"


@pytest.mark.parametrize(
    ("query", "code"),
    [
        ("a OR b AND c", "precedence"),
        ("*lysis", "wildcard"),
        ("colo$r OR hue", "wildcard"),
        ("1) a AND b", "stray_bracket"),
        ("steel or pipe", "no_operator"),
        ("steel ADJ2 pipe", "no_operator"),
        ("title: steel", "loose_column"),
    ],
)
def test_a_doubtful_reading_is_noted(query, code):
    assert [note.code for note in parse(query, ["title"]).notes] == [f"query.{code}"]


def test_an_export_says_how_its_query_was_read(loads, tmp_path):
    report = loads.export("loads", tmp_path / "out.jsonl", query="steel or peas")
    assert "query.no_operator" in [note.code for note in report.notes]


def test_any_run_of_tokens_is_parsed_or_refused():
    chance = random.Random(2)
    pieces = [
        "(",
        ")",
        " ",
        " ",
        "OR",
        "AND",
        "NOT",
        "NEAR/2",
        "a",
        "b*",
        '"',
        "-",
        "t:",
        "x:",
        "~2",
    ]
    parsed = 0
    for _ in range(5000):
        try:
            parse("".join(chance.choices(pieces, k=chance.randint(1, 9))), ["t"])
        except UsageError:
            continue
        parsed += 1
    assert parsed > 2500
