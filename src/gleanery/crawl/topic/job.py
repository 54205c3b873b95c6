"""The job of a topic crawl (a focused crawl): score each page, and follow the best links."""

from __future__ import annotations

from math import inf
from time import monotonic

from msgspec import json
from xxhash import xxh3_64_hexdigest

from gleanery.crawl.job import Run, TaskReport
from gleanery.crawl.options import CrawlOptions
from gleanery.crawl.orders import FetchResult, Work
from gleanery.crawl.site.link_job import SEEN, START, WalkJob
from gleanery.crawl.topic import strategies
from gleanery.crawl.topic.classifier import TopicClassifier
from gleanery.crawl.topic.config import saved_examples, topic_of
from gleanery.crawl.topic.features import (
    ReadExample,
    ScoredPage,
    ScorePage,
    link_features,
    pipeline_for,
    scorer_for,
)
from gleanery.crawl.topic.link_ranker import TOLERANCE, LinkRanker
from gleanery.crawl.topic.relevance import make_centroid, score
from gleanery.crawl.topic.strategies import Strategy
from gleanery.fetch.access import Access
from gleanery.fetch.failures import Failure
from gleanery.messages import Message
from gleanery.pages.links import Link
from gleanery.pages.request import Request
from gleanery.pages.urls import is_url, site_of
from gleanery.store import catalog, pages, tasks, vocabulary
from gleanery.store.state import CandidateLink, Centroid, Observation, pack, unpack
from gleanery.store.tasks import Task
from gleanery.store.writer import Tally

BUDGET = 1000
"""Requests in one run, unless --max-pages says otherwise."""
PATIENCE = 300
"""Pages in a row without a relevant one, after which the crawl stops."""

_EXAMPLE = "example"
_FIRST = 1e9
# A request in flight was chosen without the feedback of the others, and early feedback matters
# most. So a crawl starts with few in flight, and adds one every so many pages.
_FIRST_IN_FLIGHT, _IN_FLIGHT, _PAGES_PER_STEP = 2, 8, 10
_LONGEST_WAIT = 5.0  # Seconds for a rate-limited host, before worse links are taken.


class TopicJob(WalkJob):
    def __init__(
        self, run: Run, source: catalog.Source, options: CrawlOptions, access: Access
    ) -> None:
        super().__init__(run, source, options, access)
        self.leaves_its_sites = not options.same_site
        self.max_requests = options.max_pages or BUDGET
        self._most_in_flight = max(_IN_FLIGHT, options.concurrency)
        self.max_in_flight = _FIRST_IN_FLIGHT
        self._observed = 0
        self._last_observed_at = monotonic()
        self._topic = topic_of(options)
        self._vocabulary = vocabulary.load(run.store).own
        self._examples = saved_examples(self._topic)
        settings = self._topic, self._examples, options.seeds, options.strategy, options.same_site
        self._settings_hash = xxh3_64_hexdigest(json.encode([settings, self._vocabulary]))
        self._unread = {name for name in self._topic.examples if is_url(name)}
        self._classifier = TopicClassifier()
        self._strategy = Strategy()
        self._irrelevant_in_a_row = 0

    def priority_tolerance(self) -> float:
        """Wait briefly for the host of the best links, rather than spend the budget elsewhere."""
        is_stalled = monotonic() - self._last_observed_at > _LONGEST_WAIT + self.options.delay
        return inf if is_stalled else TOLERANCE

    def may_resume(self) -> bool:
        state = self.state
        return (
            super().may_resume()
            and state.topic == self._settings_hash
            and state.centroid is not None
        )

    def start(self) -> None:
        self.run.report.relevant = self.run.report.relevant or 0
        is_resumed = self.may_resume()
        super().start()
        if is_resumed:
            self._replay()

    def reload(self) -> None:
        super().reload()
        self._replay()

    def _replay(self) -> None:
        """Learn again from the pages that this pass has stored."""
        self._classifier, self._observed, self._irrelevant_in_a_row = TopicClassifier(), 0, 0
        if self.state.centroid:
            self._use_centroid(self.state.centroid)
            for stored in pages.observations(self.store, self.source.id):
                self._learn(unpack(stored, Observation))
            self._reprioritise()

    def begin(self) -> None:
        self.state.topic, self.state.centroid = self._settings_hash, None
        pages.forget_observations(self.store, self.source.id)
        self.frontier.add(
            Task(Request(url), _EXAMPLE, note=url.encode(), key=f"{_EXAMPLE} {url}".encode())
            for url in sorted(self._unread)
        )
        self._queue_start_urls()

    def work_for(self, task: Task) -> Work:
        if self.state.centroid is None:
            return ReadExample()
        self._strategy.take(task.key)
        templates = self.templates_for(task)
        return ScorePage(self.state.centroid, self._topic.threshold, self._vocabulary, templates)

    def validators(self, task: Task) -> None:
        """Every page is read in full, as its links are scored again."""

    def redirect_refusal(self, task: Task, url: str) -> Failure | None:
        return None if task.kind == _EXAMPLE else super().redirect_refusal(task, url)

    def on_failure(self, task: Task, failure: Failure) -> TaskReport:
        if task.kind == _EXAMPLE:
            self.run.note(Message("topic.example_unread"))
            return TaskReport()
        self.dropped(task.key)
        self._reprioritise()
        is_named = task.kind == START or site_of(task.request.url) in self.state.sites
        done = super().on_failure(task, failure)
        # The wider web is full of dead sites, and none of them is a fault of this crawl.
        return done if done.skip_reason or is_named else TaskReport(skip_reason=failure.reason)

    def dropped(self, key: bytes) -> None:
        self._strategy.take(key)

    def on_result(self, task: Task, result: FetchResult) -> TaskReport:
        if task.kind == _EXAMPLE:
            self._examples[task.note.decode()] = result.data
            self._unread.discard(task.note.decode())
            self.frontier.finish(task)
            self._queue_start_urls()
            return TaskReport()
        scored: ScoredPage = result.data
        if failure := self.obstructed(task, scored.page):
            return TaskReport(failure=failure)
        is_new = self.arrive(task, scored.page.content_hash)
        done = self._score(task, scored) if is_new else TaskReport()
        self._reprioritise()
        return done

    def finish(self) -> Tally:
        report = self.run.report
        if report.pages and (not report.curve or report.curve[-1][0] < report.pages):
            report.curve.append((report.pages, report.relevant or 0))
        if self._irrelevant_in_a_row >= PATIENCE:
            self.run.note(Message("topic.nothing_relevant", pages=self._irrelevant_in_a_row))
            tasks.clear(self.store, self.source.id)
        elif not self.options.max_pages and report.requests >= BUDGET:
            self.run.note(Message("topic.budget", requests=BUDGET))
        tally = super().finish()
        if not self.source.unfinished:
            pages.forget_observations(self.store, self.source.id)
        return tally

    def _queue_start_urls(self) -> None:
        """Once every example is read, compute the topic's centroid and queue the start URLs."""
        if self._unread:
            return
        good, bad = (
            [self._examples[name] for name, kind in self._topic.examples.items() if kind == wanted]
            for wanted in (True, False)
        )
        self.state.centroid = make_centroid(
            pipeline_for(self._vocabulary), self._topic.keywords, good, bad
        )
        self._use_centroid(self.state.centroid)
        self.save()
        starts = [Task(Request(url), START, priority=_FIRST) for url in self.options.seeds]
        self.frontier.add(starts)

    def _use_centroid(self, found: Centroid) -> None:
        self._scorer = scorer_for(found, self._vocabulary)
        if self.options.strategy == "learned":
            weights = [max(0.0, keyword.weight) for keyword in found.keywords]
            self._strategy = LinkRanker(weights, self._most_in_flight + 1)
        elif self.options.strategy == "keyword":
            self._strategy = strategies.ByKeyword(self._topic.portals or self.state.sites)
        else:
            self._strategy = strategies.ByDepth(self.options.strategy == "dfs")

    def _score(self, task: Task, scored: ScoredPage) -> TaskReport:
        """Store a page with its score, learn from it, and add its links."""
        match, site = scored.match, site_of(task.request.url)
        found = round(score(match.closeness, self._classifier.adjustment(scored.opening)), 2)
        is_relevant = found >= self._topic.threshold
        topic_score = pages.TopicScore(found, self._scorer.names(match), is_relevant)
        visit, stored = self.store_page(task, scored.page, topic_score)
        features = list(scored.features)
        if visit.next:
            # The rest of a relevant list is as promising as a link that names the topic.
            name = " ".join(topic_score.terms[:1])
            features.append(
                link_features(Link(visit.next.url, name, in_content=True), self._scorer, False)
            )
        tasks_and_features = zip(self.onward(task, visit), features, strict=True)
        offered = {new.key: (new, its) for new, its in tasks_and_features if new}
        links = [
            CandidateLink(key, site_of(new.request.url) != site, its)
            for key, (new, its) in offered.items()
        ]
        observation = Observation(
            task.key,
            site,
            task.depth,
            match.closeness,
            found,
            match.found,
            scored.opening,
            scored.terms,
            links,
        )
        pages.add_observation(self.store, self.source.id, pack(observation))
        for (new, _), priority in zip(offered.values(), self._learn(observation), strict=True):
            new.priority = priority
        self.frontier.add(
            (new for new, _ in offered.values() if new.kind != SEEN), task.request.url
        )
        return TaskReport(
            stored, is_relevant=is_relevant, stop=self._irrelevant_in_a_row >= PATIENCE
        )

    def _learn(self, observation: Observation) -> list[float]:
        self._classifier.learn(observation.opening, observation.closeness)
        self._observed += 1
        self._last_observed_at = monotonic()
        grown = _FIRST_IN_FLIGHT + self._observed // _PAGES_PER_STEP
        self.max_in_flight = min(grown, self._most_in_flight)
        self._irrelevant_in_a_row = (
            0 if observation.score >= self._topic.threshold else self._irrelevant_in_a_row + 1
        )
        return self._strategy.learn(observation)

    def _reprioritise(self) -> None:
        for key, priority in self._strategy.moves():
            # A resumed run has no observations of the pages that failed or were skipped.
            if self.frontier.is_done(key):
                self._strategy.take(key)
            else:
                self.frontier.reprioritise(key, priority)
