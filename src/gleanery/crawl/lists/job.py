"""Following a list from its first page to its last."""

from __future__ import annotations

from contextlib import suppress
from functools import partial
from math import inf

from msgspec.structs import replace

from gleanery.crawl import responses
from gleanery.crawl.job import Job, Run, TaskReport
from gleanery.crawl.lists.attachments import FILE
from gleanery.crawl.lists.details import DETAIL, Details, detail_tasks
from gleanery.crawl.lists.newest_first import see_first_page, see_last_page
from gleanery.crawl.lists.read import (
    ListPage,
    ReadList,
    refuse_gate,
    rows_after_all,
    shows_empty_notice,
    without_page_number,
)
from gleanery.crawl.lists.verdict import EndEvidence, Stop, doubt_about, held_of, judge
from gleanery.crawl.options import CrawlOptions
from gleanery.crawl.orders import FetchResult, Work
from gleanery.crawl.source_rule import SourceRule
from gleanery.errors import StaleRuleError
from gleanery.fetch.access import Access
from gleanery.fetch.failures import Failure
from gleanery.messages import Message
from gleanery.pages.frames import is_only_a_menu, list_frames
from gleanery.pages.page import Page
from gleanery.pages.request import Request
from gleanery.pages.urls import site_of, strip_tracking
from gleanery.rules.data_pages import is_feed
from gleanery.rules.obstacles import has_gate
from gleanery.rules.paging.ending import Ending, read_ending
from gleanery.rules.paging.next_page import next_request
from gleanery.rules.paging.page_numbers import position
from gleanery.rules.paging.parameters import page_reached
from gleanery.rules.rule import Rule
from gleanery.store import catalog, collapses, records, tasks
from gleanery.store.correcting_writer import CorrectingWriter
from gleanery.store.runs import SourceReport
from gleanery.store.state import (
    ListPageMemo,
    ListState,
    PagerState,
    Verdict,
    dumps,
    loads,
    pack,
    unpack,
)
from gleanery.store.tasks import Task, Validators
from gleanery.store.writer import Stored, Tally

LIST = "list"
_KNOWN_PAGES = 2
# A page of rows already seen usually means that the pager goes round in circles. But so many
# new rows may have pushed the old ones along, so the list is followed a good way further.
_REPEATED_PAGES = 50
_MOST_FRAMES = 5


class ListJob(Job):
    def __init__(
        self,
        run: Run,
        source: catalog.Source,
        options: CrawlOptions,
        access: Access,
        rule: Rule | None,
    ) -> None:
        super().__init__(run, source, options, access)
        self._given = rule
        self._details = Details(self)
        self._is_quick = False
        self._failed_page: int | None = None
        self._has_failed = False

    def reload(self) -> None:
        super().reload()
        self._load()

    def _load(self) -> None:
        self._state = loads(self.source.state, ListState)
        self._source_rule = SourceRule(self.run, self.source)
        self._writer = CorrectingWriter(self.store, self.source, self.run.note)
        self._details.use(self._source_rule, self._writer)

    def start(self) -> None:
        self._load()
        state, source = self._state, self.source
        if self._given:
            self._source_rule.obey(self._given)
        was_cut_short = tasks.count_waiting(self.store, source.id) > 0
        # A page that keeps failing is resumed once. After that the list is read from its start
        # again, or its new records would never be seen.
        if (
            source.unfinished
            and not self.run.refreshing
            and (was_cut_short or not state.was_retried)
        ):
            state.was_retried = not was_cut_short
            self.frontier.reopen()
            self.run.note(Message("crawl.resumed", url=source.address))
        else:
            self._is_quick = (
                self.run.quick and not self._writer.is_rereading and self._may_be_quick()
            )
            state.verdict, state.was_retried, state.was_clean = None, False, False
            state.sites.add(site_of(source.address))
            self._writer.begin_pass()
            self.frontier.clear()
            state.last_record, state.split = records.last_id(self.store), None
            self._set_out()
        self._save()

    def _set_out(self) -> None:
        """Add the first task of a pass."""
        self._begin()

    def _is_rolling(self) -> bool:
        return self._state.is_feed

    def _begin(self) -> None:
        self._follow(self._start_request(), 0, PagerState())

    def _start_request(self) -> Request:
        return Request(self.source.address)

    def _url_of(self, task: Task) -> str:
        return strip_tracking(task.request.url)

    def work_for(self, task: Task) -> Work:
        if task.kind == DETAIL:
            return self._details.work(task)
        if task.kind == FILE:
            return self._details.attachments.work(task)
        # A first page comes back whole: it may hold a total, or only a frame.
        completes = (task.depth + 1) * self._state.page_size >= (self._state.first.total or inf)
        return ReadList(self._source_rule.latest(), self._is_trusted(task), completes)

    def _is_trusted(self, task: Task) -> bool:
        """After an edit every page comes back whole, to be read by the rule before it too."""
        return task.depth > 0 and not self._writer.is_rereading

    def validators(self, task: Task) -> Validators | None:
        if task.kind == DETAIL and not self._details.is_up_to_date(task):
            return None
        if task.kind == FILE and not self._details.attachments.is_held(task):
            return None
        # Detail pages can change while their list does not, and a 304 would hide their links.
        return (
            None if self.options.reads_details and task.kind == LIST else super().validators(task)
        )

    def redirect_refusal(self, task: Task, url: str) -> Failure | None:
        if task.kind == FILE:  # Sites often keep their files on another's servers.
            return None
        if task.kind != DETAIL and not task.depth:
            self._state.sites.add(site_of(url))
            self._save()
        return None if site_of(url) in self._state.sites else responses.refused(responses.OFF_SITE)

    def on_failure(self, task: Task, failure: Failure) -> TaskReport:
        if task.kind == FILE:
            return self._details.attachments.on_failure(task, failure)
        if task.kind == DETAIL:
            self._details.on_end(task)
            if responses.is_broken_link(failure):
                return TaskReport(skip_reason="broken link")
            if failure.reason in (
                responses.OFF_SITE,
                responses.ROBOTS,
                responses.NOT_A_PAGE,
            ):
                return TaskReport(skip_reason=failure.reason)
        elif task.depth and responses.is_broken_link(failure) and (stop := self._gap_at(task)):
            self._end(stop, task.depth, ListPage(), unpack(task.note, PagerState))
            return TaskReport(skip_reason="broken link past the last page")
        else:
            self._failed_page = task.depth + 1
        self._has_failed = True
        return TaskReport()

    def on_result(self, task: Task, result: FetchResult) -> TaskReport:
        if task.kind == FILE:
            return self._details.attachments.on_result(task, result)
        if task.kind == DETAIL:
            self._details.on_result(task, result)
            return TaskReport()
        paging = unpack(task.note, PagerState)
        listed: ListPage = result.data or ListPage()
        url = self._url_of(task)
        if known := result.status == responses.NOT_MODIFIED and self.validators(task):
            memo = unpack(known.memo, ListPageMemo)
            listed.next = memo.next
            stored = self._writer.see_again(memo.ids, url, listed.at)
        else:
            if listed.page and not self._look_into(task, listed.page, listed, paging):
                self.frontier.finish(task)
                return TaskReport()
            stored = self._store_rows(listed, url, task.depth, paging)
            # After a 304, nothing would show that a last page leads on.
            ending = listed.ending or Ending()
            if not (ending.way_on or (ending.leads and not listed.next)):
                self.save_validators(task, result, pack(ListPageMemo(stored.ids, listed.next)))
        self._go_on(task, listed, stored, paging)
        if not listed.unfinished:
            self.frontier.finish(task)
        return TaskReport(stored, listed.unfinished)

    def on_idle(self) -> None:
        self._details.finish()

    def finish(self) -> Tally:
        self._details.finish()
        tally = self._writer.review()
        state, source = self._state, self.source
        is_cut_short = tasks.count_waiting(self.store, source.id) > 0
        if not is_cut_short and self._failed_page is None:
            verdict, name = state.verdict, self.run.collection.name
            if verdict and verdict.is_whole and (why := collapses.check(self.store, source, name)):
                verdict = state.verdict = Verdict(why, collapses.COLLAPSED)
            tally.add(self._writer.end_pass(complete=bool(verdict and verdict.is_whole)))
            if verdict and verdict.failure:
                self.run.fail(source.address, Failure(verdict.failure, verdict.message))
            state.was_clean = not (self._has_failed or (verdict and verdict.failure))
        self._save()
        return tally

    def source_report(self) -> SourceReport:
        report, verdict = super().source_report(), self._state.verdict
        report.stated, report.failed_page = self._state.first.total, self._failed_page
        if self._failed_page:
            held = held_of(report.held, report.stated)
            report.why = Message("verdict.page_failed", held=held, page=self._failed_page)
        elif verdict and report.verdict == "complete":
            report.verdict = "incomplete" if verdict.failure else "complete"
            report.why = verdict.message
        return report

    def _look_into(self, task: Task, page: Page, listed: ListPage, paging: PagerState) -> bool:
        """Read a page the slow way. Return False if the list is to be looked for in a frame."""
        source_rule, is_first = self._source_rule, not task.depth
        if not self._state.has_gate and has_gate(page):
            refuse_gate(source_rule.stored, page)
        frames = [*list_frames(page)[:_MOST_FRAMES], *paging.frames] if is_first else []
        if shows_empty_notice(source_rule.stored, page):
            self._state.first = Ending() if is_first else self._state.first
            return True
        if not (frames and is_only_a_menu(page)):
            with suppress(StaleRuleError):  # `rows_after_all` explains it.
                listed.rows = source_rule.read(page)
        for at, frame in enumerate([] if listed.rows else frames, 1):
            if self._follow(Request(frame), 0, PagerState(frames=frames[at:]), page.url):
                return False
        may_be_empty = paging.is_part or self._is_rolling()
        listed.rows = listed.rows or rows_after_all(
            source_rule, page, is_first=is_first and not may_be_empty
        )
        rule = source_rule.stored.rule if source_rule.stored else None
        listed.ending = read_ending(page, rule, len(listed.rows), is_first=is_first)
        if is_first:
            self._state.first, self._state.has_gate = listed.ending, has_gate(page)
            self._state.page_size, self._state.is_feed = len(listed.rows), is_feed(page)
            see_first_page(self._state.order, listed.rows)
            self._save()
        # One empty page may be a gap, where a site filters rows after paging them.
        if rule and (listed.rows or paging.rows > 0):
            listed.next = next_request(page, rule)
        return True

    def _gap_at(self, task: Task) -> Stop | None:
        """Explain a missing page, if it is a last page's needless link or a wrong guess."""
        first = self._state.first
        if task.depth == 1 and first.is_scripted:
            return "wrong guess"
        if first.total is not None:
            return "last page" if self._held() >= first.total else None
        has_shrunk = unpack(task.note, PagerState).has_shrunk
        return "last page" if has_shrunk or task.depth >= (first.pages or inf) else None

    def _store_rows(self, listed: ListPage, url: str, depth: int, paging: PagerState) -> Stored:
        if not listed.rows or not self._source_rule.stored:
            return Stored()
        shape, prepared = (
            self._source_rule.shape,
            partial(without_page_number, url=url, depth=depth),
        )
        rows = prepared(listed.rows)
        self._writer.correct_rows(self._source_rule.stored.rule, shape, rows, listed.page, prepared)
        stored = self._writer.add(shape, rows, url, listed.at, overlaps=paging.is_part)
        if self.options.reads_details:
            self._add_details(self._source_rule.stored.rule, listed, stored, url)
        return stored

    def _add_details(self, rule: Rule, listed: ListPage, stored: Stored, url: str) -> None:
        offered = list(detail_tasks(rule, listed.rows, stored.ids))
        if not offered:
            self.run.note(Message("lists.no_detail_links", url=self.source.address))
        for task in offered:
            record = int(task.note)
            if site_of(task.request.url) not in self._state.sites:
                self.run.skip(responses.OFF_SITE)
            elif not self._is_quick or record >= stored.first_new or record in stored.changed_ids:
                self.frontier.add([task], url)

    def _go_on(self, task: Task, listed: ListPage, stored: Stored, paging: PagerState) -> None:
        """Count a page, and add the next unless the list has ended or the rest is known."""
        mark, number = hash(tuple(stored.ids)), task.depth + 1
        is_repeat = bool(stored.ids) and stored.repeats == len(stored.ids)
        is_circling = is_repeat and paging.repeated > 0 and mark in (paging.first, paging.last)
        if is_twice := is_repeat and mark in (paging.first, paging.last):
            self._writer.discount(stored.ids)
            # Where pages count from 0, the second request is often for the first page.
            paging.twice = paging.twice or number * (number > 2)
        if stored.new and self.source.complete_pass and paging.known >= _KNOWN_PAGES:
            self._state.order.see_news(on_top=False)
            self._save()
        paging = replace(
            paging,
            frames=[],
            known=0 if stored.new or stored.changed_ids else paging.known + 1,
            repeated=paging.repeated + 1 if is_repeat else 0,
            first=paging.first if task.depth else mark,
            last=mark,
            rows=len(stored.ids),
            has_shrunk=len(stored.ids) < paging.rows,
            had_news=paging.had_news or stored.new > 0,
            shown=paging.shown + (0 if is_twice else len(stored.ids)),
            ends_known=paging.ends_known
            if is_twice or not stored.ids
            else stored.ids[-1] <= self._state.last_record,
        )
        if following := listed.next:
            paging.is_asked_again = following.key == task.request.key
            if not (task.depth or paging.is_part):
                paging.started_at = page_reached(task.request, following)
        first = self._state.first
        # A script's pager may count from 0 or from 1, so its page count says where to stop.
        if listed.next is None or (
            first.is_scripted and number == first.pages and not self._is_short()
        ):
            self._end("repeats" if is_twice else "last page", number, listed, paging)
        elif is_circling:
            self._end("repeats", number, listed, paging)
        elif site_of(listed.next.url) not in self._state.sites:
            self._end("off-site", number, listed, paging)
        elif self._is_quick and paging.known >= _KNOWN_PAGES:
            code = "lists.unread_to" if self._state.pages > number else "lists.unread"
            self.run.note(
                Message(code, url=self.source.address, first=number + 1, last=self._state.pages)
            )
            self._end("known rows", number, listed, paging)
        elif paging.repeated >= _REPEATED_PAGES:
            self._end("endless repeats", number, listed, paging)
        elif not self._follow(listed.next, number, paging, task.request.url):
            self._end("repeats" if is_twice else "last page", number, listed, paging)

    def _is_short(self) -> bool:
        return self._held() < (self._state.first.total or 0)

    def _evidence(
        self, stop: Stop, pages: int, listed: ListPage, paging: PagerState
    ) -> EndEvidence:
        state, start = self._state, position(self.source.address)
        return EndEvidence(
            stop=stop,
            first=state.first,
            last=listed.ending or Ending(),
            pages=pages - paging.repeated * (stop == "repeats"),
            held=self._held(),
            shown=paging.shown,
            page_size=state.page_size,
            is_last_page_full=paging.shown % (state.page_size or 1) == 0,
            reached_known=self.run.refreshing and paging.ends_known,
            earlier_pages=state.pages,
            starts_with_newest=bool(state.order.first),
            started_at=max(paging.started_at, start.number if start.counter == "page" else 1),
            has_counted_on=paging.started_at > 1,
            is_last_page_new=bool(listed.rows) and not paging.repeated,
            is_rolling=self._is_rolling(),
            twice=0 if paging.is_part or paging.led_by else paging.twice,
            is_back_at_start=stop == "repeats" and paging.last == paging.first,
        )

    def _end(self, stop: Stop, pages: int, listed: ListPage, paging: PagerState) -> None:
        """Judge a pass that goes no further than its page `pages`."""
        state, seen = self._state, self._evidence(stop, pages, listed, paging)
        pages = seen.pages
        state.verdict = verdict = judge(seen)
        if stop not in ("known rows", "off-site", "endless repeats"):
            if 2 * pages < state.pages and not (verdict.failure or seen.is_rolling):
                early = Message("lists.ended_early", pages=pages, before=state.pages)
                self.run.note(Message("crawl.at_url", url=self.source.address, cause=early))
            if (doubt := doubt_about(seen)) and verdict.is_whole and not self.run.refreshing:
                self.run.note(Message("crawl.at_url", url=self.source.address, cause=doubt))
            # Refreshes go on failing at a broken pager. A new `crawl` accepts the shorter list.
            if not (verdict.failure and self.run.refreshing):
                state.pages = pages
            if listed.rows:
                see_last_page(state.order, listed.rows)
            if self.source.complete_pass and paging.had_news and paging.known >= _KNOWN_PAGES:
                state.order.see_news(on_top=True)
        self._save()

    def _follow(self, request: Request, depth: int, paging: PagerState, referer: str = "") -> bool:
        return bool(
            self.frontier.add(
                [
                    Task(
                        request, LIST, depth, note=pack(paging), key=self._task_key(request, paging)
                    )
                ],
                referer,
            )
        )

    def _task_key(self, request: Request, paging: PagerState) -> bytes:
        return request.key + str(paging.shown).encode() * paging.is_asked_again

    def _may_be_quick(self) -> bool:
        if not self._state.was_clean:
            why = "lists.full_unfinished"
        elif not self._state.order.is_newest_first:
            why = "lists.full_unordered"
        else:
            return True
        if self._state.pages > _KNOWN_PAGES or not self._state.was_clean:
            self.run.note(Message(why, url=self.source.address))
        return False

    def _held(self) -> int:
        return records.count_in_pass(self.store, self.source)

    def _save(self) -> None:
        self.source.state = dumps(self._state)
        catalog.save_source(self.store, self.source)
