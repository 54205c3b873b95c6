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
from gleanery.version import __version__

_CONNECT_SECONDS = 10


class SchedulerLink(Protocol):
    @property
    def remedy(self) -> str:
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
        self.remedy = f"start `gleanery worker JOIN_FILE`, which dials {credentials.address}"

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
            return BusyError(
                f"{address} is in use, perhaps by another run with --cluster. Wait for that to "
                "end, or choose another port with `gleanery cluster init`."
            )
        return GleaneryError(
            f"Cannot listen on {address} ({cause}). If that is a router's address, run "
            "`gleanery cluster init` again and give this machine's own with --listen."
        )


class TeamScheduler:
    """A Dask cluster that is running already. Its certificates come from Dask's own settings."""

    def __init__(self, address: str) -> None:
        scheme, _, place = address.strip().rpartition("://")
        self._address = f"{scheme or 'tcp'}://{checked_address(place)}"
        if scheme != "tls" and not (scheme in ("", "tcp") and _is_loopback(place)):
            raise UsageError(
                f"{address} is not a tls:// address, so cookies and code would cross the network "
                "in the open. Turn on TLS in that cluster, or reach it through an SSH tunnel."
            )
        self.remedy = f"add workers, with gleanery {__version__} installed, to {self._address}"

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
                    f"Cannot use the Dask scheduler at {self._address} ({error}). Check that it "
                    "is running, with the same Python and Dask as here, and for tls:// that "
                    "distributed.comm.tls is set in Dask's settings."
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
            raise GleaneryError(
                f"The Dask scheduler at {self._address} has gone. What was stored is safe: run "
                "the same command again when it is back."
            )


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
