"""A researcher with 24 overlapping exports wants one assignee's US claims, and a report."""

import csv
import json

from tests.patents.portal import Portal
from tests.patents.samples import family, grant, tab_text, tagged, tagged_html

NORTH = ["NORTH DRYERS LTD (NCDR-C)", "NORTH DRYERS KK (NCDR-C)"]


def invented(n):
    """Every twentieth family is North's. The first of them has no US member."""
    numbers = f"CN{109_000_000 + n}-A" + f"; US{11_000_000 + n}-B2" * (n > 0)
    owner = NORTH[n % 40 // 20] if n % 20 == 0 else f"MILL {n} LTD (MILL-Non-standard)"
    return family(f"2021A{n:05}", numbers, f"Kiln {n}", [owner], "F26B-003/02", 2020, ["US7111222"])


def test_from_overlapping_exports_to_one_assignees_claims_and_a_report(cli, tmp_path, monkeypatch):
    (tmp_path / "exports").mkdir()
    for n in range(24):
        write = (tagged, tab_text, tagged_html)[n % 3]
        text = write(*map(invented, range(n * 3, n * 3 + 6)))
        (tmp_path / f"exports/savedrecs ({n}).txt").write_text(text, "utf-8")
    assert "75 new records, 69 already held" in cli("import", "exports").stderr

    theirs = ("--assignee", "north dryers")
    assert "USPTO_API_KEY" in cli("patents", "fetch", *theirs, status=1).stderr
    with Portal() as portal:
        monkeypatch.setenv("USPTO_API_URL", portal.url)
        monkeypatch.setenv("USPTO_API_KEY", "test-key")
        for number in ("11000020", "11000040", "11000021"):
            portal.add(number, grant(number, ["7111222"], "20210701", "a titanium baffle"))
        for _ in range(2):
            told = cli("patents", "fetch", *theirs, "--delay", "0.01").stdout
            assert "2 fetched, 1 not found" in told
            assert "No US member in 1 family: 2021A00000" in told
        assert portal.downloads == {"11000020": 1, "11000040": 1}

    shown = json.loads(cli("patents", "show", "US 11,000,020 B2", "--json").stdout)
    assert shown["title"] == "Hop dryer—heated"
    assert [claim["depends_on"] for claim in shown["claims"]] == [[], [1]]
    assert len(shown["patent_citations"]) == len(shown["literature_citations"]) == 1

    found = json.loads(cli("search", "titanium baffle", "--in", "patents", "--json").stdout)
    assert {hit["fields"]["title"] for hit in found["hits"]} == {"Kiln 20", "Kiln 40"}

    cli("export", "us_patents", *theirs, "-o", "claims.csv")
    with (tmp_path / "claims.csv").open(encoding="utf-8-sig", newline="") as file:
        claims = {row["number"]: row["claims"] for row in csv.DictReader(file)}
    assert sorted(claims) == ["US11000020", "US11000040"]
    assert all("a titanium baffle" in text for text in claims.values())

    lines = cli("export", "patents", *theirs, "--format", "jsonl").stdout.splitlines()
    families = {line["accession"]: line for line in map(json.loads, lines)}
    assert len(families) == 4
    assert (
        families["2021A00020"].items()
        >= {
            "title": "Kiln 20",
            "patent_numbers": ["CN109000020-A", "US11000020-B2"],
            "inventors": [],
            "assignees": ["NORTH DRYERS KK"],
            "ipc": ["F26B 3/02"],
            "cited_patents": ["US7111222"],
        }.items()
    )

    assert cli("patents", "stats", *theirs, "-o", "report").stdout.startswith("4 families")
    assert "NORTH DRYERS" in (tmp_path / "report/report.html").read_text("utf-8")
    assert (tmp_path / "report/citations.graphml").exists()
