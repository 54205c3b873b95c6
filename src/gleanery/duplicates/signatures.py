"""A record's facts, and the hashes by which its duplicates are found."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from datetime import date
from operator import getitem
from typing import NamedTuple

from msgspec import Struct, msgpack
from xxhash import xxh3_64_intdigest

from gleanery.duplicates.canonical_text import ROUTED, Route
from gleanery.duplicates.facts import RELATIVE, Fact, FactReader
from gleanery.duplicates.long_text import without_site_name
from gleanery.duplicates.roles import ColumnRole

QUANTITIES = frozenset({"money", "weight", "volume", "amount", "offer"})
"""Kinds of fact that tell loads on one route apart. Most trucks have one of a few lengths."""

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
    """A record as one text, for finding look-alikes."""

    text: str
    route: Route | None


class _Plan(NamedTuple):
    """How to read the records whose facts have the same forms. Lists hold cell positions."""

    counted: list[int]
    kinds: dict[str, str]
    shape: int
    route: list[int]
    dated: list[int]
    detailed: list[int]
    titles: list[int]
    wordings: list[int]
    prose: list[int]
    links: list[int]
    domain: str
    is_specific: bool


def is_specific(kinds: Iterable[str], has_route: bool) -> bool:
    """Whether facts of these kinds can single out a thing, as a title and a date cannot."""
    stated = [kind for kind in kinds if kind != "date"]
    if not {"offer", "detailed", "prose"}.isdisjoint(stated):
        return True
    has_amount = not QUANTITIES.isdisjoint(stated)
    if has_route:
        return has_amount or len(stated) - stated.count("place") >= 2
    return len(stated) >= (3 if has_amount or "phone" in stated else 4)


class SignatureReader:
    """Reads the rows of one source. Give its columns in the order of their slots."""

    def __init__(self, reader: FactReader, columns: Sequence[ColumnRole]) -> None:
        self._known = [reader.facts_of(column) for column in columns]
        self._columns = columns
        self._plans: dict[tuple[object, ...], _Plan] = {}

    def signature(self, cells: Sequence[str], read_at: float = 0) -> Signature:
        """Return a row's signature. `read_at` tells which day its "tomorrow" is."""
        facts, plan = self._facts(cells)
        if not plan.counted and not plan.route:
            return NOTHING, NOTHING, 0, 0
        route = _route(facts, plan)
        day = min([facts[at].day for at in plan.dated], default="")
        if day == RELATIVE and read_at:
            day = date.fromtimestamp(read_at).isoformat()
        details = [facts[at].details for at in plan.detailed]
        exact = _hash((route, day, plan.shape, _values(facts, plan), details))
        size = len(cells) - cells.count("")
        if plan.prose:
            whole = _hash((exact, [facts[at].sentences for at in plan.prose]))
            return exact, whole, whole, size
        if not plan.is_specific:
            return exact, exact, plan.shape, size
        name = route or _longest([facts[at].value for at in plan.titles or plan.wordings])
        return _hash((name, day)), exact, plan.shape, size

    def normalise(self, cells: Sequence[str]) -> NormalisedRecord:
        facts, plan = self._facts(cells)
        values = dict(zip(plan.kinds, _values(facts, plan), strict=True))
        for at in plan.detailed:
            slot = self._columns[at].slot
            values |= {f"{slot}\0{name}": detail for name, detail in facts[at].details.items()}
        sentences = [sentence for at in plan.prose for sentence in facts[at].sentences]
        return NormalisedRecord(values, plan.kinds, _route(facts, plan), sentences)

    def describe(self, cells: Sequence[str]) -> Description:
        facts, plan = self._facts(cells)
        said = [
            " ".join(fact.sentences) or fact.by_domain.get(plan.domain, fact.value)
            for fact in facts
            if fact.kind not in ("link", "posting")
        ]
        return Description(" ".join(said), _route(facts, plan))

    def _facts(self, cells: Sequence[str]) -> tuple[list[Fact], _Plan]:
        facts = list(map(getitem, self._known, cells))
        forms = tuple([fact.form for fact in facts])
        plan = self._plans.get(forms)
        if plan is None:
            if len(self._plans) >= _MOST_PLANS:
                self._plans.clear()
            plan = self._plans[forms] = _make_plan(self._columns, facts)
        for at in plan.links:
            facts[at] = Fact("link", cells[at])
        for at in plan.titles if plan.prose else ():
            facts[at] = self._known[at][without_site_name(cells[at])]
        return facts, plan


def _values(facts: list[Fact], plan: _Plan) -> list[str]:
    return [facts[at].by_domain.get(plan.domain, facts[at].value) for at in plan.counted]


def _route(facts: list[Fact], plan: _Plan) -> Route | None:
    if len(plan.route) == 2:
        return facts[plan.route[0]].value, facts[plan.route[1]].value
    return facts[plan.route[0]].route if plan.route else None


def _longest(texts: list[str]) -> str:
    return max(sorted(texts), key=len, default="")


def _hash(value: object) -> int:
    return xxh3_64_intdigest(_encode(value)) - (1 << 63)  # SQLite's integers are signed.


def _make_plan(columns: Sequence[ColumnRole], facts: list[Fact]) -> _Plan:
    roles = [column.role for column in columns]
    kinds = {at: _kind(columns[at], fact) for at, fact in enumerate(facts) if fact.kind != "blank"}
    route, route_says_it_all = _route_cells(roles, facts)
    publishers = ("source", "site") if route else ("source",)
    for at, kind in kinds.items():
        if roles[at] in publishers and kind == "wording" and at not in route:
            kinds[at] = "posting"
    is_routed = "category" in kinds.values() or (
        bool(route) and (facts[route[0]].kind != "wording" or "weight" in kinds.values())
    )
    domain = ROUTED if is_routed else min((d for fact in facts for d in fact.domains), default="")
    stated = [
        at
        for at, kind in kinds.items()
        if kind not in ("link", "posting")
        and not (route_says_it_all and at in route)
        and facts[at].by_domain.get(domain) != ""
    ]
    dated = [at for at in stated if facts[at].day and (kinds[at] == "date" or facts[at].route)]
    # A repost has its own day of posting, which dates the thing only when nothing else does.
    own_dates = [at for at in dated if roles[at] != "posted"]
    counted = [at for at in stated if not (own_dates and roles[at] == "posted")]
    specific = any(column.chosen for column in columns) or is_specific(
        [kinds[at] for at in counted], bool(route)
    )
    if not specific:
        # So little is stated that only the same link, or the same everything, shows a repeat.
        links = [at for at, kind in kinds.items() if kind == "link"]
        counted = sorted(stated + (links or [at for at in kinds if kinds[at] == "posting"]))
    wordings = [at for at in counted if kinds[at] in ("wording", "detailed", "offer")]
    return _Plan(
        counted=counted,
        kinds={columns[at].slot: kinds[at] for at in counted},
        shape=_hash([(columns[at].slot, list(facts[at].details)) for at in counted]) >> 32,
        route=route,
        dated=own_dates or dated,
        detailed=[at for at in counted if facts[at].details],
        titles=[at for at in wordings if roles[at] == "title"],
        wordings=wordings,
        prose=[at for at in counted if facts[at].sentences],
        links=[at for at in counted if kinds[at] == "link"],
        domain=domain,
        is_specific=specific,
    )


def _kind(column: ColumnRole, fact: Fact) -> str:
    if fact.kind in ("blank", "link", "prose"):
        return fact.kind
    if column.role in ("date", "posted") and fact.kind in ("wording", "number"):
        return "date"
    return "category" if column.role == "category" else fact.kind


def _route_cells(roles: Sequence[str], facts: list[Fact]) -> tuple[list[int], bool]:
    """Find the route: two cells, or one that names both ends. Tell whether they say only that."""
    named = [at for at, fact in enumerate(facts) if fact.kind in ("place", "wording", "route")]
    start = "origin" if "origin" in roles else "source"
    origins = [at for at in named if roles[at] == start]
    destinations = [at for at in named if roles[at] == "destination"]
    if len(origins) == len(destinations) == 1:
        return origins + destinations, True
    if routed := [at for at, fact in enumerate(facts) if fact.route]:
        return routed[:1], facts[routed[0]].kind == "route"
    places = [at for at, fact in enumerate(facts) if fact.kind == "place"]
    # With no headings to say which end is which, the cells keep their slots as well.
    return (places if len(places) == 2 else []), False
