"""A node: the pools of agents, served to one coordinator through a Dask worker."""

from __future__ import annotations

import asyncio
import pickle
import socket
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from hashlib import sha256
from math import inf
from time import monotonic
from typing import Any

import msgspec
import psutil
from distributed import get_worker, secede
from distributed.system import MEMORY_LIMIT

from gleanery.cluster.protocol import (
    QUICK_SECONDS,
    REPORT_SECONDS,
    Batch,
    Hello,
    NodeOptions,
    NodeReport,
)
from gleanery.crawl.agents import Agents, failure_of
from gleanery.crawl.orders import FetchResult
from gleanery.plugins import KEYED_SERVICE
from gleanery.version import __version__

_MEGABYTE = 2**20
_LINGER_SECONDS = 0.05


_serving: dict[tuple[str, str], Node] = {}
"""By worker and topic, as one process may hold several workers, each in several runs."""


class Node:
    def __init__(self, worker: Any, topic: str, options: NodeOptions) -> None:
        self.refusal = ""
        """Why the coordinator turned it away."""
        self.loop = asyncio.get_running_loop()
        self._worker = worker
        self._topic = topic
        self._options = options
        self._agents = Agents(options.pools())
        self._hello = msgspec.json.encode(self._introduction())
        self._batches: list[tuple[set[int], asyncio.Event]] = []
        self._memory = 0.0
        self._memory_read_at = -inf

    @asynccontextmanager
    async def serving(self) -> AsyncIterator[None]:
        async with self._agents:
            _serving[self._worker.address, self._topic] = self
            self._report([])
            reporting = asyncio.create_task(self._report_batches())
            try:
                yield
            finally:
                del _serving[self._worker.address, self._topic]
                reporting.cancel()
                for _, done in self._batches:
                    done.set()
                self._report([], leaving=True)

    def _introduction(self) -> Hello:
        key = KEYED_SERVICE.key()
        return Hello(
            __version__,
            self._options.name or socket.gethostname(),
            self._agents.sizes,
            sha256(key.encode()).hexdigest()[:16] if key else "",
            self._options.outbound,
            self._worker.state.nthreads,
        )

    async def run(self, batch: Batch) -> None:
        """Return when each of the batch's orders has been reported."""
        for order in batch.withdrawn:
            self._agents.withdraw(order)
        self._agents.submit(batch.orders)
        if batch.orders:
            self._batches.append(({order.id for order in batch.orders}, done := asyncio.Event()))
            await done.wait()

    async def _report_batches(self) -> None:
        while True:
            # Reporting with no results too shows the coordinator that slow work is going on.
            results = await self._agents.collect(REPORT_SECONDS)
            if results and results[0].seconds < QUICK_SECONDS:
                send_at = monotonic() + _LINGER_SECONDS
                while self._agents.is_working and (wait := send_at - monotonic()) > 0:
                    results += await self._agents.collect(wait)
            self._report(results)
            reported = {result.order for result in results}
            for orders, done in self._batches:
                orders -= reported
                if not orders:
                    done.set()
            self._batches = [batch for batch in self._batches if batch[0]]

    def _report(self, results: list[FetchResult], leaving: bool = False) -> None:
        report = NodeReport(results, self._agents.idle(), self._free_memory(), leaving)
        try:
            self._send(pickle.dumps(report, protocol=5))
        except Exception as error:
            # A result that cannot be sent fails its own page, and must not end the reports.
            for result in results:
                alone = (
                    FetchResult(result.order, failure_of(error)) if len(results) == 1 else result
                )
                self._report([alone])

    def _send(self, data: bytes) -> None:
        self._worker.log_event(self._topic, {"hello": self._hello, "report": data})

    def _free_memory(self) -> float:
        """What the machine has free, within any limit on this process or its container."""
        if monotonic() - self._memory_read_at > 0.25:
            self._memory_read_at = monotonic()
            limit = min(MEMORY_LIMIT, (self._options.memory or inf) * _MEGABYTE)
            free = min(
                psutil.virtual_memory().available, limit - psutil.Process().memory_info().rss
            )
            self._memory = max(0.0, free / _MEGABYTE)
        return self._memory


async def run_batch(topic: str, data: bytes) -> None:
    """The Dask task. A node that has just left ignores it, and the coordinator takes it back."""
    if node := _serving.get((get_worker().address, topic)):
        await node.run(Batch.unpacked(data))


def run_batch_aside(topic: str, data: bytes) -> None:
    """The task on a team's worker, whose few threads are not to be held by waiting for sites."""
    if node := _serving.get((get_worker().address, topic)):
        running = asyncio.run_coroutine_threadsafe(node.run(Batch.unpacked(data)), node.loop)
        secede()  # type: ignore[no-untyped-call]
        running.result()


async def refuse(topic: str, reason: str) -> None:
    """The task for a node of another version, so it must keep its name and its arguments."""
    _serving[get_worker().address, topic].refusal = reason
