"""Counts and networks over a choice of families. Everything counts families, never documents."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from datetime import date
from itertools import combinations

from msgspec import Struct

from gleanery.errors import NotFoundError, UsageError
from gleanery.patents import citations, filters
from gleanery.patents.filters import PatentFilter
from gleanery.patents.owners import Owner, Owners
from gleanery.store import patent_citations
from gleanery.store.database import Store
from gleanery.store.patents import DOCUMENTS, FAMILIES

Cell = str | int
_UNKNOWN = "unknown"


class StatisticsTable(Struct):
    """Rows under a header. `note` says what is counted."""

    title: str
    note: str
    header: list[str]
    rows: list[list[Cell]]


class NetworkNode(Struct):
    id: str
    label: str
    weight: int


class Edge(Struct):
    source: str
    target: str
    weight: int


class Network(Struct):
    """Nodes that have an edge, heaviest first. In a directed one, the source cites the target."""

    title: str
    note: str
    directed: bool
    nodes: list[NetworkNode]
    edges: list[Edge]


class Statistics(Struct):
    """Tables and networks by name, as they are also named in files."""

    families: int
    chosen_by: str
    made_on: str
    tables: dict[str, StatisticsTable]
    networks: dict[str, Network]
    in_no_family: list[str]
    """Numbers that the filter names, and no family has."""


def statistics(store: Store, where: PatentFilter | None, top: int | None) -> Statistics:
    """Count the chosen families. `top` cuts the rankings, but never years or networks."""
    if top is not None and top < 1:
        raise UsageError("patents.bad_top")
    records = filters.select(store, where)
    if not records:
        raise NotFoundError("patents.none_chosen" if where else "patents.none_held")
    counting = _Counting(store, records, top)
    tables = {
        "years": counting.years(),
        "countries": counting.countries(),
        "origins": counting.origins(),
        "assignees": counting.assignees(),
        "ipc": counting.classes("IPC subclass", _subclass),
        "ipc_groups": counting.classes("IPC main group", lambda code: code.partition("/")[0]),
        "most_cited": counting.most_cited(),
        "most_cited_families": counting.most_cited_families(),
    }
    networks = {
        "co_assignees": counting.co_assignees(),
        "ipc_co_occurrence": counting.ipc_co_occurrence(),
        "citations": counting.citation_network(),
    }
    chosen_by = where.describe() if where else ""
    unknown = list(filters.in_no_family(store, where).values())
    today = date.today().isoformat()
    return Statistics(len(records), chosen_by, today, tables, networks, unknown)


def _subclass(code: str) -> str:
    return code[:4]


class _Counting:
    def __init__(self, store: Store, records: list[int], top: int | None) -> None:
        self._store = store
        self._records = records
        self._top = top
        owners = Owners(store)
        self._owners: dict[int, set[Owner]] = defaultdict(set)
        for record, *assignee in FAMILIES.rows(store, "assignees", records):
            self._owners[record].add(owners.of(*assignee))
        self._members = self._sets("members", "key", str)
        self._families = {
            record: (accession, title)
            for record, accession, title in FAMILIES.rows(
                store, FAMILIES.main, records, ["accession", "title"]
            )
        }
        self._citers: dict[str, set[int]] = defaultdict(set)
        for record, key in patent_citations.cited(store, records):
            if key not in self._members[record]:
                self._citers[key].add(record)

    def _sets(self, table: str, column: str, group: Callable[[str], str]) -> dict[int, set[str]]:
        found: dict[int, set[str]] = defaultdict(set)
        for record, value in FAMILIES.rows(self._store, table, self._records, [column]):
            found[record].add(group(value))
        return found

    def _ranked(self, rows: Iterable[list[Cell]], by: int = 1) -> list[list[Cell]]:
        return sorted(rows, key=lambda row: (-int(row[by]), row))[: self._top]

    def _ranking(
        self, title: str, note: str, name: str, sets: Iterable[Iterable[str]]
    ) -> StatisticsTable:
        counts = Counter(value for values in sets for value in values)
        return StatisticsTable(
            title, note, [name, "families"], self._ranked([v, n] for v, n in counts.items())
        )

    def years(self) -> StatisticsTable:
        columns = ["priority_year", "publication_year"]
        rows = list(FAMILIES.rows(self._store, FAMILIES.main, self._records, columns))
        filed, published = (Counter(row[place] or _UNKNOWN for row in rows) for place in (1, 2))
        known = [int(year) for year in filed | published if year != _UNKNOWN]
        years = [str(year) for year in range(min(known, default=1), max(known, default=0) + 1)]
        years += [_UNKNOWN] if _UNKNOWN in filed | published else []
        return StatisticsTable(
            "Families by year",
            "Recent years of priority are incomplete, as applications stay secret for 18 months.",
            ["year", "first priority", "first publication"],
            [[year, filed[year], published[year]] for year in years],
        )

    def countries(self) -> StatisticsTable:
        offices = ({key[:2] for key in keys} for keys in self._members.values())
        note = "A family counts once for each office that published a member."
        return self._ranking("Families by country of publication", note, "country", offices)

    def origins(self) -> StatisticsTable:
        first: dict[int, tuple[str, str]] = {}
        for record, number, day in FAMILIES.rows(self._store, "priorities", self._records):
            first[record] = min(first.get(record, ("~", "")), (day or "9", number[:2]))
        origins = ([first[record][1] if record in first else _UNKNOWN] for record in self._records)
        note = "The office of the earliest priority."
        return self._ranking("Families by country of origin", note, "country", origins)

    def assignees(self) -> StatisticsTable:
        counts = Counter(owner for owners in self._owners.values() for owner in owners)
        return StatisticsTable(
            "Families by assignee",
            "Names are merged by Derwent's company code, and by the terms of your vocabulary.",
            ["assignee", "families", "code"],
            self._ranked([owner.name, count, owner.code] for owner, count in counts.items()),
        )

    def classes(self, level: str, group: Callable[[str], str]) -> StatisticsTable:
        note = "A family counts once for each class that it has."
        return self._ranking(
            f"Families by {level}", note, level, self._sets("ipc", "code", group).values()
        )

    def most_cited(self) -> StatisticsTable:
        rows = self._ranked([key, len(citers)] for key, citers in self._citers.items())
        titles = self._titles([str(row[0]) for row in rows])
        return StatisticsTable(
            "Patents most cited by these families",
            "From Derwent's citations and the US texts held, less those within a family.",
            ["patent", "citing families", "title"],
            [[*row, titles.get(str(row[0]), "")] for row in rows],
        )

    def _titles(self, keys: list[str]) -> dict[str, str]:
        store = self._store
        titles: dict[str, str] = {}
        for tables, found in (
            (FAMILIES, dict(patent_citations.families_of(store, keys))),
            (DOCUMENTS, DOCUMENTS.find(store, keys)),
        ):
            of_record = tables.values(store, "title", found.values())
            titles |= {key: of_record[record] for key, record in found.items()}
        return titles

    def most_cited_families(self) -> StatisticsTable:
        found = citations.cited_by(
            self._store, {r: list(keys) for r, keys in self._members.items()}
        )
        rows: Iterable[list[Cell]] = (
            [
                self._families[record][0],
                said.count,
                said.source,
                said.as_of,
                self._families[record][1],
            ]
            for record, sources in found.items()
            for said in sources
            if said.count
        )
        return StatisticsTable(
            "These families, by citations received",
            "A row for each source. Sources overlap, so their counts cannot be added.",
            ["family", "cited by", "source", "as of", "title"],
            self._ranked(rows),
        )

    def co_assignees(self) -> Network:
        names = [{owner.name for owner in owners} for owners in self._owners.values()]
        return _together("Co-assignees", "Assignees that share families.", names)

    def ipc_co_occurrence(self) -> Network:
        sets = list(self._sets("ipc", "code", _subclass).values())
        return _together("IPC co-occurrence", "Subclasses that occur in the same families.", sets)

    def citation_network(self) -> Network:
        families: dict[str, list[str]] = defaultdict(list)
        labels: dict[str, str] = {}
        for record, key in FAMILIES.rows(self._store, "members", self._records, ["key"]):
            accession = self._families[record][0]
            families[key].append(accession)
            labels.setdefault(accession, key)
        pairs = {
            (self._families[record][0], target)
            for key, citers in self._citers.items()
            for target in families.get(key, [key] if len(citers) > 1 else [])
            for record in citers
        }
        received = Counter(target for _, target in pairs)
        return Network(
            "Citations",
            "Families, named by their first member, and outside patents that two or more cite.",
            directed=True,
            nodes=_nodes(pairs, received, labels),
            edges=[Edge(source, target, 1) for source, target in sorted(pairs)],
        )


def _together(title: str, note: str, sets: Sequence[set[str]]) -> Network:
    sizes = Counter(value for values in sets for value in values)
    pairs = Counter(pair for values in sets for pair in combinations(sorted(values), 2))
    edges = [
        Edge(*pair, count) for pair, count in sorted(pairs.items(), key=lambda p: (-p[1], p[0]))
    ]
    return Network(title, note, directed=False, nodes=_nodes(pairs, sizes, {}), edges=edges)


def _nodes(
    pairs: Iterable[tuple[str, str]], weights: Counter[str], labels: dict[str, str]
) -> list[NetworkNode]:
    linked = sorted({end for pair in pairs for end in pair}, key=lambda end: (-weights[end], end))
    return [NetworkNode(end, labels.get(end, end), weights[end]) for end in linked]
