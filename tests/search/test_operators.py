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
    [("a OR b AND c", "precedence"), ("*lysis", "wildcard"), ("1) a AND b", "stray_bracket")],
)
def test_a_doubtful_reading_is_noted(query, code):
    assert [note.code for note in parse(query, []).notes] == [f"query.{code}"]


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
