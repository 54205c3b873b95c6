"""Totals and notes, which stand among a table's rows but are no records.

A word such as "Total" only suggests one. The sums or the row's gaps must bear it out.
"""

from __future__ import annotations

import math
import re
from collections.abc import Callable, Sequence
from functools import cached_property
from itertools import takewhile
from typing import Literal

from gleanery.readers.cells import NUMBER, column_forms, filled, form_of, is_value
from gleanery.values.cell_reader import cell_reader
from gleanery.values.cells import Reading
from gleanery.values.infer import best_guess
from gleanery.values.lexicon import LEXICON, either

Verdict = Literal["total", "record", "doubtful"]

_MOST_UNSUMMED = 10_000
"""Rows that are kept for summing. Most tables have no total, so none is summed until asked."""
_SMALLEST_SUM, _SMALLEST_SUM_OF_TWO = 100, 1000
"""With no word for it, a smaller sum matches too often by chance: 50 + 50."""
_NEIGHBOURS = 20
_ROUNDING = 0.011
_ROUNDED_SHARE = 0.005
"""Beside an exact sum, another may be off by so much: three shares of 33.3% make 100%."""
_MOST_UNDER_TOTAL = 6
"""Lines for tax, carriage, a discount and what is due."""
_RATE = re.compile(r"(\d\d?(?:[.,]\d\d?)?) ?[%％]")
_SENTENCE_WORDS = 5
_EMPTY = frozenset({"", "-", "--", "–", "—", "——", "/"})

_TOTAL = either(LEXICON.totals).pattern
has_total_word = re.compile(rf"(?<![a-z])(?:{_TOTAL})(?![a-z])", re.IGNORECASE).search
_is_total_word = re.compile(rf"\W*(?:{_TOTAL})\W*", re.IGNORECASE).fullmatch
_NOTE = re.compile(r"^[*※#©注(（\[]|[:：](?!\d\d|//)|\s\S+\s\S+[.!]$|[。！]$|[\u4e00-\u9fff]{12}")
_PAGE_NUMBER = re.compile(
    r"(?i)(?:page|seite|p[áa]gina) \d+ ?(?:of|/|von|sur|de) ?\d+|(?:[第共] ?\d+ ?[页頁]\W*){2}"
).fullmatch


class _Sums:
    def __init__(self) -> None:
        self.by_column: dict[int, float] = {}
        self.rows = 0
        self.shared: set[str] = set()
        """The cells that all these rows have."""

    def add(self, row: list[str], numbers: dict[int, float]) -> None:
        self.shared = self.shared.intersection(row) if self.rows else set(row) - {""}
        self.rows += 1
        for at, number in numbers.items():
            self.by_column[at] = self.by_column.get(at, 0) + number

    def equal(self, numbers: dict[int, float], within: float = 1e-9) -> list[bool]:
        """Compare a row's numbers with the sums, leaving out zeros, which prove nothing."""
        return [
            math.isclose(number, self.by_column.get(at, 0), rel_tol=within, abs_tol=_ROUNDING)
            for at, number in numbers.items()
            if number
        ]

    def have_means(self, numbers: dict[int, float]) -> bool:
        totals = {at: number * self.rows for at, number in numbers.items() if number}
        return self.rows > 1 and bool(totals) and all(self.equal(totals, _ROUNDED_SHARE))


class Totals:
    """Follows the sums of a table's columns: since its top, and since the last subtotal."""

    def __init__(self, head: Sequence[list[str]]) -> None:
        self._head = head
        self._unsummed: list[list[str]] = []
        self._whole, self._section = _Sums(), _Sums()
        self._sometimes_empty: set[int] = set()
        self._is_partial = False
        self.found = 0
        self._running: dict[int, set[float]] = {}
        """What a total that no record has followed may come to, after the lines under it."""

    def add(self, rows: list[list[str]]) -> None:
        """Take records, as they are read."""
        self._running = {} if rows else self._running
        self._unsummed += rows
        if len(self._unsummed) > _MOST_UNSUMMED:
            del self._unsummed[: -_MOST_UNSUMMED // 2]
            self._is_partial = True

    def has_one_label(self, row: list[str]) -> bool:
        """Whether a row has at most one cell outside the columns of numbers, as totals have."""
        return filled(row) - sum(bool(row[at]) for at in self._readers if at < len(row)) <= 1

    def judge_in_place(self, row: list[str], rest: list[list[str]], is_last: bool) -> Verdict:
        """Judge a row by the `rest` of its table too. Tax and the like stand under a total."""
        verdict = self.judge(row, is_last=is_last)
        if verdict == "total":
            self._running = {at: {number} for at, number in self._numbers(row).items()}
        elif self._running and self.has_one_label(row) and (numbers := self._numbers(row)):
            return self._under_total(row, numbers, rest[:_MOST_UNDER_TOTAL]) or verdict
        return verdict

    def _under_total(
        self, row: list[str], numbers: dict[int, float], rest: list[list[str]]
    ) -> Verdict | None:
        at = max(numbers)
        totals, number = self._running.get(at, set()), numbers[at]
        rates = [float(rate.replace(",", ".")) / 100 for rate in _RATE.findall(" ".join(row))]
        is_share = any(_near(abs(number), total * rate) for total in totals for rate in rates)
        is_due = len(totals) > 1 and any(_near(number, total) for total in totals)
        self._running = {at: {number} if is_due else _moved(totals, number)}
        # A later line may be the total with this one, and those between, added or taken off.
        lines = [self._numbers(other).get(at, 0) for other in takewhile(self.has_one_label, rest)]
        reached, section, is_addend = self._running[at], number, False
        for line in lines:
            if is_addend or _near(line, section):  # A subtotal of their own makes them records.
                break
            is_addend = any(_near(line, one) for one in reached)
            reached, section = _moved(reached, line), section + line
        gaps = {at for at, cell in enumerate(row) if not cell} - self._sometimes_empty
        is_foot = len(lines) == len(rest) < _MOST_UNDER_TOTAL
        if is_share or is_due or (gaps - self._readers.keys() and (is_addend or is_foot)):
            return "total"
        return "doubtful" if is_addend else None

    def judge(self, row: list[str], *, is_last: bool) -> Verdict:
        labels = _labels(row)
        if not labels and filled(row) == 1 < len(row) and has_total_word("".join(row)):
            return "total"  # 合计：1800元
        has_word = any(map(has_total_word, labels))
        if not (has_word or "" in row or (is_last and (len(row) <= 3 or self._stands_out(row)))):
            return "record"
        if not has_word and len(labels) > 1 and not is_last:
            return "record"
        self._catch_up()
        numbers = self._numbers(row)
        has_gap = any(
            cell in _EMPTY and at not in self._sometimes_empty for at, cell in enumerate(row)
        )
        # Of several numbers, some may be averages or rates.
        matched = [sums for sums in (self._section, self._whole) if any(sums.equal(numbers))]
        if has_word:
            # The total of a longer list than this one is larger than its sums.
            is_larger = any(n >= self._whole.by_column.get(at, 0) > 0 for at, n in numbers.items())
            is_bare = len(labels) == 1 and bool(
                _is_total_word(labels[0]) or (is_last and is_larger)
            )
            is_sum = any(has_gap or sums.rows > 1 for sums in matched)
            is_total = is_sum or (has_gap and is_bare and self._whole.rows > 0)
            is_total |= is_last and len(labels) == 1 and self._exceeds_sums(numbers)
            is_total |= is_bare and any(s.have_means(numbers) for s in (self._section, self._whole))
        elif not is_last:
            is_total = is_sum = has_gap and self._is_subtotal(row, labels, numbers, matched)
        else:
            largest = max(map(abs, numbers.values()), default=0)
            is_sum = any(
                all(sums.equal(numbers, _ROUNDED_SHARE))
                and _is_no_chance(sums.rows, largest, has_gap, labels)
                for sums in matched
            ) or (has_gap and self._is_subtotal(row, labels, numbers, matched))
            # Two columns hardly both add up by chance, whatever the row is called.
            is_marked = has_gap or (is_sum and len(set(numbers.values()) - {0}) > 1)
            is_total = is_marked and len(labels) <= 1 and (is_sum or self._exceeds_sums(numbers))
        if is_total:
            self._section = _Sums()
            self.found += 1
            return "total"
        is_named_so = is_last and len(labels) == 1 and _is_total_word(labels[0])
        return "doubtful" if is_sum or is_named_so else "record"

    def heads_group(self, row: list[str], following: list[list[str]]) -> bool:
        """Whether a row has the sums of the rows under it, as in a pivot table."""
        labels, numbers = _labels(row), self._numbers(row)
        gaps = [at for at, cell in enumerate(row) if not cell]
        if not (gaps and numbers) or len(labels) != 1:
            return False
        sums = _Sums()
        for other in takewhile(lambda other: all(any(other[at:][:1]) for at in gaps), following):
            sums.add(other, self._numbers(other))
            if any(abs(sums.by_column.get(at, 0)) > abs(n) + 1 for at, n in numbers.items()):
                return False
        return sums.rows > 1 and self._is_subtotal(row, labels, numbers, [sums])

    def _is_subtotal(
        self, row: list[str], labels: list[str], numbers: dict[int, float], matched: list[_Sums]
    ) -> bool:
        """Amid the records, a total with no known word has only a label beside its sums."""
        if sum(cell not in _EMPTY for cell in row) > len(labels) + len(numbers):
            return False
        largest = max(map(abs, numbers.values()), default=0)
        for sums in matched:
            # "IT yhteensä" stands under the rows of "IT".
            names_group = any(f" {a} " in f" {b} " for a in sums.shared for b in labels)
            is_no_chance = largest % 1 > 0 or (sums.rows > 2 and largest >= _SMALLEST_SUM)
            is_no_chance |= not labels and largest >= _SMALLEST_SUM
            is_likely = names_group or is_no_chance if sums.rows > 1 else names_group and self.found
            if is_likely and largest and all(sums.equal(numbers, _ROUNDED_SHARE)):
                return any(sums.equal(numbers)) and self._gaps_mark_totals
        return False

    @cached_property
    def _gaps_mark_totals(self) -> bool:
        """Where records have gaps too, one of them is bound to equal its neighbours' sum."""
        runs, gapped = [_Sums()], []
        for row in self._head:
            if "" in row and self.has_one_label(row):
                gapped.append(self._numbers(row))
                runs.append(_Sums())
            else:
                runs[-1].add(row, self._numbers(row))
        while len(gapped) > 1 and not (runs[-1].rows or runs[-2].rows):
            del gapped[-1], runs[-1]  # Tax and the like, under the last total.
        above, below = (
            sum(any(sums.equal(numbers)) for numbers, sums in zip(gapped, side, strict=False))
            for side in (runs, runs[1:])
        )
        return 2 * max(above, below) >= len(gapped)

    def _stands_out(self, row: list[str]) -> bool:
        """Whether a row's numbers are above those of its neighbours, so that summing may pay."""
        numbers = {} if self._is_partial else self._numbers(row)
        return bool(numbers) and all(
            other < numbers[at] or not numbers[at]
            for cells in self._unsummed[-_NEIGHBOURS:]
            for at, other in self._numbers(cells).items()
            if at in numbers
        )

    def _exceeds_sums(self, numbers: dict[int, float]) -> bool:
        """A long table's sums are unknown, but no record outweighs thousands of others."""
        sums = self._whole.by_column
        return self._is_partial and any(n >= sums.get(at, 0) > 0 for at, n in numbers.items())

    @cached_property
    def _readers(self) -> dict[int, Callable[[str, float], Reading | None]]:
        return {
            at: cell_reader(best_guess([cell for cell in cells if form_of(cell) == NUMBER]))
            for at, form in column_forms(self._head).items()
            if form == NUMBER
            for cells in [[row[at] for row in self._head if at < len(row)]]
        }

    def _numbers(self, row: list[str]) -> dict[int, float]:
        values = ((at, read(row[at], 0)) for at, read in self._readers.items() if at < len(row))
        return {at: one.low for at, one in values if one and isinstance(one.low, float)}

    def _catch_up(self) -> None:
        for row in self._unsummed:
            if not _EMPTY.isdisjoint(row):
                self._sometimes_empty.update(at for at, cell in enumerate(row) if cell in _EMPTY)
            numbers = self._numbers(row)
            for sums in (self._section, self._whole):
                sums.add(row, numbers)
        self._unsummed = []


def _moved(totals: set[float], by: float) -> set[float]:
    return {total + sign * by for total in totals for sign in (1, -1)}


def _near(number: float, other: float) -> bool:
    return bool(number) and abs(number - other) <= _ROUNDING


def _labels(row: list[str]) -> list[str]:
    return [cell for cell in row if cell not in _EMPTY and not is_value(cell)]


def _is_no_chance(addends: int, total: float, has_gap: bool, labels: list[str]) -> bool:
    if addends == 2:
        return has_gap and (not labels or total >= _SMALLEST_SUM_OF_TWO or total % 1 > 0)
    return addends > 2 and (has_gap or total >= _SMALLEST_SUM or total % 1 > 0)


def is_page_number(row: list[str]) -> bool:
    return filled(row) == 1 < len(row) and _PAGE_NUMBER("".join(row)) is not None


def is_note(row: list[str], width: int, *, is_set_apart: bool) -> bool:
    """Whether a row at a table's foot is a line of prose, or signatures: "制表人：张三"."""
    cells = list(filter(None, row))
    if width < 3 - is_set_apart:
        return False
    if len(cells) > 1:
        is_short = is_set_apart or 2 * len(cells) <= width
        return is_short and all(re.search("[:：]", cell) and not is_value(cell) for cell in cells)
    words = len(re.findall(r"[\u4e00-\u9fff]{2}|\S+", cells[0]))
    is_prose = bool(_NOTE.search(cells[0])) or words >= (2 if is_set_apart else _SENTENCE_WORDS)
    return is_prose and not is_value(cells[0]) and bool(row[0])
