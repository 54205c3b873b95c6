"""The dispatcher for a cluster: it lets nodes in, hears their reports, and notices when they go."""

from __future__ import annotations

import asyncio
import logging
import pickle
import secrets
from contextlib import AsyncExitStack, suppress
from itertools import count
from math import ceil
from time import monotonic
from typing import Self

import msgspec

from gleanery.cluster.balancer import Balancer
from gleanery.cluster.node_state import NodeState
from gleanery.cluster.protocol import POOLS, Batch, Hello, NodeReport
from gleanery.cluster.schedulers import OwnScheduler, SchedulerLink
from gleanery.cluster.settings import ClusterSettings
from gleanery.crawl.orders import FetchOrder, FetchResult
from gleanery.messages import Message
from gleanery.plugins import KEYED_SERVICE
from gleanery.progress import Waiting
from gleanery.store import nodes
from gleanery.store.database import Store
from gleanery.store.nodes import State
from gleanery.version import __version__

log = logging.getLogger(__name__)

_ROUND_SECONDS = 0.5
# When no node has had room for this long, the run asks for more.
_FULL_SECONDS = 1.0
_GROWTH = 1.5
# Nodes that are waiting already take about this long to dial in.
_GRACE_SECONDS = 1.5
_FORMER_NODES_SHOWN = 50
_UNFIT = {"suspended": "cluster.node_suspended", "turned away": "cluster.node_turned_away"}


class ClusterDispatcher:
    def __init__(self, store: Store, link: SchedulerLink, settings: ClusterSettings) -> None:
        self.notes: list[str] = []
        self.is_cluster = isinstance(link, OwnScheduler)
        self._store = store
        self._link = link
        self._settings = settings
        self._run = secrets.token_hex(8)
        self._balancer = Balancer(settings)
        self._connected: dict[str, NodeState] = {}
        self._former: dict[str, NodeState] = {}
        """By name, so that a node that comes back carries on its count."""
        self._results: list[FetchResult] = []

    async def __aenter__(self) -> Self:
        self._news = asyncio.Event()
        self._stack = AsyncExitStack()
        await self._stack.enter_async_context(self._link.opened(self._on_message))
        self._began = self._round_at = self._had_room_at = monotonic()
        return self

    async def __aexit__(self, *_: object) -> None:
        async with self._stack:
            self._balancer.assess(monotonic())
            self._save(live=False)

    @property
    def waiting_for(self) -> str:
        members = self._balancer.members
        if any(node.is_working for node in members):
            return ""
        if monotonic() - self._began < _GRACE_SECONDS or not (members or self._link.waiting_for):
            return ""
        unfit = [*members, *(n for n in self._connected.values() if n.state == "turned away")]
        why = [
            Message(_UNFIT.get(n.state, "cluster.node_silent"), name=n.name, reason=n.reason)
            for n in unfit
        ]
        return Waiting("cluster.waiting_for_fit_node", nodes=why) if why else self._link.waiting_for

    def room(self) -> int:
        now = monotonic()
        if room := self._balancer.room(now):
            self._had_room_at = now
        return room

    def submit(self, orders: list[FetchOrder]) -> None:
        self._balancer.add(orders, monotonic())
        self._share_out()

    async def collect(self, timeout: float) -> list[FetchResult]:
        self._share_out()
        with suppress(TimeoutError):
            async with asyncio.timeout(min(timeout, self._balancer.next_turn - monotonic())):
                await self._news.wait()
        self._news.clear()
        if monotonic() - self._round_at >= _ROUND_SECONDS:
            self._do_round()
        results, self._results = self._results, []
        return results

    def _share_out(self) -> None:
        for node, orders in self._balancer.share_out(monotonic()).items():
            self._link.send(node.address, Batch(orders).packed())

    def _on_message(self, address: str, hello: bytes | None, report: bytes | None) -> None:
        if hello is None:
            if node := self._connected.pop(address, None):
                self._remove(node, "lost")
            return
        if address not in self._connected:
            self._on_hello(address, msgspec.json.decode(hello, type=Hello))
        node = self._connected[address]
        if report and node.state not in ("turned away", "left"):
            self._on_report(node, pickle.loads(report))

    def _on_hello(self, address: str, hello: Hello) -> None:
        host = self._link.host_of(address)
        taken = {node.name for node in self._connected.values() if node.state != "lost"}
        names = (hello.name if n == 1 else f"{hello.name} ({n})" for n in count(1))
        name = next(name for name in names if name not in taken)
        node = self._connected[address] = NodeState(address, host, hello, name)
        log.info("Node %s joined from %s, with gleanery %s", name, host, hello.version)
        if earlier := self._former.pop(name, None):
            node.done = earlier.done
        if hello.version == __version__:
            self._balancer.members.append(node)
            self._had_room_at = monotonic()
            return
        code = "cluster.other_version" if hello.version else "cluster.not_installed"
        node.state, node.reason = "turned away", Message(code, has=hello.version, needs=__version__)
        self._former[name] = node
        self._note(Message("cluster.turned_away", name=name, reason=node.reason))
        self._link.refuse(address, str(node.reason))

    def _on_report(self, node: NodeState, report: NodeReport) -> None:
        now = monotonic()
        if node.state == "lost":
            node.state = "silent"
            self._former.pop(node.name, None)
            self._balancer.members.append(node)
        had_no_room = node.state != "ready"
        node.report, node.silence = report, 0.0
        self._results += [o for o in report.results if self._balancer.on_result(node, o, now)]
        if report.leaving:
            self._remove(node, "left")
        if self._results or had_no_room:
            self._news.set()

    def _remove(self, node: NodeState, state: State) -> None:
        if node not in self._balancer.members:
            return
        log.info("Node %s: %s, with %d orders", node.name, state, len(node.leases))
        self._balancer.members.remove(node)
        node.state, node.reason = state, ""
        self._former[node.name] = node
        self._reclaim(node, list(node.leases), blame=state == "lost")

    def _reclaim(self, node: NodeState, orders: list[int], *, blame: bool) -> None:
        self._results += self._balancer.reclaim(node, orders, monotonic(), blame=blame)
        self._news.set()

    def _do_round(self) -> None:
        """Look for silent nodes and stragglers, ask for nodes, and publish how the nodes stand."""
        self._link.check()
        now = monotonic()
        # Time that this process spent frozen or busy is not held against the nodes.
        passed, self._round_at = min(now - self._round_at, 2 * _ROUND_SECONDS), now
        self._balancer.assess(now)
        for node in list(self._balancer.members):
            node.silence += passed
            if node.silence > self._settings.lost_after:
                self._remove(node, "lost")
                self._link.drop(node.address)
            elif late := self._balancer.stragglers(node, now):
                self._link.send(node.address, Batch(withdrawn=late).packed())
                if node.state == "silent":
                    self._reclaim(node, late, blame=True)
        self._ask_for_nodes(now)
        self._save(live=True)

    def _ask_for_nodes(self, now: float) -> None:
        working = [node for node in self._balancer.members if node.is_working]
        if now - self._had_room_at > _FULL_SECONDS:
            wanted = _GROWTH * len(working)
        else:
            wanted = sum(len(node.leases) for node in working) / POOLS["fetch"]
        self._link.want(max(1, ceil(wanted)), max((node.threads for node in working), default=1))

    def _note_shared_limits(self) -> None:
        keyed = [node for node in self._balancer.members if node.key and not node.key_was_refused]
        if not self._balancer.needs_key or not keyed:
            return
        if len({node.key for node in keyed}) == 1:
            self._note(Message("cluster.one_key", service=KEYED_SERVICE.name))
        elif len({node.outbound for node in keyed}) == 1:
            self._note(Message("cluster.one_address", service=KEYED_SERVICE.name))

    def _note(self, message: str) -> None:
        if message not in self.notes:
            self.notes.append(message)

    def _save(self, *, live: bool) -> None:
        if not live:
            self._note_shared_limits()
        former = list(self._former.values())
        known = [*self._balancer.members, *former[-_FORMER_NODES_SHOWN:]]
        done = sum(node.done for node in (*self._balancer.members, *former))
        scores = sum(node.score for node in known if node.is_working)
        found = [node.status(scores, done) for node in sorted(known, key=lambda node: node.name)]
        nodes.save(self._store, self._run, found, live=live)
