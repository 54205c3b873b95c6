"""A file is what its content says, and what cannot be read is refused by name."""

import quopri
from pathlib import Path

import pypdfium2
import pytest

from gleanery.errors import UsageError

SAVED = Path(__file__).with_name("saved")


@pytest.mark.parametrize("name", ["loads.mhtml", "loads.mht", "loads.txt"])
def test_mhtml_is_the_page_that_was_saved_at_its_url(read, name):
    rows = "".join(f'<tr><td><a href="/load/{n}">第{n}批钢材</a><td>{n}00元' for n in range(1, 9))
    page = quopri.encodestring(f"<html><table><tr><th>标题<th>运费{rows}</table>".encode()).decode()
    archive = (
        "From: <Saved by Blink>\nSnapshot-Content-Location: https://example.org/list\n"
        'MIME-Version: 1.0\nContent-Type: multipart/related;\n\ttype="text/html";\n\tboundary="B"\n'
        "\n\n--B\nContent-Type: text/html\nContent-Transfer-Encoding: quoted-printable\n"
        f"Content-Location: https://example.org/list\n\n{page}\n"
        "--B\nContent-Type: text/css\nContent-Location: https://example.org/a.css\n\np{}\n--B--\n"
    )
    records, codes, _ = read(archive.replace("\n", "\r\n"), name)
    assert (len(records), records[0]["运费"], codes) == (8, "100元", [])
    assert "https://example.org/load/1" in records[0].values()


@pytest.mark.parametrize(
    ("content", "code"),
    [
        ('<?xml version="1.0"?>\n<loads>\n<load>a,b</load>\n<load>c,d</load>\n</loads>', "xml"),
        ("<loads>\n<load>a</load>\n<load>b</load>\n</loads>".encode("utf-16"), "xml"),
        ("To: a@example.org\nMIME-Version: 1.0\nContent-Type: text/plain\n\na,b\n1,2\n", "mail"),
        (b"\x89PNG\r\n\x1a\n" + bytes(range(256)), "not_text"),
        (b"SQLite format 3\0" + bytes(400) + bytes(range(256)), "not_text"),
        (b"Rar!\x1a\x07\x01\0" + bytes(range(256)), "not_text"),
        ((SAVED / "locked.pdf").read_bytes(), "locked"),
        (b"%PDF-1.7 cut short", "broken_document"),
    ],
    ids=lambda value: value if len(value) < 20 else "",
)
def test_markup_mail_and_binary_data_never_become_records(read, content, code):
    assert read(content, "loads.csv") == ([], [code], False)


def test_headings_in_angle_brackets_are_no_markup(read):
    assert read("<TICKER>,<CLOSE>\nABC,1.5\n")[0] == [{"<TICKER>": "ABC", "<CLOSE>": "1.5"}]


@pytest.mark.parametrize("suffix", ["pdf", "docx", "doc", "rtf"])
def test_a_document_is_one_searchable_page(read, workspace, suffix):
    [page], codes, _ = read((SAVED / f"notice.{suffix}").read_bytes(), "notice.xls")
    assert (page["title"], codes) == ("道路维修项目招标公告", [])
    assert ["".join(line.split()) for line in page["text"].splitlines()[1:]] == [
        "预算255万元。Seetheterms.",
        "LotAmount",
        "North£100",
        "1.BidscloseonFriday",
    ]
    assert len(list(workspace.search("招标 Friday"))) == 1


@pytest.mark.parametrize(("pages", "code"), [([], "scan"), ([0], "scanned_pages")])
def test_a_scan_is_named(read, pages, code):
    document = pypdfium2.PdfDocument.new()
    if pages:
        document.import_pages(pypdfium2.PdfDocument(SAVED / "notice.pdf"), pages)
    page, picture = document.new_page(600, 800), pypdfium2.PdfImage.new(document)
    picture.set_bitmap(pypdfium2.PdfBitmap.new_native(6, 8, pypdfium2.raw.FPDFBitmap_Gray))
    picture.set_matrix(pypdfium2.PdfMatrix().scale(600, 800))
    page.insert_obj(picture)
    page.gen_content()
    rows, codes, ok = read(document, "scan.pdf")
    assert (len(rows), codes, ok) == (len(pages), [code], False)


@pytest.mark.parametrize(
    ("encoding", "cell"),
    [
        *(("cp1252", cell) for cell in ("£10", "½ kg", "¥10", "Ørsted", "it’s", "Niño", "5µm")),
        ("cp1250", "śruba z nakrętką"),
        *(("cp1250", cell) for cell in ("Wrocław", "Győr", "Třebíč")),
        *(("cp1254", cell) for cell in ("buğday", "Diyarbakır")),
        ("cp1251", "Москва"),
        ("gbk", "成都"),
        ("big5", "台北市政府"),
    ],
)
def test_a_few_rows_in_an_old_encoding_are_read_as_typed(read, encoding, cell):
    rows, _, _ = read(f"item,price\nBolt,{cell}\nNut,{cell}\n".encode(encoding))
    assert rows[0]["price"] == cell


def test_a_guessed_encoding_is_told_and_can_be_stated(read):
    assert read("item,price\nBolt,£10\n".encode("cp1252"), "a.csv")[1] == ["guessed_encoding"]
    stated = read("city,n\nKöln,1\n".encode("cp850"), "b.csv", encoding="cp850")
    assert stated == ([{"city": "Köln", "n": "1"}], [], True)
    assert read("\ufeffcity\nKöln\n", "c.csv", encoding="UTF8")[0] == [{"city": "Köln"}]
    with pytest.raises(UsageError, match="no encoding named"):
        read("a\n", encoding="ansi-ish")


def test_both_values_of_one_json_name_are_kept(read):
    assert read('{"a": {"b": 1}, "a.b": 2}', "a.json")[0] == [{"a.b": "1", "a.b_2": "2"}]


def test_text_in_a_folder_is_imported_if_it_is_plainly_a_table(workspace, tmp_path):
    (folder := tmp_path / "june").mkdir()
    (folder / "saved.txt").write_bytes("货物\t吨\n钢材\t3\n水泥\t4\n".encode("utf-16"))
    (folder / "notes.txt").write_text("Call first, please.\nThe gate shuts at five.\nThanks\n")
    report = workspace.import_files(folder)
    assert (report.new, [Path(one.file).name for one in report.remarks]) == (2, ["notes.txt"])


def test_a_dry_run_shows_the_reading_and_stores_nothing(cli, tmp_path):
    (tmp_path / "a.csv").write_text("June\nAnn,Leeds\nBob,York\nCyd,Hull\n")
    before = set(tmp_path.iterdir())
    done = cli("import", "a.csv", "--dry-run", "--header-row", 3, "--encoding", "utf-8")
    assert [line.split() for line in done.stdout.splitlines()[-3::2]] == [
        ["Bob", "York"],
        ["Cyd", "Hull"],
    ]
    assert ("line 2: Skipped" in done.stderr, set(tmp_path.iterdir())) == (True, before)


@pytest.mark.parametrize(
    "document",
    [
        '{"A1": {"n": "x", "p": 1}, "A2": {"n": "y", "p": 2}, "A3": {"n": "z", "p": 3}}',
        '{"n": {"0": "x", "1": "y", "2": "z"}, "p": {"0": 1, "1": 2, "2": 3}}',
        '{"columns": ["n", "p"], "index": [0, 1, 2], "data": [["x", 1], ["y", 2], ["z", 3]]}',
        '{"n": ["x", "y", "z"], "p": [1, 2, 3]}',
        '[["n", "p"], ["x", 1], ["y", 2], ["z", 3]]',
    ],
)
def test_a_json_table_is_read_in_each_usual_layout(read, document):
    rows, codes, _ = read(document, "a.json")
    assert ([row["n"] + row["p"] for row in rows], codes) == (["x1", "y2", "z3"], [])


def test_a_json_list_that_is_not_taken_is_named(read):
    rows, codes, _ = read('{"open": [{"n": "x"}, {"n": "y"}], "shut": [{"n": "z"}]}', "a.json")
    assert (len(rows), codes) == (2, ["json_list", "other_json_list"])


@pytest.mark.parametrize(
    ("name", "text", "count"),
    [
        ("a.vcf", "BEGIN:VCARD\nVERSION:3.0\nN:Doe;John;;;\nEND:VCARD\n", 0),
        ("a.md", "# Title\n\nSome text, here.\n\n- a\n- b\n", 0),
        ("a.yaml", "items:\n  - a: 1\n  - a: 2\n", 0),
        ("a.out", "item,n\nBolt,1\nNut,2\n", 2),
    ],
)
def test_text_under_another_name_is_read_only_if_it_is_a_table(
    workspace, tmp_path, name, text, count
):
    (tmp_path / name).write_text(text)
    report = workspace.import_files(tmp_path / name)
    assert (report.new, report.ok) == (count, count > 0)


def test_an_article_with_more_articles_listed_below_is_one_record(read):
    prose = "".join(
        f"<p>In week {n} the old harbour was dredged again, and far larger ships now call here.</p>"
        for n in range(16)
    )
    more = "".join(
        f'<li><a href="/news/2031/ports-and-shipping/a-long-path-to-another-story-{n}.html">'
        f"Another story about the port, number {n}</a> <span>2031-03-0{n}</span>"
        for n in range(1, 9)
    )
    page = f"<html><title>Harbour</title><h1>Harbour</h1><div>{prose}</div><ul>{more}</ul></html>"
    [record], *_ = read(page, "article.html")
    assert "In week 7" in record["text"]
