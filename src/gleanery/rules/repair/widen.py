"""Widening a rule that still works, so that it reads what a page has and it leaves out."""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import compress, islice

from msgspec.structs import replace

from gleanery.errors import StaleRuleError
from gleanery.messages import Message
from gleanery.pages.page import Page
from gleanery.pages.text import text_nodes
from gleanery.rules.apply import read_records
from gleanery.rules.cells import is_cut
from gleanery.rules.edit import free_name
from gleanery.rules.learning.css import visible_only
from gleanery.rules.learning.gathering import is_minor, is_rare, with_parts
from gleanery.rules.learning.labels import before_optional
from gleanery.rules.learning.learn import offers
from gleanery.rules.learning.old_prices import with_old_price
from gleanery.rules.repair.baseline import Baseline
from gleanery.rules.repair.column_mapping import overlap
from gleanery.rules.repair.coverage import Coverage, Gap, find_gaps
from gleanery.rules.repair.missed_records import with_records
from gleanery.rules.repair.refill import Refill, Trials, gap_elements
from gleanery.rules.repair.value_stats import (
    ALWAYS_FILLED,
    OFTEN_FILLED,
    USUALLY_FILLED,
    column_stats,
)
from gleanery.rules.rule import Column, Row, Rule
from gleanery.strings import collapse_spaces
from gleanery.values.patterns import has_digit

_MOST_STEPS = 60
"""Selectors, and columns, that one page may add one at a time."""
_MOSTLY_UNREAD = 0.9
_EXAMPLE_LENGTH = 60


class Widening:
    """Changes one rule step by step, and notes each change for the user."""

    def __init__(
        self, rule: Rule, baseline: Baseline, coverage: Coverage, page: Page, stored: Sequence[Row]
    ) -> None:
        self.notes: list[Message] = []
        self._columns, self._coverage, self._page = baseline.columns, coverage, page
        self._stored = stored
        self._changed: set[int] = set()
        """The records that had unread text."""
        self._trials = Trials(rule, page)
        self._use(rule)

    def read_records(self, *, only_stored: bool) -> None:
        """Read the records that the selector misses, or only those that were read before."""
        missed = [gap.node for gap in self._gaps if gap.kind == "record"]
        if only_stored and missed:
            uses = Counter(cell for row in self._stored for cell in set(row))
            unseen = {cell for cell in uses if uses[cell] == 1}.difference(*self._reading.rows)
            missed = [
                n for n in missed if any(collapse_spaces(t) in unseen for _, _, t in text_nodes(n))
            ]
        if missed:
            self._use(with_records(self.rule, missed, self._reading))
            self._trials = Trials(self.rule, self._page)
            self.notes.append(Message("repair.more_records", count=len(missed)))

    def read_known_columns(self) -> None:
        """Read the values of known columns that are in other markup, or beside an old price."""
        if self.rule.kind != "html":
            return
        self._changed = {gap.record for gap in self._gaps if gap.kind in ("text", "part")}
        self._skip_hidden_cells()
        self._realign_pieces()
        self._separate_old_prices()
        if refilled := dict.fromkeys(islice(iter(self._refill, None), _MOST_STEPS)):
            self.notes.append(Message("repair.other_markup", names=list(refilled)))
            self._separate_old_prices()

    def add_columns(self, *, only_learned: bool) -> None:
        """Give a column to each thing that is still unread, unless it is decoration."""
        before = self.rule.columns
        for column in [*self._learned_columns()] if self._gaps else ():
            self._add(column)
        for column in islice(iter(self._plain_column, None), 0 if only_learned else _MOST_STEPS):
            self._add(column)
        for old, new in zip(before, self.rule.columns, strict=False):
            if parts := [part.name for part in new.parts[len(old.parts) :]]:
                self.notes.append(Message("repair.more_parts", names=parts, name=new.name))
        if added := self.rule.columns[len(before) :]:
            self.notes.append(Message("repair.more_columns", names=[c.name for c in added]))
            self._retire_replaced(added)

    def note_emptied(self) -> None:
        """Name the columns that are still empty where the records had unread text."""
        rows = [self._reading.cells[at] for at in self._changed]
        names = []
        for at, known in enumerate(self._columns if rows else ()):
            is_absent = known.filled >= OFTEN_FILLED and not any(r[at] for r in self._reading.rows)
            is_lacking = known.filled >= USUALLY_FILLED and 2 * sum(not r[at] for r in rows) > len(
                rows
            )
            names += [self.rule.names[at]] * (is_absent or is_lacking)
        self.notes += [Message("repair.different", names=names)] * bool(names)

    def note_unread(self) -> None:
        if texts := [gap.text for gap in self._gaps if gap.kind == "text"]:
            self.notes.append(Message("repair.unread_text", example=texts[0][:_EXAMPLE_LENGTH]))

    def refuse_unread_records(self) -> None:
        if count := sum(gap.kind == "record" for gap in self._gaps):
            raise StaleRuleError("repair.records_unread", count=count)

    def _use(self, rule: Rule) -> None:
        self.rule, self._reading = rule, read_records(rule, self._page)
        added = range(len(self._columns), len(rule.columns))
        stats = [
            *self._columns,
            *(column_stats([r[at] for r in self._reading.rows]) for at in added),
        ]
        gaps = find_gaps(rule, stats, self._coverage, self._page, self._reading)
        self._gaps = [gap for gap in gaps if gap.kind != "block"]

    def _add(self, column: Column) -> None:
        rule = replace(self.rule, identity=self.rule.key_names)
        values = self._trials.read([column])[0] if rule.kind == "html" else None
        cells = [values.get(at, "") for at in range(len(self._reading.cells))] if values else []
        is_first = not any(each.parts for each in rule.columns)
        if cells and is_minor(column, cells) and (is_rare(cells) or not is_first):
            self._use(with_parts(rule, [column]))
        else:
            # The stored values of a detail field keep their column.
            name = f"{column.name} (list)" if column.name in rule.detail_names else column.name
            named = replace(column, name=free_name(name, rule.columns))
            self._use(replace(rule, columns=(*rule.columns, named)))

    def _skip_hidden_cells(self) -> None:
        """A hidden decoy that comes first would be read in place of the value that is shown."""
        rule, unread = self.rule, {gap.record for gap in self._gaps if gap.kind == "text"}
        trials = [
            c if c.attribute else replace(c, selector=visible_only(c.selector))
            for c in rule.columns
        ]
        columns = list(rule.columns)
        for at, shown in enumerate(self._trials.read(trials) if unread else ()):
            if any(i in shown and shown[i] != self._reading.cells[i][at] for i in unread):
                columns[at] = trials[at]
                self.notes.append(Message("repair.other_markup", names=[trials[at].name]))
        self._use(replace(rule, columns=tuple(columns)))

    def _realign_pieces(self) -> None:
        """Where "Oslo | 5 t | $300" lacks a piece or gains one, count the later ones backwards."""
        columns = list(self.rule.columns)
        by_line: dict[Column, dict[int, int]] = defaultdict(dict)
        for at, c in enumerate(columns):
            if c.split and c.line and not (c.after or c.through):
                line = Column("", c.selector, without=c.without, split=c.split, skip=c.skip)
                by_line[line][c.line] = at
        for line, places in by_line.items() if self._gaps else ():
            if (width := len(places)) < 2 or sorted(places) != [*range(1, width + 1)]:
                continue
            read = self._trials.read(replace(line, line=n) for n in range(1, width + 3))
            rows = [[pieces[i] for pieces in read if pieces.get(i)] for i in read[0]]
            earlier = ([row[places[n]] for n in sorted(places)] for row in self._stored)
            rows += filter(all, earlier)
            if len(widths := {*map(len, rows)}) != 2 or max(widths) - min(widths) > 1:
                continue
            head = before_optional(rows)
            if width not in widths or head == min(widths):
                continue
            for number in range(head + 1, width + 1):
                column, back = columns[places[number]], number - width - 1
                is_optional = number == head + 1 and width == max(widths)
                columns[places[number]] = (
                    replace(column, through=back) if is_optional else replace(column, line=back)
                )
            names = [columns[places[number]].name for number in range(head + 1, width + 1)]
            self.notes.append(Message("repair.other_markup", names=names))
            self._use(replace(self.rule, columns=tuple(columns)))

    def _separate_old_prices(self) -> None:
        if self._gaps and (found := with_old_price(self.rule, self._page)):
            self._use(found[0])
            self.notes.append(Message("repair.old_prices", name=found[1]))

    def _refill(self) -> str | None:
        """Give one column a further selector, and return the column's name."""
        refill = Refill(self.rule, self._trials, self._reading, self._gaps, self._stored)
        if not (found := refill.best(self._columns)):
            return None
        at, selector = found
        self._use(_with_selector(self.rule, self.rule.columns[at], selector))
        return self.rule.names[at]

    def _learned_columns(self) -> Iterator[Column]:
        """Yield the columns that the page would be learned with, and that read what is unread."""
        rule, fresh = self.rule, next(offers(self._page))
        if fresh is None or fresh.kind != rule.kind:
            return
        if rule.kind == "json":
            paths = {gap.path for gap in self._gaps} if fresh.records == rule.records else ()
            yield from (column for column in fresh.columns if column.selector in paths)
            return
        read = self._trials.read(fresh.columns)
        yield from compress(fresh.columns, map(self._are_unread, read))

    def _are_unread(self, values: dict[int, str]) -> bool:
        """Tell whether nearly all of these values, by record, are in no column yet."""
        unread = {
            gap.record
            for gap in self._gaps
            if gap.kind != "part" and overlap(gap.text, value := values.get(gap.record, "\0"))
            if gap.text == value
            or not any(c in value for c in self._reading.cells[gap.record] if c[2:])
        }
        return bool(unread) and len(unread) >= _MOSTLY_UNREAD * len(values)

    def _plain_column(self) -> Column | None:
        """Return a column for some unread text that learning did not offer one for."""
        by_path: dict[str, list[Gap]] = defaultdict(list)
        for gap in self._gaps:
            by_path[gap.path] += [gap] * (gap.kind == "text")
        for gaps in filter(_is_data, by_path.values()):
            trials = [Column("", each) for each in gap_elements(self.rule, self._reading, gaps[:1])]
            read = self._trials.read(trials)
            for trial, values in zip(trials, read, strict=True):
                if self._are_unread(values):
                    name = re.search(r"\.([a-zA-Z][\w-]*)$", trial.selector)
                    return replace(trial, name=name[1] if name else "text")
        return None

    def _retire_replaced(self, added: Sequence[Column]) -> None:
        """Stop reading a label that another has replaced, so that records keep its last values."""
        rule, labelled = self.rule, {column.selector for column in added if column.after}
        replaced = {
            column.name
            for at, (column, known) in enumerate(zip(rule.columns, self._columns, strict=False))
            if column.after and column.selector in labelled and known.filled >= ALWAYS_FILLED
            if not any(row[at] for row in self._reading.rows) and (column.name,) != rule.identity
        }
        new = next((column.name for column in added if column.after), "")
        for old in sorted(replaced):
            self.notes.append(Message("repair.relabelled", old=old, new=new, name=new, before=old))
        self.rule = replace(
            rule,
            columns=tuple(column for column in rule.columns if column.name not in replaced),
            identity=tuple(name for name in rule.identity if name not in replaced),
        )


def _with_selector(rule: Rule, column: Column, selector: str) -> Rule:
    """Add a selector to a column, to the others read from its element, and to those around it."""
    columns = []
    for each in rule.columns:
        # A label keeps a bare tag from matching other text, but only in the label's own column.
        has_class = "." in selector.rpartition(" ")[2]
        is_along = each.attribute or (has_class and is_cut(each) and is_cut(column))
        if each is column or (each.selector == column.selector and is_along):
            columns.append(replace(each, selector=f"{each.selector}, {selector}"))
        elif column.selector in each.without.split(", "):
            columns.append(replace(each, without=f"{each.without}, {selector}"))
        else:
            columns.append(each)
    return replace(rule, columns=tuple(columns))


def _is_data(gaps: list[Gap]) -> bool:
    """A text that never varies is a label or a button, unless it has a number or occurs once."""
    texts = {gap.text for gap in gaps if not gap.text.endswith((":", "："))}
    is_lone = len(gaps) == 1 and gaps[0].node.tag not in ("a", "button", "label")
    return len(texts) > 1 or any(is_lone or has_digit(text) for text in texts)
