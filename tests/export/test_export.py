import csv
import io
import json
import os
import random
import subprocess
import sys
import time
from datetime import datetime
from functools import partial
from pathlib import Path

import openpyxl
import pandas
import pyarrow.parquet
import pytest

from gleanery.errors import NotFoundError, StorageError, UsageError
from gleanery.export import atomic, xlsx
from gleanery.store import rows as stored_rows

LOADS = [
    {"from": "成都", "to": "重庆", "cargo": "钢材", "weight": "12.5吨", "price": "3200元"},
    {"from": "北京", "to": "上海", "cargo": "家具", "weight": "7500公斤", "price": "面议"},
    {"from": "西安", "to": "成都", "cargo": "水泥", "weight": "31t", "price": "1.2万元"},
]


@pytest.fixture
def loads(workspace):
    workspace.add("loads", LOADS, source="first", key=["from", "to"])
    workspace.add("loads", LOADS[:1], source="second")
    return workspace


def lines(workspace, name="loads", **options):
    workspace.export(name, file := io.BytesIO(), **options)
    return [json.loads(line) for line in file.getvalue().splitlines()]


def sheet_of(workspace, tmp_path, rows):
    workspace.add("cells", rows)
    workspace.export("cells", tmp_path / "cells.xlsx")
    header, *body = openpyxl.load_workbook(tmp_path / "cells.xlsx").active.rows
    return {name.value: [row[at] for row in body] for at, name in enumerate(header)}


def test_a_group_is_one_line_with_its_count_and_sources(cli, loads):
    done = cli("export", "loads")
    first, *others = map(json.loads, done.stdout.splitlines())
    assert {key: first[key] for key in first if not key.startswith("_")} == LOADS[0]
    assert (first["_count"], first["_sources"], len(others)) == (2, ["first", "second"], 2)
    assert "Folded 1 duplicate" in done.stderr
    assert [line["_group"] for line in lines(loads, all=True)] == [1, 2, 3, 1]


def test_since_gives_what_is_new_or_changed_but_no_repost(loads):
    time.sleep(0.02)
    start = datetime.now()
    fresh = {**LOADS[0], "to": "昆明"}
    edited = {**LOADS[1], "price": "900元"}
    loads.add("loads", [edited, fresh], source="first", key=["from", "to"])
    loads.add("loads", LOADS[2:], source="second")
    assert [(one["to"], one["_change"], one["_was"]) for one in lines(loads, since=start)] == [
        ("上海", "changed", {"price": "面议"}),
        ("昆明", "new", {}),
    ]
    assert len(lines(loads, since="24h")) == 4
    with pytest.raises(UsageError, match="not a time"):
        lines(loads, since="01/02/2025")


def test_since_the_last_crawl_tells_what_went(workspace, site):
    def board(numbers):
        rows = "".join(f'<tr><td><a href="/{n}">Load {n} of steel</a><td>{n}00元' for n in numbers)
        return f"<html><table><tr><th>Load<th>Price{rows}</table>"

    for numbers in (range(1, 7), range(2, 7), range(2, 8)):
        site.pages["/"] = board(numbers)
        workspace.crawl([site.url()], "loads", delay=0)
    changes = [(one["Price"], one["_change"]) for one in lines(workspace, since="last")]
    assert changes == [("100元", "gone"), ("700元", "new")]
    assert len(lines(workspace, where="_gone_at=")) == 6
    site.pages["/"] = board(range(3, 8))
    workspace.refresh()
    absent = [(bool(one["_gone_at"]), bool(one["_missing_at"])) for one in lines(workspace)]
    assert absent[:3] == [(True, False), (False, True), (False, False)]


def test_an_export_may_hold_just_a_filter_or_a_search(loads):
    assert [one["to"] for one in lines(loads, where="price>3000", sort="-price")] == [
        "成都",
        "重庆",
    ]
    assert [one["_id"] for one in lines(loads, where="_source=second")] == [4]
    assert [one["cargo"] for one in lines(loads, query="水泥")] == ["水泥"]
    assert len(lines(loads, query="钢材", all=True)) == 2


def test_codes_stay_text_and_numbers_become_numbers(workspace, tmp_path):
    codes = ["00601", "7495396815497821", "02885551234", "3-5"]
    columns = {
        "a": codes,
        "price": ["12.5", "30", "-5", "面议"],
        "预算（万元）": ["120", "1,500", "", "2"],
    }
    columns["day"] = ["2025-06-30", "2025/6/1", "", "1850-01-01"]
    rows = [dict(zip(columns, row, strict=True)) for row in zip(*columns.values(), strict=True)]
    cells = {
        name: [c.value for c in cs] for name, cs in sheet_of(workspace, tmp_path, rows).items()
    }
    assert cells["a"] == codes
    assert cells["price"] == [12.5, 30, -5, "面议"]
    assert cells["预算（万元）"] == [120, 1500, None, 2]
    assert cells["day"] == [datetime(2025, 6, 30), datetime(2025, 6, 1), None, "1850-01-01"]


def test_amounts_with_units_keep_their_text_and_gain_a_column(workspace, tmp_path):
    cells = sheet_of(workspace, tmp_path, LOADS)
    assert [cell.value for cell in cells["weight"]] == ["12.5吨", "7500公斤", "31t"]
    assert [cell.value for cell in cells["weight (t)"]] == [12.5, 7.5, 31]


@pytest.mark.parametrize("suffix", ["csv", "xlsx", "parquet", "jsonl"])
def test_columns_are_chosen_and_ordered_in_every_format(cli, loads, tmp_path, suffix):
    cli("export", "loads", "-o", path := tmp_path / f"a.{suffix}", "--columns", "To,_count, from")
    read = {
        "csv": pandas.read_csv,
        "xlsx": partial(pandas.read_excel, engine="openpyxl"),
        "parquet": pandas.read_parquet,
    }
    if suffix == "jsonl":
        line = json.loads(path.read_text("utf-8").splitlines()[0])
        assert list(line) == ["to", "from", *list(lines(loads)[0])[len(LOADS[0]) :]]
    else:
        first = read[suffix](path).iloc[0]
        assert list(first.items()) == [("to", "重庆"), ("_count", 2), ("from", "成都")]


def test_chosen_columns_keep_their_values_and_their_news(loads, tmp_path):
    assert list(loads.dataframe("loads", columns=["price", "to"])) == ["price", "to", "price_text"]
    loads.export("loads", file := io.BytesIO(), "csv", columns="to", since="24h")
    assert file.getvalue().decode("utf-8-sig").splitlines()[:2] == ["to,_change,_was", "重庆,new,"]
    loads.add("odd", [{"a, b": "1", "a": "2"}])
    assert list(loads.dataframe("odd", columns="a, b")) == ["a, b"]
    with pytest.raises(NotFoundError, match="cost"):
        loads.export("loads", tmp_path / "a.csv", columns="to,cost")
    assert not (tmp_path / "a.csv").exists()


def test_a_workbook_is_laid_out_for_people(workspace, tmp_path):
    rows = [
        {
            "seldom": "x" * (n == 3),
            "board": "Freight Board",
            "text": f"{n} " + "word " * 60,
            "link": f"https://example.org/货源/{n}?a=1&b=2",
            "title": f"Load {n}",
            "price": f"{n},200.50",
            "year": str(2000 + n),
            "weight": f"{n}000公斤",
            "other": ["javascript:alert(1)", "file:///etc/hosts", "mailto:a@example.org"][n % 3],
        }
        for n in range(1, 13)
    ]
    workspace.add("loads", rows, source="https://example.org/list")
    workspace.export("loads", tmp_path / "a.xlsx")
    sheet = openpyxl.load_workbook(tmp_path / "a.xlsx").active
    cells = {name.value: cell for name, cell in zip(sheet[1], sheet[2], strict=True)}
    width = {name: sheet.column_dimensions[cell.column_letter] for name, cell in cells.items()}
    assert [name for name in cells if not width[name].hidden] == [
        *("title", "price", "year", "weight", "weight (kg)", "other"),
        *("link", "text", "board", "seldom"),
    ]
    assert (sheet.freeze_panes, sheet.auto_filter.ref, "_id" in cells) == ("A2", "A1:T13", True)
    assert [cells[name].number_format for name in ("price", "year", "weight (kg)")] == [
        "#,##0.00",
        "0",
        "#,##0",
    ]
    assert cells["link"].hyperlink.target == "https://example.org/%E8%B4%A7%E6%BA%90/1?a=1&b=2"
    assert sum(bool(cell.hyperlink) for row in sheet.rows for cell in row) == 12
    assert width["year"].width < width["board"].width < width["text"].width <= 50


def test_links_past_excels_limit_stay_text(workspace, tmp_path, monkeypatch):
    monkeypatch.setattr(xlsx, "MAX_LINKS", 2)
    cells = sheet_of(workspace, tmp_path, [{"url": f"http://example.org/{n}"} for n in range(3)])
    assert [bool(cell.hyperlink) for cell in cells["url"]] == [True, True, False]


def test_every_format_gives_back_every_cell(workspace, tmp_path, monkeypatch):
    monkeypatch.setattr(stored_rows, "_PROBE", 3)
    monkeypatch.setattr(stored_rows, "_CHUNK", 7)
    rng, pieces = random.Random(1), [*'a货,"\n<&😀\x01', "_x0041_", "\\"]
    rows = [
        {
            "n": f"r{n}",
            **{k: f"x{''.join(rng.choices(pieces, k=3))}y" * rng.randrange(2) for k in "ab"},
        }
        for n in range(60)
    ]
    workspace.add("cells", rows[:25])
    workspace.add("other", [{"between": "them"}])
    workspace.add("cells", [dict(reversed(row.items())) for row in rows[25:]], source="second")
    for suffix in ("csv", "jsonl", "xlsx"):
        workspace.export("cells", tmp_path / f"{suffix}.{suffix}")
        workspace.import_files(tmp_path / f"{suffix}.{suffix}")
        assert [record.fields for record in workspace.records(suffix)] == rows
    workspace.export("cells", tmp_path / "a.parquet")
    table = pyarrow.parquet.read_table(tmp_path / "a.parquet")
    table.validate(full=True)
    assert table.select(["n", "a", "b"]).to_pylist() == rows
    assert table["_gone_at"].null_count == 60
    assert abs(table["_first_seen"][0].as_py() - datetime.now()).total_seconds() < 600


FORMULAS = ["=1+1", "@SUM(A1)", "+86 139 1234 5678", "-1+cmd|' /C calc'!A0", "{=A1}", " =1"]


def test_no_cell_of_a_workbook_is_a_formula(workspace, tmp_path):
    cells = sheet_of(workspace, tmp_path, [{"=A1": text} for text in FORMULAS])["=A1"]
    assert [(cell.data_type, cell.value) for cell in cells] == [("s", text) for text in FORMULAS]


def test_csv_opens_readably_in_excel_and_runs_nothing(workspace, tmp_path):
    workspace.add("cells", [{"=名称": text} for text in [*FORMULAS[:4], "-5", "成都"]])
    workspace.export("cells", tmp_path / "cells.csv")
    text = (tmp_path / "cells.csv").read_text("utf-8")
    assert text.startswith("\ufeff'=名称,")
    cells = [row[0] for row in csv.reader(io.StringIO(text))][1:]
    assert cells == [*(f"'{formula}" for formula in FORMULAS[:4]), "-5", "成都"]


def test_excels_limits_lose_nothing_silently(workspace, tmp_path, monkeypatch):
    monkeypatch.setattr(xlsx, "MAX_ROWS", 3)
    workspace.add("a:b", [{"text": letter * 20_000} for letter in "😀bcde"])
    report = workspace.export("a:b", tmp_path / "long.xlsx")
    book = openpyxl.load_workbook(tmp_path / "long.xlsx")
    assert [(sheet.title, sheet.max_row) for sheet in book] == [
        ("a_b", 3),
        ("a_b 2", 3),
        ("a_b 3", 2),
    ]
    assert book.active["A2"].value == "😀" * 16_383 + "…"
    assert ["3 sheets" in report.notes[0], "Cut 1 cell" in report.notes[1]] == [True, True]


def test_parquet_has_text_and_values(loads, tmp_path):
    loads.export("loads", tmp_path / "loads.parquet")
    table = pyarrow.parquet.read_table(tmp_path / "loads.parquet").to_pydict()
    assert table["price"] == ["3200元", "面议", "1.2万元"]
    assert table["price (元)"] == [3200, None, 12000]
    assert table["_sources"][0] == ["first", "second"]


@pytest.mark.parametrize("suffix", ["jsonl", "csv", "xlsx", "parquet"])
def test_an_interrupted_export_leaves_the_old_file(loads, tmp_path, suffix):
    def interrupt(activity, done, total):
        if activity.startswith("Exporting"):
            raise KeyboardInterrupt

    (folder := tmp_path / "out").mkdir()
    (path := folder / f"loads.{suffix}").write_text("old")
    with type(loads)(loads.path, progress=interrupt) as again, pytest.raises(KeyboardInterrupt):
        again.export("loads", path)
    assert (list(folder.iterdir()), path.read_text()) == ([path], "old")


KILLED_WHILE_WRITING = """
import os, pathlib, sys
from gleanery.export import atomic
if sys.argv[2] == "named":
    atomic._nameless_file = lambda folder: None
with atomic.whole_file(pathlib.Path(sys.argv[1])) as file:
    file.write(b"half" * 10_000)
    os._exit(9)
"""


@pytest.mark.parametrize("kind", ["named", "nameless"])
def test_a_killed_export_leaves_nothing_for_good(loads, tmp_path, kind):
    (folder := tmp_path / "out").mkdir()
    subprocess.run(
        [sys.executable, "-c", KILLED_WHILE_WRITING, folder / "a.csv", kind], check=False
    )
    if probe := atomic._nameless_file(folder):
        probe.close()
    assert len(list(folder.iterdir())) == (kind == "named" or not probe)
    loads.export("loads", folder / "b.csv")
    assert list(folder.iterdir()) == [folder / "b.csv"]


def test_an_export_leaves_a_running_one_alone(loads, tmp_path, monkeypatch):
    monkeypatch.setattr(atomic, "_nameless_file", lambda folder: None)
    with atomic.whole_file(tmp_path / "a.csv") as file:
        file.write(b"whole")
        loads.export("loads", tmp_path / "b.csv")
    assert (tmp_path / "a.csv").read_bytes() == b"whole"


@pytest.mark.skipif(sys.platform != "linux", reason="Needs /dev/full")
@pytest.mark.parametrize("format", ["jsonl", "csv", "xlsx", "parquet"])
@pytest.mark.parametrize("output", ["/dev/full", "-"])
def test_a_full_disk_is_one_clear_error(loads, format, output):
    command = ["export", "loads", "-w", loads.path, "--format", format, "-o", output]
    with Path("/dev/full").open("wb") as full:
        done = subprocess.run(
            [sys.executable, "-m", "gleanery", *command],
            stdout=full,
            stderr=subprocess.PIPE,
            text=True,
            check=False,
        )
    [error] = done.stderr.splitlines()
    assert (done.returncode, "No space left on device" in error) == (1, True)


@pytest.mark.skipif(sys.platform == "win32", reason="Needs a pseudo-terminal")
@pytest.mark.parametrize("format", ["csv", "jsonl"])
def test_a_terminal_gets_no_escape_sequences_but_a_file_gets_the_cell(workspace, format):
    cell = "a\x1b]0;title\x07\x9b2J\rb"
    workspace.add("cells", [{"text": cell}])
    screen, device = os.openpty()
    with os.fdopen(device, "wb") as terminal:
        workspace.export("cells", terminal, format)
        shown = b""
        while b"python" not in shown:
            shown += os.read(screen, 4096)
    os.close(screen)
    assert shown.decode().replace("\r\n", "").isprintable()
    workspace.export("cells", file := io.BytesIO(), format)
    assert "\x9b2J" in file.getvalue().decode()


@pytest.mark.parametrize("suffix", ["jsonl", "csv"])
def test_an_export_imports_as_the_same_records(loads, tmp_path, suffix):
    loads.export("loads", tmp_path / f"copy.{suffix}")
    loads.import_files(tmp_path / f"copy.{suffix}")
    assert [record.fields for record in loads.records("copy")] == LOADS


def test_a_wrong_destination_is_explained(loads, tmp_path):
    with pytest.raises(StorageError, match="folder exists"):
        loads.export("loads", tmp_path / "absent" / "loads.csv")
    with pytest.raises(UsageError, match="Cannot write 'xls'"):
        loads.export("loads", tmp_path / "loads.xls")


def test_a_dataframe_has_proper_types_and_loses_no_text(loads):
    frame = loads.dataframe("loads")
    assert frame["weight"].tolist() == [12.5, 7.5, 31]
    assert frame["price"].sum() == 15200
    assert frame.loc[2, "price_text"] == "面议"
    assert frame["_first_seen"].dtype.kind == "M"
    assert frame.attrs["units"] == {"weight": "t", "price": "元"}


def test_whole_numbers_are_integers_in_a_dataframe(workspace):
    workspace.add("stock", [{"pallets": "9", "share": "1"}, {"pallets": "12", "share": "0.5"}])
    assert [dtype.kind for dtype in workspace.dataframe("stock").dtypes[:2]] == ["i", "f"]


def test_values_are_in_the_unit_that_the_heading_names(workspace):
    workspace.add("parcels", [{"weight_kg": "7500", "预算（万元）": "120", "size": "500g"}])
    frame = workspace.dataframe("parcels", where=["weight_kg>7t", "预算（万元）<121"])
    assert frame.iloc[0, :3].tolist() == [7500, 120, 500]
    assert list(frame.attrs["units"].values()) == ["kg", "万元", "g"]
