"""Workbooks of every format give their cells as the user sees them."""

import io
import random
import re
import tracemalloc
import zipfile
from pathlib import Path

import openpyxl
import pytest
import xlsxwriter
from openpyxl.cell.rich_text import CellRichText, TextBlock
from openpyxl.cell.text import InlineFont

from gleanery.readers.files import InputFile
from gleanery.readers.workbook import read_sheets, xlsx
from gleanery.readers.workbook.number_formats import formatter

SAVED = Path(__file__).with_name("saved")


def book_of(*rows, merged=()):
    book = openpyxl.Workbook()
    for row in rows:
        book.active.append(row)
    for cells in merged:
        book.active.merge_cells(cells)
    return book


@pytest.mark.parametrize("suffix", ["xlsx", "xls", "ods", "xml"])
def test_every_format_gives_the_same_cells(read, workspace, suffix):
    rows, codes, ok = read((SAVED / f"rates.{suffix}").read_bytes(), "rates.xls")
    assert rows[0] == {
        "Depot": "成都",
        "Code": "00601",
        "Off": "12%",
        "Price": "$1,200.50",
        "Fee": "€100",
        "Transit": "36:00",
        "From": "2025-03-01",
        "Terms": "Open",
        "Total": "3601.5",
        "Cost": "1",
        "Terms_link": "https://example.org/1.pdf",
    }
    assert (rows[1]["Depot"], rows[1]["Off"], "Total" in rows[1]) == ("成都", "12.5%", False)
    assert (ok, {"merged_number", "hidden_columns"} <= set(codes)) == (True, True)
    assert workspace.dataframe("rates")["Price"].sum() == 3601.5


@pytest.mark.parametrize(
    ("code", "value", "shown"),
    [
        ("General", 0.1 + 0.2, "0.3"),
        ("General", 0.00001, "0.00001"),
        ("0%", 0.07, "7%"),
        ("0.0%", 0.12345, "12.345%"),
        ("0.00", 2.5, "2.50"),
        ("#,##0", 1234567.891, "1,234,567.891"),
        ("#.##", 0.5, "0.5"),
        ("¥#,##0.00;¥\\-#,##0.00", -5, "¥-5.00"),
        ('_("$"* #,##0.00_);_("$"* \\(#,##0.00\\);_("$"* "-"??_);_(@_)', -1200, "$(1,200.00)"),
        ('_("$"* #,##0.00_);_("$"* \\(#,##0.00\\);_("$"* "-"??_);_(@_)', 0, "$0.00"),
        ("0.00;[Red]0.00", -3, "-3.00"),
        ("#,##0.00\\ [$€-407]", 100, "100.00 €"),
        ('0.0"吨"', 12, "12.0吨"),
        ('0" days"', 3, "3 days"),
        ("000-00-0000", 12345678, "012-34-5678"),
        ("[<=9999999]###-####;(###) ###-####", 2125550123, "(212) 555-0123"),
        ('#,##0,"k"', 1234567, "1234567"),
        ('0!.0,"万"', 123456, "123456"),
        ("0.00E+00", 12345.678, "12345.678"),
        ("# ?/?", 1.5, "1.5"),
        (";;;", 7, "7"),
        ("[h]:mm", 1.5, "36:00"),
        ("h:mm AM/PM", 0.75, "18:00"),
        ("mm:ss", 330 / 86400, "0:05:30"),
        ("mmm-yy", 45838, "2025-06-30"),
        ('yyyy"年"m"月"d"日"', 45838.5, "2025-06-30 12:00"),
        ("dd/mm/yyyy", -4, "-4"),
    ],
)
def test_a_format_shows_a_number_without_rounding_it(code, value, shown):
    assert formatter(code)(float(value)) == shown


def test_any_format_code_gives_text():
    rng = random.Random(1)
    for _ in range(3000):
        code = "".join(
            rng.choices([*'0#?,.;%"\\_*[]$-/eEhms() <=1', "General"], k=rng.randrange(9))
        )
        value = rng.choice([0.0, -1.5, 1e300, 45838.25, 1e-20, float("nan"), float("inf")])
        assert formatter(code)(value), (code, value)


def test_two_levels_of_header_give_names_from_both(read):
    book = book_of(
        ["Trade in June"],
        ["Port", "Imports", None, "Exports"],
        [None, "Tonnes", "Ships", "Crates", "Ships"],
        ["Hull", 1, 2, 3, 4],
        ["Leith", 5, 6, 7, 8],
        merged=["A1:E1", "A2:A3", "B2:C2", "D2:E2"],
    )
    [row, _], codes, _ = read(book, "trade.xlsx")
    names = ["Port", "Imports Tonnes", "Imports Ships", "Exports Crates", "Exports Ships"]
    assert (list(row), codes) == (names, ["above_header"])


def test_a_merged_label_fills_its_rows_but_a_merged_sum_does_not(read):
    lines = [[1001, "Ann", "bolt", 300], [None, None, "nut"], [None, None, "pin"]]
    book = book_of(["Order", "By", "Item", "Sum"], *lines, merged=["A2:A4", "B2:B4", "D2:D4"])
    rows, _, _ = read(book, "orders.xlsx")
    assert [(row["Order"], row["By"], row.get("Sum")) for row in rows] == [
        ("1001", "Ann", "300"),
        *[("1001", "Ann", None)] * 2,
    ]
    book = book_of(["Total", "Item"], [300, "bolt"], [None, "nut"], merged=["A2:A3"])
    assert [row.get("Total") for row in read(book, "sums.xlsx")[0]] == ["300", None]


def test_formulas_give_their_links_and_own_up_to_missing_results(read):
    link = '=HYPERLINK("https://example.org/a.pdf","Open")'
    rows, codes, _ = read(book_of(["n", "doc", "twice"], [2, link, "=A2*2"]), "a.xlsx")
    assert rows == [{"n": "2", "doc": "Open", "doc_link": "https://example.org/a.pdf"}]
    assert codes == ["unsaved_formulas"]


def test_a_link_in_one_added_row_makes_no_other_row_new(read):
    book = book_of(["n", "doc"], [1, "a"], [2, "b"])
    read(book, "a.xlsx")
    book.active.append([3, "c"])
    book.active["B4"].hyperlink = "https://example.org/c"
    assert [len(row) for row in read(book, "a.xlsx")[0]] == [2, 2, 3]


@pytest.mark.parametrize("far", ["XFD1048576", "Z1048576", "XFD3"])
def test_memory_follows_the_filled_cells(read, far):
    book = book_of(["item", "price"], ["bolt", 1], ["nut", 2])
    read(book, "warm.xlsx")
    book.active[far] = "stray"
    tracemalloc.start()
    rows, codes, ok = read(book, "far.xlsx")
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert ([row["item"] for row in rows], ok, peak < 20e6) == (["bolt", "nut"], True, True)
    assert "stray" in rows[1].values() or codes == ["no_record"]


def test_a_sheet_is_chosen_by_name_or_number(read):
    content = (SAVED / "rates.xlsx").read_bytes()
    assert read(content, "a.xlsx", sheet="lookup")[0] == [{"key": "a", "value": "1"}]
    assert len(read(content, "b.xlsx", sheet=["1", "2"])[0]) == 3
    assert read(content, "c.xlsx", sheet="June") == ([], ["no_sheet"], False)


@pytest.mark.parametrize(
    "start",
    ["<div>", "\n<style>td{}</style><div>", "Notice: old setting\n", "<?xml version='1.0'?><html>"],
)
def test_html_under_a_workbooks_name_gives_its_rows(read, start):
    head = "<tr><td colspan=2>June<tr><th>Item<th>Price"
    table = f"<table>{head}<tr><td>Bolt &amp; nut<td>10<tr><td>Pin<td>5<tr><td>合计<td>15</table>"
    rows, codes, _ = read(start + table, "loads.xls")
    assert rows == [{"Item": "Bolt & nut", "Price": "10"}, {"Item": "Pin", "Price": "5"}]
    assert codes == ["above_header", "total"]


def rewritten(data, change):
    with (
        zipfile.ZipFile(io.BytesIO(data)) as old,
        zipfile.ZipFile(copy := io.BytesIO(), "w") as new,
    ):
        for name in old.namelist():
            text = old.read(name).decode()
            new.writestr(name, change(text) if "sheet1.xml" in name or "sharedS" in name else text)
    return copy.getvalue()


def with_prefix(xml):
    return re.sub(r"<(/?)(?=\w)", r"<\1x:", xml).replace("xmlns=", "xmlns:x=")


@pytest.mark.parametrize("inline", [False, True])
@pytest.mark.parametrize(
    "dialect",
    [str, with_prefix, lambda xml: xml.replace("><", ">\n  <"), lambda xml: xml.replace('"', "'")],
)
def test_xlsx_is_read_whichever_way_its_xml_is_written(tmp_path, monkeypatch, inline, dialect):
    monkeypatch.setattr(xlsx, "_BLOCK", 301)
    rng = random.Random(2)
    pieces = ["a", "货", "<", "&", ">", '"', '12"', ' r="', "\n", "_x0041_", "</row>", "&amp;"]
    rows = [
        [rng.choice(["", str(n), "x" + "".join(rng.choices(pieces, k=3))]) for _ in range(4)]
        + ["z"]
        for n in range(120)
    ]
    with xlsxwriter.Workbook(data := io.BytesIO(), {"constant_memory": inline}) as book:
        sheet, styles = book.add_worksheet(), [book.add_format({"size": n + 5}) for n in range(20)]
        for n, row in enumerate(rows):
            for column, cell in enumerate(row):
                sheet.write(n, column, int(cell) if cell.isdigit() else cell, rng.choice(styles))
    if dialect('"') == "'":
        rows = [[cell.replace('"', "'") for cell in row] for row in rows]
    (path := tmp_path / "a.xlsx").write_bytes(rewritten(data.getvalue(), dialect))
    assert [list(found) for _, found in read_sheets(InputFile.at(path), print)] == [
        list(enumerate(rows, 1))
    ]


def test_text_in_several_fonts_is_one_cell(read):
    text = CellRichText("R&D ", TextBlock(InlineFont(b=True), "only"))
    assert read(book_of(["note", "n"], [text, 1]), "a.xlsx")[0] == [{"note": "R&D only", "n": "1"}]


@pytest.mark.parametrize(
    "name", ["rates.xlsx", "rates.xls", "rates.ods", "rates.xml", "notice.doc"]
)
def test_a_damaged_file_gives_records_or_a_reason(read, name):
    rng, whole = random.Random(3), (SAVED / name).read_bytes()
    for turn in range(25):
        data = bytearray(whole[: rng.choice([len(whole), rng.randrange(len(whole))])])
        for _ in range(8):
            data[rng.randrange(len(data))] = rng.randrange(256)
        rows, _, ok = read(bytes(data), f"{turn}.xls")
        assert rows or not ok
