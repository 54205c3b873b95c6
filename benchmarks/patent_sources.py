"""Real exports of other patent databases, and how well families are rebuilt from publications.

    python -m benchmarks.patent_sources [--check]

Each row's expected values come from the few lines below, which share no code with the product.
"""

import argparse
import csv
import json
import re
from collections import Counter, defaultdict
from datetime import datetime
from itertools import combinations

from python_calamine import CalamineWorkbook

import gleanery
from benchmarks.common import hold, scratch
from benchmarks.patents import DATA, exported

FLOORS = {"rows": 1.0, "precision": 0.99}
# The headings of the number, date, assignees, inventors and IPC; the separator; the date format.
ESPACENET = (
    *("Publication number", "Publication date", "Applicant(s)", "Inventor(s)"),
    *("International classification", "[;\n]", "%Y-%m-%d"),
)
FILES = {
    "google_2017.csv": (
        "id",
        "publication date",
        "assignee",
        "inventor/author",
        "",
        None,
        "%m/%d/%y",
    ),
    "lens_2017.csv": (
        *("Publication Number", "Publication Date", "Applicants", "Inventors"),
        *("IPCR Classifications", ";;", "%m/%d/%y"),
    ),
    "patentscope.xls": (
        *("Publication Number", "Publication Date", "Applicants", "Inventors"),
        *("I P C", ";", "%d.%m.%Y"),
    ),
    "espacenet_pizza.csv": ESPACENET,
    "espacenet_pizza.xls": ESPACENET,
    "patsnap_green_aviation.XLSX": (
        *(
            "公开(公告)号",
            "公开(公告)日",
            "[标]当前申请(专利权)人",
            "",
            "IPC分类号",
            r" \| ",
            "%Y-%m-%d",
        ),
    ),
}


def rows_of(path, heading):
    if path.suffix == ".csv":
        rows = list(csv.reader(path.read_text("utf-8-sig", "replace").splitlines(keepends=True)))
    else:
        with path.open("rb") as file:
            book = CalamineWorkbook.from_filelike(file)
            rows = book.get_sheet_by_index(0, load_merged_cells=False).to_python()
    start = next(n for n, row in enumerate(rows) if heading in row)
    return [
        dict(zip(rows[start], map(str, row), strict=False)) for row in rows[start + 1 :] if any(row)
    ]


def letters(text):
    """What is left of a name whatever its punctuation, and however its other script was mangled."""
    return re.sub(r"[^A-Z0-9\u4e00-\u9fff]", "", re.sub(r"\[..\]", "", text).upper())


def misses(row, layout, patent):
    _, date, assignees, inventors, ipc, separator, date_format = layout
    if row[date] not in ("", "-") and patent.date:
        if datetime.strptime(row[date].split()[0], date_format).date().isoformat() != patent.date:
            yield "date", row[date], patent.date
    elif row[date] not in ("", "-"):
        yield "no date", row[date], ""
    for heading, found in ((assignees, patent.assignees), (inventors, patent.inventors)):
        cell = row.get(heading, "")
        if separator:
            # Spellings of one name in one cell are held once.
            wanted = {"".join(sorted(letters(name))) for name in re.split(separator, cell)} - {""}
            if not wanted <= {"".join(sorted(letters(name))) for name in found}:
                yield heading, cell, found
        elif cell.isascii() and letters(cell) != letters("".join(found)):
            yield heading, cell, found
    classes = {c.code.replace(" ", "") for c in patent.classifications if c.scheme == "IPC"}
    for code in re.split(separator or ";", row.get(ipc, "")):
        if re.match(r"[A-H]\d\d[A-Z]", code := re.sub(r"\s0*", "", code)) and code not in classes:
            yield ipc, code, classes


def check_file(name, layout):
    """Return the rows, those read rightly, and each row's family."""
    path = DATA / "other_databases" / name
    rows, right, families = rows_of(path, layout[0]), 0, []
    with scratch() as folder, gleanery.Workspace(folder) as workspace:
        report = workspace.import_files(path)
        held = [n for family in workspace.patents().families for n in family.patent_numbers]
        listed = set()
        for row in rows:
            office = "" if row[layout[0]][:2] == row.get("Country") else row.get("Country", "")
            spellings = [office + number for number in re.split("[;\n]", row[layout[0]])]
            listed |= {
                letters(re.sub(r" \d{8}$", "", s) if s.count(" ") > 2 else s) for s in spellings
            }
            patent = workspace.patent(spellings[0])
            wrong = list(misses(row, layout, patent))
            right += not wrong
            families.append(patent.families[0].id)
            for miss in wrong:
                print(f"  {spellings[0]}: {str(miss)[:200]}")
    once = sorted(held) == sorted(listed)
    print(
        f"{name}: {right} of {len(rows)} rows right; {len(held)} publications"
        f" ({'each once' if once else f'not {len(listed)}'}) in {len(set(families))} families"
    )
    return rows, right * (once and report.ok), families


def check_family_sizes(rows, families):
    """Lens states the size of each publication's simple family, which its members must share."""
    sizes = defaultdict(set)
    for row, family in zip(rows, families, strict=True):
        sizes[family].add(row["Simple Family Size"])
    several = [family for family, count in Counter(families).items() if count > 1]
    agreeing = sum(len(sizes[family]) == 1 for family in several)
    print(f"  {agreeing} of {len(several)} families of several rows agree on Lens's family size")


def rebuilt(with_applications):
    """Write each of Derwent's members as a row with its family's priorities, and regroup them."""
    lines = [line for path in sorted(DATA.glob("derwent/clarivate*")) for line in exported(path)[1]]
    header = [
        "Publication number",
        "Priority number(s)",
        "Application number",
        "Date of application",
    ]
    truth, rows = {}, []
    for line in {line["accession"]: line for line in lines}.values():
        claimed = (f"{p['number']} {p['date']}" for p in line["tables"]["priorities"])
        filed = {a["member"]: [a["number"], a["date"]] for a in line["tables"]["applications"]}
        priorities = "; ".join(claimed)
        for number in line["patent_numbers"]:
            truth.setdefault(number.replace("-", ""), line["accession"])
            rows.append([number, priorities, *filed.get(number, ["", ""])])
    with scratch() as folder, gleanery.Workspace(folder / "data") as workspace:
        with (folder / "rows.csv").open("w", newline="") as file:
            csv.writer(file).writerows(
                row[: 4 if with_applications else 2] for row in [header, *rows]
            )
        workspace.import_files(folder / "rows.csv")
        found = [family.patent_numbers for family in workspace.patents().families]
    pairs = [pair for numbers in found for pair in combinations(numbers, 2)]
    right = sum(truth[one] == truth[other] for one, other in pairs)
    true = sum(size * (size - 1) // 2 for size in Counter(truth.values()).values())
    print(
        f"rebuilt from priorities{' and applications' * with_applications}: {len(truth):,} members,"
        f" {true:,} true pairs, precision {right / len(pairs):.4f}, recall {right / true:.4f}"
    )
    return right / len(pairs)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--check", action="store_true", help="fail below the floors")
    arguments = parser.parse_args()
    total = right = 0
    for name, layout in FILES.items():
        rows, count, families = check_file(name, layout)
        total, right = total + len(rows), right + count
        if "Simple Family Size" in rows[0]:
            check_family_sizes(rows, families)
    figures = {"rows": right / total, "precision": min(rebuilt(False), rebuilt(True))}
    print(json.dumps(figures))
    if arguments.check:
        hold(figures, FLOORS)


if __name__ == "__main__":
    main()
