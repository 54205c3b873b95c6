import csv
import io
import zipfile

import pytest
import xlsxwriter
from hypothesis import given
from hypothesis import strategies as st

from gleanery import PatentFilter
from gleanery.patents import size_limits
from gleanery.patents.derwent import fields
from gleanery.patents.derwent import tagged as tagged_text
from gleanery.patents.derwent.cells import as_tagged
from gleanery.readers.remarks import Remark
from tests.patents import samples
from tests.patents.samples import KILN, LOOM, PUMP, family, tagged

THIN = """\
PT P
AU ONE A B
TI Heat pump for
   drying hops
PN WO2020111222-A1
AE NORTH (COAST) DRYERS LTD
AB 
   NOVELTY - The pump
   runs.
   USE - For
   drying hops.
Z9 0
UT DIIDW:202012345X
ER
"""  # noqa: W291 (as Derwent writes it)


def tables(workspace, accession="202012345X"):
    (found,) = workspace.patent(accession).families
    return {name: [tuple(row.values()) for row in rows] for name, rows in found.tables.items()}


def problems(report):
    return [str(remark) for remark in report.remarks if remark.failed]


PUMP_TABLES = {
    "members": [
        ("WO2020111222-A1", "WO2020111222"),
        ("US2021123456-A1", "US20210123456"),
        ("US11222333-B2", "US11222333"),
    ],
    "inventors": [("ONE A B",), ("TWO C",)],
    "assignees": [
        ("NORTH (COAST) DRYERS LTD", "NCDR", "C"),
        ("HOP & VINE CO", "HOPV", "Non-standard"),
    ],
    "ipc": [("F25B 30/02",), ("F26B 3/00",), ("H01M 8/04007",)],
    "classes": [
        ("Q75", "Refrigeration; heat pumps (F25"),
        ("X27", "Domestic appliances"),
        ("J07", ""),
    ],
    "manual_codes": [("Q75-A02",), ("X27-F",)],
    "publications": [
        ("WO2020111222-A1", "2020-06-04", "F25B 30/02", "202047", "23", "Japanese"),
        ("US2021123456-A1", "2021-04-29", "", "202136", "", "English"),
        ("US11222333-B2", "2022-01-11", "F25B 30/02", "202204", "", ""),
    ],
    "applications": [
        ("WO2020111222-A1", "WOJP012345", "2019-11-27"),
        ("US2021123456-A1", "US17111222", "2021-01-05"),
    ],
    "priorities": [("JP012345", "2018-11-28"), ("US17111222", "2021-01-05")],
    "links": [("US11222333-B2", "Previous Publ. Patent", "US2021123456")],
    "designated_states": [
        ("WO2020111222-A1", "National", "AE; AG"),
        ("WO2020111222-A1", "Regional", "BW; GH"),
    ],
    "abstracts": [
        ("abstract", "NOVELTY", "The pump runs at 40℃ for R&notes; it has a valve.", ""),
        ("abstract", "USE", "For drying hops.", ""),
        ("abstract", "DESCRIPTION OF DRAWING(S)", "The drawing shows the pump.", ""),
        ("technology focus", "TECHNOLOGY FOCUS", "METALLURGY - The valve is brass.", ""),
    ],
    "cited_patents": [
        ("US11222333-B2", "US20190222333-A1", "US20190222333", "", ""),
        (
            "US11222333-B2",
            "US7111222-B2",
            "US7111222",
            "OLD KILN & OVEN CO (OLDK); KILN LLC (KILN-Non-standard)",
            "THREE D, FOUR E",
        ),
        ("US11222333-B2", "US400111-S", "USD400111", "", ""),
        ("WO2020111222-A1", "US2021123456-A1", "US20210123456", "NORTH DRYERS (NCDR)", "ONE A B"),
        ("WO2020111222-A1", "CN101222333", "CN101222333", "", ""),
    ],
    "cited_literature": [("US11222333-B2", "A handbook of kilns; second edition, 1999.")],
    "other_fields": [],
}


def as_csv(*records):
    text = io.StringIO()
    csv.writer(text, delimiter=";").writerows([["My export"], [], *samples.table(*records)])
    return text.getvalue()


def as_workbook(*records):
    header, *rows = samples.table(*records)
    data = io.BytesIO()
    with xlsxwriter.Workbook(data) as book:
        sheet = book.add_worksheet("savedrecs")
        for index, row in enumerate([[samples.LABELS[tag] for tag in header], *rows]):
            sheet.write_row(index, 0, row)
    return data.getvalue()


def as_zip(*records):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
        for number, record in enumerate(records):
            archive.writestr(f"savedrecs{number}.txt", tagged(record))
    return data.getvalue()


CONTAINERS = {
    "tagged": tagged,
    "bare records": lambda *records: "".join(records).rstrip(),
    "Windows": lambda *records: tagged(*records).replace("\n", "\r\n").encode("utf-16-le"),
    "joined files": lambda *records: "".join(map(tagged, records)),
    "tabs": samples.tab_text,
    "tabs in UTF-16": lambda *records: samples.tab_text(*records).encode("utf-16"),
    "CSV": as_csv,
    "Excel": as_workbook,
    "tagged HTML": samples.tagged_html,
    "printable HTML": samples.printed_html,
    "ZIP": as_zip,
}


@pytest.mark.parametrize("container", CONTAINERS)
def test_every_container_is_known_by_content_and_gives_the_same_tables(workspace, load, container):
    assert problems(load(CONTAINERS[container](PUMP, KILN, LOOM))) == []
    assert tables(workspace) == PUMP_TABLES
    assert [f.title for f in workspace.patents().families] == [
        "Heat pump for drying hops, has a valve <5 mm wide",
        "Kiln with a glazed lining",
        "Loom",
    ]


def test_items_that_a_script_joined_with_spaces_are_split():
    family, misfits = fields.parse(
        as_tagged(
            {tag: " ".join(" ".join(lines).split()) for tag, lines in samples._fields(PUMP).items()}
        )
    )
    family.drop_repeats()
    assert not misfits
    for name in ("assignees", "publications", "applications", "priorities", "abstracts"):
        assert family.tables[name] == PUMP_TABLES[name]


def test_unindented_lines_stay_in_the_abstract_even_if_they_look_like_tags(workspace, load):
    lines = "10 cl\nCO is freed.\nPD catalysts help.\nAU foil too.\nNo data given.\n"
    load(tagged(PUMP.replace("   USE - ", f"{lines}   USE - ").replace("CO is freed.\n", "")))
    found = tables(workspace)
    assert found["abstracts"][0][2].endswith("\nPD catalysts help.\nAU foil too.\nNo data given.")
    assert found | {"abstracts": []} == PUMP_TABLES | {"abstracts": []}


def test_an_unknown_tag_inside_an_abstract_is_a_line_of_it(workspace, load):
    load(tagged(PUMP.replace("   USE - ", "CO is freed.\n   USE - ")))
    assert [row[1] for row in tables(workspace)["abstracts"]][:2] == ["NOVELTY", "USE"]
    assert tables(workspace)["other_fields"] == []


def test_an_abstract_may_name_the_member_that_it_describes(workspace, load):
    load(tagged(PUMP.replace("AB    NOVELTY", "AB (US11222333-B2)   NOVELTY")))
    assert tables(workspace)["abstracts"][0][1::2] == ("NOVELTY", "US11222333-B2")


def test_unknown_tags_are_kept(workspace, load):
    load(tagged(LOOM.replace("UT ", "ZZ something new\nRG 1066-S\nUT ")))
    assert tables(workspace, "2021B00002")["other_fields"] == [
        ("ZZ", "something new"),
        ("RG", "1066-S"),
    ]


def test_a_field_of_unknown_layout_is_reported_and_kept_as_text(workspace, load):
    (problem,) = problems(load(tagged(LOOM.replace("02 Jan 2020", "the second of January"))))
    assert "line 3: Field PI has an unknown layout" in problem
    assert tables(workspace, "2021B00002")["other_fields"][0][0] == "PI"


def test_text_beyond_ascii_is_right_however_late_it_comes(workspace, load):
    many = [family(f"2020{n:06}", f"CN10{n:07}-A") for n in range(1500)]
    load("".join([*many, family("2021000001", "CN1-A", "Kiln at 40℃")]))
    assert workspace.patent("2021000001").title == "Kiln at 40℃"


@pytest.mark.parametrize("order", [(PUMP, THIN), (THIN, PUMP)])
@pytest.mark.parametrize("together", [True, False])
def test_a_thinner_export_takes_nothing_away(workspace, load, order, together):
    load(*[tagged(*order)] if together else map(tagged, order))
    assert tables(workspace) == PUMP_TABLES | {"other_fields": [("Z9", "0")]}
    assert workspace.patents().total == 1


def test_a_later_export_adds_its_new_members(three, load):
    report = load(tagged(LOOM.replace("PN CN211000111-U", "PN US12111222-B1; CN211000111-U")))
    assert report.collections["patents"].changed == 1
    assert three.patents(PatentFilter(numbers=["12111222"])).families[0].accession == "2021B00002"


def test_overlapping_files_and_repeat_imports_add_nothing(workspace, load):
    texts = [tagged(PUMP, KILN), samples.tab_text(KILN, LOOM), samples.tagged_html(PUMP)]
    first, second = (load(*texts, processes=n).collections["patents"] for n in (2, 1))
    assert (first.new, first.changed, first.unchanged) == (3, 0, 2)
    assert (second.new, second.changed, second.unchanged) == (0, 0, 5)


def test_one_number_may_be_in_two_families(three, load):
    load(tagged(family("2022000001", "CN211000111-U")))
    assert len(three.patent("CN211000111U").families) == 2


def test_a_cut_off_record_is_reported_by_file_and_line_and_the_others_are_kept(workspace, load):
    text = tagged(LOOM, PUMP[:300], KILN) + "\n" + PUMP[:200]
    lines = [n for n, line in enumerate(text.split("\n"), 1) if line == "PT P"]
    found = problems(load(text))
    assert [problem.rpartition("file0.dat, ")[2].split(":")[0] for problem in found] == [
        f"line {lines[1]}",
        f"line {lines[3]}",
    ]
    assert [f.accession for f in workspace.patents().families] == ["2021B00002", "2019A00001"]


@pytest.mark.parametrize("write", [samples.tab_text, samples.tagged_html, samples.printed_html])
def test_other_containers_report_their_cut_off_records(workspace, load, write):
    text = write(LOOM, PUMP)
    (problem,) = problems(load(text[: text.index("The pump runs")]))
    assert "cut off" in problem
    assert workspace.patents().total == 1


ARTICLE = "PT J\nAU One, A\nTI On kilns\nSO KILN LETTERS\nPD JUN 28\nGA AB1CD\nUT WOS:000111\nER\n"


@pytest.mark.parametrize("write", [tagged, samples.tagged_html])
def test_a_journal_export_is_refused_by_name(workspace, load, write):
    (problem,) = problems(load(write(ARTICLE, ARTICLE)))
    assert "Web of Science journal export" in problem
    assert workspace.collections() == []


def test_articles_among_patents_are_counted_as_left_out(workspace, load):
    (problem,) = problems(load(tagged(ARTICLE, LOOM, ARTICLE)))
    assert problem.endswith("left out: 2.")
    assert workspace.patents().total == 1


def test_an_ordinary_table_of_patents_is_not_taken_for_an_export(workspace, tmp_path):
    path = tmp_path / "mine.csv"
    path.write_text("Patent number,Title,Inventor\nUS1,Kiln,One\nUS2,Loom,Two\n")
    workspace.import_files([path], name="mine")
    assert [collection.name for collection in workspace.collections()] == ["mine"]


def test_spaces_and_dashes_that_a_word_processor_changed_give_the_same_tables(workspace, load):
    load(tagged(PUMP.replace("USE - ", "USE – ").replace("TF TECHNOLOGY ", "TF\xa0TECHNOLOGY\xa0")))
    assert tables(workspace) == PUMP_TABLES


def test_a_record_past_the_limit_is_refused_and_those_before_it_are_kept(
    workspace, load, monkeypatch
):
    monkeypatch.setattr(size_limits, "MAX_RECORD", 1 << 20)
    (problem,) = problems(load(f"{LOOM}PT P\nAB " + "word " * 300_000))
    assert "A record is longer than" in problem
    assert workspace.patents().total == 1


def test_dropping_the_collection_empties_its_tables(three, load):
    three.drop("patents")
    assert three.patents().total == 0
    load(tagged(PUMP))
    assert tables(three) == PUMP_TABLES


@given(st.integers(0, len(PUMP) - 3), st.integers(1, 200))
def test_wherever_blocks_and_the_file_end_no_record_is_lost_in_silence(cut, block):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(tagged_text, "BLOCK", block)
        found = list(tagged_text.records(io.StringIO(f"{KILN}\n{LOOM}\n{PUMP[:cut]}")))
    assert [record[1]["GA"] for record in found[:2]] == ["2019A00001", "2021B00002"]
    assert [type(item) for item in found[2:]] == [Remark] * (cut >= 2)


@given(
    st.sampled_from(sorted(fields.TAGS - {"UT", "GA"})), st.text("AUS01 -;()\n/:Jan&", max_size=60)
)
def test_no_value_breaks_the_field_parser(tag, value):
    for values in ({tag: value}, as_tagged({tag: value})):
        assert fields.parse(values | {"UT": "DIIDW:2020000001"})[0].accession == "2020000001"


def test_records_without_numbers_are_kept_and_counted(load):
    report = load(tagged(LOOM.replace("PN CN211000111-U\n", ""), KILN))
    (remark,) = report.remarks
    assert (report.new, remark.failed) == (2, False)
    assert remark.message.startswith("1 record(s) give no patent numbers")
