"""Struck-out prices. The price is what one pays, and the old one gets a column of its own."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import islice, pairwise
from typing import NamedTuple

from msgspec.structs import replace
from selectolax.lexbor import LexborNode

from gleanery.errors import StaleRuleError
from gleanery.pages.page import Page
from gleanery.pages.styles import struck_selectors
from gleanery.pages.text import lines_of, text_nodes, text_of
from gleanery.rules.apply import PageRows, find_records, read_records, try_columns
from gleanery.rules.edit import free_name
from gleanery.rules.learning.paths import line_to, selectors_for, step_of
from gleanery.rules.learning.selectors import children
from gleanery.rules.region import around
from gleanery.rules.rule import Column, Rule
from gleanery.values.patterns import CURRENCY, MONEY_AFTER, PRICE, kind

_INLINE_STRIKE = "[style*=line-through]"
_STRIKING = f"del, s, strike, {_INLINE_STRIKE}"
# Words only suggest: the amount that they mark must also be the higher of two.
_OLD_WORDS = (
    "old|was|orig(?:in(?:al)?)?|regular|list|market|compare|strike|struck|through|cross(?:ed)?"
    "|del(?:eted)?|before|prev(?:ious)?|former|rrp|msrp|yuanjia"
)
_OLD_CLASS = re.compile(rf"(?i:(?:^|[\s_-]|price)(?:{_OLD_WORDS}))(?![a-oq-z])")
_OLD_LABEL = re.compile(
    r"\W?(?:(?i:was|rrp|msrp|(?:list|regular|original) price)\b|原[价價]|市场价)"
)
_LABEL_AND_COLON = re.compile(rf"(?=\w){_OLD_LABEL.pattern}[:：]?")
_SAVING = re.compile(r"%|折|省|减|(?i:\b(?:save|off)\b)|^[-−]")
_UNIT_PRICE = re.compile(r"\d[\d,. ]*[^\W\d]{1,3}")
_NUMBER = re.compile(r"\d(?:[\d,.]*\d)?")
_FIGURES = re.compile(r"[\d,.]+")
_SEVERAL_NUMBERS = re.compile(r"\d[^\d.,]+\d")
_AMOUNT_WITH_UNIT = re.compile(rf"({CURRENCY})? ?\d[\d,.]* ?({MONEY_AFTER}|[A-Za-z]{{2,3}}\b)?")
_LONGEST_AMOUNT = 40
_MOST_TRIED = 12

_Amount = tuple[list[LexborNode], str]
"""The elements from a record down to a text that is one amount, and that text."""


class _Reduction(NamedTuple):
    """One record's old price, and the price that replaces it."""

    old: LexborNode
    new: LexborNode
    """The element around the new price. It may hold the old one too."""
    old_number: str
    new_number: str

    def is_in(self, cell: str, *, only_new: bool) -> bool:
        old, new = self.old_number, self.new_number
        wanted = {new, old + new, new + old, new if only_new else old}
        return len(cell) <= 2 * _LONGEST_AMOUNT and not wanted.isdisjoint(_NUMBER.findall(cell))


def with_old_price(rule: Rule, page: Page, *, is_new: bool = False) -> tuple[Rule, str] | None:
    """Return a rule that keeps old prices apart, and their column's name; None if none is needed.

    A new rule may also lose the columns that were learned for the two prices of reduced records.
    """
    if rule.kind != "html" or not _may_have_prices(find_records(rule, page), page):
        return None
    reading = read_records(rule, page)
    if not (reduced := dict(_reductions(page, reading))):
        return None
    texts = [at for at, column in enumerate(rule.columns) if not column.attribute]

    def reads(at: int, *, only_new: bool = False) -> bool:
        cells = ((reading.cells[i][at], one) for i, one in reduced.items())
        hits = [one.is_in(cell, only_new=only_new) for cell, one in cells if cell]
        return 2 * sum(hits) > len(hits)

    plain = [row for i, row in enumerate(reading.cells) if i not in reduced]
    # Where reduced records have other markup, the usual price is missing from just those.
    emptied = [at for at in texts if not any(reading.cells[i][at] for i in reduced)]
    involved = [at for at in texts if reads(at)]
    involved += [at for at in emptied if _holds_prices([row[at] for row in plain], reduced)]
    if not involved:
        return None
    price = max(
        involved, key=lambda at: (sum(bool(r[at]) for r in plain), reads(at, only_new=True))
    )
    only_old = [at for at in involved if at != price and not reads(at, only_new=True)]
    old = _selector(reading, {i: one.old for i, one in reduced.items()})
    column = _paying(rule, price, old, page, reading, reduced) if old else None
    if column is None and not is_new and reads(price) and not reads(price, only_new=True):
        raise StaleRuleError("repair.old_prices_unread", name=rule.names[price])
    if column is None or (column == rule.columns[price] and only_old and not is_new):
        return None
    columns = dict(enumerate(rule.columns)) | {price: column}
    name = column.name
    if is_new:
        spare = {at for at in involved if not any(row[at] for row in plain)}
        for at in (spare | {*_pieces_of(column, rule, page, reading)}) - {price}:
            del columns[at]
        is_named = column.heading or column.after or not name.isascii()
        if not is_named and "price" not in (c.name for c in columns.values()):
            columns[price] = replace(column, name=(name := "price"))
    name = f"old_{name}" if name.isascii() else f"原{name}"
    earlier = next((at for at, each in columns.items() if each.name == name), None)
    if earlier is not None and not any(row[earlier] for row in plain):
        columns[earlier] = replace(
            columns[earlier], selector=_either(columns[earlier].selector, old)
        )
    elif is_new or not only_old:
        name = free_name(name, columns.values())
        label = _LABEL_AND_COLON.match(text_of(next(iter(reduced.values())).old))
        columns[len(rule.columns)] = Column(name, old, prefix=label[0] if label else "")
    identity = rule.identity if is_new else rule.key_names
    widened = replace(rule, columns=tuple(columns.values()), identity=identity)
    return (widened, name) if widened.columns != rule.columns else None


def _pieces_of(price: Column, rule: Rule, page: Page, reading: PageRows) -> Iterator[int]:
    """Yield the columns that hold only a price's units or its cents."""
    (paid,) = try_columns(rule, page, [price])
    for at in range(len(rule.columns)):
        cells = [(row[at], paid.get(i, "")) for i, row in enumerate(reading.cells) if row[at]]
        if len(cells) > 2 and all(_FIGURES.fullmatch(a) and a in b for a, b in cells):
            yield at


def _may_have_prices(records: list[LexborNode], page: Page) -> bool:
    """Most lists have no price and nothing struck out, which is quick to see."""
    sample = records[:: len(records) // _MOST_TRIED + 1]
    return bool(records) and (
        around(records).css_first(_striking(page)) is not None
        or any(PRICE.search(record.text(separator=" ")) for record in sample)
    )


def _striking(page: Page) -> str:
    return ", ".join([_STRIKING, *struck_selectors(page.tree)])


def _holds_prices(cells: list[str], reduced: dict[int, _Reduction]) -> bool:
    sample = _NUMBER.sub("", text_of(next(iter(reduced.values())).old)).strip()
    return bool(cells) and all(cell and _NUMBER.sub("", cell).strip() == sample for cell in cells)


def _paying(
    rule: Rule, price: int, old: str, page: Page, reading: PageRows, reduced: dict[int, _Reduction]
) -> Column | None:
    """Return the price column, changed as little as it takes to read each new price alone."""
    column = rule.columns[price]
    inside = _either(*(f"{each} *" for each in old.split(", ")))
    unstruck = f":is({column.selector}):not({old}, {inside})"
    without = replace(column, without=_either(column.without, old))
    trials = [
        column,
        without,
        replace(column, selector=unstruck),
        replace(without, selector=unstruck),
    ]
    if new := _selector(reading, {i: one.new for i, one in reduced.items()}, loose=True):
        either = f":is({_either(column.selector, new)}):not({old}, {inside})"
        trials += [replace(column, selector=_either(column.selector, new))]
        trials += [replace(each, selector=either) for each in (column, without)]

    def is_right(at: int, value: str) -> bool:
        if at not in reduced:
            return reading.cells[at][price] in ("", value)
        first, *others = _NUMBER.findall(value) or [""]
        return first == reduced[at].new_number and reduced[at].old_number not in others

    for trial, values in zip(trials, try_columns(rule, page, trials), strict=True):
        if all(is_right(at, values.get(at, "")) for at in range(len(reading.cells))):
            return trial
    return None


def _selector(reading: PageRows, nodes: dict[int, LexborNode], *, loose: bool = False) -> str:
    """Return a selector that matches each of these records' nodes, and nothing else.

    If `loose`, it may match anything in the other records, and the old price beside each node.
    """
    chosen: list[str] = []
    left = dict(nodes)
    while left and len(chosen) < _MOST_TRIED:
        at, node = next(iter(left.items()))
        for selector in _selectors_for(reading.records[at], node):
            hits = {i: record.css(selector) for i, record in enumerate(reading.records)}
            ours = {i for i in nodes if any(hit.mem_id == nodes[i].mem_id for hit in hits[i])}
            count = sum(len(some) for i, some in hits.items() if i in nodes or not loose)
            if at in ours and count <= len(ours) * (2 if loose and "." in selector else 1):
                chosen.append(selector)
                left = {i: each for i, each in left.items() if i not in ours}
                break
        else:
            return ""
    return "" if left else _either(*chosen)


def _selectors_for(record: LexborNode, node: LexborNode) -> Iterator[str]:
    if "line-through" in (node.attrs.get("style") or ""):
        yield f"{node.tag}{_INLINE_STRIKE}"
    *by_class, by_position = selectors_for(record, node)
    yield from by_class
    # Marked up as any price is, an old one is told by what follows it.
    for one, following in pairwise(children(node.parent or node)):
        if one.mem_id == node.mem_id:
            yield f"{step_of(node)}:has(+ {step_of(following)})"
    yield by_position


def _either(*selectors: str) -> str:
    return ", ".join(dict.fromkeys(filter(None, selectors)))


def _reductions(page: Page, reading: PageRows) -> Iterator[tuple[int, _Reduction]]:
    if not reading.rows:
        return
    striking = _striking(page)
    struck = {node.mem_id for node in around(reading.records).css(striking)}
    # Walking every record would slow learning, and most have neither sign.
    suspects = {
        at: record
        for at, record in enumerate(reading.records)
        if (struck and record.css_first(striking))
        or len(PRICE.findall(record.text(separator=" "))) > 1
    }
    others = (record for at, record in enumerate(reading.records) if at not in suspects)
    usual = {
        step_of(line[-1])
        for r in islice(others, _MOST_TRIED * bool(suspects))
        for line, _ in _amounts(r)
    }
    for at, record in suspects.items():
        if found := _reduction(_amounts(record), struck, usual):
            yield at, found


def _amounts(record: LexborNode) -> list[_Amount]:
    return [
        (line_to(record, parent) or [record], text)
        for _, parent, text in text_nodes(record)
        if len(text) <= _LONGEST_AMOUNT
        and (kind(text) == "number" or _UNIT_PRICE.fullmatch(text) or PRICE.search(text))
        if not _SAVING.search(text) and not _SEVERAL_NUMBERS.search(text)
    ]


def _reduction(amounts: list[_Amount], struck: set[int], usual: set[str]) -> _Reduction | None:
    """`usual` describes the elements of the amounts in records that have only one price."""

    def is_restyled(node: LexborNode) -> bool:
        """A class added to the usual price's may strike it out in a style sheet that is unread."""
        own, twins = set(step_of(node).split(".")), children(node.parent or node)
        has_more = any("." in step and own > set(step.split(".")) for step in usual)
        return has_more and sum(bool(PRICE.search(text_of(each))) for each in twins) == 2

    # An element around many numbers is not worth reading. Two may be a price and its cents.
    held = Counter(node.mem_id for line, _ in amounts for node in line[:-1])
    lone = [
        [n for n in line[:-1] if held[n.mem_id] < 3 and not _SEVERAL_NUMBERS.search(text_of(n))]
        + line[-1:]
        for line, _ in amounts
    ]
    for is_marked in (lambda node: node.mem_id in struck, _is_called_old, is_restyled):
        for (line, _), alone in zip(amounts, lone, strict=True):
            old = next(filter(is_marked, alone), None)
            if old is None or not (new := _replacement(line, old, amounts, struck)):
                continue
            numbers = [_NUMBER.findall(each)[0] for each in (text_of(old), new[1])]
            if old.mem_id in struck or size_of(numbers[0]) > size_of(numbers[1]):
                return _Reduction(old, new[0], *numbers)
    return None


def _replacement(
    line: list[LexborNode],
    old: LexborNode,
    amounts: Sequence[_Amount],
    struck: set[int],
) -> tuple[LexborNode, str] | None:
    """Return the amount nearest to an old one that is written like it: its element and text."""
    ids = [node.mem_id for node in line]
    unit = _unit(text_of(old))
    found = []
    for other, text in amounts:
        if any(node.mem_id in struck or node.mem_id == old.mem_id for node in other):
            continue
        own = [node for node in other if node.mem_id not in ids]
        shared = len(other) - len(own)
        whole = [node for node in own if not _SEVERAL_NUMBERS.search(text_of(node))]
        shown = text_of(whole[0]) if whole else text
        if shared and not (whole and whole[0].mem_id != other[-1].mem_id):
            # A price's sign and cents may stand beside the old one, with nothing around them.
            rest = " ".join(lines_of(other[shared - 1], {old.mem_id}))
            numbers = _NUMBER.findall(rest)
            if len(numbers) == 1 and numbers != _NUMBER.findall(shown):
                whole, shown = [other[shared - 1]], rest
        # An instalment, such as "$95/mo", is no new price for the whole.
        if len(shown) > _LONGEST_AMOUNT or ("/" in shown and "/" not in text_of(old)):
            continue
        # Within one element, the currency may be written only once.
        if unit == _unit(shown) or (shared and not (unit and _unit(shown))):
            found.append((shared, whole[0] if whole else other[-1], shown))
    return max(found, key=lambda each: each[0])[1:] if found else None


def _is_called_old(node: LexborNode) -> bool:
    names = f"{node.attrs.get('class') or ''} {node.attrs.get('data-testid') or ''}"
    return bool(_OLD_CLASS.search(names) or _OLD_LABEL.match(text_of(node)))


def _unit(text: str) -> str:
    """Return the signs or letters that touch an amount's number."""
    found = _AMOUNT_WITH_UNIT.search(text)
    return (found[1] or found[2] or "") if found else ""


def size_of(amount: str) -> tuple[int, str]:
    """Order amounts that one site writes one way, whatever its separators."""
    number = found[0] if (found := _NUMBER.search(amount)) else ""
    whole, cents, *_ = *re.split(r"[.,](?=\d\d?$)", number), ""
    return int(re.sub(r"\D", "", whole) or 0), cents.ljust(2, "0")
