"""Examples from a record's own page."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import suppress

from msgspec.structs import replace
from selectolax.lexbor import LexborNode

from gleanery.errors import NotFoundError, UsageError
from gleanery.pages.page import Page
from gleanery.rules.apply import apply
from gleanery.rules.details.read import DetailPage
from gleanery.rules.details.templates import read_by_template
from gleanery.rules.examples.candidates import columns_for
from gleanery.rules.examples.columns import cost_of
from gleanery.rules.examples.correct import Corrected
from gleanery.rules.examples.spots import Example, Spot, exactness, loose
from gleanery.rules.examples.table import Finders
from gleanery.rules.learning.selectors import selector_of, upwards
from gleanery.rules.repair.value_stats import family
from gleanery.rules.rule import Column, DetailRule, Rule

_SPOTS_TRIED, _LEVELS = 4, 3
_LONGEST_LABEL = 24


def by_detail_example(
    page: Page, examples: Sequence[Example], rule: Rule, others: Sequence[Page] = ()
) -> Corrected:
    """Return the rule with a detail field for each example. `others` are more records' pages."""

    def template(page: Page) -> int:
        return (
            found[0]
            if (found := read_by_template(rule.details, DetailPage(page)))
            else len(rule.details)
        )

    at = template(page)
    details = [*rule.details, *[DetailRule()] * (at == len(rule.details))]
    alike = [each for each in others if each is not page and template(each) == at]
    finders = [Finders(each) for each in (page, *alike)]
    for name in dict.fromkeys(example.name for example in examples):
        own = [example for example in examples if example.name == name]
        column = replace(_column(finders, own), name=name.removesuffix(" (detail)"))
        details[at] = _with_column(details[at], column)
    return Corrected(replace(rule, details=tuple(details)), [])


def _column(finders: list[Finders], examples: list[Example]) -> Column:
    first, page = examples[0], finders[0].page
    for example in examples:
        if not any(each.spots(example) for each in finders[: 1 if example is first else None]):
            raise NotFoundError("examples.not_on_page", value=example.value[:80])
    spots = finders[0].spots(first)[:_SPOTS_TRIED]
    tried = [
        *dict.fromkeys(each for spot in spots for each in _candidates(page, spot, first.value))
    ]
    whole = Rule("html", tuple(tried))
    rows = [next(iter(apply(whole, each.page)), [""] * len(tried)) for each in finders]
    scored = []
    for at, column in enumerate(tried):
        cells = [row[at] for row in rows]
        fit = exactness(cells[0], first.value, page)
        if fit and all(any(exactness(cell, e.value, page) for cell in cells) for e in examples):
            alike = sum(1 if family(c) == family(first.value) else -0.5 for c in cells if c)
            # On pages that differ in their fields, only a label or a class stays with its value.
            cost = cost_of(column) + 0.1 * column.selector.count(":nth") * (not column.after)
            scored.append((alike / len(cells) - cost + 0.03 * fit, -at))
    if not scored:
        code = "examples.no_one_column" if examples[1:] else "examples.cannot_cut"
        raise UsageError(code, name=first.name, values=[each.value[:80] for each in examples])
    return tried[-max(scored)[1]]


def _candidates(page: Page, spot: Spot, value: str) -> Iterator[Column]:
    """Yield columns as for a record, taking each of the blocks around the value for one."""
    for block in [*upwards(spot.node)][:_LEVELS]:
        with suppress(ValueError):
            own = selector_of(page, block)
            for column in columns_for(block, spot, value, page):
                if not column.selector.startswith(":scope"):
                    yield column
                    yield replace(column, selector=f"{own} {column.selector}")
                    continue
                yield replace(column, selector=column.selector.replace(":scope", own))
                if column.after and column.selector == ":scope":
                    # The label finds its block among all of that kind, wherever it stands.
                    yield replace(column, selector=_kind_of(block))
    if label := _label_before(spot.node):
        yield Column("", _kind_of(spot.node.parent or spot.node), after=label, before=("\n",))


def _kind_of(node: LexborNode) -> str:
    return f"{(node.parent or node).tag} > {node.tag}"


def _label_before(node: LexborNode) -> str:
    """Return the text of the cell or term before a value, which needs no colon to be its label."""
    before = node.prev
    while before is not None and not before.text().strip():
        before = before.prev
    text = " ".join(before.text().split()) if before else ""
    return text if loose(text) and len(text) <= _LONGEST_LABEL else ""


def _with_column(rule: DetailRule, column: Column) -> DetailRule:
    """A label or a declared property of that name gives way to the column."""
    name = column.name
    return replace(
        rule,
        columns=(
            *(each for each in rule.columns if each.name.casefold() != name.casefold()),
            column,
        ),
        labels=tuple(label for label in rule.labels if label != name),
        declared=tuple(each for each in rule.declared if each != name),
    )
