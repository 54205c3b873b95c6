"""Fit a topic crawl's link weights and its scale of scores, from nothing.

    python -m benchmarks.train_focus [--write] [--keep-links | --report] [--semantic WORKSPACE]

Crawls are simulated in one process, with the product's own page reader, features and ranker, on
the `given` and `tuning` topics of benchmarks/focus.py. The `held_out` topics are only reported.

1. Imitation (DAgger): crawl, keep samples of the frontier, and fit a softmax over each sample's
   links to what the labels say they are worth. Crawl again with those weights, and so on.
2. The scale: a coordinate search for the best F1 of the marked pages, on those crawls' pages.
3. An evolution strategy then tunes the link weights for harvest rate and recall themselves.
4. Coordinate searches fit the extras, and the review that ends a run.

`--keep-links` leaves out steps 1 to 3. The weights of meaning are fitted only with `--semantic`,
which names a workspace that has a sentence model.
"""

import argparse
import json
import random
from functools import cache
from importlib.resources import files
from math import exp, log, log1p, sqrt
from pathlib import Path
from statistics import mean, median

import numpy as np
from msgspec import structs

from benchmarks.focus import FLOORS, MEASURES, topic_sets
from gleanery.crawl.topic import relevance
from gleanery.crawl.topic.classifier import TopicClassifier
from gleanery.crawl.topic.counters import buckets
from gleanery.crawl.topic.failures import Failures
from gleanery.crawl.topic.features import link_features
from gleanery.crawl.topic.learner import Learner
from gleanery.crawl.topic.link_ranker import _HALF_WARM, LinkRanker
from gleanery.crawl.topic.meaning import Meaning
from gleanery.crawl.topic.relevance import RelevanceScorer, Zones, by_rank, make_centroid
from gleanery.crawl.topic.review import final_scores
from gleanery.crawl.topic.weights import SCALE, WEIGHTS
from gleanery.pages.links import links
from gleanery.pages.main_content import content
from gleanery.pages.page import Page
from gleanery.store.state import CandidateLink, Centroid, Observation
from gleanery.text.encoder import encoder_of
from gleanery.text.pipeline import Pipeline

NAMES = list(WEIGHTS.links)
PIPELINE = Pipeline()
SITE = "http://127.0.0.1"
READY = 9  # What a topic job passes to its ranker by default.

ROUNDS, SAMPLES, BEST_LINKS, OTHER_LINKS = 4, 24, 96, 32
# A link is worth 1 if it is relevant, and more for the relevant pages that it leads to.
UNREAD_WORTH, UNSEEN_WORTH = 0.3, 0.5
PENALTY, STEPS, LEARNING_RATE = 0.005, 120, 0.08
# Only the order of links matters, but `link_ranker.TOLERANCE` assumes this standard deviation.
SPREAD = 4.0
GENERATIONS, PAIRS, NOISE, STEP = 12, 6, 0.4, 0.25
MOST_AVERAGED = 24
FLOOR_MARGIN = 0.005  # A small change in how pages are read must not break a floor.
# The search starts from the middle of each list.
SCALES = {
    "typical_cosine": [0.05, 0.06, 0.065, 0.07, 0.075, 0.08, 0.1],
    "offset": [-0.3, 0.0, 0.15, 0.3, 0.45, 0.6, 0.9],
    "slope": [1.0, 1.25, 1.5, 2.0, 2.5],
    "classifier": [1.5, 2.5, 3.5, 5.0, 7.0],
    "floor": [0.05, 0.1, 0.15],
}
EXTRAS = {"link_meaning": [8.0, 12.0, 18.0], "page_meaning": [0.0, 2.0, 4.0]}
EXAMPLE_TERMS = [0.2, 0.35, 0.6]
REVIEW = {
    "words": [2.0, 3.5, 5.0, 6.5, 8.0],
    "parents": [0.0, 1.5, 3.0, 4.5, 6.0],
    "offset": [-0.3, 0.0, 0.15, 0.3, 0.45, 0.6, 0.9],
    "level": [0.0, 0.3, 0.6, 0.9, 1.2],
    "meaning": [0.0, 2.0, 4.0, 6.0, 9.0],
}
EXAMPLE_BIASES, EXAMPLES = [1.2, 1.5, 1.8, 2.1, 2.4], 3
LEAST_GAIN = 0.002  # A smaller gain in F1 is noise, and moves no setting.


@cache
def corpus(name):
    from focus_corpus import load_pages, url_path

    return {url_path(name, page, opaque=True): page for page in load_pages(name)}


@cache
def read(name, path):
    """Return what no topic changes: a page's text, zones, links and hashed words."""
    from focus_corpus import render

    pages = corpus(name)
    page = Page(render(pages[path], list(pages), name.rpartition("-")[2]), SITE + path)
    found = content(page)
    text = found.title, found.meta, found.text
    zones = Zones.of(PIPELINE, *text)
    terms = np.array(buckets(zones.body), np.intp)
    return text, zones, links(page, found), buckets(zones.opening), terms


class Remembering:
    """A sentence model that reads each text once, however many crawls meet it."""

    def __init__(self, encoder):
        self.model, self._encoder, self._known = encoder.model, encoder, {}

    def meanings(self, texts):
        if new := [text for text in texts if text not in self._known]:
            self._known.update(zip(new, self._encoder.meanings(new), strict=True))
        return np.array([self._known[text] for text in texts]).reshape(-1, self.model.width)


class Topic:
    def __init__(self, given, by_examples=False):
        from focus_corpus import LINK, describe

        self.corpus = given["corpus"]
        paths, pages = list(corpus(self.corpus)), list(corpus(self.corpus).values())
        described = describe(given, pages, paths)
        self.seeds, self.relevant = described["seeds"], set(described["relevant"])
        picked = random.Random(0).sample(sorted(self.relevant), EXAMPLES * by_examples)
        self.examples = [read(self.corpus, path)[0] for path in picked]
        keywords = {} if by_examples else by_rank(given["keywords"])
        self.centroid = make_centroid(PIPELINE, keywords, self.examples)
        self.scorer = unscaled(self.centroid)
        self.visit = cache(self._visit)
        self.leads_to = {
            path: self.relevant.intersection(paths[int(n)] for n in LINK.findall(page.body))
            for path, page in zip(paths, pages, strict=True)
        }

    def _visit(self, path):
        _, zones, found, opening, terms = read(self.corpus, path)
        match = self.scorer.match(zones)
        within = {
            target: link
            for link in found
            if (target := link.url.removeprefix(SITE)) in self.leads_to
        }
        candidates = [
            CandidateLink(target, False, link_features(link, self.scorer, bool(match.found)))
            for target, link in within.items()
        ]
        return cosine_of(match), match.found, opening, terms, candidates, within

    def crawl(self, watch=None, encoder=None):
        """Return the paths fetched with a budget of 2R, one request at a time."""
        meaning = encoder and Meaning(encoder, self.centroid)
        weights = [keyword.weight for keyword in self.scorer.keywords]
        ranker = LinkRanker(weights, READY, None, meaning, has_keywords=not self.examples)
        learner = Learner(self.scorer, ranker, Failures(), meaning)
        for example in self.examples:
            learner.learn(learner.example(example, True))
        typical = self.centroid.typical if self.examples else SCALE.typical_cosine
        pages, seeds, seen = [], list(self.seeds), set(self.seeds)
        while len(pages) < 2 * len(self.relevant) and (seeds or ranker._front):
            if watch and not seeds:
                watch(self, ranker)
            path = seeds.pop(0) if seeds else max(ranker._front, key=ranker._front.get)
            cosine, keywords, opening, terms, candidates, anchors = self.visit(path)
            new = [key for key in anchors if meaning and key not in seen]
            vectors = new and meaning.of_anchors([anchors[key].text for key in new])
            vectors = dict(zip(new, vectors, strict=True))
            seen.update(new)
            for candidate in candidates:
                candidate.features.vector = vectors.get(candidate.key, b"")
            title, _, text = read(self.corpus, path)[0]
            closeness, vector = log(cosine / typical + SCALE.floor), learner.vector_of(title, text)
            score = learner.score(closeness, opening, vector)
            page = Observation(path, "", 0, closeness, score, keywords, opening, terms, candidates)
            page.vector = vector
            learner.learn(page)
            ranker.moves()
            pages.append(page)
        Topic.latest = learner, pages
        return [page.key for page in pages]

    def reviewed(self, encoder=None):
        """Crawl, and return harvest, recall, and a function that gives the final scores' F1."""
        fetched = self.crawl(encoder=encoder)
        evidence = Learner.evidence(*Topic.latest)

        def f1():
            return self._f1(fetched, final_scores(evidence, WEIGHTS.review))

        return *self.harvest(fetched), f1

    def harvest(self, fetched):
        """Return the harvest rate at R, and recall at 2R."""
        size = len(self.relevant)
        return [len(self.relevant.intersection(fetched[:n])) / size for n in (size, 2 * size)]

    def f1(self, fetched, ratios=None):
        """Return the F1 of the marked pages. `ratios` are their cosines over the typical one."""
        ratios = ratios or [self.visit(path)[0] / SCALE.typical_cosine for path in fetched]
        classifier = TopicClassifier()
        pages = zip(fetched, ratios, strict=True)
        return self._f1(fetched, [scored(r, self.visit(path)[2], classifier) for path, r in pages])

    def _f1(self, fetched, scores):
        pages = zip(fetched, scores, strict=True)
        marked = {path for path, score in pages if score >= relevance.THRESHOLD}
        due = self.relevant.intersection(fetched)
        return 2 * len(marked & due) / (len(marked) + len(due) or 1)

    def f1_by_examples(self, fetched):
        """Return that F1 for each of EXAMPLE_BIASES, when a few examples are the whole topic."""
        picked = random.Random(0).sample(sorted(self.relevant), EXAMPLES)
        scorer = unscaled(
            make_centroid(PIPELINE, {}, [read(self.corpus, path)[0] for path in picked])
        )
        own, cosines = (
            [cosine_of(scorer.match(read(self.corpus, path)[1])) for path in paths]
            for paths in (picked, fetched)
        )
        middle = median(own) + SCALE.floor * SCALE.typical_cosine
        typicals = [middle * exp(-bias / sqrt(EXAMPLES)) for bias in EXAMPLE_BIASES]
        return [self.f1(fetched, [one / typical for one in cosines]) for typical in typicals]


def unscaled(centroid):
    return RelevanceScorer(Centroid(centroid.keywords, 1.0), PIPELINE)


def cosine_of(match):
    return max(0.0, exp(match.closeness) - SCALE.floor)


def scored(ratio, opening, classifier):
    closeness = log(ratio + SCALE.floor)
    score = round(relevance.score(closeness, classifier.adjustment(opening)), 2)
    classifier.learn(opening, closeness)
    return score


def use(weights):
    """Give the ranker these weights, the cold ones first."""
    WEIGHTS.links.update(
        zip(NAMES, weights.astype(float).round(2).reshape(2, -1).T.tolist(), strict=True)
    )
    # Opaque URLs say nothing of folders. They are learned as shapes are, so they weigh as much.
    WEIGHTS.links["folder"] = WEIGHTS.links["anchor's shape"]


class Samples:
    """Parts of frontiers: each link's features, and what it is really worth."""

    def __init__(self, chance):
        self.chance, self.features, self.worths = chance, [], []

    def take(self, topic, ranker):
        pool = ranker._pool
        rows = np.flatnonzero(pool.is_waiting)
        if self.chance.random() * 2 * len(topic.relevant) > SAMPLES or len(rows) < 2:
            return
        rows = rows[np.argsort(-pool.estimate[rows])]
        others = self.chance.permutation(rows[BEST_LINKS:])[:OTHER_LINKS]
        rows = np.resize(np.concatenate([rows[:BEST_LINKS], others]), BEST_LINKS + OTHER_LINKS)
        named = ranker._features(rows)
        features = np.array([named[name] for name in NAMES], np.float32).T
        features -= features.mean(0)
        warmth = ranker._total_reward / (ranker._total_reward + _HALF_WARM)
        self.features.append(np.hstack([features * (1 - warmth), features * warmth]))
        self.worths.append([self._worth(topic, ranker, pool.keys[row]) for row in rows])

    def _worth(self, topic, ranker, path):
        unread = [one for one in topic.leads_to[path] if one not in ranker._taken]
        unseen = sum(one not in ranker._pool.rows for one in unread)
        onward = UNREAD_WORTH * log1p(len(unread)) + UNSEEN_WORTH * log1p(unseen)
        return (path in topic.relevant) + onward

    def fit(self):
        """Return the weights whose softmax has the best expected worth, by Adam."""
        features, worths = np.array(self.features), np.array(self.worths, np.float32)
        self.sizes = features.std((0, 1)) + 1e-3
        self.flat = features.reshape(-1, len(self.sizes)) / self.sizes
        weights, momentum, variance = np.zeros((3, len(self.sizes)), np.float32)
        for step in range(1, STEPS + 1):
            scores = (self.flat @ weights).reshape(worths.shape)
            chances = np.exp(scores - scores.max(1, keepdims=True))
            chances /= chances.sum(1, keepdims=True)
            gains = chances * (worths - (chances * worths).sum(1, keepdims=True))
            slope = gains.ravel() @ self.flat / len(worths) - PENALTY * weights
            momentum = 0.9 * momentum + 0.1 * slope
            variance = 0.99 * variance + 0.01 * slope**2
            size = np.sqrt(variance / (1 - 0.99**step)) + 1e-8
            weights += LEARNING_RATE * momentum / (1 - 0.9**step) / size
        return weights

    def in_units(self, weights):
        """Turn weights for standardised features into the ranker's."""
        return weights * SPREAD / (self.flat @ weights.astype(np.float32)).std() / self.sizes


def imitate(topics, samples):
    """Start from "keywords in or near the anchor", and learn from the frontiers that follow."""
    use(np.array([name.startswith("keyword") for name in NAMES] * 2))
    for _ in range(ROUNDS):
        for topic in topics:
            topic.crawl(samples.take)
        use(samples.in_units(weights := samples.fit()))
    return weights


def search(settings, choices, merit):
    """Give each setting in turn its best value."""
    for name, values in choices.items():
        present, merits = getattr(settings, name), {}
        for value in values:
            setattr(settings, name, value)
            merits[value] = merit() + LEAST_GAIN * (value == present)
        setattr(settings, name, max(merits, key=merits.get))
        print(name, *(f"{value}: {found:.3f}" for value, found in merits.items()), flush=True)


def cautious_mean(figures):
    """Count the worst quarter of the topics twice."""
    ranked = sorted(figures)
    return mean(ranked + ranked[: len(ranked) // 4])


def fit_extras(topics, by_examples, encoder):
    def merit(some, encoder=None):
        return cautious_mean(mean(t.harvest(t.crawl(encoder=encoder))) for t in some)

    search(WEIGHTS.extras, {"example_terms": EXAMPLE_TERMS}, lambda: merit(by_examples))
    if encoder:
        search(WEIGHTS.extras, EXTRAS, lambda: merit(topics, encoder))


def fit_review(topics, by_examples, encoder):
    f1s = [topic.reviewed()[2] for topic in topics + by_examples]
    f1s += [topic.reviewed(encoder)[2] for topic in topics if encoder]
    for _ in range(2):
        search(WEIGHTS.review, REVIEW, lambda: cautious_mean(f1() for f1 in f1s))


def fit_scale(topics):
    crawls = [(topic, topic.crawl()) for topic in topics]

    search(SCALE, SCALES, lambda: mean(topic.f1(fetched) for topic, fetched in crawls))
    by_bias = np.mean([topic.f1_by_examples(fetched) for topic, fetched in crawls], 0)
    SCALE.example_bias = EXAMPLE_BIASES[by_bias.argmax()]


def evolve(sets, samples, weights, chance):
    """Return the weights with the best harvest and recall, of those tried that hold the floors."""
    tried = []

    def merit(candidate):
        use(samples.in_units(candidate))
        means = np.array([np.mean([t.harvest(t.crawl()) for t in topics], 0) for topics in sets])
        found = np.average(means.mean(1), weights=np.sqrt(list(map(len, sets))))
        holds_floors = all(means[0] >= [FLOORS[name] + FLOOR_MARGIN for name in MEASURES[:2]])
        tried.append((holds_floors, found, candidate))
        return found

    for generation in range(GENERATIONS):
        print(f"generation {generation}: {merit(weights):.4f}", flush=True)
        noise = chance.normal(size=(PAIRS, len(weights))) * NOISE * weights.std()
        gains = np.array([merit(weights + one) - merit(weights - one) for one in noise])
        weights = weights + STEP * gains @ noise / (np.abs(gains).sum() or 1) * sqrt(PAIRS)
    # One crawl's luck is as large as the differences sought, and averaging cancels some of it.
    best = [candidate for *_, candidate in sorted(tried, key=lambda one: -one[1])]
    for count in range(2, MOST_AVERAGED + 1):
        merit(np.mean(best[:count], 0))
    _, found, weights = max(tried, key=lambda one: one[:2])
    print(f"chosen: {found:.4f}")
    return weights


def report(label, sets, encoder=None):
    for name, topics in sets.items():
        found = np.array([(*two, f1()) for *two, f1 in (t.reviewed(encoder) for t in topics)])
        figures = (f"{key} {value:.3f}" for key, value in zip(MEASURES, found.mean(0), strict=True))
        print(f"{label:10}{name:10}", *figures, f"worst recall {found[:, 1].min():.2f}", flush=True)


def fit_links(sets):
    for name, values in SCALES.items():
        setattr(SCALE, name, values[len(values) // 2])
    tuning, chance = sets["given"] + sets["tuning"], np.random.default_rng(0)
    samples = Samples(chance)
    weights = imitate(tuning, samples)
    fit_scale(tuning)
    use(samples.in_units(evolve([sets["given"], sets["tuning"]], samples, weights, chance)))


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--write", action="store_true", help="write crawl/topic/weights.json")
    parser.add_argument("--keep-links", action="store_true", help="and the scale")
    parser.add_argument("--report", action="store_true", help="measure, and fit nothing")
    parser.add_argument("--semantic", type=Path, metavar="WORKSPACE")
    arguments = parser.parse_args()
    encoder = arguments.semantic and Remembering(encoder_of(arguments.semantic))
    sets = {name: list(map(Topic, topics)) for name, topics in topic_sets().items()}
    if not (arguments.keep_links or arguments.report):
        fit_links(sets)
    examples = {name: [Topic(one, True) for one in some] for name, some in topic_sets().items()}
    tuning, by_examples = (some["given"] + some["tuning"] for some in (sets, examples))
    if not arguments.report:
        fit_extras(tuning[::2], by_examples[1::2], encoder)
        fit_review(tuning, by_examples[1::2], encoder)
    parts = [
        f'  "{name}": {json.dumps(structs.asdict(getattr(WEIGHTS, name)))},\n'
        for name in ("scale", "review", "extras")
    ]
    rows = ",\n".join(f"    {json.dumps(name)}: {pair}" for name, pair in WEIGHTS.links.items())
    text = f'{{\n{"".join(parts)}  "links": {{\n{rows}\n  }}\n}}\n'
    print(text, flush=True)
    if arguments.write:
        (files("gleanery.crawl.topic") / "weights.json").write_text(text, "utf-8", newline="\n")
    report("keywords", sets)
    report("examples", {"held_out": examples["held_out"]})
    if encoder:
        report("semantic", sets, encoder)


if __name__ == "__main__":
    main()
