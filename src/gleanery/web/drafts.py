"""A rule while it is being corrected on screen, for a new source or for one that is watched.

Drafts live in the server's memory, so a login never enters a URL and the site is asked only once.
"""

from __future__ import annotations

import secrets
from abc import ABC, abstractmethod
from collections import OrderedDict
from collections.abc import Mapping, Sequence
from threading import Lock, RLock
from typing import Any, NamedTuple

from msgspec.structs import replace
from selectolax.lexbor import LexborNode

from gleanery.crawl.options import CrawlOptions
from gleanery.crawl.preview import Look
from gleanery.crawl.rule_editor import RuleEditor
from gleanery.errors import NotFoundError, UsageError
from gleanery.messages import Message
from gleanery.pages.page import Page
from gleanery.pages.text import lines_of
from gleanery.pages.urls import is_url
from gleanery.rules.apply import apply, reader
from gleanery.rules.edit import free_name, gathered_fields, lifted, with_names
from gleanery.rules.examples.correct import Corrected, by_example
from gleanery.rules.examples.details import by_detail_example
from gleanery.rules.examples.lists import list_around
from gleanery.rules.examples.spots import Example, Spot, examples_of, loose
from gleanery.rules.examples.table import Finders, Table
from gleanery.rules.extract import read_listing
from gleanery.rules.proposal import Proposal, detail_cells
from gleanery.rules.repair.value_stats import family
from gleanery.rules.rule import Column, Row, Rule
from gleanery.web.page_view import PageView

_MOST_DRAFTS, _MOST_STEPS = 20, 100
_SHORT = 24
"""A longer text with a date or a number in it is not named after that."""


class Draft(ABC):
    """Hold `lock` to use one."""

    def __init__(self, first: Proposal | None) -> None:
        self.id, self.lock = secrets.token_urlsafe(12), RLock()
        self.steps = [first]
        self._view: tuple[Page, PageView] | None = None

    @property
    @abstractmethod
    def page(self) -> Page | None:
        """The page on screen."""

    @abstractmethod
    def rows(self) -> list[Row]: ...

    @abstractmethod
    def _by_example(self, examples: Sequence[Example]) -> Proposal: ...

    @abstractmethod
    def _with_list(self, rule: Rule) -> Proposal: ...

    @property
    def proposal(self) -> Proposal:
        if (last := self.steps[-1]) is None:
            raise UsageError("edits.no_list_yet")
        return last

    @property
    def rule(self) -> Rule | None:
        return self.proposal.rule if self.steps[-1] else None

    @property
    def columns(self) -> Sequence[Column]:
        return self.rule.columns if self.rule else ()

    @property
    def view(self) -> PageView:
        if (page := self.page) is None:
            raise NotFoundError("web.not_found")
        if not self._view or self._view[0] is not page:
            self._view = page, PageView(page, self.rule)
        return self._view[1]

    def places(self) -> dict[str, object]:
        return self.view.places(self.rule, self.rows()) if self.page else {}

    def take(self, proposal: Proposal) -> None:
        self.steps = [self.steps[0], *self.steps[1:][-_MOST_STEPS:], proposal]

    def undo(self) -> None:
        del self.steps[max(1, len(self.steps) - 1) :]

    def label(self, names: Mapping[str, str]) -> None:
        rule = self.proposal.rule
        if unknown := names.keys() - {*rule.names}:
            raise NotFoundError("store.no_column", name=min(unknown), known=rule.names)
        old, new = next(iter(names.items()))
        note = (
            Message("rules.renamed", old=old, new=new)
            if new
            else Message("rules.dropped", column=old)
        )
        self._change(with_names(rule, names), note)

    def lift(self, field: str) -> None:
        self._change(lifted(self.proposal.rule, field), Message("edits.lifted", field=field))

    def example(self, name: str, value: str) -> str:
        self.take(self._by_example(examples_of({name: value})))
        return name.strip()

    def click(self, number: int, name: str, value: str, *, is_selected: bool) -> str:
        """Add the clicked value's column, or correct the one called `name`. Return its name.

        Outside the list, a click picks the list that it is in, and "" is returned.
        """
        node, rule = self.view.element(number), self.rule
        table = Table(rule, Finders(self.view.page)) if rule and rule.kind == "html" else None
        table = table if table and table.records else None
        if not name and (not table.has(node) if table else not self.rows()):
            self.pick(number)
            return ""
        value = value.strip() or _value_of(node, self.view.page)
        if not (name or is_selected) and (known := self._column_of(table, node, value)):
            if known in gathered_fields(self.proposal.rule):
                self.lift(known.name)
            elif known.hidden:
                self.label({known.name: known.name})
            return known.name
        taken = [*self.columns, *gathered_fields(self.proposal.rule)]
        kind = family(value) if len(value) <= _SHORT or is_url(value) else "text"
        (example,) = examples_of({name or free_name(kind, taken): value})
        self.take(self._by_example([example._replace(element=node if table else None)]))
        return example.name

    def pick(self, number: int) -> None:
        """Take the likeliest other list that has this element in a record."""
        rule = self.rule
        if rule and rule.request:
            raise UsageError("edits.list_is_requested")
        if not (table := list_around(Finders(self.view.page), self.view.element(number), rule)):
            raise NotFoundError("edits.no_list_there")
        self.take(self._with_list(table.rule))

    def _change(self, rule: Rule, note: str) -> None:
        self.take(self.proposal.then(rule, note))

    def _column_of(self, table: Table | None, node: LexborNode, value: str) -> Column | None:
        """Return the column that already reads a clicked value."""
        if not (table and (at := table.record_of(node)) is not None):
            pairs = (pair for row in self.rows() for pair in zip(self.columns, row, strict=True))
            return next((column for column, cell in pairs if loose(cell) == loose(value)), None)
        columns = [c for c in (*self.columns, *gathered_fields(table.rule)) if not c.parts]
        for column, cells in zip(columns, table.values(columns), strict=True):
            shorter, longer = sorted((loose(cells[at]), loose(value)), key=len)
            # A link's words may also stand in its URL, and are another column.
            is_link = "href" in column.attribute or is_url(cells[at])
            is_same = shorter and (shorter == longer if is_link else shorter in longer)
            if is_same and table.reads(column, {at: [Spot(node)]}):
                return column
        return None


class Watched(NamedTuple):
    """How a page is watched already."""

    rule: Rule
    options: CrawlOptions
    login: dict[str, Any]
    """Never shown."""
    lists: list[Rule]
    """The rule of each of the page's lists that is watched."""

    def filling_in(self, given: Mapping[str, Any]) -> dict[str, Any]:
        """Return a crawl's options, with the source's own where none are given."""
        kept = {name: getattr(self.options, name) for name in ("delay", "concurrency", "render")}
        kept = {name: value for name, value in kept.items() if given.get(name) is None}
        has_login = any(map(given.get, ("headers", "cookies", "curl")))
        return {**given, **kept, **({} if has_login else self.login)}


class NewDraft(Draft):
    def __init__(self, asked: Any, look: Look, watched: Watched | None) -> None:
        rule = look.preview.rule if look.preview.records else None
        super().__init__(Proposal(rule, 0) if rule else None)
        self.asked, self.look, self.watched = asked, look, watched
        self.has_saved_rule = bool(watched and rule is watched.rule)

    @property
    def page(self) -> Page | None:
        return self.look.page

    def rows(self) -> list[Row]:
        return self.look.read(self.rule) if self.rule else []

    def choose(self, choice: int) -> None:
        if not (rule := self.page and read_listing(self.page, choice=choice).rule):
            raise NotFoundError("edits.no_list_there")
        self.take(self._with_list(rule))

    def _by_example(self, examples: Sequence[Example]) -> Proposal:
        if self.page is None:
            raise UsageError("edits.no_list_yet")
        try:
            made = self.look.by_example(examples, self.rule)
        except NotFoundError as error:
            if error.message.code != "examples.not_in_list" or examples[0].element:
                raise
            made = self.look.by_example(examples, None)
            return replace(self._with_list(made.rule), doubts=[*made.doubts])
        before = self.steps[-1] or Proposal(made.rule, 0)
        return replace(before.then(made.rule, ""), doubts=[*made.doubts])

    def _with_list(self, rule: Rule) -> Proposal:
        first = self.steps[0]
        if first and first.rule.records == rule.records:
            return first
        saved = self.watched.lists if self.watched else []
        if same := next((each for each in saved if each.records == rule.records), None):
            return Proposal(same, 0)
        drawn = self.look.preview.rule
        return Proposal(replace(rule, browser=bool(drawn and (drawn.browser or drawn.request))), 0)


class SourceDraft(Draft):
    def __init__(self, name: str, source: str | None, editor: RuleEditor) -> None:
        super().__init__(editor.unchanged)
        self.name, self.source, self.editor = name, source, editor
        self._shown = next(iter(editor.pages), None)

    @property
    def page(self) -> Page | None:
        return self._shown

    @property
    def pages(self) -> list[Page]:
        return [*self.editor.pages, *self.editor.detail_pages]

    @property
    def is_detail(self) -> bool:
        return self._shown in self.editor.detail_pages

    @property
    def columns(self) -> Sequence[Column]:
        return [Column(name, "") for name in self._details()] if self.is_detail else super().columns

    def rows(self) -> list[Row]:
        if self.is_detail:
            return [list(self._details().values())]
        return apply(self.proposal.rule, self.page) if self.page else []

    def places(self) -> dict[str, object]:
        return self.view.places(None, self.rows()) if self.is_detail else super().places()

    def show(self, at: int) -> None:
        self._shown = self.pages[min(at, len(self.pages) - 1)] if self.pages else None

    def fetch(self) -> None:
        self.editor.fetch()
        self.show(0)

    def click(self, number: int, name: str, value: str, *, is_selected: bool) -> str:
        if not self.is_detail:
            return super().click(number, name, value, is_selected=is_selected)
        node = self.view.element(number)
        (example,) = examples_of({name: value.strip() or _value_of(node, self.view.page)})
        self.take(self._by_example([example._replace(element=node)]))
        return name

    def _change(self, rule: Rule, note: str) -> None:
        self.take(self.editor.tried(self.proposal.then(rule, note)))

    def _by_example(self, examples: Sequence[Example]) -> Proposal:
        editor, proposal, page = self.editor, self.proposal, self.page
        made: Corrected
        if examples[0].element is None or page is None:
            proposal = editor.by_example(proposal, examples)
            self._shown = editor.example_page
            return proposal
        if self.is_detail:
            made = by_detail_example(page, examples, proposal.rule, editor.detail_pages)
        else:
            made = by_example(page, examples, proposal.rule)
        return editor.corrected(proposal, made, examples)

    def _with_list(self, rule: Rule) -> Proposal:
        return self.editor.with_list(self.proposal, rule, self.view.page)

    def _details(self) -> dict[str, str]:
        return detail_cells(self.proposal.rule, self.view.page)


class Drafts:
    """The latest few drafts of a server."""

    def __init__(self) -> None:
        self._held: OrderedDict[str, Draft] = OrderedDict()
        self._lock = Lock()

    def add(self, draft: Draft) -> None:
        with self._lock:
            self._held[draft.id] = draft
            while len(self._held) > _MOST_DRAFTS:
                self._held.popitem(last=False)

    def find(self, key: str) -> Draft | None:
        with self._lock:
            if key in self._held:
                self._held.move_to_end(key)
            return self._held.get(key)

    def get(self, key: str) -> Draft:
        if not (draft := self.find(key)):
            raise NotFoundError("edits.no_draft")
        return draft


def _value_of(node: LexborNode, page: Page) -> str:
    attribute = "data-src, data-original, src" if node.tag == "img" else ""
    value = reader(Column("", "", attribute, icon=not attribute), page, set())(node)
    # A click beside the values, on the record itself, would make one cell of them all.
    if not value or node.tag == "tr" or (len(lines_of(node)) > 1 and node.css_first("a, td")):
        raise UsageError("edits.no_value_there")
    return value
