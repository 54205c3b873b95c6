"""The job of a topic crawl (a focused crawl): score each page, and follow the best links."""

from __future__ import annotations

from collections.abc import Iterator
from math import inf
from time import monotonic
from typing import Literal

from msgspec import json
from xxhash import xxh3_64_hexdigest

from gleanery.crawl import responses
from gleanery.crawl.job import Run, TaskReport
from gleanery.crawl.options import CrawlOptions
from gleanery.crawl.orders import FetchResult, Work
from gleanery.crawl.site.link_job import PAGE, SEEN, SITEMAPS, START, WalkJob, sitemaps_of
from gleanery.crawl.site.sitemaps import ReadSitemap, Sitemap
from gleanery.crawl.topic import strategies
from gleanery.crawl.topic.config import saved_examples, topic_of
from gleanery.crawl.topic.failures import Failures, patterns_of
from gleanery.crawl.topic.features import (
    ReadExample,
    ScoredPage,
    ScorePage,
    link_features,
    pipeline_for,
    scorer_for,
    words_in,
)
from gleanery.crawl.topic.learner import Learner
from gleanery.crawl.topic.link_ranker import TOLERANCE, LinkRanker
from gleanery.crawl.topic.marking import learned_marks
from gleanery.crawl.topic.meaning import Meaning
from gleanery.crawl.topic.relevance import NO_CLOSENESS, make_centroid
from gleanery.crawl.topic.review import final_scores
from gleanery.crawl.topic.strategies import Strategy
from gleanery.crawl.topic.weights import WEIGHTS
from gleanery.fetch.access import Access
from gleanery.fetch.failures import Failure
from gleanery.messages import Message
from gleanery.pages.links import Link
from gleanery.pages.request import Request
from gleanery.pages.urls import is_url, origin, site_of, strip_tracking
from gleanery.store import catalog, pages, tasks, vocabulary
from gleanery.store.records import Reader
from gleanery.store.state import CandidateLink, Centroid, LinkFeatures, Observation, pack, unpack
from gleanery.store.tasks import Task
from gleanery.store.writer import Tally
from gleanery.text.encoder import encoder_of

BUDGET = 1000
"""Requests in one run, unless --max-pages says otherwise."""
PATIENCE = 300
"""Pages in a row without a relevant one, after which the crawl stops."""

_EXAMPLE = "example"
_FIRST, _LAST = 1e9, -1e9
_DEAD_PATTERN = "like many broken links"
_MOST_ENCODED = 200  # New anchors of one page, those in its content first.
_MOST_SITEMAPS = 3  # Of those that one robots.txt names.
_MOST_FROM_SITEMAP = 2000  # The rest wait behind all other links.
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
        self._encoder = encoder_of(run.store.origin)
        model = [self._encoder.model.digest] if self._encoder else []
        self._settings_hash = xxh3_64_hexdigest(json.encode([settings, self._vocabulary, *model]))
        self._unread = {name for name in self._topic.examples if is_url(name)}
        self._strategy, self._failures = Strategy(), Failures()
        self._counted: dict[int | None, bool] = {}
        """Whether each page of this run is counted in its report as relevant."""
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
        self._observed = self._irrelevant_in_a_row = 0
        if self.state.centroid:
            self._use_centroid(self.state.centroid)
            for observation in self._observations():
                self._learn(observation)
            self._reprioritise()

    def _observations(self) -> Iterator[Observation]:
        return (unpack(one, Observation) for one in pages.observations(self.store, self.source.id))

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
        if task.kind in SITEMAPS:
            return ReadSitemap()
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
        if task.kind in SITEMAPS:
            done = TaskReport(skip_reason="no sitemap")
        else:
            done = super().on_failure(task, failure)
            is_named = task.kind == START or site_of(task.request.url) in self.state.sites
            # The wider web is full of dead sites, and none of them is a fault of this crawl.
            done.skip_reason = done.skip_reason or ("" if is_named else failure.reason)
            if done.skip_reason not in ("", responses.ROBOTS):  # That costs no request.
                self._learn_from_failure(task)
        self._reprioritise()
        return done

    def dropped(self, key: bytes) -> None:
        self._strategy.take(key)

    def on_result(self, task: Task, result: FetchResult) -> TaskReport:
        if task.kind == _EXAMPLE:
            self._examples[task.note.decode()] = result.data
            self._unread.discard(task.note.decode())
            self.frontier.finish(task)
            self._queue_start_urls()
            return TaskReport()
        if task.kind in SITEMAPS:
            self._use_sitemap(task, result.data)
            self._reprioritise()
            return TaskReport(is_page=False)
        scored: ScoredPage = result.data
        if failure := self.obstructed(task, scored.page):
            return TaskReport(failure=failure)
        is_new = self.arrive(task, scored.page.content_hash)
        done = self._score(task, scored) if is_new else TaskReport()
        if self._strategy.is_lost and site_of(task.request.url) in self.state.sites:
            sitemaps = sitemaps_of(task.request.url, result.sitemaps)
            for sitemap in sitemaps:
                sitemap.priority = _FIRST
            self.frontier.add(sitemaps[:_MOST_SITEMAPS])
        self._reprioritise()
        return done

    def finish(self) -> Tally:
        report = self.run.report
        if self.state.centroid:
            self._review()
        for move in self._strategy.rest():
            self.frontier.reprioritise(*move)
        if report.pages:
            earlier = [point for point in report.curve if point[0] < report.pages]
            report.curve = [*earlier, (report.pages, report.relevant or 0)]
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
        for name, is_relevant in self._topic.examples.items():
            self._observe_and_learn(self._learner.example(self._examples[name], is_relevant))
        liked = [record for record, mark in self._learner.marks.by_record.items() if mark]
        marked = [page.url for page in Reader(self.store, self.source.collection).by_id(liked)]
        self.frontier.add(Task(Request(url), START, priority=_FIRST) for url in self.options.seeds)
        self.frontier.add(
            Task(Request(url), PAGE, priority=_FIRST / 2) for url in marked if self.accepts(url)
        )

    def _use_centroid(self, found: Centroid) -> None:
        self._failures = Failures()
        meaning = Meaning(self._encoder, found) if self._encoder else None
        if self.options.strategy == "learned":
            self._strategy = LinkRanker(
                [max(0.0, keyword.weight) for keyword in found.keywords],
                self._most_in_flight + 1,
                self._failures,
                meaning,
                has_keywords=any(weight > 0 for weight in self._topic.keywords.values()),
            )
        elif self.options.strategy == "keyword":
            self._strategy = strategies.ByKeyword(self._topic.portals or self.state.sites)
        else:
            self._strategy = strategies.ByDepth(self.options.strategy == "dfs")
        self._scorer = scorer_for(found, self._vocabulary)
        self._learner = Learner(self._scorer, self._strategy, self._failures, meaning)
        self._learner.marks = learned_marks(self.store, self.source.collection, self._learner)

    def _score(self, task: Task, scored: ScoredPage) -> TaskReport:
        """Store a page with its score, learn from it, and add its links."""
        match, page, learner = scored.match, scored.page, self._learner
        seen = _observation(task, "page")
        seen.closeness, seen.keywords = match.closeness, match.found
        seen.opening, seen.terms = scored.opening, scored.terms
        seen.vector = learner.vector_of(page.title, page.text)
        seen.score = learner.score(match.closeness, scored.opening, seen.vector)
        found = learner.marks.applied(seen).score
        topic_score = pages.TopicScore(
            found, self._scorer.names(match), found >= self._topic.threshold
        )
        visit, stored = self.store_page(task, page, topic_score)
        seen.record = visit.record
        is_relevant = learner.marks.applied(seen).score >= self._topic.threshold
        self._counted[seen.record] = is_relevant
        texts, features = [link.text for link in page.links], list(scored.features)
        if visit.next:
            # The rest of a relevant list is as promising as a link that names the topic.
            texts.append(" ".join(topic_score.terms[:1]))
            link = Link(visit.next.url, texts[-1], in_content=True)
            features.append(link_features(link, self._scorer, False))
        onward = zip(self.onward(task, visit), texts, features, strict=True)
        self._follow(task, seen, [(new, text, its) for new, text, its in onward if new])
        return TaskReport(
            stored, is_relevant=is_relevant, stop=self._irrelevant_in_a_row >= PATIENCE
        )

    def _use_sitemap(self, task: Task, sitemap: Sitemap) -> None:
        """Take a sitemap as a page of links, whose anchors are the words of their URLs."""
        listed = [(new, words_in(new.request.url)) for new in self.tasks_in_sitemap(task, sitemap)]
        listed.sort(key=lambda pair: not self._scorer.find_keywords(pair[1]))
        links = []
        for new, words in listed[:_MOST_FROM_SITEMAP]:
            link = Link(new.request.url, words, in_content=True)
            features = link_features(link, self._scorer, False)
            features.is_index |= new.kind in SITEMAPS
            links.append((new, words, features))
        self._follow(task, _observation(task, "sitemap"), links)
        for new, _ in listed[_MOST_FROM_SITEMAP:]:
            new.priority = _LAST
        self.frontier.add(new for new, _ in listed[_MOST_FROM_SITEMAP:])

    def _follow(
        self, task: Task, seen: Observation, links: list[tuple[Task, str, LinkFeatures]]
    ) -> None:
        """Learn from a page and its links, and add them to the frontier."""
        links = list({link[0].key: link for link in links}.values())
        fresh = [link for link in links if link[0].kind != SEEN]
        if (meaning := self._learner.meaning) and fresh:
            vectors = meaning.of_anchors([text for _, text, _ in fresh[:_MOST_ENCODED]])
            for (_, _, features), vector in zip(fresh, vectors, strict=False):
                features.vector = vector
        seen.links = [
            CandidateLink(new.key, site_of(new.request.url) != seen.site, features)
            for new, _, features in links
        ]
        for (new, _, _), priority in zip(links, self._observe_and_learn(seen), strict=True):
            new.priority = priority
        self.frontier.add((new for new, _, _ in fresh), task.request.url)

    def _learn_from_failure(self, task: Task) -> None:
        url, failures = task.request.url, self._failures
        was_hopeless = failures.is_hopeless(url)
        self._observe_and_learn(_observation(task, "failure"))
        if failures.is_hopeless(url) and not was_hopeless:
            self.run.note(Message("topic.gave_up", url=strip_tracking(url)))
            for waiting in tasks.first_waiting(self.store, self.source.id, origin(url), -1):
                if waiting.kind != START and failures.is_hopeless(waiting.request.url):
                    self.frontier.finish(waiting)
                    self.dropped(waiting.key)
                    self.run.skip(_DEAD_PATTERN)

    def _refusal(self, url: str, label: str) -> str | None:
        refusal = super()._refusal(url, label)
        return refusal or (_DEAD_PATTERN if self._failures.is_hopeless(url) else None)

    def _observe_and_learn(self, observation: Observation) -> list[float]:
        pages.add_observation(self.store, self.source.id, pack(observation))
        return self._learn(observation)

    def _learn(self, observation: Observation) -> list[float]:
        observation = self._learner.marks.applied(observation)
        self._last_observed_at = monotonic()
        if observation.kind == "page":
            self._observed += 1
            grown = _FIRST_IN_FLIGHT + self._observed // _PAGES_PER_STEP
            self.max_in_flight = min(grown, self._most_in_flight)
            is_relevant = observation.score >= self._topic.threshold
            self._irrelevant_in_a_row = 0 if is_relevant else self._irrelevant_in_a_row + 1
        return self._learner.learn(observation)

    def _review(self) -> None:
        """Score the pass's pages again, and correct the run's count of relevant ones."""
        marks, report = self._learner.marks, self.run.report
        scores = self._final_scores(map(marks.applied, self._observations()))
        if marks.by_record:
            # A marked page keeps the crawl's own score, which holds again if the mark is cleared.
            unmarked = self._final_scores(self._observations())
            scores |= {record: unmarked[record] for record in marks.by_record.keys() & unmarked}
        for record, score in scores.items():
            is_relevant = score >= self._topic.threshold
            self._pages.rescore(record, score, is_relevant)
            is_relevant = marks.by_record.get(record, is_relevant)
            change = is_relevant - self._counted.get(record, is_relevant)
            report.relevant = (report.relevant or 0) + change

    def _final_scores(self, observations: Iterator[Observation]) -> dict[int, float]:
        found = self._learner.evidence(observations)
        scores = zip(found.records, final_scores(found, WEIGHTS.review), strict=True)
        return {record: score for record, score in scores if record is not None}

    def _reprioritise(self) -> None:
        for key, priority in self._strategy.moves():
            # A resumed run has no observations of the pages that failed or were skipped.
            if self.frontier.is_done(key):
                self._strategy.take(key)
            else:
                self.frontier.reprioritise(key, priority)


def _observation(task: Task, kind: Literal["page", "sitemap", "failure"]) -> Observation:
    """Return what is known of a request before its page is read."""
    url = task.request.url
    patterns = () if kind == "sitemap" else patterns_of(url)
    return Observation(
        task.key, site_of(url), task.depth, NO_CLOSENESS, 0, [], [], [], [], kind, patterns
    )
