"""Examples for records that are data, whose fields need only be told apart by their values."""

from __future__ import annotations

from collections.abc import Sequence

from msgspec.structs import replace

from gleanery.pages.page import Page
from gleanery.rules.apply import apply
from gleanery.rules.edit import with_column
from gleanery.rules.examples.spots import Example, exactness
from gleanery.rules.json_lists import learn_json, raw_fields
from gleanery.rules.rule import Column, Row, Rule


def by_json_example(page: Page, examples: Sequence[Example], rule: Rule | None) -> Rule | None:
    """Return the first rule that has a field for each example, with those fields as columns."""
    for each in [rule] if rule else learn_json(page):
        own = {c.selector for c in each.columns if not (c.template or c.labels)}
        raw = [Column("", at) for at in next(raw_fields(each, page), {}) if at not in own]
        wider = replace(each, columns=(*each.columns, *raw))
        if found := by_cells(each, wider.columns, apply(wider, page), examples, page):
            return found
    return None


def by_cells(
    rule: Rule, columns: Sequence[Column], rows: list[Row], examples: Sequence[Example], page: Page
) -> Rule | None:
    """Return the rule with those of some columns whose cells are the examples, if all are."""
    names = list(dict.fromkeys(example.name for example in examples))
    for name in names:
        values = [example.value for example in examples if example.name == name]
        fits = [
            min(max((exactness(row[at], each, page) for row in rows), default=0) for each in values)
            for at in range(len(columns))
        ]
        if not max(fits):
            return None
        rule = with_column(rule, replace(columns[fits.index(max(fits))], name=name), names)
    return rule
