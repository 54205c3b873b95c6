"""The analyses of a landscape, each against a result that is worked out another way."""

import random
from collections import Counter
from itertools import combinations, pairwise
from math import exp

import pytest

from gleanery import PatentFilter
from gleanery.errors import UsageError
from gleanery.patents.analysis import s_curve
from gleanery.patents.analysis.main_path import MainPaths, acyclic
from gleanery.patents.filings import origin
from tests.patents.samples import family, tagged
from tests.serving import serving


def all_paths(links):
    """Every path from a source to a sink, by walking them all."""
    paths = [[node] for node in {a for a, _ in links} - {b for _, b in links}]
    while paths:
        path = paths.pop()
        longer = [[*path, b] for a, b in links if a == path[-1]]
        paths += longer
        yield from [] if longer else [list(pairwise(path))]


@pytest.mark.parametrize("seed", range(5))
def test_main_paths_equal_those_found_by_walking_every_path(seed):
    chance = random.Random(seed)
    for _ in range(40):
        nodes = chance.sample(range(30), chance.randint(2, 11))
        links = [pair for pair in combinations(nodes, 2) if chance.random() < 0.35]
        paths, found = list(all_paths(links)), MainPaths(links)
        counts = Counter(link for path in paths for link in path)
        weights = [sum(map(counts.get, path)) for path in paths]
        heaviest = [p for p, w in zip(paths, weights, strict=True) if w == max(weights)]
        assert found.weights == counts
        assert list(pairwise(found.global_path())) in (heaviest or [[]])
        routes, explained = set(found.key_routes(3)), set()
        for key in sorted(counts, key=lambda link: (-counts[link], link))[:3]:
            through = [(w, p) for p, w in zip(paths, weights, strict=True) if key in p]
            best = [p for w, p in through if w == max(through)[0] and routes.issuperset(p)]
            assert best
            explained.update(*best)
        assert routes == explained


def test_only_links_in_circles_are_dropped():
    assert acyclic([(0, 1), (1, 2), (2, 0), (3, 2), (4, 4)]) == [(0, 1), (1, 2), (3, 2)]


def test_counts_are_exact_in_a_deep_graph():
    links = [(2 * n + a, 2 * n + 2 + b) for n in range(80) for a in (0, 1) for b in (0, 1)]
    assert set(MainPaths(links).weights.values()) == {2**79}


@pytest.mark.parametrize("truth", [(5000, 2008.3, 0.45), (120, 1999.0, 0.15), (800, 2013.5, 1.2)])
def test_the_s_curve_finds_the_curve_that_made_the_data(truth):
    top, midpoint, rate = truth
    curve = s_curve.fit({y: top / (1 + exp(rate * (midpoint - y))) for y in range(1990, 2018)})
    assert curve[:3] == pytest.approx(truth, rel=0.002)


@pytest.mark.parametrize(
    ("priorities", "applications", "expected"),
    [
        ([("AU1", "2018"), ("JP2", "2018"), ("WOJP3", "2018")], [], "JP"),
        ([("AU1", "2018")], [("WOUS3", "2018")], "US"),
        ([("DE1", "2017"), ("WOEP3", "2018")], [], "DE"),
        ([("CN1", "2018"), ("KR2", "2018")], [], "KR"),
        ([("WOIB1", "2018"), ("AU1", "2018")], [], ""),
        ([("WO1", "2018")], [], ""),
        ([("", "2017")], [("CN1", "2018")], ""),
    ],
)
def test_the_origin_is_the_first_filing_or_its_receiving_office(priorities, applications, expected):
    assert origin(priorities, applications, ["KR", "CN"]) == expected


@pytest.fixture
def field(workspace, load):
    """Twelve families a year: ovens at first, and later solar ovens. Each year cites the last."""
    owners = ["BIG KK (BIGG-C)"] * 4 + ["BIG EUROPE GMBH (BIGG-C)"] * 2
    owners += ["Mill, Inc.", "MILL INC", "MILL GMBH", "PAN CO", "POT CO", "LID CO"]
    records = [
        family(
            f"{year}{n:06}",
            f"CN1{year}{n:04}-A" + f"; US9{year}{n:02}-B2" * (n == 0),
            "Solar oven" if year > 2015 else "Brick oven",
            [owner, "WANG Z (WANG-Individual)"],
            "A21B-001/00; F24S-020/30",
            year,
            [f"CN1{year - 1}0000-A"] if n < 2 else [],
        )
        for year in range(2010, 2019)
        for n, owner in enumerate(owners)
    ]
    load(tagged(*records))
    return workspace


def test_groups_are_marked_variants_merged_and_the_rest_proposed(field):
    statistics = field.patent_stats()
    tables = {name: table.rows for name, table in statistics.tables.items()}
    assert tables["assignees"][:2] == [
        ["BIG KK (group)", 54, "BIGG", "BIG KK (36); BIG EUROPE GMBH (18)"],
        ["MILL INC", 18, "", ""],
    ]
    assert tables["assignee_names"][0] == ["BIG KK", 36, "BIG KK (group)"]
    assert tables["assignee_proposals"] == [["MILL INC", 18, "MILL GMBH", 9]]
    assert field.patent_stats(by_name=True).tables["assignees"].rows[0][:2] == ["BIG KK", 36]


@pytest.mark.parametrize("name", ["Northlake University", "The University of Northlake"])
def test_a_university_is_proposed_for_derwents_name_of_it(workspace, load, name):
    owners = ["UNIV NORTHLAKE (UYNL-Non-standard)"] * 2 + [name]
    load(tagged(*(family(f"2020{n:06}", f"CN1{n:08}-A", "T", [o]) for n, o in enumerate(owners))))
    rows = workspace.patent_stats().tables["assignee_proposals"].rows
    assert rows == [["UNIV NORTHLAKE", 2, name, 1]]


@pytest.mark.parametrize("code", ["B01D53/14", "ipc:B01D-053/14", "(b01d53 OR C25B1)"])
def test_a_class_is_found_as_other_databases_write_it(workspace, load, code):
    classes = ["B01D-053/14", "B01D-071/02"]
    load(tagged(*(family(f"2020{n:06}", f"CN1{n:08}-A", ipc=c) for n, c in enumerate(classes))))
    assert workspace.search(code).total == 1
    assert len(workspace.patents(PatentFilter(words=code)).families) == 1


def test_individuals_are_left_out_unless_asked_for(field):
    statistics, with_people = field.patent_stats(), field.patent_stats(individuals=True)
    assert not statistics.networks["co_assignees"].nodes
    assert [note.code for note in statistics.notes] == ["statistics.individuals"]
    assert with_people.networks["co_assignees"].nodes[0].label == "WANG Z"


def test_the_tables_of_a_landscape(field):
    statistics = field.patent_stats()
    tables = {name: table.rows for name, table in statistics.tables.items()}
    # Shares of 6, 2, 1, 1, 1 and 1 twelfths.
    assert tables["concentration"][0] == ["all", 108, 6, 83.3, 3056, ""]
    assert tables["life_cycle"][1][:4] == ["2011", 12, 6, 24]
    assert [row[-1] for row in tables["life_cycle"][-3:]] == ["", "", "incomplete"]
    assert tables["assignees_by_year"][0] == ["2010", 6, 2, 1, 1, 1, 1, ""]
    assert tables["flows"] == [["CN", "CN", 108], ["CN", "US", 9]]
    assert [row[:4] for row in tables["rising_terms"]] == [["solar oven", 36, 100.0, 0.0]]
    assert statistics.networks["ipc_group_co_occurrence"].edges[0].weight == 108
    assert [row[0] for row in tables["main_path"]] == [8, 7, 6, 5, 4, 3, 2, 1, ""]
    assert tables["main_path"][0][1:] == ["CN120100000", "2010", "BIG KK (group)", "Brick oven"]


@pytest.mark.parametrize(
    ("filings", "code", "rows"),
    [
        ([1, 2, 2, 3, 5, 8, 11, 17, 26, 38], "still_growing", 2),
        ([5] * 16, "not_s_shaped", 2),
        ([1, 2, 4, 8, 13, 15, 12, 8, 4, 2, 1], "s_curve", 6),
    ],
)
def test_only_filings_that_rose_and_fell_give_a_saturation(workspace, load, filings, code, rows):
    years = [year for year, count in enumerate(filings, 2000) for _ in range(count)]
    load(tagged(*(family(f"2020{n:06}", f"CN1{n:08}-A", year=y) for n, y in enumerate(years))))
    table = workspace.patent_stats().tables["s_curve"]
    assert (table.note.code, len(table.rows)) == (f"statistics.{code}", rows)


@pytest.mark.parametrize(
    "words",
    ["creme", "CRÈME", "strasse", "co2", '"heat pump"', "(pum*),", "电池", "heat NEAR/0 pump"],
)
def test_words_are_found_however_they_are_spelled(workspace, load, words):
    title = "Crème, Straße, CO₂, heat-pump, 鋰電池"
    load(
        tagged(family("2020000001", "CN100000001-A", title), family("2020000002", "CN100000002-A"))
    )
    assert [one.title for one in workspace.patents(PatentFilter(words=words)).families] == [title]


def test_punctuation_chooses_no_family(field):
    assert field.patents(PatentFilter(words="solar OR &")).total == 36
    with pytest.raises(UsageError, match="no word"):
        field.patents(PatentFilter(words="&"))


def test_an_operator_in_lower_case_is_pointed_out(field):
    (note,) = field.patents(PatentFilter(words="solar or brick")).notes
    assert note.code == "query.no_operator"


def test_the_command_and_the_pages_offer_the_tables_and_networks(field, cli):
    assert "WANG Z" in cli("patents", "stats", "--individuals", "--table", "assignees").stdout
    assert "life_cycle" in cli("patents", "stats", "--table", "cycle", status=1).stderr
    with serving(field.path) as server:
        page = server.get("/patents/statistics", headers={"Accept-Language": "zh"}).text
        assert all(text in page for text in ("主路径", "技术生命周期", "不完整", "solar oven"))
        table = server.get("/api/patents/tables/assignees", params={"by_name": True}).text
        assert "BIG EUROPE GMBH,18" in table
        network = server.get("/api/patents/networks/main_path", params={"format": "net"}).text
        assert network.startswith("*Vertices 9")
        assert "WANG Z" in server.get("/patents/document", params={"number": "2010000001"}).text
        assert server.get("/patents", params={"kind": "grant"}).text.count("data-tick ") == 9
