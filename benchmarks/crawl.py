"""Pages per CPU second on a generated freight site behind nginx, beside Scrapy and Crawlee.

python -m benchmarks.crawl [--pages 3000] [--peers scrapy scrapy-selectolax crawlee]
"""

import argparse
import json
import sys
from collections import Counter
from contextlib import contextmanager
from pathlib import Path

from benchmarks.common import GLEANERY, SHARED, run, scratch, served

PEERS = ("scrapy", "scrapy-selectolax", "crawlee")
FACTS = ("origin", "destination", "cargo", "weight", "price", "date")
FLAT_OUT = ("--name", "loads", "--delay", 0, "--concurrency", 64)


@contextmanager
def freight_site(folder, pages, *options):
    """Make and serve the site; yield the first page of each category."""
    run(sys.executable, SHARED / "tools/make_site.py", folder, "--pages", pages, *options)
    with served(folder) as address:
        yield [f"{address}list/{path.name}/1.html" for path in sorted((folder / "list").iterdir())]


def lines(path):
    with path.open(encoding="utf-8") as file:
        yield from map(json.loads, file)


def check_export(site, workspace):
    """Exit unless the export holds each distinct record of the site once, with its facts."""
    output = workspace / "loads.jsonl"
    run(*GLEANERY, "export", "loads", "-o", output, "-w", workspace)
    truth = {row["url"]: {row[fact] for fact in FACTS} for row in lines(site / "truth.jsonl")}
    found = Counter()
    for row in lines(output):
        cells = {cell for name, cell in row.items() if not name.startswith("_")}
        path = next(cell[cell.index("/detail/") :] for cell in cells if "/detail/" in cell)
        found[path] += truth[path] <= cells
    if found != Counter(truth.keys()):
        raise SystemExit(f"The export holds {found.total():,} right records of {len(truth):,}.")


def _rate(pages, cost):
    return f"{pages / cost.cpu:.0f} pages per CPU second, {cost.megabytes:.0f} MB"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--pages", type=int, default=3000)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--peers", nargs="*", choices=PEERS, default=PEERS)
    asked = parser.parse_args()
    with (
        scratch() as folder,
        freight_site(folder / "site", asked.pages, "--seed", asked.seed) as urls,
    ):
        workspace = folder / "data"
        crawl = run(*GLEANERY, "crawl", *urls, *FLAT_OUT, "-w", workspace)
        search = run(*GLEANERY, "search", "冷藏车 成都", "-w", workspace)
        check_export(folder / "site", workspace)
        print(f"gleanery: {_rate(asked.pages, crawl)}")
        print(f"  CPU seconds: crawl {crawl.cpu:.1f}; groups, index and search {search.cpu:.1f}")
        for peer in asked.peers:
            output = folder / f"{peer}.jsonl"
            cost = run(sys.executable, "-m", "benchmarks.crawl_peers", peer, output, *urls)
            assert sum(1 for _ in lines(output)) == 30 * asked.pages, f"{peer} lost records"
            print(
                f"{peer}: {_rate(asked.pages, cost)};"
                f" gleanery is {cost.cpu / crawl.cpu:.2f} times as fast,"
                f" and {cost.cpu / (crawl.cpu + search.cpu):.2f} times up to the first search"
            )
    if "scrapy" in asked.peers:
        for program in ("gleanery", "scrapy"):
            best = min(
                run(Path(sys.executable).with_name(program), "--help").wall for _ in range(5)
            )
            print(f"{program} --help: {best * 1000:.0f} ms")


if __name__ == "__main__":
    main()
