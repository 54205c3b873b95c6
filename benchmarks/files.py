"""Import and export beside their peers: whole processes, CPU time and peak memory.

    python -m benchmarks.files [--rows N] [--no-xlsx]

Every import ends with the rows in SQLite, and every export starts from there. DuckDB alone keeps
its own database file, as its SQLite and Excel extensions are separate downloads. A peer that is not
installed is left out.
"""

import argparse
import csv
import json
import random
import sys
from importlib.util import find_spec
from itertools import chain

import xlsxwriter

from benchmarks.boards import load
from benchmarks.common import GLEANERY, run, scratch

SQLITE_UTILS = [sys.executable, "-m", "sqlite_utils"]
_INTO_SQLITE = (
    "db.execute(f'CREATE TABLE t ({\", \".join(t.columns)})');"
    'db.executemany(f\'INSERT INTO t VALUES ({", ".join("?" * t.width)})\', t.iter_rows());'
    "db.commit()"
)
# For each peer: the statement that imports or exports, and what fills it in for each format.
IMPORTS = {
    "pandas": (
        "pandas.%s.to_sql('t', db)",
        {
            "csv": "read_csv(file, dtype=str)",
            "jsonl": "read_json(file, lines=True, dtype=False, convert_dates=False)",
            "xlsx": "read_excel(file, dtype=str, engine='calamine')",
        },
    ),
    "polars": (
        f"t = polars.%s; {_INTO_SQLITE}",
        {
            "csv": "read_csv(file, infer_schema=False)",
            "jsonl": "read_ndjson(file)",
            "xlsx": "read_excel(file, infer_schema_length=0)",
        },
    ),
    "duckdb": (
        "db.execute('CREATE TABLE t AS FROM %s', [file]); db.close()",
        {"csv": "read_csv(?, all_varchar=true)", "jsonl": "read_ndjson(?)"},
    ),
}
EXPORTS = {
    "pandas": (
        "pandas.read_sql('SELECT * FROM t', db).%s",
        {
            "csv": "to_csv(file, index=False)",
            "jsonl": "to_json(file, orient='records', lines=True, force_ascii=False)",
            "xlsx": "to_excel(file, index=False, engine='xlsxwriter',"
            " engine_kwargs={'options': {'strings_to_urls': False}})",
            "parquet": "to_parquet(file)",
        },
    ),
    "polars": (
        "polars.read_database('SELECT * FROM t', db).write_%s(file)",
        {"csv": "csv", "jsonl": "ndjson", "xlsx": "excel", "parquet": "parquet"},
    ),
    "duckdb": (
        "db.execute(f\"COPY t TO '{file}' (FORMAT %s)\")",
        {"csv": "csv", "jsonl": "json", "parquet": "parquet"},
    ),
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


def write_inputs(folder, count, kinds):
    header = list(next(rows(1)))
    with (folder / "in.csv").open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows(chain([header], (row.values() for row in rows(count))))
    with (folder / "in.jsonl").open("w", encoding="utf-8") as file:
        file.writelines(json.dumps(row, ensure_ascii=False) + "\n" for row in rows(count))
    if "xlsx" in kinds:
        with xlsxwriter.Workbook(folder / "in.xlsx", {"strings_to_urls": False}) as book:
            sheet = book.add_worksheet()
            for number, row in enumerate(chain([header], (row.values() for row in rows(count)))):
                sheet.write_row(number, 0, list(row))


def peers(jobs, kind, file, database):
    """Run each peer that can do the job. `database` names the file that it fills or reads."""
    costs = {}
    for peer, (statement, by_kind) in jobs.items():
        if kind in by_kind and find_spec(peer):
            engine = "duckdb" if peer == "duckdb" else "sqlite3"
            start = f"import sys, {peer}, {engine}; file = sys.argv[1]"
            code = f"{start}; db = {engine}.connect(sys.argv[2]); {statement % by_kind[kind]}"
            costs[peer] = run(sys.executable, "-c", code, file, f"{database}-{peer}.db")
    return costs


def show(job, costs):
    print(
        f"{job:16}", *(f"{who} {c.cpu:6.2f} s {c.megabytes:4.0f} MB;" for who, c in costs.items())
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rows", type=int, default=100_000)
    parser.add_argument("--no-xlsx", action="store_true", help="which takes most of the time")
    options = parser.parse_args()
    kinds = ["csv", "jsonl", *["xlsx"] * (not options.no_xlsx)]
    has_utils = find_spec("sqlite_utils")
    with scratch() as folder:
        write_inputs(folder, options.rows, kinds)
        for kind in kinds:
            file = folder / f"in.{kind}"
            costs = {"gleanery": run(*GLEANERY, "import", file, "-w", folder / kind)}
            costs |= peers(IMPORTS, kind, file, folder / kind)
            if has_utils and (flag := {"csv": "--csv", "jsonl": "--nl"}.get(kind)):
                insert = ["insert", folder / f"{kind}-utils.db", "t", file, flag]
                costs["sqlite-utils"] = run(*SQLITE_UTILS, *insert)
            show(f"import {kind}", costs)
        export = [*GLEANERY, "export", "in", "-w", folder / "csv", "-o"]
        show("group, export", {"gleanery": run(*export, folder / "first.csv")})
        for kind in [*kinds, "parquet"]:
            file = folder / f"out.{kind}"
            costs = {"gleanery": run(*export, file)} | peers(EXPORTS, kind, file, folder / "csv")
            if has_utils and (flag := {"csv": "--csv", "jsonl": "--nl"}.get(kind)):
                costs["sqlite-utils"] = run(
                    *SQLITE_UTILS, "rows", folder / "csv-utils.db", "t", flag
                )
            show(f"export {kind}", costs)


if __name__ == "__main__":
    main()
