"""A file that workspace format 1 read another way gains only its added row."""

import sqlite3
from contextlib import closing

import openpyxl
import pytest


@pytest.fixture
def hold(workspace, tmp_path):
    """Store rows as format 1 read them from a file, which has changed since."""

    def hold_rows(name, header, *rows, sheet=""):
        path = str((tmp_path / name).resolve())
        lines = [dict(zip(header, row, strict=True)) for row in rows]
        workspace.add(name.partition(".")[0], lines, source=f"{path} [{sheet}]" if sheet else path)
        with closing(sqlite3.connect(workspace.path / "gleanery.db")) as db, db:
            db.execute("INSERT INTO _imports VALUES (1, ?, 'digest [] ', 0, '{}')", (path,))

    return hold_rows


def cells(rows):
    return [list(row.values()) for row in rows]


def test_garbled_text_is_corrected(read, hold, workspace):
    hold("a.csv", ["item", "price"], ["Bolt", "Ł10"])
    rows, _, _ = read("item,price\nBolt,£10\nNut,£3\n".encode("cp1252"), "a.csv")
    assert (cells(rows), workspace.history(1)) == ([["Bolt", "£10"], ["Nut", "£3"]], [])


def test_a_first_line_that_became_the_names_stays_so(read, hold):
    hold("a.csv", ["03/10/2026", "Leeds"], ["04/10/2026", "York"])
    rows, _, _ = read("03/10/2026,Leeds\n04/10/2026,York\n05/10/2026,Hull\n", "a.csv")
    assert [row["Leeds"] for row in rows] == ["York", "Hull"]


def test_a_workbook_keeps_its_columns_and_has_its_cells_corrected(read, hold):
    old = [["Room 1", "12", "300"], ["Room 2", "5", "300"], ["Room 3", "1", "7"]]
    hold("a.xlsx", ["Port", "Tonnes", "Tonnes_2"], *old, sheet="Sheet")
    book = openpyxl.Workbook()
    for row in (["Port", "In", "Out"], [None, "Tonnes", "Tonnes"]):
        book.active.append(row)
    for row in (["Room 1", 12, 300], ["Room 2", 5], ["Dock 3", 1, 7]):
        book.active.append(row)
    book.active["B3"].number_format = '0.0" tonnes net"'
    book.active.merge_cells("C3:C4")
    rows, _, _ = read(book, "a.xlsx")
    assert list(rows[0]) == ["Port", "Tonnes", "Tonnes_2"]
    assert cells(rows) == [
        ["Room 1", "12.0 tonnes net", "300"],
        ["Room 2", "5"],
        ["Room 3", "1", "7"],
        ["Dock 3", "1", "7"],
    ]
