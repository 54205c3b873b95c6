"""Forward citations. No source is complete, so each count keeps its source and its date."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Mapping, Sequence
from datetime import date

from msgspec import Struct

from gleanery.store import patent_citations
from gleanery.store.database import Store

WORKSPACE = "this workspace"


class CitedBy(Struct):
    """The patents that one source knew, on one day, to cite a patent or a family."""

    source: str
    as_of: str
    count: int
    numbers: list[str]


def cited_by(store: Store, members: Mapping[int, Sequence[str]]) -> dict[int, list[CitedBy]]:
    """Return who cites each group of keys. The workspace counts families, less its own."""
    groups = defaultdict(list)
    for group, keys in members.items():
        for key in keys:
            groups[key].append(group)
    own = set(patent_citations.families_of(store, groups))
    citers: dict[int, dict[str, dict[object, str]]] = {group: {WORKSPACE: {}} for group in members}
    dates: dict[tuple[int, str], str] = {}
    for key, record, number in patent_citations.citing(store, groups):
        for group in groups[key] if (key, record) not in own else ():
            citers[group][WORKSPACE].setdefault(record, number)
    for key, source, as_of, citing_key, number in patent_citations.outside_lists(store, groups):
        for group in groups[key]:
            dates[group, source] = min(as_of, dates.get((group, source), "9999"))
            citers[group].setdefault(source, {}).update({citing_key: number} if number else {})
    today = date.today().isoformat()
    return {
        group: [
            CitedBy(source, dates.get((group, source), today), len(found), sorted(found.values()))
            for source, found in sources.items()
        ]
        for group, sources in citers.items()
    }
