"""Keeping the stored families in step with the vendors' rows, whatever the order of import."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from msgspec import Struct, field
from msgspec.structs import asdict, replace

from gleanery.patents import linking, numbers, storage
from gleanery.patents.combining import combine
from gleanery.patents.family import MADE_HERE, Family
from gleanery.patents.uspto.document import Document
from gleanery.store import catalog, patent_publications, patents
from gleanery.store.database import Store
from gleanery.store.patent_publications import Placed, Publication
from gleanery.store.patents import FAMILIES

US_DOCUMENTS = "US documents"
"""The source of the families that are made while the workspace holds no export."""

_AT_ONCE = 1000


class Regrouped(Struct):
    new: set[int] = field(default_factory=set)
    changed: set[int] = field(default_factory=set)


class _Planned(NamedTuple):
    record: int | None
    accession: str
    rows: list[Placed]


def identity(one: Publication) -> str:
    return f"{one.key} {numbers.kind_of(one.number)}"


def store_publications(store: Store, offered: Sequence[Publication]) -> None:
    """Store one vendor's rows. A later export's cells replace an earlier one's, unless empty."""
    with store.transaction():
        storage.family_writer(store)
        latest: dict[str, Publication] = {}
        for one in offered:
            twin = latest.get(key := identity(one))
            latest[key] = _united(twin, one) if twin else one
        held = patent_publications.held(store, offered[0].source, latest)
        latest |= {key: _updated(old, latest[key]) for key, old in held.items()}
        changed = ((key, one) for key, one in latest.items() if one != held.get(key))
        patent_publications.save(store, ((key, p, linking.links_of(p)) for key, p in changed))


def _united(one: Publication, twin: Publication) -> Publication:
    """An export can list a publication twice, and neither row is the later."""
    lists = {
        name: list(dict.fromkeys(value + getattr(twin, name)))
        for name, value in asdict(one).items()
        if isinstance(value, list)
    }
    return replace(_updated(twin, one), **lists)


def _updated(old: Publication, new: Publication) -> Publication:
    said = {name: value for name, value in asdict(new).items() if value}
    if any(number[2:] for number, _ in old.priorities) > any(n[2:] for n, _ in new.priorities):
        said.pop("priorities", None)  # A date alone says less than the numbers that are held.
    return replace(old, **said | {"fields": old.fields | new.fields})


def catch_up(store: Store) -> None:
    """Finish what an upgrade or an interrupted run left. A run that is on will do so itself."""
    if patent_publications.tasks(store):
        names = (patents.FAMILY_COLLECTION, patents.DOCUMENT_COLLECTION)
        collections = filter(None, (catalog.find(store, name) for name in names))
        if not any(catalog.is_being_filled(store, one) for one in collections):
            regroup(store)


def regroup(store: Store) -> Regrouped:
    """Put together anew each family whose rows have changed, or that has gained or lost some."""
    done = Regrouped()
    with store.transaction():
        if not (tasks := patent_publications.tasks(store)):
            return done
        if "rekey" in tasks:
            patents.rekey(store, lambda number, old: numbers.key(number, "") or old)
        accessions = patents.accessions(store)
        _list_documents(store, any(not a.startswith(MADE_HERE) for a in accessions.values()))
        rows = patent_publications.placed(store)
        plans, dissolved = _plan(store, rows, accessions)
        storage.remove_families(store, dissolved)
        for start in range(0, len(plans), _AT_ONCE):
            _rebuild(store, plans[start : start + _AT_ONCE], done)
        patent_publications.finish_tasks(store)
    return done


def _plan(
    store: Store, rows: list[Placed], accessions: dict[int, str]
) -> tuple[list[_Planned], list[int]]:
    """Return the families to write, and the records of those that have become part of others."""
    made = {a: record for record, a in accessions.items() if a.startswith(MADE_HERE)}
    derwent = [record for record, accession in accessions.items() if accession not in made]
    fixed = _derwent_links(store, derwent) if rows else {}
    plans = []
    for record, indexes in linking.families([row.links for row in rows], fixed):
        group = [rows[index] for index in indexes]
        # A family keeps its record and name while it has the publication that it is named for.
        names = sorted(MADE_HERE + row.number for row in group)
        if record is None:
            record = min((made.pop(name) for name in names if name in made), default=None)
        plans.append(_Planned(record, accessions[record] if record else names[0], group))
    kept = {plan.record for plan in plans}
    dissolved = [r for r, a in accessions.items() if a.startswith(MADE_HERE) and r not in kept]
    left = {row.record for plan in plans for row in plan.rows if row.record != plan.record}
    plans += [_Planned(r, accessions[r], []) for r in derwent if r in left and r not in kept]
    return [
        plan
        for plan in plans
        if plan.record in left or any(row.stale or row.record != plan.record for row in plan.rows)
    ], dissolved


def _derwent_links(store: Store, records: list[int]) -> dict[int, list[str]]:
    """Only what Derwent itself says counts, so that a family cannot grow by its own additions."""
    originals = storage.read_originals(store)
    parts: dict[str, dict[int, list[tuple[str, str]]]] = {}
    for table, columns in (
        ("members", ["number", "key"]),
        ("applications", ["number", "date"]),
        ("priorities", ["number", "date"]),
    ):
        found = parts[table] = defaultdict(list)
        for record, number, other in FAMILIES.rows(store, table, records, columns):
            found[record].append((number, other))
        for record, family in originals.items():
            found[record] = [(row[-2], row[-1]) for row in family.tables.get(table, ())]
    return {
        record: linking.derwent_links(
            (key for _, key in parts["members"][record]),
            parts["applications"][record],
            parts["priorities"][record],
        )
        for record in records
    }


def _rebuild(store: Store, plans: list[_Planned], done: Regrouped) -> None:
    held = dict(storage.read_families(store, (plan.record for plan in plans if plan.record)))
    originals = storage.read_originals(store, list(held))
    listed = patent_publications.by_id(store, (row.id for plan in plans for row in plan.rows))
    changed: dict[int, Family] = {}
    new: list[Family] = []
    for record, accession, rows in plans:
        if record and record not in originals and not accession.startswith(MADE_HERE):
            storage.save_original(store, record, originals.setdefault(record, held[record]))
        family = combine(accession, originals.get(record or 0), [listed[row.id] for row in rows])
        if record is None:
            new.append(family)
        elif not family.says_the_same(held[record]):
            changed[record] = family
    added = storage.write_families(store, changed, new, "")
    done.new.update(added)
    done.changed.update(changed)
    fresh = iter(added)
    records = [plan.record or next(fresh) for plan in plans]
    patent_publications.place(
        store, ((row.id, r) for plan, r in zip(plans, records, strict=True) for row in plan.rows)
    )


def _list_documents(store: Store, has_derwent: bool) -> None:
    """Beside an export, a bulk file's thousands of unrelated patents would swamp its counts."""
    has_export = has_derwent or patent_publications.has_other_source(store, US_DOCUMENTS)
    wanted = {} if has_export else patents.document_versions(store)
    listed = patent_publications.identities(store, US_DOCUMENTS)
    patent_publications.forget(store, US_DOCUMENTS, listed - wanted.keys())
    for version in wanted.keys() - listed:
        one = _as_publication(storage.read_document(store, wanted[version]))
        patent_publications.save(store, [(version, one, linking.links_of(one))])


def _as_publication(document: Document) -> Publication:
    def codes(scheme: str) -> list[str]:
        listed: Iterable[str] = (c.code for c in document.classifications if c.scheme == scheme)
        return [code for text in listed for code in numbers.classes_in(text)]

    return Publication(
        source=US_DOCUMENTS,
        number=document.number + document.kind,
        key=document.number,
        date=document.date,
        titles=[document.title] if document.title else [],
        abstracts=[document.abstract] if document.abstract else [],
        application=document.application and f"US{document.application}",
        filed=document.filed,
        assignees=document.assignees,
        inventors=document.inventors,
        ipc=codes("IPC"),
        cpc=codes("CPC"),
        cited_patents=[(cited.number, cited.key) for cited in document.patent_citations],
        cited_literature=[reference.text for reference in document.literature_citations],
    )
