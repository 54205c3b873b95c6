"""Grouping the records of one block, whatever the order in which they arrived."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import chain, combinations, product

from gleanery.duplicates.long_text import copies
from gleanery.duplicates.plans import QUANTITIES, is_specific
from gleanery.duplicates.signatures import NOTHING, NormalisedRecord
from gleanery.text.fold import has_han
from gleanery.text.pipeline import Pipeline
from gleanery.values.lexicon import LEXICON

# Past these sizes a block is a template, not one thing reposted, and only equals are grouped.
_MOST_RECORDS, _MOST_SHAPES, _MOST_TEXTS = 5000, 64, 200

has_negation = re.compile(
    "|".join(word if has_han(word) else f" {word} " for word in LEXICON.reposts.negations) + "|✗"
).search

Pair = tuple[int, int]


def group_block(
    members: Iterable[tuple[int, int, int]],
    read: Callable[[list[int]], list[NormalisedRecord]],
    pipeline: Pipeline,
) -> list[list[int]]:
    """Group (record, exact hash, shape) triples by their facts. `read` is seldom needed."""
    by_exact: dict[int, list[int]] = defaultdict(list)
    shapes = set()
    for record, exact, shape in members:
        if exact != NOTHING:
            by_exact[exact].append(record)
            shapes.add(shape)
    equals = list(by_exact.values())
    if len(shapes) > 1 and len(equals) <= _MOST_RECORDS:
        records = read([members[0] for members in equals])
        equals = [
            [record for index in cluster for record in equals[index]]
            for cluster in _clusters(records, pipeline)
        ]
    return [members for members in equals if len(members) > 1]


def connected(nodes: Iterable[int], links: Iterable[Sequence[int]]) -> list[list[int]]:
    """Return the connected components, lone nodes included."""
    components = {node: [node] for node in nodes}
    for first, *others in links:
        for other in others:
            small, large = sorted((components[first], components[other]), key=len)
            if small is not large:
                large += small
                components.update(dict.fromkeys(small, large))
    return list({id(component): component for component in components.values()}.values())


def _clusters(records: list[NormalisedRecord], pipeline: Pipeline) -> Iterator[list[int]]:
    if not records[0].sentences:
        pairs = set(_matching_pairs(records))

        def agree(one: int, other: int) -> bool:
            return _are_compatible(records[one], records[other])
    else:
        few = len(records) <= _MOST_TEXTS
        pairs = set(copies([s.sentences for s in records], pipeline)) if few else set()

        def agree(one: int, other: int) -> bool:
            return (one, other) in pairs or (other, one) in pairs

    return consistent_clusters(range(len(records)), pairs, agree)


def consistent_clusters(
    nodes: Iterable[int], pairs: set[Pair], agree: Callable[[int, int], bool]
) -> Iterator[list[int]]:
    """Cluster the nodes that match, unless that would join any two that disagree."""

    def is_consistent(indexes: list[int]) -> bool:
        return all(agree(one, other) for one, other in combinations(indexes, 2))

    neighbours = defaultdict(list)
    for one, other in pairs:
        neighbours[one].append(other)
        neighbours[other].append(one)
    ambiguous = {index for index, near in neighbours.items() if not is_consistent(near)}
    for cluster in connected(nodes, filter(ambiguous.isdisjoint, pairs)):
        if is_consistent(cluster):
            yield cluster
        else:
            yield from ([index] for index in cluster)


def _matching_pairs(records: list[NormalisedRecord]) -> Iterator[Pair]:
    """Yield the pairs of different shapes that agree in all that both state, and in enough."""
    by_shape: dict[tuple[object, ...], list[int]] = defaultdict(list)
    for index, record in enumerate(records):
        by_shape[*record.values, *record.kinds.values()].append(index)
    if len(by_shape) > _MOST_SHAPES:
        return
    for some, others in combinations(by_shape.values(), 2):
        sample, other_sample = records[some[0]], records[others[0]]
        if not _share_enough(sample, other_sample) or _may_clash(sample, other_sample):
            continue
        shared = [slot for slot in sample.values if slot in other_sample.values]
        matches: dict[tuple[str, ...], tuple[list[int], list[int]]] = defaultdict(lambda: ([], []))
        for side, (indexes, opposite) in enumerate([(some, other_sample), (others, sample)]):
            for index in indexes:
                if not _adds_negation(records[index], opposite):
                    matches[tuple(records[index].values[slot] for slot in shared)][side].append(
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


def _are_compatible(one: NormalisedRecord, other: NormalisedRecord) -> bool:
    """Whether nothing that either record says speaks against the other."""
    if any(other.values.get(slot, value) != value for slot, value in one.values.items()):
        return False
    return not (_may_clash(one, other) or _adds_negation(one, other) or _adds_negation(other, one))


def _may_clash(one: NormalisedRecord, other: NormalisedRecord) -> bool:
    """Whether each has a column that the other lacks, which may be one under two headings."""
    only_one = {_family(kind) for slot, kind in one.kinds.items() if slot not in other.kinds}
    only_other = {_family(kind) for slot, kind in other.kinds.items() if slot not in one.kinds}
    return not only_one.isdisjoint(only_other)


def _adds_negation(one: NormalisedRecord, other: NormalisedRecord) -> bool:
    """Whether one says "cancelled" or "no ..." in a cell that the other leaves empty."""
    return any(has_negation(one.values[slot]) for slot in one.kinds if slot not in other.kinds)


def _family(kind: str) -> str:
    """Kinds that one column can give, as it holds 5000元 or 5000 or 面议."""
    return kind if kind in ("date", "weight", "length", "volume", "category", "phone") else ""
