"""A learned table says what may be wrong with it, and its confidence falls accordingly."""

import pytest

import gleanery
from gleanery.pages.page import Page
from gleanery.rules.choose import choose

URL = "https://example.org/notices"
TOWNS = ["Oslo", "Riga", "Kiel", "Gdansk", "Turku", "Malmo", "Bergen", "Tartu", "Lund", "Pori"]


def notices(detail, after=""):
    items = "".join(
        f"<li class=notice><h3><a href=/notice/{100 + n}>Repair of the harbour wall at {town}</a>"
        f"</h3><time>2024-05-1{n}</time>{detail(n, town)}</li>"
        for n, town in enumerate(TOWNS)
    )
    return f"<main><ul class=notices>{items}{after}</ul></main>"


PLAIN = notices(lambda n, town: f"<p>{town}</p>")
STRAYS = "".join(
    f"<div class=boxed><a href=/notice/{n}>Dredging of the channel at Visby</a>"
    "<b>2024-05-02</b><b>Visby</b></div>"
    for n in (201, 202, 203)
)
DOUBTFUL = {
    "3 blocks that look like records were not read.": notices(lambda n, t: f"<p>{t}</p>", STRAYS),
    "may be two fields, as in 'Oslo / works'": notices(lambda n, t: f"<p>{t} / works</p>"),
    "has dates or prices in some records": notices(lambda n, t: f"<p>{t if n % 2 else f'${n}0'}"),
    "2 records are marked as advertising.": notices(lambda n, t: "<i>Sponsored</i>" * (n < 2)),
}


def test_a_plain_table_has_no_doubts():
    listing = gleanery.extract(PLAIN, URL)

    assert listing.doubts == ()
    assert listing.rule.confidence > 0.85


@pytest.mark.parametrize("words", DOUBTFUL)
def test_a_doubt_is_specific_and_lowers_the_confidence(words):
    listing = gleanery.extract(DOUBTFUL[words], URL)

    (doubt,) = listing.doubts
    assert words in str(doubt)
    assert listing.rule.confidence < gleanery.extract(PLAIN, URL).rule.confidence
    assert choose(Page(DOUBTFUL[words], URL), []).notes == [doubt]


def test_the_preview_shows_the_doubts(tmp_path):
    words, html = next(iter(DOUBTFUL.items()))
    path = tmp_path / "notices.html"
    path.write_text(html, encoding="utf-8")

    (preview,) = gleanery.Workspace.preview([str(path)])

    assert [str(note) for note in preview.notes] == [words]
