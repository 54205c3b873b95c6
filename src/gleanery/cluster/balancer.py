"""Deciding which node does each order. It has no clock and no network of its own."""

from __future__ import annotations

from collections import Counter, defaultdict
from math import inf
from statistics import fmean

from gleanery.cluster.node_state import NodeState
from gleanery.cluster.scores import WeightedRoundRobin, scores, shortfall
from gleanery.cluster.settings import ClusterSettings
from gleanery.crawl.orders import FetchOrder, FetchResult, Role
from gleanery.crawl.quotas import KEY_REFUSED, KeyedWork, Quota, Turns
from gleanery.fetch.failures import Failure
from gleanery.messages import Message
from gleanery.pages.request import Request
from gleanery.plugins import KEYED_SERVICE
from gleanery.store.nodes import Indicators

SILENT_AFTER = 2.5
# A node suspended for slowness makes no transfers, so it is tried afresh after this long.
_RETRIAL_SECONDS = 10
# An order straggles when it has been out this many times as long as another node would need.
_STRAGGLING, _LEAST_STRAGGLING_SECONDS = 4, 1.0
_STRIKES = 3
# Dealt one at a time, quick pages would end up in a Dask task each. A node that takes so many in a
# row owes the others as many turns, so the shares still follow the scores.
_QUICK_ORDERS_IN_A_ROW = 8
_USUAL_ROLES: set[Role] = {"fetch"}


class Balancer:
    def __init__(self, settings: ClusterSettings) -> None:
        self.members: list[NodeState] = []
        """The nodes that are connected and were let in."""
        self.waiting: list[FetchOrder] = []
        self.needs_key = False
        self.next_turn = inf
        """When a key that holds up a waiting order comes free."""
        self._settings = settings
        self._roles: set[Role] = set()
        self._rota: WeightedRoundRobin[NodeState] = WeightedRoundRobin()
        self._turns = Turns()
        self._strikes: Counter[Request] = Counter()
        self._failed_on: dict[Request, NodeState] = {}
        self._withdrawn: set[Request] = set()
        self._added_at = 0.0

    def add(self, orders: list[FetchOrder], now: float) -> None:
        self.waiting += orders
        self._roles.update(order.work.role for order in orders)
        self.needs_key |= any(isinstance(order.work, KeyedWork) for order in orders)
        self._added_at = now

    def room(self, now: float) -> int:
        """Count the orders that could start at once, since politeness is timed from submitting."""
        nodes = self.assess(now)
        idle = sum(min(node.idle(role) for role in self._roles or _USUAL_ROLES) for node in nodes)
        return max(0, idle - len(self.waiting))

    def assess(self, now: float) -> dict[NodeState, Indicators]:
        """Set each node's state. Return the indicators of those that are not suspended."""
        slowest = self._settings.thresholds.network_speed
        for node in self.members:
            if (node.speed or 0) < slowest and now - node.measured_at > _RETRIAL_SECONDS:
                node.forget_speed()
        fit = [node for node in self.members if self._is_fit(node)]
        speeds = [speed for node in fit if (speed := node.speed) is not None]
        # A new node is taken to be as fast as the others, so that it gets work to be measured by.
        usual = max(slowest, fmean(speeds) if speeds else 0)
        found = {node: node.indicators(usual) for node in fit}
        # When every node is slow, it is the sites that are.
        any_is_fast = any(each.network_speed >= slowest for each in found.values())
        ready = {}
        for node, indicators in found.items():
            if any_is_fast and indicators.network_speed < slowest:
                node.state, node.reason = (
                    "suspended",
                    Message("cluster.slow_network", speed=slowest),
                )
            elif shortfall(indicators, self._settings.thresholds, self._idle_needed()):
                node.state, node.reason = "busy", ""
            else:
                node.state, node.reason = "ready", ""
                ready[node] = indicators
        return ready

    def share_out(self, now: float) -> dict[NodeState, list[FetchOrder]]:
        """Lease the waiting orders that can start now, in proportion to the nodes' scores."""
        batches: dict[NodeState, list[FetchOrder]] = defaultdict(list)
        self.next_turn = inf
        if not self.waiting:
            return batches
        needed = [*self._idle_needed(), "free_memory", "network_speed"]
        shares = scores(self.assess(now), self._settings.weights, needed)
        orders, self.waiting = self.waiting, []
        held_up: set[Quota] = set()
        filling = None
        for order in orders:
            quota = _quota(order)
            if quota not in held_up and (node := self._choose(order, shares, filling, now)):
                node.lease(order, now)
                batches[node].append(order)
                has_room = node.is_quick and len(batches[node]) % _QUICK_ORDERS_IN_A_ROW
                filling = node if has_room else None
                if quota:
                    self._turns.start(quota, node.key, node.outbound)
                continue
            self.waiting.append(order)
            if quota and order.request not in self._strikes:
                held_up.add(quota)
        return batches

    def on_result(self, node: NodeState, result: FetchResult, now: float) -> bool:
        """Take a node's result. Return False if its order was taken back in the meantime."""
        if result.order not in node.leases:
            return False
        order, sent_at = node.release(result.order)
        node.measure(result, now - sent_at, now)
        self._end_turn(node, order, result, now)
        if result.failure and result.failure.reason == KEY_REFUSED:
            result.failure = self._do_without_key(node.key, result.failure)
        if result.failure and result.failure.retry:
            self._failed_on[order.request] = node
            return True
        node.done += 1
        if self._failed_on:
            self._failed_on.pop(order.request, None)
            self._strikes.pop(order.request, None)
        return True

    def reclaim(
        self, node: NodeState, orders: list[int], now: float, *, blame: bool
    ) -> list[FetchResult]:
        """Take orders back from a node. They fail, so that the retries wait their turn politely."""
        results = []
        for number in orders:
            order = node.release(number).order
            self._failed_on[order.request] = node
            failure = Failure("node left", Message("cluster.node_left"), retry=True)
            if blame:
                self._strikes[order.request] += 1
                failure = Failure("node lost", Message("cluster.node_lost"), retry=True)
                if self._strikes[order.request] >= _STRIKES:
                    failure = Failure("kills nodes", Message("cluster.kills_nodes", count=_STRIKES))
            results.append(FetchResult(number, failure))
            self._end_turn(node, order, results[-1], now)
        return results

    def stragglers(self, node: NodeState, now: float) -> list[int]:
        """Name the orders that others, with nothing else to do, should take over from a node.

        Each is named only once, as it may be the page that is slow.
        """
        others = [other for other in self.members if other.state == "ready" and other is not node]
        if not (self._settings.handing_on and others):
            return []
        is_silent = node.state == "silent"
        usual = min((other.turnaround for other in others if other.done), default=inf)
        patience = max(_LEAST_STRAGGLING_SECONDS, 0 if is_silent else _STRAGGLING * usual)
        # While new orders keep coming, the run is not waiting for these.
        if now - self._added_at < patience:
            return []
        late = [
            order
            for order, sent_at in node.leases.values()
            if now - sent_at >= patience
            and order.request not in self._withdrawn
            and not _quota(order)
            and (is_silent or not order.work.in_browser)
        ]
        self._withdrawn.update(order.request for order in late)
        return [order.id for order in late]

    def _idle_needed(self) -> list[str]:
        return [f"idle_{role}" for role in (*(self._roles or _USUAL_ROLES), "extract")]

    def _is_fit(self, node: NodeState) -> bool:
        """Suspend a node that lacks something which finishing its orders will not bring back."""
        if node.report is None or node.silence > SILENT_AFTER:
            node.state, node.reason = "silent", ""
            return False
        if lack := self._lack(node, node.report.free_memory):
            node.state, node.reason = "suspended", lack
        return not lack

    def _lack(self, node: NodeState, free_memory: float) -> str:
        thresholds = self._settings.thresholds
        if free_memory < thresholds.free_memory:
            return Message("cluster.low_memory", megabytes=thresholds.free_memory)
        if self.needs_key and not node.key:
            return Message("cluster.no_key", variable=KEYED_SERVICE.key_variable)
        if node.key_was_refused:
            return Message("cluster.key_refused")
        for role, size in node.pools.items():
            fewest = max(1, getattr(thresholds, f"idle_{role}"))
            if size < fewest and f"idle_{role}" in self._idle_needed():
                return Message("cluster.few_agents", role=role, fewest=fewest)
        return ""

    def _choose(
        self,
        order: FetchOrder,
        shares: dict[NodeState, float],
        filling: NodeState | None,
        now: float,
    ) -> NodeState | None:
        role, settings = order.work.role, self._settings
        fewest = getattr(settings.thresholds, f"idle_{role}")
        able = {node for node in shares if self._can_start(node, order, now)}
        if fewest or settings.handing_on:
            shares = {n: s for n, s in shares.items() if n in able and n.idle(role) >= fewest}
        if self._failed_on and len(shares) > 1:
            # The fault may have been the node's own.
            shares = {
                n: s for n, s in shares.items() if n is not self._failed_on.get(order.request)
            }
        if not shares:
            return None
        chosen = filling if filling in shares and filling in able else self._rota.next(shares)
        if chosen not in able:
            return None
        self._rota.take(chosen, shares)
        total = sum(shares.values()) or 1
        for node in self.members:
            node.note_score(shares.get(node, 0) / total)
        return chosen

    def _can_start(self, node: NodeState, order: FetchOrder, now: float) -> bool:
        if not node.idle(order.work.role) or not self._has_turn(node, order, now):
            return False
        # Orders that were on a dead node go one to a node, so that the guilty one shows itself.
        is_suspect = self._strikes and order.request in self._strikes
        return not is_suspect or all(
            lease.order.request not in self._strikes for lease in node.leases.values()
        )

    def _has_turn(self, node: NodeState, order: FetchOrder, now: float) -> bool:
        quota = _quota(order)
        free_at = self._turns.free_at(quota, node.key, node.outbound) if quota else now
        if free_at > now:
            self.next_turn = min(self.next_turn, free_at)
        return free_at <= now

    def _end_turn(
        self, node: NodeState, order: FetchOrder, result: FetchResult, now: float
    ) -> None:
        if quota := _quota(order):
            self._turns.end(quota, result, now, node.key, node.outbound)

    def _do_without_key(self, key: str, failure: Failure) -> Failure:
        """Suspend the nodes with a refused key. The task fails only if no other key is left."""
        for node in self.members:
            node.key_was_refused |= node.key == key
        is_any_left = any(node.key and not node.key_was_refused for node in self.members)
        return Failure(failure.reason, failure.message, retry=is_any_left)


def _quota(order: FetchOrder) -> Quota | None:
    return order.work.quota if isinstance(order.work, KeyedWork) else None
