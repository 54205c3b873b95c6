"""Giving a rule the columns that examples ask for."""

from __future__ import annotations

import re
import unicodedata
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from msgspec.structs import replace

from gleanery.errors import NotFoundError, UsageError
from gleanery.messages import Message
from gleanery.pages.embedded_json import is_json
from gleanery.pages.page import Page
from gleanery.pages.urls import is_url
from gleanery.rules.edit import free_name, unlabelled, with_column, with_names
from gleanery.rules.examples.columns import Chosen, choose_column
from gleanery.rules.examples.json_fields import by_json_example
from gleanery.rules.examples.lists import list_with
from gleanery.rules.examples.spots import Example, loose
from gleanery.rules.examples.table import Finders, Table
from gleanery.rules.rule import Column, Rule


class Corrected(NamedTuple):
    rule: Rule
    doubts: list[Message]
    """Each says what another example would settle."""


def by_example(page: Page, examples: Sequence[Example], rule: Rule | None = None) -> Corrected:
    """Return a rule with a column for each example. Without a `rule`, they also pick the list.

    Raises NotFoundError for a value that no record shows.
    """
    finders = Finders(page)
    table = None
    if not (rule.kind == "json" if rule else is_json(page)):
        table = Table(rule, finders) if rule else list_with(finders, examples)
    for example in examples:
        if not (table and table.spots(example)):
            if not (rule and table) and (found := by_json_example(page, examples, rule)):
                return Corrected(found, [])
            code = "examples.not_in_list" if finders.spots(example) else "examples.not_on_page"
            code = "examples.not_in_data" if table is None and rule else code
            raise NotFoundError(code, value=example.value[:80])
    assert table
    return _with_examples(table, examples, is_new=rule is None)


def _with_examples(table: Table, examples: Sequence[Example], *, is_new: bool) -> Corrected:
    names = list(dict.fromkeys(example.name for example in examples))
    shown = Counter(at for example in examples for at in table.spots(example))
    near = min(shown, key=lambda at: (-shown[at], at)) if len(names) > 1 else -1
    chosen: dict[str, Chosen] = {}
    for name in names:
        own = [example for example in examples if example.name == name]
        taken = [each.best.cells for each in chosen.values()]
        is_clipped = any(each.value.endswith(("…", "...")) for each in own)
        found = None if is_clipped else choose_column(table, own, taken, near)
        if not (found := found or choose_column(table, _completed(table, own), taken, near)):
            code = "examples.no_one_column" if own[1:] else "examples.cannot_cut"
            raise UsageError(code, name=name, values=[each.value[:80] for each in own])
        chosen[name] = found
    rule = table.rule
    wanted = {name.casefold(): unlabelled(each.best.column) for name, each in chosen.items()}
    for column in rule.columns if is_new else ():
        # Learning happened to give another field this name, and that field is not to be lost.
        if wanted.get(column.name.casefold()) not in (None, unlabelled(column)):
            others = [*rule.columns, *(Column(name, "") for name in names)]
            rule = with_names(rule, {column.name: free_name(column.name, others)})
    for name, (best, _) in chosen.items():
        rule = with_column(rule, replace(best.column, name=name), keeping=names)
    doubts = [_doubt(name, each) for name, each in chosen.items()]
    table = Table(rule, table.finders)
    rule = _without_repeats(table, names)
    if len(rule.identity) == 1 and rule.identity[0] in names:
        keys = table.column(rule.names.index(rule.identity[0]))
        if not all(keys) or len(set(keys)) < len(set(map(tuple, table.cells))):
            rule = replace(rule, identity=())
    return Corrected(rule, [*filter(None, doubts)])


def _completed(table: Table, examples: list[Example]) -> list[Example]:
    """A style may cut a long text short, so an example that is most of a cell stands for it."""

    def whole(example: Example) -> str:
        start = loose(example.value)
        cells = (cell for at in table.spots(example) for cell in table.cells[at])
        found = (c for c in cells if loose(c).startswith(start) and len(loose(c)) < 2 * len(start))
        return next(found, example.value)

    return [example._replace(value=whole(example)) for example in examples]


def _without_repeats(table: Table, names: list[str]) -> Rule:
    """Hide each column that the examples have taken apart, and left next to nothing of."""
    parts = [table.column(table.rule.names.index(name)) for name in names]
    columns = list(table.rule.columns)
    for at, column in enumerate(columns):
        if column.name not in names and _is_covered(table.column(at), parts):
            columns[at] = replace(column, hidden=True)
    return replace(table.rule, columns=tuple(columns))


def _is_covered(cells: list[str], parts: list[list[str]]) -> bool:
    """What is left over in every record alike is a label, and no data, unless it is a unit."""
    rests = []
    for cell, *values in zip(cells, *parts, strict=True):
        if any(_may_have_unit(cell, value) for value in values):
            return False
        rest = loose(cell)
        for value in sorted(map(loose, values), key=len, reverse=True):
            rest = rest.replace(value, "", 1)
        if cell:
            rests.append(None if rest == loose(cell) or (is_url(cell) and rest) else rest)
    left = set(rests) - {""}
    return bool(rests) and None not in left and len(left) <= (len(set(cells)) > 2)


def _may_have_unit(cell: str, value: str) -> bool:
    """Tell whether a bare number has a word or a sign of currency beside it in a cell."""
    head, found, tail = cell.partition(value) if re.fullmatch(r"\d[\d.,]*", value) else ("",) * 3
    beside = head.rstrip()[-1:] + tail.lstrip()[:1] if found else ""
    return any(c.isalpha() or c in "%‰" or unicodedata.category(c) in ("Sc", "So") for c in beside)


def _doubt(name: str, chosen: Chosen) -> Message | None:
    best, rival = chosen
    for number, cell in enumerate(best.cells, 1):
        other = rival.cells[number - 1] if rival else ""
        if cell and other and loose(cell) != loose(other):
            return Message(
                "examples.two_readings", name=name, record=number, one=cell[:60], other=other[:60]
            )
    if 2 * (filled := sum(map(bool, best.cells))) < len(best.cells):
        return Message("examples.few_filled", name=name, filled=filled, count=len(best.cells))
    return None
