"""The coordinator's ways to its nodes: a Dask scheduler of its own, or the team's.

Either way it is an ordinary Dask client. A batch of orders is a task, pinned to the node that the
balancer chose, and nodes report on a topic to which the client subscribes.
"""

from __future__ import annotations

import asyncio
import errno
from collections import defaultdict
from collections.abc import AsyncIterator, Callable
from contextlib import AbstractAsyncContextManager, AsyncExitStack, asynccontextmanager
from ipaddress import ip_address
from itertools import count
from math import ceil
from typing import Any
from urllib.parse import urlsplit

import cloudpickle  # type: ignore[import-untyped]
import dask
from dask.utils import parse_timedelta
from distributed import Client, Scheduler
from msgspec.structs import replace

from gleanery.cluster import dask_plugins, node
from gleanery.cluster.credentials import Credentials, checked_address, issue
from gleanery.cluster.dask_config import HTTP_ON_LOOPBACK, quiet_dask
from gleanery.cluster.dask_plugins import NodePlugin, RunPlugin, team_task
from gleanery.cluster.protocol import TOPIC
from gleanery.errors import BusyError, GleaneryError, UsageError
from gleanery.progress import Waiting
from gleanery.version import __version__

_CONNECT_SECONDS = 10

Listener = Callable[[str, bytes | None, bytes | None], None]
"""Told a node's address, its hello and its report. The hello is None when the node is gone."""


class SchedulerLink:
    waiting_for: str
    """What to tell a user who has no node."""

    def __init__(self, task: Callable[[str, bytes], object]) -> None:
        self._task = task
        self._numbers = count()
        self._futures: dict[str, list[Any]] = defaultdict(list)
        """A task is cancelled when its future is dropped, so none waits for a dead node."""

    def opened(self, listener: Listener) -> AbstractAsyncContextManager[None]:
        raise NotImplementedError

    def send(self, address: str, batch: bytes) -> None:
        self._submit(address, self._task, batch)

    def host_of(self, address: str) -> str:
        """Return the host from which a node reaches the scheduler."""
        return _host(address)

    def refuse(self, address: str, reason: str) -> None:
        """Tell a node why it is turned away, if there is an operator to read that."""

    def drop(self, address: str) -> None:
        """Give up on a node that has been silent for too long. A team's works again if it wakes."""
        self._futures.pop(address, None)

    def want(self, nodes: int, threads: int) -> None:
        """Ask for so many nodes, of so many threads each, if the cluster can grow."""

    def check(self) -> None:
        """Called often. Raise GleaneryError if the run cannot go on."""
        for address, futures in list(self._futures.items()):
            if any(future.status == "error" for future in futures):
                # Its orders would never be answered. The node joins anew with its next report.
                del self._futures[address]
                self._listener(address, None, None)
            futures[:] = [future for future in futures if not future.done()]

    def _listen(self, client: Any, topic: str, listener: Listener) -> None:
        def on_event(event: tuple[float, Any]) -> None:
            if "hello" in (said := event[1]):
                if said["hello"] is None:
                    self._futures.pop(said["worker"], None)
                listener(said["worker"], said["hello"], said.get("report"))

        self._client, self._topic, self._listener = client, topic, listener
        client.subscribe_topic(topic, on_event)

    def _submit(self, address: str, task: Callable[..., object], argument: object) -> None:
        if self._client.status == "running":  # Otherwise `check` ends the run.
            key = "gleanery-batch", self._client.id, next(self._numbers)
            future = self._client.submit(task, self._topic, argument, key=key, workers=[address])
            self._futures[address].append(future)


class _Scheduler(Scheduler):
    """Keeps each node's connection, which alone shows where a node behind NAT dials from."""

    def __init__(self, **options: Any) -> None:
        super().__init__(**options)
        self.dialled: dict[str, Any] = {}

    async def add_worker(self, comm: Any, *, address: str, **options: Any) -> None:
        self.dialled[address] = comm
        try:
            await super().add_worker(comm, address=address, **options)
        finally:
            del self.dialled[address]


class OwnScheduler(SchedulerLink):
    """A scheduler in this process, for as long as the run lasts. Nodes dial it."""

    def __init__(self, credentials: Credentials) -> None:
        super().__init__(node.run_batch)
        self._credentials = credentials
        self.waiting_for = Waiting("cluster.waiting_for_worker", address=credentials.address)

    @asynccontextmanager
    async def opened(self, listener: Listener) -> AsyncIterator[None]:
        # The workspace's certificate may only listen, so the client gets one for this run.
        _, own = issue(self._credentials.address, self._credentials.address)
        trusted = self._credentials.authority + own.authority
        async with AsyncExitStack() as stack:
            stack.enter_context(quiet_dask())
            scheduler: Any = _Scheduler(
                host=f"tls://{self._credentials.address}",
                security=replace(self._credentials, authority=trusted).security(),
                extensions={},
                **HTTP_ON_LOOPBACK,
            )
            scheduler.http_server.stop()
            try:
                self._scheduler = await scheduler
            except RuntimeError as error:
                raise self._cannot_listen(error.__cause__) from None
            stack.push_async_callback(scheduler.close)
            security = replace(own, authority=trusted).security()
            client = await _connect(_reachable(scheduler.listen_address), stack, security)
            scheduler.add_plugin(RunPlugin(TOPIC, ""))
            self._listen(client, TOPIC, listener)
            try:
                yield
            finally:
                # Closing waits to flush each stream, which a frozen node never lets happen.
                for address in list(scheduler.dialled):
                    self.drop(address)

    def host_of(self, address: str) -> str:
        comm = self._scheduler.dialled.get(address)
        return _host(comm.peer_address if comm else address)

    def refuse(self, address: str, reason: str) -> None:
        self._submit(address, node.refuse, reason)

    def drop(self, address: str) -> None:
        super().drop(address)
        if comm := self._scheduler.dialled.get(address):
            comm.abort()

    def _cannot_listen(self, cause: BaseException | None) -> GleaneryError:
        address = self._credentials.address
        if isinstance(cause, OSError) and cause.errno == errno.EADDRINUSE:
            return BusyError("cluster.port_in_use", address=address)
        return GleaneryError("cluster.cannot_listen", address=address, why=cause)


class TeamScheduler(SchedulerLink):
    """A Dask cluster that is running already. Its certificates come from Dask's own settings."""

    def __init__(self, address: str) -> None:
        super().__init__(team_task())
        scheme, _, place = address.strip().rpartition("://")
        self._address = f"{scheme or 'tcp'}://{checked_address(place)}"
        if scheme != "tls" and not (scheme in ("", "tcp") and _is_loopback(_host(self._address))):
            raise UsageError("cluster.not_tls", address=address)
        self.waiting_for = Waiting(
            "cluster.waiting_for_dask_worker", version=__version__, address=self._address
        )
        self._backlog: list[Any] = []

    @asynccontextmanager
    async def opened(self, listener: Listener) -> AsyncIterator[None]:
        cloudpickle.register_pickle_by_value(dask_plugins)
        async with AsyncExitStack() as stack:
            stack.enter_context(quiet_dask())
            try:
                client = await _connect(self._address, stack)
                # Runs may share the cluster. Dask empties a client's own topic after it has gone.
                plugin = RunPlugin(client.id, client.id)
                await client.register_plugin(plugin)
            except Exception as error:  # Dask passes on whatever the other side raised.
                raise GleaneryError(
                    "cluster.scheduler_unusable", address=self._address, why=error
                ) from None
            self._listen(client, client.id, listener)
            # Not awaited, since Dask waits for every worker, frozen ones too.
            inviting = asyncio.ensure_future(
                client.register_plugin(NodePlugin(plugin.name, client.id, __version__))
            )
            stack.push_async_callback(asyncio.gather, inviting, return_exceptions=True)
            stack.callback(inviting.cancel)
            yield

    def want(self, nodes: int, threads: int) -> None:
        # An adaptive cluster sizes itself by the tasks that wait. Ours wait in the frontier, for
        # politeness, so they are stood for by tasks that no worker can take.
        target, each = (
            parse_timedelta(dask.config.get(f"distributed.{name}"))
            for name in ("adaptive.target-duration", "scheduler.unknown-task-duration")
        )
        size = ceil(nodes * threads * target / each)
        del self._backlog[size:]
        if more := size - len(self._backlog):
            keys = [("gleanery-backlog", self._client.id, next(self._numbers)) for _ in range(more)]
            self._backlog += self._client.map(abs, range(more), key=keys, resources={"backlog": 1})

    def check(self) -> None:
        super().check()
        if self._client.status != "running":
            raise GleaneryError("cluster.scheduler_gone", address=self._address)


async def _connect(address: str, stack: AsyncExitStack, security: Any = None) -> Any:
    client: Any = Client(  # type: ignore[no-untyped-call]
        address,
        security=security,
        timeout=_CONNECT_SECONDS,
        asynchronous=True,
        set_as_default=False,
    )
    stack.push_async_callback(client.close)
    return await client


def _reachable(listening: str) -> str:
    return listening.replace("//0.0.0.0:", "//127.0.0.1:").replace("//[::]:", "//[::1]:")


def _host(address: str) -> str:
    return urlsplit(address).hostname or ""


def _is_loopback(host: str) -> bool:
    try:
        return ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"
