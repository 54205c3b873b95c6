"""Cells, detail fields and main text read one markup alike."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

import gleanery
from gleanery.pages.main_content import content
from gleanery.pages.page import Page
from gleanery.pages.styles import struck_selectors
from gleanery.pages.text import visible_text
from gleanery.rules.details.learn import learn_detail
from gleanery.rules.details.read import apply_detail
from gleanery.rules.rule import Column, Rule


@pytest.mark.parametrize(
    ("markup", "shown"),
    [
        ('Steel <span style="display:none">X</span>coils', "Steel coils"),
        ('Steel <b style="color:red; VISIBILITY: hidden"><i>X</i></b>coils', "Steel coils"),
        ("Steel <span hidden>Note: X</span>coils", "Steel coils"),
        ('Steel <span class="sr-only">X</span>coils', "Steel coils"),
        ("Steel <script>X</script><!-- X --><ruby>coils<rt>X</rt></ruby>", "Steel coils"),
        (
            'Steel <style>/* x */ p, div .n{display: none}</style><i class="n">X</i>coils',
            "Steel coils",
        ),
        ("From $39<sup>88</sup>", "From $39.88"),
        ("1.299<sup>95</sup> €", "1.299,95 €"),
        ("£<b>20</b><small>41</small>", "£20.41"),
        ("€20<sup>1</sup>", "€20¹"),
        ("1.5×10<sup>12</sup>", "1.5×10¹²"),
    ],
)
def test_every_reader_sees_the_same_text(markup, shown):
    page = Page(f"<div><b>Cargo:</b> <span class=cargo>{markup}</span></div>")
    rule = Rule("div", (Column("Cargo", ".cargo"),))

    assert gleanery.extract(page.text, rule=rule).records == [{"Cargo": shown}]
    assert apply_detail(learn_detail([page]), page) == {"Cargo": shown}
    assert content(page).text == visible_text(page) == f"Cargo: {shown}"


def test_a_page_that_is_hidden_until_its_scripts_run_is_read_but_a_hidden_part_is_not():
    article = "<p>The port reopens on Monday.</p>"
    whole = Page(f'<div style="display:none">{article}</div>')
    part = Page(f'{article}<div style="display:none">Cheap watches, cheap bags, cheap pills</div>')

    assert content(whole).text == content(part).text == "The port reopens on Monday."


@pytest.mark.parametrize(
    "css",
    [
        "@media (max-width: 600px) { p { color: red } .n { display: none } }",
        ".n { display: none } p:hover .n { display: inline }",
        ".other .n { display: none }",
        ".n:empty, .n + i, } } { .n",
    ],
)
def test_text_that_a_style_only_sometimes_hides_is_read(css):
    assert visible_text(Page(f"<style>{css}</style><p>Steel <i class=n>coils</i>")) == "Steel coils"


@given(st.text(".#>,{}; -_an1é:", max_size=12))
def test_no_style_sheet_stops_a_page_from_being_read(selector):
    page = Page(f"<style>{selector}{{display:none;text-decoration:line-through}}</style><p>Steel")

    assert not page.tree.css(", ".join(["del", *struck_selectors(page.tree)]))
    assert visible_text(page) == "Steel"


def test_noise_that_a_class_hides_stays_out_of_a_title():
    titles = [f"Road works in ward {n} of the old town" for n in range(6)]
    noise = "<span class=noise>x{}q</span>"
    html = "".join(
        f"<li><a href=/{n}>{title[: 6 + n]}{noise.format(n)}{title[6 + n :]}</a> 2026-01-1{n}"
        for n, title in enumerate(titles)
    )

    records = gleanery.extract(f"<style>.noise{{display:none}}</style><ul>{html}</ul>").records

    assert [list(record.values())[::2] for record in records] == [
        [title, f"2026-01-1{n}"] for n, title in enumerate(titles)
    ]


def test_a_badge_is_read_only_where_it_is_shown():
    html = "".join(
        f"<li><a href=/{n}>Load of steel {n}</a> <b class=badge style='{style}'>Urgent</b>"
        for n, style in enumerate(["", "display:none"] * 3)
    )

    records = gleanery.extract(f"<ul>{html}</ul>").records

    assert [record["badge"] for record in records] == ["Urgent", ""] * 3
