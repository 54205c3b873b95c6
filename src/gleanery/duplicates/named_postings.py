"""Postings with a name, such as notices, which each site lays out and titles in its own way."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping
from datetime import date
from urllib.parse import urlsplit

from gleanery.duplicates.blocking import has_negation
from gleanery.duplicates.plans import INCIDENTAL
from gleanery.duplicates.postings import ReadRecord, Verdict, disagree, letters
from gleanery.facts.domain import Domain
from gleanery.facts.reader import DomainReader
from gleanery.facts.values import ORGANISATION_END
from gleanery.text.fold import fold

_DAYS_APART = 7
"""Sites may carry one posting so many days apart, if its other facts single it out."""
_NAME_END = 6
_SHORTEST_NAME = 4
_is_cut_short = re.compile(r"(?:…|\.\.)\W*$").search
_tells_parts_apart = re.compile(r"\d|[一二三四五六七八九十][包标次期批]|^ ?[a-z] ?包?$").search
_names_its_owner = re.compile(rf"^[^市县区省某\d].{{2,}}?{ORGANISATION_END}.{{6}}").search
_AMOUNT = re.compile(r"(\D*)([\d.]+)(\D*)")


def keys(domain: Domain, values: Mapping[str, str]) -> Iterator[tuple[str, ...]]:
    """Yield things of which a posting shares at least one with each of its reposts."""
    name, body, amount = (
        letters(next(filter(None, map(values.get, domain.typed(kind))), ""))
        for kind in ("title", "organisation", "money")
    )
    if name:
        found = [(name,), (letters(values.get(domain.link, "")),), (body, amount)]
        yield from filter(all, [*found, (name[-_NAME_END:], values.get(domain.posted, "")[:10])])


class NamedPosting:
    def __init__(self, record: ReadRecord, reader: DomainReader) -> None:
        domain, plan = reader.domain, record.plan
        values = {name: fact.value for name, fact in record.facts.items()}
        types = {name: field.type for name, field in domain.fields.items()}
        self._posted = values.pop(domain.posted, "")[:10]
        self._link = letters(values.get(domain.link, ""))
        self._kinds = [values.get(name, "") for name in domain.typed("choice")]
        self._may_recur = not set(self._kinds).isdisjoint(domain.recurring)
        self._amounts = {n: value for n, value in values.items() if types[n] == "money"}
        self._provinces = {n: value[:2] for n, value in values.items() if types[n] == "place"}
        self._stated = {
            name: value[:10] if types[name] == "date" else letters(value)
            for name, value in values.items()
            if types[name] not in ("title", "money", "place")
        }
        self._singling = {n for n in values if types[n] in ("organisation", "money", "date")}
        # Lots share their project's name and number, and only their titles tell them apart.
        titled = [
            f.passage for n, f in record.facts.items() if types[n] == "choice" and not f.is_whole
        ]
        titles = [record.cells[at] for at in plan.titles] + titled
        named = [values[name] for name in domain.typed("title") if name in values]
        title = min([*titles, *named] or [""], key=lambda one: bool(_is_cut_short(one)))
        self._title, self._whole_title = fold(reader.name_in(title)), letters(title)
        self._name = letters(self._title).replace(self._link, "")
        used = {fact.cell for fact in record.facts.values()}
        self._others = {
            record.columns[at].slot: record.cell_facts[at].value
            for at in plan.counted
            if at not in used and at not in plan.titles
            if plan.kinds[at] not in ("prose", "detailed", "date", *INCIDENTAL)
        }
        hosts = {_host(record.cells[at]) for at in plan.links[:1]}
        self._publisher = record.source, hosts, [column.slot for column in record.columns]

    def compare(self, other: NamedPosting) -> Verdict:
        apart = self._days_from(other)
        if (
            self._publisher == other._publisher
            or disagree(self._stated, other._stated)
            or disagree(self._provinces, other._provinces)
            or any(not _is_near(a, other._amounts.get(n, a)) for n, a in self._amounts.items())
            or not (self._has_name_of(other) or other._has_name_of(self))
            or self._contradicts(other)
            or other._contradicts(self)
            or (apart or 0) > (0 if self._may_recur else _DAYS_APART)
        ):
            return "different"
        shared = len(self._singling & other._singling)
        is_same_day = apart == 0
        if self._kinds != other._kinds or not all(self._kinds) or self._may_recur:
            is_same = is_same_day and bool(shared or (self._link and other._link))
        elif (self._link and other._link) or shared > 1:
            is_same = True
        else:
            is_owned = self._name == other._name and _names_its_owner(self._title)
            is_same = is_same_day and bool(shared or is_owned)
        return "same" if is_same else "unknown"

    def _days_from(self, other: NamedPosting) -> int | None:
        try:
            return abs(date.fromisoformat(self._posted) - date.fromisoformat(other._posted)).days
        except ValueError:
            return None

    def _has_name_of(self, other: NamedPosting) -> bool:
        """A site may put the owner before a name, or cut it short. Nothing else may be added."""
        name, whole = self._name.replace(other._link, ""), other._name.replace(self._link, "")
        if len(name) < _SHORTEST_NAME:
            return bool(name) and name == whole
        if _is_cut_short(self._title):
            return whole.startswith(name) or name in other._whole_title
        return whole.endswith(name) and not _tells_parts_apart(whole.removesuffix(name)[-4:])

    def _contradicts(self, other: NamedPosting) -> bool:
        """Sites class things in their own words, but a lot's number or a cancellation counts."""
        for slot, said in self._others.items():
            theirs = other._others.get(slot)
            if said != theirs and (
                (theirs and _tells_parts_apart(said)) or (len(said) <= 8 and _is_state(said))
            ):
                return True
        return False


def _is_state(said: str) -> bool:
    found = has_negation(said)
    return found is not None and len(found[0]) > 1


def _host(link: str) -> str:
    try:
        return urlsplit(link).netloc
    except ValueError:
        return ""


def _is_near(one: str, other: str) -> bool:
    """Whether two amounts are equal, or one is the other rounded as 198.53万 is."""
    first, second = _AMOUNT.fullmatch(one), _AMOUNT.fullmatch(other)
    if one == other or not (first and second):
        return one == other
    numbers = float(first[2]), float(second[2])
    is_rounded = min(numbers) >= 1e5 and any(round(a, -2) == b for a, b in (numbers, numbers[::-1]))
    return first.group(1, 3) == second.group(1, 3) and is_rounded
