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
from distributed.system import MEMORY_LIMIT

from gleanery.cluster.protocol import POLL_SECONDS, POOLS, Hello, NodeOptions, NodeReport, Poll
from gleanery.crawl.agents import Agents, failure_of
from gleanery.crawl.orders import FetchResult
from gleanery.plugins import KEYED_SERVICE
from gleanery.version import __version__

_MEGABYTE = 2**20
# A message costs about as much CPU as a page, so when pages come quickly they wait for company.
_QUICK_SECONDS, _LINGER_SECONDS = 0.1, 0.05


class Node:
    def __init__(self, worker: Any, channel: str, options: NodeOptions) -> None:
        self.refusal = ""
        """Why the coordinator turned it away."""
        self.heard_at = monotonic()
        self._worker = worker
        self._channel = channel
        self._options = options
        asked = {role: getattr(options, f"{role}_agents") for role in POOLS}
        self._agents = Agents({r: POOLS[r] if size is None else size for r, size in asked.items()})
        self._memory = 0.0
        self._memory_read_at = -inf

    @asynccontextmanager
    async def serving(self) -> AsyncIterator[None]:
        async with self._agents:
            self._worker.stream_handlers[self._channel] = self._on_message
            self._send(msgspec.json.encode(self._hello()))
            reporting = asyncio.create_task(self._report_batches())
            try:
                yield
            finally:
                reporting.cancel()
                self._report([], leaving=True)

    def _hello(self) -> Hello:
        key = KEYED_SERVICE.key()
        return Hello(
            __version__,
            self._options.name or socket.gethostname(),
            self._agents.sizes,
            sha256(key.encode()).hexdigest()[:16] if key else "",
            self._options.outbound,
        )

    def _on_message(self, data: bytes, refusal: str) -> None:
        self.heard_at = monotonic()
        if refusal:
            self.refusal = refusal
            return
        poll = Poll.unpacked(data)
        for order in poll.withdrawn:
            self._agents.withdraw(order)
        self._agents.submit(poll.orders)
        if not poll.orders:
            self._report([])

    async def _report_batches(self) -> None:
        while True:
            # Reporting with no results too shows the coordinator that slow work is going on.
            results = await self._agents.collect(POLL_SECONDS)
            if results and results[0].seconds < _QUICK_SECONDS:
                send_at = monotonic() + _LINGER_SECONDS
                while self._agents.is_working and (wait := send_at - monotonic()) > 0:
                    results += await self._agents.collect(wait)
            self._report(results)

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
        self._worker.batched_send({"op": self._channel, "data": data})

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
