"""Telling a list's detail templates apart, and keeping a rule for each."""

from __future__ import annotations

import re
from collections.abc import Iterable

from msgspec import json
from msgspec.structs import replace
from xxhash import xxh3_64_intdigest

from gleanery.pages.main_text import main_text
from gleanery.rules.details.learn import MOST_LABELS
from gleanery.rules.details.read import DetailPage, Reading, read_detail
from gleanery.rules.rule import MAIN_TEXT, DetailRule

DetailRules = tuple[DetailRule, ...]

_METHOD = 1
"""Raise it when a rule comes to read a page otherwise, so that the difference is no news."""
_ALIKE = 0.5
"""The share of their kinds of block that two pages of one template have in common."""
_NUMBER = re.compile(r"\d+")


def read_by_template(rules: DetailRules, page: DetailPage) -> tuple[int, Reading] | None:
    """Return the index of the page's rule, and what it reads.

    That is the first rule that fits, so one added later never changes how a page is read.
    """
    for at, rule in enumerate(rules):
        if _fits(rule, page):
            return at, read_detail(rule, page)
    readings = [(at, read_detail(rule, page)) for at, rule in enumerate(rules) if not rule.marks]
    best = max(readings, key=lambda read: read[1].filled, default=None)
    return best if best and best[1].filled else None


def markup_of(page: DetailPage) -> frozenset[str]:
    """Return the kinds of block that a page is made of."""
    named = ((block.tag, block.node.attrs.get("class")) for block in page.layout.blocks)
    return frozenset(_NUMBER.sub("", f"{tag}.{name}") for tag, name in named if name)


def is_same_template(one: frozenset[str], other: frozenset[str]) -> bool:
    return len(one & other) >= _ALIKE * len(one | other)


def stamp_of(rule: DetailRule) -> int:
    """Return a number that changes when a rule would read another value into a cell."""
    settings = json.encode((_METHOD, replace(rule, labels=(), ignored=())))
    return xxh3_64_intdigest(settings) >> 1  # SQLite's integers are signed.


def with_labels(rules: DetailRules, at: int, names: Iterable[str]) -> DetailRules:
    """Add to one rule the labels that it has not met, as far as it has room."""
    rule = rules[at]
    met = {*rule.names, *rule.ignored}
    new = [name for name in names if name not in met][: max(0, MOST_LABELS - len(rule.labels))]
    return (*rules[:at], replace(rule, labels=(*rule.labels, *new)), *rules[at + 1 :])


def ignoring_removed(old: DetailRules, edited: DetailRules) -> DetailRules:
    """Have edited rules ignore the labels that the edit removed, or they would be learned again."""
    kept = {label for rule in edited for label in rule.names}
    removed = [label for rule in old for label in rule.labels if label not in kept]
    return tuple(replace(r, ignored=tuple(dict.fromkeys([*r.ignored, *removed]))) for r in edited)


def _fits(rule: DetailRule, page: DetailPage) -> bool:
    marks = rule.marks or (rule.text,) * bool(rule.text)
    missing = 0
    for mark in marks:
        missing += page.page.tree.css_first(mark) is None
        if 3 * missing >= len(marks):
            return False
    # A page with prose is not of a template that has none.
    return bool(marks) and (MAIN_TEXT in rule.names or not main_text(page.layout).block)
