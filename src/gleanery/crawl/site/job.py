"""Crawling one whole site, from its links and its sitemaps."""

from __future__ import annotations

from time import time

from gleanery.crawl import responses
from gleanery.crawl.job import TaskReport
from gleanery.crawl.orders import FetchResult, Work
from gleanery.crawl.site.link_job import (
    SEEN,
    SITEMAPS,
    START,
    SUSPECT,
    WalkJob,
    sitemaps_of,
    visit_of,
)
from gleanery.crawl.site.read import ReadPage
from gleanery.crawl.site.sitemaps import ReadSitemap
from gleanery.pages.request import Request
from gleanery.store.state import Visit, pack, unpack
from gleanery.store.tasks import Task, Validators
from gleanery.store.writer import Tally

# Possible traps are fetched last, when it is easier to see whether they add anything.
_PRIORITIES = {SUSPECT: -1.0}


class SiteJob(WalkJob):
    def begin(self) -> None:
        self.frontier.add([Task(Request(self.source.address), START)])

    def work_for(self, task: Task) -> Work:
        if task.kind in SITEMAPS:
            return ReadSitemap()
        return ReadPage(self.templates_for(task))

    def validators(self, task: Task) -> Validators | None:
        return None if task.kind in SITEMAPS else super().validators(task)

    def on_result(self, task: Task, result: FetchResult) -> TaskReport:
        if task.kind in SITEMAPS:
            self.frontier.add(self.tasks_in_sitemap(task, result.data))
            return TaskReport(is_page=False)
        stored = None
        if known := result.status == responses.NOT_MODIFIED and self.validators(task):
            visit = unpack(known.memo, Visit)
            if self.arrive(task, visit.content_hash):
                stored = self._see_again(task, visit)
        elif failure := self.obstructed(task, result.data):
            return TaskReport(failure=failure)
        elif self.arrive(task, result.data.content_hash):
            visit, stored = self.store_page(task, result.data)
            self.save_validators(task, result, pack(visit))
        else:
            visit = visit_of(result.data)
        onward = [linked for linked in self.onward(task, visit) if linked and linked.kind != SEEN]
        for linked in onward:
            linked.priority = _PRIORITIES.get(linked.kind, 0.0)
        self.frontier.add(onward, task.request.url)
        if task.kind == START:
            self.frontier.add(sitemaps_of(task.request.url, result.sitemaps))
        return TaskReport(stored)

    def _see_again(self, task: Task, visit: Visit) -> Tally | None:
        url, now = self.url_of(task), time()
        if visit.source:
            self.note_rows(visit, self.gatherer.see_again(visit.source, visit.rows, url, now))
        return self.writer.see_again([visit.record], url, now) if visit.record else None
