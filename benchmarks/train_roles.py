"""Fit the weights that give a field its role, and cross-validate them by site.

    python -m benchmarks.train_roles [--write]

The model is a softmax over roles, linear in the features of `gleanery.rules.learning.roles`. It
learns from the labelled columns of the list pages, each also with its classes taken away, and from
the unlabelled ones whose heading, label or class is one plain word for a role.
"""

import argparse
import json
import re
from collections import Counter, defaultdict
from dataclasses import dataclass
from importlib.resources import files
from unittest.mock import patch

import numpy as np

from benchmarks.list_pages import FOLDER, FOLDS, fold_of, labelled_pages, squeeze
from gleanery.pages.page import Page
from gleanery.pages.text import visible_text
from gleanery.rules.learning import roles
from gleanery.rules.learning.learn import offers
from gleanery.rules.learning.vocabulary import role_of, role_of_name, words_in

ROLES = "title description date price author category location rating count code rank site other"
PENALTY, WORD_PENALTY = 0.25, 1.0
WEIGHT = {"labelled": 1.0, "without classes": 0.5, "named by the page": 0.4}
FEWEST_SITES = 3
"""A class's word is a feature if this many sites use it."""
LAYOUT_SITES = 7
"""A word that is in the classes of this many sites, and names no role, is about layout."""


@dataclass
class Example:
    site: str
    kind: str
    features: dict
    roles: list
    """Any of these is right."""


def evidence_on(page):
    """Return what the learner knows of each text field of a page's main list."""
    seen = []

    def record(fields):
        seen.append(roles.evidence(fields))
        return seen[-1]

    with patch("gleanery.rules.learning.column_names.evidence", record):
        return seen[-1] if next(offers(page)) and seen else {}


def without_classes(features):
    return {k: v for k, v in features.items() if not k.startswith(("class ", "outer ", "word "))}


def examples_on(page, truth, labels):
    found, site = evidence_on(page), truth["site"]
    for at, label in enumerate(labels):
        if not label or at in truth["link_columns"] or not found:
            continue
        values = {squeeze(row[at]) for row in truth["records"]} - {""}
        shares = {f: np.mean([squeeze(v) in values for v in f.filled]) for f in found}
        best = max(shares, key=lambda f: (shares[f] > 0.5) * len(f.filled))
        wanted = [role for role in label["roles"] if role in ROLES.split()]
        if shares[best] > 0.5 and wanted:
            features = found.pop(best).features
            yield Example(site, "labelled", features, wanted)
            yield Example(site, "without classes", without_classes(features), wanted)
    for field, known in found.items():
        plain = [name[0] for name in known.names if len(name) == 1]
        role = role_of_name(field.label) if field.label else role_of("".join(plain[:1]))
        if role and role != "title":
            yield Example(site, "named by the page", without_classes(known.features), [role])


def examples_from(pages):
    """Return the examples, and the words that may name a column though they have no role."""
    lines = map(json.loads, (FOLDER / "names.jsonl").read_bytes().splitlines())
    labels = {line["page"]: line["columns"] for line in lines}
    examples, in_text, in_classes = [], defaultdict(set), defaultdict(set)
    for labelled in pages:
        truth = labelled.truth
        page = Page.from_saved(labelled.data, truth["url"])
        examples += examples_on(page, truth, labels.get(labelled.name, ()))
        for word in set(re.findall(r"(?<!\S)[A-Z]?[a-z]{4,14}(?![^\s,])", visible_text(page))):
            in_text[word.lower()].add(truth["site"])
        for written in {node.attrs["class"] or "" for node in page.tree.css("[class]")}:
            for word in words_in(written):
                in_classes[word].add(truth["site"])
    real = [word for word, sites in in_text.items() if len(sites) > 1]
    return examples, sorted(word for word in real if len(in_classes[word]) < LAYOUT_SITES)


def fit(examples, words):
    """Maximise the penalised likelihood of the right roles, by gradient descent with momentum."""
    uses = Counter(name for _, name in {(e.site, name) for e in examples for name in e.features})
    names = sorted(name for name, count in uses.items() if count >= FEWEST_SITES)
    values = np.array([[e.features.get(name, 0.0) for name in names] for e in examples], float)
    right = np.array([[role in e.roles for role in ROLES.split()] for e in examples])
    # A site counts the same, however many of its pages there are.
    pages = Counter(e.site for e in examples if e.kind == "labelled" and "title" in e.roles)
    importance = np.array([[WEIGHT[e.kind] / max(pages[e.site], 1)] for e in examples])
    penalty = np.array([[WORD_PENALTY if n.startswith("word ") else PENALTY] for n in names])
    pace = 2 / (np.linalg.norm(values * np.sqrt(importance), 2) ** 2)
    weights = previous = np.zeros((len(names), right.shape[1]))
    for step in range(500):
        ahead = weights + step / (step + 3) * (weights - previous)
        odds = np.exp(values @ ahead)
        error = odds / odds.sum(1, keepdims=True) - odds * right / (odds * right).sum(
            1, keepdims=True
        )
        previous, weights = (
            weights,
            ahead - pace * (values.T @ (error * importance) + penalty * ahead),
        )
    fitted = dict(zip(names, weights.round(2).tolist(), strict=True))
    return roles.Model(ROLES.split(), fitted, frozenset(words))


def by_fold(examples, words):
    """Return for each fold the model that is fitted without its sites."""
    return [fit([e for e in examples if fold_of(e.site) != at], words) for at in range(FOLDS)]


def write(model):
    weights = ",\n".join(f"  {json.dumps(k)}: {v}" for k, v in model.weights.items())
    text = f'{{\n"roles": {json.dumps(model.roles)},\n"weights": {{\n{weights}\n}},\n'
    text += f'"words": {json.dumps(" ".join(sorted(model.words)))}\n}}\n'
    (files("gleanery.rules.learning") / "roles.json").write_text(text, encoding="utf-8")


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("--write", action="store_true", help="replace the package's weights")
    options = parser.parse_args()
    examples, words = examples_from(labelled_pages())
    models, right = by_fold(examples, words), defaultdict(list)
    for example in examples:
        with patch.object(roles, "model", return_value=models[fold_of(example.site)]):
            chances = roles.chances(example.features)
        right[example.kind].append(max(chances, key=chances.get) in example.roles)
    for kind, some in right.items():
        print(f"{kind}: {np.mean(some):.3f} right over {len(some)} columns, cross-validated")
    if options.write:
        write(fit(examples, words))


if __name__ == "__main__":
    main()
