"""Evidence that records whose facts agree are still different things.

A record has constraints: a value for each of some scopes. Two records with different values in one
scope conflict, and are never in one group. (These are the "cannot-link" constraints of clustering.)
"""

from __future__ import annotations

import re
from collections.abc import Hashable, Iterable, Iterator, Sequence
from typing import NamedTuple

from gleanery.duplicates.facts import Fact, literals
from gleanery.duplicates.plans import INCIDENTAL, Plan
from gleanery.duplicates.roles import ColumnRole
from gleanery.pages.urls import comparable, site_of

Constraints = dict[Hashable, Hashable]

_ITSELF = object()  # As a value, it differs even from itself: the scope has one record at most.
_WORDS = frozenset({"wording", "detailed", "place"})
# In a crowd of records that conflict, each is tried against so many of the last parts only.
_LOOK_BACK = 8
_digit_runs = re.compile(r"\d+").findall
_is_picture = re.compile(r"\.(?:jpe?g|png|gif|webp|avif|svg)(?:$|\?)", re.IGNORECASE).search


class _Posting(NamedTuple):
    """What tells a posting from its repost."""

    source: str | None
    links: tuple[str, ...]
    signs: tuple[str, ...]


def separate(records: Iterable[tuple[int, Constraints]]) -> list[list[int]]:
    """Divide records whose facts agree into parts with no conflict. Return those of two or more."""
    parts: list[list[int]] = []
    held: list[Constraints] = []
    part_with: dict[tuple[Hashable, Hashable], int] = {}
    last_part: dict[frozenset[Hashable], int] = {}
    # The most constrained go first, so that the result hardly depends on the order of arrival.
    for record, own in sorted(records, key=lambda pair: (-len(pair[1]), pair[0])):
        scopes = frozenset(own)
        alike = [part_with[item] for item in own.items() if item in part_with]
        start = max(0, last_part.get(scopes, 0) - _LOOK_BACK)
        part = _first_without_conflict(own, alike, held)
        if part is None:
            part = _first_without_conflict(own, range(start, len(held)), held)
            part = last_part[scopes] = len(held) if part is None else part
        if part == len(parts):
            parts.append([])
            held.append({})
        parts[part].append(record)
        held[part] |= own
        for item in own.items():
            part_with.setdefault(item, part)
    return [part for part in parts if len(part) > 1]


def _first_without_conflict(
    own: Constraints, parts: Iterable[int], held: list[Constraints]
) -> int | None:
    for part in parts:
        theirs = held[part]
        if not any(s in theirs and (v is _ITSELF or theirs[s] != v) for s, v in own.items()):
            return part
    return None


def constraints(
    plan: Plan,
    columns: Sequence[ColumnRole],
    facts: list[Fact],
    cells: Sequence[str],
    source: str | None,
) -> Constraints:
    """Return a record's constraints. `source` is its file or start URL, if that is known."""
    if plan.sort == "chosen":
        return _words(plan, columns, facts, None)
    # A ledger may say the same thing twice, and means it twice.
    found: Constraints = {} if source is None else {("source", source): _ITSELF}
    if plan.sort == "row":
        return found
    links = tuple([comparable(cells[at]) for at in plan.links if not _is_picture(cells[at])])
    site, typed = _site(plan, facts, links, source or ""), literals(facts, cells)
    if plan.sort == "listing":
        # Another site has its own links and ids. On one site, any difference is real.
        is_crawled = bool(site_of(source or ""))
        for at, column in enumerate(columns):
            if not (is_crawled and plan.kinds.get(at) == "counter"):
                found["cell", site, column.slot] = typed[at]
        return found | _words(plan, columns, facts, None) | _ids(plan, columns, facts, site)
    if source is not None and (links or plan.sort != "notice"):
        # A repost differs in something, or links to the very same numbered page.
        line = tuple([text for at, text in enumerate(typed) if at not in plan.links])
        is_numbered = any(_digit_runs(link.split("/", 3)[-1]) for link in links)
        page = tuple([typed[at] for at in plan.links]) if is_numbered else _ITSELF
        found = {("line", source, links, line): page}
    posting = _Posting(source, links, tuple(_signs_of_a_board(columns, facts, cells)))
    found |= _words(plan, columns, facts, site) | _ignored(plan, columns, facts, typed, posting)
    if plan.sort != "routed":
        return found | _ids(plan, columns, facts, site)
    # A board gives each repost a new id, and so does a haulier's ledger to each trip.
    in_links = _digit_runs(" ".join(links))
    for at, kind in plan.kinds.items():
        if kind == "label" and _digit_runs(value := facts[at].value):
            is_posting_id = posting.signs or value in in_links
            found["id", posting if is_posting_id else source or site, columns[at].slot] = value
    return found


def _ignored(
    plan: Plan,
    columns: Sequence[ColumnRole],
    facts: list[Fact],
    typed: list[str],
    posting: _Posting,
) -> Constraints:
    """What a repost may change or leave out counts where nothing shows that it was posted again."""
    found: Constraints = {}
    if posting.source is not None:
        found["filled", posting] = tuple([columns[at].slot for at in plan.counted])
    for at, (column, fact) in enumerate(zip(columns, facts, strict=True)):
        says_nothing = not fact.by_domain.get(plan.domain, fact.value) and fact.kind != "link"
        if (says_nothing and not fact.has_filler) or fact.is_posting_time:
            found["ignored", posting, column.slot] = typed[at]
        if column.role == "posted":  # Having no time is not having another.
            found["timed", posting.source, posting.links, column.slot] = fact.is_posting_time
    return found


def _site(plan: Plan, facts: list[Fact], links: Sequence[str], source: str) -> Hashable:
    """Return who published a record, as far as its values or its source show."""
    named = [facts[at].value for at, kind in plan.kinds.items() if kind == "publisher"]
    return frozenset(map(site_of, links)) or frozenset(named or [site_of(source)])


def _signs_of_a_board(
    columns: Sequence[ColumnRole], facts: list[Fact], cells: Sequence[str]
) -> Iterator[str]:
    """Yield the time of publication, and "" for a count of views."""
    for column, fact, cell in zip(columns, facts, cells, strict=True):
        if column.is_publication and fact.is_posting_time:
            yield cell
        elif column.meaning == "views" and fact.kind == "counter":
            yield ""


def _words(
    plan: Plan, columns: Sequence[ColumnRole], facts: list[Fact], site: Hashable
) -> Constraints:
    """A posting may leave out a figure. A word against a blank, or against another word, counts."""
    found: Constraints = {}
    for at, fact in enumerate(facts):
        kind = plan.kinds.get(at)
        if kind is None or kind in _WORDS or (plan.sort == "listing" and kind not in INCIDENTAL):
            is_blank = not fact.by_domain.get(plan.domain, fact.value)
            found["blank", site, columns[at].slot] = is_blank
        elif kind == "label":
            found["blank", site, columns[at].slot] = False
            if not _digit_runs(fact.value):
                found["word", site, columns[at].slot] = fact.value
    return found


def _ids(
    plan: Plan, columns: Sequence[ColumnRole], facts: list[Fact], site: Hashable
) -> Constraints:
    """A bare number may be one site's serial number. A code such as ZB2025-001 is the thing's."""
    return {
        ("id", site if facts[at].value.isdigit() else None, columns[at].slot): facts[at].value
        for at, kind in plan.kinds.items()
        if kind == "label" and _digit_runs(facts[at].value)
    }
