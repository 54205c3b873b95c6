"""Odd and oversized pages: read if they can be, and refused by name if not."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gleanery.errors import LimitError
from gleanery.pages import page as pages
from gleanery.pages.urls import resolve
from gleanery.rules import toml
from gleanery.rules.extract import extract

TABLE = "<table><tr><th>A<th>B<tr><td>x<td>1<tr><td>y<td>2<tr><td>z<td>3</table>"
PATHOLOGICAL = {
    "just too deep": "<div>" * 600 + "x",
    "never closed": "<div>x" * 200_000,
    "closed at the very end": "<span>" * 100_000 + "</span>" * 100_000,
    "closed by the wrong tag": "<div></span>" * 100_000,
    "formatting carried forward": "".join(f"<p><b id={n}>x</p>" for n in range(50_000)),
}


@pytest.mark.parametrize("name", PATHOLOGICAL)
def test_a_page_that_nests_too_deeply_is_refused(name):
    with pytest.raises(LimitError, match="512 deep"):
        extract(PATHOLOGICAL[name])


def test_an_element_with_endless_attributes_is_refused_but_a_long_value_is_not():
    words = " ".join(f"a{n}" for n in range(100_000))

    with pytest.raises(LimitError, match="2,000 attributes"):
        extract(f"<p {words}>")
    assert extract(f'<svg><path d="{words}"/></svg>{TABLE}').records


def test_a_table_wider_than_the_limit_is_refused():
    rows = ["<tr>" + "".join(f"<td>{n * row}" for n in range(1001)) for row in range(1, 6)]

    with pytest.raises(LimitError, match="1,001 fields"):
        extract(f"<table><tr>{'<th>A' * 1001}{''.join(rows)}</table>")


def test_a_page_that_is_too_long_is_refused(monkeypatch):
    monkeypatch.setattr(pages, "LONGEST", 50)

    with pytest.raises(LimitError, match="the limit is 50"):
        extract(TABLE)


def test_a_list_just_inside_the_depth_limit_is_read():
    assert len(extract("<div>" * 500 + TABLE).records) == 3


def test_a_long_sloppy_table_is_not_mistaken_for_a_deep_one():
    rows = "".join(
        f"<tr><td><font size={n}><p>Load {n}<td><a href=/{n}><b>{n} t" for n in range(3000)
    )

    assert len(extract(f"<table>{rows}</table>").records) == 3000


def test_spans_cannot_blow_a_table_up():
    rows = f"<tr><td rowspan=0 colspan=200>{'x' * 150}<td>0" + "".join(
        f"<tr><td>{n}" for n in range(5000)
    )

    with pytest.raises(LimitError, match="rowspan"):
        extract(f"<table><tr><th>A<th>B{rows}</table>", rule=extract(TABLE).rule)


MARKUP = """
<div>|</div>|<li>|<ul>|</ul>|<table>|<tr>|<td>|<th>|</table>|<p>|<br>|<b>|</b>|<dt>|<dd>|</a>|<h2>
<td rowspan=2>|<td colspan=x>|<a href=/{}>|<a href>|<img src={}>|<x:y>|</span>|<span class="1a b:c">
<span class='"'>|<i hidden>|<div class id=-1>|<svg><a>|<p itemprop='a"b'>|<!-- note -->
{}|word {}|Label: {}|标签：|$| |…|²|·|Next
"""
PIECES = st.sampled_from(MARKUP.strip().replace("\n", "|").split("|"))


@settings(derandomize=True, max_examples=300, deadline=None)
@given(st.lists(st.lists(PIECES, max_size=14), min_size=1, max_size=3), st.integers(1, 9))
def test_any_repeated_markup_gives_rules_that_can_be_saved_and_applied(templates, count):
    html = "".join(
        "".join(templates[n % len(templates)]).replace("{}", str(n * 7)) for n in range(count)
    )

    listing = extract(html, "https://example.org/")

    for rule in filter(None, [listing.rule, *listing.runners_up]):
        assert extract(html, "https://example.org/", rule=toml.loads(toml.dumps(rule))).records


@settings(derandomize=True, max_examples=300, deadline=None)
@given(
    st.text("/a.?=%&#~ é\\:", max_size=9),
    st.sampled_from(["https://u:p@a.org:81/x/y?z", "file:///x", ""]),
)
def test_the_quick_way_to_join_a_link_agrees_with_the_standard(href, url):
    assert pages.Page("", url).resolve(f"/{href}") == resolve(url or f"/{href}", f"/{href}")


@pytest.mark.parametrize("sign", "★¥×—µ①\xa0")
def test_signs_in_classes_and_tags_give_selectors_that_parse(sign):
    rows = "".join(
        f'<li class="load{sign}"><a href="/{n}">Load number {n}</a> <b{sign}>{n} t</b{sign}>'
        for n in range(6)
    )
    assert len(extract(f"<ul>{rows}</ul>", "https://example.org/").records) == 6
