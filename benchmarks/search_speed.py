"""How fast search indexes and answers, beside SQLite's FTS5 with jieba.

    python -m benchmarks.search_speed [--records N] [--keep FOLDER] [--semantic]

The records are freight listings as `make_site.py` writes them. All times are CPU times.
"""

import argparse
import random
import runpy
import sqlite3
import sys
from contextlib import closing
from pathlib import Path
from statistics import quantiles
from unittest import mock

import numpy as np

import gleanery
from benchmarks.common import GLEANERY, SHARED, run, scratch, timed
from benchmarks.search import SETS, read_lines
from gleanery.search.documents import subject
from gleanery.text.encoder import Encoder, encoder_of

site = runpy.run_path(str(SHARED / "tools/make_site.py"))
CITIES, CARGO, TRUCKS, NOTES = (site[name] for name in ("CITIES", "CARGO", "TRUCKS", "NOTES"))
OTHER_NAMES = ["冷链车", "厢货", "翻斗车", "货柜车"]
QUERIES = 120
PEER_SAMPLE = 20_000


def listings(count):
    rng = random.Random(1)
    source = site["RecordSource"](rng)
    for number in range(count):
        record = source.draw()[0]
        own = random.Random(record.id)
        yield {
            "起点": record.origin,
            "终点": record.destination,
            "货物": record.cargo,
            "重量": record.weight,
            "车型": own.choice(TRUCKS if own.random() < 0.9 else OTHER_NAMES),
            "备注": "，".join(own.sample(NOTES, own.randrange(3, 9))) + "。",
            "运费": record.price,
            "日期": record.date,
            "链接": f"https://example.org/detail/{number}.html",
            "收藏": f"https://example.org/member/save?id={number}&from=list",
        }


def text_of(row):
    return " ".join(text for text in row.values() if not text.startswith("http"))


def fts5(path, rows, cut):
    db = sqlite3.connect(path)
    db.executescript(
        "CREATE TABLE rows (text, price); CREATE VIRTUAL TABLE words USING fts5(text, content='')"
    )
    with db:
        for number, row in enumerate(rows, 1):
            text = text_of(row)
            db.execute("INSERT INTO rows VALUES (?, ?)", (text, int(row.get("运费", "0元")[:-1])))
            words = " ".join(cut(text))
            db.execute("INSERT INTO words (rowid, text) VALUES (?, ?)", (number, words))
    return db


def queries(rng):
    """Yield each kind of query for gleanery, the same for FTS5, and a condition on the price."""
    truck, city, cargo = rng.choice(TRUCKS), rng.choice(CITIES), rng.choice(CARGO)
    any_of = f"{truck} OR {city} OR {cargo}"
    common = " OR ".join([*rng.sample(TRUCKS, 2), city])
    yield "OR of three common words (a third match)", common, common, ""
    yield "OR of three words (a fifth match)", any_of, any_of, ""
    yield "three words", f"{truck} {city} {cargo}", f"{truck} {city} {cargo}", ""
    yield "one common word", truck, truck, ""
    yield "phrase", f'"价格可议" {city}', f'"价格 可议" {city}', ""
    yield "OR and a price range", f"{any_of} 运费:<3000", any_of, "AND price < 3000"


def percentiles(seconds):
    cuts = quantiles(seconds, n=100, method="inclusive")
    return cuts[49] * 1000, cuts[98] * 1000


def time_beside_fts5():
    """Time everything from adding rows to the first answer, dictionaries already loaded."""
    import jieba

    jieba.setLogLevel("ERROR")
    jieba.initialize()
    samples = {"warm-up": list(listings(10)), "listings": list(listings(PEER_SAMPLE))}
    for name in SETS:
        documents = read_lines(SHARED / "data/search" / name / "corpus.jsonl.gz")
        samples[name] = [{"title": d["title"], "text": d["text"]} for d in documents]
    print("records a CPU second: indexing alone; with adding and grouping; FTS5 with jieba")
    for name, rows in samples.items():
        with scratch() as folder, gleanery.Workspace(folder) as workspace:
            with timed() as peer:
                fts5(folder / "fts5.db", rows, jieba.cut_for_search).close()
            with timed() as storing:
                workspace.add(name, rows)
                workspace.duplicates(name, limit=1)
            with timed() as indexing:
                workspace.search("成都")
        costs = (indexing.cpu, storing.cpu + indexing.cpu, peer.cpu)
        if name != "warm-up":
            print(f"  {name}: " + "; ".join(f"{len(rows) / cpu:,.0f}" for cpu in costs))


def time_indexing(folder, count):
    with gleanery.Workspace(folder) as workspace:
        workspace.add("loads", listings(count))
    # Each step is a process of its own, so that its peak memory is known.
    for step, command in {
        "grouping": ["duplicates", "loads"],
        "indexing, to the first answer": ["search", "成都"],
        "the first query about a column": ["search", "运费:<3000"],
    }.items():
        cost = run(*GLEANERY, *command, "-w", folder)
        print(
            f"{step}: {count / cost.cpu:,.0f} records a CPU second "
            f"({cost.cpu / count * 1e6:.0f} µs each), {cost.megabytes:.0f} MB at most"
        )


def time_queries(folder, count):
    import rjieba

    rng = random.Random(2)
    peer_path = folder / "fts5.db"
    db = (
        sqlite3.connect(peer_path)
        if peer_path.exists()
        else fts5(peer_path, listings(count), with_truck_words(rjieba.Jieba()).cut_for_search)
    )
    ours, plain, theirs = {}, {}, {}
    with closing(db), gleanery.Workspace(folder) as workspace:
        workspace.edit_profile("analyst", add=["冷藏车", "成都"])
        for hit in workspace.search("冷冻海鲜", limit=8):
            workspace.feedback(hit.id, "analyst", liked=True)
        for number in range(QUERIES):
            for kind, query, match, condition in queries(rng):
                with timed() as cost:
                    workspace.search(query, "loads", user="analyst")
                ours.setdefault(kind, []).append(cost.cpu)
                with timed() as cost:
                    workspace.search(query, "loads")
                plain.setdefault(kind, []).append(cost.cpu)
                if number % 6 == 0:
                    with timed() as cost:
                        db.execute(
                            "SELECT rows.text FROM words JOIN rows ON rows.rowid = words.rowid"
                            f" WHERE words MATCH ? {condition} ORDER BY rank LIMIT 10",
                            (match,),
                        ).fetchall()
                    theirs.setdefault(kind, []).append(cost.cpu)
    print(f"top 10 of {count:,} with a profile, synonyms and snippets; p50 / p99 in ms")
    for kind in ours:
        mine, peer = percentiles(ours[kind]), percentiles(theirs[kind])
        print(
            f"  {kind}: {mine[0]:.1f} / {mine[1]:.1f}; FTS5 {peer[0]:.1f} / {peer[1]:.1f}"
            f" ({peer[1] / mine[1]:.1f}x at p99);"
            " with no profile {:.1f} / {:.1f}".format(*percentiles(plain[kind]))
        )


def time_meaning(folder):
    """Queries are encoded. Records get generated vectors: those of 500 listings, with noise."""
    rng, noise = random.Random(2), np.random.default_rng(2)
    with gleanery.Workspace(folder) as workspace:
        workspace.semantic_on()
        encoder = encoder_of(folder)
        texts = ["\n".join(subject(row, False)) for row in listings(500)]
        with timed() as cost:
            real = encoder.meanings(texts)
        print(f"encoding: {len(texts) / cost.cpu:.0f} listings a CPU second")

        def generated(_, texts):
            made = noise.choice(real, len(texts)) + noise.normal(0, 0.02, real[: len(texts)].shape)
            return made / np.linalg.norm(made, axis=1, keepdims=True)

        with mock.patch.object(Encoder, "meanings", generated):
            workspace.catch_up_search()
        workspace.search("成都", user="analyst")
        times = {}
        for _ in range(QUERIES):
            for kind, query, _, _ in queries(rng):
                encoder.meaning_of.cache_clear()
                with timed() as cost:
                    workspace.search(query, "loads", user="analyst")
                times.setdefault(kind, []).append(cost.cpu)
        workspace.semantic_off()
    for kind, seconds in times.items():
        print("  with meaning, {}: {:.1f} / {:.1f}".format(kind, *percentiles(seconds)))


def with_truck_words(segmenter):
    for word in TRUCKS + CARGO:
        segmenter.add_word(word, None, None)
    return segmenter


def time_start_up():
    with scratch() as folder:
        with gleanery.Workspace(folder) as workspace:
            workspace.add("loads", listings(1000))
        costs = [run(*GLEANERY, "search", "冷藏车 成都", "-w", folder) for _ in range(6)]
    print(f"a command-line search of 1,000 records: {min(cost.cpu for cost in costs[1:]):.2f} s")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--records", type=int, default=500_000)
    parser.add_argument("--keep", type=Path, help="build the workspace here, or use it again")
    parser.add_argument("--semantic", action="store_true", help="also time with meaning on")
    arguments = parser.parse_args()
    sys.stdout.reconfigure(line_buffering=True)
    time_beside_fts5()
    with scratch() as temporary:
        folder = arguments.keep or temporary
        if not (folder / "gleanery.db").exists():
            time_indexing(folder, arguments.records)
        time_queries(folder, arguments.records)
        if arguments.semantic:
            time_meaning(folder)
    time_start_up()


if __name__ == "__main__":
    main()
