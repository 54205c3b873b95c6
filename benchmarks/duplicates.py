"""Duplicate groups: accuracy, speed beside datasketch, and a million records.

python -m benchmarks.duplicates [--check | --scale N]
"""

import argparse
import gzip
import json
import random
import runpy
import sys
from collections import Counter
from itertools import combinations

import gleanery
from benchmarks.common import GLEANERY, SHARED, hold, run, scratch, timed

FLOORS = {
    "synthetic, fields: precision": 1.0,
    "synthetic, fields: recall": 0.995,
    "synthetic, text: precision": 0.999,
    "synthetic, text: recall": 0.9,
}
CEILINGS = {"real, fields: other routes joined": 0, "real, text: other routes joined": 0}
SOURCES = 12


def load(name):
    with gzip.open(SHARED / f"data/dedupe/{name}.jsonl.gz", "rt", encoding="utf-8") as lines:
        return [json.loads(line) for line in lines]


def rows_of(records, given):
    return [
        record["fields"] if given == "fields" else {"text": record["text"]} for record in records
    ]


def by_pairs(records, groups):
    """Return precision, recall and F1 of the pairs put together."""
    pairs = [pair for group in groups for pair in combinations(group, 2)]
    right = sum(records[one]["cluster"] == records[other]["cluster"] for one, other in pairs)
    true = sum(n * (n - 1) // 2 for n in Counter(record["cluster"] for record in records).values())
    return {
        "precision": right / max(len(pairs), 1),
        "recall": right / true,
        "F1": 2 * right / (len(pairs) + true),
    }


def accuracy():
    synthetic = load("freight-synthetic")
    # Odd families end in boilerplate, so each half takes both odd and even ones.
    held_out = [record for record in synthetic if record["family"] % 4 >= 2]
    figures = {}
    for given in ("fields", "text"):
        for name, records in (("synthetic", synthetic), ("synthetic held out", held_out)):
            groups = gleanery.group_duplicates(rows_of(records, given))
            for measure, value in by_pairs(records, groups).items():
                figures[f"{name}, {given}: {measure}"] = value
        real = load("freight-real")
        routes = [(r["fields"].get("origin"), r["fields"].get("destination")) for r in real]
        figures[f"real, {given}: other routes joined"] = sum(
            routes[index] != routes[group[0]]
            for group in gleanery.group_duplicates(rows_of(real, given))
            for index in group
        )
    return figures


def with_datasketch(texts, width):
    """LSH at 0.8 with unchecked candidates, by datasketch's fastest calls."""
    from datasketch import MinHash, MinHashLSH

    shingles = (
        {text[at : at + width].encode() for at in range(len(text) - width + 1)} for text in texts
    )
    index = MinHashLSH(threshold=0.8)
    pairs = []
    for number, sketch in enumerate(MinHash.generator(shingles)):
        pairs += [(earlier, number) for earlier in index.query(sketch)]
        index.insert(number, sketch)
    return pairs


def rate(count, job, *arguments):
    """Return records per CPU second, the best of five runs. None shares a cache with another."""
    seconds = []
    for _ in range(5):
        with timed() as cost:
            job(*arguments)
        seconds.append(cost.cpu)
    return count / min(seconds)


def speed():
    print("\nrecords per CPU second  datasketch      fields        text")
    for name, width in (
        ("restaurants", 3),
        ("cora", 3),
        ("freight-synthetic", 2),
        ("freight-real", 2),
    ):
        records = load(name)
        peer = rate(len(records), with_datasketch, [record["text"] for record in records], width)
        ours = [
            rate(len(records), gleanery.group_duplicates, rows_of(records, given))
            for given in ("fields", "text")
        ]
        print(f"{name:22}{peer:8,.0f}", *(f"{own:8,.0f} {own / peer:.1f}x" for own in ours))


def generated_rows(count):
    """Yield what the generated freight site shows, in ten columns, and whether it is a repost."""
    site = runpy.run_path(SHARED / "tools/make_site.py")
    source = site["RecordSource"](random.Random(1))
    for _ in range(count):
        record, repost = source.draw()
        own = random.Random(record.id)
        row = record._asdict()
        del row["id"]
        row["truck"] = own.choice(site["TRUCKS"])
        row["note"] = "，".join(own.sample(site["NOTES"], own.randrange(3, 9))) + "。"
        row["detail"] = f"http://127.0.0.1{record.url}"
        row["save"] = f"http://127.0.0.1/member/save?id={record.id}&from=list"
        yield row, repost


def scale(count):
    """Import records as twelve sources, then time a command that has to group them all."""
    with scratch() as folder:
        rows, distinct = generated_rows(count), 0
        for number in range(SOURCES):
            with (folder / f"{number}.jsonl").open("w", encoding="utf-8") as file:
                for _, (row, repost) in zip(range(-(-count // SOURCES)), rows, strict=False):
                    print(json.dumps(row, ensure_ascii=False), file=file)
                    distinct += not repost
        with gleanery.Workspace(folder / "data") as workspace:
            workspace.import_files(sorted(folder.glob("*.jsonl")), name="loads")
            stored = sum(1 for _ in workspace.records("loads"))
        cost = run(*GLEANERY, "duplicates", "loads", "--json", "--limit", 1, "-w", folder / "data")
    shown = stored - json.loads(cost.output)["folded"]
    print(
        f"{stored:,} records: {cost.cpu:.1f} CPU s, {cost.cpu / stored * 1e6:.0f} µs each, "
        f"{cost.megabytes:.0f} MB; {shown:,} shown of {distinct:,} distinct"
    )
    if shown != distinct:
        sys.exit("The groups are wrong.")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--check", action="store_true", help="hold the floors; no peers")
    parser.add_argument("--scale", type=int, metavar="N", help="group N generated records")
    options = parser.parse_args()
    if options.scale:
        scale(options.scale)
        return
    figures = accuracy()
    for name, value in figures.items():
        print(f"{name:42}{value:.4g}")
    hold(figures, FLOORS, CEILINGS)
    if options.check:
        scale(24_000)
    else:
        speed()


if __name__ == "__main__":
    main()
