"""Pools of agents joined by bounded queues. The same pools serve one process and a node."""

from __future__ import annotations

import asyncio
from contextlib import AsyncExitStack, suppress
from typing import Self

from gleanery.crawl.tasks import Order, Outcome, Role
from gleanery.errors import GleaneryError
from gleanery.fetch.client import Client, Limits
from gleanery.fetch.failures import Failure, FetchError
from gleanery.fetch.response import Response

# Fetch agents mostly wait, so there are enough for hundreds of hosts, some of them stalled.
POOLS: dict[Role, int] = {"fetch": 200, "extract": 4, "citation": 16}
_HEADERS = ("location", "retry-after", "etag", "last-modified", "date")
_UNREAD_ANSWERS = 32


class Agents:
    """The dispatcher for one process. Agents hold no state worth keeping."""

    waiting_for = ""

    def __init__(self, sizes: dict[Role, int] = POOLS, limits: Limits | None = None) -> None:
        self.sizes = sizes
        self.busy: dict[Role, int] = dict.fromkeys(sizes, 0)
        self._limits = limits
        self._open_orders = 0
        self._outcomes: list[Outcome] = []

    async def __aenter__(self) -> Self:
        self._stack = AsyncExitStack()
        self._client = await self._stack.enter_async_context(Client(self._limits))
        self._orders: dict[Role, asyncio.Queue[Order]] = {
            "fetch": asyncio.Queue(),
            "citation": asyncio.Queue(),
        }
        self._answers: asyncio.Queue[tuple[Order, Response]] = asyncio.Queue(_UNREAD_ANSWERS)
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
        return max(0, self.sizes["fetch"] - self._open_orders)

    def submit(self, orders: list[Order]) -> None:
        self._open_orders += len(orders)
        for order in orders:
            self._orders[order.work.role].put_nowait(order)

    async def collect(self, timeout: float) -> list[Outcome]:
        with suppress(TimeoutError):
            async with asyncio.timeout(timeout):
                await self._finished.wait()
        self._finished.clear()
        outcomes, self._outcomes = self._outcomes, []
        self._open_orders -= len(outcomes)
        return outcomes

    async def _fetch(self, role: Role) -> None:
        while True:
            order = await self._orders[role].get()
            self.busy[role] += 1
            try:
                await self._answers.put((order, await order.work.fetch(self._client, order)))
            except Exception as error:
                self._report(Outcome(order.id, failure_of(error)))
            self.busy[role] -= 1

    async def _extract(self) -> None:
        while True:
            order, response = await self._answers.get()
            self.busy["extract"] += 1
            self._report(_read(order, response))
            self.busy["extract"] -= 1

    def _report(self, outcome: Outcome) -> None:
        self._outcomes.append(outcome)
        self._finished.set()


def failure_of(error: Exception) -> Failure:
    """Whatever goes wrong with one page fails that page alone."""
    if isinstance(error, FetchError):
        return error.failure
    if isinstance(error, GleaneryError):
        return Failure("refused", str(error))
    return Failure("internal error", f"gleanery failed on this page ({error!r}). Please report it.")


def _read(order: Order, response: Response) -> Outcome:
    outcome = Outcome(
        order.id,
        status=response.status,
        headers={name: response.headers[name] for name in _HEADERS if name in response.headers},
        cookies=response.cookies,
        size=len(response.body),
        seconds=response.seconds,
    )
    if 200 <= response.status < 300:
        try:
            outcome.result = order.work.read(response)
        except Exception as error:
            outcome.failure = failure_of(error)
    return outcome
