"""What may be wrong with a learned table, and the chance that nothing is.

The chance is a logistic model over the doubts and the table's shape. Its weights, `doubts.json`,
are fitted by `benchmarks/train_confidence.py`.
"""

from __future__ import annotations

import json
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cache
from importlib.resources import files
from itertools import combinations
from math import exp, log, log1p
from typing import NamedTuple

from selectolax.lexbor import LexborNode

from gleanery.messages import Message
from gleanery.pages.page import Page
from gleanery.pages.text import text_nodes
from gleanery.pages.urls import is_url
from gleanery.rules.apply import PageRows
from gleanery.rules.learning.paths import parts_of
from gleanery.rules.learning.vocabulary import role_of_name
from gleanery.rules.repair.missed_records import missed_records
from gleanery.rules.repair.value_stats import ValueStats, column_stats
from gleanery.rules.rule import Column, Rule
from gleanery.strings import collapse_spaces
from gleanery.values.patterns import DATE, PRICE, has_digit, kind

_SAMPLED = 10
_STUDIED = 40
_MOST_COMPARED = 20
_USUAL, _SEVERAL = 0.8, 3
_PROSE = 120
_LIKELY = 0.7
_JOINED = re.compile(r"\w.* [|/·•] .*\w|\w[|｜]\w")
_ADVERT = re.compile(r"(?:^|: )(?:ad|advertisement|sponsored|promoted|广告|廣告|推广)(?:$|;)", re.I)
_NUMERIC_DATE = re.compile(r"\d+[-/]\d\d?[-/]\d\d")
_LETTER = re.compile(r"[^\W\d_]")
_MOST_LETTERS = 14
"""Letters that a date or a price may have of its own, as in "Wednesday, May 3"."""


class Unread(NamedTuple):
    """A block around a list that looks like one of its records."""

    path: str
    node: LexborNode


class Assessment(NamedTuple):
    doubts: list[Message]
    features: dict[str, float]

    @property
    def chance(self) -> float:
        """The probability that the table is right, if it is of the right list."""
        fitted = weights()
        return 1 / (1 + exp(-sum(fitted.get(k, 0) * v for k, v in self.features.items())))


@cache
def weights() -> dict[str, float]:
    fitted: dict[str, float] = json.loads(files(__package__).joinpath("doubts.json").read_bytes())
    return fitted


def doubts_about(rule: Rule, page: Page, reading: PageRows) -> list[Message]:
    """Return what a user should check in the table of a rule that was learned from this page."""
    if rule.kind != "html" or not reading.rows:
        return []
    assessment = assess(rule, reading, unread_records(rule, page, reading))
    is_contested = rule.confidence < _LIKELY * assessment.chance
    return [Message("doubts.other_list")] * is_contested + assessment.doubts


def sample_stats(reading: PageRows) -> list[ValueStats]:
    return [column_stats(cells) for cells in zip(*reading.rows[:_SAMPLED], strict=True)]


def unread_records(rule: Rule, page: Page, reading: PageRows) -> list[Unread]:
    missed = missed_records(rule, sample_stats(reading), (), page, reading)
    return [Unread(path, node) for path, node, is_record in missed if is_record]


def assess(rule: Rule, reading: PageRows, unread: Sequence[Unread]) -> Assessment:
    """Judge a table by its cells. The reading must have rows."""
    rows = reading.rows[:_STUDIED]
    texts = {
        column: cells
        for column, cells in zip(rule.columns, zip(*rows, strict=True), strict=True)
        if not column.attribute and any(cells)
    }
    fields = {column: cells for column, cells in texts.items() if not column.parts}
    # Where each record goes on in a sibling like itself, those siblings were read with it.
    is_unread = bool(unread) and not (rule.siblings and 2 * len(unread) > len(reading.rows))
    doubts = [Message("doubts.unread", count=len(unread))] * is_unread
    doubts += [*_odd_records(texts, len(rows)), *_odd_columns(fields), *_split_fields(fields)]
    counts = Counter(doubt.code.partition(".")[2] for doubt in doubts)
    shares = [sum(map(bool, cells)) / len(rows) for cells in fields.values()]
    features = {
        "bias": 1.0,
        **{code: log1p(count) / log(2) for code, count in counts.items()},
        "optional_fields": log1p(sum(share < 1 for share in shares)),
        "has_lines": any(column.prefix or column.line for column in fields),
        "nested_fields": log1p(sum(bool(column.without) for column in fields)),
        "has_headings": any(column.heading for column in fields),
        **_reshaping(rule, reading),
    }
    return Assessment(doubts, features)


def _reshaping(rule: Rule, reading: PageRows) -> dict[str, float]:
    """Measure how far the cells are from the page's own runs of text, which are rarely wrong."""
    places = [at for at, c in enumerate(rule.columns) if not (c.attribute or c.parts or c.icon)]
    records = reading.records[:_SAMPLED]
    cut: set[int] = set()
    joined: set[int] = set()
    for parts, row in zip(
        parts_of(records) if rule.siblings else zip(records), reading.cells, strict=False
    ):
        runs = {collapse_spaces(text) for part in parts for _, _, text in text_nodes(part)}
        for at in (at for at in places if row[at] and row[at] not in runs):
            (cut if any(row[at] in run for run in runs) else joined).add(at)
    return {
        "has_cut_cells": any(not rule.columns[at].after for at in cut),
        "joined_cells": log1p(len(joined)),
    }


def _odd_records(texts: dict[Column, tuple[str, ...]], count: int) -> Iterator[Message]:
    """Yield doubts about rows that may be no records."""
    rows = list(zip(*texts.values(), strict=True))
    if adverts := sum(any(map(_ADVERT.search, row)) for row in rows):
        yield Message("doubts.adverts", count=adverts)
    usual = [
        at for at, cells in enumerate(texts.values()) if cells.count("") <= (1 - _USUAL) * count
    ]
    if lacking := sum(2 * sum(not row[at] for at in usual) >= len(usual) > 1 for row in rows):
        yield Message("doubts.lacking", count=lacking)


def _odd_columns(fields: dict[Column, tuple[str, ...]]) -> Iterator[Message]:
    """Yield doubts about columns whose cells hold two facts, or facts of different kinds."""
    for column, cells in fields.items():
        filled = [*filter(None, cells)][:_SAMPLED]
        # Prose may mention anything.
        is_prose = role_of_name(column.name) in ("title", "description")
        joined = [cell for cell in filled if _holds_two_facts(cell, is_prose=is_prose)]
        if not column.every and len(set(joined)) >= max(2, _USUAL * len(filled)):
            yield Message("doubts.two_fields", name=column.name, example=joined[0])
        elif not (is_prose or column.heading or column.after):
            typed = [cell for cell in filled if kind(cell) in ("date", "price")]
            # One word, such as "negotiable", may stand in for the value.
            words = {cell for cell in filled if not has_digit(cell) and not DATE.search(cell)}
            # Where a line lacks a piece, its neighbour takes the place.
            kinds = Counter(map(kind, filled))
            is_shifted = column.split and kinds["date"] and (words or kinds["price"])
            if min(len(typed), len(words)) >= _SEVERAL or (is_shifted and len(typed) >= _SEVERAL):
                yield Message("doubts.mixed", name=column.name)


def _holds_two_facts(cell: str, *, is_prose: bool) -> bool:
    if len(cell) > _PROSE or is_url(cell):
        return False
    is_wordy = len(_LETTER.findall(cell)) > _MOST_LETTERS
    if is_prose:
        return is_wordy and _NUMERIC_DATE.search(cell) is not None
    return bool(_JOINED.search(cell) or (is_wordy and (DATE.search(cell) or PRICE.search(cell))))


def _split_fields(fields: dict[Column, tuple[str, ...]]) -> Iterator[Message]:
    """Yield a doubt for two columns that never share a record, and between them have nearly all."""
    partial = [
        (c, cells) for c, cells in fields.items() if "" in cells and not (c.heading or c.after)
    ]
    for (one, ours), (other, theirs) in combinations(partial[:_MOST_COMPARED], 2):
        pairs = list(zip(ours, theirs, strict=True))
        is_apart = not any(map(all, pairs)) and sum(map(any, pairs)) >= _USUAL * len(pairs)
        roles = {role_of_name(one.name), role_of_name(other.name)} - {""}
        if is_apart and len(roles) < 2 and kind(max(ours)) == kind(max(theirs)):
            yield Message("doubts.one_field", name=one.name, other=other.name)
