"""Storing families and US documents in a workspace, as ordinary records with parts."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence

from msgspec import json
from msgspec.structs import astuple

from gleanery.patents.family import Family, merge
from gleanery.patents.uspto.document import (
    FULL_TEXT,
    Citation,
    Claim,
    Classification,
    Document,
    Reference,
)
from gleanery.store import catalog, patent_citations, patent_publications, patents
from gleanery.store.database import Store
from gleanery.store.file_writer import FileWriter
from gleanery.store.identity import Shape
from gleanery.store.patents import (
    DOCUMENT_COLLECTION,
    DOCUMENTS,
    FAMILIES,
    FAMILY_COLLECTION,
    Parts,
    Row,
)
from gleanery.store.writer import Tally

_FAMILY = Shape(
    (
        "accession",
        "title",
        "patent_numbers",
        "assignees",
        "inventors",
        "ipc",
        "year",
        "abstract",
        "claims",
    ),
    identity=("accession",),
)
_DOCUMENT = Shape(
    (
        "number",
        "title",
        "kind",
        "date",
        "assignees",
        "inventors",
        "classifications",
        "abstract",
        "claims",
    ),
    identity=("number",),
)


def collection(store: Store, name: str) -> catalog.Collection:
    return catalog.ensure(store, name, "patents")


def source(store: Store, filled: catalog.Collection) -> catalog.Source:
    """A key holds across files, so each of the two collections has a single source."""
    label = "patent exports" if filled.name == FAMILY_COLLECTION else "US full text"
    held = catalog.sources(store, filled.id)  # Release 0.1.0 gave another label, which stays.
    return held[0] if held else catalog.ensure_source(store, filled, label)


def _writer(store: Store, name: str) -> FileWriter:
    return FileWriter(store, source(store, collection(store, name)))


def family_writer(store: Store) -> FileWriter:
    return _writer(store, FAMILY_COLLECTION)


def store_families(store: Store, families: Iterable[Family], origin: str) -> Tally:
    """Add Derwent's new families, and add to those that are held what these exports say besides."""
    tally = Tally()
    offered: dict[str, Family] = {}
    for family in families:
        family.drop_repeats()
        if earlier := offered.get(family.accession):
            family = merge(earlier, family)
            tally.unchanged += 1
        offered[family.accession] = family
    with store.transaction():
        records = list(FAMILIES.find(store, offered).values())
        originals = read_originals(store, records)
        changed = {}
        for record, held in (dict(read_families(store, records)) | originals).items():
            merged = merge(held, offered.pop(held.accession))
            if merged == held:
                tally.unchanged += 1
                continue
            tally.changed += 1
            if record in originals:
                save_original(store, record, merged)
                patent_publications.mark_stale(store, [record])
            else:
                changed[record] = merged
        tally.new = len(write_families(store, changed, list(offered.values()), origin))
        patent_publications.ask_for(store, "regroup")
    return tally


def write_families(
    store: Store, changed: dict[int, Family], new: Sequence[Family], origin: str
) -> list[int]:
    """Rewrite some families and add others. Return the records of the new ones."""
    writer = family_writer(store)
    for record, family in changed.items():
        writer.amend(record, dict(zip(_FAMILY.names[:-1], _cells(family), strict=False)))
    added = writer.add(_FAMILY, [_cells(family) for family in new], origin).ids
    written = changed | dict(zip(added, new, strict=True))
    FAMILIES.remove(store, list(changed))
    FAMILIES.add(
        store, ((r, (f.accession, f.title, *_years(f)), f.tables) for r, f in written.items())
    )
    _copy_claims(store, written)
    return added


def remove_families(store: Store, records: Sequence[int]) -> None:
    if records:
        FAMILIES.remove(store, records)
        patents.delete_records(store, collection(store, FAMILY_COLLECTION).id, records)


def read_families(store: Store, records: Iterable[int]) -> Iterator[tuple[int, Family]]:
    for record, (own, parts) in FAMILIES.read(store, list(records)).items():
        yield record, Family(own[0], own[1], dict(parts))


def read_originals(store: Store, records: Sequence[int] | None = None) -> dict[int, Family]:
    """Return what Derwent alone says of the families that other vendors have added to."""
    found = patent_publications.originals(store, records)
    return {record: json.decode(data, type=Family) for record, data in found}


def save_original(store: Store, record: int, family: Family) -> None:
    patent_publications.save_original(store, record, json.encode(family).decode())


def _years(family: Family) -> tuple[int | None, int | None]:
    """The years of the earliest priority, or else filing, and of the earliest publication."""
    filed = family.earliest("priorities", 1) or family.earliest("applications", 2)
    published = family.earliest("publications", 1)
    return _year(filed), _year(published)


def _year(day: str) -> int | None:
    return int(day[:4]) if day[:4].isdecimal() else None


def _cells(family: Family) -> list[str]:
    return [
        family.accession,
        family.title,
        "; ".join(family.column("members")),
        "; ".join(dict.fromkeys(family.column("assignees"))),
        "; ".join(family.column("inventors")),
        "; ".join(family.column("ipc")),
        str(_years(family)[0] or ""),
        abstract_of(family),
        "",
    ]


def abstract_of(family: Family) -> str:
    """Return all sections of a family's abstracts as one text."""
    sections = family.tables.get("abstracts", ())
    return "\n".join(
        [f"{heading} - {text}" if heading else text for _, heading, text, _ in sections]
    )


def _copy_claims(store: Store, families: Iterable[int]) -> None:
    """Put US members' claims into their families' records, so that a search finds the family."""
    if claims := patents.claims_of_families(store, families):
        writer = _writer(store, FAMILY_COLLECTION)
        for record, texts in claims.items():
            writer.amend(record, {"claims": "\n".join(texts)}, is_change=False)


def store_documents(
    store: Store, documents: Sequence[Document], origin: str, saved: str = ""
) -> Tally:
    """Add documents, or replace thinner copies. `saved` dates their lists of citing patents."""
    tally = Tally()
    with store.transaction():
        writer = _writer(store, DOCUMENT_COLLECTION)
        for document in documents:
            _store_cited_by(store, document, saved)
            record = DOCUMENTS.find(store, [document.number]).get(document.number)
            cells = _document_cells(document)
            if record is None:
                (record,) = writer.add(_DOCUMENT, [cells], origin).ids
                tally.new += 1
            elif _fullness(document) > _fullness(read_document(store, record)):
                writer.amend(record, dict(zip(_DOCUMENT.names, cells, strict=True)))
                DOCUMENTS.remove(store, [record])
                tally.changed += 1
            else:
                tally.unchanged += 1
                continue
            DOCUMENTS.add(store, [(record, *_document_rows(document))])
        _copy_claims(store, patents.families_with(store, (d.number for d in documents)))
        patent_publications.ask_for(store, "regroup")
    return tally


def _fullness(document: Document) -> tuple[bool, int, int, int]:
    """The USPTO's own text comes before any page's copy of it."""
    citations = len(document.patent_citations) + len(document.literature_citations)
    return document.source == FULL_TEXT, len(document.claims), citations, len(document.description)


def _store_cited_by(store: Store, document: Document, saved: str) -> None:
    if document.cited_by is not None:
        rows = ((document.number, *astuple(citation)) for citation in document.cited_by)
        patent_citations.add_cited_by(store, document.source, rows)
        patent_citations.complete_lists(store, document.source, saved, [document.number])


def _document_cells(document: Document) -> list[str]:
    return [
        document.number,
        document.title,
        document.kind,
        document.date,
        "; ".join(document.assignees),
        "; ".join(document.inventors),
        "; ".join(dict.fromkeys(c.code for c in document.classifications if c.scheme != "USPC")),
        document.abstract,
        "\n".join(claim.text for claim in document.claims),
    ]


_OWN = (
    "number",
    "kind",
    "date",
    "title",
    "application",
    "filed",
    "source",
    "abstract",
    "description",
)


def _document_rows(document: Document) -> tuple[Row, Parts]:
    return tuple(getattr(document, name) for name in _OWN), {
        "inventors": list(zip(document.inventors)),
        "assignees": list(zip(document.assignees)),
        "classifications": list(map(astuple, document.classifications)),
        "claims": [(c.number, c.text, " ".join(map(str, c.depends_on))) for c in document.claims],
        "patent_citations": list(map(astuple, document.patent_citations)),
        "literature_citations": list(map(astuple, document.literature_citations)),
    }


def read_document(store: Store, record: int) -> Document:
    own, parts = DOCUMENTS.read(store, [record])[record]
    return Document(
        **dict(zip(_OWN, own, strict=True)),
        inventors=[name for (name,) in parts["inventors"]],
        assignees=[name for (name,) in parts["assignees"]],
        classifications=[Classification(*row) for row in parts["classifications"]],
        claims=[Claim(n, text, list(map(int, on.split()))) for n, text, on in parts["claims"]],
        patent_citations=[Citation(*row) for row in parts["patent_citations"]],
        literature_citations=[Reference(*row) for row in parts["literature_citations"]],
    )
