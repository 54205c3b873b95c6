"""How well, and how fast, the main list of a real page is found and read.

    python -m benchmarks.extraction [--check]

The shipped weights have seen every site, so the accuracy is also measured with each site read by
weights that were fitted without it. `--check` measures the shipped weights only.
"""

import argparse
import runpy
import sys
from contextlib import ExitStack
from statistics import fmean
from unittest.mock import patch

import gleanery
from benchmarks import train_confidence, train_ranking, train_roles
from benchmarks.common import SHARED, hold, timed
from benchmarks.list_pages import FOLDER, detail_pages, fold_of, labelled_pages, squeeze
from gleanery.pages.page import Page
from gleanery.rules.featured import offers as finished_offers
from gleanery.rules.learning.learn import offers

FLOORS = {
    "record_f1": 0.975,
    "field_f1": 0.945,
    "upstream_field_f1": 0.895,
    "fully_right": 0.80,
    "pair_field_f1": 0.935,
    "ready": 0.65,
    "named": 0.92,
    "kept": 0.96,
    "confidence_auc": 0.74,
}
CEILINGS = {"false_list": 0.08, "false_list_on_details": 0.14, "clutter": 0.05}


def read(page, rule=None):
    return gleanery.extract(page.data, url=page.truth["url"], rule=rule)


def cuts_otherwise(truth, records):
    """Tell whether labels keep a line of several cells whole, or want one tag of a list."""
    texts = [[squeeze(cell) for cell in record.values() if "//" not in cell] for record in records]
    cells = {cell for row in texts for cell in row}
    lists = [cell.split(", ") for record in records for cell in record.values()]
    items = {squeeze(item) for some in lists if max(map(len, some)) < 40 for item in some}

    labels = [squeeze(name) for name in next(iter(records), ())]

    def is_made_of(value, row):
        rest, count = value, 0
        for cell in sorted(filter(None, row), key=len, reverse=True):
            rest, count = rest.replace(cell, "", 1), count + (cell in rest)
        for label in labels:
            rest = rest.replace(label, "", 1)
        return count > 1 and 4 * len(rest) <= len(value)

    def is_line(value):
        return any(is_made_of(value, row) for row in texts)

    for at, column in enumerate(zip(*truth["records"], strict=True)):
        values = [*filter(None, map(squeeze, column))]
        otherwise = sum(v not in cells and (v in items or is_line(v)) for v in values)
        if at not in truth["link_columns"] and 4 * otherwise > len(values):
            return True
    return False


def accuracy(pages, details, learn=read):
    """Score each page's listing, and its rule on the other page of the same template."""
    sys.path.append(str(SHARED / "tools"))
    lists, tables = (runpy.run_module(name) for name in ("score_lists", "score_tables"))
    labels = tables["read_labels"](FOLDER / "names.jsonl")
    by_name = {page.name: page for page in pages}
    scores, usability, upstream, pairs, confidence = [], [], [], [], []
    cut_alike = []
    for page in pages:
        listing, truth = learn(page), page.truth
        prediction = {"records": listing.records}
        scores.append(lists["score_page"](truth, prediction))
        if listing.records:
            confidence.append((listing.rule.confidence, scores[-1].get("fully_right", 0)))
        if not truth["records"]:
            continue
        html = page.data.decode(truth["encoding"], "replace")
        usability.append(
            tables["score_table"](truth, labels[page.name], html, prediction)["scores"]
        )
        if not cuts_otherwise(truth, listing.records):
            stated = listing.rule.confidence if listing.rule else 0
            cut_alike.append((stated, scores[-1]["fully_right"], usability[-1]["ready"]))
        if truth["labelled_by"] == "upstream":
            upstream.append(scores[-1]["field_f1"])
        if (other := by_name.get(truth.get("pair"))) and other.truth["records"]:
            records = read(other, listing.rule).records if listing.rule else []
            pairs.append(lists["score_page"](other.truth, {"records": records})["field_f1"])
    return {
        **lists["average"](scores),
        **tables["average"](usability),
        "upstream_field_f1": fmean(upstream),
        "pair_field_f1": fmean(pairs),
        "false_list_on_details": fmean(bool(learn(page).records) for page in details),
        "confidence_auc": train_confidence.auc(confidence),
        "confidence": confidence,
        "cut_alike": cut_alike,
    }


def cross_validated(pages, details):
    _, ranking = train_ranking.train(train_ranking.examples_from(pages, details))
    folds = {
        "learning.ranking._weights": ranking,
        "learning.roles.model": (roles := train_roles.by_fold(*train_roles.examples_from(pages))),
        "learning.column_names.model": roles,
        "doubts.weights": train_confidence.by_fold(train_confidence.examples_from(pages)),
    }

    def learn(page):
        with ExitStack() as stack:
            for name, fitted in folds.items():
                weights = fitted[fold_of(page.truth["site"])]
                stack.enter_context(patch(f"gleanery.rules.{name}", return_value=weights))
            return read(page)

    return accuracy(pages, details, learn)


def show(title, figures):
    print(f"{title}: " + ", ".join(f"{name} {figures[name]:.3f}" for name in FLOORS | CEILINGS))
    stated, right, ready = zip(*figures["cut_alike"], strict=True)
    print(
        f"  {len(right)} pages whose labels cut lines and tags as gleanery does:"
        f" fully_right {fmean(right):.3f}, ready {fmean(ready):.3f},"
        f" confidence_auc {train_confidence.auc([*zip(stated, right, strict=True)]):.3f}"
    )
    for low, high in ((0, 0.6), (0.6, 0.8), (0.8, 0.9), (0.9, 1.01)):
        if some := [pair for pair in figures["confidence"] if low <= pair[0] < high]:
            said, right = map(fmean, zip(*some, strict=True))
            print(
                f"  {len(some)} pages at a mean confidence of {said:.2f}: {right:.2f} fully right"
            )


def show_speed(pages):
    saved = [(page.data, page.truth["url"]) for page in pages]
    with timed() as learning:
        for data, url in saved:
            next(offers(Page.from_saved(data, url)))
    with timed() as judging:
        for data, url in saved:
            next(finished_offers(Page.from_saved(data, url)))
    with timed() as whole:
        for data, url in saved:
            gleanery.extract(data, url=url)
    print(f"CPU ms a page, from bytes to a rule: {learning.cpu / len(pages) * 1000:.1f}")
    print(f"CPU ms a page, with its table read and judged: {judging.cpu / len(pages) * 1000:.1f}")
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
    pages, details = labelled_pages(), detail_pages()
    figures = accuracy(pages, details)
    show(f"{len(pages)} pages, shipped weights", figures)
    if options.check:
        hold(figures, FLOORS, CEILINGS)
    else:
        show_speed(pages)
        show("Cross-validated by site", cross_validated(pages, details))


if __name__ == "__main__":
    main()
