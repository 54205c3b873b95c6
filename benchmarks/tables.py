"""How long a page of a table and a chart take in a large collection, one row per group.

python -m benchmarks.tables [--rows N] [--keep FOLDER]
"""

import argparse
from itertools import islice
from pathlib import Path

import gleanery
from benchmarks.common import scratch, timed
from benchmarks.files import rows

PAGES = [
    {},
    {"sort": "-price"},
    {"sort": "price", "offset": 100_000},
    {"sort": "origin"},
    {"sort": "-title"},
    {"where": "origin=成都", "sort": "-posted"},
    {"where": ["price>=3000", "weight<10吨", "cargo=钢材"], "sort": "weight"},
    {"where": "title~第77"},
    {"where": "title~钢材", "sort": "-price"},
    {"where": "link~LOADS/9"},
    {"where": "_count>1"},
]
CHARTS = [
    {"value": "price", "by": ["origin", "destination"]},
    {"value": "price", "by": "posted"},
    {"value": "price", "by": "cargo", "measure": "median"},
    {"by": "weight"},
]


def slowest_of(call, times=10):
    costs = []
    for _ in range(times):
        with timed() as cost:
            call()
        costs.append(cost.cpu * 1000)
    return f"median {sorted(costs)[times // 2]:4.0f} ms, slowest {max(costs):4.0f} ms"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rows", type=int, default=1_000_000)
    parser.add_argument("--keep", type=Path, help="a workspace to fill once and use again")
    arguments = parser.parse_args()
    with scratch() as folder, gleanery.Workspace(arguments.keep or folder) as workspace:
        if not workspace.collections():
            workspace.add("loads", rows(arguments.rows))
            workspace.add(
                "loads", islice(rows(arguments.rows), arguments.rows // 20), source="reposts"
            )
        with timed() as cost:
            workspace.catch_up_table("loads")
        print(f"grouping and indexing: {cost.cpu:.1f} CPU seconds")
        for options in PAGES:
            print(slowest_of(lambda given=options: workspace.table("loads", **given)), options)
        for options in CHARTS:
            print(slowest_of(lambda given=options: workspace.chart("loads", **given)), options)


if __name__ == "__main__":
    main()
