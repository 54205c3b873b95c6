"""Pools of agents joined by bounded queues. The same pools serve one process and a node."""

from __future__ import annotations

import asyncio
from collections.abc import Mapping
from contextlib import AsyncExitStack, suppress
from time import monotonic
from typing import Self

from gleanery import logs
from gleanery.crawl.orders import FetchOrder, FetchResult, Role
from gleanery.crawl.quotas import KeyedWork, Turns
from gleanery.errors import GleaneryError
from gleanery.fetch.failures import Failure, FetchError
from gleanery.fetch.limits import Limits
from gleanery.fetch.response import Response
from gleanery.messages import Message

# Fetch agents mostly wait, so there are enough for hundreds of hosts, some of them stalled.
POOLS: dict[Role, int] = {"fetch": 200, "extract": 4}
_HEADERS = ("location", "retry-after", "etag", "last-modified", "date")
_UNREAD_RESPONSES = 32
_TURNS_PER_RESPONSE = 3
# Several times what the tree of a large page takes.
_KEPT_BYTES = 8 * 2**20


class Agents:
    """The dispatcher for one process. Agents hold no state worth keeping."""

    is_cluster = False
    waiting_for = ""

    def __init__(self, sizes: dict[Role, int] = POOLS, limits: Limits | None = None) -> None:
        self.sizes = sizes
        self.notes: list[str] = []
        self._limits = limits
        self._open: dict[Role, int] = {role: 0 for role in sizes if role != "extract"}
        self._fetching: dict[int, asyncio.Timeout] = {}
        self._turns = Turns()
        self._key_in_use = asyncio.Lock()
        self._results: list[FetchResult] = []

    async def __aenter__(self) -> Self:
        # Imported here, as a cluster's coordinator fetches nothing and need not load aiohttp.
        from gleanery.fetch.client import Client

        _keep_freed_memory()
        self._stack = AsyncExitStack()
        self._client = await self._stack.enter_async_context(Client(self._limits))
        self._orders: dict[Role, asyncio.Queue[FetchOrder]] = {
            r: asyncio.Queue() for r in self._open
        }
        self._responses: asyncio.Queue[tuple[FetchOrder, Response]] = asyncio.Queue(
            _UNREAD_RESPONSES
        )
        self._finished = asyncio.Event()
        agents = [self._fetch(role) for role in self._orders for _ in range(self.sizes[role])]
        agents += [self._extract() for _ in range(self.sizes["extract"])]
        self._agents = [asyncio.create_task(agent) for agent in agents]
        return self

    async def __aexit__(self, *_: object) -> None:
        for agent in self._agents:
            agent.cancel()
        await asyncio.gather(*self._agents, return_exceptions=True)
        await self._stack.aclose()

    def room(self) -> int:
        return max(0, self.sizes["fetch"] - sum(self._open.values()) - len(self._results))

    @property
    def is_working(self) -> bool:
        return any(self._open.values())

    def idle(self) -> dict[Role, int]:
        """Count the agents of each pool that have nothing to do."""
        taken: dict[Role, int] = {**self._open, "extract": self._responses.qsize()}
        return {role: max(0, size - taken[role]) for role, size in self.sizes.items()}

    def submit(self, orders: list[FetchOrder]) -> None:
        for order in orders:
            self._open[self._pool(order)] += 1
            self._orders[self._pool(order)].put_nowait(order)

    def withdraw(self, order: int) -> None:
        """Stop fetching an order, if that is still going on. Its result asks for a retry."""
        if deadline := self._fetching.pop(order, None):
            deadline.reschedule(0)

    async def collect(self, timeout: float) -> list[FetchResult]:
        with suppress(TimeoutError):
            async with asyncio.timeout(timeout):
                await self._finished.wait()
        # Responses that have already arrived go in the same transaction, which costs less than two.
        ready = 0
        while ready < len(self._results):
            ready = len(self._results)
            for _ in range(_TURNS_PER_RESPONSE):
                await asyncio.sleep(0)
        self._finished.clear()
        results, self._results = self._results, []
        return results

    def _pool(self, order: FetchOrder) -> Role:
        return order.work.role if order.work.role in self._open else "fetch"

    async def _fetch(self, role: Role) -> None:
        while True:
            order = await self._orders[role].get()
            deadline = self._fetching[order.id] = asyncio.timeout(None)
            try:
                async with deadline:
                    response = await self._fetch_in_turn(order)
            except Exception as error:
                if deadline.expired():
                    failure = Failure("handed on", Message("crawl.handed_on"), retry=True)
                else:
                    failure = failure_of(error, order.headers)
                self._report(order, FetchResult(order.id, failure))
                continue
            finally:
                self._fetching.pop(order.id, None)
            await self._responses.put((order, response))

    async def _fetch_in_turn(self, order: FetchOrder) -> Response:
        work = order.work
        if not isinstance(work, KeyedWork):
            return await work.fetch(self._client, order)
        async with self._key_in_use:
            await asyncio.sleep(max(0, self._turns.free_at(work.quota) - monotonic()))
            result = FetchResult(order.id)
            try:
                response = await work.fetch(self._client, order)
                result.status, result.seconds = response.status, response.seconds
                return response
            finally:
                self._turns.end(work.quota, result, monotonic())

    async def _extract(self) -> None:
        while True:
            order, response = await self._responses.get()
            self._report(order, _read(order, response))

    def _report(self, order: FetchOrder, result: FetchResult) -> None:
        self._open[self._pool(order)] -= 1
        self._results.append(result)
        self._finished.set()


def _keep_freed_memory() -> None:
    """Let each page be parsed in the memory of the one before, which saves page faults.

    glibc returns free memory to the system once there is twice as much as the largest block yet
    freed (see M_MMAP_THRESHOLD in mallopt(3)). This block is never touched, so it costs nothing.
    """
    bytes(_KEPT_BYTES)


def failure_of(error: Exception, headers: Mapping[str, str] = {}) -> Failure:
    """Whatever goes wrong with one page fails that page alone."""
    if isinstance(error, FetchError):
        return error.failure
    if isinstance(error, GleaneryError):
        return Failure("refused", error.message)
    logs.hide(headers.values())
    message = Message("crawl.internal_error", error=logs.safe(repr(error)))
    return Failure("internal error", message, traceback=logs.traceback_of(error))


def _read(order: FetchOrder, response: Response) -> FetchResult:
    result = FetchResult(
        order.id,
        status=response.status,
        headers={name: response.headers[name] for name in _HEADERS if name in response.headers},
        cookies=response.cookies,
        size=len(response.body),
        seconds=response.seconds,
    )
    if 200 <= response.status < 300:
        try:
            result.data = order.work.read(response)
        except Exception as error:
            result.failure = failure_of(error, order.headers)
    return result
