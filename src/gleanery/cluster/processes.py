"""`--processes N`: a cluster on loopback, whose nodes this process starts and ends."""

from __future__ import annotations

import asyncio
import os
import subprocess
import sys
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from threading import Event

import msgspec

from gleanery import logs
from gleanery.cluster.credentials import Credentials, issue
from gleanery.cluster.protocol import NodeOptions
from gleanery.cluster.schedulers import Listener, OwnScheduler
from gleanery.errors import GleaneryError
from gleanery.parent import when_input_closes

# A process that dies this often, with none joining in between, is not going to start.
_DEATHS_IN_A_ROW = 5


class Processes(OwnScheduler):
    def __init__(self, count: int) -> None:
        # Other users of this machine can reach loopback too, so it gets certificates as well.
        own, self._for_nodes = issue("127.0.0.1:0", "127.0.0.1:0")
        super().__init__(own)
        self.waiting_for = ""
        self._count = count
        self._children: list[subprocess.Popen[bytes]] = []
        self._deaths = 0

    @asynccontextmanager
    async def opened(self, listener: Listener) -> AsyncIterator[None]:
        def on_message(address: str, hello: bytes | None, report: bytes | None) -> None:
            if hello:
                self._deaths = 0
            listener(address, hello, report)

        async with super().opened(on_message):
            try:
                self._children += (self._start(number) for number in range(self._count))
                yield
            finally:
                await asyncio.gather(*(asyncio.to_thread(_end, child) for child in self._children))

    def drop(self, address: str) -> None:
        super().drop(address)
        # A hung process would never come back by itself. Its name holds its number.
        if worker := self._scheduler.workers.get(address):
            self._children[int(worker.name.split()[1]) - 1].kill()

    def check(self) -> None:
        super().check()
        for number, child in enumerate(self._children):
            if child.poll() is None:
                continue
            _end(child)
            self._deaths += 1
            if self._deaths > _DEATHS_IN_A_ROW * self._count:
                raise GleaneryError("cluster.processes_die", status=child.returncode)
            self._children[number] = self._start(number)

    def _start(self, number: int) -> subprocess.Popen[bytes]:
        # In a session of its own, a child hears no Ctrl-C; it ends when its input closes.
        child = subprocess.Popen(
            [sys.executable, "-P", "-m", __name__, f"process {number + 1}"],
            stdin=subprocess.PIPE,
            start_new_session=True,
        )
        address = f"127.0.0.1:{self._scheduler.port}"
        assert child.stdin
        with suppress(OSError):
            child.stdin.write(
                msgspec.json.encode(msgspec.structs.replace(self._for_nodes, address=address))
            )
            child.stdin.write(b"\n")
            child.stdin.flush()
        return child


def _end(child: subprocess.Popen[bytes]) -> None:
    # Agents hold nothing worth keeping, and a node's browser ends with it.
    child.kill()
    child.communicate()


def _main() -> None:
    from gleanery.cluster.worker import serve

    logs.start()
    credentials = msgspec.json.decode(sys.stdin.buffer.readline(), type=Credentials)
    when_input_closes(lambda: os._exit(0))
    serve(credentials, NodeOptions(name=sys.argv[1]), lambda _: None, Event())


if __name__ == "__main__":
    _main()
