import gzip
import io
import json
import os
import zipfile
from datetime import date, datetime

import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st

import gleanery
from gleanery.errors import NotFoundError, UsageError
from gleanery.export.csv import write_csv
from gleanery.readers import archives, tables
from gleanery.readers.files import InputFile
from tests.patents import samples

LOADS = [
    {"起点": "成都", "货物": "钢材，螺纹钢", "运费": "3200", "邮编": "00601"},
    {"起点": "北京", "货物": "家具和办公用品", "运费": "1250.5", "邮编": "10001"},
    {"起点": "西安", "货物": "袋装水泥需要雨布", "运费": "980", "邮编": "71000"},
]
LINES = [",".join(LOADS[0]), *(",".join(load.values()) for load in LOADS)]
CSV = "\n".join(LINES) + "\n"


def held(workspace, name="loads"):
    return [record.fields for record in workspace.records(name)]


def saved(folder, name, content):
    path = folder / name
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content.encode() if isinstance(content, str) else content)
    return path


def list_page(numbers, head=""):
    rows = "".join(
        f'<tr><td><a href="/load/{n}">第{n}批钢材从成都发往重庆</a></td><td>{n}00元</td>'
        f"<td>2025-06-{n:02}</td></tr>"
        for n in numbers
    )
    return f"{head}<html><table><tr><th>标题</th><th>运费</th><th>日期</th></tr>{rows}</table>"


@pytest.mark.parametrize(
    "content",
    [
        CSV,
        CSV.encode("utf-8-sig"),
        CSV.encode("gbk"),
        CSV.replace(",", "\t").encode("utf-16"),
        CSV.replace(",", ";").replace("\n", "\r\n"),
        CSV.replace("\n", "\r"),
        "sep=|\n" + CSV.replace(",", "|"),
        CSV.replace(",", ", ").replace("\n", ",\n") + ",,,,\n",
        "六月货源\n导出时间,2025-06-30\n\n" + CSV + "合计,,5430.5,\n",
        "路线,,价格,\n" + CSV,
        "\n".join([*LINES[:2], "", LINES[0], *LINES[2:]]),
    ],
)
def test_a_table_is_the_same_however_it_was_saved(workspace, tmp_path, content):
    report = workspace.import_files(saved(tmp_path, "loads.csv", content))
    assert (held(workspace), report.failures) == (LOADS, 0)


def test_what_is_skipped_is_said(workspace, tmp_path):
    report = workspace.import_files(saved(tmp_path, "loads.csv", f"六月货源\n{CSV}合计,,5430.5,\n"))
    assert [(remark.line, remark.failed) for remark in report.remarks] == [(1, False), (6, False)]


def test_a_file_with_no_header_loses_no_row(workspace, tmp_path):
    workspace.import_files(saved(tmp_path, "loads.csv", "\n".join(LINES[1:])))
    assert [row["column 1"] for row in held(workspace)] == ["成都", "北京", "西安"]


def test_commas_in_a_single_column_do_not_split_it(workspace, tmp_path):
    notes = ["call first", "steel, wet", "no pallets", "cash only"]
    workspace.import_files(saved(tmp_path, "loads.csv", "\n".join(["note", *notes])))
    assert held(workspace) == [{"note": note} for note in notes]


def test_an_encoding_is_judged_past_a_long_ascii_start(workspace, tmp_path):
    rows = "".join(f"load {number},Chengdu\n" for number in range(15_000))
    workspace.import_files(saved(tmp_path, "loads.csv", f"name,city\n{rows}last,成都市\n"))
    assert held(workspace)[-1]["city"] == "成都市"


@pytest.mark.parametrize("bad", ["a,b,1,2,extra", '"never closed,b,1,2', "just words"])
def test_a_bad_row_is_named_by_line_and_the_rest_is_kept(cli, workspace, tmp_path, bad):
    saved(tmp_path, "loads.csv", "\n".join([*LINES[:2], bad, *LINES[2:]]))
    for _ in range(2):
        assert "loads.csv, line 3: Left out" in cli("import", "loads.csv", status=1).stderr
    assert held(workspace) == LOADS


def test_importing_twice_changes_nothing(workspace, tmp_path):
    path = saved(tmp_path, "loads.csv", CSV + LINES[1])
    first = workspace.import_files(path).collections["loads"]
    before = list(workspace.records("loads"))
    again = workspace.import_files([path]).collections["loads"]
    assert (first.new, first.repeats, again.new, again.unchanged) == (4, 0, 0, 4)
    assert list(workspace.records("loads")) == before
    assert before[0].fields == before[3].fields


def test_with_a_key_an_edited_row_is_a_change(workspace, tmp_path):
    workspace.import_files(saved(tmp_path, "loads.csv", CSV), key="邮编")
    report = workspace.import_files(
        saved(tmp_path, "loads.csv", CSV.replace("980", "990")), key="邮编"
    )
    assert (report.new, report.collections["loads"].changed) == (0, 1)
    with pytest.raises(UsageError, match="no column 'id'"):
        workspace.import_files(tmp_path / "loads.csv", "other", key="id")
    assert [collection.name for collection in workspace.collections()] == ["loads"]


def test_a_workbook_gives_the_text_that_it_shows(workspace, tmp_path):
    book = openpyxl.Workbook()
    book.active.append(["Read me first"])
    sheet = book.create_sheet("June")
    for row in [
        [None, "Loads in June"],
        [None, "from", "phone", "price", "day"],
        [None, "成都", 13912345678, 0.1 + 0.2, date(2025, 6, 30)],
        [None, None, "02885551234", 30.0, datetime(2025, 6, 1, 8, 5)],
    ]:
        sheet.append(row)
    sheet.merge_cells("B3:B4")
    book.save(tmp_path / "loads.xlsx")
    workspace.import_files(tmp_path / "loads.xlsx")
    assert held(workspace) == [
        {"from": "成都", "phone": "13912345678", "price": "0.3", "day": "2025-06-30"},
        {"from": "成都", "phone": "02885551234", "price": "30", "day": "2025-06-01 08:05:00"},
    ]


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("loads.jsonl", "\n".join(map(json.dumps, LOADS))),
        ("loads.json", "\n".join(map(json.dumps, LOADS))),
        ("loads.json", json.dumps(LOADS, indent=2)),
        ("loads.jsonl", json.dumps(LOADS)),
        ("loads.json", json.dumps({"total": 3, "tags": [{"a": 1}], "data": {"items": LOADS}})),
        ("loads.txt", json.dumps(LOADS)),
        ("loads.jsonl.gz", gzip.compress("\n".join(map(json.dumps, LOADS)).encode())),
        ("loads.xls", CSV),
    ],
)
def test_records_are_found_whatever_the_file_is_called(workspace, tmp_path, name, content):
    workspace.import_files(saved(tmp_path, name, content))
    assert held(workspace) == LOADS


def test_json_values_become_text(workspace, tmp_path):
    line = r'{"id": 7495396815497821123, "p": 12.50, "n": NaN, "t": ["a", 1], "o": {"k": "\ud83d"}}'
    report = workspace.import_files(saved(tmp_path, "loads.jsonl", f'{line}\n{{"id": \n[1]\n'))
    assert held(workspace) == [
        {"id": "7495396815497821123", "p": "12.50", "n": "", "t": "a; 1", "o.k": "?"}
    ]
    assert [remark.line for remark in report.remarks] == [2, 3]


def test_rows_from_python_may_differ_in_their_keys(workspace):
    rows = [{"a": 1, "b": None}, {"c": date(2025, 6, 30), "a": float("nan")}]
    assert workspace.add("loads", iter(rows)).new == 2
    assert workspace.add("loads", rows).unchanged == 2
    assert held(workspace) == [{"a": "1", "b": "", "c": ""}, {"a": "", "b": "", "c": "2025-06-30"}]
    with pytest.raises(UsageError, match="must be a dict"):
        workspace.add("loads", {"a": 1})


def test_saved_lists_share_a_rule_and_other_pages_are_kept_whole(workspace, tmp_path):
    origin = "<!-- saved from url=(0026)https://example.org/list/1 -->"
    saved(tmp_path, "loads/1.html", list_page(range(1, 9), origin))
    saved(tmp_path, "loads/2.html", list_page(range(8, 10), origin).encode("gbk"))
    saved(tmp_path, "loads/1_files/frame.html", "<p>An advert</p>")
    saved(
        tmp_path,
        "loads/about.html",
        "<title>About</title><p>We haul steel, and have done since 1990.",
    )
    workspace.import_files(tmp_path / "loads")
    assert [row["运费"] for row in held(workspace)] == [f"{n}00元" for n in range(1, 10)]
    assert "https://example.org/load/9" in held(workspace)[-1].values()
    assert [page["title"] for page in held(workspace, "loads-pages")] == ["About"]
    assert len(workspace.rules("loads")) == 1
    assert workspace.import_files(tmp_path / "loads").new == 0


def test_a_plain_rule_is_not_taken_for_another_sites(workspace, tmp_path):
    for site, cells in enumerate(
        ["<div>{0}.5t</div><div>${0}00</div>", "<div>${0}00</div><div>{0}.5t</div>"]
    ):
        cards = "".join(
            f"<li><div>Load {n} of steel</div>{cells.format(n)}</li>" for n in range(1, 9)
        )
        saved(tmp_path, f"loads/{site}.html", f'<html><ul class="x8f3k{site}">{cards}</ul>')
    workspace.import_files(tmp_path / "loads")
    assert [row["price"] for row in held(workspace)] == [f"${n}00" for n in range(1, 9)] * 2


def test_relative_times_count_back_from_when_the_file_was_saved(workspace, tmp_path):
    path = saved(tmp_path, "loads.csv", "cargo,posted\nsteel,2天前\n")
    os.utime(path, (0, datetime(2025, 6, 30, 12).timestamp()))
    workspace.import_files(path)
    assert workspace.table("loads", where="posted=2025-06-28").total == 1


def test_an_archive_is_read_without_trusting_its_paths(workspace, tmp_path):
    with zipfile.ZipFile(tmp_path / "loads.zip", "w") as archive:
        archive.writestr("../escaped.csv", CSV)
        archive.writestr("__MACOSX/._a.csv", b"\0\5\26\7")
        archive.writestr("logo.png", b"\x89PNG")
    report = workspace.import_files(tmp_path / "loads.zip")
    assert (held(workspace), report.failures) == (LOADS, 0)
    assert [remark.file[-8:] for remark in report.remarks] == ["logo.png"]
    assert not list(tmp_path.parent.glob("escaped.csv"))


def zipped(files):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return data.getvalue()


def test_a_zip_and_a_folder_agree(tmp_path):
    book, sheet = openpyxl.Workbook(), io.BytesIO()
    book.active.append(["truck", "tonnes"])
    book.active.append(["flatbed", 12])
    book.save(sheet)
    files = {
        "derwent.txt": samples.tagged(samples.PUMP, samples.KILN),
        "loads.csv": CSV,
        "more/trucks.bin": sheet.getvalue(),
        "more/july.csv.gz": gzip.compress(b"truck,tonnes\nvan,2\nvan,3,4,5\n"),
        "more/inner.zip": zipped({"a.json": '[{"truck": "tanker"}]'}),
        "list.html": list_page(range(1, 9)),
        "list_files/advert.html": "<html><p>An advert</p>",
        "README.txt": "June's loads",
    }
    for name, content in files.items():
        saved(tmp_path, f"june/{name}", content)
    results = []
    for path in (tmp_path / "june", saved(tmp_path, "june.zip", zipped(files))):
        with gleanery.Workspace(tmp_path / f"data{len(results)}") as workspace:
            report = workspace.import_files(path)
            remarks = [
                str(remark).removeprefix(str(path)).replace("\\", "/") for remark in report.remarks
            ]
            rows = {frozenset(filter(all, row.items())) for row in held(workspace, "june")}
            results.append((report.collections, sorted(remarks), rows))
    assert results[0] == results[1]
    assert {name: one.new for name, one in results[0][0].items()} == {"june": 14, "patents": 2}
    assert [remark.split(":")[0] for remark in results[0][1]] == [
        "/README.txt",
        "/more/july.csv.gz, line 3",
    ]


@pytest.mark.parametrize("name", ["loads.zip", "loads.csv.gz"])
def test_an_archive_past_the_limit_is_refused(workspace, tmp_path, monkeypatch, name):
    monkeypatch.setattr(archives, "MAX_UNPACKED", 10)
    saved(tmp_path, "loads.csv.gz", gzip.compress(CSV.encode()))
    with zipfile.ZipFile(tmp_path / "loads.zip", "w") as archive:
        archive.writestr("a.csv", CSV)
    report = workspace.import_files(tmp_path / name)
    assert (report.failures, workspace.collections()) == (1, [])


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("bad.xlsx", b"PK\x03\x04 cut short"),
        ("bad.zip", b"not an archive"),
        ("bad.gz", b"not packed"),
        ("bad.pdf", b"%PDF-1.7 ..."),
        ("bad.csv", bytes(range(256)) * 4),
        ("bad.csv", b""),
        ("bad.json", b"[" * 100_000),
        ("bad.html", b"<html></html>"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_an_unreadable_file_is_named_and_stops_no_other(workspace, tmp_path, name, content):
    paths = [saved(tmp_path, name, content), saved(tmp_path, "loads.csv", CSV)]
    report = workspace.import_files(paths)
    assert [name in remark.file for remark in report.remarks if remark.failed] == [True]
    assert [collection.name for collection in workspace.collections()] == ["loads"]


def test_a_missing_file_stops_the_import_before_it_starts(workspace, tmp_path):
    with pytest.raises(NotFoundError, match="absent"):
        workspace.import_files([saved(tmp_path, "loads.csv", CSV), tmp_path / "absent.csv"])
    assert workspace.collections() == []


CELLS = st.text('ab货,;"\n 1', max_size=6).map(lambda text: f"x{text}y")


@given(st.lists(st.lists(CELLS, min_size=3, max_size=3), min_size=1, max_size=6))
def test_csv_that_we_write_is_read_back(tmp_path_factory, rows):
    path = tmp_path_factory.mktemp("csv") / "rows.csv"
    with path.open("wb") as file:
        write_csv(file, ["one", "two", "three"], rows)
    assert [
        [row for _, row in table.rows] for table in tables.tables(InputFile.at(path), print)
    ] == [rows]


PIECES = [*',;"\n\r\t{}[]:\0 1', "合计", "(kg)", '{"a":', "sep=", "\ufeff", "2025-06-30"]


@given(
    st.lists(st.sampled_from(PIECES), max_size=40).map("".join).map(str.encode) | st.binary(),
    st.sampled_from(["csv", "json", "jsonl", "xlsx", "zip"]),
)
def test_any_bytes_give_records_or_a_reason(tmp_path_factory, content, suffix):
    folder = tmp_path_factory.mktemp("bytes")
    with gleanery.Workspace(folder / "data") as workspace:
        report = workspace.import_files(saved(folder, f"rows.{suffix}", content))
    assert report.new or report.failures
