"""Examples on a page whose records are JSON."""

from __future__ import annotations

from collections.abc import Sequence

from msgspec.structs import replace

from gleanery.pages.page import Page
from gleanery.rules.apply import apply
from gleanery.rules.edit import with_column
from gleanery.rules.examples.spots import Example, exactness
from gleanery.rules.json_lists import learn_json, raw_fields
from gleanery.rules.rule import Column, Rule


def by_json_example(page: Page, examples: Sequence[Example], rule: Rule | None) -> Rule | None:
    """Return the first rule that has a field for each example, with those fields as columns."""
    for each in [rule] if rule else learn_json(page):
        if found := _with_fields(each, page, examples):
            return found
    return None


def _with_fields(rule: Rule, page: Page, examples: Sequence[Example]) -> Rule | None:
    own = {column.selector for column in rule.columns if not (column.template or column.labels)}
    raw = [
        Column("", pointer) for pointer in next(raw_fields(rule, page), {}) if pointer not in own
    ]
    columns = (*rule.columns, *raw)
    rows = apply(replace(rule, columns=columns), page)
    names = list(dict.fromkeys(example.name for example in examples))
    for name in names:
        values = [example.value for example in examples if example.name == name]
        fits = [
            min(
                max((exactness(row[at], value, page) for row in rows), default=0)
                for value in values
            )
            for at in range(len(columns))
        ]
        if not max(fits):
            return None
        rule = with_column(rule, replace(columns[fits.index(max(fits))], name=name), names)
    return rule
