"""What site and topic crawls share: passes, stored pages, gathered lists and links to follow."""

from __future__ import annotations

from abc import abstractmethod
from typing import Any, NamedTuple, TypeVar

from gleanery.crawl import responses
from gleanery.crawl.job import Job, Run, TaskReport
from gleanery.crawl.options import CrawlOptions
from gleanery.crawl.site import traps
from gleanery.crawl.site.list_collections import Gatherer, end_pass
from gleanery.crawl.site.list_discovery import Templates
from gleanery.crawl.site.read import SitePage
from gleanery.crawl.site.sitemaps import Sitemap
from gleanery.fetch.access import Access
from gleanery.fetch.failures import Failure
from gleanery.messages import Message
from gleanery.pages.request import Request
from gleanery.pages.urls import origin, resolve, site_of, strip_tracking
from gleanery.store import catalog, tasks
from gleanery.store.crawl_writer import CrawlWriter
from gleanery.store.pages import PageWriter, TopicScore
from gleanery.store.records import Reader
from gleanery.store.state import Visit, WalkState, dumps, loads
from gleanery.store.tasks import Task
from gleanery.store.writer import Stored, Tally

START, PAGE, VARIATION, SUSPECT = "start", "page", "variation", "suspect"
"""Kinds of task. A variation is its parent's URL with other numbers, query or date. A suspect is
a variation of a variation, so possibly a crawler trap."""
SEEN = "seen"
"""Stands for a task that the frontier already has."""
_SITEMAP, _GUESS = SITEMAPS = "sitemap", "guessed sitemap"
# The protocol allows an index of sitemaps; sites also make indexes of indexes.
_DEEPEST_SITEMAP = 3

NEEDS_LOGIN = "needs a login"
_SKIPS = {
    "HTTP 401": NEEDS_LOGIN,
    "HTTP 403": "forbidden",
    "login": NEEDS_LOGIN,
    **dict.fromkeys(("HTTP 400", "HTTP 405", "HTTP 414", responses.REDIRECT_LOOP), "broken link"),
    **{reason: reason for reason in (responses.OFF_SITE, responses.ROBOTS, responses.NOT_A_PAGE)},
    traps.ACTION: traps.ACTION,
    traps.TRAP: traps.TRAP,
}
_CACHE_SIZE = 30_000
_Cache = TypeVar("_Cache", bound=set[Any] | dict[Any, Any])


class _Parent(NamedTuple):
    """The page that some links are on."""

    task: Task
    source: int | None
    following: bytes | None
    has_news: bool


class WalkJob(Job):
    leaves_its_sites = False

    def __init__(
        self, run: Run, source: catalog.Source, options: CrawlOptions, access: Access
    ) -> None:
        super().__init__(run, source, options, access)
        self._patterns = traps.UrlPatterns()
        self._refused: set[str] = set()
        self._has_failed = False
        self._load()

    def reload(self) -> None:
        super().reload()
        self._load()
        self.gatherer.load(list(self.state.lists))

    def _load(self) -> None:
        self.state = loads(self.source.state, WalkState)
        self.writer = CrawlWriter(self.store, self.source, self.run.note)
        self._pages = PageWriter(self.store, self.writer)
        self._session_ids = traps.SessionIds(self.state.session_ids)
        self._seen: dict[str, Task] = {}
        self._credited: set[tuple[str, str]] = set()

    @abstractmethod
    def begin(self) -> None:
        """Add the first tasks of a pass."""

    def may_resume(self) -> bool:
        return self.source.unfinished and not self.run.refreshing

    def start(self) -> None:
        self.gatherer = Gatherer(self.run, list(self.state.lists))
        if self.gatherer.rules != self.state.lists:
            tasks.forget_validators(self.store, self.source.id)
        if self.may_resume():
            self.frontier.reopen()
            self._recall_hashes()
            self.run.note(Message("crawl.resumed", url=self.source.address))
        else:
            self.state.began = self.run.report.started
            self.state.sites.update(map(site_of, self.options.seeds or [self.source.address]))
            self.writer.begin_pass()
            self.gatherer.begin_pass()
            self.frontier.clear()
            self.begin()
        self.save()

    def redirect_refusal(self, task: Task, url: str) -> Failure | None:
        if task.kind == START:
            self.state.sites.add(site_of(url))
            self.save()
        # A site may keep its sitemaps anywhere. Only its own pages are taken from them.
        elif task.kind != _SITEMAP and (reason := self._refusal(url, "")):
            return Failure(reason, Message("crawl.redirect_left_out", reason=reason))
        return None

    def on_failure(self, task: Task, failure: Failure) -> TaskReport:
        if task.kind == _GUESS:
            return TaskReport(skip_reason="no sitemap")
        reason = "broken link" if responses.is_broken_link(failure) else _SKIPS.get(failure.reason)
        if task.kind == START or not reason:
            self._has_failed = True
            return TaskReport()
        return TaskReport(skip_reason=reason)

    def finish(self) -> Tally:
        tally = self.writer.review()
        if not tasks.count_waiting(self.store, self.source.id):
            # A topic crawl does not try to see everything, so a page that it missed is not gone.
            complete = self.options.site and not self._has_failed
            tally.add(end_pass(self.run, self.writer, self.run.collection.name, complete=complete))
            self.gatherer.end_pass(complete=complete)
        self.gatherer.close()
        return tally

    def save(self) -> None:
        self.state.lists = self.gatherer.rules
        self.source.state = dumps(self.state)
        catalog.save_source(self.store, self.source)

    def task_for(self, request: Request, kind: str, depth: int) -> Task:
        """Links are fetched as written; only the key goes without a session id."""
        url = self._session_ids.strip(request.url)
        plain = request if url == request.url else Request(url, request.method, request.body)
        return Task(request, kind, depth, key=plain.key)

    def url_of(self, task: Task) -> str:
        return self._session_ids.strip(strip_tracking(task.request.url)).partition("#")[0]

    def obstructed(self, task: Task, read: SitePage) -> Failure | None:
        """Return a failure for a login or block notice, so that it is not stored as the page."""
        if not (found := read.obstacle):
            return None
        is_shell = found.kind == "script shell" and not self.may_render(task)
        if is_shell and (read.links or task.kind != START):
            if not read.text and not read.links:
                self.run.note(Message("crawl.some_script_pages"))
            return None
        if found.kind == "login" and task.kind == START and read.links:
            self.run.note(Message("crawl.at_url", url=self.source.address, cause=found.message))
            return None
        return Failure(found.kind, found.message, retry=found.kind == "maintenance")

    def arrive(self, task: Task, content_hash: int) -> bool:
        """Finish a task. Return False if this pass already has its page, under another URL."""
        known = len(self.state.session_ids)
        is_copy = self._session_ids.is_copy(strip_tracking(task.request.url), content_hash)
        if len(self.state.session_ids) > known:
            self.save()
        landing = self.task_for(task.request, task.kind, task.depth)
        if landing.key != task.key:
            is_copy |= self.frontier.is_done(landing.key)
            self.frontier.mark_done(landing)
            self.dropped(landing.key)
        elif self.frontier.is_done(task.key):
            is_copy = True
        self.frontier.finish(task)
        if is_copy:
            self.run.skip("same page again")
        return not is_copy

    def store_page(
        self, task: Task, read: SitePage, verdict: TopicScore | None = None
    ) -> tuple[Visit, Tally]:
        """Store a page and its list."""
        stored = Stored()
        url = self.url_of(task)
        visit = visit_of(read)
        # The later pages of a form's list have no URL of their own.
        if task.request.method == "GET":
            stored = self._pages.add(url, read.title, read.text, read.marked, read.at, verdict)
            visit.record = stored.ids[0]
        anchors = set(visit.links) - self._credited
        _with_room(self._credited).update(anchors)
        self._pages.credit(anchor for anchor in anchors if self.is_in_reach(anchor[0]))
        if (listing := read.listing) and (not verdict or verdict.relevant):
            visit.next = listing.next
            if self.state.session_ids:
                listing.rows = [list(map(self._session_ids.strip, row)) for row in listing.rows]
            self.note_rows(visit, self.gatherer.add(listing, url, read.at))
            if listing.page:
                self.save()
        return visit, stored

    def note_rows(self, visit: Visit, gathered: tuple[int, Stored] | None) -> None:
        if gathered:
            visit.source, stored = gathered
            visit.rows, visit.has_new_rows = stored.ids, stored.repeats < len(stored.ids)

    def onward(self, task: Task, visit: Visit) -> list[Task | None]:
        """Return a task for each of a page's links and then for its list's next page.

        None stands for a link that is not to be followed.
        """
        is_new = self._patterns.is_new(visit.content_hash)
        has_news = visit.has_new_rows if visit.rows else is_new
        # A dead end, such as "this article was deleted", says nothing of its neighbours.
        if task.kind == SUSPECT and (has_news or visit.rows or self._leads_on(task, visit)):
            self._observe(task, has_news=has_news)
        following = self.task_for(visit.next, PAGE, 0).key if visit.next else None
        page = _Parent(task, visit.source, following, has_news)
        linked = [
            self._seen.get(url) or self._link_task(page, Request(url), text)
            for url, text in visit.links
        ]
        return [*linked, self._link_task(page, visit.next, "")] if visit.next else linked

    def tasks_in_sitemap(self, task: Task, sitemap: Sitemap) -> list[Task]:
        """Finish a sitemap's task, and return tasks for the sitemaps and pages that it lists."""
        self.frontier.finish(task)
        if not (sitemap.pages or sitemap.sitemaps) and task.kind == _SITEMAP:
            self.run.note(Message("crawl.empty_sitemap", url=strip_tracking(task.request.url)))
        found = []
        if task.depth < _DEEPEST_SITEMAP:
            found = [Task(Request(url), _SITEMAP, task.depth + 1) for url in sitemap.sitemaps]
        elif sitemap.sitemaps:
            self.run.skip(traps.TRAP, len(sitemap.sitemaps))
        return found + [
            self.task_for(Request(url), PAGE, 1) for url in sitemap.pages if self.accepts(url)
        ]

    def templates_for(self, task: Task) -> Templates:
        return Templates(self.gatherer.templates(task.request.url), int(task.note or 0) or None)

    def is_in_reach(self, url: str) -> bool:
        return self.leaves_its_sites or site_of(url) in self.state.sites

    def accepts(self, url: str, label: str = "") -> bool:
        """Whether a link may be followed. One that may not is counted, once."""
        if url in self._refused:
            return False
        if reason := self._refusal(url, label):
            _with_room(self._refused).add(url)
            self.run.skip(reason)
        return not reason

    def dropped(self, key: bytes) -> None:
        """Called for each waiting task that will not be fetched after all."""

    def _link_task(self, page: _Parent, request: Request, label: str) -> Task | None:
        parent, url = page.task, request.url
        if url in self._refused:
            return None
        task = self.task_for(request, PAGE, parent.depth + 1)
        if self.frontier.has_seen(task.key):
            task.kind = SEEN
            if request.method == "GET":
                _with_room(self._seen)[url] = task
            return task
        if not self.accepts(url, label):
            return None
        is_next = task.key == page.following
        if is_next or traps.varies(parent.request.url, url):
            is_suspect = parent.kind in (VARIATION, SUSPECT) and not (is_next and page.has_news)
            task.kind = SUSPECT if is_suspect else VARIATION
            task.note = str(page.source or "").encode()
            if is_suspect and not self._patterns.admits(
                url, task.key, after_news=page.has_news, is_next=is_next
            ):
                self.run.skip(traps.TRAP)
                return None
        return task

    def _refusal(self, url: str, label: str) -> str | None:
        return traps.refusal(url, label) if self.is_in_reach(url) else responses.OFF_SITE

    def _leads_on(self, task: Task, visit: Visit) -> bool:
        return any(traps.varies(task.request.url, url) for url, _ in visit.links)

    def _observe(self, task: Task, *, has_news: bool) -> None:
        for key in self._patterns.observe(task.request.url, task.key, has_news=has_news):
            if not self.frontier.is_done(key):
                tasks.finish(self.store, self.source.id, key)
                self.run.skip(traps.TRAP)
                self.dropped(key)

    def _recall_hashes(self) -> None:
        """Hash the pages that this pass has stored, so that a trap's pages do not look new."""
        for record in Reader(self.store, self.source.collection):
            if record.last_seen >= self.state.began and record.source == self.source.address:
                text = f"{record.fields.get('title', '')}\n{record.fields.get('text', '')}"
                self._patterns.is_new(traps.content_hash(record.url, text)[0])


def _with_room(cache: _Cache) -> _Cache:
    """Empty a cache that is full. Menus repeat on every page, so caches save most look-ups."""
    if len(cache) >= _CACHE_SIZE:
        cache.clear()
    return cache


def sitemaps_of(url: str, named: list[str]) -> list[Task]:
    """Return tasks for the sitemaps that a page's robots.txt names, or else for the usual one."""
    site = origin(url)
    found = [Task(Request(one), _SITEMAP) for name in named if (one := resolve(f"{site}/", name))]
    return found or [Task(Request(f"{site}/sitemap.xml"), _GUESS)]


def visit_of(page: SitePage) -> Visit:
    return Visit(page.content_hash, [(link.url, link.text) for link in page.links])
