"""Crawling one whole site, from its links and its sitemaps."""

from __future__ import annotations

from time import time

from gleanery.crawl import responses
from gleanery.crawl.job import TaskReport
from gleanery.crawl.orders import FetchResult, Work
from gleanery.crawl.site import traps
from gleanery.crawl.site.link_job import PAGE, SEEN, START, SUSPECT, WalkJob, visit_of
from gleanery.crawl.site.read import ReadPage
from gleanery.crawl.site.sitemaps import ReadSitemap, Sitemap
from gleanery.fetch.failures import Failure
from gleanery.messages import Message
from gleanery.pages.request import Request
from gleanery.pages.urls import origin, resolve, strip_tracking
from gleanery.store.state import Visit, pack, unpack
from gleanery.store.tasks import Task, Validators
from gleanery.store.writer import Tally

_SITEMAP, _GUESS = "sitemap", "guessed sitemap"
_SITEMAPS = (_SITEMAP, _GUESS)
# The protocol allows an index of sitemaps; sites also make indexes of indexes.
_DEEPEST_SITEMAP = 3
# Possible traps are fetched last, when it is easier to see whether they add anything.
_PRIORITIES = {SUSPECT: -1.0}


class SiteJob(WalkJob):
    def begin(self) -> None:
        self.frontier.add([Task(Request(self.source.address), START)])

    def work_for(self, task: Task) -> Work:
        if task.kind in _SITEMAPS:
            return ReadSitemap()
        return ReadPage(self.templates_for(task))

    def validators(self, task: Task) -> Validators | None:
        return None if task.kind in _SITEMAPS else super().validators(task)

    def redirect_refusal(self, task: Task, url: str) -> Failure | None:
        # A site may keep its sitemaps anywhere. Only its own pages are taken from them.
        return None if task.kind == _SITEMAP else super().redirect_refusal(task, url)

    def on_failure(self, task: Task, failure: Failure) -> TaskReport:
        if task.kind == _GUESS:
            return TaskReport(skip_reason="no sitemap")
        return super().on_failure(task, failure)

    def on_result(self, task: Task, result: FetchResult) -> TaskReport:
        if task.kind in _SITEMAPS:
            self._use_sitemap(task, result.data)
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
            self._look_for_sitemaps(origin(task.request.url), result.sitemaps)
        return TaskReport(stored)

    def _see_again(self, task: Task, visit: Visit) -> Tally | None:
        url, now = self.url_of(task), time()
        if visit.source:
            self.note_rows(visit, self.gatherer.see_again(visit.source, visit.rows, url, now))
        return self.writer.see_again([visit.record], url, now) if visit.record else None

    def _look_for_sitemaps(self, site: str, named: list[str]) -> None:
        found = [url for name in named if (url := resolve(f"{site}/", name))]
        self.frontier.add(
            [Task(Request(url), _SITEMAP) for url in found]
            or [Task(Request(f"{site}/sitemap.xml"), _GUESS)]
        )

    def _use_sitemap(self, task: Task, sitemap: Sitemap) -> None:
        self.frontier.finish(task)
        if not (sitemap.pages or sitemap.sitemaps) and task.kind == _SITEMAP:
            self.run.note(Message("crawl.empty_sitemap", url=strip_tracking(task.request.url)))
        if task.depth < _DEEPEST_SITEMAP:
            self.frontier.add(
                Task(Request(url), _SITEMAP, task.depth + 1) for url in sitemap.sitemaps
            )
        elif sitemap.sitemaps:
            self.run.skip(traps.TRAP, len(sitemap.sitemaps))
        self.frontier.add(
            self.task_for(Request(url), PAGE, 1) for url in sitemap.pages if self.accepts(url)
        )
