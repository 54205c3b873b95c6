"""A list job that tries the links beside a list's end: an A-Z pager, "Show all", a cursor.

Nothing says that such a link pages the list, so it is followed only if its rows show that.
"""

from __future__ import annotations

from math import inf

from msgspec.structs import replace

from gleanery.crawl import responses
from gleanery.crawl.job import TaskReport
from gleanery.crawl.lists.job import LIST
from gleanery.crawl.lists.read import ListPage, ReadList
from gleanery.crawl.lists.search_job import SearchJob
from gleanery.crawl.lists.trials import row_hashes
from gleanery.crawl.lists.verdict import Stop
from gleanery.crawl.orders import FetchResult, Work
from gleanery.crawl.site.traps import is_action
from gleanery.fetch.failures import Failure
from gleanery.messages import Message
from gleanery.pages.page import Page
from gleanery.pages.request import Request
from gleanery.rules.apply import apply
from gleanery.rules.paging.ending import read_ending
from gleanery.rules.paging.leads import Lead, names_later_letter
from gleanery.rules.paging.page_numbers import PAGE_SIZES
from gleanery.store.state import PagerState, pack, unpack
from gleanery.store.tasks import Task, Validators
from gleanery.store.writer import Stored

_MOST_KNOWN_LETTERS = 2
"""When so many letters have only rows already read, the letters merely filter the list."""
_LEAD = 1.0
"""The priority that marks a task as a lead, so that other pages' notes need no unpacking."""


class LeadJob(SearchJob):
    def work_for(self, task: Task) -> Work:
        work = super().work_for(task)
        return (
            replace(work, is_trusted=False) if _lead(task) and isinstance(work, ReadList) else work
        )

    def validators(self, task: Task) -> Validators | None:
        return None if _lead(task) else super().validators(task)

    def on_result(self, task: Task, result: FetchResult) -> TaskReport:
        if not ((paging := _lead(task)) and (rule := self._rule)):
            return super().on_result(task, result)
        page, lead = result.data.page, paging.leads[0]
        rows = apply(rule, page)
        unseen = self._writer.count_unseen(self._source_rule.shape, rows) if rows else 0
        if unseen and self._goes_on(lead, page, paging, row_hashes(rule, rows), unseen):
            if not paging.led_by:
                self._note("lists.lead_followed", lead)
            self._state.verdict, paging.led_by = None, lead.wording
            note = pack(replace(paging, leads=[], rows=-1))
            return super().on_result(replace(task, note=note), result)
        if unseen:
            self._note("lists.lead_left", lead)
        paging.known_letters += bool(rows) and not paging.led_by
        self.frontier.finish(task)
        if not (unseen and lead.kind == "letter"):
            self._try_leads(paging.leads[1:], task.depth, paging, task.request.referer)
        return TaskReport(is_set_up=True)

    def on_failure(self, task: Task, failure: Failure) -> TaskReport:
        paging = _lead(task)
        # Once such links are known to page the list, one that fails leaves a gap.
        if not paging or (paging.led_by and not responses.is_broken_link(failure)):
            return super().on_failure(task, failure)
        self._try_leads(paging.leads[1:], task.depth, paging, task.request.referer)
        return TaskReport(is_set_up=True)

    def _goes_on(
        self, lead: Lead, page: Page, paging: PagerState, rows: list[int], unseen: int
    ) -> bool:
        """Whether a page with other rows is more of this list, rather than a list like it."""
        if paging.led_by:
            return True
        if lead.kind == "letter":  # Where A has other rows, the index is of some other list.
            return not lead.is_first_letter
        first = paging.first_rows
        if rows[: len(first)] == first:
            return lead.kind == "all" or len(first) in PAGE_SIZES
        if lead.kind != "cursor" or 2 * unseen <= len(rows) or len(rows) != len(first):
            return False
        further = read_ending(page, self._rule, len(rows), is_first=False).leads
        return any(other.wording == lead.wording for other in further)

    def _store_rows(self, listed: ListPage, url: str, depth: int, paging: PagerState) -> Stored:
        """What a lead leads to may show any of the rows again."""
        if not paging.led_by:
            return super()._store_rows(listed, url, depth, paging)
        stored = super()._store_rows(listed, url, depth, replace(paging, is_part=True))
        self._writer.discount(stored.ids)
        return stored

    def _end(self, stop: Stop, pages: int, listed: ListPage, paging: PagerState) -> None:
        state, rule, earlier = self._state, self._rule, self._state.pages
        leads = self._leads_at(listed, pages, paging) if stop in ("last page", "repeats") else []
        if not (leads and rule):
            super()._end(stop, pages, listed, paging)
            return
        # The verdict stands if no lead proves right. Until then, the list's length is unknown.
        state.pages = 0
        super()._end(stop, pages, listed, paging)
        state.pages = max(earlier, state.pages)
        self._save()
        if state.verdict:
            paging = replace(paging, first_rows=row_hashes(rule, listed.rows))
            self._try_leads(leads, pages, paging, self.source.address)

    def _leads_at(self, listed: ListPage, pages: int, paging: PagerState) -> list[Lead]:
        first = self._state.first
        if not self._is_plain or self._counts or paging.is_part:
            return []
        leads = (listed.ending and listed.ending.leads) or first.leads
        if paging.led_by:
            leads = tuple(lead for lead in leads if lead.wording == paging.led_by)
        elif pages > 1 or self._held() >= (first.total or inf):
            # A total or a pager may be one letter's own.
            leads = tuple(lead for lead in leads if lead.kind == "letter")
        has_letters = not names_later_letter(self.source.address)
        return [
            lead
            for lead in leads
            if not is_action(lead.url, lead.label) and (has_letters or lead.kind != "letter")
        ]

    def _try_leads(self, leads: list[Lead], depth: int, paging: PagerState, referer: str) -> None:
        for at, lead in enumerate(leads if paging.known_letters < _MOST_KNOWN_LETTERS else ()):
            note = pack(replace(paging, leads=leads[at:]))
            request = Request(lead.url)
            if self.frontier.add([Task(request, LIST, depth, _LEAD, note=note)], referer):
                return

    def _note(self, code: str, lead: Lead) -> None:
        if not self.run.refreshing:
            cause = Message(code, label=lead.label, url=lead.url)
            self.run.note(Message("crawl.at_url", url=self.source.address, cause=cause))


def _lead(task: Task) -> PagerState | None:
    """Return the state of a request that is yet to be proved to be for more of the list."""
    return unpack(task.note, PagerState) if task.priority == _LEAD and task.kind == LIST else None
