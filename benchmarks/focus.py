"""Topic crawls: harvest, recall and marking, and what choosing a link costs.

    python -m benchmarks.focus [--check] [--only harvest|peers|in-flight|examples|speed|frontier]
                               [--semantic WORKSPACE]

Each crawl is the real command against nginx on loopback, with opaque URLs. A topic with R
relevant pages gets 2R requests. The five `given` topics come with the data. They and the `tuning`
topics of focus_topics.json are fitted on by train_focus.py; the `held_out` topics set nothing.
"""

import argparse
import json
import random
import shutil
import sys
from dataclasses import dataclass
from itertools import count
from pathlib import Path
from statistics import mean

from benchmarks.common import GLEANERY, SHARED, hold, run, scratch, served, timed

sys.path.append(str(SHARED / "tools"))

MEASURES = ("harvest@R", "recall@2R", "marked_f1")
FLOORS = {"harvest@R": 0.47, "recall@2R": 0.68, "marked_f1": 0.83}
FRONTIERS = (10_000, 100_000, 1_000_000)


@dataclass
class Corpus:
    """The served sites, with the server's log of requests."""

    folder: Path
    address: str
    runs: count
    semantic: Path | None = None
    """A workspace whose sentence model the crawls are to use."""

    def topic(self, name):
        return json.loads((self.folder / "topics" / f"{name}.json").read_text("utf-8"))

    def url(self, path):
        return self.address + path.lstrip("/")

    def crawl(self, starts, *options):
        """Return the command's cost, the paths that it asked for, and its workspace."""
        log, workspace = self.folder / "access.log", self.folder / f"run{next(self.runs)}"
        if self.semantic:
            shutil.copytree(self.semantic / "semantic", workspace / "semantic")
        before = len(log.read_text().splitlines())
        command = ["crawl", *map(self.url, starts), "--name", "found", "--delay", 0, *options]
        cost = run(*GLEANERY, *command, "-w", workspace)
        asked = [line.split()[-1] for line in log.read_text().splitlines()[before:]]
        return cost, asked, workspace

    def score(self, name, *options, concurrency=1, by_examples=False):
        from score_focus import score

        topic = self.topic(name)
        aim = self.examples(topic) if by_examples else keywords(topic)
        limits = ["--max-pages", 2 * len(topic["relevant"]), "--concurrency", concurrency]
        _, asked, workspace = self.crawl(topic["seeds"], *aim, *limits, *options)
        exported = run(*GLEANERY, "export", "found", "--format", "jsonl", "-w", workspace).output
        marked = [json.loads(line)["url"] for line in exported.split("\n") if line]
        return score(set(topic["relevant"]), asked, marked)

    def examples(self, topic):
        """Return the options for a topic of three relevant pages, picked at random, and no more."""
        picked = random.Random(0).sample(topic["relevant"], 3)
        file = self.folder / "topic.toml"
        file.write_text(f"examples = {json.dumps([f'site{path}' for path in picked])}")
        return ["--topic", file]


def keywords(topic):
    return [f"--keyword={word}" for word in topic["keywords"]]


def topic_sets():
    own = json.loads(Path(__file__).with_name("focus_topics.json").read_text("utf-8"))
    given = json.loads((SHARED / "data/focus/topics.json").read_text("utf-8"))["topics"]
    return {"given": given, "tuning": own["tuning"], "held_out": own["held_out"]}


def measure(corpus, label, topics, *options, each=False, **settings):
    """Print and return the means over some topics."""
    scores = {topic["name"]: corpus.score(topic["name"], *options, **settings) for topic in topics}
    means = {key: mean(found[key] for found in scores.values()) for key in MEASURES}
    for name, found in [*(scores.items() if each else ()), (f"{label} ({len(topics)})", means)]:
        print(f"{name:36}", *(f"{key} {found[key]:.3f}" for key in MEASURES), flush=True)
    return means


def speed(corpus):
    topic = corpus.topic("birds")
    for label, options in (("--site", ["--site"]), ("topic", keywords(topic))):
        cost, asked, _ = corpus.crawl(topic["seeds"][:1], *options, "--max-pages", 1000)
        print(
            f"{label:8} {len(asked) / cost.cpu:.0f} pages per CPU second, {cost.megabytes:.0f} MB"
        )


def frontier_cost():
    """Time learning from a page of 100 new links and leasing the next, as the frontier grows."""
    from gleanery.crawl.frontier import Frontier
    from gleanery.crawl.topic.link_ranker import LinkRanker
    from gleanery.pages.request import Request
    from gleanery.store import catalog
    from gleanery.store.database import Store
    from gleanery.store.state import CandidateLink, LinkFeatures, Observation
    from gleanery.store.tasks import Task

    chance, numbers = random.Random(0), count()

    def words(size):
        return tuple(chance.choices(range(1, 50_000), k=size))

    def page(key):
        tasks = [Task(Request(f"http://127.0.0.1/{next(numbers)}"), "page") for _ in range(100)]
        links = [
            CandidateLink(t.key, False, LinkFeatures(True, words(2), words(2), words(2)))
            for t in tasks
        ]
        return tasks, Observation(
            key, "", 1, 0.0, chance.random(), [0], [], list(words(300)), links
        )

    with scratch() as folder:
        store = Store(folder)
        source = catalog.ensure_source(store, catalog.ensure(store, "pages", "pages"), "start")
        frontier, learner, key, costs = Frontier(store, source.id), LinkRanker([1.0], 9), b"", []
        for size in FRONTIERS:
            while len(costs) < size // 100:
                tasks, observation = page(key)
                with store.transaction():
                    with timed() as learning:
                        priorities = learner.learn(observation)
                    for task, priority in zip(tasks, priorities, strict=True):
                        task.priority = priority
                    frontier.add(tasks)
                    with timed() as choosing:
                        for move in learner.moves():
                            frontier.reprioritise(*move)
                        while not (leased := frontier.lease(*frontier.pop_host())):
                            pass  # The host's best link has sunk, so it is asked again.
                        learner.take(key := leased.key)
                costs.append(learning.cpu + choosing.cpu)
            print(f"frontier of {size:>9,}: {1000 * mean(costs[-40:]):.2f} ms a choice")
        store.close()


def main():
    parts = ("harvest", "peers", "in-flight", "examples", "speed", "frontier")
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--check", action="store_true", help="the given topics, against floors")
    parser.add_argument("--only", choices=parts, action="append")
    parser.add_argument("--semantic", type=Path, metavar="WORKSPACE", help="use its model")
    arguments = parser.parse_args()
    wanted = [] if arguments.check else arguments.only or parts
    sets = topic_sets()
    with scratch() as folder:
        from focus_corpus import build

        build(folder, [topic for topics in sets.values() for topic in topics], opaque=True)
        with served(folder / "site", "--access-log", folder / "access.log") as address:
            corpus = Corpus(folder, address, count(), arguments.semantic)
            if arguments.check:
                hold(measure(corpus, "given", sets["given"], each=True), FLOORS)
            for name, topics in sets.items() if "harvest" in wanted else ():
                measure(corpus, name, topics, each=True)
            for name in ("given", "held_out") if "in-flight" in wanted else ():
                measure(corpus, f"{name}, --concurrency 16", sets[name], concurrency=16)
            for strategy in ("keyword", "bfs", "dfs") if "peers" in wanted else ():
                measure(corpus, f"given, {strategy}", sets["given"], "--strategy", strategy)
            if "examples" in wanted:
                measure(corpus, "held_out, three examples", sets["held_out"], by_examples=True)
            if "speed" in wanted:
                speed(corpus)
    if "frontier" in wanted:
        frontier_cost()


if __name__ == "__main__":
    main()
