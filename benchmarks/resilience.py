"""Crawls under strain, each against loopback servers.

python -m benchmarks.resilience [kills] [faults] [refresh] [frontier] [hosts]
"""

import asyncio
import json
import random
import resource
import socket
import struct
import subprocess
import sys
import time
from collections import Counter
from contextlib import contextmanager
from functools import partial
from threading import Thread

from aiohttp import web

import gleanery
from benchmarks.common import GLEANERY, run, scratch, timed
from benchmarks.crawl import FLAT_OUT, check_export, freight_site
from gleanery.crawl.options import CrawlOptions
from tests.boards import load, loads, publish, table
from tests.sites import Site


def kills(pages=3000, times=50):
    """Kill one crawl again and again, and compare the result with an unbroken crawl's."""
    chance = random.Random(1)

    def held(folder):
        with gleanery.Workspace(folder) as workspace:
            found = workspace.records("loads")
            return Counter((r.source, r.url, r.copies, *r.fields.values()) for r in found)

    with scratch() as folder, freight_site(folder / "site", pages) as urls:
        crawl = [*GLEANERY, "crawl", *urls, *map(str, FLAT_OUT), "-w"]
        run(*crawl, folder / "unbroken")
        killed = 0
        with gleanery.Workspace(folder / "killed") as workspace:
            for turn in range(times):
                began = time.time()
                with subprocess.Popen([*crawl, workspace.path], stderr=subprocess.DEVNULL) as child:
                    # One kill in five falls during start-up, the others while pages are stored.
                    while turn % 5 and child.poll() is None and not _has_stored(workspace, began):
                        time.sleep(0.005)
                    time.sleep(chance.uniform(0, 0.25 if turn % 5 else 0.5))
                    killed += child.poll() is None
                    child.kill()
            before = workspace.status("loads")[0].records
        run(*crawl, folder / "killed")
        check_export(folder / "site", folder / "killed")
        ours, whole = held(folder / "killed"), held(folder / "unbroken")
    print(
        f"kills: {killed} kills, during which {before:,} of {whole.total():,} records were stored;"
        f" {(whole - ours).total()} lost, {(ours - whole).total()} twice"
    )


def _has_stored(workspace, moment):
    query = "SELECT first_seen FROM _records ORDER BY id DESC LIMIT 1"
    newest = workspace._store.db.execute(query).fetchone()
    return newest is not None and newest[0] > moment


@contextmanager
def serving(handler, hosts=1):
    """Serve one handler on several ports, each of which is a host to the crawler."""
    loop = asyncio.new_event_loop()
    runner = web.ServerRunner(web.Server(handler, handler_cancellation=True, loop=loop))
    loop.run_until_complete(runner.setup())
    for _ in range(hosts):
        loop.run_until_complete(web.TCPSite(runner, "127.0.0.1", 0).start())
    thread = Thread(target=loop.run_forever)
    thread.start()
    try:
        yield [f"http://127.0.0.1:{port}" for _, port in runner.addresses]
    finally:
        asyncio.run_coroutine_threadsafe(runner.cleanup(), loop).result()
        loop.call_soon_threadsafe(loop.stop)
        thread.join()


def list_page(request, last):
    """Page `?page=N` of the list at any path, with ten rows."""
    number = int(request.query["page"])
    pager = f"<a href='?page={number + 1}'>下一页</a>" if number < last else ""
    return table([load(10 * number + row) for row in range(10)], pager).encode()


def faults(lists=60, pages=20):
    chance, made = random.Random(1), Counter()

    async def handler(request):
        body = b"" if request.path == "/robots.txt" else list_page(request, pages)
        fault = chance.choice(["reset", "5xx", "stall", "cut"]) if chance.random() < 0.2 else None
        made[fault] += 1
        if fault == "5xx":
            return web.Response(status=chance.choice([500, 502, 503, 504]))
        if fault == "stall":
            await asyncio.sleep(120)
        if fault == "cut":
            head = f"HTTP/1.1 200 OK\r\nContent-Length: {len(body) + 1}\r\n\r\n".encode()
            request.transport.write(head + body[: len(body) // 2])
            request.transport.close()
        if fault == "reset":
            linger = (socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))
            request.transport.get_extra_info("socket").setsockopt(*linger)
            request.transport.abort()
        return web.Response(body=body, content_type="text/html")

    with scratch() as folder, serving(handler) as (host,):
        urls = [f"{host}/{number}?page=1" for number in range(lists)]
        cost = run(*GLEANERY, "crawl", *urls, *FLAT_OUT, "--json", "-w", folder, statuses=(0, 1))
    report = json.loads(cost.output)
    print(
        f"faults: {made.total() - made[None]} of {made.total():,} requests failed;"
        f" {report['new']:,} of {10 * lists * pages:,} records in one run of {cost.wall:.0f} s"
    )


def refresh(pages=500):
    rows = loads(10 * pages)
    with scratch() as folder, Site() as site, gleanery.Workspace(folder) as workspace:
        workspace.crawl(publish(site, rows, per_page=10), delay=0)
        rows[3995]["运费"] = "1元"
        publish(site, rows, per_page=10)
        site.visits.clear()
        (full,) = workspace.refresh()
        requests = len(site.visits)
        site.visits.clear()
        workspace.refresh(quick=True)
        changes = [(workspace.record(e.record).url[-8:], e.changes) for e in full.changes]
        print(
            f"refresh: {full.new} new, {full.gone} gone, {full.changed} changed {changes};"
            f" --quick made {len(site.visits)} requests of {requests}"
        )


def frontier(addresses=10_000_000):
    from gleanery.crawl.frontier import Frontier
    from gleanery.pages.request import Request
    from gleanery.store import catalog
    from gleanery.store.database import Store
    from gleanery.store.tasks import Task

    def offer(numbers):
        return [Task(Request(f"https://h{n % 1000}.test/item/{n}"), "page") for n in numbers]

    with scratch() as folder, timed() as cost:
        store = Store(folder)
        source = catalog.ensure_source(store, catalog.ensure(store, "pages"), "start")
        seen, taken, twice = Frontier(store, source.id), 0, 0
        for start in range(0, addresses, 20_000):
            with store.transaction():
                taken += len(seen.add(offer(range(start, start + 20_000))))
                twice += len(seen.add(offer(range(0, start, start // 100 + 1))))
        store.close()
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
    print(
        f"frontier: {addresses - taken} of {addresses:,} dropped, {twice} taken twice;"
        f" {peak:.0f} MB, {cost.cpu / addresses * 1e6:.0f} µs each"
    )


def hosts(count=200, pages=40, latency=0.2):
    async def handler(stalled, arrivals, request):
        if request.path == "/robots.txt":
            return web.Response(status=404)
        host = f"http://{request.host}"
        arrivals.setdefault(host, []).append(time.monotonic())
        await asyncio.sleep(120 if host in stalled and len(arrivals[host]) == 2 else latency)
        return web.Response(body=list_page(request, pages), content_type="text/html")

    for stalls in (0, 10):
        stalled, arrivals = set(), {}
        with scratch() as folder, serving(partial(handler, stalled, arrivals), count) as names:
            stalled.update(names[:stalls])
            run(*GLEANERY, "crawl", *(f"{name}/list?page=1" for name in names), "-w", folder)
        healthy = [arrivals[name] for name in names[stalls:]]
        span = max(times[-1] for times in healthy) - min(times[0] for times in healthy)
        # A list's next page is known only when the last has come, so one request is in flight.
        allowed = (pages - 1) * max(CrawlOptions().delay, latency)
        print(f"hosts: {count} hosts, {stalls} stalled: {allowed / span:.1%} of the rate allowed")


if __name__ == "__main__":
    for name in sys.argv[1:] or ("frontier", "kills", "faults", "refresh", "hosts"):
        globals()[name]()
