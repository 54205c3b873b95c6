"""Real Derwent exports, USPTO files and saved pages, against their expected counts and spot checks.

    python -m benchmarks.patents [--check]

Each file is imported into a workspace of its own, and read back through the public calls. The
real records are also rewritten in the containers of which no real Derwent sample exists.
"""

import argparse
import html
import json
import os
import re
from collections import Counter
from unittest.mock import patch
from urllib.parse import urlsplit

import gleanery
from benchmarks.common import SHARED, scratch
from gleanery.patents import formats
from gleanery.patents.entities import unescape
from gleanery.patents.family import Family
from gleanery.patents.numbers import ipc, key
from gleanery.readers.files import InputFile
from gleanery.readers.sniff import sample
from tests.patents.portal import Portal

DATA = SHARED / "data/patents"


def plain(text):
    """The expected values keep entities and runs of spaces."""
    return " ".join(unescape(text).split())


def exported(path):
    with scratch() as folder, gleanery.Workspace(folder / "data") as workspace:
        report = workspace.import_files([path])
        if not workspace.collections():
            return report, []
        workspace.export("patents", folder / "out.jsonl")
        lines = (folder / "out.jsonl").read_text("utf-8").split("\n")
        return report, [json.loads(line) for line in lines if line]


def parsed(path):
    found = sample(InputFile.at(path))
    file = formats.PatentFile(found.file, formats.format_of(found))
    return [item for item in formats.read(file) if isinstance(item, Family)]


def counts(lines, families):
    """Stored counts come from the export. Those of repeated lines come from the parser."""

    def every(name):
        return [value for line in lines for value in line[name]]

    def rows(name):
        return sum(len(line["tables"][name]) for line in lines)

    numbers, cited = every("patent_numbers"), every("cited_patents")
    return {
        "records": len(families),
        "distinct_accessions": len(lines),
        "patent_numbers": len(numbers),
        "distinct_patent_numbers": len(set(numbers)),
        "us_numbers": len(every("us_members")),
        "records_with_us_number": sum(bool(line["us_members"]) for line in lines),
        "cited_patents": len(cited),
        "distinct_cited_numbers": len(set(cited)),
        "cited_us_patents": sum(number.startswith("US") for number in cited),
        "cited_literature_lines": len(every("cited_literature")),
        "inventor_lines": len(every("inventors")),
        "assignee_lines": sum(len(family.column("assignees")) for family in families),
        "ipc_codes": len(every("ipc")),
        "publication_lines": rows("publications"),
        "priority_lines": rows("priorities"),
    }


def spot_checks(expected, line):
    """Yield the name, the expected value and the stored value of each part of one family."""

    def table(name, *columns):
        return [[row[column] for column in columns] for row in line["tables"][name]]

    def once(rows):
        return [list(row) for row in dict.fromkeys(map(tuple, rows))]

    found = {
        "title": line["title"],
        "patent_numbers": line["patent_numbers"],
        "inventors": line["inventors"],
        "assignees": table("assignees", "name", "code", "code_type"),
        "abstract_sections": [
            h for part, h in table("abstracts", "part", "heading") if part == "abstract"
        ],
        "ipc": line["ipc"],
        "class_codes": [code for (code,) in table("classes", "code")],
        "manual_codes": [code for (code,) in table("manual_codes", "code")],
        "publications": table("publications", "number", "date"),
        "applications": table("applications", "member", "number", "date"),
        "priorities": table("priorities", "number", "date"),
        "designated_states_for": [
            member for (member,) in once(table("designated_states", "member"))
        ],
        "cited_patents": table("cited_patents", "citing", "number"),
        "cited": line["cited_patents"],
        "cited_literature_lines": len(line["cited_literature"]),
        "cells": line["title"],
    }
    as_stored = {
        "title": plain,
        "cells": lambda cells: plain(cells["TI"]),
        "assignees": lambda rows: once(
            [plain(value or "") for value in row.values()] for row in rows
        ),
        "applications": once,
        "ipc": lambda codes: list(map(ipc, codes)),
    }
    for name in expected.keys() - {"accession", "raw_lines"}:
        yield name, as_stored.get(name, lambda value: value)(expected[name]), found[name]


def check_derwent(path, expected):
    report, lines = exported(path)
    if expected.get("dii_records") == 0:
        yield "refused by name", True, not lines and "journal export" in str(report.remarks)
        return
    yield "problems", [], report.remarks
    for name, count in counts(lines, parsed(path)).items():
        if name in expected:
            yield name, expected[name], count
    by_accession = {line["accession"]: line for line in lines}
    for spot in expected["spot_checks"]:
        yield from spot_checks(spot, by_accession[spot["accession"]])


def check_uspto(path, expected):
    with scratch() as folder, gleanery.Workspace(folder) as workspace:
        yield "problems", [], workspace.import_files([path]).remarks
        (record,) = workspace.records("us_patents")
        patent = workspace.patent(record.fields["number"])
    found = {
        "kind": patent.kind,
        "date": patent.date.replace("-", ""),
        "title": patent.title,
        "claim_elements": len(patent.claims),
        "stated_claims": str(len(patent.claims)),
        "patent_citations": len(patent.patent_citations),
        "literature_citations": len(patent.literature_citations),
        "backwardReferences": len(patent.patent_citations),
        "forwardReferences": patent.cited_by[-1].count,
    }
    yield from (
        (name, expected[name], found[name]) for name in found if expected.get(name) is not None
    )
    if number := expected.get("number") or expected.get("wku", "")[:-1]:
        yield "number", key(number), patent.number
    # Where the XML marks references between claims, it checks those read from the words.
    claims = re.findall(r"(?s)<(?:claim|CLM) .*?</(?:claim|CLM)>", path.read_text("utf-8"))
    marked = [re.findall(r'(?:idref|CLREF ID)="CLM-(\d+)', claim) for claim in claims]
    if any(marked):
        dependencies = [sorted(set(map(int, ids))) for ids in marked]
        yield "dependencies", dependencies, [claim.depends_on for claim in patent.claims]


def check_replay():
    """Fetch the one recorded chain of search, link and file from the loopback stand-in."""
    with Portal() as portal, scratch() as folder, gleanery.Workspace(folder) as workspace:
        hits = json.loads((DATA / "uspto/odp/search_one_hit_17248024.json").read_text("utf-8"))
        link = hits["patentFileWrapperDataBag"][0]["grantDocumentMetaData"]["fileLocationURI"]
        text = (DATA / "uspto/fulltext/grant_us11646472b2_17248024.xml").read_bytes()
        portal.hits["applicationMetaData.patentNumber:11646472"] = hits
        portal.files[urlsplit(link).path] = text
        with patch.dict(os.environ, USPTO_API_URL=portal.url, USPTO_API_KEY="test-key"):
            workspace.fetch_patents(gleanery.PatentFilter(numbers=["US11646472-B2"]), delay=0)
        patent = workspace.patent("11,646,472")
    return [len(patent.claims), len(patent.patent_citations), len(patent.literature_citations)]


def split_records(path):
    """Each record's fields, as lists of lines, read without the parser."""
    for record in re.findall(r"(?s)\nPT P\n(.*?)\nER\n", path.read_text("utf-8-sig")):
        fields = re.split(r"(?m)^([A-Z]{2}) ", record)
        yield {
            tag: text.rstrip("\n").split("\n")
            for tag, text in zip(fields[1::2], fields[2::2], strict=True)
        }


TAB_COLUMNS = "PN TI AU AE GA AB TF EA DC MC IP PD AD FD PI DS FS CP CR DN MN RI CI RG".split()  # noqa: SIM905


def tab_cell(tag, lines):
    if tag in ("CP", "CR"):
        groups = re.split(r"\n {3}(?! )", "\n".join(lines).strip())
        return ";  ".join(
            re.sub(r"\n +", ";  ", re.sub(r"\n +", " -- ", g, count=1)) for g in groups
        )
    joint = "    " if tag in ("AB", "TF", "EA", "DS") else ";  "
    return joint.join(line.strip() for line in lines)


def as_tab_text(records):
    rows = ([tab_cell(tag, record.get(tag, [""])) for tag in TAB_COLUMNS] for record in records)
    return "".join("\t".join(row) + "\n" for row in [TAB_COLUMNS, *rows])


def as_tagged_html(records):
    def row(tag, lines):
        items = "\n   <br>".join(html.escape(line.strip()) for line in lines)
        return f'<tr><td valign="top">{tag} </td><td>{items}</td></tr>\n'

    tables = ("".join(row(*field) for field in {"PT": "P", **r, "ER": ""}.items()) for r in records)
    return "<table><tr><td>FN</td></tr>" + "".join(f"<table>{rows}</table><hr>" for rows in tables)


def rewritten(path, write):
    """Count the rows of each table that survive being written in another container."""

    def rows(families):
        return Counter(
            (family.accession, name, *(" ".join(cell.split()) for cell in row))
            for family in families
            for name, table in family.tables.items()
            for row in table
        )

    with scratch() as folder:
        (folder / "export").write_text(write(split_records(path)), "utf-8")
        wanted, found = rows(parsed(path)), rows(parsed(folder / "export"))
    return (wanted & found).total(), wanted.total()


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--check", action="store_true", help="only the expected values")
    arguments = parser.parse_args()
    misses = []
    for folder, check in (("derwent", check_derwent), ("uspto", check_uspto)):
        files = json.loads((DATA / folder / "expected.json").read_text("utf-8"))["files"]
        results = [
            (name, *result)
            for name, expected in files.items()
            if not name.startswith("odp/")
            for result in check(DATA / folder / name, expected)
        ]
        wrong = [
            f"{n}: {what} is {got}, not {wanted}"
            for n, what, wanted, got in results
            if got != wanted
        ]
        print(f"{folder}: {len(results) - len(wrong)} of {len(results)} checks exact")
        misses += wrong
    recorded = files["fulltext/grant_us11646472b2_17248024.xml"]
    wanted = [
        recorded[name] for name in ("claim_elements", "patent_citations", "literature_citations")
    ]
    print(f"replayed fetch: claims, patents and literature {(got := check_replay())}")
    misses += [f"The replayed fetch should give {wanted}"] if got != wanted else []
    if misses:
        raise SystemExit("\n".join(misses))
    for write in () if arguments.check else (as_tab_text, as_tagged_html):
        tallies = [rewritten(path, write) for path in sorted(DATA.glob("derwent/clarivate*"))]
        print(
            "{}: {:,} of {:,} rows the same".format(
                write.__name__, *map(sum, zip(*tallies, strict=True))
            )
        )


if __name__ == "__main__":
    main()
