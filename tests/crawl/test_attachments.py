"""The files that detail pages link to: always listed, and with `attachments` read as well."""

import io
import json
import zipfile
from pathlib import Path

import pytest

from gleanery.readers import attachments
from gleanery.readers.attachments import read_attachment
from tests.boards import loads, publish
from tests.sites import Reply, redirect

SAVED = Path(__file__).parents[1] / "importer/saved"


def saved(name):
    return (SAVED / name).read_bytes()


def zipped(**members):
    with zipfile.ZipFile(file := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in members.items():
            archive.writestr(name.replace("_", "."), data)
    return file.getvalue()


def binary(data, **headers):
    return Reply(data, headers={"Content-Type": "application/octet-stream", **headers})


def serve(site, *links):
    """Publish a record for each piece of markup."""
    for n, link in enumerate(links, 1):
        site.pages[f"/load/{n}"] = (
            f"<aside><a href=/manual.pdf>手册</a></aside><h1>货源{n}</h1><div class=body>"
            f"<p>第{n}批货物需要篷布，明早八点装车，不压车。</p><p>附件：{link}</p></div>"
        )
    return publish(site, loads(len(links))[::-1])


def files_of(workspace):
    workspace.export("loads", file := io.BytesIO(), format="jsonl", all=True)
    return [json.loads(line)["files"] for line in file.getvalue().splitlines()]


def test_urls_are_kept_and_nothing_is_downloaded_unasked(site, workspace, crawl):
    url = serve(
        site,
        "<a href='../f/a.pdf'>公告</a> <a href=/about.html>关于</a>",
        "<a href='/get?id=7'>清单.xlsx</a> <a href='/oss/download?uuid=9'>文件</a>",
        "<a href=# onclick=\"window.open('/f/b.docx')\">下载</a><iframe src=/f/c.pdf></iframe>",
    )
    crawl(url, details=True)

    assert [record.fields["attachments"].split() for record in workspace.records("loads")] == [
        list(map(site.url, paths))
        for paths in (
            ["/f/a.pdf"],
            ["/get?id=7", "/oss/download?uuid=9"],
            ["/f/b.docx", "/f/c.pdf"],
        )
    ]
    assert all(path.startswith(("/list", "/load")) for path in site.paths)


def test_files_are_stored_once_and_found_under_their_records(site, workspace, crawl):
    archive = zipped(list_csv="品名,数量\n石墨烯,3".encode("gbk"), notice_doc=saved("notice.doc"))
    site.pages |= {"/a.zip": binary(archive), "/b": redirect("/c"), "/c": binary(archive)}
    site.pages["/d.xlsx"] = binary(saved("rates.xlsx"))
    links = ("<a href=/a.zip>包</a>", "<a href=/a.zip>包</a>", "<a href=/b>包.zip</a>")
    report = crawl(serve(site, *links, "<a href=/d.xlsx>表</a>"), attachments=True)

    assert (report.status, report.skipped, site.paths.count("/a.zip")) == ("complete", {}, 1)
    paths = [row["path"] for (row,) in files_of(workspace)]
    assert len(set(paths)) == len(list(workspace.path.glob("attachments/*/*"))) == 2
    assert (workspace.path / paths[2]).read_bytes() == archive
    assert workspace.search("石墨烯").total == 3

    assert workspace.refresh()[0].changed == 0
    assert site.paths.count("/a.zip") == 1
    workspace.drop("loads")
    assert not list(workspace.path.glob("attachments/*"))


def test_a_file_that_cannot_be_had_or_read_is_named_and_stops_nothing(site, workspace, crawl):
    site.pages |= {
        "/robots.txt": Reply("User-agent: *\nDisallow: /private", 200),
        "/locked.pdf": binary(saved("locked.pdf")),
        "/login.pdf": "<title>登录</title>",
        "/sent.pdf": binary(b"<html><title>Log in</title>"),
        "/mixed.zip": binary(zipped(good_txt="石墨烯", bad_pdf=b"%PDF-1.4 cut short")),
    }
    names = ("locked.pdf", "login.pdf", "mixed.zip", "gone.pdf", "private.pdf", "sent.pdf")
    report = crawl(serve(site, *(f"<a href=/{n}>{n}</a>" for n in names)), attachments=True)

    assert (report.status, report.failures) == ("complete", {})
    assert all(any(name in note for note in report.notes) for name in names)
    rows = [row for (row,) in files_of(workspace)]
    assert all(row["problem"] for row in rows)
    assert ["path" in row for row in rows] == [True, False, True, False, False, False]
    assert "bad.pdf" in rows[2]["problem"]
    assert workspace.search("石墨烯").total == 1
    assert "/private.pdf" not in site.paths

    site.pages["/gone.pdf"] = binary(saved("notice.pdf"))
    workspace.refresh()
    assert "problem" not in files_of(workspace)[3][0]


def test_a_file_on_a_private_host_that_the_user_did_not_name_is_not_asked_for(
    site, workspace, crawl
):
    with type(site)() as other:
        crawl(serve(site, *[f"<a href={other.url('/a.pdf')}>甲</a>"] * 3), attachments=True)

        assert other.visits == []
    assert all(row["problem"] for (row,) in files_of(workspace))


def test_a_replaced_file_is_read_again(site, workspace, crawl):
    def offer(text):
        def answer(visit):
            is_known = visit.headers["If-None-Match"] == (tag := f'"{len(text)}"')
            return Reply(status=304) if is_known else binary(text.encode(), ETag=tag)

        site.pages["/a.txt"] = answer

    offer("需要石墨烯")
    crawl(serve(site, *["<a href=/a.txt>甲</a>"] * 3), attachments=True)
    workspace.refresh()
    assert workspace.search("石墨烯").total == 3
    offer("改为需要碳纤维")
    workspace.refresh()

    assert (workspace.search("石墨烯").total, workspace.search("碳纤维").total) == (0, 3)
    assert (workspace.path / files_of(workspace)[0][0]["path"]).read_text("utf-8")[-3:] == "碳纤维"


def test_a_link_that_is_signed_afresh_is_no_news_but_a_new_file_is(site, workspace, crawl):
    link = "<a href='/{}.pdf?sign={}'>{}</a>"
    crawl(serve(site, *(link.format(n, "a", "甲") for n in range(3))), details=True)
    links = [link.format(n, "b", "甲") for n in range(3)]
    serve(site, links[0] + link.format(9, "b", "乙"), *links[1:])

    assert workspace.refresh()[0].changed == 1


@pytest.mark.parametrize(
    "name", ["notice.pdf", "notice.doc", "notice.docx", "rates.xls", "rates.xlsx"]
)
def test_a_file_is_read_by_its_content_whatever_it_is_called(name):
    text, problems = read_attachment(saved(name), "")

    assert (len(text.splitlines()) > 2, problems) == (True, [])
    assert read_attachment(zipped(inner=saved(name)), ".zip").text == f"inner\n{text}"


def test_text_past_the_limit_is_named(monkeypatch):
    monkeypatch.setattr(attachments, "MAX_TEXT", 10)
    text, (problem,) = read_attachment(b"0123456789 and more", ".txt")

    assert (text, problem.message.code) == ("0123456789", "readers.long_attachment")
