"""What the coordinator knows of one node."""

from __future__ import annotations

from collections import Counter
from typing import NamedTuple

from gleanery.cluster.protocol import POOLS, QUICK_SECONDS, Hello, NodeReport
from gleanery.crawl.orders import FetchOrder, FetchResult, Role
from gleanery.fetch.guard import is_private
from gleanery.plugins import KEYED_SERVICE
from gleanery.store.nodes import Indicators, NodeStatus, Pool, State

# The weight of each new transfer, and of each new task, in a node's running averages.
_TRANSFER_WEIGHT, _TASK_WEIGHT = 0.1, 0.005
_FEWEST_TRANSFERS = 3
# Averages would take many more to show that a node's network is down, as failures can be quick.
_FAILURES_IN_A_ROW = 8
_HEADER_BYTES = 400


class Lease(NamedTuple):
    order: FetchOrder
    sent_at: float


class NodeState:
    """Times are `time.monotonic`."""

    def __init__(self, address: str, host: str, hello: Hello, name: str) -> None:
        self.address = address
        self.name = name
        self.key = hello.key
        self.threads = hello.threads
        self.key_was_refused = False
        # Nodes on the coordinator's own network most likely reach the internet as one address.
        self.outbound = hello.outbound or ("" if is_private(host) else host)
        self.pools = {role: hello.pools.get(role, 0) for role in POOLS}
        self.state: State = "silent"
        self.reason = ""
        self.silence = 0.0
        """The seconds since its last report, not counting any that the coordinator slept."""
        self.report: NodeReport | None = None
        self.leases: dict[int, Lease] = {}
        self.done = 0
        self.turnaround = 0.0
        """The usual seconds from sending an order to having its result."""
        self.is_quick = False
        """Whether its last page came quickly."""
        self.measured_at = 0.0
        self.score = 0.0
        """Averaged over the latest tasks, as a busy node's score is 0 most of the time."""
        self._size = 0.0
        self._transfers = self._failures = 0
        self._taken: Counter[Role] = Counter()

    def lease(self, order: FetchOrder, now: float) -> None:
        self.leases[order.id] = Lease(order, now)
        self._taken[order.work.role] += 1

    def release(self, order: int) -> Lease:
        lease = self.leases.pop(order)
        self._taken[lease.order.work.role] -= 1
        return lease

    def idle(self, role: Role) -> int:
        """Its idle agents as reported, less those that orders sent since will have taken."""
        return (
            min(self.report.idle[role], self.pools[role] - self._taken[role]) if self.report else 0
        )

    @property
    def speed(self) -> float | None:
        """Kilobytes a second for one transfer, with the link to the coordinator counted in."""
        if self._transfers < _FEWEST_TRANSFERS:
            return None
        if self._failures >= _FAILURES_IN_A_ROW:
            return 0.0
        return self._size / 1024 / max(self.turnaround, 1e-6)

    def measure(self, result: FetchResult, seconds: float, now: float) -> None:
        self._transfers += 1
        self._failures = 0 if result.status else self._failures + 1
        weight = max(_TRANSFER_WEIGHT, 1 / self._transfers)
        size = result.size + _HEADER_BYTES if result.status else 0
        self._size += weight * (size - self._size)
        self.turnaround += weight * (seconds - self.turnaround)
        self.is_quick = bool(result.status) and result.seconds < QUICK_SECONDS
        self.measured_at = now

    def forget_speed(self) -> None:
        self._transfers = self._failures = 0

    def note_score(self, score: float) -> None:
        """Called for each task that is given to any node."""
        self.score += _TASK_WEIGHT * (score - self.score)

    def indicators(self, usual_speed: float = 0.0) -> Indicators:
        speed = self.speed
        return Indicators(
            self.idle("fetch"),
            self.idle("extract"),
            self.idle(KEYED_SERVICE.pool),
            self.report.free_memory if self.report else 0.0,
            usual_speed if speed is None else speed,
        )

    @property
    def is_working(self) -> bool:
        return self.state in ("ready", "busy")

    def status(self, all_scores: float, all_done: int) -> NodeStatus:
        return NodeStatus(
            self.name,
            self.state,
            self.reason,
            self.indicators(),
            {r: Pool(size - self.idle(r), self.idle(r)) for r, size in self.pools.items()},
            self.score / all_scores if all_scores and self.is_working else 0.0,
            self.done / all_done if all_done else 0.0,
            self.done,
        )
