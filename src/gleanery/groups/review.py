"""Listing, splitting and joining groups, and proposing and dismissing look-alikes."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from gleanery.duplicates.reasons import reason
from gleanery.errors import BusyError, UsageError
from gleanery.groups.grouper import Grouper
from gleanery.groups.results import Group, Groups, Proposal, Proposals
from gleanery.groups.update import Grouping
from gleanery.messages import Message
from gleanery.progress import Progress
from gleanery.store import catalog, columns, facts, groups, records
from gleanery.store.catalog import Collection
from gleanery.store.database import Store
from gleanery.store.groups import Decision
from gleanery.store.records import Reader, Record

MOST_COMPARED = 50_000
"""Look-alikes are sought among this many of the newest records, all held in memory."""

_MOST_JOINS_TAUGHT = 2000
_WAIT_SECONDS = 30
_MAX_SQL_INTEGER = 2**62


def listed(
    store: Store, collection: Collection, limit: int | None, offset: int, progress: Progress
) -> Groups:
    _check_page(limit, offset)
    lag = Grouping(store, collection).catch_up_for_reader(progress)
    found = groups.listed(store, collection.id, -1 if limit is None else limit, offset)
    total, members = groups.totals(store, collection.id)
    chosen = groups.chosen_columns(store, collection.id)
    names = [c.name for c in columns.columns(store, collection.id, hidden=True) if c.id in chosen]
    return Groups(explained(store, collection, found), total, members - total, names, lag)


def group_of(store: Store, record: int, progress: Progress) -> Group:
    collection = collection_of(store, [record])
    Grouping(store, collection).catch_up_for_reader(progress)
    return explained(store, collection, [groups.with_group_members(store, [record])])[0]


def _same_facts(store: Store, members: list[Record]) -> list[str]:
    """Return the derived facts in which records agree. Their own cells may have none in common."""
    stated = facts.of_records(store, [record.id for record in members]).values()
    first = next(iter(stated), {})
    return [name for name, value in first.items() if all(s.get(name) == value for s in stated)]


def explained(store: Store, collection: Collection, found: Sequence[list[int]]) -> list[Group]:
    """Return these groups with their records and reasons."""
    grouper, reader = Grouper(store, collection), Reader(store, collection.id)
    names = {str(c.id): c.name for c in columns.columns(store, collection.id, hidden=True)}
    decisions = groups.decisions(store, collection.id)
    result = []
    for ids in found:
        members = sorted(reader.by_id(ids), key=lambda record: record.id != record.group)
        own = [decisions[record] for record in ids if record in decisions]
        if len(ids) == 1:
            why = Message("duplicates.split" if any(d.split for d in own) else "duplicates.none")
        elif any(decision.manual_group is not None for decision in own):
            why = Message("duplicates.joined")
        elif all(record.fields == members[0].fields for record in members):
            why = Message("duplicates.identical")
        elif agreed := _same_facts(store, members):
            why = Message("facts.same", names=agreed)
        else:
            why = reason(grouper.normalised(ids), names)
        result.append(Group(why, members))
    return result


def proposed(
    store: Store, collection: Collection, limit: int | None, offset: int, progress: Progress
) -> Proposals:
    from gleanery.duplicates.look_alikes import Thing, look_alikes

    _check_page(limit, offset)
    Grouping(store, collection).catch_up_for_reader(progress)
    ids, leaders = groups.newest_leaders(store, collection.id, MOST_COMPARED)
    progress(Message("duplicates.seeking"), 0, len(ids))
    sources, dismissals, joined = defaultdict(list), defaultdict(set), []
    decisions = groups.decisions(store, collection.id)
    for leader, record, source in groups.members(store, ids):
        sources[leader].append(source)
        if record != leader and record in decisions:
            joined.append((leader, record))
    for leader, dismissal in groups.dismissals(store, collection.id):
        dismissals[leader].add(dismissal)
    describe = Grouper(store, collection).descriptions
    things = [
        Thing(description, sources[leader], frozenset(dismissals.get(leader, ())))
        for leader, description in zip(ids, describe(ids), strict=True)
    ]
    taught = describe([record for pair in joined[-_MOST_JOINS_TAUGHT:] for record in pair])
    found = look_alikes(things, list(zip(taught[::2], taught[1::2], strict=True)))
    reader = Reader(store, collection.id)
    proposals = [
        Proposal(alike.score, reader.by_id(ids[index] for index in alike))
        for alike in found[offset:][:limit]
    ]
    return Proposals(proposals, len(found), len(ids), leaders - len(ids))


def split(store: Store, collection: Collection, ids: Sequence[int], progress: Progress) -> None:
    with _deciding(store, collection, progress):
        leaving, parts = set(ids), defaultdict(list)
        for leader, record, _ in groups.members(store, ids):
            parts[leader].append(record)
        for part in parts.values():
            # Otherwise they would at once be proposed as look-alikes.
            staying = [record for record in part if record not in leaving]
            groups.dismiss(store, collection.id, [*leaving.intersection(part), *staying[:1]])
        groups.decide(store, collection.id, dict.fromkeys(ids, Decision(split=True)))


def dismiss(store: Store, collection: Collection, ids: Sequence[int], progress: Progress) -> None:
    if len(set(ids)) < 2:
        raise UsageError("duplicates.dismiss_two")
    with _deciding(store, collection, progress):
        leaders = {record: leader for leader, record, _ in groups.members(store, ids)}
        first: dict[int, int] = {}
        for record in ids:
            if (other := first.setdefault(leaders[record], record)) != record:
                raise UsageError("duplicates.already_one", one=other, other=record)
        groups.dismiss(store, collection.id, ids)


def join(
    store: Store,
    collection: Collection,
    ids: Sequence[int],
    apart: Sequence[int],
    progress: Progress,
) -> None:
    if len(set(ids)) < 2:
        raise UsageError("duplicates.join_two")
    with _deciding(store, collection, progress):
        decisions = groups.decisions(store, collection.id)
        number = 1 + max((one.manual_group or 0 for one in decisions.values()), default=0)
        # A record that was split off stays so, or it would bring its old group along.
        joined = {
            record: Decision(record in decisions and decisions[record].split, number)
            for record in groups.with_group_members(store, ids)
        }
        for record in apart:
            if record in joined:
                raise UsageError("duplicates.joined_and_apart", record=record)
            groups.dismiss(store, collection.id, [ids[0], record])
        groups.decide(store, collection.id, joined)


def forget(store: Store, collection: Collection, ids: Sequence[int], progress: Progress) -> None:
    with _deciding(store, collection, progress):
        groups.forget_dismissals(store, collection.id, ids)
        groups.decide(store, collection.id, dict.fromkeys(ids, Decision(split=False)))


def choose(store: Store, collection: Collection, names: Sequence[str], progress: Progress) -> None:
    chosen = sorted({columns.get(store, collection.id, name).id for name in names})
    with locked(store, collection), store.transaction():
        groups.choose_columns(store, collection.id, chosen)
    Grouping(store, collection).catch_up(progress)


def collection_of(store: Store, ids: Sequence[int]) -> Collection:
    """Return the one collection that holds all these records."""
    owners = {records.collection_of(store, record) for record in ids}
    if len(owners) != 1:
        raise UsageError("duplicates.one_collection")
    return grouped(next(c for c in catalog.collections(store) if c.id in owners))


def grouped(collection: Collection) -> Collection:
    """Return a collection, unless it is of a kind that has no groups."""
    if not collection.groupable:
        raise UsageError("duplicates.not_grouped", name=collection.name, kind=collection.kind)
    return collection


def _check_page(limit: int | None, offset: int) -> None:
    if not (0 <= (limit or 0) < _MAX_SQL_INTEGER and 0 <= offset < _MAX_SQL_INTEGER):
        raise UsageError("workspace.limit_and_offset")


@contextmanager
def _deciding(store: Store, collection: Collection, progress: Progress) -> Iterator[None]:
    """Decide on groups that are up to date, and then apply the decision."""
    with locked(store, collection):
        # Not screened: a decision may be about any record, and needs its signature.
        Grouper(store, collection).catch_up(Grouping(store, collection), progress)
        with store.transaction():
            yield
        Grouping(store, collection).run(progress)


@contextmanager
def locked(store: Store, collection: Collection) -> Iterator[None]:
    with Grouping(store, collection).lock(_WAIT_SECONDS) as held:
        if not held:
            raise BusyError("duplicates.busy", name=collection.name)
        yield
