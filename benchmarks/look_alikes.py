"""Look-alikes with one setting on every set: F1 by pairs, beside Splink, and after some verdicts.

    python -m benchmarks.look_alikes [--check] [--seed N] [--only splink|verdicts|scale]

The settings were chosen on seed 0. Splink is a peer that you install yourself.
"""

import argparse
import logging
import random
import re
from collections import defaultdict

import gleanery
from benchmarks.common import hold, scratch, timed
from benchmarks.duplicates import by_pairs
from benchmarks.look_alike_sets import labelled_sets, products

FLOORS = {
    "restaurants": 0.95,
    "restaurants, text": 0.94,
    "cora": 0.85,
    "cora, text": 0.845,
    "guides, sources known": 0.97,
    "citations": 0.86,
    "patents": 0.8,
    "patents, sources known": 0.88,
    "papers": 0.96,
    "papers, text": 0.96,
    "products": 0.97,
}
VERDICTS = 20


def ours(records, sources=None):
    rows = [record["fields"] for record in records]
    return by_pairs(records, gleanery.group_duplicates(rows, True, sources=sources))["F1"]


def accuracy(sets):
    figures = {}
    for name, records in sets.items():
        figures[name] = ours(records)
        if "source" in records[0]:
            figures[f"{name}, sources known"] = ours(records, [r["source"] for r in records])
    return figures


def with_splink(records):
    """Return Splink's F1 at 0.5, 0.9, 0.99 and 0.9999, trained as its tutorial does."""
    import pandas as pd
    from splink import DuckDBAPI, Linker, SettingsCreator, comparison_library

    table = pd.DataFrame(
        {
            name: " ".join(re.findall(r"\w+", cell.lower())) or None
            for name, cell in record["fields"].items()
        }
        for record in records
    )
    table = table.loc[:, table.count() > len(table) / 4].add_prefix("f_")
    names = sorted(table, key=lambda name: -table[name].str[:8].nunique())
    blocks = [f"l.{name}[:8] = r.{name}[:8]" for name in names[:3]]
    settings = SettingsCreator(
        link_type="dedupe_only",
        comparisons=[
            comparison_library.JaroWinklerAtThresholds(name, [0.95, 0.88, 0.7]).configure(
                term_frequency_adjustments=True
            )
            for name in names
        ],
        blocking_rules_to_generate_predictions=blocks,
        max_iterations=10,
    )
    data = DuckDBAPI().register(table.assign(unique_id=range(len(table))))
    linker = Linker(data, settings, log_level=logging.ERROR)
    linker.training.estimate_probability_two_random_records_match(
        [" AND ".join(blocks[:2])], recall=0.7
    )
    linker.training.estimate_u_using_random_sampling(2e5, seed=0)
    for block in blocks[:2]:
        linker.training.estimate_parameters_using_expectation_maximisation(block)
    pairs = linker.inference.predict(threshold_match_probability=0.5)
    scores = []
    for threshold in (0.5, 0.9, 0.99, 0.9999):
        found = linker.clustering.cluster_pairwise_predictions_at_threshold(pairs, threshold)
        groups = defaultdict(list)
        for row in found.as_record_list():
            groups[row["cluster_id"]].append(row["unique_id"])
        scores.append(by_pairs(records, groups.values())["F1"])
    return scores


def after_verdicts(records):
    """Return the F1 of the other records, before and after a user judges the weakest proposals."""
    with scratch() as folder, gleanery.Workspace(folder / "data") as workspace:
        workspace.add("things", [r["fields"] | {"id": str(n)} for n, r in enumerate(records)])

        def proposals():
            return [one.records for one in workspace.look_alikes("things").proposals]

        def index(record):
            return int(record.fields["id"])

        before, judged = proposals(), set()
        for first, *rest in before[-VERDICTS:]:
            cluster = records[index(first)]["cluster"]
            same = [one.id for one in rest if records[index(one)]["cluster"] == cluster]
            others = [one.id for one in rest if one.id not in same]
            if same:
                workspace.join_duplicates([first.id, *same], apart=others)
            for other in () if same else others:
                workspace.dismiss_look_alikes([first.id, other])
            judged |= {records[index(one)]["cluster"] for one in (first, *rest)}
        kept = {n: r for n, r in enumerate(records) if r["cluster"] not in judged}
        at = {n: position for position, n in enumerate(kept)}
        return [
            by_pairs([*kept.values()], [[at[n] for n in map(index, g) if n in at] for g in found])
            for found in (before, proposals())
        ]


def scale():
    rows = [record["fields"] for seed in range(52) for record in products(seed)][:50_000]
    random.Random(0).shuffle(rows)
    with timed() as cost:
        gleanery.group_duplicates(rows, True)
    print(f"{len(rows):,} products: {cost.cpu:.1f} CPU seconds")


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--check", action="store_true", help="fail below the floors")
    parser.add_argument("--seed", type=int, default=1, help="of the derived catalogues")
    parser.add_argument("--only", choices=("splink", "verdicts", "scale"))
    arguments = parser.parse_args()
    sets = labelled_sets(arguments.seed)
    if arguments.only == "scale":
        scale()
    elif arguments.only == "splink":
        for name in ("restaurants", "cora", "citations", "patents", "papers"):
            print(f"{name:14}", *(f"{f1:.3f}" for f1 in with_splink(sets[name])), flush=True)
    elif arguments.only == "verdicts":
        for name in ("restaurants", "citations", "patents", "papers"):
            print(f"{name:14}", *(f"{one['F1']:.3f}" for one in after_verdicts(sets[name])))
    else:
        figures = accuracy(sets)
        for name, value in figures.items():
            print(f"{name:30}{value:.3f}")
        if arguments.check:
            hold(figures, FLOORS)


if __name__ == "__main__":
    main()
