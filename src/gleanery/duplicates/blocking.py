"""The groups within one block. They depend on what is in it, never on what came first."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import chain, combinations, product

from gleanery.duplicates.long_text import copies
from gleanery.duplicates.signatures import NOTHING, QUANTITIES, NormalisedRecord, is_specific
from gleanery.text.fold import has_han
from gleanery.text.pipeline import Pipeline
from gleanery.values.lexicon import LEXICON

# Past these sizes a block is a template, not one thing reposted, and only equals are grouped.
_MOST_STATEMENTS = 5000
_MOST_SHAPES = 64
_MOST_TEXTS = 200

_denies = re.compile(
    "|".join(word if has_han(word) else f" {word} " for word in LEXICON.reposts.negations) + "|✗"
).search

Pair = tuple[int, int]


def group_block(
    members: Iterable[tuple[int, int, int]],
    state: Callable[[list[int]], list[NormalisedRecord]],
    pipeline: Pipeline,
) -> list[list[int]]:
    """Group (record, exact hash, shape) triples. `state` reads records, and is seldom needed."""
    by_exact: dict[int, list[int]] = defaultdict(list)
    shapes = set()
    for record, exact, shape in members:
        if exact != NOTHING:
            by_exact[exact].append(record)
            shapes.add(shape)
    equals = list(by_exact.values())
    if len(shapes) > 1 and len(equals) <= _MOST_STATEMENTS:
        statements = state([records[0] for records in equals])
        equals = [
            [record for index in cluster for record in equals[index]]
            for cluster in _clusters(statements, pipeline)
        ]
    return [records for records in equals if len(records) > 1]


def connected(nodes: Iterable[int], links: Iterable[Sequence[int]]) -> list[list[int]]:
    """Return the sets of nodes that the links join, lone nodes included."""
    homes = {node: [node] for node in nodes}
    for first, *others in links:
        for other in others:
            small, large = sorted((homes[first], homes[other]), key=len)
            if small is not large:
                large += small
                homes.update(dict.fromkeys(small, large))
    return list({id(home): home for home in homes.values()}.values())


def _clusters(statements: list[NormalisedRecord], pipeline: Pipeline) -> Iterator[list[int]]:
    """Join the statements that fit each other, unless that would join any two that disagree."""
    if not statements[0].sentences:
        fits = set(_fitting(statements))

        def agree(one: int, other: int) -> bool:
            return _can_be_one(statements[one], statements[other])
    else:
        few = len(statements) <= _MOST_TEXTS
        fits = set(copies([s.sentences for s in statements], pipeline)) if few else set()

        def agree(one: int, other: int) -> bool:
            return (one, other) in fits or (other, one) in fits

    def is_consistent(indexes: list[int]) -> bool:
        return all(agree(one, other) for one, other in combinations(indexes, 2))

    neighbours = defaultdict(list)
    for one, other in fits:
        neighbours[one].append(other)
        neighbours[other].append(one)
    torn = {index for index, near in neighbours.items() if not is_consistent(near)}
    for cluster in connected(range(len(statements)), filter(torn.isdisjoint, fits)):
        if is_consistent(cluster):
            yield cluster
        else:
            yield from ([index] for index in cluster)


def _fitting(statements: list[NormalisedRecord]) -> Iterator[Pair]:
    """Yield the pairs of different shapes that agree in all that both state, and in enough."""
    by_shape: dict[tuple[object, ...], list[int]] = defaultdict(list)
    for index, statement in enumerate(statements):
        by_shape[*statement.values, *statement.kinds.values()].append(index)
    if len(by_shape) > _MOST_SHAPES:
        return
    for some, others in combinations(by_shape.values(), 2):
        sample, other_sample = statements[some[0]], statements[others[0]]
        if not _share_enough(sample, other_sample) or _may_clash(sample, other_sample):
            continue
        shared = [slot for slot in sample.values if slot in other_sample.values]
        matches: dict[tuple[str, ...], tuple[list[int], list[int]]] = defaultdict(lambda: ([], []))
        for side, (indexes, opposite) in enumerate([(some, other_sample), (others, sample)]):
            for index in indexes:
                if not _adds_denial(statements[index], opposite):
                    matches[tuple(statements[index].values[slot] for slot in shared)][side].append(
                        index
                    )
        # Two partners of one shape disagree, so a third would prove nothing more.
        for left, right in matches.values():
            yield from chain(product(left[:2], right), product(left[2:], right[:2]))


def _share_enough(one: NormalisedRecord, other: NormalisedRecord) -> bool:
    if one.kinds.keys() == other.kinds.keys():
        return True
    shared = [kind for slot, kind in one.kinds.items() if other.kinds.get(slot) == kind]
    if one.route and ("offer" not in shared and (len(shared) < 2 or QUANTITIES.isdisjoint(shared))):
        return False
    return is_specific(shared, bool(one.route))


def _can_be_one(one: NormalisedRecord, other: NormalisedRecord) -> bool:
    """Whether nothing that either statement says speaks against the other."""
    if any(other.values.get(slot, value) != value for slot, value in one.values.items()):
        return False
    return not (_may_clash(one, other) or _adds_denial(one, other) or _adds_denial(other, one))


def _may_clash(one: NormalisedRecord, other: NormalisedRecord) -> bool:
    """A price here and a 运费 there may be one column that has not been lined up."""
    only_one = {_family(kind) for slot, kind in one.kinds.items() if slot not in other.kinds}
    only_other = {_family(kind) for slot, kind in other.kinds.items() if slot not in one.kinds}
    return not only_one.isdisjoint(only_other)


def _adds_denial(one: NormalisedRecord, other: NormalisedRecord) -> bool:
    """Whether one says "cancelled" or "no ..." in a cell that the other leaves empty."""
    return any(_denies(one.values[slot]) for slot in one.kinds if slot not in other.kinds)


def _family(kind: str) -> str:
    """Kinds that one column can give, as it holds 5000元 or 5000 or 面议."""
    return kind if kind in ("date", "weight", "length", "volume", "category", "phone") else ""
