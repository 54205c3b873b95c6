"""The small files that options take, as people save them."""

import openpyxl
import pytest

from gleanery.fetch.cookies import read_cookies
from gleanery.patents.options import read_numbers


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("end", ["\n", "\r\n", "\t\n"])
def test_cookies_are_the_same_however_they_were_saved(tmp_path, encoding, end):
    lines = ["# Netscape HTTP Cookie File", "example.org\tFALSE\t/\tFALSE\t0\tlogin\tabc", ""]
    (tmp_path / "cookies.txt").write_bytes(end.join(lines).encode(encoding))
    assert [(one.name, one.value) for one in read_cookies(tmp_path / "cookies.txt")] == [
        ("login", "abc")
    ]


@pytest.mark.parametrize(
    "line", ["番茄, 西红柿", "番茄\t西红柿", "番茄；西红柿", '"番茄","西红柿"\n,,']
)
def test_synonyms_are_the_same_whatever_separates_them(workspace, tmp_path, line):
    (tmp_path / "synonyms.txt").write_bytes(line.encode())
    assert workspace.import_terms(tmp_path / "synonyms.txt").remarks == []
    workspace.add("crops", [{"crop": "西红柿"}])
    assert len(list(workspace.search("番茄"))) == 1


NUMBERS = ["US11222333B2", "US 10,999,999", "CN112345678A"]


@pytest.mark.parametrize(
    "text",
    [
        "Number\n{0}\n{1}\n{2}",
        "# Saved 2025-06-30\n{0}；{1}, {2}",
        'Year,Number,Title,Filed\n2021,{0},"Pump 2, improved",2020-01-02\n'
        '2020,"{1}; {2}",Kiln,20190304',
    ],
)
def test_numbers_are_found_in_a_list_or_among_a_tables_columns(tmp_path, text):
    (tmp_path / "numbers.csv").write_bytes(text.format(*NUMBERS).encode("utf-16"))
    assert read_numbers(tmp_path / "numbers.csv") == NUMBERS


def test_numbers_are_found_in_a_workbook(tmp_path):
    book = openpyxl.Workbook()
    for row in [("Order", "Number"), *enumerate(NUMBERS, 100_001)]:
        book.active.append(row)
    book.save(tmp_path / "numbers.xlsx")
    assert read_numbers(tmp_path / "numbers.xlsx") == NUMBERS
