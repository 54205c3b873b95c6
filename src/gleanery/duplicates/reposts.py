"""Joining postings whose standard facts agree, however their cells are worded and laid out."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cache
from itertools import combinations, product

from xxhash import xxh3_64_intdigest

from gleanery.duplicates import named_postings, routed_postings
from gleanery.duplicates.blocking import connected, consistent_clusters
from gleanery.duplicates.named_postings import NamedPosting
from gleanery.duplicates.postings import ReadRecord, Verdict
from gleanery.duplicates.routed_postings import RoutedPosting
from gleanery.duplicates.tokens import Tokeniser
from gleanery.facts.domain import Domain
from gleanery.facts.reader import DomainReader

Posting = RoutedPosting | NamedPosting

MOST_WITH_A_KEY = 200
"""A key that more postings have is a stock phrase, and proposes nothing."""
_MEMBERS_COMPARED = 8


def keys(domain: Domain, values: Mapping[str, str]) -> list[int]:
    """Return the hashes by which a posting's reposts are found, given its standard facts."""
    sort = routed_postings if domain.typed("origin") else named_postings
    texts = (ascii((domain.name, key)).encode() for key in sort.keys(domain, values))
    return [xxh3_64_intdigest(text) >> 1 for text in texts]  # SQLite's integers are signed.


def posting(record: ReadRecord, reader: DomainReader, tokeniser: Tokeniser) -> Posting:
    if reader.domain.typed("origin"):
        return RoutedPosting(record, reader.domain, tokeniser)
    return NamedPosting(record, reader)


def join_reposts(
    groups: list[list[int]], sharing: Iterable[Sequence[int]], read: Callable[[int], Posting | None]
) -> tuple[list[list[int]], set[int]]:
    """Extend groups of equal records by reposts. Each list in `sharing` has a key in common.

    Return the groups, and the records of those that were extended.
    """
    members = {record: group for group in groups for record in group}
    proposed: set[tuple[int, int]] = set()
    for records in sharing:
        firsts = {members.setdefault(record, [record])[0] for record in records}
        if len(firsts) <= MOST_WITH_A_KEY:
            proposed.update(combinations(sorted(firsts), 2))

    @cache
    def postings(first: int) -> list[Posting]:
        return list(filter(None, map(read, sorted(members[first])[:_MEMBERS_COMPARED])))

    @cache
    def verdicts(one: int, other: int) -> set[Verdict]:
        return {_compare(*pair) for pair in product(postings(one), postings(other))}

    def agree(one: int, other: int) -> bool:
        return "different" not in verdicts(*sorted((one, other)))

    pairs = {pair for pair in proposed if agree(*pair) and "same" in verdicts(*pair)}
    links = list(consistent_clusters({first for pair in pairs for first in pair}, pairs, agree))
    joined = {record for link in links if len(link) > 1 for at in link for record in members[at]}
    return [group for group in connected(members, [*groups, *links]) if len(group) > 1], joined


def _compare(one: Posting, other: Posting) -> Verdict:
    if isinstance(one, RoutedPosting) and isinstance(other, RoutedPosting):
        return one.compare(other)
    if isinstance(one, NamedPosting) and isinstance(other, NamedPosting):
        return one.compare(other)
    return "different"
