"""Which publications are one family. It knows nothing of the workspace."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence

from gleanery.patents.filings import filing_key
from gleanery.store.patent_publications import Links, Publication

# Without its day, a shorter number could be one that the office used again in another year.
_SHORTEST_UNDATED = len("CA3032751")


def links_of(one: Publication) -> Links:
    """In order: its number, its application, its vendor's family, and its set of priorities."""
    own = _filing(one.application, one.filed, one.source)
    undated = _filing(one.application, "", one.source)
    relatives = [f"P{key}" for key in one.family_keys]
    relatives += [_filing(number, "", one.source) for number in one.family_applications]
    relatives += [f"F{one.source} {one.family_id}"] if one.family_id else []
    numbered = [(number, date) for number, date in one.priorities if number[2:]]
    is_dated = all(date for _, date in numbered)
    claimed = {_filing(number, date if is_dated else "", one.source) for number, date in numbered}
    # Databases differ in whether a publication's own application is among its priorities.
    itself = {own if is_dated else undated}
    sets = [] if "" in claimed else [claimed, claimed - itself, claimed | itself]
    # A first filing is the one priority of its later filings, whose export may give no date.
    sets += [] if claimed - {own, undated} else [{undated}]
    ranks = [[f"P{one.key}"], [own, undated], relatives, list(map(_priority_set, sets))]
    return [list(dict.fromkeys(filter(None, rank))) for rank in ranks]


def derwent_links(
    keys: Iterable[str],
    applications: Iterable[tuple[str, str]],
    priorities: Iterable[tuple[str, str]],
) -> list[str]:
    """Return the links by which a publication joins one of Derwent's families."""
    filed = (_filing(number, date, "") for number, date in applications if date)
    claimed = _priority_set({_filing(number, date, "") for number, date in priorities if date})
    return list(filter(None, [*(f"P{key}" for key in keys), *filed, claimed]))


def _filing(number: str, date: str, source: str) -> str:
    key = filing_key(number, date)
    if date or not key:
        return key and f"A{key}"
    # Vendors abbreviate differently, so only one vendor's own undated numbers are compared.
    return f"A{source} {key}" if len(key) >= _SHORTEST_UNDATED else ""


def _priority_set(filings: set[str]) -> str:
    return "S" + " ".join(sorted(filings - {""})) if filings - {""} else ""


def families(
    publications: Sequence[Links], fixed: Mapping[int, Iterable[str]]
) -> list[tuple[int | None, list[int]]]:
    """Group publications, by index. Each group comes with the `fixed` family that it joins.

    Surer links are followed first, and none is followed that would unite two fixed families.
    """
    count, fixed_ids = len(publications), list(fixed)
    parent = list(range(count + len(fixed_ids)))
    holders: dict[str, int] = {}
    contested: set[str] = set()
    for node, links in enumerate(fixed.values(), count):
        for link in links:
            if holders.setdefault(link, node) != node and link[0] == "S":
                contested.add(link)
    for link in contested:
        del holders[link]

    def root(node: int) -> int:
        while parent[node] != node:
            parent[node] = parent[parent[node]]
            node = parent[node]
        return node

    for rank in zip(*publications, strict=True):
        for node, links in enumerate(rank):
            for link in links:
                # A fixed family has the highest node of its group, and so stays its root.
                low, high = sorted((root(node), root(holders.setdefault(link, node))))
                if low < count:
                    parent[low] = high
    groups: dict[int, list[int]] = {}
    for node in range(count):
        groups.setdefault(root(node), []).append(node)
    return [(fixed_ids[top - count] if top >= count else None, g) for top, g in groups.items()]
