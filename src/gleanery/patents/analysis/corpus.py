"""The chosen families, read once into what all the analyses count."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterable
from functools import cache
from sys import intern

from gleanery.patents import filings, numbers
from gleanery.patents.analysis.results import INCOMPLETE, UNKNOWN
from gleanery.patents.family import INDIVIDUAL
from gleanery.patents.owners import GROUP, Owner, Owners
from gleanery.store import patent_citations, patent_filters, patents
from gleanery.store.database import Store
from gleanery.store.patents import FAMILIES, Row

Values = dict[int, list[str]]
"""Distinct values by family. A family with none is missing."""

SECRET_MONTHS = 18
"""From the first filing to publication (PCT Article 21)."""


class Corpus:
    """`by_name` counts each name by itself, and `individuals` counts people as owners too."""

    def __init__(
        self, store: Store, records: list[int], *, by_name: bool, individuals: bool
    ) -> None:
        self.store = store
        self.records = records
        own = list(FAMILIES.rows(store, FAMILIES.main, records))
        self.accessions: dict[int, str] = {row[0]: row[1] for row in own}
        self.titles: dict[int, str] = {row[0]: row[2] for row in own}
        self.years: dict[int, int] = {row[0]: row[3] for row in own if row[3]}
        """Of the first priority."""
        self.publication_years: dict[int, int] = {row[0]: row[4] for row in own if row[4]}
        self.last_complete_year = _last_complete_year(patents.latest_publication(store))
        members = list(FAMILIES.rows(store, "members", records))
        self.members = distinct((record, key) for record, _, key in members)
        types = distinct((record, numbers.document_type(n, key)) for record, n, key in members)
        self.kinds = {record: [_kind_of_family(own)] for record, own in types.items()}
        self.countries = distinct((r, k[:2]) for r, keys in self.members.items() for k in keys)
        self.first_dates: dict[int, str] = {}
        """Of the first filing, or else of the first publication."""
        self.origins = self._read_origins()
        self.ipc = distinct(patent_filters.classes(store, "ipc", records))
        self.names: dict[str, Counter[str]] = {}
        """The families under each of an owner's names."""
        self.codes: dict[str, str] = {}
        self.people_left_out = 0
        self.owners = self._read_owners(by_name, individuals)
        self.citers: dict[str, list[int]] = defaultdict(list)
        """The families that cite each key, less those that have it as a member."""
        for record, key in patent_citations.cited(store, records):
            if key not in self.members.get(record, ()):
                self.citers[key].append(record)

    def values(self, table: str, column: str) -> Values:
        return distinct(FAMILIES.rows(self.store, table, self.records, [column]))

    def note_on(self, year: int) -> str:
        return INCOMPLETE if year > self.last_complete_year else ""

    def owner_of(self, record: int) -> str:
        return self.owners.get(record, [""])[0]

    def number_of(self, record: int) -> str:
        return self.members.get(record, [self.accessions[record]])[0]

    def _dated(self, table: str) -> dict[int, list[tuple[str, str]]]:
        found = defaultdict(list)
        for record, number, day in FAMILIES.rows(
            self.store, table, self.records, ["number", "date"]
        ):
            found[record].append((number, day))
        return found

    def _read_origins(self) -> Values:
        priorities, applications = self._dated("priorities"), self._dated("applications")
        published = self._dated("publications")
        origins = {}
        for record in self.records:
            claimed, filed = priorities.pop(record, []), applications.pop(record, [])
            in_order = sorted((day, n[:2]) for n, day in published.pop(record, []) if day)
            origin = filings.origin(claimed, filed, (office for _, office in in_order))
            origins[record] = [intern(origin) or UNKNOWN]
            days = [day for _, day in claimed + filed if day] + [day for day, _ in in_order[:1]]
            self.first_dates[record] = min(days, default="")
        return origins

    def _read_owners(self, by_name: bool, individuals: bool) -> Values:
        owners = Owners(self.store)
        held: dict[tuple[int, Owner, str], None] = {}
        people = set()
        for record, name, code, code_type in FAMILIES.rows(self.store, "assignees", self.records):
            usual = owners.usual[name]
            if code_type == INDIVIDUAL and not individuals:
                people.add(usual)
            else:
                owner = owners.of(name, code, code_type)
                held[record, Owner(usual, owner.code) if by_name else owner, usual] = None
        self.people_left_out = len(people)
        names: dict[Owner, Counter[str]] = defaultdict(Counter)
        for _, owner, name in held:
            names[owner][name] += 1
        labels = {}
        for owner, counts in names.items():
            label = owner.name
            if owner.code:
                label = label + GROUP if len(counts) > 1 else next(iter(counts))
            # Derwent can give one name two codes, and the name is then counted once.
            self.names.setdefault(label, Counter()).update(counts)
            self.codes.setdefault(label, owner.code)
            labels[owner] = label
        return distinct((record, labels[owner]) for record, owner, _ in held)


def distinct(rows: Iterable[Row]) -> Values:
    found: Values = {}
    for record, value in rows:
        if (held := found.get(record)) is None:
            found[record] = [intern(value)]
        elif value not in held:
            held.append(intern(value))
    return found


def subclasses(codes: Values) -> Values:
    subclass = cache(lambda code: code[:4])
    return {record: list(dict.fromkeys(map(subclass, own))) for record, own in codes.items()}


def main_groups(codes: Values) -> Values:
    group = cache(lambda code: code.partition("/")[0])
    return {record: list(dict.fromkeys(map(group, own))) for record, own in codes.items()}


def _kind_of_family(types: list[str]) -> str:
    """How far its furthest member has come. An "invention" may or may not be granted."""
    stages = {"grant": "granted", "invention": "invention", "application": "applied for"}
    return next((stage for name, stage in stages.items() if name in types), types[0])


def _last_complete_year(latest: str) -> int:
    """The last year all of whose first filings could be published by the day of the export."""
    if not latest[:7].replace("-", "").isdecimal():
        return 9999
    months = int(latest[:4]) * 12 + int(latest[5:7] or 12)
    return (months - SECRET_MONTHS) // 12 - 1
