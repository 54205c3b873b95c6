"""Table pages and searches over HTTP, in a large collection that a crawl is adding to.

python -m benchmarks.web [--rows 1000000] [--keep FOLDER] [--no-search]

The server's CPU time for each request is given too, as it depends less on the machine's load.
"""

import argparse
import random
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from statistics import median, quantiles

import psutil

import gleanery
from benchmarks.common import scratch
from benchmarks.crawl import freight_site
from benchmarks.search_speed import CARGO, CITIES, TRUCKS, listings
from tests.serving import serving

USERS = 20


def table_page(rng):
    where = rng.choice([[], [f"起点={rng.choice(CITIES)}"], [f"运费>={rng.randrange(20000)}"]])
    sort = rng.choice(["", "运费", "-日期", "-重量"])
    return "/collections/loads", {"where": where, "sort": sort, "offset": 50 * rng.randrange(5)}


def search_page(rng):
    words = [rng.choice(CITIES), rng.choice(TRUCKS), rng.choice(CARGO)][: rng.randint(1, 3)]
    return "/search", {"q": " ".join(words)}


def home_page(rng):
    return "/", {}


def visit(server, kinds, seed, count):
    """Return each page's seconds, the server's CPU seconds meanwhile, and how many were errors."""
    rng, seconds, cpu_seconds, errors = random.Random(seed), [], [], 0
    process = psutil.Process(server.process.pid)
    for _ in range(count):
        path, params = rng.choice(kinds)(rng)
        spent, start = sum(process.cpu_times()[:2]), time.perf_counter()
        answer = server.get(path, params=params, headers={"Cookie": f"gleanery-user=user{seed}"})
        seconds.append(time.perf_counter() - start)
        cpu_seconds.append(sum(process.cpu_times()[:2]) - spent)
        errors += answer.status_code != 200 or 'class="alert"' in answer.text
    return seconds, cpu_seconds, errors


def spread(seconds):
    return (
        f"median {1000 * median(seconds):.0f} ms, p95 {1000 * quantiles(seconds, n=20)[-1]:.0f} ms"
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rows", type=int, default=1_000_000)
    parser.add_argument("--keep", type=Path, help="a workspace to fill once and use again")
    parser.add_argument("--no-search", action="store_true", help="do not wait for its index")
    asked = parser.parse_args()
    kinds = [table_page, home_page] if asked.no_search else [table_page, search_page, home_page]
    with scratch() as folder, freight_site(folder / "site", 1500) as urls:
        with gleanery.Workspace(asked.keep or folder / "data") as workspace:
            if not workspace.collections():
                workspace.add("loads", listings(asked.rows))
            workspace.catch_up_table("loads")
            if not asked.no_search:
                workspace.catch_up_search()
        with serving(workspace.path) as server:
            visit(server, kinds, 0, 20)
            server.api("POST", "/crawls", {"urls": urls, "name": "loads", "delay": 0.05})
            for kind in kinds:
                seconds, cpu, errors = visit(server, [kind], 0, 150)
                print(f"{kind.__name__}: {spread(seconds)}; CPU {spread(cpu)}; {errors} errors")
            with ThreadPoolExecutor(USERS) as users:
                done = users.map(lambda n: visit(server, kinds, n, 15), range(USERS))
                print(f"{USERS} users at once: {sum(errors for *_, errors in done)} errors")
            crawl = server.api("GET", "/collections/loads/runs")[0]
            print(f"meanwhile the crawl read {crawl['pages']} pages, and is {crawl['status']}")
            server.api("POST", "/collections/loads/stop")


if __name__ == "__main__":
    main()
