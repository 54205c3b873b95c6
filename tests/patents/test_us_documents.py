import csv
import io
import os
import zipfile
from datetime import datetime

import pytest
from hypothesis import given
from hypothesis import strategies as st

from gleanery.errors import NotFoundError
from gleanery.messages import render
from gleanery.patents.uspto import document, xml
from tests.patents import samples
from tests.patents.samples import grant


def problems(report):
    return [str(remark) for remark in report.remarks if remark.failed]


def numbers(workspace):
    return [record.fields["number"] for record in workspace.records("us_patents")]


GENERATIONS = {
    "11222333": (
        grant(cites=["2019/0222333"]),
        "Hop dryer—heated",
        "2022-01-11",
        ["US20190222333"],
        1,
    ),
    "6,400,111": (samples.PATDOC, "The ‘α’ dryer", "2002-06-04", ["USD400111"], 1),
    "2002/0111222": (samples.EARLY_PUBLICATION, "Early dryer", "2002-08-15", [], 0),
    "US4001112": (samples.APS, "Old dryer", "1977-01-04", ["US3111222", "GB1222333"], 1),
    "US11222333B2": (
        samples.GOOGLE,
        "Hop dryer, as a page shows it",
        "2022-01-11",
        ["US7111222"],
        1,
    ),
    "US6000111-A": (samples.PATFT, "Paged dryer", "1999-12-14", ["US4001112", "EP111222"], 1),
}


@pytest.mark.parametrize("number", GENERATIONS)
def test_every_generation_and_page_is_read_and_needs_no_family(workspace, load, number):
    text, title, date, cited, literature = GENERATIONS[number]
    assert problems(load(text)) == []
    patent = workspace.patent(number)
    assert (patent.title, patent.date, patent.families) == (title, date, [])
    assert [(claim.number, claim.depends_on) for claim in patent.claims] == [(1, []), (2, [1])]
    assert [citation.key for citation in patent.patent_citations] == cited
    assert len(patent.literature_citations) == literature
    assert patent.classifications[0].code == "F25B 30/02"


def test_paragraphs_are_lines_and_inline_marks_split_no_word():
    read = xml.parse(grant())
    assert read.description == "FIELD\nIt frees CO2."
    assert read.claims[0].text == "1. A dryer with:\na brass escapement."
    assert (read.inventors, read.assignees) == (["A One"], ["North Dryers"])


@pytest.mark.parametrize(
    ("words", "referred"),
    [
        ("claims 1, 2 or 4", [1, 2, 4]),
        ("any one of claims 1-3 and 5", [1, 2, 3, 5]),
        ("claim 2 or claim 3", [2, 3]),
        ("claims 2 through 4", [2, 3, 4]),
        ("any preceding claim", [1, 2, 3, 4, 5]),
        ("a claim 20 mm wide", []),
        ("claim 1, 5 mm wide", [1]),
    ],
)
def test_dependencies_are_read_from_the_words(words, referred):
    assert document.claims([f"6. The dryer of {words}."])[0].depends_on == referred


def test_a_weekly_zip_is_read_past_a_damaged_document(workspace, load):
    broken = grant("11000002").replace("</abstract>", "")
    week = (
        grant("11000001")
        + broken
        + "<sequence-cwu></sequence-cwu>\n"
        + grant("11000003")
        + grant("11000004")[:500]
    )
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("ipg220111.xml", week)
        archive.writestr(
            "old.txt", "HHHHHT APS1\n" + samples.APS + samples.APS.replace("040011125", "D02400011")
        )
    damaged, cut_off = problems(load(data.getvalue()))
    assert f"/ipg220111.xml, line {grant().count(chr(10)) + 3}: The document is damaged" in damaged
    assert "cut off" in cut_off
    assert numbers(workspace) == ["US11000001", "US11000003", "US4001112", "USD240001"]


@pytest.mark.parametrize("text", [samples.APS, samples.GOOGLE, samples.PATFT])
def test_text_that_ends_in_the_claims_is_not_taken_for_whole(workspace, load, text):
    (problem,) = problems(load(text[: text.rindex("1. ") + 8]))
    assert "cut off" in problem


@given(st.integers(1, 300))
def test_documents_are_found_wherever_the_blocks_end(block):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(xml, "BLOCK", block)
        found = xml.documents(io.StringIO(grant("11000001") + samples.PATDOC + grant("11000002")))
        assert [read.number for read in found] == ["US11000001", "US6400111", "US11000002"]


def test_no_dtd_or_entity_is_fetched_or_expanded(workspace, load, site, tmp_path):
    (tmp_path / "private.txt").write_text("private words")
    doctype = (
        f'SYSTEM "{site.url("/a.dtd")}" [<!ENTITY web SYSTEM "{site.url("/b")}">'
        f'<!ENTITY disk SYSTEM "{(tmp_path / "private.txt").as_uri()}"><!ENTITY own "grown">]'
    )
    load(grant(claim="&web;&disk;&own;").replace('SYSTEM "us-patent-grant-v47.dtd" [ ]', doctype))
    assert workspace.patent("11222333").claims[0].text.endswith("&web;&disk;&own;.")
    assert not site.visits


@pytest.mark.parametrize("order", [1, -1])
def test_claims_make_their_family_searchable_whichever_came_first(workspace, load, order):
    for text in [samples.tagged(samples.PUMP, samples.LOOM), grant()][::order]:
        load(text)
    hits = workspace.search("escapement", collection="patents")
    assert [hit.fields["accession"] for hit in hits] == ["202012345X"]
    assert workspace.patent("US11222333").families[0].accession == "202012345X"


@pytest.mark.parametrize("order", [1, -1])
def test_the_usptos_text_wins_over_a_page_whose_citing_patents_are_kept(workspace, load, order):
    load(*[grant(), samples.GOOGLE][::order])
    patent = workspace.patent("11222333")
    assert (patent.title, numbers(workspace)) == ("Hop dryer—heated", ["US11222333"])
    assert patent.cited_by[1].numbers == ["CN115000111A", "US12000111B2"]


def test_the_workspace_is_inverted_across_spellings_and_counts_families(three, load):
    load(grant(cites=["2019/0222333"]), grant("11000001", cites=["20190222333"]))
    (found,) = three.patent("US2019222333-A1").cited_by
    assert (found.source, found.numbers) == ("this workspace", ["US11000001", "US11222333-B2"])
    assert three.patent("US2021123456-A1").cited_by[0].count == 0  # only its own family cites it


def test_citation_tables_are_filtered_and_each_count_has_its_source_and_date(three, tmp_path):
    tables = {
        "grants.tsv": '"citation_category"\t"patent_id"\t"citation_patent_id"\n'
        '"cited by examiner"\t"12000111"\t"11222333"\n'
        '"a "stray\t"D900111"\t"11222333"\n""\t"12000111"\t"9222333"\n',
        "applications.tsv": "patent_id\tcitation_document_number\n12000222\t2019/0222333\n",
    }
    for name, text in tables.items():
        (tmp_path / name).write_text(text)
        os.utime(tmp_path / name, (0, datetime(2026, 3, 17, 12).timestamp()))
    for added in (3, 0):
        assert three.import_files([tmp_path / name for name in tables]).citations == added
    assert [
        (by.source, by.as_of, by.numbers) for by in three.patent("202012345X").cited_by[1:]
    ] == [
        ("PatentsView patent citations", "2026-03-17", ["US12000111", "USD900111"]),
        ("PatentsView application citations", "2026-03-17", []),
    ]
    assert three.patent("2019A00001").cited_by[1].count == 1


def test_a_citation_table_needs_patents_to_filter_by(load):
    (problem,) = problems(load("patent_id\tcitation_patent_id\n1\t2\n"))
    assert "Import your patents first" in problem


def test_an_empty_citation_table_is_not_a_count_of_none(three, load):
    (problem,) = problems(load("patent_id\tcitation_patent_id\n"))
    assert "no citations" in problem
    assert [by.source for by in three.patent("202012345X").cited_by] == ["this workspace"]


def test_a_quotation_that_never_closes_is_named(three, load):
    limit = csv.field_size_limit(1000)
    try:
        (problem,) = problems(load('patent_id,citation_patent_id\n1,"2\n' + "3,4\n" * 500))
    finally:
        csv.field_size_limit(limit)
    assert "quotation mark" in problem


def test_a_saved_page_that_nests_too_deeply_is_refused(load):
    (problem,) = problems(load(samples.GOOGLE.replace("1. A dryer.", "<div>" * 50_000)))
    assert "512 deep" in problem


def test_an_unknown_number_says_how_to_get_it(three):
    with pytest.raises(NotFoundError, match="fetch_patents") as raised:
        three.patent("9,111,222")
    assert "patents fetch US9111222" in render(raised.value, "cli")


def test_a_reissues_claims_are_split_at_its_marks(workspace, load):
    page = samples.PATFT.replace("6000111", "RE40111").replace("1.  A dryer", ".[.1.  A dryer")
    load(
        page.replace("a fan.", "a fan..].").replace(
            "2.  That of claim 1.", ".Iadd.2.  A fan..Iaddend."
        )
    )
    claims = workspace.patent("RE40111").claims
    assert [(c.number, c.text) for c in claims] == [
        (1, "[1. A dryer with\na fan.]"),
        (2, "2. A fan."),
    ]


def test_an_appft_page_is_an_application(workspace, load):
    rows = (
        "<TABLE><TR><TD>United States Patent Application</TD><TD>20170111222</TD></TR>"
        "<TR><TD>Kind Code</TD><TD>A1</TD></TR>"
        "<TR><TD>Assignee:</TD><TD>Dryers, L.P.<BR>Houston<BR>TX</TD></TR></TABLE>"
    )
    page = samples.PATFT.replace("Patent: 6000111", "Patent Application: 0170111222")
    load(
        page.replace("<BODY>", f"<BODY>{rows}").replace(
            "We claim:<BR><BR>1.", "1-6. (canceled)<BR>7."
        )
    )
    patent = workspace.patent("2017/0111222")
    assert (patent.kind, patent.assignees, patent.source) == ("A1", ["Dryers, L.P."], "AppFT page")
    assert [claim.number for claim in patent.claims][:2] == [1, 7]
