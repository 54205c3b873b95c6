"""Pages and documents as browsers and Word save them."""

import zipfile


def mhtml(*pages):
    head = 'MIME-Version: 1.0\nContent-Type: multipart/related; type="text/html"; boundary="B"\n\n'
    parts = (f"--B\nContent-Type: text/html\n\n<html>{page}</html>\n" for page in pages)
    return head + "".join(parts) + "--B--\n"


LISTED = "<table><tr><th>Item<th>Price" + "".join(f"<tr><td>Bolt M{n}<td>£{n}" for n in range(8))


def test_mhtml_of_a_menu_around_a_frame_is_its_frame(read):
    records, _, _ = read(mhtml("<a href=/>Home</a><iframe src=cid:f></iframe>", LISTED), "a.mhtml")
    assert len(records) == 8


def test_mhtml_that_ends_inside_its_page_is_refused(read):
    assert read(mhtml(LISTED)[:-60], "a.mhtml") == ([], ["page_cut"], False)


def test_a_non_breaking_hyphen_in_word_stays_a_hyphen(read, tmp_path):
    space = "http://schemas.openxmlformats.org/wordprocessingml/2006/main"
    text = "<w:p><w:r><w:t>Lots 10</w:t><w:noBreakHyphen/><w:t>20</w:t></w:r></w:p>"
    with zipfile.ZipFile(tmp_path / "made", "w") as made:
        made.writestr("[Content_Types].xml", "<Types/>")
        body = f'<w:document xmlns:w="{space}"><w:body>{text}</w:body></w:document>'
        made.writestr("word/document.xml", body)
    assert read((tmp_path / "made").read_bytes(), "a.docx")[0][0]["text"] == "Lots 10-20"
