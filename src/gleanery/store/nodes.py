"""The state of a cluster's nodes, written by a run's coordinator and read by anyone."""

from __future__ import annotations

import time
from typing import Literal

from msgspec import Struct

from gleanery import messages
from gleanery.store.database import Store

State = Literal["ready", "busy", "suspended", "silent", "left", "lost", "turned away", "finished"]

# A coordinator writes twice a second, so one that has not for this long was killed.
_STALE_SECONDS = 10


class Indicators(Struct, frozen=True):
    """The five measures of spare capacity. Weights and thresholds have the same five fields."""

    idle_fetch: float = 0
    idle_extract: float = 0
    idle_citation: float = 0
    free_memory: float = 0
    """In megabytes."""
    network_speed: float = 0
    """In kilobytes a second, for one transfer. 0 also before the first."""


class Pool(Struct, frozen=True):
    busy: int
    idle: int


class NodeStatus(Struct):
    name: str
    state: State
    reason: messages.Text
    """Why it is suspended or was turned away."""
    indicators: Indicators
    agents: dict[str, Pool]
    """By role: fetch, extract and citation."""
    score: float
    """Its part of all spare capacity, from 0 to 1, averaged over the latest tasks."""
    share: float
    """Its part of the tasks done in the run."""
    done: int
    seen: float = 0.0
    """When the coordinator wrote this."""


def save(store: Store, run: str, nodes: list[NodeStatus], *, live: bool) -> None:
    now = time.time()
    with store.transaction() as db:
        db.execute("DELETE FROM _nodes WHERE NOT live OR seen < ?", (now - _STALE_SECONDS,))
        row = (run, now, live, messages.dumps(nodes))
        db.execute("INSERT OR REPLACE INTO _nodes VALUES (?, ?, ?, ?)", row)


def latest(store: Store) -> list[NodeStatus]:
    """Return the nodes of the runs under way, or else those of the last run."""
    found = []
    for seen, live, text in store.db.execute("SELECT seen, live, nodes FROM _nodes ORDER BY run"):
        is_over = not live or seen < time.time() - _STALE_SECONDS
        for node in messages.loads(text, list[NodeStatus]):
            node.seen = seen
            if is_over and node.state in ("ready", "busy"):
                node.state = "finished"
            found.append(node)
    return found
