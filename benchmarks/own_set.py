"""Accuracy on the repository's own pages: a floor that needs no outside data.

python -m benchmarks.own_set [--check]
"""

import argparse
from collections import defaultdict
from statistics import fmean

import gleanery
from benchmarks.common import hold
from benchmarks.own_pages import URL, own_pages

FLOORS = {"right": 1.0, "named": 1.0, "no clutter": 1.0, "next page": 1.0, "no false list": 1.0}


def columns_of(records):
    return {name: [record[name] for record in records] for name in next(iter(records), ())}


def score(page):
    listing = gleanery.extract(page.html, url=URL)
    found, true = columns_of(listing.records), columns_of(page.records)
    if not true:
        return {"no false list": not found}
    others = [cells for cells in found.values() if cells not in true.values()]
    return {
        "right": all(cells in found.values() for cells in true.values()),
        "named": fmean(found.get(name) == cells for name, cells in true.items()),
        # A link that the truth leaves out is still worth having.
        "no clutter": all(cells[0].startswith("https://") for cells in others),
        "next page": listing.next_url == page.next_url,
    }


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--check", action="store_true")
    asked, scores = parser.parse_args(), defaultdict(list)
    for name, page in own_pages():
        for measure, value in score(page).items():
            scores[measure].append(value)
            if value < 1 and not asked.check:
                print(f"{name}: {measure} {value:.2f}")
    figures = {measure: fmean(values) for measure, values in scores.items()}
    print(", ".join(f"{measure} {value:.3f}" for measure, value in figures.items()))
    if asked.check:
        hold(figures, FLOORS)


if __name__ == "__main__":
    main()
