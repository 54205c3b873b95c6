"""Following each record's link, and joining what its page says to the record."""

from __future__ import annotations

from collections.abc import Iterator

from msgspec.structs import replace

from gleanery.crawl.job import Job
from gleanery.crawl.orders import FetchResult, Work
from gleanery.crawl.responses import page_of
from gleanery.fetch.failures import Failure, FetchError
from gleanery.fetch.response import Response
from gleanery.pages.page import Page
from gleanery.pages.request import Request
from gleanery.pages.urls import is_url
from gleanery.rules.details.learn import MOST_LABELS, DetailRule, apply_detail, learn_detail
from gleanery.rules.obstacles import obstacle
from gleanery.rules.rule import Row, Rule
from gleanery.store.tasks import Task
from gleanery.store.writer import Tally, Writer

DETAIL = "detail"
_SAMPLES = 5


class ReadDetail(Work, frozen=True):
    rule: DetailRule | None

    def read(self, response: Response) -> dict[str, str] | Page:
        """Return the fields, or the page itself when there is a template to learn from it."""
        page = page_of(response)
        fields = apply_detail(self.rule, page) if self.rule else {}
        filled = sum(map(bool, fields.values()))
        if 2 * filled <= len(fields) and (found := obstacle(page)):
            raise FetchError(Failure(found.kind, found.message))
        return fields if filled else Page(page.text, page.url, page.encoding)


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
    """Learns a source's detail template from several pages, and stores what the pages say."""

    def __init__(self, job: Job) -> None:
        self.rule: DetailRule | None = None
        self.writer: Writer
        self.list_names: tuple[str, ...] = ()
        self.counted: set[int] = set()
        """Records that this run has already counted as changed."""
        self._job = job
        self._samples: list[tuple[Task, FetchResult]] = []

    def on_result(self, task: Task, result: FetchResult) -> Tally:
        if isinstance(result.data, Page):
            # Its task stays leased until there is a rule to read it by.
            self._samples.append((task, result))
            return self.learn() if len(self._samples) >= _SAMPLES else Tally()
        if result.data:
            return _changed(self._store(task, result, self._admit(result.data)))
        self._job.frontier.finish(task)
        return Tally()

    def learn(self) -> Tally:
        """Read the pages that are waiting, by a rule learned from them if need be."""
        samples, self._samples = self._samples, []
        pages = [result.data for _, result in samples]
        read = [apply_detail(self.rule, page) if self.rule else {} for page in pages]
        if strange := [
            p for p, fields in zip(pages, read, strict=True) if not any(fields.values())
        ]:
            fresh = learn_detail(strange)
            read = [
                f if any(f.values()) else apply_detail(fresh, p)
                for p, f in zip(pages, read, strict=True)
            ]
            # A few odd pages do not displace the template of the rest.
            if self.rule is None or len(strange) >= _SAMPLES:
                self.rule = fresh
        pairs = zip(samples, read, strict=True)
        return _changed(sum(self._store(*sample, fields) for sample, fields in pairs))

    def _admit(self, fields: dict[str, str]) -> dict[str, str]:
        """Add a page's new labels to the rule, as far as there is room for more columns."""
        if self.rule is None or not (new := fields.keys() - self.rule.names):
            return fields
        labels = (*self.rule.labels, *(name for name in fields if name in new))
        self.rule = replace(self.rule, labels=labels[:MOST_LABELS])
        if surplus := labels[MOST_LABELS:]:
            self._job.run.skip(f"detail label past the first {MOST_LABELS}", len(surplus))
        return {name: text for name, text in fields.items() if name not in surplus}

    def _store(self, task: Task, result: FetchResult, fields: dict[str, str]) -> bool:
        """Return whether this is the run's first change to the record."""
        job, record = self._job, int(task.note)
        named = {
            f"{name} (detail)" if name in self.list_names else name: text
            for name, text in fields.items()
        }
        job.save_validators(task, result)
        job.frontier.finish(task)
        if not any(named.values()):
            job.run.skip("detail page with nothing to read")
            return False
        return self.writer.amend(record, named) and record not in self.counted


def _changed(count: int) -> Tally:
    """Records that their list page counted as unchanged."""
    return Tally(changed=count, unchanged=-count)
