"""Choosing, of all the columns that give the examples, the one that the user meant."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import islice
from typing import NamedTuple

from msgspec.structs import replace

from gleanery.pages.text import has_word
from gleanery.pages.urls import is_url
from gleanery.rules.cells import is_cut
from gleanery.rules.edit import gathered_fields, unlabelled
from gleanery.rules.examples.candidates import columns_for, narrowed
from gleanery.rules.examples.spots import Example, Spot, exactness, loose
from gleanery.rules.examples.table import Table
from gleanery.rules.repair.value_stats import family, shape
from gleanery.rules.rule import Column

_RECORDS_TRIED, _SPOTS_TRIED, _MOST_TRIED = 2, 4, 400
# Scores are shares of the records. Learning has compared all the records, so its columns get a
# head start, and each cut must pay for itself.
_LEARNED_BONUS, _AGREEMENT_BONUS, _INEXACT_COST = 0.12, 0.02, 0.03
_SIGN_COST, _WORD_COST, _LINE_COST, _SPACE_COST = 0.04, 0.12, 0.15, 0.35
_CONSTANT_COST, _TAKEN_COST, _UNSEEN_COST = 0.05, 0.5, 0.1
_STRAY_COST, _TELLING = 0.5, 8
"""A shorter cell may be that of another field by chance."""
_UNCUT_COST = 2
_DOUBTFUL = 0.1
"""A rival column within this of the best is worth asking about."""


class Reading(NamedTuple):
    """A column, and its cell in each record."""

    column: Column
    cells: list[str]
    is_own: bool = False
    """The rule has it already."""
    score: float = 0.0


class Chosen(NamedTuple):
    best: Reading
    rival: Reading | None
    """Another reading of the examples that is about as likely."""


def choose_column(
    table: Table, examples: Sequence[Example], taken: Sequence[list[str]] = (), near: int = -1
) -> Chosen | None:
    """Return the likeliest column that gives all the examples, which are of one column.

    `taken` are the cells of columns that other examples have claimed, and `near` is the record in
    which most of those stand.
    """
    places = [table.spots(example) for example in examples]
    if not all(places):
        return None
    places = [{near: each[near]} if near in each and len(places) < 2 else each for each in places]
    readings = _readings(table, examples, places)
    name = examples[0].name
    before = table.column(table.rule.names.index(name)) if name in table.rule.names else []

    foreign = _other_fields(table, examples, places)

    def fit(reading: Reading, number: int) -> int:
        value = examples[number].value
        return max(exactness(reading.cells[at], value, table.page) for at in places[number])

    def ranked(some: Iterator[Reading], numbers: Sequence[int]) -> list[Reading]:
        values = [examples[number].value for number in numbers]
        scored = [
            each._replace(
                score=_score(each, values, before, taken, foreign, table.cells)
                - _INEXACT_COST * (2 - least)
            )
            for each in some
            if (least := min(fit(each, number) for number in numbers))
        ]
        return sorted(scored, key=lambda each: -each.score)

    found = ranked(iter(readings), range(len(examples)))
    if not found and len(examples) > 1:
        # Such as a price that is in other markup when it is reduced.
        parts = [ranked(iter(readings), [number]) for number in range(len(examples))]
        found = ranked(_joined(table, parts), range(len(examples)))
    if not found:
        return None
    found = [each for each in found if not _adds_records(table, each, places)] or found
    # A value that has an element to itself is not cut out of a longer text, but by its label.
    if any(not is_cut(each.column) and fit(each, 0) == 2 for each in found):
        found = [each for each in found if each.is_own or not _is_cut_blindly(each.column)]
    # Of two fields that show the value, the one that spells it so is meant.
    if own := next((each for each in found if each.is_own and fit(each, 0) == 2), None):
        found = [each for each in found if fit(each, 0) == 2 and not _wraps(each, own)]
    best = found[0]
    if before and not best.is_own and not any(before[at] for each in places for at in each):
        best = _widened(table, name, best) or best
    rivals = (each for each in found if each.score > best.score - _DOUBTFUL and _differ(each, best))
    return Chosen(best, next(rivals, None))


def _readings(
    table: Table, examples: Sequence[Example], places: list[dict[int, list[Spot]]]
) -> list[Reading]:
    tried: dict[Column, None] = {}
    for example, found in zip(examples, places, strict=True):
        tried |= dict.fromkeys(islice(_candidates(table, example, found), _MOST_TRIED))
    learned = [column for column in table.rule.columns if not column.parts]
    learned += gathered_fields(table.rule)
    columns = [*learned, *tried]
    readings = [
        Reading(column, cells, at < len(learned))
        for at, (column, cells) in enumerate(zip(columns, table.values(columns), strict=True))
    ]
    for example, found in zip(examples, places, strict=True):
        if example.element is not None:
            # Where a record shows a value twice, a click says which one is meant.
            pointed = [
                each
                for each in readings
                if any(exactness(each.cells[at], example.value, table.page) for at in found)
                and table.reads(each.column, found)
            ]
            readings = pointed or readings
    return readings


def _candidates(table: Table, example: Example, found: dict[int, list[Spot]]) -> Iterator[Column]:
    for at in islice(found, _RECORDS_TRIED):
        for column, cell in zip(table.rule.columns, table.cells[at], strict=True):
            if loose(example.value) in loose(cell) and not (is_url(cell) or column.parts):
                yield from narrowed(column, cell, example.value, table.page)
        for spot in found[at][:_SPOTS_TRIED]:
            yield from columns_for(table.records[at], spot, example.value, table.page)


def _other_fields(
    table: Table, examples: Sequence[Example], places: list[dict[int, list[Spot]]]
) -> list[set[str]]:
    """Return each record's cells in the columns that hold something else beside the examples."""
    beside = [
        (loose(example.value), table.cells[at])
        for example, found in zip(examples, places, strict=True)
        for at in found
    ]
    others = [
        column
        for column in range(len(table.rule.columns))
        if all(
            (cell := loose(row[column])) not in value and value not in cell for value, row in beside
        )
    ]
    return [{row[column] for column in others} for row in table.cells]


def _score(
    reading: Reading,
    values: list[str],
    before: list[str],
    taken: Sequence[list[str]],
    foreign: list[set[str]],
    rows: Sequence[list[str]],
) -> float:
    """Reward cells that are like the examples, and charge for those that are not."""
    column, cells = reading.column, reading.cells
    total = sum(
        # A selector that goes by place strays into another field where a record lacks one.
        -_STRAY_COST
        if len(cell) >= _TELLING
        and any(other in cell for other in others if 2 * len(other) > len(cell))
        else max(_likeness(cell, value) for value in values)
        for cell, others in zip(cells, foreign, strict=True)
        if cell
    )
    if not reading.is_own and " " not in "".join(values):
        # If every text that the cut misses has two words, it went by another field's value.
        pairs = zip(cells, rows, strict=True)
        uncut = [cell for cell, row in pairs if any(each[2:] and each in cell for each in row)]
        is_by_word = has_word(column.prefix + "".join(column.before))
        total -= _UNCUT_COST * len(uncut) * (is_by_word and all(" " in cell for cell in uncut))
    score = total / len(cells)
    score += _LEARNED_BONUS if reading.is_own else -cost_of(column)
    score -= _CONSTANT_COST * (len(set(cells)) == 1 and len(cells) > 1)
    score -= _UNSEEN_COST * bool(column.attribute and not is_url(next(filter(None, cells))))
    # An earlier example of this column has spoken too.
    score += _AGREEMENT_BONUS * _share_equal(cells, before)
    return (
        score - _TAKEN_COST * max((_share_equal(cells, other) for other in taken), default=0) ** 2
    )


def cost_of(column: Column) -> float:
    """Cutting makes any text look like the example, so the less a cut has to go by, the dearer."""
    is_labelled = column.after.rstrip().endswith((":", "："))
    marks = [column.after * (not is_labelled), *(end for end in column.before if end != "\n")]
    cost = sum(_WORD_COST if has_word(m) or m == " " else _SIGN_COST for m in marks if m)
    cost += _SPACE_COST if column.split == " " else _SIGN_COST * bool(column.split or column.like)
    cost += _LINE_COST * bool(column.line and not column.split) + _SIGN_COST * bool(column.without)
    is_vague = not (is_labelled or re.search(r"[.#\[]", column.selector))
    return cost + _SIGN_COST * (is_vague + (":nth" in column.selector and not is_labelled))


def _share_equal(cells: list[str], others: list[str]) -> float:
    return sum(a == b != "" for a, b in zip(cells, others, strict=False)) / len(cells)


@lru_cache(maxsize=16384)
def _likeness(cell: str, value: str) -> float:
    """Return from -1 to 1 how well a cell passes for another value of the example's column."""
    if is_url(cell) != is_url(value) and "/" not in value:
        return -1
    if shape(cell) == shape(value):
        return 1
    ratio = min(len(cell), len(value)) / max(len(cell), len(value))
    kinds = [
        Counter(re.sub(r"\d+", "9", re.sub(r"[^\W\d_]+", "a", text))) for text in (cell, value)
    ]
    alike = (kinds[0] & kinds[1]).total() / (kinds[0] | kinds[1]).total()
    if family(cell) == family(value):
        return 0.75 + 0.15 * ratio + 0.1 * alike
    return 0.4 * ratio + 0.4 * alike - 0.2


def _joined(table: Table, parts: list[list[Reading]]) -> Iterator[Reading]:
    """Yield columns that read each example by a selector of its own, and cut them all alike."""
    columns = []
    for first in (each for part in parts for each in part[:5]):
        way = _way(first.column)
        picked = [next((r for r in part if _way(r.column) == way), None) for part in parts]
        if all(picked):
            selectors = dict.fromkeys(each.column.selector for each in picked if each)
            columns.append(replace(first.column, selector=", ".join(selectors)))
    yield from map(Reading, columns, table.values(columns))


def _widened(table: Table, name: str, new: Reading) -> Reading | None:
    """An example from a record whose cell was empty adds to the column, if the two never meet."""
    at = table.rule.names.index(name)
    old, cells = table.rule.columns[at], table.column(at)
    if any(a and b for a, b in zip(cells, new.cells, strict=True)):
        return None
    column = replace(old, selector=f"{old.selector}, {new.column.selector}")
    (joined,) = table.values([column])
    is_both = joined == [a or b for a, b in zip(cells, new.cells, strict=True)]
    return Reading(column, joined, score=new.score) if is_both else None


def _adds_records(table: Table, reading: Reading, places: list[dict[int, list[Spot]]]) -> bool:
    """A row that the rule leaves empty, such as one of headings, is a record once it has a cell."""
    return any(
        cell and not any(row) and all(at not in each for each in places)
        for at, (cell, row) in enumerate(zip(reading.cells, table.cells, strict=True))
    )


def _wraps(outer: Reading, inner: Reading) -> bool:
    """Tell whether a new reading is of a block around a column, with nothing else to add."""
    pairs = list(zip(outer.cells, inner.cells, strict=True))
    is_around = all(own in cell and bool(own) == bool(cell) for cell, own in pairs)
    is_element = not (is_cut(inner.column) or inner.column.without)
    return is_around and is_element and not outer.is_own and outer.cells != inner.cells


def _is_cut_blindly(column: Column) -> bool:
    return is_cut(column) and not column.after.rstrip().endswith((":", "："))


def _way(column: Column) -> Column:
    return replace(unlabelled(column), selector="", heading="")


def _differ(one: Reading, other: Reading) -> bool:
    """Two readings are rivals if neither is only a part of the other."""
    pairs = ((loose(a), loose(b)) for a, b in zip(one.cells, other.cells, strict=True) if a and b)
    return 4 * sum(a not in b and b not in a for a, b in pairs) > len(one.cells)
