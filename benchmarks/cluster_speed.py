"""Pages per CPU second with two nodes, every process counted, beside scrapy-redis.

python -m benchmarks.cluster_speed [--pages 3000]
"""

import argparse
import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import psutil

from benchmarks import crawl_peers
from benchmarks.common import GLEANERY, run, scratch
from benchmarks.crawl import FLAT_OUT, check_export, freight_site, lines
from tests.nodes import Workers, free_address


def cpu_so_far(process):
    return sum(psutil.Process(process.pid).cpu_times()[:2])


def with_gleanery(folder, urls):
    """Return the CPU seconds of the coordinator and of each node, their start-up included."""
    workspace, join_file = folder / "data", folder / "join"
    run(*GLEANERY, "cluster", "init", "--address", free_address(), "-o", join_file, "-w", workspace)
    with Workers(join_file) as workers:
        workers.ready(workers.start("a"), workers.start("b"))
        crawl = run(*GLEANERY, "crawl", *urls, *FLAT_OUT, "--cluster", "-w", workspace)
        seconds = [crawl.cpu, *map(cpu_so_far, workers.started)]
    check_export(folder / "site", workspace)
    return seconds


def with_scrapy_redis(folder, urls, pages):
    """Return the CPU seconds of Redis and of each worker."""
    address = free_address()
    outputs = [folder / f"{number}.jsonl" for number in range(2)]
    command = ["redis-server", "--bind", "127.0.0.1", "--port", address.split(":")[1], "--save", ""]

    def worker(number):
        own = [outputs[number], *urls[number::2]]
        return run(sys.executable, "-m", __spec__.name, "--peer", address, *own).cpu

    with subprocess.Popen(command, cwd=folder, stdout=subprocess.PIPE, text=True) as redis:
        try:
            next(line for line in redis.stdout if "Ready to accept" in line)
            with ThreadPoolExecutor(2) as threads:
                seconds = list(threads.map(worker, range(2)))
            seconds.insert(0, cpu_so_far(redis))
        finally:
            redis.terminate()
    assert sum(1 for path in outputs for _ in lines(path)) == 30 * pages, "the peer lost records"
    return seconds


def be_peer(address, output, *urls):
    crawl_peers.SCRAPY_SETTINGS |= {
        "SCHEDULER": "scrapy_redis.scheduler.Scheduler",
        "SCHEDULER_PERSIST": True,
        "DUPEFILTER_CLASS": "scrapy_redis.dupefilter.RFPDupeFilter",
        "REDIS_URL": f"redis://{address}",
    }
    crawl_peers.run_scrapy(crawl_peers.by_parsel, output, urls)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--pages", type=int, default=3000)
    parser.add_argument("--no-peer", action="store_true")
    pages = (asked := parser.parse_args()).pages

    def show(name, seconds):
        parts = " + ".join(f"{each:.2f}" for each in seconds)
        print(f"{name}: {pages / sum(seconds):.0f} pages per CPU second ({parts} s)", flush=True)
        return sum(seconds)

    with scratch() as folder, freight_site(folder / "site", pages) as urls:
        own = show("gleanery, coordinator and two nodes", with_gleanery(folder, urls))
        if not asked.no_peer:
            peer = show("scrapy-redis, Redis and workers", with_scrapy_redis(folder, urls, pages))
            print(f"gleanery is {peer / own:.2f} times as fast, at load {os.getloadavg()[0]:.1f}")


if __name__ == "__main__":
    be_peer(*sys.argv[2:]) if sys.argv[1:2] == ["--peer"] else main()
