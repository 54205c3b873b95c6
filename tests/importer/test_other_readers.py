"""The small files that options take, as people save them."""

import pytest

from gleanery.fetch.cookies import read_cookies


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
