"""Widening a rule that still works, so that it reads what a page has and it leaves out."""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import islice, pairwise

from msgspec.structs import replace
from selectolax.lexbor import LexborNode

from gleanery.errors import StaleRuleError
from gleanery.messages import Message
from gleanery.pages.page import Page
from gleanery.rules.apply import Reading, apply, in_page, read_records
from gleanery.rules.edit import free_name
from gleanery.rules.learning.learn import offers
from gleanery.rules.learning.old_prices import with_old_price
from gleanery.rules.learning.paths import line_to, parts_of, position_in, selectors_for
from gleanery.rules.repair.baseline import Baseline
from gleanery.rules.repair.column_mapping import overlap
from gleanery.rules.repair.coverage import Coverage, Gap, find_gaps
from gleanery.rules.repair.missed_records import with_records
from gleanery.rules.repair.value_stats import (
    USUALLY_FILLED,
    ValueStats,
    column_stats,
    family,
    similarity,
)
from gleanery.rules.rule import Column, Row, Rule
from gleanery.values.patterns import LABEL, has_digit

_MOST_TRIED = 60
"""Selectors that are tried for the values of emptied columns."""
_PLAUSIBLE, _CLEAR_LEAD = 0.5, 0.1
_ALWAYS_FILLED = 0.95
_MOSTLY_UNREAD = 0.9
_FEW_UNITS = 3
"""A column with more wordings around its numbers holds text, such as titles with a lot number."""
_NUMBER = re.compile(r"[\d.,\s]+")


class Widening:
    """Changes one rule step by step, and notes each change for the user."""

    def __init__(
        self, rule: Rule, baseline: Baseline, coverage: Coverage, page: Page, stored: Sequence[Row]
    ) -> None:
        self.rule = rule
        self.notes: list[Message] = []
        self._columns, self._coverage, self._page = baseline.columns, coverage, page
        self._stored = stored

    def read_known_columns(self) -> None:
        """Read the missed records, and the values of known columns that are in other markup."""
        if self.rule.kind != "html":
            return
        reading, gaps = self._survey()
        if missed := [gap.node for gap in gaps if gap.kind == "record"]:
            self.rule = with_records(self.rule, missed, reading)
            self.notes.append(Message("repair.more_records", count=len(missed)))
        self._separate_old_prices()
        refilled = dict.fromkeys(islice(iter(self._refill_a_column, None), _MOST_TRIED))
        if refilled:
            self.notes.append(Message("repair.other_markup", names=list(refilled)))
            self._separate_old_prices()

    def refuse_unread_records(self) -> None:
        if count := sum(gap.kind == "record" for gap in self._survey()[1]):
            raise StaleRuleError("repair.records_unread", count=count)

    def add_columns(self, *, only_learned: bool) -> None:
        """Give a column to each thing that is still unread, unless it is decoration."""
        before = len(self.rule.columns)
        if gaps := self._survey()[1]:
            self._add(self._learned_columns(gaps))
            for _ in range(0 if only_learned else _MOST_TRIED):
                if not self._add(self._plain_column()):
                    break
        if added := self.rule.names[before:]:
            self.notes.append(Message("repair.more_columns", names=added))
            self._retire_replaced(self.rule.columns[before:])

    def _retire_replaced(self, added: Sequence[Column]) -> None:
        """Stop reading a label that another has replaced, so that records keep its last values."""
        rule, rows = self.rule, apply(self.rule, self._page)
        labelled = {column.selector for column in added if column.after}
        replaced = {
            column.name
            for at, (column, known) in enumerate(zip(rule.columns, self._columns, strict=False))
            if column.after and column.selector in labelled and known.filled >= _ALWAYS_FILLED
            if not any(row[at] for row in rows) and (column.name,) != rule.identity
        }
        self.rule = replace(
            rule,
            columns=tuple(column for column in rule.columns if column.name not in replaced),
            identity=tuple(name for name in rule.identity if name not in replaced),
        )

    def note_unread(self) -> None:
        if texts := [gap.text for gap in self._survey()[1] if gap.kind == "text"]:
            self.notes.append(Message("repair.unread_text", example=texts[0][:60]))

    def _survey(self) -> tuple[Reading, list[Gap]]:
        reading = read_records(self.rule, self._page)
        stats = [*self._columns]
        stats += [
            column_stats([row[at] for row in reading.rows])
            for at in range(len(stats), len(self.rule.columns))
        ]
        gaps = find_gaps(self.rule, stats, self._coverage, self._page, reading)
        return reading, [gap for gap in gaps if gap.kind != "block"]

    def _separate_old_prices(self) -> None:
        if self._survey()[1] and (found := with_old_price(self.rule, self._page)):
            self.rule, old = found
            self.notes.append(Message("repair.old_prices", name=old))

    def _refill_a_column(self) -> str | None:
        """Give one column a selector for its values in other markup; return the column's name."""
        rule, (reading, gaps) = self.rule, self._survey()
        gaps = [gap for gap in gaps if gap.kind in ("text", "url")]
        emptied = [
            at
            for at in range(len(self._columns))
            if any(not reading.cells[g.record][at] for g in gaps)
        ]
        elements = _elements(rule, reading, gaps) if emptied else {}
        trials = [(at, selector) for at in emptied for selector in elements]
        columns = (
            replace(rule.columns[at], selector=selector, heading="") for at, selector in trials
        )
        cells = read_records(replace(rule, columns=(*rule.columns, *columns)), self._page).cells
        evidence = _Evidence(rule, reading, gaps, self._stored)
        scores: dict[tuple[int, str], tuple[float, dict[int, str]]] = {}
        for place, (at, selector) in enumerate(trials, len(rule.columns)):
            values = {i: row[place] for i, row in enumerate(cells) if row[place]}
            # An element that stands beside the column's own is another field.
            if all(cells[i][at] in ("", value) for i, value in values.items()):
                new = {i: value for i, value in values.items() if not cells[i][at]}
                if new and (
                    score := evidence.score(at, self._columns[at], new, elements[selector])
                ):
                    scores[at, selector] = score, new
        for (at, selector), (score, new) in sorted(
            scores.items(), key=lambda e: (-e[1][0], -len(e[1][1]))
        ):
            # A rival gives this column other values, or these values to another column.
            rivals = (
                other_score
                for (other, _), (other_score, values) in scores.items()
                if (same := [overlap(values[i], new[i]) for i in new if i in values])
                and all(same) != (other == at)
            )
            if score - max(rivals, default=0) >= _CLEAR_LEAD:
                column = replace(
                    rule.columns[at], selector=f"{rule.columns[at].selector}, {selector}"
                )
                self.rule = replace(
                    rule, columns=(*rule.columns[:at], column, *rule.columns[at + 1 :])
                )
                return column.name
        return None

    def _learned_columns(self, gaps: list[Gap]) -> Iterator[Column]:
        """Yield the columns that the page would be learned with, and that read what is unread."""
        rule, fresh = self.rule, next(offers(self._page))
        if fresh is None or fresh.kind != rule.kind:
            return
        if rule.kind == "json":
            paths = {gap.path for gap in gaps} if fresh.records == rule.records else ()
            yield from (column for column in fresh.columns if column.selector in paths)
            return
        unread: dict[int, list[str]] = defaultdict(list)
        for gap in gaps:
            unread[gap.record] += [gap.text] * (gap.kind != "number")
        others = (replace(column, heading="") for column in fresh.columns)
        cells = read_records(replace(rule, columns=(*rule.columns, *others)), self._page).cells
        for at, column in enumerate(fresh.columns, len(rule.columns)):
            values = [
                (row[at], row[: len(rule.columns)], unread[i])
                for i, row in enumerate(cells)
                if row[at]
            ]
            is_new = [
                any(overlap(text, value) for text in texts)
                and not any(cell in value for cell in row if len(cell) > 1)
                for value, row, texts in values
            ]
            if is_new and sum(is_new) >= _MOSTLY_UNREAD * len(is_new):
                yield column

    def _plain_column(self) -> Iterator[Column]:
        """Yield a column for some unread text that learning did not offer one for."""
        reading, gaps = self._survey()
        by_path: dict[str, list[Gap]] = defaultdict(list)
        for gap in gaps:
            by_path[gap.path] += [gap] * (gap.kind == "text")
        for found in filter(_is_data, by_path.values()):
            elements = _elements(self.rule, reading, found[:1])
            trials = [Column("", selector) for selector in elements]
            cells = read_records(
                replace(self.rule, columns=(*self.rule.columns, *trials)), self._page
            ).cells
            texts = {gap.record: gap.text for gap in found}
            for at, trial in enumerate(trials, len(self.rule.columns)):
                values = {i: row[at] for i, row in enumerate(cells) if row[at]}
                if values and all(value == texts.get(i) for i, value in values.items()):
                    name = re.search(r"\.([a-zA-Z][\w-]*)$", trial.selector)
                    yield replace(trial, name=name[1] if name else "text")
                    return

    def _add(self, columns: Iterator[Column]) -> bool:
        before = self.rule
        for column in list(columns):
            name = free_name(column.name, self.rule.columns)
            wider = (*self.rule.columns, replace(column, name=name))
            self.rule = replace(self.rule, columns=wider, identity=self.rule.key_names)
        return self.rule is not before


class _Evidence:
    """What speaks for an unread element being a known column's, in other markup."""

    def __init__(
        self, rule: Rule, reading: Reading, gaps: list[Gap], stored: Sequence[Row]
    ) -> None:
        self._rule, self._reading = rule, reading
        self._unread: dict[int, list[str]] = defaultdict(list)
        for gap in gaps:
            self._unread[gap.record].append(gap.text)
        uses = Counter(cell for row in stored for cell in set(row))
        holder = {cell: row for row in stored for cell in row if cell and uses[cell] == 1}
        self._stored: dict[int, Row] = {}
        for at, texts in self._unread.items():
            held = {*texts, *reading.cells[at]}
            for row in (holder[text] for text in held if text in holder):
                if 2 * sum(cell in held for cell in row if cell) > sum(map(bool, row)):
                    self._stored[at] = row

    def score(
        self, at: int, known: ValueStats, values: dict[int, str], element: tuple[int, LexborNode]
    ) -> float:
        """Return 0 unless the values, by record, may be the column's; more for better evidence."""
        cells, is_text = self._reading.cells, not self._rule.columns[at].attribute
        # A value may equal its neighbour's by chance, as in a route within one city.
        own = {i: value for i, value in values.items() if value not in cells[i]}
        if 2 * len(own) <= len(values) or not all(
            any(overlap(text, value) for text in self._unread[i])
            and not (is_text and any(len(cell) > 2 and cell in value for cell in cells[i]))
            for i, value in own.items()
        ):
            return 0.0
        stored = [(self._stored[i], value) for i, value in values.items() if i in self._stored]
        agreeing = sum(row[at : at + 1] == [value] for row, value in stored)
        if agreeing and 2 * agreeing >= len(stored):
            return 3 + agreeing / len(stored)
        if any(value in row for row, value in stored) or self._has_new_label(at, own):
            return 0.0
        look = similarity(column_stats(list(values.values())), known)
        is_in_place = self._is_in_place(at, *element)
        if not all(_is_of_its_kind(value, known) for value in values.values()):
            # Words may stand in for a value, as 面议 does for a price. Another measure may not.
            is_stand_in = (
                not any(map(has_digit, values.values())) and known.filled >= _ALWAYS_FILLED
            )
            return float(is_in_place and is_stand_in)
        if known.filled >= USUALLY_FILLED:
            return look + 2 * is_in_place
        return (look + 2) * (is_in_place and look >= _PLAUSIBLE)

    def _has_new_label(self, at: int, values: dict[int, str]) -> bool:
        """A value under a label that the column never had is another field."""
        for i, value in values.items():
            for before, text in pairwise(["", *self._unread[i]]):
                if text == value and (LABEL.match(text) or LABEL.fullmatch(before)):
                    return not self._rule.columns[at].attribute
        return False

    def _is_in_place(self, at: int, record: int, node: LexborNode) -> bool:
        """Tell whether the other records have the column's element just where this one is."""
        records, selector = (
            self._reading.records,
            in_page(self._rule.columns[at].selector, self._rule.records),
        )
        wanted = position_in(records[record], node)
        filled = (r for r, row in zip(records, self._reading.cells, strict=True) if row[at])
        return any((hit := r.css_first(selector)) and position_in(r, hit) == wanted for r in filled)


def _elements(rule: Rule, reading: Reading, gaps: list[Gap]) -> dict[str, tuple[int, LexborNode]]:
    """Return selectors for the gaps' elements and those around them, each with one example."""
    found: dict[str, tuple[int, LexborNode]] = {}
    parts = parts_of(reading.records) if rule.siblings else [[record] for record in reading.records]
    for gap in gaps:
        top = min(parts[gap.record], key=lambda part: len(line_to(part, gap.node)))
        for node in reversed(line_to(top, gap.node) or [top]):
            for selector in selectors_for(top, node):
                if len(found) < _MOST_TRIED:
                    found.setdefault(selector, (gap.record, node))
    return found


def _is_of_its_kind(value: str, known: ValueStats) -> bool:
    if (kind := family(value)) != "number" or len(
        units := {_NUMBER.sub("", each[1:]) for each in known.shapes if each[0] == "#"}
    ) > _FEW_UNITS:
        return kind in known.families
    return _NUMBER.sub("", value) in units


def _is_data(gaps: list[Gap]) -> bool:
    """A text that never varies is a label or a button, unless it has a number."""
    texts = {gap.text for gap in gaps if not gap.text.endswith((":", "："))}
    is_button = any(gap.node.tag in ("a", "button", "label") for gap in gaps)
    return len(texts) > 1 or any(
        has_digit(text) or (len(gaps) == 1 and not is_button) for text in texts
    )
