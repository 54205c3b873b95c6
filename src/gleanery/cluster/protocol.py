"""What a coordinator and a node say to each other.

Each report comes with a JSON `Hello`, which every version can read. The rest is pickled, as
jobs bring their own kinds of work; Dask trusts its peers that far already.
"""

from __future__ import annotations

import pickle
from functools import lru_cache
from itertools import groupby
from typing import TYPE_CHECKING, Any

from msgspec import Struct
from msgspec.structs import replace

from gleanery.crawl import agents
from gleanery.plugins import KEYED_SERVICE

if TYPE_CHECKING:
    from gleanery.crawl.orders import FetchOrder, FetchResult, Role

POOLS = agents.POOLS | {KEYED_SERVICE.pool: KEYED_SERVICE.pool_size}
TOPIC = "gleanery"
REPORT_SECONDS = 1.0
"""The longest that a node goes without a report."""
QUICK_SECONDS = 0.1
"""A message costs more CPU than a page, so pages that come quicker than this travel in company."""


class NodeOptions(Struct, frozen=True):
    """How a node's operator sets it up. A pool left at None has its usual size."""

    fetch_agents: int | None = None
    extract_agents: int | None = None
    citation_agents: int | None = None
    memory: int | None = None
    """The megabytes that the node may count as its own."""
    name: str = ""
    outbound: str = ""
    """The address that sites see. Nodes that share one share the limits on it."""

    def pools(self) -> dict[Role, int]:
        asked = {role: getattr(self, f"{role}_agents") for role in POOLS}
        return {role: POOLS[role] if size is None else size for role, size in asked.items()}


class Hello(Struct, frozen=True):
    version: str
    name: str
    pools: dict[str, int] = {}
    key: str = ""
    """A digest of the node's API key, which itself never leaves the node."""
    outbound: str = ""
    threads: int = 1
    """Of its Dask worker."""


class Batch(Struct, frozen=True):
    """Orders for a node to start, and those that it is to give up."""

    orders: list[FetchOrder] = []
    withdrawn: list[int] = []

    def packed(self) -> bytes:
        """Pickle each work apart, so that a node keeps a rule that it has already compiled."""
        runs = [
            (pickle.dumps(work, protocol=5), [replace(order, work=None) for order in orders])
            for work, orders in groupby(self.orders, lambda order: order.work)
        ]
        return pickle.dumps((runs, self.withdrawn), protocol=5)

    @classmethod
    def unpacked(cls, data: bytes) -> Batch:
        runs, withdrawn = pickle.loads(data)
        return cls([replace(o, work=_work(work)) for work, run in runs for o in run], withdrawn)


@lru_cache(maxsize=256)
def _work(pickled: bytes) -> Any:
    return pickle.loads(pickled)


class NodeReport(Struct, frozen=True):
    """A batch of results, and how the node stands after it."""

    results: list[FetchResult]
    idle: dict[Role, int]
    free_memory: float
    leaving: bool = False
