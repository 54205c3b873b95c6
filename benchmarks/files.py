"""Import and export beside sqlite-utils and pandas: whole processes, CPU time and peak memory.

    python -m benchmarks.files [--rows N]

Every import ends with the rows in SQLite, and every export starts from there.
"""

import argparse
import csv
import json
import random
import sys

import xlsxwriter

from benchmarks.boards import load
from benchmarks.common import GLEANERY, run, scratch

SQLITE_UTILS = [sys.executable, "-m", "sqlite_utils"]
PANDAS_READERS = {
    "csv": "read_csv(file, dtype=str)",
    "jsonl": "read_json(file, lines=True, dtype=False, convert_dates=False)",
    "xlsx": "read_excel(file, dtype=str, engine='calamine')",
}
PANDAS_WRITERS = {
    "csv": "to_csv(file, index=False)",
    "jsonl": "to_json(file, orient='records', lines=True, force_ascii=False)",
    "xlsx": "to_excel(file, index=False, engine='xlsxwriter')",
    "parquet": "to_parquet(file)",
}


def rows(count):
    """Yield loads as a board would show them."""
    rng = random.Random(count)
    for number in range(count):
        one = load(rng)
        yield {
            "title": f"{one['origin']}到{one['destination']} {one['cargo']} 第{number}单",
            **{name: one[name] for name in ("origin", "destination", "cargo", "truck", "phone")},
            "weight": f"{one['weight']}吨",
            "price": f"{one['price']}元",
            "posted": str(one["posted"]),
            "link": f"https://example.org/loads/{number}",
        }


def write_inputs(folder, count):
    with (
        (folder / "in.csv").open("w", encoding="utf-8", newline="") as as_csv,
        (folder / "in.jsonl").open("w", encoding="utf-8") as as_jsonl,
        xlsxwriter.Workbook(folder / "in.xlsx", {"strings_to_urls": False}) as book,
    ):
        sheet, writer = book.add_worksheet(), csv.writer(as_csv)
        for number, row in enumerate(rows(count), 1):
            if number == 1:
                writer.writerow(row)
                sheet.write_row(0, 0, list(row))
            writer.writerow(row.values())
            sheet.write_row(number, 0, list(row.values()))
            as_jsonl.write(json.dumps(row, ensure_ascii=False) + "\n")


def pandas(statement, file, database):
    start = "import sqlite3, sys, pandas; file, db = sys.argv[1], sqlite3.connect(sys.argv[2])"
    return run(sys.executable, "-c", f"{start}; {statement}", file, database)


def show(job, costs):
    print(
        f"{job:16}", *(f"{who} {c.cpu:6.2f} s {c.megabytes:4.0f} MB;" for who, c in costs.items())
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rows", type=int, default=100_000)
    count = parser.parse_args().rows
    with scratch() as folder:
        write_inputs(folder, count)
        for kind, reader in PANDAS_READERS.items():
            file = folder / f"in.{kind}"
            costs = {"gleanery": run(*GLEANERY, "import", file, "-w", folder / kind)}
            costs["pandas"] = pandas(
                f"pandas.{reader}.to_sql('t', db)", file, folder / f"{kind}.db"
            )
            if flags := {"csv": ["--csv"], "jsonl": ["--nl"]}.get(kind):
                insert = ["insert", folder / f"utils-{kind}.db", "t", file, *flags]
                costs["sqlite-utils"] = run(*SQLITE_UTILS, *insert)
            show(f"import {kind}", costs)
        export = [*GLEANERY, "export", "in", "-w", folder / "csv", "-o"]
        show("group, export", {"gleanery": run(*export, folder / "first.csv")})
        for kind, writer in PANDAS_WRITERS.items():
            file = folder / f"out.{kind}"
            costs = {"gleanery": run(*export, file)}
            statement = f"pandas.read_sql('SELECT * FROM t', db).{writer}"
            costs["pandas"] = pandas(statement, file, folder / "csv.db")
            if flag := {"csv": "--csv", "jsonl": "--nl"}.get(kind):
                costs["sqlite-utils"] = run(*SQLITE_UTILS, "rows", folder / "csv.db", "t", flag)
            show(f"export {kind}", costs)


if __name__ == "__main__":
    main()
