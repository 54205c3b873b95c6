"""Choosing families: the one filter behind list, fetch, stats and export."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Sequence
from unicodedata import normalize

from msgspec import Struct
from msgspec.structs import replace

from gleanery.errors import NotFoundError, UsageError
from gleanery.patents import names, numbers
from gleanery.patents.family import MADE_HERE
from gleanery.patents.options import (
    KIND_CHOICES,
    KINDS,
    NO_US_MEMBER,
    STATUS_CHOICES,
    STATUSES,
    PatentFilter,
)
from gleanery.store import catalog, patent_citations, patent_filters, patents
from gleanery.store.database import Store
from gleanery.store.patents import FAMILIES

_ACCESSION = re.compile(r"(?:DIIDW:)?(\d{4})-?([0-9A-Z]{6})")
_IPC = re.compile(r"([A-HY](?:\d\d[A-Z]?)?)(?:-?0*(\d+)(?:/(\d*))?)?")


class Named(Struct):
    """What a list of numbers names."""

    families: list[int]
    """The families that are named by accession number."""
    keys: dict[str, str]
    """The keys of the patent numbers, each with its spelling."""


def named(store: Store, spellings: Iterable[str]) -> Named:
    """Tell accession numbers from patent numbers, which can look alike."""
    found = Named([], {})
    for spelling in filter(None, (normalize("NFKC", one).strip() for one in spellings)):
        accession = _ACCESSION.fullmatch(spelling.upper())
        family = FAMILIES.find(store, [accession[1] + accession[2]]) if accession else {}
        if family:
            found.families += family.values()
        elif spelling.upper().startswith(MADE_HERE):
            # By its member, so that the name outlasts the family's joining another.
            member = numbers.parse(spelling[len(MADE_HERE) :])
            if not (held := patents.families_with(store, [member.listed_key] if member else [])):
                raise NotFoundError("patents.no_such_accession", number=spelling)
            found.families.append(held[0])
        elif accession and not spelling.isdecimal():
            raise NotFoundError("patents.no_such_accession", number=spelling)
        elif len(spelling) > 4 and (key := numbers.key(spelling)):  # not a year or a row's number
            is_exact = key.startswith("US") or patents.families_with(store, [key])
            kinds = [] if is_exact else patent_filters.keys_of_any_kind(store, key)
            found.keys |= dict.fromkeys(kinds or [key], spelling)
        else:
            raise UsageError("patents.bad_number", text=spelling[:60])
    return found


def in_no_family(store: Store, where: PatentFilter | None) -> dict[str, str]:
    """Return the key and the spelling of each number in the filter that no family has."""
    keys = named(store, where.numbers).keys if where else {}
    known = {key for key, _ in patent_citations.families_of(store, keys)}
    return {key: spelling for key, spelling in keys.items() if key not in known}


def select(store: Store, where: PatentFilter | None) -> list[int]:
    """Return the records of the families that the filter chooses, in the order of import."""
    records = FAMILIES.records(store)
    for allowed in _conditions(store, where or PatentFilter(), records):
        records = [record for record in records if record in allowed]
    if where and where.words and (families := catalog.find(store, patents.FAMILY_COLLECTION)):
        from gleanery.patents.text_filter import TextFilter, read_query

        query = read_query(store, families, where.words)
        return sorted(TextFilter(store, families).matching(query, set(records)))
    return records


def notes(store: Store, where: PatentFilter | None) -> list[str]:
    """Say where the filter's words were read otherwise than they may have been meant."""
    if where and where.words and (families := catalog.find(store, patents.FAMILY_COLLECTION)):
        from gleanery.patents.text_filter import read_query

        return read_query(store, families, where.words).notes
    return []


def _conditions(store: Store, where: PatentFilter, everything: list[int]) -> Iterator[set[int]]:
    if where.numbers:
        given = named(store, where.numbers)
        yield {*given.families, *patents.families_with(store, given.keys)}
    for text, published in ((where.year, False), (where.published, True)):
        if text:
            yield patent_filters.of_years(store, *_years(text), published=published)
    if where.countries:
        yield _any(patent_filters.published_in(store, _country(c)) for c in _each(where.countries))
    if where.ipc:
        yield _any(_classed(store, "ipc", code) for code in _each(where.ipc))
    if where.cpc:
        yield _any(_classed(store, "cpc", code) for code in _each(where.cpc))
    if where.kinds:
        yield _of_kinds(store, _each(where.kinds), everything)
    if where.inventors:
        yield _invented_by(store, where.inventors)
    if where.statuses:
        yield _any(_of_status(store, status, everything) for status in _each(where.statuses))
    if where.assignees:
        from gleanery.patents.owners import Owners

        owners = Owners(store)
        yield patent_filters.assigned_to(
            store, {p for a in where.assignees for p in owners.matching(a)}
        )


def _each(values: Sequence[str]) -> list[str]:
    return [
        part.strip()
        for value in values
        for part in re.split("[,;、]", normalize("NFKC", value))
        if part.strip()
    ]


def _any(sets: Iterable[set[int]]) -> set[int]:
    return {record for records in sets for record in records}


def _years(text: str) -> tuple[int, int]:
    plain = normalize("NFKC", str(text)).replace("年", "").strip()
    match = re.fullmatch(r"(\d{4})?(?:\s*([-–—]+|\.\.|[:~〜至到])\s*(\d{4})?)?", plain)
    if match and (match[1] or match[3]):
        first = int(match[1] or 1000)
        last = int(match[3] or 9999) if match[2] else first
        if first <= last:
            return first, last
    raise UsageError("patents.bad_year", text=text)


def _country(text: str) -> str:
    if not re.fullmatch("[A-Za-z]{2}", text):
        raise UsageError("patents.bad_country", text=text)
    return text.upper()


def _classed(store: Store, scheme: patent_filters.Scheme, text: str) -> set[int]:
    match = _IPC.fullmatch("".join(text.upper().split()))
    if match is None or (match[2] and len(match[1]) < 4):
        raise UsageError("patents.bad_class", text=text)
    subclass, group, subgroup = match.groups("")
    code = f"{subclass} {group}/{subgroup}" if group else subclass
    return patent_filters.classed(store, scheme, code, or_below=not subgroup)


def _of_kinds(store: Store, texts: list[str], everything: list[int]) -> set[int]:
    codes = tuple(text.upper() for text in texts if re.fullmatch(r"[A-Za-z]\d?", text))
    types = {re.sub("[-_]", " ", text).lower() for text in texts if text.upper() not in codes}
    if unknown := types.difference(KINDS):
        raise UsageError("patents.bad_kind", text=min(unknown), choices=KIND_CHOICES)
    types |= {"application", "grant"} if "invention" in types else set()
    return {
        record
        for record, number, key in FAMILIES.rows(store, "members", everything)
        if numbers.kind_of(number).startswith(codes) or numbers.document_type(number, key) in types
    }


def _invented_by(store: Store, people: Sequence[str]) -> set[int]:
    wanted = [set(names.words(person)) for person in people]
    return {
        record
        for record, name in patent_filters.inventor_names(store)
        if any(words.issubset(names.words(name)) for words in wanted)
    }


def _of_status(store: Store, text: str, everything: list[int]) -> set[int]:
    status = re.sub("[-_]", " ", text).lower()
    if status == NO_US_MEMBER.lower():
        return set(everything) - patent_filters.published_in(store, "US")
    if status not in STATUSES:
        raise UsageError("patents.bad_status", text=text, choices=STATUS_CHOICES)
    return patent_filters.of_status(store, status)


class UsNumbers(Struct):
    """The US documents that a filter chooses."""

    keys: dict[str, str]
    """Each key, with the spelling that the export or the user gave."""
    families_without: list[int]


def us_numbers(store: Store, where: PatentFilter | None) -> UsNumbers:
    """A US number stands for itself and needs no family. Anything else brings its family's."""
    where = where or PatentFilter()
    given = named(store, where.numbers)
    own = {key: spelling for key, spelling in given.keys.items() if key.startswith("US")}
    families = select(store, where)
    members = list(patents.us_members(store, families))
    without = sorted(set(families).difference(family for family, *_ in members))
    if not where.numbers:
        return UsNumbers({key: number for _, number, key, *_ in members}, without)
    whole = {*given.families, *patents.families_with(store, given.keys.keys() - own)}
    keys = {key: number for family, number, key, *_ in members if family in whole or key in own}
    if replace(where, numbers=()):  # the other parts of a filter speak of families
        return UsNumbers(keys, without)
    return UsNumbers(own | keys | in_no_family(store, where), without)
