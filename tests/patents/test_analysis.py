import json
import shutil

import openpyxl
import pytest
from lxml import etree

from gleanery import PatentFilter
from gleanery.errors import NotFoundError, UsageError
from tests.patents.samples import family, grant, tagged

PUMP, KILN, LOOM = "202012345X", "2019A00001", "2021B00002"
NORTH = "NORTH (COAST) DRYERS LTD (group)"


@pytest.mark.parametrize(
    ("parts", "chosen"),
    [
        ({}, [PUMP, KILN, LOOM]),
        ({"words": "GLAZE kiln"}, [KILN]),
        ({"words": "lazed"}, []),
        ({"words": '"drying hops" escapement'}, [PUMP]),
        ({"words": "100%"}, []),
        ({"words": "glaz* OR loom"}, [KILN, LOOM]),
        ({"words": "dryers NOT kiln"}, [PUMP]),
        ({"words": "(loom OR pump) -valve"}, [LOOM]),
        ({"words": '"glaz* lining"'}, [KILN]),
        ({"words": "lining NEAR/3 kiln"}, [KILN]),
        ({"words": "lining NEAR/2 kiln"}, []),
        ({"words": "loom NEAR/9 CN211000111"}, []),
        ({"words": "title:valve OR title:dryers"}, [PUMP]),
        ({"words": "title:=Loom"}, [LOOM]),
        ({"words": "US 11,222,333"}, [PUMP]),
        ({"words": "loom OR US 2019/0222333 (A1)"}, [KILN, LOOM]),
        ({"words": "NOT 11,222,333"}, [KILN, LOOM]),
        ({"kinds": ["invention"]}, [PUMP, KILN]),
        ({"kinds": ["grant", "u"]}, [PUMP, LOOM]),
        ({"inventors": ["c two"]}, [PUMP]),
        ({"inventors": ["tw"]}, []),
        ({"assignees": [NORTH]}, [PUMP, KILN]),
        ({"assignees": ["North (Coast) Dryers, Limited"]}, [PUMP]),
        ({"assignees": ["ncdr"]}, [PUMP, KILN]),
        ({"assignees": ["hop"]}, [PUMP]),
        ({"assignees": ["HOPV"]}, []),
        ({"assignees": ["vall", "dryers kk"]}, [KILN, LOOM]),
        ({"ipc": ["f26b"]}, [PUMP, KILN]),
        ({"ipc": ["F26B-003/02"]}, [KILN]),
        ({"ipc": ["F25B 3"]}, []),
        ({"ipc": ["D"]}, [LOOM]),
        ({"year": "2018"}, [PUMP]),
        ({"year": "2018-"}, [PUMP, LOOM]),
        ({"published": "2018-2020"}, [PUMP, KILN]),
        ({"countries": ["cn"], "year": "-2019"}, [KILN]),
        ({"statuses": ["fetched"]}, [PUMP]),
        ({"statuses": ["no-us-member"]}, [LOOM]),
        ({"numbers": ["2019/0222333", "2021-B00002"]}, [KILN, LOOM]),
    ],
    ids=str,
)
def test_filters_choose_families(three, load, parts, chosen):
    load(grant())
    assert [f.accession for f in three.patents(PatentFilter(**parts)).families] == chosen


@pytest.mark.parametrize(
    "parts",
    [
        {"year": "recent"},
        {"year": "2020-2018"},
        {"ipc": ["pumps"]},
        {"countries": ["China"]},
        {"statuses": ["done"]},
        {"numbers": ["pump"]},
        {"numbers": ["2019"]},
        {"assignees": "one"},
        {"kinds": ["big"]},
        {"words": "kiln OR"},
        {"words": "year:>2018"},
    ],
    ids=str,
)
def test_a_filter_that_makes_no_sense_is_refused(three, parts):
    with pytest.raises(UsageError):
        three.patents(PatentFilter(**parts))


def test_numbers_that_no_family_has_are_named(three):
    found = three.patents(PatentFilter(numbers=["11222333", "EP 111222"]))
    assert (found.total, found.in_no_family) == (1, ["EP 111222"])


def test_a_member_without_its_text_shows_what_derwent_says_it_cites(three):
    patent = three.patent("WO 2020/111222")
    assert (patent.source, patent.date, patent.claims) == ("Derwent", "2020-06-04", [])
    assert [cited.number for cited in patent.patent_citations] == ["US2021123456-A1", "CN101222333"]


def test_statistics_count_families(three):
    tables = {name: table.rows for name, table in three.patent_stats().tables.items()}
    assert tables["years"] == [
        ["2017", 1, 0, ""],
        ["2018", 1, 1, ""],
        ["2019", 0, 0, ""],
        # The last publication is of January 2022, less than 18 months after the end of 2020.
        ["2020", 1, 1, "incomplete"],
        ["2021", 0, 1, "incomplete"],
    ]
    assert tables["countries"] == [["CN", 2], ["US", 2], ["WO", 1]]
    assert tables["origins"] == [["CN", 1], ["JP", 1], ["US", 1]]
    # A shared code of the type C merges names; a shared non-standard one does not.
    assert tables["assignees"] == [
        [NORTH, 2, "NCDR", "NORTH (COAST) DRYERS LTD (1); NORTH DRYERS KK (1)"],
        ["HOP & VINE CO", 1, "", ""],
        ["HOPE VALLEY MILL", 1, "", ""],
    ]
    assert tables["ipc"][0] == ["F26B", 2]
    assert tables["most_cited"][0] == ["US7111222", 2, ""]
    assert [row[:3] for row in tables["most_cited_families"]] == [[KILN, 1, "this workspace"]]


def test_networks_link_owners_classes_and_citations(three):
    edges = {
        name: {(edge.source, edge.target) for edge in network.edges}
        for name, network in three.patent_stats().networks.items()
    }
    assert edges["co_assignees"] == {("HOP & VINE CO", NORTH)}
    assert ("F26B", "F27B") in edges["ipc_co_occurrence"]
    assert edges["citations"] == {(PUMP, KILN), (PUMP, "US7111222"), (KILN, "US7111222")}


def test_the_vocabulary_merges_owners_further(three, cli):
    cli("vocabulary", "add", "Hopworks", "North Dryers KK", "Hope Valley Mill")
    assert three.patent_stats().tables["assignees"].rows[0][:3] == ["Hopworks", 3, ""]
    assert three.patents(PatentFilter(assignees=["hopworks"])).total == 3


def test_statistics_of_nothing_say_so(three):
    with pytest.raises(NotFoundError, match="Loosen the filter"):
        three.patent_stats(PatentFilter(year="1990"))


def test_the_command_writes_tables_and_networks(three, cli, tmp_path):
    assert "NCDR" in cli("patents", "stats", "--country", "US", "-o", "out").stdout
    out = tmp_path / "out"
    graph = etree.parse(out / "citations.graphml")
    assert (len(graph.findall(".//{*}node")), len(graph.findall(".//{*}edge"))) == (3, 3)
    assert (out / "co_assignees.vosviewer-map.txt").read_text().splitlines() == [
        "id\tlabel\tweight<Families>\tscore<Avg. year>",
        f'1\t"{NORTH}"\t2\t2017.5',
        '2\t"HOP & VINE CO"\t1\t2018.0',
    ]
    assert (out / "main_path.net").read_bytes() == (
        b'*Vertices 2\r\n1 "US20190222333"\r\n2 "WO2020111222"\r\n*Arcs\r\n2 1 1\r\n'
    )
    assert (out / "main_path.clu").read_text().split() == ["*Vertices", "2", "2017", "2018"]
    assert (out / "co_assignees.vosviewer-network.txt").read_text() == "2\t1\t1\n"
    assert (out / "countries.csv").read_text("utf-8-sig").splitlines()[1] == "US,2"


@pytest.mark.skipif(not shutil.which("chromium"), reason="needs Chromium")
def test_the_report_draws_offline_and_keeps_names_as_text(three, load, tmp_path):
    from playwright.sync_api import sync_playwright

    name = '</script><a href="x">A</a>'
    load(tagged(family("2022000001", "CN1-A", assignees=[f"{name} (AAAA-C)"])))
    (path,) = three.write_patent_stats(three.patent_stats(), tmp_path / "report.html")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page, asked = browser.new_page(offline=True), []
        page.on("request", lambda request: asked.append(request.url))
        page.goto(path.as_uri())
        page.wait_for_selector(".graph circle")
        assert name in "".join(page.locator(".bars th").all_text_contents())
        assert page.locator("main a[href=x], svg a").count() == 0
    assert asked == [path.as_uri()]


def test_jsonl_has_a_family_a_line_with_lists_and_takes_the_filters(three, cli, tmp_path):
    (tmp_path / "picked.txt").write_text("number\nUS 11,222,333\n\nCN211000111-U\n")
    lines = cli("export", "patents", "--format", "jsonl", "--numbers", "picked.txt").stdout
    pump, loom = map(json.loads, lines.splitlines())
    assert pump["patent_numbers"] == ["WO2020111222-A1", "US2021123456-A1", "US11222333-B2"]
    assert pump["assignees"] == ["NORTH (COAST) DRYERS LTD", "HOP & VINE CO"]
    assert (len(pump["cited_patents"]), pump["inventors"], loom["ipc"]) == (
        5,
        ["ONE A B", "TWO C"],
        ["D03D 47/00"],
    )


def test_xlsx_has_a_sheet_per_table_and_the_chosen_families_claims(three, load, tmp_path):
    load(grant(), grant("11000001"))
    three.export("patents", tmp_path / "out.xlsx", patents=PatentFilter(year="2018"))
    book = openpyxl.load_workbook(tmp_path / "out.xlsx")
    assert list(book["inventors"].values) == [
        ("accession", "name"),
        (PUMP, "ONE A B"),
        (PUMP, "TWO C"),
    ]
    assert [row[0] for row in book["us_claims"].values] == ["document", "US11222333", "US11222333"]


def test_list_and_show_at_the_command_line(three, load, cli):
    load(grant(cites=["7111222"]))
    assert KILN in cli("patents", "list", "glazed", "--ipc", "F27").stdout
    shown = json.loads(cli("patents", "show", "US 11,222,333 B2", "--json").stdout)
    assert [
        len(shown[name]) for name in ("claims", "patent_citations", "literature_citations")
    ] == [2, 1, 1]
    assert "2. The dryer of claim 1." in cli("patents", "show", PUMP).stdout
