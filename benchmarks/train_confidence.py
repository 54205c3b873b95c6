"""Fit the chance that a learned table is right, and cross-validate it by site.

    python -m benchmarks.train_confidence [--write]

The model is logistic in the features of `gleanery.rules.doubts`. Few pages are wrong in any one
way, so each doubt starts from a weight against the table, and the data moves it from there.
"""

import argparse
import json
import runpy
from importlib.resources import files

import numpy as np

from benchmarks.common import SHARED
from benchmarks.list_pages import FOLDS, fold_of, labelled_pages
from gleanery.pages.page import Page
from gleanery.rules.apply import read_records
from gleanery.rules.doubts import assess, unread_records
from gleanery.rules.extract import read_listing

DOUBTS = ("unread", "adverts", "lacking", "two_fields", "mixed", "one_field")
PRIOR, PENALTY = -0.7, 4.0


def examples_from(pages):
    """Return the site, the features and whether the table is fully right, for each list."""
    score = runpy.run_path(str(SHARED / "tools/score_lists.py"))["score_page"]
    examples = []
    for labelled in pages:
        truth = labelled.truth
        page = Page.from_saved(labelled.data, truth["url"])
        listing = read_listing(page)
        if truth["records"] and listing.records and listing.rule.kind == "html":
            reading = read_records(listing.rule, page)
            found = assess(listing.rule, reading, unread_records(listing.rule, page, reading))
            is_right = score(truth, {"records": listing.records})["fully_right"]
            examples.append((truth["site"], found.features, is_right))
    return examples


def fit(examples):
    """Maximise the penalised likelihood, by Newton's method."""
    names = sorted({*DOUBTS, *(name for _, features, _ in examples for name in features)})
    values = np.array([[each.get(name, 0) for name in names] for _, each, _ in examples], float)
    right = np.array([is_right for *_, is_right in examples])
    weights = prior = np.array([PRIOR * (name in DOUBTS) for name in names])
    penalty = np.array([0.01 if name == "bias" else PENALTY for name in names])
    for _ in range(20):
        chance = 1 / (1 + np.exp(-values @ weights))
        gradient = values.T @ (chance - right) + penalty * (weights - prior)
        curvature = (values.T * chance * (1 - chance)) @ values + np.diag(penalty)
        weights = weights - np.linalg.solve(curvature, gradient)
    return dict(zip(names, weights.round(2).tolist(), strict=True))


def by_fold(examples):
    """Return for each fold the weights that are fitted without its sites."""
    return [fit([e for e in examples if fold_of(e[0]) != at]) for at in range(FOLDS)]


def auc(pairs):
    """Return the chance that a right page has more confidence than a wrong one."""
    right, wrong = (np.array([c for c, is_right in pairs if is_right == side]) for side in (1, 0))
    return float(np.mean(np.sign(right[:, None] - wrong) + 1) / 2)


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("--write", action="store_true", help="replace the package's weights")
    options = parser.parse_args()
    examples = examples_from(labelled_pages())
    fitted = by_fold(examples)
    pairs = [
        (sum(fitted[fold_of(site)][name] * value for name, value in features.items()), is_right)
        for site, features, is_right in examples
    ]
    print(f"AUC {auc(pairs):.3f} over {len(pairs)} pages, cross-validated")
    if options.write:
        text = json.dumps(fit(examples), indent=2) + "\n"
        (files("gleanery.rules") / "doubts.json").write_text(text, encoding="utf-8")


if __name__ == "__main__":
    main()
