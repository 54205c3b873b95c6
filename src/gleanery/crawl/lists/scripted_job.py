"""A list job that turns to a browser when links do not lead to the whole list.

The browser watches the page once, and leaves a rule that says how its pages are had from then on:
by their links after all, by a request of the rule's own, or in the browser, one task each.
"""

from __future__ import annotations

from math import inf
from secrets import token_bytes
from urllib.parse import parse_qsl, urlencode

from msgspec.structs import replace

from gleanery.crawl.browser.work import PAGES_WATCHED, Learned, Turn, Turned, Watch
from gleanery.crawl.job import TaskReport
from gleanery.crawl.lists.attachments import FILE
from gleanery.crawl.lists.details import DETAIL
from gleanery.crawl.lists.job import LIST
from gleanery.crawl.lists.lead_job import LeadJob
from gleanery.crawl.lists.read import NO_LIST, ListPage
from gleanery.crawl.lists.read_requested import (
    ReadRequested,
    ReadWhole,
    may_have_outgrown,
    what_follows,
)
from gleanery.crawl.lists.replay import Replay
from gleanery.crawl.lists.search_job import FORM_PAGE
from gleanery.crawl.lists.verdict import UNFOLLOWED, Stop
from gleanery.crawl.orders import FetchResult, Work
from gleanery.fetch.browser.chromium import why_no_browser
from gleanery.fetch.failures import Failure, FetchError
from gleanery.messages import Message
from gleanery.pages.embedded_json import is_json, is_wrapped
from gleanery.pages.page import Page
from gleanery.pages.request import Request
from gleanery.pages.urls import site_of
from gleanery.rules.apply import apply
from gleanery.rules.obstacles import obstacle, says_empty
from gleanery.rules.paging.ending import Ending, needs_browser
from gleanery.rules.placeholders import clock, fill
from gleanery.rules.rule import Rule
from gleanery.rules.watching.columns import finalized, unknown_code
from gleanery.rules.watching.signs import loads_on_scroll, own_scripts, scripts_do_more
from gleanery.store.state import PagerState, pack, unpack
from gleanery.store.tasks import Task, Validators
from gleanery.store.writer import Stored

_WATCH, _PREPARE, _SCRIPT = "watch", "prepare", "script"
_SHELL = "script shell"
# Failures of a first page that its scripts may explain, and of a request that may be outdated.
_UNREAD = (_SHELL, NO_LIST, "redesigned", "rule finds nothing", "request changed")
# How servers answer for a page past their last. Any other refusal may be a block.
_PAST_END = (400, 404, 410, 416, 422)
# Each watch learns the codes on more pages. After this many, the list stays in the browser.
_MOST_WATCHES = 3
# A page's own code comes after its libraries, and an endless list starts with a screen of rows.
_LAST_SCRIPTS, _FEWEST_ENDLESS = 3, 6


class ScriptedListJob(LeadJob):
    _replay: Replay | None = None
    _watches = 0
    _had_rule = _form_has_scripts = False
    _turned: Turned | None = None
    _scripts: tuple[str, ...] = ()
    """Those of a new list with no pager, which may show that it grows as it is scrolled."""

    @property
    def _is_in_browser(self) -> bool:
        return bool(self._rule and self._rule.browser)

    @property
    def _form(self) -> tuple[tuple[str, str], ...]:
        return self.options.search.form if self.options.search else ()

    def start(self) -> None:
        super().start()
        self._had_rule = self._rule is not None
        if not self._replay:
            self._prepare()

    def _set_out(self) -> None:
        """A learned request has the search in it, and a browser fills in the form by itself."""
        (super()._set_out if self._is_plain else self._begin)()

    def _begin(self) -> None:
        rule, start = self._rule, self._start_request()
        template = rule.request if rule else None
        is_for_another_page = template and template.learned_at not in ("", self.source.address)
        wants_browser = self.options.render and not (template or self._is_in_browser)
        if (is_for_another_page or wants_browser) and not self._watches:
            self._add_watch(0)
        elif self._prepare() and template:
            self._follow(template.for_page(0) or start, 0, PagerState())
        else:
            super()._begin()

    def _prepare(self) -> bool:
        """Ask first for the pages that give a request its cookies and tokens."""
        self._replay = None
        template = self._rule.request if self._rule else None
        if template and template.learned_at in ("", self.source.address):
            start = self._start_request()
            self._replay = Replay(template, start, self.access, self.access.storage)
            self._state.sites.add(site_of(template.url))
            # A request that a person wrote with no tokens needs no page before it.
            for at, request in enumerate(self._replay.preparations):
                if template.learned_at or template.tokens:
                    task = Task(request, _PREPARE, at, 1 + 1 / (at + 1), key=token_bytes(16))
                    self.frontier.add([task])
                else:
                    self._replay.prepare(at, None)
        self._hold_back()
        return self._replay is not None

    def _hold_back(self) -> None:
        self.max_in_flight = 1 if self._replay and not self._replay.is_ready else inf

    def priority_tolerance(self) -> float:
        return 0 if self.max_in_flight == 1 else inf

    def work_for(self, task: Task) -> Work:
        options, storage, stored = self.options, self.access.storage, self._source_rule.latest()
        if task.kind == _WATCH:
            pages = min(PAGES_WATCHED, options.max_pages or PAGES_WATCHED)
            known = self._rule if self._had_rule else None
            return Watch(
                options, storage, known, max(pages, task.depth), self._watches < _MOST_WATCHES
            )
        if task.kind in (_PREPARE, _SCRIPT):
            return ReadWhole()
        if task.kind in (DETAIL, FILE, FORM_PAGE):
            return super().work_for(task)
        if stored and stored.rule.browser:
            if (split := self._state.split) and options.search and options.search.form:
                form = parse_qsl(split.current.applied_to(split.request).body, True)
                options = replace(options, search=replace(options.search, form=tuple(form)))
            return Turn(options, storage, stored.rule, task.depth, str(self.source.id))
        if stored and self._replay:
            return ReadRequested(stored, self._replay.sending(), task.depth, self._is_trusted(task))
        return super().work_for(task)

    def renders(self, task: Task) -> bool:
        """Once one detail page has needed a browser, the others are not tried without one."""
        return task.kind == DETAIL and bool(self.options.render or self._rendered)

    def may_render(self, task: Task) -> bool:
        return task.kind == DETAIL and not why_no_browser(self.options.render)

    def validators(self, task: Task) -> Validators | None:
        """An unchanged shell says nothing about the rows that it loads."""
        if task.kind in (DETAIL, FILE):
            return super().validators(task)
        is_plain = task.kind == LIST and not (self._replay or self._is_in_browser or self._watches)
        return super().validators(task) if is_plain else None

    def on_result(self, task: Task, result: FetchResult) -> TaskReport:
        data = result.data
        if task.kind == _PREPARE:
            return self._prepared(task, data)
        if task.kind == _WATCH:
            return self._watched(task, data)
        if task.kind == _SCRIPT:
            self.frontier.finish(task)
            if loads_on_scroll(data.text):
                self._watch(0)
            return TaskReport(is_set_up=True)
        if task.kind == FORM_PAGE:
            self._form_has_scripts = data.page.tree.css_first("script") is not None
        if task.kind in (DETAIL, FILE, FORM_PAGE):
            return super().on_result(task, result)
        if self._is_in_browser and not isinstance(data, Turned):
            raise FetchError(Failure("request changed", Message("browser.data_not_found")))
        if isinstance(data, Turned) and task.depth and not data.rows:
            self.frontier.finish(task)
            self._end("last page", task.depth, ListPage(), unpack(task.note, PagerState))
            return TaskReport(is_set_up=True)
        self._turned = data if isinstance(data, Turned) else None
        listed = ListPage(page=data.page) if isinstance(data, Turned) else data
        if listed and self._has_unknown_code(listed) and self._watch(task.depth + 1):
            return TaskReport(is_set_up=True)
        watches = self._watches
        done = super().on_result(task, replace(result, data=listed))
        done.is_set_up = self._watches > watches and not done.records
        return done

    def on_failure(self, task: Task, failure: Failure) -> TaskReport:
        if task.kind == _SCRIPT:
            return TaskReport(is_set_up=True)
        is_refused = 400 <= failure.status < 500 and not failure.retry
        if task.kind == _PREPARE and task.depth:
            return self._prepared(task, None)
        is_scripted = failure.reason == "search form" and task.kind == FORM_PAGE
        if is_scripted and self._form_has_scripts and self._watch(0):
            return TaskReport(is_set_up=True)
        if task.kind == LIST and (self._replay or self._is_in_browser):
            if task.depth and failure.status in _PAST_END and self._replay and self._gap_at(task):
                failure = replace(failure, status=404)
            elif (is_refused or failure.reason in _UNREAD) and self._watch_again(task):
                return TaskReport(is_set_up=True)
        done = super().on_failure(task, failure)
        done.stop |= task.kind == _PREPARE
        return done

    def on_idle(self) -> None:
        super().on_idle()
        scripts, self._scripts = self._scripts, ()
        if scripts and not self._watches and self._state.pages == 1:
            self._scripts = scripts[:-1]
            self.frontier.add([Task(Request(scripts[-1]), _SCRIPT)], self.source.address)

    def _watch_again(self, task: Task) -> bool:
        """A request that fails at once is outdated. One that fails further on was refused."""
        return task.depth < PAGES_WATCHED and not self._watches and self._watch(0)

    def _prepared(self, task: Task, page: Page | None) -> TaskReport:
        self.frontier.finish(task)
        if self._replay:
            self._replay.prepare(task.depth, page)
        self._hold_back()
        return TaskReport(is_set_up=True)

    def _watch(self, pages: int) -> bool:
        """Have the list watched for so many pages. If no browser may run, say why."""
        if error := why_no_browser(self.options.render):
            self.run.note(Message("crawl.at_url", url=self.source.address, cause=error))
        elif self._watches < _MOST_WATCHES:
            self._add_watch(pages)
            return True
        return False

    def _add_watch(self, pages: int) -> None:
        self._watches += 1
        self._replay = self._submitted = self._state.verdict = self._state.split = None
        self._hold_back()
        self._save()
        self.frontier.clear()
        self.frontier.add([Task(self._start_request(), _WATCH, pages, key=token_bytes(16))])

    def _watched(self, task: Task, learned: Learned | None) -> TaskReport:
        self.frontier.finish(task)
        self._watches = self._watches or 1  # A resumed run finds its watch waiting.
        if learned and not learned.rule:
            # The drawn page has a frame, or says that it is empty, or explains itself by failing.
            page = ListPage(page=learned.page)
            self._turned, first = None, replace(task, kind=LIST, depth=0, note=pack(PagerState()))
            return super().on_result(first, FetchResult(0, status=200, data=page))
        if learned and (rule := learned.rule):
            rule = finalized(rule, self._rule if self._had_rule else None, self.source.address)
            if rule.request:
                rule = replace(rule, request=rule.request.rolling_like(self.source.address))
            if self._source_rule.adopt(rule, _how_it_is_read(rule)):
                for note in (_how_it_is_read(rule), *learned.notes):
                    self.run.note(Message("crawl.at_url", url=self.source.address, cause=note))
            self._had_rule = True
        if self._held():
            self._writer.begin_pass()
        self.frontier.clear()
        self._set_out()
        self._save()
        return TaskReport(is_set_up=True)

    def _has_unknown_code(self, listed: ListPage) -> bool:
        rule = self._rule
        if not rule or not any(column.labels for column in rule.columns):
            return False
        return bool(unknown_code(rule, apply(rule, listed.page) if listed.page else listed.rows))

    def _look_into(self, task: Task, page: Page, listed: ListPage, paging: PagerState) -> bool:
        if self._replay or self._is_in_browser:
            return self._look_into_requested(task, page, listed, paging)
        is_settled = self._watches or paging.is_part or self._counts
        if task.depth or is_settled or is_json(page) or is_wrapped(page):
            return super()._look_into(task, page, listed, paging)
        try:
            if not super()._look_into(task, page, listed, paging):
                return False
        except FetchError as error:
            if error.failure.reason not in _UNREAD or not needs_browser(page, None, 0):
                raise
            is_explained = error.failure.reason == _SHELL and why_no_browser(self.options.render)
            if is_explained or not self._watch(0):
                raise
            return False
        return not (self._may_hold_more(page, listed) and self._watch(0))

    def _may_hold_more(self, page: Page, listed: ListPage) -> bool:
        rule, rows = self._rule, listed.rows
        if not rows or not rule:
            return not self._had_rule and needs_browser(page, None, 0) is not None
        if needs_browser(page, rule, len(rows)):
            return True
        # Mere signs are looked into once, when the source is new, and only if a browser is there.
        is_alone = not listed.next and not (listed.ending and listed.ending.total)
        is_likely = not self._had_rule and scripts_do_more(page, rule, rows, is_alone=is_alone)
        may_be_endless = is_alone and not self._had_rule and len(rows) >= _FEWEST_ENDLESS
        scripts = own_scripts(page) if may_be_endless and not self.options.max_pages else []
        if not (is_likely or scripts) or why_no_browser(self.options.render):
            return False
        self._scripts = tuple(dict.fromkeys(scripts))[-_LAST_SCRIPTS:]
        return is_likely

    def _look_into_requested(
        self, task: Task, page: Page, listed: ListPage, paging: PagerState
    ) -> bool:
        rule = self._rule
        assert rule
        if not apply(rule, page):
            # An outdated token or category may be answered with an empty list.
            was_filled = self._replay and self._state.page_size and not self._is_rolling()
            if was_filled and not (task.depth or obstacle(page)) and self._watch_again(task):
                return False
            is_past_end = task.depth and (paging.has_shrunk or not page.text.strip())
            if not obstacle(page) and (is_past_end or (rule.kind == "json" and says_empty(page))):
                self._state.first = self._state.first if task.depth else Ending()
                return True
            if self._replay and task.depth < 2 and not (obstacle(page) or says_empty(page)):
                raise FetchError(Failure("request changed", Message("browser.request_failed")))
        before = self._state.first
        if not super()._look_into(task, page, listed, paging):
            return False
        if self._replay:
            template = self._replay.template
            listed.next, listed.ending = what_follows(template, page, task.depth)
            if template.learned_at and not (template.paging or self._watches or paging.is_part):
                is_outgrown = may_have_outgrown(
                    template, page, len(listed.rows), listed.ending, before
                )
                if is_outgrown and self._watch(0):
                    return False
        else:
            listed.next, listed.ending = (
                task.request,
                replace(listed.ending or Ending(), way_on=None),
            )
            if self._turned and listed.rows and self._rule == rule:
                listed.rows = self._turned.rows
        if not task.depth:
            # A `total` that is less than one page counts something else, such as pages.
            is_total = (listed.ending.total or 0) >= len(listed.rows)
            pages = listed.ending.pages if self._replay else None
            total = listed.ending.total if is_total else None
            listed.ending = self._state.first = replace(
                listed.ending, total=total, pages=pages, is_scripted=False
            )
            self._save()
        listed.next = listed.next if listed.rows else None
        return True

    def _url_of(self, task: Task) -> str:
        """A record is on the page that a visitor sees, whichever request gave it."""
        is_data = (
            self._replay
            and self._replay.template.learned_at
            and not self._replay.template.navigates
        )
        return self.source.address if is_data else super()._url_of(task)

    def _go_on(self, task: Task, listed: ListPage, stored: Stored, paging: PagerState) -> None:
        total = (listed.ending and listed.ending.total) or self._state.first.total
        if self._replay and total and paging.shown + len(stored.ids) >= total:
            is_short = len(stored.ids) < self._state.page_size
            is_sure = is_short or self._replay.template.total or self._replay.template.navigates
            listed.next = None if is_sure and self._held() >= total else listed.next
        super()._go_on(task, listed, stored, paging)

    def _follow(self, request: Request, depth: int, paging: PagerState, referer: str = "") -> bool:
        if not self._is_in_browser:
            return super()._follow(request, depth, paging, referer)
        if self._form:
            request = replace(request, body="")
        key = self._task_key(request, paging) + f"in the browser {depth}".encode()
        return bool(self.frontier.add([Task(request, LIST, depth, note=pack(paging), key=key)]))

    def _search_requests(self, task: Task) -> list[Request]:
        """What the browser types into a form stands in for the body that the form would send."""
        if not (self._is_in_browser and self._form):
            return super()._search_requests(task)
        typed = [(name, fill(value, clock)) for name, value in self._form]
        return [replace(task.request, body=urlencode(typed))]

    def _gap_at(self, task: Task) -> Stop | None:
        if self._replay and self._state.first.total is None and task.depth > 1:
            return super()._gap_at(task) or (None if self._state.first.pages else "last page")
        return super()._gap_at(task)

    def _end(self, stop: Stop, pages: int, listed: ListPage, paging: PagerState) -> None:
        if self._watches and listed.ending and listed.ending.way_on != "more data":
            # The browser has pressed whatever looked like a way on.
            listed.ending = replace(listed.ending, way_on=None)
        super()._end(stop, pages, listed, paging)
        verdict = self._state.verdict
        is_page = self._replay or (self._rule and self._rule.kind == "html" and not self._counts)
        if verdict and verdict.failure == UNFOLLOWED and is_page and not self._watches:
            self._watch(0)


def _how_it_is_read(rule: Rule) -> Message:
    if request := rule.request:
        url = request.url.partition("?")[0]
        return Message("browser.learned_request", method=request.method, url=url)
    return Message("browser.stays" if rule.browser else "browser.learned_links")
