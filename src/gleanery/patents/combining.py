"""One family from what several sources say of its publications, each field with its source."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Sequence

from gleanery.patents import names, numbers
from gleanery.patents.family import DERWENT, INDIVIDUAL, Family, Row
from gleanery.patents.filings import filing_key
from gleanery.store.patent_publications import Publication

# Derwent marks Japanese translations of PCT applications W or X, where others write A or T.
_SAME_KIND = str.maketrans("WX", "AA")
_MOST_COMPARED = 100  # Inventors, which bounds the work in a family of thousands.
_ENGLISH_OFFICES = ("US", "GB", "AU", "WO", "EP", "CA")


def combine(accession: str, original: Family | None, publications: Sequence[Publication]) -> Family:
    """Add publications to Derwent's `original` record, or make a family of them alone."""
    ordered = sorted(publications, key=lambda one: (one.date or "9", one.number, one.source))
    family = _Builder(original)
    members = family.add_members(ordered)
    if original is None:  # Derwent lists its own, and may have put these in another family.
        family.add_relatives(ordered)
    family.add_names(ordered)
    title = family.choose_title(ordered)
    for member, one in zip(members, ordered, strict=True):
        family.add_lists(member, one, title)
    return Family(accession, title, {**family.tables, "sources": list(family.sources)})


def _same_kind(one: str, other: str) -> bool:
    """Sources can leave out the digit of a kind code, or all of it."""
    one, other = sorted((one.translate(_SAME_KIND), other.translate(_SAME_KIND)), key=len)
    return other.startswith(one)


def _each_person_once(lists: Iterable[list[str]]) -> list[str]:
    """Offices differ in middle names and initials. Names in one list are different people."""
    people: dict[str, None] = {}
    for own in lists:
        others = [name for name in people if name not in own][:_MOST_COMPARED]
        people |= {n: None for n in own if not any(names.abbreviates(n, o) for o in others)}
    return list(people)


def _filing(number: str, date: str) -> Hashable:
    return filing_key(number, date) or (number, date)


# What makes two rows of a table the same, where that is not all of their cells.
_IDENTITY: dict[str, Callable[[Row], Hashable]] = {
    "members": lambda row: row[0],
    "classes": lambda row: row[0],
    "inventors": lambda row: names.person_key(row[0]),
    "assignees": lambda row: names.words(row[0]),
    "applications": lambda row: (row[0], _filing(*row[1:])),
    "priorities": lambda row: _filing(*row),
    "abstracts": lambda row: row[2].casefold(),
    "cited_patents": lambda row: (row[0], row[2]),
}


class _Builder:
    def __init__(self, original: Family | None) -> None:
        self._title = original.title if original else ""
        given = original.tables if original else {}
        self.tables: dict[str, list[Row]] = {name: list(rows) for name, rows in given.items()}
        self._seen: dict[str, set[Hashable]] = {}
        self.sources: dict[Row, None] = {}
        """The member, the field and the source, in order. The member is "" for the family's own."""
        for name in ["title"] * bool(self._title) + [name for name in given if given[name]]:
            self.sources["", name, DERWENT] = None
        for number, _ in given.get("members", ()):
            self.sources[number, "number", DERWENT] = None
        for number, date, *_ in given.get("publications", ()):
            self.sources |= {(number, "date", DERWENT): None} if date else {}

    def _add(self, table: str, rows: Iterable[Row], source: str) -> None:
        if not (offered := list(rows)):
            return
        identity = _IDENTITY.get(table, tuple)
        held = self.tables.setdefault(table, [])
        if (seen := self._seen.get(table)) is None:
            seen = self._seen[table] = set(map(identity, held))
        for row in offered:
            if (key := identity(row)) not in seen:
                seen.add(key)
                held.append(row)
                self.sources["", table, source] = None

    def add_members(self, publications: Sequence[Publication]) -> list[str]:
        """Return the member that each publication is. One that is held keeps its spelling."""
        by_key: dict[str, list[str]] = {}
        for number, key in self.tables.get("members", ()):
            by_key.setdefault(key, []).append(number)
        dates = {number: date for number, date, *_ in self.tables.get("publications", ()) if date}
        members = [""] * len(publications)
        kinds = [numbers.kind_of(one.number) for one in publications]
        own = {(one.source, one.key, kind) for one, kind in zip(publications, kinds, strict=True)}

        def fit(one: Publication, kind: str, member: str) -> int:
            """From 0 for another publication, to 3 for the same kind code."""
            other, dated = numbers.kind_of(member), dates.get(member, "")
            if other == kind:
                return 3
            # One vendor's A and A5 are two publications, and so are those of two days.
            is_another = (one.source, one.key, other) in own or len({one.date, dated} - {""}) > 1
            if not _same_kind(kind, other) or (kind and other and is_another):
                return 0
            return 1 + (dated == one.date)

        # Those with a kind code come first, so that the others have something to match.
        for index in sorted(range(len(kinds)), key=lambda index: not kinds[index]):
            one, held = publications[index], by_key.setdefault(publications[index].key, [])
            fits = {member: fit(one, kinds[index], member) for member in held}
            member = members[index] = max(
                filter(fits.get, held), key=fits.__getitem__, default=one.number
            )
            held += [] if member in held else [member]
            self.sources[member, "number", one.source] = None
            if one.date and member not in dates:
                dates[member] = one.date
                self._add("publications", [(member, one.date, "", "", "", "")], one.source)
                self.sources[member, "date", one.source] = None
        for member, one in zip(members, publications, strict=True):
            self._add("members", [(member, one.key)], one.source)
        return members

    def add_relatives(self, publications: Sequence[Publication]) -> None:
        """Add the members that rows only list, since many exports have one row for a family."""
        kinds: dict[str, list[str]] = {}
        for member, key in self.tables["members"]:
            kinds.setdefault(key, []).append(numbers.kind_of(member))
        listed = {(number, one.source) for one in publications for number in one.family_numbers}
        for text, source in sorted(listed, reverse=True):  # A number with a kind code is first.
            if number := numbers.parse(text, ""):
                held = kinds.setdefault(number.listed_key, [])
                if not any(number.kind == kind or not (number.kind and kind) for kind in held):
                    held.append(number.kind)
                    self._add("members", [(text, number.listed_key)], source)
                    self.sources[text, "number", source] = None

    def add_names(self, publications: Sequence[Publication]) -> None:
        """Take each list of names from one source, since two spell the same people differently."""
        people = {names.person_key(name) for one in publications for name in one.inventors}
        for table in ("inventors", "assignees"):
            counts = Counter(one.source for one in publications if getattr(one, table))
            if self.tables.get(table) or not counts:
                continue
            source = max(sorted(counts), key=counts.__getitem__)
            lists = [getattr(one, table) for one in publications if one.source == source]
            rows: list[Row]
            if table == "inventors":
                rows = list(zip(_each_person_once(lists)))
            else:
                listed = dict.fromkeys(name for own in lists for name in own)
                rows = [(n, "", INDIVIDUAL if names.is_person(n, people) else "") for n in listed]
            self._add(table, rows, source)

    def choose_title(self, publications: Sequence[Publication]) -> str:
        """Derwent's, or else the earliest that is likely to be in English."""
        titled = [one for one in publications if one.titles]
        if self._title or not titled:
            return self._title
        best = min(
            titled, key=lambda p: (not p.titles[0].isascii(), p.key[:2] not in _ENGLISH_OFFICES)
        )
        self.sources["", "title", best.source] = None
        return best.titles[0]

    def add_lists(self, member: str, one: Publication, title: str) -> None:
        other_titles = (text for text in one.titles if text.casefold() != title.casefold())
        filed = [(member, one.application, one.filed)] if one.application or one.filed else []
        tables: dict[str, Iterable[Row]] = {
            "ipc": zip(one.ipc),
            "cpc": zip(one.cpc),
            "classes": ((code, "") for code in one.derwent_classes),
            "manual_codes": zip(one.manual_codes),
            "applications": filed,
            "priorities": one.priorities,
            "abstracts": [
                *(("abstract", "", text, member) for text in one.abstracts),
                *(("title", "TITLE", text, member) for text in other_titles),
            ],
            "cited_patents": ((member, number, key, "", "") for number, key in one.cited_patents),
            "cited_literature": ((member, text) for text in one.cited_literature),
            "member_fields": ((member, one.source, *cell) for cell in one.fields.items()),
        }
        for table, rows in tables.items():
            self._add(table, rows, one.source)
