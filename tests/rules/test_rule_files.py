"""The rule's file: written for people, obeyed when edited, and refused clearly when broken."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gleanery.errors import FormatError, NotFoundError, StorageError
from gleanery.rules import toml
from gleanery.rules.extract import extract
from gleanery.rules.rule import Column, Rule

HTML = "<div class=list>{}</div>".format(
    "".join(
        f"<div class=load data-id={n}><h3><a href=/l/{n}>{goods}</a> <b>new</b></h3>"
        f"<p>From: {city} | by road<br>{n} t</p><i>x</i><i>y</i></div>"
        for n, (goods, city) in enumerate([("Steel", "Oslo"), ("Fish", "Riga"), ("Oil", "Kiel")], 1)
    )
)
GOOD = 'format = 1\nrecords = "div.load"\n\n[[columns]]\nname = "goods"\nselector = "a"\n'


def test_a_learned_rule_survives_its_file(tmp_path):
    listing = extract(HTML, "https://example.org/")
    toml.save(listing.rule, tmp_path / "rule.toml")

    assert 'records = "div.list > div.load"' in (tmp_path / "rule.toml").read_text("utf-8")
    assert toml.load(tmp_path / "rule.toml") == listing.rule


@settings(derandomize=True, max_examples=60, deadline=None)
@given(st.text(min_size=1), st.lists(st.text(min_size=1), max_size=3))
def test_any_label_survives_the_file(after, before):
    rule = Rule('li[title="a"]', (Column("名称", "a", after=after, before=tuple(before)),))

    assert toml.loads(toml.dumps(rule)) == rule


@pytest.mark.parametrize(
    ("settings_", "value"),
    [
        ('selector = "h3"', "Steel new"),
        ('selector = "h3"\nwithout = "b"', "Steel"),
        ('selector = "p"\nline = -1', "1 t"),
        ('selector = "p"\nafter = "From:"\nbefore = ["|"]', "Oslo"),
        ('selector = "i"\nevery = true', "x, y"),
        ('selector = ":scope"\nattribute = "data-id"', "1"),
        ('selector = ":scope > h3 > a"\nattribute = "href"', "https://example.org/l/1"),
        ('selector = ".gone, b"', "new"),
    ],
)
def test_an_edited_rule_is_obeyed(settings_, value):
    rule = toml.loads(f'{GOOD}\n[[columns]]\nname = "extra"\n{settings_}')

    first = extract(HTML, "https://example.org/", rule=rule).records[0]

    assert first == {"goods": "Steel", "extra": value}


def test_a_file_as_notepad_saves_it_is_read(tmp_path):
    (tmp_path / "rule.toml").write_bytes(GOOD.replace("\n", "\r\n").encode("utf-8-sig"))

    assert toml.load(tmp_path / "rule.toml").names == ["goods"]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (GOOD.replace("1", "3") + "novelty = 1", "newer than this program"),
        (GOOD.replace("1", '"one"'), "`format` should be 1"),
        (GOOD.replace('"a"', '"a'), "not valid TOML.*line 6"),
        ("x = " + "9" * 5000, "not valid TOML"),
        ('next = "div.p, *"\n' + GOOD, "`next`.*not a CSS selector"),
        ("", "lacks `records`"),
        ('records = "li"\ncolumns = []', "no columns"),
        (GOOD.replace("selector", "selecter"), "no setting `selecter`.*'selector'.*table 1"),
        (GOOD + 'next = "a.next"', "belongs above"),
        (GOOD.replace('"a"', "5"), "Expected text in quotes"),
        (GOOD.replace('"a"', '"a::attr(href)"'), "not a CSS selector.*attribute ="),
        (GOOD.replace("div.load", "div["), "`records`.*not a CSS selector"),
        (GOOD + GOOD.partition("\n\n")[2], "2 columns are named 'goods'"),
        ('identity = ["good"]\n' + GOOD, "not a column.*'goods'"),
        (GOOD.replace("goods", "_id"), "start with _"),
        (GOOD + '[[details]]\nlables = ["a"]', "no setting `lables`.*'labels'.*details.. table 1"),
        (GOOD + '[[details]]\ntext = "div["', "`text`.*not a CSS selector"),
    ],
)
def test_a_broken_rule_says_what_is_wrong(text, message):
    with pytest.raises(FormatError, match=message):
        toml.loads(text)


def test_a_file_that_cannot_be_used_says_why(tmp_path):
    (tmp_path / "gbk.toml").write_bytes(GOOD.replace("goods", "货物").encode("gbk"))

    with pytest.raises(FormatError, match="Save it as UTF-8"):
        toml.load(tmp_path / "gbk.toml")
    with pytest.raises(NotFoundError, match="no rule file"):
        toml.load(tmp_path / "missing.toml")
    with pytest.raises(StorageError, match="cannot be saved"):
        toml.save(toml.loads(GOOD), tmp_path / "no folder" / "rule.toml")
