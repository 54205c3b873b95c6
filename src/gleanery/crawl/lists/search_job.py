"""A list job that composes its own requests: a search, a counter, the parts of a date range."""

from __future__ import annotations

from math import inf

from msgspec.structs import replace
from xxhash import xxh3_64_intdigest

from gleanery.crawl import responses
from gleanery.crawl.job import TaskReport
from gleanery.crawl.lists import date_parts
from gleanery.crawl.lists.job import LIST, ListJob
from gleanery.crawl.lists.read import ListPage, ReadList
from gleanery.crawl.lists.verdict import Stop
from gleanery.crawl.orders import FetchResult, Work
from gleanery.crawl.searches import headers_of, submitted, template_of
from gleanery.errors import UsageError
from gleanery.fetch.failures import Failure
from gleanery.messages import Message
from gleanery.pages.embedded_json import is_json
from gleanery.pages.page import Page
from gleanery.pages.request import Request
from gleanery.pages.urls import site_of
from gleanery.rules.apply import apply
from gleanery.rules.obstacles import obstacle, says_empty
from gleanery.rules.paging.counters import COUNTER, by_counter, counters_to_try
from gleanery.rules.paging.date_range import date_range
from gleanery.rules.paging.json_paging import cursor_pointer, json_has_more
from gleanery.rules.paging.next_page import is_exact
from gleanery.rules.paging.page_numbers import PAGE_NAME
from gleanery.rules.paging.parameters import parameters, with_value
from gleanery.rules.paging.totals import stated_total
from gleanery.rules.placeholders import rolling_dates
from gleanery.rules.request_template import RequestTemplate
from gleanery.rules.rule import Row, Rule
from gleanery.store import tasks
from gleanery.store.state import PagerState, Split, Trial, unpack
from gleanery.store.tasks import Task, Validators
from gleanery.store.writer import Stored

FORM_PAGE = "form"
# How servers refuse a page past their end or their cap, or a parameter that they do not know.
_REFUSALS = (400, 404, 410, 416, 422, 500)
_UNREADABLE = ("redesigned", "rule finds nothing", responses.NOT_A_PAGE)
# A total that has moved by more than this share between two requests is another list's.
_SAME_TOTAL = 0.01


class SearchJob(ListJob):
    _submitted: Request | None = None

    @property
    def _given_request(self) -> RequestTemplate:
        return template_of(self.source.address, self.options.search)

    @property
    def _rule(self) -> Rule | None:
        return self._template.stored.rule if self._template.stored else None

    @property
    def _is_plain(self) -> bool:
        """Whether the start request itself gives the list, with no script in between."""
        return not (self._rule and (self._rule.request or self._rule.browser))

    @property
    def _counts(self) -> bool:
        """Whether pages are asked for by number, with nothing to say that there is such a page."""
        return self._has_page_placeholder or bool(self._rule and self._rule.next.startswith("?"))

    def start(self) -> None:
        self._has_page_placeholder = bool(self._given_request.paging)
        super().start()

    def _start_request(self) -> Request:
        return self._submitted or self._given_request.for_page(0) or super()._start_request()

    def _is_rolling(self) -> bool:
        calls = (self._given_request, self._rule and self._rule.request)
        texts = (call.url + call.body for call in calls if call)
        return super()._is_rolling() or any(map(rolling_dates, (self.source.address, *texts)))

    def _set_out(self) -> None:
        search = self.options.search
        if search and search.page:
            self._state.sites.add(site_of(search.page))
        if search and search.form:
            self.frontier.add([Task(self._start_request(), FORM_PAGE, key=FORM_PAGE.encode())])
        else:
            super()._set_out()

    def headers_for(self, task: Task) -> dict[str, str]:
        own = headers_of(self.source.address, self.options.search, task.request.url)
        return (own if task.kind == LIST else {}) | super().headers_for(task)

    def work_for(self, task: Task) -> Work:
        if task.kind == FORM_PAGE:
            return ReadList(None)
        work, search = super().work_for(task), self.options.search
        if isinstance(work, ReadList) and task.depth == 1 and unpack(task.note, PagerState).trials:
            work = replace(work, is_trusted=False)
        return replace(work, base=search.page) if search and isinstance(work, ReadList) else work

    def validators(self, task: Task) -> Validators | None:
        """A form's tokens, and the total of a part, must be read afresh."""
        is_trial = task.kind == LIST and task.depth == 1 and unpack(task.note, PagerState).trials
        is_fresh = task.kind == FORM_PAGE or is_trial or (task.kind == LIST and self._state.split)
        return None if is_fresh else super().validators(task)

    def on_result(self, task: Task, result: FetchResult) -> TaskReport:
        if task.kind == FORM_PAGE:
            return self._submit(task, result.data.page)
        if task.kind == LIST and task.depth == 1:
            trail = unpack(task.note, PagerState)
            if trail.trials and not self._prove(trail, result.data.page):
                self.frontier.finish(task)
                # A site that ignored the parameter would have sent the first page again.
                if self._state.first.total is None and says_empty(result.data.page):
                    self._end("last page", 1, ListPage(), replace(trail, trials=[]))
                else:
                    self._try_next(trail, task.request.referer)
                return TaskReport(is_page=False)
        return super().on_result(task, result)

    def on_failure(self, task: Task, failure: Failure) -> TaskReport:
        if task.kind != LIST or not task.depth:
            return super().on_failure(task, failure)
        trail, is_refusal = unpack(task.note, PagerState), failure.status in _REFUSALS
        if trail.trials and (is_refusal or failure.reason in (responses.ROBOTS, *_UNREADABLE)):
            self._try_next(trail, task.request.referer)
            return TaskReport(skip_reason="paging parameter tried")
        is_end = trail.has_shrunk and failure.reason in _UNREADABLE
        is_cap = is_refusal and self._state.split and trail.shown < (self._state.first.total or 0)
        if is_cap or (self._counts and (is_end or (is_refusal and not failure.retry))):
            self._end("last page", task.depth, ListPage(), trail)
            return TaskReport(skip_reason="broken link past the last page")
        return super().on_failure(task, failure)

    def _submit(self, task: Task, page: Page) -> TaskReport:
        assert self.options.search
        try:
            self._submitted = submitted(page, self.options.search)
        except UsageError as error:
            if (found := obstacle(page)) and found.kind != "script shell":
                return TaskReport(failure=Failure(found.kind, found.message))
            return TaskReport(failure=Failure("search form", error.message))
        self.frontier.finish(task)
        self._state.sites.update(map(site_of, (page.url, self._submitted.url)))
        self._save()
        self._begin()
        return TaskReport(is_page=False)

    def _go_on(self, task: Task, listed: ListPage, stored: Stored, trail: PagerState) -> None:
        state, total = self._state, self._state.first.total
        trail = replace(trail, trials=[], first_rows=[])
        if self._has_page_placeholder:
            listed.next = self._given_request.for_page(task.depth + 1) if stored.ids else None
            listed.ending = listed.ending and replace(listed.ending, way_on=None)
        elif not task.depth and listed.page and listed.rows and not self._counts:
            trail.trials = self._trials(listed.page, listed)
            if trail.trials and self._rule:
                listed.next = trail.trials[0].request
                trail.first_rows = _hashes(self._rule, listed.rows)
        if trail.is_extra or self._has_all(task, trail, stored):
            listed.next = None
        if not (task.depth or trail.is_part or trail.is_extra):
            self._note_range(task.request)
        if split := state.split:
            if not (task.depth or trail.trials or self._is_quick) and date_parts.is_over(
                split, total, state.cap
            ):
                listed.next = None
                listed.ending = listed.ending and replace(listed.ending, way_on=None)
            if trail.is_part:
                listed.next = listed.next and split.current.applied_to(listed.next)
                # The wider ranges have shown many of these rows already.
                trail.known, trail.repeated = 0, min(trail.repeated, 1)
                self._writer.discount(stored.ids)
        super()._go_on(task, listed, stored, trail)
        stored.repeats *= not trail.is_part

    def _has_all(self, task: Task, trail: PagerState, stored: Stored) -> bool:
        """Whether to stop counting, rather than ask for a page that is not there."""
        first, rule = self._state.first, self._rule
        if first.total is None:
            return self._counts and task.depth + 1 == first.pages
        if trail.shown + len(stored.ids) < first.total:
            return False
        # The total of some APIs stops at a round number, though their pages go on.
        is_short = len(stored.ids) < self._state.page_size
        is_data = is_short and rule is not None and rule.kind == "json"
        return (self._counts or is_data) and (
            is_short if trail.is_part else self._held() >= first.total
        )

    def _trials(self, page: Page, listed: ListPage) -> list[Trial]:
        first, rows = self._state.first, len(listed.rows)
        if not self._rule or not self._is_plain or is_exact(self._rule.next):
            return []
        if first.pages == 1 or rows >= (first.total or (0 if self._state.is_feed else inf)):
            return []
        if is_json(page) and (cursor_pointer(page) or json_has_more(page)):
            self._state.first = replace(first, way_on="more data")  # Unless a trial succeeds.
            self._save()
        counters = counters_to_try(
            page, self._rule, rows, bool(first.total or first.pages), listed.next
        )
        return [
            Trial(each, request) for each in counters if (request := by_counter(page, each, rows))
        ]

    def _prove(self, trail: PagerState, page: Page) -> bool:
        """Keep the counter that was tried, if it gave other rows of the same list."""
        rule = self._rule
        assert rule
        rows, total, said = (
            _hashes(rule, apply(rule, page)),
            self._state.first.total,
            stated_total(page),
        )
        # Pinned rows come again, but an offset that moved by one repeats all but one.
        is_new = 2 * len(set(rows) - set(trail.first_rows)) > len(rows)
        if not is_new or (total and said and abs(said - total) > _SAME_TOTAL * total):
            return False
        parts = COUNTER.fullmatch(trail.trials[0].counter)
        note = Message("requests.found_counter", name=parts["name"] if parts else "")
        self._template.adopt(replace(rule, next=trail.trials[0].counter), note)
        self.run.note(Message("crawl.at_url", url=self.source.address, cause=note))
        tasks.forget_validators(self.store, self.source.id)
        return True

    def _try_next(self, trail: PagerState, referer: str) -> None:
        while trials := trail.trials[1:]:
            trail = replace(trail, trials=trials)
            if self._follow(trials[0].request, 1, trail, referer):
                return
        self._end("last page", 1, ListPage(ending=self._state.first), replace(trail, trials=[]))

    def _note_range(self, request: Request) -> None:
        """A search that redirects to its results has its dates only in the first request."""
        requests = [request, self._start_request()] if self._is_plain else [request]
        found = (
            (each, date_range(each)) for each in requests if not (self._rule and self._rule.browser)
        )
        split = next(
            (Split(each, dates, self._state.first) for each, dates in found if dates), None
        )
        if split or self._state.split:
            self._state.split = split
            self._save()

    def _end(self, stop: Stop, pages: int, listed: ListPage, trail: PagerState) -> None:
        state, split = self._state, self._state.split
        seen = self._evidence(stop, pages, listed, trail)
        is_a_page_short = seen.is_short and seen.lacking <= seen.page_size and stop != "known rows"
        zero = (
            self._page_zero() if is_a_page_short and self._is_plain and not trail.is_part else None
        )
        if zero and self._follow(zero, pages, replace(trail, is_extra=True)):
            return
        if (
            not split
            or stop == "known rows"
            or not date_parts.judge_part(split, seen, state, trail.is_part)
        ):
            super()._end(stop, pages, listed, trail)
            return
        self._is_quick = False
        while split.pending:
            split.current = split.pending.pop()
            if self._follow(split.current.applied_to(split.request), 0, PagerState(is_part=True)):
                break
        else:
            state.first, state.split = split.whole, None
            state.verdict = date_parts.judge_whole(split, self._held(), seen)
        self._save()

    def _page_zero(self) -> Request | None:
        """A list that lacks just one page may count its pages from 0."""
        start = self._start_request()
        ones = (name for name, field in parameters(start).items() if field.value == "1")
        return next(
            (with_value(start, name, "0") for name in ones if PAGE_NAME.fullmatch(name)), None
        )

    def _task_key(self, request: Request, trail: PagerState) -> bytes:
        """Where the session holds the search, the pages of all parts have the same URLs."""
        split = self._state.split if trail.is_part else None
        return request.key + (
            f"{split.current.start} {split.current.end}".encode() if split else b""
        )


def _hashes(rule: Rule, rows: list[Row]) -> list[int]:
    """Hash what identifies each row, so that a view count does not make it look new."""
    keys = [rule.names.index(name) for name in rule.key_names]
    return [
        xxh3_64_intdigest("\x1f".join(row[at] for at in keys).encode(errors="replace"))
        for row in rows
    ]
