"""Finding the responses that hold a drawn list's rows, and each row's record in them."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from gleanery.pages.embedded_json import is_json
from gleanery.pages.page import Page
from gleanery.pages.urls import is_url
from gleanery.rules.apply import apply
from gleanery.rules.json_lists import as_cell, learn_json, raw_fields
from gleanery.rules.learning.learn import offers
from gleanery.rules.rule import Row, Rule
from gleanery.rules.watching.formats import Fields, is_shown_as, stands_in
from gleanery.rules.watching.origins import Seen

# A column is tied to a field on this many rows, of which one may differ, as an empty cell does.
_SAMPLE = 6
# A value this long is known again inside a longer cell, such as a link or a labelled line.
_DISTINCTIVE = 4
_PREFIX = 8
# A rule leaves out row numbers, buttons and ages, which are a small share of a row's text.
_SAME_ROW = 0.6
_CANDIDATES = 5
_LEADING_STEP = re.compile(r"^[^\s>]+[\s>]+")


class DataSource(NamedTuple):
    rule: Rule
    """Reads the responses' records under their raw names."""
    pages: dict[int, Seen]
    """The responses by their index in the list."""
    drawn: dict[int, list[Row]]
    """The rows that were drawn from each."""
    pairs: list[tuple[Row, Fields]]


def data_sources(
    teacher: Rule, batches: Sequence[Sequence[Row]], seen: Sequence[Seen]
) -> Iterator[DataSource]:
    """Yield each reading of the responses that accounts for all the rows that were drawn.

    `batches` are the rows as they came into view. `seen` starts with the start page.
    """
    rows = [row for batch in batches for row in batch]
    later = rows[len(batches[0]) :]
    tried = set()
    for rule in _candidates(teacher, rows, seen):
        if (signature := (rule.records, rule.columns)) in tried:
            continue
        tried.add(signature)
        records = [records_of(rule, each.page) for each in seen]
        if source := _covering(rule, rows, seen, records, 0):
            yield source
        elif later and (source := _covering(rule, later, seen, records, 1)):
            # The server drew the first rows into the page, and scripts fetch only the rest.
            source.pages[0], source.drawn[0] = seen[0], list(batches[0])
            yield source


def records_of(rule: Rule, page: Page) -> list[Fields]:
    """Return each record's raw values: by JSON Pointer, or in HTML by its column's position."""
    if rule.kind == "json":
        return list(raw_fields(rule, page))
    return [{str(at): cell for at, cell in enumerate(row)} for row in apply(rule, page)]


def aligned(rows: Sequence[Row], records: Sequence[Fields]) -> dict[int, int]:
    """Map the position of each row that is among the records to its record's."""
    return _aligner(rows, records)(rows, records)


def share_read(drawn: Sequence[Row], read: Sequence[Row]) -> float:
    """Return the share of drawn rows that are among those that a rule read from a response."""

    def is_read(row: Row, cells: Row) -> bool:
        found = [shown for shown in row if any(is_shown_as(cell, shown) for cell in cells)]
        return max(row, key=len) in found and len("".join(found)) >= _SAME_ROW * len("".join(row))

    return sum(any(is_read(row, cells) for cells in read) for row in drawn) / len(drawn)


def openings(rows: Sequence[Row]) -> list[str]:
    """Return the start of each row's longest text, by which to look for the row in a page."""
    return [max(row, key=lambda cell: len(cell) * (not is_url(cell)))[:_PREFIX] for row in rows]


def _candidates(teacher: Rule, rows: Sequence[Row], seen: Sequence[Seen]) -> Iterator[Rule]:
    # Text in script or JSON may be escaped, so only HTML can be ruled out by a search.
    samples = openings(rows)
    markup = [
        s.page for s in seen if not is_json(s.page) and any(x in s.page.text for x in samples)
    ]
    for each in reversed(seen):
        yield from learn_json(each.page)[:_CANDIDATES] if is_json(each.page) else ()
    selector = teacher.records
    while markup:
        yield replace(teacher, records=selector)
        # A fragment has the records without the elements around them.
        if selector == (selector := _LEADING_STEP.sub("", selector)) or re.search(
            r"[(,\[]", selector
        ):
            break
    for page in markup[:1] + markup[1:][-1:]:
        yield from filter(None, offers(page))
    for each in seen:
        yield from learn_json(each.page)[:_CANDIDATES] if not is_json(each.page) else ()


def _covering(
    rule: Rule,
    rows: Sequence[Row],
    seen: Sequence[Seen],
    records: Sequence[Sequence[Fields]],
    first: int,
) -> DataSource | None:
    align = _aligner(rows, [record for some in records for record in some])
    matches = [align(rows, some) for some in records]
    source, covered = DataSource(rule, {}, {}, []), set[int]()
    for wanted in range(len(rows)):
        if wanted in covered:
            continue
        # A box of the latest few may come from a request of the same shape.
        holders = [at for at, match in enumerate(matches) if wanted in match]
        if not holders:
            return None
        best = max(holders, key=lambda at: len(matches[at].keys() - covered))
        new = {row: record for row, record in matches[best].items() if row not in covered}
        index = first + len(source.pages)
        source.pages[index], source.drawn[index] = seen[best], [rows[row] for row in new]
        source.pairs.extend((rows[row], records[best][record]) for row, record in new.items())
        covered.update(new)
    return source


def _aligner(
    rows: Sequence[Row], records: Sequence[Fields]
) -> Callable[[Sequence[Row], Sequence[Fields]], dict[int, int]]:
    """Tie columns to fields that hold their cells, and return what matches rows by those ties."""
    names = dict.fromkeys(name for record in records for name in record)
    values = {name: {as_cell(record.get(name, "")) for record in records} for name in names}
    sample, ties = rows[:: max(1, len(rows) // _SAMPLE)], []
    for at in range(len(rows[0])):
        needed = max(len(sample) - 1, min(len(sample), 2))
        holding = [
            name
            for name in names
            if sum(any(_holds(v, row[at]) for v in values[name]) for row in sample) >= needed
        ]
        if holding:
            name = max(holding, key=lambda name: len(values[name]))
            ties.append((min(len({row[at] for row in rows}), len(values[name])), at, name))
    ties.sort(reverse=True)
    is_key = bool(ties) and ties[0][0] >= min(len(rows), len(records))
    # A row is known by a key, or else by all that is tied, if that tells most rows apart.
    if 2 * len({tuple(row[at] for _, at, _ in ties) for row in rows}) <= len(rows) or not ties:
        return lambda rows, records: {}

    # One title may contain another, so a cell that is some record's value whole matches no other.
    whole = values[ties[0][2]] - {""}

    def align(rows: Sequence[Row], records: Sequence[Fields]) -> dict[int, int]:
        cells = [[as_cell(record.get(name, "")) for _, _, name in ties] for record in records]
        found, free = {}, dict(enumerate(cells))
        for place, row in enumerate(rows):
            key = row[ties[0][1]]
            scores = {
                index: sum(
                    _holds(v, row[at]) or not v for v, (_, at, _) in zip(own, ties, strict=True)
                )
                for index, own in free.items()
                if (own[0] == key if key in whole else _holds(own[0], key))
            }
            best = max(scores, key=scores.__getitem__, default=None)
            if best is not None and (is_key or scores[best] == len(ties)):
                found[place] = best
                del free[best]
        return found

    return align


def _holds(value: str, cell: str) -> bool:
    return bool(value) and (
        is_shown_as(value, cell) or (len(value) >= _DISTINCTIVE and stands_in(value, cell))
    )
