"""Groups and look-alikes, as they are handed to the user."""

from __future__ import annotations

from msgspec import Struct

from gleanery.store.records import Record


class Group(Struct):
    """Records that say the same thing. The first stands for them all."""

    reason: str
    records: list[Record]


class Groups(Struct):
    """Some of a collection's groups."""

    groups: list[Group]
    total: int
    """How many groups the collection has."""
    folded: int
    """How many records another one stands for."""
    columns: list[str]
    """The columns that the user said count; empty when they are chosen automatically."""
    lag: int
    """Records that another process has yet to group."""


class Proposal(Struct):
    """Records, one of each group, that may describe the same thing."""

    score: float
    records: list[Record]


class Proposals(Struct):
    """Some of a collection's look-alikes, the likeliest first."""

    proposals: list[Proposal]
    total: int
    compared: int
    left_out: int
    """Older records that were not compared."""
