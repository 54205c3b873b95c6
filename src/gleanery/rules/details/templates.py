"""Choosing among a list's detail rules, and adding to them."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from gleanery.pages.page import Page
from gleanery.rules.details.learn import MOST_LABELS, apply_detail
from gleanery.rules.rule import DetailRule

DetailRules = tuple[DetailRule, ...]


def read_detail(rules: DetailRules, page: Page) -> tuple[int, dict[str, str]]:
    """Return the index of the page's rule, and the values that it reads.

    That is the first rule that fits, so one added later never changes how a page is read.
    """
    fitting = next((at for at, rule in enumerate(rules) if _fits(rule, page)), None)
    tried = range(len(rules)) if fitting is None else [fitting]
    readings = ((at, apply_detail(rules[at], page)) for at in tried)
    return max(readings, key=lambda read: sum(map(bool, read[1].values())), default=(0, {}))


def with_template(rules: DetailRules, learned: DetailRule, pages: Sequence[Page]) -> DetailRules:
    """Add a rule learned from some pages, or merge it into an earlier one that fits them."""
    for at, rule in enumerate(rules):
        if 2 * sum(_fits(rule, page) for page in pages) > len(pages):
            met = {*rule.names, *rule.ignored}
            columns = (*rule.columns, *(c for c in learned.columns if c.name not in met))
            merged = (*rules[:at], replace(rule, columns=columns), *rules[at + 1 :])
            return with_labels(merged, at, learned.labels)
    return (*rules, learned) if learned.names else rules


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


def _fits(rule: DetailRule, page: Page) -> bool:
    if rule.text:
        return page.tree.css_first(rule.text) is not None
    values = apply_detail(rule, page)
    return any(values[name] for name in rule.labels or rule.names)
