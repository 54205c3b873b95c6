"""Exports of other databases than Derwent, and families across sources."""

import csv
import io
import json
import random
import sqlite3
from contextlib import closing
from itertools import permutations

import openpyxl
import pytest

from gleanery import PatentFilter, Workspace
from gleanery.errors import FormatError, NotFoundError
from tests.patents.samples import KILN, LOOM, PUMP, family, grant, tagged

LENS = """\
#,Kind,Publication Number,Lens ID,Publication Date,Application Number,Application Date,Priority Numbers,Title,Applicants,Inventors,CPC Classifications,IPCR Classifications,My note
1,A1,DE 102014111222 A1,111,4/22/15,DE 102014111222 A,9/24/14,US 201314111222 A 20130930,Fahrbarer Ofen,OVEN TECH LLC,ROE ANN;;DOE JO,F27B1/00;;Y02P40/50,F27B1/00,
2,A1,US 2015/0111222 A1,112,4/2/15,US 201314111222 A,9/30/13,US 201314111222 A 20130930,Rolling oven,OVEN TECH LLC;;ROE ANN,ROE ANN,F27B1/00,F27B1/00;;A21B1/00,read it
3,B2,US 9111222 B2,113,8/26/16,US 201314111222 A,9/30/13,,Rolling oven,OVEN TECH LLC,ANN B ROE,,F27B1/00,
4,A,JP H0711222 A,114,1/13/95,JP 11122293 A,6/7/93,JP 11122293 A 19930607,Bellows,<b>BELLOWS</b> KK <BK>,,,F04B45/02,
"""  # noqa: E501
GOOGLE = """\
search URL:,https://patents.example/?q=oven
id,title,assignee,inventor/author,priority date,filing/creation date,publication date
US-9111222-B2,Rolling oven ,"Oven Technologies, LLC, Mill Co., Ltd.","Ann Roe, Jo Doe, Jr.",2013-09-30,2013-09-30,2016-08-26
CN-105111222-A,Griddle,"Oven Technologies, LLC",王芳,2015-01-05,2015-01-05,2016-03-02
"""  # noqa: E501
PATENTSCOPE = [
    ["Query:", "FP:(oven)"],
    ["Application Id", "Application Number", "Application Date", "Publication Number",
     "Publication Date", "Title", "Abstract", "I P C", "Priorities Data", "National Phase Entries"],
    ["WO2018111222", "PCT/SE2017/050111", "07.09.2017", "WO/2018/111222", "15.03.2018", "PEEL",
     '<p id="1">Makes CO<sub>2</sub> &amp; bread</p>', "A21B 3/00; A21B 3/00", "", "CA-3011122"],
    ["CA111", "3011122", "", "3011122", "15.03.2018", "PELLE", "", "A21B 3/00", "", ""],
    ["US111", "14111222", "30.09.2013", "20150111222", "02.04.2015", "Oven", "", "", "", ""],
]  # fmt: skip
PATSNAP = [
    ["序号", "公开(公告)号", "[标]当前申请(专利权)人", "申请日",
     "标题(译)(简体中文)", "优先权国家/地区"],
    [1, "KR102111222B1", "烤炉有限公司 | 李明", "2019-03-04", "旋转烤炉", "FR"],
    [2, "CN204111222U", "-", "2015-05-06", "烤盘", "-"],
]  # fmt: skip
# Joins the pump by a number, by an application and by neither, and the kiln by its priority.
ESPACENET = """\
Title,Publication number,Publication date,Applicant(s),Cooperative Patent Classification,Application number,Date of application,Priority number(s),Patents cited in the search report
Hop dryer,US11222333 (B2),2022-01-11,NORTH DRYERS [JP],Y02B30/00,US202117111222,20210105,JP20180012345 20181128,US2015111222 (A1); CN105111222 (A)
Hop dryer,WO2020111222 (A3),2020-09-03,NORTH DRYERS [JP],,WO2019JP12345,20191127,JP20180012345 20181128,
Glazed kiln,EP3111222 (A1),2019-01-02,NORTH DRYERS [JP],,EP18111222,20180101,US201715123456 20170102,
"""  # noqa: E501


def workbook(rows):
    book, file = openpyxl.Workbook(), io.BytesIO()
    for row in rows:
        book.active.append(row)
    book.save(file)
    return file.getvalue()


def members(workspace):
    return sorted(sorted(family.patent_numbers) for family in workspace.patents().families)


def exported(workspace):
    file = io.BytesIO()
    workspace.export("patents", file, "jsonl")
    lines = map(json.loads, file.getvalue().splitlines())
    return sorted(((line["title"], line["tables"]) for line in lines), key=str)


def codes(report):
    return [remark.message.code for remark in report.remarks]


def test_lens_rows_become_families_with_their_fields_split(workspace, load):
    report = load(LENS)
    assert (report.ok, report.new, codes(report)) == (True, 2, ["patents.read_as"])
    assert members(workspace) == [
        ["DE102014111222A1", "US20150111222A1", "US9111222B2"],
        ["JPH0711222A"],
    ]
    patent = workspace.patent("DE 10 2014 111 222")
    assert (patent.title, patent.date, patent.filed) == (
        "Fahrbarer Ofen",
        "2015-04-22",
        "2014-09-24",
    )
    (oven,) = patent.families
    assert (oven.title, oven.year, oven.inventors) == (
        "Rolling oven",
        "2013",
        ["ROE ANN", "DOE JO"],
    )
    assert (oven.ipc, oven.cpc) == (["F27B 1/00", "A21B 1/00"], ["F27B 1/00", "Y02P 40/50"])
    kept = {"member": "US20150111222A1", "source": "Lens", "heading": "My note", "value": "read it"}
    assert kept in oven.tables["member_fields"]
    assert workspace.patent("JP7011222-A").date == "1995-01-13"
    assert workspace.patent("JP7011222-A").assignees == ["BELLOWS KK <BK>"]
    assert workspace.patents(PatentFilter(words="fahrbar", cpc=["Y02"])).total == 1
    assert load(LENS).collections["patents"].unchanged == 2


def test_a_row_whose_letters_a_spreadsheet_mangled_is_kept(workspace, load):
    text = LENS.replace("Fahrbarer Ofen", "Fahrbarer Ofen für größere Brötchen").encode("cp1252")
    assert load(text.replace(b"Bellows", b"Bell\x8fws")).ok
    assert sum(map(len, members(workspace))) == 4


def test_a_kind_code_chooses_among_the_publications_of_one_number(workspace, load):
    load("Publication number,Publication date\nEP111222A1,2015-01-07\nEP111222B1,2018-03-07\n")
    assert [workspace.patent(n).date for n in ("EP111222", "EP 111222 B1")] == [
        "2015-01-07",
        "2018-03-07",
    ]


def test_two_rows_of_one_publication_add_up_and_a_later_export_replaces_them(workspace, load):
    load("Publication number,Applicant(s)\nEP111222A1,A Co\nEP111222A1,B Co\n")
    assert workspace.patent("EP111222").assignees == ["A Co", "B Co"]
    assert load("Publication number,Applicant(s)\nEP111222A1,C Co\n").collections["patents"].changed
    assert workspace.patent("EP111222").assignees == ["C Co"]


def test_kinds_that_one_vendor_tells_apart_stay_apart(workspace, load):
    load(tagged(family("2020000001", "TW693111-B1; RU2017111222-A")))
    numbers = ["TWI693111B", "RU2017111222A3", "RU2017111222A", "ES1222333U", "ES1222333Y"]
    load("\n".join(["Publication number,Title", *(f"{number},Oven" for number in numbers)]))
    assert members(workspace) == [
        ["ES1222333U", "ES1222333Y"],
        ["RU2017111222-A", "RU2017111222A3", "TW693111-B1"],
    ]


def test_any_choice_and_order_of_columns_is_recognised(workspace, load):
    chance, (header, *rows) = random.Random(1), csv.reader(LENS.splitlines())
    for _ in range(5):
        kept = [2, *chance.sample([n for n in range(len(header)) if n != 2], 4)]
        chance.shuffle(kept)
        text = "\n".join("\t".join(row[n] for n in kept) for row in (header, *rows))
        assert list(load(text).collections) == ["patents"]
        assert sum(map(len, members(workspace))) == 4


def test_names_are_split_at_commas_but_not_before_a_suffix(workspace, load):
    load(GOOGLE)
    patent = workspace.patent("9,111,222")
    assert patent.assignees == ["Oven Technologies, LLC", "Mill Co., Ltd."]
    assert patent.inventors == ["Ann Roe", "Jo Doe, Jr."]


def test_patentscope_numbers_get_their_office_and_national_phases_join(workspace, load):
    load(workbook(PATENTSCOPE))
    assert members(workspace) == [["CA3011122", "WO2018111222"], ["US20150111222"]]
    patent = workspace.patent("WO2018111222A1")
    assert (patent.abstract, patent.filed) == ("Makes CO2 & bread", "2017-09-07")
    assert workspace.patent_stats().tables["origins"].rows == [["SE", 1], ["US", 1]]


def test_patsnap_has_chinese_headings_and_a_dash_for_nothing(workspace, load):
    load(workbook(PATSNAP))
    assert workspace.patent("KR2111222-B1").assignees == ["烤炉有限公司", "李明"]
    assert workspace.patents(PatentFilter(words="烤炉", year="2019")).total == 1
    tables = workspace.patent_stats().tables
    assert [row[0] for row in tables["assignees"].rows] == ["烤炉有限公司"]
    assert tables["origins"].rows == [["CN", 1], ["FR", 1]]


def test_priorities_without_dates_join_too(workspace, load):
    load(
        "Display Key,Application Number,Application Date,Priority Numbers,Earliest Priority Date,"
        "Owners\n"
        "US 9111222 B2,US 201314111222 A,2013-09-30,US 201261111222 P,2012-10-01,"
        "OVENS (2014-01-02)\n"
        "EP 3111222 A1,EP 14111222 A,2014-09-01,US 201314111222 A;;US 201261111222 P,2012-10-01,\n"
        "KR 102111222 B1,KR 20150011122 A,2015-01-05,,,\n"
        "CN 105111222 A,CN 201610111222 A,2016-01-04,KR 20150011122 A,2015-01-05,\n"
    )
    assert members(workspace) == [["CN105111222A", "KR102111222B1"], ["EP3111222A1", "US9111222B2"]]
    assert workspace.patent("US9111222").assignees == ["OVENS"]
    assert workspace.patent_stats().tables["origins"].rows == [["KR", 1], ["US", 1]]


def test_layouts_that_rest_on_inference_say_so(workspace, load):
    reports = [
        load("公开号,标题 - DWPI,IPC - 现版,国家\nEP111222A1,Oven,H01M000802 | A21B000300,China\n"),
        load(
            "公开（公告）号,名称,申请（专利权）人,优先权\n"
            "105111222A,烤炉,甲公司,2014.03.05 JP 2014-011122\n"
        ),
    ]
    assert all("patents.inferred" in codes(report) for report in reports)
    assert workspace.patent("EP111222").families[0].ipc == ["H01M 8/02", "A21B 3/00"]
    (priority,) = workspace.patent("CN105111222").families[0].tables["priorities"]
    assert priority == {"number": "JP2014-011122", "date": "2014-03-05"}


def test_a_row_can_be_a_whole_family(workspace, load):
    load(
        'No;Title;Publication number;Family number\n1;Peel;"EP111222A1\nEP111222B1\nUS5111222A";7\n'
    )
    assert members(workspace) == [["EP111222A1", "EP111222B1", "US5111222A"]]


def test_the_members_that_a_row_lists_belong_to_its_family(workspace, load):
    header = "序号,公开(公告)号,标题,申请日,简单同族\n"
    load(header + "1,CN108111222A,烤炉,2018-01-02,CN108111222A | CN108111222B | US10111222B2\n")
    expected = [["CN108111222A", "CN108111222B", "US10111222B2"]]
    assert members(workspace) == expected
    assert workspace.patents().families[0].status == "not fetched"
    assert workspace.patent("US 10,111,222").families[0].title == "烤炉"
    load(header + "1,US10111222B2,Oven,2019-01-02,CN108111222 | US10111222B2\n")
    assert members(workspace) == expected


def test_a_name_keeps_the_file_a_plain_table_and_so_do_other_numbers(workspace, load):
    assert list(load(LENS, name="mine").collections) == ["mine"]
    assert (
        "patents" not in load("Publication Number,Title\nVol. 12,Ovens\n1234,Kilns\n").collections
    )
    assert "patents" not in load("id,title,assignee\nDE123456,Mend the oven,Ann\n").collections


def test_bad_rows_and_dates_are_reported_and_the_rest_is_kept(workspace, load):
    report = load(LENS.replace("US 9111222 B2", "2.01501E+10").replace("1/13/95", "soon"))
    failed = [(remark.message.code, remark.line) for remark in report.remarks if remark.failed]
    assert failed == [("patents.row_without_number", 4), ("patents.unread_cells", 5)]
    fields = workspace.patent("JPH0711222A").families[0].tables["member_fields"]
    assert "soon" in [row["value"] for row in fields]


@pytest.mark.parametrize(
    ("other", "expected", "told"),
    [("22/4/15", "2015-03-02", False), ("4/22/15", "2015-02-03", False), ("", "2015-02-03", True)],
)
def test_the_files_own_dates_show_the_order_of_day_and_month(
    workspace, load, other, expected, told
):
    report = load(f"Display Key,Publication Date\nUS 9111222 B2,2/3/15\nUS 9111333 B2,{other}\n")
    assert workspace.patent("US9111222").date == expected
    assert ("patents.month_first" in codes(report)) == told


@pytest.mark.parametrize(
    "written",
    [
        "20210105",
        "20,210,105",
        "2.0210105E+07",
        "２０２１０１０５",
        "44201",
        "5 Jan 2021",
        "2021年1月5日",
    ],
)
def test_dates_as_spreadsheets_show_them(workspace, load, written):
    assert load(f"Display Key\tApplication Date\nEP111222\t{written}\nEP111333\tn/a\n").ok
    assert workspace.patent("EP111222").filed == "2021-01-05"


def test_a_user_can_add_a_vendor(workspace, load):
    folder = workspace.path / "patent-vendors"
    folder.mkdir()
    (folder / "mine.toml").write_text(
        'name = "Mine"\nseparators = ["+"]\ndate_formats = ["%Y day %j"]\n'
        '[columns]\nnumber = ["Doc"]\nassignees = ["Who"]\nfiled = ["When"]\n'
    )
    load("Doc,Who,When\nEP111222A1,A Co+B Co,2019 day 032\n")
    patent = workspace.patent("EP111222")
    assert (patent.assignees, patent.filed, patent.source) == (
        ["A Co", "B Co"],
        "2019-02-01",
        "Mine",
    )
    (folder / "mine.toml").write_text('name = "Mine"\n[columns]\nnumbr = ["Doc"]\n')
    with pytest.raises(FormatError, match=r"mine\.toml.*numbr"):
        load(LENS)


def test_a_publication_from_three_vendors_is_held_once_with_its_sources(workspace, load):
    load(workbook(PATENTSCOPE), GOOGLE, LENS)
    (oven,) = workspace.patent("US9111222").families
    assert sorted(oven.patent_numbers) == ["DE102014111222A1", "US20150111222A1", "US9111222B2"]
    assert (oven.sources["assignees"], oven.sources["cpc"]) == (["Lens"], ["Lens"])
    listed = [(row["member"], row["source"]) for row in oven.tables["sources"]]
    assert {("US9111222B2", "Google Patents"), ("US20150111222A1", "PATENTSCOPE")} <= set(listed)
    rows = workspace.patent_stats().tables["assignees"].rows
    assert [row[1] for row in rows] == [2, 1]


def test_other_sources_add_to_derwents_families(three, load):
    report = load(ESPACENET)
    assert (report.new, report.collections["patents"].changed) == (0, 2)
    assert members(three) == [
        ["CN109111222-A", "EP3111222A1", "US2019222333-A1"],
        ["CN211000111-U"],
        ["US11222333-B2", "US2021123456-A1", "WO2020111222-A1", "WO2020111222A3"],
    ]
    (pump,) = three.patent("202012345X").families
    assert (pump.sources["title"], pump.sources["cpc"]) == (["Derwent"], ["Espacenet"])
    assert pump.sources["cited_patents"] == ["Derwent", "Espacenet"]
    assert load(tagged(PUMP)).collections["patents"].unchanged == 1


def test_another_source_neither_merges_nor_splits_derwents_families(three, load):
    before = members(three)
    rows = ["US11222333B2,1", "CN211000111U,1", "WO2020111222A1,2", "US20190222333A1,2"]
    load("\n".join(["Publication number,Family number", *rows]))
    assert members(three) == before


def test_the_order_of_import_makes_no_difference(tmp_path):
    texts = [tagged(PUMP, KILN, LOOM), ESPACENET, LENS, GOOGLE]
    paths = [tmp_path / f"{n}.txt" for n in range(len(texts))]
    for path, text in zip(paths, texts, strict=True):
        path.write_text(text, "utf-8")
    results = []
    for n, order in enumerate(random.Random(3).sample(list(permutations(paths)), 5)):
        with Workspace(tmp_path / f"w{n}") as workspace:
            for path in order:
                workspace.import_files(path)
            results.append(exported(workspace))
            assert len(list(workspace.records("patents"))) == 6
    assert all(result == results[0] for result in results)


def test_a_family_that_joins_another_leaves_the_search_and_the_table(workspace, load):
    load(ESPACENET)
    (name,) = (f.accession for f in workspace.patents(PatentFilter(words="hop")).families)
    assert (workspace.search("hop").total, workspace.table("patents").total) == (1, 2)
    load(tagged(PUMP))
    assert (workspace.search("hop").total, workspace.table("patents").total) == (1, 2)
    assert workspace.patent(name).families[0].accession == "202012345X"


@pytest.mark.parametrize(
    "query", ["US 11,222,333", "11,222,333", "hops US11222333B2", '"WO 2020/111222"']
)
def test_a_search_finds_a_number_in_any_spelling(three, query):
    hits = [hit for hit in three.search(query) if not hit.partial]
    assert [hit.fields["accession"] for hit in hits] == ["202012345X"]
    assert list(three.matches(query)) == [hits[0].id]


def test_a_number_that_is_only_cited_names_what_cites_it(workspace, load):
    load(tagged(family("2020000001", "CN111222333-A", cites=["JP06111222-A"])))
    with pytest.raises(NotFoundError, match="cited by CN111222333-A"):
        workspace.patent("JPH06111222A")


def test_keys_of_an_earlier_release_are_renewed_on_opening(workspace, load):
    load(tagged(family("2020000001", "KR495111-Y1")))
    with closing(sqlite3.connect(workspace.path / "gleanery.db")) as db, db:
        db.execute("UPDATE _patent_members SET key = 'KR495111'")
        db.execute("INSERT INTO _patent_tasks VALUES ('rekey')")
    with Workspace(workspace.path) as opened:
        assert opened.search("KR 20-0495111").total == 1


def test_saved_searches_and_exports_take_operators_and_numbers(three, load, cli):
    query = "(glaz* OR 11,222,333) NOT loom"
    lines = cli("export", "patents", "--format", "jsonl", "--search", query).stdout.splitlines()
    assert sorted(json.loads(line)["accession"] for line in lines) == ["2019A00001", "202012345X"]
    cli("search", query, "--user", "ann", "--save")
    load(
        tagged(
            family("2022000001", "CN1-A", "Glazing"), family("2022000002", "CN2-A", "Glazed loom")
        )
    )
    feed = cli("feed", "--user", "ann").stdout
    assert "Glazing" in feed
    assert "Glazed loom" not in feed


def test_us_documents_are_families_until_an_export_comes(workspace, load):
    filing = "<application-reference><document-id><doc-number>17111222</doc-number><date>20210105</date></document-id></application-reference>"  # noqa: E501
    texts = (grant(), grant("20210123456", root="application"))
    load(*(text.replace("<invention-title", f"{filing}<invention-title") for text in texts))
    assert [len(numbers) for numbers in members(workspace)] == [2]
    assert workspace.patent_stats().families == 1
    load(tagged(LOOM))
    statistics = workspace.patent_stats()
    assert members(workspace) == [["CN211000111-U"]]
    assert [note.code for note in statistics.notes] == ["statistics.lone_documents"]


def test_a_family_shows_derwents_text_beside_its_us_text(three, load, cli):
    load(grant())
    shown = cli("patents", "show", "202012345X").stdout
    assert all(text in shown for text in ("The dryer of claim 1", "For drying hops", "CN101222333"))


def test_years_and_claim_numbers_are_numbers(three, load, tmp_path):
    load(grant())
    three.export("patents", tmp_path / "out.xlsx")
    book = openpyxl.load_workbook(tmp_path / "out.xlsx")
    assert (book["families"]["C2"].value, book["us_claims"]["B3"].value) == (2018, 2)
    with closing(sqlite3.connect(three.path / "gleanery.db")) as db:
        query = (
            "SELECT max(priority_year), (SELECT max(number) FROM _us_claims) FROM _patent_families"
        )
        assert db.execute(query).fetchone() == (2020, 2)


def test_the_command_line_writes_tagged_text(three, cli, tmp_path):
    three.export("patents", tmp_path / "all.txt", "tagged")
    written = cli("export", "patents", "--format", "tagged", "-w", three.path).stdout
    assert written == (tmp_path / "all.txt").read_text("utf-8")


def test_tagged_text_reads_back_as_the_same_families(three, load, tmp_path):
    load(tagged(family("2020000001", "CN1-A", "Two\n   lines")))
    three.export("patents", tmp_path / "all.txt", "tagged")
    load(LENS)
    three.export("patents", tmp_path / "lens.txt", "tagged", patents=PatentFilter(words="oven"))
    with Workspace(tmp_path / "copy") as copy:
        assert copy.import_files(tmp_path / "all.txt").ok
        assert all(line in exported(three) for line in exported(copy))
        assert copy.import_files(tmp_path / "lens.txt").ok
        (oven,) = copy.patent("US9111222").families
        assert (oven.year, oven.ipc) == ("2013", ["F27B 1/00", "A21B 1/00"])
        assert copy.patents().total == 5
