"""How often a table is fully right when the page's first true record is given as the example.

    python -m benchmarks.examples [--check] [--misses]

A third of the sites, chosen by a hash of the name, were kept aside while the method was written.
Their misses have been looked at once since.
`--misses` names the wrong pages of the other sites only.
"""

import argparse
import runpy
from statistics import fmean
from zlib import crc32

import gleanery
from benchmarks.common import SHARED, hold, timed
from benchmarks.list_pages import labelled_pages
from gleanery.errors import GleaneryError

FLOORS = {"fully_right": 0.9}


def is_kept_aside(page):
    return crc32(page.truth["site"].encode()) % 3 == 0


def by_first_record(page):
    examples = {f"c{at}": value for at, value in enumerate(page.truth["records"][0]) if value}
    try:
        return gleanery.extract(page.data, page.truth["url"], examples=examples).records, examples
    except GleaneryError:
        return [], examples


def scores(page, score_page):
    """Score the whole table, and then the examples' columns alone against their own truth."""
    records, examples = by_first_record(page)
    whole = score_page(page.truth, {"records": records})
    first = page.truth["records"][0]
    asked = [
        [cell * bool(given) for cell, given in zip(row, first, strict=True)]
        for row in page.truth["records"]
    ]
    named = [{name: record[name] for name in examples} for record in records]
    alone = score_page(page.truth | {"records": [*filter(any, asked)]}, {"records": named})
    return whole | {"named_columns_right": alone["fully_right"], "refused": float(not records)}


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("--check", action="store_true", help="fail if a figure is past its floor")
    parser.add_argument("--misses", action="store_true", help="name the pages that are wrong")
    options = parser.parse_args()
    score_page = runpy.run_path(str(SHARED / "tools/score_lists.py"))["score_page"]
    pages = [page for page in labelled_pages() if page.truth["records"]]
    pages = [page for page in pages if not (options.misses and is_kept_aside(page))]
    with timed() as cost:
        scored = [(page, scores(page, score_page)) for page in pages]
    groups = {
        "used in development": [each for page, each in scored if not is_kept_aside(page)],
        "kept aside": [each for page, each in scored if is_kept_aside(page)],
        "in all": [each for _, each in scored],
    }
    for title, some in groups.items():
        figures = {name: fmean(each[name] for each in some) for name in (some or [()])[0]}
        shown = ", ".join(f"{name} {value:.3f}" for name, value in figures.items())
        print(f"{len(some)} pages {title}: {shown}")
    print(f"CPU ms a page, with scoring: {cost.cpu / len(pages) * 1000:.0f}")
    for page, each in scored if options.misses else ():
        if not (each["fully_right"] and each["named_columns_right"]):
            print(page.name, *(f"{value:.2f}" for value in each.values()))
    if options.check:
        hold(figures, FLOORS)


if __name__ == "__main__":
    main()
