"""All that a topic crawl learns. Replaying its observations restores the whole of it."""

from __future__ import annotations

from collections.abc import Iterable

from gleanery.crawl.topic.classifier import TopicClassifier
from gleanery.crawl.topic.counters import buckets
from gleanery.crawl.topic.failures import Failures
from gleanery.crawl.topic.marks import Marks
from gleanery.crawl.topic.meaning import Meaning
from gleanery.crawl.topic.relevance import Example, RelevanceScorer, Zones, score
from gleanery.crawl.topic.review import Evidence, evidence
from gleanery.crawl.topic.strategies import Strategy
from gleanery.store.state import Observation


class Learner:
    def __init__(
        self,
        scorer: RelevanceScorer,
        strategy: Strategy,
        failures: Failures,
        meaning: Meaning | None,
    ) -> None:
        self.scorer, self.strategy = scorer, strategy
        self.failures, self.meaning = failures, meaning
        self.marks = Marks({})
        self._classifier = TopicClassifier()

    def read(self, text: Example, record: int | None = None) -> Observation:
        """Return a text that the crawl did not fetch, as the topic's keywords see it."""
        zones = Zones.of(self.scorer.pipeline, *text)
        closeness, terms = self.scorer.match(zones).closeness, buckets(zones.body)
        return Observation(b"", "", 0, closeness, 0, [], [], terms, [], "example", record=record)

    def example(self, text: Example, is_relevant: bool) -> Observation:
        found = self.read(text)
        found.score, found.vector = float(is_relevant), self.vector_of(text[0], text[2])
        return found

    def vector_of(self, title: str, text: str) -> bytes:
        return self.meaning.of_page(title, text) if self.meaning else b""

    def score(self, closeness: float, opening: list[int], vector: bytes) -> float:
        """Return a page's score by what is known so far, the user's marks aside."""
        meant = self.meaning.adjustment(vector) if self.meaning else 0.0
        return round(score(closeness, self._classifier.adjustment(opening) + meant), 2)

    def learn(self, observation: Observation) -> list[float]:
        """Return a priority for each link. The marks have been applied to the observation."""
        if observation.kind == "page":
            self._classifier.learn(observation.opening, observation.closeness)
        if observation.patterns:
            self.failures.learn(observation.patterns, observation.kind == "page")
        return self.strategy.learn(observation)

    def evidence(self, observations: Iterable[Observation]) -> Evidence:
        return evidence(
            (one, self.meaning.similarity(one.vector) if self.meaning else 0.0)
            for one in observations
            if one.kind == "page"
        )
