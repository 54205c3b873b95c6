"""Random ledgers come back from an import and an export whole, whatever their headings."""

import ast
import csv
import io
import random
import re
import tomllib
from decimal import Decimal
from functools import cache
from pathlib import Path

import pytest

import gleanery

SOURCE = Path(gleanery.__file__).parent
SEEDS, HEADINGS_A_TABLE = 4, 40


def strings_in(value):
    if isinstance(value, dict):
        value = [*value, *value.values()]
    if isinstance(value, list):
        return [text for one in value for text in strings_in(one)]
    return [value] if isinstance(value, str) else []


def example_of(pattern, pick):
    """Return a text that a simple pattern matches, such as 发布时间 for 发布(时间|日期)."""

    def choose(match):
        options = match[1].split("|") if match[1] is not None else list(match[2])
        return pick(options + [""] * len(match[3]))

    while (shorter := re.sub(r"(?:\(([^()]*)\)|\[([^][]+)\])(\??)", choose, pattern)) != pattern:
        pattern = shorter
    return pick(pattern.split("|"))


@cache
def listed_words():
    """Return examples of the lexicon's headings, and every word of any list in the source."""
    pick, texts, headings = random.Random(0).choice, [], set()
    for path in sorted((SOURCE / "values/data").glob("*.toml")):
        tables = tomllib.loads(path.read_text("utf-8"))
        texts += strings_in(tables)
        for pattern in strings_in(tables.get("headings", {})):
            headings |= {re.sub(r"[\W_]", "", example_of(pattern, pick)) for _ in range(3)}
    for path in sorted(SOURCE.rglob("*.py")):
        for statement in ast.parse(path.read_text("utf-8")).body:
            if isinstance(statement, ast.Assign | ast.AnnAssign):
                constants = (node for node in ast.walk(statement) if type(node) is ast.Constant)
                texts += [node.value for node in constants if isinstance(node.value, str)]
    words = {word.lower() for text in texts for word in re.findall(r"[^\W\d_]{2,20}", text)}
    return sorted(headings - {""}), sorted(words - headings)


# Each list is a column's cells, which all differ in meaning, though some hardly do in spelling.
NUMBERS = [["1001", "1002", "1003"], ["4.50", "12.25", "0.75"], ["1", "2", "3"]]
TEXTS = [
    ["买入", "卖出", ""],
    ["refund", "", "sale"],
    ["Williams", "William"],
    ["5 mW", "5 MW"],
    ["1.000 €", "1 €"],
    ["ZB2025-001", "ZB2025-002"],
    ["中央财政", "地方配套"],
    ["出发3天前取消", "出发7天前取消"],
    ["https://a.example/?utm_source=google", "https://a.example/?utm_source=bing"],
]
# Two trips that differ only in one of these could be a load and its repost.
OF_A_REPOST = [
    ["https://a.example/order/1", "https://a.example/order/2"],
    ["2025-05-08 08:00", "2025-05-08 17:30", "2025-05-09 08:00"],
    ["3天前", "7天前"],
    ["淘宝网", "京东平台"],
    ["none", "unknown", ""],
]
TRIP = {"起点": ["成都"], "终点": ["北京"], "重量": ["30吨"], "装车日期": ["2025-05-08"]}


def ledger(chance, headings, of_trips):
    """Return each column's possible cells, and lines that each differ in one cell or in none."""
    kinds = NUMBERS + TEXTS + ([] if of_trips else OF_A_REPOST)
    columns = {heading: chance.choice(kinds) for heading in headings} | (TRIP if of_trips else {})
    first = {heading: cells[0] for heading, cells in columns.items()}
    lines = [first] * 2 + [first | {h: cell} for h in headings for cell in columns[h][1:]]
    return columns, chance.sample(lines, len(lines))


def check(workspace, path, columns, lines):
    with path.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows([list(columns), *(line.values() for line in lines)])
    workspace.import_files(path, path.stem)

    workspace.export(path.stem, exported := io.BytesIO(), "csv")
    back = csv.DictReader(io.StringIO(exported.getvalue().decode("utf-8-sig")))
    assert [{heading: line[heading] for heading in columns} for line in back] == lines
    assert workspace.table(path.stem).total == len(lines)
    frame = workspace.dataframe(path.stem)
    for heading in (heading for heading, cells in columns.items() if cells in NUMBERS):
        total = sum(Decimal(line[heading]) for line in lines)
        assert sum(Decimal(str(value)) for value in frame[heading]) == total, heading


@pytest.mark.parametrize("seed", range(SEEDS))
def test_narrow_ledgers_under_the_lexicon_s_headings(workspace, tmp_path, seed):
    chance = random.Random(seed)
    headings = [one for one in listed_words()[0][seed::SEEDS] if one not in TRIP]
    chance.shuffle(headings)
    for at in range(0, len(headings) - 5, 6):
        table = ledger(chance, headings[at : at + 6], of_trips=chance.random() < 0.5)
        check(workspace, tmp_path / f"t{at}.csv", *table)


@pytest.mark.parametrize("seed", range(SEEDS))
def test_wide_ledgers_under_every_other_listed_word(workspace, tmp_path, seed):
    chance = random.Random(seed)
    words = listed_words()[1][seed::SEEDS]
    for at in range(0, len(words), HEADINGS_A_TABLE):
        table = ledger(chance, words[at : at + HEADINGS_A_TABLE], of_trips=False)
        check(workspace, tmp_path / f"t{at}.csv", *table)
