"""Unequal nodes on one machine: real workers behind slow links, and a site that takes its time."""

import asyncio
import json
import os
import subprocess
import time
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass
from functools import partial
from threading import Event, Thread

from aiohttp import web

import gleanery
from benchmarks.common import GLEANERY, scratch
from tests.boards import load, loads, table
from tests.nodes import Workers, free_address, until
from tests.patents.portal import Portal

# Long enough that waiting, and not this machine's few cores, sets the pace.
PAGE_SECONDS = 0.4
PORTAL_SECONDS = 0.15

_loop = asyncio.new_event_loop()
Thread(target=_loop.run_forever, daemon=True).start()


def _call(coroutine):
    return asyncio.run_coroutine_threadsafe(coroutine, _loop).result()


@dataclass(frozen=True)
class Node:
    agents: int = 8
    link: float = 0
    """The seconds of a round trip to the coordinator."""
    memory: int = 2000

    def __str__(self):
        return (
            f"{self.agents}" + f"+{self.link * 1000:.0f}ms" * (self.link > 0) + "!" * self.is_unfit
        )

    @property
    def is_unfit(self):
        return self.memory < 256


@dataclass
class Result:
    seconds: float
    """From the first measured request to the end of the last."""
    finishes: list[float]
    counts: list[int]
    scores: list[float]

    @classmethod
    def of(cls, visits, nodes, length):
        """`visits` holds the node and the start of each request, as the server saw them."""
        began = min(at for _, at in visits)
        times = [[at - began + length for who, at in visits if who == n] for n in range(len(nodes))]
        finishes = [max(own) for own in times if own]
        return cls(max(finishes), finishes, list(map(len, times)), [node.score for node in nodes])


def machine():
    return f"{os.cpu_count()} cores, load average {os.getloadavg()[0]:.1f}"


@contextmanager
def slow_link(address, round_trip):
    """Yield a loopback address that leads to another, late."""

    async def carry(reader, writer):
        with suppress(OSError):
            while data := await reader.read(2**16):
                _loop.call_later(round_trip / 2, writer.write, data)
        _loop.call_later(round_trip / 2, writer.close)

    async def serve(reader, writer):
        try:
            far_reader, far_writer = await asyncio.open_connection(*address.split(":"))
        except OSError:
            return writer.close()
        return await asyncio.gather(carry(reader, far_writer), carry(far_reader, writer))

    server = _call(asyncio.start_server(serve, "127.0.0.1", 0))
    try:
        yield f"127.0.0.1:{server.sockets[0].getsockname()[1]}"
    finally:
        _loop.call_soon_threadsafe(server.close)


class SlowBoard:
    """One list whose records' pages each take a while. Each node asks on a port of its own."""

    def reset(self, pages):
        self.list, self.visits, self.gate = table(loads(pages)), [], Event()

    @contextmanager
    def port_for(self, node):
        async def start():
            runner = web.ServerRunner(web.Server(partial(self._answer, node)))
            await runner.setup()
            await web.TCPSite(runner, "127.0.0.1", 0).start()
            return runner

        runner = _call(start())
        try:
            yield f"http://127.0.0.1:{runner.addresses[0][1]}"
        finally:
            _call(runner.cleanup())

    async def _answer(self, node, request):
        if request.path == "/robots.txt":
            await asyncio.to_thread(self.gate.wait, 60)
            return web.Response(status=404)
        if request.path == "/list":
            return web.Response(text=self.list, content_type="text/html")
        self.visits.append((node, time.monotonic()))
        await asyncio.sleep(PAGE_SECONDS)
        facts = load(int(request.path.rpartition("/")[2]))
        rows = "".join(f"<dt>{name}<dd>{value}" for name, value in facts.items())
        return web.Response(text=f"<!--{'.' * 8000}--><dl>{rows}</dl>", content_type="text/html")


class Rig:
    """Running workers, for one timed run after another. Each has a USPTO key of its own."""

    def __init__(self, nodes):
        self.nodes = nodes
        self._board = SlowBoard()

    def __enter__(self):
        self._stack = stack = ExitStack()
        self._folder = folder = stack.enter_context(scratch())
        self._workspace = stack.enter_context(gleanery.Workspace(folder / "data"))
        self._workspace.init_cluster(address := free_address(), folder / "join")
        workers = Workers(folder / "join")
        for number, node in enumerate(self.nodes):
            dial = stack.enter_context(slow_link(address, node.link)) if node.link else address
            join_file = folder / f"join-{number}"
            join_file.write_text(
                json.dumps(json.loads(workers.join_file.read_text()) | {"address": dial})
            )
            self._site = stack.enter_context(self._board.port_for(number))
            options = "--fetch-agents", node.agents, "--memory", node.memory, "--outbound", number
            # The site is its own proxy, which tells it who asks. The portal tells by the key.
            own = {"http_proxy": self._site, "no_proxy": "127.0.0.1", "USPTO_API_KEY": str(number)}
            workers.start(f"{number:02}", *options, join_file=join_file, **own)
        stack.enter_context(workers).ready(*workers.started)
        return self

    def __exit__(self, *_):
        self._stack.close()

    def warm_up(self, job):
        """Have each node load the job's code, as one that waits between runs has."""
        getattr(self, job)(2 * sum(node.agents if job == "crawl" else 2 for node in self.nodes))

    def crawl(self, pages, settings="", concurrency=1000):
        self._board.reset(pages)
        url = self._site.replace("127.0.0.1", "localhost") + "/list"
        command = "crawl", url, "--details", "--delay", 0, "--concurrency", concurrency
        nodes = self._run(command, settings, self._board.gate)
        return Result.of(self._board.visits, nodes, PAGE_SECONDS)

    def patents(self, requests, settings=""):
        with Portal(map(str, range(len(self.nodes))), PORTAL_SECONDS) as portal:
            gate, answer, visits = Event(), portal.api.pages["*"], []

            def gated(visit):
                gate.wait(60)
                visits.append((int(visit.headers["X-API-KEY"]), time.monotonic()))
                return answer(visit)

            portal.api.pages["*"] = gated
            numbers = self._folder / "numbers.txt"
            numbers.write_text("\n".join(portal.add_generated(requests // 2)))
            command = "patents", "fetch", "--numbers", numbers, "--delay", 0.002
            nodes = self._run(command, settings, gate, USPTO_API_URL=portal.url)
            assert portal.overlaps == 0, "two requests at once on a key"
            assert set(portal.downloads.values()) == {1}, "a document was fetched twice"
        return Result.of(visits, nodes, PORTAL_SECONDS)

    def _run(self, command, settings, gate, **environment):
        """Run a command in a new workspace, holding its first request until all nodes are in."""
        with scratch() as folder, gleanery.Workspace(folder) as workspace:
            (folder / "cluster.key").write_bytes(
                (self._workspace.path / "cluster.key").read_bytes()
            )
            (folder / "cluster.toml").write_text(settings)
            with subprocess.Popen(
                [*GLEANERY, *map(str, command), "--cluster", "-w", folder],
                stdout=subprocess.PIPE,
                stderr=subprocess.STDOUT,
                text=True,
                env=os.environ | environment,
            ) as run:
                heard = lambda: sum(node.state != "silent" for node in workspace.nodes())  # noqa: E731
                until(lambda: heard() == len(self.nodes) or run.poll() is not None)
                gate.set()
                said = run.communicate()[0]
            if run.returncode:
                raise SystemExit(said)
            return workspace.nodes()
