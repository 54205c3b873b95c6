"""Mapping a redesigned page's columns to the old ones.

The evidence is taken in order of strength: records that are still on the page, then labels, then
the values and the markup around them. A pair is made only when no rival comes near it.
"""

from __future__ import annotations

import re
import unicodedata
from collections import Counter
from collections.abc import Callable, Sequence
from functools import cache
from typing import NamedTuple

from msgspec.structs import replace

from gleanery.pages.urls import is_url, strip_tracking
from gleanery.rules.repair.cell_context import CellContext, caption, context_similarity, label_of
from gleanery.rules.repair.value_stats import ValueStats, column_stats, fine_similarity, similarity
from gleanery.rules.rule import Column, Row
from gleanery.values.patterns import rewording

_NOT_A_WORD = re.compile(r"[\W_]+")
_NAMED_STEP = re.compile(
    r"((?:\.[\w-]+|\[[^]]+=[^]]+\])+)(?:[\s>]+(?:a|img|b|strong|time|h\d))*$",
)
# These were set by reading the outcomes of `benchmarks.redesigns`. Value scores run from 0 to 1.
_POSSIBLE, _PLAUSIBLE, _CLOSE, _SURE = 0.3, 0.4, 0.6, 0.8
_SURE_OF_A_SPARE = 1.3
"""The total score needed by a column that learning did not offer."""
_CLEAR_LEAD = 0.1
_MOST_AGREE, _ALL_AGREE = 0.7, 0.95
"""The shares of the known records that pair two columns, and that leave no doubt of it."""
_REWORDED = 0.8
"""What "12 reviews" counts for where a record had "12": enough to pair, but a doubt."""
# What each further piece of evidence adds to a value score.
_CONTEXT, _FINE_SIMILARITY, _OWN_TOKEN, _SAME_ELEMENT, _SAME_CUT, _SAME_PLACE = (
    0.5,
    0.4,
    0.4,
    0.25,
    0.15,
    0.3,
)
_RARE = 0.5
_MOST_OF_THE_TEXT = 0.6
_HALF_THE_CELLS, _MOST_CELLS = 0.5, 0.7
"""Two rows are one record if they share most cells, or half of them and most of the text."""


class Side(NamedTuple):
    """Columns, with rows of their values."""

    columns: Sequence[Column]
    rows: list[Row]
    contexts: Sequence[CellContext]
    stats: Sequence[ValueStats]

    @classmethod
    def of(
        cls, columns: Sequence[Column], rows: list[Row], contexts: Sequence[CellContext]
    ) -> Side:
        stats = [column_stats([row[at] for row in rows]) for at in range(len(columns))]
        return cls(columns, rows, contexts or [CellContext() for _ in columns], stats)


class ColumnMapping:
    """Pairs each old column with the new one that surely continues it, where there is one."""

    def __init__(self, old: Side, new: Side) -> None:
        self._old, self._new = old, new
        self.known_pairs = same_records(old.rows, new.rows)
        self.pairs: dict[int, int] = {}
        self._cells = [tuple(row[at] for row in new.rows) for at in range(len(new.columns))]
        self._labels = set().union(*map(_labels, old.columns))
        self._captions = [list(map(caption, side.contexts)) for side in (old, new)]
        self._shared_captions = set(self._captions[0]).intersection(self._captions[1]) - {""}
        uses = Counter(token for known in old.stats for token in known.usual_tokens)
        self._own_tokens = [{t for t in p.usual_tokens if uses[t] == 1} for p in old.stats]
        self._names = set().union(*map(_own_names, old.columns))
        self._agreement = cache(self._measure_agreement)
        self._value_score = cache(self._score_values)

    def match(self) -> None:
        self._pair_by_records()
        self._pair_by(self._same_caption, least=1.0)
        self._pair_by(self._same_label, least=1.0)
        self._pair_by(self._same_class, least=1.0)
        self._pair_by(self._total_score, least=_SURE)

    def improve(self, earlier: ColumnMapping) -> None:
        """Settle an earlier mapping's doubts with the columns added since; keep the rest."""
        doubtful = earlier.doubtful()
        self.pairs = {old: new for old, new in earlier.pairs.items() if old not in doubtful}
        self._pair_by_records()
        self._pair_by(self._same_caption, least=1.0)
        # Restore every inexact pair before narrowing any, or one could take another's values.
        inexact = [old for old in self.missing() if old in earlier.pairs]
        free = self.free()
        self.pairs |= {old: earlier.pairs[old] for old in inexact if earlier.pairs[old] in free}
        for old in filter(self.pairs.__contains__, inexact):
            self.pairs[old] = self._best_part(old, self.pairs[old])
        self._pair_by(self._total_score, least=_SURE_OF_A_SPARE)

    def missing(self) -> list[int]:
        return [old for old in range(len(self._old.columns)) if old not in self.pairs]

    def doubtful(self) -> list[int]:
        """Return the old columns that are unpaired, or paired with one that reads differently."""
        inexact = [old for old, new in self.pairs.items() if not self._is_exact(old, new)]
        return self.missing() + inexact

    def free(self) -> list[int]:
        """Return the new columns that neither are paired nor only repeat one that is."""
        taken = {self._cells[at] for at in self.pairs.values()}
        return [at for at, cells in enumerate(self._cells) if any(cells) and cells not in taken]

    def rivals(self, old: int) -> list[int]:
        """Return the free new columns that an old one might be."""
        return [new for new in self.free() if self._value_score(old, new) >= _PLAUSIBLE]

    def is_contested(self, old: int) -> bool:
        """Tell whether a column given to another name might as well be this one."""
        for other, new in () if self.known_pairs else self.pairs.items():
            ours, theirs = (
                similarity(self._new.stats[new], self._old.stats[at]) for at in (old, other)
            )
            is_close = ours > max(_CLOSE, theirs - _CLEAR_LEAD) and not self._are_apart(old, new)
            if is_close or ours > theirs + _CLEAR_LEAD or self._same_caption(old, new):
                return True
        return False

    def partner(self, old: int) -> Column:
        """Of the new columns with the paired one's values, return the first with its label."""
        same = (at for at, cells in enumerate(self._cells) if cells == self._cells[self.pairs[old]])
        caption, labels = self._captions[0][old], _labels(self._old.columns[old])

        def has_its_label(new: int) -> bool:
            is_under = bool(caption) and self._captions[1][new] == caption
            return is_under or bool(labels & _labels(self._new.columns[new]))

        return self._new.columns[max(same, key=has_its_label)]

    def _pair_by_records(self) -> None:
        for old in self.missing() if self.known_pairs else ():
            shares = {new: self._agreement(old, new) or 0.0 for new in range(len(self._cells))}
            top = max(shares.values())
            best, *tied = (new for new, share in shares.items() if share == top)
            # Columns that agree on the known records may still differ on the others.
            if top >= _MOST_AGREE and all(self._are_alike(best, other) for other in tied):
                self.pairs[old] = best

    def _pair_by(self, score: Callable[[int, int], float], least: float) -> None:
        while True:
            free = self.free()
            scores = {(old, new): score(old, new) for old in self.missing() for new in free}
            scores = {pair: each for pair, each in scores.items() if each > least - _CLEAR_LEAD}
            ranked = sorted(scores, key=scores.__getitem__, reverse=True)
            sure = (pair for pair in ranked if scores[pair] >= least and self._leads(pair, scores))
            if (pair := next(sure, None)) is None:
                return
            self.pairs[pair[0]] = pair[1]

    def _leads(self, pair: tuple[int, int], scores: dict[tuple[int, int], float]) -> bool:
        old, new = pair
        for (other_old, other_new), score in scores.items():
            if (other_old == old) != (other_new == new) and scores[pair] - score < _CLEAR_LEAD:
                is_a_copy = other_old == old and self._are_alike(new, other_new)
                if not is_a_copy or score > scores[pair]:
                    return False
        return True

    def _are_alike(self, one: int, other: int) -> bool:
        """Two ways of reading one value differ at most in the records that they reach."""
        both = [
            a == b for a, b in zip(self._cells[one], self._cells[other], strict=True) if a and b
        ]
        return bool(both) and all(both)

    def _is_exact(self, old: int, new: int) -> bool:
        agreement = self._agreement(old, new)
        return (
            self._value_score(old, new) >= _SURE if agreement is None else agreement >= _ALL_AGREE
        )

    def _best_part(self, old: int, whole: int) -> int:
        """Return a part of a column that clearly looks more like the old one, or else all of it."""
        parts = [
            new
            for new in self.free()
            if all(map(str.__contains__, self._cells[whole], self._cells[new]))
        ]
        best = max(parts, key=lambda new: self._total_score(old, new), default=whole)
        lead = self._total_score(old, best) - self._total_score(old, whole)
        return best if lead >= _CLEAR_LEAD else whole

    def _measure_agreement(self, old: int, new: int) -> float | None:
        """Return the share of known records with the same value in both columns, if any has one.

        It is -1 when the new column holds a value that a known record has under another name.
        """
        cells = [(known, known[old], row[new]) for known, row in self.known_pairs]
        if any(now in known and not overlap(was, now) for known, was, now in cells if now):
            return -1.0
        if not any(was for _, was, _ in cells):
            return None
        same = [_sameness(was, now) for _, was, now in cells if was or now]
        return sum(same) / len(same)

    def _score_values(self, old: int, new: int) -> float:
        was, now = self._old.columns[old], self._new.columns[new]
        # A column that has another one's label is that one, whatever it looks like.
        own = _labels(was) | {self._captions[0][old]}
        if (_labels(now) & self._labels and not _labels(now) & own) or self._are_apart(old, new):
            return 0.0
        if self._has_label_inside(self._new, new) and not self._has_label_inside(self._old, old):
            return 0.0
        # Known records whose values all differ speak against it, unless it changes by itself.
        agreement = self._agreement(old, new)
        if agreement == -1 or (agreement == 0 and len(self.known_pairs) > 2 and not was.drifts):
            return 0.0
        known, values = self._old.stats[old], self._new.stats[new]
        return similarity(values, known) * (1 - abs(known.filled - values.filled) / 2)

    @staticmethod
    def _has_label_inside(side: Side, at: int) -> bool:
        label, values = caption(side.contexts[at]), side.stats[at].values
        return bool(label) and all(label_of(value) == label for value in values)

    def _are_apart(self, old: int, new: int) -> bool:
        was, now = self._captions[0][old], self._captions[1][new]
        return was != now and {was, now} <= self._shared_captions

    def _same_caption(self, old: int, new: int) -> float:
        """One cell of a table may hold several columns, which then compete by their looks."""
        if not self._captions[0][old] or self._captions[0][old] != self._captions[1][new]:
            return 0.0
        was, now = self._old.columns[old], self._new.columns[new]
        kept = bool(_own_names(was) & _own_names(now)) + (
            (was.selector, was.line) == (now.selector, now.line)
        )
        return self._total_score(old, new) + _SAME_PLACE * kept

    def _same_label(self, old: int, new: int) -> float:
        was, now = self._old.columns[old], self._new.columns[new]
        known, values = self._old.stats[old], self._new.stats[new]
        is_same = _labels(now) & (_labels(was) | {_plain(was.name)})
        if not (is_same or _plain(now.name) in _labels(was)) or self._agreement(old, new) == -1:
            return 0.0
        # Any line over a list may be taken for headings, so one yields to another column's class.
        if not now.after and _own_names(now) & self._names - _own_names(was):
            return 0.0
        is_possible = not known.values or ("link" in known.families) == ("link" in values.families)
        return 1 + similarity(values, known) + self._same_cut(old, new) if is_possible else 0.0

    def _same_class(self, old: int, new: int) -> float:
        is_same = _own_names(self._old.columns[old]) & _own_names(self._new.columns[new])
        score = self._value_score(old, new) if is_same else 0.0
        return 1 + score + self._same_cut(old, new) if score >= _POSSIBLE else 0.0

    def _same_cut(self, old: int, new: int) -> float:
        """Of several readings of one element, the one that is cut as before has the edge."""
        cuts = {
            replace(
                each, name="", selector="", heading="", drifts=False, without=each.without and "*"
            )
            for each in (self._old.columns[old], self._new.columns[new])
        }
        return _SAME_CUT * (len(cuts) == 1)

    def _total_score(self, old: int, new: int) -> float:
        score, known = self._value_score(old, new), self._old.stats[old]
        if score < _POSSIBLE:
            return 0.0
        context = context_similarity(self._old.contexts[old], self._new.contexts[new])
        # A column that few records have shows too little to be known by its values alone.
        if known.filled < _RARE and context < _CLOSE:
            return 0.0
        was, now = self._old.columns, self._new.columns
        # A link goes with its text: both are read from one element.
        is_coupled = any(
            was[old].selector == was[one].selector
            and now[new].selector == now[other].selector
            and bool(was[old].attribute) != bool(was[one].attribute)
            for one, other in self.pairs.items()
        )
        values = self._new.stats[new]
        # Links that differ only in ".pdf" and ".doc" are told apart by that alone.
        finer = fine_similarity(values, known) + _OWN_TOKEN * bool(
            self._own_tokens[old] & values.usual_tokens
        )
        markup = _CONTEXT * context + _SAME_ELEMENT * is_coupled + self._same_cut(old, new)
        return score + _FINE_SIMILARITY * finer + markup


def overlap(one: str, other: str) -> bool:
    """Tell whether one value is the other, cut differently."""
    return bool(one) and (one in other or other in one)


def _sameness(was: str, now: str) -> float:
    if _comparable(was) == _comparable(now):
        return 1
    return _REWORDED * (not is_url(was) and rewording(was, now) is not None)


def _comparable(cell: str) -> str:
    """A new template may write ¥ for ￥, and tag its links otherwise."""
    return unicodedata.normalize("NFKC", strip_tracking(cell))


def _plain(label: str) -> str:
    return _NOT_A_WORD.sub("", label).lower()


def _labels(column: Column) -> set[str]:
    return {_plain(column.heading), _plain(column.after)} - {""}


def _own_names(column: Column) -> set[str]:
    """Return the classes in a selector's last step, or a JSON key; positions name nothing."""
    if column.selector.startswith("/"):
        return {_plain(column.selector.rpartition("/")[2])}
    found = _NAMED_STEP.search(column.selector)
    names = re.findall(r"[.=]([^.=]+)", found[1]) if found and not column.line else []
    return {f"{_plain(name)} {bool(column.attribute)}" for name in names}


def same_records(known: list[Row], rows: list[Row]) -> list[tuple[Row, Row]]:
    """Pair known rows with the page's rows that hold most of the same values, in any order."""
    values = [{_comparable(cell) for cell in row if cell} for row in known]
    uses = Counter(cell for cells in values for cell in cells)
    holder = {cell: at for at, cells in enumerate(values) for cell in cells if uses[cell] == 1}
    known_pairs = []
    for row in rows:
        cells = {_comparable(cell) for cell in row if cell}
        votes = Counter(holder[cell] for cell in sorted(cells) if cell in holder)
        for at, _ in votes.most_common(1):
            shared = cells & values[at]
            is_most = sum(map(len, shared)) >= _MOST_OF_THE_TEXT * sum(map(len, values[at]))
            if len(shared) / len(values[at]) > (_HALF_THE_CELLS if is_most else _MOST_CELLS):
                known_pairs.append((known[at], row))
    return known_pairs if len(known_pairs) > 1 else []
