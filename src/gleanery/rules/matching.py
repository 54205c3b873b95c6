"""Telling which of a redesigned page's columns is which of the old ones.

The evidence is taken in order of strength: records that are still on the page, then labels, then
the look of the values. A pair is made only when no rival comes near it.
"""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Callable
from typing import NamedTuple

from gleanery.pages.addresses import without_noise
from gleanery.rules.rule import Column, Row
from gleanery.rules.shapes import Profile, likeness, profile

_NOT_A_WORD = re.compile(r"[\W_]+")
_NAMED_STEP = re.compile(r"((?:\.[\w-]+|\[[^]]+=[^]]+\])+)(?:[\s>]+(?:a|img|b|strong|time|h\d))*$")
_PLAUSIBLE = 0.4
_CLEAR_LEAD = 0.12


class Side(NamedTuple):
    """A set of columns with rows of their values."""

    columns: list[Column]
    rows: list[Row]
    profiles: list[Profile]

    @classmethod
    def of(cls, columns: list[Column], rows: list[Row]) -> Side:
        return cls(
            columns, rows, [profile([row[at] for row in rows]) for at in range(len(columns))]
        )

    def first_like(self, at: int) -> int:
        """Return the first column that has the same values as this one."""
        return next(n for n in range(at + 1) if all(row[n] == row[at] for row in self.rows))


class Matching:
    """Pairs each old column with the new one that surely continues it, where there is one."""

    def __init__(self, old: Side, new: Side) -> None:
        self._old, self._new = old, new
        self.twins = _same_records(old.rows, new.rows)
        self.pairs: dict[int, int] = {}
        self._likeness = [
            [likeness(each, known) for each in new.profiles] for known in old.profiles
        ]
        if self.twins:
            self._pair_by_records()
        self._pair_by(self._same_label, least=1.0)
        self._pair_by(self._same_class, least=1.0)
        self._pair_by(self._look, least=0.5)

    def rivals(self, old: int) -> list[int]:
        """Return the free new columns that an old one might be."""
        return [new for new in self.free() if self._look(old, new) >= _PLAUSIBLE]

    def free(self) -> list[int]:
        """Return the new columns that neither are paired nor only repeat one that is."""
        rows = self._new.rows
        taken = {tuple(row[at] for row in rows) for at in self.pairs.values()}
        cells = [tuple(row[at] for row in rows) for at in range(len(self._new.columns))]
        return [at for at, values in enumerate(cells) if any(values) and values not in taken]

    def _agreement(self, old: int, new: int) -> float | None:
        """Return the share of known records that have the same value in the two columns."""
        cells = [(known[old], row[new]) for known, row in self.twins if known[old] or row[new]]
        if not any(known[old] for known, _ in self.twins):
            return None
        return sum(without_noise(was) == without_noise(now) for was, now in cells) / len(cells)

    def _pair_by_records(self) -> None:
        everything = range(len(self._new.columns))
        for old in range(len(self._old.columns)):
            shares = [self._agreement(old, new) or 0.0 for new in everything]
            best = max(everything, key=lambda new: (shares[new], self._same_label(old, new)))
            # Columns that agree on the known records but not on the others cannot be told apart.
            tied = {
                tuple(row[new] for row in self._new.rows)
                for new in everything
                if shares[new] == shares[best]
            }
            if shares[best] >= 0.7 and len(tied) == 1:
                self.pairs[old] = best

    def _pair_by(self, score: Callable[[int, int], float], least: float) -> None:
        while True:
            olds = [old for old in range(len(self._old.columns)) if old not in self.pairs]
            free = self.free()
            scores = {(old, new): score(old, new) for old in olds for new in free}
            ranked = sorted(scores, key=scores.__getitem__, reverse=True)
            sure = (pair for pair in ranked if scores[pair] >= least and self._leads(pair, scores))
            if (pair := next(sure, None)) is None:
                return
            self.pairs[pair[0]] = pair[1]

    def _leads(self, pair: tuple[int, int], scores: dict[tuple[int, int], float]) -> bool:
        old, new = pair
        return all(
            scores[pair] - score >= _CLEAR_LEAD
            for (other_old, other_new), score in scores.items()
            if (other_old == old) != (other_new == new)
            and (other_old != old or any(row[new] != row[other_new] for row in self._new.rows))
        )

    def _same_label(self, old: int, new: int) -> float:
        was, now = self._old.columns[old], self._new.columns[new]
        is_same = _labels(now) & (_labels(was) | {_plain(was.name)})
        is_same = is_same or (_labels(was) & {_plain(now.name)})
        fit = self._likeness[old][new]
        return 1 + fit if is_same and self._is_possible(old, new) else 0.0

    def _same_class(self, old: int, new: int) -> float:
        was, now = self._old.columns[old], self._new.columns[new]
        is_same = _own_names(was) & _own_names(now) and self._look(old, new) >= 0.3
        return 1 + self._likeness[old][new] if is_same else 0.0

    def _is_possible(self, old: int, new: int) -> bool:
        was, now = self._old.profiles[old], self._new.profiles[new]
        return not was.values or ("link" in was.families) == ("link" in now.families)

    def _look(self, old: int, new: int) -> float:
        was, now = self._old.columns[old], self._new.columns[new]
        # A column that took over another one's label is that one, whatever it looks like.
        others = set().union(*map(_labels, self._old.columns)) - _labels(was)
        if _labels(now) & others and not _labels(now) & _labels(was):
            return 0.0
        # Known records whose values all differ speak against it, unless it changes by itself.
        if self.twins and not was.drifts and self._agreement(old, new) == 0:
            return 0.0
        gap = abs(self._old.profiles[old].filled - self._new.profiles[new].filled)
        return self._likeness[old][new] * (1 - gap / 2)


def _plain(label: str) -> str:
    return _NOT_A_WORD.sub("", label).lower()


def _labels(column: Column) -> set[str]:
    return {_plain(column.heading), _plain(column.after)} - {""}


def _own_names(column: Column) -> set[str]:
    """Return the classes in a selector's last step, or a JSON key; positions name nothing."""
    if column.selector.startswith("/"):
        return {_plain(column.selector.rpartition("/")[2])}
    found = _NAMED_STEP.search(column.selector)
    if not found or column.line:
        return set()
    return {
        f"{_plain(name)} {bool(column.attribute)}" for name in re.findall(r"[.=]([^.=]+)", found[1])
    }


def _same_records(known: list[Row], rows: list[Row]) -> list[tuple[Row, Row]]:
    """Pair known rows with the page's rows that hold most of the same values, in any order."""
    holders: dict[str, set[int]] = {}
    for at, row in enumerate(known):
        for cell in filter(None, row):
            holders.setdefault(without_noise(cell), set()).add(at)
    twins = []
    for row in rows:
        cells = {without_noise(cell) for cell in row if cell}
        votes = Counter(
            at for cell in cells if len(holders.get(cell, ())) == 1 for at in holders[cell]
        )
        for at, _ in votes.most_common(1):
            theirs = {without_noise(cell) for cell in known[at] if cell}
            shared = sum(map(len, cells & theirs))
            if shared >= 0.6 * sum(map(len, theirs)) and len(cells & theirs) * 2 > len(theirs):
                twins.append((known[at], row))
    return twins if len(twins) > 1 else []
