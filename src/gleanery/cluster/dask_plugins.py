"""The two Dask plugins that carry messages between a coordinator and its nodes.

Messages ride on the stream that each worker has dialled to the scheduler. A Dask task would cost
more than the page that it carried, and its result could not be fetched from behind NAT.

This module is sent whole to a team's own scheduler, so it imports nothing of gleanery at the top.
"""

from __future__ import annotations

import json
import socket
from collections.abc import Callable
from contextlib import AsyncExitStack, suppress
from typing import Any

from distributed import SchedulerPlugin, WorkerPlugin
from distributed.batched import BatchedSend
from distributed.comm.addressing import get_address_host
from distributed.comm.core import CommClosedError

Listener = Callable[[str, str, bytes | None], None]
"""Told a node's address, the host that it dialled from, and its message; None when it is gone."""


class CoordinatorPlugin(SchedulerPlugin):
    def __init__(self, channel: str, listener: Listener | None = None) -> None:
        """Without a listener in this process, the coordinator connects to the handler `channel`."""
        self.name = channel
        self._listener = listener

    async def start(self, scheduler: Any) -> None:
        self._scheduler = scheduler
        scheduler.stream_handlers[self.name] = self._from_node
        if self._listener is None:
            scheduler.handlers[self.name] = self._serve_coordinator

    def remove_worker(self, scheduler: Any, worker: str, **_: Any) -> None:
        if self._listener:
            self._listener(worker, "", None)

    def send(self, worker: str, data: bytes = b"", refusal: str = "") -> None:
        if worker in self._scheduler.stream_comms:
            self._scheduler.worker_send(worker, {"op": self.name, "data": data, "refusal": refusal})

    def _from_node(self, worker: str, data: bytes) -> None:
        stream = self._scheduler.stream_comms.get(worker)
        if self._listener and stream and stream.comm:
            self._listener(worker, get_address_host(stream.comm.peer_address), data)

    async def _serve_coordinator(self, comm: Any) -> None:
        """Relay both ways until the coordinator goes, however it goes, and then clear up."""
        stream = BatchedSend(interval="2ms")  # type: ignore[no-untyped-call]
        stream.start(comm)  # type: ignore[no-untyped-call]

        def pass_on(*heard: object) -> None:
            with suppress(CommClosedError):
                stream.send(heard)

        self._listener = pass_on
        try:
            with suppress(CommClosedError):
                await comm.write([])
                while True:
                    for message in await comm.read():
                        self.send(*message)
        finally:
            self._listener = None
            stream.abort()  # type: ignore[no-untyped-call]
            # The stream handler stays, as Dask drops a worker that sends an unknown message.
            del self._scheduler.handlers[self.name]
            self._scheduler.remove_plugin(self.name)
            with suppress(ValueError):
                await self._scheduler.unregister_worker_plugin(None, self.name)


class NodePlugin(WorkerPlugin):
    """Makes a node, for one run, of a worker that was not started by `gleanery worker`."""

    def __init__(self, channel: str, version: str) -> None:
        self.name = channel
        self._version = version

    async def setup(self, worker: Any) -> None:
        self._running = AsyncExitStack()
        worker.stream_handlers[self.name] = _ignore
        try:
            from gleanery.version import __version__ as version
        except ImportError:
            version = ""
        if version != self._version:
            hello = json.dumps({"version": version, "name": socket.gethostname()})
            worker.batched_send({"op": self.name, "data": hello.encode()})
            return
        from gleanery.cluster.node import Node
        from gleanery.cluster.protocol import NodeOptions

        await self._running.enter_async_context(Node(worker, self.name, NodeOptions()).serving())

    async def teardown(self, worker: Any) -> None:
        await self._running.aclose()
        worker.stream_handlers[self.name] = _ignore


def _ignore(**_: object) -> None:
    """Dask closes a worker that gets a message with no handler."""
