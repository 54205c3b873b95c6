"""Following each record's link, and joining what its page says to the record.

Pages are taken in the order of their list, whatever order they arrive in, so that two runs learn
the same rules and make the same columns.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from math import inf

from msgspec import Struct

from gleanery.crawl.agents import failure_of
from gleanery.crawl.job import Job
from gleanery.crawl.lists.attachments import Attachments
from gleanery.crawl.orders import FetchResult, Work
from gleanery.crawl.responses import page_of
from gleanery.crawl.source_rule import SourceRule
from gleanery.fetch.failures import Failure, FetchError
from gleanery.fetch.response import Response
from gleanery.pages.request import Request
from gleanery.pages.urls import is_url
from gleanery.rules.details.learn import MOST_LABELS, learn_detail
from gleanery.rules.details.new_labels import NewLabels
from gleanery.rules.details.read import DetailPage, Reading, read_detail
from gleanery.rules.details.record_pages import obstacle_on
from gleanery.rules.details.templates import (
    DetailRules,
    is_same_template,
    markup_of,
    read_by_template,
    stamp_of,
    with_labels,
)
from gleanery.rules.rule import Row, Rule
from gleanery.store import tasks
from gleanery.store.correcting_writer import CorrectingWriter
from gleanery.store.detail_writer import DetailCells, DetailWriter
from gleanery.store.tasks import Task

DETAIL = "detail"
_SAMPLES = 8
"""Pages that a template is learned from."""
_MOST_WAITING = 200
"""Pages that wait for one before them in the list. Past that, a slow page loses its turn."""
_MOST_PARSED, _LONGEST_PARSED = 32, 400_000
"""So many pages, of so many characters, wait parsed. A tree takes ten times its text's memory."""
_MOST_TEMPLATES = 20
_FEW_FIELDS = 3


class DetailResult(Struct):
    at: int
    """The index of the page's rule."""
    reading: Reading
    said: str = ""
    """All the page's text, if the record's cells may have been read by another rule."""


class ReadDetail(Work, frozen=True):
    rules: DetailRules
    stamp: int | None = None
    """Of the rule that read the page before: 0 if that is not known, and None if none has."""
    listed: tuple[str, ...] = ()
    """The cells of the page's record in the list."""

    def read(self, response: Response) -> DetailResult | DetailPage:
        """Return what the page says, or else the page, to learn from."""
        page = DetailPage(page_of(response))
        result = self.read_page(page)
        is_sparse = not result or result.reading.filled < _FEW_FIELDS
        if is_sparse and (found := obstacle_on(page, self.listed)):
            raise FetchError(Failure(found.kind, found.message))
        return result or (page if len(page.page.text) <= _LONGEST_PARSED else page.unparsed())

    def read_page(self, page: DetailPage) -> DetailResult | None:
        if not (found := read_by_template(self.rules, page)):
            return None
        is_reread = self.stamp is not None and self.stamp != stamp_of(self.rules[found[0]])
        return DetailResult(*found, page.said if is_reread else "")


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


class _Samples(Struct, eq=False):
    """Pages of one template that wait for its rule. Their tasks stay leased."""

    markup: frozenset[str]
    pages: list[tuple[Task, FetchResult, DetailPage]] = []


class Details:
    """Learns a source's detail rules from several pages, and stores what the pages say."""

    def __init__(self, job: Job) -> None:
        self.attachments = Attachments(job)
        self._job = job
        self._sent: set[int] = set()
        self._arrived: dict[int, tuple[Task, FetchResult]] = {}
        self._samples: list[_Samples] = []
        self._new_labels: dict[int, NewLabels] = defaultdict(NewLabels)

    def use(self, source_rule: SourceRule, writer: CorrectingWriter) -> None:
        self._source_rule = source_rule
        self._writer = DetailWriter(self._job.store, writer, self._job.run.note)

    def work(self, task: Task) -> ReadDetail:
        self._sent.add(task.id)
        return self._work(task)

    def is_up_to_date(self, task: Task) -> bool:
        """Tell whether a page would be read as it was, so that a 304 will do."""
        stamps = [stamp_of(rule) for rule in self._source_rule.details]
        return self._writer.stamp(int(task.note)) in stamps

    def on_result(self, task: Task, result: FetchResult) -> None:
        if isinstance(result.data, DetailPage) and len(self._arrived) > _MOST_PARSED:
            result.data = result.data.unparsed()
        if result.data:
            self._arrived[task.id] = task, result
        else:
            self._job.frontier.finish(task)
            self.attachments.ask_for(int(task.note), task.request.url)
        self.on_end(task)

    def on_end(self, task: Task) -> None:
        """Take up the pages that were waiting for this one, which has arrived or failed."""
        self._sent.discard(task.id)
        self._take_up(min(self._sent, default=inf))

    def finish(self) -> None:
        """Read all that waits, as no more pages are coming."""
        self._take_up(inf)
        while self._samples:
            self._learn(self._samples.pop(0))

    def _work(self, task: Task) -> ReadDetail:
        stamp, listed = self._writer.stamp(record := int(task.note)), self._listed(record)
        return ReadDetail(self._source_rule.details, stamp, tuple(listed.values()))

    def _take_up(self, before: float) -> None:
        for number in sorted(self._arrived):
            if number > before and len(self._arrived) <= _MOST_WAITING:
                break
            task, result = self._arrived.pop(number)
            with self._failing_alone(task):
                if not isinstance(result.data, DetailPage):
                    self._store(task, result, result.data)
                # Pages that were ordered before their rule was learned come back whole too.
                elif read := self._work(task).read_page(page := result.data):
                    self._store(task, result, read)
                else:
                    self._samples_like(page).pages.append((task, result, page))
            for samples in list(self._samples):
                if len(samples.pages) >= _SAMPLES or len(self._samples) > _MOST_TEMPLATES:
                    self._samples.remove(samples)
                    self._learn(samples)

    def _samples_like(self, page: DetailPage) -> _Samples:
        markup = markup_of(page)
        alike = (each for each in self._samples if is_same_template(each.markup, markup))
        if not (found := next(alike, None)):
            self._samples.append(found := _Samples(markup))
        return found

    def _learn(self, samples: _Samples) -> None:
        rules = self._source_rule.details
        unread = [each for each in samples.pages if not read_by_template(rules, each[2])]
        with self._failing_alone(*(task for task, _, _ in samples.pages)):
            listed = [self._listed(int(task.note)) for task, _, _ in unread]
            learned = learn_detail([page for _, _, page in unread], listed)
            # A few odd pages, such as those that have expired, are read but are no template.
            is_template = len(unread) >= _SAMPLES or not rules or len(learned.names) >= _FEW_FIELDS
            if learned.names and is_template and len(rules) < _MOST_TEMPLATES:
                self._source_rule.set_details((*rules, learned))
                for _, _, page in unread:
                    self._source_rule.sample(page.page, len(rules))
            for task, result, page in samples.pages:
                read = self._work(task).read_page(page)
                self._store(task, result, read or DetailResult(-1, read_detail(learned, page)))

    @contextmanager
    def _failing_alone(self, *waiting: Task) -> Iterator[None]:
        """A page is often stored in another's turn, which its failure must not undo."""
        job = self._job
        try:
            with job.run.atomic():
                yield
        except Exception as error:
            if job.store.explain(error):
                raise
            job.reload()
            failure = failure_of(error)
            for task in waiting:
                job.run.fail(task.request.url, failure)
                tasks.fail(job.store, task, failure.reason, failure.message)

    def _listed(self, record: int) -> dict[str, str]:
        cells = self._writer.cells(record)
        return {name: cells.get(name, "") for name in self._source_rule.shape.names}

    def _store(self, task: Task, result: FetchResult, read: DetailResult) -> None:
        job, record, reading = self._job, int(task.note), read.reading
        rules = self._source_rule.details
        is_known = 0 <= read.at < len(rules)
        fields = self._with_new_labels(read.at, record, reading) if is_known else reading.fields
        said = DetailCells(
            self._named(fields),
            reading.tables,
            reading.attachments,
            stamp_of(rules[read.at]) if is_known else 0,
            read.said,
        )
        job.save_validators(task, result)
        job.frontier.finish(task)
        if not (reading.filled or reading.tables or reading.attachments):
            job.run.skip("detail page with nothing to read")
        elif not self._writer.write(record, said, self._source_rule.shape.names):
            job.run.skip("expired detail page")
        self.attachments.ask_for(record, task.request.url)

    def _with_new_labels(self, at: int, record: int, reading: Reading) -> dict[str, str]:
        """Add to a page's rule the labels that it confirms, and return the page's cells."""
        rules = self._source_rule.details
        if names := self._new_labels[at].confirmed(rules[at], record, reading):
            self._source_rule.set_details(rules := with_labels(rules, at, names))
            for name in names:
                if name not in rules[at].labels:
                    self._job.run.skip(f"detail label past the first {MOST_LABELS}")
                    continue
                for earlier, text in self._new_labels[at].take(name):
                    self._writer.correct(earlier, self._named({name: text}))
        said = reading.spare | reading.fields
        return {name: said.get(name, "") for name in rules[at].names}

    def _named(self, fields: dict[str, str]) -> dict[str, str]:
        listed = self._source_rule.shape.names
        if fields.keys().isdisjoint(listed):
            return fields
        return {f"{name} (detail)" if name in listed else name: v for name, v in fields.items()}
