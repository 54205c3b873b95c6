"""Every feature through every interface, on a tiny input, a usual one and ten times that.

python -m benchmarks.everything [--pages 200] [--seed 99]

Times are wall-clock seconds. The command line's include start-up, and Python's its lazy imports.
"""

import argparse
import csv
import json
import sys
import time
from collections import defaultdict

from benchmarks.common import GLEANERY, run, scratch, timed
from benchmarks.crawl import FLAT_OUT, freight_site
from benchmarks.duplicates import with_datasketch
from benchmarks.files import rows
from benchmarks.patents_speed import write_families
from benchmarks.search_speed import fts5, text_of
from tests.serving import serving

FEATURES = (
    *("extract", "crawl", "refresh", "grouping", "indexing", "search", "status", "export"),
    *("import", "patent import", "statistics"),
)
QUERY = "冷藏车 成都"
IN_PYTHON = """
import gleanery, json, pathlib, sys, time
urls, folder = json.loads(sys.argv[1]), pathlib.Path(sys.argv[2])
ws, took = gleanery.Workspace(folder / "python"), {}
for feature, call in {
    "extract": lambda: list(ws.preview(urls[:1])),
    "crawl": lambda: ws.crawl(urls, "loads", delay=0, concurrency=64),
    "refresh": ws.refresh,
    "grouping": lambda: ws.duplicates("loads", limit=1),
    "indexing": lambda: ws.search("北京"),
    "search": lambda: ws.search(sys.argv[3]),
    "status": ws.status,
    "export": lambda: ws.export("loads", folder / "python.csv"),
    "import": lambda: ws.import_files(folder / "in.csv"),
    "patent import": lambda: ws.import_files(folder / "tagged"),
    "statistics": ws.patent_stats,
}.items():
    start = time.perf_counter()
    call()
    took[feature] = time.perf_counter() - start
print(json.dumps(took))
"""


def by_command_line(urls, folder):
    commands = {
        "extract": ["extract", urls[0]],
        "crawl": ["crawl", *urls, *FLAT_OUT],
        "refresh": ["refresh"],
        "grouping": ["duplicates", "loads"],
        "indexing": ["search", "北京"],
        "search": ["search", QUERY],
        "status": ["status"],
        "export": ["export", "loads", "-o", folder / "cli.csv"],
        "import": ["import", folder / "in.csv"],
        "patent import": ["import", folder / "tagged"],
        "statistics": ["patents", "stats"],
    }
    return {name: run(*GLEANERY, *line, "-w", folder / "cli") for name, line in commands.items()}


def by_python(urls, folder):
    return json.loads(run(sys.executable, "-c", IN_PYTHON, json.dumps(urls), folder, QUERY).output)


def by_http(urls, folder):
    def until_caught_up(path, **params):
        while server.api("GET", path, **params)["lag"]:
            time.sleep(0.1)

    def see_through(path, body):
        server.api("POST", path, body)
        server.wait_for("loads")

    def upload(*paths):
        files = [("files", (path.name, path.read_bytes())) for path in paths]
        server.post("/api/imports", files=files).raise_for_status()

    crawl = {"urls": urls, "name": "loads", "delay": 0, "concurrency": 64}
    # The server groups and indexes while it crawls, so those two are only what is left to do.
    calls = {
        "extract": lambda: server.api("POST", "/preview", {"url": urls[0]}),
        "crawl": lambda: see_through("/crawls", crawl),
        "refresh": lambda: see_through("/collections/loads/runs", {}),
        "grouping": lambda: until_caught_up("/collections/loads/duplicates"),
        "indexing": lambda: until_caught_up("/search", q="北京"),
        "search": lambda: server.api("GET", "/search", q=QUERY),
        "status": lambda: server.api("GET", "/collections"),
        "export": lambda: server.get("/api/collections/loads/export?format=csv").raise_for_status(),
        "import": lambda: upload(folder / "in.csv"),
        "patent import": lambda: upload(*(folder / "tagged").iterdir()),
        "statistics": lambda: server.api("GET", "/patents/statistics"),
    }
    took = {}
    with serving(folder / "http") as server:
        server.api("GET", "/collections")
        for feature, call in calls.items():
            with timed() as cost:
                call()
            took[feature] = cost.wall
    return took


def by_peers(urls, folder):
    import jieba

    scrapy = run(
        sys.executable, "-m", "benchmarks.crawl_peers", "scrapy", folder / "s.jsonl", *urls
    )
    with (folder / "s.jsonl").open(encoding="utf-8") as file:
        crawled = list(map(json.loads, file))
    with timed() as grouping:
        with_datasketch([text_of(row) for row in crawled], 2)
    with timed() as indexing:
        db = fts5(folder / "fts5.db", crawled, jieba.cut_for_search)
    with timed() as searching:
        db.execute("SELECT rowid FROM words(?) ORDER BY rank LIMIT 10", (QUERY,)).fetchall()
    utils, table = (sys.executable, "-m", "sqlite_utils"), (folder / "utils.db", "t")
    importing = run(*utils, "insert", *table, folder / "in.csv", "--csv")
    return {
        "crawl": ("Scrapy", scrapy.wall),
        "refresh": ("Scrapy", scrapy.wall),
        "grouping": ("datasketch", grouping.wall),
        "indexing": ("FTS5", indexing.wall),
        "search": ("FTS5", searching.wall),
        "import": ("sqlite-utils", importing.wall),
        "export": ("sqlite-utils", run(*utils, "rows", *table, "--csv").wall),
    }


def write_table(path, count):
    with path.open("w", encoding="utf-8", newline="") as file:
        writer = csv.DictWriter(file, list(next(rows(1))))
        writer.writeheader()
        writer.writerows(rows(count))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--pages", type=int, default=200, help="of the usual input, 30 rows each")
    parser.add_argument("--seed", type=int, default=99)
    asked = parser.parse_args()
    table = defaultdict(lambda: defaultdict(list))
    for pages in (2, asked.pages, 10 * asked.pages):
        with (
            scratch() as folder,
            freight_site(folder / "site", pages, "--seed", asked.seed) as urls,
        ):
            write_table(folder / "in.csv", 30 * pages)
            write_families(folder, 5 * pages)
            for feature, cost in by_command_line(urls, folder).items():
                table[feature]["command line"].append(f"{cost.wall:.2f}")
                table[feature]["MB"].append(f"{cost.megabytes:.0f}")
            for interface, measure in (("Python", by_python), ("HTTP", by_http)):
                for feature, seconds in measure(urls, folder).items():
                    table[feature][interface].append(f"{seconds:.2f}")
            for feature, (peer, seconds) in by_peers(urls, folder).items():
                named = "" if table[feature]["peer"] else f"{peer} "
                table[feature]["peer"].append(f"{named}{seconds:.2f}")
    columns = ("command line", "MB", "Python", "HTTP", "peer")
    print("| | " + " | ".join(columns) + " |\n" + "|---" * 6 + "|")
    for feature in FEATURES:
        print(f"| {feature} | " + " | ".join(" / ".join(table[feature][c]) for c in columns) + " |")


if __name__ == "__main__":
    main()
