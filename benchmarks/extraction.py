"""How well, and how fast, the main list of a real page is found and read.

    python -m benchmarks.extraction [--check]

The shipped ranking weights have seen every site, so the accuracy is also measured with each site
ranked by weights that were fitted without it. `--check` measures the shipped weights only.
"""

import argparse
import runpy
from statistics import fmean
from unittest.mock import patch

import gleanery
from benchmarks.common import SHARED, hold, timed
from benchmarks.list_pages import labelled_pages
from gleanery.pages.page import Page
from gleanery.rules.learning.learn import offers

FLOORS = {
    "record_f1": 0.975,
    "field_f1": 0.945,
    "upstream_field_f1": 0.895,
    "fully_right": 0.80,
    "pair_field_f1": 0.935,
}
CEILINGS = {"false_list": 0.11}


def read(page, rule=None):
    return gleanery.extract(page.data, url=page.truth["url"], rule=rule)


def accuracy(pages, listings):
    """Score each page's listing, and its rule on the other page of the same template."""
    scorer = runpy.run_path(str(SHARED / "tools/score_lists.py"))
    by_name = {page.name: page for page in pages}
    scores, upstream, pairs = [], [], []
    for page, listing in zip(pages, listings, strict=True):
        scores.append(scorer["score_page"](page.truth, {"records": listing.records}))
        if page.truth["labelled_by"] == "upstream" and page.truth["records"]:
            upstream.append(scores[-1]["field_f1"])
        if (other := by_name.get(page.truth.get("pair"))) and other.truth["records"]:
            records = read(other, listing.rule).records if listing.rule else []
            pairs.append(scorer["score_page"](other.truth, {"records": records})["field_f1"])
    return scorer["average"](scores) | {
        "upstream_field_f1": fmean(upstream),
        "pair_field_f1": fmean(pairs),
    }


def cross_validated(pages):
    from benchmarks.train_ranking import examples_from, fold_of, train

    _, by_fold = train(examples_from(pages))
    listings = []
    for page in pages:
        weights = by_fold[fold_of(page.truth["site"])]
        with patch("gleanery.rules.learning.ranking._weights", return_value=weights):
            listings.append(read(page))
    return accuracy(pages, listings)


def show(title, figures):
    print(f"{title}: " + ", ".join(f"{name} {figures[name]:.3f}" for name in FLOORS | CEILINGS))


def show_speed(pages):
    saved = [(page.data, page.truth["url"]) for page in pages]
    with timed() as learning:
        for data, url in saved:
            next(offers(Page.from_saved(data, url)))
    with timed() as whole:
        for data, url in saved:
            gleanery.extract(data, url=url)
    print(f"CPU ms a page, from bytes to a rule: {learning.cpu / len(pages) * 1000:.1f}")
    print(
        f"CPU ms a page, from bytes to records and next page: {whole.cpu / len(pages) * 1000:.1f}"
    )
    for count in (500, 5_000, 50_000):
        rows = "".join(
            f"<tr><td>{n}<td><a href=/{n}>Load {n * 7}</a><td>City {n % 50}<td>{n % 900}元"
            for n in range(count)
        )
        with timed() as cost:
            listing = gleanery.extract(f"<table><tr><th>No<th>Load<th>City<th>Price{rows}</table>")
        print(
            f"{len(listing.records):,} of {count:,} rows: {cost.cpu / count * 1e6:.0f} CPU µs a row"
        )


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("--check", action="store_true", help="fail if a figure is past its floor")
    options = parser.parse_args()
    pages = labelled_pages()
    figures = accuracy(pages, [read(page) for page in pages])
    show(f"{len(pages)} pages, shipped weights", figures)
    if options.check:
        hold(figures, FLOORS, CEILINGS)
    else:
        show_speed(pages)
        show("Cross-validated by site", cross_validated(pages))


if __name__ == "__main__":
    main()
