"""Families and documents as a reader sees them: a list to choose from, and one in full."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Sequence

from msgspec import Struct
from msgspec.structs import asdict

from gleanery.errors import NotFoundError, UsageError
from gleanery.patents import citations, filters, numbers, storage
from gleanery.patents.citations import CitedBy
from gleanery.patents.combining import combine
from gleanery.patents.family import DERWENT, Family
from gleanery.patents.options import FETCHED, NO_US_MEMBER, PatentFilter
from gleanery.patents.regrouping import US_DOCUMENTS
from gleanery.patents.uspto.document import Citation, Claim, Classification, Document, Reference
from gleanery.store import patent_citations, patent_publications, patents
from gleanery.store.database import Store
from gleanery.store.patents import DOCUMENTS, FAMILIES

_CITING_NAMED = 10

Table = list[dict[str, str]]


class UsMember(Struct):
    """A US number, and what became of fetching it."""

    number: str
    key: str
    status: str
    note: str = ""


class FamilySummary(Struct):
    """A line of a list. `id` is the family's record, and `year` that of its earliest priority."""

    id: int
    accession: str
    title: str
    year: str
    patent_numbers: list[str]
    assignees: list[str]
    ipc: list[str]
    status: str
    """The distinct statuses of its US members, or "no US member"."""
    us_members: list[UsMember]


class FullFamily(FamilySummary):
    """A family with all that its sources say of it. `tables` has the rows of every part."""

    inventors: list[str]
    abstract: str
    cited_patents: list[str]
    cited_literature: list[str]
    tables: dict[str, Table]
    cpc: list[str]
    sources: dict[str, list[str]]
    """Where the title and the rows of each table came from."""


class PatentList(Struct):
    """One page of the chosen families, and how many there are in all."""

    total: int
    families: list[FamilySummary]
    in_no_family: list[str]
    """Numbers that the filter names, and no family has."""
    notes: list[str]


class Patent(Struct, kw_only=True):
    """What is known of one number: its US text if that is held, or else what exports say."""

    number: str
    status: str
    note: str
    kind: str
    date: str
    title: str
    application: str
    filed: str
    inventors: list[str]
    assignees: list[str]
    classifications: list[Classification]
    abstract: str
    claims: list[Claim]
    description: str
    patent_citations: list[Citation]
    literature_citations: list[Reference]
    source: str
    cited_by: list[CitedBy]
    families: list[FullFamily]


def listing(store: Store, where: PatentFilter | None, limit: int | None, offset: int) -> PatentList:
    if offset < 0 or (limit or 0) < 0:
        raise UsageError("patents.negative_page")
    records = filters.select(store, where)
    unknown = list(filters.in_no_family(store, where).values())
    return PatentList(
        len(records),
        summaries(store, records[offset:][:limit]),
        unknown,
        filters.notes(store, where),
    )


def summaries(store: Store, records: Sequence[int]) -> list[FamilySummary]:
    def lists(table: str, column: str) -> dict[int, list[str]]:
        found: dict[int, list[str]] = defaultdict(list)
        for record, value in dict.fromkeys(FAMILIES.rows(store, table, records, [column])):
            found[record].append(value)
        return found

    members, names, ipc = (
        lists("members", "number"),
        lists("assignees", "name"),
        lists("ipc", "code"),
    )
    us: dict[int, list[UsMember]] = defaultdict(list)
    found = list(patents.us_members(store, records))
    ended = patents.fetches(store, (key for _, _, key, _, note in found if note))
    for record, number, key, status, note in found:
        us[record].append(UsMember(number, key, status, ended[key][1] if key in ended else note))
    own = FAMILIES.rows(store, FAMILIES.main, records, ["accession", "title", "priority_year"])
    return [
        FamilySummary(
            r,
            accession,
            title,
            str(year or ""),
            members[r],
            names[r],
            ipc[r],
            _status(us[r]),
            us[r],
        )
        for r, accession, title, year in own
    ]


def _status(members: list[UsMember]) -> str:
    return ", ".join(dict.fromkeys(member.status for member in members)) or NO_US_MEMBER


def families(store: Store, records: Sequence[int]) -> Iterator[FullFamily]:
    columns = {name: FAMILIES.columns(store, name) for name in FAMILIES.parts}
    held = dict(storage.read_families(store, records))
    for summary in summaries(store, records):
        family = held[summary.id]
        yield FullFamily(
            **asdict(summary),
            inventors=family.column("inventors"),
            abstract=storage.abstract_of(family),
            cited_patents=family.column("cited_patents", 1),
            cited_literature=family.column("cited_literature", 1),
            tables={
                name: [dict(zip(columns[name], row, strict=True)) for row in rows]
                for name, rows in family.tables.items()
                if family.tables["sources"] or name not in patents.VENDOR_PARTS
            },
            cpc=family.column("cpc"),
            sources=_sources(family),
        )


def _sources(family: Family) -> dict[str, list[str]]:
    if not family.tables["sources"]:
        return {
            name: [DERWENT]
            for name, said in [("title", family.title), *family.tables.items()]
            if said
        }
    found = defaultdict(list)
    for member, field, source in family.tables["sources"]:
        if not member:
            found[field].append(source)
    return dict(found)


def show(store: Store, spelling: str) -> Patent:
    """Describe a patent, or a family by its accession number."""
    given = filters.named(store, [spelling])
    records = given.families or patents.families_with(store, given.keys)
    held = [family for _, family in storage.read_families(store, records)]
    keys = list(given.keys) or [key for family in held for key in family.column("members", 1)]
    texts = DOCUMENTS.find(store, keys)
    key = next(iter(given.keys), "")
    status, note = patents.fetches(store, [key]).get(key, ("", ""))
    if not (texts or held):
        citing = [number for *_, number in patent_citations.citing(store, given.keys)]
        if citing and not key.startswith("US"):
            raise NotFoundError(
                "patents.only_cited", number=spelling, citing=citing[:_CITING_NAMED]
            )
        raise _missing(spelling, key, status, note)
    full = list(families(store, records))
    if texts:
        # Of a family's US members, a grant says more than the application that it came from.
        documents = (storage.read_document(store, record) for record in texts.values())
        document = max(documents, key=lambda found: (bool(found.patent_citations), found.date))
        status = FETCHED
        # A family that was made of this document alone would only repeat it.
        full = [f for f in full if f.patent_numbers[1:] or f.sources["members"] != [US_DOCUMENTS]]
    else:
        document = _from_exports(store, records[0], held[0], key, spelling)
        own = (member.status for member in full[0].us_members if member.key == key)
        status = next(own, full[0].status)
    fields = asdict(document)
    fields["cited_by"] = citations.cited_by(store, {0: keys})[0]
    return Patent(**fields, status=status, note=note, families=full)


def _missing(spelling: str, key: str, status: str, note: str) -> NotFoundError:
    if status:
        return NotFoundError("patents.fetch_ended", number=spelling, status=status, note=note)
    if key.startswith("US"):
        return NotFoundError("patents.not_fetched", number=spelling, key=key)
    return NotFoundError("patents.not_held", number=spelling)


def _of_kind(spellings: list[str], written: str) -> list[str]:
    """An application and its grant can share a key. A kind code in the number chooses one."""
    kind = number.kind if (number := numbers.parse(written)) else ""
    return [one for one in spellings if kind and numbers.kind_of(one) == kind] or spellings


def _as_published(store: Store, record: int, family: Family, key: str, written: str) -> Family:
    """Vendors other than Derwent give each publication a title, names and classes of its own."""
    own = [one for one in patent_publications.of_family(store, record) if one.key == key]
    if not own:
        return family
    meant = _of_kind([one.number for one in own], written)
    alone = combine(family.accession, None, [one for one in own if one.number in meant])
    # Dates and citations are by member already, and the family has those of every source.
    by_member = ("members", "publications", "applications", "cited_patents", "cited_literature")
    said = {name: rows for name, rows in alone.tables.items() if rows and name not in by_member}
    return Family(family.accession, alone.title or family.title, family.tables | said)


def _from_exports(store: Store, record: int, family: Family, key: str, written: str) -> Document:
    """What a family says of one member, or of all when the key is empty."""
    family = _as_published(store, record, family, key, written)
    spellings = [number for number, own in family.tables["members"] if key in (own, "")]
    spellings = _of_kind(spellings, written) if key else spellings
    dates = [row[1] for row in family.tables["publications"] if row[0] in spellings]
    filings = [row[1:] for row in family.tables["applications"] if key and row[0] in spellings]
    application, filed = max(filings, key=lambda row: row[1], default=("", ""))
    return Document(
        number=key or family.accession,
        kind=numbers.kind_of(spellings[0]) if key and len(spellings) == 1 else "",
        date=min(dates, default=""),
        application=application,
        filed=filed,
        title=family.title,
        inventors=family.column("inventors"),
        assignees=list(dict.fromkeys(family.column("assignees"))),
        classifications=[
            Classification(scheme.upper(), code)
            for scheme in ("ipc", "cpc")
            for code in family.column(scheme)
        ],
        abstract=storage.abstract_of(family),
        patent_citations=[
            Citation(number, cited, name=assignees)
            for citing, number, cited, assignees, _ in family.tables["cited_patents"]
            if citing in (*spellings, "")
        ],
        literature_citations=[
            Reference(text)
            for citing, text in family.tables["cited_literature"]
            if citing in (*spellings, "")
        ],
        source=", ".join(dict.fromkeys(family.column("sources", 2))) or DERWENT,
    )
