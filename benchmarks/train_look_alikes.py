"""Choose the similarity at which look-alikes are proposed.

    python -m benchmarks.train_look_alikes [--write]

It maximises the mean F1 on `restaurants` and `cora`, as fields and as text, among the thresholds
that hold the floors of benchmarks/duplicates.py. Both sets take part, so the output ends with what
each would score at the other's best threshold.
"""

import argparse
import json
from importlib.resources import files
from statistics import fmean

import gleanery
from benchmarks.duplicates import FLOORS, by_pairs, load, rows_of
from gleanery.duplicates import look_alikes

THRESHOLDS = [round(0.48 + 0.02 * step, 2) for step in range(10)]
SETS, GIVEN = ("restaurants", "cora"), ("fields", "text")


def f1(name, given, threshold):
    look_alikes.THRESHOLD, records = threshold, load(name)
    return by_pairs(records, gleanery.group_duplicates(rows_of(records, given), similar=True))["F1"]


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--write", action="store_true", help="write duplicates/look_alikes.json")
    write = parser.parse_args().write
    scores, allowed = {name: {} for name in SETS}, []
    for threshold in THRESHOLDS:
        found = {f"{n}, {given}: F1": f1(n, given, threshold) for n in SETS for given in GIVEN}
        print(threshold, *(f"{name} {value:.3f}" for name, value in found.items()), sep="  ")
        for name in SETS:
            scores[name][threshold] = fmean(found[f"{name}, {given}: F1"] for given in GIVEN)
        if all(value >= FLOORS[name] for name, value in found.items()):
            allowed.append(threshold)
    best = max(allowed, key=lambda one: fmean(scores[name][one] for name in SETS))
    print("chosen:", best)
    for name, other in (SETS, SETS[::-1]):
        theirs = max(THRESHOLDS, key=scores[other].get)
        print(f"{name}, at the best for {other}: {scores[name][theirs]:.3f}")
    if write:
        file = files("gleanery.duplicates") / "look_alikes.json"
        file.write_text(json.dumps({"threshold": best}) + "\n", newline="\n")


if __name__ == "__main__":
    main()
