"""Fit the weights of search ranking, by a coordinate search on judged queries.

    python -m benchmarks.train_search [--write]

A weight leaves its usual value only for one that gains on every set of benchmarks/search.py that it
bears on, with short queries and with long ones. It sees the even-numbered queries; the odd-numbered
ones are only reported. The weight of meaning is not fitted.
"""

import argparse
import json
from importlib.resources import files
from operator import sub
from statistics import fmean

from msgspec import structs

import gleanery
from benchmarks.common import scratch
from benchmarks.search import SETS, Judged, report
from gleanery.search.weights import WEIGHTS

ENGLISH, CHINESE = SETS[:1], SETS[1:]
# The values to try, starting from the middle one, and the sets that each weight bears on.
GRID = {
    "characters": ([1.0, 1.5, 2.5, 3.5, 5.0], CHINESE),
    "bigrams": ([0.0, 0.15, 0.3, 0.6, 1.0], CHINESE),
    "headings": ([0.1, 0.25, 0.5, 1.0, 2.0], SETS),
    "feedback": ([0.25, 0.5, 1.0, 1.5, 2.0], ENGLISH),
    "feedback_hits": ([3, 5, 10, 15, 20], ENGLISH),
    "feedback_words": ([10, 20, 40, 60, 80], ENGLISH),
    "neighbours": ([0.0, 0.15, 0.3, 0.4, 0.5], ENGLISH),
}
MOST_QUERIES = 400
# With a hundred queries, a smaller gain is noise.
LEAST_GAIN = 0.005


def fit(sets):
    def ndcg(name, value):
        setattr(WEIGHTS, name, value)
        judged = [sets[one] for one in GRID[name][1]]
        asked = [
            (one, some) for one in judged for some in (one.queries, one.long_queries()) if some
        ]
        return [fmean(one.ndcg(queries=some[::2][:MOST_QUERIES])) for one, some in asked]

    for name, (values, _) in GRID.items():
        setattr(WEIGHTS, name, values[len(values) // 2])
    for name, (values, _) in GRID.items():
        start = getattr(WEIGHTS, name)
        scores = {value: ndcg(name, value) for value in values}
        gains = {value: min(map(sub, scores[value], scores[start])) for value in values}
        best = max(values, key=gains.get)
        setattr(WEIGHTS, name, best if gains[best] > LEAST_GAIN else start)
        print(f"{name:16}", *(f"{value}: {gain:+.4f}" for value, gain in gains.items()))


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--write", action="store_true", help="write search/weights.json")
    write = parser.parse_args().write
    with scratch() as folder, gleanery.Workspace(folder) as workspace:
        sets = {name: Judged(workspace, name) for name in SETS}
        fit(sets)
        for name, judged in sets.items():
            report(f"nDCG@10, {name}", judged.ndcg())
    print(text := json.dumps(structs.asdict(WEIGHTS), indent=2))
    if write:
        (files("gleanery.search") / "weights.json").write_text(text + "\n", newline="\n")


if __name__ == "__main__":
    main()
