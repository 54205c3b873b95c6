"""Column alignment, typing, duplicates and rule learning all read one lexicon."""

import csv
from datetime import datetime

import pytest

import gleanery
from gleanery.values import lexicon, patterns
from gleanery.values.cells import parse
from gleanery.values.in_text import read_figure
from gleanery.values.infer import infer
from gleanery.values.value_type import ValueType

LOAD = ["钢材", "30吨", "5200元", "2025-06-30"]
REST = ["货物", "重量", "运费", "装货日期"]


def imported(workspace, path, *rows):
    with path.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows(rows)
    workspace.import_files(path, "loads")


@pytest.fixture
def workspace(tmp_path):
    with gleanery.Workspace(tmp_path / "data") as workspace:
        yield workspace


@pytest.mark.parametrize(
    "ends",
    [
        ("Ship From", "Ship To"),
        ("Pickup", "Drop-off"),
        ("提货地", "送達地"),
        ("Loading Port", "Port of Discharge"),
    ],
)
def test_headings_that_join_as_columns_also_make_a_route(workspace, tmp_path, ends):
    there, back = ["Leeds", "York", *LOAD], ["York", "Leeds", *LOAD]
    imported(workspace, tmp_path / "a.csv", [*ends, *REST], there, back)
    assert not workspace.look_alikes("loads").proposals
    imported(workspace, tmp_path / "b.csv", ["From", "To", *REST], there)
    assert len(workspace.columns("loads").columns) == 6
    assert workspace.table("loads").total == 2


@pytest.mark.parametrize("posted", ["发布日期", "刊登日期", "登记日期", "Listed on"])
def test_a_repost_is_one_load_under_any_heading_for_the_day_of_posting(workspace, tmp_path, posted):
    rows = [["成都", "合肥", *LOAD, day] for day in ("2025-06-27", "2025-06-28")]
    imported(workspace, tmp_path / "a.csv", ["出发地", "目的地", *REST, posted], *rows)
    assert workspace.table("loads").total == 1


@pytest.mark.parametrize("blank", ["TBD", "none", "暂无", "N/A", "面议"])
def test_what_is_blank_for_types_is_blank_for_duplicates(workspace, tmp_path, blank):
    assert infer(["5", blank, blank]).kind == "number"
    for name, deposit in (("a.csv", blank), ("b.csv", "")):
        heading = ["出发地", "目的地", *REST, "保证金"]
        imported(workspace, tmp_path / name, heading, ["成都", "合肥", *LOAD, deposit])
    assert workspace.table("loads").total == 1


def test_every_month_is_known_in_cells_in_text_and_to_rule_learning():
    for word, month in lexicon.MONTHS.items():
        day = datetime(2025, month, 3)
        assert parse(f"3 {word} 2025", ValueType("date"), day) == day
        assert read_figure(f"3 {word} 2025").value == f"{month:02}-03"
        assert patterns.kind(f"3 {word.title()} 2025") == "date"


def test_every_currency_is_known_in_cells_in_text_and_to_rule_learning():
    for sign, words in lexicon.LEXICON.currencies.items():
        for word in words:
            assert infer([f"25 {word}"]).unit == read_figure(f"25 {word}").unit == sign
            assert patterns.kind(f"25 {word}") == "price"


def test_a_new_file_adds_its_words_to_the_others(tmp_path):
    (more := tmp_path / "wine.toml").write_text(
        "blanks = ['k[.]a[.]']\n[headings]\nprice.wordings = ['preis']\n"
        "vintage.wordings = ['jahrgang']"
    )
    merged = lexicon.load([*lexicon.FILES, more])
    assert merged.headings["price"].wordings == [
        *lexicon.LEXICON.headings["price"].wordings,
        "preis",
    ]
    assert merged.headings["price"].role == "amount"
    assert merged.headings["vintage"].wordings == ["jahrgang"]
    assert merged.blanks[-1] == "k[.]a[.]"


@pytest.mark.parametrize(
    "text", ["100元(含税)", "100元不含税", "$5 (sold)", "6月30日前", "jan 2025"]
)
def test_a_cell_that_says_more_than_its_value_is_no_figure_among_duplicates(text):
    assert infer([text]).kind != "text"
    assert read_figure(text) is None
