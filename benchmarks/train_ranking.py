"""Fit the weights that rank a page's candidate lists, and cross-validate them by site.

    python -m benchmarks.train_ranking [--write]

The model is a softmax over a page's candidates and "no list", linear in the features of
`gleanery.rules.learning.features`. It learns from the labelled pages, from the same pages with
their list cut short or cut out, from pages of one article or item, and from small generated pages.
"""

import argparse
import json
from collections import Counter
from dataclasses import dataclass, replace
from importlib.resources import files

import numpy as np

from benchmarks.list_pages import FOLDS, detail_pages, fold_of, labelled_pages, squeeze
from benchmarks.made_pages import Maker
from gleanery.pages.page import Page
from gleanery.rules.learning import ranking
from gleanery.rules.learning.outline import Outline

MADE_PAGES = 1500
WEIGHT = {"list": 1.0, "no list": 2.0, "detail": 0.8, "short": 0.3, "cut": 0.1, "made": 0.3}
PENALTY = 0.4
PLAIN_SCALE = 2.0
"""Scaling the plain-page terms up eases their penalty, so generated pages mostly move those."""


@dataclass
class Example:
    name: str
    site: str
    kind: str
    plainness: float
    features: list
    """The page's own features, which stand for "no list", then each candidate's."""
    spans: list
    merits: list
    """How right each of those answers is, from 0 to 1."""


def agreement(candidate, outline, truth):
    """Return the F1 of a candidate's records, by the share of the true values that they hold."""
    count = len(candidate.records)
    free = {at: squeeze("".join(map(outline.text, candidate.parts(at)))) for at in range(count)}
    found = 0.0
    for values in filter(None, truth):
        longest = max(values, key=len)
        held = {
            at: np.mean([v in text for v in values]) for at, text in free.items() if longest in text
        }
        if held and held[best := max(held, key=held.get)] > 0.5:
            del free[best]
            found += 0.5 + held[best] / 2
    return 2 * found / (len(truth) + count)


def measure(page):
    outline = Outline()
    found, features, plainness = ranking.measure(page, outline, outline.read(page.tree.body))
    return outline, found, (plainness, features, [candidate.span() for candidate in found])


def real_examples(labelled):
    truth = labelled.truth
    page = Page.from_saved(labelled.data, truth["url"])
    outline, found, features = measure(page)
    if not truth["records"]:
        yield Example(
            labelled.name, truth["site"], "no list", *features, [1.0] + [0.0] * len(found)
        )
        return
    values = [
        [
            text
            for at, value in enumerate(row)
            if at not in truth["link_columns"] and (text := squeeze(value))
        ]
        for row in truth["records"]
    ]
    merits = [agreement(candidate, outline, values) for candidate in found]
    yield Example(labelled.name, truth["site"], "list", *features, [0.0, *merits])
    if max(merits, default=0) < 0.9:
        return
    best = found[int(np.argmax(merits))]
    for pager in page.tree.css("[class*=pagin i], [class*=pager i], [class*=pages i]"):
        if len(pager.text(strip=True)) < 200:
            pager.decompose()
    # With four records it is a search that found little; with none, one that found nothing.
    for kind, kept in (("short", 4), ("cut", 0)):
        for at in range(kept, len(best.records) if kept else min(4, len(best.records))):
            for part in best.parts(at):
                part.node.decompose()
        outline, found, features = measure(Page(page.tree.html, truth["url"] * bool(kept)))
        merits = [agreement(candidate, outline, values[:kept]) for candidate in found]
        yield Example(labelled.name, truth["site"], kind, *features, [float(not kept), *merits])


def made_example(seed):
    has_list = seed % 3 > 0
    url, html = Maker(seed).page(has_list)
    _, found, features = measure(Page(html, url))
    merits = []
    for candidate in found:
        right = sum("data-truth" in record.attributes for record in candidate.records)
        is_short = candidate.tails is None and candidate.records[0].node.css_matches(
            "dt, tr.a, h2[data-truth], h3[data-truth]"
        )
        # A row of headings is set aside later, when the rule is built.
        count = len(candidate.records) - (
            right > 0 and "data-truth" not in candidate.records[0].attributes
        )
        merits.append(2 * right / (count + html.count("data-truth") or 1) / (1 + is_short))
    return Example(str(seed), str(seed), "made", *features, [float(not has_list), *merits])


def as_arrays(examples, names):
    most = max(len(example.features) for example in examples)
    values = np.zeros((len(examples), most, len(names)))
    merits = np.full((len(examples), most), -1.0)
    for at, example in enumerate(examples):
        count = len(example.features)
        values[at, :count] = [[row.get(name, 0.0) for name in names] for row in example.features]
        merits[at, :count] = example.merits
    plainness = np.array([example.plainness for example in examples])[:, None, None]
    return np.concatenate([values, values * plainness * PLAIN_SCALE], axis=2), merits


def chances(values, merits, weights):
    scores = np.where(merits < 0, -np.inf, values @ weights)
    odds = np.exp(scores - scores.max(axis=1, keepdims=True))
    return odds / odds.sum(axis=1, keepdims=True)


def fit(values, merits, importance):
    """Maximise the penalised likelihood of the right answers, by Newton's method."""
    right = (merits >= merits.max(axis=1, keepdims=True) - 0.01) & (merits > 0.5)
    usable = right.any(axis=1)
    values, merits, importance = values[usable], merits[usable], importance[usable]
    target = right[usable] / right[usable].sum(axis=1, keepdims=True)
    weights = np.zeros(values.shape[2])
    for step in range(12):
        chance = chances(values, merits, weights)
        gradient = np.einsum("p,pc,pcs->s", importance, chance - target, values) + PENALTY * weights
        centred = values - np.einsum("pc,pcs->ps", chance, values)[:, None]
        scaled = (centred * np.sqrt(importance[:, None] * chance)[..., None])[merits >= 0]
        curvature = scaled.T @ scaled + PENALTY * np.eye(len(weights))
        weights -= np.linalg.solve(curvature, gradient) * (0.5 if step < 4 else 1)
    return weights


def train(examples):
    """Return the weights fitted on all examples, and for each fold those fitted without it."""
    names = sorted({name for example in examples for row in example.features for name in row})
    values, merits = as_arrays(examples, names)
    # The pages of one item's template are all alike, so they share a site's weight.
    alike = Counter(example.site for example in examples if example.kind == "detail")
    importance = np.array(
        [WEIGHT[e.kind] / (alike[e.site] if e.kind == "detail" else 1) for e in examples]
    )
    folds = np.array([fold_of(example.site) for example in examples])
    fitted = [
        fit(values[kept], merits[kept], importance[kept])
        for kept in [folds >= 0, *(folds != fold for fold in range(FOLDS))]
    ]
    pairs = [(weights.reshape(2, -1).T * [1, PLAIN_SCALE]).round(3).tolist() for weights in fitted]
    whole, *by_fold = (dict(zip(names, each, strict=True)) for each in pairs)
    return whole, by_fold


def examples_from(pages, details):
    examples = [example for labelled in pages for example in real_examples(labelled)]
    for labelled in details:
        (example,) = real_examples(labelled)
        examples.append(replace(example, kind="detail"))
    return examples + [made_example(seed) for seed in range(MADE_PAGES)]


def chosen(example, weights):
    answers = ranking.probabilities(example.features, example.plainness, weights)
    has_list = ranking.has_list(answers, example.spans, example.features)
    return 1 + int(np.argmax(answers[1:])) if has_list else 0


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("--write", action="store_true", help="replace the package's weights")
    options = parser.parse_args()
    examples = examples_from(labelled_pages(), detail_pages())
    weights, by_fold = train(examples)
    for kind in WEIGHT:
        merits = [e.merits[chosen(e, by_fold[fold_of(e.site)])] for e in examples if e.kind == kind]
        print(f"{kind}: {np.mean(merits):.3f} right over {len(merits)} pages, cross-validated")
    if options.write:
        path = files("gleanery.rules.learning") / "ranking.json"
        lines = [f"  {json.dumps(name)}: {pair}" for name, pair in weights.items()]
        path.write_text("{\n" + ",\n".join(lines) + "\n}\n", encoding="utf-8")


if __name__ == "__main__":
    main()
