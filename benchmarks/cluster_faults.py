"""Kill, freeze and add nodes, and kill the coordinator; then compare with one process.

python -m benchmarks.cluster_faults [--rounds 20] [--seed 1]
"""

import argparse
import random
import signal
import subprocess
import time
from collections import Counter

import gleanery
from benchmarks.common import GLEANERY, scratch
from tests.boards import loads, publish
from tests.nodes import Workers, free_address, until
from tests.sites import Site

FAULTS = ("kill a node", "freeze a node", "add a node", "kill the coordinator")
_LISTS, _ROWS_PER_ROUND = 8, 150


def records(workspace, name):
    return Counter(tuple(sorted(record.fields.items())) for record in workspace.records(name))


def slow_down(site):
    """Make pages slow enough that a fault always finds some under way."""
    for path, page in site.pages.items():
        site.pages[path] = lambda visit, page=page: time.sleep(0.2) or page


def harass(faults, chance, command, workers, site):
    """Run the command to its end, through the faults, and return its last exit status."""
    alive, frozen = [workers.start("node") for _ in range(3)], []
    run = subprocess.Popen(command)
    try:
        for fault in faults:
            target = len(site.visits) + chance.randint(20, 120)
            until(lambda: len(site.visits) >= target or run.poll() is not None, 120)  # noqa: B023
            assert run.poll() is None, f"the run ended before: {fault}"
            # Some wake while their orders are being done elsewhere, and some never do.
            if frozen and chance.random() < 0.6:
                alive.append(frozen.pop(0))
                alive[-1].send_signal(signal.SIGCONT)
            if fault == "kill the coordinator":
                run.kill()
                run.wait()
                run = subprocess.Popen(command)
            elif fault == "kill a node":
                alive.pop(chance.randrange(len(alive))).kill()
            elif fault == "freeze a node":
                frozen.append(alive.pop(chance.randrange(len(alive))))
                frozen[-1].send_signal(signal.SIGSTOP)
            if fault == "add a node" or len(alive) < 2:
                alive.append(workers.start("node"))
        return run.wait()
    finally:
        run.kill()


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=20)
    parser.add_argument("--seed", type=int, default=1)
    asked = parser.parse_args()
    chance = random.Random(asked.seed)
    faults = [FAULTS[number % len(FAULTS)] for number in range(asked.rounds)]
    chance.shuffle(faults)
    with scratch() as folder, Site() as site, gleanery.Workspace(folder) as workspace:
        rows = loads(_LISTS * _ROWS_PER_ROUND * asked.rounds // 2)
        urls = [publish(site, rows[n::_LISTS], f"/list{n}") for n in range(_LISTS)]
        workspace.crawl(urls, "alone", delay=0, concurrency=_LISTS)
        slow_down(site)
        workspace.init_cluster(free_address(), folder / "join")
        options = ["--name", "shared", "--delay", "0", "--concurrency", str(_LISTS), "--cluster"]
        with Workers(folder / "join") as workers:
            command = [*GLEANERY, "crawl", *urls, *options, "-w", folder]
            status = harass(faults, chance, command, workers, site)
        alone, shared = records(workspace, "alone"), records(workspace, "shared")
    lost, extra = (alone - shared).total(), (shared - alone).total()
    print(f"{len(faults)} faults: {alone.total():,} records, {lost} lost, {extra} extra")
    if lost or extra or status:
        raise SystemExit(1)


if __name__ == "__main__":
    main()
