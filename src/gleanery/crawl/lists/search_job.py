"""A list job that composes its own requests: a search, a counter, the parts of a date range."""

from __future__ import annotations

from msgspec.structs import replace

from gleanery.crawl import responses
from gleanery.crawl.job import TaskReport
from gleanery.crawl.lists import date_parts
from gleanery.crawl.lists.job import LIST, ListJob
from gleanery.crawl.lists.read import ListPage, ReadList
from gleanery.crawl.lists.trials import is_second_page, row_hashes, trials_after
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
from gleanery.rules.paging.counters import COUNTER, step_back
from gleanery.rules.paging.date_range import date_range
from gleanery.rules.paging.json_paging import cursor_pointer, json_has_more
from gleanery.rules.paging.page_numbers import PAGE_NAME
from gleanery.rules.paging.parameters import parameters, with_value
from gleanery.rules.placeholders import rolling_dates
from gleanery.rules.request_template import RequestTemplate
from gleanery.rules.rule import Rule
from gleanery.store import tasks
from gleanery.store.state import PagerState, Split, Trial, unpack
from gleanery.store.tasks import Task, Validators
from gleanery.store.writer import Stored

FORM_PAGE = "form"
# How servers refuse a page past their end or their cap, or a parameter that they do not know.
_REFUSALS = (400, 404, 410, 416, 422, 500)
_UNREADABLE = ("redesigned", "rule finds nothing", responses.NOT_A_PAGE)


class SearchJob(ListJob):
    _submitted: Request | None = None

    @property
    def _given_request(self) -> RequestTemplate:
        return template_of(self.source.address, self.options.search)

    @property
    def _rule(self) -> Rule | None:
        return self._source_rule.stored.rule if self._source_rule.stored else None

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
        if isinstance(work, ReadList) and _on_trial(task):
            work = replace(work, is_trusted=False)
        return replace(work, base=search.page) if search and isinstance(work, ReadList) else work

    def validators(self, task: Task) -> Validators | None:
        """A form's tokens, and the total of a part, must be read afresh."""
        is_fresh = (
            task.kind == FORM_PAGE or _on_trial(task) or (task.kind == LIST and self._state.split)
        )
        return None if is_fresh else super().validators(task)

    def on_result(self, task: Task, result: FetchResult) -> TaskReport:
        if task.kind == FORM_PAGE:
            return self._submit(task, result.data.page)
        if not (paging := _on_trial(task)):
            return super().on_result(task, result)
        page, first, rule = result.data.page, self._state.first, self._rule
        trial, *later = paging.trials
        if rule and trial.counter and is_second_page(page, rule, paging.first_rows, first.total):
            self._keep_counter(rule, trial.counter)
            return super().on_result(task, result)
        self.frontier.finish(task)
        # A site that ignored the parameter would have sent the first page again.
        has_ended = first.total is None and says_empty(page)
        if not trial.counter:
            has_ended = bool(rule and apply(rule, page))
        elif has_ended and first.way_on == "round number":
            # Some take it for a filter that nothing passes. Those leave the first page empty too.
            back = step_back(trial.request, trial.counter, len(paging.first_rows))
            has_ended = back is not None and back.key == self._start_request().key
            paging = replace(paging, trials=[trial, Trial("", back), *later]) if back else paging
        if has_ended:
            self._end("last page", 1, ListPage(), replace(paging, trials=[]))
        else:
            self._try_next(paging, task.request.referer)
        return TaskReport(is_page=False)

    def on_failure(self, task: Task, failure: Failure) -> TaskReport:
        if task.kind != LIST or not task.depth:
            return super().on_failure(task, failure)
        paging, is_refusal = unpack(task.note, PagerState), failure.status in _REFUSALS
        if paging.trials and (is_refusal or failure.reason in (responses.ROBOTS, *_UNREADABLE)):
            self._try_next(paging, task.request.referer)
            return TaskReport(skip_reason="paging parameter tried")
        is_end = paging.has_shrunk and failure.reason in _UNREADABLE
        is_cap = is_refusal and self._state.split and paging.shown < (self._state.first.total or 0)
        if is_cap or (self._counts and (is_end or (is_refusal and not failure.retry))):
            self._end("last page", task.depth, ListPage(), paging)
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

    def _go_on(self, task: Task, listed: ListPage, stored: Stored, paging: PagerState) -> None:
        paging = replace(paging, trials=[], first_rows=[])
        if self._has_page_placeholder:
            following = self._given_request.for_page(task.depth + 1) if stored.ids else None
            _overrule_pager(listed, following)
        elif not task.depth and self._is_plain:
            self._start_trials(task, listed, paging)
        if paging.is_extra or self._has_all(task, paging, stored):
            listed.next = None
        if not task.depth:
            self._open_range(task, listed, paging)
        if paging.is_part and (split := self._state.split):
            listed.next = listed.next and split.current.applied_to(listed.next)
            # The wider ranges have shown many of these rows already.
            paging.known, paging.repeated = 0, min(paging.repeated, 1)
            self._writer.discount(stored.ids)
        super()._go_on(task, listed, stored, paging)
        if paging.is_part:
            stored.repeats = 0

    def _has_all(self, task: Task, paging: PagerState, stored: Stored) -> bool:
        """Whether to stop counting, rather than ask for a page that is not there."""
        first, rule = self._state.first, self._rule
        if first.total is None:
            return self._counts and task.depth + 1 == first.pages
        if paging.shown + len(stored.ids) < first.total:
            return False
        # The total of some APIs stops at a round number, though their pages go on.
        is_short = len(stored.ids) < self._state.page_size
        is_data = is_short and rule is not None and rule.kind == "json"
        if not (self._counts or is_data):
            return False
        return is_short if paging.is_part else self._held() >= first.total

    def _start_trials(self, task: Task, listed: ListPage, paging: PagerState) -> None:
        page, rule, state = listed.page, self._rule, self._state
        if not (page and rule and listed.rows):
            return
        if trials := trials_after(page, listed, rule, state.first):
            listed.next, paging.trials = trials[0].request, trials
            paging.first_rows = row_hashes(rule, listed.rows)
            # After a 304, the first trial would be taken for the next page.
            tasks.save_validators(self.store, self.source.id, task.key, None)
            if is_json(page) and (cursor_pointer(page) or json_has_more(page)):
                state.first = replace(state.first, way_on="more data")
                self._save()

    def _keep_counter(self, rule: Rule, counter: str) -> None:
        parts = COUNTER.fullmatch(counter)
        note = Message("requests.found_counter", name=parts["name"] if parts else "")
        self._source_rule.adopt(replace(rule, next=counter), note)
        self.run.note(Message("crawl.at_url", url=self.source.address, cause=note))

    def _try_next(self, paging: PagerState, referer: str) -> None:
        while trials := paging.trials[1:]:
            paging = replace(paging, trials=trials)
            if self._follow(trials[0].request, 1, paging, referer):
                return
        self._end("last page", 1, ListPage(ending=self._state.first), replace(paging, trials=[]))

    def _open_range(self, task: Task, listed: ListPage, paging: PagerState) -> None:
        """Note a first page's date range, and leave it at once if it is over a known cap."""
        state = self._state
        if not paging.is_part:
            requests = self._search_requests(task)
            splits = (Split(r, dates, state.first) for r in requests if (dates := date_range(r)))
            state.split = next(splits, None)
        if state.split:
            self._save()
            is_over = date_parts.is_over(state.split, state.first.total, state.cap)
            if is_over and not (paging.trials or self._is_quick):
                _overrule_pager(listed, None)

    def _search_requests(self, task: Task) -> list[Request]:
        """A search that redirects to its results has its dates only in the first request."""
        return [task.request, self._start_request()] if self._is_plain else [task.request]

    def _end(self, stop: Stop, pages: int, listed: ListPage, paging: PagerState) -> None:
        state, split = self._state, self._state.split
        is_caught_up = stop == "known rows"
        if not (is_caught_up or paging.is_part) and self._try_page_zero(pages, paging):
            return
        seen = self._evidence(stop, pages, listed, paging) if split and not is_caught_up else None
        if not (split and seen and date_parts.judge_part(split, seen, state, paging)):
            super()._end(stop, pages, listed, paging)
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

    def _try_page_zero(self, pages: int, paging: PagerState) -> bool:
        """A list that lacks about one page may count its pages from 0."""
        size, start = self._state.page_size, self._start_request()
        if not (
            self._is_plain and size / 2 < (self._state.first.total or 0) - paging.shown <= size
        ):
            return False
        ones = (name for name, field in parameters(start).items() if field.value == "1")
        name = next(filter(PAGE_NAME.fullmatch, ones), None)
        extra = replace(paging, is_extra=True)
        return name is not None and self._follow(with_value(start, name, "0"), pages, extra)

    def _task_key(self, request: Request, paging: PagerState) -> bytes:
        """Where the session holds the search, the pages of all parts have the same URLs."""
        key = super()._task_key(request, paging)
        if paging.is_part and (split := self._state.split):
            return key + f"{split.current.start} {split.current.end}".encode()
        # An earlier trial may have been the very request that is now to be checked.
        return key + b"check" * bool(paging.trials and not paging.trials[0].counter)


def _on_trial(task: Task) -> PagerState | None:
    """Return the state of a request that is yet to be proved to be for the second page."""
    paging = unpack(task.note, PagerState) if task.kind == LIST and task.depth == 1 else None
    return paging if paging and paging.trials else None


def _overrule_pager(listed: ListPage, following: Request | None) -> None:
    listed.next, listed.ending = following, listed.ending and replace(listed.ending, way_on=None)
