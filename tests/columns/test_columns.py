import json
import random
from itertools import permutations

import pytest

from gleanery.errors import UsageError

CITIES = ["成都", "重庆", "北京", "上海", "西安", "武汉", "长沙", "昆明", "兰州", "合肥"]


def loads(seed, count=30):
    rng = random.Random(seed)
    return [
        [
            *rng.sample(CITIES, 2),
            f"{rng.randrange(10, 400) / 10}吨",
            f"{rng.randrange(100, 900)}0元",
        ]
        for _ in range(count)
    ]


def add(workspace, source, headings, rows, name="loads"):
    workspace.add(name, [dict(zip(headings, row, strict=False)) for row in rows], source=source)


def called(workspace, name="loads"):
    return [list(column.fields.values()) for column in workspace.columns(name).columns]


BOARDS = {
    "a": ["出发地", "目的地", "重量", "运费"],
    "b": ["起點", "终点", "吨位", "运价（元）"],
    "c": ["From", "To", "Weight", "Price"],
}


def test_headings_that_mean_the_same_become_one_column_in_any_order(workspace):
    for number, order in enumerate(permutations(BOARDS)):
        for source in order:
            add(workspace, source, BOARDS[source], loads(source), f"loads {number}")
        expected = zip(*(BOARDS[source] for source in order), strict=True)
        assert called(workspace, f"loads {number}") == list(map(list, expected))


def test_headings_that_differ_only_in_punctuation_keep_their_columns(workspace):
    add(workspace, "a", ["C", "C++"], [["yes", "no"], ["no", "yes"]])
    add(workspace, "b", ["C++", "C", "Go"], [["yes", "no", "no"], ["no", "yes", "no"]])
    assert called(workspace) == [["C", "C"], ["C++", "C++"], ["Go"]]


def test_a_look_alike_column_stays_apart(workspace):
    add(workspace, "a", ["装货地", "所在地", "重量", "运费"], loads(1))
    add(workspace, "b", ["卸货地", "注册城市", "重量", "保证金"], loads(2))
    assert [names for names in called(workspace) if len(names) > 1] == [["重量", "重量"]]


def test_reposted_records_show_what_unknown_headings_mean(workspace):
    add(workspace, "a", BOARDS["a"], loads(1))
    reposts = [[row[1], row[0], *row[2:]] for row in loads(1)[:10] + loads(2)]
    add(workspace, "b", ["甲", "乙", "丙", "丁"], reposts)
    assert called(workspace) == [["出发地", "乙"], ["目的地", "甲"], ["重量", "丙"], ["运费", "丁"]]


def test_bare_numbers_in_other_units_are_only_offered(workspace):
    add(workspace, "a", ["重量（吨）"], [["12"], ["7.5"]])
    add(workspace, "b", ["Weight (kg)"], [["9000"], ["300"]])
    [offer] = workspace.columns("loads").offers
    workspace.join_columns("loads", offer.column, offer.other)
    assert workspace.dataframe("loads")["重量（吨）"].tolist() == [12, 7.5, 9, 0.3]


def test_names_that_rules_made_up_do_not_line_up_columns(workspace, tmp_path):
    trucks = ["平板车", "厢式车", "冷藏车", "高栏车"]
    for name, tag, words in (("a", "li", CITIES[:4]), ("b", "article", trucks)):
        cards = "".join(
            f'<{tag} class="{name}"><h3><a href="/{n}">Load number {n} of board {name}</a></h3>'
            f"<p>{words[n % 4]}</p></{tag}>"
            for n in range(12)
        )
        (tmp_path / f"{name}.html").write_text(f"<html><ul>{cards}</ul>", "utf-8")
        workspace.import_files(tmp_path / f"{name}.html", "loads")
    rows = [record.fields for record in workspace.records("loads")]
    assert all(row["title"] for row in rows)
    assert [c for c in rows[0] if rows[0][c] == "成都"] != [
        c for c in rows[0] if rows[12][c] == "平板车"
    ]


def test_a_doubtful_pair_is_offered_and_decisions_last(cli, workspace):
    add(workspace, "a", BOARDS["a"], loads(1))
    add(workspace, "b", ["起点", "终点", "吨位", "酬劳"], loads(2))
    assert "gleanery columns join loads '运费' '酬劳'" in cli("columns", "loads").stdout
    cli("columns", "join", "loads", "运费", "酬劳")
    cli("columns", "split", "loads", "重量", "吨位")
    cli("columns", "rename", "loads", "出发地", "from")
    add(workspace, "c", ["From", "To"], loads(3))
    shown = json.loads(cli("columns", "loads", "--json").stdout)["columns"]
    assert {column["name"]: list(column["fields"]) for column in shown} == {
        "from": ["a", "b", "c"],
        "目的地": ["a", "b", "c"],
        "重量": ["a"],
        "运费": ["a", "b"],
        "吨位": ["b"],
    }


def test_two_columns_of_one_source_cannot_be_joined(workspace):
    add(workspace, "a", BOARDS["a"], loads(1))
    with pytest.raises(UsageError, match="One source fills both"):
        workspace.join_columns("loads", "出发地", "目的地")
    assert len(called(workspace)) == 4


def test_the_users_vocabulary_lines_up_headings(cli, workspace, tmp_path):
    add(workspace, "a", ["炉号"], [["甲一"], ["乙二"]])
    add(workspace, "b", ["heat mark"], [["X"], ["Y"]])
    (tmp_path / "terms.txt").write_text("炉号, heat mark\n", "utf-8")
    cli("vocabulary", "import", "terms.txt")
    assert called(workspace) == [["炉号", "heat mark"]]


def test_the_user_settles_day_and_month(cli, workspace):
    add(workspace, "a", ["day", "note"], [["01/02/2025", "a"], ["03/01/2025", "b"]])
    assert "columns type loads day dmy|mdy" in cli("columns", "loads").stdout
    cli("columns", "type", "loads", "day", "dmy")
    cli("columns", "hide", "loads", "note")
    [row] = workspace.table("loads", where="day>=2025-02-01").rows
    assert row.record.fields == {"day": "01/02/2025"}


def stock(skus, seed, spell="{:.2f}"):
    rng = random.Random(seed)
    return [[f"A-{sku}", spell.format(rng.uniform(20, 60))] for sku in skus]


DIFFERENT_FACTS = [
    ("price", "cost", "${:.2f}"),
    ("总价", "运费", "{:.0f}元"),
    ("net weight", "gross weight", "{:.1f} kg"),
    ("净重", "毛重", "{:.1f}吨"),
    ("width", "height", "{:.0f} cm"),
    ("售价", "cost", "{:.2f}"),
    ("amount", "fee", "{:.2f}"),
    ("rate", "rate (%)", "{:.2f}"),
]


@pytest.mark.parametrize(("one", "other", "spell"), DIFFERENT_FACTS)
@pytest.mark.parametrize("skus", [range(20), range(100, 120)], ids=["same SKUs", "other SKUs"])
def test_different_facts_stay_apart(workspace, one, other, spell, skus):
    add(workspace, "a", ["SKU", one], stock(range(20), 1, spell))
    add(workspace, "b", ["SKU", other], stock(skus, 2, spell))
    assert called(workspace) == [["SKU", "SKU"], [one], [other]]


@pytest.mark.parametrize(
    ("one", "other"), [("qty", "quantity"), ("价格", "售价"), ("salary", "wage")]
)
@pytest.mark.parametrize("size", [3, 30])
def test_the_same_records_with_other_values_outweigh_a_synonym(workspace, one, other, size):
    for name, skus, seed, joined in (
        ("refuted", range(size), 2, False),
        ("confirmed", range(size), 1, True),
        ("unopposed", range(100, 100 + size), 2, True),
    ):
        add(workspace, "a", ["SKU", one], stock(range(size), 1), name)
        add(workspace, "b", ["item code", other], stock(skus, seed), name)
        assert ([one, other] in called(workspace, name)) == joined, name


def test_rows_that_are_merely_numbered_alike_refute_nothing(workspace):
    for source in "ab":
        rows = [[str(number), *row] for number, row in enumerate(loads(source), 1)]
        add(workspace, source, ["id", *BOARDS[source]], rows)
    assert len(called(workspace)) == 5


def test_net_and_gross_do_not_meet_by_way_of_a_plain_weight(workspace):
    for seed, weight in enumerate(["净重", "重量", "毛重"]):
        add(workspace, weight, ["出发地", "目的地", weight], loads(seed))
    assert not any({"净重", "毛重"} <= set(names) for names in called(workspace))


def test_an_import_tells_each_join_and_how_to_undo_it(cli, workspace, tmp_path):
    (tmp_path / "a.csv").write_text("SKU,qty\nA-1,5\nA-2,7\n")
    (tmp_path / "b.csv").write_text("SKU,quantity\nB-1,4\nB-2,9\n")
    cli("import", "a.csv", "--name", "stock")
    told = "gleanery columns split stock qty quantity"
    assert told in cli("import", "b.csv", "--name", "stock").stderr
    assert told in cli("columns", "stock").stdout
    cli(*told.split()[1:])
    assert called(workspace, "stock") == [["SKU", "SKU"], ["qty"], ["quantity"]]
    assert not workspace.columns("stock").joins


def test_two_fields_are_not_one_just_for_naming_the_same_things(workspace):
    firms = [f"Firm {letter}" for letter in "ABCDEFGH"]
    add(workspace, "a", ["lender"], [[firm] for firm in firms])
    add(workspace, "b", ["borrower"], [[firm] for firm in firms[::-1]])
    assert called(workspace) == [["lender"], ["borrower"]]
