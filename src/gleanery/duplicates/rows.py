"""Grouping rows that are held in memory."""

from __future__ import annotations

import re
from array import array
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from itertools import chain, groupby

from gleanery.duplicates import reposts
from gleanery.duplicates.blocking import group_block
from gleanery.duplicates.conflicts import Constraints, separate
from gleanery.duplicates.facts import FactReader
from gleanery.duplicates.roles import column_of
from gleanery.duplicates.signatures import NormalisedRecord, SignatureReader
from gleanery.errors import NotFoundError, UsageError
from gleanery.facts.reader import Cell, DomainReader, Facts, recognise
from gleanery.text.pipeline import Pipeline
from gleanery.text.vocabulary import BUILT_IN, Vocabulary

Row = Mapping[str, object]

_is_sentence_with_weight = re.compile(r"(?=.{20}).{0,200}?\d ?(?:吨|公斤|[tT](?![A-Za-z\d]))").match


def group_duplicates(
    rows: Iterable[Row],
    similar: bool = False,
    *,
    columns: Sequence[str] | None = None,
    vocabulary: Vocabulary = BUILT_IN,
    sources: Sequence[str] | None = None,
) -> list[list[int]]:
    """Return the groups of two or more rows that say the same thing, as sorted row indexes.

    `columns` names the only ones that count. `sources` names each row's file or site, so that equal
    lines of one ledger stay apart; an export's `_sources` does the same.
    With `similar`, return look-alikes instead, the likeliest first. Each of those lists has a
    `score` from 0.5 to 1. They are guesses, to be reviewed.
    """
    table = _Table(rows, columns, vocabulary)
    groups = table.groups(sources)
    return table.look_alikes(groups, sources) if similar else groups


class _Table:
    """Rows of any keys, each read under the layout that its keys give."""

    def __init__(
        self, rows: Iterable[Row], columns: Sequence[str] | None, vocabulary: Vocabulary
    ) -> None:
        self._rows = rows if isinstance(rows, list) else list(rows)
        self._chosen = {columns} if isinstance(columns, str) else set(columns or ())
        self._reader = FactReader(Pipeline(vocabulary))
        self._met: set[str] = set()
        self._layout = lru_cache(maxsize=1024)(self._layout_of)

    def groups(self, sources: Sequence[str] | None) -> list[list[int]]:
        if sources is not None and len(sources) != len(self._rows):
            raise UsageError("duplicates.sources", sources=len(sources), rows=len(self._rows))
        blocks, exacts, shapes = array("q"), array("q"), array("q")
        for index in range(len(self._rows)):
            layout, cells = self._read(index)
            block, exact, shape, _ = layout.signature(cells)
            blocks.append(block)
            exacts.append(exact)
            shapes.append(shape)
        self._check_chosen()
        groups = []
        for _, run in groupby(
            sorted(range(len(blocks)), key=blocks.__getitem__), blocks.__getitem__
        ):
            if len(indexes := list(run)) > 1:
                members = ((index, exacts[index], shapes[index]) for index in indexes)
                groups += group_block(members, self._normalise, self._reader.pipeline)
        groups, joined = (groups, set()) if self._chosen else self._with_reposts(groups, sources)
        parts = (
            separate((at, self._constraints(at, sources, at in joined)) for at in one)
            for one in groups
        )
        return sorted(map(sorted, chain.from_iterable(parts)))

    def _with_reposts(
        self, groups: list[list[int]], sources: Sequence[str] | None
    ) -> tuple[list[list[int]], set[int]]:
        stated: dict[int, tuple[DomainReader, Facts]] = {}
        sharing = defaultdict(list)
        are_alike = self._layout.cache_info().currsize == 1
        followers = {index for group in groups for index in group[1:] if are_alike}
        for index in (index for index in range(len(self._rows)) if index not in followers):
            layout, cells = self._read(index)
            plan = layout.plan(cells)
            # Columns of one layout have been compared already, unless they hold sentences.
            is_worded = plan.sort == "notice" or "offer" in plan.kinds.values()
            if are_alike and not (is_worded or any(map(_is_sentence_with_weight, cells))):
                continue
            headed = list(map(Cell, map(str, self._layout(tuple(self._rows[index]))[1]), cells))
            if found := recognise(headed):
                reader, facts = stated[index] = found
                for key in reposts.keys(reader.domain, {n: f.value for n, f in facts.items()}):
                    sharing[key].append(index)

        def read(index: int) -> reposts.Posting | None:
            if index not in stated:
                return None
            (layout, cells), (reader, facts) = self._read(index), stated[index]
            record = layout.with_facts(cells, facts, self._source(index, sources))
            return reposts.posting(record, reader, self._reader.tokeniser)

        return reposts.join_reposts(groups, sharing.values(), read)

    def look_alikes(
        self, groups: list[list[int]], sources: Sequence[str] | None
    ) -> list[list[int]]:
        from gleanery.duplicates.look_alikes import LookAlikes, Thing, look_alikes

        grouped = {index for group in groups for index in group}
        known = groups + [[index] for index in range(len(self._rows)) if index not in grouped]
        things = []
        for group in known:
            layout, cells = self._read(group[0])
            things.append(Thing(layout.describe(cells), [self._source(n, sources) for n in group]))
        alikes = look_alikes(things)
        merged = {at for alike in alikes for at in alike}
        return [
            *(LookAlikes(group, 1) for at, group in enumerate(groups) if at not in merged),
            *(LookAlikes([n for at in one for n in known[at]], one.score) for one in alikes),
        ]

    def _source(self, index: int, sources: Sequence[str] | None) -> str | None:
        source = sources[index] if sources else self._rows[index].get("_sources")
        return None if source is None else str(source)

    def _constraints(
        self, index: int, sources: Sequence[str] | None, is_posting: bool
    ) -> Constraints:
        layout, cells = self._read(index)
        return layout.constraints(cells, self._source(index, sources), is_posting)

    def _normalise(self, indexes: list[int]) -> list[NormalisedRecord]:
        return [layout.normalise(cells) for layout, cells in map(self._read, indexes)]

    def _read(self, index: int) -> tuple[SignatureReader, list[str]]:
        row = self._rows[index]
        if not hasattr(row, "keys"):
            raise UsageError("duplicates.not_a_row", index=index, kind=type(row).__name__)
        layout, names = self._layout(tuple(row))
        cells = map(row.__getitem__, names)
        return layout, [c if type(c) is str else "" if c is None else str(c) for c in cells]

    def _layout_of(self, keys: tuple[str, ...]) -> tuple[SignatureReader, list[str]]:
        # Keys that start with an underscore are an export's bookkeeping.
        names = [k for k in keys if (k in self._chosen if self._chosen else str(k)[:1] != "_")]
        names.sort(key=str)
        self._met.update(names)
        columns = [column_of(str(name), str(name), "", bool(self._chosen)) for name in names]
        return SignatureReader(self._reader, columns), names

    def _check_chosen(self) -> None:
        if self._rows and (missing := sorted(self._chosen - self._met)):
            raise NotFoundError("duplicates.no_column", name=missing[0], known=list(self._rows[0]))
