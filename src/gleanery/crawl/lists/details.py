"""Following each record's link, and joining what its page says to the record."""

from __future__ import annotations

from collections.abc import Iterator

from gleanery.crawl.job import Job
from gleanery.crawl.orders import FetchResult, Work
from gleanery.crawl.responses import page_of
from gleanery.crawl.source_rule import SourceRule
from gleanery.fetch.failures import Failure, FetchError
from gleanery.fetch.response import Response
from gleanery.pages.page import Page
from gleanery.pages.request import Request
from gleanery.pages.urls import is_url
from gleanery.rules.details.learn import MOST_LABELS, apply_detail, learn_detail
from gleanery.rules.details.templates import DetailRules, read_detail, with_labels, with_template
from gleanery.rules.obstacles import obstacle
from gleanery.rules.rule import Row, Rule
from gleanery.store.crawl_writer import CrawlWriter
from gleanery.store.tasks import Task

DETAIL = "detail"
_SAMPLES = 5
"""Pages that a template is learned from."""


class ReadDetail(Work, frozen=True):
    rules: DetailRules

    def read(self, response: Response) -> tuple[int, dict[str, str]] | Page:
        """Return the index of the page's rule and its fields, or else the page, to learn from."""
        page = page_of(response)
        at, fields = read_detail(self.rules, page)
        filled = sum(map(bool, fields.values()))
        if 2 * filled <= len(fields) and (found := obstacle(page)):
            raise FetchError(Failure(found.kind, found.message))
        return (at, fields) if filled else Page(page.text, page.url, page.encoding)


def detail_tasks(rule: Rule, rows: list[Row], ids: list[int]) -> Iterator[Task]:
    """Yield a task for each row's own link."""
    links = {
        at: {row[at] for row in rows if is_url(row[at])}
        for at, column in enumerate(rule.columns)
        if column.attribute.startswith("href") or rule.kind == "json"
    }
    best = max(
        (at for at in links if links[at]),
        key=lambda at: (rule.columns[at].name in rule.identity, len(links[at])),
        default=None,
    )
    for row, record in zip(rows, ids, strict=True):
        if best is not None and row[best] in links[best]:
            # Two records may share a page, and each needs what it says.
            note, request = str(record).encode(), Request(row[best])
            yield Task(request, DETAIL, note=note, key=request.key + note)


class Details:
    """Learns a source's detail rules from several pages, and stores what the pages say."""

    def __init__(self, job: Job) -> None:
        self.source_rule: SourceRule
        self.writer: CrawlWriter
        self.is_unlearned = False
        """The source's first pages are learned, even if it shares another's detail rules."""
        self._job = job
        self._samples: list[tuple[Task, FetchResult]] = []

    def work(self) -> ReadDetail:
        return ReadDetail(() if self.is_unlearned else self.source_rule.details)

    def on_result(self, task: Task, result: FetchResult) -> None:
        if isinstance(result.data, Page):
            # Its task stays leased until there is a rule to read it by.
            self._samples.append((task, result))
            if len(self._samples) >= _SAMPLES:
                self.learn()
        elif result.data:
            self._store(task, result, self._admit(*result.data))
        else:
            self._job.frontier.finish(task)

    def learn(self) -> None:
        """Read the pages that are waiting, by a rule learned from them if need be."""
        samples, self._samples = self._samples, []
        if not samples:
            return
        rules, pages = self.source_rule.details, [result.data for _, result in samples]
        # Pages that were ordered before their rule was learned come back whole too.
        unread = [
            p for p in pages if self.is_unlearned or not any(read_detail(rules, p)[1].values())
        ]
        learned = learn_detail(unread)
        # A few odd pages are read, but are no template of the list.
        if self.is_unlearned or not rules or len(unread) >= _SAMPLES:
            self.source_rule.set_details(with_template(rules, learned, unread))
        self.is_unlearned = False
        for (task, result), page in zip(samples, pages, strict=True):
            at, fields = read_detail(self.source_rule.details, page)
            fields = (
                self._admit(at, fields) if any(fields.values()) else apply_detail(learned, page)
            )
            self._store(task, result, fields)

    def _admit(self, at: int, fields: dict[str, str]) -> dict[str, str]:
        """Add a page's new labels to its rule, as far as there is room for more columns."""
        rules = self.source_rule.details
        if at >= len(rules) or fields.keys() <= set(rules[at].names):
            return fields
        self.source_rule.set_details(rules := with_labels(rules, at, fields))
        if surplus := fields.keys() - rules[at].names:
            self._job.run.skip(f"detail label past the first {MOST_LABELS}", len(surplus))
        return {name: text for name, text in fields.items() if name not in surplus}

    def _store(self, task: Task, result: FetchResult, fields: dict[str, str]) -> None:
        job, record = self._job, int(task.note)
        named = {self._name(name): text for name, text in fields.items()}
        job.save_validators(task, result)
        job.frontier.finish(task)
        if not any(named.values()):
            job.run.skip("detail page with nothing to read")
        elif self.writer.has_expired(record, named, self._stored_names()):
            job.run.skip("expired detail page")
        else:
            self.writer.amend(record, named)

    def _stored_names(self) -> set[str]:
        return {self._name(name) for rule in self.source_rule.details for name in rule.names}

    def _name(self, name: str) -> str:
        return f"{name} (detail)" if name in self.source_rule.shape.names else name
