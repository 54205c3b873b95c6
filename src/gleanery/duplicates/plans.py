"""What sort of record some cells make, and which of them count when it is compared."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import Literal, NamedTuple

from gleanery.duplicates.canonical_text import ROUTED
from gleanery.duplicates.facts import Fact
from gleanery.duplicates.roles import ColumnRole
from gleanery.values.lexicon import LEXICON, Domain

QUANTITIES = frozenset({"money", "weight", "volume", "amount", "offer"})
"""Kinds of fact that tell postings on one route apart. Lengths recur too often to do so."""
INCIDENTAL = frozenset({"link", "label", "counter", "publisher"})
"""Kinds of fact that may describe the posting rather than the thing. `conflicts.py` decides."""

Sort = Literal["row", "listing", "notice", "article", "routed", "chosen"]
"""What the values show a record to be, from the least that is known to the most.

row: anything else, such as an order or a payment. Only the very same row is its duplicate.
listing: it has a link, so another site may list the same thing in its own words.
notice, article, routed (such as a load): a posting, which its own source may also repeat.
chosen: the user has named the columns that count.
"""


class Plan(NamedTuple):
    """How to read the records whose facts have the same forms. Lists hold cell positions."""

    sort: Sort
    domain: str
    kinds: dict[int, str]
    """Of every cell that is not blank."""
    counted: list[int]
    route: list[int]
    dated: list[int]
    detailed: list[int]
    titles: list[int]
    wordings: list[int]
    prose: list[int]
    links: list[int]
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


def make_plan(columns: Sequence[ColumnRole], facts: list[Fact], are_pages: bool) -> Plan:
    roles = [column.role for column in columns]
    kinds = {at: _kind(columns[at], fact) for at, fact in enumerate(facts) if fact.kind != "blank"}
    route, is_only_route = _route_cells(roles, facts)
    sort = _sort(columns, facts, kinds, route, are_pages)
    if sort == "routed":
        # In other records, these may be a source of funds, a building site or half board.
        for at, kind in kinds.items():
            if roles[at] in ("source", "site") and kind == "wording" and at not in route:
                kinds[at] = "label"
    is_routed = sort == "routed" or (bool(route) and facts[route[0]].kind != "wording")
    domain = ROUTED if is_routed else min((d for fact in facts for d in fact.domains), default="")
    stated = [
        at
        for at, kind in kinds.items()
        if kind not in INCIDENTAL
        and not (is_only_route and at in route)
        and facts[at].by_domain.get(domain) != ""
    ]
    dated = [at for at in stated if facts[at].day and (kinds[at] == "date" or facts[at].route)]
    # A repost has its own day of posting, which dates the thing only when nothing else does.
    own_dates = [at for at in dated if not facts[at].is_posting_time]
    counted = [at for at in stated if not (own_dates and facts[at].is_posting_time)]
    links = [at for at, kind in kinds.items() if kind == "link"]
    specific = sort == "chosen" or is_specific([kinds[at] for at in counted], bool(route))
    if not specific:
        # So little is stated that only the same link, or the same everything, shows a repeat.
        sort, counted = "listing" if links else "row", sorted(stated + links)
    wordings = [at for at in counted if kinds[at] in ("wording", "detailed", "offer")]
    return Plan(
        sort=sort,
        domain=domain,
        kinds=kinds,
        counted=counted,
        route=route,
        dated=own_dates or dated,
        detailed=[at for at in counted if facts[at].details],
        titles=[at for at in wordings if roles[at] == "title"],
        wordings=wordings,
        prose=[at for at in counted if facts[at].sentences],
        links=links,
        is_specific=specific,
    )


def _sort(
    columns: Sequence[ColumnRole],
    facts: list[Fact],
    kinds: dict[int, str],
    route: list[int],
    are_pages: bool,
) -> Sort:
    found = set(kinds.values())
    marked = {domain for fact in facts for domain in fact.domains}
    if any(column.chosen for column in columns):
        return "chosen"
    if ROUTED in marked or (route and _has_goods(columns, facts, route)):
        return "routed"
    # A long text beside a figure is as likely the description of something that was bought.
    if are_pages or ("prose" in found and found.isdisjoint(QUANTITIES | {"number"})):
        return "article"
    if marked or ("link" in found and _is_advertised(columns, facts)):
        return "notice"
    return "listing" if "link" in found else "row"


def _is_advertised(columns: Sequence[ColumnRole], facts: list[Fact]) -> bool:
    """Whether a record has a time of publication and a column of some domain, such as a budget."""
    wanted = {name for one in LEXICON.domains.values() if not one.routes for name in one.headings}
    filled = [pair for pair in zip(columns, facts, strict=True) if pair[1].kind != "blank"]
    is_published = any(column.is_publication and fact.is_posting_time for column, fact in filled)
    return is_published and any(column.meaning in wanted for column, _ in filled)


def _has_goods(columns: Sequence[ColumnRole], facts: list[Fact], route: list[int]) -> bool:
    """Whether a route carries goods. Payments, journeys and parcels also go from and to."""
    if any(fact.is_goods for fact in facts):
        return True
    if any(fact.kind == "weight" for fact in facts):
        return False
    # Between known places, a column such as 货物 is enough.
    meanings = {c.meaning for c, fact in zip(columns, facts, strict=True) if fact.kind != "blank"}
    wanted = LEXICON.domains.get(ROUTED, Domain()).headings
    return all(facts[at].kind != "wording" for at in route) and not meanings.isdisjoint(wanted)


def _kind(column: ColumnRole, fact: Fact) -> str:
    if fact.kind in INCIDENTAL or fact.kind == "prose":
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
