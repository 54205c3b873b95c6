"""The coordinator's ways to its nodes: a Dask scheduler of its own, or the team's."""

from __future__ import annotations

import asyncio
import errno
import secrets
from collections.abc import AsyncIterator
from contextlib import AbstractAsyncContextManager, AsyncExitStack, asynccontextmanager, suppress
from ipaddress import ip_address
from typing import Any, Protocol
from urllib.parse import urlsplit

import cloudpickle  # type: ignore[import-untyped]
from distributed import Client, Scheduler, Security
from distributed.batched import BatchedSend
from distributed.comm.core import CommClosedError, connect

from gleanery.cluster import dask_plugins
from gleanery.cluster.credentials import Credentials, checked_address
from gleanery.cluster.dask_config import HTTP_ON_LOOPBACK, quiet_dask
from gleanery.cluster.dask_plugins import CoordinatorPlugin, Listener, NodePlugin
from gleanery.cluster.protocol import CHANNEL
from gleanery.errors import BusyError, GleaneryError, UsageError
from gleanery.progress import Waiting
from gleanery.version import __version__

_CONNECT_SECONDS = 10


class SchedulerLink(Protocol):
    @property
    def waiting_for(self) -> str:
        """What to tell a user who has no node."""

    def opened(self, listener: Listener) -> AbstractAsyncContextManager[None]: ...

    def send(self, node: str, data: bytes = b"", refusal: str = "") -> None: ...

    def drop(self, node: str) -> None:
        """Cut off a node that has been silent for too long."""

    def check(self) -> None:
        """Called often. Raise GleaneryError if no node can ever be heard again."""


class OwnScheduler:
    """A scheduler in this process, for as long as the run lasts. Nodes dial it."""

    def __init__(self, credentials: Credentials) -> None:
        self._credentials = credentials
        self.waiting_for: str = Waiting("cluster.waiting_for_worker", address=credentials.address)

    @asynccontextmanager
    async def opened(self, listener: Listener) -> AsyncIterator[None]:
        self._board = CoordinatorPlugin(CHANNEL, listener)
        with quiet_dask():
            self._scheduler: Any = Scheduler(
                host=f"tls://{self._credentials.address}",
                security=self._credentials.security(),
                plugins=[self._board],
                extensions={},
                **HTTP_ON_LOOPBACK,
            )
            self._scheduler.http_server.stop()
            try:
                await self._scheduler
            except RuntimeError as error:
                raise self._cannot_listen(error.__cause__) from None
            try:
                yield
            finally:
                # Closing waits to flush each stream, which a frozen node never lets happen.
                for node in list(self._scheduler.stream_comms):
                    self.drop(node)
                await self._scheduler.close()

    def send(self, node: str, data: bytes = b"", refusal: str = "") -> None:
        self._board.send(node, data, refusal)

    def drop(self, node: str) -> None:
        if stream := self._scheduler.stream_comms.get(node):
            stream.abort()

    def check(self) -> None:
        """Another node may always join."""

    def _cannot_listen(self, cause: BaseException | None) -> GleaneryError:
        address = self._credentials.address
        if isinstance(cause, OSError) and cause.errno == errno.EADDRINUSE:
            return BusyError("cluster.port_in_use", address=address)
        return GleaneryError("cluster.cannot_listen", address=address, why=cause)


class TeamScheduler:
    """A Dask cluster that is running already. Its certificates come from Dask's own settings."""

    def __init__(self, address: str) -> None:
        scheme, _, place = address.strip().rpartition("://")
        self._address = f"{scheme or 'tcp'}://{checked_address(place)}"
        if scheme != "tls" and not (scheme in ("", "tcp") and _is_loopback(place)):
            raise UsageError("cluster.not_tls", address=address)
        self.waiting_for = Waiting(
            "cluster.waiting_for_dask_worker", version=__version__, address=self._address
        )

    @asynccontextmanager
    async def opened(self, listener: Listener) -> AsyncIterator[None]:
        # Several runs may share the cluster, each on a channel of its own.
        channel = f"{CHANNEL}-{secrets.token_hex(6)}"
        cloudpickle.register_pickle_by_value(dask_plugins)
        async with AsyncExitStack() as stack:
            stack.enter_context(quiet_dask())
            try:
                client, comm = await self._connect(channel, stack)
            except Exception as error:  # Dask passes on whatever the other side raised.
                raise GleaneryError(
                    "cluster.scheduler_unusable", address=self._address, why=error
                ) from None
            self._stream: Any = BatchedSend(interval="2ms")  # type: ignore[no-untyped-call]
            self._stream.start(comm)  # type: ignore[no-untyped-call]
            stack.callback(self._stream.abort)
            self._listening = asyncio.create_task(_listen(comm, listener))
            stack.callback(self._listening.cancel)
            # Not awaited, since Dask waits for every worker, frozen ones too.
            inviting = asyncio.ensure_future(
                client.register_plugin(NodePlugin(channel, __version__))
            )
            stack.push_async_callback(asyncio.gather, inviting, return_exceptions=True)
            stack.callback(inviting.cancel)
            yield

    async def _connect(self, channel: str, stack: AsyncExitStack) -> tuple[Any, Any]:
        security: Any = Security()  # type: ignore[no-untyped-call]
        client: Any = Client(  # type: ignore[no-untyped-call]
            self._address,
            security=security,
            timeout=_CONNECT_SECONDS,
            asynchronous=True,
            set_as_default=False,
        )
        stack.push_async_callback(client.close)
        await client
        await client.register_plugin(CoordinatorPlugin(channel))
        comm: Any = await connect(  # type: ignore[no-untyped-call]
            self._address, _CONNECT_SECONDS, **security.get_connection_args("client")
        )
        await comm.write({"op": channel, "reply": False})
        await comm.read()
        return client, comm

    def send(self, node: str, data: bytes = b"", refusal: str = "") -> None:
        with suppress(CommClosedError):
            self._stream.send((node, data, refusal))

    def drop(self, node: str) -> None:
        """The worker is the team's, so it stays connected, and works again if it wakes."""

    def check(self) -> None:
        if self._listening.done():
            raise GleaneryError("cluster.scheduler_gone", address=self._address)


async def _listen(comm: Any, listener: Listener) -> None:
    with suppress(CommClosedError):
        while True:
            for heard in await comm.read():
                listener(*heard)


def _is_loopback(place: str) -> bool:
    host = urlsplit(f"//{place}").hostname or ""
    try:
        return ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"
