"""Make the files in this folder, as LibreOffice saves them: python tests/importer/saved/make.py"""

import json
import shutil
import subprocess
import tempfile
from datetime import datetime
from pathlib import Path

import xlsxwriter

HERE = Path(__file__).parent
NOTICE = """<html><meta charset=utf-8><h1>道路维修项目招标公告</h1>
<p>预算<b>255</b>万元。See <a href="https://example.org/terms">the terms</a>.</p>
<table border=1><tr><td>Lot<td>Amount<tr><td>North<td>£100</table>
<ol><li>Bids close on Friday</ol>"""


def write_rates(path):
    with xlsxwriter.Workbook(path) as book:
        sheet = book.add_worksheet("Rates")
        formats = ["00000", "0%", '"$"#,##0.00', "[$€-407]0", "[h]:mm", "dd/mm/yyyy"]
        names = [
            "Depot",
            "Code",
            "Off",
            "Price",
            "Fee",
            "Transit",
            "From",
            "Terms",
            "Total",
            "Cost",
        ]
        sheet.write_row(0, 0, names)
        for n in (1, 2):
            cells = [600 + n, 0.12 + (n - 1) / 200, 1200.5 * n, 100, 1.5 * n, datetime(2025, 3, n)]
            for column, (cell, code) in enumerate(zip(cells, formats, strict=True), 1):
                sheet.write(n, column, cell, book.add_format({"num_format": code}))
            sheet.write_url(n, 7, f"https://example.org/{n}.pdf", string="Open")
            sheet.write(n, 9, n)
        sheet.merge_range("A2:A3", "成都")
        sheet.merge_range("I2:I3", "")
        sheet.write("I2", 3601.5)
        sheet.set_column(9, 9, options={"hidden": True})
        hidden = book.add_worksheet("Lookup")
        hidden.write_row(0, 0, ["key", "value"])
        hidden.write_row(1, 0, ["a", 1])
        hidden.hide()


def convert(source, target, name, *options):
    folder = source.parent / "out"
    command = [
        "soffice",
        "--headless",
        *options,
        "--convert-to",
        target,
        "--outdir",
        folder,
        source,
    ]
    subprocess.run(command, check=True)
    shutil.move(next(folder.iterdir()), HERE / name)


def main():
    with tempfile.TemporaryDirectory() as scratch:
        rates, notice = Path(scratch, "rates.xlsx"), Path(scratch, "notice.html")
        write_rates(rates)
        for target in ("xlsx", "xls", "ods"):
            convert(rates, target, f"rates.{target}")
        notice.write_text(NOTICE, "utf-8")
        as_text = "--infilter=HTML (StarWriter)"
        for target in ("doc:MS Word 97", "docx:MS Word 2007 XML", "rtf", "pdf"):
            convert(notice, target, f"notice.{target.partition(':')[0]}", as_text)
        lock = {
            "EncryptFile": {"type": "boolean", "value": "true"},
            "DocumentOpenPassword": {"type": "string", "value": "secret"},
        }
        notice.write_text("<html><p>Locked", "utf-8")
        convert(notice, f"pdf:writer_pdf_Export:{json.dumps(lock)}", "locked.pdf", as_text)


if __name__ == "__main__":
    main()
