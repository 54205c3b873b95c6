"""One function finds the main text of detail pages, walked pages and imported ones."""

import pytest

from gleanery.pages.main_content import content
from gleanery.pages.page import Page
from tests.boards import loads, publish

STORY = [
    f"On day {n} the port handled more boxes than in any week before, the harbour office said."
    for n in range(8)
]
TEASER = "<div class=box><h4><a href=/{0}>Other story {0}</a></h4><p>{1}</p></div>"
COMMENT = (
    "<li class=comment><b>Reader {0}</b><p>{1} I saw it myself, on {0} days.</p><a href=#>Reply</a>"
)


def article(number=0):
    body = [f"<p>{line}</p>" for line in (*STORY, f"This is report {number}.")]
    body.insert(
        2, "<figure><img src=a><figcaption>A crane, seen from the quay.</figcaption></figure>"
    )
    return (
        f"<title>Busy port {number} - News</title><nav><a href=/>Home</a></nav><div class=page>"
        f"<div class=story><h1>Busy port {number}</h1><div>2026-05-01 10:30</div>{''.join(body)}"
        "<div class=share-bar>Share this story with your friends.</div></div>"
        f"<div>{''.join(TEASER.format(n, STORY[0]) for n in range(4))}</div>"
        f"<ul id=comments>{''.join(COMMENT.format(n, STORY[1]) for n in range(30))}</ul></div>"
    )


def wanted(number=0):
    return "\n".join([*STORY, f"This is report {number}."])


def test_details_walks_and_imports_keep_the_same_text(site, workspace, tmp_path):
    site.pages |= {f"/load/{n}": article(n) for n in range(1, 4)}
    (tmp_path / "port.html").write_text(article(3))

    workspace.crawl(publish(site, loads(3)), name="details", details=True, delay=0)
    workspace.crawl(site.url("/load/3"), name="walk", site=True, delay=0, max_pages=1)
    workspace.import_files(tmp_path / "port.html", name="saved")

    for name in ("details", "walk", "saved"):
        assert next(workspace.records(name)).fields["text"] == wanted(3)


def test_a_table_keeps_its_rows_and_its_empty_cells():
    table = "<table><tr><td><p>Lot</p><td>Winner<td>Sum<tr><td>1<td><td><p>5</p><p>net</p></table>"

    assert content(Page(f"<div><p>{STORY[0]}<p>{STORY[1]}</p>{table}</div>")).main_text.endswith(
        "\nLot\tWinner\tSum\n1\t\t5 net"
    )


@pytest.mark.parametrize("name", ["has-sidebar", "url-breadcrumb", "comments-open", "share-ready"])
def test_a_wrapper_is_read_whatever_it_is_called(name):
    html = f"<div class={name}>{''.join(f'<p>{line}' for line in STORY)}</div><p>Contact"

    assert content(Page(html)).main_text == "\n".join(STORY)


def test_a_page_of_teasers_has_no_one_text_and_is_kept_whole():
    said = content(Page("".join(TEASER.format(n, line) for n, line in enumerate(STORY))))

    assert said.main_text == said.text
    assert all(line in said.text for line in STORY)


def test_a_comment_after_a_number_is_passed_over():
    assert content(Page("<p>Only 3<!-- live --> left")).main_text == "Only 3 left"
