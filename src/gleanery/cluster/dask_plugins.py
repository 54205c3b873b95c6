"""What a run adds to a Dask cluster: a plugin on the scheduler, and one on a team's workers.

Nodes answer by `log_event`, which rides on the connection that they dialled. A task's result could
not be fetched from behind NAT, and would hold back a batch until its slowest page had come.

This module is sent whole to a team's own scheduler, so it imports nothing of gleanery at the top.
"""

from __future__ import annotations

import asyncio
import json
import socket
from collections.abc import Callable
from contextlib import AsyncExitStack, suppress
from typing import Any

from distributed import SchedulerPlugin, WorkerPlugin


class RunPlugin(SchedulerPlugin):
    """Tells a run of the workers that go, and clears up when its client goes, however it goes."""

    def __init__(self, topic: str, client: str) -> None:
        self.name = f"gleanery-{client}"
        self._topic, self._client = topic, client

    def remove_worker(self, scheduler: Any, worker: str, **_: Any) -> None:
        scheduler.log_event(self._topic, {"worker": worker, "hello": None})

    def remove_client(self, scheduler: Any, client: str) -> None:
        async def clear_up() -> None:
            with suppress(ValueError):  # The run had not got as far as inviting the workers.
                await scheduler.unregister_worker_plugin(None, self.name)
            scheduler.remove_plugin(self.name)

        if client == self._client:
            self._clearing = asyncio.create_task(clear_up())


class NodePlugin(WorkerPlugin):
    """Makes a node, for one run, of a worker that was not started by `gleanery worker`."""

    def __init__(self, name: str, topic: str, version: str) -> None:
        self.name = name
        self._topic, self._version = topic, version

    async def setup(self, worker: Any) -> None:
        self._running = AsyncExitStack()
        try:
            from gleanery.version import __version__ as version
        except ImportError:
            version = ""
        if version != self._version:
            self._running.callback(asyncio.create_task(self._own_up(worker, version)).cancel)
            return
        from gleanery.cluster.node import Node
        from gleanery.cluster.protocol import NodeOptions

        await self._running.enter_async_context(Node(worker, self._topic, NodeOptions()).serving())

    async def teardown(self, worker: Any) -> None:
        await self._running.aclose()

    async def _own_up(self, worker: Any, version: str) -> None:
        hello = json.dumps({"version": version, "name": socket.gethostname()}).encode()
        while True:  # A worker that is still joining drops its events.
            worker.log_event(self._topic, {"hello": hello})
            await asyncio.sleep(1)


def team_task() -> Callable[[str, bytes], None]:
    """Return the task for a batch. Being nested, it loads on a scheduler with no gleanery."""

    def run_batch(topic: str, data: bytes) -> None:
        from gleanery.cluster.node import run_batch_aside

        run_batch_aside(topic, data)

    return run_batch
