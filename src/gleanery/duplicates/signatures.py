"""A record's facts, and the hashes by which its duplicates are found."""

from __future__ import annotations

from collections.abc import Sequence
from datetime import date
from operator import getitem
from typing import NamedTuple

from msgspec import Struct, msgpack
from xxhash import xxh3_64_intdigest

from gleanery.duplicates.canonical_text import Route
from gleanery.duplicates.conflicts import Constraints, constraints
from gleanery.duplicates.facts import RELATIVE, Fact, FactReader, literals
from gleanery.duplicates.long_text import without_site_name
from gleanery.duplicates.plans import INCIDENTAL, Plan, make_plan
from gleanery.duplicates.postings import ReadRecord
from gleanery.duplicates.roles import ColumnRole
from gleanery.facts.reader import Facts

Signature = tuple[int, int, int, int]
"""All that is stored about a record: its block, exact hash, shape and number of filled cells.

Records in different blocks are never joined, so each block is grouped by itself. Records of one
shape give the same details, so they are joined only if their exact hashes are equal.
"""
NOTHING = 0
"""The exact hash of a record that states nothing, and so equals no other."""

_MOST_PLANS = 4096
_encode = msgpack.Encoder().encode


class NormalisedRecord(Struct, gc=False):
    """What a record states, for comparing it with one that gives other details."""

    values: dict[str, str]
    """By slot. A detail such as the year has a slot of its own."""
    kinds: dict[str, str]
    """By slot, for whole facts."""
    route: Route | None
    sentences: list[str]


class Description(NamedTuple):
    """A record as it is compared with look-alikes."""

    fields: dict[str, str]
    """By slot, each cell that says something about the thing, in its normal form."""
    route: Route | None


class SignatureReader:
    """Reads the rows of one source. Give its columns in the order of their slots."""

    def __init__(
        self, reader: FactReader, columns: Sequence[ColumnRole], are_pages: bool = False
    ) -> None:
        self.known = [reader.facts_of(column) for column in columns]
        self.columns = columns
        self._slots = [column.slot for column in columns]
        self._are_pages = are_pages
        self._plans: dict[tuple[object, ...], tuple[Plan, int]] = {}

    def signature(self, cells: Sequence[str], read_at: float = 0) -> Signature:
        """Return a row's signature. `read_at` tells which day its "tomorrow" is."""
        facts, plan, shape = self._facts(cells)
        size = len(cells) - cells.count("")
        if plan.sort == "row":
            filled = self._literals(facts, cells)
            # `repr` escapes half a surrogate pair, which could not be encoded.
            exact = _hash(repr(filled)) if filled else NOTHING
            return exact, exact, 0, size
        if not plan.counted and not plan.route:
            return NOTHING, NOTHING, 0, 0
        route = _route(facts, plan)
        day = min([facts[at].day for at in plan.dated], default="")
        if day == RELATIVE and read_at:
            day = date.fromtimestamp(read_at).isoformat()
        details = [facts[at].details for at in plan.detailed]
        exact = _hash((route, day, shape, _values(facts, plan, plan.counted), details))
        if plan.prose:
            whole = _hash((exact, [facts[at].sentences for at in plan.prose]))
            return exact, whole, whole, size
        if not plan.is_specific:
            return exact, exact, shape, size
        name = route or _longest(_values(facts, plan, plan.titles or plan.wordings))
        return _hash((name, day)), exact, shape, size

    def normalise(self, cells: Sequence[str]) -> NormalisedRecord:
        facts, plan, _ = self._facts(cells)
        if plan.sort == "row":
            filled = self._literals(facts, cells)
            return NormalisedRecord(filled, dict.fromkeys(filled, "wording"), None, [])
        kinds = {self._slots[at]: plan.kinds[at] for at in plan.counted}
        values = dict(zip(kinds, _values(facts, plan, plan.counted), strict=True))
        for at in plan.detailed:
            slot = self._slots[at]
            values |= {f"{slot}\0{name}": detail for name, detail in facts[at].details.items()}
        sentences = [sentence for at in plan.prose for sentence in facts[at].sentences]
        return NormalisedRecord(values, kinds, _route(facts, plan), sentences)

    def constraints(
        self, cells: Sequence[str], source: str | None, is_posting: bool
    ) -> Constraints:
        """`is_posting` says that its standard facts have shown it to be one."""
        facts, plan, _ = self._facts(cells)
        if is_posting and plan.sort == "listing":
            plan = plan._replace(sort="notice")
        return constraints(plan, self.columns, facts, cells, source)

    def with_facts(
        self, cells: Sequence[str], stated: Facts, source: str | None, read_at: float = 0
    ) -> ReadRecord:
        facts, plan, _ = self._facts(cells)
        return ReadRecord(cells, self.columns, facts, plan, stated, source, read_at)

    def plan(self, cells: Sequence[str]) -> Plan:
        return self._facts(cells)[1]

    def describe(self, cells: Sequence[str]) -> Description:
        facts, plan, _ = self._facts(cells)
        fields = {}
        for slot, fact in zip(self._slots, facts, strict=True):
            said = " ".join(fact.sentences) or fact.by_domain.get(plan.domain, fact.value)
            if said.strip() and fact.kind not in INCIDENTAL:
                fields[slot] = " ".join([said, *fact.details.values()])
        return Description(fields, _route(facts, plan))

    def _literals(self, facts: list[Fact], cells: Sequence[str]) -> dict[str, str]:
        pairs = zip(self._slots, literals(facts, cells), strict=True)
        return {slot: literal for slot, literal in pairs if literal}

    def _facts(self, cells: Sequence[str]) -> tuple[list[Fact], Plan, int]:
        facts = list(map(getitem, self.known, cells))
        forms = tuple([fact.form for fact in facts])
        if (known := self._plans.get(forms)) is None:
            if len(self._plans) >= _MOST_PLANS:
                self._plans.clear()
            plan = make_plan(self.columns, facts, self._are_pages)
            shape = _hash([(self._slots[at], list(facts[at].details)) for at in plan.counted])
            known = self._plans[forms] = plan, shape >> 32
        plan, shape = known
        for at in () if plan.is_specific else plan.links:
            facts[at] = Fact("link", repr(cells[at]))
        for at in plan.titles if plan.prose and plan.sort != "row" else ():
            facts[at] = self.known[at][without_site_name(cells[at])]
        return facts, plan, shape


def _values(facts: list[Fact], plan: Plan, cells: list[int]) -> list[str]:
    return [facts[at].by_domain.get(plan.domain, facts[at].value) for at in cells]


def _route(facts: list[Fact], plan: Plan) -> Route | None:
    if len(plan.route) == 2:
        return facts[plan.route[0]].value, facts[plan.route[1]].value
    return facts[plan.route[0]].route if plan.route else None


def _longest(texts: list[str]) -> str:
    return max(sorted(texts), key=len, default="")


def _hash(value: object) -> int:
    return xxh3_64_intdigest(_encode(value)) - (1 << 63)  # SQLite's integers are signed.
